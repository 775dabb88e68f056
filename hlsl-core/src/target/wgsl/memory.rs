//! Loads, stores, atomic operations and barriers.

use rustc_hash::FxHashSet;
use spirv::{Decoration, MemorySemantics, Op, StorageClass};

use super::Writer;
use super::expression::Expr;
use super::literal::constant_lanes;
use super::plan::Holding;
use super::types::MemberPath;
use crate::collect::{CollectVec, PushAll};
use crate::ir::{Flags, Id, Module};
use crate::target::wgpu::{Step, descriptor_type, steps};

/// A variable of the module, as the text has it.
#[derive(Clone)]
pub struct Variable {
    pub name: Expr,
    pub shape: Shape,
    /// The parts that are declared as atomics.
    pub atomics: FxHashSet<MemberPath>,
}

/// How the text's variable differs from the module's.
#[derive(Clone)]
pub enum Shape {
    Same,
    /// It is the only member of the module's struct, or the only element of its array.
    Unwrapped,
    /// It is an array of structs, and each of the module's elements is this member of one.
    InMember(String),
}

impl Variable {
    /// One that is as the module has it.
    pub fn plain(name: Expr) -> Self {
        Self { name, shape: Shape::Same, atomics: FxHashSet::default() }
    }
}

/// What a pointer points to.
struct Place {
    reference: Expr,
    form: Form,
}

/// How a value lies in its place.
enum Form {
    Plain,
    Atomic,
    /// It is a matrix that is declared with rows for columns.
    Transposed,
    /// It is the column with this index of such a matrix.
    Column(Expr),
}

/// The members of structs that a pointer goes through.
pub fn member_path(module: &Module, pointer: Id) -> MemberPath {
    let into_structs = steps(module, pointer).into_iter().filter(|step| module.op(step.ty) == Op::TypeStruct);
    into_structs.filter_map(|step| module.value(step.index)).map(|member| member as u32).collect_vec()
}

