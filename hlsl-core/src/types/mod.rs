//! HLSL's types, interned. They carry no offsets: `layout` works those out.

mod direction;
mod display;
mod id;
mod names;
mod object;
mod scalar;
mod structure;

use rustc_hash::FxHashMap;

use crate::collect::PushAll;
pub use crate::handle::TypeId;
use crate::pages::Pages;
use crate::syntax::ast::Modifiers;
pub use direction::Direction;
use id::NUMERIC_TYPES;
pub use names::{BuiltinType, builtin_type, builtin_type_names, vk_type};
pub use object::{BufferKind, ImageKind, Object};
pub use scalar::{Scalar, Shape};
pub use structure::{Bitfield, Enum, Field, InlineLayout, InlineOperand, InlineType, Struct};

/// What a [`TypeId`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Stands for a type that has been reported as wrong, and fits everywhere.
    Error,
    Void,
    String,
    Numeric(Scalar, Shape),
    /// Only arrays of resources stay without a length.
    Array(TypeId, Option<u32>),
    /// [`Types::structure`] has its definition.
    Struct(u32),
    /// [`Types::enumeration`] has its definition.
    Enum(u32),
    Object(Object),
    /// `vk::BufferPointer`, with the alignment that it promises, if it states one.
    Pointer(TypeId, Option<u32>),
    /// A type that the source spells in SPIR-V.
    Inline(u32),
    /// `vk::integral_constant` or `vk::Literal`.
    Operand(InlineOperand),
}

/// What is known of a type as a whole, worked out once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contents {
    /// How deeply arrays and structs nest in it.
    pub depth: u32,
    /// Its scalars and objects.
    pub leaves: u64,
    /// The same, with the bitfields that share a storage unit counted as one.
    pub units: u64,
    /// Its struct members, those of nested structs included, counting each array as one element.
    pub members: u64,
    /// It holds a resource, or something else that has no bytes.
    pub has_objects: bool,
    /// It holds a scalar, or something else that has bytes.
    pub has_data: bool,
    pub has_arrays: bool,
    pub has_bitfields: bool,
    /// Part of it has been reported as wrong, so its size is not known.
    pub has_errors: bool,
    /// A field in it is `precise` or `globallycoherent`.
    pub has_qualified_fields: bool,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    ty: Type,
    contents: Contents,
}

/// The types of one compilation.
#[derive(Clone, Debug)]
pub struct Types {
    /// The types that are not numeric, in the order of their ids.
    entries: Vec<Entry>,
    ids: FxHashMap<Type, TypeId>,
    structs: Pages<u32, Struct, 2>,
    enums: Pages<u32, Enum, 2>,
    inline: Vec<InlineType>,
}

/// Most shaders make fewer types than this, so the tables do not grow.
const USUAL_TYPES: usize = 28;

const ONE_SCALAR: Contents = Contents {
    depth: 0,
    leaves: 1,
    units: 1,
    members: 0,
    has_objects: false,
    has_data: true,
    has_arrays: false,
    has_bitfields: false,
    has_errors: false,
    has_qualified_fields: false,
};
const ONE_OBJECT: Contents = Contents { has_objects: true, has_data: false, ..ONE_SCALAR };

impl Types {
    /// Only the types that every compilation has.
    pub fn new() -> Self {
        let mut entries = Vec::with_capacity(USUAL_TYPES);
        // In the order of `TypeId`'s constants.
        entries.push_all([
            Entry { ty: Type::Error, contents: Contents { has_errors: true, ..ONE_SCALAR } },
            Entry { ty: Type::Void, contents: Contents::default() },
            Entry { ty: Type::String, contents: ONE_OBJECT },
        ]);
        let ids = FxHashMap::with_capacity_and_hasher(USUAL_TYPES, Default::default());
        Self { entries, ids, structs: Pages::new(), enums: Pages::new(), inline: Vec::new() }
    }

    /// Makes clones of it cheap.
    pub fn share(&mut self) {
        self.structs.share();
        self.enums.share();
    }

