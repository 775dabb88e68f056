//! Works out template arguments from types.
//!
//! Matching is generous. What it finds is substituted afterwards, and that decides whether it fits.

use super::Generic;
use super::TemplateValue::{self, Type as T, Value as V};
use crate::check::Checker;
use crate::check::name::scope::{Entity, ScopeId, Space, TemplateId};

use crate::source::{Span, Symbol};
use crate::syntax::ast::{self, Item, Modifiers, TemplateArg, TemplateParam, TypeExprKind};
use crate::typed::FunctionId;
use crate::types::{InlineOperand, Object, Shape, Type, TypeId};

/// How many alias templates deduction looks through, each standing for the next.
const MOST_ALIASES: usize = 8;

pub fn position(params: &[TemplateParam], name: Symbol) -> Option<usize> {
    params.iter().position(|param| param.name.is_some_and(|own| own.symbol == name))
}

struct Deduction<'p> {
    params: &'p [TemplateParam],
    /// Where the patterns are written.
    scope: ScopeId,
    /// How many alias templates have been looked through.
    depth: usize,
    values: Vec<Option<TemplateValue>>,
    /// How many of them the caller stated.
    given: usize,
    /// A parameter that two arguments disagree on, and what the second makes of it.
    conflict: Option<(usize, TemplateValue)>,
}

impl<'p> Deduction<'p> {
    fn new(Generic { params, scope, .. }: Generic<'p>, given: &[TemplateValue]) -> Self {
        let mut values: Vec<_> = given.iter().copied().map(Some).collect();
        values.resize(params.len().max(given.len()), None);
        Self { params, scope, depth: 0, values, given: given.len(), conflict: None }
    }

    fn set(&mut self, name: Symbol, value: TemplateValue) {
        let Some(index) = position(self.params, name).filter(|&index| index >= self.given) else { return };
        let is_literal = |ty: TypeId| ty != ty.concrete();
        match (self.values[index], value) {
            (None, _) => self.values[index] = Some(value),
            (Some(T(known)), T(new)) if is_literal(known) && new.is_numeric() => {
                if !is_literal(new) || new.concrete() == TypeId::FLOAT {
                    self.values[index] = Some(value);
                }
            }
            (Some(T(known)), T(new)) if known == new || (is_literal(new) && known.is_numeric()) => {}
            (Some(V(_, known)), V(_, new)) if known == new => {}
            (Some(known), new) if known == new => {}
            _ => self.conflict = Some((index, value)),
        }
    }

    fn finish(mut self) -> Option<Vec<Option<TemplateValue>>> {
        for value in &mut self.values {
            if let Some(T(ty)) = value {
                *ty = ty.concrete();
            }
        }
        self.conflict.is_none().then_some(self.values)
    }
}

impl<'a> Checker<'a> {
    /// The instance of a function template for arguments of these types.
    pub fn deduce_call(
        &mut self,
        id: TemplateId,
        given: &[TemplateValue],
        arguments: &[TypeId],
        result: Option<TypeId>,
        span: Span,
    ) -> Option<FunctionId> {
        let (syntax, template) = (self.templates.function_syntax(id)?, self.templates.get(id));
        let (generic, defaults) = (template.primary, template.first.params);
        if arguments.len() > syntax.params.len() {
            return None;
        }
        let mut deduction = self.match_parameters(syntax, generic, given, arguments);
        if let Some(result) = result {
            self.match_type(syntax.result, result, &mut deduction);
        }
        let known = deduction.finish()?;
        let values = self.tentatively(|checker| checker.complete_values(generic, defaults, &known, span))?;
        self.function_instance(id, values, span)
    }

