//! Follows which values differ between invocations, to find barriers and gradients that only some of them reach.
//!
//! It errs towards silence: what is loaded from one address, or comes from a wave operation, is taken to be uniform.

use rustc_hash::{FxHashMap, FxHashSet};

use super::operands;
use crate::Stage;
use crate::attribute::Annotations;
use crate::check::Checker;
use crate::check::entry::reach::takes_derivatives;
use crate::diagnostic::Warning;
use crate::intrinsics::{BufferOp, Intrinsic, Wave};
use crate::source::{Interner, Span};
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, EntryPoint, ExprId, ExprKind, FunctionId, GlobalId, Loop, Program, Stmt, Storage};

/// Deeper calls are not followed.
const DEEPEST_CALL: usize = 32;
/// After this many statements no more calls are followed.
const MOST_STEPS: usize = 1 << 20;
/// How often an outermost loop is gone through, at most, for what one round passes to the next.
const ROUNDS: usize = 3;

/// The system values that are the same throughout a workgroup or a quad.
const UNIFORM_INPUTS: [&str; 6] =
    ["SV_GroupID", "SV_ViewID", "SV_PrimitiveID", "SV_IsFrontFace", "SV_RenderTargetArrayIndex", "SV_InstanceID"];

/// The condition that has parted the invocations, if one has.
type Parted = Option<Span>;

/// Which of a call's result and arguments vary afterwards. Each of the first 64 arguments has a bit.
#[derive(Clone, Copy, Default)]
struct Summary {
    result: bool,
    arguments: u64,
}

/// The function that is being gone through.
#[derive(Default)]
struct Frame {
    /// By local.
    varies: Vec<bool>,
    result: bool,
    /// Why only some invocations are here.
    parted: Parted,
    /// Why only some have returned.
    returned: Parted,
    /// For each loop and `switch` around, whether it is a loop, and why only some have jumped in it.
    jumped: Vec<(bool, Parted)>,
    /// Why the caller's invocations are parted.
    caller: Parted,
    /// How often a local has come to vary.
    changes: usize,
}

struct Analysis<'p> {
    program: &'p Program,
    names: &'p Interner,
    warning: Warning,
    frame: Frame,
    depth: usize,
    steps: usize,
    varying_statics: FxHashSet<GlobalId>,
    /// By function, varying arguments, and whether the call is made by only some invocations.
    summaries: FxHashMap<(FunctionId, u64, bool), Summary>,
    /// Each call that only some invocations make, with the condition.
    found: Vec<(ExprId, Span)>,
}

impl Checker<'_> {
    pub(super) fn lint_divergence(&mut self, entry: &EntryPoint, reached: &[FunctionId]) {
        let warning = match entry.stage {
            Stage::Pixel => Warning::DivergentGradient,
            Stage::Compute | Stage::Mesh | Stage::Amplification => Warning::DivergentBarrier,
            _ => return,
        };
        if !self.reports.wants(warning) || reached.iter().all(|&function| self.restricted_calls(function).is_empty()) {
            return;
        }
        let (frame, varying_statics, summaries, found) = Default::default();
        let (program, names) = (&self.program, &*self.names);
        let mut analysis =
            Analysis { program, names, warning, frame, depth: 0, steps: 0, varying_statics, summaries, found };
        let mut varying = 0;
        for (at, (param, uniform)) in program[entry.function].params().iter().zip(&entry.uniforms).enumerate().take(64)
        {
            varying |= u64::from(uniform.is_none() && !analysis.is_uniform_input(&param.annotations)) << at;
        }
        analysis.function(entry.function, varying, None);
        let (mut seen, found) = (FxHashSet::default(), analysis.found);
        for (call, condition) in found.into_iter().filter(|found| seen.insert(found.0)) {
            let ExprKind::Intrinsic(name, ..) = self.program[call].kind else { continue };
            let (group, help) = match warning {
                Warning::DivergentBarrier => {
                    ("workgroup", "the others may hang: move the barrier to where all invocations pass")
                }
                _ => (
                    "quad",
                    "its derivatives are undefined: take them before the branch, and use `SampleGrad` or `SampleLevel`",
                ),
            };
            let (span, message) =
                (self.span_of(call), format!("only some invocations of a {group} may reach this `{name}`"));
            self.reports.warning(warning, span, message).label(condition, "this differs between them").help(help);
        }
    }
}

