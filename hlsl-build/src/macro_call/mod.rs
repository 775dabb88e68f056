//! Reads the arguments of `include_hlsl!` and its sisters: a string, then options.
//!
//! It is here, and not in `hlsl-macros`, because other programs cannot link to a crate of macros, and tools that
//! read a crate's source have to understand the calls too.

mod options;
mod value;

use proc_macro2::{Span, TokenStream};
use syn::parse::{ParseStream, Parser};
use syn::{Error, LitStr, Result, Token};

use crate::expansion::{Call, Input};
use crate::style::TypeStyle;
use crate::{Settings, With};
use value::Pair;

/// A call whose arguments have been read.
#[derive(Debug)]
pub struct ParsedCall {
    /// What it asks for.
    pub call: Call,
    /// Where the shader's diagnostics are shown.
    pub span: Span,
}

/// Reads a call's arguments. `input` says what the first string is.
///
/// # Errors
/// At the first argument that is wrong.
pub fn parse(arguments: TokenStream, input: fn(String) -> Input) -> Result<ParsedCall> {
    let parser = |tokens: ParseStream<'_>| Arguments::parse(tokens, input);
    let Arguments { input, span, settings, with, style } = parser.parse2(arguments)?;
    let input = input.ok_or_else(|| Error::new(span, "expected a string before the options"))?;
    Ok(ParsedCall { call: Call { input, settings, with, style }, span })
}

/// A [`Call`] that is being read. Its input can come last, from the option `program`.
struct Arguments {
    input: Option<Input>,
    span: Span,
    settings: Settings,
    with: Vec<With>,
    style: TypeStyle,
}

impl Arguments {
    fn parse(tokens: ParseStream<'_>, input: fn(String) -> Input) -> Result<Self> {
        let mut arguments = Self {
            input: None,
            span: tokens.span(),
            settings: Settings::default(),
            with: Vec::new(),
            style: TypeStyle::default(),
        };
        let starts_with_option = tokens.peek2(Token![=]);
        if !starts_with_option {
            let first: LitStr =
                tokens.parse().map_err(|error| Error::new(error.span(), "expected a string literal"))?;
            arguments.span = first.span();
            arguments.input = Some(input(first.value()));
            if !tokens.is_empty() {
                tokens.parse::<Token![,]>()?;
            }
        }
        let options = Pair::parse_list(tokens)?;
        let mut seen = Vec::new();
        for option in &options {
            let name = option.key.text()?;
            if seen.contains(&name) {
                return Err(option.key.error(format!("`{name}` is given twice")));
            }
            seen.push(name);
            options::apply(option, &mut arguments)?;
        }
        Ok(arguments)
    }
}
