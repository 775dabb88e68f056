//! Notes what each name means in the journal, if there is one, and hands an editor what `finish` drops.

pub use super::declaration::uniform_block::block_type;
pub use super::name::scope::{Callee, Declaration, Entity, Kind as ScopeKind, ScopeId, Scopes, Space, TemplateId};

use super::Checker;
use super::expression::swizzle;
use super::name::builtin::descriptor_heap;
use super::name::lookup::NameRef;
use crate::analysis::journal::{Builtin, Lookup, Meaning, Use};
use crate::handle::Table;
use crate::source::Span;
use crate::syntax::ast::Name;
use crate::typed::{FunctionId, Program};
use crate::types::{Object, TypeId};

/// The most overloads that are noted for one call, beside the one that it chooses.
const MOST_CANDIDATES: usize = 256;

/// What the checker has made of a file.
pub struct Findings {
    pub program: Program,
    pub scopes: Scopes,
    /// Where each template is defined.
    pub templates: Table<TemplateId, Span>,
}

impl Checker<'_> {
    /// Ends the walk for an editor. The program is not fit for lowering afterwards.
    pub fn into_findings(mut self) -> Findings {
        self.check_unbound_templates();
        Findings { templates: self.templates.spans(), program: self.program, scopes: self.scopes }
    }

    /// Notes a name that [`Self::find`] is about to look up.
    pub(super) fn note_name(&mut self, within: Option<ScopeId>, name: Name, space: Space) {
        if !self.reports.has_journal() {
            return;
        }
        self.note_lookup(name, within.map_or(Lookup::Outwards(self.scope), Lookup::Within));
        let declaration = match within {
            Some(scope) => self.member_declaration(scope, name, space),
            None => self.scopes.nearest(self.scope, name.symbol, space).map(|found| found.declaration),
        };
        let meaning = match (declaration, self.find(within, name.symbol, space)) {
            (Some(declaration), _) => Meaning::Declared(declaration),
            (_, Some(Entity::Constant(_, value))) => Meaning::Builtin(Builtin::Constant(value)),
            (_, Some(_)) => Meaning::Builtin(Builtin::Type),
            _ if descriptor_heap(self.text(name.symbol)).is_some() => Meaning::Builtin(Builtin::Heap),
            _ => return,
        };
        self.note(name, meaning);
    }

    /// Notes the name in a `using` declaration, which may be a value's and a type's at once.
    pub(super) fn note_using(&mut self, within: Option<ScopeId>, name: Name) {
        self.note_name(within, name, Space::Values);
        self.note_name(within, name, Space::Types);
    }

    /// Notes the name after the dot of an object of type `ty`.
    pub(super) fn note_member(&mut self, mut ty: TypeId, NameRef { within, name, .. }: NameRef) {
        if !self.reports.has_journal() || ty.is_error() {
            return;
        }
        if let Some(Object::Constant { element, .. }) = self.types().object(ty) {
            ty = element;
        }
        self.note_lookup(name, within.map_or(Lookup::Member(ty), Lookup::Within));
        let meaning = if let Some((scalar, shape)) = ty.numeric() {
            let Ok(swizzle) = swizzle::parse(self.text(name.symbol), shape) else { return };
            Meaning::Builtin(Builtin::Swizzle(TypeId::lanes(scalar, swizzle.lanes().len() as u32)))
        } else if let Some(scope) = within.or(self.scopes.of_type(ty)) {
            let Some(declaration) = self.member_declaration(scope, name, Space::Values) else { return };
            Meaning::Declared(declaration)
        } else {
            Meaning::Builtin(Builtin::Member(ty))
        };
        self.note(name, meaning);
    }

    /// Notes the overloads that a call chooses from.
    pub(super) fn note_candidates(&mut self, name: Name, callees: &[Callee], is_intrinsic: bool) {
        if self.reports.has_journal() && (is_intrinsic || !callees.is_empty()) {
            self.note(
                name,
                Meaning::Candidates { callees: callees.iter().copied().take(MOST_CANDIDATES).collect(), is_intrinsic },
            );
        }
    }

    /// Notes the overload that a call has chosen.
    pub(super) fn note_call(&mut self, name: Name, function: FunctionId) {
        self.note(name, Meaning::Called(function));
    }

    /// Notes that `name` declares again what is declared at `earlier`.
    pub(super) fn note_redeclaration(&mut self, name: Name, earlier: Span) {
        self.note(name, Meaning::Redeclares(earlier));
    }

    /// The same, if `scope` has the name already.
    pub(super) fn note_declared_again(&mut self, scope: ScopeId, name: Name, space: Space) {
        if self.reports.has_journal()
            && let Some(earlier) = self.scopes.own_declaration(scope, name.symbol, space)
        {
            self.note_redeclaration(name, earlier.span);
        }
    }

    fn member_declaration(&self, scope: ScopeId, name: Name, space: Space) -> Option<Declaration> {
        let own = |scope| self.scopes.own_declaration(scope, name.symbol, space);
        own(scope).or_else(|| self.scopes.with_imports(scope).into_iter().find_map(own))
    }

    fn note(&mut self, name: Name, meaning: Meaning) {
        if let Some(journal) = &mut self.reports.journal {
            journal.uses.push(Use { name, meaning });
        }
    }

    fn note_lookup(&mut self, name: Name, lookup: Lookup) {
        if let Some(journal) = &mut self.reports.journal
            && journal.cursor == Some(name.symbol)
        {
            journal.lookups.push(lookup);
        }
    }
}
