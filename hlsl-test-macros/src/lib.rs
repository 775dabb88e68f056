//! The procedural macros of `hlsl-test`, which documents and re-exports them.

mod tests;
mod value;

use proc_macro::TokenStream;

/// Makes a `#[test]` of each `[test]` function in a folder of shaders.
#[proc_macro]
pub fn tests(arguments: TokenStream) -> TokenStream {
    tests::expand(arguments.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Lets a struct with named fields stand for the HLSL struct that has members of those names.
#[proc_macro_derive(Value)]
pub fn value(item: TokenStream) -> TokenStream {
    value::expand(item.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}
