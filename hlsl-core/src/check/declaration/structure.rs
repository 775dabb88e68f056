//! Structs, classes and interfaces.

use crate::attribute::{Annotations, Attr, subject};
use crate::check::Checker;
use crate::check::declaration::function::same_parameters;
use crate::check::declaration::restriction::Declared;
use crate::check::name::lookup::NameRef;
use crate::check::name::scope::{Callee, Entity, Kind, ScopeId, Scopes, Space};
use crate::check::type_expr::{QualifiedType, is_unsized_data};
use crate::diagnostic::Code;
use crate::limits;
use crate::source::{Span, Symbol};
use crate::syntax::ast::{self, Item, Modifiers, Name};
use crate::typed::{Override, Program};
use crate::types::{Bitfield, Field, Shape, Struct, TypeId};

impl<'a> Checker<'a> {
    /// A struct that has no members yet.
    pub fn new_struct(&mut self, name: String, span: Span) -> TypeId {
        self.program.types.add_struct(Struct { name, span, ..Struct::default() })
    }

    /// The struct of this name in the current scope, declared now if it is new.
    pub fn declare_struct(&mut self, name: Name) -> TypeId {
        #[cfg(feature = "analysis")]
        self.note_declared_again(self.scope, name, Space::Types);
        if let Some(Entity::Type(ty, _)) = self.scopes.own(self.scope, name.symbol, Space::Types)
            && self.types().structure(ty).is_some()
        {
            return ty;
        }
        let ty = self.new_struct(self.qualified(name.symbol), name.span);
        self.declare(name, Entity::Type(ty, Modifiers::default()));
        ty
    }

    /// Checks the definition of a struct.
    pub fn struct_item(&mut self, definition: &'a ast::Struct, span: Span) -> TypeId {
        let Some(name) = definition.name else {
            let ty = self.new_struct(String::new(), span);
            return self.define_struct(ty, definition);
        };
        let Some(owner) = &definition.owner else {
            let ty = self.declare_struct(name);
            return self.define_once(ty, name, definition);
        };
        let Some(home) = self.path_scope(owner) else { return TypeId::ERROR };
        if self.scopes.own(home, name.symbol, Space::Types).is_none() {
            self.unresolved(Some(home), name, Space::Types);
        }
        let ty = self.in_scope(home, |checker| checker.declare_struct(name));
        let scope = self.definition_scope(home);
        self.in_scope(scope, |checker| checker.define_once(ty, name, definition))
    }

    /// `struct S`, which declares a new name in the nearest scope that is not a struct.
    pub fn mentioned_struct(&mut self, name: Name) -> QualifiedType {
        if self.find(None, name.symbol, Space::Types).is_some() {
            return self.find_type(NameRef::plain(name.symbol, name.span));
        }
        let home = self.scopes.innermost(self.scope, |kind| matches!(kind, Kind::Namespace | Kind::Block));
        QualifiedType::plain(self.in_scope(home, |checker| checker.declare_struct(name)))
    }

    fn define_once(&mut self, ty: TypeId, name: Name, definition: &'a ast::Struct) -> TypeId {
        if self.scopes.of_type(ty).is_some() {
            self.redefinition(name, self.types().structure(ty).map_or(name.span, |earlier| earlier.span));
            self.program.types.lose_members(ty);
            return ty;
        }
        self.define_struct(ty, definition)
    }

