//! Everything that can be assigned to, and the way from a place to its parts.

use std::rc::Rc;

use spirv::StorageClass;

use super::Lowerer;
use super::bitfield::BitRange;
use super::memory::Pointer;
use super::rows::grid_of;
use super::slots::SlotId;
use super::value::{Choice, Resource, Value};
use crate::interface::{DescriptorId, Node};
use crate::ir::Id;
use crate::syntax::ast::Modifiers;
use crate::typed::Swizzle;
use crate::types::{Shape, TypeId};

/// What an expression names, before anything is loaded from it.
#[derive(Clone, Debug)]
pub enum Place {
    /// What cannot be assigned to.
    Value(Value),
    /// A variable's slot, and the members that lead into its value.
    Slot(SlotId, Vec<u32>),
    Pointer(Pointer),
    Part(Rc<Projection>),
    Row(Rc<ScatteredRow>),
    Texel(Texel),
    /// A place in each of the resources that a tag chooses from.
    Choice(Rc<Choice<PlaceInResource>>),
    /// A mesh shader's outputs, for all vertices or for one.
    Output(Rc<Node>, Option<Id>),
    /// In a resource variable that holds no resource.
    Unbound,
}

/// A place, and the type of what it holds.
#[derive(Clone, Debug)]
pub struct TypedPlace {
    pub place: Place,
    pub ty: TypeId,
}

/// A part of another place that no pointer leads to.
#[derive(Debug)]
pub struct Projection {
    pub base: Place,
    pub base_type: TypeId,
    pub part: Part,
}

impl Projection {
    /// For a part of type `ty` that is some of a number's scalars, which of those the one at `position` is.
    pub fn scalar_in_base(&self, ty: TypeId, position: u32) -> Option<u32> {
        match self.part {
            Part::Lanes(swizzle) => Some(swizzle.lanes()[position as usize].into()),
            Part::Cast => {
                let (_, base_shape) = self.base_type.numeric()?;
                let (_, shape) = ty.numeric()?;
                Some(shape.source_in(base_shape, position))
            }
            Part::Member(_) | Part::Element(_) | Part::Bits(_) => None,
        }
    }
}

/// Which part of its base a [`Projection`] is.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    Member(u32),
    Element(Id),
    Lanes(Swizzle),
    Bits(BitRange),
    /// The base as another type: a matrix made of some of its scalars, or an object as its class or an interface.
    Cast,
}

/// A row of a matrix in memory, which is no vector there: the matrix is held by columns, or has one row or column.
#[derive(Debug)]
pub struct ScatteredRow {
    pub matrix: Pointer,
    pub matrix_type: TypeId,
    pub index: Id,
}

/// One texel of an image or of a typed buffer.
#[derive(Clone, Copy, Debug)]
pub struct Texel {
    pub image: Resource,
    pub coordinate: Id,
    /// A mip level, or a sample of a multisampled image.
    pub level: Option<Id>,
}

/// One option of a `Place::Choice`.
#[derive(Debug)]
pub struct PlaceInResource {
    pub descriptor: DescriptorId,
    pub place: Place,
}

impl Place {
    /// A part of this place, which has type `ty`.
    pub fn part(self, ty: TypeId, part: Part) -> Self {
        Self::Part(Rc::new(Projection { base: self, base_type: ty, part }))
    }

    /// Some scalars of this place, which has type `ty`. A swizzle of a swizzle or of a cast becomes one of their base.
    pub fn swizzled(self, ty: TypeId, swizzle: Swizzle) -> Self {
        if let Self::Part(projection) = &self {
            let in_base = swizzle.lanes().iter().map(|&lane| projection.scalar_in_base(ty, lane.into()));
            if let Some(positions) = in_base.collect::<Option<Vec<u32>>>() {
                return projection.base.clone().swizzled(projection.base_type, Swizzle::new(positions));
            }
        }
        self.part(ty, Part::Lanes(swizzle))
    }

    /// The slot that a store to it writes.
    pub fn slot(&self) -> Option<SlotId> {
        match self {
            Self::Slot(slot, _) => Some(*slot),
            Self::Part(projection) => projection.base.slot(),
            _ => None,
        }
    }

    /// Whether it can be loaded from, in any stage.
    pub fn is_readable(&self) -> bool {
        match self {
            Self::Pointer(pointer) => pointer.class != StorageClass::Output,
            Self::Row(row) => row.matrix.class != StorageClass::Output,
            Self::Part(projection) => projection.base.is_readable(),
            Self::Output(..) | Self::Unbound => false,
            Self::Value(_) | Self::Slot(..) | Self::Texel(_) | Self::Choice(_) => true,
        }
    }

    /// Whether it can be stored to.
    pub fn is_writable(&self) -> bool {
        match self {
            Self::Value(_) => false,
            Self::Pointer(pointer) => !pointer.read_only,
            Self::Row(row) => !row.matrix.read_only,
            Self::Part(projection) => projection.base.is_writable(),
            Self::Choice(choice) => choice.options.iter().all(|option| option.place.is_writable()),
            Self::Slot(..) | Self::Texel(_) | Self::Output(..) | Self::Unbound => true,
        }
    }
}

impl Choice<PlaceInResource> {
    /// The same choice, among the places that `step` leads to from these.
    pub fn map(&self, mut step: impl FnMut(Place) -> Place) -> Place {
        let mut options = Vec::new();
        for option in &self.options {
            options.push(PlaceInResource { descriptor: option.descriptor, place: step(option.place.clone()) });
        }
        Place::Choice(Rc::new(Choice { tag: self.tag, options }))
    }
}

