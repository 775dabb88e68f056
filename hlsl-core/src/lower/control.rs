//! Statements, selections and switches, and the jumps out of them.
//!
//! SPIR-V can leave only the innermost loop or switch. A jump further out sets a flag, which is tested after each
//! construct on the way.

use spirv::{Op, SelectionControl};

use super::Lowerer;
use super::merge::{Edge, Join};
use super::slots::Mark;
use super::types::literal_words;
use super::value::Value;
use crate::ir::Operand::{self, Ref};
use crate::ir::{ConstructId, Id};
use crate::limits;
use crate::typed::{FlowControl, Stmt, Switch};
use crate::types::TypeId;

/// The most `OpSelect`s that replace a branch.
const MOST_SELECTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Loop,
    Switch,
    /// The one-case switches around an inlined function, an unrolled loop, and one iteration of that.
    Function,
    Unrolled,
    Iteration,
}

/// A construct that can be jumped out of.
pub struct Target {
    kind: Kind,
    construct: ConstructId,
    merge: Id,
    mark: Mark,
    outer_mark: Mark,
    breaks: Vec<Edge>,
    /// A loop's continue target, and the edges to it.
    pub continuing: (Id, Vec<Edge>),
    /// The slot that says that control is on its way to `merge` from further in.
    flag: usize,
    /// The targets further out that control may be on its way to when it gets to `merge`.
    passing: Vec<usize>,
}

impl<'p> Lowerer<'p> {
    pub(super) fn statements(&mut self, statements: &'p [Stmt]) {
        for statement in statements {
            if !self.ir.is_reachable() || !self.spend(1) {
                return;
            }
            match statement {
                &Stmt::Expr(expr) => drop(self.eval(expr)),
                &Stmt::Declare(local, init) => self.declare_local(local, init),
                &Stmt::InitializeStatic(global) => self.initialize_once(global),
                Stmt::If { condition, accept, reject, hint } => {
                    let condition = self.eval_id(*condition);
                    self.selection(condition, *hint, !reject.is_empty(), TypeId::VOID, &mut |this, taken| {
                        this.statements(if taken { accept } else { reject });
                        Value::Undefined
                    });
                }
                Stmt::Loop(statement) => self.loop_statement(statement),
                Stmt::Switch(switch) => self.switch(switch),
                Stmt::Break => self.leave(|kind| matches!(kind, Kind::Loop | Kind::Switch | Kind::Unrolled)),
                Stmt::Continue => self.continue_loop(),
                &Stmt::Discard(span) => {
                    self.ir.span = span;
                    self.discard();
                }
                &Stmt::Return { value, last } => {
                    self.set_result(value);
                    if !last {
                        self.leave(|kind| kind == Kind::Function);
                    }
                }
            }
        }
    }

    pub(super) fn is_in_loop(&self) -> bool {
        self.targets.iter().any(|target| target.kind == Kind::Loop)
    }

    /// Whether a construct can start here.
    pub(super) fn may_nest(&mut self) -> bool {
        if self.ir.nesting() >= limits::CONTROL_DEPTH {
            self.stop(format!(
                "with its calls inlined, this shader nests more than {} branches and loops",
                limits::CONTROL_DEPTH
            ));
        }
        self.ir.is_reachable() && !self.stopped
    }

    /// `arm` is told whether the condition holds, and gives a value of type `ty`.
    pub(super) fn branch(&mut self, condition: Id, ty: TypeId, arm: &mut dyn FnMut(&mut Self, bool) -> Value) -> Value {
        self.selection(condition, FlowControl::None, true, ty, arm)
    }

    pub(super) fn when(&mut self, condition: Id, work: &mut dyn FnMut(&mut Self)) {
        self.selection(condition, FlowControl::None, false, TypeId::VOID, &mut |this, taken| {
            if taken {
                work(this);
            }
            Value::Undefined
        });
    }

