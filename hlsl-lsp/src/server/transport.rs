//! Reads and writes messages. `lsp_server`'s own reader ends at the first malformed one, and this goes on.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

/// The most bytes of a message. A shader is far smaller.
const LONGEST_MESSAGE: u64 = 1 << 28;
const LONGEST_HEADER: u64 = 4096;

/// Something that is no message.
pub struct Malformed {
    /// Its `id` if it has one, or else null.
    pub id: Value,
    pub code: ErrorCode,
    pub message: String,
}

/// What the server sends.
pub enum Outgoing {
    Message(Message),
    Refusal(Malformed),
}

/// The next message. `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Result<Message, Malformed>> {
    let unreadable = |message: String| Malformed { id: Value::Null, code: ErrorCode::ParseError, message };
    let Some(length @ ..=LONGEST_MESSAGE) = read_length(input)? else {
        return Some(Err(unreadable(format!("a message needs a `Content-Length` of at most {LONGEST_MESSAGE}"))));
    };
    let mut body = Vec::new();
    if input.take(length).read_to_end(&mut body).ok()? as u64 != length {
        return None;
    }
    Some(serde_json::from_slice(&body).map_err(|error| unreadable(error.to_string())).and_then(message))
}

/// Reads the headers, and gives the length that they state, if any. `None` at the end of the input.
fn read_length(input: &mut impl BufRead) -> Option<Option<u64>> {
    let mut length = None;
    let mut has_header = false;
    loop {
        let mut line = Vec::new();
        if input.take(LONGEST_HEADER).read_until(b'\n', &mut line).ok()? == 0 {
            return None;
        }
        let line = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        if line.is_empty() && has_header {
            return Some(length);
        }
        has_header |= !line.is_empty();
        // The body of a message without a length comes before the next header, on the same line.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        }
    }
}

fn message(value: Value) -> Result<Message, Malformed> {
    let id = value.get("id").filter(|id| id.is_number() || id.is_string()).cloned().unwrap_or_default();
    // A request with an `id` of the wrong type would otherwise pass for a notification.
    let message = if value.get("id").is_some() && value.get("method").is_some() {
        serde_json::from_value(value).map(Message::Request)
    } else {
        serde_json::from_value(value)
    };
    message.map_err(|error| Malformed { id, code: ErrorCode::InvalidRequest, message: format!("no message: {error}") })
}

/// Writes one message.
pub fn write(output: &mut impl Write, outgoing: Outgoing) -> io::Result<()> {
    match outgoing {
        Outgoing::Message(message) => message.write(output),
        Outgoing::Refusal(Malformed { id, code, message }) => {
            let body =
                json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code as i32, "message": message } }).to_string();
            write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
            output.flush()
        }
    }
}
