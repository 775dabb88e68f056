//! Statements, and branches on a condition or on which resource a value is.

use std::ops::Range;

use spirv::{Op, SelectionControl};

use super::Lowerer;
use super::merge::{Edge, Join};
use super::place::{Place, PlaceInResource};
use super::value::{Choice, Resource, Value, query_tag, tag_of};
use crate::collect::CollectVec;
use crate::ir::Operand::Ref;
use crate::ir::{Id, Opened};
use crate::limits;
use crate::typed::{FlowControl, Stmt};
use crate::types::TypeId;

/// The most lanes that are selected in place of a branch. A GPU selects each by itself.
const MOST_SELECTS: usize = 12;

/// Lowers one arm of a selection. It is told whether the condition holds, and gives the selection's value.
type Arm<'a, 'p> = &'a mut dyn FnMut(&mut Lowerer<'p>, bool) -> Value;

/// An `if`, or an expression that works like one.
#[derive(Clone, Copy)]
pub struct Selection {
    pub condition: Id,
    pub hint: FlowControl,
    pub has_else: bool,
    /// The type of the value that each arm gives.
    pub ty: TypeId,
}

/// The `SelectionControl` word for `[flatten]` or `[branch]`.
pub fn selection_control(hint: FlowControl) -> u32 {
    let control = match hint {
        FlowControl::None => SelectionControl::NONE,
        FlowControl::Flatten => SelectionControl::FLATTEN,
        FlowControl::Keep => SelectionControl::DONT_FLATTEN,
    };
    control.bits()
}

impl<'p> Lowerer<'p> {
    /// Lowers statements, as far as control can get.
    pub(super) fn statements(&mut self, statements: &'p [Stmt]) {
        // The expressions within check this against the limit.
        self.depth += 1;
        let enclosing = self.record_block(statements);
        self.sequence(statements, enclosing.is_some());
        if let Some(enclosing) = enclosing {
            self.record_end(enclosing);
        }
        self.depth -= 1;
    }

    /// The same, within a block that has been begun. `is_recorded` says whether a debugger is told of it.
    pub(super) fn sequence(&mut self, statements: &'p [Stmt], is_recorded: bool) {
        for (position, statement) in statements.iter().enumerate() {
            if !self.ir.is_reachable() || !self.spend(1) {
                break;
            }
            if let Some(flag) = self.flag_of_pending_jump() {
                return self.unless_jumped(flag, &statements[position..], is_recorded);
            }
            if is_recorded {
                self.record_statement_start(statement);
            }
            match *statement {
                Stmt::Expr(expr) => {
                    self.eval(expr);
                }
                Stmt::Declare(local, init) => self.declare_local(local, init),
                Stmt::InitializeStatic(global) => self.initialize_once(global),
                Stmt::If { condition, ref accept, ref reject, hint } => {
                    self.if_statement(condition, accept, reject, hint)
                }
                Stmt::Loop(ref statement) => self.loop_statement(statement),
                Stmt::Switch(ref switch) => self.switch(switch),
                Stmt::Break => self.break_statement(),
                Stmt::Continue => self.continue_loop(),
                Stmt::Discard(span) => {
                    self.ir.span = span;
                    self.discard();
                }
                Stmt::Return { value, last } => {
                    if let Some(value) = value {
                        *self.slots.get_mut(self.frame().result) = self.eval(value);
                    }
                    if !last {
                        self.return_early();
                    }
                }
            }
            if is_recorded {
                self.record_statement_end(statement);
            }
        }
    }

    /// Whether a construct can start here.
    pub(super) fn may_nest(&mut self) -> bool {
        if limits::CONTROL_DEPTH.is_exceeded_by(self.ir.nesting() + 1) {
            let most = limits::CONTROL_DEPTH;
            self.stop(format!("with its calls inlined, this shader nests more than {most} branches and loops"));
        }
        self.ir.is_reachable() && !self.stopped
    }

    /// `arm` is told whether the condition holds, and gives a value of type `ty`.
    pub(super) fn branch(&mut self, condition: Id, ty: TypeId, arm: Arm<'_, 'p>) -> Value {
        self.selection(Selection { condition, hint: FlowControl::None, has_else: true, ty }, arm)
    }

    /// What `work` builds runs only if the condition holds.
    pub(super) fn when(&mut self, condition: Id, work: &mut dyn FnMut(&mut Self)) {
        let selection = Selection { condition, hint: FlowControl::None, has_else: false, ty: TypeId::VOID };
        self.selection(selection, &mut |this, taken| {
            if taken {
                work(this);
            }
            Value::Undefined
        });
    }