    fn selection(
        &mut self,
        condition: Id,
        hint: FlowControl,
        has_else: bool,
        ty: TypeId,
        arm: &mut dyn FnMut(&mut Self, bool) -> Value,
    ) -> Value {
        let keeps_all = self.options.unoptimized && ty == TypeId::VOID;
        if let Some(known) = self.ir.value(condition).filter(|_| !keeps_all) {
            return arm(self, known != 0);
        } else if !self.may_nest() {
            return Value::Undefined;
        }
        let (merge, accept) = (self.ir.label(), self.ir.label());
        let reject = if has_else { self.ir.label() } else { merge };
        let operands = [Ref(condition), Ref(accept), Ref(reject)];
        let (construct, header) =
            self.ir.open_selection(merge, selection_control(hint), Op::BranchConditional, &operands);
        let (mark, outer) = self.slots.open();
        let (mut edges, mut results) = (Vec::with_capacity(2), Vec::with_capacity(2));
        for (label, taken) in [(accept, true), (reject, false)] {
            if label == merge {
                edges.push(Edge { from: header, changes: Vec::new() });
                break;
            }
            self.ir.begin_arm(label);
            let result = arm(self, taken);
            if self.ir.is_reachable() {
                edges.push(Edge { from: self.ir.here(), changes: self.slots.changes(mark) });
                results.push(result);
                self.ir.jump(merge, construct);
            }
            self.slots.rewind();
        }
        self.slots.close(outer);
        let is_flat = hint != FlowControl::Keep
            && !self.options.unoptimized
            && self.is_cheap_to_select(&edges, &results)
            && self.ir.flatten();
        if !is_flat {
            self.ir.close(!edges.is_empty());
        }
        let labels: Vec<_> = edges.iter().map(|edge| edge.from).collect();
        self.merge_edges(edges, is_flat.then_some(condition));
        match ty {
            TypeId::VOID => Value::Undefined,
            _ => self.combine(if is_flat { Join::Select(condition) } else { Join::Phi(&labels) }, results, ty),
        }
    }

    fn is_cheap_to_select(&self, edges: &[Edge], results: &[Value]) -> bool {
        let [first, second] = edges else { return false };
        if first.changes.len() + second.changes.len() > 2 * MOST_SELECTS {
            return false;
        }
        let mut cost = if let [a, b] = results { self.selection_cost(a, b) } else { Some(0) };
        for (own, other, counts_shared) in [(first, second, true), (second, first, false)] {
            for (slot, value) in &own.changes {
                let shared = other.changes.iter().find(|change| change.0 == *slot);
                if shared.is_none() || counts_shared {
                    let rival = shared.map_or(self.slots.get(*slot), |change| &change.1);
                    cost = cost.zip(self.selection_cost(value, rival)).map(|(a, b)| a + b);
                }
            }
        }
        cost.is_some_and(|cost| cost <= MOST_SELECTS)
    }

    /// Runs `work` on the option whose descriptor `tag` names.
    pub(super) fn dispatch<T>(
        &mut self,
        tag: Id,
        options: &[(u32, T)],
        ty: TypeId,
        work: &mut dyn FnMut(&mut Self, &T) -> Value,
    ) -> Value {
        let (low, high) = options.split_at(options.len() / 2);
        if low.is_empty() {
            return work(self, &high[0].1);
        }
        let is_low = self.ir.with_number(Op::ULessThan, tag, high[0].0.into());
        self.selection(is_low, FlowControl::Keep, true, ty, &mut |this, taken| {
            this.dispatch(tag, if taken { low } else { high }, ty, work)
        })
    }

    pub(super) fn push_target(&mut self, kind: Kind, construct: ConstructId, merge: Id, continuing: Id) {
        let (mark, outer_mark) = self.slots.open();
        let flag = match kind {
            Kind::Loop | Kind::Switch => 0,
            _ => self.slots.push(Value::Id(self.ir.boolean(false)), TypeId::BOOL),
        };
        let (breaks, passing, continuing) = (Vec::new(), Vec::new(), (continuing, Vec::new()));
        self.targets.push(Target { kind, construct, merge, mark, outer_mark, breaks, continuing, flag, passing });
    }

    /// The way from here to a target.
    fn edge(&self, target: usize) -> Edge {
        Edge { from: self.ir.here(), changes: self.slots.changes(self.targets[target].mark) }
    }

    /// Records that the block is about to branch to the merge block of the innermost target.
    pub(super) fn add_break(&mut self) {
        let innermost = self.targets.len() - 1;
        if self.ir.is_reachable() {
            let edge = self.edge(innermost);
            self.targets[innermost].breaks.push(edge);
        }
    }

    fn break_innermost(&mut self) {
        self.add_break();
        if let Some(target) = self.targets.last() {
            self.ir.jump(target.merge, target.construct);
        }
    }

    /// Goes on after the innermost target.
    pub(super) fn pop_target(&mut self) {
        let Some(target) = self.targets.pop() else { return };
        self.slots.close(target.outer_mark);
        self.ir.close(!target.breaks.is_empty());
        self.merge_edges(target.breaks, None);
        for further in target.passing {
            let flag = self.slots.get(self.targets[further].flag).clone();
            let flag = self.id(&flag, TypeId::BOOL);
            self.when(flag, &mut |this| this.exit(further));
        }
    }

    fn leave(&mut self, is_wanted: impl Fn(Kind) -> bool) {
        if let Some(target) = self.targets.iter().rposition(|target| is_wanted(target.kind)) {
            self.exit(target);
        }
    }

