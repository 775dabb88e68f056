//! The progress bar of a folder's build: one line of standard error, drawn over and over.

use std::io::{IsTerminal, Write, stderr};

use crate::command_line::request::{MessageFormat, Messages, When};

const WIDTH: usize = 30;

/// Whether to draw the bar: as `--progress` says, or else for a person at a terminal that can redraw a line.
pub fn is_wanted(messages: &Messages) -> bool {
    match messages.progress {
        When::Always => true,
        When::Never => false,
        When::Auto => {
            let is_dumb = std::env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
            messages.format == MessageFormat::Human && stderr().is_terminal() && !is_dumb
        }
    }
}

/// Draws the bar. The last step wipes it, so that messages start on a clean line.
pub fn draw(done: usize, total: usize) {
    let filled = "=".repeat(WIDTH * done / total);
    let bar = format!("Compiling [{filled:WIDTH$}] {done}/{total}");
    let wipe = if done == total { format!("\r{}\r", " ".repeat(bar.len())) } else { String::new() };
    // A bar that cannot be drawn is no reason to fail a build.
    let _ = stderr().write_all(format!("\r{bar}{wipe}").as_bytes());
}
