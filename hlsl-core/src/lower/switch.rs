//! The `switch` statement.

use spirv::Op;

use super::Lowerer;
use super::control::{Selection, selection_control};
use super::jump::TargetKind;
use super::merge::Edge;
use super::skip::DEEPEST_SKIP;
use super::types::literal_words;
use super::value::Value;
use crate::collect::{CollectVec, PushAll};
use crate::ir::Operand::Ref;
use crate::ir::{Id, Opened};
use crate::typed::{Case, FlowControl, Stmt, Switch};
use crate::types::TypeId;

/// The most labels of a `switch` that becomes a chain unasked. A driver may have a table of jumps for more.
const MOST_CHAINED_CASES: usize = 8;

/// A `switch` that is lowered as a chain of `else if`.
#[derive(Clone, Copy)]
struct Chain<'p> {
    selector: Id,
    hint: FlowControl,
    /// The statements of its `default`.
    otherwise: &'p [Stmt],
}

impl<'p> Lowerer<'p> {
    /// Lowers a `switch`. With a constant selector, only the cases that run are built.
    pub(super) fn switch(&mut self, switch: &'p Switch) {
        let selector = self.eval_id(switch.selector);
        for &local in &switch.locals {
            self.hoist_local(local);
        }
        let default = switch.cases.iter().position(|case| case.is_default);
        if !self.options.unoptimized
            && let Some(known) = self.ir.value(selector)
        {
            let matching = switch.cases.iter().position(|case| case.values.contains(&known));
            if let Some(first) = matching.or(default) {
                self.run_cases(&switch.cases[first..]);
            }
        } else if self.is_chain(switch) {
            let is_left = switch.cases.iter().flat_map(until_break).any(Stmt::may_break);
            let otherwise = default.map_or(&[][..], |position| until_break(&switch.cases[position]));
            let chain = Chain { selector, hint: switch.hint, otherwise };
            self.breakable_if(is_left, TargetKind::Switch, |this| this.chain_of_cases(chain, &switch.cases));
        } else if self.may_nest() {
            self.dynamic_switch(switch, selector, default);
        }
    }

    /// Whether a `switch` becomes a chain of `else if`. `[branch]` and `[flatten]` ask for that, and of a short `OpSwitch`
    /// drivers make `if`s in a row, each of which is tested whichever case has run.
    fn is_chain(&self, switch: &Switch) -> bool {
        let Some((_, earlier)) = switch.cases.split_last() else { return false };
        let most = if switch.hint == FlowControl::None { MOST_CHAINED_CASES } else { DEEPEST_SKIP };
        let labels: usize = switch.cases.iter().map(|case| case.values.len().max(1)).sum();
        let has_end =
            |case: &Case| matches!(case.body.last(), Some(Stmt::Break | Stmt::Continue | Stmt::Return { .. }));
        self.may_skip()
            && labels <= most.min(DEEPEST_SKIP.saturating_sub(self.ir.nesting()))
            && earlier.iter().all(has_end)
    }

    fn chain_of_cases(&mut self, chain: Chain<'p>, cases: &'p [Case]) {
        let Some((case, rest)) = cases.split_first() else { return self.statements(chain.otherwise) };
        if case.is_default {
            return self.chain_of_cases(chain, rest);
        }
        let mut condition = self.ir.boolean(false);
        for &value in &case.values {
            let value = self.ir.constant(self.ir.inst(chain.selector).scalar, value);
            let is_equal = self.ir.binary(Op::IEqual, chain.selector, value);
            condition = self.ir.binary(Op::LogicalOr, condition, is_equal);
        }
        self.selection(
            Selection { condition, hint: chain.hint, has_else: true, ty: TypeId::VOID },
            &mut |this, taken| {
                if taken {
                    this.statements(until_break(case));
                } else {
                    this.chain_of_cases(chain, rest);
                }
                Value::Undefined
            },
        );
    }

    fn dynamic_switch(&mut self, switch: &'p Switch, selector: Id, default: Option<usize>) {
        let merge = self.ir.label();
        let labels = switch.cases.iter().map(|_| self.ir.label()).collect_vec();
        let default_label = default.map_or(merge, |position| labels[position]);
        let mut operands = vec![Ref(selector), Ref(default_label)];
        for (case, &label) in switch.cases.iter().zip(&labels) {
            if case.is_default {
                continue;
            }
            for &value in &case.values {
                operands.push_all(literal_words(self.ir.inst(selector).scalar, value));
                operands.push(Ref(label));
            }
        }
        let Opened { construct, entry: header } =
            self.ir.open_selection(merge, selection_control(switch.hint), Op::Switch, &operands);
        self.push_target(TargetKind::Switch, construct, merge);
        if default.is_none() {
            self.add_break_edge(Edge::unchanged(header));
        }
        for (position, label) in labels.into_iter().enumerate() {
            let mut edges = vec![Edge::unchanged(header)];
            let falls_through = self.ir.is_reachable();
            if falls_through {
                edges.push(self.edge_in_target());
                self.ir.jump(label, construct);
            }
            self.slots.rewind();
            self.ir.begin_arm(label);
            self.merge_edges(edges);
            if self.is_wgpu() {
                // naga misreads some cases that fall through, so there each case holds all the code that it runs.
                for case in &switch.cases[position..] {
                    self.statements(&case.body);
                    if !self.ir.is_reachable() {
                        break;
                    }
                }
                self.break_innermost();
            } else {
                self.statements(&switch.cases[position].body);
            }
        }
        self.break_innermost();
        self.pop_target();
    }

    /// Lowers the statements of these cases, up to the first `break` that is certain.
    fn run_cases(&mut self, cases: &'p [Case]) {
        let last = cases.iter().position(|case| until_break(case).len() < case.body.len());
        let run = &cases[..last.map_or(cases.len(), |last| last + 1)];
        let is_left = run.iter().flat_map(until_break).any(Stmt::may_break);
        self.breakable_if(is_left, TargetKind::Switch, |this| {
            for case in run {
                this.statements(until_break(case));
            }
        });
    }
}

/// The statements of a case before its first `break` that is certain.
fn until_break(case: &Case) -> &[Stmt] {
    let end = case.body.iter().position(|statement| matches!(statement, Stmt::Break));
    &case.body[..end.unwrap_or(case.body.len())]
}
