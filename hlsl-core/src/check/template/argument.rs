//! The values of template arguments, and the scopes in which parameters stand for them.

use super::{Generic, TemplateValue};
use crate::check::name::lookup::NameRef;
use crate::check::name::scope::{Entity, ScopeId, Space, TemplateId};
use crate::check::type_expr::QualifiedType;
use crate::check::{Checker, Reported};
use crate::diagnostic::Code;
use crate::fold;
use crate::source::{Span, Symbol};
use crate::syntax::ast::{self, Ast, Modifiers, TemplateArg, TemplateParam, TypeExprKind};
use crate::types::TypeId;

/// What an argument of a template or of `sizeof` turns out to be, once its names are looked up.
pub enum TypeOrExpr {
    Type(QualifiedType),
    /// It has not been checked yet.
    Expr(ast::ExprId),
}

/// The name that an argument is, if it is nothing more.
pub fn bare_name(ast: &Ast, arg: TemplateArg) -> Option<Symbol> {
    match arg {
        TemplateArg::Type(id) => match ast[id].kind {
            TypeExprKind::Name(name) => Some(name),
            _ => None,
        },
        TemplateArg::Value(id) => match ast[id].kind {
            ast::ExprKind::Name(name) => Some(name),
            _ => None,
        },
    }
}

/// The path that an argument is, if no part of it has template arguments.
fn bare_path(ast: &Ast, arg: TemplateArg) -> Option<&ast::Path> {
    let path: &ast::Path = match arg {
        TemplateArg::Type(id) => match &ast[id].kind {
            TypeExprKind::Path(path) => path,
            _ => return None,
        },
        TemplateArg::Value(id) => match &ast[id].kind {
            ast::ExprKind::Path(path) => path,
            _ => return None,
        },
    };
    path.segments.iter().all(|segment| segment.args.is_none()).then_some(path)
}

fn span_of(ast: &Ast, arg: TemplateArg) -> Span {
    match arg {
        TemplateArg::Type(id) => ast[id].span,
        TemplateArg::Value(id) => ast[id].span,
    }
}

impl<'a> Checker<'a> {
    /// The values of the template arguments of a function or a built-in type, and the modifiers of the first.
    /// `None` has been reported.
    pub fn template_values(&mut self, args: &'a [TemplateArg]) -> Option<(Vec<TemplateValue>, Modifiers)> {
        let mut values = Vec::with_capacity(args.len());
        let mut first_modifiers = Modifiers::default();
        for &arg in args {
            let (value, modifiers) = self.template_value(arg)?;
            if let TemplateValue::Type(ty) = value {
                self.complete(ty, span_of(self.ast, arg));
            }
            if values.is_empty() {
                first_modifiers = modifiers;
            }
            values.push(value);
        }
        Some((values, first_modifiers))
    }

    /// Those of a class, alias or variable template, which can tell `const` types from others. They have the form
    /// that [`Self::complete_values`] takes.
    pub(super) fn stated_values(&mut self, args: &'a [TemplateArg]) -> Option<Vec<Option<TemplateValue>>> {
        let mut values = Vec::with_capacity(args.len());
        for &arg in args {
            let (value, modifiers) = self.template_value(arg)?;
            values.push(Some(match value {
                TemplateValue::Type(ty) if modifiers.has(Modifiers::CONST) => TemplateValue::ConstType(ty),
                _ => value,
            }));
        }
        Some(values)
    }

    /// The template that an argument names without giving it arguments.
    fn bare_template(&mut self, arg: TemplateArg) -> Option<TemplateId> {
        let NameRef { within, name, .. } = if let Some(symbol) = bare_name(self.ast, arg) {
            NameRef::plain(symbol, span_of(self.ast, arg))
        } else {
            let path = bare_path(self.ast, arg)?;
            self.tentatively(|checker| checker.resolve_path(path).ok())?
        };
        if matches!(arg, TemplateArg::Value(_)) && self.find(within, name.symbol, Space::Values).is_some() {
            return None;
        }
        let Entity::Template(id) = self.find(within, name.symbol, Space::Types)? else { return None };
        #[cfg(feature = "analysis")]
        self.note_name(within, name, Space::Types);
        Some(id)
    }

