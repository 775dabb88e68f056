//! The values of template arguments, and the scopes in which parameters stand for them.

use crate::check::Checker;
use crate::check::name::scope::{Entity, ScopeId, Space, TemplateId};
use crate::diagnostic::Code;
use crate::fold;
use crate::source::{Span, Symbol};
use crate::syntax::ast::{self, Modifiers, Name, TemplateArg, TemplateParam, TypeExprKind};
use crate::types::{Scalar, TypeId};

use super::{Generic, TemplateValue};

impl<'a> Checker<'a> {
    /// The values of the template arguments of a function or a built-in type, and the modifiers of the first.
    /// `None` has been reported.
    pub fn template_values(&mut self, args: &'a [TemplateArg]) -> Option<(Vec<TemplateValue>, Modifiers)> {
        let (mut values, mut first) = (Vec::with_capacity(args.len()), None);
        for &arg in args {
            let (value, modifiers) = self.template_value(arg)?;
            if let TemplateValue::Type(ty) = value {
                self.complete(ty, self.argument_span(arg));
            }
            first = first.or(Some(modifiers));
            values.push(value);
        }
        Some((values, first.unwrap_or_default()))
    }

    /// Those of a class, alias or variable template, which can tell `const` types from others.
    pub(super) fn named_values(&mut self, args: &'a [TemplateArg]) -> Option<Vec<TemplateValue>> {
        let value = |&arg| match self.template_value(arg)? {
            (TemplateValue::Type(ty), modifiers) if modifiers.has(Modifiers::CONST) => {
                Some(TemplateValue::ConstType(ty))
            }
            (value, _) => Some(value),
        };
        args.iter().map(value).collect()
    }

    fn argument_span(&self, arg: TemplateArg) -> Span {
        match arg {
            TemplateArg::Type(id) => self.ast[id].span,
            TemplateArg::Value(id) => self.ast[id].span,
        }
    }

    pub(super) fn bare_name(&self, pattern: TemplateArg) -> Option<Symbol> {
        match pattern {
            TemplateArg::Type(id) => match self.ast.types[id.0 as usize].kind {
                TypeExprKind::Name(name) => Some(name),
                _ => None,
            },
            TemplateArg::Value(id) => match self.ast.exprs[id.0 as usize].kind {
                ast::ExprKind::Name(name) => Some(name),
                _ => None,
            },
        }
    }

