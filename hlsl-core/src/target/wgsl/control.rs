//! Statements: blocks, selections, switches and loops, and the assignments that phis become.

use rustc_hash::FxHashSet;
use spirv::Op;

use super::Writer;
use super::expression::Expr;
use super::plan::has_continue;
use crate::Target;
use crate::collect::CollectVec;
use crate::fold;
use crate::ir::{BlockId, Case, End, Id, Jump, Region};
use crate::target::wgpu::refuse;

/// naga reads this many levels of braces. A browser counts to the same number, but each construct twice or thrice.
const DEEPEST_NESTING: usize = 127;

/// The levels that a single instruction can take.
const INSTRUCTION_NESTING: usize = 7;

/// A construct that is being written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Construct {
    If,
    Switch,
    Loop,
    /// The `continuing` part of a loop, which has no `break`.
    Continuing,
}

/// The new value of a phi's `var`.
struct Assignment {
    variable: Expr,
    value: Expr,
}

impl Writer<'_> {
    /// Writes blocks, and the constructs between them.
    pub(super) fn region(&mut self, region: &Region) {
        for step in region {
            let block = &self.module.blocks[step.block];
            for &id in &block.body {
                if self.live.has(id) {
                    self.instruction(id);
                }
            }
            self.current = block.terminator;
            self.end(step.block, &step.end);
        }
    }

    fn end(&mut self, block: BlockId, end: &End) {
        let module = self.module;
        let branch = module.blocks[block].terminator;
        match end {
            End::If { condition, accept, reject } => self.selection(block, *condition, accept, reject),
            End::Switch { selector, cases } => self.switch(block, *selector, cases),
            End::Loop { body, continuing } => self.repetition(block, body, continuing),
            End::Jump(_) if self.live.falls_through(&module.blocks[block]) => self.declare_variables(block),
            End::Jump(jump) => {
                self.declare_variables(block);
                self.jump(block, module.operand(branch, 0), *jump);
            }
            End::JumpIf { condition, accept, reject: Jump::Exit(0) } => self.loop_test(block, *condition, *accept),
            End::JumpIf { .. } => module.note_broken("a loop's test does not leave the loop when it fails"),
            End::Leave(terminator) => self.leave(*terminator),
        }
        self.flush();
    }

    /// Declares the `var`s that are set in the construct after `block`. A phi starts with what it gets from here.
    fn declare_variables(&mut self, block: BlockId) {
        for id in self.plan.declared_after(block).to_vec() {
            let name = self.name_for(id);
            let declaration = match self.incoming(id, block) {
                Some(first) => format!("var {name} = {};", self.value(first)),
                None => format!("var {name}: {};", self.value_type(self.module.type_of(id))),
            };
            self.line(&declaration);
            self.values[id] = Some(name);
        }
    }

    /// What a phi gets when control comes from `block`.
    fn incoming(&self, phi: Id, block: BlockId) -> Option<Id> {
        if self.module.op(phi) != Op::Phi {
            return None;
        }
        let label = self.module.blocks[block].label;
        let mut pairs = self.module.operands(phi).chunks_exact(2);
        pairs.find(|pair| pair[1].id() == Some(label))?[0].id()
    }

    /// The live phis that change on the way from a block to a label, each with its new value.
    fn changes(&self, from: BlockId, to: Id) -> Vec<(Id, Id)> {
        let Some(to) = self.plan.block(to) else { return Vec::new() };
        let mut changes = Vec::new();
        for &phi in &self.module.blocks[to].phis {
            if self.live.has(phi)
                && !self.plan.declared_after(from).contains(&phi)
                && let Some(value) = self.incoming(phi, from)
                && value != phi
            {
                changes.push((phi, value));
            }
        }
        changes
    }

    /// Sets the phis at a label. They change all at once, so none may see another's new value.
    fn edge(&mut self, from: BlockId, to: Id) {
        let mut assignments = Vec::new();
        let mut assigned = FxHashSet::default();
        for (phi, incoming) in self.changes(from, to) {
            let variable = self.value(phi);
            let mut value = self.value(incoming);
            if value.words().any(|word| assigned.contains(word)) {
                value = self.in_temporary("let", &value);
            }
            assigned.insert(variable.to_string());
            assignments.push(Assignment { variable, value });
        }
        for Assignment { variable, value } in assignments {
            self.statement(&format!("{variable} = {value};"));
        }
    }

    fn jump(&mut self, from: BlockId, to: Id, jump: Jump) {
        self.edge(from, to);
        match jump {
            Jump::Exit(0) if self.constructs.last() != Some(&Construct::Loop) => {}
            Jump::Exit(_) => self.statement("break;"),
            Jump::Continue(1..) => self.statement("continue;"),
            Jump::Continue(0) | Jump::Next | Jump::Repeat => {}
        }
    }

    /// Writes `head {`, and goes on within the braces.
    pub(super) fn open(&mut self, head: &str) {
        self.statement(&format!("{head} {{"));
        self.depth += 1;
    }

    /// Ends what [`Self::open`] began.
    pub(super) fn close(&mut self) {
        self.flush();
        self.depth -= 1;
        self.line("}");
    }

    fn enter(&mut self, construct: Construct) {
        self.constructs.push(construct);
        let mut levels = self.depth;
        if self.target == Target::WebGpu {
            levels += self.constructs.len();
        }
        if levels + INSTRUCTION_NESTING > DEEPEST_NESTING && self.refusals.is_empty() {
            let help = "turn a long chain of `else if` into a `switch`, or into separate `if`s";
            self.refuse(refuse("way to take control flow that is nested so deeply", help));
        }
    }

    fn selection(&mut self, block: BlockId, condition: Id, accept: &Region, reject: &Region) {
        let branch = self.module.blocks[block].terminator;
        let accept_label = self.module.operand(branch, 1);
        let reject_label = self.module.operand(branch, 2);
        let condition = self.value(condition);
        self.declare_variables(block);
        self.flush();
        self.enter(Construct::If);
        let accept = self.arm(block, accept_label, accept);
        let reject = self.arm(block, reject_label, reject);
        self.constructs.pop();
        if accept.is_empty() {
            self.line(&format!("if {} {{", Expr::prefix("!", &condition)));
        } else {
            self.line(&format!("if {condition} {{"));
            self.code.push_str(&accept);
            if !reject.is_empty() {
                self.line("} else {");
            }
        }
        self.code.push_str(&reject);
        self.line("}");
    }

    /// The lines of one arm of a selection or of a switch.
    fn arm(&mut self, from: BlockId, label: Id, region: &Region) -> String {
        let outer = std::mem::take(&mut self.code);
        self.depth += 1;
        self.edge(from, label);
        self.region(region);
        self.depth -= 1;
        std::mem::replace(&mut self.code, outer)
    }

    fn switch(&mut self, block: BlockId, selector: Id, cases: &[Case]) {
        let module = self.module;
        let scalar = module.inst(selector).scalar;
        let selector = self.value(selector);
        self.declare_variables(block);
        self.open(&format!("switch {selector}"));
        self.enter(Construct::Switch);
        for case in cases {
            if matches!(case.body.last().map(|step| &step.end), Some(End::Jump(Jump::Next))) {
                module.note_broken("a case that falls through is written as WGSL");
            }
            let values = case.values.iter().map(|&value| self.scalar_literal(scalar, fold::integer(scalar, value)));
            let values = values.map(|value| value.to_string()).collect_vec();
            let head = if case.is_default { "default".to_owned() } else { format!("case {}", values.join(", ")) };
            let lines = self.arm(block, module.blocks[case.body[0].block].label, &case.body);
            self.case(&head, &lines);
        }
        if !cases.iter().any(|case| case.is_default) {
            let merge = module.operand(module.blocks[block].terminator, 1);
            let lines = self.arm(block, merge, &Region::new());
            self.case("default", &lines);
        }
        self.constructs.pop();
        self.close();
    }

    fn case(&mut self, head: &str, lines: &str) {
        self.line(&format!("{head}: {{"));
        self.code.push_str(lines);
        self.line("}");
    }

    fn repetition(&mut self, block: BlockId, body: &Region, continuing: &Region) {
        let module = self.module;
        self.declare_variables(block);
        self.edge(block, module.operand(module.blocks[block].terminator, 0));
        self.open("loop");
        self.enter(Construct::Loop);
        if !leaves(body, 0) && !leaves(continuing, 0) {
            // WGSL refuses a loop that has no way out.
            self.line("if false { break; }");
        }
        self.region(body);
        let reaches_end = matches!(body.last().map(|step| &step.end), Some(End::Jump(Jump::Continue(0))));
        if has_continue(body) {
            self.open("continuing");
            self.enter(Construct::Continuing);
            self.region(continuing);
            self.constructs.pop();
            self.close();
        } else if reaches_end {
            self.region(continuing);
        }
        self.constructs.pop();
        self.close();
    }

    /// Leaves the loop unless `condition` holds.
    fn loop_test(&mut self, block: BlockId, condition: Id, onward: Jump) {
        let branch = self.module.blocks[block].terminator;
        let next = self.module.operand(branch, 1);
        let merge = self.module.operand(branch, 2);
        let mut condition = self.value(condition);
        self.declare_variables(block);
        if self.constructs.last() != Some(&Construct::Continuing) {
            self.open(&format!("if {}", Expr::prefix("!", &condition)));
            self.jump(block, merge, Jump::Exit(0));
            self.close();
            return self.jump(block, next, onward);
        }
        // Only the last statement can leave. Nothing in the loop reads the phis of its merge block.
        condition = self.in_temporary("let", &condition);
        self.edge(block, merge);
        self.open(&format!("if {condition}"));
        self.edge(block, next);
        self.close();
        self.line(&format!("break if !{condition};"));
    }

    fn leave(&mut self, terminator: Id) {
        let is_last = self.constructs.is_empty();
        match self.module.op(terminator) {
            Op::Unreachable if !is_last => return,
            Op::Unreachable | Op::Return => {}
            Op::Kill | Op::TerminateInvocation => self.statement("discard;"),
            Op::EmitMeshTasksEXT => {
                let counts = [0, 1, 2].map(|axis| self.operand(terminator, axis));
                return self.statement(&format!("return {};", Expr::call("vec3u", &counts)));
            }
            _ => self.refuse_operation(),
        }
        match self.result.clone() {
            Some(result) => self.statement(&format!("return {result};")),
            None if is_last => {}
            None => self.statement("return;"),
        }
    }
}

/// Whether a region, `depth` constructs within a loop, has a way out of that loop.
fn leaves(region: &Region, depth: usize) -> bool {
    region.iter().any(|step| match &step.end {
        End::If { accept, reject, .. } => leaves(accept, depth + 1) || leaves(reject, depth + 1),
        End::Jump(Jump::Exit(exited)) => *exited == depth,
        End::JumpIf { .. } => true,
        End::Switch { .. } | End::Loop { .. } | End::Jump(_) | End::Leave(_) => false,
    })
}
