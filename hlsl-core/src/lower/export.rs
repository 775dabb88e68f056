//! An exported function: a wrapper that reads its parameters through pointers, as in DXC's modules.

use spirv::{Decoration, FunctionControl, LinkageType, Op, StorageClass};

use super::Lowerer;
use super::argument::Passed;
use super::facts::Fact;
use super::place::{Place, TypedPlace};
use super::slots::Slots;
use super::stage::Shader;
use crate::collect::PushAll;
use crate::diagnostic::Code;
use crate::interface::Signature;
use crate::ir::Operand::Literal;
use crate::ir::{self, Annotation, Flags, Id, opcode};
use crate::typed::{Global, Variable};
use crate::types::TypeId;

impl<'p> Lowerer<'p> {
    /// Builds the function, and gives it the name by which a linker finds it.
    pub(super) fn exported_function(&mut self, signature: &'p Signature<'p>) {
        let exported = signature.entry.function;
        let function = &self.program[exported];
        self.shader = Shader::new(signature);
        self.slots = Slots::default();
        self.ir.span = signature.span;
        let has_result = function.result != TypeId::VOID;
        let result_type = if has_result { self.value_type(function.result) } else { self.ir.void() };
        let mut pointer_types = Vec::new();
        for param in function.params() {
            let pointee = self.value_type(param.ty);
            pointer_types.push(self.ir.pointer(StorageClass::Function, pointee));
        }
        let (id, pointers) = self.ir.begin_function(result_type, &pointer_types, FunctionControl::NONE);
        if self.facts.has(Fact::VulkanMemoryModel) {
            let message = "a function cannot be exported under the Vulkan memory model, whose scopes need a stage";
            self.error(Code::Unsupported, message);
        }
        self.globals.start_entry_point(self.program);
        self.initialize_globals_of_export(exported);

        let mut passed = Vec::new();
        for (param, &pointer) in function.params().iter().zip(&pointers) {
            passed.push(self.pass_pointer(param, pointer));
        }
        self.ir.span = signature.span;
        let result = self.inline(exported, passed);
        let result = has_result.then(|| self.id(&result, function.result));
        self.ir.end_function(result);

        self.ir.name(id, signature.name);
        let mut operands = vec![Literal(Decoration::LinkageAttributes as u32)];
        operands.push_all(ir::text(signature.name));
        operands.push(Literal(LinkageType::Export as u32));
        self.ir.annotations.push(Annotation { op: Op::Decorate, target: id, operands });
    }

    /// Arguments are copied in and out, so it does not matter whether the caller's pointers are all different.
    fn pass_pointer(&mut self, param: &Variable, pointer: Id) -> Passed {
        self.ir.span = param.span;
        self.ir.name(pointer, self.input.text(param.name));
        let place = Place::Pointer(self.variable_pointer(pointer));
        self.pass_copy(param, &TypedPlace { place, ty: param.ty })
    }

    /// Each call evaluates the initialisers of statics anew. Reports one for which that shows.
    ///
    /// Its instructions are those from the index `first_built` on. `lasting` are the variables of statics that change.
    pub(super) fn require_repeatable(&mut self, global: &Global, first_built: usize, lasting: Vec<Id>) {
        let mut changing = lasting;
        for lowered in self.descriptors.all.iter().filter(|lowered| lowered.descriptor.access().is_writable()) {
            changing.push_all(lowered.views.iter().map(|view| view.variable));
        }
        let mut built = self.ir.ids().skip(first_built.saturating_sub(1));
        if built.any(|id| !is_repeatable(&self.ir, id, &changing)) {
            self.ir.span = global.variable.span;
            let name = &global.name;
            let message = format!("a library without shaders cannot run the initialiser of `{name}` just once");
            self.error(Code::Unsupported, message);
        }
    }
}

/// Whether an instruction does the same in every call, and changes nothing that outlasts one.
fn is_repeatable(module: &ir::Module, id: Id, changing: &[Id]) -> bool {
    let op = module.op(id);
    let can_change =
        |used: Id| changing.contains(&used) || module.storage_class(used) == Some(StorageClass::PhysicalStorageBuffer);
    let has_effect = module.has(id, Flags::EFFECT) && module.has(id, Flags::HAS_RESULT);
    let may_differ_by_call = opcode::is_wave(op) || op == Op::ReadClockKHR || module.has(id, Flags::INLINE);
    module.is_global(id) || !(has_effect || may_differ_by_call || module.references(id).any(can_change))
}
