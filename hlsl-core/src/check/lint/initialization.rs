//! Follows which scalars of a function's variables have been written, to find reads that come too early and outputs
//! that are left out.
//!
//! It errs towards silence: a write to one element of an array counts for all, and every loop is taken to run.

use super::{operands, truth};
use crate::check::Checker;
use crate::diagnostic::Warning;
use crate::source::{Interner, Span};
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, Effect, ExprId, ExprKind, Function, FunctionId, LocalId, Loop, Program, Stmt, Switch};
use crate::types::{Shape, Type, TypeId, Types};

/// The most variables of one function that are followed.
const MOST_VARIABLES: usize = 64;
/// Deeper loops are not searched for what they write, which keeps the work linear.
const DEEPEST_LOOP: usize = 16;

/// One bit for each scalar of a variable, where an array has those of one element.
#[derive(Clone, Copy, Default)]
struct Written {
    always: u64,
    sometimes: u64,
}

const ALL: Written = Written { always: u64::MAX, sometimes: u64::MAX };

/// What has been written of each variable. `None` where control cannot be.
type State = Option<Vec<Written>>;

/// Some scalars of a variable that is followed.
#[derive(Clone, Copy)]
struct Part {
    local: LocalId,
    slot: usize,
    bits: u64,
    /// `bits` are all those of the expression's type, in order.
    is_exact: bool,
}

struct Finding {
    warning: Warning,
    span: Span,
    message: String,
    label: Option<(Span, &'static str)>,
}

struct Analysis<'p> {
    program: &'p Program,
    names: &'p Interner,
    function: &'p Function,
    is_entry: bool,
    /// The variables that are followed. Each one's position is its slot in a state.
    followed: Vec<LocalId>,
    /// By local: its slot.
    slots: Vec<Option<u8>>,
    /// One bit for each slot that has had its warning.
    reported: u64,
    state: State,
    /// For each loop and `switch` around, whether it is a loop, and the states in which jumps leave its body.
    exits: Vec<(bool, State)>,
    findings: Vec<Finding>,
}

impl Checker<'_> {
    pub(super) fn lint_initialization(&mut self, id: FunctionId, is_entry: bool) {
        let function = &self.program[id];
        let Some(body) = function.body.as_ref().filter(|_| function.has_unset_variables) else { return };
        let mut analysis = Analysis {
            program: &self.program,
            names: self.names,
            function,
            is_entry,
            followed: Vec::new(),
            slots: vec![None; function.locals.len()],
            reported: 0,
            state: Some(Vec::new()),
            exits: Vec::new(),
            findings: Vec::new(),
        };
        for (at, argument) in function.arguments().iter().enumerate() {
            if argument.direction() == Direction::Out {
                analysis.follow(LocalId(at as u32));
            }
        }
        analysis.statements(body);
        analysis.leave(None);
        for Finding { warning, span, message, label } in analysis.findings {
            let report = self.reports.warning(warning, span, message);
            if let Some((span, text)) = label {
                report.label(span, text);
            }
        }
    }
}

/// How many bits a type has.
fn width(types: &Types, ty: TypeId) -> u32 {
    match ty.numeric() {
        Some((_, shape)) => shape.len(),
        None => match types.get(ty) {
            Type::Array(element, _) => width(types, element),
            Type::Struct(_) => types.fields(ty).iter().map(|field| width(types, field.ty)).sum(),
            _ => 1,
        },
    }
}

fn low_bits(count: u32) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

fn join(into: &mut State, other: State) {
    match (into.as_mut(), other) {
        (_, None) => {}
        (None, other) => *into = other,
        (Some(ours), Some(theirs)) => {
            // A variable that only one side has is declared there, so it has gone out of scope.
            ours.truncate(theirs.len());
            for (our, their) in ours.iter_mut().zip(theirs) {
                *our = Written { always: our.always & their.always, sometimes: our.sometimes | their.sometimes };
            }
        }
    }
}

