//! Structs with bitfields, and classes with bases, methods, static members, interfaces and template parameters.

use std::rc::Rc;

use super::Generator;
use super::function::Function;
use super::place::Storage;
use super::types::{BitRange, Kind, Struct, Type};

impl Generator {
    /// A struct of plain data.
    pub(super) fn declare_struct(&mut self) -> String {
        let declared = Struct { name: self.fresh_name("S"), base: None, members: self.members() };
        let text = declared.declaration();
        self.structs.push(Rc::new(declared));
        text
    }

    /// The types of a few members.
    pub(super) fn members(&mut self) -> Vec<Type> {
        let mut members = Vec::new();
        for _ in 0..self.rng.usize(1..=3) {
            if self.one_in(6) {
                members.extend(self.bitfields());
            } else {
                members.push(self.any_type());
            }
        }
        members
    }

    /// Bitfields that fill one word, so that a cast has no padding to show.
    fn bitfields(&mut self) -> Vec<Type> {
        let kind = self.pick(&[Kind::Int, Kind::Uint]);
        let boundaries = [0, self.rng.u32(1..8), self.rng.u32(8..32), 32];
        let field = |pair: &[u32]| Type::Bitfield(kind, BitRange { first: pair[0], width: pair[1] - pair[0] });
        boundaries.windows(2).map(field).collect()
    }

    /// A class, and functions that call its methods through an interface.
    pub(super) fn declare_class(&mut self) -> String {
        let name = self.fresh_name("C");
        let base = self.base_class();
        let mut members = base.as_ref().map_or(Vec::new(), |base| base.members.clone());
        let first_own = members.len();
        members.extend(self.members());

        // In a template, the type of the first member is the parameter.
        let is_template = matches!(members[first_own], Type::Numeric(..)) && self.one_in(3);
        let argument = members[first_own].declare("");
        let class = Rc::new(Struct {
            name: if is_template { format!("{name}<{argument}>") } else { name.clone() },
            base,
            members,
        });
        let mut body = class.member_declarations();
        if is_template {
            body = body.replacen(&argument, "T ", 1);
        }

        let mut after = String::new();
        if !is_template && self.one_in(3) {
            let member = self.declare_static_member(&name);
            body += &member.declaration;
            after += &member.definition;
        }
        let mut methods = Vec::new();
        for _ in 0..self.rng.usize(1..=3) {
            let method = self.method(&class);
            if !is_template && self.one_in(3) {
                body += &format!("\n{};\n", method.signature(""));
                after += &method.definition(&format!("{name}::"));
            } else {
                body += &format!("\n{}", method.definition(""));
            }
            methods.push(method);
        }
        self.structs.push(Rc::clone(&class));

        let mut before = String::new();
        let mut bases: Vec<String> = class.base.iter().map(|base| base.name.clone()).collect();
        if self.rng.bool() {
            let interface = self.fresh_name("I");
            before += &interface_declaration(&interface, &methods);
            after += &self.declare_interface_user(&interface, &class, &methods);
            bases.push(interface);
        }
        let template = if is_template { "template<typename T> " } else { "" };
        let colon = if bases.is_empty() { "" } else { " : " };
        format!("{before}{template}struct {name}{colon}{} {{ {body}}};\n{after}", bases.join(", "))
    }

    fn base_class(&mut self) -> Option<Rc<Struct>> {
        let candidate = self.pick(&self.structs.clone());
        let is_small = Type::Struct(Rc::clone(&candidate)).cells().len() <= 16;
        if is_small && !self.one_in(3) { Some(candidate) } else { None }
    }

    fn declare_static_member(&mut self, class: &str) -> StaticMember {
        let ty = self.any_type();
        // Shared memory gets its first value in the entry point, which is after this initialiser.
        let all = self.variables.clone();
        self.variables.retain(|variable| variable.storage != Storage::Shared);
        let value = self.of_type(&ty, 1);
        self.variables = all;
        let mut variable = self.allocate(ty);
        let declaration = format!("static {};", variable.declaration());
        variable.name = format!("{class}::{}", variable.name);
        let definition = self.initialize(variable, "", value);
        let text = definition.text.clone();
        self.initializers.push(definition);
        StaticMember { declaration, definition: text }
    }
}

/// The two lines that a static member takes: in its class, and after it.
struct StaticMember {
    declaration: String,
    definition: String,
}

fn interface_declaration(name: &str, methods: &[Rc<Function>]) -> String {
    let signatures: String = methods.iter().map(|method| format!("    {};\n", method.signature(""))).collect();
    format!("interface {name} {{\n{signatures}}};\n")
}
