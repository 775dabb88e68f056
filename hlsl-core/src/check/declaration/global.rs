//! Global variables, which the `static` members of structs are too.

use std::rc::Rc;

use crate::attribute::{Annotations, Attr, subject};
use crate::check::Checker;
use crate::check::declaration::global_rules::GlobalRules;
use crate::check::declaration::restriction::Declared;
use crate::check::declaration::static_member::StaticMember;
use crate::check::declaration::storage;
use crate::check::declaration::uniform_block::{block_type, is_block_member};
use crate::check::expression::initializer::DeclaredValue;
use crate::check::name::scope::{Entity, Kind};
use crate::check::type_expr::is_unsized_data;
use crate::diagnostic::{Code, Warning};
use crate::syntax::ast::{self, Declarator, Modifiers, Register};
use crate::typed::{BlockField, Global, GlobalId, Storage, Variable};
use crate::types::{Field, Object, TypeId};

impl<'a> Checker<'a> {
    /// Adds a global without an initialiser to the program, but not its name to the current scope.
    pub fn add_global(&mut self, variable: Variable, storage: Storage, registers: &[Register]) -> GlobalId {
        let name = self.qualified(variable.name);
        let registers = registers.to_vec();
        let global = Global {
            variable,
            name,
            storage,
            init: None,
            effects: Vec::new(),
            registers,
            owner: None,
            in_function: false,
            last_member: None,
        };
        self.program.globals.push(global)
    }

    /// Declares the variables of one declaration. `block` is the `cbuffer` around them.
    pub fn global_variables(&mut self, variables: &'a ast::Variables, block: Option<GlobalId>) {
        let (stated, modifiers) = self.declared_type(variables.ty);
        if variables.declarators.is_empty() {
            return;
        }
        let shared = self.annotations(&variables.attributes, subject::GLOBAL, modifiers, None);
        for declarator in &variables.declarators {
            if let Some(owner) = &declarator.owner {
                self.define_static_member(owner, declarator);
            } else {
                let annotations = Annotations { semantic: declarator.semantic, ..shared.clone() };
                let base = stated.unwrap_or_else(|| self.deduced_type(declarator));
                let entity = self.global_variable(base, annotations, declarator, block);
                self.declare(declarator.name, entity);
            }
        }
    }

    /// Checks one variable, whose type before its dimensions is `base`. Returns what its name is to stand for.
    pub fn global_variable(
        &mut self,
        base: TypeId,
        annotations: Annotations,
        declarator: &'a Declarator,
        block: Option<GlobalId>,
    ) -> Entity {
        let name = declarator.name;
        let ty = self.array_type(base, &declarator.dimensions, name.span);
        let is_effect = self.types().object(self.types().innermost(ty)) == Some(Object::Effect);
        // The state of an effect means nothing to a shader.
        let init = if is_effect { None } else { declarator.init };
        let (value, effects) = self.outside_functions(|checker| checker.declared_value(ty, init, name.span));
        let DeclaredValue { ty, init } = value;
        self.check_declaration(Declared::Global, base, annotations.modifiers, declarator);
        let mut variable = Variable::new(name.symbol, name.span, ty, annotations);
        let Some(mut storage) = self.storage(&variable, init.is_some()) else { return Entity::Error };
        if is_unsized_data(self.types(), ty) {
            self.error(Code::InvalidType, name.span, "only an array of resources can be without a length");
            return Entity::Error;
        }
        if variable.has(Modifiers::CONST) && value.has_wrong_initializer(&self.program) {
            return Entity::Error;
        }

        let constant = init.and_then(|init| self.evaluate(init)).map(Rc::from);
        match storage {
            Storage::Static if variable.has(Modifiers::CONST) => variable.constant = constant.clone(),
            Storage::SpecConstant(_) if constant.is_none() => {
                self.error(Code::NotConstant, name.span, "a specialization constant needs a constant default");
            }
            Storage::SpecConstant(_) => variable.constant = constant.clone(),
            Storage::Uniform(_) | Storage::GroupShared if init.is_some() && self.types().contents(ty).has_data => {
                let report =
                    self.reports.warning(Warning::IgnoredInitializer, name.span, "this initialiser has no effect");
                if storage != Storage::GroupShared {
                    report.help("the host sets a global that is not `static`: write `static const` for a constant");
                }
            }
            _ => {}
        }

        if storage == Storage::Uniform(None) && is_block_member(self.types(), ty) {
            let block = block.unwrap_or_else(|| self.loose_uniforms(name.span));
            let field = Field { default: constant, ..self.uniform_field(&variable, declarator, block) };
            let index = self.add_block_field(block_type(&self.program, block), field);
            storage = Storage::Uniform(Some(BlockField { block, index }));
        } else if block.is_none() {
            self.refuse_pack_offset(declarator);
        }
        // DXC's SPIR-V leaves room in a buffer for a `groupshared` variable that is declared in it.
        if storage == Storage::GroupShared
            && let Some(block) = block
        {
            let field = self.uniform_field(&variable, declarator, block);
            self.add_block_field(block_type(&self.program, block), field);
        }

        let mut rules =
            GlobalRules { program: &self.program, names: self.names, options: self.options, reports: self.reports };
        rules.check(&variable, declarator, self.scope);
        let id = self.add_global(variable, storage, &declarator.registers);
        self.program[id].init = init;
        self.program[id].effects = effects;
        if init.is_none() && storage == Storage::Static && matches!(self.scopes.kind(self.scope), Kind::Members(_)) {
            self.pending.static_members.push(StaticMember { global: id, home: self.scope });
        }
        Entity::Global(id)
    }

    /// `None` has been reported.
    fn storage(&mut self, variable: &Variable, has_init: bool) -> Option<Storage> {
        let storage = storage::of_global(self.types(), variable, has_init, self.options.dialect);
        if storage::is_push_constant_or_record(variable)
            && matches!(storage, Ok(Storage::BlockVariable) | Err(_))
            && let Some(binding) = variable.annotations.get(Attr::Binding)
        {
            self.error(Code::InvalidAttribute, binding.span, "push constants and shader records have no binding");
        }
        if variable.ty.is_error() {
            return None;
        }
        match storage {
            Ok(Storage::GroupShared) if !self.require_data(variable.ty, "`groupshared` memory", variable.span) => None,
            Ok(storage) => Some(storage),
            Err(message) => {
                self.error(Code::InvalidDeclaration, variable.span, message);
                None
            }
        }
    }
}
