//! Calls, with the objects of methods and with arguments that are converted on their way in and out.

use std::rc::Rc;

use super::expression::Expression;
use super::function::{Direction, Function, Parameter};
use super::place::{Place, Storage};
use super::statement::Statement;
use super::types::{Kind, Shape, Type};
use super::{Generator, Machine};

struct Call {
    function: Rc<Function>,
    object: Option<Place>,
    arguments: Vec<Argument>,
}

enum Argument {
    Value(Expression),
    Place(Place),
    /// `(call, value)`. The call can change the object of the method whose argument this is.
    AfterCall(Call, Expression),
}

impl Call {
    fn text(&self) -> String {
        let mut arguments = Vec::new();
        for argument in &self.arguments {
            arguments.push(match argument {
                Argument::Value(value) => value.text.clone(),
                Argument::Place(place) => place.text.clone(),
                Argument::AfterCall(call, value) => format!("({}, {})", call.text(), value.text),
            });
        }
        if self.function.takes_buffer {
            arguments.push("input".to_owned());
        }
        let mut callee = self.function.name.clone();
        if let Some(object) = &self.object {
            callee = format!("{}.{callee}", object.text);
        }
        if let Some(ty) = &self.function.template_argument {
            callee = format!("{callee}<{}>", ty.declare(""));
        }
        format!("{callee}({})", arguments.join(", "))
    }

    /// Copies in, runs the body, and copies out from left to right to the places found before the call.
    fn run(&self, machine: &mut Machine) {
        let object = self.object.as_ref().map(|object| (object.locate)(machine));
        let mut copies = Vec::new();
        for (parameter, argument) in self.function.parameters.iter().zip(&self.arguments) {
            let own = (parameter.variable.place().locate)(machine);
            let value = match argument {
                Argument::Value(value) => (value.evaluate)(machine),
                Argument::AfterCall(call, value) => {
                    call.run(machine);
                    (value.evaluate)(machine)
                }
                Argument::Place(place) => {
                    let callers = (place.locate)(machine);
                    copies.push((callers.clone(), own.clone()));
                    machine.load(&callers)
                }
            };
            machine.store(&own, value);
        }
        if let (Some(this), Some(object)) = (&self.function.this, object) {
            machine.set_word(this.address, object[0] as u32);
        }
        (self.function.body.run)(machine);
        for (callers, own) in copies {
            machine.store(&callers, machine.load(&own));
        }
    }
}

/// The variables that are declared before a call, because no place in scope fits an argument.
struct Temporaries {
    /// `static ` outside a function.
    storage: &'static str,
    declarations: Vec<Statement>,
}

impl Temporaries {
    fn new(storage: &'static str) -> Self {
        Self { storage, declarations: Vec::new() }
    }

    fn then(mut self, statement: Statement) -> Statement {
        self.declarations.push(statement);
        Statement::series(self.declarations)
    }
}

impl Generator {
    /// Declares a variable with the result of a call, which a condition may skip.
    pub(super) fn call(&mut self, function: &Rc<Function>, storage: &'static str) -> Statement {
        let mut temporaries = Temporaries::new(storage);
        let object = function.this.as_ref().map(|this| self.copied_place(&this.ty, 0, &mut temporaries));
        let call = self.arguments(function, object, &mut temporaries);
        let result_type = &function.result.ty;
        let mut text = call.text();
        let mut alternative = None;
        if matches!(result_type, Type::Numeric(..)) && self.one_in(3) {
            let test = self.expression(Kind::Bool, Shape::SCALAR, 1);
            let other = self.of_type(result_type, 0);
            text = format!("{} ? {text} : {}", test.text, other.text);
            alternative = Some((test, other));
        }
        let variable = self.allocate(result_type.clone());
        self.variables.push(variable.clone());

        let text = format!("{storage}{} = {text};\n", variable.declaration());
        temporaries.then(Statement::effect(text, move |machine| {
            let value = match &alternative {
                Some((test, other)) if !test.scalar(machine).is_true() => (other.evaluate)(machine),
                _ => {
                    call.run(machine);
                    (call.function.result.place().read().evaluate)(machine)
                }
            };
            machine.store(&(variable.place().locate)(machine), value);
        }))
    }

    /// Calls a method in a loop, as often as an input says.
    pub(super) fn call_repeatedly(&mut self, method: &Rc<Function>, object: Place) -> Statement {
        let mut temporaries = Temporaries::new("");
        let call = self.arguments(method, Some(object), &mut temporaries);
        let count = self.input();
        let i = self.fresh_name("i");
        let text = format!("for (uint {i} = 0; {i} <= {} % 2; {i}++) {};\n", count.text, call.text());
        temporaries.then(Statement::effect(text, move |machine| {
            for _ in 0..=count.scalar(machine).bits() % 2 {
                call.run(machine);
            }
        }))
    }

    fn arguments(&mut self, function: &Rc<Function>, object: Option<Place>, temporaries: &mut Temporaries) -> Call {
        let mut arguments = Vec::new();
        for Parameter { direction, variable, declared_as } in &function.parameters {
            let ty = &variable.ty;
            if *direction != Direction::In {
                let argument_type = if declared_as.is_none() { self.convertible_type(ty) } else { ty.clone() };
                arguments.push(Argument::Place(self.copied_place(&argument_type, 1, temporaries)));
                continue;
            }
            let value = self.of_type(ty, 1);
            // The order of arguments is unspecified, so only a single one has side effects.
            arguments.push(match &object {
                Some(object) if function.parameters.len() == 1 && self.rng.bool() => {
                    Argument::AfterCall(self.arguments(function, Some(object.clone()), temporaries), value)
                }
                _ => Argument::Value(value),
            });
        }
        Call { function: Rc::clone(function), object, arguments }
    }

    /// The type of an `out` or `inout` argument for a parameter of type `ty`.
    fn convertible_type(&mut self, ty: &Type) -> Type {
        match *ty {
            Type::Numeric(Kind::Int, shape) if self.one_in(4) => Type::Numeric(Kind::Uint, shape),
            Type::Numeric(Kind::Uint, shape) if self.one_in(4) => Type::Numeric(Kind::Int, shape),
            _ => ty.clone(),
        }
    }

    /// A place that a callee can write. For a struct, it can be the base of an object of a derived class.
    fn copied_place(&mut self, ty: &Type, depth: u32, temporaries: &mut Temporaries) -> Place {
        let all = self.variables.clone();
        // `groupshared` memory that holds an array would be passed by reference.
        self.variables.retain(|variable| !(variable.storage == Storage::Shared && variable.ty.holds_array()));
        let found = self.place(true, depth, |found| found == ty || found.derives_from(ty));
        self.variables = all;
        if let Some(place) = found {
            return place.implicit_base(ty);
        }
        let value = self.of_type(ty, 1);
        let variable = self.allocate(ty.clone());
        let place = variable.place();
        let declaration = self.initialize(variable, temporaries.storage, value);
        temporaries.declarations.push(declaration);
        place
    }
}