    pub(super) fn argument_path(&self, arg: TemplateArg) -> Option<&'a ast::Path> {
        let ast = self.ast;
        match arg {
            TemplateArg::Type(id) => {
                if let TypeExprKind::Path(path) = &ast[id].kind {
                    Some(path)
                } else {
                    None
                }
            }
            TemplateArg::Value(id) => {
                if let ast::ExprKind::Path(path) = &ast[id].kind {
                    Some(path)
                } else {
                    None
                }
            }
        }
    }

    /// The template that an argument names without giving it arguments.
    fn bare_template(&mut self, arg: TemplateArg) -> Option<TemplateId> {
        let (within, name) = match (self.bare_name(arg), self.argument_path(arg)) {
            (Some(name), _) => (None, name),
            (_, Some(path)) if path.segments.iter().all(|segment| segment.args.is_none()) => {
                let (within, last) = self.tentatively(|checker| checker.split_path(path).ok())?;
                (within, last.name.symbol)
            }
            _ => return None,
        };
        let is_value = matches!(arg, TemplateArg::Value(_)) && self.find(within, name, Space::Values).is_some();
        if let Some(Entity::Template(id)) = self.find(within, name, Space::Types) {
            (!is_value).then_some(id)
        } else {
            None
        }
    }

    pub fn template_value(&mut self, arg: TemplateArg) -> Option<(TemplateValue, Modifiers)> {
        if let Some(id) = self.bare_template(arg) {
            return Some((TemplateValue::Template(id), Modifiers::default()));
        }
        let (ty, modifiers) = match self.type_argument(arg) {
            Ok(ty) => ty,
            Err(syntax) => {
                let expr = self.expr(syntax);
                let value = self.required_integer(expr, "a template's argument")?;
                return Some((TemplateValue::Value(self.type_of(expr), value as u64), Modifiers::default()));
            }
        };
        (!ty.is_error()).then_some((TemplateValue::Type(ty), modifiers))
    }

    /// A type, or else the expression that the argument is.
    pub fn type_argument(&mut self, arg: TemplateArg) -> Result<(TypeId, Modifiers), ast::ExprId> {
        let id = match arg {
            TemplateArg::Type(ty) => return Ok(self.name_type(ty)),
            TemplateArg::Value(id) => id,
        };
        let syntax = &self.ast.exprs[id.0 as usize];
        match &syntax.kind {
            &ast::ExprKind::Name(symbol) => self.only_a_type(None, Name { symbol, span: syntax.span }, None).ok_or(id),
            ast::ExprKind::Path(path) => match self.split_path(path) {
                Ok((within, last)) => self.only_a_type(within, last.name, last.args.as_deref()).ok_or(id),
                Err(()) => Ok((TypeId::ERROR, Modifiers::default())),
            },
            _ => Err(id),
        }
    }

    /// A scope in which the parameters have these values.
    pub fn bind(&mut self, generic: Generic<'a>, values: &[TemplateValue]) -> ScopeId {
        let scope = self.scopes.add_arguments(generic.scope, generic.span);
        for (param, &value) in generic.params.iter().zip(values) {
            self.bind_one(scope, param, value);
        }
        scope
    }

    fn bind_one(&mut self, scope: ScopeId, param: &TemplateParam, value: TemplateValue) {
        let entity = match value {
            TemplateValue::Type(ty) => Entity::Type(ty, Modifiers::default()),
            TemplateValue::ConstType(ty) => Entity::Type(ty, Modifiers::CONST),
            TemplateValue::Value(ty, bits) => Entity::Constant(ty, bits),
            TemplateValue::Template(id) => Entity::Template(id),
        };
        if let Some(name) = param.name {
            self.scopes.declare(scope, name.symbol, name.span, entity);
        }
    }

    /// Fills in defaults, and gives each value its parameter's type. `None` has been reported.
    pub fn complete_values(
        &mut self,
        generic: Generic<'a>,
        defaults: &'a [TemplateParam],
        known: &[Option<TemplateValue>],
        span: Span,
    ) -> Option<Vec<TemplateValue>> {
        if known.len() > generic.params.len() {
            self.error(Code::InvalidTemplate, span, format!("this template takes {} arguments", generic.params.len()));
            return None;
        }
        if !self.within_template_limits(self.templates.completing, span) {
            return None;
        }
        self.templates.completing += 1;
        let scope = self.bind(generic, &[]);
        let value = |(index, param): (usize, &'a TemplateParam)| {
            let default = param.default.or(defaults.get(index).and_then(|first| first.default));
            let value = self.in_scope(scope, |checker| {
                checker.parameter_value(param, known.get(index).copied().flatten(), default, span)
            })?;
            self.bind_one(scope, param, value);
            Some(value)
        };
        let values = generic.params.iter().enumerate().map(value).collect();
        self.templates.completing -= 1;
        values
    }

    fn parameter_value(
        &mut self,
        param: &'a TemplateParam,
        known: Option<TemplateValue>,
        default: Option<TemplateArg>,
        span: Span,
    ) -> Option<TemplateValue> {
        let value = match (known, default) {
            (None, Some(default)) => Some(self.template_value(default)?.0),
            _ => known,
        };
        let problem = match (value, param.ty) {
            (Some(TemplateValue::Template(_)), _) if param.is_template => return value,
            // Inside a class template, its own name is both the instance and the template.
            (Some(TemplateValue::Type(ty)), _) if param.is_template => match self.templates.origin(ty) {
                Some((id, _)) => return Some(TemplateValue::Template(id)),
                None => "is a template, but its argument is a type",
            },
            (Some(_), _) if param.is_template => "is a template, but its argument is not",
            (Some(TemplateValue::Template(_)), _) => "is not a template, but its argument is",
            (Some(TemplateValue::Type(_) | TemplateValue::ConstType(_)), None) => return value,
            (Some(TemplateValue::Value(from, bits)), Some(ty)) => {
                let ty = self.plain_type(ty);
                let scalar_of = |ty| self.types().arithmetic(ty).map_or(Scalar::F32, |it| it.0);
                if !scalar_of(ty).is_float() {
                    return Some(TemplateValue::Value(ty, fold::convert(scalar_of(from), scalar_of(ty), bits)));
                }
                "is not an integer, a `bool` or an enum"
            }
            (Some(_), None) => "is a type, but its argument is a value",
            (Some(_), Some(_)) => "is a value, but its argument is a type",
            (None, _) => "has no argument",
        };
        let name = param.name.map_or("", |name| self.text(name.symbol));
        self.error(Code::InvalidTemplate, span, format!("template parameter `{name}` {problem}"));
        None
    }

    pub fn spell_value(&self, value: TemplateValue) -> String {
        /// Names could otherwise double with each instance.
        const LONGEST_ARGUMENT: usize = 200;
        match value {
            TemplateValue::Type(ty) => self.type_name(ty).chars().take(LONGEST_ARGUMENT).collect(),
            TemplateValue::ConstType(ty) => format!("const {}", self.spell_value(TemplateValue::Type(ty))),
            TemplateValue::Value(_, bits) => (bits as i64).to_string(),
            TemplateValue::Template(id) => self.text(self.templates.get(id).name.symbol).to_owned(),
        }
    }
}
