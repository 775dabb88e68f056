//! Compares templates by how they are written: which of two is the more specialised, and whether two are the same.

use std::cmp::Ordering;

use super::deduce::position;
use super::{Generic, OutOfLineMember, specialization_args};
use crate::collect::{CollectVec, PushAll};
use crate::source::Symbol;
use crate::syntax::ast::{
    self, Ast, BinaryOp, ExprKind, Item, Modifiers, TemplateArg, TemplateParam, TypeExprKind, UnaryOp,
};

/// A type or an expression, with the template's parameters numbered.
#[derive(PartialEq)]
enum Pattern {
    Parameter(usize),
    Name(Symbol),
    Number(u64),
    Node(Form, Vec<Pattern>),
}
use Pattern::{Node, Parameter};

/// What a [`Pattern::Node`] makes of its parts.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    List,
    /// A template's name, then its arguments.
    Instance,
    Path,
    Const,
    Decltype,
    Array,
    Unary(UnaryOp),
    Binary(BinaryOp),
    Conditional,
    Cast,
    Member,
    Call,
    SizeOf,
    /// Anything else. All of those read alike.
    Other,
}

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

    fn has_parameter(&self) -> bool {
        match self {
            Parameter(_) => true,
            Node(_, parts) => parts.iter().any(Self::has_parameter),
            Self::Name(_) | Self::Number(_) => false,
        }
    }

    /// How many of its parts are parameters and nothing more.
    fn bare_parameters(&self) -> usize {
        let Node(_, parts) = self else { return 0 };
        parts.iter().filter(|part| matches!(part, Parameter(_))).count()
    }
}

/// Makes patterns of the syntax in one template.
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
        let mut parts = Vec::new();
        for (index, segment) in path.segments.iter().enumerate() {
            let name = self.name(segment.name.symbol);
            if let Some(args) = &segment.args {
                let mut instance = vec![name];
                instance.push_all(args.iter().map(|&arg| self.argument(arg)));
                parts.push(Node(Form::Instance, instance));
            } else if index + 1 == path.segments.len() || matches!(name, Parameter(_)) {
                parts.push(name);
            }
        }
        if parts.len() == 1 { parts.remove(0) } else { Node(Form::Path, parts) }
    }

    fn arguments(&self, args: &[TemplateArg]) -> Pattern {
        Node(Form::List, args.iter().map(|&arg| self.argument(arg)).collect_vec())
    }

    fn argument(&self, arg: TemplateArg) -> Pattern {
        match arg {
            TemplateArg::Type(id) if self.ast[id].modifiers.has(Modifiers::CONST) => {
                Node(Form::Const, vec![self.ty(id)])
            }
            TemplateArg::Type(id) => self.ty(id),
            TemplateArg::Value(id) => self.expr(id),
        }
    }

    fn ty(&self, id: ast::TypeExprId) -> Pattern {
        match &self.ast[id].kind {
            &(TypeExprKind::Name(name) | TypeExprKind::Mention(name)) => self.name(name),
            TypeExprKind::Path(path) => self.path(path),
            &TypeExprKind::Of(expr) => Node(Form::Decltype, vec![self.expr(expr)]),
            TypeExprKind::Array(element, dimensions) => self.array(*element, dimensions),
            _ => Node(Form::Other, Vec::new()),
        }
    }

    fn array(&self, element: ast::TypeExprId, dimensions: &[Option<ast::ExprId>]) -> Pattern {
        let mut pattern = self.ty(element);
        for &length in dimensions.iter().rev() {
            let parts = match length {
                Some(length) => vec![pattern, self.expr(length)],
                None => vec![pattern],
            };
            pattern = Node(Form::Array, parts);
        }
        pattern
    }

    fn expr(&self, id: ast::ExprId) -> Pattern {
        let node = |kind, operands: &[ast::ExprId]| {
            Node(kind, operands.iter().map(|&operand| self.expr(operand)).collect_vec())
        };
        match &self.ast[id].kind {
            &ExprKind::Bool(value) => Pattern::Number(value.into()),
            &ExprKind::Int { value, .. } => Pattern::Number(value),
            &ExprKind::Name(name) => self.name(name),
            ExprKind::Path(path) => self.path(path),
            &ExprKind::Unary(op, operand) => node(Form::Unary(op), &[operand]),
            &ExprKind::Binary(op, left, right) => node(Form::Binary(op), &[left, right]),
            &ExprKind::Conditional(test, accept, reject) => node(Form::Conditional, &[test, accept, reject]),
            &ExprKind::Cast(ty, operand) => Node(Form::Cast, vec![self.ty(ty), self.expr(operand)]),
            &ExprKind::Member(object, name) => Node(Form::Member, vec![self.expr(object), Pattern::Name(name.symbol)]),
            ExprKind::Call(callee, args) => Node(Form::Call, vec![self.expr(*callee), node(Form::List, args)]),
            &ExprKind::SizeOf(operand) => Node(Form::SizeOf, vec![self.argument(operand)]),
            _ => Node(Form::Other, Vec::new()),
        }
    }

    fn parameters(&self, function: &ast::Function) -> Pattern {
        Node(
            Form::List,
            function.params.iter().map(|param| self.array(param.ty, &param.declarator.dimensions)).collect_vec(),
        )
    }

    /// What else tells function templates apart: the result, and the kinds of the template's parameters.
    fn rest(&self, function: &ast::Function) -> Pattern {
        let mut parts = vec![self.ty(function.result), Pattern::Number(function.is_const.into())];
        for param in self.params {
            parts.push(param.ty.map_or(Node(Form::List, Vec::new()), |ty| self.ty(ty)));
        }
        Node(Form::List, parts)
    }
}

