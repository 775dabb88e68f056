//! Turns a call into tokens: the generated code, or errors; the warnings; and the files to watch.

use hlsl_build::expansion::{self, Form, Input};
use hlsl_build::{Diagnostic, Severity};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::Error;
use syn::parse::{ParseStream, Parser};

use crate::arguments::{self, Arguments};

pub fn expand(tokens: TokenStream, source: fn(String) -> Input, form: Form) -> TokenStream {
    let arguments = (|tokens: ParseStream<'_>| arguments::parse(tokens, source)).parse2(tokens);
    let (items, code) = match arguments.and_then(|arguments| compile(&arguments, form)) {
        Ok(parts) => parts,
        Err(error) => (error.into_compile_error(), None),
    };
    match form {
        Form::Items => quote!(#items #code),
        Form::Words => {
            let words = code.unwrap_or_else(|| quote!(&[0_u32] as &[u32]));
            quote!({ #items #words })
        }
    }
}

/// The items that watch files and report diagnostics, and the code unless there is an error.
fn compile(arguments: &Arguments, form: Form) -> syn::Result<(TokenStream, Option<TokenStream>)> {
    let input =
        arguments.input.as_ref().ok_or_else(|| Error::new(arguments.span, "expected a string before the options"))?;
    let expansion = expansion::expand(input, &arguments.settings, &arguments.with, form);
    // Cargo rebuilds a crate when a file that it includes changes. Nothing else on stable Rust does that.
    let files = expansion.files.iter().filter_map(|path| path.to_str());
    let mut items = quote!(#(const _: &[u8] = ::core::include_bytes!(#files);)*);
    let (code, diagnostics) = match &expansion.result {
        Ok((code, warnings)) => (Some(code.parse()?), &warnings[..]),
        Err(error) => (None, error.diagnostics()),
    };
    items.extend(diagnostics.iter().map(|diagnostic| report(diagnostic, arguments.span)));
    Ok((items, code))
}

fn report(diagnostic: &Diagnostic, span: Span) -> TokenStream {
    let text = diagnostic.to_string();
    // rustc writes the severity itself.
    let text = text.split_once(": ").map_or(&*text, |(_, rest)| rest).trim_end();
    if diagnostic.severity == Severity::Error {
        return Error::new(span, text).into_compile_error();
    }
    // A macro cannot warn, but a use of something deprecated does.
    let (name, note) = (Ident::new("HLSL_WARNING", span), format!("[{}] {text}", diagnostic.code));
    quote! {
        const _: () = {
            #[deprecated(note = #note)]
            const #name: () = ();
            #name
        };
    }
}