    /// Gives `ty` its bases and members. Methods are checked when the outermost struct around them is complete.
    pub fn define_struct(&mut self, ty: TypeId, definition: &'a ast::Struct) -> TypeId {
        self.attributes(&definition.attributes, subject::TYPE);
        let name = self.types().structure(ty).map_or(String::new(), |structure| structure.name.clone());
        let scope = self.scopes.add(Kind::Members(ty), self.scope, &name);
        if definition.is_interface {
            self.program.types.make_interface(ty);
        }
        if let Some(name) = definition.name {
            self.scopes.declare(scope, name.symbol, name.span, Entity::Type(ty, Modifiers::default()));
        }
        if let Some(structure) = self.program.types.structure_mut(ty) {
            structure.fields.reserve(definition.members.len());
        }
        self.pending.open_structs += 1;
        for &syntax in &definition.bases {
            let base = self.plain_type(syntax);
            let span = self.ast[syntax].span;
            let is_second = !self.types().fields(ty).is_empty();
            if is_second && self.types().structure(base).is_some_and(|base| !base.is_interface) && !self.is_legacy() {
                self.error(Code::InvalidType, span, "a struct has one base, beside any number of interfaces");
            }
            self.inherit(ty, scope, base, span);
        }
        self.in_scope(scope, |checker| {
            for member in &definition.members {
                match member {
                    Item::Variables(variables) if !checker.ast[variables.ty].modifiers.has(Modifiers::STATIC) => {
                        checker.fields(ty, variables)
                    }
                    _ => checker.item(member),
                }
            }
        });
        if let Some(structure) = self.program.types.structure_mut(ty) {
            structure.is_complete = true;
            structure.span = definition.name.map_or(structure.span, |name| name.span);
        }
        if !definition.bases.is_empty() && !definition.is_interface {
            let earlier = self.program.overrides.len();
            record_overrides(&mut self.program, &self.scopes, ty, scope);
            // A call through an interface does not name the method of a template's instance that it runs.
            for position in earlier..self.program.overrides.len() {
                let method = self.program.overrides[position].implementation;
                self.want_body(method, self.program[method].span);
            }
        }
        self.pending.open_structs -= 1;
        self.check_methods();
        ty
    }

    /// Whether a member that is not found may be one that an earlier error has lost.
    pub fn lacks_members(&self, ty: TypeId) -> bool {
        self.reports.has_errors() && self.types().structure(ty).is_some_and(|structure| structure.lacks_members)
    }

    /// Whether an earlier error leaves it open what the type holds.
    pub fn has_unknown_contents(&self, ty: TypeId) -> bool {
        self.reports.has_errors() && self.types().contents(ty).has_errors
    }

    fn inherit(&mut self, ty: TypeId, scope: ScopeId, base: TypeId, span: Span) {
        let (Some(_), Some(base_scope)) = (self.types().structure(base), self.scopes.of_type(base)) else {
            if !base.is_error() {
                self.error(Code::InvalidType, span, format!("`{}` cannot be a base class", self.type_name(base)));
            }
            return self.program.types.lose_members(ty);
        };
        if self.lacks_members(base) {
            self.program.types.lose_members(ty);
        }
        if !self.require_complete(base, span) || !self.within_type_limits(base, span) {
            return;
        }
        self.scopes.import(scope, base_scope);
        if !self.types().is_interface(base) {
            let field = Field { is_base: true, ..Field::new(Symbol::EMPTY, span, base, Annotations::default()) };
            self.program.types.add_field(ty, field);
        } else if let Some(structure) = self.program.types.structure_mut(ty) {
            structure.interfaces.push(base);
        }
    }

