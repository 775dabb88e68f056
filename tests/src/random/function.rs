//! Functions, function templates and methods, with `in`, `out` and `inout` parameters.

use std::rc::Rc;

use super::Generator;
use super::place::{Storage, Variable};
use super::statement::{Context, Statement};
use super::types::{Kind, Shape, Struct, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
    InOut,
}

pub struct Parameter {
    pub direction: Direction,
    pub variable: Variable,
    /// What the declaration has in place of the variable's type: a template's parameter, or an interface.
    pub declared_as: Option<String>,
}

pub struct Function {
    pub name: String,
    /// For a method, its `this`.
    pub this: Option<Variable>,
    /// For a template, the type that all its calls give as the argument.
    pub template_argument: Option<Type>,
    pub parameters: Vec<Parameter>,
    /// Whether it takes the input buffer as a last parameter, which makes the compiler inline or specialise it.
    pub takes_buffer: bool,
    pub result: Variable,
    pub body: Statement,
}

impl Function {
    /// Its declaration, with `qualifier` before its name.
    pub fn signature(&self, qualifier: &str) -> String {
        let mut parameters = Vec::new();
        for Parameter { direction, variable, declared_as } in &self.parameters {
            let keyword = match direction {
                Direction::In => "",
                Direction::Out => "out ",
                Direction::InOut => "inout ",
            };
            parameters.push(match declared_as {
                Some(ty) => format!("{keyword}{ty} {}", variable.name),
                None => format!("{keyword}{}", variable.declaration()),
            });
        }
        if self.takes_buffer {
            parameters.push("StructuredBuffer<uint> input".to_owned());
        }
        format!("{}({})", self.result.ty.declare(&format!("{qualifier}{}", self.name)), parameters.join(", "))
    }

    /// Its declaration and its body.
    pub fn definition(&self, qualifier: &str) -> String {
        let template = if self.template_argument.is_some() { "template<typename U> " } else { "" };
        format!("{template}{} {{\n{}}}\n", self.signature(qualifier), self.body.text)
    }
}

impl Generator {
    /// A function, or a function template, that later code can call.
    pub(super) fn declare_function(&mut self) -> String {
        let mut function = self.function(None, 3);
        if let Some(first) = function.parameters.first_mut()
            && !matches!(first.variable.ty, Type::Array(..))
            && self.one_in(3)
        {
            first.declared_as = Some("U".to_owned());
            function.template_argument = Some(first.variable.ty.clone());
        }
        self.add_function(function).definition("")
    }

    /// A method that later code can call.
    pub(super) fn method(&mut self, class: &Rc<Struct>) -> Rc<Function> {
        let pointer = self.allocate(Type::Numeric(Kind::Uint, Shape::SCALAR));
        let this =
            Variable { name: "this".to_owned(), ty: Type::Struct(Rc::clone(class)), storage: Storage::This, ..pointer };
        let mut method = self.function(Some(this), 2);
        if self.rng.bool() {
            method.body.text = method.body.text.replace("this.m", "m");
        }
        self.add_function(method)
    }

    /// A function that takes an object as an interface, and calls some of its methods.
    pub(super) fn declare_interface_user(
        &mut self,
        interface: &str,
        class: &Rc<Struct>,
        methods: &[Rc<Function>],
    ) -> String {
        let scope = self.variables.len();
        let object = self.allocate(Type::Struct(Rc::clone(class)));
        let result = self.allocate_result();
        let mut statements = Vec::new();
        for _ in 0..self.rng.usize(1..=3) {
            let method = self.pick(methods);
            statements.push(self.call_repeatedly(&method, object.place()));
        }
        statements.push(self.return_statement(&result));
        self.variables.truncate(scope);

        let direction = self.pick(&[Direction::In, Direction::InOut]);
        let function = Function {
            name: self.fresh_name("f"),
            this: None,
            template_argument: None,
            parameters: vec![Parameter { direction, variable: object, declared_as: Some(interface.to_owned()) }],
            takes_buffer: false,
            result,
            body: Statement::sequence(statements),
        };
        self.add_function(function).definition("")
    }

    fn add_function(&mut self, function: Function) -> Rc<Function> {
        let function = Rc::new(function);
        self.functions.push(Rc::clone(&function));
        function
    }

    fn function(&mut self, this: Option<Variable>, most_parameters: usize) -> Function {
        let scope = self.variables.len();
        // Several times over, so that a method's statements often choose its object.
        for _ in 0..3 {
            self.variables.extend(this.clone());
        }
        let mut parameters = Vec::new();
        let mut statements = Vec::new();
        for _ in 0..self.rng.usize(..=most_parameters) {
            let direction = self.pick(&[Direction::In, Direction::Out, Direction::InOut]);
            let ty = self.any_type();
            let variable = self.allocate(ty);
            // An `out` parameter that is left alone keeps its argument's value.
            if direction == Direction::Out && !self.one_in(4) {
                let value = self.of_type(&variable.ty, 1);
                let text = format!("{} = {};\n", variable.name, value.text);
                statements.push(Statement::assign(text, variable.place(), value));
            }
            self.variables.push(variable.clone());
            parameters.push(Parameter { direction, variable, declared_as: None });
        }
        let result = self.allocate_result();
        let context = Context { result: Some(result.clone()), ..Context::default() };
        for _ in 0..self.rng.usize(2..=4) {
            statements.push(self.statement(&context));
        }
        statements.push(self.return_statement(&result));
        self.variables.truncate(scope);
        Function {
            name: self.fresh_name("f"),
            this,
            template_argument: None,
            parameters,
            takes_buffer: self.rng.bool(),
            result,
            body: Statement::sequence(statements),
        }
    }

    fn allocate_result(&mut self) -> Variable {
        match self.any_type() {
            Type::Array(element, _) => self.allocate(*element),
            ty => self.allocate(ty),
        }
    }
}
