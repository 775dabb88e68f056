//! Scopes, and what the names in them stand for.

use rustc_hash::FxHashMap;

use super::declarations::Declarations;
use crate::collect::{CollectVec, PushAll};
use crate::handle::impl_handle;
use crate::pages::Pages;
use crate::sort;
use crate::source::{Interner, Span, Symbol, words};
use crate::syntax::ast::Modifiers;
use crate::typed::{FunctionId, GlobalId, LocalId};
use crate::types::{BuiltinType, TypeId};

/// A namespace, a block, the members of a type, or the arguments of a template's instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScopeId(u32);

impl ScopeId {
    pub const GLOBAL: Self = Self(0);
    /// The built-in namespace `vk`.
    pub const VULKAN: Self = Self(1);
}

/// A template of any kind, with its specialisations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TemplateId(u32);

/// The functions of one name in one scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OverloadSetId(u32);

impl_handle!(ScopeId, TemplateId, OverloadSetId);

/// The number of a declaration among those of all namespaces, in the order in which the preprocessor gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(u32);

impl Position {
    /// After every declaration.
    const END: Self = Self(u32::MAX);
}

/// One of a name's overloads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Function(FunctionId),
    Template(TemplateId),
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entity {
    /// Its declaration was wrong.
    Error,
    /// A parameter or a variable of this function.
    Local(FunctionId, LocalId),
    Global(GlobalId),
    Constant(TypeId, u64),
    Field {
        owner: TypeId,
        index: u32,
        bitfield: Option<u32>,
    },
    Functions(OverloadSetId),
    /// With the `const` and the matrix order that a typedef gave it.
    Type(TypeId, Modifiers),
    Builtin(BuiltinType),
    /// A class or alias template.
    Template(TemplateId),
    VariableTemplate(TemplateId),
    Namespace(ScopeId),
}

impl Entity {
    fn space(self) -> Space {
        match self {
            Self::Type(..) | Self::Builtin(_) | Self::Template(_) | Self::Namespace(_) => Space::Types,
            _ => Space::Values,
        }
    }
}

/// Types and namespaces live beside values, so that `Light Light;` hides nothing. Each is a bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Values = 1,
    Types = 2,
}

/// What a scope belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Namespace,
    /// The members of a struct or an enum.
    Members(TypeId),
    Block,
    /// The arguments of a template.
    Arguments,
}

#[derive(Clone)]
struct Scope {
    kind: Kind,
    parent: Option<ScopeId>,
    /// Namespaces that it uses, or its base classes.
    imports: Vec<Import>,
    /// What qualifies the names in it, with the final `::`.
    prefix: String,
    /// It is the `vk` namespace, or lies in it.
    in_vulkan: bool,
    /// One bit for each name in it, by the name's number modulo 64. Most look-ups end here.
    filter: u64,
    /// Within a template, where that is declared. Namespaces' later names are hidden from it.
    visible_until: Position,
}

#[derive(Clone)]
struct Import {
    scope: ScopeId,
    position: Position,
}

/// The functions of one name in one scope, in the order of their declarations.
#[derive(Clone)]
struct OverloadSet {
    callees: Vec<Callee>,
    /// One for each of `callees`.
    positions: Vec<Position>,
}

/// A name as one scope declares it.
#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    pub scope: ScopeId,
    pub name: Symbol,
    pub span: Span,
    pub entity: Entity,
    position: Position,
}

/// What an unqualified name means.
#[derive(Clone, Copy)]
pub struct Found {
    /// The scope around the name that declares or imports it.
    pub scope: ScopeId,
    pub declaration: Declaration,
}

/// All the scopes of a file. None is removed, so they outlast the code in them.
#[derive(Clone)]
pub struct Scopes {
    scopes: Pages<ScopeId, Scope, 64>,
    declarations: Declarations,
    overloads: Pages<OverloadSetId, OverloadSet, 8>,
    of_types: FxHashMap<TypeId, ScopeId>,
    /// By symbol, the spaces in which some scope declares it. Built-in names are mostly in none.
    spaces: Vec<u8>,
    /// Some scope imports `vk`.
    imports_vulkan: bool,
    /// Of the declaration that is being checked.
    position: Position,
}

#[cfg(feature = "analysis")]
impl Scopes {
    /// The declaration behind [`Self::own`].
    pub fn own_declaration(&self, scope: ScopeId, name: Symbol, space: Space) -> Option<Declaration> {
        self.own_until(scope, name, space, Position::END)
    }

