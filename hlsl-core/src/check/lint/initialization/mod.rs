//! Follows which scalars of a function's variables have been written, to find reads that come too early and outputs
//! that are left out.
//!
//! It errs towards silence: a write to one element of an array counts for all, and every loop is taken to run.

mod arguments;
mod outputs;
mod status;

pub use self::arguments::ParameterReads;
use self::outputs::Exit;
use super::for_each_operand;
use crate::check::constant::folded_condition;
use crate::diagnostic::{Reports, Warning};
use crate::handle::{Handle, Table};
use crate::source::Interner;
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, Effect, ExprId, ExprKind, Function, LocalId, Loop, Program, Stmt, Switch, Variable};
use crate::types::{Field, Shape, Type, TypeId, Types};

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

impl Part {
    /// Some of its scalars. `bits` count from its own first scalar, which is known only if it is exact.
    fn narrowed(self, bits: u64, is_exact: bool) -> Self {
        if !self.is_exact {
            return self;
        }
        Self { bits: bits.unbounded_shl(self.bits.trailing_zeros()), is_exact, ..self }
    }
}

/// A loop or a `switch` around the current statement.
struct Breakable {
    is_loop: bool,
    /// The join of the states in which jumps leave its body.
    exit: State,
}

/// Why a function is gone through.
enum Purpose<'p> {
    Warn {
        is_entry: bool,
        reports: &'p mut Reports,
    },
    /// The parameters are followed as if they had no values, and what is read of each is noted.
    /// `locals` are the function's, with the values of the parameters that the call makes constant.
    FindReads {
        reads: &'p mut Vec<u64>,
        locals: &'p [Variable],
    },
}

struct Analysis<'p> {
    program: &'p Program,
    names: &'p Interner,
    function: &'p Function,
    purpose: Purpose<'p>,
    parameter_reads: &'p mut ParameterReads,
    /// The variables that are followed. Each one's position is its slot in a state.
    followed: Vec<LocalId>,
    slots: Table<LocalId, Option<usize>>,
    /// One bit for each slot that has had its warning.
    reported: u64,
    state: State,
    breakables: Vec<Breakable>,
    starts_constant: Table<LocalId, bool>,
    exits: Vec<Exit>,
}

/// Warns of what `function` reads before it is written, and of the outputs that it leaves out.
pub fn check(
    program: &Program,
    names: &Interner,
    function: &Function,
    is_entry: bool,
    parameter_reads: &mut ParameterReads,
    reports: &mut Reports,
) {
    let Some(body) = &function.body else { return };
    if !function.has_unset_variables {
        return;
    }
    let mut analysis = Analysis::new(program, names, function, Purpose::Warn { is_entry, reports }, parameter_reads);
    for (index, argument) in function.arguments().iter().enumerate() {
        if argument.direction() == Direction::Out {
            analysis.follow(LocalId::from_index(index));
        }
    }
    analysis.statements(body);
    analysis.leave(None);
    analysis.check_out_parameters();
}

/// How many bits of a [`Written`] a type takes.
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

/// Merges the state of another path into `into`.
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

impl<'p> Analysis<'p> {
    fn new(
        program: &'p Program,
        names: &'p Interner,
        function: &'p Function,
        purpose: Purpose<'p>,
        parameter_reads: &'p mut ParameterReads,
    ) -> Self {
        Self {
            program,
            names,
            function,
            purpose,
            parameter_reads,
            followed: Vec::new(),
            slots: Table::filled(None, function.locals.len()),
            reported: 0,
            state: Some(Vec::new()),
            breakables: Vec::new(),
            starts_constant: Table::filled(false, function.locals.len()),
            exits: Vec::new(),
        }
    }

    /// Starts to follow a variable that has no value yet, unless it is too large or there are too many.
    fn follow(&mut self, local: LocalId) {
        let types = &self.program.types;
        let variable = self.function.local(local);
        let contents = types.contents(variable.ty);
        // Each invocation of a mesh shader writes only its share of the outputs.
        let is_shared = variable.has(Modifiers::VERTICES.with(Modifiers::INDICES).with(Modifiers::PRIMITIVES));
        if contents.has_objects || is_shared || self.followed.len() >= MOST_VARIABLES {
            return;
        }
        if contents.members > 64 || width(types, variable.ty) > u64::BITS {
            return;
        }
        let Some(state) = &mut self.state else { return };
        self.slots[local] = Some(self.followed.len());
        state.resize(self.followed.len(), ALL);
        state.push(Written::default());
        self.followed.push(local);
    }

