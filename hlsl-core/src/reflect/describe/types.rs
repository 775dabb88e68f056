//! Describes types, with the offsets and strides that `layout` gives them.

use super::usage::Reached;
use crate::collect::CollectVec;
use crate::input::Input;
use crate::layout::{Layouts, Rule, is_row_major_in_raw_buffer, stored_vectors};
use crate::reflect::{self, Enum, Matrix, Member, Struct, Value};
use crate::source::{Span, Symbol};
use crate::types::{Field, Scalar, Shape, Type, TypeId, Types};

/// Turns the compiler's types into reflection's.
pub struct TypeDescriber<'p> {
    input: Input<'p>,
    types: &'p Types,
    layouts: Layouts,
    is_in_raw_buffer: bool,
}

/// The scalar that memory holds for one of HLSL's, such as `float` for `min16float`.
pub fn stored_scalar(scalar: Scalar) -> reflect::Scalar {
    match scalar.machine() {
        Scalar::Bool => reflect::Scalar::Bool,
        Scalar::I16 => reflect::Scalar::I16,
        Scalar::U16 => reflect::Scalar::U16,
        Scalar::I32 => reflect::Scalar::I32,
        Scalar::U32 => reflect::Scalar::U32,
        Scalar::I64 => reflect::Scalar::I64,
        Scalar::U64 => reflect::Scalar::U64,
        Scalar::F16 => reflect::Scalar::F16,
        Scalar::F64 => reflect::Scalar::F64,
        _ => reflect::Scalar::F32,
    }
}

impl<'p> TypeDescriber<'p> {
    /// A describer of this file's types.
    pub fn new(input: Input<'p>) -> Self {
        Self { input, types: &input.program.types, layouts: Layouts::default(), is_in_raw_buffer: false }
    }

    /// A describer of types as a byte-address buffer's `Load<T>` and `Store<T>` see them.
    pub(super) fn of_raw_buffers(input: Input<'p>) -> Self {
        Self { is_in_raw_buffer: true, ..Self::new(input) }
    }

    fn is_row_major(&self, field: &Field) -> bool {
        if self.is_in_raw_buffer {
            is_row_major_in_raw_buffer(field, self.input.options)
        } else {
            field.annotations.row_major
        }
    }

    /// A type that lies in no buffer, as if it were packed tightly.
    pub fn packed(&self, ty: TypeId) -> reflect::Type {
        self.laid_out(ty, Rule::Scalar, true, None)
    }

    /// From one element of a structured buffer to the next.
    pub(super) fn element_stride(&self, element: TypeId, rule: Rule, row_major: bool) -> u32 {
        self.layouts.element_stride(self.types, element, rule, row_major)
    }

    /// The scalars of a constant of type `ty`, from `fold`'s form.
    pub(super) fn values(&self, ty: TypeId, scalars: &[u64]) -> Vec<Value> {
        let mut leaves = Vec::new();
        self.types.leaves(ty, &mut leaves);
        let value = |(&leaf, &bits): (&TypeId, &u64)| match self.types.arithmetic(leaf) {
            Some((Scalar::Bool, _)) => Value::Bool(bits != 0),
            Some((scalar, _)) if scalar.is_float() => Value::Float(f64::from_bits(bits)),
            Some((scalar, _)) if scalar.is_signed() => Value::Int(bits as i64),
            _ => Value::Uint(bits),
        };
        leaves.iter().zip(scalars).map(value).collect_vec()
    }

