//! Nothing that an editor sends ends the server, or leaves a request without its answer.

use serde_json::{Value, json};

use crate::editor::Editor;

const FILES: &[(&str, &str)] = &[("a.hlsl", "static int x;")];

fn assert_answers(editor: &mut Editor) {
    assert_eq!(editor.ask("definition", "a.hlsl", 0, 11), json!([editor.location("a.hlsl", 0, 11..12)]));
}

#[test]
fn a_malformed_message_gets_an_error() {
    let mut editor = Editor::new(FILES);
    let bodies = [
        ("{ not json", Value::Null, -32700),
        ("[]", Value::Null, -32600),
        (r#"{ "id": "a" }"#, json!("a"), -32600),
        (r#"{ "id": 1.5, "method": "shutdown" }"#, json!(1.5), -32600),
        (r#"{ "id": "b", "method": "no/such" }"#, json!("b"), -32601),
        (r#"{ "id": "c", "method": "textDocument/hover", "params": 1 }"#, json!("c"), -32602),
        (
            r#"{ "id": "d", "method": "workspace/executeCommand", "params": { "command": "hlsl.permutations" } }"#,
            json!("d"),
            -32602,
        ),
    ];
    for (body, id, code) in bodies {
        editor.send(&[body.to_owned()]);
        let response = editor.response();
        assert_eq!((&response["id"], &response["error"]["code"]), (&id, &json!(code)), "{body}");
    }
    for frame in [
        &b"Content-Length: 99999999999999\r\n\r\n"[..],
        b"No-Length: 2\r\n\r\n{}",
        b"Content-Length: 2\r\n\r\n\xff\xfe",
    ] {
        editor.send_bytes(frame);
        assert_eq!(editor.response()["error"]["code"], -32700);
    }
    editor.notify("textDocument/didChange", json!({ "textDocument": 1 }));
    editor.edit("closed.hlsl", 0, 0..1, "x");
    assert_eq!(editor.ask("hover", "a.hlsl", u32::MAX, u32::MAX), Value::Null);
    assert!(editor.try_ask("hover", "missing.hlsl", 0, 0).is_err());
    assert_answers(&mut editor);
}

#[test]
fn a_stale_or_cancelled_search_is_dropped_and_blocks_nothing() {
    // Each shader takes a moment, and the search far longer than the test.
    let header = "void f() { f(); }\n".repeat(2000);
    let names: Vec<_> = (0..500).map(|number| format!("s{number}.hlsl")).collect();
    let shaders = names.iter().map(|name| (name.as_str(), "#include \"big.hlsli\""));
    let files: Vec<_> = [FILES[0], ("big.hlsli", &header)].into_iter().chain(shaders).collect();
    let mut editor = Editor::new(&files);
    let search = json!({ "id": "search", "method": "workspace/symbol", "params": { "query": "f" } }).to_string();

    editor.send(std::slice::from_ref(&search));
    assert_answers(&mut editor);
    editor.notify("$/cancelRequest", json!({ "id": "search" }));
    assert_eq!(editor.response()["error"]["code"], -32800);

    editor.send(&[search]);
    editor.edit("a.hlsl", 0, 13..13, " ");
    assert_eq!(editor.response()["error"]["code"], -32801);
    assert_answers(&mut editor);
}

#[test]
fn a_document_that_is_no_file_is_served() {
    let mut editor = Editor::new(FILES);
    let document = json!({ "uri": "untitled:Untitled-1", "languageId": "hlsl", "version": 1, "text": "static int y;" });
    editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
    let at = json!({ "textDocument": document, "position": { "line": 0, "character": 11 } });
    assert_eq!(editor.request("textDocument/definition", at).unwrap()[0]["uri"], "untitled:Untitled-1");
}

#[test]
fn the_life_cycle_is_the_protocols() {
    let mut editor = Editor::start(FILES);
    assert_eq!(editor.try_ask("hover", "a.hlsl", 0, 0).unwrap_err()["code"], -32002);
    assert_eq!(editor.request("initialize", json!({})).unwrap()["serverInfo"]["name"], "hlsl-lsp");
    assert_answers(&mut editor);
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    assert_eq!(editor.try_ask("hover", "a.hlsl", 0, 0).unwrap_err()["code"], -32600);
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());

    assert!(!Editor::new(FILES).server.wait().unwrap().success());
}
