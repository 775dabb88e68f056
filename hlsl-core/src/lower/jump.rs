//! `break`, `continue` and `return`, and the constructs that they leave.
//!
//! SPIR-V can leave only the innermost loop or switch. A jump further out sets a flag, which is tested after each
//! construct on the way. A jump that leaves neither is no branch at all, if `skip.rs` allows that.

use spirv::Op;

use super::Lowerer;
use super::merge::Edge;
use super::slots::{Checkpoint, SlotId};
use super::value::Value;
use crate::ir::Operand::Ref;
use crate::ir::{ConstructId, Id};
use crate::types::TypeId;

/// What a jump leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetKind {
    /// A SPIR-V loop, with its continue target.
    Loop {
        continuing: Id,
    },
    Switch,
    /// An inlined function.
    Function,
    /// An unrolled loop.
    Unrolled,
    /// One iteration of a loop, which `continue` leaves.
    Iteration,
}

/// Code that can be jumped out of.
pub struct JumpTarget {
    kind: TargetKind,
    /// Says that control is on its way to the end. Nothing jumps that way out of a loop or a `switch` of SPIR-V's own.
    flag: Option<SlotId>,
    /// `None` if a jump only sets the flag, and the rest of the code is skipped.
    construct: Option<Construct>,
}

/// A loop or a switch, and the branches out of it.
struct Construct {
    id: ConstructId,
    merge: Id,
    start: Checkpoint,
    /// The edges to `merge`.
    breaks: Vec<Edge>,
    /// The edges to a loop's continue target.
    continues: Vec<Edge>,
    /// The targets further out that control may be on its way to when it gets to `merge`, by their depth.
    passing_to: Vec<usize>,
}

impl Lowerer<'_> {
    /// Makes a construct that has just been opened the innermost target.
    pub(super) fn push_target(&mut self, kind: TargetKind, construct: ConstructId, merge: Id) {
        let start = self.slots.open();
        let flag = match kind {
            TargetKind::Loop { .. } | TargetKind::Switch => None,
            _ => Some(self.new_flag()),
        };
        let construct = Construct {
            id: construct,
            merge,
            start,
            breaks: Vec::new(),
            continues: Vec::new(),
            passing_to: Vec::new(),
        };
        self.targets.push(JumpTarget { kind, flag, construct: Some(construct) });
    }

    /// Closes the innermost target, and goes on in its merge block.
    pub(super) fn pop_target(&mut self) {
        let target = self.targets.pop().and_then(|target| target.construct).expect("a construct is open");
        self.slots.close();
        self.ir.close(!target.breaks.is_empty());
        self.merge_edges(target.breaks);
        for depth in target.passing_to {
            let flag = self.slots.get(self.flag_of(depth)).clone();
            let is_passing = self.id(&flag, TypeId::BOOL);
            self.when(is_passing, &mut |this| this.jump_out_of(depth));
        }
    }

    fn innermost_construct(&mut self) -> &mut Construct {
        self.targets.iter_mut().rev().find_map(|target| target.construct.as_mut()).expect("a construct is open")
    }

    fn new_flag(&mut self) -> SlotId {
        self.slots.push(Value::Id(self.ir.boolean(false)), TypeId::BOOL)
    }

    fn set_flag(&mut self, depth: usize) {
        *self.slots.get_mut(self.flag_of(depth)) = Value::Id(self.ir.boolean(true));
    }

    fn flag_of(&self, depth: usize) -> SlotId {
        self.targets[depth].flag.expect("a loop or a switch is left only from directly within it")
    }

    /// An edge from here, with what has been written since the innermost target started.
    pub(super) fn edge_in_target(&mut self) -> Edge {
        let start = self.innermost_construct().start;
        self.edge_since(start)
    }

    /// Records an edge to the merge block of the innermost target.
    pub(super) fn add_break_edge(&mut self, edge: Edge) {
        self.innermost_construct().breaks.push(edge);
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
        let Construct { merge, id, .. } = *self.innermost_construct();
        self.ir.jump(merge, id);
    }

    /// The edges to the continue target of the innermost target, which is a loop.
    pub(super) fn take_continues(&mut self) -> Vec<Edge> {
        std::mem::take(&mut self.innermost_construct().continues)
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
        let Some(Construct { id, start, .. }) = self.targets[depth].construct else { return };
        let edge = self.edge_since(start);
        if let Some(construct) = &mut self.targets[depth].construct {
            construct.continues.push(edge);
        }
        self.ir.jump(continuing, id);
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
        // The code up to the outermost construct on the way is skipped, and that construct is branched out of.
        let mut outermost = depth;
        while outermost < self.targets.len() && self.targets[outermost].construct.is_none() {
            self.set_flag(outermost);
            outermost += 1;
        }
        if outermost == self.targets.len() {
            return;
        }
        if self.targets[outermost + 1..].iter().any(|target| target.construct.is_some()) {
            self.set_flag(depth);
            let passing_to = &mut self.innermost_construct().passing_to;
            if !passing_to.contains(&depth) {
                passing_to.push(depth);
            }
        }
        self.break_innermost();
    }

    /// Starts code that can be jumped out of. Unless it can be skipped, it is in a switch of one case.
    fn open_breakable(&mut self, kind: TargetKind) {
        if self.may_skip() {
            let flag = Some(self.new_flag());
            return self.targets.push(JumpTarget { kind, flag, construct: None });
        }
        let merge = self.ir.label();
        let only_case = self.ir.label();
        let selector = self.ir.uint(0);
        let construct = self.ir.open_selection(merge, 0, Op::Switch, &[Ref(selector), Ref(only_case)]).construct;
        self.push_target(kind, construct, merge);
        self.ir.begin_arm(only_case);
    }

    fn close_breakable(&mut self) {
        if let Some(&JumpTarget { flag: Some(flag), construct: None, .. }) = self.targets.last() {
            self.targets.pop();
            return self.slots.release_from(flag);
        }
        self.break_innermost();
        self.pop_target();
    }

    /// Runs `work`, which can be jumped out of if `is_left` says so.
    pub(super) fn breakable_if(&mut self, is_left: bool, kind: TargetKind, work: impl FnOnce(&mut Self)) {
        if !is_left {
            work(self);
        } else if self.may_nest() {
            self.open_breakable(kind);
            work(self);
            self.close_breakable();
        }
    }

    /// The flag of the innermost target, if a jump may have set it and so the code from here on has to test it.
    #[inline(always)]
    pub(super) fn flag_of_pending_jump(&self) -> Option<SlotId> {
        let [.., JumpTarget { flag: Some(flag), construct: None, .. }] = self.targets[..] else { return None };
        match *self.slots.get(flag) {
            Value::Id(has_jumped) if matches!(self.ir.op(has_jumped), Op::ConstantFalse) => None,
            _ => Some(flag),
        }
    }
}