    /// A type in a buffer. `reached` says which of the members in it are used.
    pub(super) fn laid_out(&self, ty: TypeId, rule: Rule, row_major: bool, reached: Option<&Reached>) -> reflect::Type {
        let extent = || self.layouts.extent(self.types, ty, rule, row_major);
        match self.types.get(ty) {
            Type::Numeric(scalar, Shape::Scalar) => reflect::Type::Scalar(stored_scalar(scalar)),
            Type::Numeric(scalar, Shape::Vector(lanes)) => reflect::Type::Vector(stored_scalar(scalar), lanes.into()),
            Type::Numeric(scalar, shape @ Shape::Matrix(rows, columns)) => {
                let stride = match stored_vectors(shape, rule, row_major) {
                    Some(_) => extent().stride,
                    None => scalar.bytes() * u32::from(if row_major { columns } else { rows }),
                };
                let scalar = stored_scalar(scalar);
                reflect::Type::Matrix(Matrix { scalar, rows: rows.into(), columns: columns.into(), row_major, stride })
            }
            Type::Array(element, length) => {
                let element = Box::new(self.laid_out(element, rule, row_major, reached));
                reflect::Type::Array { element, length: length.unwrap_or(0), stride: extent().stride }
            }
            Type::Struct(_) => reflect::Type::Struct(self.structure(ty, rule, reached)),
            Type::Pointer(..) => reflect::Type::Scalar(reflect::Scalar::U64),
            _ => match self.enumeration(ty) {
                Some(enumeration) => reflect::Type::Enum(enumeration),
                // A type that is spelled in SPIR-V is only its bytes.
                None => {
                    let element = Box::new(reflect::Type::Scalar(reflect::Scalar::U16));
                    reflect::Type::Array { element, length: extent().size / 2, stride: 2 }
                }
            },
        }
    }

    /// `ty`, if it is an enum.
    pub(super) fn enumeration(&self, ty: TypeId) -> Option<Enum> {
        let declared = self.types.enumeration(ty)?;
        let values = declared.values.iter().map(|&(name, value)| (self.input.text(name).to_owned(), value as i64));
        Some(Enum { name: declared.name.clone(), scalar: stored_scalar(declared.scalar), values: values.collect_vec() })
    }

    /// A struct in a buffer.
    pub(super) fn structure(&self, ty: TypeId, rule: Rule, reached: Option<&Reached>) -> Struct {
        let declared = self.types.structure(ty);
        let name = declared.map_or(String::new(), |declared| declared.name.clone());
        let span = declared.map_or(Span::default(), |declared| declared.span);
        let mut members = Vec::new();
        self.add_members(ty, rule, reached, 0, &mut members);
        // `$Globals` is placed at its first member, whose comment is not about the whole.
        let doc = if name == "$Globals" { String::new() } else { self.input.sources.doc_comment(span) };
        let size = self.layouts.structure(self.types, ty, rule).extent.size;
        Struct { name, members, size, doc, declared_at: self.input.location(span) }
    }

    /// Adds the members of a struct that lies at the offset `start`. Those of its base classes count as its own.
    fn add_members(&self, ty: TypeId, rule: Rule, reached: Option<&Reached>, start: u32, members: &mut Vec<Member>) {
        let layout = self.layouts.structure(self.types, ty, rule);
        for (field, placed) in self.types.fields(ty).iter().zip(&layout.members) {
            let Some(placed) = placed else { continue };
            let reached = reached.and_then(|reached| reached.member(placed.index));
            let offset = start.saturating_add(placed.offset);
            if field.is_base {
                self.add_members(field.ty, rule, reached, offset, members);
                continue;
            }
            let member = |name, span, ty| Member {
                name: self.input.text(name).to_owned(),
                ty: self.laid_out(ty, rule, self.is_row_major(field), reached),
                offset,
                size: placed.size,
                bits: None,
                default: field.default.as_ref().map(|scalars| self.values(ty, scalars)),
                used: reached.is_some(),
                doc: self.input.sources.doc_comment(span),
            };
            if field.bitfields.is_empty() {
                members.push(member(field.name, field.span, field.ty));
            }
            for bitfield in &field.bitfields {
                if bitfield.name != Symbol::EMPTY {
                    let bits = Some((bitfield.first, bitfield.width));
                    members.push(Member { bits, ..member(bitfield.name, bitfield.span, bitfield.ty) });
                }
            }
        }
    }
}