    fn statements(&mut self, statements: &[Stmt]) {
        for statement in statements {
            if self.state.is_none() {
                return;
            }
            match *statement {
                // To name a variable and drop it, as `(void)x` does, reads nothing.
                Stmt::Expr(expr) => {
                    self.part(expr);
                }
                Stmt::Declare(local, Some(init)) => {
                    self.starts_constant[local] = matches!(self.program[init].kind, ExprKind::Constant(_));
                    self.read(init);
                }
                Stmt::Declare(local, None) => self.follow(local),
                Stmt::InitializeStatic(_) => {}
                Stmt::If { condition, ref accept, ref reject, .. } => self.branch(condition, accept, reject),
                Stmt::Loop(ref looped) => self.repeat(looped),
                Stmt::Switch(ref switch) => self.switch(switch),
                Stmt::Break | Stmt::Continue => {
                    let state = self.state.take();
                    let is_break = matches!(statement, Stmt::Break);
                    if let Some(target) = self.breakables.iter_mut().rfind(|target| is_break || target.is_loop) {
                        join(&mut target.exit, state);
                    }
                }
                Stmt::Discard(_) => self.state = None,
                Stmt::Return { value, .. } => self.leave(value),
            }
        }
    }

    fn branch(&mut self, condition: ExprId, accept: &[Stmt], reject: &[Stmt]) {
        self.read(condition);
        let before_reject = match self.known_condition(condition) {
            Some(true) => None,
            Some(false) => self.state.take(),
            None => self.state.clone(),
        };
        self.statements(accept);
        let after_accept = std::mem::replace(&mut self.state, before_reject);
        self.statements(reject);
        join(&mut self.state, after_accept);
    }

    fn repeat(&mut self, looped: &Loop) {
        let Some(state) = &mut self.state else { return };
        // An earlier round may have made any of the loop's writes.
        if self.breakables.len() >= DEEPEST_LOOP {
            state.fill(ALL);
        } else {
            for &effect in &self.function.effects[looped.effects.clone()] {
                if let Effect::WriteLocal(local) = effect
                    && let Some(slot) = self.slots[local]
                    && let Some(written) = state.get_mut(slot)
                {
                    written.sometimes = u64::MAX;
                }
            }
        }
        if looped.tests_first
            && let Some(condition) = looped.condition
        {
            self.read(condition);
        }
        self.breakables.push(Breakable { is_loop: true, exit: None });
        self.statements(&looped.body);
        if let Some(step) = looped.step {
            self.read(step);
        }
        match looped.condition {
            Some(condition) if folded_condition(self.program, condition) != Some(true) => self.read(condition),
            // Only a jump ends this loop.
            _ => self.state = None,
        }
        self.leave_breakable();
    }

    fn switch(&mut self, switch: &Switch) {
        self.read(switch.selector);
        if switch.cases.is_empty() {
            return;
        }
        // Without a `default`, the labels are taken to cover every value that occurs.
        let before = self.state.take();
        self.breakables.push(Breakable { is_loop: false, exit: None });
        for case in &switch.cases {
            join(&mut self.state, before.clone());
            self.statements(&case.body);
        }
        self.leave_breakable();
    }

    fn leave_breakable(&mut self) {
        let breakable = self.breakables.pop().expect("each loop and `switch` pushes what it pops");
        join(&mut self.state, breakable.exit);
    }

    /// What has been written of a variable, if `part` of it may lack a value and it has not had its warning.
    fn incomplete(&self, part: Part) -> Option<Written> {
        let written = *self.state.as_ref()?.get(part.slot)?;
        let is_reported = self.reported >> part.slot & 1 != 0;
        (!is_reported && part.bits & !written.always != 0).then_some(written)
    }

