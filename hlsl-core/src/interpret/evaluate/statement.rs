//! Statements. Each changes which lanes are active, and lanes that part at a construct meet again at its end.

use crate::diagnostic::Code;
use crate::interpret::fault::{Fault, Run};
use crate::interpret::machine::Machine;
use crate::interpret::values::lanes::{self, State};
use crate::source::Span;
use crate::typed::{ExprId, Loop, Stmt, Switch};

/// How many calls count as one turn of a loop. Calls alone can take exponential time.
const CALLS_A_TURN: u64 = 16;

/// How long the running batch has been at work.
#[derive(Default)]
pub struct Turns {
    of_loops: u64,
    calls: u64,
    /// The outermost first.
    running: Vec<RunningLoop>,
}

#[derive(Clone, Copy, Default)]
struct RunningLoop {
    span: Span,
    /// Since it was entered.
    turns: u64,
}

impl Turns {
    /// What stands for the time.
    pub fn elapsed(&self) -> u64 {
        self.of_loops + self.calls
    }
}

impl Machine<'_> {
    /// Runs statements in order, for as long as any lane is active.
    pub(super) fn block(&mut self, statements: &[Stmt]) -> Run<()> {
        self.descend(Span::default())?;
        let mut index = 0;
        while index < statements.len() && self.mask.width() > 0 {
            self.statement(&statements[index])?;
            index += 1;
        }
        self.depth -= 1;
        Ok(())
    }

    fn statement(&mut self, statement: &Stmt) -> Run<()> {
        match statement {
            &Stmt::Expr(expr) => drop(self.eval(expr)?),
            &Stmt::Declare(local, init) => self.declare(local, init)?,
            &Stmt::InitializeStatic(global) => self.initialize_once(global)?,
            Stmt::If { condition, accept, reject, .. } => self.branch(*condition, accept, reject)?,
            Stmt::Loop(statement) => self.repeat(statement)?,
            Stmt::Switch(statement) => self.switch(statement)?,
            Stmt::Break => self.mask.park(State::Broken),
            Stmt::Continue => self.mask.park(State::Continued),
            &Stmt::Discard(span) => self.discard(&vec![1; self.mask.width()], span)?,
            &Stmt::Return { value, .. } => {
                if let Some(value) = value {
                    self.set_result(value)?;
                }
                self.mask.park(State::Returned);
            }
        }
        Ok(())
    }

    fn branch(&mut self, condition: ExprId, accept: &[Stmt], reject: &[Stmt]) -> Run<()> {
        let condition = self.condition(condition)?;
        let entered = self.mask.active.clone();
        let accepting = lanes::filter(&entered, &condition.bits, true);
        if accepting.len() == entered.len() {
            return self.block(accept);
        } else if accepting.is_empty() {
            return self.block(reject);
        }
        self.mask.active = accepting;
        self.block(accept)?;
        if !reject.is_empty() {
            self.mask.active = lanes::filter(&entered, &condition.bits, false);
            self.block(reject)?;
        }
        self.mask.resume(&entered, State::Running);
        Ok(())
    }

    fn repeat(&mut self, statement: &Loop) -> Run<()> {
        let entered = self.mask.active.clone();
        self.turns.running.push(RunningLoop { span: statement.span, turns: 0 });
        let mut tests = statement.tests_first;
        loop {
            if tests && let Some(condition) = statement.condition {
                let condition = self.condition(condition)?;
                self.mask.active = lanes::filter(&self.mask.active, &condition.bits, true);
            }
            tests = true;
            if self.mask.width() == 0 || self.only_dead_quads_run() {
                break;
            }
            self.count_turn()?;
            let turning = self.mask.active.clone();
            self.block(&statement.body)?;
            self.mask.resume(&turning, State::Continued);
            if self.mask.width() == 0 {
                break;
            }
            if let Some(step) = statement.step {
                self.eval(step)?;
            }
        }
        self.turns.running.pop();
        self.mask.resume(&entered, State::Broken);
        Ok(())
    }

    fn count_turn(&mut self) -> Run<()> {
        self.turns.of_loops += 1;
        if let Some(innermost) = self.turns.running.last_mut() {
            innermost.turns += 1;
        }
        if self.turns.of_loops <= self.settings.steps {
            return Ok(());
        }
        let longest = self.turns.running.iter().copied().max_by_key(|running| running.turns).unwrap_or_default();
        Err(self.too_long(longest.span, format!("this loop has not ended after {} turns", longest.turns)))
    }

    /// Counts a call towards the limit of steps, and fails past that.
    pub(super) fn count_call(&mut self, span: Span) -> Run<()> {
        self.turns.calls += 1;
        if self.turns.calls / CALLS_A_TURN <= self.settings.steps {
            return Ok(());
        }
        Err(self.too_long(span, format!("the shader has not ended after {} calls", self.turns.calls)))
    }

    fn too_long(&self, span: Span, message: String) -> Box<Fault> {
        let help =
            format!("all loops together may take {} turns; the `steps` setting changes that", self.settings.steps);
        self.lane_fault(Code::StepLimit, span, 0, message).help(help)
    }

    fn switch(&mut self, statement: &Switch) -> Run<()> {
        let selector = self.condition(statement.selector)?;
        for &local in &statement.locals {
            self.declare(local, None)?;
        }
        let cases = &statement.cases;
        let default = cases.iter().position(|case| case.is_default).unwrap_or(cases.len());
        let first_case = |value: &u64| cases.iter().position(|case| case.values.contains(value)).unwrap_or(default);
        let firsts: Vec<_> = selector.bits.iter().map(first_case).collect();
        let entered = self.mask.active.clone();
        for (index, case) in cases.iter().enumerate() {
            // A lane that began at an earlier case and still runs has fallen through.
            let runs = entered.iter().zip(&firsts).map(|(&lane, &first)| first <= index && self.mask.is_running(lane));
            self.mask.active = lanes::filter(&entered, &runs.map(u64::from).collect::<Vec<_>>(), true);
            self.block(&case.body)?;
        }
        self.mask.resume(&entered, State::Broken);
        Ok(())
    }
}
