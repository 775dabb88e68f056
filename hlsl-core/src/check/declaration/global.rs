//! Global variables and their storage.

use spirv::StorageClass;

use crate::attribute::{Annotations, Attr, subject};
use crate::check::declaration::restriction::Declared;
use crate::check::name::scope::{Entity, Space};
use crate::check::{Body, Checker};
use crate::diagnostic::{Code, Warning};
use crate::syntax::ast::{self, Declarator, Modifiers, Register};
use crate::typed::{Global, GlobalId, Storage, Variable};
use crate::types::{Field, Object, Shape, Type, TypeId};

impl<'a> Checker<'a> {
    pub fn add_global(&mut self, variable: Variable, storage: Storage, registers: &[Register]) -> GlobalId {
        let (name, registers) = (self.qualified(variable.name), registers.to_vec());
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

    /// `block` is the `cbuffer` around them.
    pub fn global_variables(&mut self, variables: &'a ast::Variables, block: Option<GlobalId>) {
        let (stated, modifiers) = self.declared_type(variables.ty);
        if variables.declarators.is_empty() {
            return;
        }
        let shared = self.annotations(&variables.attributes, subject::GLOBAL, modifiers, None);
        for declarator in &variables.declarators {
            if declarator.owner.is_some() {
                self.define_static_member(declarator);
            } else {
                let annotations = Annotations { semantic: declarator.semantic, ..shared.clone() };
                let base = stated.unwrap_or_else(|| self.deduced_type(declarator));
                let entity = self.global_variable(base, annotations, declarator, block);
                self.declare(declarator.name, entity);
            }
        }
    }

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
        let outer = std::mem::take(&mut self.body);
        let (ty, init) = self.declared_value(ty, declarator.init.filter(|_| !is_effect), name.span);
        let Body { effects, .. } = std::mem::replace(&mut self.body, outer);
        self.check_declaration(Declared::Global, base, annotations.modifiers, declarator);
        let mut variable = Variable::new(name.symbol, name.span, ty, annotations);
        let Some(storage) = self.storage(&variable, init.is_some()).filter(|_| !ty.is_error()) else {
            return Entity::Error;
        };
        if matches!(self.types().get(ty), Type::Array(_, None)) && self.types().contents(ty).has_data {
            self.error(Code::InvalidType, name.span, "only an array of resources can be without a length");
            return Entity::Error;
        }
        if variable.has(Modifiers::CONST) && self.is_lost(init) {
            return Entity::Error;
        }
        let value = init.and_then(|init| self.evaluate(init)).map(std::rc::Rc::from);
        match storage {
            Storage::Static if variable.has(Modifiers::CONST) => variable.constant = value.clone(),
            Storage::SpecConstant(_) if value.is_none() => {
                self.error(Code::NotConstant, name.span, "a specialization constant needs a constant default");
            }
            Storage::SpecConstant(_) => variable.constant = value.clone(),
            Storage::Uniform(_) | Storage::GroupShared if init.is_some() && self.types().contents(ty).has_data => {
                let report =
                    self.reports.warning(Warning::IgnoredInitializer, name.span, "this initialiser has no effect");
                if storage != Storage::GroupShared {
                    report.help("the host sets a global that is not `static`: write `static const` for a constant");
                }
            }
            _ => {}
        }
        let mut storage = storage;
        if storage == Storage::Uniform(None) && self.takes_room(ty) {
            let block = block.unwrap_or_else(|| self.loose_uniforms(name.span));
            let field = Field { default: value, ..self.uniform_field(&variable, declarator, block) };
            storage = Storage::Uniform(Some((block, self.add_block_field(self.block_type(block), field))));
        } else if let Some(ast::PackOffset { span, .. }) =
            declarator.pack_offset.filter(|_| block.is_none() && !self.is_legacy())
        {
            self.error(Code::InvalidDeclaration, span, "`packoffset` belongs in a `cbuffer`");
        }
        // DXC's SPIR-V leaves room in a buffer for a `groupshared` variable that is declared in it.
        if let Some(block) = block.filter(|_| storage == Storage::GroupShared) {
            let field = self.uniform_field(&variable, declarator, block);
            self.add_block_field(self.block_type(block), field);
        }
        self.check_global(&variable, declarator);
        self.check_registers(&variable, &declarator.registers);
        let id = self.add_global(variable, storage, &declarator.registers);
        (self.program[id].init, self.program[id].effects) = (init, effects);
        Entity::Global(id)
    }

