//! Templates. An instance is made by checking the template's syntax again, with its parameters bound.

pub mod argument;
mod declare;
pub mod deduce;
mod instance;
mod out_of_line;
pub mod pattern;
#[cfg(feature = "analysis")]
mod unbound;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::check::Checker;
use crate::check::name::scope::{Entity, Position, ScopeId, TemplateId};
use crate::collect::CollectVec;
use crate::diagnostic::{Code, Reports};
use crate::handle::Table;
use crate::limits;
use crate::source::{Interner, Span, Symbol};
use crate::syntax::ast::{self, Ast, Item, Modifiers, Name, TemplateArg, TemplateParam, TypeExprKind};
use crate::typed::FunctionId;
use crate::types::{TypeId, Types};

/// The most instantiations that a message shows, from the innermost outwards.
const MOST_SHOWN: usize = 4;

/// The value of a template argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TemplateValue {
    Type(TypeId),
    ConstType(TypeId),
    /// An integer, a `bool` or an enum, in `fold`'s form.
    Value(TypeId, u64),
    /// A class or alias template.
    Template(TemplateId),
}

impl TemplateValue {
    /// What the name of a parameter with this value stands for.
    fn entity(self) -> Entity {
        match self {
            Self::Type(ty) => Entity::Type(ty, Modifiers::default()),
            Self::ConstType(ty) => Entity::Type(ty, Modifiers::CONST),
            Self::Value(ty, bits) => Entity::Constant(ty, bits),
            Self::Template(id) => Entity::Template(id),
        }
    }
}

/// One declaration that has template parameters.
#[derive(Clone, Copy)]
pub struct Generic<'a> {
    pub params: &'a [TemplateParam],
    pub item: &'a Item,
    pub scope: ScopeId,
    pub position: Position,
    /// Of its name.
    pub span: Span,
}

/// A template, with all its declarations.
#[derive(Clone)]
pub struct Template<'a> {
    pub name: Name,
    pub primary: Generic<'a>,
    /// The first declaration, which may hold the defaults and `static`.
    pub first: Generic<'a>,
    specializations: Vec<Generic<'a>>,
    members: Vec<OutOfLineMember<'a>>,
}

/// A method, a static member or an inner class of a class template that is defined outside the class.
#[derive(Clone, Copy)]
struct OutOfLineMember<'a> {
    generic: Generic<'a>,
    /// The `<T, 1>` before its `::`.
    class_args: &'a [TemplateArg],
}

/// A template with a value for each of its parameters.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct InstanceKey {
    pub template: TemplateId,
    pub values: Vec<TemplateValue>,
}

/// The chain of instantiations that is being worked on.
#[derive(Clone, Default)]
pub struct Trace {
    innermost: Option<Rc<Instantiation>>,
}

struct Instantiation {
    name: Symbol,
    /// Where the instance is needed.
    span: Span,
    /// The length of the chain up to and with this one.
    depth: usize,
    outer: Trace,
}

impl Trace {
    /// This chain, and then an instantiation of `name` at `span`.
    pub fn through(&self, span: Span, name: Symbol) -> Self {
        let depth = self.innermost.as_ref().map_or(0, |outer| outer.depth) + 1;
        Self { innermost: Some(Rc::new(Instantiation { name, span, depth, outer: self.clone() })) }
    }

    fn innermost_first(&self) -> impl Iterator<Item = &Instantiation> {
        std::iter::successors(self.innermost.as_deref(), |inner| inner.outer.innermost.as_deref())
    }
}

/// The templates of a file, and their instances.
#[derive(Clone, Default)]
pub struct Templates<'a> {
    all: Table<TemplateId, Template<'a>>,
    instances: FxHashMap<InstanceKey, Instance>,
    /// What each class instance is an instance of.
    origins: FxHashMap<TypeId, InstanceKey>,
    definitions: FxHashMap<TypeId, Definition<'a>>,
    pub trace: Trace,
    /// How many lists of arguments are being completed. A parameter's default or type can name its own template.
    completing: usize,
    /// How many class and variable instances have had errors. Those are kept, so their errors have to be.
    instances_with_errors: usize,
    /// A limit has been reported, after which nothing is instantiated.
    is_exhausted: bool,
}

/// A template or one of its specialisations, with the values of its own parameters.
#[derive(Clone)]
struct Bound<'a> {
    generic: Generic<'a>,
    values: Vec<TemplateValue>,
}

/// What a class instance has its members from.
#[derive(Clone)]
struct Definition<'a> {
    source: Bound<'a>,
    /// How many of the template's `members` have been looked at for it.
    members_seen: usize,
}