impl Analysis<'_> {
    fn is_uniform_input(&self, annotations: &Annotations) -> bool {
        let is_named = |name: &str| UNIFORM_INPUTS.iter().any(|known| known.eq_ignore_ascii_case(name));
        annotations.modifiers.has(Modifiers::NO_INTERPOLATION.with(Modifiers::PAYLOAD))
            || annotations.semantic.is_some_and(|semantic| is_named(self.names.text(semantic.symbol)))
    }

    fn function(&mut self, id: FunctionId, arguments: u64, caller: Parted) -> Summary {
        let (function, key) = (&self.program[id], (id, arguments, caller.is_some()));
        if let Some(&summary) = self.summaries.get(&key) {
            return summary;
        }
        let Some(body) = function.body.as_ref().filter(|_| self.depth < DEEPEST_CALL && self.steps < MOST_STEPS) else {
            return Summary::default();
        };
        let mut varies = vec![false; function.locals.len()];
        let count = function.arguments().len().min(64);
        (0..count).for_each(|at| varies[at] = arguments >> at & 1 != 0);
        let outer = std::mem::replace(&mut self.frame, Frame { varies, caller, ..Frame::default() });
        self.depth += 1;
        self.statements(body);
        self.depth -= 1;
        let frame = std::mem::replace(&mut self.frame, outer);
        let arguments = (0..count).fold(0, |bits, at| bits | u64::from(frame.varies[at]) << at);
        *self.summaries.entry(key).or_insert(Summary { result: frame.result, arguments })
    }

    /// Why only some of the invocations that entered the function are here.
    fn parted(&self) -> Parted {
        self.frame.returned.or(self.frame.jumped.last().and_then(|jumped| jumped.1)).or(self.frame.parted)
    }

    /// Runs `work` on code that `condition` chooses.
    fn under<T>(&mut self, condition: ExprId, work: impl FnOnce(&mut Self) -> T) -> (bool, T) {
        let (varies, outer) = (self.varies(condition), self.frame.parted);
        self.frame.parted = outer.or(varies.then_some(self.program[condition].span));
        let result = work(self);
        self.frame.parted = outer;
        (varies, result)
    }

    fn statements(&mut self, statements: &[Stmt]) {
        self.steps += statements.len();
        for statement in statements {
            match *statement {
                Stmt::Expr(expr) => drop(self.varies(expr)),
                Stmt::Declare(local, init) => {
                    self.frame.varies[local.0 as usize] = init.is_some_and(|init| self.varies(init))
                }
                Stmt::If { condition, ref accept, ref reject, .. } => {
                    self.under(condition, |this| [accept, reject].map(|branch| this.statements(branch)));
                }
                Stmt::Switch(ref switch) => {
                    self.frame.jumped.push((false, self.parted()));
                    self.under(switch.selector, |this| {
                        switch.cases.iter().for_each(|case| this.statements(&case.body))
                    });
                    self.frame.jumped.pop();
                }
                Stmt::Loop(ref it) => self.repeat(it),
                Stmt::Break | Stmt::Continue => {
                    let parted = self.parted();
                    for jumped in self.frame.jumped.iter_mut().rev() {
                        jumped.1 = jumped.1.or(parted);
                        if jumped.0 || matches!(statement, Stmt::Break) {
                            break;
                        }
                    }
                }
                Stmt::Return { value, .. } => {
                    self.frame.result |= value.is_some_and(|value| self.varies(value)) || self.parted().is_some();
                    self.frame.returned = self.parted();
                }
                Stmt::InitializeStatic(_) | Stmt::Discard(_) => {}
            }
        }
    }

    fn repeat(&mut self, it: &Loop) {
        let (before, is_outermost) = (self.parted(), self.frame.jumped.is_empty());
        self.frame.jumped.push((true, before));
        for _ in 0..if is_outermost { ROUNDS } else { 1 } {
            let start = (self.frame.changes, self.parted());
            let round = |this: &mut Self| {
                this.statements(&it.body);
                // Those that only skipped the rest of the round are back for the next.
                if let Some(jumped) = this.frame.jumped.last_mut().filter(|_| !it.has_break) {
                    jumped.1 = before;
                }
                it.step.map(|step| this.varies(step));
            };
            match it.condition {
                Some(condition) => drop(self.under(condition, round)),
                None => round(self),
            }
            if start == (self.frame.changes, self.parted()) {
                break;
            }
        }
        self.frame.jumped.pop();
    }

    fn varies(&mut self, expr: ExprId) -> bool {
        let program = self.program;
        match program[expr].kind {
            ExprKind::Constant(_) => false,
            ExprKind::Local(local) => self.frame.varies[local.0 as usize],
            ExprKind::Global(global) => self.varying_statics.contains(&global),
            ExprKind::Field(base, index) => {
                self.varies(base)
                    && !self.is_uniform_input(&program.types.fields(program[base].ty)[index as usize].annotations)
            }
            ExprKind::Assign(target, value) => {
                let varies = self.varies(value);
                self.assign(target, varies, true);
                varies
            }
            ExprKind::Compound { target, value, .. } => {
                let varies = self.varies(value) | self.varies(target);
                self.assign(target, varies, true);
                varies
            }
            ExprKind::Conditional(condition, accept, reject) => {
                let (parts, varies) = self.under(condition, |this| this.varies(accept) | this.varies(reject));
                parts || varies
            }
            ExprKind::Call(callee, ref args) => self.call(callee, args),
            ExprKind::Intrinsic(_, intrinsic, ref args) => {
                let mut given = false;
                for arg in args.iter().filter(|arg| arg.direction != Direction::Out) {
                    given |= self.varies(arg.expr);
                }
                let needs_all = match self.warning {
                    Warning::DivergentBarrier => matches!(intrinsic, Intrinsic::Barrier(_, true)),
                    _ => takes_derivatives(intrinsic, args),
                };
                if needs_all && let Some(condition) = self.parted().or(self.frame.caller) {
                    self.found.push((expr, condition));
                }
                let varies = result_varies(intrinsic).unwrap_or(given);
                args.iter()
                    .filter(|arg| arg.direction == Direction::Out)
                    .for_each(|arg| self.assign(arg.expr, varies, true));
                varies
            }
            _ => {
                let mut any = false;
                operands(program, expr, &mut |operand| any |= self.varies(operand));
                any
            }
        }
    }

    fn call(&mut self, callee: FunctionId, args: &[ExprId]) -> bool {
        let (function, mut varying) = (&self.program[callee], 0);
        for (at, &arg) in args.iter().enumerate().take(64) {
            varying |= u64::from(function.locals[at].direction() != Direction::Out && self.varies(arg)) << at;
        }
        let summary = self.function(callee, varying, self.parted().or(self.frame.caller));
        for (at, &arg) in args.iter().enumerate().take(64) {
            if function.locals[at].has(Modifiers::OUT)
                || (at == 0 && function.receiver.is_some() && function.locals[0].written)
            {
                self.assign(arg, summary.arguments >> at & 1 != 0, true);
            }
        }
        summary.result
    }

    fn assign(&mut self, target: ExprId, varies: bool, is_whole: bool) {
        let varies = varies || self.parted().is_some();
        match self.program[target].kind {
            ExprKind::Local(local) => {
                let known = &mut self.frame.varies[local.0 as usize];
                self.frame.changes += usize::from(varies && !*known);
                *known = varies || (*known && !is_whole);
            }
            ExprKind::Global(global) if varies && matches!(self.program[global].storage, Storage::Static) => {
                self.varying_statics.insert(global);
            }
            ExprKind::Index(base, index) if self.program.types.object(self.program[base].ty).is_none() => {
                let varies = self.varies(index) || varies;
                self.assign(base, varies, false);
            }
            ExprKind::Field(base, _)
            | ExprKind::Swizzle(base, _)
            | ExprKind::Convert(base)
            | ExprKind::Bitfield { unit: base, .. } => {
                self.assign(base, varies, false);
            }
            _ => {}
        }
    }
}

/// Whether an intrinsic's results vary, where that does not depend on its arguments.
fn result_varies(intrinsic: Intrinsic) -> Option<bool> {
    use spirv::{BuiltIn, GroupOperation, Op};
    match intrinsic {
        Intrinsic::Atomic(_)
        | Intrinsic::Buffer(BufferOp::RawAtomic(_) | BufferOp::Increment | BufferOp::Decrement | BufferOp::Consume)
        | Intrinsic::Builtin(BuiltIn::SubgroupLocalInvocationId | BuiltIn::SubgroupId)
        | Intrinsic::Wave(Wave::Plain(Op::GroupNonUniformElect))
        | Intrinsic::Wave(
            Wave::Arithmetic(_, GroupOperation::ExclusiveScan) | Wave::CountBits(GroupOperation::ExclusiveScan),
        ) => Some(true),
        Intrinsic::Wave(_) => Some(false),
        _ => None,
    }
}
