//! Declares resources, specialization constants, and the variables that the shader has to itself.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Decoration, Op, StorageClass};

use super::Writer;
use super::expression::Expr;
use super::memory::{Shape, Variable, member_path};
use super::types::{MemberPath, Stored};
use crate::collect::CollectVec;
use crate::fold;
use crate::ir::{Id, opcode};
use crate::target::wgpu::descriptor_type;

impl Writer<'_> {
    /// Declares all but the stage's inputs and outputs. Returns the text that stands outside the function.
    pub(super) fn declare_variables_and_constants(&mut self) -> String {
        let module = self.module;
        // These get their names before any type does.
        let locals = module.functions.iter().flat_map(|function| &function.variables);
        let mut named = Vec::new();
        for &id in module.globals.iter().chain(locals) {
            let is_constant = matches!(module.op(id), Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse);
            let is_variable = module.op(id) == Op::Variable
                && !matches!(module.storage_class(id), Some(StorageClass::Input | StorageClass::Output));
            if self.live.has(id) && (is_constant || is_variable) {
                named.push((id, self.name_for(id)));
            }
        }
        self.declare_long_constants();
        let atomics = self.atomic_paths();
        let mut text = String::new();
        for (id, name) in named {
            self.current = id;
            match module.storage_class(id) {
                None => text += &self.specialization_constant(id, name),
                // One that stood outside the function would never count as uniform.
                Some(StorageClass::Function | StorageClass::Private) => self.local_variable(id, name),
                Some(class) => text += &self.shared_variable(id, class, name, atomics.get(&id)),
            }
        }
        text
    }

    /// For each variable, the parts that atomic operations work on.
    fn atomic_paths(&mut self) -> FxHashMap<Id, FxHashSet<MemberPath>> {
        let module = self.module;
        let mut paths = FxHashMap::<Id, FxHashSet<MemberPath>>::default();
        for &id in self.survey.code.iter().filter(|&&id| opcode::is_atomic(module.op(id))) {
            let pointer = module.operand(id, 0);
            if module.op(pointer) != Op::ImageTexelPointer {
                paths.entry(module.root(pointer)).or_default().insert(member_path(module, pointer));
            }
        }
        paths
    }

    fn specialization_constant(&mut self, id: Id, name: Expr) -> String {
        let module = self.module;
        let scalar = module.inst(id).scalar;
        let words = module.operands(id).iter().rev();
        let stored = words.fold(0, |high, word| high << 32 | u64::from(word.word()));
        let default = if module.op(id) == Op::SpecConstantTrue { 1 } else { fold::decode(scalar, stored) };
        let number = self.survey.decoration(id, Decoration::SpecId).unwrap_or(0);
        let ty = self.numeric_type(scalar, 1);
        let text = format!("@id({number}) override {name}: {ty} = {};\n", self.scalar_literal(scalar, default));
        self.values[id] = Some(name);
        text
    }

    fn local_variable(&mut self, id: Id, name: Expr) {
        let ty = self.module.pointee(id);
        let declaration = match self.module.initializer(id) {
            Some(initializer) => format!("var {name} = {};", self.value(initializer)),
            None => format!("var {name}: {};", self.value_type(ty)),
        };
        self.line(&declaration);
        self.variables.insert(id, Variable::plain(name));
    }

    /// The declaration of a variable that other invocations see too.
    fn shared_variable(
        &mut self,
        id: Id,
        class: StorageClass,
        name: Expr,
        atomics: Option<&FxHashSet<MemberPath>>,
    ) -> String {
        let module = self.module;
        let survey = self.survey;
        let mut variable = Variable::plain(name.clone());
        variable.atomics = atomics.cloned().unwrap_or_default();
        let mut attributes = String::new();
        let mut ty = module.pointee(id);
        if let Some(binding) = survey.decoration(id, Decoration::Binding) {
            let group = survey.decoration(id, Decoration::DescriptorSet).unwrap_or(0);
            attributes = format!("@group({group}) @binding({binding}) ");
            ty = descriptor_type(module, id);
        }
        let is_array = ty != module.pointee(id);
        let is_writable = survey.decoration(id, Decoration::NonWritable).is_none();
        let space = match class {
            StorageClass::Uniform => "<uniform>",
            StorageClass::StorageBuffer if is_writable => "<storage, read_write>",
            StorageClass::StorageBuffer => "<storage, read>",
            StorageClass::PushConstant => "<immediate>",
            StorageClass::Workgroup => "<workgroup>",
            StorageClass::TaskPayloadWorkgroupEXT => "<task_payload>",
            _ => "",
        };
        if class == StorageClass::StorageBuffer && survey.decoration(id, Decoration::Coherent).is_some() {
            attributes += "@coherent ";
        }
        let mut text = if class == StorageClass::UniformConstant {
            self.handle_type(id, ty)
        } else {
            if !is_array && self.is_wrapper(ty) {
                variable.shape = Shape::Unwrapped;
            }
            self.contents_type(&variable, ty)
        };
        if is_array {
            self.enable("wgpu_binding_array");
            text = match module.member_count(module.pointee(id)) {
                Some(length) => format!("binding_array<{text}, {length}>"),
                None => format!("binding_array<{text}>"),
            };
        }
        self.variables.insert(id, variable);
        format!("{attributes}var{space} {name}: {text};\n")
    }

    /// Whether a type is a block that stands around its one member only because SPIR-V needs that.
    fn is_wrapper(&self, ty: Id) -> bool {
        self.survey.decoration(ty, Decoration::Block).is_some()
            && self.module.operands(ty).len() == 1
            && self.source_names.member(ty, 0).is_none()
    }

    fn contents_type(&mut self, variable: &Variable, ty: Id) -> String {
        let is_unwrapped = matches!(variable.shape, Shape::Unwrapped);
        let atomics = variable.atomics.iter().map(|path| &path[usize::from(is_unwrapped)..]).collect_vec();
        if is_unwrapped {
            let is_transposed = self.layout.is_transposed(ty, 0);
            self.stored_type(self.module.member_type(ty, 0), Stored { atomics: &atomics, is_transposed })
        } else {
            self.stored_type(ty, Stored { atomics: &atomics, is_transposed: false })
        }
    }
}
