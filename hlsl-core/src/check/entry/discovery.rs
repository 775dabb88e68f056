//! Tells which functions are entry points: by a name that the options give, or from the signs in the source.

use crate::Stage;
use crate::attribute::Attr;
use crate::check::declaration::function::FunctionDeclaration;
use crate::check::entry::stage::{StageInference, has_stage_attribute};
use crate::check::name::scope::{Callee, Entity, Kind, ScopeId, Scopes, Space};
use crate::collect::{CollectVec, PushAll};
use crate::diagnostic::{Code, Reports, suggest};
use crate::handle::Table;
use crate::sort;
use crate::source::{Interner, Span, words};
use crate::syntax::ast::Modifiers;
use crate::typed::{Effect, FunctionId, Program};
use crate::types::TypeId;

/// The most entry points that the error for a missing one lists.
const MOST_LISTED: usize = 64;

/// Searches the functions of a checked file.
pub struct Discovery<'p> {
    pub program: &'p Program,
    pub names: &'p Interner,
    pub scopes: &'p Scopes,
    pub declarations: &'p Table<FunctionId, FunctionDeclaration<'p>>,
    pub stages: StageInference<'p>,
}

impl Discovery<'_> {
    /// The functions with a body that are neither methods nor local.
    pub fn free_functions(&self) -> impl Iterator<Item = FunctionId> {
        self.program.functions.handles().filter(|&id| {
            self.program[id].body.is_some() && self.scopes.kind(self.declarations[id].home) == Kind::Namespace
        })
    }

    /// The free functions that are marked `export`.
    pub fn exports(&self) -> Vec<FunctionId> {
        self.free_functions().filter(|&id| self.program[id].annotations.modifiers.has(Modifiers::EXPORT)).collect_vec()
    }

    /// The functions with a body that a path such as `a::main` means. A plain name that no global function has is
    /// looked for in every namespace.
    pub fn defined_functions(&self, path: &str) -> Vec<FunctionId> {
        let (qualifier, name) = path.rsplit_once("::").unwrap_or(("", path));
        let Some(scope) = self.namespace(qualifier) else { return Vec::new() };
        let Some(name) = self.names.find(name) else { return Vec::new() };
        let mut found = Vec::new();
        for &callee in self.scopes.functions(scope, name) {
            if let Callee::Function(id) = callee
                && self.program[id].body.is_some()
            {
                found.push(id);
            }
        }
        if found.is_empty() && qualifier.is_empty() {
            found.push_all(self.free_functions().filter(|&id| self.program[id].name == name));
        }
        found
    }

    fn namespace(&self, path: &str) -> Option<ScopeId> {
        let mut scope = ScopeId::GLOBAL;
        for name in path.split("::").filter(|name| !name.is_empty()) {
            let entity = self.scopes.member(scope, self.names.find(name)?, Space::Types)?;
            let Entity::Namespace(inner) = entity else { return None };
            scope = inner;
        }
        Some(scope)
    }

    /// The one function that the name of an entry point means. `None` has been reported.
    pub fn named(&self, name: &str, reports: &mut Reports) -> Option<FunctionId> {
        let found = self.defined_functions(name);
        match found[..] {
            [] => {
                self.report_missing(name, reports);
                None
            }
            [only] => Some(only),
            [first, second, ..] => {
                let likely = found.iter().filter(|&&id| self.stages.looks_like_entry(id)).collect_vec();
                if let [&only] = likely[..] {
                    return Some(only);
                }
                let message = format!("the entry point `{name}` is overloaded");
                reports
                    .error(Code::EntryPoint, self.program[first].span, message)
                    .label(self.program[second].span, "this is the other one");
                None
            }
        }
    }

    fn report_missing(&self, name: &str, reports: &mut Reports) {
        if reports.has_errors() {
            return;
        }
        let likely = self.free_functions().filter(|&id| self.stages.looks_like_entry(id));
        let listed = likely.take(MOST_LISTED).map(|id| format!("`{}`", self.name(id))).collect_vec();
        let help = if !listed.is_empty() {
            format!("the file's entry points are {}", listed.join(", "))
        } else if let Some(similar) = suggest(name, self.free_functions().map(|id| self.name(id))) {
            format!("did you mean `{similar}`?")
        } else {
            "the file has no entry points".to_owned()
        };
        reports.error(Code::EntryPoint, Span::default(), format!("there is no entry point called `{name}`")).help(help);
    }

    fn name(&self, id: FunctionId) -> &str {
        self.names.text(self.program[id].name)
    }

    /// The function that a hull shader's `[patchconstantfunc]` names. A name that means none is reported.
    pub fn patch_function(&self, hull: FunctionId, reports: &mut Reports) -> Option<FunctionId> {
        let attribute = self.program[hull].annotations.get(Attr::PatchConstantFunc)?;
        let name = attribute.text(0)?;
        let candidates = self.defined_functions(name);
        let Some(&last) = candidates.last() else {
            let message = format!("there is no patch-constant function called `{name}`");
            reports.error(Code::EntryPoint, attribute.span, message);
            return None;
        };
        let has_outputs =
            |&id: &FunctionId| self.program[id].result != TypeId::VOID || self.stages.looks_like_entry(id);
        Some(candidates.into_iter().rfind(has_outputs).unwrap_or(last))
    }

    /// The file's shaders, in the order of their declarations, but for those `in_passes` of effects.
    /// `is_own` tells the file's own text from that of its headers.
    pub fn shaders(
        &self,
        in_passes: &[FunctionId],
        fallback: Option<Stage>,
        is_own: &dyn Fn(Span) -> bool,
    ) -> Vec<FunctionId> {
        let called = self.called_functions();
        let is_main = |id: FunctionId| self.program[id].name.0 == words::MAIN.0;
        let mut shaders = Vec::new();
        let mut unmarked = Vec::new();
        for id in self.free_functions().filter(|id| in_passes.is_empty() || !in_passes.contains(id)) {
            let function = &self.program[id];
            let is_called = called[id];
            if has_stage_attribute(function) {
                // DXC ignores a stray `[numthreads]` on a function that is only called.
                if !is_called || function.annotations.has(Attr::Shader) || self.stages.semantics(id).is_complete {
                    shaders.push(id);
                }
            } else if in_passes.is_empty()
                && !is_called
                && (self.stages.looks_like_entry(id) || (is_main(id) && fallback.is_some()))
            {
                unmarked.push(id);
            }
        }
        for &id in &unmarked {
            if is_main(id) || (is_own(self.program[id].span) && self.stages.by_semantics(id).is_some()) {
                shaders.push(id);
            }
        }
        // A header's helper can have semantics all over its signature, so it counts only for want of anything better.
        if shaders.is_empty() {
            for id in unmarked {
                if is_own(self.program[id].span) || (fallback.is_some() && self.stages.by_semantics(id) == fallback) {
                    shaders.push(id);
                }
            }
        }
        sort::ascending(&mut shaders);
        shaders
    }

    /// For each function, whether another calls it, or has it as its patch-constant function.
    fn called_functions(&self) -> Table<FunctionId, bool> {
        let mut called = Table::filled(false, self.program.functions.len());
        for function in self.program.functions.iter() {
            let mut effects = function.effects.as_slice();
            while let [effect, later @ ..] = effects {
                if let &Effect::Call(callee, _) = effect {
                    called[callee] = true;
                }
                effects = later;
            }
            if !function.annotations.attributes.is_empty()
                && let Some(name) = function.annotations.text(Attr::PatchConstantFunc)
            {
                for callee in self.defined_functions(name) {
                    called[callee] = true;
                }
            }
        }
        called
    }
}
