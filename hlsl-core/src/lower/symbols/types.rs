//! Describes the source's types for a debugger.

use rustc_hash::FxHashMap;

use crate::collect::CollectVec;
use crate::input::Input;
use crate::ir::symbols::{self, Member, Symbols, TypeKind, TypeRef};
use crate::types::{Field, Scalar, Shape, Type, TypeId};

/// The types that have been described.
#[derive(Default)]
pub struct Described(FxHashMap<TypeId, TypeRef>);

impl Described {
    /// The description of a type. A resource in a struct is a word, as it is in the struct's value.
    pub fn of(&mut self, input: Input, symbols: &mut Symbols, ty: TypeId) -> TypeRef {
        if let Some(&known) = self.0.get(&ty) {
            return known;
        }
        let kind = self.kind(input, symbols, ty);
        let bits_of = |part: TypeRef| symbols.types[part].bits;
        let bits = match kind {
            TypeKind::Scalar(scalar) => scalar.stored().bits(),
            TypeKind::Vector { lane, lanes } => bits_of(lane) * lanes,
            TypeKind::Array { element, length } => bits_of(element).saturating_mul(length),
            TypeKind::Struct { ref members, .. } => {
                members.iter().map(|member| bits_of(member.ty)).fold(0, u32::saturating_add)
            }
        };
        let described = symbols.types.push(symbols::Type { kind, bits });
        self.0.insert(ty, described);
        described
    }

    fn kind(&mut self, input: Input, symbols: &mut Symbols, ty: TypeId) -> TypeKind {
        let types = &input.program.types;
        if let Some((scalar, shape)) = types.arithmetic(ty) {
            return self.numeric_kind(input, symbols, scalar, shape);
        }
        if let Some(structure) = types.structure(ty) {
            let mut members = Vec::new();
            for field in &structure.fields {
                let ty = self.of(input, symbols, field.ty);
                members.push(Member { name: member_name(input, field), span: field.span, ty });
            }
            return TypeKind::Struct { name: structure.name.clone(), span: structure.span, members };
        }
        match types.get(ty) {
            Type::Array(element, Some(length)) => TypeKind::Array { element: self.of(input, symbols, element), length },
            Type::Pointer(..) => TypeKind::Scalar(Scalar::U64),
            _ => TypeKind::Scalar(Scalar::U32),
        }
    }

    fn numeric_kind(&mut self, input: Input, symbols: &mut Symbols, scalar: Scalar, shape: Shape) -> TypeKind {
        match (shape.grid(), shape.len()) {
            (Some((rows, columns)), _) => {
                TypeKind::Array { element: self.of(input, symbols, TypeId::lanes(scalar, columns)), length: rows }
            }
            (None, 1) => TypeKind::Scalar(scalar.machine()),
            (None, lanes) => TypeKind::Vector { lane: self.of(input, symbols, TypeId::scalar(scalar)), lanes },
        }
    }
}

/// A base class goes by its type's name, and the integer that bitfields share by all of theirs.
fn member_name(input: Input, field: &Field) -> String {
    if field.is_base {
        return input.program.types.name(field.ty);
    }
    if field.bitfields.is_empty() {
        return input.text(field.name).to_owned();
    }
    let names = field.bitfields.iter().map(|bitfield| input.text(bitfield.name)).collect_vec();
    names.join("|")
}
