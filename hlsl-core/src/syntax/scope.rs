//! Tracks which names are types and templates, which is all that parsing needs to know of declarations.

use rustc_hash::FxHashMap;

use crate::handle::{Handle, impl_handle};
use crate::pages::Pages;
use crate::source::words::{self, VK};
use crate::source::{Interner, Symbol};
use crate::types::{BuiltinType, Object, builtin_type, vk_type};
use crate::{Options, limits};

/// A namespace, a struct, a block or a template's parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(u32);

impl_handle!(ScopeId);

impl ScopeId {
    pub const GLOBAL: Self = Self(0);
    /// The `vk` namespace.
    pub const VULKAN: Self = Self(1);
}

/// What a name stands for, as far as parsing cares.
#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    /// A variable, a function, or a name that is not known.
    Value,
    /// A function or variable template.
    Template,
    Type {
        members: Option<ScopeId>,
        template: bool,
    },
    Namespace(ScopeId),
}

impl Meaning {
    /// A type whose members are not known.
    pub const OPAQUE_TYPE: Self = Self::Type { members: None, template: false };

    /// Whether it names a type or a class template.
    #[inline(always)]
    pub fn is_type(self) -> bool {
        matches!(self, Self::Type { .. })
    }

    /// Whether a `<` after its name opens template arguments.
    pub fn takes_arguments(self) -> bool {
        matches!(self, Self::Template | Self::Type { template: true, .. })
    }

    /// Where a name after its `::` is looked up.
    pub fn members(self) -> Option<ScopeId> {
        match self {
            Self::Type { members, .. } => members,
            Self::Namespace(members) => Some(members),
            _ => None,
        }
    }
}

#[derive(Clone, Default)]
struct Scope {
    parent: Option<ScopeId>,
    /// Base classes, and namespaces named by `using`.
    imports: Vec<ScopeId>,
    /// It holds a template's parameters, so the template itself is declared outside it.
    of_template: bool,
}

/// What is known of one spelling. Most names are only ever values, and are never searched for.
#[derive(Clone, Copy)]
struct Facts {
    global: Meaning,
    /// Somewhere it is more than a value.
    special: bool,
    /// It is special, and declared in a scope other than the global one.
    scoped: bool,
    /// Somewhere it is a function template.
    template: bool,
    /// It names a built-in effect object, and nothing of the user's.
    effect: bool,
}

const UNKNOWN: Facts = Facts { global: Meaning::Value, special: false, scoped: false, template: false, effect: false };

/// Where declarations go.
#[derive(Clone, Copy)]
pub struct Position {
    scope: ScopeId,
    /// A block has been opened in `scope`. It gets a scope of its own only when it needs one.
    in_new_block: bool,
}

/// The scopes of a translation unit, and the parser's position in them.
#[derive(Clone)]
pub struct Scopes {
    scopes: Pages<ScopeId, Scope, 16>,
    members: FxHashMap<(ScopeId, Symbol), Meaning>,
    /// By symbol.
    facts: Vec<Facts>,
    position: Position,
    /// The number of the current search, which keeps it from following an import twice.
    searches: u32,
    /// By scope, the last search that followed its imports.
    visited: Vec<u32>,
    /// How many scopes have been looked into.
    steps: usize,
}

impl Scopes {
    /// The global scope and `vk`, which know only the reserved words.
    pub fn new() -> Self {
        let mut scopes = Self {
            scopes: Pages::new(),
            members: FxHashMap::default(),
            facts: vec![UNKNOWN; words::FIRST_NAME as usize],
            position: Position { scope: ScopeId::GLOBAL, in_new_block: false },
            searches: 0,
            visited: Vec::new(),
            steps: 0,
        };
        scopes.scopes.push(Scope::default());
        scopes.scopes.push(Scope { parent: Some(ScopeId::GLOBAL), ..Scope::default() });
        scopes
    }

