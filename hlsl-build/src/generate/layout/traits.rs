//! The trait implementations that every stored type has. Paths are absolute, since a type may be named `Default`.

use super::Types;
use crate::With;

pub(super) fn zeroed_default(name: &str) -> String {
    default(name, "unsafe { ::core::mem::zeroed() }")
}

pub(super) fn default(name: &str, body: &str) -> String {
    format!("impl ::core::default::Default for {name} {{\n#[inline]\nfn default() -> Self {{\n{body}\n}}\n}}\n")
}

/// `body` writes `self` to `f`.
pub(super) fn debug(name: &str, body: &str) -> String {
    let signature = "fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result";
    format!("impl ::core::fmt::Debug for {name} {{\n#[inline]\n{signature} {{\n{body}\n}}\n}}\n")
}

/// `body` compares `self` with `other`.
pub(super) fn partial_eq(name: &str, body: &str) -> String {
    format!(
        "impl ::core::cmp::PartialEq for {name} {{\n#[inline]\nfn eq(&self, other: &Self) -> bool {{\n{body}\n}}\n}}\n"
    )
}

/// `body` converts `value`.
pub(super) fn from(source: &str, target: &str, body: &str) -> String {
    format!(
        "impl ::core::convert::From<{source}> for {target} {{\n#[inline]\nfn from(value: {source}) -> Self {{\n\
         {body}\n}}\n}}\n"
    )
}

/// `Index` and `IndexMut`, where `pattern` takes the index apart and `place` gives the element, given `&` or `&mut `.
pub(super) fn index(name: &str, pattern: &str, ty: &str, output: &str, place: impl Fn(&str) -> String) -> String {
    format!(
        "impl ::core::ops::Index<{ty}> for {name} {{\ntype Output = {output};\n\
         #[inline]\nfn index(&self, {pattern}: {ty}) -> &Self::Output {{\n{}\n}}\n}}\n\
         impl ::core::ops::IndexMut<{ty}> for {name} {{\n\
         #[inline]\nfn index_mut(&mut self, {pattern}: {ty}) -> &mut Self::Output {{\n{}\n}}\n}}\n",
        place("&"),
        place("&mut "),
    )
}

impl Types<'_, '_> {
    pub(super) fn pod(&self, name: &str) -> String {
        if !self.shared.is_with(With::Bytemuck) {
            return String::new();
        }
        format!("unsafe impl ::bytemuck::Zeroable for {name} {{}}\nunsafe impl ::bytemuck::Pod for {name} {{}}\n")
    }
}
