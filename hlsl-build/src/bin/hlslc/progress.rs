//! The progress bar of a folder's build: one line of standard error, drawn over and over.

use std::io::{IsTerminal, Write, stderr};

use crate::request::Messages;

const WIDTH: usize = 30;

pub fn is_wanted(messages: &Messages) -> bool {
    let is_dumb = || std::env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    messages.progress.unwrap_or_else(|| !messages.json && stderr().is_terminal() && !is_dumb())
}

/// The last step wipes the bar, so that messages start on a clean line.
pub fn draw(done: usize, total: usize) {
    let bar = format!("Compiling [{:WIDTH$}] {done}/{total}", "=".repeat(WIDTH * done / total));
    let wipe = if done == total { format!("\r{}\r", " ".repeat(bar.len())) } else { String::new() };
    // A bar that cannot be drawn is no reason to fail a build.
    let _ = stderr().write_all(format!("\r{bar}{wipe}").as_bytes());
}