#[derive(Clone, Copy)]
enum Instance {
    Entity(Entity),
    /// `None` if substitution failed.
    Function(Option<FunctionId>),
}

impl<'a> Templates<'a> {
    /// A template's declarations.
    pub fn get(&self, id: TemplateId) -> &Template<'a> {
        &self.all[id]
    }

    /// The template and the arguments that a class is an instance of.
    pub fn origin(&self, ty: TypeId) -> Option<&InstanceKey> {
        self.origins.get(&ty)
    }

    /// The function that a function template declares.
    pub fn function_syntax(&self, id: TemplateId) -> Option<&'a ast::Function> {
        match self.get(id).primary.item {
            Item::Function(function) => Some(function),
            _ => None,
        }
    }

    fn add(&mut self, name: Name, primary: Generic<'a>) -> TemplateId {
        self.all.push(Template { name, primary, first: primary, specializations: Vec::new(), members: Vec::new() })
    }

    /// An argument as messages and the names of instances show it.
    fn spell(&self, value: TemplateValue, types: &Types, names: &Interner) -> String {
        /// Names could otherwise double with each instance.
        const LONGEST_ARGUMENT: usize = 200;
        match value {
            TemplateValue::Type(ty) => types.name(ty).chars().take(LONGEST_ARGUMENT).collect(),
            TemplateValue::ConstType(ty) => format!("const {}", self.spell(TemplateValue::Type(ty), types, names)),
            TemplateValue::Value(_, bits) => (bits as i64).to_string(),
            TemplateValue::Template(id) => names.text(self.get(id).name.symbol).to_owned(),
        }
    }

    /// Whether there is room for another instance, `depth` deep. Only the first refusal is reported.
    fn within_limits(&mut self, depth: usize, span: Span, reports: &mut Reports) -> bool {
        if self.is_exhausted {
            return false;
        }
        let message = if limits::TEMPLATE_DEPTH.is_exceeded_by(depth) {
            format!("templates are instantiated more than {} deep", limits::TEMPLATE_DEPTH)
        } else if crate::stack::is_filling_up() {
            "with the expressions that they are named in, templates nest too deep for the stack".to_owned()
        } else if self.instances.len() > limits::TEMPLATE_INSTANCES {
            format!("templates have more than {} instances", limits::TEMPLATE_INSTANCES)
        } else {
            return true;
        };
        reports.error(Code::Limit, span, message);
        self.is_exhausted = true;
        false
    }
}

/// The struct that an item defines.
fn struct_syntax<'a>(ast: &'a Ast, item: &Item) -> Option<&'a ast::Struct> {
    let Item::Variables(variables) = item else { return None };
    match &ast[variables.ty].kind {
        TypeExprKind::Struct(definition) => Some(definition),
        _ => None,
    }
}

/// The `<T, 1>` of an item that is a specialisation.
fn specialization_args<'a>(ast: &'a Ast, item: &'a Item) -> Option<&'a [TemplateArg]> {
    if let Item::Variables(variables) = item
        && let Some(declarator) = variables.declarators.first()
    {
        return declarator.template_args.as_deref();
    }
    struct_syntax(ast, item)?.template_args.as_deref()
}

impl Checker<'_> {
    /// Runs `work` outside any function, with `trace` in its messages. Past a limit it does not, and gives `None`.
    pub fn instantiating<T>(&mut self, trace: Trace, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if let Some(innermost) = &trace.innermost
            && !self.templates.within_limits(innermost.depth, innermost.span, self.reports)
        {
            return None;
        }
        let outer_trace = self.replace_trace(trace);
        let outer_body = std::mem::take(&mut self.body);
        let result = work(self);
        self.body = outer_body;
        self.replace_trace(outer_trace);
        Some(result)
    }

    fn replace_trace(&mut self, trace: Trace) -> Trace {
        let label = |step: &Instantiation| (step.span, format!("`{}` is instantiated here", self.text(step.name)));
        let context = trace.innermost_first().take(MOST_SHOWN).map(label).collect_vec();
        self.reports.set_context(context);
        std::mem::replace(&mut self.templates.trace, trace)
    }

    /// Runs `work`. If that fails or reports an error, takes back what it has reported, and gives `None`.
    pub fn tentatively<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mark = self.reports.mark();
        let errors = self.reports.error_count();
        let instances_with_errors = self.templates.instances_with_errors;
        let result = work(self);
        if result.is_some() && self.reports.error_count() == errors {
            return result;
        }
        if !self.templates.is_exhausted && self.templates.instances_with_errors == instances_with_errors {
            self.reports.truncate(mark);
        }
        None
    }
}
