//! Everything that can be assigned to, with one way to load it and one to store to it.

use std::rc::Rc;

use spirv::Op;

use super::Lowerer;
use super::memory::Pointer;
use super::stage::Node;
use super::value::{Choice, Resource, SMALL_ARRAY, Value};
use crate::diagnostic::Code;
use crate::ir::Id;
use crate::ir::Operand::Ref;
use crate::typed::Swizzle;
use crate::types::{Shape, TypeId};

#[derive(Clone, Debug)]
pub enum Place {
    /// What cannot be assigned to.
    Value(Value),
    /// A variable's slot, and the members that lead into its value.
    Slot(usize, Vec<u32>),
    Pointer(Pointer),
    /// A part of another place, which has this type.
    Part(Rc<Projection>),
    /// A row of a matrix that memory holds by columns.
    Row(Rc<(Pointer, TypeId, Id)>),
    /// An image, a coordinate, and a level or a sample.
    Texel(Resource, Id, Option<Id>),
    /// A place in each of the resources that a tag chooses from.
    Choice(Rc<Choice<(u32, Place)>>),
    /// A mesh shader's outputs, for all vertices or for one.
    Output(Rc<Node>, Option<Id>),
    /// In a resource variable that holds no resource.
    Unbound,
}

#[derive(Clone, Copy, Debug)]
pub enum Part {
    Member(u32),
    Element(Id),
    Lanes(Swizzle),
    Bits { first: u32, width: u32 },
}

/// A part of another place.
#[derive(Debug)]
pub struct Projection {
    pub base: Place,
    pub base_type: TypeId,
    pub part: Part,
}

/// A place, and the type of what it holds.
#[derive(Clone, Debug)]
pub struct TypedPlace {
    pub place: Place,
    pub ty: TypeId,
}

impl Place {
    pub fn part(self, ty: TypeId, part: Part) -> Self {
        Self::Part(Rc::new(Projection { base: self, base_type: ty, part }))
    }

    /// The slot that a store to it writes.
    pub fn slot(&self) -> Option<usize> {
        match self {
            Self::Slot(slot, _) => Some(*slot),
            Self::Part(part) => part.base.slot(),
            _ => None,
        }
    }

