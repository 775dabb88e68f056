//! `#[derive(Value)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DataStruct, DeriveInput, Error, Fields};

/// The implementation of `Value` for the struct `item`.
pub fn expand(item: TokenStream) -> syn::Result<TokenStream> {
    let DeriveInput { ident, generics, data, .. } = syn::parse2(item)?;
    let Data::Struct(DataStruct { fields: Fields::Named(fields), .. }) = data else {
        return Err(Error::new(ident.span(), "`Value` can be derived only for a struct with named fields"));
    };
    let fields: Vec<_> = fields.named.iter().filter_map(|field| field.ident.as_ref()).collect();
    let names = fields.iter().map(|field| field.unraw().to_string());
    let indices = 0..fields.len();
    let (parameters, arguments, bounds) = generics.split_for_impl();
    Ok(quote! {
        impl #parameters ::hlsl_test::Value for #ident #arguments #bounds {
            fn to_data(&self) -> ::hlsl_test::Data {
                ::hlsl_test::Data::Struct(::std::vec![#((#names.into(), ::hlsl_test::Value::to_data(&self.#fields))),*])
            }

            fn set(&mut self, data: &::hlsl_test::Data) {
                if let ::hlsl_test::Data::Struct(members) = data {
                    #(::hlsl_test::Value::set(&mut self.#fields, &members[#indices].1);)*
                }
            }
        }
    })
}
