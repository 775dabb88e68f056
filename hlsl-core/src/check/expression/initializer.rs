//! Initialisers and constructors, which are flattened: only the number and order of their scalars matter.

use crate::check::Checker;
use crate::check::name::scope::Space;
use crate::check::type_expr::QualifiedType;
use crate::diagnostic::Code;
use crate::source::{Span, words};
use crate::syntax::ast::{self, Modifiers, TypeExprKind};
use crate::typed::{ExprId, ExprKind, Program};
use crate::types::{Object, Scalar, Type, TypeId};

/// A variable's type, with the length that the initialiser gives an array, and its first value.
#[derive(Clone, Copy)]
pub struct DeclaredValue {
    pub ty: TypeId,
    pub init: Option<ExprId>,
}

impl DeclaredValue {
    /// Whether the initialiser has been reported as wrong, so that nothing is known of a constant that it defines.
    pub fn has_wrong_initializer(self, program: &Program) -> bool {
        self.init.is_some_and(|init| program[init].ty.is_error())
    }
}

impl Checker<'_> {
    /// Checks that there can be a variable of type `ty`, and its initialiser.
    pub fn declared_value(&mut self, ty: TypeId, init: Option<ast::ExprId>, span: Span) -> DeclaredValue {
        let ty = if self.require_complete(ty, span) { ty } else { TypeId::ERROR };
        let init = init.map(|init| self.initializer(ty, init));
        match (self.types().get(ty), init) {
            (Type::Array(_, None), Some(value)) => DeclaredValue { ty: self.type_of(value), init },
            _ => DeclaredValue { ty, init },
        }
    }

    /// A declaration's type and modifiers. There is no type yet for `auto`.
    pub fn declared_type(&mut self, id: ast::TypeExprId) -> (Option<TypeId>, Modifiers) {
        match self.ast[id].kind {
            TypeExprKind::Name(words::AUTO) if self.find(None, words::AUTO, Space::Types).is_none() => {
                (None, self.ast[id].modifiers)
            }
            _ => {
                let QualifiedType { ty, modifiers } = self.resolve_type(id);
                (Some(ty), modifiers)
            }
        }
    }

    /// The type of an `auto` variable.
    pub fn deduced_type(&mut self, declarator: &ast::Declarator) -> TypeId {
        let span = declarator.name.span;
        let is_list = |init: ast::ExprId| matches!(self.ast[init].kind, ast::ExprKind::List(_));
        let init = match declarator.init {
            Some(init) if !is_list(init) && declarator.dimensions.is_empty() => init,
            _ => {
                return self
                    .fail_type(span, "an `auto` variable takes its whole type from one initialising expression");
            }
        };
        let ty = self.unevaluated_type(init).concrete();
        match self.types().object(ty) {
            Some(Object::Heap { .. } | Object::HeapItem { .. }) => {
                self.fail_type(span, "what is taken from a descriptor heap needs a stated type")
            }
            _ => ty,
        }
    }

    /// An expression or a list as a value of `ty`. An array without a length takes the initialiser's.
    pub fn initializer(&mut self, mut ty: TypeId, init: ast::ExprId) -> ExprId {
        let syntax = &self.ast[init];
        if !matches!(syntax.kind, ast::ExprKind::List(_)) {
            let value = self.expr(init);
            if let Type::Array(element, None) = self.types().get(ty)
                && let Type::Array(_, length) = self.types().get(self.type_of(value))
            {
                ty = self.array_of(element, length, syntax.span);
            }
            return self.convert(value, ty);
        }
        let mut parts = Vec::new();
        self.list_parts(init, &mut parts);
        if let Type::Array(element, None) = self.types().get(ty) {
            let each = self.types().contents(element).leaves.max(1);
            let length = self.count_leaves(&parts).div_ceil(each).clamp(1, u32::MAX.into());
            ty = self.array_of(element, Some(length as u32), syntax.span);
        }
        self.fill(ty, parts, syntax.span)
    }

    /// Checks the expressions of a list, whatever braces they are in, and adds them to `parts`.
    fn list_parts(&mut self, init: ast::ExprId, parts: &mut Vec<ExprId>) {
        match &self.ast[init].kind {
            ast::ExprKind::List(items) => {
                for &item in items {
                    self.list_parts(item, parts);
                }
            }
            _ => parts.push(self.expr(init)),
        }
    }

    /// How many scalars and objects `parts` flatten to.
    pub fn count_leaves(&self, parts: &[ExprId]) -> u64 {
        parts.iter().map(|&part| self.types().contents(self.type_of(part)).leaves).sum()
    }

    /// `T(a, b)`.
    pub fn construct(&mut self, ty: TypeId, args: &[ast::ExprId], span: Span) -> ExprId {
        let mut parts = Vec::with_capacity(args.len());
        for &arg in args {
            self.list_parts(arg, &mut parts);
        }
        let is_single = self.types().arithmetic(ty).is_none_or(|(_, shape)| shape.len() == 1);
        match parts[..] {
            [] if matches!(self.types().object(ty), Some(Object::RayQuery(_))) => {
                return self.add(ExprKind::NewQuery, ty, span);
            }
            [only] if is_single || self.is_legacy() || self.type_of(only) == ty => return self.cast(only, ty, span),
            // One operand of the right size converts as a whole.
            [only]
                if self.count_leaves(&parts) == self.types().contents(ty).leaves
                    && self.conversions().explicit(self.type_of(only), ty).is_some() =>
            {
                return self.cast(only, ty, span);
            }
            _ if !ty.is_numeric() && !ty.is_error() && !self.is_legacy() => {
                self.needs_legacy(span, "only scalars, vectors and matrices have constructors");
                return self.poison(span);
            }
            _ => {}
        }
        self.fill(ty, parts, span)
    }

    /// A value of type `ty` that is made of the scalars and objects of `parts`, in order.
    fn fill(&mut self, ty: TypeId, mut parts: Vec<ExprId>, span: Span) -> ExprId {
        let is_unknown = |ty: TypeId| ty.is_error() || self.has_unknown_contents(ty);
        if is_unknown(ty) || parts.iter().any(|&part| is_unknown(self.type_of(part))) {
            return self.poison(span);
        }
        if !self.types().contents(ty).has_objects {
            for part in &mut parts {
                *part = self.unwrapped(*part);
            }
        }
        if !self.may_flatten(ty, span) {
            return self.poison(span);
        }
        let given = self.count_leaves(&parts);
        let wanted = self.types().contents(ty).leaves;
        // The legacy dialect fills the rest of an array or a struct with zeros, and all of what has an empty list.
        if given < wanted && self.is_legacy() && (given == 0 || !ty.is_numeric()) {
            for _ in given..wanted {
                parts.push(self.constant(Scalar::LiteralInt, 0, span));
            }
        } else if given != wanted {
            let name = self.type_name(ty);
            let scalars = if wanted == 1 { "scalar" } else { "scalars" };
            let message = format!("`{name}` has {wanted} {scalars}, but this gives {given}");
            let help = (given == 1).then(|| format!("a cast fills all of it with one value: `({name})x`"));
            return self.fail_with_help(Code::TypeMismatch, span, message, help);
        }
        if let Some((scalar, _)) = ty.numeric()
            && parts.iter().all(|&part| self.type_of(part).is_numeric())
        {
            for part in &mut parts {
                *part = self.numeric_conversion(*part, self.type_of(*part).with_scalar(scalar));
            }
        } else if !self.convert_leaves(ty, &mut parts) {
            return self.poison(span);
        }
        self.add(ExprKind::Flatten(parts), ty, span)
    }

    /// Converts the parts that are single leaves, and checks the others. `false` has been reported.
    fn convert_leaves(&mut self, ty: TypeId, parts: &mut [ExprId]) -> bool {
        let mut targets = Vec::new();
        let mut sources = Vec::new();
        self.types().leaves(ty, &mut targets);
        let mut targets = &targets[..];
        for part in parts {
            let from = self.type_of(*part);
            sources.clear();
            self.types().leaves(from, &mut sources);
            let Some((own, rest)) = targets.split_at_checked(sources.len()) else { break };
            targets = rest;
            for (&source, &target) in sources.iter().zip(own) {
                if source != target && !self.conversions().leaf_converts(source, target) {
                    self.mismatch(*part, target);
                    return false;
                }
            }
            if sources[..] == [from] {
                *part = self.cast(*part, own[0], self.span_of(*part));
            }
        }
        true
    }
}
