//! Declarations, assignments and control flow.

use std::rc::Rc;

use super::expression::Expression;
use super::operator::{INTEGER_OPERATORS, integer_operator};
use super::place::{Place, Variable};
use super::types::{Kind, Scalar, Shape, Type};
use super::{Generator, HASH, Machine};

const EXPRESSION_DEPTH: u32 = 2;

/// How a statement ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Next,
    Break,
    Continue,
    Return,
}

type Run = Rc<dyn Fn(&mut Machine) -> Flow>;

#[derive(Clone)]
pub struct Statement {
    /// Whole lines.
    pub text: String,
    pub run: Run,
}

impl Statement {
    /// `text`, which does what `run` does.
    pub fn new(text: String, run: impl Fn(&mut Machine) -> Flow + 'static) -> Self {
        Self { text, run: Rc::new(run) }
    }

    /// One that never jumps.
    pub fn effect(text: String, run: impl Fn(&mut Machine) + 'static) -> Self {
        Self::new(text, move |machine| {
            run(machine);
            Flow::Next
        })
    }

    /// `text`, which stores `value` in `place`.
    pub fn assign(text: String, place: Place, value: Expression) -> Self {
        Self::effect(text, move |machine| machine.store(&(place.locate)(machine), (value.evaluate)(machine)))
    }

    /// The statements in order.
    pub fn series(statements: Vec<Self>) -> Self {
        let text = statements.iter().map(|statement| &*statement.text).collect();
        Self::new(text, move |machine| run_all(&statements, machine))
    }

    /// The statements in order, indented.
    pub fn sequence(statements: Vec<Self>) -> Self {
        let series = Self::series(statements);
        Self { text: series.text.lines().map(|line| format!("    {line}\n")).collect(), ..series }
    }
}

fn run_all(statements: &[Statement], machine: &mut Machine) -> Flow {
    for statement in statements {
        let flow = (statement.run)(machine);
        if flow != Flow::Next {
            return flow;
        }
    }
    Flow::Next
}

/// What surrounds a statement.
#[derive(Clone, Default)]
pub struct Context {
    pub depth: u32,
    pub loops: u32,
    pub can_break: bool,
    /// Where `return` puts its value. `main` has none, and runs to its end.
    pub result: Option<Variable>,
}

impl Generator {
    /// More statements after these, and then every variable still in scope goes into the hash.
    pub(super) fn main_body(&mut self, mut statements: Vec<Statement>) -> Statement {
        statements.extend((0..8).map(|_| self.statement(&Context::default())));
        for function in self.functions.clone() {
            if self.rng.bool() {
                statements.push(self.call(&function, ""));
            }
        }
        statements.extend(self.variables.iter().flat_map(|variable| observe_all(variable.place())));
        Statement::sequence(statements)
    }

    /// Any statement that can stand in `context`.
    pub(super) fn statement(&mut self, context: &Context) -> Statement {
        let may_nest = context.depth < 3;
        let statement = match self.rng.u32(..17) {
            0..3 => self.assignment(),
            3..5 => self.compound_assignment(),
            5..7 if may_nest => Some(self.branch(context)),
            7..9 if may_nest && context.loops < 2 => Some(self.repetition(context)),
            9 if may_nest => Some(self.switch(context)),
            10 if !self.functions.is_empty() && context.loops < 2 => {
                let function = self.pick(&self.functions.clone());
                Some(self.call(&function, ""))
            }
            11..14 => return self.declaration(""),
            14 => return self.static_local(),
            _ => None,
        };
        statement.unwrap_or_else(|| {
            let kind = self.kind();
            observe(kind, self.expression(kind, Shape::SCALAR, EXPRESSION_DEPTH + 1))
        })
    }

    /// A new variable with its initialiser. `storage` is `static `, or empty.
    pub(super) fn declaration(&mut self, storage: &str) -> Statement {
        let ty = self.any_type();
        let value = if self.rng.bool() {
            self.of_type(&ty, EXPRESSION_DEPTH)
        } else {
            let pieces = self.pieces(&ty.kinds(), 0);
            Expression::combine(&format!("{{ {} }}", vec!["#"; pieces.len()].join(", ")), pieces, <[_]>::concat)
        };
        let variable = self.allocate(ty);
        self.initialize(variable, storage, value)
    }

    /// Brings a variable with this value into scope.
    pub(super) fn initialize(&mut self, variable: Variable, storage: &str, value: Expression) -> Statement {
        let text = format!("{storage}{} = {};\n", variable.declaration(), value.text);
        let place = variable.place();
        self.variables.push(variable);
        Statement::assign(text, place, value)
    }