    /// Branches to `arm` for each side, or computes both and selects.
    pub(super) fn selection(&mut self, selection: Selection, arm: Arm<'_, 'p>) -> Value {
        let Selection { condition, hint, has_else, ty } = selection;
        let keeps_dead_arms = self.options.unoptimized && ty == TypeId::VOID;
        if !keeps_dead_arms && let Some(known) = self.ir.value(condition) {
            return arm(self, known != 0);
        }
        if !self.may_nest() {
            return Value::Undefined;
        }
        let merge = self.ir.label();
        let accept = self.ir.label();
        let reject = if has_else { self.ir.label() } else { merge };
        let operands = [Ref(condition), Ref(accept), Ref(reject)];
        let Opened { construct, entry: header } =
            self.ir.open_selection(merge, selection_control(hint), Op::BranchConditional, &operands);

        let start = self.slots.open();
        let mut edges = Vec::with_capacity(2);
        let mut results = Vec::with_capacity(2);
        for (label, taken) in [(accept, true), (reject, false)] {
            if label == merge {
                edges.push(Edge::unchanged(header));
                break;
            }
            self.ir.begin_arm(label);
            let result = arm(self, taken);
            if self.ir.is_reachable() {
                edges.push(self.edge_since(start));
                results.push(result);
                self.ir.jump(merge, construct);
            }
            self.slots.rewind();
        }
        self.slots.close();

        let may_flatten =
            hint != FlowControl::Keep && !self.options.unoptimized && self.is_cheap_to_select(&edges, &results);
        let labels = edges.iter().map(|edge| edge.from).collect_vec();
        let join = if may_flatten && self.ir.flatten() {
            Join::Select(condition)
        } else {
            self.ir.close(!edges.is_empty());
            Join::Phi(&labels)
        };
        self.merge_changes(join, edges);
        if ty == TypeId::VOID { Value::Undefined } else { self.combine(join, results, ty) }
    }

    /// Whether a few `OpSelect`s can choose between all that the two arms of a selection compute.
    fn is_cheap_to_select(&self, edges: &[Edge], results: &[Value]) -> bool {
        let [accept, reject] = edges else { return false };
        if accept.changes.len() + reject.changes.len() > 2 * MOST_SELECTS {
            return false;
        }
        self.count_selects(accept, reject, results).is_some_and(|count| count <= MOST_SELECTS)
    }

    fn count_selects(&self, accept: &Edge, reject: &Edge, results: &[Value]) -> Option<usize> {
        let mut count = 0;
        if let [accepted, rejected] = results {
            count += self.selection_cost(accepted, rejected)?;
        }
        for change in &accept.changes {
            let rejected = reject.value_of(change.slot).unwrap_or(self.slots.get(change.slot));
            count += self.selection_cost(&change.value, rejected)?;
        }
        for change in &reject.changes {
            if accept.value_of(change.slot).is_none() {
                count += self.selection_cost(&change.value, self.slots.get(change.slot))?;
            }
        }
        Some(count)
    }

    /// Branches to `work` for each resource that a choice can be. It gives a value of type `ty`.
    pub(super) fn dispatch_resource(
        &mut self,
        choice: &Choice<Resource>,
        ty: TypeId,
        work: &mut dyn FnMut(&mut Self, Resource) -> Value,
    ) -> Value {
        let tags = choice.options.iter().map(|option| tag_of(option.descriptor)).collect_vec();
        self.dispatch(choice.tag, &tags, 0..tags.len(), ty, &mut |this, chosen| work(this, choice.options[chosen]))
    }

    /// Branches to `work` for each place that a choice can be. It gives a value of type `ty`.
    pub(super) fn dispatch_place(
        &mut self,
        choice: &Choice<PlaceInResource>,
        ty: TypeId,
        work: &mut dyn FnMut(&mut Self, &Place) -> Value,
    ) -> Value {
        let tags = choice.options.iter().map(|option| tag_of(option.descriptor)).collect_vec();
        self.dispatch(choice.tag, &tags, 0..tags.len(), ty, &mut |this, chosen| {
            work(this, &choice.options[chosen].place)
        })
    }

    /// Branches to `work` for each ray query that a choice can be. It gives a value of type `ty`.
    pub(super) fn dispatch_query(
        &mut self,
        choice: &Choice<Id>,
        ty: TypeId,
        work: &mut dyn FnMut(&mut Self, Id) -> Value,
    ) -> Value {
        let tags = choice.options.iter().map(|&query| query_tag(query)).collect_vec();
        self.dispatch(choice.tag, &tags, 0..tags.len(), ty, &mut |this, chosen| work(this, choice.options[chosen]))
    }

    /// A binary search at run time for `tag` among `tags[candidates]`. `work` gets the position that is found.
    fn dispatch(
        &mut self,
        tag: Id,
        tags: &[u32],
        candidates: Range<usize>,
        ty: TypeId,
        work: &mut dyn FnMut(&mut Self, usize) -> Value,
    ) -> Value {
        if candidates.len() == 1 {
            return work(self, candidates.start);
        }
        let middle = candidates.start + candidates.len() / 2;
        let condition = self.ir.with_number(Op::ULessThan, tag, tags[middle].into());
        self.selection(Selection { condition, hint: FlowControl::Keep, has_else: true, ty }, &mut |this, is_below| {
            let half = if is_below { candidates.start..middle } else { middle..candidates.end };
            this.dispatch(tag, tags, half, ty, work)
        })
    }
}
