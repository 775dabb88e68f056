//! Fills a type with the scalars and objects of other values, for initialisers, constructors and casts.

use spirv::Op;

use super::Lowerer;
use super::value::Value;
use crate::fold;
use crate::ir::Id;
use crate::types::{Shape, Type, TypeId};

impl Lowerer<'_> {
    pub(super) fn flatten(&mut self, mut parts: Vec<(Value, TypeId)>, ty: TypeId) -> Value {
        if let [(value, from)] = &parts[..]
            && self.types.arithmetic(*from).is_some_and(|(_, shape)| shape.len() == 1)
        {
            return self.splat(value, *from, ty);
        }
        parts.reverse();
        self.fill(&mut parts, ty)
    }

    fn splat(&mut self, scalar: &Value, from: TypeId, ty: TypeId) -> Value {
        let contents = self.types.contents(ty);
        if self.types.arithmetic(ty).is_some() {
            return self.convert(scalar.clone(), from, ty);
        } else if !contents.has_objects && matches!(*scalar, Value::Id(id) if self.ir.value(id) == Some(0)) {
            return self.zero(ty);
        }
        match self.types.get(ty) {
            Type::Array(element, Some(length)) if self.spend(length.into()) => {
                Value::aggregate(vec![self.splat(scalar, from, element); length as usize])
            }
            Type::Struct(_) if !self.types.is_interface(ty) => {
                self.fill_fields(ty, |this, ty| this.splat(scalar, from, ty))
            }
            _ => Value::Undefined,
        }
    }

    /// Zero in every number. Resources stay undefined.
    pub(super) fn zero(&mut self, ty: TypeId) -> Value {
        let contents = self.types.contents(ty);
        if !contents.has_objects {
            return Value::Id(self.id(&Value::Undefined, ty));
        } else if !contents.has_data || !self.spend(self.types.member_count(ty).into()) {
            return Value::Undefined;
        }
        Value::aggregate(
            (0..self.types.member_count(ty)).map(|index| self.zero(self.types.member(ty, index))).collect(),
        )
    }

    fn fill_fields(&mut self, ty: TypeId, mut next: impl FnMut(&mut Self, TypeId) -> Value) -> Value {
        let mut members = Vec::new();
        for field in self.types.fields(ty) {
            let mut member = if field.bitfields.is_empty() { next(self, field.ty) } else { Value::Undefined };
            for bits in &field.bitfields {
                let (value, unit) = (next(self, bits.ty), self.id(&member, field.ty));
                let value = self.id(&value, bits.ty);
                member = Value::Id(self.insert_bits(unit, value, bits.first, bits.width));
            }
            members.push(member);
        }
        Value::aggregate(members)
    }

    /// Takes what `ty` needs from the end of `rest`.
    pub(super) fn fill(&mut self, rest: &mut Vec<(Value, TypeId)>, ty: TypeId) -> Value {
        if self.types.contents(ty).leaves == 0 || !self.spend(1) {
            return self.zero(ty);
        } else if let Some((value, _)) = rest.pop_if(|next| next.1 == ty) {
            return value;
        }
        match self.types.get(ty) {
            Type::Numeric(scalar, shape) if shape != Shape::Scalar => {
                let mut scalars = Vec::with_capacity(shape.len() as usize);
                while scalars.len() < shape.len() as usize {
                    let room = shape.len() - scalars.len() as u32;
                    let (value, from) = self.next_leaf(rest, room);
                    let to = if from.is_numeric() { from.with_scalar(scalar) } else { TypeId::scalar(scalar) };
                    let value = self.convert(value, from, to);
                    scalars.extend(self.scalars(&value, to));
                }
                self.of_scalars(&scalars, shape)
            }
            Type::Array(element, Some(length)) => {
                Value::aggregate((0..length).map(|_| self.fill(rest, element)).collect())
            }
            Type::Struct(_) if !self.types.is_interface(ty) => self.fill_fields(ty, |this, ty| this.fill(rest, ty)),
            _ => {
                let (value, from) = self.next_leaf(rest, 1);
                self.convert(value, from, ty)
            }
        }
    }

    /// The next object, or number of at most `room` scalars.
    fn next_leaf(&mut self, rest: &mut Vec<(Value, TypeId)>, room: u32) -> (Value, TypeId) {
        while let Some((value, ty)) = rest.pop() {
            match self.types.get(ty) {
                Type::Numeric(_, shape) if shape.len() <= room => return (value, ty),
                Type::Struct(_) if self.types.is_interface(ty) => return (value, ty),
                Type::Numeric(..) | Type::Array(..) | Type::Struct(_) => {}
                _ => return (value, ty),
            }
            let fields = self.types.fields(ty);
            for (index, member) in self.members(&value, ty).into_iter().enumerate().rev() {
                let member_type = self.types.member(ty, index as u32);
                let bitfields = fields.get(index).map_or(&[][..], |field| &field.bitfields);
                for bits in bitfields.iter().rev() {
                    let unit = self.id(&member, member_type);
                    rest.push((Value::Id(self.extract_bits(unit, bits.first, bits.width, bits.ty)), bits.ty));
                }
                rest.extend(bitfields.is_empty().then_some((member, member_type)));
            }
        }
        (Value::Undefined, TypeId::INT)
    }

    fn bits_like(&mut self, like: Id, bits: u64) -> Id {
        let scalar = self.ir.inst(like).scalar;
        self.ir.constant(scalar, fold::integer(scalar, bits))
    }

    /// Shifts and masks, since Vulkan has its bit-field instructions for 32 bits only.
    pub(super) fn extract_bits(&mut self, unit: Id, first: u32, width: u32, ty: TypeId) -> Id {
        let scalar = self.ir.inst(unit).scalar;
        let value = if scalar.is_signed() {
            let raised = self.ir.with_number(Op::ShiftLeftLogical, unit, (scalar.bits() - first - width).into());
            self.ir.with_number(Op::ShiftRightArithmetic, raised, (scalar.bits() - width).into())
        } else {
            let lowered = self.ir.with_number(Op::ShiftRightLogical, unit, first.into());
            let mask = self.bits_like(unit, u64::MAX >> (64 - width));
            if first + width == scalar.bits() { lowered } else { self.ir.binary(Op::BitwiseAnd, lowered, mask) }
        };
        self.ir.convert(value, self.types.arithmetic(ty).map_or(scalar, |it| it.0))
    }

    pub(super) fn insert_bits(&mut self, unit: Id, value: Id, first: u32, width: u32) -> Id {
        let mask = u64::MAX >> (64 - width) << first;
        let (inside, outside) = (self.bits_like(unit, mask), self.bits_like(unit, !mask));
        let value = self.ir.convert(value, self.ir.inst(unit).scalar);
        let placed = self.ir.with_number(Op::ShiftLeftLogical, value, first.into());
        let (new, kept) =
            (self.ir.binary(Op::BitwiseAnd, placed, inside), self.ir.binary(Op::BitwiseAnd, unit, outside));
        self.ir.binary(Op::BitwiseOr, kept, new)
    }

    /// The value of a constant that the checker has worked out. It takes its scalars from the front of `scalars`.
    pub(super) fn known_constant(&mut self, scalars: &mut &[u64], ty: TypeId) -> Value {
        let Some((scalar, shape)) = self.types.arithmetic(ty) else {
            let members = (0..self.types.member_count(ty))
                .map(|index| self.known_constant(scalars, self.types.member(ty, index)));
            return Value::aggregate(members.collect());
        };
        let own = scalars.split_off(..shape.len() as usize).unwrap_or_default();
        let lanes: Vec<_> = own.iter().map(|&bits| (self.ir.constant(scalar, bits), 0)).collect();
        self.of_scalars(&lanes, shape)
    }
}
