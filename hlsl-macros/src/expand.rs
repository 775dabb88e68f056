//! Turns a call into tokens: the generated code, or errors; the warnings; and the files to watch.

use hlsl_build::Diagnostic;
use hlsl_build::expansion::{self, Form, Input, ParsedCall};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::Error;

/// The tokens of a call, in two parts.
struct Parts {
    /// Items that watch files and report diagnostics.
    reports: TokenStream,
    /// The generated code, unless there is an error.
    code: Option<TokenStream>,
}

/// The expansion of a call with `arguments`, whose first string is an `input`.
pub fn expand(arguments: TokenStream, input: fn(String) -> Input, form: Form) -> TokenStream {
    let Parts { reports, code } = match compile(arguments, input, form) {
        Ok(parts) => parts,
        Err(error) => Parts { reports: error.into_compile_error(), code: None },
    };
    match form {
        Form::Items => quote!(#reports #code),
        Form::Words => {
            // After an error the expression keeps its type, so that rustc reports nothing more.
            let words = code.unwrap_or_else(|| quote!(&[0_u32] as &[u32]));
            quote!({ #reports #words })
        }
    }
}

fn compile(arguments: TokenStream, input: fn(String) -> Input, form: Form) -> syn::Result<Parts> {
    let ParsedCall { call, span } = expansion::parse(arguments, input)?;
    let expansion = expansion::expand(&call, form);
    // Cargo rebuilds a crate when a file that it includes changes. Nothing else on stable Rust does that.
    let files = expansion.files.iter().filter_map(|path| path.to_str());
    let mut reports = quote!(#(const _: &[u8] = ::core::include_bytes!(#files);)*);
    for diagnostic in &expansion.diagnostics {
        reports.extend(report(diagnostic, span));
    }
    let code = match expansion.code {
        // `proc_macro2` would first lex it all itself, without optimisation.
        Some(code) => Some(code.parse::<proc_macro::TokenStream>().map_err(|why| Error::new(span, why))?.into()),
        None => None,
    };
    Ok(Parts { reports, code })
}

/// An item that makes rustc show `diagnostic` at `span`.
fn report(diagnostic: &Diagnostic, span: Span) -> TokenStream {
    let rendered = diagnostic.to_string();
    // rustc writes the severity itself.
    let text = rendered.split_once(": ").map_or(&*rendered, |(_severity, rest)| rest).trim_end();
    if diagnostic.is_error() {
        return Error::new(span, text).into_compile_error();
    }
    // A macro cannot warn, but a use of something deprecated does.
    let name = Ident::new("HLSL_WARNING", span);
    let note = format!("[{}] {text}", diagnostic.code);
    quote! {
        const _: () = {
            #[deprecated(note = #note)]
            const #name: () = ();
            #name
        };
    }
}
