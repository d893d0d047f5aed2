//! Finding and renaming macros, and the outline.

use serde_json::{Value, json};

use crate::client::{Client, applied, items, merged, shown, text};

const TRIGGERS: &str = "# Triggers\nsexy = R U R' U'\n";
const OPEN: &str = "@import \"triggers.alg\"\nF sexy F'\n";
const CLOSED: &str = "@import \"../triggers.alg\"\nsexy2\n";

fn project(capabilities: Value) -> Client {
    let mut client = Client::with(capabilities);
    client.save("triggers.alg", TRIGGERS);
    client.save("oll/closed.alg", CLOSED);
    client.save("unrelated.alg", "sexy = F\nsexy\n");
    client.save("open.alg", "");
    client.open("open.alg", OPEN);
    client
}

fn places(client: &Client, locations: &Value) -> Vec<String> {
    let place = |it: &Value| format!("{} {}", text(&it["uri"]), shown(&it["range"]));
    let mut places: Vec<_> =
        items(locations).iter().map(|it| place(it).replace(&(client.uri("") + "/"), "")).collect();
    places.sort();
    places
}

#[test]
fn definitions_and_links_lead_into_other_files() {
    let mut client = project(json!({}));
    let found = client.request("textDocument/definition", client.place("open.alg", 1, 3));
    assert_eq!(places(&client, &found), ["triggers.alg 1:0-1:4"]);
    let links = client.request("textDocument/documentLink", client.document("open.alg"));
    assert_eq!(links[0]["target"], client.uri("triggers.alg"));

    let mut client = project(json!({ "textDocument": { "definition": { "linkSupport": true } } }));
    let found = client.request("textDocument/definition", client.place("open.alg", 1, 3));
    assert_eq!(shown(&found[0]["originSelectionRange"]), "1:2-1:6");
}

#[test]
fn references_include_files_that_are_not_open() {
    let mut client = project(json!({}));
    let mut references = |declaration: bool| {
        let context = json!({ "context": { "includeDeclaration": declaration } });
        let params = merged(client.place("open.alg", 1, 3), context);
        let found = client.request("textDocument/references", params);
        places(&client, &found)
    };
    assert_eq!(references(false), ["oll/closed.alg 1:0-1:4", "open.alg 1:2-1:6"]);
    assert_eq!(references(true)[2], "triggers.alg 1:0-1:4");
    let found = client.request("textDocument/documentHighlight", client.place("open.alg", 1, 3));
    assert_eq!(shown(&found[0]["range"]), "1:2-1:6");
}

fn rename(client: &Client, name: &str) -> Value {
    merged(client.place("open.alg", 1, 3), json!({ "newName": name }))
}

#[test]
fn a_rename_edits_every_file_that_sees_the_macro() {
    let mut client = project(json!({}));
    let name = client.request("textDocument/prepareRename", client.place("open.alg", 1, 3));
    assert_eq!(shown(&name), "1:2-1:6");
    let changes =
        client.request("textDocument/rename", rename(&client, "trigger"))["changes"].take();
    assert_eq!(changes.as_object().unwrap().len(), 3);
    for (name, text) in [("triggers.alg", TRIGGERS), ("open.alg", OPEN), ("oll/closed.alg", CLOSED)]
    {
        assert_eq!(applied(text, &changes[client.uri(name)]), text.replace("sexy", "trigger"));
    }
    let refusal = client.refusal("textDocument/rename", rename(&client, "R2"));
    assert!(text(&refusal["message"]).contains("`R2`"), "{refusal}");
}

#[test]
fn a_rename_carries_versions_and_the_clients_own_uris() {
    let mut client =
        project(json!({ "workspace": { "workspaceEdit": { "documentChanges": true } } }));
    let respelt = client.uri("triggers.alg").replace("triggers", "%74riggers");
    client.open(&respelt, TRIGGERS);
    let edit = client.request("textDocument/rename", rename(&client, "trigger"));
    let version = |uri: &str| {
        let mut documents = items(&edit["documentChanges"]).iter().map(|it| &it["textDocument"]);
        documents.find(|document| document["uri"] == uri).unwrap()["version"].as_i64()
    };
    let uris = [client.uri("open.alg"), respelt, client.uri("oll/closed.alg")];
    assert_eq!(uris.map(|uri| version(&uri)), [Some(1), Some(2), None]);
}

#[test]
fn the_outline_is_nested_only_for_a_client_that_can_nest() {
    let outline = |nests: bool| {
        let ability = json!({ "hierarchicalDocumentSymbolSupport": nests });
        let mut client = Client::with(json!({ "textDocument": { "documentSymbol": ability } }));
        client.open("a.alg", TRIGGERS);
        client.request("textDocument/documentSymbol", client.document("a.alg"))
    };
    assert_eq!(shown(&outline(true)[0]["children"][0]["selectionRange"]), "1:0-1:4");
    assert_eq!(outline(false)[1]["containerName"], "Triggers");
}

#[test]
fn workspace_symbols_follow_the_folders() {
    let mut client = project(json!({}));
    let search =
        |client: &mut Client| client.request("workspace/symbol", json!({ "query": "sxy" }));
    assert_eq!(items(&search(&mut client)).len(), 2);
    let event = json!({ "added": [], "removed": [{ "uri": client.uri(""), "name": "" }] });
    client.notify("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    assert_eq!(search(&mut client), json!([]));
}

#[test]
fn folds_and_selections_follow_the_structure() {
    let mut client = Client::plain();
    client.open("a.alg", "# A\nF [R, U2]\nR\n# B\n");
    let folds = client.request("textDocument/foldingRange", client.document("a.alg"));
    assert_eq!(folds, json!([{ "startLine": 0, "endLine": 2, "kind": "region" }]));
    let positions = json!({ "positions": [{ "line": 1, "character": 6 }] });
    let found =
        client.request("textDocument/selectionRange", merged(client.document("a.alg"), positions));
    assert_eq!(shown(&found[0]["range"]), "1:6-1:8");
    assert!(found[0]["parent"].is_object());
}
