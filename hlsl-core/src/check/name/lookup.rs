//! Finds what names and paths mean.

use crate::check::Checker;
use crate::check::name::scope::{Entity, ScopeId, Space};
use crate::diagnostic::Code;
use crate::intrinsics;
use crate::source::{Span, Symbol};
use crate::syntax::ast::{Modifiers, Name, Path, Segment, TemplateArg};
use crate::types::{BuiltinType, TypeId, builtin_type, vk_type};

impl<'a> Checker<'a> {
    pub fn declare_vulkan_namespace(&mut self) {
        let name = self.names.intern("vk");
        self.scopes.declare(ScopeId::GLOBAL, name, Span::default(), Entity::Namespace(ScopeId::VULKAN));
    }

    /// Declares a name in the current scope.
    pub fn declare(&mut self, name: Name, entity: Entity) {
        if name.symbol == Symbol::EMPTY {
            return;
        }
        match self.scopes.declare(self.scope, name.symbol, name.span, entity) {
            Some((earlier, span)) if earlier != entity && earlier != Entity::Error && entity != Entity::Error => {
                self.redefinition(name, span)
            }
            _ => {}
        }
    }

    pub fn redefinition(&mut self, name: Name, earlier: Span) {
        let message = format!("`{}` is defined twice", self.text(name.symbol));
        self.error(Code::Redefinition, name.span, message).label(earlier, "first defined here");
    }

    pub fn qualified(&self, name: Symbol) -> String {
        [self.scopes.prefix(self.scope), self.text(name)].concat()
    }

    fn builtin_type_named(&mut self, name: Symbol) -> Option<BuiltinType> {
        let known = &mut self.builtin_types;
        if known.len() <= name.index() {
            known.resize(self.names.len().max(name.index() + 1), None);
        }
        if known[name.index()].is_none() {
            known[name.index()] = Some(builtin_type(self.names.text(name), self.options));
        }
        known[name.index()].flatten()
    }

    /// Looks in `within` alone, or else outwards from the current scope. Built-in names come last.
    pub fn find(&mut self, within: Option<ScopeId>, name: Symbol, space: Space) -> Option<Entity> {
        let found = match within {
            Some(scope) => self.scopes.member(scope, name, space),
            None => self.scopes.find(self.scope, name, space),
        };
        if found.is_some() {
            return found;
        }
        let constant = |value: u32| Entity::Constant(TypeId::UINT, value.into());
        let global = match (within, space) {
            (None | Some(ScopeId::GLOBAL), Space::Types) => self.builtin_type_named(name).map(Entity::Builtin),
            (None | Some(ScopeId::GLOBAL), Space::Values) => intrinsics::constant(self.names, name).map(constant),
            _ => None,
        };
        match space {
            _ if global.is_some() || !self.sees_vulkan(within) => global,
            Space::Types => vk_type(self.text(name)).map(Entity::Builtin),
            Space::Values => intrinsics::vk_constant(self.text(name)).map(constant),
        }
    }

    /// Whether a look-up reaches the `vk` namespace.
    pub fn sees_vulkan(&self, within: Option<ScopeId>) -> bool {
        match within {
            Some(scope) => scope == ScopeId::VULKAN,
            None => self.scopes.sees_vulkan(self.scope),
        }
    }

    /// The scope that `segments` name, or `Ok(None)` if there are none. `Err` has been reported.
    pub fn qualifier(&mut self, global: bool, segments: &'a [Segment]) -> Result<Option<ScopeId>, ()> {
        let mut within = global.then_some(ScopeId::GLOBAL);
        for segment in segments {
            within = Some(match self.find(within, segment.name.symbol, Space::Types) {
                Some(Entity::Namespace(scope)) => scope,
                Some(entity) => {
                    let (ty, _) = self.named_type(entity, segment.name, segment.args.as_deref());
                    self.complete(ty, segment.name.span);
                    let Some(scope) = self.scopes.of_type(ty) else {
                        if !ty.is_error() {
                            let message = format!("`{}` has no members", self.type_name(ty));
                            self.error(Code::UnknownMember, segment.name.span, message);
                        }
                        return Err(());
                    };
                    self.define_members_out_of_line(ty);
                    scope
                }
                None => {
                    self.unknown(within, segment.name, Space::Types);
                    return Err(());
                }
            });
        }
        Ok(within)
    }

    /// The scope that a path's last segment is in, and that segment.
    pub fn split_path(&mut self, path: &'a Path) -> Result<(Option<ScopeId>, &'a Segment), ()> {
        let (last, qualifiers) = path.segments.split_last().ok_or(())?;
        Ok((self.qualifier(path.global, qualifiers)?, last))
    }

    /// The type that a name means, if it means one and no value.
    pub fn only_a_type(
        &mut self,
        within: Option<ScopeId>,
        name: Name,
        args: Option<&'a [TemplateArg]>,
    ) -> Option<(TypeId, Modifiers)> {
        if self.find(within, name.symbol, Space::Values).is_some() {
            return None;
        }
        let entity = self.find(within, name.symbol, Space::Types)?;
        Some(self.named_type(entity, name, args))
    }
}
