//! Follows which values differ between invocations, to find barriers and gradients that only some of them reach.
//!
//! It errs towards silence: what is loaded from one address, or comes from a wave operation, is taken to be uniform.

use rustc_hash::{FxHashMap, FxHashSet};

use super::for_each_operand;
use super::spread::{Known, Lanes, Spreads, ThreadIds};
use crate::Stage;
use crate::attribute::Annotations;
use crate::check::entry::reach::{restricted_calls, takes_derivatives};
use crate::collect::CollectVec;
use crate::diagnostic::{Reports, Warning};
use crate::handle::{Handle, Table};
use crate::intrinsics::{BufferOp, Intrinsic, Wave};
use crate::source::{Interner, Span};
use crate::syntax::ast::Modifiers;
use crate::typed::{
    Argument, Direction, Effect, EntryPoint, ExprId, ExprKind, FunctionId, GlobalId, LocalId, Loop, Program, Stmt,
    Storage, Variable,
};

/// Deeper calls are not followed.
const DEEPEST_CALL: usize = 32;
/// After this many statements no more calls are followed.
const MOST_STEPS: usize = 1 << 20;
/// How often an outermost loop is gone through, at most, for what one round passes to the next.
const ROUNDS: usize = 3;

/// The system values that are the same throughout a workgroup or a quad.
const UNIFORM_INPUTS: [&str; 6] =
    ["SV_GroupID", "SV_ViewID", "SV_PrimitiveID", "SV_IsFrontFace", "SV_RenderTargetArrayIndex", "SV_InstanceID"];

/// The arguments of a call that are followed, since each needs a bit of a `u64`.
const MOST_ARGUMENTS: usize = 64;

/// The condition on which the invocations have diverged, if they have.
type Divergence = Option<Span>;

/// A way to call a function. Calls that agree in this have the same [`Summary`].
#[derive(Clone, PartialEq, Eq, Hash)]
struct CallContext {
    function: FunctionId,
    varying_arguments: u64,
    /// Of each argument. Empty if the function has neither a barrier nor a call.
    spreads: Vec<Lanes>,
    is_divergent: bool,
}

/// What varies after a call.
#[derive(Clone, Copy, Default)]
struct Summary {
    result_varies: bool,
    varying_arguments: u64,
}

/// A loop or a `switch` around the current statement.
struct Breakable {
    is_loop: bool,
    /// Why only some invocations have jumped in it.
    jumped: Divergence,
}

/// The function that is being gone through.
#[derive(Default)]
struct Frame<'p> {
    locals: &'p [Variable],
    varies: Table<LocalId, bool>,
    /// What holds of all the values that each local has had. `None` until it has had one.
    spreads: Table<LocalId, Option<Lanes>>,
    result_varies: bool,
    /// Why only some invocations take the branches around the current statement.
    branched: Divergence,
    /// Why only some have returned.
    returned: Divergence,
    breakables: Vec<Breakable>,
    /// Why only some have called the function.
    caller: Divergence,
    /// How often a local has come to vary, or its spread has changed.
    changes: usize,
}

/// What needs all the invocations of a group, in the entry point's stage.
#[derive(Clone, Copy)]
enum Collective {
    Barrier,
    Gradient,
}

impl Collective {
    fn warning(self) -> Warning {
        match self {
            Self::Barrier => Warning::DivergentBarrier,
            Self::Gradient => Warning::DivergentGradient,
        }
    }

    fn includes(self, intrinsic: Intrinsic, args: &[Argument]) -> bool {
        match self {
            Self::Barrier => matches!(intrinsic, Intrinsic::Barrier { waits: true, .. }),
            Self::Gradient => takes_derivatives(intrinsic, args),
        }
    }

    fn group(self) -> &'static str {
        match self {
            Self::Barrier => "workgroup",
            Self::Gradient => "quad",
        }
    }

    fn help(self) -> &'static str {
        match self {
            Self::Barrier => "the others may hang: move the barrier to where all invocations pass",
            Self::Gradient => {
                "its derivatives are undefined: take them before the branch, and use `SampleGrad` or `SampleLevel`"
            }
        }
    }
}

struct Analysis<'p> {
    program: &'p Program,
    names: &'p Interner,
    collective: Collective,
    thread_ids: ThreadIds<'p>,
    frame: Frame<'p>,
    depth: usize,
    steps: usize,
    varying_statics: FxHashSet<GlobalId>,
    summaries: FxHashMap<CallContext, Summary>,
    /// The calls that have had their warning.
    reported: FxHashSet<ExprId>,
    reports: &'p mut Reports,
}

