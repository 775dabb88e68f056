//! Declares names, and finds what names and paths mean.

use crate::check::name::builtin::in_vulkan_namespace;
use crate::check::name::scope::{Entity, ScopeId, Space};
use crate::check::type_expr::QualifiedType;
use crate::check::{Checker, Reported};
use crate::diagnostic::Code;
use crate::source::{Span, Symbol};
use crate::syntax::ast::{Name, Path, Segment, TemplateArg};
use crate::types::TypeId;

/// The last name of a path such as `a::b<T>`, with all before it resolved.
#[derive(Clone, Copy)]
pub struct NameRef<'a> {
    /// The scope before the `::`, if there is one.
    pub within: Option<ScopeId>,
    pub name: Name,
    pub args: Option<&'a [TemplateArg]>,
}

impl NameRef<'_> {
    /// A name without a qualifier or template arguments.
    #[inline(always)]
    pub fn plain(symbol: Symbol, span: Span) -> Self {
        Self { within: None, name: Name { symbol, span }, args: None }
    }
}

impl<'a> Checker<'a> {
    /// Declares a name in the current scope, and reports one that is there already.
    pub fn declare(&mut self, name: Name, entity: Entity) {
        if name.symbol == Symbol::EMPTY {
            return;
        }
        let Some(earlier) = self.scopes.declare(self.scope, name.symbol, name.span, entity) else { return };
        #[cfg(feature = "analysis")]
        if earlier.entity == entity {
            self.note_redeclaration(name, earlier.span);
        }
        if earlier.entity != entity && earlier.entity != Entity::Error && entity != Entity::Error {
            self.redefinition(name, earlier.span);
        }
    }

    /// Reports that `name` has been defined at `earlier` already.
    pub fn redefinition(&mut self, name: Name, earlier: Span) {
        let message = format!("`{}` is defined twice", self.text(name.symbol));
        self.error(Code::Redefinition, name.span, message).label(earlier, "first defined here");
    }

    /// The full name of something that is declared in the current scope.
    pub fn qualified(&self, name: Symbol) -> String {
        let prefix = self.scopes.prefix(self.scope);
        if prefix.is_empty() { self.text(name).to_owned() } else { [prefix, self.text(name)].concat() }
    }

    /// Looks in `within` alone, or else outwards from the current scope. Built-in names come last.
    pub fn find(&mut self, within: Option<ScopeId>, name: Symbol, space: Space) -> Option<Entity> {
        let declared = match within {
            Some(scope) => self.scopes.member(scope, name, space),
            None => self.scopes.find(self.scope, name, space),
        };
        if declared.is_some() {
            return declared;
        }
        if matches!(within, None | Some(ScopeId::GLOBAL))
            && let Some(builtin) = self.builtin_names.find(name, space, self.names, self.options)
        {
            return Some(builtin);
        }
        if self.sees_vulkan(within) { in_vulkan_namespace(self.text(name), space) } else { None }
    }

    /// What a name after a dot means, for an object of type `class`.
    pub fn find_member(&self, class: TypeId, member: NameRef) -> Option<Entity> {
        let scope = member.within.or(self.scopes.of_type(class))?;
        self.scopes.member(scope, member.name.symbol, Space::Values)
    }

    /// Whether a look-up reaches the `vk` namespace.
    pub fn sees_vulkan(&self, within: Option<ScopeId>) -> bool {
        match within {
            Some(scope) => scope == ScopeId::VULKAN,
            None => self.scopes.sees_vulkan(self.scope),
        }
    }

    /// The scope that a whole path names. `None` has been reported.
    pub fn path_scope(&mut self, path: &'a Path) -> Option<ScopeId> {
        self.qualifier(path.global, &path.segments).ok().flatten()
    }

    /// The scope that `segments` name, or `Ok(None)` if nothing qualifies the name after them.
    pub fn qualifier(&mut self, is_global: bool, segments: &'a [Segment]) -> Result<Option<ScopeId>, Reported> {
        let mut within = is_global.then_some(ScopeId::GLOBAL);
        for segment in segments {
            let name = segment.name;
            #[cfg(feature = "analysis")]
            self.note_name(within, name, Space::Types);
            let scope = match self.find(within, name.symbol, Space::Types) {
                Some(Entity::Namespace(scope)) => scope,
                Some(entity) => {
                    let ty = self.named_type(entity, name, segment.args.as_deref()).ty;
                    self.member_scope(ty, name.span)?
                }
                None => {
                    self.unresolved(within, name, Space::Types);
                    return Err(Reported);
                }
            };
            within = Some(scope);
        }
        Ok(within)
    }

    fn member_scope(&mut self, ty: TypeId, span: Span) -> Result<ScopeId, Reported> {
        self.complete(ty, span);
        let Some(scope) = self.scopes.of_type(ty) else {
            if !ty.is_error() {
                self.error(Code::UnknownMember, span, format!("`{}` has no members", self.type_name(ty)));
            }
            return Err(Reported);
        };
        self.define_members_out_of_line(ty);
        Ok(scope)
    }

    /// Resolves all of a path but its last name.
    pub fn resolve_path(&mut self, path: &'a Path) -> Result<NameRef<'a>, Reported> {
        let (last, qualifiers) = path.segments.split_last().ok_or(Reported)?;
        let within = self.qualifier(path.global, qualifiers)?;
        Ok(NameRef { within, name: last.name, args: last.args.as_deref() })
    }

    /// The same for the `Base::f` of `object.Base::f`, where `object` has type `class`.
    pub fn resolve_member_path(&mut self, class: TypeId, path: &'a Path) -> Result<NameRef<'a>, Reported> {
        let first = path.segments.first().ok_or(Reported)?.name.symbol;
        let scope = match self.scopes.of_type(class) {
            Some(members) if self.scopes.member(members, first, Space::Types).is_some() => members,
            _ => self.scope,
        };
        self.in_scope(scope, |checker| checker.resolve_path(path))
    }

    /// The type that a name means, if it means one and no value.
    pub fn only_a_type(&mut self, NameRef { within, name, args }: NameRef<'a>) -> Option<QualifiedType> {
        if self.find(within, name.symbol, Space::Values).is_some() {
            return None;
        }
        #[cfg(feature = "analysis")]
        self.note_name(within, name, Space::Types);
        let entity = self.find(within, name.symbol, Space::Types)?;
        Some(self.named_type(entity, name, args))
    }
}