    fn storage(&mut self, variable: &Variable, has_init: bool) -> Option<Storage> {
        let annotations = &variable.annotations;
        let (is_static, shared) = (variable.has(Modifiers::STATIC), variable.has(Modifiers::GROUPSHARED));
        let is_block = annotations.has(Attr::PushConstant) || annotations.has(Attr::ShaderRecord);
        let object = self.types().object(self.types().innermost(variable.ty));
        let message = if annotations.has(Attr::ExtBuiltinInput) {
            return Some(Storage::External(StorageClass::Input));
        } else if annotations.has(Attr::ExtBuiltinOutput) {
            return Some(Storage::External(StorageClass::Output));
        } else if let Some(class) = annotations.number(Attr::ExtStorageClass) {
            match StorageClass::from_u32(class) {
                Some(class) => return Some(Storage::External(class)),
                None => "SPIR-V has no storage class of this number",
            }
        } else if let Some(id) = annotations.number(Attr::ConstantId) {
            match self.types().arithmetic(variable.ty) {
                _ if is_static => "a specialization constant cannot be `static`",
                Some((_, Shape::Scalar)) => return Some(Storage::SpecConstant(id)),
                _ => "a specialization constant is a scalar",
            }
        } else if is_block {
            let is_struct =
                self.types().structure(variable.ty).is_some() && !self.types().contents(variable.ty).has_objects;
            if let Some(binding) = annotations.get(Attr::Binding) {
                self.error(Code::InvalidAttribute, binding.span, "push constants and shader records have no binding");
            }
            match self.types().object(variable.ty) {
                Some(Object::Constant { .. }) => return Some(Storage::BlockVariable),
                None if is_struct => return Some(Storage::BlockVariable),
                _ => "push constants and shader records are structs of plain data",
            }
        } else if shared {
            return self
                .require_data(variable.ty, "`groupshared` memory", variable.span)
                .then_some(Storage::GroupShared);
        } else if is_static && annotations.has(Attr::Binding) {
            "a `static` variable has no binding"
        } else if is_static
            || self.types().innermost(variable.ty) == TypeId::STRING
            || has_init && self.types().is_interface(variable.ty)
        {
            return Some(Storage::Static);
        } else if annotations.has(Attr::Binding) && !self.types().contents(variable.ty).has_objects && !self.is_legacy()
        {
            "only a resource has a binding"
        } else if matches!(object, Some(Object::Patch { .. } | Object::Stream(..))) {
            "only a parameter can be a patch or a stream"
        } else {
            return Some(Storage::Uniform(None));
        };
        if !variable.ty.is_error() {
            self.error(Code::InvalidDeclaration, variable.span, message);
        }
        None
    }

    pub fn check_registers(&mut self, variable: &Variable, registers: &[Register]) {
        let object = self.types().object(self.types().innermost(variable.ty));
        let Some(class) = object.and_then(Object::register_class).filter(|_| !self.is_legacy()) else { return };
        let expected = b"btsu"[class as usize];
        let mut own =
            registers.iter().filter(|it| it.profile.is_none() && it.slot.is_some_and(|slot| slot.0 == expected));
        if let Some(first) = own.next()
            && let Some(other) = own.find(|other| (other.slot, other.space) != (first.slot, first.space))
        {
            self.error(Code::Binding, other.span, "a resource has one register").label(first.span, "this is the first");
        }
        let fits =
            |letter: u8| letter == expected || (letter, expected) == (b's', b't') || (letter, expected) == (b't', b's');
        if !registers.iter().any(|register| register.slot.is_none_or(|slot| fits(slot.0)))
            && let Some(register) = registers.first()
        {
            let message = format!("`{}` takes a `{}` register", self.type_name(variable.ty), expected as char);
            self.error(Code::Binding, register.span, message);
        }
    }

    /// `const float S::x = 1;`
    fn define_static_member(&mut self, declarator: &'a Declarator) {
        let Some(owner) = &declarator.owner else { return };
        let Ok(Some(scope)) = self.qualifier(owner.global, &owner.segments) else { return };
        let Some(Entity::Global(id)) = self.scopes.own(scope, declarator.name.symbol, Space::Values) else {
            return self.unknown(Some(scope), declarator.name, Space::Values);
        };
        let Some(init) = declarator.init else { return };
        let outer = std::mem::take(&mut self.body);
        let init = self.in_scope(scope, |checker| checker.initializer(checker.program[id].variable.ty, init));
        self.program[id].effects = std::mem::replace(&mut self.body, outer).effects;
        self.program[id].init = Some(init);
        if self.program[id].variable.has(Modifiers::CONST) {
            self.program[id].variable.constant = self.evaluate(init).map(Into::into);
        }
    }
}
