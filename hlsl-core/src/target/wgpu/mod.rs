//! Turns a module into one that computes the same within what WGSL has, or within the part of SPIR-V that naga reads
//! correctly. Those are much the same, since naga's own form is WGSL's.
//!
//! What has no such form is refused first, at the source of its instruction. `docs/wgpu.md` lists both kinds.

mod aliases;
mod arithmetic;
mod audit;
mod back_ends;
mod bitcast;
mod constant;
mod image;
mod interface;
mod layout;
mod memory;
mod operand;
mod refusal;
mod survey;
#[cfg(test)]
mod tests;
mod wave;
mod words;
mod workgroup;

use spirv::{Capability, Decoration, ExecutionMode, Op};

pub use self::audit::check_features;
pub use self::image::{COMPARISONS, OptionalOperands, accessed_by, descriptor_type, sampler_of};
use self::interface::SplitVariables;
pub use self::layout::{Rows, WgslLayout};
use self::memory::Memory;
pub use self::memory::{Step, atomic_sign, steps};
pub use self::refusal::{FOR_VULKAN, Refusals, Verdict, refuse, refuse_in_browsers};
pub use self::survey::Survey;
use self::wave::Waves;
use self::workgroup::OneRow;
pub use self::workgroup::workgroup_size;
use super::Input;
use crate::Target;
use crate::diagnostic::Reports;
use crate::handle::Table;
use crate::ir::Operand::{self, Ref};
use crate::ir::{self, Builder, CleanUp, Flags, Id, Liveness, Module, Requirement, Rewritten, opcode};
use crate::sort;
use crate::types::Scalar;

/// Rewrites a module for wgpu. Returns what is live afterwards, or `None` after an error.
pub fn adapt(module: &mut Module, live: &Liveness, input: Input, reports: &mut Reports) -> Option<Liveness> {
    let target = input.options.target;
    let mut survey = Survey::of(module, live);
    let mut refusals = Refusals::default();
    let without_aliases;
    let mut live = live;
    if aliases::merge(module, &survey, &mut refusals) {
        without_aliases = ir::clean_up(module, CleanUp::default());
        live = &without_aliases;
        survey = Survey::of(module, live);
    }
    audit::audit(module, live, &survey, input, &mut refusals);
    if refusals.is_empty() {
        let mut ir = Builder::extending(std::mem::take(module));
        ir.span = input.span;
        rewrite(&mut ir, live, &survey, input, &mut refusals);
        *module = ir.finish();
    }
    if !refusals.is_empty() {
        refusals.report(module, input.span, reports);
        return None;
    }
    // A variable that got a new type precedes that type. Nothing else refers to a variable.
    let mut globals = std::mem::take(&mut module.globals);
    sort::by_key(&mut globals, |&id| module.op(id) == Op::Variable);
    module.globals = globals;
    let live = ir::clean_up(module, CleanUp::default());
    back_ends::check(module, &live, target, input.span, reports);
    Some(live)
}

/// Rewrites the declarations, and then the code. The audit has found one entry point, and so one function.
fn rewrite(ir: &mut Builder, live: &Liveness, survey: &Survey, input: Input, refusals: &mut Refusals) {
    let target = input.options.target;
    let memory = Memory::declare(ir, survey, input.options, refusals);
    image::declare_uses(ir, survey);
    let split = SplitVariables::declare(ir, survey, input);
    let one_row = OneRow::declare(ir, survey);
    fill_empty_structs(ir, live);
    drop_hints(ir, target);

    let waves = Waves::new(survey, target);
    Rewriter { ir, live, target, memory, split, one_row, waves, refusals }.blocks(survey);
    bitcast::rewrite_all(ir, &survey.blocks, target);
    constant::compute_at_start(ir, survey, target);
}