    #[inline(always)]
    fn entry(&self, ty: TypeId) -> &Entry {
        &self.entries.as_slice()[(ty.0 - NUMERIC_TYPES) as usize]
    }

    fn contents_mut(&mut self, ty: TypeId) -> &mut Contents {
        &mut self.entries[(ty.0 - NUMERIC_TYPES) as usize].contents
    }

    /// What `ty` stands for.
    #[inline]
    pub fn get(&self, ty: TypeId) -> Type {
        *self.peek(ty)
    }

    /// [`Self::get`] without the copy, which is a call at opt-level 0.
    #[inline(always)]
    fn peek(&self, ty: TypeId) -> &Type {
        if ty.is_numeric() { &id::NUMERIC_FORMS[ty.0 as usize] } else { &self.entry(ty).ty }
    }

    /// The sums over all parts of `ty`.
    pub fn contents(&self, ty: TypeId) -> Contents {
        match ty.numeric() {
            Some((_, shape)) => Contents { leaves: shape.len().into(), units: shape.len().into(), ..ONE_SCALAR },
            None => self.entry(ty).contents,
        }
    }

    /// The id of `ty`, which is added if it is new. A numeric type's comes from [`TypeId::new`].
    pub fn intern(&mut self, ty: Type) -> TypeId {
        if let Some(&id) = self.ids.get(&ty) {
            return id;
        }
        let contents = match ty {
            Type::Array(element, length) => {
                let inner = self.contents(element);
                let leaves = inner.leaves.saturating_mul(length.unwrap_or(1).into());
                let units = inner.units.saturating_mul(length.unwrap_or(1).into());
                Contents { depth: inner.depth + 1, leaves, units, has_arrays: true, ..inner }
            }
            Type::Object(_) => ONE_OBJECT,
            Type::Struct(_) => Contents::default(),
            _ => ONE_SCALAR,
        };
        let id = TypeId(NUMERIC_TYPES + self.entries.len() as u32);
        self.entries.push(Entry { ty, contents });
        self.ids.insert(ty, id);
        id
    }

    /// The id of `ty`, if it has been interned.
    pub fn find(&self, ty: Type) -> Option<TypeId> {
        self.ids.get(&ty).copied()
    }

    /// Every struct, then every enum, in the order of their declarations.
    pub fn declared(&self) -> impl Iterator<Item = TypeId> {
        let structs = (0..self.structs.len() as u32).map(Type::Struct);
        let enums = (0..self.enums.len() as u32).map(Type::Enum);
        structs.chain(enums).filter_map(|ty| self.find(ty))
    }

    /// A new struct, which is unlike every other. [`Self::add_field`] gives it its fields.
    pub fn add_struct(&mut self, structure: Struct) -> TypeId {
        self.structs.push(structure);
        self.intern(Type::Struct(self.structs.len() as u32 - 1))
    }

    /// A new enum, which is unlike every other.
    pub fn add_enum(&mut self, enumeration: Enum) -> TypeId {
        self.enums.push(enumeration);
        self.intern(Type::Enum(self.enums.len() as u32 - 1))
    }

    /// A type that is spelled in SPIR-V. Equal spellings are one type.
    pub fn add_inline(&mut self, inline: InlineType) -> TypeId {
        let index = self.inline.iter().position(|known| *known == inline).unwrap_or_else(|| {
            self.inline.push(inline);
            self.inline.len() - 1
        });
        self.intern(Type::Inline(index as u32))
    }

    /// A type that [`Self::define_inline`] spells later.
    pub fn declare_inline(&mut self) -> TypeId {
        self.inline.push(InlineType { opcode: 0, operands: Vec::new(), layout: None });
        self.intern(Type::Inline(self.inline.len() as u32 - 1))
    }

    /// Spells a type from [`Self::declare_inline`].
    pub fn define_inline(&mut self, ty: TypeId, inline: InlineType) {
        if let Type::Inline(index) = self.get(ty) {
            self.inline[index as usize] = inline;
        }
    }

