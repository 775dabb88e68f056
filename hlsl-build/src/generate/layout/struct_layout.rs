//! The description of a struct that is to be defined: its fields and their offsets.

use hlsl_core::Location;
use hlsl_core::collect::CollectVec;
use hlsl_core::reflect::{Member, Struct, Type, Value};

use super::{Bounds, RustType, measure};
use crate::generate::text::Lines;

/// A struct to define.
pub(in crate::generate) struct StructLayout<'a> {
    /// An identifier.
    pub(super) name: String,
    /// Its comment in the source.
    pub(super) comment: &'a str,
    /// Its doc comment if the source has none.
    pub(in crate::generate) summary: String,
    pub(super) declared_at: &'a Location,
    pub(in crate::generate) fields: Vec<Field<'a>>,
    pub(in crate::generate) size: u32,
    /// The greatest alignment that a field may have.
    pub(super) align: u32,
    /// Further associated items.
    pub(in crate::generate) items: Lines,
}

/// A member of a [`StructLayout`].
pub(in crate::generate) struct Field<'a> {
    /// Its name in the source.
    pub(super) name: &'a str,
    pub(in crate::generate) ty: &'a Type,
    pub(super) comment: &'a str,
    pub(in crate::generate) offset: u32,
    /// Where it lies in the scalar at `offset`, if it is a bitfield.
    pub(super) bits: Option<Bits>,
    /// The scalars of its value in `initial()`.
    pub(super) initializer: Option<&'a [Value]>,
    /// An expression of its plain type for `Default`, in place of zero.
    pub(in crate::generate) default: Option<String>,
    /// Its type, where a vertex format decides that, and not `ty`.
    pub(in crate::generate) stored_as: Option<RustType>,
}

/// The bits of a bitfield.
#[derive(Clone, Copy)]
pub(super) struct Bits {
    pub(super) first: u32,
    pub(super) width: u32,
}

impl<'a> Field<'a> {
    /// A field for [`StructLayout::packed`] to place.
    pub(in crate::generate) fn new(name: &'a str, ty: &'a Type, comment: &'a str) -> Self {
        Self { name, ty, comment, offset: 0, bits: None, initializer: None, default: None, stored_as: None }
    }

    fn of_member(member: &'a Member) -> Self {
        Self {
            offset: member.offset,
            bits: member.bits.map(|(first, width)| Bits { first, width }),
            initializer: member.default.as_deref(),
            ..Self::new(&member.name, &member.ty, &member.doc)
        }
    }
}

impl<'a> StructLayout<'a> {
    /// `fields` one after another, each aligned as its scalars.
    pub(in crate::generate) fn packed(name: &str, mut fields: Vec<Field<'a>>, declared_at: &'a Location) -> Self {
        let mut end = 0_u32;
        let mut align = 4;
        for field in &mut fields {
            let (size, field_align) = match &field.stored_as {
                // WebGPU wants an attribute at a multiple of its size, or of 4.
                Some(ty) => (ty.size, ty.size.next_power_of_two().min(4)),
                None => (measure::size(field.ty), measure::alignment(field.ty)),
            };
            field.offset = end.next_multiple_of(field_align);
            end = field.offset + size;
            align = align.max(field_align);
        }
        let size = end.next_multiple_of(align);
        Self {
            name: name.to_owned(),
            comment: "",
            summary: String::new(),
            declared_at,
            fields,
            size,
            align: Bounds::NONE.inner(size, size).align,
            items: Lines::default(),
        }
    }

    /// The members of `ty`, in a struct that fills `bounds`.
    pub(super) fn of_struct(name: &str, ty: &'a Struct, bounds: Bounds) -> Self {
        let mut fields = ty.members.iter().map(Field::of_member).collect_vec();
        fields.retain(|field| field.bits.is_none_or(|bits| bits.width > 0));
        Self {
            name: name.to_owned(),
            comment: &ty.doc,
            summary: String::new(),
            declared_at: &ty.declared_at,
            fields,
            size: bounds.size,
            // Rust rounds a struct's size up to its alignment, so the size limits the alignment.
            align: bounds.inner(bounds.size, bounds.size).align,
            items: Lines::default(),
        }
    }
}