    /// It is initialised the first time that control gets to it, from any value or from a constant local.
    fn static_local(&mut self) -> Statement {
        let mut statements = Vec::new();
        let declaration = if self.rng.bool() {
            self.declaration("static ")
        } else {
            let kind = self.kind();
            let shape = self.shape();
            let value = self.literal(kind, shape);
            let constant = Variable { writable: false, ..self.allocate(Type::Numeric(kind, shape)) };
            let variable = self.allocate(Type::Numeric(kind, shape));
            let from_constant = constant.place().read();
            statements.push(self.initialize(constant, "const ", value));
            self.initialize(variable, "static ", from_constant)
        };
        let guard = self.allocate(Type::Numeric(Kind::Uint, Shape::SCALAR)).address;
        statements.push(Statement::effect(declaration.text, move |machine| {
            if machine.word(guard) == 0 {
                (declaration.run)(machine);
                machine.set_word(guard, 1);
            }
        }));
        Statement::series(statements)
    }

    fn assignment(&mut self) -> Option<Statement> {
        let place = self.place(true, 1, |_| true)?;
        let value = self.of_type(&place.ty, EXPRESSION_DEPTH);
        Some(Statement::assign(format!("{} = {};\n", place.text, value.text), place, value))
    }

    fn compound_assignment(&mut self) -> Option<Statement> {
        let place = self.place(true, 1, |ty| matches!(ty.number(), Some((Kind::Int | Kind::Uint, _))))?;
        let (kind, shape) = place.ty.number()?;
        let (operator, value, text) = if self.one_in(4) {
            let (operator, pattern) = self.pick(&[("+", "#++"), ("+", "++#"), ("-", "#--"), ("-", "--#")]);
            (operator, Expression::constant(Scalar::Int(1)), pattern.replace('#', &place.text) + ";\n")
        } else {
            let operator = self.pick(INTEGER_OPERATORS);
            let value = self.right_operand(kind, shape, EXPRESSION_DEPTH);
            let text = format!("{} {operator}= {};\n", place.text, value.text);
            (operator, value, text)
        };
        let result = place.clone().read().zip(value, "", move |a, b| integer_operator(operator, kind, a, b));
        Some(Statement::assign(text, place, result))
    }

    /// A scope of a few statements, which may end in a jump.
    fn block(&mut self, context: &Context) -> Statement {
        let scope = self.variables.len();
        let context = Context { depth: context.depth + 1, ..context.clone() };
        let mut statements: Vec<_> = (0..self.rng.usize(1..=2)).map(|_| self.statement(&context)).collect();
        match (self.rng.u32(..8), &context.result) {
            (0, _) if context.can_break => statements.push(Statement::new("break;\n".into(), |_| Flow::Break)),
            (1, _) if context.loops > 0 => statements.push(Statement::new("continue;\n".into(), |_| Flow::Continue)),
            (2, Some(result)) => statements.push(self.return_statement(result)),
            _ => {}
        }
        self.variables.truncate(scope);
        Statement::sequence(statements)
    }

    /// A `return` of a value of the type of `result`.
    pub(super) fn return_statement(&mut self, result: &Variable) -> Statement {
        let value = self.of_type(&result.ty, EXPRESSION_DEPTH);
        let store = Statement::assign(format!("return {};\n", value.text), result.place(), value);
        Statement::new(store.text, move |machine| {
            (store.run)(machine);
            Flow::Return
        })
    }

    fn branch(&mut self, context: &Context) -> Statement {
        let condition = self.expression(Kind::Bool, Shape::SCALAR, EXPRESSION_DEPTH);
        let then = self.block(context);
        let otherwise = if self.rng.bool() { Some(self.block(context)) } else { None };
        let hint = self.pick(&["", "", "[branch] ", "[flatten] "]);
        let tail = otherwise.as_ref().map_or(String::new(), |block| format!(" else {{\n{}}}", block.text));
        Statement::new(format!("{hint}if ({}) {{\n{}}}{tail}\n", condition.text, then.text), move |machine| {
            let taken = if condition.scalar(machine).is_true() { Some(&then) } else { otherwise.as_ref() };
            taken.map_or(Flow::Next, |block| (block.run)(machine))
        })
    }

