//! The methods that read and write a bitfield in the scalar that holds it.

use hlsl_core::reflect::{Scalar, Type};

use super::{Field, Room, Types, plain_scalar};
use crate::generate::names::{Scope, word};
use crate::generate::text::doc;

/// The unsigned scalar that holds a bitfield of type `ty`.
pub(super) fn holder(ty: &Type) -> Scalar {
    match super::measure::alignment(ty) {
        2 => Scalar::U16,
        8 => Scalar::U64,
        _ => Scalar::U32,
    }
}

impl Types<'_, '_> {
    /// The accessors of `field`, which lies in the field named `storage`. `getter` is claimed from `methods` already.
    pub(super) fn bitfield(&mut self, field: &Field<'_>, storage: &str, getter: &str, methods: &mut Scope) -> String {
        let (holder, (first, width)) = (holder(field.ty), field.bits.unwrap_or_default());
        let (unsigned, total) = (plain_scalar(holder), 8 * holder.size());
        let (scalar, ty) = match field.ty {
            Type::Enum(enumeration) => (enumeration.scalar, self.enumeration(enumeration).plain),
            Type::Scalar(scalar) => (*scalar, plain_scalar(*scalar).to_owned()),
            _ => (holder, self.scalar(holder, Room::ANY).plain),
        };
        let is_signed = matches!(scalar, Scalar::I16 | Scalar::I32 | Scalar::I64);
        let integer = if is_signed { plain_scalar(scalar) } else { unsigned };
        // Shifting to the top and back extends the sign.
        let bits = format!("((word << {}) as {integer}) >> {}", total.saturating_sub(first + width), total - width);
        let (read, raw) = match &*ty {
            "bool" => (format!("{bits} != 0"), "value"),
            _ if ty == integer => (bits, "value"),
            _ => (format!("{ty}({bits})"), "value.0"),
        };
        let mask = (u64::MAX >> (64 - width)) << first;
        let summary =
            doc(field.doc, &format!("The {width} bits from bit {first} of the scalar at offset {}.", field.offset));
        let (setter, builder) =
            (methods.claim(&format!("set_{}", word(getter))), methods.claim(&format!("with_{}", word(getter))));
        let load = format!("let word: {unsigned} = ::core::convert::From::from(self.{storage});");
        format!(
            "{summary}pub fn {getter}(&self) -> {ty} {{\n{load}\n{read}\n}}\n\
             /// Stores the low {width} bits of `value`.\npub fn {setter}(&mut self, value: {ty}) {{\n{load}\n\
             self.{storage} = ::core::convert::From::from((word & !{mask:#x}) | ((({raw} as {unsigned}) << {first}) & \
             {mask:#x}));\n}}\n\
             /// This, with the low {width} bits of `value` stored.\n#[must_use]\n\
             pub fn {builder}(mut self, value: {ty}) -> Self {{\nself.{setter}(value);\nself\n}}\n"
        )
    }
}
