//! A module, and access to its instructions.

use std::cell::Cell;

use spirv::{ExecutionModel, GlslStd450Op, Op, StorageClass};

use super::Operand::{self, Ref};
use super::function::Construct;
use super::handle::FunctionId;
use super::instruction::Home;
use super::symbols::Symbols;
use super::{Annotation, Block, BlockId, ConstructId, Flags, Function, Id, Inst, Requirement};
use crate::handle::{Handles, Table};
use crate::source::Span;

/// All that was built for one SPIR-V module, live or not.
#[derive(Default)]
pub struct Module {
    pub(super) insts: Table<Id, Inst>,
    /// The operands of all instructions. Each instruction has a run of them.
    pub(super) operands: Vec<Operand>,
    /// The source of each instruction, if line numbers or a later stage's errors need it.
    pub(super) spans: Option<Table<Id, Span>>,
    /// The import of GLSL.std.450, once it is used.
    pub(super) glsl_set: Option<Id>,
    /// Types, constants and variables, each after those that it refers to.
    pub globals: Vec<Id>,
    pub annotations: Vec<Annotation>,
    /// What an instruction needs beyond what its opcode and type tell. `Id::NONE` stands for the whole module.
    pub requirements: Vec<(Id, Requirement)>,
    pub entry_points: Vec<EntryPoint>,
    pub functions: Table<FunctionId, Function>,
    pub blocks: Table<BlockId, Block>,
    pub(super) constructs: Table<ConstructId, Construct>,
    /// Only if the options ask for them, and the target can hold them.
    pub symbols: Option<Symbols>,
    broken_invariant: Cell<Option<&'static str>>,
}

/// A function that a pipeline can run.
pub struct EntryPoint {
    pub model: ExecutionModel,
    pub function: Id,
    pub name: String,
    /// Each is an execution mode, followed by its operands.
    pub modes: Vec<Vec<Operand>>,
    /// Variables that are part of its interface even if it never uses them.
    pub kept: Vec<Id>,
}

impl Module {
    /// Every instruction, oldest first.
    pub fn ids(&self) -> Handles<Id> {
        self.ids_since(1)
    }

    /// The instructions that were built since the module had `old_len`.
    pub fn ids_since(&self, old_len: usize) -> Handles<Id> {
        Handles::new(old_len..self.insts.len())
    }