    fn exit(&mut self, target: usize) {
        let innermost = self.targets.len() - 1;
        if target != innermost {
            *self.slots.get_mut(self.targets[target].flag) = Value::Id(self.ir.boolean(true));
            let passing = &mut self.targets[innermost].passing;
            if !passing.contains(&target) {
                passing.push(target);
            }
        }
        self.break_innermost();
    }

    pub(super) fn continue_loop(&mut self) {
        match self.targets.iter().rposition(|target| matches!(target.kind, Kind::Loop | Kind::Iteration)) {
            _ if !self.ir.is_reachable() => {}
            Some(at) if self.targets[at].kind == Kind::Loop => {
                let edge = self.edge(at);
                let target = &mut self.targets[at];
                target.continuing.1.push(edge);
                self.ir.jump(target.continuing.0, target.construct);
            }
            Some(at) => self.exit(at),
            None => {}
        }
    }

    /// Runs `work` in a switch of one case, so that it can be jumped out of.
    pub(super) fn breakable(&mut self, kind: Kind, work: impl FnOnce(&mut Self)) {
        if !self.may_nest() {
            return;
        }
        let (merge, only, zero) = (self.ir.label(), self.ir.label(), self.ir.uint(0));
        let (construct, _) = self.ir.open_selection(merge, 0, Op::Switch, &[Ref(zero), Ref(only)]);
        self.push_target(kind, construct, merge, Id::NONE);
        self.ir.begin_arm(only);
        work(self);
        self.break_innermost();
        self.pop_target();
    }

    fn switch(&mut self, switch: &'p Switch) {
        let selector = self.eval_id(switch.selector);
        switch.locals.iter().for_each(|&local| self.hoist_local(local));
        let default = switch.cases.iter().position(|case| case.is_default);
        if let Some(known) = self.ir.value(selector).filter(|_| !self.options.unoptimized) {
            let first = switch.cases.iter().position(|case| case.values.contains(&known)).or(default);
            return self.known_switch(&switch.cases[first.unwrap_or(switch.cases.len())..]);
        } else if !self.may_nest() {
            return;
        }
        let merge = self.ir.label();
        let labels: Vec<_> = switch.cases.iter().map(|_| self.ir.label()).collect();
        let mut operands: Vec<Operand> = vec![Ref(selector), Ref(default.map_or(merge, |at| labels[at]))];
        for (case, &label) in switch.cases.iter().zip(&labels).filter(|(case, _)| !case.is_default) {
            for &value in &case.values {
                operands.extend(literal_words(self.ir.inst(selector).scalar, value).chain([Ref(label)]));
            }
        }
        let (construct, header) = self.ir.open_selection(merge, selection_control(switch.hint), Op::Switch, &operands);
        self.push_target(Kind::Switch, construct, merge, Id::NONE);
        let innermost = self.targets.len() - 1;
        let direct = || Edge { from: header, changes: Vec::new() };
        self.targets[innermost].breaks.extend(default.is_none().then(direct));
        for (at, label) in labels.into_iter().enumerate() {
            let mut edges = vec![direct()];
            if self.ir.is_reachable() {
                edges.push(self.edge(innermost));
                self.ir.jump(label, construct);
            }
            self.slots.rewind();
            self.ir.begin_arm(label);
            self.merge_edges(edges, None);
            // naga misreads some cases that fall through, so there each case holds all the code that it runs.
            let count = if self.is_wgpu() { usize::MAX } else { 1 };
            switch.cases[at..].iter().take(count).for_each(|case| self.statements(&case.body));
            if self.is_wgpu() {
                self.break_innermost();
            }
        }
        self.break_innermost();
        self.pop_target();
    }

    /// A switch whose selector is constant, from the case that it chooses on.
    fn known_switch(&mut self, cases: &'p [crate::typed::Case]) {
        fn may_break(statement: &Stmt) -> bool {
            match statement {
                Stmt::If { accept, reject, .. } => accept.iter().chain(reject).any(may_break),
                _ => matches!(statement, Stmt::Break),
            }
        }
        let run = || cases.iter().flat_map(|case| &case.body).take_while(|statement| !matches!(statement, Stmt::Break));
        let work = |this: &mut Self| run().for_each(|statement| this.statements(std::slice::from_ref(statement)));
        if run().any(may_break) { self.breakable(Kind::Switch, work) } else { work(self) }
    }
}

fn selection_control(hint: FlowControl) -> u32 {
    match hint {
        FlowControl::None => SelectionControl::NONE,
        FlowControl::Flatten => SelectionControl::FLATTEN,
        FlowControl::Keep => SelectionControl::DONT_FLATTEN,
    }
    .bits()
}
