//! Templates. An instance is made by checking the template's syntax again, with its parameters bound.

mod argument;
mod declare;
mod deduce;
mod instance;
mod pattern;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::check::Checker;
use crate::check::name::scope::{Entity, ScopeId, TemplateId};
use crate::diagnostic::Code;
use crate::limits;
use crate::source::{Span, Symbol};
use crate::syntax::ast::{self, Item, Name, TemplateArg, TemplateParam, TypeExprKind};
use crate::typed::FunctionId;
use crate::types::TypeId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TemplateValue {
    Type(TypeId),
    ConstType(TypeId),
    Value(TypeId, u64),
    /// A class or alias template.
    Template(TemplateId),
}

/// One declaration that has template parameters.
#[derive(Clone, Copy)]
pub struct Generic<'a> {
    pub params: &'a [TemplateParam],
    pub item: &'a Item,
    pub scope: ScopeId,
    /// Of its name.
    pub span: Span,
}

pub struct Template<'a> {
    pub name: Name,
    pub primary: Generic<'a>,
    /// The first declaration, which may hold the defaults and `static`.
    pub first: Generic<'a>,
    specializations: Vec<Generic<'a>>,
    /// Methods and static members that are defined outside the class, each with the `<T, 1>` before its `::`.
    members: Vec<(Generic<'a>, &'a [TemplateArg])>,
}

/// The chain of instantiations that is being worked on.
#[derive(Clone, Default)]
pub struct Trace(Option<Rc<(Span, Symbol, usize, Trace)>>);

impl Trace {
    fn depth(&self) -> usize {
        self.0.as_ref().map_or(0, |link| link.2)
    }

    pub fn through(&self, span: Span, name: Symbol) -> Self {
        Self(Some(Rc::new((span, name, self.depth() + 1, self.clone()))))
    }
}

#[derive(Default)]
pub struct Templates<'a> {
    all: Vec<Template<'a>>,
    instances: FxHashMap<(TemplateId, Vec<TemplateValue>), Instance>,
    origins: FxHashMap<TypeId, (TemplateId, Vec<TemplateValue>)>,
    definitions: FxHashMap<TypeId, Definition<'a>>,
    pub trace: Trace,
    /// How many lists of arguments are being completed. A parameter's default or type can name its own template.
    completing: usize,
    /// How many class and variable instances have had errors. Those are kept, so their errors have to be.
    broken: usize,
    exhausted: bool,
}

/// What a class instance was made from: the template or a specialisation, and the values of its parameters.
#[derive(Clone)]
struct Definition<'a> {
    generic: Generic<'a>,
    values: Vec<TemplateValue>,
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
    pub fn get(&self, id: TemplateId) -> &Template<'a> {
        &self.all[id.0 as usize]
    }

    pub fn origin(&self, ty: TypeId) -> Option<(TemplateId, &[TemplateValue])> {
        self.origins.get(&ty).map(|(template, values)| (*template, &values[..]))
    }

    pub fn function_syntax(&self, id: TemplateId) -> Option<&'a ast::Function> {
        if let Item::Function(function) = self.get(id).primary.item { Some(function) } else { None }
    }
}

impl<'a> Checker<'a> {
    fn struct_syntax(&self, item: &'a Item) -> Option<&'a ast::Struct> {
        let Item::Variables(variables) = item else { return None };
        if let TypeExprKind::Struct(definition) = &self.ast.types[variables.ty.0 as usize].kind {
            Some(definition)
        } else {
            None
        }
    }

    pub fn instantiating<T>(&mut self, trace: Trace, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let span = trace.0.as_ref().map_or(Span::default(), |link| link.0);
        if !self.within_template_limits(trace.depth(), span) {
            return None;
        }
        let outer = (self.set_trace(trace), std::mem::take(&mut self.body));
        let result = work(self);
        self.body = outer.1;
        self.set_trace(outer.0);
        Some(result)
    }

    /// Only the first refusal is reported, and after it nothing is instantiated.
    fn within_template_limits(&mut self, depth: usize, span: Span) -> bool {
        if depth > limits::TEMPLATE_DEPTH || self.templates.instances.len() > limits::TEMPLATE_INSTANCES {
            let message = match depth > limits::TEMPLATE_DEPTH {
                true => format!("templates are instantiated more than {} deep", limits::TEMPLATE_DEPTH),
                false => format!("templates have more than {} instances", limits::TEMPLATE_INSTANCES),
            };
            if !std::mem::replace(&mut self.templates.exhausted, true) {
                self.error(Code::Limit, span, message);
            }
        }
        !self.templates.exhausted
    }

    fn set_trace(&mut self, trace: Trace) -> Trace {
        let links = std::iter::successors(trace.0.as_ref(), |link| link.3.0.as_ref()).take(4);
        let context = links.map(|link| (link.0, format!("`{}` is instantiated here", self.text(link.1)))).collect();
        self.reports.set_context(context);
        std::mem::replace(&mut self.templates.trace, trace)
    }

    /// Runs `work`, and takes back what it reports. Gives its result only if that was no error.
    pub fn tentatively<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (mark, errors, broken) = (self.reports.mark(), self.reports.error_count(), self.templates.broken);
        let result = work(self).filter(|_| self.reports.error_count() == errors);
        if result.is_none() && !self.templates.exhausted && self.templates.broken == broken {
            self.reports.truncate(mark);
        }
        result
    }

    /// The `<T, 1>` of a specialisation.
    fn patterns(&self, item: &'a Item) -> Option<&'a [TemplateArg]> {
        match item {
            Item::Variables(variables) if !variables.declarators.is_empty() => {
                variables.declarators[0].template_args.as_deref()
            }
            _ => self.struct_syntax(item)?.template_args.as_deref(),
        }
    }
}