    fn fields(&mut self, owner: TypeId, variables: &'a ast::Variables) {
        let QualifiedType { ty: base, modifiers } = self.resolve_type(variables.ty);
        let shared = self.annotations(&variables.attributes, subject::FIELD, modifiers, None);
        if variables.declarators.is_empty()
            && matches!(&self.ast[variables.ty].kind, ast::TypeExprKind::Struct(definition) if definition.name.is_none())
        {
            // A struct without any name lends its members to the one around it, as a base does.
            return self.inherit(owner, self.scope, base, self.ast[variables.ty].span);
        }
        for declarator in &variables.declarators {
            let name = declarator.name;
            let mut ty = self.array_type(base, &declarator.dimensions, name.span);
            if is_unsized_data(self.types(), ty) {
                ty = self.fail_type(name.span, "a member that is an array needs a length");
            } else if !self.require_complete(ty, name.span) || !self.within_type_limits(ty, name.span) {
                ty = TypeId::ERROR;
            }
            if self.types().is_interface(owner) {
                self.error(Code::InvalidDeclaration, name.span, "an interface has only methods");
            }
            self.check_declaration(Declared::Member, base, self.ast[variables.ty].modifiers, declarator);
            let annotations = Annotations { semantic: declarator.semantic, ..shared.clone() };
            let offset = annotations.number(Attr::Offset);
            let field = Field { offset, ..Field::new(name.symbol, name.span, ty, annotations) };
            let entity = match declarator.bit_width {
                Some(width) => self.bitfield(owner, field, width),
                None if self.types().fields(owner).len() > limits::STRUCT_MEMBERS => continue,
                None => Entity::Field { owner, index: self.program.types.add_field(owner, field), bitfield: None },
            };
            self.declare(name, entity);
            if self.types().fields(owner).len() > limits::STRUCT_MEMBERS {
                self.within_type_limits(owner, name.span);
            }
        }
    }

    /// A bitfield shares the integer of the one before it if they have one underlying type and it fits. In DXC's SPIR-V
    /// a width of 0 is no exception.
    fn bitfield(&mut self, owner: TypeId, mut field: Field, width: ast::ExprId) -> Entity {
        let Some(width) = self.integer_constant(width, "a bitfield's width") else { return Entity::Error };
        let unit = match self.types().arithmetic(field.ty) {
            Some((scalar, Shape::Scalar)) if !scalar.is_float() => scalar.stored(),
            _ if field.ty.is_error() => return Entity::Error,
            _ => {
                self.error(Code::InvalidType, field.span, "a bitfield is an integer, a `bool` or an enum");
                return Entity::Error;
            }
        };
        let narrowest = if field.name == Symbol::EMPTY { 0 } else { 1 };
        if !(narrowest..=unit.bits().into()).contains(&width) {
            let message = format!("this bitfield's width is from {narrowest} to {}", unit.bits());
            self.error(Code::OutOfRange, field.span, message);
            return Entity::Error;
        }
        let mut bitfield = Bitfield { name: field.name, span: field.span, ty: field.ty, first: 0, width: width as u32 };
        field.ty = TypeId::scalar(unit);
        let fields = self.types().fields(owner);
        if field.offset.is_none()
            && let Some(last) = fields.last()
            && last.ty == field.ty
            && let Some(taken) = last.bitfields.iter().map(|before| before.first + before.width).max()
            && taken + bitfield.width <= unit.bits()
        {
            // Without bits it lies nowhere, and a full integer has no bit to start at.
            bitfield.first = if bitfield.width == 0 { 0 } else { taken };
            let entity =
                Entity::Field { owner, index: fields.len() as u32 - 1, bitfield: Some(last.bitfields.len() as u32) };
            self.program.types.add_bitfield(owner, bitfield);
            return entity;
        }
        field.bitfields.push(bitfield);
        Entity::Field { owner, index: self.program.types.add_field(owner, field), bitfield: Some(0) }
    }
}

/// Pairs each method of the interfaces of `class` with the class's own. `scope` holds its members.
fn record_overrides(program: &mut Program, scopes: &Scopes, class: TypeId, scope: ScopeId) {
    let types = &program.types;
    let class_and_bases = scopes.with_imports(scope);
    for (required, method) in program.functions.entries() {
        if !method.receiver.is_some_and(|owner| types.is_interface(owner) && types.implements(class, owner)) {
            continue;
        }
        for &callee in class_and_bases.iter().flat_map(|&scope| scopes.functions(scope, method.name)) {
            let Callee::Function(id) = callee else { continue };
            let own = &program.functions[id];
            if same_parameters(own, method) && own.receiver.is_some_and(|owner| !types.is_interface(owner)) {
                program.overrides.push(Override { class, method: required, implementation: id });
                break;
            }
        }
    }
}