    /// Appends a field to a struct. Returns its index.
    pub fn add_field(&mut self, ty: TypeId, field: Field) -> u32 {
        let Type::Struct(index) = self.get(ty) else { return 0 };
        let inner = self.contents(field.ty);
        let whole = self.contents_mut(ty);
        whole.depth = whole.depth.max(inner.depth + 1);
        whole.leaves = whole.leaves.saturating_add(inner.leaves);
        whole.units = whole.units.saturating_add(inner.units);
        whole.members = whole.members.saturating_add(inner.members + 1);
        whole.has_objects |= inner.has_objects;
        whole.has_data |= inner.has_data;
        whole.has_arrays |= inner.has_arrays;
        whole.has_bitfields |= inner.has_bitfields || !field.bitfields.is_empty();
        whole.has_errors |= inner.has_errors;
        whole.has_qualified_fields |=
            inner.has_qualified_fields || field.annotations.modifiers.has(Modifiers::QUALIFIERS);
        let fields = &mut self.structs[index].fields;
        fields.push(field);
        fields.len() as u32 - 1
    }

    /// Adds a bitfield to the struct's last field, which holds others already.
    pub fn add_bitfield(&mut self, ty: TypeId, bitfield: Bitfield) {
        self.contents_mut(ty).leaves += 1;
        if let Some(field) = self.structure_mut(ty).and_then(|structure| structure.fields.last_mut()) {
            field.bitfields.push(bitfield);
        }
    }

    /// Records that a struct lacks members, because its base or a second definition has been reported as wrong.
    pub fn lose_members(&mut self, ty: TypeId) {
        if let Some(structure) = self.structure_mut(ty) {
            structure.lacks_members = true;
            self.contents_mut(ty).has_errors = true;
        }
    }

    /// Makes a struct an interface, whose values, like resources, exist only at compile time.
    pub fn make_interface(&mut self, ty: TypeId) {
        *self.contents_mut(ty) = ONE_OBJECT;
        if let Some(structure) = self.structure_mut(ty) {
            structure.is_interface = true;
        }
    }

    /// The definition of `ty`, if it is a struct, a class or an interface.
    pub fn structure(&self, ty: TypeId) -> Option<&Struct> {
        if let &Type::Struct(index) = self.peek(ty) { Some(&self.structs[index]) } else { None }
    }

    /// [`Self::structure`], to change.
    pub fn structure_mut(&mut self, ty: TypeId) -> Option<&mut Struct> {
        if let Type::Struct(index) = self.get(ty) { Some(&mut self.structs[index]) } else { None }
    }

    /// The fields of a struct. Other types have none.
    pub fn fields(&self, ty: TypeId) -> &[Field] {
        self.structure(ty).map_or(&[], |structure| &structure.fields)
    }

    /// Whether `ty` was declared with `interface`.
    pub fn is_interface(&self, ty: TypeId) -> bool {
        self.structure(ty).is_some_and(|structure| structure.is_interface)
    }

    /// The definition of `ty`, if it is an enum.
    pub fn enumeration(&self, ty: TypeId) -> Option<&Enum> {
        if let &Type::Enum(index) = self.peek(ty) { Some(&self.enums[index]) } else { None }
    }

    /// [`Self::enumeration`], to change.
    pub fn enumeration_mut(&mut self, ty: TypeId) -> Option<&mut Enum> {
        if let Type::Enum(index) = self.get(ty) { Some(&mut self.enums[index]) } else { None }
    }

    /// The spelling of a [`Type::Inline`].
    pub fn inline(&self, index: u32) -> &InlineType {
        &self.inline[index as usize]
    }

    /// The built-in object that `ty` is, if it is one.
    #[inline]
    pub fn object(&self, ty: TypeId) -> Option<Object> {
        if let &Type::Object(object) = self.peek(ty) { Some(object) } else { None }
    }

