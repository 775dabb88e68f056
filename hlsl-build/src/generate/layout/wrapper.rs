//! Wrappers: types that store a plain value in another arrangement, and convert from and to it.

use super::{Role, Room, Stored, Types, glam, traits};
use crate::With;

/// What differs between wrappers.
pub(super) struct Wrapper<'a> {
    pub(super) name: &'a str,
    pub(super) summary: &'a str,
    /// The arguments of `repr`.
    pub(super) repr: &'a str,
    /// The tuple struct's fields.
    pub(super) fields: &'a str,
    pub(super) size: u32,
    pub(super) plain: &'a str,
    /// A function body that makes `Self` of the plain `value`.
    pub(super) wrap: &'a str,
    /// A function body that makes the plain type of the wrapper `value`.
    pub(super) unwrap: &'a str,
    /// Further items.
    pub(super) items: &'a str,
}

impl Types<'_, '_> {
    pub(super) fn wrapper(&mut self, wrapper: &Wrapper<'_>) -> Stored {
        let &Wrapper { name, summary, repr, fields, size, plain, wrap, unwrap, items } = wrapper;
        let mut code = format!(
            "/// {summary}\n#[repr({repr})]\n#[derive(Clone, Copy)]\npub struct {name}({fields});\n\
             const _: () = ::core::assert!(::core::mem::size_of::<{name}>() == {size});\n\
             impl {name} {{\n/// The plain value.\n#[inline]\npub fn get(&self) -> {plain} {{\n(*self).into()\n}}\n\
             }}\n{items}"
        );
        code += &traits::from(plain, name, wrap);
        code += &traits::from(name, plain, unwrap);
        code += &traits::zeroed_default(name);
        code += &traits::debug(name, "::core::fmt::Debug::fmt(&self.get(), f)");
        code += &traits::partial_eq(name, "self.get() == other.get()");
        code += &self.pod(name);
        if self.shared.is_with(With::Glam) {
            for (source, conversion) in glam::sources(plain) {
                code += &traits::from(&source, name, &format!("let plain: {plain} = value{conversion};\nplain.into()"));
            }
        }
        let definition = self.shared.define(name, "", &code);
        let stored = Stored { rust: definition.sibling_path(), plain: plain.to_owned(), size, label: name.to_owned() };
        self.export(definition, Role::Wrapper);
        stored
    }

    /// `inner` followed by padding up to `size`.
    pub(super) fn padded(&mut self, inner: &Stored, size: u32) -> Stored {
        let (name, rust, padding) = (format!("Padded{}", inner.label), &inner.rust, size - inner.size);
        self.wrapper(&Wrapper {
            name: &name,
            summary: &format!("A value that is padded to {size} bytes."),
            repr: "C",
            fields: &format!("{rust}, [u8; {padding}]"),
            size,
            plain: &inner.plain,
            wrap: &format!("Self(value.into(), [0; {padding}])"),
            unwrap: "value.0.into()",
            items: &format!(
                "impl ::core::ops::Deref for {name} {{\ntype Target = {rust};\nfn deref(&self) -> &{rust} {{\n\
                 &self.0\n}}\n}}\n\
                 impl ::core::ops::DerefMut for {name} {{\nfn deref_mut(&mut self) -> &mut {rust} {{\n&mut self.0\n\
                 }}\n}}\n"
            ),
        })
    }

    /// `scalar`, wrapped if its place is less aligned than Rust wants it.
    pub(super) fn within_alignment(&mut self, scalar: Stored, room: Room) -> Stored {
        if scalar.size <= room.align {
            return scalar;
        }
        self.wrapper(&Wrapper {
            name: &format!("Unaligned{}", scalar.label),
            summary: "A scalar whose address need not be a multiple of its size.",
            repr: "C, packed",
            fields: &scalar.rust,
            size: scalar.size,
            plain: &scalar.plain,
            wrap: "Self(value.into())",
            unwrap: "let inner = value.0;\ninner.into()",
            items: "",
        })
    }
}
