//! Scalars and enums.

use hlsl_core::reflect::{Enum, Scalar, Value};
use indoc::{formatdoc, indoc};

use super::derive::Deriver;
use super::wrapper::Wrapper;
use super::{Bounds, NamedType, Origin, Plain, RustType, Types, Usage, plain_scalar};
use crate::digest::digest;
use crate::generate::literal;
use crate::generate::names::{Scope, type_identifier};
use crate::generate::text::{Lines, inline_code};

const BOOL: Wrapper<'static> = Wrapper {
    name: "Bool",
    summary: "A `bool` in four bytes.",
    repr: "transparent",
    fields: "u32",
    size: 4,
    plain: Plain::Primitive("bool"),
    wrap: "Self(value.into())",
    unwrap: "value.0 != 0",
    items: "",
};

const HALF: Wrapper<'static> = Wrapper {
    name: "Half",
    summary: "A 16-bit float, whose field is its bits.",
    repr: "transparent",
    fields: "pub u16",
    size: 2,
    plain: Plain::Primitive("f32"),
    // Rounds to the nearest half, ties to even. Adding 0.5 lets the FPU round a subnormal.
    wrap: indoc! {"
        let sign = (value.to_bits() >> 16) & 0x8000;
        let bits = value.to_bits() & 0x7fff_ffff;
        let magnitude = match bits {
            0x7f80_0001.. => 0x7e00,
            0x4780_0000.. => 0x7c00,
            0x3880_0000.. => (bits - 0x3800_0000 + 0xfff + ((bits >> 13) & 1)) >> 13,
            _ => (f32::from_bits(bits) + 0.5).to_bits() - 0x3f00_0000,
        };
        Self((sign | magnitude) as u16)
    "},
    unwrap: indoc! {"
        let sign = u32::from(value.0 & 0x8000) << 16;
        let bits = u32::from(value.0 & 0x7fff);
        let magnitude = match bits {
            0x7c00.. => (bits << 13) | 0x7f80_0000,
            0x0400.. => (bits << 13) + 0x3800_0000,
            _ => (bits as f32 / 16_777_216.0).to_bits(),
        };
        f32::from_bits(sign | magnitude)
    "},
    items: "",
};

/// What stands for `scalar` in the name of a wrapper.
pub(super) fn label(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "Bool",
        Scalar::I16 => "Short",
        Scalar::U16 => "Ushort",
        Scalar::I32 => "Int",
        Scalar::U32 => "Uint",
        Scalar::I64 => "Long",
        Scalar::U64 => "Ulong",
        Scalar::F16 => "Half",
        Scalar::F32 => "Float",
        Scalar::F64 => "Double",
    }
}

impl Types<'_, '_> {
    /// The type that stores `scalar`.
    pub(super) fn scalar(&mut self, scalar: Scalar, bounds: Bounds) -> RustType {
        let aligned = match scalar {
            Scalar::Bool => self.wrapper(&BOOL),
            Scalar::F16 => self.wrapper(&HALF),
            _ => RustType::of_plain(Plain::scalar(scalar), scalar.size(), label(scalar).to_owned()),
        };
        self.within_alignment(aligned, bounds)
    }

    /// A struct with a constant for each enumerator, because a buffer can hold any other value too.
    pub(super) fn enumeration(&mut self, ty: &Enum) -> RustType {
        let scalar = if ty.scalar == Scalar::Bool { Scalar::U32 } else { ty.scalar };
        if ty.name.is_empty() {
            return self.scalar(scalar, Bounds::NONE);
        }
        // A tuple struct's name is a pattern, which would capture these parameters of the derived traits.
        let name = Scope::new(&["f", "other", "state"]).claim(&type_identifier(&ty.name));
        let enumerators = Scope::default().claim_all(ty.values.iter().map(|(name, _)| name.as_str()));
        let mut constants = Lines::default();
        for (enumerator, &(_, value)) in enumerators.iter().zip(&ty.values) {
            let literal = literal::scalar(scalar, Value::Int(value));
            constants.push(format!("/// {value}"));
            constants.push(format!("pub const {enumerator}: Self = Self({literal});"));
        }
        let source_name = inline_code(&ty.name);
        let integer = plain_scalar(scalar);
        let code = Lines::of(formatdoc! {"
            /// The shader's {source_name}.
            #[repr(transparent)]
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct {name}(pub {integer});
            impl {name} {{
                {constants:4}
            }}
        "});
        let mut with_traits = self.with_derives(&code, Deriver::Enum);
        with_traits.push(self.pod(&name));
        with_traits.push(self.encase_impls(&name, scalar.size()));
        let definition = self.definitions.define_by(&name, &digest(code.as_ref()), || with_traits.to_string());
        let rust_type = RustType::of_definition(&definition, scalar.size());
        self.declare(NamedType {
            definition,
            usage: Usage::Value,
            origin: Origin::Enum { name: ty.name.clone() },
            is_whole: false,
        });
        rust_type
    }
}
