//! Gathers the overloads that an unqualified call can mean, as C++ does.
//!
//! Ordinary lookup finds what is declared before the call, or before the template that the call is in. Argument-dependent
//! lookup adds the functions of the namespaces of the arguments' types, and in a template finds later ones too.

use rustc_hash::FxHashSet;

use crate::check::Checker;
use crate::check::name::scope::{Callee, Kind, ScopeId, Space};
use crate::check::template::TemplateValue;
use crate::collect::PushAll;
use crate::source::Symbol;
use crate::typed::ExprId;
use crate::types::{Object, Shape, Type, TypeId};

impl Checker<'_> {
    /// The overloads that a call of `name` in `scope` can mean.
    pub fn visible_functions(&self, scope: ScopeId, name: Symbol, args: &[ExprId]) -> Vec<Callee> {
        if !self.scopes.knows(name, Space::Values) {
            return Vec::new();
        }
        let nearest = self.scopes.nearest(scope, name, Space::Values);
        let mut found = self.scopes.member_functions(nearest.map(|found| found.scope), name, scope);
        if nearest.is_some_and(|found| matches!(self.scopes.kind(found.declaration.scope), Kind::Members(_))) {
            return found;
        }
        // Outside templates, ordinary lookup has found all that this one has.
        let searched = if self.scopes.is_in_template(scope) { None } else { nearest.map(|found| found.scope) };
        // Most functions are global, and no other namespace has one of their name.
        if searched == Some(ScopeId::GLOBAL) && !self.scopes.has_inner_function(name) {
            return found;
        }
        for namespace in self.associated_namespaces(args) {
            let more = self.scopes.functions(namespace, name);
            if Some(namespace) != searched && !more.is_empty() {
                let mut seen: FxHashSet<_> = found.iter().copied().collect();
                found.extend(more.iter().filter(|&&callee| seen.insert(callee)));
            }
        }
        found
    }

    fn associated_namespaces(&self, args: &[ExprId]) -> Vec<ScopeId> {
        let mut namespaces = Vec::new();
        let mut seen = FxHashSet::default();
        let mut parts = Vec::new();
        for &arg in args {
            let mut next = Some(self.type_of(arg));
            while let Some(ty) = next {
                if let Some(namespace) = self.namespace_of(ty)
                    && !namespaces.contains(&namespace)
                {
                    namespaces.push(namespace);
                }
                if !ty.is_numeric() && seen.insert(ty) {
                    self.add_associated_types(ty, &mut parts);
                }
                next = parts.pop();
            }
        }
        namespaces
    }

    /// The namespace that declares a type. To DXC, vectors, matrices and resources are classes of the global one.
    fn namespace_of(&self, ty: TypeId) -> Option<ScopeId> {
        match self.types().get(ty) {
            Type::Numeric(_, Shape::Scalar) => None,
            Type::Numeric(..) | Type::Object(_) => (!self.is_legacy()).then_some(ScopeId::GLOBAL),
            _ => {
                let scope = match self.templates.origin(ty) {
                    Some(instance) => self.templates.get(instance.template).first.scope,
                    None => self.scopes.of_type(ty)?,
                };
                Some(self.scopes.enclosing_namespace(scope))
            }
        }
    }

    /// The types whose namespaces count with that of `ty`: its elements, its bases and its template arguments.
    fn add_associated_types(&self, ty: TypeId, into: &mut Vec<TypeId>) {
        match self.types().get(ty) {
            Type::Array(element, _)
            | Type::Pointer(element, _)
            | Type::Object(
                Object::Structured { element, .. }
                | Object::Constant { element, .. }
                | Object::Patch { element, .. }
                | Object::Stream(_, element),
            ) => into.push(element),
            _ => {}
        }
        if let Some(structure) = self.types().structure(ty) {
            into.push_all(structure.fields.iter().filter(|field| field.is_base).map(|base| base.ty));
            into.extend(&structure.interfaces);
        }
        let Some(instance) = self.templates.origin(ty) else { return };
        for &value in &instance.values {
            if let TemplateValue::Type(argument) | TemplateValue::ConstType(argument) = value {
                into.push(argument);
            }
        }
    }
}
