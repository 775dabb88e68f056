//! Local variables, `static` ones too.

use crate::attribute::{Annotations, Attr, subject};
use crate::check::Checker;
use crate::check::declaration::restriction::Declared;
use crate::check::expression::initializer::DeclaredValue;
use crate::check::name::scope::{Entity, ScopeId, Space};
use crate::check::type_expr::is_unsized_data;
use crate::collect::PushAll;
use crate::diagnostic::Warning;
use crate::source::Span;
use crate::syntax::ast::{self, Declarator, Item, Modifiers, StmtId, StmtKind};
use crate::typed::{Effect, ExprId, ExprKind, Stmt, Storage, Variable};
use crate::types::TypeId;

const UNSIZED_ARRAY: &str = "an array needs a length or an initialiser";

impl<'a> Checker<'a> {
    /// Declares the variables of one declaration, and adds the statements that initialise them to `into`.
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
        let local = self.body.locals.push(Variable::new(name.symbol, name.span, ty, annotations));
        let entity = Entity::Local(self.current_function(), local);
        // A variable that has outlived its loop gives way without an error.
        if let Some(Entity::Local(_, earlier)) = self.scopes.own(self.scope, name.symbol, Space::Values)
            && self.body.loop_variables.contains(&earlier)
        {
            self.scopes.declare(self.scope, name.symbol, name.span, Entity::Error);
        }
        // The name is visible in its own initialiser, except to FXC and glslang.
        if !self.is_legacy() {
            self.declare(name, entity);
        }
        let value = self.declared_value(ty, declarator.init, name.span);
        if self.is_legacy() {
            self.declare(name, entity);
        }
        let DeclaredValue { mut ty, init } = value;
        if is_unsized_data(self.types(), ty) {
            ty = self.fail_type(name.span, UNSIZED_ARRAY);
        }
        if self.body.locals[local].has(Modifiers::CONST) {
            if value.has_wrong_initializer(&self.program) {
                ty = TypeId::ERROR;
            }
            self.body.locals[local].constant = init.and_then(|init| self.evaluate(init)).map(Into::into);
        }
        self.body.locals[local].ty = ty;
        self.body.has_unset_variables |= init.is_none();
        match init {
            // The initialiser assigns to the variable, which therefore has to exist first.
            Some(init) if self.body.locals[local].written => {
                into.push(Stmt::Declare(local, None));
                let target = self.add(ExprKind::Local(local), ty, name.span);
                into.push(Stmt::Expr(self.add(ExprKind::Assign(target, init), ty, name.span)));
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
        let value = self.declared_value(ty, declarator.init, name.span);
        let DeclaredValue { mut ty, mut init } = value;
        if is_unsized_data(self.types(), ty) {
            ty = self.fail_type(name.span, UNSIZED_ARRAY);
        }
        let class = annotations.number(Attr::ExtStorageClass).and_then(spirv::StorageClass::from_u32);
        let mut variable = Variable::new(name.symbol, name.span, ty, annotations);
        let constant = init.and_then(|init| self.evaluate(init));
        let storage = match class {
            Some(class) => Storage::External(class),
            None if init.is_some() && constant.is_none() => Storage::StaticLocal,
            // A constant initialiser may as well run before the entry point.
            None => Storage::Static,
        };
        // It runs outside the function, where the constant locals that it may name do not exist.
        if let Some(scalars) = &constant {
            init = Some(self.constant_of_type(ty, scalars, name.span));
        }
        if variable.has(Modifiers::CONST) {
            if value.has_wrong_initializer(&self.program) {
                return self.declare(name, Entity::Error);
            }
            variable.constant = constant.map(Into::into);
        }
        let id = self.add_global(variable, storage, &[]);
        self.program[id].init = init;
        self.program[id].in_function = true;
        if storage == Storage::StaticLocal {
            self.body.effects.push_all([Effect::NameGlobal(id), Effect::WriteGlobal(id)]);
            into.push(Stmt::InitializeStatic(id));
        }
        self.declare(name, Entity::Global(id));
    }

    /// An expression made only of these scalars.
    fn constant_of_type(&mut self, ty: TypeId, scalars: &[u64], span: Span) -> ExprId {
        let mut leaves = Vec::new();
        self.types().leaves(ty, &mut leaves);
        let mut parts = Vec::with_capacity(leaves.len());
        for (&leaf, &bits) in leaves.iter().zip(scalars) {
            parts.push(self.add(ExprKind::Constant(bits), leaf, span));
        }
        self.add(ExprKind::Flatten(parts), ty, span)
    }

    /// Declares the variables of a `for` loop's `init` in the scope around it too, where they hide earlier ones.
    /// That is the rule before HLSL 2021.
    pub fn leak_loop_variables(&mut self, init: StmtId, outer: ScopeId) {
        let StmtKind::Item(item) = &self.ast[init].kind else { return };
        let Item::Variables(variables) = &**item else { return };
        for Declarator { name, .. } in &variables.declarators {
            let Some(entity) = self.scopes.own(self.scope, name.symbol, Space::Values) else { continue };
            if let Entity::Local(_, local) = entity {
                self.body.loop_variables.push(local);
            }
            if let Some(earlier) = self.scopes.declare(outer, name.symbol, name.span, entity) {
                let message = format!("this `{}` outlives its loop, and hides the earlier one", self.text(name.symbol));
                self.reports.warning(Warning::ForScope, name.span, message).label(earlier.span, "declared here");
            }
        }
    }
}
