//! Bad input, and the beginning and end of a session.

use serde_json::{Value, json};

use crate::client::{Client, NONE, range};

fn assert_alive(client: &mut Client) {
    assert_eq!(client.request("algls/palette", Value::Null)["cube"]["U"], "#ffffff");
}

#[test]
fn exit_after_shutdown_succeeds_with_the_input_still_open() {
    let mut client = Client::plain();
    assert_eq!(client.request("shutdown", Value::Null), Value::Null);
    assert_eq!(client.refusal("algls/palette", json!({}))["code"], -32600);
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_code(), Some(0));
}

#[test]
fn exit_without_shutdown_fails() {
    let mut client = Client::plain();
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_code(), Some(1));
}

#[test]
fn the_end_of_the_input_ends_the_server_even_inside_a_message() {
    let mut client = Client::plain();
    client.write(b"Content-Length: 100\r\n\r\n{");
    client.end_input();
    assert_eq!(client.exit_code(), Some(1));
}

#[test]
fn the_server_ends_with_the_process_of_its_client() {
    let editor = std::process::Command::new(env!("CARGO_BIN_EXE_algls"))
        .arg("lsp")
        .stdin(std::process::Stdio::piped())
        .spawn();
    let mut editor = editor.unwrap();
    let mut client = Client::start(json!({ "capabilities": {}, "processId": editor.id() }));
    assert_alive(&mut client);
    editor.kill().unwrap();
    editor.wait().unwrap();
    if cfg!(unix) {
        assert_eq!(client.exit_code(), Some(1));
    }
}

#[test]
fn a_session_sent_without_waiting_is_answered_in_full() {
    let mut client = Client::spawn();
    assert_eq!(client.refusal("algls/palette", json!({}))["code"], -32002);
    client.ask("initialize", json!({ "capabilities": {} }));
    client.notify("initialized", Value::Null);
    client.open("a.alg", "@puzzle clock\nUR1+");
    let context = client.ask("algls/context", client.place("a.alg", 1, 0));
    client.ask("shutdown", json!({}));
    client.notify("exit", Value::Null);
    assert_eq!(client.exit_code(), Some(0));
    assert_eq!(client.reply_to(context)["result"]["puzzle"], "clock");
}

#[test]
fn bad_bodies_get_errors() {
    let mut client = Client::plain();
    let deep = "[".repeat(100_000);
    let bodies: [(&[u8], i64); 8] = [
        (b"{not json", -32700),
        (b"", -32700),
        (b"\xff\xfe", -32700),
        (deep.as_bytes(), -32700),
        (b"[1, 2]", -32600),
        (b"null", -32600),
        (br#"{"jsonrpc": "2.0", "id": 77}"#, -32600),
        (br#"{"jsonrpc": "2.0", "id": {}, "method": "shutdow"}"#, -32600),
    ];
    for (body, code) in bodies {
        client.write_body(body);
        assert_eq!(client.wait_for(|message| message["error"].is_object())["error"]["code"], code);
        assert_alive(&mut client);
    }
    assert_eq!(client.refusal("no/such", json!({}))["code"], -32601);
    assert_eq!(client.refusal("algls/context", json!({ "position": 3 }))["code"], -32602);
    client.send(json!({ "id": 999, "result": null }));
    client.notify("$/cancelRequest", json!({ "id": 999 }));
    assert_alive(&mut client);
}

#[test]
fn bad_headers_cost_only_their_own_message() {
    let mut client = Client::plain();
    for junk in [
        "hello\r\n",
        "Content-Type: text\r\n\r\n{}",
        "Content-Length: many\r\n\r\n{}",
        "Content-Length: 18446744073709551615\r\n\r\n{}",
        "Content-Length: 99999999\r\n\r\n{}",
        "Content-Length: 1\r\n\r\n{}",
    ] {
        client.write(junk.as_bytes());
        assert_alive(&mut client);
    }
}

#[test]
fn an_edit_with_a_lone_surrogate_or_bad_utf8_keeps_the_text_in_step() {
    for odd in [&br"\ud83d"[..], br"\ude00", b"\xff"] {
        let mut client = Client::plain();
        client.open("a.alg", "/**/ R");
        assert_eq!(client.problems("a.alg"), NONE);
        let message = json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": {
            "textDocument": { "uri": client.uri("a.alg"), "version": 1 },
            "contentChanges": [{ "range": range([0, 2, 0, 2]), "text": "ODD" }],
        }});
        let message = message.to_string();
        let (before, after) = message.split_once("ODD").unwrap();
        client.write_body(&[before.as_bytes(), odd, after.as_bytes()].concat());
        assert_eq!(client.problems("a.alg"), NONE);
        client.edit("a.alg", [0, 6, 0, 7], "nothing");
        assert_eq!(client.problems("a.alg"), ["0:6-0:13 unknown-name"]);
    }
}

#[test]
fn unusual_uris_are_documents_like_any_other() {
    let mut client =
        Client::start(json!({ "capabilities": {}, "rootUri": "file:///no such/[algs] é" }));
    let uris = [
        "file:///no such/[oll] é.alg",
        "untitled:Untitled-1",
        "file:///c%3A/a.alg",
        "file:///C:/a.alg",
        "file://",
    ];
    for (line, uri) in uris.into_iter().enumerate() {
        client.open(uri, &format!("{}nothing", "\n".repeat(line)));
    }
    for (line, uri) in uris.into_iter().enumerate() {
        assert_eq!(client.problems(uri), [format!("{line}:0-{line}:7 unknown-name")]);
    }
}
