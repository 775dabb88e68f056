//! Fills a type with the scalars and objects of other values, for initialisers, constructors and casts.

use super::Lowerer;
use super::bitfield::BitRange;
use super::rows::of_scalars;
use super::value::Value;
use crate::collect::{CollectVec, PushAll};
use crate::ir::Lane;
use crate::types::{Scalar, Shape, Type, TypeId};

/// The values that are still to be used, each with its type. The next one is the last.
type Sources = Vec<(Value, TypeId)>;

impl Lowerer<'_> {
    /// Takes `parts` apart, and fills `ty` with their scalars and objects in order. One scalar fills all of it.
    pub(super) fn flatten(&mut self, mut parts: Vec<(Value, TypeId)>, ty: TypeId) -> Value {
        if let [(value, from)] = &parts[..]
            && self.types.arithmetic(*from).is_some_and(|(_, shape)| shape.len() == 1)
        {
            return self.splat(value, *from, ty);
        }
        parts.reverse();
        self.fill(&mut parts, ty)
    }

    /// A cast from or to a struct or an array. It takes the bitfields that share a storage unit as that one integer.
    pub(super) fn flat_cast(&mut self, value: Value, from: TypeId, to: TypeId) -> Value {
        let given = self.types.contents(from).units;
        let wanted = self.types.contents(to).units;
        let mut sources = Vec::new();
        self.collect_units(value, from, given < wanted, &mut sources);
        sources.reverse();
        if given > 1 {
            return self.fill_units(to, &mut |this, part| this.fill(&mut sources, part));
        }
        let (only, only_type) = self.next_leaf(&mut sources, 1);
        self.fill_units(to, &mut |this, part| this.flatten(vec![(only.clone(), only_type)], part))
    }

    /// Takes a value apart until no part has bitfields. With `repeats`, a unit is listed once for each of its
    /// bitfields, which is how DXC fills a type that has more scalars than the source has units.
    fn collect_units(&mut self, value: Value, ty: TypeId, repeats: bool, units: &mut Sources) {
        if !self.types.contents(ty).has_bitfields {
            units.push((value, ty));
            return;
        }
        let fields = self.types.fields(ty);
        for (index, member) in (0..).zip(self.members(&value, ty)) {
            let count = match fields.get(index as usize) {
                Some(field) if repeats => field.bitfields.len().max(1),
                _ => 1,
            };
            for _ in 0..count {
                self.collect_units(member.clone(), self.types.member(ty, index), repeats, units);
            }
        }
    }

    /// A value whose storage units, and whose parts that have no bitfields, are what `next` gives for their types.
    fn fill_units(&mut self, ty: TypeId, next: &mut dyn FnMut(&mut Self, TypeId) -> Value) -> Value {
        if !self.types.contents(ty).has_bitfields {
            return next(self, ty);
        }
        let count = self.types.member_count(ty);
        if !self.spend(count.into()) {
            return Value::Undefined;
        }
        Value::aggregate((0..count).map(|index| self.fill_units(self.types.member(ty, index), next)).collect_vec())
    }

    fn splat(&mut self, scalar: &Value, from: TypeId, ty: TypeId) -> Value {
        if self.types.arithmetic(ty).is_some() {
            return self.convert(scalar.clone(), from, ty);
        }
        let is_zero = matches!(*scalar, Value::Id(id) if self.ir.value(id) == Some(0));
        if is_zero && !self.types.contents(ty).has_objects {
            return self.zero(ty);
        }
        match self.types.get(ty) {
            Type::Array(element, Some(length)) if self.spend(length.into()) => {
                Value::aggregate(vec![self.splat(scalar, from, element); length as usize])
            }
            Type::Struct(_) if !self.types.is_interface(ty) => {
                self.fill_fields(ty, |this, field| this.splat(scalar, from, field))
            }
            _ => Value::Undefined,
        }
    }

    /// Zero in every number. Resources stay undefined.
    pub(super) fn zero(&mut self, ty: TypeId) -> Value {
        let contents = self.types.contents(ty);
        if !contents.has_objects {
            return Value::Id(self.zero_id(ty));
        }
        let count = self.types.member_count(ty);
        if !contents.has_data || !self.spend(count.into()) {
            return Value::Undefined;
        }
        Value::aggregate((0..count).map(|index| self.zero(self.types.member(ty, index))).collect_vec())
    }

    /// A struct whose fields and bitfields get what `next` gives for their types.
    fn fill_fields(&mut self, ty: TypeId, mut next: impl FnMut(&mut Self, TypeId) -> Value) -> Value {
        let mut members = Vec::new();
        for field in self.types.fields(ty) {
            if field.bitfields.is_empty() {
                members.push(next(self, field.ty));
                continue;
            }
            let mut unit = Value::Undefined;
            for bitfield in &field.bitfields {
                let value = next(self, bitfield.ty);
                let bits = BitRange { first: bitfield.first, width: bitfield.width };
                unit = self.with_bitfield(&unit, field.ty, bits, &value, bitfield.ty);
            }
            members.push(unit);
        }
        Value::aggregate(members)
    }

    /// Takes what `ty` needs from the end of `sources`.
    pub(super) fn fill(&mut self, sources: &mut Sources, ty: TypeId) -> Value {
        if self.types.contents(ty).leaves == 0 || !self.spend(1) {
            return self.zero(ty);
        }
        if let Some((value, _)) = sources.pop_if(|(_, source_type)| *source_type == ty) {
            return value;
        }
        match self.types.get(ty) {
            Type::Numeric(scalar, shape) if shape != Shape::Scalar => self.fill_number(sources, scalar, shape),
            Type::Array(element, Some(length)) => {
                Value::aggregate((0..length).map(|_| self.fill(sources, element)).collect_vec())
            }
            Type::Struct(_) if !self.types.is_interface(ty) => {
                self.fill_fields(ty, |this, field| this.fill(sources, field))
            }
            _ => {
                let (value, from) = self.next_leaf(sources, 1);
                self.convert(value, from, ty)
            }
        }
    }

    fn fill_number(&mut self, sources: &mut Sources, scalar: Scalar, shape: Shape) -> Value {
        let count = shape.len() as usize;
        let mut scalars = Vec::with_capacity(count);
        while scalars.len() < count {
            let missing = count - scalars.len();
            let (value, from) = self.next_leaf(sources, missing as u32);
            let to = if from.is_numeric() { from.with_scalar(scalar) } else { TypeId::scalar(scalar) };
            let converted = self.convert(value, from, to);
            scalars.push_all(self.scalars(&converted, to));
        }
        of_scalars(&mut self.ir, &scalars, shape)
    }

    /// The next object, or number of at most `most_scalars`. Past the last source, it is an undefined scalar.
    fn next_leaf(&mut self, sources: &mut Sources, most_scalars: u32) -> (Value, TypeId) {
        while let Some((value, ty)) = sources.pop() {
            let is_leaf = match self.types.get(ty) {
                Type::Numeric(_, shape) => shape.len() <= most_scalars,
                Type::Struct(_) => self.types.is_interface(ty),
                Type::Array(..) => false,
                _ => true,
            };
            if is_leaf {
                return (value, ty);
            }
            self.push_members(sources, &value, ty);
        }
        (Value::Undefined, TypeId::INT)
    }

    /// Makes a value's members, and each of its bitfields, the next sources.
    fn push_members(&mut self, sources: &mut Sources, value: &Value, ty: TypeId) {
        let fields = self.types.fields(ty);
        for (index, member) in self.members(value, ty).into_iter().enumerate().rev() {
            let member_type = self.types.member(ty, index as u32);
            match fields.get(index) {
                Some(unit) if !unit.bitfields.is_empty() => {
                    for bitfield in unit.bitfields.iter().rev() {
                        let bits = BitRange { first: bitfield.first, width: bitfield.width };
                        sources.push((self.bitfield(&member, member_type, bits, bitfield.ty), bitfield.ty));
                    }
                }
                _ => sources.push((member, member_type)),
            }
        }
    }

    /// The value of a bitfield of type `ty`, from that of its storage unit.
    pub(super) fn bitfield(&mut self, unit: &Value, unit_type: TypeId, bits: BitRange, ty: TypeId) -> Value {
        let Some((scalar, _)) = self.types.arithmetic(ty) else { return self.bug("a bitfield is no number") };
        let unit = self.id(unit, unit_type);
        let extracted = bits.extract(&mut self.ir, unit);
        Value::Id(self.ir.convert(extracted, scalar))
    }

    /// A storage unit, with a value of type `ty` in one of its bitfields.
    pub(super) fn with_bitfield(
        &mut self,
        unit: &Value,
        unit_type: TypeId,
        bits: BitRange,
        value: &Value,
        ty: TypeId,
    ) -> Value {
        let unit = self.id(unit, unit_type);
        let value = self.id(value, ty);
        Value::Id(bits.insert(&mut self.ir, unit, value))
    }

    /// The value of a constant that the checker has worked out. It takes its scalars from the front of `scalars`.
    pub(super) fn known_constant(&mut self, scalars: &mut &[u64], ty: TypeId) -> Value {
        let Some((scalar, shape)) = self.types.arithmetic(ty) else {
            let count = self.types.member_count(ty);
            let members = (0..count).map(|index| self.known_constant(scalars, self.types.member(ty, index)));
            return Value::aggregate(members.collect_vec());
        };
        let Some(own) = scalars.split_off(..shape.len() as usize) else {
            return self.bug("a constant has fewer scalars than its type");
        };
        let lanes = own.iter().map(|&bits| Lane::scalar(self.ir.constant(scalar, bits))).collect_vec();
        of_scalars(&mut self.ir, &lanes, shape)
    }
}
