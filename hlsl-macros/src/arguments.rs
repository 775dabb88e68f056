//! Reads a macro's arguments: a string, then options.

use hlsl_build::expansion::Input;
use hlsl_build::{Settings, With};
use proc_macro2::Span;
use syn::parse::ParseStream;
use syn::{Error, LitStr, Result, Token};

use crate::{options, value};

pub struct Arguments {
    pub input: Option<Input>,
    /// Where the shader's errors are shown.
    pub span: Span,
    pub settings: Settings,
    pub with: Vec<With>,
}

/// `source` says what the first string is.
pub fn parse(tokens: ParseStream<'_>, source: fn(String) -> Input) -> Result<Arguments> {
    let mut arguments = Arguments { input: None, span: tokens.span(), settings: Settings::default(), with: Vec::new() };
    if !tokens.peek2(Token![=]) {
        let first: LitStr = tokens.parse().map_err(|error| Error::new(error.span(), "expected a string literal"))?;
        (arguments.span, arguments.input) = (first.span(), Some(source(first.value())));
        if !tokens.is_empty() {
            tokens.parse::<Token![,]>()?;
        }
    }
    let mut seen = Vec::new();
    for (name, value) in tokens.parse_terminated(value::pair, Token![,])? {
        let text = name.text()?.to_owned();
        if seen.contains(&text) {
            return Err(name.error(format!("`{text}` is given twice")));
        }
        seen.push(text);
        options::apply(&name, &value, &mut arguments)?;
    }
    Ok(arguments)
}
