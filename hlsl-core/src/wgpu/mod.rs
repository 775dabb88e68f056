//! Turns a lowered module into one that computes the same within the part of SPIR-V that naga reads correctly.
//!
//! What has no such form is refused first, at the source of its instruction. `docs/wgpu.md` lists both kinds.

mod arithmetic;
mod audit;
mod constant;
mod decorations;
mod image;
mod interface;
mod memory;
mod wave;
mod words;

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{ExecutionMode, ExecutionModel, Op, StorageClass};

pub use self::audit::check_features;
use self::decorations::Decorations;
use crate::diagnostic::{Code, Reports};
use crate::ir::Operand::Ref;
use crate::ir::{Id, Liveness, Module, Rewritten, flag};
use crate::source::Span;
use crate::types::Scalar;

struct Adapter<'a> {
    ir: &'a mut Module,
    reports: &'a mut Reports,
    refused: FxHashSet<(u32, &'static str)>,
    decorations: Decorations,
    /// The live global variables and the live instructions of the blocks, as lowering left them.
    variables: Vec<Id>,
    code: Vec<Id>,
    sizes: memory::Sizes,
    /// The variables that have become arrays of words.
    word_arrays: FxHashMap<Id, words::Words>,
    /// The stage variables that have become private, each with those that stand for its rows.
    split: Vec<(Id, StorageClass, Vec<Id>)>,
    lane_index: Option<Id>,
}

/// `module` has one entry point. `wider_inputs` names the inputs whose outputs have more lanes, and how many.
/// Returns what is live afterwards, or `None` after an error.
pub fn adapt(ir: &mut Module, live: &Liveness, wider_inputs: &[(Id, u32)], reports: &mut Reports) -> Option<Liveness> {
    let (blocks, errors) = (ir.live_blocks(live), reports.error_count());
    let code = blocks.iter().flat_map(|&block| &ir.blocks[block as usize].body);
    let mut adapter = Adapter {
        code: code.copied().filter(|&id| live.has(id)).collect(),
        variables: ir.globals.iter().copied().filter(|&id| live.has(id) && ir.op(id) == Op::Variable).collect(),
        decorations: Decorations::of(ir),
        ir,
        reports,
        refused: FxHashSet::default(),
        sizes: memory::Sizes::default(),
        word_arrays: FxHashMap::default(),
        split: Vec::new(),
        lane_index: None,
    };
    adapter.audit(live);
    if adapter.reports.error_count() == errors {
        adapter.adapt_declarations(live, wider_inputs);
        adapter.adapt_code(&blocks, live);
    }
    if reports.error_count() > errors {
        return None;
    }
    constant::demote(ir);
    ir.move_variables_last();
    Some(ir.sweep(false, false))
}

impl Adapter<'_> {
    fn adapt_declarations(&mut self, live: &Liveness, wider_inputs: &[(Id, u32)]) {
        self.choose_word_arrays();
        self.declare_image_uses();
        self.split_stage_variables(wider_inputs);
        let filler = self.ir.numeric(Scalar::U32, 1);
        for id in self.ir.globals.clone() {
            if self.ir.op(id) == Op::TypeStruct && self.ir.operands(id).is_empty() && live.has(id) {
                self.ir.set_operands(id, &[Ref(filler)]);
            }
        }
        self.ir.globals.sort_by_key(|&id| id != filler);
        // naga works out by itself which indices are not uniform.
        self.ir.ids().for_each(|id| self.ir.clear_flag(id, flag::NON_UNIFORM));
        self.ir.requirements.retain(|(_, requirement)| !audit::is_about_uniformity(requirement));
        self.ir.entry_points[0].modes.retain(|mode| !is_only_a_hint(mode[0].word()));
    }

    fn adapt_code(&mut self, blocks: &[u32], live: &Liveness) {
        let mut replaced = Vec::new();
        for &block in blocks {
            let body = self.ir.reopen(block);
            if block == blocks[0] {
                self.copy_stage_variables(StorageClass::Input);
            }
            for id in body {
                self.ir.span = self.span_of(id);
                let fate = if live.has(id) { self.instruction(id) } else { Rewritten::Dropped };
                self.ir.settle(id, &fate);
                if let Rewritten::As(value) = fate {
                    replaced.push((id, value));
                }
            }
            let terminator = self.ir.blocks[block as usize].terminator;
            match self.ir.op(terminator) {
                Op::Return => self.copy_stage_variables(StorageClass::Output),
                Op::Switch if live.has(terminator) => self.narrow_switch(terminator),
                _ => {}
            }
        }
        self.ir.substitute(&replaced);
    }

    fn instruction(&mut self, id: Id) -> Rewritten {
        match self.ir.op(id) {
            Op::AccessChain | Op::Load | Op::Store | Op::ArrayLength => self.memory_access(id),
            op if is_within(op, Op::AtomicLoad, Op::AtomicXor) => self.memory_access(id),
            op if is_within(op, Op::SampledImage, Op::ImageQuerySamples) => self.image_access(id),
            op if is_within(op, Op::GroupNonUniformElect, Op::GroupNonUniformQuadSwap) => self.wave(id),
            _ => self.arithmetic(id).map_or(Rewritten::Kept, Rewritten::As),
        }
    }

    fn span_of(&self, id: Id) -> Span {
        self.ir.spans.as_ref().map_or(Span::default(), |spans| spans[id.index()])
    }

    fn model(&self) -> ExecutionModel {
        self.ir.entry_points[0].model
    }

    /// Whether the invocations of a workgroup lie in several rows.
    fn has_several_rows(&self) -> bool {
        let mut modes = self.ir.entry_points[0].modes.iter();
        modes.any(|mode| mode[0].word() == ExecutionMode::LocalSize as u32 && mode[2..].iter().any(|it| it.word() > 1))
    }

    /// `what` completes "wgpu has no".
    fn refuse(&mut self, id: Id, (what, help): audit::Refusal) {
        let span = self.span_of(id);
        if self.refused.insert((span.start, what)) {
            self.reports.error(Code::Wgpu, span, format!("wgpu has no {what}")).help(help);
        }
    }

    /// A copy that is defined in this block. For a few operands, naga does not look whether they are in scope.
    fn copy_here(&mut self, id: Id, operand: usize) {
        let value = self.ir.operand(id, operand);
        let copy = self.ir.ordered(Op::CopyObject, self.ir.type_of(value), &[Ref(value)]);
        self.ir.set_operand(id, operand, copy);
    }
}

fn is_within(op: Op, first: Op, last: Op) -> bool {
    (first as u32..=last as u32).contains(&(op as u32))
}

/// Without these the results are the same. The audit has refused derivatives in a workgroup.
fn is_only_a_hint(mode: u32) -> bool {
    use ExecutionMode::*;
    let mode = ExecutionMode::from_u32(mode);
    matches!(mode, Some(DepthGreater | DepthLess | DepthUnchanged | DerivativeGroupLinearKHR | DerivativeGroupQuadsKHR))
}