impl Writer<'_> {
    /// The text of what a pointer points to, where that is no part of a transposed matrix.
    pub(super) fn reference(&mut self, pointer: Id) -> Expr {
        self.place(pointer).reference
    }

    fn place(&mut self, pointer: Id) -> Place {
        let module = self.module;
        let Some(variable) = self.variables.get(&module.root(pointer)) else {
            self.refuse_operation();
            return Place { reference: Expr::primary(""), form: Form::Plain };
        };
        let is_atomic = !variable.atomics.is_empty() && variable.atomics.contains(&member_path(module, pointer));
        let mut shape = variable.shape.clone();
        let mut place = Place { reference: variable.name.clone(), form: Form::Plain };
        for step in steps(module, pointer) {
            match std::mem::replace(&mut shape, Shape::Same) {
                Shape::Same => place = self.part(place, &step),
                Shape::Unwrapped if self.layout.is_transposed(step.ty, 0) => place.form = Form::Transposed,
                Shape::Unwrapped => {}
                Shape::InMember(member) => {
                    place.reference = self.part_reference(&place.reference, &step).member(&member)
                }
            }
        }
        if !matches!(shape, Shape::Same) {
            self.refuse_operation();
        }
        if is_atomic {
            place.form = Form::Atomic;
        }
        place
    }

    fn part(&mut self, whole: Place, step: &Step) -> Place {
        let module = self.module;
        match (module.op(step.ty), whole.form) {
            (Op::TypeMatrix, Form::Transposed) => {
                let column = self.index(step.ty, step.index);
                Place { reference: whole.reference, form: Form::Column(column) }
            }
            (_, Form::Column(column)) => {
                let row = self.index(step.ty, step.index);
                Place { reference: whole.reference.index(&row).index(&column), form: Form::Plain }
            }
            (Op::TypeStruct, _) => {
                let member = module.value(step.index).unwrap_or(0) as u32;
                let form = if self.layout.is_transposed(step.ty, member) { Form::Transposed } else { Form::Plain };
                Place { reference: self.part_reference(&whole.reference, step), form }
            }
            (_, form) => {
                let mut reference = self.part_reference(&whole.reference, step);
                if self.layout.is_widened(step.ty) {
                    reference = reference.swizzle(0..module.inst(module.member_type(step.ty, 0)).lanes.into());
                }
                Place { reference, form }
            }
        }
    }

    fn part_reference(&mut self, whole: &Expr, step: &Step) -> Expr {
        let count = self.module.member_count(step.ty).unwrap_or(0);
        match self.module.value(step.index) {
            Some(known) if known < count.into() => self.member(whole, step.ty, known as u32),
            _ => whole.index(&self.index(step.ty, step.index)),
        }
    }

    /// A member, an element, a column or a lane of an expression of type `ty`.
    pub(super) fn member(&mut self, whole: &Expr, ty: Id, index: u32) -> Expr {
        match self.module.op(ty) {
            Op::TypeStruct => whole.member(&self.member_name(ty, index)),
            Op::TypeVector => whole.swizzle([index]),
            _ => whole.index(&index),
        }
    }

    /// An index into a value of type `ty`. WGSL refuses a constant that is out of range, even where control never gets.
    pub(super) fn index(&mut self, ty: Id, index: Id) -> Expr {
        let text = self.value(index);
        let count = self.module.member_count(ty).unwrap_or(1 << 31);
        match constant_lanes(self.module, index).as_deref() {
            Some(&[known]) if known < count.into() => Expr::primary(known.to_string()),
            Some(_) => self.in_temporary("var", &text),
            None => text,
        }
    }

    /// The lanes of a column of a transposed matrix.
    fn column_lanes(&mut self, matrix: &Expr, column: Expr, lanes: u8) -> Vec<Expr> {
        let column = self.held(column);
        (0..lanes).map(|row| matrix.index(&row).index(&column)).collect_vec()
    }

    /// Writes an `OpLoad`.
    pub(super) fn load(&mut self, id: Id) {
        let module = self.module;
        let pointer = module.operand(id, 0);
        let Place { reference, form } = self.place(pointer);
        if self.uniform_loads.contains(&id) {
            return self.define_effect(id, Expr::call("workgroupUniformLoad", &[Expr::prefix("&", &reference)]));
        }
        let value = match form {
            Form::Plain if self.is_fixed(pointer) && module.inst(id).lanes > 0 => return self.alias(id, reference),
            Form::Plain => reference,
            Form::Atomic => Expr::call("atomicLoad", &[Expr::prefix("&", &reference)]),
            Form::Transposed => Expr::call("transpose", &[reference]),
            Form::Column(column) => {
                let lanes = self.column_lanes(&reference, column, module.inst(id).lanes);
                Expr::call(&self.value_type(module.type_of(id)), &lanes)
            }
        };
        if module.has(id, Flags::EFFECT) { self.define_effect(id, value) } else { self.define(id, value) }
    }

    /// Whether a pointer has no index but constants, and points to what never changes.
    fn is_fixed(&self, pointer: Id) -> bool {
        use StorageClass::{Input, PushConstant, Uniform};
        let module = self.module;
        let is_known = |step: &Step| module.value(step.index) < module.member_count(step.ty).map(u64::from);
        matches!(module.storage_class(module.root(pointer)), Some(Input | Uniform | PushConstant))
            && steps(module, pointer).iter().all(|step| module.is_constant(step.index) && is_known(step))
    }

    /// Writes an `OpStore`.
    pub(super) fn store(&mut self, id: Id) {
        let stored = self.module.operand(id, 1);
        let Place { reference, form } = self.place(self.module.operand(id, 0));
        let statement = match form {
            Form::Plain => format!("{reference} = {};", self.value(stored)),
            Form::Atomic => {
                format!("{};", Expr::call("atomicStore", &[Expr::prefix("&", &reference), self.value(stored)]))
            }
            Form::Transposed => format!("{reference} = {};", Expr::call("transpose", &[self.value(stored)])),
            Form::Column(column) => {
                // The matrix's indices may be read from the memory that the first lane overwrites.
                let matrix = self.in_temporary("let", &Expr::prefix("&", &reference));
                let column = self.in_temporary("let", &column);
                let lanes = self.column_lanes(&Expr::prefix("*", &matrix), column, self.module.inst(stored).lanes);
                let value = self.repeatable(stored);
                for (position, lane) in (0..).zip(lanes) {
                    self.statement(&format!("{lane} = {};", value.swizzle([position])));
                }
                return;
            }
        };
        self.statement(&statement);
    }

    /// The number of elements in a buffer.
    pub(super) fn array_length(&mut self, id: Id) -> Expr {
        let pointer = self.module.operand(id, 0);
        let array = match self.variables.get(&pointer) {
            Some(Variable { name, shape: Shape::Unwrapped, .. }) => name.clone(),
            _ => {
                let block = self.reference(pointer);
                self.member(&block, self.module.pointee(pointer), self.module.operands(id)[1].word())
            }
        };
        Expr::call("arrayLength", &[Expr::prefix("&", &array)])
    }

    /// Writes an atomic operation.
    pub(super) fn atomic(&mut self, id: Id) {
        let module = self.module;
        let pointer = module.operand(id, 0);
        let operation = match module.op(id) {
            Op::AtomicLoad => "Load",
            Op::AtomicStore => "Store",
            Op::AtomicExchange => "Exchange",
            Op::AtomicCompareExchange => "CompareExchange",
            Op::AtomicIAdd => "Add",
            Op::AtomicISub => "Sub",
            Op::AtomicSMin | Op::AtomicUMin => "Min",
            Op::AtomicSMax | Op::AtomicUMax => "Max",
            Op::AtomicAnd => "And",
            Op::AtomicOr => "Or",
            Op::AtomicXor => "Xor",
            _ => return self.refuse_operation(),
        };
        if module.op(pointer) == Op::ImageTexelPointer {
            return self.texel_atomic(id, operation);
        } else if module.op(id) == Op::AtomicCompareExchange {
            return self.compare_exchange(id);
        }
        let mut arguments = vec![Expr::prefix("&", &self.reference(pointer))];
        let scalar = module.inst(module.pointee(pointer)).scalar;
        // The value follows the pointer, the scope and the memory semantics.
        arguments.push_all(module.references(id).skip(3).map(|value| self.value_as(value, scalar)));
        let call = Expr::call(&format!("atomic{operation}"), &arguments);
        if self.plan.holding(id) == Holding::Unused && operation != "Load" {
            self.statement(&format!("{call};"));
        } else {
            self.define_effect(id, call);
        }
    }

    /// WGSL's exchange can fail although the values are equal, and is then tried again.
    fn compare_exchange(&mut self, id: Id) {
        let module = self.module;
        self.flush();
        let pointer = Expr::prefix("&", &self.reference(module.operand(id, 0)));
        let new = self.operand(id, 4);
        let expected = self.operand(id, 5);
        let old = self.in_temporary("var", &expected);
        self.open("loop");
        let attempt = Expr::call("atomicCompareExchangeWeak", &[pointer, expected.clone(), new]);
        let attempt = self.in_temporary("let", &attempt);
        self.line(&format!("{old} = {attempt}.old_value;"));
        self.line(&format!("if {attempt}.exchanged || {old} != {expected} {{ break; }}"));
        self.close();
        self.alias(id, old);
    }

    /// Writes a barrier for each kind of memory that the instruction orders and the shader can write.
    pub(super) fn barrier(&mut self, id: Id) {
        let module = self.module;
        let semantics = module.references(id).last().and_then(|semantics| module.value(semantics));
        let semantics = MemorySemantics::from_bits_retain(semantics.unwrap_or(u64::MAX) as u32);
        let orders_buffers = semantics.contains(MemorySemantics::UNIFORM_MEMORY);
        if semantics.contains(MemorySemantics::WORKGROUP_MEMORY) || !orders_buffers {
            self.statement("workgroupBarrier();");
        }
        if orders_buffers {
            self.statement("storageBarrier();");
        }
        let is_written_image = |&variable: &Id| {
            module.image_type(descriptor_type(module, variable)).is_some_and(|image| image.is_storage)
                && self.survey.decoration(variable, Decoration::NonWritable).is_none()
        };
        if semantics.contains(MemorySemantics::IMAGE_MEMORY) && self.survey.variables.iter().any(is_written_image) {
            self.statement("textureBarrier();");
        }
    }
}