/// Warns of the barriers or gradients, in the functions that `entry` has `reached`, that are under divergent control.
pub fn check(program: &Program, names: &Interner, entry: &EntryPoint, reached: &[FunctionId], reports: &mut Reports) {
    let collective = match entry.stage {
        Stage::Pixel => Collective::Gradient,
        Stage::Compute | Stage::Mesh | Stage::Amplification => Collective::Barrier,
        _ => return,
    };
    if !reports.wants(collective.warning()) || reached.iter().all(|&id| restricted_calls(program, id).is_empty()) {
        return;
    }
    let mut analysis = Analysis {
        program,
        names,
        collective,
        thread_ids: ThreadIds::of(program, names, entry),
        frame: Frame::default(),
        depth: 0,
        steps: 0,
        varying_statics: FxHashSet::default(),
        summaries: FxHashMap::default(),
        reported: FxHashSet::default(),
        reports,
    };
    let mut varying_arguments = 0;
    let mut spreads = Vec::new();
    for (index, param) in program[entry.function].params().iter().enumerate().take(MOST_ARGUMENTS) {
        spreads.push(analysis.thread_ids.input(&param.annotations).unwrap_or_default());
        if entry.uniforms[index].is_none() && !analysis.is_uniform_input(&param.annotations) {
            varying_arguments |= 1 << index;
        }
    }
    analysis.function(entry.function, varying_arguments, spreads, None);
}

