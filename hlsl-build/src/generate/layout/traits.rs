//! The trait implementations of stored types. Paths are absolute, since a type may be named `Default`.

use indoc::formatdoc;

use super::Types;
use crate::With;
use crate::generate::text::Lines;

/// `Default`, with every byte zero.
pub(super) fn zeroed_default(name: &str) -> String {
    default(name, Lines::of("unsafe { ::core::mem::zeroed() }"))
}

/// `Default`, where `body` gives the value.
pub(super) fn default(name: &str, body: Lines) -> String {
    formatdoc! {"
        impl ::core::default::Default for {name} {{
            #[inline]
            fn default() -> Self {{
                {body:8}
            }}
        }}
    "}
}

/// `Debug`, where `body` writes `self` to `f`.
pub(super) fn debug(name: &str, body: Lines) -> String {
    formatdoc! {"
        impl ::core::fmt::Debug for {name} {{
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {{
                {body:8}
            }}
        }}
    "}
}

/// `PartialEq`, where `body` compares `self` with `other`.
pub(super) fn partial_eq(name: &str, body: Lines) -> String {
    formatdoc! {"
        impl ::core::cmp::PartialEq for {name} {{
            #[inline]
            fn eq(&self, other: &Self) -> bool {{
                {body:8}
            }}
        }}
    "}
}

/// `From`, where `body` converts `value`.
pub(super) fn from(source: &str, target: &str, body: &str) -> String {
    let body = Lines::of(body);
    formatdoc! {"
        impl ::core::convert::From<{source}> for {target} {{
            #[inline]
            fn from(value: {source}) -> Self {{
                {body:8}
            }}
        }}
    "}
}

/// How a type is indexed.
pub(super) struct Index<'a> {
    /// The parameter's pattern.
    pub(super) pattern: &'a str,
    /// The parameter's type.
    pub(super) index: &'a str,
    pub(super) output: &'a str,
    /// An expression that can be borrowed in either way.
    pub(super) place: &'a str,
}

/// `Index` and `IndexMut`.
pub(super) fn index(name: &str, Index { pattern, index, output, place }: Index<'_>) -> String {
    formatdoc! {"
        impl ::core::ops::Index<{index}> for {name} {{
            type Output = {output};
            #[inline]
            fn index(&self, {pattern}: {index}) -> &Self::Output {{
                &{place}
            }}
        }}
        impl ::core::ops::IndexMut<{index}> for {name} {{
            #[inline]
            fn index_mut(&mut self, {pattern}: {index}) -> &mut Self::Output {{
                &mut {place}
            }}
        }}
    "}
}

impl Types<'_, '_> {
    /// bytemuck's traits, if they are asked for.
    pub(super) fn pod(&self, name: &str) -> String {
        if !self.definitions.is_with(With::Bytemuck) {
            return String::new();
        }
        formatdoc! {"
            unsafe impl ::bytemuck::Zeroable for {name} {{}}
            unsafe impl ::bytemuck::Pod for {name} {{}}
        "}
    }
}