    /// Declares the built-in names among those of `names` that it has not seen yet.
    pub fn learn(&mut self, names: &Interner, options: &Options) {
        let meaning = |ty: BuiltinType| Meaning::Type { members: None, template: ty.is_template() };
        self.facts.reserve(names.len() - self.facts.len());
        while self.facts.len() < names.len() {
            let name = Symbol(self.facts.len() as u32);
            self.facts.push(UNKNOWN);
            let text = names.text(name);
            if name.0 == VK.0 {
                self.insert(ScopeId::GLOBAL, VK, Meaning::Namespace(ScopeId::VULKAN));
            } else if let Some(ty) = builtin_type(text, options) {
                self.insert(ScopeId::GLOBAL, name, meaning(ty));
                self.facts[name.index()].effect = matches!(ty, BuiltinType::Object(Object::Effect));
            } else if let Some(ty) = vk_type(text) {
                self.insert(ScopeId::VULKAN, name, meaning(ty));
            }
        }
    }

    /// As [`Self::learn`], from scopes that have learnt the same names and seen no declaration.
    pub fn learn_from(&mut self, pristine: &Self) {
        let known = self.facts.len();
        self.facts.extend_from_slice(&pristine.facts[known..]);
        for (&(scope, name), &meaning) in &pristine.members {
            if name.index() >= known {
                self.members.insert((scope, name), meaning);
            }
        }
    }

    /// Makes clones of it cheap.
    pub fn share(&mut self) {
        self.scopes.share();
    }

    /// Opens a block. The result is for [`Self::go_to`].
    #[inline(always)]
    pub fn open_block(&mut self) -> Position {
        let outer = self.position;
        self.position.in_new_block = true;
        outer
    }

    /// Opens the scope of a template's parameters.
    pub fn open_template(&mut self) -> Position {
        let scope = self.create();
        self.scopes[scope].of_template = true;
        self.open(scope)
    }

    /// Opens a namespace or a struct.
    pub fn open(&mut self, scope: ScopeId) -> Position {
        let outer = self.innermost();
        // A struct template's specialisations share its scope, and each has its own parameters.
        if !self.encloses(scope, outer) {
            self.scopes[scope].parent = Some(outer);
        }
        self.go_to(Position { scope, in_new_block: false })
    }

    fn encloses(&self, outer: ScopeId, inner: ScopeId) -> bool {
        std::iter::successors(Some(inner), |&scope| self.scopes[scope].parent).any(|scope| scope == outer)
    }

    /// Moves to `position`, and gives the one before.
    #[inline(always)]
    pub fn go_to(&mut self, position: Position) -> Position {
        let before = self.position;
        self.position = position;
        before
    }

    /// The current position, to come back to with [`Self::go_to`].
    pub fn position(&self) -> Position {
        self.position
    }

    /// A scope that is nowhere until it is opened.
    pub fn create(&mut self) -> ScopeId {
        self.scopes.push(Scope::default())
    }

    /// The current scope. A block that has none yet gets its own.
    fn innermost(&mut self) -> ScopeId {
        if self.position.in_new_block {
            let scope = self.scopes.push(Scope { parent: Some(self.position.scope), ..Scope::default() });
            self.position = Position { scope, in_new_block: false };
        }
        self.position.scope
    }

    /// The scope that a declaration here belongs to.
    fn declaring_scope(&mut self) -> ScopeId {
        let mut scope = self.innermost();
        while let Scope { of_template: true, parent: Some(parent), .. } = self.scopes[scope] {
            scope = parent;
        }
        scope
    }

    /// Whether what is declared here is a template.
    pub fn in_template_head(&self) -> bool {
        !self.position.in_new_block && self.scopes[self.position.scope].of_template
    }

    /// Makes the members of `scope` visible here.
    pub fn import(&mut self, scope: ScopeId) {
        let here = self.innermost();
        let imports = &mut self.scopes[here].imports;
        self.steps += imports.len();
        if !imports.contains(&scope) {
            imports.push(scope);
        }
    }

    /// Declares `name` here, or around the template whose head this is.
    pub fn declare(&mut self, name: Symbol, meaning: Meaning) {
        if self.matters(name, meaning) {
            let scope = self.declaring_scope();
            // An overload does not hide a template.
            if !matches!((meaning, self.declared_in(scope, name)), (Meaning::Value, Some(Meaning::Template))) {
                self.insert(scope, name, meaning);
            }
        }
    }

