//! Behaviour that all requests share: closed files, odd positions, ordering and cancellation.

use serde_json::{Value, json};

use crate::client::{Client, merged, range};

const METHODS: [&str; 20] = [
    "algls/context",
    "algls/preview",
    "textDocument/codeAction",
    "textDocument/completion",
    "textDocument/definition",
    "textDocument/documentHighlight",
    "textDocument/documentLink",
    "textDocument/documentSymbol",
    "textDocument/foldingRange",
    "textDocument/formatting",
    "textDocument/hover",
    "textDocument/inlayHint",
    "textDocument/prepareRename",
    "textDocument/rangeFormatting",
    "textDocument/references",
    "textDocument/rename",
    "textDocument/selectionRange",
    "textDocument/semanticTokens/full",
    "textDocument/semanticTokens/full/delta",
    "textDocument/semanticTokens/range",
];

/// Params that suit every method.
fn params(client: &Client, at: [u32; 4]) -> Value {
    let rest = json!({
        "range": range(at),
        "positions": [range(at)["start"], range(at)["end"]],
        "context": { "diagnostics": [], "includeDeclaration": true, "triggerKind": 1 },
        "options": { "tabSize": 4, "insertSpaces": true },
        "newName": "other",
        "previousResultId": "0",
    });
    merged(client.place("a.alg", at[0], at[1]), rest)
}

#[test]
fn a_file_that_is_not_open_has_no_answers() {
    let mut client = Client::plain();
    client.save("a.alg", "R U");
    for method in METHODS {
        assert_eq!(client.request(method, params(&client, [0, 0, 0, 1])), Value::Null, "{method}");
    }
}

#[test]
fn no_position_is_too_odd() {
    const REFUSED: i64 = -32803;
    for encoding in ["utf-8", "utf-16"] {
        let mut client = Client::with(json!({ "general": { "positionEncodings": [encoding] } }));
        for text in ["", "\u{feff}😀: R’ é\r\né = [R’,\r U]\n/*\n😀 */ ("] {
            client.open("a.alg", text);
            let inside = [1, 2, 4, 5, 11].into_iter().map(|column| [0, column, 1, column]);
            for at in inside.chain([[3, 1, 0, 2], [1, u32::MAX, 1, u32::MAX], [u32::MAX; 4]]) {
                for method in METHODS {
                    let id = client.ask(method, params(&client, at));
                    let error = client.reply_to(id)["error"].take();
                    assert!(
                        error.is_null() || error["code"] == REFUSED,
                        "{method} {at:?}: {error}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_deepest_nesting_fits_the_stack() {
    let mut client = Client::plain();
    for depth in [64, 1000] {
        client.open("a.alg", &format!("{}R{}", "[U: ".repeat(depth), "]'".repeat(depth)));
        for method in
            METHODS.into_iter().filter(|method| !method.to_lowercase().ends_with("rename"))
        {
            let id = client.ask(method, params(&client, [0, 256, 0, 256]));
            client.reply_to(id);
        }
        assert_eq!(client.problems("a.alg").len(), usize::from(depth > 64));
    }
}

#[test]
fn a_request_sees_the_text_as_it_was_when_it_was_sent() {
    let mut client = Client::plain();
    client.open("a.alg", "");
    let asked = (2..22).map(|size| {
        client.edit("a.alg", [0, 0, 1, 0], &format!("@puzzle {size}x{size}\n"));
        (size, client.ask("algls/context", client.place("a.alg", 1, 0)))
    });
    for (size, id) in asked.collect::<Vec<_>>() {
        assert_eq!(client.reply_to(id)["result"]["puzzle"], format!("{size}x{size}"));
    }
}

#[test]
fn long_work_ends_when_it_is_cancelled_or_overtaken() {
    let mut client = Client::with(crate::diagnostics::pulling());
    client.open("a.alg", &"R U R' U' R' F R2 U' R' U' R U R' F'\n".repeat(50_000));
    let whole = params(&client, [0, 0, u32::MAX, 0]);
    let cancelled = client.ask("textDocument/inlayHint", whole.clone());
    client.notify("$/cancelRequest", json!({ "id": cancelled }));
    let overtaken = client.ask("textDocument/semanticTokens/full", whole);
    client.edit("a.alg", [0, 0, 0, 0], "F ");
    assert_eq!(client.reply_to(cancelled)["error"]["code"], -32800);
    assert_eq!(client.reply_to(overtaken)["error"]["code"], -32801);
}