    /// Every declaration of every scope, in no order.
    pub fn all_declarations(&self) -> impl Iterator<Item = &Declaration> {
        self.declarations.all().iter()
    }
}

/// In [`Scopes::spaces`], some scope other than the global one has a function of the name.
const INNER_FUNCTION: u8 = 4;

/// A name's bit in a scope's `filter`.
#[inline(always)]
fn filter_bit(name: Symbol) -> u64 {
    1 << (name.index() & 63)
}

impl Scopes {
    /// The global scope, with the `vk` namespace in it.
    pub fn new(names: &mut Interner) -> Self {
        // Most of the spellings that are not reserved words are declared once.
        let expected_declarations = names.len().saturating_sub(words::COUNT as usize + 16);
        let mut scopes = Self {
            scopes: Pages::new(),
            declarations: Declarations::with_capacity(expected_declarations),
            overloads: Pages::new(),
            of_types: FxHashMap::with_capacity_and_hasher(14, Default::default()),
            spaces: vec![0; names.len()],
            imports_vulkan: false,
            position: Position(0),
        };
        scopes.scopes.push(Scope {
            kind: Kind::Namespace,
            parent: None,
            imports: Vec::new(),
            prefix: String::new(),
            in_vulkan: false,
            filter: 0,
            visible_until: Position::END,
        });
        let vulkan = scopes.add(Kind::Namespace, ScopeId::GLOBAL, "vk");
        scopes.scopes[vulkan].in_vulkan = true;
        scopes.declare(ScopeId::GLOBAL, names.intern("vk"), Span::default(), Entity::Namespace(vulkan));
        scopes
    }

    /// Makes clones of it cheap.
    pub fn share(&mut self) {
        self.scopes.share();
        self.overloads.share();
    }

    /// Adds an empty scope. `name` is the qualified name of a namespace or a type, or empty.
    pub fn add(&mut self, kind: Kind, parent: ScopeId, name: &str) -> ScopeId {
        let prefix = match kind {
            Kind::Arguments => self.prefix(parent).to_owned(),
            _ if name.is_empty() => String::new(),
            _ => [name, "::"].concat(),
        };
        let Scope { in_vulkan, visible_until, .. } = self.scopes[parent];
        let scope =
            Scope { kind, parent: Some(parent), imports: Vec::new(), prefix, in_vulkan, filter: 0, visible_until };
        let id = self.scopes.push(scope);
        if let Kind::Members(ty) = kind {
            self.of_types.insert(ty, id);
        }
        id
    }

    /// Adds a scope for the arguments of the template that is declared at `position`.
    pub fn add_arguments(&mut self, parent: ScopeId, position: Position) -> ScopeId {
        let id = self.add(Kind::Arguments, parent, "");
        self.scopes[id].visible_until = position;
        id
    }

    /// Adds the scope of a member of `class` whose definition stands outside that, in `place`. It sees the template
    /// arguments of the definition, then the classes around the member, and then their namespace. The names that those
    /// classes give their own template parameters are not among them.
    pub fn add_out_of_line(&mut self, place: ScopeId, class: ScopeId) -> ScopeId {
        let namespace = self.enclosing_namespace(class);
        let mut visible = Vec::new();
        for scope in self.chain(place).take_while(|&scope| self.kind(scope) == Kind::Arguments) {
            visible.push_all(self.with_imports(scope));
        }
        for scope in self.chain(class).filter(|&scope| matches!(self.kind(scope), Kind::Members(_))) {
            visible.push_all(self.with_imports(scope));
        }
        let id = self.add_arguments(namespace, self.position_in(place));
        for scope in visible {
            self.import(id, scope);
        }
        id
    }

    /// Goes on to the next declaration of a namespace.
    pub fn advance(&mut self) {
        self.position.0 += 1;
    }

    /// Where the code that is being checked in `scope` stands in the file.
    pub fn position_in(&self, scope: ScopeId) -> Position {
        self.position.min(self.scopes[scope].visible_until)
    }

    /// Whether what `scope` has gained at `position` comes after `limit`. The members of an instance never do, though
    /// they are made when it is needed.
    fn is_late(&self, scope: ScopeId, position: Position, limit: Position) -> bool {
        position.0 > limit.0 && self.kind(scope) == Kind::Namespace
    }

    /// What `scope` belongs to.
    pub fn kind(&self, scope: ScopeId) -> Kind {
        self.scopes[scope].kind
    }

    /// What qualifies the names in `scope`, with the final `::`.
    pub fn prefix(&self, scope: ScopeId) -> &str {
        &self.scopes[scope].prefix
    }

