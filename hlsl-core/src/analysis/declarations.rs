//! Lists what the syntax tree declares, whether or not the checker has got to it.

use rustc_hash::FxHashMap;

use super::SymbolKind;
use crate::handle::{Table, impl_handle};
use crate::source::{Span, Symbol};
use crate::syntax::ast::{
    self, Ast, Attribute, Declarator, Item, Modifiers, Name, StmtKind, TemplateParam, TypeExprId, TypeExprKind,
};

/// One declared name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DeclId(u32);

impl_handle!(DeclId);

/// A declared name, and the syntax that declares it.
pub struct Decl<'a> {
    pub name: Name,
    pub kind: SymbolKind,
    pub syntax: Syntax<'a>,
    /// The namespace, type, buffer or function that it stands in. What a statement declares has none.
    pub parent: Option<DeclId>,
    /// The whole declaration.
    pub extent: Span,
    /// The parameters of the template that it declares.
    pub template: Option<&'a [TemplateParam]>,
    /// Only the function or the template that it stands in can name it.
    pub is_local: bool,
}

/// What there is of a declaration beside its name.
#[derive(Clone, Copy)]
pub enum Syntax<'a> {
    /// Also a typedef.
    Variable(TypeExprId, &'a Declarator),
    Function(&'a ast::Function),
    Buffer(&'a ast::Buffer),
    TemplateParameter(&'a TemplateParam),
    /// `struct S;` or `using a::b;`, which stand for a definition elsewhere.
    Forward,
    Plain,
}

impl Decl<'_> {
    /// Whether it says all that there is to say, as a prototype does not.
    pub fn is_definition(&self) -> bool {
        match self.syntax {
            Syntax::Function(function) => function.body.is_some(),
            Syntax::Forward => false,
            _ => true,
        }
    }
}

/// All the declarations of a unit. A parent comes before its children.
#[derive(Default)]
pub struct Declarations<'a> {
    pub all: Table<DeclId, Decl<'a>>,
    by_span: FxHashMap<(u32, u32), DeclId>,
    pub attributes: Vec<&'a Attribute>,
    pub semantics: Vec<Name>,
}

/// Where an item stands.
#[derive(Clone, Copy)]
struct Site<'a> {
    parent: Option<DeclId>,
    /// What a variable is here.
    variable_kind: SymbolKind,
    template: Option<&'a [TemplateParam]>,
    is_local: bool,
}

/// The walk keeps a list in place of recursing, so it has no limit of its own.
struct Walk<'a> {
    ast: &'a Ast,
    found: Declarations<'a>,
    pending: Vec<(&'a Item, Site<'a>)>,
}

impl<'a> Declarations<'a> {
    /// Those of `ast`.
    pub fn of(ast: &'a Ast) -> Self {
        let mut walk = Walk { ast, found: Self::default(), pending: Vec::new() };
        let file = Site { parent: None, variable_kind: SymbolKind::Global, template: None, is_local: false };
        walk.items(&ast.items, file);
        walk.finish_pending();
        for statement in &ast.stmts {
            walk.found.attributes.extend(&statement.attributes);
            if let StmtKind::Item(item) = &statement.kind {
                walk.item(item, Site { variable_kind: SymbolKind::Local, is_local: true, ..file });
            }
        }
        walk.finish_pending();
        let mut found = walk.found;
        for id in found.all.handles().rev() {
            if let Decl { parent: Some(parent), extent, .. } = found.all[id] {
                found.all[parent].extent = found.all[parent].extent.to(extent);
            }
        }
        found
    }

    /// The declaration whose name is at `span`.
    pub fn at(&self, span: Span) -> Option<DeclId> {
        self.by_span.get(&(span.start, span.origin)).copied()
    }

    /// The declarations around `id`, innermost first.
    pub fn parents(&self, id: DeclId) -> impl Iterator<Item = &Decl<'a>> {
        std::iter::successors(self.all[id].parent, |&parent| self.all[parent].parent).map(|parent| &self.all[parent])
    }
}

impl<'a> Walk<'a> {
    fn items(&mut self, items: &'a [Item], site: Site<'a>) {
        self.pending.extend(items.iter().rev().map(|item| (item, site)));
    }

    fn finish_pending(&mut self) {
        while let Some((item, site)) = self.pending.pop() {
            self.item(item, site);
        }
    }

