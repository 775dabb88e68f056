//! Wrappers: types that store a plain value in another arrangement, and convert from and to it.

use hlsl_core::collect::PushAll;
use indoc::formatdoc;

use super::conversion::{self, Conversion};
use super::derive::Deriver;
use super::{Bounds, Plain, RustType, Types, traits};
use crate::digest::digest;
use crate::generate::text::Lines;
use crate::{Math, With};

/// What differs between wrappers.
pub(super) struct Wrapper<'a> {
    pub(super) name: &'a str,
    pub(super) summary: &'a str,
    /// The arguments of `repr`.
    pub(super) repr: &'a str,
    /// The tuple struct's fields.
    pub(super) fields: &'a str,
    pub(super) size: u32,
    pub(super) plain: Plain,
    /// A function body that makes `Self` of the plain `value`.
    pub(super) wrap: &'a str,
    /// A function body that makes the plain type of the wrapper `value`.
    pub(super) unwrap: &'a str,
    /// Further items.
    pub(super) items: &'a str,
}

impl Types<'_, '_> {
    /// Defines `wrapper`.
    pub(super) fn wrapper(&mut self, wrapper: &Wrapper<'_>) -> RustType {
        let Wrapper { name, summary, repr, fields, size, .. } = *wrapper;
        let plain = wrapper.plain.to_string();
        let mut code = Lines::of(formatdoc! {"
            /// {summary}
            #[repr({repr})]
            #[derive(Clone, Copy)]
            pub struct {name}({fields});
            const _: () = ::core::assert!(::core::mem::size_of::<{name}>() == {size});
            impl {name} {{
                /// The plain value.
                #[inline]
                pub fn get(&self) -> {plain} {{
                    (*self).into()
                }}
            }}
        "});
        code.push(wrapper.items);
        code.push(traits::from(&plain, name, wrapper.wrap));
        code.push(traits::from(name, &plain, wrapper.unwrap));
        code.push(traits::zeroed_default(name));
        code.push(traits::debug(name, Lines::of("::core::fmt::Debug::fmt(&self.get(), f)")));
        code.push(traits::partial_eq(name, Lines::of("self.get() == other.get()")));

        // What the options add is no part of the key, so that a library's type can stand in for this one.
        let digest = digest(code.as_ref());
        let mut code = self.with_derives(&code, Deriver::Wrapper);
        code.push(self.pod(name));
        code.push(self.encase_impls(name, size));
        code.push(self.serde_wrapper_impls(name, &wrapper.plain));
        for Conversion { source, call } in self.conversions(&wrapper.plain) {
            let body = formatdoc! {"
                let plain: {plain} = value{call};
                plain.into()
            "};
            code.push(traits::from(&source, name, &body));
        }

        let definition = self.definitions.define_by(name, &digest, || code.to_string());
        let path = definition.sibling_path();
        if !self.wrappers.contains(&definition) {
            self.wrappers.push(definition);
        }
        RustType { path, plain: wrapper.plain.clone(), is_wrapper: true, size, label: name.to_owned() }
    }

    /// The types of other crates that a wrapper of `plain` converts from.
    fn conversions(&self, plain: &Plain) -> Vec<Conversion> {
        let mut conversions = Vec::new();
        if self.definitions.is_with(With::Glam) {
            conversions = conversion::from_glam(plain);
        }
        if self.definitions.options.style.math == Math::Mint {
            conversions.push_all(conversion::from_mint(plain));
        }
        conversions
    }

    /// `inner` followed by padding up to `size`.
    pub(super) fn padded(&mut self, inner: &RustType, size: u32) -> RustType {
        let name = format!("Padded{}", inner.label);
        let target = &inner.path;
        let padding = size - inner.size;
        let deref = formatdoc! {"
            impl ::core::ops::Deref for {name} {{
                type Target = {target};
                fn deref(&self) -> &{target} {{
                    &self.0
                }}
            }}
            impl ::core::ops::DerefMut for {name} {{
                fn deref_mut(&mut self) -> &mut {target} {{
                    &mut self.0
                }}
            }}
        "};
        self.wrapper(&Wrapper {
            name: &name,
            summary: &format!("A value that is padded to {size} bytes."),
            repr: "C",
            fields: &format!("{target}, [u8; {padding}]"),
            size,
            plain: inner.plain.clone(),
            wrap: &format!("Self(value.into(), [0; {padding}])"),
            unwrap: "value.0.into()",
            items: &deref,
        })
    }

    /// `scalar`, wrapped if its place is less aligned than Rust wants it.
    pub(super) fn within_alignment(&mut self, scalar: RustType, bounds: Bounds) -> RustType {
        if scalar.size <= bounds.align {
            return scalar;
        }
        self.wrapper(&Wrapper {
            name: &format!("Unaligned{}", scalar.label),
            summary: "A scalar whose address need not be a multiple of its size.",
            repr: "C, packed",
            fields: &scalar.path,
            size: scalar.size,
            plain: scalar.plain,
            wrap: "Self(value.into())",
            unwrap: "::core::convert::From::from(value.0)",
            items: "",
        })
    }
}
