//! `break`, `continue` and `return`, and the constructs that they leave.
//!
//! SPIR-V can leave only the innermost loop or switch. A jump further out sets a flag, which is tested after each
//! construct on the way.

use spirv::Op;

use super::Lowerer;
use super::merge::Edge;
use super::slots::{Checkpoint, SlotId};
use super::value::Value;
use crate::ir::Operand::Ref;
use crate::ir::{ConstructId, Id};
use crate::types::TypeId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetKind {
    /// A SPIR-V loop, with its continue target.
    Loop {
        continuing: Id,
    },
    Switch,
    /// The switch of one case around an inlined function.
    Function,
    /// The switch of one case around an unrolled loop.
    Unrolled,
    /// The switch of one case around one iteration of an unrolled loop.
    Iteration,
}

/// A construct that can be jumped out of.
pub struct JumpTarget {
    kind: TargetKind,
    construct: ConstructId,
    merge: Id,
    start: Checkpoint,
    /// The edges to `merge`.
    breaks: Vec<Edge>,
    /// The edges to a loop's continue target.
    continues: Vec<Edge>,
    /// Says that control is on its way to `merge` from further in. Nothing jumps that way to a loop or a switch.
    flag: Option<SlotId>,
    /// The targets further out that control may be on its way to when it gets to `merge`, by their depth.
    passing_to: Vec<usize>,
}

impl Lowerer<'_> {
    /// Makes a construct that has just been opened the innermost target.
    pub(super) fn push_target(&mut self, kind: TargetKind, construct: ConstructId, merge: Id) {
        let start = self.slots.open();
        let flag = match kind {
            TargetKind::Loop { .. } | TargetKind::Switch => None,
            _ => Some(self.slots.push(Value::Id(self.ir.boolean(false)), TypeId::BOOL)),
        };
        self.targets.push(JumpTarget {
            kind,
            construct,
            merge,
            start,
            breaks: Vec::new(),
            continues: Vec::new(),
            flag,
            passing_to: Vec::new(),
        });
    }

    /// Closes the innermost target, and goes on in its merge block.
    pub(super) fn pop_target(&mut self) {
        let target = self.targets.pop().expect("a target is open");
        self.slots.close();
        self.ir.close(!target.breaks.is_empty());
        self.merge_edges(target.breaks);
        for depth in target.passing_to {
            let flag = self.slots.get(self.flag_of(depth)).clone();
            let is_passing = self.id(&flag, TypeId::BOOL);
            self.when(is_passing, &mut |this| this.jump_out_of(depth));
        }
    }

    fn innermost_target(&mut self) -> &mut JumpTarget {
        self.targets.last_mut().expect("a target is open")
    }

    fn flag_of(&self, depth: usize) -> SlotId {
        self.targets[depth].flag.expect("a loop or a switch is left only from directly within it")
    }

    /// An edge from here, with what has been written since the innermost target started.
    pub(super) fn edge_in_target(&mut self) -> Edge {
        let start = self.innermost_target().start;
        self.edge_since(start)
    }

    /// Records an edge to the merge block of the innermost target.
    pub(super) fn add_break_edge(&mut self, edge: Edge) {
        self.innermost_target().breaks.push(edge);
    }

    /// Records that this block is about to branch to the merge block of the innermost target.
    pub(super) fn add_break(&mut self) {
        if self.ir.is_reachable() {
            let edge = self.edge_in_target();
            self.add_break_edge(edge);
        }
    }

    /// Branches to the merge block of the innermost target.
    pub(super) fn break_innermost(&mut self) {
        self.add_break();
        let JumpTarget { merge, construct, .. } = *self.innermost_target();
        self.ir.jump(merge, construct);
    }

    /// The edges to the continue target of the innermost target, which is a loop.
    pub(super) fn take_continues(&mut self) -> Vec<Edge> {
        std::mem::take(&mut self.innermost_target().continues)
    }

    /// Leaves the innermost loop or `switch` of the source.
    pub(super) fn break_statement(&mut self) {
        let is_breakable = |kind| matches!(kind, TargetKind::Loop { .. } | TargetKind::Switch | TargetKind::Unrolled);
        if let Some(depth) = self.find_target(is_breakable) {
            self.jump_out_of(depth);
        }
    }

    /// Leaves the function that is being inlined.
    pub(super) fn return_early(&mut self) {
        if let Some(depth) = self.find_target(|kind| kind == TargetKind::Function) {
            self.jump_out_of(depth);
        }
    }

    /// Ends this iteration of the innermost loop of the source.
    pub(super) fn continue_loop(&mut self) {
        if !self.ir.is_reachable() {
            return;
        }
        let is_iteration = |kind| matches!(kind, TargetKind::Loop { .. } | TargetKind::Iteration);
        let Some(depth) = self.find_target(is_iteration) else { return };
        let TargetKind::Loop { continuing } = self.targets[depth].kind else { return self.jump_out_of(depth) };
        let edge = self.edge_since(self.targets[depth].start);
        let target = &mut self.targets[depth];
        target.continues.push(edge);
        self.ir.jump(continuing, target.construct);
    }

    /// The depth of the innermost target of a kind. The checker has seen to it that there is one.
    fn find_target(&mut self, is_wanted: impl Fn(TargetKind) -> bool) -> Option<usize> {
        let depth = self.targets.iter().rposition(|target| is_wanted(target.kind));
        if depth.is_none() {
            self.bug("a jump has no target");
        }
        depth
    }

    fn jump_out_of(&mut self, depth: usize) {
        if depth + 1 < self.targets.len() {
            *self.slots.get_mut(self.flag_of(depth)) = Value::Id(self.ir.boolean(true));
            let passing_to = &mut self.innermost_target().passing_to;
            if !passing_to.contains(&depth) {
                passing_to.push(depth);
            }
        }
        self.break_innermost();
    }

    /// Runs `work` in a switch of one case, so that it can be jumped out of.
    fn breakable(&mut self, kind: TargetKind, work: impl FnOnce(&mut Self)) {
        if !self.may_nest() {
            return;
        }
        let merge = self.ir.label();
        let only_case = self.ir.label();
        let selector = self.ir.uint(0);
        let (construct, _) = self.ir.open_selection(merge, 0, Op::Switch, &[Ref(selector), Ref(only_case)]);
        self.push_target(kind, construct, merge);
        self.ir.begin_arm(only_case);
        work(self);
        self.break_innermost();
        self.pop_target();
    }

    /// Runs `work`, in a switch of one case only if something in it jumps out.
    pub(super) fn breakable_if(&mut self, is_left: bool, kind: TargetKind, work: impl FnOnce(&mut Self)) {
        if is_left { self.breakable(kind, work) } else { work(self) }
    }
}
