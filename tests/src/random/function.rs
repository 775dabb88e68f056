//! Functions with `in`, `out` and `inout` parameters, and calls of them.

use std::rc::Rc;

use super::expression::Expression;
use super::place::{Place, Variable};
use super::statement::{Context, Statement};
use super::types::{Kind, Shape, Type};
use super::{Generator, Machine};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    In,
    Out,
    InOut,
}

pub struct Function {
    name: String,
    parameters: Vec<(Direction, Variable)>,
    /// Whether it takes the input buffer as a last parameter, which makes the compiler inline or specialise it.
    takes_buffer: bool,
    result: Variable,
    body: Statement,
}

enum Argument {
    Value(Expression),
    Place(Place),
}

impl Generator {
    pub(super) fn declare_function(&mut self) -> String {
        let scope = self.variables.len();
        let mut parameters = Vec::new();
        let mut statements = Vec::new();
        for _ in 0..self.rng.usize(..=3) {
            let (direction, ty) = (self.pick(&[Direction::In, Direction::Out, Direction::InOut]), self.any_type());
            let variable = self.allocate(ty);
            if direction == Direction::Out {
                let value = self.of_type(&variable.ty, 1);
                statements.push(Statement::assign(
                    format!("{} = {};\n", variable.name(), value.text),
                    variable.place(),
                    value,
                ));
            }
            self.variables.push(variable.clone());
            parameters.push((direction, variable));
        }
        let result = match self.any_type() {
            Type::Array(element, _) => self.allocate(*element),
            ty => self.allocate(ty),
        };
        let context = Context { result: Some(result.clone()), ..Context::default() };
        for _ in 0..self.rng.usize(2..=4) {
            statements.push(self.statement(&context));
        }
        statements.push(self.return_statement(&result));
        self.variables.truncate(scope);

        let (name, body) = (format!("f{}", self.functions.len()), Statement::sequence(statements));
        let function = Function { name, parameters, takes_buffer: self.rng.bool(), result, body };
        let text = function.definition();
        self.functions.push(Rc::new(function));
        text
    }

    /// An `out` or `inout` argument. A `groupshared` one that holds an array would be passed by reference.
    fn copied_place(&mut self, ty: &Type) -> Option<Place> {
        let all = self.variables.clone();
        self.variables.retain(|variable| !(variable.is_shared && ty.holds_array()));
        let place = self.place(true, 1, |found| found == ty);
        self.variables = all;
        place
    }

    /// Declares a variable with the result of a call, which a condition may skip.
    pub(super) fn call(&mut self, function: &Rc<Function>) -> Statement {
        let mut statements = Vec::new();
        let mut arguments = Vec::new();
        for (direction, parameter) in &function.parameters {
            arguments.push(match direction {
                Direction::In => Argument::Value(self.of_type(&parameter.ty, 1)),
                _ => Argument::Place(self.copied_place(&parameter.ty).unwrap_or_else(|| {
                    let value = self.of_type(&parameter.ty, 1);
                    let (place, declaration) = self.declare(parameter.ty.clone(), "", value);
                    statements.push(declaration);
                    place
                })),
            });
        }
        let call = function.call_text(&arguments);
        let guard = (matches!(function.result.ty, Type::Numeric(..)) && self.one_in(3))
            .then(|| (self.expression(Kind::Bool, Shape::SCALAR, 1), self.of_type(&function.result.ty, 0)));
        let value =
            guard.as_ref().map_or(call.clone(), |(test, other)| format!("{} ? {call} : {}", test.text, other.text));
        let variable = self.allocate(function.result.ty.clone());
        self.variables.push(variable.clone());

        let mut text: String = statements.iter().map(|statement| &*statement.text).collect();
        text += &format!("{} = {value};\n", variable.ty.declare(&variable.name()));
        let (function, before, place) = (Rc::clone(function), Statement::sequence(statements), variable.place());
        Statement::effect(text, move |machine| {
            (before.run)(machine);
            let value = match &guard {
                Some((test, other)) if !test.scalar(machine).is_true() => (other.evaluate)(machine),
                _ => {
                    function.invoke(&arguments, machine);
                    (function.result.place().read().evaluate)(machine)
                }
            };
            machine.store(&(place.locate)(machine), value);
        })
    }
}

impl Function {
    fn definition(&self) -> String {
        let declare = |(direction, variable): &(Direction, Variable)| {
            ["", "out ", "inout "][*direction as usize].to_owned() + &variable.ty.declare(&variable.name())
        };
        let buffer = self.takes_buffer.then(|| "StructuredBuffer<uint> input".to_owned());
        let parameters: Vec<_> = self.parameters.iter().map(declare).chain(buffer).collect();
        format!("{}({}) {{\n{}}}\n", self.result.ty.declare(&self.name), parameters.join(", "), self.body.text)
    }

    fn call_text(&self, arguments: &[Argument]) -> String {
        let texts = arguments.iter().map(|argument| match argument {
            Argument::Value(value) => &*value.text,
            Argument::Place(place) => &place.text,
        });
        format!("{}({})", self.name, texts.chain(self.takes_buffer.then_some("input")).collect::<Vec<_>>().join(", "))
    }

    /// Copies in, runs the body, and copies out from left to right to the places found before the call.
    fn invoke(&self, arguments: &[Argument], machine: &mut Machine) {
        let mut copies = Vec::new();
        for ((_, parameter), argument) in self.parameters.iter().zip(arguments) {
            let own = (parameter.place().locate)(machine);
            match argument {
                Argument::Value(value) => machine.store(&own, (value.evaluate)(machine)),
                Argument::Place(place) => {
                    let callers = (place.locate)(machine);
                    machine.store(&own, machine.load(&callers));
                    copies.push((callers, own));
                }
            }
        }
        (self.body.run)(machine);
        for (callers, own) in copies {
            machine.store(&callers, machine.load(&own));
        }
    }
}
