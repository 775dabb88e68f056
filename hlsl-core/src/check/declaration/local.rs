//! Local variables, `static` ones too.

use crate::attribute::{Annotations, Attr, subject};
use crate::check::Checker;
use crate::check::declaration::restriction::Declared;
use crate::check::name::scope::{Entity, ScopeId, Space};
use crate::diagnostic::Warning;
use crate::syntax::ast::{self, Declarator, Item, Modifiers, StmtId, StmtKind};
use crate::typed::{Effect, ExprKind, LocalId, Stmt, Storage, Variable};
use crate::types::{Type, TypeId};

impl<'a> Checker<'a> {
    pub fn local_variables(&mut self, variables: &'a ast::Variables, into: &mut Vec<Stmt>) {
        let (stated, modifiers) = self.declared_type(variables.ty);
        let shared = self.annotations(&variables.attributes, subject::LOCAL, modifiers, None);
        for declarator in &variables.declarators {
            let base = stated.unwrap_or_else(|| self.deduced_type(declarator));
            self.check_declaration(Declared::Local, base, self.ast[variables.ty].modifiers, declarator);
            if modifiers.has(Modifiers::STATIC) || shared.has(Attr::ExtStorageClass) {
                self.static_local(base, shared.clone(), declarator, into);
            } else {
                self.local(base, shared.clone(), declarator, into);
            }
        }
    }

    fn local(&mut self, base: TypeId, annotations: Annotations, declarator: &'a Declarator, into: &mut Vec<Stmt>) {
        let name = declarator.name;
        let ty = self.array_type(base, &declarator.dimensions, name.span);
        let local = LocalId(self.body.locals.len() as u32);
        self.body.locals.push(Variable::new(name.symbol, name.span, ty, annotations));
        // The name is visible in its own initialiser, except to FXC and glslang.
        let entity = Entity::Local(self.body.serial, local);
        if let Some(Entity::Local(_, earlier)) = self.scopes.own(self.scope, name.symbol, Space::Values)
            && self.body.loop_variables.contains(&earlier)
        {
            self.scopes.declare(self.scope, name.symbol, name.span, Entity::Error);
        }
        if !self.is_legacy() {
            self.declare(name, entity);
        }
        let (mut ty, init) = self.declared_value(ty, declarator.init, name.span);
        if self.is_legacy() {
            self.declare(name, entity);
        }
        if matches!(self.types().get(ty), Type::Array(_, None)) && self.types().contents(ty).has_data {
            ty = self.fail_type(name.span, "an array needs a length or an initialiser");
        }
        self.body.has_unset_variables |= init.is_none();
        let is_const = self.body.locals[local.0 as usize].has(Modifiers::CONST);
        if is_const && self.is_lost(init) {
            ty = TypeId::ERROR;
        }
        let constant = init.filter(|_| is_const).and_then(|init| self.evaluate(init));
        let variable = &mut self.body.locals[local.0 as usize];
        (variable.ty, variable.constant) = (ty, constant.map(Into::into));
        match init {
            // The initialiser assigns to the variable, which therefore has to exist first.
            Some(init) if variable.written => {
                let target = self.add(ExprKind::Local(local), ty, name.span);
                into.extend([
                    Stmt::Declare(local, None),
                    Stmt::Expr(self.add(ExprKind::Assign(target, init), ty, name.span)),
                ]);
            }
            _ => into.push(Stmt::Declare(local, init)),
        }
    }

    fn static_local(
        &mut self,
        base: TypeId,
        annotations: Annotations,
        declarator: &'a Declarator,
        into: &mut Vec<Stmt>,
    ) {
        let name = declarator.name;
        let ty = self.array_type(base, &declarator.dimensions, name.span);
        let (mut ty, init) = self.declared_value(ty, declarator.init, name.span);
        if matches!(self.types().get(ty), Type::Array(_, None)) && self.types().contents(ty).has_data {
            ty = self.fail_type(name.span, "an array needs a length or an initialiser");
        }
        let class = annotations.number(Attr::ExtStorageClass).and_then(spirv::StorageClass::from_u32);
        let mut variable = Variable::new(name.symbol, name.span, ty, annotations);
        let value = init.and_then(|init| self.evaluate(init));
        // A constant initialiser may as well run before the entry point.
        let on_arrival = init.is_some() && value.is_none();
        if variable.has(Modifiers::CONST) && self.is_lost(init) {
            return self.declare(name, Entity::Error);
        } else if variable.has(Modifiers::CONST) {
            variable.constant = value.map(Into::into);
        }
        let storage = class.map_or(if on_arrival { Storage::StaticLocal } else { Storage::Static }, Storage::External);
        let id = self.add_global(variable, storage, &[]);
        self.program[id].init = init;
        self.program[id].in_function = true;
        if storage == Storage::StaticLocal {
            self.body.effects.extend([Effect::NameGlobal(id), Effect::WriteGlobal(id)]);
            into.push(Stmt::InitializeStatic(id));
        }
        self.declare(name, Entity::Global(id));
    }

    /// Before 2021, a `for` loop's variables outlive it, and hide earlier ones.
    pub fn leak_loop_variables(&mut self, init: StmtId, outer: ScopeId) {
        let StmtKind::Item(item) = &self.ast.stmts[init.0 as usize].kind else { return };
        let (Item::Variables(variables), false) = (&**item, self.is_2021()) else { return };
        for Declarator { name, .. } in &variables.declarators {
            let Some(entity) = self.scopes.own(self.scope, name.symbol, Space::Values) else { continue };
            if let Entity::Local(_, local) = entity {
                self.body.loop_variables.push(local);
            }
            if let Some((_, earlier)) = self.scopes.declare(outer, name.symbol, name.span, entity) {
                let message = format!("this `{}` outlives its loop, and hides the earlier one", self.text(name.symbol));
                self.reports.warning(Warning::ForScope, name.span, message).label(earlier, "declared here");
            }
        }
    }
}
