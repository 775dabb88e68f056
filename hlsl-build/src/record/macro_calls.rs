//! The records of macro calls, which come from a crate's source.
//!
//! A macro has no folder of its own to write to, and the source is right even before the first build.

use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

use super::Record;
use crate::expansion::{self, Form, Input};
use crate::files::Store;
use crate::folder::Planned;
use crate::{library, macro_call};

impl Record {
    /// A record for each call of `include_hlsl!` and its sisters in `rust`, a source file of the crate in `crate_dir`.
    ///
    /// `out_dir` is the crate's `$OUT_DIR` if it has one, where its build script has passed on the libraries.
    /// A call is left out if its arguments are wrong, or come from another macro, or if its file is missing.
    pub fn of_macro_calls(rust: &str, crate_dir: &Path, out_dir: Option<&Path>) -> Vec<Self> {
        let mut calls = Vec::new();
        collect_calls(rust.parse().unwrap_or_default(), &mut calls);
        let store = Store::new(crate_dir.to_owned());
        let libraries = library::passed_on(out_dir);
        let mut records = Vec::new();
        for call in calls {
            if let Ok(job) = expansion::plan(&call, Form::Items, &libraries, &store) {
                let defaults = job.sources[0].settings.clone();
                let planned = vec![Planned { job, names: Vec::new() }];
                records.push(Self {
                    base: crate_dir.to_owned(),
                    folder: None,
                    excluded: Vec::new(),
                    defaults,
                    with: call.with,
                    planned,
                });
            }
        }
        records
    }
}

fn collect_calls(tokens: TokenStream, calls: &mut Vec<expansion::Call>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        match macro_input(&tokens[..index]) {
            Some(input) => calls.extend(macro_call::parse(group.stream(), input).map(|parsed| parsed.call)),
            None => collect_calls(group.stream(), calls),
        }
    }
}

/// What the macro's first string is, if `tokens` end with the name of one of ours and its `!`.
fn macro_input(tokens: &[TokenTree]) -> Option<fn(String) -> Input> {
    let [.., TokenTree::Ident(name), TokenTree::Punct(punct)] = tokens else { return None };
    match (name.to_string().as_str(), punct.as_char()) {
        ("include_hlsl" | "include_hlsl_words", '!') => Some(Input::File),
        ("hlsl" | "hlsl_words", '!') => Some(Input::Inline),
        _ => None,
    }
}
