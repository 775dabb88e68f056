//! How types are taken apart into cells, and where a buffer holds each.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::scalar::{Kind, kind_of};
use crate::layout::{Layouts, Rule, stored_vectors};
use crate::syntax::ast::Modifiers;
use crate::types::{Field, Shape, Type, TypeId, Types};

/// The layout of a value in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    pub rule: Rule,
    /// Whether the matrices in it, outside any struct, are stored by rows.
    pub row_major: bool,
    /// In a raw buffer, the order of the matrices that do not say `row_major` themselves.
    pub raw_row_major: Option<bool>,
}

impl Form {
    /// The form of `groupshared` memory and of counters, which no host sees.
    pub const PACKED: Self = Self::new(Rule::Scalar, true);

    /// A form outside raw buffers.
    pub const fn new(rule: Rule, row_major: bool) -> Self {
        Self { rule, row_major, raw_row_major: None }
    }

    /// The form of one of a struct's fields, which has a matrix order of its own.
    pub fn of_field(self, field: &Field) -> Self {
        let row_major = match self.raw_row_major {
            Some(by_default) => by_default || field.annotations.modifiers.has(Modifiers::ROW_MAJOR),
            None => field.annotations.row_major,
        };
        Self { row_major, ..self }
    }
}

/// One cell of a value in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaf {
    /// In bytes from the value's start.
    pub offset: u64,
    /// `None` for an object, which takes no room.
    pub kind: Option<Kind>,
}

/// A program's types, with what the interpreter has worked out about them.
pub struct Cells<'p> {
    pub types: &'p Types,
    pub layouts: Layouts,
    counts: RefCell<FxHashMap<TypeId, usize>>,
}

impl<'p> Cells<'p> {
    /// Nothing is worked out until it is asked for.
    pub fn new(types: &'p Types) -> Self {
        Self { types, layouts: Layouts::default(), counts: RefCell::default() }
    }

    /// The cells of a type. Bitfields that share an integer are one, and so is an array without a length.
    pub fn count(&self, ty: TypeId) -> usize {
        match self.types.get(ty) {
            Type::Numeric(_, shape) => shape.len() as usize,
            Type::Void => 0,
            Type::Array(element, Some(length)) => self.count(element) * length as usize,
            Type::Struct(_) if !self.types.is_interface(ty) => {
                if let Some(&known) = self.counts.borrow().get(&ty) {
                    return known;
                }
                let count = self.before_field(ty, self.types.fields(ty).len());
                self.counts.borrow_mut().insert(ty, count);
                count
            }
            _ => 1,
        }
    }

    /// The cells of a struct that lie before its field `index`.
    pub fn before_field(&self, ty: TypeId, index: usize) -> usize {
        self.types.fields(ty)[..index].iter().map(|field| self.count(field.ty)).sum()
    }

    /// The scalar of a number or an enum. Anything else of one cell is 64 opaque bits.
    pub fn kind(&self, ty: TypeId) -> Kind {
        match self.types.arithmetic(ty) {
            Some((scalar, _)) => kind_of(scalar),
            None => Kind::U64,
        }
    }

    /// The kind of each cell.
    pub fn kinds(&self, ty: TypeId) -> Vec<Kind> {
        self.leaves(ty, Form::PACKED).into_iter().map(|leaf| leaf.kind.unwrap_or(Kind::U64)).collect()
    }

    /// The bytes of a type in memory.
    pub fn size(&self, ty: TypeId, form: Form) -> u32 {
        self.layouts.extent(self.types, ty, form.rule, form.row_major).size
    }

    /// The bytes from one element of an array of `element` to the next.
    pub fn stride(&self, element: TypeId, form: Form) -> u32 {
        self.layouts.element_stride(self.types, element, form.rule, form.row_major)
    }

    /// The byte at which a struct's field `index` starts.
    pub fn field_offset(&self, ty: TypeId, index: usize, form: Form) -> u64 {
        self.layouts.structure(self.types, ty, form.rule).members[index].map_or(0, |placed| placed.offset.into())
    }

    /// The bytes from one element of the array `ty` to the next.
    pub fn array_stride(&self, ty: TypeId, form: Form) -> u64 {
        self.layouts.extent(self.types, ty, form.rule, form.row_major).stride.into()
    }

    /// Where each cell of a type lies in memory.
    pub fn leaves(&self, ty: TypeId, form: Form) -> Vec<Leaf> {
        let mut leaves = Vec::with_capacity(self.count(ty));
        self.add_leaves(ty, form, 0, &mut leaves);
        leaves
    }

    fn add_leaves(&self, ty: TypeId, form: Form, start: u64, leaves: &mut Vec<Leaf>) {
        match self.types.get(ty) {
            Type::Numeric(_, shape) => self.add_scalars(ty, shape, form, start, leaves),
            Type::Enum(_) | Type::Pointer(..) => leaves.push(Leaf { offset: start, kind: Some(self.kind(ty)) }),
            Type::Void => {}
            Type::Array(element, Some(length)) => {
                let stride = self.array_stride(ty, form);
                let length = if self.count(element) == 0 { 0 } else { u64::from(length) };
                for index in 0..length {
                    self.add_leaves(element, form, start + index * stride, leaves);
                }
            }
            Type::Struct(_) if !self.types.is_interface(ty) => {
                for (index, field) in self.types.fields(ty).iter().enumerate() {
                    let offset = start + self.field_offset(ty, index, form);
                    self.add_leaves(field.ty, form.of_field(field), offset, leaves);
                }
            }
            _ => leaves.push(Leaf { offset: start, kind: None }),
        }
    }

    fn add_scalars(&self, ty: TypeId, shape: Shape, form: Form, start: u64, leaves: &mut Vec<Leaf>) {
        let kind = self.kind(ty);
        let size = u64::from(kind.size());
        let mut columns = u64::from(shape.len());
        let mut row_step = 0;
        let mut column_step = size;
        if let (Shape::Matrix(_, width), Some(_)) = (shape, stored_vectors(shape, form.rule, form.row_major)) {
            let stride = self.array_stride(ty, form);
            columns = width.into();
            (row_step, column_step) = if form.row_major { (stride, size) } else { (size, stride) };
        }
        for cell in 0..u64::from(shape.len()) {
            let offset = start + cell / columns * row_step + cell % columns * column_step;
            leaves.push(Leaf { offset, kind: Some(kind) });
        }
    }
}