    /// A `for`, `while` or `do` loop of at most three trips. The bound is worked out again before each.
    fn repetition(&mut self, context: &Context) -> Statement {
        let bound = if self.rng.bool() {
            Expression::constant(Scalar::Uint(self.rng.u32(1..=3)))
        } else {
            self.expression(Kind::Uint, Shape::SCALAR, 1).map("(# & 3)", |a| Scalar::Uint(a.bits() & 3))
        };
        let counter = Variable { writable: false, ..self.allocate(Type::Numeric(Kind::Uint, Shape::SCALAR)) };
        self.variables.push(counter.clone());
        let body = self.block(&Context { loops: context.loops + 1, can_break: true, ..context.clone() });
        self.variables.pop();

        let i = &counter.name;
        let end = &bound.text;
        let inside = &body.text;
        let hint = self.pick(&["", "", "[loop] ", "[unroll] "]);
        // The text, whether it tests before the first trip, and the counter's value during that trip.
        let (text, tests_first, first) = match self.rng.u32(..4) {
            0 => (format!("uint {i} = 0;\n{hint}while ({i}++ < {end}) {{\n{inside}}}\n"), true, 1),
            1 => (format!("uint {i} = 0;\n{hint}do {{\n{inside}}} while (++{i} < {end});\n"), false, 0),
            _ => (format!("{hint}for (uint {i} = 0; {i} < {end}; {i}++) {{\n{inside}}}\n"), true, 0),
        };
        Statement::new(text, move |machine| {
            for trip in 0.. {
                if (tests_first || trip > 0) && trip >= bound.scalar(machine).bits() {
                    break;
                }
                machine.set_word(counter.address, first + trip);
                match (body.run)(machine) {
                    Flow::Break => break,
                    Flow::Return => return Flow::Return,
                    Flow::Next | Flow::Continue => {}
                }
            }
            Flow::Next
        })
    }

    /// Its labels are in any order, `default` among them, and a case may fall through.
    fn switch(&mut self, context: &Context) -> Statement {
        let selector = self.expression(Kind::Int, Shape::SCALAR, 1).map("# & 3", |a| Scalar::Int(a.bits() as i32 & 3));
        let mut labels = vec![Some(0), Some(1), Some(2), Some(3), None];
        self.rng.shuffle(&mut labels);
        labels.truncate(self.rng.usize(2..=4));
        let mut text = format!("switch ({}) {{\n", selector.text);
        let mut starts = Vec::new();
        let mut statements = Vec::new();
        for (index, &label) in labels.iter().enumerate() {
            text += &label.map_or("default:".to_owned(), |value| format!("case {value}:"));
            starts.push((label, statements.len()));
            if index + 1 == labels.len() || !self.one_in(5) {
                let block = self.block(&Context { can_break: true, ..context.clone() });
                text += &format!(" {{\n{}}}", block.text);
                statements.push(block);
                if !self.one_in(3) {
                    text += " break;";
                    statements.push(Statement::new(String::new(), |_| Flow::Break));
                }
            }
            text.push('\n');
        }
        Statement::new(text + "}\n", move |machine| {
            let find = |wanted| starts.iter().find(|(label, _)| *label == wanted).map(|&(_, start)| start);
            let start = find(Some(selector.scalar(machine).bits())).or(find(None)).unwrap_or(statements.len());
            match run_all(&statements[start..], machine) {
                Flow::Break => Flow::Next,
                flow => flow,
            }
        })
    }
}

/// Mixes a scalar into the hash, which is the program's output.
fn observe(kind: Kind, value: Expression) -> Statement {
    let bits = match kind {
        Kind::Float => value.map("(uint)(int)(# * 4)", |a| Scalar::Uint((a.number() * 4.0) as i32 as u32)),
        _ => value.map("(uint)#", |a| a.to(Kind::Uint)),
    };
    Statement::effect(format!("hash = hash * 31 + {};\n", bits.text), move |machine| {
        let mixed = machine.word(HASH).wrapping_mul(31).wrapping_add(bits.scalar(machine).bits());
        machine.set_word(HASH, mixed);
    })
}

fn observe_all(place: Place) -> Vec<Statement> {
    let elements = |ty: Type, length: usize| {
        let element = |index| place.clone().element(ty.clone(), Expression::constant(Scalar::Int(index)));
        (0..length as i32).flat_map(|index| observe_all(element(index))).collect()
    };
    match &place.ty {
        &Type::Numeric(kind, Shape::SCALAR) | &Type::Bitfield(kind, _) => vec![observe(kind, place.clone().read())],
        &Type::Numeric(kind, Shape::Vector(length)) => elements(Type::Numeric(kind, Shape::SCALAR), length),
        &Type::Numeric(kind, Shape::Matrix(rows, columns)) => {
            elements(Type::Numeric(kind, Shape::Vector(columns)), rows)
        }
        Type::Array(element, length) => elements((**element).clone(), *length),
        Type::Struct(declared) => {
            let members = &declared.members;
            (0..members.len()).flat_map(|index| observe_all(place.clone().member(members, index))).collect()
        }
    }
}