impl Lowerer<'_> {
    /// The place that `locate` finds in a resource, or in each of those that the value can be.
    pub(super) fn resource_place(
        &mut self,
        value: &Value,
        locate: &mut dyn FnMut(&mut Self, Resource) -> Place,
    ) -> Place {
        match value {
            &Value::Resource(resource) => locate(self, resource),
            Value::Choice(choice) => {
                let mut options = Vec::new();
                for &resource in &choice.options {
                    options.push(PlaceInResource { descriptor: resource.descriptor, place: locate(self, resource) });
                }
                Place::Choice(Rc::new(Choice { tag: choice.tag, options }))
            }
            _ => Place::Unbound,
        }
    }

    /// The member of a slot that `path` leads to. If that is held in memory, the place is a pointer.
    pub(super) fn slot_place(&self, slot: SlotId, path: Vec<u32>) -> Place {
        match self.slots.get(slot).member_at(&path) {
            Some(&Value::Stored(variable)) => {
                let precise = self.modifiers_in_slot(slot, &path).has(Modifiers::PRECISE);
                Place::Pointer(Pointer { precise, ..self.variable_pointer(variable) })
            }
            _ => Place::Slot(slot, path),
        }
    }

    /// A field, or an element of an array at a constant index.
    pub(super) fn member_place(&mut self, place: Place, ty: TypeId, index: u32) -> Place {
        match place {
            Place::Value(Value::Lazy(pointer)) => Place::Pointer(self.member_pointer(&pointer, ty, index)),
            Place::Value(value) => Place::Value(self.member(&value, ty, index)),
            Place::Slot(slot, mut path) => {
                path.push(index);
                self.slot_place(slot, path)
            }
            Place::Pointer(pointer) => Place::Pointer(self.member_pointer(&pointer, ty, index)),
            Place::Choice(choice) => choice.map(|place| self.member_place(place, ty, index)),
            Place::Output(node, Some(vertex)) if matches!(*node, Node::Members(_)) => {
                self.output_place(&node.member(index), vertex)
            }
            _ => place.part(ty, Part::Member(index)),
        }
    }

    /// An element, a row or a lane at an index that need not be constant.
    pub(super) fn element_place(&mut self, place: Place, ty: TypeId, index: Id) -> Place {
        match place {
            Place::Value(Value::Lazy(pointer)) => Place::Pointer(self.element_pointer(&pointer, ty, index)),
            Place::Value(value) => Place::Value(self.element(&value, ty, index)),
            Place::Choice(choice) => choice.map(|place| self.element_place(place, ty, index)),
            Place::Output(node, None) => self.output_place(&node, index),
            Place::Row(row) => Place::Pointer(row.matrix.to_scalar(row.matrix_type, row.index, index)),
            Place::Pointer(pointer) => self.element_in_memory(pointer, ty, index),
            // A row of a matrix that is cut from a larger one is the start of that one's row.
            Place::Part(cast) if matches!(cast.part, Part::Cast) && grid_of(cast.base_type).is_some() => {
                let whole_row = self.element_place(cast.base.clone(), cast.base_type, index);
                let columns = self.types.member_count(self.types.member(ty, 0));
                whole_row.swizzled(self.types.member(cast.base_type, 0), Swizzle::new(0..columns))
            }
            _ => match self.ir.value(index) {
                Some(constant) if constant < self.types.member_count(ty).into() => {
                    self.constant_element_place(place, ty, constant as u32)
                }
                _ => place.part(ty, Part::Element(index)),
            },
        }
    }

    fn element_in_memory(&mut self, pointer: Pointer, ty: TypeId, index: Id) -> Place {
        let Some((scalar, shape)) = ty.numeric() else {
            return Place::Pointer(self.element_pointer(&pointer, ty, index));
        };
        if !matches!(shape, Shape::Matrix(..)) {
            return Place::Pointer(pointer.to_scalar(ty, index, index));
        }
        let is_spirv_matrix = shape.grid().is_some() && pointer.form.vectors(scalar, shape).is_none();
        let is_by_columns_at_address = pointer.align > 0 && pointer.form.by_columns();
        if is_spirv_matrix && !is_by_columns_at_address {
            return Place::Pointer(self.element_pointer(&pointer, ty, index));
        }
        Place::Row(Rc::new(ScatteredRow { matrix: pointer, matrix_type: ty, index }))
    }

    fn constant_element_place(&mut self, place: Place, ty: TypeId, index: u32) -> Place {
        match ty.numeric() {
            // It is held as one vector, so an element is some of that vector's lanes.
            Some((_, shape)) if shape.grid().is_none() => {
                let width = self.types.member_count(self.types.member(ty, 0));
                place.swizzled(ty, Swizzle::new(index * width..(index + 1) * width))
            }
            _ => self.member_place(place, ty, index),
        }
    }

    /// The pointer to one scalar of a number, if that lies in memory.
    pub(super) fn scalar_in_memory(&mut self, place: &Place, ty: TypeId, position: u32) -> Option<Pointer> {
        match place {
            Place::Pointer(pointer) => Some(self.lane_pointer(pointer, ty, position)),
            Place::Row(row) => Some(self.scalar_in_row(row, position)),
            Place::Part(projection) => {
                let position = projection.scalar_in_base(ty, position)?;
                self.scalar_in_memory(&projection.base, projection.base_type, position)
            }
            _ => None,
        }
    }

    /// The pointer to one scalar of a row.
    pub(super) fn scalar_in_row(&mut self, row: &ScatteredRow, column: u32) -> Pointer {
        row.matrix.to_scalar(row.matrix_type, row.index, self.ir.uint(column))
    }
}