impl Analysis<'_> {
    fn is_uniform_input(&self, annotations: &Annotations) -> bool {
        let is_named = |name: &str| UNIFORM_INPUTS.iter().any(|known| known.eq_ignore_ascii_case(name));
        annotations.modifiers.has(Modifiers::NO_INTERPOLATION.with(Modifiers::PAYLOAD))
            || annotations.semantic.is_some_and(|semantic| is_named(self.names.text(semantic.symbol)))
    }

    fn function(&mut self, id: FunctionId, varying_arguments: u64, spreads: Vec<Lanes>, caller: Divergence) -> Summary {
        let context = CallContext { function: id, varying_arguments, spreads, is_divergent: caller.is_some() };
        if let Some(&summary) = self.summaries.get(&context) {
            return summary;
        }
        let function = &self.program[id];
        let Some(body) = &function.body else { return Summary::default() };
        if self.depth >= DEEPEST_CALL || self.steps >= MOST_STEPS {
            return Summary::default();
        }
        let count = function.arguments().len().min(MOST_ARGUMENTS);
        let mut varies = Table::filled(false, function.locals.len());
        for index in 0..count {
            varies[LocalId::from_index(index)] = varying_arguments >> index & 1 != 0;
        }
        let mut spreads: Table<LocalId, _> = context.spreads.iter().copied().map(Some).collect();
        spreads.resize(function.arguments().len(), Some(Lanes::default()));
        spreads.resize(function.locals.len(), None);

        let outer = std::mem::replace(
            &mut self.frame,
            Frame { locals: &function.locals, varies, spreads, caller, ..Frame::default() },
        );
        self.depth += 1;
        self.statements(body);
        self.depth -= 1;
        let frame = std::mem::replace(&mut self.frame, outer);

        let mut summary = Summary { result_varies: frame.result_varies, varying_arguments: 0 };
        for (index, &varies) in frame.varies.iter().enumerate().take(count) {
            summary.varying_arguments |= u64::from(varies) << index;
        }
        *self.summaries.entry(context).or_insert(summary)
    }

    /// Why only some of the invocations that entered the function are here.
    fn divergence(&self) -> Divergence {
        let jumped = self.frame.breakables.last().and_then(|breakable| breakable.jumped);
        self.frame.returned.or(jumped).or(self.frame.branched)
    }

    /// Runs `work` on code that `condition` chooses. Returns whether the condition varies.
    fn under(&mut self, condition: ExprId, work: impl FnOnce(&mut Self)) -> bool {
        let varies = self.varies(condition);
        let outer = self.frame.branched;
        if varies && outer.is_none() {
            self.frame.branched = Some(self.program[condition].span);
        }
        work(self);
        self.frame.branched = outer;
        varies
    }

    fn statements(&mut self, statements: &[Stmt]) {
        self.steps += statements.len();
        for statement in statements {
            match *statement {
                Stmt::Expr(expr) => {
                    self.varies(expr);
                }
                Stmt::Declare(local, None) => self.frame.varies[local] = false,
                Stmt::Declare(local, Some(init)) => {
                    let lanes = self.with_spreads(|spreads| spreads.lanes(init));
                    self.frame.varies[local] = self.varies(init);
                    self.add_spread(local, lanes);
                }
                Stmt::If { condition, ref accept, ref reject, .. } => {
                    self.under(condition, |analysis| {
                        analysis.statements(accept);
                        analysis.statements(reject);
                    });
                }
                Stmt::Switch(ref switch) => {
                    self.frame.breakables.push(Breakable { is_loop: false, jumped: self.divergence() });
                    self.under(switch.selector, |analysis| {
                        for case in &switch.cases {
                            analysis.statements(&case.body);
                        }
                    });
                    self.frame.breakables.pop();
                }
                Stmt::Loop(ref looped) => self.repeat(looped),
                Stmt::Break | Stmt::Continue => {
                    let divergence = self.divergence();
                    for breakable in self.frame.breakables.iter_mut().rev() {
                        breakable.jumped = breakable.jumped.or(divergence);
                        if breakable.is_loop || matches!(statement, Stmt::Break) {
                            break;
                        }
                    }
                }
                Stmt::Return { value, .. } => {
                    self.frame.result_varies |=
                        value.is_some_and(|value| self.varies(value)) || self.divergence().is_some();
                    self.frame.returned = self.divergence();
                }
                Stmt::InitializeStatic(_) | Stmt::Discard(_) => {}
            }
        }
    }

    fn repeat(&mut self, looped: &Loop) {
        let before_loop = self.divergence();
        let rounds = if self.frame.breakables.iter().any(|outer| outer.is_loop) { 1 } else { ROUNDS };
        self.frame.breakables.push(Breakable { is_loop: true, jumped: before_loop });
        for _ in 0..rounds {
            let changes = self.frame.changes;
            let before_round = self.divergence();
            if let Some(condition) = looped.condition {
                self.under(condition, |analysis| analysis.round(looped, before_loop));
            } else {
                self.round(looped, before_loop);
            }
            if self.frame.changes == changes && self.divergence() == before_round {
                break;
            }
        }
        self.frame.breakables.pop();
    }

    fn round(&mut self, looped: &Loop, before_loop: Divergence) {
        self.statements(&looped.body);
        // Those that only skipped the rest of the round are back for the next.
        if !looped.has_break
            && let Some(breakable) = self.frame.breakables.last_mut()
        {
            breakable.jumped = before_loop;
        }
        if let Some(step) = looped.step {
            self.varies(step);
        }
    }

    /// Goes through an expression, and returns whether its value differs between invocations.
    fn varies(&mut self, expr: ExprId) -> bool {
        let program = self.program;
        match program[expr].kind {
            ExprKind::Constant(_) => false,
            ExprKind::Local(local) => self.frame.varies[local],
            ExprKind::Global(global) => self.varying_statics.contains(&global),
            ExprKind::Field(base, index) => {
                self.varies(base)
                    && !self.is_uniform_input(&program.types.fields(program[base].ty)[index as usize].annotations)
            }
            ExprKind::Assign(target, value) => {
                let lanes = self.with_spreads(|spreads| spreads.lanes(value));
                let varies = self.varies(value);
                self.assign(target, varies, Some(lanes));
                varies
            }
            ExprKind::Compound { op, target, value, .. } => {
                let lanes = self.with_spreads(|spreads| spreads.combined(op, target, value));
                let varies = self.varies(value) | self.varies(target);
                self.assign(target, varies, Some(lanes));
                varies
            }
            ExprKind::Binary(op, left, right) => {
                let operand_varies = self.varies(left) | self.varies(right);
                operand_varies && !self.with_spreads(|spreads| spreads.is_uniform_comparison(op, left, right))
            }
            ExprKind::Conditional(condition, accept, reject) => {
                let mut choice_varies = false;
                let condition_varies = self.under(condition, |analysis| {
                    choice_varies = analysis.varies(accept) | analysis.varies(reject);
                });
                condition_varies || choice_varies
            }
            ExprKind::Call(callee, ref args) => self.call(callee, args),
            ExprKind::Intrinsic(name, intrinsic, ref args) => self.intrinsic(expr, name, intrinsic, args),
            _ => {
                let mut any = false;
                for_each_operand(program, expr, &mut |operand| any |= self.varies(operand));
                any
            }
        }
    }

    fn intrinsic(&mut self, call: ExprId, name: &str, intrinsic: Intrinsic, args: &[Argument]) -> bool {
        let mut input_varies = false;
        for arg in args.iter().filter(|arg| arg.direction != Direction::Out) {
            input_varies |= self.varies(arg.expr);
        }
        if self.collective.includes(intrinsic, args)
            && let Some(condition) = self.divergence().or(self.frame.caller)
            && self.reported.insert(call)
        {
            let message = format!("only some invocations of a {} may reach this `{name}`", self.collective.group());
            self.reports
                .warning(self.collective.warning(), self.program[call].span, message)
                .label(condition, "this differs between them")
                .help(self.collective.help());
        }
        let varies = result_varies(intrinsic).unwrap_or(input_varies);
        for arg in args.iter().filter(|arg| arg.direction == Direction::Out) {
            self.assign(arg.expr, varies, Some(Lanes::default()));
        }
        varies
    }

    fn call(&mut self, callee: FunctionId, args: &[ExprId]) -> bool {
        let function = &self.program[callee];
        let params = function.arguments();
        let mut spreads = Vec::new();
        if !restricted_calls(self.program, callee).is_empty()
            || function.effects.iter().any(|effect| matches!(effect, Effect::Call(..)))
        {
            spreads = self.with_spreads(|spreads| args.iter().map(|&arg| spreads.lanes(arg)).collect_vec());
        }
        let mut varying_arguments = 0;
        for (index, &arg) in args.iter().enumerate().take(MOST_ARGUMENTS) {
            if params[index].direction() != Direction::Out && self.varies(arg) {
                varying_arguments |= 1 << index;
            }
        }
        let summary = self.function(callee, varying_arguments, spreads, self.divergence().or(self.frame.caller));
        for (index, &arg) in args.iter().enumerate().take(MOST_ARGUMENTS) {
            let is_written_object = index == 0 && function.receiver.is_some() && params[0].written;
            if params[index].has(Modifiers::OUT) || is_written_object {
                self.assign(arg, summary.varying_arguments >> index & 1 != 0, Some(Lanes::default()));
            }
        }
        summary.result_varies
    }

    fn with_spreads<T: Default>(&self, work: impl FnOnce(&Spreads) -> T) -> T {
        if let Collective::Gradient = self.collective {
            return T::default();
        }
        let variable = |expr: ExprId| match self.program[expr].kind {
            ExprKind::Local(local) => {
                Known { lanes: self.frame.spreads[local].unwrap_or_default(), varies: self.frame.varies[local] }
            }
            ExprKind::Global(global) => {
                Known { lanes: Lanes::default(), varies: self.varying_statics.contains(&global) }
            }
            _ => Known { lanes: Lanes::default(), varies: true },
        };
        work(&Spreads {
            program: self.program,
            locals: self.frame.locals,
            thread_ids: self.thread_ids,
            variable: &variable,
        })
    }

    /// Records that a local can have a value with these spreads too.
    fn add_spread(&mut self, local: LocalId, lanes: Lanes) {
        let Some(earlier) = self.frame.spreads[local] else {
            self.frame.spreads[local] = Some(lanes);
            return;
        };
        let joined = [0, 1, 2, 3].map(|lane| earlier[lane]?.joined(lanes[lane]?));
        self.frame.changes += usize::from(joined != earlier);
        self.frame.spreads[local] = Some(joined);
    }

    /// Records a write. Only one to a whole variable, which comes with its spreads, can make it uniform again.
    fn assign(&mut self, target: ExprId, varies: bool, whole: Option<Lanes>) {
        let varies = varies || self.divergence().is_some();
        match self.program[target].kind {
            ExprKind::Local(local) => {
                let known = &mut self.frame.varies[local];
                self.frame.changes += usize::from(varies && !*known);
                *known = varies || (*known && whole.is_none());
                let is_reached_by_all = self.divergence().is_none();
                self.add_spread(local, if is_reached_by_all { whole.unwrap_or_default() } else { Lanes::default() });
            }
            ExprKind::Global(global) if varies && matches!(self.program[global].storage, Storage::Static) => {
                self.varying_statics.insert(global);
            }
            ExprKind::Index(base, index) if self.program.types.object(self.program[base].ty).is_none() => {
                let varies = self.varies(index) || varies;
                self.assign(base, varies, None);
            }
            ExprKind::Field(base, _)
            | ExprKind::Swizzle(base, _)
            | ExprKind::Convert(base)
            | ExprKind::Bitfield { unit: base, .. } => {
                self.assign(base, varies, None);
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
        | Intrinsic::Buffer(BufferOp::RawAtomic(..) | BufferOp::Increment | BufferOp::Decrement | BufferOp::Consume)
        | Intrinsic::Builtin(BuiltIn::SubgroupLocalInvocationId | BuiltIn::SubgroupId)
        | Intrinsic::Wave(Wave::Plain(Op::GroupNonUniformElect))
        | Intrinsic::Wave(
            Wave::Arithmetic(_, GroupOperation::ExclusiveScan) | Wave::CountBits(GroupOperation::ExclusiveScan),
        ) => Some(true),
        Intrinsic::Wave(_) => Some(false),
        _ => None,
    }
}
