//! Scopes, and what the names in them stand for.

use rustc_hash::FxHashMap;

use crate::source::{Span, Symbol, words};
use crate::syntax::ast::Modifiers;
use crate::typed::{FunctionId, GlobalId, LocalId};
use crate::types::{BuiltinType, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(u32);

impl ScopeId {
    pub const GLOBAL: Self = Self(0);
    pub const VULKAN: Self = Self(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TemplateId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Function(FunctionId),
    Template(TemplateId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entity {
    /// Its declaration was wrong.
    Error,
    /// With the serial number of its function's body.
    Local(u32, LocalId),
    Global(GlobalId),
    Constant(TypeId, u64),
    Field {
        owner: TypeId,
        index: u32,
        bitfield: Option<u32>,
    },
    /// An index for [`Scopes::overloads`].
    Functions(u32),
    /// With the `const` and the matrix order that a typedef gave it.
    Type(TypeId, Modifiers),
    Builtin(BuiltinType),
    /// A class or alias template.
    Template(TemplateId),
    VariableTemplate(TemplateId),
    Namespace(ScopeId),
}

impl Entity {
    /// Types and namespaces live beside values, so that `Light Light;` hides nothing.
    fn space(self) -> Space {
        match self {
            Self::Type(..) | Self::Builtin(_) | Self::Template(_) | Self::Namespace(_) => Space::Types,
            _ => Space::Values,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Values = 1,
    Types = 2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Namespace,
    /// The members of a struct or an enum.
    Members(TypeId),
    Block,
    /// The arguments of a template.
    Arguments,
}

struct Scope {
    kind: Kind,
    parent: Option<ScopeId>,
    /// Namespaces that it uses, or its base classes.
    imports: Vec<ScopeId>,
    /// What qualifies the names in it, with the final `::`.
    prefix: String,
    /// It is the `vk` namespace, or lies in it.
    in_vulkan: bool,
    /// One bit for each name in it, by the name's number modulo 64. Most look-ups end here.
    filter: u64,
    /// Within a template, the source offset of its declaration. Namespaces' later names are hidden from it.
    horizon: u32,
}

pub struct Scopes {
    scopes: Vec<Scope>,
    entities: FxHashMap<u64, (Entity, Span, Symbol)>,
    overloads: Vec<Vec<Callee>>,
    of_types: FxHashMap<TypeId, ScopeId>,
    /// By symbol, the spaces in which some scope declares it. Built-in names are mostly in none.
    spaces: Vec<u8>,
    /// Some scope imports `vk`.
    imports_vulkan: bool,
}

fn key(scope: ScopeId, name: Symbol, space: Space) -> u64 {
    u64::from(scope.0) << 34 | (name.index() as u64) << 2 | space as u64
}

impl Scopes {
    /// `names` is how many spellings the source has.
    pub fn new(names: usize) -> Self {
        let mut scopes = Self {
            scopes: Vec::with_capacity(16),
            entities: FxHashMap::with_capacity_and_hasher(
                names.saturating_sub(words::COUNT as usize + 16),
                Default::default(),
            ),
            overloads: Vec::new(),
            of_types: FxHashMap::with_capacity_and_hasher(14, Default::default()),
            spaces: vec![0; names],
            imports_vulkan: false,
        };
        scopes.scopes.push(Scope {
            kind: Kind::Namespace,
            parent: None,
            imports: Vec::new(),
            prefix: String::new(),
            in_vulkan: false,
            filter: 0,
            horizon: u32::MAX,
        });
        scopes.add(Kind::Namespace, ScopeId::GLOBAL, "vk");
        scopes
    }

    /// `name` is the qualified name of a namespace or a type, or empty.
    pub fn add(&mut self, kind: Kind, parent: ScopeId, name: &str) -> ScopeId {
        let prefix = match kind {
            Kind::Arguments => self.prefix(parent).to_owned(),
            _ if name.is_empty() => String::new(),
            _ => [name, "::"].concat(),
        };
        let id = ScopeId(self.scopes.len() as u32);
        let horizon = self.get(parent).horizon;
        let in_vulkan = id == ScopeId::VULKAN || self.get(parent).in_vulkan;
        self.scopes.push(Scope {
            kind,
            parent: Some(parent),
            imports: Vec::new(),
            prefix,
            in_vulkan,
            filter: 0,
            horizon,
        });
        if let Kind::Members(ty) = kind {
            self.of_types.insert(ty, id);
        }
        id
    }

    /// A scope for the arguments of the template that is declared at `at`.
    pub fn add_arguments(&mut self, parent: ScopeId, at: Span) -> ScopeId {
        let id = self.add(Kind::Arguments, parent, "");
        self.scopes[id.0 as usize].horizon = at.start;
        id
    }

    /// Whether what a namespace declares at `at` comes early enough for code in `scope`.
    pub fn sees(&self, scope: ScopeId, at: Span) -> bool {
        at.start <= self.get(scope).horizon
    }

    fn get(&self, scope: ScopeId) -> &Scope {
        &self.scopes[scope.0 as usize]
    }

    pub fn kind(&self, scope: ScopeId) -> Kind {
        self.get(scope).kind
    }

    pub fn parent(&self, scope: ScopeId) -> Option<ScopeId> {
        self.get(scope).parent
    }

    pub fn prefix(&self, scope: ScopeId) -> &str {
        &self.get(scope).prefix
    }

    pub fn of_type(&self, ty: TypeId) -> Option<ScopeId> {
        self.of_types.get(&ty).copied()
    }

    /// `scope` and those around it, innermost first.
    pub fn chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.parent(scope))
    }

    pub fn import(&mut self, scope: ScopeId, other: ScopeId) {
        self.imports_vulkan |= other == ScopeId::VULKAN;
        let imports = &mut self.scopes[scope.0 as usize].imports;
        if !imports.contains(&other) {
            imports.push(other);
        }
    }

    /// Returns the entity that had the name before, with its place.
    pub fn declare(&mut self, scope: ScopeId, name: Symbol, span: Span, entity: Entity) -> Option<(Entity, Span)> {
        if name.index() >= self.spaces.len() {
            self.spaces.resize(name.index() + 1, 0);
        }
        self.spaces[name.index()] |= entity.space() as u8;
        self.scopes[scope.0 as usize].filter |= 1 << (name.index() & 63);
        self.entities.insert(key(scope, name, entity.space()), (entity, span, name)).map(|old| (old.0, old.1))
    }

    /// Whether any scope declares `name`.
    #[inline(always)]
    fn knows(&self, name: Symbol, space: Space) -> bool {
        let spaces = self.spaces.as_slice();
        name.index() < spaces.len() && spaces[name.index()] & space as u8 != 0
    }

    /// Whether an unqualified name in `scope` may be one of the `vk` namespace.
    pub fn sees_vulkan(&self, scope: ScopeId) -> bool {
        self.get(scope).in_vulkan
            || self.imports_vulkan && self.chain(scope).any(|it| self.with_imports(it).contains(&ScopeId::VULKAN))
    }

    /// What `scope` itself declares.
    pub fn own(&self, scope: ScopeId, name: Symbol, space: Space) -> Option<Entity> {
        if self.scopes[scope.0 as usize].filter & 1 << (name.index() & 63) == 0 {
            return None;
        }
        Some(self.entities.get(&key(scope, name, space))?.0)
    }

    /// What `scope` declares or imports.
    pub fn member(&self, scope: ScopeId, name: Symbol, space: Space) -> Option<Entity> {
        match self.own(scope, name, space) {
            None if !self.get(scope).imports.is_empty() => {
                self.with_imports(scope).into_iter().find_map(|scope| self.own(scope, name, space))
            }
            found => found,
        }
    }

    pub fn has_imports(&self, scope: ScopeId) -> bool {
        !self.get(scope).imports.is_empty()
    }

    /// `scope` and all that it imports, directly or not, nearest first.
    pub fn with_imports(&self, scope: ScopeId) -> Vec<ScopeId> {
        let (mut all, mut next) = (vec![scope], 0);
        while let Some(&scope) = all.get(next) {
            for &import in &self.get(scope).imports {
                if !all.contains(&import) {
                    all.push(import);
                }
            }
            next += 1;
        }
        all
    }

    /// What an unqualified name means in `scope`.
    pub fn find(&self, scope: ScopeId, name: Symbol, space: Space) -> Option<Entity> {
        Some(self.nearest(scope, name, space)?.1)
    }

    /// The innermost scope from `from` outwards that has a member called `name`, and that member. One that is declared
    /// after a template counts there only if no other does, since a call may find it by its arguments.
    #[inline]
    pub fn nearest(&self, from: ScopeId, name: Symbol, space: Space) -> Option<(ScopeId, Entity)> {
        if !self.knows(name, space) {
            return None;
        }
        let (scopes, bit) = (self.scopes.as_slice(), 1 << (name.index() & 63));
        let (mut next, mut late) = (Some(from), None);
        while let Some(scope) = next {
            let here = &scopes[scope.0 as usize];
            if (here.filter & bit != 0 || !here.imports.is_empty())
                && let Some(found) = self.member(scope, name, space)
            {
                if scopes[from.0 as usize].horizon == u32::MAX || !self.comes_late(from, scope, name, space) {
                    return Some((scope, found));
                }
                late = late.or(Some((scope, found)));
            }
            next = here.parent;
        }
        late
    }

    fn comes_late(&self, from: ScopeId, scope: ScopeId, name: Symbol, space: Space) -> bool {
        let declared = self.entities.get(&key(scope, name, space));
        self.kind(scope) == Kind::Namespace && declared.is_some_and(|it| !self.sees(from, it.1))
    }

    /// The names that `scopes` declare, in the order in which the source first has them.
    pub fn names_in(&self, scopes: &[ScopeId], space: Space) -> Vec<Symbol> {
        let wanted = |key: u64| key & 3 == space as u64 && scopes.contains(&ScopeId((key >> 34) as u32));
        let mut names: Vec<_> = self.entities.iter().filter(|entry| wanted(*entry.0)).map(|entry| entry.1.2).collect();
        names.sort_unstable();
        names
    }

    /// Each declaration of `name` in any scope, in the order in which the scopes were made.
    pub fn declarations(&self, name: Symbol, space: Space) -> Vec<(ScopeId, Entity, Span)> {
        let scopes = (0..if self.knows(name, space) { self.scopes.len() as u32 } else { 0 }).map(ScopeId);
        scopes.filter_map(|scope| self.entities.get(&key(scope, name, space)).map(|it| (scope, it.0, it.1))).collect()
    }

    pub fn overloads(&self, set: u32) -> &[Callee] {
        &self.overloads[set as usize]
    }

    /// The functions called `name` that `scope` itself declares.
    pub fn functions(&self, scope: ScopeId, name: Symbol) -> &[Callee] {
        match self.own(scope, name, Space::Values) {
            Some(Entity::Functions(set)) => self.overloads(set),
            _ => &[],
        }
    }

    /// Returns the variable that had the name before, with its place.
    pub fn add_overload(&mut self, scope: ScopeId, name: Symbol, span: Span, callee: Callee) -> Option<(Entity, Span)> {
        if let Some(Entity::Functions(set)) = self.own(scope, name, Space::Values) {
            self.overloads[set as usize].push(callee);
            return None;
        }
        self.overloads.push(vec![callee]);
        self.declare(scope, name, span, Entity::Functions(self.overloads.len() as u32 - 1))
    }
}