    /// The part of a variable that an expression names. Whatever else is in the expression is read.
    fn part(&mut self, expr: ExprId) -> Option<Part> {
        let program = self.program;
        let types = &program.types;
        let ty = program[expr].ty;
        match program[expr].kind {
            ExprKind::Constant(_) | ExprKind::Global(_) => None,
            ExprKind::Local(local) => {
                let slot = self.slots[local]?;
                Some(Part { local, slot, bits: low_bits(width(types, ty)), is_exact: true })
            }
            ExprKind::Field(base, index) => {
                let whole = self.part(base)?;
                let before = &types.fields(program[base].ty)[..index as usize];
                let offset = before.iter().map(|field| width(types, field.ty)).sum();
                Some(whole.narrowed(low_bits(width(types, ty)).unbounded_shl(offset), true))
            }
            ExprKind::Swizzle(base, swizzle) => {
                let whole = self.part(base)?;
                let lanes = swizzle.lanes().iter().fold(0, |bits, lane| bits | 1 << lane);
                Some(whole.narrowed(lanes, false))
            }
            ExprKind::Index(base, index) => {
                let whole = self.part(base);
                self.read(index);
                let whole = whole?;
                if !program[base].ty.is_numeric() {
                    return Some(whole);
                }
                let ExprKind::Constant(position) = program[index].kind else {
                    return Some(Part { is_exact: false, ..whole });
                };
                let each = width(types, ty);
                Some(whole.narrowed(low_bits(each) << (position as u32 * each), true))
            }
            ExprKind::Bitfield { unit, .. } => self.part(unit),
            ExprKind::Convert(base) => {
                let whole = self.part(base)?;
                let (Some((_, from)), Some((_, to))) = (program[base].ty.numeric(), ty.numeric()) else {
                    return Some(Part { is_exact: false, ..whole });
                };
                let lanes = (0..to.len()).fold(0, |bits, lane| bits | 1 << to.source_in(from, lane));
                Some(whole.narrowed(lanes, false))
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
        let Some(written) = self.incomplete(part) else { return };
        if let Purpose::FindReads { reads, .. } = &mut self.purpose {
            if let Some(read) = reads.get_mut(part.local.index()) {
                *read |= part.bits & !written.always;
            }
            return;
        }
        let never = part.bits & !written.sometimes;
        let expr = &self.program[expr];
        // To copy a struct, or to choose among lanes, is no mistake as long as some of it is written.
        let chooses_lane = matches!(expr.kind, ExprKind::Index(..)) && !part.is_exact;
        if (!expr.ty.is_numeric() || chooses_lane) && never != part.bits {
            return;
        }
        let (warning, message) = if never == 0 {
            let name = self.describe(part.local, part.bits & !written.always);
            let message = format!("`{name}` is read, but not every path here writes it");
            (Warning::MaybeUninitialized, message)
        } else {
            let message = format!("`{}` is read before it is written", self.describe(part.local, never));
            (Warning::Uninitialized, message)
        };
        if let Purpose::Warn { reports, .. } = &mut self.purpose {
            let declaration = self.function.local(part.local).span;
            reports.warning(warning, expr.span, message).label(declaration, "declared here without a value");
        }
        self.reported |= 1 << part.slot;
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
            ExprKind::Conditional(condition, accept, reject) => match self.known_condition(condition) {
                Some(holds) => self.read(if holds { accept } else { reject }),
                None => for_each_operand(program, expr, &mut |operand| self.read(operand)),
            },
            ExprKind::Call(id, ref args) => {
                let callee = &program[id];
                // A method's object and an `inout` argument may be what the callee is there to fill.
                let fills = |index: usize| {
                    let param = &callee.arguments()[index];
                    let is_object = index == 0 && callee.receiver.is_some();
                    is_object || param.has(Modifiers::OUT) || !param.annotations.attributes.is_empty()
                };
                for index in (0..args.len()).filter(|&index| !fills(index)) {
                    self.read_argument(id, args, index);
                }
                for index in (0..args.len()).filter(|&index| fills(index)) {
                    let may_be_read = callee.arguments()[index].direction() != Direction::Out;
                    if may_be_read && matches!(self.purpose, Purpose::FindReads { .. }) {
                        self.read_argument(id, args, index);
                    }
                    self.write(args[index]);
                }
            }
            ExprKind::Intrinsic(_, _, ref args) => {
                for arg in args.iter().filter(|arg| arg.direction == Direction::In) {
                    self.read(arg.expr);
                }
                for arg in args.iter().filter(|arg| arg.direction != Direction::In) {
                    self.write(arg.expr);
                }
            }
            _ => for_each_operand(program, expr, &mut |operand| self.read(operand)),
        }
    }

    /// The narrowest member or swizzle of a variable that holds the first of `bits`.
    fn describe(&self, local: LocalId, mut bits: u64) -> String {
        let types = &self.program.types;
        let variable = self.function.local(local);
        let mut name = self.names.text(variable.name).to_owned();
        let mut ty = variable.ty;
        while bits != low_bits(width(types, ty)) {
            if let Type::Array(element, _) = types.get(ty) {
                name += "[…]";
                ty = element;
                continue;
            }
            if let Some((_, Shape::Vector(lanes))) = ty.numeric() {
                name.push('.');
                for (lane, letter) in (0..lanes).zip("xyzw".chars()) {
                    if bits >> lane & 1 != 0 {
                        name.push(letter);
                    }
                }
            }
            let Some((field, field_bits)) = first_field(types, ty, bits) else { break };
            if !field.is_base {
                name = format!("{name}.{}", self.names.text(field.name));
            }
            ty = field.ty;
            bits = field_bits;
        }
        name
    }
}

/// The first field of a struct that holds some of `bits`, and those bits as the field's own.
fn first_field(types: &Types, ty: TypeId, mut bits: u64) -> Option<(&Field, u64)> {
    for field in types.fields(ty) {
        let width = width(types, field.ty);
        if bits & low_bits(width) != 0 {
            return Some((field, bits & low_bits(width)));
        }
        bits = bits.unbounded_shr(width);
    }
    None
}
