//! Initialisers and constructors, which are flattened: only the number and order of their scalars matter.

use crate::check::Checker;
use crate::check::name::scope::Space;
use crate::diagnostic::Code;
use crate::source::{Span, words};
use crate::syntax::ast::{self, Modifiers, TypeExprKind};
use crate::typed::{ExprId, ExprKind};
use crate::types::{Object, Type, TypeId};

impl Checker<'_> {
    /// A variable's type, with the length that the initialiser gives an array, and its first value.
    pub fn declared_value(&mut self, ty: TypeId, init: Option<ast::ExprId>, span: Span) -> (TypeId, Option<ExprId>) {
        let ty = if self.require_complete(ty, span) { ty } else { TypeId::ERROR };
        let init = init.map(|init| self.initializer(ty, init));
        match (self.types().get(ty), init) {
            (Type::Array(_, None), Some(init)) => (self.type_of(init), Some(init)),
            _ => (ty, init),
        }
    }

    /// A declaration's type and modifiers. There is no type yet for `auto`.
    pub fn declared_type(&mut self, id: ast::TypeExprId) -> (Option<TypeId>, Modifiers) {
        match self.ast[id].kind {
            TypeExprKind::Name(words::AUTO) if self.find(None, words::AUTO, Space::Types).is_none() => {
                (None, self.ast[id].modifiers)
            }
            _ => {
                let (ty, modifiers) = self.resolve_type(id);
                (Some(ty), modifiers)
            }
        }
    }

    /// The type of an `auto` variable.
    pub fn deduced_type(&mut self, declarator: &ast::Declarator) -> TypeId {
        let span = declarator.name.span;
        let is_expression = |&init: &ast::ExprId| !matches!(self.ast[init].kind, ast::ExprKind::List(_));
        let Some(init) = declarator.init.filter(is_expression).filter(|_| declarator.dimensions.is_empty()) else {
            return self.fail_type(span, "an `auto` variable takes its whole type from one initialising expression");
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
        let syntax = &self.ast.exprs[init.0 as usize];
        if !matches!(syntax.kind, ast::ExprKind::List(_)) {
            let value = self.expr(init);
            if let (Type::Array(element, None), Type::Array(_, length)) =
                (self.types().get(ty), self.types().get(self.type_of(value)))
            {
                ty = self.array_of(element, length, syntax.span);
            }
            return self.convert(value, ty);
        }
        let mut parts = Vec::new();
        self.list_parts(init, &mut parts);
        if let Type::Array(element, None) = self.types().get(ty) {
            let (given, each) = (self.count_leaves(&parts), self.types().contents(element).leaves.max(1));
            ty = self.array_of(
                element,
                Some(u32::try_from(given.div_ceil(each)).unwrap_or(u32::MAX).max(1)),
                syntax.span,
            );
        }
        self.fill(ty, parts, syntax.span)
    }

    fn list_parts(&mut self, init: ast::ExprId, parts: &mut Vec<ExprId>) {
        match &self.ast.exprs[init.0 as usize].kind {
            ast::ExprKind::List(items) => items.iter().for_each(|&item| self.list_parts(item, parts)),
            _ => parts.push(self.expr(init)),
        }
    }

    pub fn count_leaves(&self, parts: &[ExprId]) -> u64 {
        parts.iter().map(|&part| self.types().contents(self.type_of(part)).leaves).sum()
    }

    /// `T(a, b)`.
    pub fn construct(&mut self, ty: TypeId, args: &[ast::ExprId], span: Span) -> ExprId {
        let mut parts = Vec::with_capacity(args.len());
        args.iter().for_each(|&arg| self.list_parts(arg, &mut parts));
        let is_single = self.types().arithmetic(ty).is_none_or(|(_, shape)| shape.len() == 1);
        match parts[..] {
            [] if matches!(self.types().object(ty), Some(Object::RayQuery(_))) => {
                return self.add(ExprKind::NewQuery, ty, span);
            }
            [only] if is_single || self.is_legacy() || self.type_of(only) == ty => return self.cast(only, ty, span),
            // One operand of the right size converts as a whole.
            [only]
                if self.count_leaves(&parts) == self.types().contents(ty).leaves
                    && self.conversion(self.type_of(only), ty, true).is_some() =>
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

    fn fill(&mut self, ty: TypeId, mut parts: Vec<ExprId>, span: Span) -> ExprId {
        let is_unknown = |ty: TypeId| ty.is_error() || self.is_spoilt(ty);
        if is_unknown(ty) || parts.iter().any(|&part| is_unknown(self.type_of(part))) {
            return self.poison(span);
        }
        if !self.types().contents(ty).has_objects {
            parts.iter_mut().for_each(|part| *part = self.unwrapped(*part));
        }
        let (given, wanted) = (self.count_leaves(&parts), self.types().contents(ty).leaves);
        if !self.may_flatten(ty, span) {
            return self.poison(span);
        } else if given < wanted && self.is_legacy() && !ty.is_numeric() || given == 0 && wanted > 0 && self.is_legacy()
        {
            parts.extend(
                (given..wanted).map(|_| self.constant(crate::types::Scalar::LiteralInt, 0, span)).collect::<Vec<_>>(),
            );
        } else if given != wanted {
            let scalars = if wanted == 1 { "scalar" } else { "scalars" };
            let message = format!("`{}` has {wanted} {scalars}, but this gives {given}", self.type_name(ty));
            let help = format!("a cast fills all of it with one value: `({})x`", self.type_name(ty));
            let report = self.error(Code::TypeMismatch, span, message);
            if given == 1 {
                report.help(help);
            }
            return self.poison(span);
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
        let (mut targets, mut sources) = (Vec::new(), Vec::new());
        self.types().leaves(ty, &mut targets);
        let mut targets = &targets[..];
        for part in parts {
            let (from, span) = (self.type_of(*part), self.span_of(*part));
            sources.clear();
            self.types().leaves(from, &mut sources);
            let Some((own, rest)) = targets.split_at_checked(sources.len()) else { break };
            targets = rest;
            if let Some((_, &wanted)) = sources.iter().zip(own).find(|&(&a, &b)| a != b && !self.leaf_converts(a, b)) {
                self.mismatch(*part, wanted);
                return false;
            }
            if sources[..] == [from] {
                *part = self.cast(*part, own[0], span);
            }
        }
        true
    }
}
