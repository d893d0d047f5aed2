//! Writes messages to the client.

use std::cell::Cell;
use std::io::{self, Write};

use serde::Serialize;
use tower_lsp::jsonrpc::Response;
use tower_lsp::lsp_types::notification::Notification;

tokio::task_local! {
    static ENCODED_RESULT: Cell<Option<Vec<u8>>>;
}

/// Sends this JSON as the result of the request being handled, whatever its handler returns.
///
/// tower-lsp turns a result into a tree of values, on the message loop. For the hints or tokens
/// of a long file that would take hundreds of megabytes.
pub fn answer_with(json: Vec<u8>) {
    ENCODED_RESULT.with(|result| result.set(Some(json)));
}

pub async fn reply<E>(handler: impl Future<Output = Result<Option<Response>, E>>) {
    let handled = async {
        let Ok(Some(response)) = handler.await else { return };
        match ENCODED_RESULT.with(Cell::take).filter(|_| response.is_ok()) {
            Some(result) => {
                let id = serde_json::json!(response.id());
                let head = format!(r#"{{"jsonrpc":"2.0","id":{id},"result":"#);
                write_frame(&[head.as_bytes(), &result, b"}"]);
            }
            None => send(&response),
        }
    };
    ENCODED_RESULT.scope(Cell::new(None), handled).await;
}

/// Writes a notification immediately, so that notifications keep their order.
pub fn notify<N: Notification>(params: &N::Params) {
    if let Ok(params) = serde_json::to_vec(params) {
        let head = format!(r#"{{"jsonrpc":"2.0","method":"{}","params":"#, N::METHOD);
        write_frame(&[head.as_bytes(), &params, b"}"]);
    }
}

pub fn send(message: &impl Serialize) {
    if let Ok(body) = serde_json::to_vec(message) {
        write_frame(&[&body]);
    }
}

/// Errors are ignored: they mean that the client has exited, and then the input ends too.
fn write_frame(body: &[&[u8]]) {
    let length: usize = body.iter().map(|part| part.len()).sum();
    let mut output = io::stdout().lock();
    write!(output, "Content-Length: {length}\r\n\r\n")
        .and_then(|()| body.iter().try_for_each(|part| output.write_all(part)))
        .and_then(|()| output.flush())
        .ok();
}