    /// The size of a table with a row for each instruction.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.insts.len()
    }

    /// The instruction that defines `id`.
    #[inline(always)]
    pub fn inst(&self, id: Id) -> &Inst {
        &self.insts[id]
    }

    /// An instruction's opcode.
    #[inline(always)]
    pub fn op(&self, id: Id) -> Op {
        self.insts[id].op
    }

    /// The type of an instruction's result, or `Id::NONE` if it has none.
    #[inline(always)]
    pub fn type_of(&self, id: Id) -> Id {
        self.insts[id].ty
    }

    /// What follows an instruction's type and result.
    #[inline(always)]
    pub fn operands(&self, id: Id) -> &[Operand] {
        let inst = &self.insts[id];
        let first = inst.first_operand as usize;
        &self.operands[first..first + inst.operand_count as usize]
    }

    /// An operand that, by the instruction's opcode, has to be another instruction.
    pub fn operand(&self, id: Id, index: usize) -> Id {
        let operands = self.operands(id);
        if index < operands.len()
            && let Ref(operand) = operands[index]
        {
            return operand;
        }
        self.note_broken("an instruction lacks an operand that its opcode calls for");
        Id::NONE
    }

    /// Those of an instruction's operands that are other instructions.
    pub fn references(&self, id: Id) -> impl Iterator<Item = Id> {
        self.operands(id).iter().filter_map(|operand| operand.id())
    }

    /// Whether an instruction has any of `flags`.
    #[inline(always)]
    pub fn has(&self, id: Id, flags: Flags) -> bool {
        self.insts[id].flags.has(flags)
    }

    /// Gives an instruction `flags`.
    pub fn set_flag(&mut self, id: Id, flags: Flags) {
        self.insts[id].flags.insert(flags);
    }

    /// Takes `flags` from an instruction.
    pub fn clear_flag(&mut self, id: Id, flags: Flags) {
        self.insts[id].flags.remove(flags);
    }

    /// Whether it is declared outside all functions.
    pub fn is_global(&self, id: Id) -> bool {
        matches!(self.insts[id].home, Home::Global)
    }

    /// The source of an instruction, if the module was built with spans.
    pub fn span_of(&self, id: Id) -> Option<Span> {
        Some(self.spans.as_ref()?[id])
    }

    /// The function of GLSL.std.450 that an instruction calls, if it does.
    pub fn glsl_function(&self, id: Id) -> Option<GlslStd450Op> {
        if self.op(id) != Op::ExtInst {
            return None;
        }
        match *self.operands(id) {
            [Ref(set), function, ..] if Some(set) == self.glsl_set => GlslStd450Op::from_u32(function.word()),
            _ => None,
        }
    }

    /// The variable, or other pointer, that a pointer is derived from.
    pub fn root(&self, mut pointer: Id) -> Id {
        while matches!(self.op(pointer), Op::AccessChain | Op::ImageTexelPointer | Op::CopyObject) {
            pointer = self.operand(pointer, 0);
        }
        pointer
    }

    /// The variable that an image or a sampler comes from.
    pub fn handle_root(&self, mut handle: Id) -> Id {
        while matches!(self.op(handle), Op::SampledImage | Op::Image | Op::Load | Op::AccessChain)
            && let Some(source) = self.references(handle).next()
        {
            handle = source;
        }
        handle
    }

    /// Whether it is the variable of an array of descriptors.
    pub fn is_descriptor_array(&self, id: Id) -> bool {
        use StorageClass::{StorageBuffer, Uniform, UniformConstant};
        matches!(self.op(id), Op::Variable)
            && matches!(self.storage_class(id), Some(StorageBuffer | Uniform | UniformConstant))
            && matches!(self.op(self.pointee(id)), Op::TypeArray | Op::TypeRuntimeArray)
    }

    /// The index by which an access chain chooses a descriptor, if it does and the index is not constant.
    #[inline(always)]
    pub fn descriptor_index(&self, id: Id) -> Option<Id> {
        if !matches!(self.op(id), Op::AccessChain) {
            return None;
        }
        let &[Ref(array), Ref(index), ..] = self.operands(id) else { return None };
        if !self.is_global(index) && self.is_descriptor_array(array) { Some(index) } else { None }
    }

    /// The value that a variable starts with, if it has one.
    pub fn initializer(&self, variable: Id) -> Option<Id> {
        self.operands(variable).get(1)?.id()
    }

    /// Replaces all of an instruction's operands.
    pub fn set_operands(&mut self, id: Id, operands: &[Operand]) {
        let inst = &mut self.insts[id];
        inst.first_operand = self.operands.len() as u32;
        inst.operand_count = operands.len() as u32;
        self.operands.extend_from_slice(operands);
    }

    /// Replaces one of an instruction's operands.
    pub fn set_operand(&mut self, id: Id, index: usize, value: Id) {
        if index >= self.operands(id).len() {
            return self.note_broken("an operand that is to be replaced does not exist");
        }
        self.operands[self.insts[id].first_operand as usize + index] = Ref(value);
    }

    /// Changes the type of a pointer or a handle, which has no lanes. A variable may then precede its type in
    /// `globals`.
    pub fn set_type(&mut self, id: Id, ty: Id) {
        self.insts[id].ty = ty;
    }

    /// Makes every operand that names an instruction with a replacement name that, or that one's replacement.
    pub fn substitute(&mut self, replacements: &Table<Id, Option<Id>>) {
        for operand in &mut self.operands {
            while let Ref(id) = operand
                && let Some(&Some(replacement)) = replacements.get(*id)
            {
                *id = replacement;
            }
        }
    }

    /// Records a bug of the compiler. The caller goes on with any value, since such a module is never written.
    #[cold]
    pub fn note_broken(&self, invariant: &'static str) {
        if self.broken_invariant.get().is_none() {
            self.broken_invariant.set(Some(invariant));
        }
    }

    /// The first thing that [`Self::note_broken`] was told.
    pub fn broken_invariant(&self) -> Option<&'static str> {
        self.broken_invariant.get()
    }
}