    /// The scope of a struct's or an enum's members, once its definition has begun.
    pub fn of_type(&self, ty: TypeId) -> Option<ScopeId> {
        self.of_types.get(&ty).copied()
    }

    /// `scope` and those around it, innermost first.
    pub fn chain(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    /// The nearest namespace from `scope` outwards.
    pub fn enclosing_namespace(&self, scope: ScopeId) -> ScopeId {
        self.innermost(scope, |kind| kind == Kind::Namespace)
    }

    /// The nearest scope from `scope` outwards whose kind is `wanted`, or else the global one.
    pub fn innermost(&self, mut scope: ScopeId, wanted: impl Fn(Kind) -> bool) -> ScopeId {
        while !wanted(self.kind(scope))
            && let Some(parent) = self.scopes[scope].parent
        {
            scope = parent;
        }
        scope
    }

    /// Whether `scope` lies in a template's instance.
    pub fn is_in_template(&self, scope: ScopeId) -> bool {
        self.innermost(scope, |kind| kind == Kind::Arguments) != ScopeId::GLOBAL
    }

    /// Makes the names of `other`, a namespace or a base class, visible in `scope`.
    pub fn import(&mut self, scope: ScopeId, other: ScopeId) {
        self.imports_vulkan |= other == ScopeId::VULKAN;
        let imports = &mut self.scopes[scope].imports;
        if !imports.iter().any(|import| import.scope == other) {
            imports.push(Import { scope: other, position: self.position });
        }
    }

    /// Gives a name its meaning in `scope`. Returns the declaration that this replaces.
    pub fn declare(&mut self, scope: ScopeId, name: Symbol, span: Span, entity: Entity) -> Option<Declaration> {
        if name.index() >= self.spaces.len() {
            self.spaces.append(&mut vec![0; name.index() + 1]);
        }
        let space = entity.space();
        let is_inner_function = matches!(entity, Entity::Functions(_)) && scope.0 != ScopeId::GLOBAL.0;
        self.spaces.as_mut_slice()[name.index()] |= space as u8 | if is_inner_function { INNER_FUNCTION } else { 0 };
        self.scopes[scope].filter |= filter_bit(name);
        let declaration = Declaration { scope, name, span, entity, position: self.position };
        self.declarations.insert(declaration, space)
    }

    /// Whether any scope declares `name`.
    #[inline(always)]
    pub fn knows(&self, name: Symbol, space: Space) -> bool {
        let spaces = self.spaces.as_slice();
        name.index() < spaces.len() && spaces[name.index()] & space as u8 != 0
    }

    /// Whether a scope other than the global one has a function called `name`, which some scope has declared.
    pub fn has_inner_function(&self, name: Symbol) -> bool {
        self.spaces.as_slice()[name.index()] & INNER_FUNCTION != 0
    }

    /// Whether an unqualified name in `scope` may be one of the `vk` namespace.
    pub fn sees_vulkan(&self, scope: ScopeId) -> bool {
        if self.scopes[scope].in_vulkan {
            return true;
        }
        self.imports_vulkan && self.chain(scope).any(|outer| self.with_imports(outer).contains(&ScopeId::VULKAN))
    }

    /// What `scope` itself declares.
    pub fn own(&self, scope: ScopeId, name: Symbol, space: Space) -> Option<Entity> {
        if self.scopes[scope].filter & filter_bit(name) == 0 {
            return None;
        }
        Some(self.declarations.get(scope, name, space)?.entity)
    }

    /// What `scope` declares or imports.
    pub fn member(&self, scope: ScopeId, name: Symbol, space: Space) -> Option<Entity> {
        match self.own(scope, name, space) {
            None if !self.scopes[scope].imports.is_empty() => {
                self.with_imports(scope).into_iter().find_map(|scope| self.own(scope, name, space))
            }
            found => found,
        }
    }

    /// `scope` and all that it imports, directly or not, nearest first.
    pub fn with_imports(&self, scope: ScopeId) -> Vec<ScopeId> {
        self.with_imports_until(scope, Position::END)
    }

    fn with_imports_until(&self, scope: ScopeId, limit: Position) -> Vec<ScopeId> {
        let mut all = vec![scope];
        let mut next = 0;
        while let Some(&scope) = all.get(next) {
            for import in &self.scopes[scope].imports {
                if !all.contains(&import.scope) && !self.is_late(scope, import.position, limit) {
                    all.push(import.scope);
                }
            }
            next += 1;
        }
        all
    }

    /// What an unqualified name means in `scope`.
    pub fn find(&self, scope: ScopeId, name: Symbol, space: Space) -> Option<Entity> {
        Some(self.nearest(scope, name, space)?.declaration.entity)
    }

    /// The innermost declaration of `name` from `from` outwards. In a template, it is one that comes before that.
    #[inline]
    pub fn nearest(&self, from: ScopeId, name: Symbol, space: Space) -> Option<Found> {
        if !self.knows(name, space) {
            return None;
        }
        let bit = filter_bit(name);
        let limit = self.scopes[from].visible_until;
        let mut next = Some(from);
        while let Some(scope) = next {
            let here = &self.scopes[scope];
            if here.filter & bit != 0
                && let Some(declaration) = self.own_until(scope, name, space, limit)
            {
                return Some(Found { scope, declaration });
            }
            if !here.imports.is_empty() {
                for imported in self.with_imports_until(scope, limit) {
                    if let Some(declaration) = self.own_until(imported, name, space, limit) {
                        return Some(Found { scope, declaration });
                    }
                }
            }
            next = here.parent;
        }
        None
    }

    fn own_until(&self, scope: ScopeId, name: Symbol, space: Space, limit: Position) -> Option<Declaration> {
        let declaration = *self.declarations.get(scope, name, space)?;
        if self.is_late(scope, declaration.position, limit) { None } else { Some(declaration) }
    }

    /// Whether `declaration` comes after the template that `from` lies in.
    pub fn comes_late(&self, declaration: &Declaration, from: ScopeId) -> bool {
        self.is_late(declaration.scope, declaration.position, self.scopes[from].visible_until)
    }

    /// The names that `scopes` declare, in the order in which the source first has them.
    pub fn names_in(&self, scopes: &[ScopeId], space: Space) -> Vec<Symbol> {
        let mut names = Vec::new();
        for declaration in self.declarations.all() {
            if declaration.entity.space() == space && scopes.contains(&declaration.scope) {
                names.push(declaration.name);
            }
        }
        sort::ascending(&mut names);
        names
    }

    /// Each declaration of `name` in any scope, in the order in which the scopes were made.
    pub fn declarations(&self, name: Symbol, space: Space) -> Vec<Declaration> {
        if !self.knows(name, space) {
            return Vec::new();
        }
        self.scopes.handles().filter_map(|scope| self.declarations.get(scope, name, space)).copied().collect_vec()
    }

    /// The members of a set, in the order of their declarations.
    pub fn overloads(&self, set: OverloadSetId) -> &[Callee] {
        &self.overloads[set].callees
    }

    /// The functions called `name` that `scope` itself declares.
    pub fn functions(&self, scope: ScopeId, name: Symbol) -> &[Callee] {
        match self.own(scope, name, Space::Values) {
            Some(Entity::Functions(set)) => self.overloads(set),
            _ => &[],
        }
    }

    /// The functions called `name` in a class or a namespace, if there is one, and in what that imports, as far as code
    /// in `from` sees them. A class's own hide those of its bases.
    pub fn member_functions(&self, scope: Option<ScopeId>, name: Symbol, from: ScopeId) -> Vec<Callee> {
        let Some(scope) = scope else { return Vec::new() };
        let limit = self.scopes[from].visible_until;
        if self.scopes[scope].imports.is_empty() {
            return self.functions_until(scope, name, limit).to_vec();
        }
        let mut found = Vec::new();
        for imported in self.with_imports_until(scope, limit) {
            found.extend(self.functions_until(imported, name, limit));
            if !found.is_empty() && matches!(self.kind(imported), Kind::Members(_)) {
                break;
            }
        }
        found
    }

    fn functions_until(&self, scope: ScopeId, name: Symbol, limit: Position) -> &[Callee] {
        let Some(Entity::Functions(set)) = self.own(scope, name, Space::Values) else { return &[] };
        let OverloadSet { callees, positions } = &self.overloads[set];
        if limit == Position::END {
            return callees;
        }
        &callees[..positions.partition_point(|&position| !self.is_late(scope, position, limit))]
    }

    /// Adds a function to those of its name. Returns the declaration of a variable that this replaces.
    pub fn add_overload(&mut self, scope: ScopeId, name: Symbol, span: Span, callee: Callee) -> Option<Declaration> {
        if let Some(Entity::Functions(set)) = self.own(scope, name, Space::Values) {
            self.overloads[set].callees.push(callee);
            self.overloads[set].positions.push(self.position);
            return None;
        }
        let set = self.overloads.push(OverloadSet { callees: vec![callee], positions: vec![self.position] });
        self.declare(scope, name, span, Entity::Functions(set))
    }
}
