//! What is declared outside functions: types, constants, variables, names and decorations.

use spirv::{Decoration, Op, StorageClass};

use super::Operand::{self, Key, Literal, Ref};
use super::{Annotation, GLOBAL, Id, Module, flag, text};
use crate::fold;
use crate::types::Scalar;

/// Longer names are cut, so that no instruction outgrows its word count.
const LONGEST_NAME: usize = 1024;

impl Module {
    /// A declaration that is one of its kind.
    pub fn declare(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let id = self.reserve(op, ty, operands);
        self.globals.push(id);
        id
    }

    /// A declaration that the caller puts in `globals` later.
    pub fn reserve(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let id = self.create(op, ty, operands, if op == Op::TypeForwardPointer { 0 } else { flag::HAS_RESULT });
        self.insts[id.index()].home = GLOBAL;
        id
    }

    /// The declaration with these operands, and whether it is new.
    pub fn intern_new(&mut self, op: Op, ty: Id, operands: &[Operand]) -> (Id, bool) {
        match self.find(op, ty, operands) {
            Ok(id) => (id, false),
            Err(hash) => {
                let id = self.declare(op, ty, operands);
                self.number(id, hash, 1);
                (id, true)
            }
        }
    }

    pub fn intern(&mut self, op: Op, operands: &[Operand]) -> Id {
        self.intern_new(op, Id::NONE, operands).0
    }

    pub fn void(&mut self) -> Id {
        self.intern(Op::TypeVoid, &[])
    }

    /// A scalar type for one lane, else a vector type.
    pub fn numeric(&mut self, scalar: Scalar, lanes: u32) -> Id {
        let slot = scalar as usize * 5 + lanes as usize;
        if self.numeric_types[slot].is_some() {
            return self.numeric_types[slot];
        }
        let scalar = scalar.machine();
        let id = match scalar {
            _ if lanes > 1 => {
                let lane = self.numeric(scalar, 1);
                self.intern(Op::TypeVector, &[Ref(lane), Literal(lanes)])
            }
            Scalar::Bool => self.intern(Op::TypeBool, &[]),
            _ if scalar.is_float() => self.intern(Op::TypeFloat, &[Literal(scalar.bits())]),
            _ => self.intern(Op::TypeInt, &[Literal(scalar.bits()), Literal(scalar.is_signed().into())]),
        };
        (self.insts[id.index()].scalar, self.insts[id.index()].lanes) = (scalar, lanes as u8);
        self.numeric_types[slot] = id;
        id
    }

    /// The type of `scalar` that has as many lanes as `value`.
    pub fn like(&mut self, value: Id, scalar: Scalar) -> Id {
        self.numeric(scalar, self.inst(value).lanes.max(1).into())
    }

    pub fn array(&mut self, element: Id, length: Option<u32>, stride: Option<u32>) -> Id {
        let key = Key(stride.unwrap_or(0));
        let (id, is_new) = match length.map(|length| self.uint(length)) {
            Some(length) => self.intern_new(Op::TypeArray, Id::NONE, &[Ref(element), Ref(length), key]),
            None => self.intern_new(Op::TypeRuntimeArray, Id::NONE, &[Ref(element), key]),
        };
        if let Some(stride) = stride.filter(|_| is_new) {
            self.decorate(id, Decoration::ArrayStride, &[stride]);
        }
        id
    }

    pub fn pointer(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.intern(Op::TypePointer, &[Literal(class as u32), Ref(pointee)])
    }

    /// The type that a pointer value points to.
    pub fn pointee(&self, pointer: Id) -> Id {
        self.operand(self.type_of(pointer), 1)
    }

    pub fn storage_class(&self, pointer: Id) -> Option<StorageClass> {
        StorageClass::from_u32(self.operands(self.type_of(pointer)).first()?.word())
    }

    /// The type of a composite type's member.
    pub fn member_type(&self, ty: Id, index: u32) -> Id {
        self.operand(ty, if self.op(ty) == Op::TypeStruct { index as usize } else { 0 })
    }

    pub fn variable(&mut self, class: StorageClass, pointee: Id, initializer: Option<Id>) -> Id {
        let ty = self.pointer(class, pointee);
        let operands = [Literal(class as u32), Ref(initializer.unwrap_or_default())];
        let operands = &operands[..1 + usize::from(initializer.is_some())];
        if class != StorageClass::Function {
            return self.declare(Op::Variable, ty, operands);
        }
        let id = self.create(Op::Variable, ty, operands, flag::HAS_RESULT);
        self.functions[self.cursor.function].variables.push(id);
        id
    }

    fn intern_constant(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let (id, _) = self.intern_new(op, ty, operands);
        self.insts[id.index()].flags |= flag::CONSTANT;
        id
    }

