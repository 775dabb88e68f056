//! The values of options: literals, words, lists and maps.

use std::fmt::Display;
use std::str::FromStr;

use hlsl_core::ParseOptionError;
use hlsl_core::collect::CollectVec;
use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, Lit, Result, Token, token};

use crate::files::nearest;

/// Up to this many choices are all listed in an error. Of more, the nearest is suggested if there is one.
const LONGEST_LIST: usize = 6;

/// What stands on either side of an option's `=`.
pub(super) struct Value {
    pub(super) span: Span,
    shape: Shape,
}

enum Shape {
    /// A string's contents, a number or a word.
    Text(String),
    /// `[a, b]`
    List(Vec<Value>),
    /// `{ a = b, c = d }`
    Map(Vec<Pair>),
}

/// `key = value`
pub(super) struct Pair {
    pub(super) key: Value,
    pub(super) value: Value,
}

impl Parse for Value {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let span = input.span();
        let inner;
        let shape = if input.peek(token::Bracket) {
            syn::bracketed!(inner in input);
            Shape::List(inner.parse_terminated(Self::parse, Token![,])?.into_iter().collect_vec())
        } else if input.peek(token::Brace) {
            syn::braced!(inner in input);
            Shape::Map(Pair::parse_list(&inner)?)
        } else if input.peek(Ident::peek_any) {
            Shape::Text(Ident::parse_any(input)?.to_string())
        } else {
            Shape::Text(match input.parse() {
                Ok(Lit::Str(text)) => text.value(),
                Ok(Lit::Int(number)) => format!("{}{}", number.base10_digits(), number.suffix()),
                Ok(Lit::Float(number)) => number.to_string(),
                _ => return Err(Error::new(span, "expected a string, a number, a word, `[…]` or `{…}`")),
            })
        };
        Ok(Self { span, shape })
    }
}

impl Parse for Pair {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let key = input.parse()?;
        input.parse::<Token![=]>()?;
        Ok(Self { key, value: input.parse()? })
    }
}

impl Pair {
    /// Reads all of `input` as pairs with commas between them.
    pub(super) fn parse_list(input: ParseStream<'_>) -> Result<Vec<Self>> {
        Ok(input.parse_terminated(Self::parse, Token![,])?.into_iter().collect_vec())
    }
}

impl Value {
    /// An error at this value.
    pub(super) fn error(&self, message: impl Display) -> Error {
        Error::new(self.span, message)
    }

    /// A string's contents, a number or a word.
    pub(super) fn text(&self) -> Result<&str> {
        match &self.shape {
            Shape::Text(text) => Ok(text),
            _ => Err(self.error("expected one value")),
        }
    }

    /// The whole number that its text is.
    pub(super) fn number(&self) -> Result<u32> {
        self.text()?.parse().map_err(|_| self.error("expected a whole number that is not negative"))
    }

    /// The value of one of the compiler's options that this text names.
    pub(super) fn parsed<T: FromStr<Err = ParseOptionError>>(&self) -> Result<T> {
        self.text()?.parse().map_err(|why| self.error(why))
    }

    /// A list's elements, or else this value alone.
    pub(super) fn list(&self) -> &[Self] {
        match &self.shape {
            Shape::List(elements) => elements,
            _ => std::slice::from_ref(self),
        }
    }

    /// The text of each value of [`Value::list`].
    pub(super) fn texts(&self) -> Result<Vec<String>> {
        self.list().iter().map(|element| element.text().map(str::to_owned)).collect()
    }

    /// The pairs of `{ a = b, c = d }`.
    pub(super) fn map(&self) -> Result<&[Pair]> {
        match &self.shape {
            Shape::Map(pairs) => Ok(pairs),
            _ => Err(self.error("expected `{ \"name\" = value, … }`")),
        }
    }

    /// What `choices` pairs with this value. `kind` says what they are, such as `crate`.
    pub(super) fn one_of<T: Copy>(&self, kind: &str, choices: &[(&str, T)]) -> Result<T> {
        let text = self.text()?;
        if let Some(&(_, choice)) = choices.iter().find(|(name, _)| *name == text) {
            return Ok(choice);
        }
        let names = choices.iter().map(|(name, _)| *name).collect_vec();
        let hint = match nearest(text, names.iter().copied()) {
            Some(name) if names.len() > LONGEST_LIST => format!("did you mean `{name}`?"),
            _ => format!("expected one of `{}`", names.join("`, `")),
        };
        Err(self.error(format!("unknown {kind} `{text}`; {hint}")))
    }
}
