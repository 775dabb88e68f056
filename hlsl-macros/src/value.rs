//! The values of options: literals, words, lists and maps.

use hlsl_build::expansion::nearest;
use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, Ident, Lit, Result, Token, token};

pub struct Value {
    pub span: Span,
    shape: Shape,
}

enum Shape {
    /// A string's contents, a number or a word.
    Text(String),
    /// `[a, b]`
    List(Vec<Value>),
    /// `{ a = b, c = d }`
    Map(Vec<(Value, Value)>),
}

impl Parse for Value {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let (span, inner);
        span = input.span();
        let shape = if input.peek(token::Bracket) {
            syn::bracketed!(inner in input);
            Shape::List(inner.parse_terminated(Self::parse, Token![,])?.into_iter().collect())
        } else if input.peek(token::Brace) {
            syn::braced!(inner in input);
            Shape::Map(inner.parse_terminated(pair, Token![,])?.into_iter().collect())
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

/// `name = value`
pub fn pair(input: ParseStream<'_>) -> Result<(Value, Value)> {
    let (name, _, value): (_, Token![=], _) = (input.parse()?, input.parse()?, input.parse()?);
    Ok((name, value))
}

impl Value {
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::new(self.span, message)
    }

    pub fn text(&self) -> Result<&str> {
        match &self.shape {
            Shape::Text(text) => Ok(text),
            _ => Err(self.error("expected one value")),
        }
    }

    pub fn number<T: std::str::FromStr>(&self) -> Result<T> {
        self.text()?.parse().map_err(|_| self.error("expected a whole number that is not negative"))
    }

    /// A list's elements, or else this value alone.
    pub fn list(&self) -> &[Self] {
        match &self.shape {
            Shape::List(elements) => elements,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn map(&self) -> Result<&[(Self, Self)]> {
        match &self.shape {
            Shape::Map(pairs) => Ok(pairs),
            _ => Err(self.error("expected `{ \"name\" = value, … }`")),
        }
    }

    /// What `choices` pairs with this value. `kind` says what they are, such as `target`.
    pub fn one_of<T: Copy>(&self, kind: &str, choices: &[(&str, T)]) -> Result<T> {
        let text = self.text()?;
        choices.iter().find(|(name, _)| *name == text).map(|(_, choice)| *choice).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
            self.error(match nearest(text, &names).filter(|_| names.len() > 6) {
                Some(name) => format!("unknown {kind} `{text}`; did you mean `{name}`?"),
                None => format!("unknown {kind} `{text}`; expected one of `{}`", names.join("`, `")),
            })
        })
    }
}
