//! Scalars and enums.

use hlsl_core::reflect::{Enum, Scalar, Value};

use super::wrapper::Wrapper;
use super::{Role, Room, Stored, Types};
use crate::generate::constant::literal;
use crate::generate::names::{Scope, camel_case, type_identifier};
use crate::generate::text::code;

/// Rounds to the nearest half, ties to even. Adding 0.5 lets the FPU round a subnormal.
const TO_HALF: &str = "let (sign, bits) = ((value.to_bits() >> 16) & 0x8000, value.to_bits() & 0x7fff_ffff);
let magnitude = match bits {
0x7f80_0001.. => 0x7e00,
0x4780_0000.. => 0x7c00,
0x3880_0000.. => (bits - 0x3800_0000 + 0xfff + ((bits >> 13) & 1)) >> 13,
_ => (f32::from_bits(bits) + 0.5).to_bits() - 0x3f00_0000,
};
Self((sign | magnitude) as u16)";

const FROM_HALF: &str = "let (sign, bits) = (u32::from(value.0 & 0x8000) << 16, u32::from(value.0 & 0x7fff));
let magnitude = match bits {
0x7c00.. => (bits << 13) | 0x7f80_0000,
0x0400.. => (bits << 13) + 0x3800_0000,
_ => (bits as f32 / 16_777_216.0).to_bits(),
};
f32::from_bits(sign | magnitude)";

/// The plain Rust type, and the label.
fn names(scalar: Scalar) -> (&'static str, &'static str) {
    match scalar {
        Scalar::Bool => ("bool", "Bool"),
        Scalar::I16 => ("i16", "Short"),
        Scalar::U16 => ("u16", "Ushort"),
        Scalar::I32 => ("i32", "Int"),
        Scalar::U32 => ("u32", "Uint"),
        Scalar::I64 => ("i64", "Long"),
        Scalar::U64 => ("u64", "Ulong"),
        Scalar::F16 => ("f32", "Half"),
        Scalar::F32 => ("f32", "Float"),
        Scalar::F64 => ("f64", "Double"),
    }
}

pub(in crate::generate) fn plain_scalar(scalar: Scalar) -> &'static str {
    names(scalar).0
}

impl Types<'_, '_> {
    pub(super) fn scalar(&mut self, scalar: Scalar, room: Room) -> Stored {
        let ((plain, name), size) = (names(scalar), scalar.size());
        let mut wrapper = |summary, fields, wrap, unwrap| {
            self.wrapper(&Wrapper { name, summary, repr: "transparent", fields, size, plain, wrap, unwrap, items: "" })
        };
        let stored = match scalar {
            Scalar::Bool => wrapper("A `bool` in four bytes.", "u32", "Self(value.into())", "value.0 != 0"),
            Scalar::F16 => wrapper("A 16-bit float, whose field is its bits.", "pub u16", TO_HALF, FROM_HALF),
            _ => Stored::of_plain(plain.to_owned(), size, name.to_owned()),
        };
        self.within_alignment(stored, room)
    }

    /// A struct with a constant for each enumerator, because a buffer can hold any other value too.
    pub(in crate::generate) fn enumeration(&mut self, ty: &Enum) -> Stored {
        let scalar = if ty.scalar == Scalar::Bool { Scalar::U32 } else { ty.scalar };
        if ty.name.is_empty() {
            return self.scalar(scalar, Room::ANY);
        }
        // A tuple struct's name is a pattern, which would capture these parameters of the derived traits.
        let name = Scope::new(&["f", "other", "state"]).claim(&type_identifier(&ty.name));
        let names = Scope::default().claim_all(ty.values.iter().map(|(name, _)| name.as_str()));
        let constants = ty.values.iter().zip(names).map(|((_, value), name)| {
            format!("/// {value}\npub const {name}: Self = Self({});\n", literal(scalar, Value::Int(*value)))
        });
        let text = format!(
            "/// The shader's {}.\n#[repr(transparent)]\n#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]\n\
             pub struct {name}(pub {});\nimpl {name} {{\n{}}}\n{}",
            code(&ty.name),
            plain_scalar(scalar),
            constants.collect::<String>(),
            self.pod(&name),
        );
        let definition = self.shared.define(&name, "", &text);
        let stored = Stored::of_plain(definition.sibling_path(), scalar.size(), camel_case(&name));
        self.export(definition, Role::Value);
        stored
    }
}