    fn match_parameters(
        &self,
        syntax: &ast::Function,
        generic: Generic<'a>,
        given: &[TemplateValue],
        arguments: &[TypeId],
    ) -> Deduction<'a> {
        let mut deduction = Deduction::new(generic, given);
        for (param, &ty) in syntax.params.iter().zip(arguments) {
            if let Some(element) = self.match_dimensions(&param.declarator.dimensions, ty, &mut deduction) {
                self.match_type(param.ty, element, &mut deduction);
            }
        }
        deduction
    }

    /// Why [`Self::deduce_call`] gives no instance, as a sentence without its subject.
    pub fn why_not_deduced(&self, id: TemplateId, given: &[TemplateValue], arguments: &[TypeId]) -> String {
        let generic = self.templates.get(id).primary;
        let Some(syntax) = self.templates.function_syntax(id) else { return String::new() };
        let Deduction { values, conflict, .. } = self.match_parameters(syntax, generic, given, arguments);
        let name = |index: usize| generic.params[index].name.map_or("", |name| self.text(name.symbol));
        let unknown = generic
            .params
            .iter()
            .zip(&values)
            .position(|(param, value)| value.or(conflict.map(|it| it.1)).is_none() && param.default.is_none());
        match (conflict.and_then(|(index, second)| Some((index, values[index]?, second))), unknown) {
            (Some((index, first, second)), _) => {
                format!(
                    "would have both `{}` and `{}` for `{}`",
                    self.spell_value(first),
                    self.spell_value(second),
                    name(index)
                )
            }
            (None, Some(index)) => format!("cannot tell `{}` from the arguments", name(index)),
            (None, None) => "has no valid signature with these template arguments".to_owned(),
        }
    }

    /// The values of a specialisation's own parameters with which its patterns come to `values`.
    pub fn match_specialization(
        &mut self,
        id: TemplateId,
        generic: Generic<'a>,
        patterns: &'a [TemplateArg],
        values: &[TemplateValue],
    ) -> Option<Vec<TemplateValue>> {
        let is_volatile = |pattern: &TemplateArg| matches!(*pattern, TemplateArg::Type(id) if self.ast[id].modifiers.has(Modifiers::VOLATILE));
        if patterns.iter().any(is_volatile) {
            return None;
        }
        let mut deduction = Deduction::new(generic, &[]);
        for (&pattern, &value) in patterns.iter().zip(values) {
            self.match_argument(pattern, value, &mut deduction);
        }
        let template = self.templates.get(id);
        let (primary, defaults, span) = (template.primary, template.first.params, template.name.span);
        let bound = self.complete_values(generic, &[], &deduction.finish()?, span)?;
        let scope = self.bind(generic, &bound);
        let substituted = self.in_scope(scope, |checker| checker.named_values(patterns))?;
        let substituted: Vec<_> = substituted.into_iter().map(Some).collect();
        (self.complete_values(primary, defaults, &substituted, span)? == values).then_some(bound)
    }

    fn match_argument(&self, pattern: TemplateArg, value: TemplateValue, deduction: &mut Deduction) {
        let value = match (pattern, value) {
            (TemplateArg::Type(id), TemplateValue::ConstType(ty)) if self.ast[id].modifiers.has(Modifiers::CONST) => {
                T(ty)
            }
            _ => value,
        };
        match (self.bare_name(pattern), pattern, value) {
            (Some(name), ..) => deduction.set(name, value),
            (None, TemplateArg::Type(pattern), T(ty)) => self.match_type(pattern, ty, deduction),
            _ => {}
        }
    }

    fn match_dimensions(
        &self,
        dimensions: &[Option<ast::ExprId>],
        mut ty: TypeId,
        deduction: &mut Deduction,
    ) -> Option<TypeId> {
        for &dimension in dimensions {
            let Type::Array(element, length) = self.types().get(ty) else { return None };
            if let (Some(pattern), Some(length)) = (dimension, length) {
                self.match_argument(TemplateArg::Value(pattern), V(TypeId::UINT, length.into()), deduction);
            }
            ty = element;
        }
        Some(ty)
    }

    fn match_type(&self, pattern: ast::TypeExprId, ty: TypeId, deduction: &mut Deduction) {
        match &self.ast.types[pattern.0 as usize].kind {
            TypeExprKind::Name(name) => deduction.set(*name, T(ty)),
            TypeExprKind::Array(element, dimensions) => {
                if let Some(ty) = self.match_dimensions(dimensions, ty, deduction) {
                    self.match_type(*element, ty, deduction);
                }
            }
            TypeExprKind::Path(path) => {
                let Some(last) = path.segments.last() else { return };
                let mut head = last.name.symbol;
                if let (Some(_), Some((id, _))) = (position(deduction.params, head), self.templates.origin(ty))
                    && last.args.is_some()
                {
                    deduction.set(head, TemplateValue::Template(id));
                    head = self.templates.get(id).name.symbol;
                }
                let values = self
                    .alias_arguments(path, ty, deduction)
                    .unwrap_or_else(|| self.arguments_of(ty, head).into_iter().map(Some).collect());
                for (&pattern, value) in last.args.iter().flatten().zip(values) {
                    value.into_iter().for_each(|value| self.match_argument(pattern, value, deduction));
                }
            }
            _ => {}
        }
    }

    /// If `path` names an alias template, the arguments with which that would be `ty`.
    fn alias_arguments(&self, path: &ast::Path, ty: TypeId, outer: &Deduction) -> Option<Vec<Option<TemplateValue>>> {
        let (mut found, start) = (None, if path.global { ScopeId::GLOBAL } else { outer.scope });
        for ast::Segment { name, .. } in &path.segments {
            found = Some(match found {
                None => self.scopes.find(start, name.symbol, Space::Types)?,
                Some(Entity::Namespace(scope)) => self.scopes.member(scope, name.symbol, Space::Types)?,
                Some(_) => return None,
            });
        }
        let Some(Entity::Template(id)) = found.filter(|_| outer.depth < MOST_ALIASES) else { return None };
        let alias = self.templates.get(id).primary;
        let Item::Typedef(definition) = alias.item else { return None };
        let mut inner = Deduction { depth: outer.depth + 1, ..Deduction::new(alias, &[]) };
        self.match_type(definition.ty, ty, &mut inner);
        Some(inner.values)
    }

    /// The arguments with which the template called `head` would make `ty`.
    fn arguments_of(&self, ty: TypeId, head: Symbol) -> Vec<TemplateValue> {
        let number = |value: u32| V(TypeId::INT, value.into());
        match (self.types().get(ty), self.text(head)) {
            (Type::Numeric(scalar, Shape::Vector(lanes)), "vector") => {
                vec![T(TypeId::scalar(scalar)), number(lanes.into())]
            }
            (Type::Numeric(scalar, Shape::Matrix(rows, columns)), "matrix") => {
                vec![T(TypeId::scalar(scalar)), number(rows.into()), number(columns.into())]
            }
            (Type::Object(Object::Image(_, element) | Object::Stream(_, element)), _) => vec![T(element)],
            (Type::Object(Object::Structured { element, .. } | Object::Constant { element, .. }), _) => {
                vec![T(element)]
            }
            (Type::Object(Object::Patch { element, length, .. }), _) => vec![T(element), number(length)],
            (Type::Object(Object::RayQuery(flags)), _) => vec![number(flags)],
            (Type::Pointer(pointee, align), _) => std::iter::once(T(pointee)).chain(align.map(number)).collect(),
            (Type::Inline(index), _) => {
                let inline = self.types().inline(index);
                let head = std::iter::once(inline.opcode).chain(inline.layout.into_iter().flat_map(<[u32; 2]>::from));
                let operand = |&operand| match operand {
                    InlineOperand::Type(ty) => T(ty),
                    _ => T(self.types().find(Type::Operand(operand)).unwrap_or(TypeId::ERROR)),
                };
                head.map(number).chain(inline.operands.iter().map(operand)).collect()
            }
            (Type::Operand(InlineOperand::Literal(scalar, bits)), _) => {
                self.types().find(Type::Operand(InlineOperand::Constant(scalar, bits))).map(T).into_iter().collect()
            }
            (Type::Operand(InlineOperand::Constant(scalar, bits)), _) => {
                vec![T(TypeId::scalar(scalar)), V(TypeId::scalar(scalar), bits)]
            }
            _ => match self.templates.origin(ty) {
                Some((template, values)) if self.templates.get(template).name.symbol == head => values.to_vec(),
                _ => {
                    let bases = self.types().fields(ty).iter().take_while(|field| field.is_base);
                    bases
                        .map(|base| self.arguments_of(base.ty, head))
                        .find(|found| !found.is_empty())
                        .unwrap_or_default()
                }
            },
        }
    }
}
