//! Writes the start of a module: what it needs of a device, and its entry points.

use spirv::{AddressingModel, Capability, MemoryModel, Op, StorageClass};

use super::{Features, Writer};
use crate::collect::{CollectVec, PushAll};
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{EntryPoint, Id, text};
use crate::sort;

impl Writer<'_> {
    /// Writes all that comes before the debug section.
    pub(super) fn preamble(&mut self, features: &Features) {
        for &capability in &features.capabilities {
            self.put(Op::Capability, &[], &[Literal(capability as u32)]);
        }
        for extension in &features.extensions {
            self.put(Op::Extension, &[], &text(extension).collect_vec());
        }
        self.globals(|op| op == Op::ExtInstImport);
        self.import_symbols_set();
        self.memory_model(features);
        let module = self.module;
        for entry in &module.entry_points {
            let mut operands = vec![Literal(entry.model as u32), Ref(entry.function)];
            operands.push_all(text(&entry.name));
            operands.push_all(self.interface(entry).into_iter().map(Ref));
            self.put(Op::EntryPoint, &[], &operands);
        }
        for entry in &module.entry_points {
            for mode in &entry.modes {
                let has_ids = mode.iter().any(|operand| operand.id().is_some());
                let op = if has_ids { Op::ExecutionModeId } else { Op::ExecutionMode };
                self.put(op, &[entry.function], mode);
            }
        }
    }

    fn memory_model(&mut self, features: &Features) {
        let addressing = if features.has(Capability::PhysicalStorageBufferAddresses) {
            AddressingModel::PhysicalStorageBuffer64
        } else {
            AddressingModel::Logical
        };
        let memory =
            if features.has(Capability::VulkanMemoryModel) { MemoryModel::Vulkan } else { MemoryModel::GLSL450 };
        self.put(Op::MemoryModel, &[], &[Literal(addressing as u32), Literal(memory as u32)]);
    }

    /// The global variables that an entry point uses. Before SPIR-V 1.4, only its inputs and outputs.
    fn interface(&self, entry: &EntryPoint) -> Vec<Id> {
        let module = self.module;
        let mut variables = entry.kept.clone();
        // Every call is inlined, so no other function runs.
        for function in module.functions.iter().filter(|function| function.id == entry.function) {
            for &block in &function.blocks {
                let block = &module.blocks[block];
                for &id in &block.body {
                    self.add_used_variables(id, &mut variables);
                }
                self.add_used_variables(block.terminator, &mut variables);
            }
        }
        sort::ascending(&mut variables);
        variables.dedup();
        variables.retain(|&id| module.op(id) == Op::Variable);
        if self.options.target.spirv_minor_version() < 4 {
            variables
                .retain(|&id| matches!(module.storage_class(id), Some(StorageClass::Input | StorageClass::Output)));
        }
        variables
    }

    /// Adds the global variables among the operands of an instruction, if it is live.
    fn add_used_variables(&self, id: Id, variables: &mut Vec<Id>) {
        if !self.live.has(id) {
            return;
        }
        for &operand in self.module.operands(id) {
            if let Ref(used) = operand
                && matches!(self.module.op(used), Op::Variable)
                && self.module.is_global(used)
            {
                variables.push(used);
            }
        }
    }
}