impl Analysis<'_> {
    fn follow(&mut self, local: LocalId) {
        let (types, variable) = (&self.program.types, &self.function.locals[local.0 as usize]);
        let contents = types.contents(variable.ty);
        // Each invocation of a mesh shader writes only its share of the outputs.
        let is_shared = variable.has(Modifiers::VERTICES.with(Modifiers::INDICES).with(Modifiers::PRIMITIVES));
        let Some(state) = self.state.as_mut().filter(|_| self.followed.len() < MOST_VARIABLES) else { return };
        if !contents.has_objects && !is_shared && contents.members <= 64 && width(types, variable.ty) <= 64 {
            self.slots[local.0 as usize] = Some(self.followed.len() as u8);
            state.resize(self.followed.len(), ALL);
            state.push(Written::default());
            self.followed.push(local);
        }
    }

    fn statements(&mut self, statements: &[Stmt]) {
        for statement in statements {
            match *statement {
                _ if self.state.is_none() => return,
                Stmt::Expr(expr) | Stmt::Declare(_, Some(expr)) => self.read(expr),
                Stmt::Declare(local, None) => self.follow(local),
                Stmt::InitializeStatic(_) => {}
                Stmt::If { condition, ref accept, ref reject, .. } => {
                    self.read(condition);
                    let truth = truth(self.program, condition);
                    let otherwise = self.state.clone().filter(|_| truth != Some(true));
                    self.state.take_if(|_| truth == Some(false));
                    self.statements(accept);
                    let accepted = std::mem::replace(&mut self.state, otherwise);
                    self.statements(reject);
                    join(&mut self.state, accepted);
                }
                Stmt::Loop(ref it) => self.repeat(it),
                Stmt::Switch(ref switch) => self.switch(switch),
                Stmt::Break | Stmt::Continue => {
                    let (state, is_break) = (self.state.take(), matches!(statement, Stmt::Break));
                    if let Some(exit) = self.exits.iter_mut().rfind(|exit| is_break || exit.0) {
                        join(&mut exit.1, state);
                    }
                }
                Stmt::Discard(_) => self.state = None,
                Stmt::Return { value, .. } => self.leave(value),
            }
        }
    }

    fn repeat(&mut self, it: &Loop) {
        let Some(state) = &mut self.state else { return };
        // An earlier round may have made any of the loop's writes.
        if self.exits.len() >= DEEPEST_LOOP {
            state.fill(ALL);
        } else {
            for effect in &self.function.effects[it.effects.clone()] {
                if let Effect::WriteLocal(local) = effect
                    && let Some(written) =
                        self.slots[local.0 as usize].and_then(|slot| state.get_mut(usize::from(slot)))
                {
                    written.sometimes = u64::MAX;
                }
            }
        }
        it.condition.filter(|_| it.tests_first).into_iter().for_each(|condition| self.read(condition));
        self.exits.push((true, None));
        self.statements(&it.body);
        let ends = it.condition.is_some_and(|condition| truth(self.program, condition) != Some(true));
        it.step.into_iter().chain(it.condition).for_each(|expr| self.read(expr));
        self.state.take_if(|_| !ends);
        join(&mut self.state, self.exits.pop().and_then(|exit| exit.1));
    }

    fn switch(&mut self, switch: &Switch) {
        self.read(switch.selector);
        let before = self.state.take();
        // Without a `default`, the labels are taken to cover every value that occurs.
        self.exits.push((false, before.clone().filter(|_| switch.cases.is_empty())));
        for case in &switch.cases {
            join(&mut self.state, before.clone());
            self.statements(&case.body);
        }
        join(&mut self.state, self.exits.pop().and_then(|exit| exit.1));
    }

    /// The function returns here.
    fn leave(&mut self, value: Option<ExprId>) {
        let span = value.map(|value| self.program[value].span);
        match value.map(|value| (value, self.part(value))) {
            Some((_, Some(part))) if self.is_entry => self.require_output(part, span),
            Some((value, Some(part))) => self.read_part(part, value),
            _ => {}
        }
        for slot in 0..self.followed.len() {
            let local = self.followed[slot];
            let Some(argument) = self.function.arguments().get(local.0 as usize) else { break };
            let bits = low_bits(width(&self.program.types, argument.ty));
            self.require_output(Part { local, slot, bits, is_exact: true }, span);
        }
        self.state = None;
    }

    fn require_output(&mut self, part: Part, exit: Option<Span>) {
        let Some(written) = self.written(part).filter(|written| part.bits & !written.always != 0) else { return };
        let (never, name) = (part.bits & !written.sometimes, |bits| self.describe(part.local, bits));
        let message = match never {
            0 => format!("the output `{}` is not written on every path", name(part.bits & !written.always)),
            _ if written.sometimes == 0 && exit.is_some() => {
                format!("the output `{}` is not written on every path", name(never))
            }
            _ => format!("the output `{}` is not written", name(never)),
        };
        let span = self.function.locals[part.local.0 as usize].span;
        let label = exit.map(|exit| (exit, "the function returns here"));
        self.report(part, Finding { warning: Warning::UnwrittenOutput, span, message, label });
    }

    fn written(&self, part: Part) -> Option<Written> {
        self.state.as_ref()?.get(part.slot).copied().filter(|_| self.reported >> part.slot & 1 == 0)
    }

    fn report(&mut self, part: Part, finding: Finding) {
        self.reported |= 1 << part.slot;
        self.findings.push(finding);
    }

    /// The part of a variable that an expression names. Whatever else is in the expression is read.
    fn part(&mut self, expr: ExprId) -> Option<Part> {
        let (program, types) = (self.program, &self.program.types);
        let narrowed = |whole: Part, bits: u64, is_exact| match whole.is_exact {
            true => Part { bits: bits.unbounded_shl(whole.bits.trailing_zeros()), is_exact, ..whole },
            false => whole,
        };
        match program[expr].kind {
            ExprKind::Constant(_) | ExprKind::Global(_) => None,
            ExprKind::Local(local) => {
                let slot = self.slots[local.0 as usize]?.into();
                Some(Part { local, slot, bits: low_bits(width(types, program[expr].ty)), is_exact: true })
            }
            ExprKind::Field(base, index) => {
                let whole = self.part(base)?;
                let before =
                    types.fields(program[base].ty)[..index as usize].iter().map(|field| width(types, field.ty));
                Some(narrowed(whole, low_bits(width(types, program[expr].ty)).unbounded_shl(before.sum()), true))
            }
            ExprKind::Swizzle(base, swizzle) => {
                Some(narrowed(self.part(base)?, swizzle.lanes().iter().fold(0, |bits, lane| bits | 1 << lane), false))
            }
            ExprKind::Index(base, index) => {
                let whole = self.part(base);
                self.read(index);
                let (whole, each) = (whole?, width(types, program[expr].ty));
                Some(match program[index].kind {
                    _ if !program[base].ty.is_numeric() => whole,
                    ExprKind::Constant(at) => narrowed(whole, low_bits(each) << (at as u32 * each), true),
                    _ => Part { is_exact: false, ..whole },
                })
            }
            ExprKind::Bitfield { unit, .. } => self.part(unit),
            ExprKind::Convert(base) => {
                let whole = self.part(base)?;
                let (Some((_, wide)), Some((_, narrow))) = (program[base].ty.numeric(), program[expr].ty.numeric())
                else {
                    return Some(Part { is_exact: false, ..whole });
                };
                Some(narrowed(
                    whole,
                    (0..narrow.len()).fold(0, |bits, at| bits | 1 << narrow.source_in(wide, at)),
                    false,
                ))
            }
            _ => {
                self.evaluate(expr);
                None
            }
        }
    }

    fn read(&mut self, expr: ExprId) {
        if let Some(part) = self.part(expr) {
            self.read_part(part, expr);
        }
    }

    fn read_part(&mut self, part: Part, expr: ExprId) {
        let Some(written) = self.written(part).filter(|written| part.bits & !written.always != 0) else { return };
        let (never, expr) = (part.bits & !written.sometimes, &self.program[expr]);
        // To copy a struct, or to choose among lanes, is no mistake as long as some of it is written.
        let needs_all = expr.ty.is_numeric() && !matches!(expr.kind, ExprKind::Index(..) if !part.is_exact);
        let (warning, message) = match never {
            _ if !needs_all && never != part.bits => return,
            0 => {
                let name = self.describe(part.local, part.bits & !written.always);
                (Warning::MaybeUninitialized, format!("`{name}` is read, but not every path here writes it"))
            }
            _ => {
                (Warning::Uninitialized, format!("`{}` is read before it is written", self.describe(part.local, never)))
            }
        };
        let label = Some((self.function.locals[part.local.0 as usize].span, "declared here without a value"));
        self.report(part, Finding { warning, span: expr.span, message, label });
    }

    fn write(&mut self, target: ExprId) {
        if let Some(part) = self.part(target)
            && let Some(written) = self.state.as_mut().and_then(|state| state.get_mut(part.slot))
        {
            *written = Written { always: written.always | part.bits, sometimes: written.sometimes | part.bits };
        }
    }

    /// An expression that is not a place.
    fn evaluate(&mut self, expr: ExprId) {
        let program = self.program;
        match program[expr].kind {
            ExprKind::Assign(target, value) => {
                self.read(value);
                self.write(target);
            }
            ExprKind::Call(callee, ref args) => {
                let callee = &program[callee];
                // A method's object and an `inout` argument may be what the callee is there to fill.
                let fills = |at: usize| {
                    let argument = &callee.locals[at];
                    (at == 0 && callee.receiver.is_some())
                        || argument.has(Modifiers::OUT)
                        || !argument.annotations.attributes.is_empty()
                };
                (0..args.len()).filter(|&at| !fills(at)).for_each(|at| self.read(args[at]));
                (0..args.len()).filter(|&at| fills(at)).for_each(|at| self.write(args[at]));
            }
            ExprKind::Intrinsic(_, _, ref args) => {
                args.iter().filter(|arg| arg.direction == Direction::In).for_each(|arg| self.read(arg.expr));
                args.iter().filter(|arg| arg.direction != Direction::In).for_each(|arg| self.write(arg.expr));
            }
            _ => operands(program, expr, &mut |operand| self.read(operand)),
        }
    }

    /// The narrowest member or swizzle of a variable that holds the first of `bits`.
    fn describe(&self, local: LocalId, mut bits: u64) -> String {
        let (types, variable) = (&self.program.types, &self.function.locals[local.0 as usize]);
        let (mut name, mut ty) = (self.names.text(variable.name).to_owned(), variable.ty);
        while bits != low_bits(width(types, ty)) {
            if let Type::Array(element, _) = types.get(ty) {
                (name, ty) = (name + "[…]", element);
                continue;
            }
            if let Some((_, Shape::Vector(lanes))) = ty.numeric() {
                name.push('.');
                name.extend("xyzw".chars().zip(0..lanes).filter(|(_, lane)| bits >> lane & 1 != 0).map(|it| it.0));
            }
            let holds_first = |field: &&crate::types::Field| {
                let own = bits & low_bits(width(types, field.ty));
                bits = if own == 0 { bits.unbounded_shr(width(types, field.ty)) } else { own };
                own != 0
            };
            let Some(field) = types.fields(ty).iter().find(holds_first) else { break };
            if !field.is_base {
                name = format!("{name}.{}", self.names.text(field.name));
            }
            ty = field.ty;
        }
        name
    }
}