    /// The scalar and shape of a number, or of an enum as its underlying type.
    #[inline]
    pub fn arithmetic(&self, ty: TypeId) -> Option<(Scalar, Shape)> {
        match ty.numeric() {
            None => Some((self.enumeration(ty)?.scalar, Shape::Scalar)),
            numeric => numeric,
        }
    }

    /// The element of an array of any number of dimensions. Other types are their own.
    pub fn innermost(&self, mut ty: TypeId) -> TypeId {
        while let &Type::Array(element, _) = self.peek(ty) {
            ty = element;
        }
        ty
    }

    /// The number of fields, elements, rows or lanes.
    pub fn member_count(&self, ty: TypeId) -> u32 {
        match self.get(ty) {
            Type::Numeric(_, Shape::Matrix(rows, _)) => rows.into(),
            Type::Numeric(_, shape) => shape.len(),
            Type::Array(_, length) => length.unwrap_or(0),
            Type::Object(Object::Patch { length, .. }) => length,
            _ => self.fields(ty).len() as u32,
        }
    }

    /// The type of a field, an element, a row or a lane.
    pub fn member(&self, ty: TypeId, index: u32) -> TypeId {
        match self.get(ty) {
            Type::Numeric(scalar, Shape::Matrix(_, columns)) => TypeId::new(scalar, Shape::Vector(columns)),
            Type::Numeric(scalar, _) => TypeId::scalar(scalar),
            Type::Array(element, _) | Type::Object(Object::Patch { element, .. }) => element,
            _ => self.fields(ty).get(index as usize).map_or(TypeId::ERROR, |field| field.ty),
        }
    }

    /// Appends the types of the scalars and objects in `ty`, in the order in which an initialiser fills them.
    pub fn leaves(&self, ty: TypeId, into: &mut Vec<TypeId>) {
        match self.get(ty) {
            Type::Numeric(scalar, Shape::Scalar) => into.push(TypeId::scalar(scalar)),
            Type::Numeric(scalar, shape) => into.resize(into.len() + shape.len() as usize, TypeId::scalar(scalar)),
            Type::Array(element, Some(length)) if self.contents(element).leaves > 0 => {
                for _ in 0..length {
                    self.leaves(element, into);
                }
            }
            Type::Array(_, Some(_)) | Type::Void => {}
            Type::Struct(_) if !self.is_interface(ty) => {
                for field in self.fields(ty) {
                    if field.bitfields.is_empty() {
                        self.leaves(field.ty, into);
                    }
                    into.push_all(field.bitfields.iter().map(|bitfield| bitfield.ty));
                }
            }
            _ => into.push(ty),
        }
    }

    /// The fields that lead from a struct to its base class `base`, if it has that one.
    pub fn path_to_base(&self, ty: TypeId, base: TypeId) -> Option<Vec<u32>> {
        if ty == base {
            return Some(Vec::new());
        }
        for (index, field) in self.fields(ty).iter().enumerate() {
            if field.is_base
                && let Some(mut path) = self.path_to_base(field.ty, base)
            {
                path.insert(0, index as u32);
                return Some(path);
            }
        }
        None
    }

    /// Whether `ty` is `interface`, or has it among its own or its base classes' interfaces.
    pub fn implements(&self, ty: TypeId, interface: TypeId) -> bool {
        let Some(structure) = self.structure(ty) else { return false };
        let bases = structure.fields.iter().take_while(|field| field.is_base).map(|field| field.ty);
        ty == interface || structure.interfaces.iter().copied().chain(bases).any(|ty| self.implements(ty, interface))
    }

    /// Whether a cast gives a place in its operand: it only drops scalars, as `(float3)v` does, or is to an interface.
    pub fn cast_names_operand(&self, from: TypeId, to: TypeId) -> bool {
        let Some((source, from_shape)) = from.numeric() else { return self.is_interface(to) };
        let Some((target, to_shape)) = to.numeric() else { return false };
        source.machine() == target.machine() && to_shape.len() <= from_shape.len()
    }
}
