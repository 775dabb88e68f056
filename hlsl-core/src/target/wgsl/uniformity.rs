//! WGSL's uniformity analysis: whether all invocations of a workgroup can be shown to reach a statement together.
//!
//! It follows the specification's graph, on SSA values. A block's label stands for control being in that block. A local
//! array counts as one value for the whole function, so this may refuse more than a browser does, and never less.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{BuiltIn, Decoration, ExecutionModel, Op, StorageClass};

use crate::Target;
use crate::collect::CollectVec;
use crate::diagnostic::{Code, Report, Reports, Warning};
use crate::ir::{End, Id, Jump, Liveness, Module, Region, opcode};
use crate::source::Span;
use crate::target::wgpu::Survey;

/// What the writer has to do so that a browser takes the module.
#[derive(Default)]
pub struct Uniformity {
    /// The loads from `groupshared` memory that have to be `workgroupUniformLoad`s.
    pub loads: FxHashSet<Id>,
    /// A wave operation is used where control flow varies, and the options allow that.
    pub has_divergent_waves: bool,
}

/// Why something is not uniform.
struct Divergence {
    /// The branch that is nearest to what has to be uniform.
    branch: Option<Id>,
    source: Id,
    reason: &'static str,
}

struct Graph<'a> {
    module: &'a Module,
    survey: &'a Survey,
    /// What each node depends on beside its operands: a value on its block, a block on branches, a variable on stores.
    edges: FxHashMap<Id, Vec<Id>>,
    /// The nodes that have been shown to be uniform.
    uniform: FxHashSet<Id>,
}

/// How a region ends.
struct Outcome {
    /// What control at its end depends on.
    control: Vec<Id>,
    /// The most constructs beyond the innermost that a jump in it leaves or continues.
    reach: usize,
}

/// Reports the barriers and the wave operations that the target cannot have where they are.
pub fn check(
    module: &Module,
    live: &Liveness,
    survey: &Survey,
    body: &Region,
    target: Target,
    reports: &mut Reports,
) -> Uniformity {
    // naga asks nothing. But a barrier that did not wait for the group does so in WGSL, and may then never end.
    let needs_uniformity = |&id: &Id| match module.op(id) {
        Op::MemoryBarrier => true,
        op => target == Target::WebGpu && (op == Op::ControlBarrier || opcode::is_wave(op)),
    };
    let demanding = survey.code.iter().copied().filter(needs_uniformity).collect_vec();
    let mut uniformity = Uniformity::default();
    if demanding.is_empty() {
        return uniformity;
    }
    let mut graph = Graph { module, survey, edges: FxHashMap::default(), uniform: FxHashSet::default() };
    graph.add_region(live, body, Vec::new());
    let mut reported = FxHashSet::default();
    for id in demanding {
        let Err(divergence) = graph.require_uniform(id) else { continue };
        uniformity.has_divergent_waves |= opcode::is_wave(module.op(id));
        if reported.insert(span(module, id).start) {
            report(module, id, &divergence, reports);
        }
    }
    let is_shared_load = |&id: &Id| {
        module.op(id) == Op::Load && module.storage_class(module.operand(id, 0)) == Some(StorageClass::Workgroup)
    };
    uniformity.loads = graph.uniform.into_iter().filter(is_shared_load).collect();
    uniformity
}

fn span(module: &Module, id: Id) -> Span {
    module.span_of(id).unwrap_or_default()
}

fn report(module: &Module, id: Id, divergence: &Divergence, reports: &mut Reports) {
    let at = span(module, id);
    let (report, help): (&mut Report, _) = match module.op(id) {
        Op::ControlBarrier => (
            reports.error(Code::Wgpu, at, "browsers have no barriers where control flow may vary within the group"),
            "move the barrier out of the branch, or decide the branch by a constant buffer or `SV_GroupID`",
        ),
        Op::MemoryBarrier => (
            reports.error(Code::Wgpu, at, "WGSL has no barriers where control flow may vary within the group"),
            "each of WGSL's barriers waits for the whole group: move this one out of the branch",
        ),
        _ => (
            reports.warning(Warning::WgslDivergentWave, at, "browsers have no waves where control flow may vary"),
            "move the operation out of the branch, or allow this if any set of active lanes will do",
        ),
    };
    if let Some(branch) = divergence.branch {
        report.label(span(module, branch), "control flow depends on this condition");
    }
    report.label(span(module, divergence.source), divergence.reason).help(help);
}