    /// Adds a declaration, and returns the site of what stands in it.
    fn add(&mut self, name: Name, kind: SymbolKind, syntax: Syntax<'a>, extent: Span, site: Site<'a>) -> Site<'a> {
        let inside = Site { template: None, ..site };
        if name.symbol == Symbol::EMPTY {
            return inside;
        }
        let Site { parent, template, is_local, .. } = site;
        let id = self.found.all.push(Decl { name, kind, syntax, parent, extent, template, is_local });
        self.found.by_span.entry((name.span.start, name.span.origin)).or_insert(id);
        for param in template.unwrap_or_default() {
            if let Some(name) = param.name {
                let site = Site { parent: Some(id), is_local: true, ..inside };
                self.add(name, SymbolKind::TemplateParameter, Syntax::TemplateParameter(param), name.span, site);
                let extent = &mut self.found.all[id].extent;
                extent.start = extent.start.min(name.span.start);
            }
        }
        Site { parent: Some(id), ..inside }
    }

    fn item(&mut self, item: &'a Item, site: Site<'a>) {
        match item {
            Item::Variables(variables) => {
                let is_static = self.ast[variables.ty].modifiers.has(Modifiers::STATIC);
                let is_static_member = is_static && site.variable_kind == SymbolKind::Field;
                self.variables(variables, if is_static_member { SymbolKind::Global } else { site.variable_kind }, site);
            }
            Item::Typedef(variables) => self.variables(variables, SymbolKind::Type, site),
            Item::Function(function) => self.function(function, site),
            Item::Buffer(buffer) => {
                self.found.attributes.extend(&buffer.attributes);
                let inside = self.add(buffer.name, SymbolKind::Buffer, Syntax::Buffer(buffer), buffer.name.span, site);
                self.items(&buffer.members, inside);
            }
            Item::Namespace(name, items) => {
                let inside = self.add(*name, SymbolKind::Namespace, Syntax::Plain, name.span, site);
                self.items(items, inside);
            }
            Item::NamespaceAlias(name, _) => {
                self.add(*name, SymbolKind::Namespace, Syntax::Plain, name.span, site);
            }
            Item::ForwardStruct(name) => {
                self.add(*name, SymbolKind::Struct, Syntax::Forward, name.span, site);
            }
            Item::Using(path) => {
                if let Some(ast::Segment { name, .. }) = path.segments.last() {
                    self.add(*name, SymbolKind::Type, Syntax::Forward, name.span, Site { is_local: false, ..site });
                }
            }
            Item::Template(params, item) => self.pending.push((item, Site { template: Some(params), ..site })),
            Item::UsingNamespace(_) | Item::StaticAssert(..) => {}
        }
    }

    fn variables(&mut self, variables: &'a ast::Variables, kind: SymbolKind, site: Site<'a>) {
        self.found.attributes.extend(&variables.attributes);
        self.defined_type(variables.ty, site);
        for declarator in &variables.declarators {
            self.variable(variables.ty, declarator, kind, site);
        }
    }

    fn variable(&mut self, ty: TypeExprId, declarator: &'a Declarator, kind: SymbolKind, site: Site<'a>) {
        self.found.semantics.extend(declarator.semantic);
        let mut extent = declarator.name.span;
        if let Some(init) = declarator.init {
            extent = extent.to(self.ast[init].span);
        }
        self.add(declarator.name, kind, Syntax::Variable(ty, declarator), extent, site);
    }

    fn defined_type(&mut self, ty: TypeExprId, site: Site<'a>) {
        let ast::TypeExpr { kind, span, .. } = &self.ast[ty];
        let unnamed = Name { symbol: Symbol::EMPTY, span: *span };
        match kind {
            TypeExprKind::Struct(definition) => {
                self.found.attributes.extend(&definition.attributes);
                let kind = if definition.is_interface { SymbolKind::Interface } else { SymbolKind::Struct };
                let inside = self.add(definition.name.unwrap_or(unnamed), kind, Syntax::Plain, *span, site);
                self.items(&definition.members, Site { variable_kind: SymbolKind::Field, ..inside });
            }
            TypeExprKind::Enum(definition) => {
                let syntax = if definition.values.is_some() { Syntax::Plain } else { Syntax::Forward };
                let inside = self.add(definition.name.unwrap_or(unnamed), SymbolKind::Enum, syntax, *span, site);
                for &(name, _) in definition.values.iter().flatten() {
                    self.add(name, SymbolKind::Enumerator, Syntax::Plain, name.span, inside);
                }
            }
            _ => {}
        }
    }

    fn function(&mut self, function: &'a ast::Function, site: Site<'a>) {
        self.found.attributes.extend(&function.attributes);
        self.found.semantics.extend(function.semantic);
        self.defined_type(function.result, Site { template: None, ..site });
        let is_method = site.variable_kind == SymbolKind::Field || function.owner.is_some();
        let kind = if is_method { SymbolKind::Method } else { SymbolKind::Function };
        let last = function.body.map_or(function.name.span, |body| self.ast[body].span);
        let extent = self.ast[function.result].span.to(function.name.span).to(last);
        let inside =
            self.add(function.name, kind, Syntax::Function(function), extent, Site { is_local: false, ..site });
        for param in &function.params {
            self.found.attributes.extend(&param.attributes);
            self.variable(param.ty, &param.declarator, SymbolKind::Parameter, Site { is_local: true, ..inside });
        }
    }
}