    /// From `fold`'s form.
    pub fn constant(&mut self, scalar: Scalar, bits: u64) -> Id {
        let machine = scalar.machine();
        let bits = if machine == scalar { bits } else { fold::convert(scalar, machine, bits) };
        self.encoded_constant(machine, fold::encode(machine, bits))
    }

    pub(super) fn encoded_constant(&mut self, scalar: Scalar, stored: u64) -> Id {
        let ty = self.numeric(scalar, 1);
        match scalar.bits() {
            _ if scalar.is_bool() => {
                self.intern_constant(if stored == 0 { Op::ConstantFalse } else { Op::ConstantTrue }, ty, &[])
            }
            64 => self.intern_constant(Op::Constant, ty, &[Literal(stored as u32), Literal((stored >> 32) as u32)]),
            _ => self.intern_constant(Op::Constant, ty, &[Literal(stored as u32)]),
        }
    }

    pub fn uint(&mut self, value: u32) -> Id {
        self.encoded_constant(Scalar::U32, value.into())
    }

    pub fn boolean(&mut self, value: bool) -> Id {
        self.encoded_constant(Scalar::Bool, value.into())
    }

    /// `value` in every lane of the type of `like`.
    pub fn number_like(&mut self, like: Id, value: f64) -> Id {
        let (scalar, lanes) = (self.inst(like).scalar, self.inst(like).lanes);
        let constant = self.constant(scalar, fold::number(scalar, value));
        self.splat(constant, lanes.into())
    }

    pub(super) fn constant_composite(&mut self, ty: Id, parts: &[Id]) -> Id {
        let operands: Vec<_> = parts.iter().map(|&part| Ref(part)).collect();
        self.intern_constant(Op::ConstantComposite, ty, &operands)
    }

    pub fn zero(&mut self, ty: Id) -> Id {
        match self.op(ty) {
            _ if self.inst(ty).lanes > 0 => self.number_like(ty, 0.0),
            Op::TypeStruct | Op::TypeArray | Op::TypeMatrix if self.is_plain(ty) => {
                self.intern_constant(Op::ConstantNull, ty, &[])
            }
            _ => self.undefined(ty),
        }
    }

    /// Whether it is made of numbers alone, so that it has a null.
    fn is_plain(&self, ty: Id) -> bool {
        match self.op(ty) {
            Op::TypeStruct => self.operands(ty).iter().all(|member| self.is_plain(member.id())),
            Op::TypeArray | Op::TypeMatrix => self.is_plain(self.operand(ty, 0)),
            _ => self.inst(ty).lanes > 0,
        }
    }

    pub fn undefined(&mut self, ty: Id) -> Id {
        self.intern_new(Op::Undef, ty, &[]).0
    }

    pub fn is_constant(&self, id: Id) -> bool {
        self.has(id, flag::CONSTANT)
    }

    pub(super) fn encoded_value(&self, id: Id) -> Option<u64> {
        match self.op(id) {
            Op::ConstantFalse => Some(0),
            Op::ConstantTrue => Some(1),
            Op::Constant => match *self.operands(id) {
                [low, high] => Some(u64::from(low.word()) | u64::from(high.word()) << 32),
                [word] => Some(word.word().into()),
                _ => None,
            },
            _ => None,
        }
    }

    /// The value of a scalar constant, in `fold`'s form.
    pub fn value(&self, id: Id) -> Option<u64> {
        Some(fold::decode(self.inst(id).scalar, self.encoded_value(id)?))
    }

    pub fn string(&mut self, contents: &str) -> Id {
        self.intern(Op::String, &text(contents).collect::<Vec<_>>())
    }

    pub fn import(&mut self, set: &str) -> Id {
        self.intern(Op::ExtInstImport, &text(set).collect::<Vec<_>>())
    }

    pub fn decorate(&mut self, target: Id, decoration: Decoration, values: &[u32]) {
        let operands = std::iter::once(decoration as u32).chain(values.iter().copied()).map(Literal).collect();
        self.annotations.push(Annotation { op: Op::Decorate, target, operands });
    }

    pub fn decorate_member(&mut self, target: Id, member: u32, decoration: Decoration, values: &[u32]) {
        let operands = [member, decoration as u32].into_iter().chain(values.iter().copied()).map(Literal).collect();
        self.annotations.push(Annotation { op: Op::MemberDecorate, target, operands });
    }

    pub fn name(&mut self, target: Id, name: &str) {
        let operands = text(&name[..name.floor_char_boundary(LONGEST_NAME)]).collect();
        self.annotations.push(Annotation { op: Op::Name, target, operands });
    }

    pub fn name_member(&mut self, target: Id, member: u32, name: &str) {
        let operands =
            std::iter::once(Literal(member)).chain(text(&name[..name.floor_char_boundary(LONGEST_NAME)])).collect();
        self.annotations.push(Annotation { op: Op::MemberName, target, operands });
    }
}