    pub fn is_writable(&self) -> bool {
        match self {
            Self::Value(_) => false,
            Self::Pointer(pointer) => !pointer.read_only,
            Self::Row(row) => !row.0.read_only,
            Self::Part(part) => part.base.is_writable(),
            Self::Choice(choice) => choice.options.iter().all(|(_, place)| place.is_writable()),
            _ => true,
        }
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
                let options = choice.options.iter().map(|&it| (it.descriptor, locate(self, it))).collect();
                Place::Choice(Rc::new(Choice { tag: choice.tag, options }))
            }
            _ => Place::Unbound,
        }
    }

    pub(super) fn map_choice(
        &mut self,
        choice: &Choice<(u32, Place)>,
        mut work: impl FnMut(&mut Self, Place) -> Place,
    ) -> Place {
        let options =
            choice.options.iter().map(|(descriptor, place)| (*descriptor, work(self, place.clone()))).collect();
        Place::Choice(Rc::new(Choice { tag: choice.tag, options }))
    }

    /// What a slot holds at the end of a path, as far as that needs no instruction.
    fn peek(&self, slot: usize, path: &[u32]) -> Option<&Value> {
        path.iter().try_fold(self.slots.get(slot), |value, &index| match value {
            Value::Aggregate(members) => members.get(index as usize),
            _ => None,
        })
    }

    pub(super) fn slot_place(&self, slot: usize, path: Vec<u32>) -> Place {
        match self.peek(slot, &path) {
            Some(&Value::Stored(variable)) => Place::Pointer(self.variable_pointer(variable)),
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
            Place::Choice(choice) => self.map_choice(&choice, |this, place| this.member_place(place, ty, index)),
            Place::Output(node, Some(vertex)) if matches!(*node, Node::Members(_)) => {
                self.output_place(&node.member(index), vertex)
            }
            _ => place.part(ty, Part::Member(index)),
        }
    }

    pub(super) fn element_place(&mut self, place: Place, ty: TypeId, index: Id) -> Place {
        let constant = self.ir.value(index).filter(|&at| at < self.types.member_count(ty).into()).map(|at| at as u32);
        match (place, ty.numeric(), constant) {
            (Place::Value(Value::Lazy(pointer)), ..) => Place::Pointer(self.element_pointer(&pointer, ty, index)),
            (Place::Value(value), ..) => Place::Value(self.element(&value, ty, index)),
            (Place::Choice(choice), ..) => self.map_choice(&choice, |this, place| this.element_place(place, ty, index)),
            (Place::Output(node, None), ..) => self.output_place(&node, index),
            (Place::Row(row), ..) => Place::Pointer(self.scalar_pointer(&row.0, row.1, row.2, index)),
            (Place::Pointer(pointer), Some((scalar, shape @ Shape::Matrix(..))), _) => match shape.grid() {
                Some(_)
                    if pointer.form.vectors(scalar, shape).is_none()
                        && !(pointer.align > 0 && pointer.form.by_columns()) =>
                {
                    Place::Pointer(self.element_pointer(&pointer, ty, index))
                }
                _ => Place::Row(Rc::new((pointer, ty, index))),
            },
            (Place::Pointer(pointer), Some(_), _) => Place::Pointer(self.scalar_pointer(&pointer, ty, index, index)),
            (Place::Pointer(pointer), None, _) => Place::Pointer(self.element_pointer(&pointer, ty, index)),
            (place, Some((_, shape)), Some(at)) if shape.grid().is_none() => {
                let width = self.types.member_count(self.types.member(ty, 0));
                self.swizzle_place(place, ty, Swizzle::new(at * width..(at + 1) * width))
            }
            (place, _, Some(at)) => self.member_place(place, ty, at),
            (place, ..) => place.part(ty, Part::Element(index)),
        }
    }

    pub(super) fn swizzle_place(&mut self, place: Place, ty: TypeId, swizzle: Swizzle) -> Place {
        if let Place::Part(part) = &place
            && let Projection { base, base_type, part: Part::Lanes(inner) } = &**part
        {
            let composed = Swizzle::new(swizzle.lanes().iter().map(|&lane| inner.lanes()[usize::from(lane)].into()));
            return base.clone().part(*base_type, Part::Lanes(composed));
        }
        place.part(ty, Part::Lanes(swizzle))
    }

    pub(super) fn swizzle(&mut self, value: &Value, ty: TypeId, swizzle: Swizzle) -> Value {
        let mut lanes = [(Id::NONE, 0); 4];
        let columns = ty.numeric().and_then(|(_, shape)| shape.grid()).map(|(_, columns)| columns);
        for (lane, &at) in lanes.iter_mut().zip(swizzle.lanes()) {
            *lane = match columns {
                None => (self.id(value, ty), at.into()),
                Some(columns) => {
                    let row = self.member(value, ty, u32::from(at) / columns);
                    (self.id(&row, self.types.member(ty, 0)), u32::from(at) % columns)
                }
            };
        }
        Value::Id(self.ir.gather(&lanes[..swizzle.lanes().len()]))
    }

    /// Reads the arrays that a slot keeps in memory.
    fn unstored(&mut self, value: &Value, ty: TypeId) -> Value {
        match value {
            &Value::Stored(variable) => self.read(self.variable_pointer(variable), ty),
            Value::Aggregate(members) if self.types.contents(ty).has_arrays && value.has_stored() => Value::aggregate(
                (0..)
                    .zip(members.iter())
                    .map(|(at, member)| self.unstored(member, self.types.member(ty, at)))
                    .collect(),
            ),
            _ => value.clone(),
        }
    }

    pub(super) fn load(&mut self, place: &Place, ty: TypeId) -> Value {
        match place {
            Place::Value(value) => value.clone(),
            Place::Slot(slot, path) => {
                let (mut value, mut whole) = (self.slots.get(*slot).clone(), self.slots.type_of(*slot));
                for &index in path {
                    (value, whole) = (self.member(&value, whole, index), self.types.member(whole, index));
                }
                if ty.is_numeric() { value } else { self.unstored(&value, ty) }
            }
            Place::Pointer(pointer) => self.read(pointer.clone(), ty),
            Place::Part(part) => {
                let Projection { base, base_type, part } = &**part;
                let whole = self.load(base, *base_type);
                match *part {
                    Part::Member(index) => self.member(&whole, *base_type, index),
                    Part::Element(index) => self.element(&whole, *base_type, index),
                    Part::Lanes(swizzle) => self.swizzle(&whole, *base_type, swizzle),
                    Part::Bits { first, width } => {
                        let unit = self.id(&whole, *base_type);
                        Value::Id(self.extract_bits(unit, first, width, ty))
                    }
                }
            }
            Place::Row(_) => {
                let (count, scalar) = (self.types.member_count(ty), self.types.member(ty, 0));
                let lane = |at| {
                    let value =
                        self.lane_of(place, ty, at).map_or(Value::Undefined, |pointer| self.read(pointer, scalar));
                    (self.id(&value, scalar), 0)
                };
                let lanes: Vec<_> = (0..count).map(lane).collect();
                Value::Id(self.ir.gather(&lanes))
            }
            &Place::Texel(image, coordinate, level) => self.load_texel(image, coordinate, level, ty),
            Place::Choice(choice) => {
                self.dispatch(choice.tag, &choice.options, ty, &mut |this, place| this.load(place, ty))
            }
            Place::Unbound => self.unknown_resource(ty),
            Place::Output(node, Some(vertex)) => self.read_varying(node, ty, Some(*vertex)),
            Place::Output(_, None) => self.impossible(ty, Code::Unsupported, "a mesh shader cannot read its outputs"),
        }
    }

    /// One scalar of a number that lies in memory.
    pub(super) fn lane_of(&mut self, place: &Place, ty: TypeId, at: u32) -> Option<Pointer> {
        match place {
            Place::Pointer(pointer) => Some(self.lane_pointer(pointer, ty, at)),
            Place::Row(row) => {
                let column = self.ir.uint(at);
                Some(self.scalar_pointer(&row.0, row.1, row.2, column))
            }
            Place::Part(part) => match part.part {
                Part::Lanes(swizzle) => self.lane_of(&part.base, part.base_type, swizzle.lanes()[at as usize].into()),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn store(&mut self, place: &Place, ty: TypeId, value: Value) {
        match place {
            Place::Slot(slot, path) => {
                let old = std::mem::take(self.slots.get_mut(*slot));
                *self.slots.get_mut(*slot) = self.replace(old, self.slots.type_of(*slot), path, value);
            }
            _ if !place.is_writable() => {
                drop(self.error(Code::NotAssignable, "this writes to something that is read-only"))
            }
            Place::Pointer(pointer) => self.write(pointer, ty, &value),
            Place::Row(_) => self.store_lanes(place, ty, &value),
            Place::Part(part) => self.store_part(place, part, ty, value),
            &Place::Texel(image, coordinate, sample) => self.store_texel(image, coordinate, sample, &value, ty),
            Place::Choice(choice) => {
                self.dispatch(choice.tag, &choice.options, TypeId::VOID, &mut |this, place| {
                    this.store(place, ty, value.clone());
                    Value::Undefined
                });
            }
            Place::Output(node, Some(vertex)) => self.write_varying(node, ty, Some(*vertex), &value),
            Place::Output(node, None) => {
                for (vertex, member) in (0..).zip(self.members(&value, ty)) {
                    let vertex = self.ir.uint(vertex);
                    self.write_varying(node, self.types.member(ty, 0), Some(vertex), &member);
                }
            }
            Place::Unbound => drop(self.unknown_resource(TypeId::VOID)),
            Place::Value(_) => {}
        }
    }

    /// `old`, with `new` at the end of `path`.
    fn replace(&mut self, old: Value, ty: TypeId, path: &[u32], new: Value) -> Value {
        let Some((&index, rest)) = path.split_first() else {
            match old {
                Value::Stored(variable) => self.write(&self.variable_pointer(variable), ty, &new),
                Value::Aggregate(ref members) if self.types.contents(ty).has_arrays && old.has_stored() => {
                    let pairs = (0..).zip(members.iter()).zip(self.members(&new, ty));
                    let kept =
                        pairs.map(|((at, old), new)| self.replace(old.clone(), self.types.member(ty, at), &[], new));
                    return Value::aggregate(kept.collect());
                }
                _ => return new,
            }
            return old;
        };
        let mut members = match old {
            Value::Aggregate(members) => members,
            _ => Rc::new(self.members(&old, ty)),
        };
        if let Some(member) = Rc::make_mut(&mut members).get_mut(index as usize) {
            *member = self.replace(std::mem::take(member), self.types.member(ty, index), rest, new);
        }
        Value::Aggregate(members)
    }

    /// Each scalar by itself, so that other invocations can write the others.
    fn store_lanes(&mut self, place: &Place, ty: TypeId, value: &Value) {
        let scalar = ty.numeric().map_or(ty, |(scalar, _)| TypeId::scalar(scalar));
        for (at, lane) in (0..).zip(self.scalars(value, ty)) {
            if let Some(pointer) = self.lane_of(place, ty, at) {
                let lane = self.ir.gather(&[lane]);
                self.write(&pointer, scalar, &Value::Id(lane));
            }
        }
    }

    fn store_part(
        &mut self,
        place: &Place,
        Projection { base, base_type, part }: &Projection,
        ty: TypeId,
        value: Value,
    ) {
        let (base_type, shape) = (*base_type, base_type.numeric().map_or(Shape::Scalar, |(_, shape)| shape));
        let covers_all = matches!(part, Part::Lanes(swizzle) if swizzle.lanes().len() as u32 == shape.len());
        match (base, part) {
            (Place::Pointer(_) | Place::Row(_), Part::Lanes(_)) if !covers_all => {
                return self.store_lanes(place, ty, &value);
            }
            (Place::Choice(choice), _) => {
                let parts = self.map_choice(choice, |_, base| base.part(base_type, *part));
                return self.store(&parts, ty, value);
            }
            _ => {}
        }
        if self.types.contents(base_type).leaves > self.types.contents(ty).leaves
            && self.write_output_part(place, ty, &value)
        {
            return;
        }
        let whole = if covers_all { Value::Undefined } else { self.load(base, base_type) };
        let updated = match *part {
            Part::Member(index) => self.replace(whole, base_type, &[index], value),
            Part::Element(index) => self.with_element(&whole, base_type, index, value),
            Part::Lanes(swizzle) => {
                let (mut scalars, new) = (self.scalars(&whole, base_type), self.id(&value, ty));
                (0..).zip(swizzle.lanes()).for_each(|(lane, &at)| scalars[usize::from(at)] = (new, lane));
                self.of_scalars(&scalars, shape)
            }
            Part::Bits { first, width } => {
                let (unit, new) = (self.id(&whole, base_type), self.id(&value, ty));
                Value::Id(self.insert_bits(unit, new, first, width))
            }
        };
        self.store(base, base_type, updated);
    }

    /// `whole`, with `new` at an index that is known only at run time.
    fn with_element(&mut self, whole: &Value, ty: TypeId, index: Id, new: Value) -> Value {
        let (count, element) = (self.types.member_count(ty), self.types.member(ty, 0));
        if count == 1 && ty.is_numeric() {
            return new;
        } else if ty.numeric().is_some_and(|(_, shape)| shape.grid().is_none()) {
            let vector = self.id(whole, ty);
            let operands = [Ref(vector), Ref(self.id(&new, element)), Ref(index)];
            return Value::Id(self.ir.pure(Op::VectorInsertDynamic, self.ir.type_of(vector), &operands));
        } else if count > SMALL_ARRAY && !self.types.contents(ty).has_objects {
            let variable = self.own_variable(spirv::StorageClass::Function, ty, None);
            let pointer = self.variable_pointer(variable);
            self.write(&pointer, ty, whole);
            self.write(&pointer.then(index, 0), element, &new);
            return self.read(pointer, ty);
        }
        let update = |(at, old): (usize, Value), this: &mut Self| {
            let is_here = this.ir.with_number(Op::IEqual, index, at as f64);
            this.choose(is_here, new.clone(), old, element)
        };
        Value::aggregate(self.members(whole, ty).into_iter().enumerate().map(|member| update(member, self)).collect())
    }
}
