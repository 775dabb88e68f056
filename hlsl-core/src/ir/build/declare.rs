//! Builds what is declared outside functions: types, constants and variables.

use spirv::{Decoration, Op, StorageClass};

use super::Builder;
use crate::collect::{CollectVec, PushAll};
use crate::fold;
use crate::ir::Operand::{self, Key, Literal, Ref};
use crate::ir::instruction::Home;
use crate::ir::numbering::{Lookup, Scope};
use crate::ir::{Flags, Id, Inst, text};
use crate::types::Scalar;

impl Builder {
    /// A declaration that is one of its kind.
    pub fn declare(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let id = self.reserve(op, ty, operands);
        self.module.globals.push(id);
        id
    }

    /// A declaration that the caller puts in `globals` later.
    pub fn reserve(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let flags = if op == Op::TypeForwardPointer { Flags::NONE } else { Flags::HAS_RESULT };
        let id = self.create(op, ty, operands, flags);
        self.module.insts[id].home = Home::Global;
        id
    }

    /// The one declaration with this opcode and these operands, for opcodes that have no result type.
    pub fn intern(&mut self, op: Op, operands: &[Operand]) -> Id {
        self.intern_typed(op, Id::NONE, operands)
    }

    fn intern_typed(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        match self.numbering.find(&self.module, op, ty, operands) {
            Lookup::Found(id) => id,
            Lookup::Missing(hash) => {
                let id = self.declare(op, ty, operands);
                self.module.set_flag(id, Flags::INTERNED);
                self.numbering.insert(id, hash, Scope::Module);
                id
            }
        }
    }

    /// The type `void`.
    pub fn void(&mut self) -> Id {
        self.intern(Op::TypeVoid, &[])
    }

    /// A scalar type for one lane, else a vector type.
    pub fn numeric(&mut self, scalar: Scalar, lanes: u32) -> Id {
        if let Some(known) = self.numeric_types[scalar as usize][lanes as usize] {
            return known;
        }
        let machine = scalar.machine();
        let id = if lanes > 1 {
            let lane = self.numeric(machine, 1);
            self.intern(Op::TypeVector, &[Ref(lane), Literal(lanes)])
        } else if machine.is_bool() {
            self.intern(Op::TypeBool, &[])
        } else if machine.is_float() {
            self.intern(Op::TypeFloat, &[Literal(machine.bits())])
        } else {
            self.intern(Op::TypeInt, &[Literal(machine.bits()), Literal(machine.is_signed().into())])
        };
        let inst = &mut self.module.insts[id];
        inst.scalar = machine;
        inst.lanes = lanes as u8;
        self.numeric_types[scalar as usize][lanes as usize] = Some(id);
        id
    }

    /// The type of `scalar` that has as many lanes as `value`.
    pub fn like(&mut self, value: Id, scalar: Scalar) -> Id {
        self.numeric(scalar, self.inst(value).lanes.max(1).into())
    }

    /// An array type. Without a length it is a runtime array, and without a stride it has no layout.
    pub fn array(&mut self, element: Id, length: Option<u32>, stride: Option<u32>) -> Id {
        let key = Key(stride.unwrap_or(0));
        let length = length.map(|length| self.uint(length));
        let old_len = self.len();
        let id = match length {
            Some(length) => self.intern(Op::TypeArray, &[Ref(element), Ref(length), key]),
            None => self.intern(Op::TypeRuntimeArray, &[Ref(element), key]),
        };
        let is_new = self.len() > old_len;
        if is_new && let Some(stride) = stride {
            self.decorate(id, Decoration::ArrayStride, &[stride]);
        }
        id
    }

    /// A pointer type.
    pub fn pointer(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.intern(Op::TypePointer, &[Literal(class as u32), Ref(pointee)])
    }

    /// A new variable: of the current function if `class` says so, and else of the module.
    pub fn variable(&mut self, class: StorageClass, pointee: Id, initializer: Option<Id>) -> Id {
        let ty = self.pointer(class, pointee);
        let mut operands = vec![Literal(class as u32)];
        operands.push_all(initializer.map(Ref));
        if class != StorageClass::Function {
            return self.declare(Op::Variable, ty, &operands);
        }
        let id = self.create_in_function(Op::Variable, ty, &operands);
        if let Some(construct) = self.innermost() {
            self.module.functions[construct.function].variables.push(id);
        }
        id
    }

    fn intern_constant(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let id = self.intern_typed(op, ty, operands);
        self.module.set_flag(id, Flags::CONSTANT);
        id
    }

    /// A scalar constant, from `fold`'s form.
    pub fn constant(&mut self, scalar: Scalar, bits: u64) -> Id {
        let machine = scalar.machine();
        let bits = if machine == scalar { bits } else { fold::convert(scalar, machine, bits) };
        self.encoded_constant(machine, fold::encode(machine, bits))
    }

    /// A scalar constant, from the bits that the module holds.
    pub(super) fn encoded_constant(&mut self, scalar: Scalar, stored: u64) -> Id {
        let ty = self.numeric(scalar, 1);
        let low = Literal(stored as u32);
        if scalar.is_bool() {
            let op = if stored == 0 { Op::ConstantFalse } else { Op::ConstantTrue };
            self.intern_constant(op, ty, &[])
        } else if scalar.bits() == 64 {
            self.intern_constant(Op::Constant, ty, &[low, Literal((stored >> 32) as u32)])
        } else {
            self.intern_constant(Op::Constant, ty, &[low])
        }
    }

    /// A constant `uint`.
    pub fn uint(&mut self, value: u32) -> Id {
        self.encoded_constant(Scalar::U32, value.into())
    }

    /// A constant `bool`.
    pub fn boolean(&mut self, value: bool) -> Id {
        self.encoded_constant(Scalar::Bool, value.into())
    }

    /// A constant with `value` in every lane. `like` is its type, or a value of that type.
    pub fn number_like(&mut self, like: Id, value: f64) -> Id {
        let Inst { scalar, lanes, .. } = *self.inst(like);
        let constant = self.constant(scalar, fold::number(scalar, value));
        self.splat(constant, lanes.into())
    }

    /// A constant whose members are the constants `parts`.
    pub(super) fn constant_composite(&mut self, ty: Id, parts: &[Id]) -> Id {
        let operands = parts.iter().copied().map(Ref).collect_vec();
        self.intern_constant(Op::ConstantComposite, ty, &operands)
    }

    /// The zero of a type, or an undefined value if the type has none.
    pub fn zero(&mut self, ty: Id) -> Id {
        if self.inst(ty).lanes > 0 {
            self.number_like(ty, 0.0)
        } else if self.is_plain(ty) {
            self.intern_constant(Op::ConstantNull, ty, &[])
        } else {
            self.undefined(ty)
        }
    }

    /// The undefined value of a type.
    pub fn undefined(&mut self, ty: Id) -> Id {
        self.intern_typed(Op::Undef, ty, &[])
    }

    /// An `OpString`.
    pub fn string(&mut self, contents: &str) -> Id {
        self.intern(Op::String, &text(contents).collect_vec())
    }

    /// The import of a set of extended instructions.
    pub fn import(&mut self, set: &str) -> Id {
        self.intern(Op::ExtInstImport, &text(set).collect_vec())
    }
}
