//! Compares templates by how they are written: which of two is the more specialised, and whether two are the same.

use std::cmp::Ordering;

use super::Generic;
use super::deduce::position;
use crate::check::Checker;
use crate::check::name::scope::TemplateId;
use crate::source::Symbol;
use crate::syntax::ast::{self, Ast, ExprKind, Item, Modifiers, TemplateArg, TemplateParam, TypeExprKind};

/// A type or an expression, with the template's parameters numbered.
#[derive(PartialEq)]
enum Pattern {
    Parameter(usize),
    Name(Symbol),
    Number(u64),
    Node(&'static str, Vec<Pattern>),
}
use Pattern::{Node, Parameter};

/// How much of two function templates reads alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    None,
    Parameters,
    Whole,
}

impl Pattern {
    /// Whether some values of its parameters make it `special`.
    fn covers<'p>(&self, special: &'p Self, values: &mut [Option<&'p Self>]) -> bool {
        match (self, special) {
            (&Parameter(at), _) => *values[at].get_or_insert(special) == special,
            (Node(kind, parts), Node(other_kind, others)) if kind == other_kind && parts.len() == others.len() => {
                parts.iter().zip(others).all(|(part, other)| part.covers(other, values))
            }
            _ => self == special,
        }
    }

    fn bare_parameters(&self) -> usize {
        if let Node(_, parts) = self { parts.iter().filter(|part| matches!(part, Parameter(_))).count() } else { 0 }
    }
}

struct Reader<'a> {
    ast: &'a Ast,
    params: &'a [TemplateParam],
}

impl Reader<'_> {
    fn name(&self, name: Symbol) -> Pattern {
        position(self.params, name).map_or(Pattern::Name(name), Parameter)
    }

    /// Only qualifiers with template arguments count, since namespaces may be spelt or left out.
    fn path(&self, path: &ast::Path) -> Pattern {
        let last = path.segments.len() - 1;
        let segment = |(at, segment): (usize, &ast::Segment)| match (self.name(segment.name.symbol), &segment.args) {
            (name, Some(args)) => {
                Some(Node("<>", std::iter::once(name).chain(args.iter().map(|&arg| self.argument(arg))).collect()))
            }
            (name, None) => (at == last || matches!(name, Parameter(_))).then_some(name),
        };
        let mut parts: Vec<_> = path.segments.iter().enumerate().filter_map(segment).collect();
        if parts.len() == 1 { parts.remove(0) } else { Node("::", parts) }
    }

    fn argument(&self, arg: TemplateArg) -> Pattern {
        match arg {
            TemplateArg::Type(id) if self.ast[id].modifiers.has(Modifiers::CONST) => Node("const", vec![self.ty(id)]),
            TemplateArg::Type(id) => self.ty(id),
            TemplateArg::Value(id) => self.expr(id),
        }
    }

    fn ty(&self, id: ast::TypeExprId) -> Pattern {
        match &self.ast[id].kind {
            &(TypeExprKind::Name(name) | TypeExprKind::Mention(name)) => self.name(name),
            TypeExprKind::Path(path) => self.path(path),
            &TypeExprKind::Of(expr) => Node("decltype", vec![self.expr(expr)]),
            TypeExprKind::Array(element, dimensions) => self.array(*element, dimensions),
            _ => Node("", Vec::new()),
        }
    }

    fn array(&self, element: ast::TypeExprId, dimensions: &[Option<ast::ExprId>]) -> Pattern {
        dimensions.iter().rev().fold(self.ty(element), |element, length| {
            Node("[]", std::iter::once(element).chain(length.map(|length| self.expr(length))).collect())
        })
    }

    fn expr(&self, id: ast::ExprId) -> Pattern {
        let node = |kind, operands: &[ast::ExprId]| Node(kind, operands.iter().map(|&it| self.expr(it)).collect());
        match &self.ast[id].kind {
            &ExprKind::Bool(value) => Pattern::Number(value.into()),
            &ExprKind::Int { value, .. } => Pattern::Number(value),
            &ExprKind::Name(name) => self.name(name),
            ExprKind::Path(path) => self.path(path),
            &ExprKind::Unary(op, operand) => Node("unary", vec![Pattern::Number(op as u64), self.expr(operand)]),
            &ExprKind::Binary(op, left, right) => node(op.spelling(), &[left, right]),
            &ExprKind::Conditional(test, accept, reject) => node("?:", &[test, accept, reject]),
            &ExprKind::Cast(ty, operand) => Node("cast", vec![self.ty(ty), self.expr(operand)]),
            &ExprKind::Member(object, name) => Node(".", vec![self.expr(object), Pattern::Name(name.symbol)]),
            ExprKind::Call(callee, args) => Node("()", vec![self.expr(*callee), node(",", args)]),
            &ExprKind::SizeOf(operand) => Node("sizeof", vec![self.argument(operand)]),
            _ => Node("", Vec::new()),
        }
    }

    fn parameters(&self, function: &ast::Function) -> Pattern {
        Node(",", function.params.iter().map(|it| self.array(it.ty, &it.declarator.dimensions)).collect())
    }

    /// What else tells function templates apart: the result, and the kinds of the template's parameters.
    fn rest(&self, function: &ast::Function) -> Pattern {
        let kind = |param: &TemplateParam| Node("", param.ty.map(|ty| self.ty(ty)).into_iter().collect());
        let constness = Pattern::Number(function.is_const.into());
        Node(",", [self.ty(function.result), constness].into_iter().chain(self.params.iter().map(kind)).collect())
    }
}

