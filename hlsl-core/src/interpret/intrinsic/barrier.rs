//! Barriers. The workgroup is in step already, so one only moves the clock, and checks that all lanes have come.

use spirv::MemorySemantics;

use super::Call;
use crate::diagnostic::Code;
use crate::interpret::Check;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::memory::clock::{Batch, Scope};
use crate::interpret::values::Value;

impl Machine<'_> {
    /// `Barrier` takes the kinds of memory or a writable resource, and then flags.
    pub(super) fn barrier_by_flags(&mut self, call: &Call) -> Run<Value> {
        const UAV_MEMORY: u64 = 1;
        const GROUP_SHARED_MEMORY: u64 = 2;
        const GROUP_SYNC: u64 = 1;
        let is_resource = self.cells.types.object(call.args[0].ty).is_some();
        let kinds = if is_resource { UAV_MEMORY } else { call.args[0].value.get(0, 0) };
        let mut memories = MemorySemantics::empty();
        memories.set(MemorySemantics::UNIFORM_MEMORY, kinds & UAV_MEMORY != 0);
        memories.set(MemorySemantics::WORKGROUP_MEMORY, kinds & GROUP_SHARED_MEMORY != 0);
        self.barrier(memories.bits(), call.args[1].value.get(0, 0) & GROUP_SYNC != 0, call)
    }

    /// `memories` are the bits of `MemorySemantics`. If it `waits`, the whole workgroup has to be active.
    pub(super) fn barrier(&mut self, memories: u32, waits: bool, call: &Call) -> Run<Value> {
        let memories = MemorySemantics::from_bits_truncate(memories);
        if memories.contains(MemorySemantics::WORKGROUP_MEMORY) {
            self.clock.fence(Scope::Group, &self.mask.active);
        }
        if memories.contains(MemorySemantics::UNIFORM_MEMORY) {
            self.clock.fence(Scope::Device, &self.mask.active);
        }
        if waits {
            self.require_whole_group(call)?;
            self.clock.synchronize();
        }
        Ok(self.nothing())
    }

    fn require_whole_group(&self, call: &Call) -> Run<()> {
        let batch = self.clock.batch_at(self.clock.now);
        if !matches!(batch, Batch::Workgroup { .. } | Batch::Call) {
            return Err(self.fault(Code::WrongStage, call.span, format!("`{}` needs a workgroup", call.name)));
        } else if self.mask.is_full() || !self.settings.checks(Check::DivergentBarrier) {
            return Ok(());
        }
        let active = &self.mask.active;
        let missing = (0..active.len()).find(|&at| active[at] != at).unwrap_or(active.len());
        let message = format!(
            "only {} of {} invocations reach this barrier: {} does not",
            active.len(),
            self.mask.count(),
            batch.describe(missing)
        );
        let help = "move the barrier out of the branch, and let no invocation return or leave a loop before it";
        Err(self.fault(Code::DivergentBarrier, call.span, message).help(help))
    }
}
