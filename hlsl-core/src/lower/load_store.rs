//! Loads from places of every kind, and stores to them.

use std::rc::Rc;

use spirv::{Op, StorageClass};

use super::Lowerer;
use super::place::{Part, Place, Projection, ScatteredRow};
use super::rows::of_scalars;
use super::slots::SlotId;
use super::value::{SMALL_ARRAY, Value};
use crate::diagnostic::Code;
use crate::ir::Operand::Ref;
use crate::ir::{Id, Lane};
use crate::types::TypeId;

impl Lowerer<'_> {
    /// What the place holds at this point.
    pub(super) fn load(&mut self, place: &Place, ty: TypeId) -> Value {
        match place {
            Place::Value(value) => value.clone(),
            Place::Slot(slot, path) => self.load_slot(*slot, path, ty),
            Place::Pointer(pointer) => self.read(pointer.clone(), ty),
            Place::Part(projection) => self.load_part(projection, ty),
            Place::Row(row) => self.load_row(row, ty),
            &Place::Texel(texel) => self.load_texel(texel, ty),
            Place::Choice(choice) => self.dispatch_place(choice, ty, &mut |this, place| this.load(place, ty)),
            Place::Unbound => self.unknown_resource(ty),
            Place::Output(node, Some(vertex)) => self.read_varying(node, ty, Some(*vertex)),
            Place::Output(_, None) => self.impossible(ty, Code::Unsupported, "a mesh shader cannot read its outputs"),
        }
    }

    fn load_slot(&mut self, slot: SlotId, path: &[u32], ty: TypeId) -> Value {
        let mut value = self.slots.get(slot).clone();
        let mut value_type = self.slots.type_of(slot);
        for &index in path {
            value = self.member(&value, value_type, index);
            value_type = self.types.member(value_type, index);
        }
        // A join of its values is made by no store.
        self.qualify(&value, ty, self.modifiers_in_slot(slot, path));
        if ty.is_numeric() { value } else { self.read_stored(&value, ty) }
    }

    /// A slot's value, with the arrays that it keeps in memory read from there.
    fn read_stored(&mut self, value: &Value, ty: TypeId) -> Value {
        match value {
            &Value::Stored(variable) => self.read(self.variable_pointer(variable), ty),
            Value::Aggregate(members) if self.types.contents(ty).has_arrays && value.has_stored() => {
                let mut loaded = Vec::with_capacity(members.len());
                for (index, member) in (0..).zip(members.iter()) {
                    loaded.push(self.read_stored(member, self.types.member(ty, index)));
                }
                Value::aggregate(loaded)
            }
            _ => value.clone(),
        }
    }

    fn load_part(&mut self, projection: &Projection, ty: TypeId) -> Value {
        let base_type = projection.base_type;
        let whole = self.load(&projection.base, base_type);
        match projection.part {
            Part::Member(index) => self.member(&whole, base_type, index),
            Part::Element(index) => self.element(&whole, base_type, index),
            Part::Lanes(swizzle) => self.swizzle(&whole, base_type, swizzle),
            Part::Bits(bits) => self.bitfield(&whole, base_type, bits, ty),
            Part::Cast => self.convert(whole, base_type, ty),
        }
    }

    fn load_row(&mut self, row: &ScatteredRow, ty: TypeId) -> Value {
        let scalar_type = self.types.member(ty, 0);
        let mut lanes = Vec::new();
        for column in 0..self.types.member_count(ty) {
            let pointer = self.scalar_in_row(row, column);
            let scalar = self.read(pointer, scalar_type);
            lanes.push(Lane::scalar(self.id(&scalar, scalar_type)));
        }
        Value::Id(self.ir.gather(&lanes))
    }

    /// Gives the place a value. It is an error if the place is read-only.
    pub(super) fn store(&mut self, place: &Place, ty: TypeId, value: Value) {
        self.qualify_stored(place, ty, &value);
        match place {
            Place::Slot(slot, path) => {
                // Taken out, so that an aggregate that nothing else shares is changed without a copy.
                let old = std::mem::take(self.slots.get_mut(*slot));
                *self.slots.get_mut(*slot) = self.with_member(old, self.slots.type_of(*slot), path, value);
            }
            Place::Pointer(pointer) if place.is_writable() => self.write(pointer, ty, &value),
            Place::Row(_) if place.is_writable() => self.store_scalars(place, ty, &value),
            Place::Part(projection) if place.is_writable() => self.store_part(place, projection, ty, value),
            Place::Choice(choice) if place.is_writable() => {
                self.dispatch_place(choice, TypeId::VOID, &mut |this, place| {
                    this.store(place, ty, value.clone());
                    Value::Undefined
                });
            }
            Place::Value(_) | Place::Pointer(_) | Place::Row(_) | Place::Part(_) | Place::Choice(_) => {
                self.error(Code::NotAssignable, "this writes to something that is read-only");
            }
            &Place::Texel(texel) => self.store_texel(texel, &value, ty),
            Place::Output(node, Some(vertex)) => self.write_varying(node, ty, Some(*vertex), &value),
            Place::Output(node, None) => {
                for (vertex, member) in (0..).zip(self.members(&value, ty)) {
                    let vertex = self.ir.uint(vertex);
                    self.write_varying(node, self.types.member(ty, 0), Some(vertex), &member);
                }
            }
            Place::Unbound => {
                self.unknown_resource(TypeId::VOID);
            }
        }
    }

    /// `old`, with `new` as the member at the end of `path`.
    fn with_member(&mut self, old: Value, ty: TypeId, path: &[u32], new: Value) -> Value {
        let Some((&index, rest)) = path.split_first() else { return self.overwrite(old, ty, new) };
        let mut members = match old {
            Value::Aggregate(members) => members,
            _ => Rc::new(self.members(&old, ty)),
        };
        let Some(member) = Rc::make_mut(&mut members).get_mut(index as usize) else {
            return self.bug("an aggregate lacks a member of its type");
        };
        *member = self.with_member(std::mem::take(member), self.types.member(ty, index), rest, new);
        Value::Aggregate(members)
    }

    /// What a slot holds once `new` has taken the place of `old`. Parts that live in memory stay there.
    fn overwrite(&mut self, old: Value, ty: TypeId, new: Value) -> Value {
        match &old {
            &Value::Stored(variable) => {
                self.write(&self.variable_pointer(variable), ty, &new);
                old
            }
            Value::Aggregate(old_members) if self.types.contents(ty).has_arrays && old.has_stored() => {
                let mut members = Vec::with_capacity(old_members.len());
                for (index, new_member) in (0..).zip(self.members(&new, ty)) {
                    let old_member = old_members[index as usize].clone();
                    members.push(self.overwrite(old_member, self.types.member(ty, index), new_member));
                }
                Value::aggregate(members)
            }
            _ => new,
        }
    }

    /// Stores each scalar by itself, so that other invocations can write their neighbours.
    fn store_scalars(&mut self, place: &Place, ty: TypeId, value: &Value) {
        for (position, lane) in (0..).zip(self.scalars(value, ty)) {
            let (Some(pointer), Some((scalar, _))) = (self.scalar_in_memory(place, ty, position), ty.numeric()) else {
                self.bug("a scalar that is stored by itself is not in memory");
                return;
            };
            let lane = self.ir.gather(&[lane]);
            self.write(&pointer, TypeId::scalar(scalar), &Value::Id(lane));
        }
    }

    /// Stores to `place`, which is `projection`. Mostly that reads the whole, changes it and writes it back.
    fn store_part(&mut self, place: &Place, projection: &Projection, ty: TypeId, value: Value) {
        let Projection { ref base, base_type, part } = *projection;
        let base_leaves = self.types.contents(base_type).leaves;
        let leaves = self.types.contents(ty).leaves;
        let is_scalars = ty.is_numeric() && matches!(part, Part::Lanes(_) | Part::Cast);
        let covers_base = is_scalars && leaves == base_leaves;
        match base {
            Place::Pointer(_) | Place::Row(_) if is_scalars && !covers_base => {
                return self.store_scalars(place, ty, &value);
            }
            Place::Choice(choice) => {
                let parts = choice.map(|base| base.part(base_type, part));
                return self.store(&parts, ty, value);
            }
            _ => {}
        }
        if base_leaves > leaves && self.write_output_part(place, ty, &value) {
            return;
        }
        let whole = if covers_base { Value::Undefined } else { self.load(base, base_type) };
        let updated = match part {
            Part::Member(index) => self.with_member(whole, base_type, &[index], value),
            Part::Element(index) => self.with_element(&whole, base_type, index, value),
            Part::Cast if !is_scalars => self.convert(value, ty, base_type),
            Part::Lanes(_) | Part::Cast => self.with_scalars(&whole, projection, &value, ty),
            Part::Bits(bits) => self.with_bitfield(&whole, base_type, bits, &value, ty),
        };
        self.store(base, base_type, updated);
    }

    /// `whole`, with the scalars of `new` in those that a swizzle or a cast names.
    fn with_scalars(&mut self, whole: &Value, projection: &Projection, new: &Value, new_type: TypeId) -> Value {
        let Some((_, shape)) = self.types.arithmetic(projection.base_type) else {
            return self.bug("a swizzle's operand is no number");
        };
        let mut scalars = self.scalars(whole, projection.base_type);
        for (position, scalar) in (0..).zip(self.scalars(new, new_type)) {
            match projection.scalar_in_base(new_type, position) {
                Some(in_base) => scalars[in_base as usize] = scalar,
                None => return self.bug("a part of a number is not made of its scalars"),
            }
        }
        of_scalars(&mut self.ir, &scalars, shape)
    }

    /// `whole`, with `new` at an index that is known only at run time.
    fn with_element(&mut self, whole: &Value, ty: TypeId, index: Id, new: Value) -> Value {
        let count = self.types.member_count(ty);
        let element = self.types.member(ty, 0);
        if count == 1 && ty.is_numeric() {
            return new;
        }
        if ty.numeric().is_some_and(|(_, shape)| shape.grid().is_none()) {
            let vector = self.id(whole, ty);
            let lane = self.id(&new, element);
            let operands = [Ref(vector), Ref(lane), Ref(index)];
            return Value::Id(self.ir.pure(Op::VectorInsertDynamic, self.ir.type_of(vector), &operands));
        }
        if count > SMALL_ARRAY && !self.types.contents(ty).has_objects {
            let variable = self.own_variable(StorageClass::Function, ty, None);
            let pointer = self.variable_pointer(variable);
            self.write(&pointer, ty, whole);
            self.write(&pointer.then(index, 0), element, &new);
            return self.read(pointer, ty);
        }
        let mut members = Vec::new();
        for (position, old) in self.members(whole, ty).into_iter().enumerate() {
            let is_here = self.ir.with_number(Op::IEqual, index, position as f64);
            members.push(self.choose(is_here, new.clone(), old, element));
        }
        Value::aggregate(members)
    }
}