    /// Declares `name` in the scope of [`Self::open_template`].
    pub fn declare_template_parameter(&mut self, name: Symbol, meaning: Meaning) {
        if self.matters(name, meaning) {
            self.insert(self.position.scope, name, meaning);
        }
    }

    /// A value needs recording only where it hides a type or a template.
    #[inline(always)]
    fn matters(&self, name: Symbol, meaning: Meaning) -> bool {
        self.facts.as_slice()[name.index()].special || !matches!(meaning, Meaning::Value)
    }

    fn insert(&mut self, scope: ScopeId, name: Symbol, meaning: Meaning) {
        let facts = &mut self.facts[name.index()];
        facts.special = true;
        facts.effect &= !meaning.is_type();
        facts.template |= matches!(meaning, Meaning::Template);
        if scope.0 == ScopeId::GLOBAL.0 {
            facts.global = meaning;
        } else {
            facts.scoped = true;
            self.members.insert((scope, name), meaning);
        }
    }

    /// What `scope` itself declares `name` as.
    fn declared_in(&self, scope: ScopeId, name: Symbol) -> Option<Meaning> {
        if scope != ScopeId::GLOBAL {
            return self.members.get(&(scope, name)).copied();
        }
        match self.facts[name.index()].global {
            Meaning::Value => None,
            meaning => Some(meaning),
        }
    }

    /// What `name` was declared as in the scope that a declaration here belongs to.
    pub fn redeclared(&mut self, name: Symbol) -> Meaning {
        let scope = self.declaring_scope();
        self.declared_in(scope, name).unwrap_or(Meaning::Value)
    }

    /// Whether any scope has a function template called `name`.
    pub fn is_ever_template(&self, name: Symbol) -> bool {
        self.facts[name.index()].template
    }

    /// Whether `name` is the type of an effect's state or shader object.
    pub fn is_effect_type(&self, name: Symbol) -> bool {
        self.facts[name.index()].effect
    }

    /// What `name` means here.
    #[inline(always)]
    pub fn find(&mut self, name: Symbol) -> Meaning {
        let facts = self.facts.as_slice()[name.index()];
        if facts.scoped { self.search(name, false) } else { facts.global }
    }

    /// What `name` means before `::`, where only types and namespaces count.
    pub fn find_qualifier(&mut self, name: Symbol) -> Meaning {
        self.search(name, true)
    }

    fn search(&mut self, name: Symbol, skip_values: bool) -> Meaning {
        if !self.is_worth_searching(name) {
            return Meaning::Value;
        }
        self.searches += 1;
        let mut next = Some(self.position.scope);
        while let Some(scope) = next {
            match self.search_in(scope, name) {
                Some(Meaning::Value) if skip_values => {}
                Some(meaning) => return meaning,
                None => {}
            }
            next = self.scopes[scope].parent;
        }
        Meaning::Value
    }

    /// What `scope::name` means.
    pub fn find_in(&mut self, scope: ScopeId, name: Symbol) -> Meaning {
        self.searches += 1;
        if !self.is_worth_searching(name) {
            return Meaning::Value;
        }
        self.search_in(scope, name).unwrap_or(Meaning::Value)
    }

    fn is_worth_searching(&self, name: Symbol) -> bool {
        self.facts.as_slice()[name.index()].special && !self.is_exhausted()
    }

    /// Whether searching has passed its limit, after which no search finds anything.
    #[inline(always)]
    pub fn is_exhausted(&self) -> bool {
        self.steps > limits::SCOPE_STEPS
    }

    /// Looks in `first` and in all that it imports, but not around it.
    fn search_in(&mut self, first: ScopeId, name: Symbol) -> Option<Meaning> {
        let mut next = Some(first);
        let mut waiting = Vec::new();
        while let Some(id) = next {
            self.steps += 1;
            if let Some(meaning) = self.declared_in(id, name) {
                return Some(meaning);
            }
            let imports = &self.scopes[id].imports;
            if !imports.is_empty() {
                self.visited.resize(self.scopes.len(), 0);
                if std::mem::replace(&mut self.visited[id.index()], self.searches) != self.searches {
                    self.steps += imports.len();
                    waiting.extend_from_slice(imports);
                }
            }
            next = waiting.pop();
        }
        None
    }
}
