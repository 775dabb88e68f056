//! A small editor: a folder of files, and the server's process.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

/// Only a server that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Editor {
    pub folder: tempfile::TempDir,
    pub server: Child,
    messages: Receiver<Value>,
    last_id: u32,
    /// The diagnostics on show, by URI.
    shown: HashMap<String, Value>,
}

impl Editor {
    /// Starts a server, without greeting it.
    pub fn start(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::Builder::new().prefix("shaders é ").tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let mut server = Command::new(env!("CARGO_BIN_EXE_hlsl-lsp"))
            .arg("--stdio")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = channel();
        std::thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|message| sender.send(message))
        });
        Self { folder, server, messages, last_id: 0, shown: HashMap::new() }
    }

    /// A server that is ready, with the first of `files` open.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let mut editor = Self::start(files);
        let capabilities = json!({ "textDocument": { "documentSymbol": { "hierarchicalDocumentSymbolSupport": true } },
            "workspace": { "workspaceEdit": { "resourceOperations": ["rename"] } } });
        editor.request("initialize", json!({ "rootUri": editor.uri(""), "capabilities": capabilities })).unwrap();
        editor.notify("initialized", json!({}));
        editor.open(files[0].0, files[0].1);
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        let path = self.folder.path().join(name).to_str().unwrap().replace('\\', "/");
        let escaped = path.replace(' ', "%20").replace('é', "%C3%A9").replace(':', "%3A");
        format!("file:///{}", escaped.trim_start_matches('/'))
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_ref().unwrap().write_all(bytes).unwrap();
    }

    /// Sends messages in one write, so that they arrive together.
    pub fn send(&mut self, bodies: &[String]) {
        let framed: String =
            bodies.iter().map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len())).collect();
        self.send_bytes(framed.as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&[json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string()]);
    }

    pub fn open(&mut self, name: &str, text: &str) {
        let document = json!({ "uri": self.uri(name), "languageId": "hlsl", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    /// Replaces these columns of a line.
    pub fn edit(&mut self, name: &str, line: u32, columns: std::ops::Range<u32>, text: &str) {
        self.last_id += 1;
        let change = json!({ "range": range(line, columns), "text": text });
        let document = json!({ "uri": self.uri(name), "version": self.last_id + 1 });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
    }

    fn receive(&mut self) -> Value {
        let message =
            self.messages.recv_timeout(PATIENCE).unwrap_or_else(|error| panic!("{error}, with {:#?}", self.shown));
        if message["method"] == "textDocument/publishDiagnostics" {
            self.shown.insert(
                message["params"]["uri"].as_str().unwrap().to_owned(),
                message["params"]["diagnostics"].clone(),
            );
        }
        message
    }

    /// The next response, to whatever request.
    pub fn response(&mut self) -> Value {
        std::iter::repeat_with(|| self.receive()).find(|message| message.get("method").is_none()).unwrap()
    }

    /// The result, or the error.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.last_id += 1;
        self.send(&[json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params }).to_string()]);
        let response = self.response();
        assert_eq!(response["id"], self.last_id);
        response.get("result").cloned().ok_or(response["error"].clone())
    }

    /// A request about a position. It has the parameters of every such request.
    pub fn try_ask(&mut self, method: &str, name: &str, line: u32, column: u32) -> Result<Value, Value> {
        let params = json!({
            "textDocument": { "uri": self.uri(name) },
            "position": { "line": line, "character": column },
            "range": { "start": { "line": line, "character": column }, "end": { "line": 9999, "character": 0 } },
            "context": { "includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false },
            "newName": "renamed",
        });
        self.request(&format!("textDocument/{method}"), params)
    }

    pub fn ask(&mut self, method: &str, name: &str, line: u32, column: u32) -> Value {
        self.try_ask(method, name, line, column).unwrap()
    }

    /// Waits until a file shows diagnostics with just these codes, and gives them.
    pub fn shows(&mut self, name: &str, codes: &[&str]) -> Value {
        let uri = self.uri(name);
        while self.shown.get(&uri).is_none_or(|shown| each(shown, "/code") != codes) {
            self.receive();
        }
        self.shown[&uri].clone()
    }

    pub fn location(&self, name: &str, line: u32, columns: std::ops::Range<u32>) -> Value {
        json!({ "uri": self.uri(name), "range": range(line, columns) })
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // The end of its input ends the server.
        self.server.wait().unwrap();
    }
}

pub fn range(line: u32, columns: std::ops::Range<u32>) -> Value {
    json!({ "start": { "line": line, "character": columns.start }, "end": { "line": line, "character": columns.end } })
}

/// The string at `pointer` in each of `list`.
pub fn each<'a>(list: &'a Value, pointer: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().as_str().unwrap()).collect()
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let header = output.lines().next()?.ok()?;
    output.lines().next()?.ok()?;
    serde_json::from_reader(output.take(header.strip_prefix("Content-Length: ")?.parse().ok()?)).ok()
}