impl Graph<'_> {
    /// `control` is what control at the region's start depends on.
    fn add_region(&mut self, live: &Liveness, region: &Region, control: Vec<Id>) -> Outcome {
        let module = self.module;
        let mut outcome = Outcome { control, reach: 0 };
        for step in region {
            let block = &module.blocks[step.block];
            self.edges.entry(block.label).or_default().append(&mut outcome.control);
            for &id in block.phis.iter().chain(&block.body).filter(|&&id| live.has(id)) {
                self.edges.insert(id, vec![block.label]);
                if module.op(id) == Op::Store && is_local(module, module.operand(id, 0)) {
                    self.edges.entry(module.root(module.operand(id, 0))).or_default().push(id);
                }
            }
            let after = self.add_end(live, block.label, block.terminator, &step.end);
            outcome = Outcome { control: after.control, reach: outcome.reach.max(after.reach) };
        }
        outcome
    }

    fn add_end(&mut self, live: &Liveness, label: Id, branch: Id, end: &End) -> Outcome {
        let decided = vec![label, branch];
        let arms = match end {
            End::If { accept, reject, .. } => {
                vec![self.add_region(live, accept, decided.clone()), self.add_region(live, reject, decided)]
            }
            End::Switch { cases, .. } => {
                cases.iter().map(|case| self.add_region(live, &case.body, decided.clone())).collect_vec()
            }
            End::Loop { body, continuing } => {
                let first = self.add_region(live, body, vec![label]);
                let second = self.add_region(live, continuing, first.control.clone());
                self.edges.entry(self.module.operand(branch, 0)).or_default().extend(&second.control);
                vec![first, second]
            }
            End::JumpIf { .. } => return Outcome { control: decided, reach: 0 },
            End::Jump(Jump::Exit(reach) | Jump::Continue(reach)) => {
                return Outcome { control: vec![label], reach: *reach };
            }
            End::Leave(_) if self.module.op(branch) != Op::Unreachable => {
                return Outcome { control: vec![label], reach: usize::MAX };
            }
            End::Jump(_) | End::Leave(_) => return Outcome { control: vec![label], reach: 0 },
        };
        // The invocations come together again, unless some can jump past the construct's end.
        match arms.iter().map(|arm| arm.reach).max() {
            Some(reach @ 1..) => {
                Outcome { control: arms.into_iter().flat_map(|arm| arm.control).collect_vec(), reach: reach - 1 }
            }
            _ => Outcome { control: vec![label], reach: 0 },
        }
    }

    /// What has to be uniform for an instruction: control, and a shuffle's distance.
    fn demands(&self, id: Id) -> Vec<Id> {
        let mut demands = self.edges[&id].clone();
        if opcode::is_within(self.module.op(id), Op::GroupNonUniformShuffleXor, Op::GroupNonUniformShuffleDown) {
            demands.push(self.module.operand(id, 2));
        }
        demands
    }

    /// Searches, nearest first, all that an instruction's control flow depends on.
    fn require_uniform(&mut self, id: Id) -> Result<(), Divergence> {
        let module = self.module;
        let mut seen = FxHashSet::default();
        let mut pending: VecDeque<_> = self.demands(id).into_iter().map(|node| (node, None)).collect();
        while let Some((node, mut branch)) = pending.pop_front() {
            if self.uniform.contains(&node) || !seen.insert(node) {
                continue;
            }
            if let Some(reason) = self.why_it_varies(node) {
                return Err(Divergence { branch, source: node, reason });
            }
            if matches!(module.op(node), Op::BranchConditional | Op::Switch) {
                let condition = module.operand(node, 0);
                branch = branch.or(Some(condition));
                pending.push_back((condition, branch));
                continue;
            }
            let edges = self.edges.get(&node).into_iter().flatten().copied();
            pending.extend(module.references(node).chain(edges).map(|next| (next, branch)));
        }
        self.uniform.extend(seen);
        Ok(())
    }

    /// What to say of a value that can differ between invocations even if its operands do not.
    fn why_it_varies(&self, id: Id) -> Option<&'static str> {
        let module = self.module;
        match module.op(id) {
            Op::Load => self.why_memory_varies(module.root(module.operand(id, 0))),
            Op::ImageRead if self.is_writable(module.handle_root(module.operand(id, 0))) => {
                Some("it depends on this texel, which other invocations can write")
            }
            op if opcode::is_atomic(op) => Some("it depends on the result of this atomic operation"),
            op if opcode::is_wave(op) => Some("it depends on this result, which differs between waves"),
            Op::ImageSampleImplicitLod | Op::ImageSampleDrefImplicitLod => Some("it depends on this sample"),
            op if opcode::is_derivative(op) => Some("it depends on this derivative"),
            op if super::ray_query::is_ray_query(op) => Some("it depends on this ray query"),
            _ => None,
        }
    }

    fn why_memory_varies(&self, variable: Id) -> Option<&'static str> {
        use BuiltIn::{NumSubgroups, NumWorkgroups, SubgroupSize, WorkgroupId};
        match self.module.storage_class(variable)? {
            StorageClass::Input | StorageClass::Output => {
                let builtin = self.survey.decoration(variable, Decoration::BuiltIn).and_then(BuiltIn::from_u32);
                let is_uniform = matches!(builtin, Some(WorkgroupId | NumWorkgroups | NumSubgroups | SubgroupSize))
                    && self.module.entry_points[0].model != ExecutionModel::Fragment;
                (!is_uniform).then_some("it depends on this input, which differs between invocations")
            }
            StorageClass::StorageBuffer | StorageClass::TaskPayloadWorkgroupEXT if self.is_writable(variable) => {
                Some("it depends on this value, which other invocations can write")
            }
            _ => None,
        }
    }

    fn is_writable(&self, variable: Id) -> bool {
        self.survey.decoration(variable, Decoration::NonWritable).is_none()
    }
}

fn is_local(module: &Module, pointer: Id) -> bool {
    matches!(module.storage_class(module.root(pointer)), Some(StorageClass::Function | StorageClass::Private))
}