    fn template_value(&mut self, arg: TemplateArg) -> Option<(TemplateValue, Modifiers)> {
        if let Some(id) = self.bare_template(arg) {
            return Some((TemplateValue::Template(id), Modifiers::default()));
        }
        match self.type_or_expr(arg) {
            TypeOrExpr::Type(QualifiedType { ty: TypeId::ERROR, .. }) => None,
            TypeOrExpr::Type(QualifiedType { ty, modifiers }) => Some((TemplateValue::Type(ty), modifiers)),
            TypeOrExpr::Expr(syntax) => {
                let expr = self.expr(syntax);
                let value = self.required_integer(expr, "a template's argument")?;
                Some((TemplateValue::Value(self.type_of(expr), value as u64), Modifiers::default()))
            }
        }
    }

    /// Tells whether an argument is a type, which the parser cannot always know.
    pub fn type_or_expr(&mut self, arg: TemplateArg) -> TypeOrExpr {
        let id = match arg {
            TemplateArg::Type(ty) => return TypeOrExpr::Type(self.name_type(ty)),
            TemplateArg::Value(id) => id,
        };
        let syntax = &self.ast[id];
        let name = match &syntax.kind {
            &ast::ExprKind::Name(symbol) => NameRef::plain(symbol, syntax.span),
            ast::ExprKind::Path(path) => match self.resolve_path(path) {
                Ok(name) => name,
                Err(Reported) => return TypeOrExpr::Type(QualifiedType::ERROR),
            },
            _ => return TypeOrExpr::Expr(id),
        };
        self.only_a_type(name).map_or(TypeOrExpr::Expr(id), TypeOrExpr::Type)
    }

    /// A scope in which the parameters have these values.
    pub fn bind(&mut self, generic: Generic<'a>, values: &[TemplateValue]) -> ScopeId {
        let scope = self.scopes.add_arguments(generic.scope, generic.position);
        for (param, &value) in generic.params.iter().zip(values) {
            self.bind_one(scope, param, value);
        }
        scope
    }

    fn bind_one(&mut self, scope: ScopeId, param: &TemplateParam, value: TemplateValue) {
        if let Some(name) = param.name {
            self.scopes.declare(scope, name.symbol, name.span, value.entity());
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
        if !self.templates.within_limits(self.templates.completing, span, self.reports) {
            return None;
        }
        self.templates.completing += 1;
        let scope = self.bind(generic, &[]);
        let mut values = Vec::with_capacity(generic.params.len());
        for (index, param) in generic.params.iter().enumerate() {
            let default = param.default.or(defaults.get(index).and_then(|first| first.default));
            let known = known.get(index).copied().flatten();
            let Some(value) = self.in_scope(scope, |checker| checker.parameter_value(param, known, default, span))
            else {
                break;
            };
            self.bind_one(scope, param, value);
            values.push(value);
        }
        self.templates.completing -= 1;
        (values.len() == generic.params.len()).then_some(values)
    }

    fn parameter_value(
        &mut self,
        param: &'a TemplateParam,
        known: Option<TemplateValue>,
        default: Option<TemplateArg>,
        span: Span,
    ) -> Option<TemplateValue> {
        let value = match (known, default) {
            (None, Some(default)) => {
                let (value, _) = self.template_value(default)?;
                Some(value)
            }
            _ => known,
        };
        let problem = match (value, param.ty) {
            (Some(TemplateValue::Template(_)), _) if param.is_template => return value,
            // Inside a class template, its own name is both the instance and the template.
            (Some(TemplateValue::Type(ty)), _) if param.is_template => match self.templates.origin(ty) {
                Some(origin) => return Some(TemplateValue::Template(origin.template)),
                None => "is a template, but its argument is a type",
            },
            (Some(_), _) if param.is_template => "is a template, but its argument is not",
            (Some(TemplateValue::Template(_)), _) => "is not a template, but its argument is",
            (Some(TemplateValue::Type(_) | TemplateValue::ConstType(_)), None) => return value,
            (Some(TemplateValue::Value(from, bits)), Some(ty)) => {
                let ty = self.plain_type(ty);
                if let Some((source, _)) = self.types().arithmetic(from)
                    && let Some((target, _)) = self.types().arithmetic(ty)
                    && !target.is_float()
                {
                    return Some(TemplateValue::Value(ty, fold::convert(source, target, bits)));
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
}
