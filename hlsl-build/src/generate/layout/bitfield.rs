//! The methods that read and write a bitfield in the scalar that holds it.

use hlsl_core::reflect::{Scalar, Type};
use indoc::formatdoc;

use super::struct_layout::Bits;
use super::{Field, Plain, Types, measure, plain_scalar};
use crate::generate::names::{Scope, word};
use crate::generate::text::doc;

/// The unsigned scalar that holds a bitfield of type `ty`.
pub(super) fn storage_scalar(ty: &Type) -> Scalar {
    match measure::alignment(ty) {
        2 => Scalar::U16,
        8 => Scalar::U64,
        _ => Scalar::U32,
    }
}

/// The names of a bitfield's methods.
pub(super) struct Accessors {
    pub(super) getter: String,
    setter: String,
    builder: String,
}

impl Accessors {
    /// Claims the names for the bitfield `name` from `methods`.
    pub(super) fn claim(name: &str, methods: &mut Scope) -> Self {
        let getter = methods.claim(name);
        let setter = methods.claim(&format!("set_{}", word(&getter)));
        let builder = methods.claim(&format!("with_{}", word(&getter)));
        Self { getter, setter, builder }
    }

    /// The methods for `field`, which has these `bits` of the field named `storage`.
    pub(super) fn code(&self, field: &Field<'_>, bits: Bits, storage: &str, types: &mut Types<'_, '_>) -> String {
        let Self { getter, setter, builder } = self;
        let Bits { first, width } = bits;
        let storage_scalar = storage_scalar(field.ty);
        let unsigned = plain_scalar(storage_scalar);
        let (scalar, ty) = match field.ty {
            Type::Enum(enumeration) => (enumeration.scalar, types.enumeration(enumeration).plain),
            Type::Scalar(scalar) => (*scalar, Plain::scalar(*scalar)),
            _ => (storage_scalar, Plain::scalar(storage_scalar)),
        };

        // Shifting to the top and back extends the sign.
        let is_signed = matches!(scalar, Scalar::I16 | Scalar::I32 | Scalar::I64);
        let integer = if is_signed { plain_scalar(scalar) } else { unsigned };
        let storage_width = 8 * storage_scalar.size();
        let up = storage_width.saturating_sub(first + width);
        let down = storage_width - width;
        let extracted = format!("((word << {up}) as {integer}) >> {down}");
        let (read, raw_value) = match ty {
            Plain::Named(_) => (format!("{ty}({extracted})"), "value.0"),
            _ if ty == Plain::scalar(Scalar::Bool) => (format!("{extracted} != 0"), "value"),
            _ => (extracted, "value"),
        };

        let mask = (u64::MAX >> (64 - width)) << first;
        let summary = format!("The {width} bits from bit {first} of the scalar at offset {}.", field.offset);
        let doc = doc(field.comment, &summary);
        formatdoc! {"
            {doc}
            pub fn {getter}(&self) -> {ty} {{
                let word: {unsigned} = ::core::convert::From::from(self.{storage});
                {read}
            }}
            /// Stores the low {width} bits of `value`.
            pub fn {setter}(&mut self, value: {ty}) {{
                let word: {unsigned} = ::core::convert::From::from(self.{storage});
                let bits = (({raw_value} as {unsigned}) << {first}) & {mask:#x};
                self.{storage} = ::core::convert::From::from((word & !{mask:#x}) | bits);
            }}
            /// This, with the low {width} bits of `value` stored.
            #[must_use]
            pub fn {builder}(mut self, value: {ty}) -> Self {{
                self.{setter}(value);
                self
            }}
        "}
    }
}
