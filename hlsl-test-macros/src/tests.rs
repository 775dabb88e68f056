//! `tests!`: a module for each folder, file and namespace, and a function for each test.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use hlsl_build::testing::{self, Folder};
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::parse::{ParseStream, Parser};
use syn::{Error, LitStr, Token};

/// The tests under one name, and the modules in it.
#[derive(Default)]
struct Module {
    /// The body of each.
    tests: BTreeMap<String, TokenStream>,
    modules: BTreeMap<String, Module>,
}

impl Module {
    fn add(&mut self, path: &[String], body: TokenStream) {
        match path {
            [] => {}
            [name] => {
                let mut name = name.clone();
                while self.tests.contains_key(&name) {
                    name.push('_');
                }
                self.tests.insert(name, body);
            }
            [first, rest @ ..] => self.modules.entry(first.clone()).or_default().add(rest, body),
        }
    }

    fn items(&self) -> syn::Result<TokenStream> {
        let mut items = TokenStream::new();
        for (name, body) in &self.tests {
            let name: Ident = syn::parse_str(name)?;
            items.extend(quote!(#[test] fn #name() { #body }));
        }
        for (name, module) in &self.modules {
            let name: Ident = syn::parse_str(name)?;
            let inner = module.items()?;
            items.extend(quote!(mod #name { use super::HLSL_TESTS; #inner }));
        }
        Ok(items)
    }
}

/// The folder, and the expression of the settings.
fn parse_arguments(input: ParseStream) -> syn::Result<(LitStr, TokenStream)> {
    let folder = input.parse()?;
    if !input.is_empty() {
        input.parse::<Token![,]>()?;
    }
    let settings = if input.is_empty() { quote!(::core::default::Default::default()) } else { input.parse()? };
    Ok((folder, settings))
}

/// The expansion of `tests!` with these arguments.
pub fn expand(arguments: TokenStream) -> syn::Result<TokenStream> {
    let (literal, settings) = parse_arguments.parse2(arguments)?;
    let fail = |message: String| Error::new(literal.span(), message);
    let crate_dir = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").ok_or_else(|| fail("this needs Cargo".into()))?);
    let out_dir = env::var_os("OUT_DIR").map(PathBuf::from);
    let path = literal.value();
    let found = testing::record_for(&crate_dir, out_dir.as_deref(), Path::new(&path))
        .and_then(|record| Folder::search(&record, &crate_dir.join(&path)));
    let folder = found.map_err(|error| fail(error.to_string()))?;
    if folder.suites.is_empty() {
        return Err(fail(format!("no file under `{path}` has a `[test]` function")));
    }

    let mut root = module_tree(&folder);
    if out_dir.is_none() {
        // Only a build script can have Cargo watch a folder for new files.
        let count = folder.files.len();
        root.add(&["no_file_is_new".to_owned()], quote!(HLSL_TESTS.require_files(#count)));
    }
    let items = root.items()?;
    let watched = folder.read.iter().filter_map(|path| path.to_str());
    let stem = Path::new(&path).file_name().map_or("shaders".into(), |name| name.to_string_lossy());
    let name = Ident::new(&testing::identifier(&format!("{stem}_tests")), Span::call_site());
    Ok(quote! {
        #[cfg(test)]
        #[allow(non_snake_case, unused_imports)]
        mod #name {
            use super::*;
            // Cargo rebuilds a crate when a file that it includes changes.
            #(const _: &[u8] = ::core::include_bytes!(#watched);)*
            static HLSL_TESTS: ::hlsl_test::__private::Tests =
                ::hlsl_test::__private::Tests::new(::hlsl_test::__crate!(), #literal, || ::core::convert::identity(#settings));
            #items
        }
    })
}

fn module_tree(folder: &Folder) -> Module {
    let mut root = Module::default();
    for suite in &folder.suites {
        let file = suite.file.with_extension("");
        let modules: Vec<_> = file.iter().map(|part| testing::identifier(&part.to_string_lossy())).collect();
        let host = suite.host.to_string_lossy();
        // A file that does not compile is one failing test, so that the crate's other tests still run.
        if suite.tests.is_empty() {
            root.add(&[&modules[..], &["compiles".to_owned()]].concat(), quote!(HLSL_TESTS.compile(#host)));
        }
        for test in &suite.tests {
            let path: Vec<_> = modules.iter().cloned().chain(test.split("::").map(testing::identifier)).collect();
            root.add(&path, quote!(HLSL_TESTS.run(#host, #test)));
        }
    }
    root
}
