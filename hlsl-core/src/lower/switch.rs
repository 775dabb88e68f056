//! The `switch` statement.

use spirv::Op;

use super::Lowerer;
use super::control::selection_control;
use super::jump::TargetKind;
use super::merge::Edge;
use super::types::literal_words;
use crate::ir::Id;
use crate::ir::Operand::Ref;
use crate::typed::{Case, Stmt, Switch};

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
        } else if self.may_nest() {
            self.dynamic_switch(switch, selector, default);
        }
    }

    fn dynamic_switch(&mut self, switch: &'p Switch, selector: Id, default: Option<usize>) {
        let merge = self.ir.label();
        let labels: Vec<Id> = switch.cases.iter().map(|_| self.ir.label()).collect();
        let default_label = default.map_or(merge, |position| labels[position]);
        let mut operands = vec![Ref(selector), Ref(default_label)];
        for (case, &label) in switch.cases.iter().zip(&labels) {
            if case.is_default {
                continue;
            }
            for &value in &case.values {
                operands.extend(literal_words(self.ir.inst(selector).scalar, value));
                operands.push(Ref(label));
            }
        }
        let (construct, header) = self.ir.open_selection(merge, selection_control(switch.hint), Op::Switch, &operands);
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
        let statements = cases.iter().flat_map(|case| &case.body);
        let run: Vec<&Stmt> = statements.take_while(|statement| !matches!(statement, Stmt::Break)).collect();
        let is_left = run.iter().any(|statement| may_break(statement));
        self.breakable_if(is_left, TargetKind::Switch, |this| {
            for statement in run {
                this.statements(std::slice::from_ref(statement));
            }
        });
    }
}

/// Whether the statement can leave the `switch` that it is in.
fn may_break(statement: &Stmt) -> bool {
    match statement {
        Stmt::Break => true,
        Stmt::If { accept, reject, .. } => accept.iter().chain(reject).any(may_break),
        _ => false,
    }
}