/// A function's parameters, or a specialisation's arguments.
fn pattern(ast: &Ast, generic: Generic) -> Pattern {
    let reader = Reader { ast, params: generic.params };
    match generic.item {
        Item::Function(function) => reader.parameters(function),
        item => reader.arguments(specialization_args(ast, item).unwrap_or_default()),
    }
}

/// `Greater` if `a` is the more specialised of two that both fit. Where one spells a type that the other
/// computes, neither covers the other, and the one that leaves less open wins.
pub fn specificity(ast: &Ast, a: Generic, b: Generic) -> Ordering {
    let of_a = pattern(ast, a);
    let of_b = pattern(ast, b);
    let b_covers_a = of_b.covers(&of_a, &mut vec![None; b.params.len()]);
    let a_covers_b = of_a.covers(&of_b, &mut vec![None; a.params.len()]);
    b_covers_a
        .cmp(&a_covers_b)
        .then(of_b.bare_parameters().cmp(&of_a.bare_parameters()))
        .then(b.params.len().cmp(&a.params.len()))
}

/// Whether `args` name any of `params`.
pub(super) fn has_parameter(ast: &Ast, params: &[TemplateParam], args: &[TemplateArg]) -> bool {
    Reader { ast, params }.arguments(args).has_parameter()
}

/// Whether `member` belongs to `class`, which is a template or one of its specialisations.
pub(super) fn is_member_of(ast: &Ast, member: OutOfLineMember, class: Generic) -> bool {
    let class_args = match specialization_args(ast, class.item) {
        Some(_) => pattern(ast, class),
        None => Node(Form::List, (0..class.params.len()).map(Parameter).collect_vec()),
    };
    let params = member.generic.params;
    params.len() == class.params.len() && class_args == Reader { ast, params }.arguments(member.class_args)
}

/// How much of two function templates reads alike.
pub fn likeness(ast: &Ast, a: Generic, b: Generic) -> Likeness {
    let rest = |generic: Generic| match generic.item {
        Item::Function(function) => Some(Reader { ast, params: generic.params }.rest(function)),
        _ => None,
    };
    if a.params.len() != b.params.len() || pattern(ast, a) != pattern(ast, b) {
        Likeness::None
    } else if rest(a) == rest(b) {
        Likeness::Whole
    } else {
        Likeness::Parameters
    }
}