/// WGSL has no empty structs.
fn fill_empty_structs(ir: &mut Builder, live: &Liveness) {
    let filler = ir.numeric(Scalar::U32, 1);
    for id in ir.globals.clone() {
        if ir.op(id) == Op::TypeStruct && ir.operands(id).is_empty() && live.has(id) {
            ir.set_operands(id, &[Ref(filler)]);
        }
    }
    // It has to be declared before those structs.
    sort::by_key(&mut ir.globals, |&id| id != filler);
}

/// Drops what naga refuses to read and has no need of. It works out by itself which indices are not uniform.
fn drop_hints(module: &mut Module, target: Target) {
    for id in module.ids() {
        module.clear_flag(id, Flags::NON_UNIFORM);
    }
    // The second is that of offsets which go into a gather's coordinate.
    let needless = [Capability::SampledImageArrayNonUniformIndexing, Capability::ImageGatherExtended];
    module.requirements.retain(|(_, requirement)| !needless.map(Requirement::Capability).contains(requirement));
    let modes = &mut module.entry_points[0].modes;
    modes.retain(|mode| !is_only_a_hint(mode));
    if target == Target::WebGpu {
        // The audit has refused a shader for which it matters.
        modes.retain(|mode| mode[0].word() != ExecutionMode::EarlyFragmentTests as u32);
    }
}

fn remove_decoration(module: &mut Module, target: Id, decoration: Decoration) {
    let kind = Operand::Literal(decoration as u32);
    module.annotations.retain(|it| it.target != target || it.op != Op::Decorate || it.operands[0] != kind);
}

/// Whether the results are the same without an execution mode. The audit refuses derivatives in a workgroup.
fn is_only_a_hint(mode: &[Operand]) -> bool {
    use ExecutionMode::*;
    let kind = ExecutionMode::from_u32(mode[0].word());
    matches!(kind, Some(DepthGreater | DepthLess | DepthUnchanged | DerivativeGroupLinearKHR | DerivativeGroupQuadsKHR))
}

/// Hands each live instruction to the part that knows its kind.
struct Rewriter<'a> {
    ir: &'a mut Builder,
    live: &'a Liveness,
    target: Target,
    memory: Memory<'a>,
    split: SplitVariables,
    one_row: Option<OneRow>,
    waves: Waves,
    refusals: &'a mut Refusals,
}

impl Rewriter<'_> {
    fn blocks(&mut self, survey: &Survey) {
        let mut replacements = Table::filled(None, self.ir.len());
        for &block in &survey.blocks {
            let body = self.ir.reopen(block);
            if block == survey.blocks[0] {
                self.split.read_inputs(self.ir);
                if let Some(one_row) = &self.one_row {
                    one_row.find_position(self.ir, survey);
                }
            }
            for id in body {
                if let Some(span) = self.ir.span_of(id) {
                    self.ir.span = span;
                }
                let fate = if self.live.has(id) { self.instruction(id) } else { Rewritten::Dropped };
                self.ir.settle(id, fate);
                if let Rewritten::As(value) = fate {
                    replacements[id] = Some(value);
                }
            }
            let terminator = self.ir.blocks[block].terminator;
            match self.ir.op(terminator) {
                Op::Return => self.split.write_outputs(self.ir),
                Op::Switch if self.live.has(terminator) => arithmetic::narrow_switch(self.ir, terminator),
                _ => {}
            }
        }
        self.ir.substitute(&replacements);
    }

    fn instruction(&mut self, id: Id) -> Rewritten {
        let op = self.ir.op(id);
        if matches!(op, Op::AccessChain | Op::Load | Op::Store | Op::ArrayLength) || opcode::is_atomic(op) {
            self.memory.rewrite(self.ir, id, self.refusals)
        } else if opcode::is_within(op, Op::SampledImage, Op::ImageQuerySamples) {
            image::rewrite(self.ir, id, self.target)
        } else if opcode::is_wave(op) {
            self.waves.rewrite(self.ir, id)
        } else {
            arithmetic::rewrite(self.ir, id)
        }
    }
}