impl<'a> Checker<'a> {
    /// A function's parameters, or a specialisation's arguments.
    fn pattern(&self, generic: Generic<'a>) -> Pattern {
        let reader = Reader { ast: self.ast, params: generic.params };
        match generic.item {
            Item::Function(function) => reader.parameters(function),
            item => Node(",", self.patterns(item).unwrap_or_default().iter().map(|&it| reader.argument(it)).collect()),
        }
    }

    /// `Greater` if `a` is the more specialised of two that both fit. Where one spells a type that the other
    /// computes, neither covers the other, and the one that leaves less open wins.
    pub(super) fn specificity(&self, a: Generic<'a>, b: Generic<'a>) -> Ordering {
        let (first, second) = (self.pattern(a), self.pattern(b));
        let is_within_b = second.covers(&first, &mut vec![None; b.params.len()]);
        let is_within_a = first.covers(&second, &mut vec![None; a.params.len()]);
        is_within_b
            .cmp(&is_within_a)
            .then((second.bare_parameters(), b.params.len()).cmp(&(first.bare_parameters(), a.params.len())))
    }

    /// The same for the templates that two overloads come from. A plain function is more specialised than any.
    pub fn overload_specificity(&self, a: Option<TemplateId>, b: Option<TemplateId>) -> Ordering {
        match (a, b) {
            (Some(a), Some(b)) => self.specificity(self.templates.get(a).primary, self.templates.get(b).primary),
            _ => a.is_none().cmp(&b.is_none()),
        }
    }

    /// Whether a member whose class is written with the arguments `owner` belongs to this template or specialisation.
    pub(super) fn is_member_of(&self, member: Generic<'a>, owner: &[TemplateArg], class: Generic<'a>) -> bool {
        let reader = Reader { ast: self.ast, params: member.params };
        let own = match self.patterns(class.item) {
            Some(_) => self.pattern(class),
            None => Node(",", (0..class.params.len()).map(Parameter).collect()),
        };
        member.params.len() == class.params.len()
            && own == Node(",", owner.iter().map(|&it| reader.argument(it)).collect())
    }

    pub(super) fn likeness(&self, a: Generic<'a>, b: Generic<'a>) -> Likeness {
        let rest = |generic: Generic<'a>| match generic.item {
            Item::Function(function) => Some(Reader { ast: self.ast, params: generic.params }.rest(function)),
            _ => None,
        };
        match (a.params.len() == b.params.len() && self.pattern(a) == self.pattern(b), rest(a) == rest(b)) {
            (false, _) => Likeness::None,
            (true, false) => Likeness::Parameters,
            (true, true) => Likeness::Whole,
        }
    }
}
