//! Works out template arguments from types.
//!
//! Matching is generous. What it finds is substituted afterwards, and that decides whether it fits.

use super::argument::bare_name;
use super::{Generic, TemplateValue, Templates};
use crate::check::name::scope::{Entity, ScopeId, Scopes, Space, TemplateId};
use crate::collect::{CollectVec, PushAll};
use crate::source::{Interner, Symbol};
use crate::syntax::ast::{self, Ast, Item, Modifiers, TemplateArg, TemplateParam, TypeExprKind};
use crate::types::{InlineOperand, InlineType, Object, Shape, Type, TypeId, Types};

/// How many alias templates deduction looks through, each standing for the next.
const MOST_ALIASES: usize = 8;

/// The index of the template parameter called `name`.
pub fn position(params: &[TemplateParam], name: Symbol) -> Option<usize> {
    params.iter().position(|param| param.name.is_some_and(|own| own.symbol == name))
}

/// A parameter that two arguments disagree on.
struct Conflict {
    index: usize,
    first: TemplateValue,
    second: TemplateValue,
}

/// What is known so far of one template's parameters.
struct Deduction<'p> {
    params: &'p [TemplateParam],
    /// Where the patterns are written.
    scope: ScopeId,
    /// How many alias templates have been looked through.
    depth: usize,
    values: Vec<Option<TemplateValue>>,
    /// How many of them the caller stated.
    given: usize,
    conflict: Option<Conflict>,
}

impl<'p> Deduction<'p> {
    fn new(Generic { params, scope, .. }: Generic<'p>, given: &[TemplateValue]) -> Self {
        let mut values = given.iter().copied().map(Some).collect_vec();
        values.resize(params.len().max(given.len()), None);
        Self { params, scope, depth: 0, values, given: given.len(), conflict: None }
    }

    fn set(&mut self, name: Symbol, value: TemplateValue) {
        let Some(index) = position(self.params, name) else { return };
        if index < self.given {
            return;
        }
        let Some(known) = self.values[index] else {
            self.values[index] = Some(value);
            return;
        };
        match reconcile(known, value) {
            Some(agreed) => self.values[index] = Some(agreed),
            None => self.conflict = Some(Conflict { index, first: known, second: value }),
        }
    }

    fn finish(mut self) -> Option<Vec<Option<TemplateValue>>> {
        for value in &mut self.values {
            if let Some(TemplateValue::Type(ty)) = value {
                *ty = ty.concrete();
            }
        }
        self.conflict.is_none().then_some(self.values)
    }
}

/// The value of a parameter that one argument makes `known`, and another `new`. A literal's type gives way to any
/// other number's, and an integer literal's to a floating-point one's.
fn reconcile(known: TemplateValue, new: TemplateValue) -> Option<TemplateValue> {
    let is_literal = |ty: TypeId| ty != ty.concrete();
    match (known, new) {
        (TemplateValue::Type(known_type), TemplateValue::Type(new_type))
            if is_literal(known_type) && new_type.is_numeric() =>
        {
            let prevails = !is_literal(new_type) || new_type.concrete() == TypeId::FLOAT;
            Some(if prevails { new } else { known })
        }
        (TemplateValue::Type(known_type), TemplateValue::Type(new_type))
            if is_literal(new_type) && known_type.is_numeric() =>
        {
            Some(known)
        }
        (TemplateValue::Value(_, known_bits), TemplateValue::Value(_, new_bits)) if known_bits == new_bits => {
            Some(known)
        }
        _ if known == new => Some(known),
        _ => None,
    }
}

/// Matches the syntax of templates against types. Its results have `None` for a parameter that nothing decides.
pub struct Deducer<'c, 'a> {
    pub ast: &'a Ast,
    pub types: &'c Types,
    pub names: &'c Interner,
    pub scopes: &'c Scopes,
    pub templates: &'c Templates<'a>,
}

impl<'a> Deducer<'_, 'a> {
    /// The arguments of a function template: those that are `given`, and those that follow from the types of a call's
    /// `arguments`. An explicit specialisation states its `result` too.
    pub fn function(
        &self,
        id: TemplateId,
        given: &[TemplateValue],
        arguments: &[TypeId],
        result: Option<TypeId>,
    ) -> Option<Vec<Option<TemplateValue>>> {
        let syntax = self.templates.function_syntax(id)?;
        if arguments.len() > syntax.params.len() {
            return None;
        }
        let mut deduction = Deduction::new(self.templates.get(id).primary, given);
        self.match_parameters(syntax, arguments, &mut deduction);
        if let Some(result) = result {
            self.match_type(syntax.result, result, &mut deduction);
        }
        deduction.finish()
    }

    /// Why a call gives no instance of a function template, as a sentence without its subject.
    pub fn why_not(&self, id: TemplateId, given: &[TemplateValue], arguments: &[TypeId]) -> String {
        let generic = self.templates.get(id).primary;
        let syntax = self.templates.function_syntax(id).expect("only function templates are overloads");
        let mut deduction = Deduction::new(generic, given);
        self.match_parameters(syntax, arguments, &mut deduction);
        let name = |param: &TemplateParam| param.name.map_or("", |name| self.names.text(name.symbol));
        if let Some(Conflict { index, first, second }) = deduction.conflict {
            let first = self.templates.spell(first, self.types, self.names);
            let second = self.templates.spell(second, self.types, self.names);
            return format!("would have both `{first}` and `{second}` for `{}`", name(&generic.params[index]));
        }
        for (param, value) in generic.params.iter().zip(&deduction.values) {
            if value.is_none() && param.default.is_none() {
                return format!("cannot tell `{}` from the arguments", name(param));
            }
        }
        "has no valid signature with these template arguments".to_owned()
    }

    /// The values of a specialisation's own parameters with which its `patterns` may come to `values`.
    pub fn specialization(
        &self,
        generic: Generic<'a>,
        patterns: &[TemplateArg],
        values: &[TemplateValue],
    ) -> Option<Vec<Option<TemplateValue>>> {
        // No value is `volatile`.
        if patterns.iter().any(|&pattern| self.has_modifier(pattern, Modifiers::VOLATILE)) {
            return None;
        }
        let mut deduction = Deduction::new(generic, &[]);
        for (&pattern, &value) in patterns.iter().zip(values) {
            self.match_argument(pattern, value, &mut deduction);
        }
        deduction.finish()
    }

    fn has_modifier(&self, pattern: TemplateArg, modifier: Modifiers) -> bool {
        matches!(pattern, TemplateArg::Type(id) if self.ast[id].modifiers.has(modifier))
    }

    fn match_parameters(&self, syntax: &ast::Function, arguments: &[TypeId], deduction: &mut Deduction) {
        for (param, &ty) in syntax.params.iter().zip(arguments) {
            if let Some(element) = self.match_dimensions(&param.declarator.dimensions, ty, deduction) {
                self.match_type(param.ty, element, deduction);
            }
        }
    }

    fn match_argument(&self, pattern: TemplateArg, mut value: TemplateValue, deduction: &mut Deduction) {
        if let TemplateValue::ConstType(ty) = value
            && self.has_modifier(pattern, Modifiers::CONST)
        {
            value = TemplateValue::Type(ty);
        }
        if let Some(name) = bare_name(self.ast, pattern) {
            deduction.set(name, value);
        } else if let (TemplateArg::Type(pattern), TemplateValue::Type(ty)) = (pattern, value) {
            self.match_type(pattern, ty, deduction);
        }
    }

    /// Returns the type of the elements, if `ty` has that many dimensions.
    fn match_dimensions(
        &self,
        dimensions: &[Option<ast::ExprId>],
        mut ty: TypeId,
        deduction: &mut Deduction,
    ) -> Option<TypeId> {
        for &dimension in dimensions {
            let Type::Array(element, length) = self.types.get(ty) else { return None };
            if let (Some(pattern), Some(length)) = (dimension, length) {
                self.match_argument(
                    TemplateArg::Value(pattern),
                    TemplateValue::Value(TypeId::UINT, length.into()),
                    deduction,
                );
            }
            ty = element;
        }
        Some(ty)
    }

    fn match_type(&self, pattern: ast::TypeExprId, ty: TypeId, deduction: &mut Deduction) {
        match &self.ast[pattern].kind {
            TypeExprKind::Name(name) => deduction.set(*name, TemplateValue::Type(ty)),
            TypeExprKind::Array(element, dimensions) => {
                if let Some(ty) = self.match_dimensions(dimensions, ty, deduction) {
                    self.match_type(*element, ty, deduction);
                }
            }
            TypeExprKind::Path(path) => self.match_instance(path, ty, deduction),
            _ => {}
        }
    }

    /// Matches a pattern such as `Texture2D<T>`.
    fn match_instance(&self, path: &ast::Path, ty: TypeId, deduction: &mut Deduction) {
        let Some(ast::Segment { name, args: Some(patterns) }) = path.segments.last() else { return };
        let mut head = name.symbol;
        // The template itself may be a parameter.
        if position(deduction.params, head).is_some()
            && let Some(origin) = self.templates.origin(ty)
        {
            deduction.set(head, TemplateValue::Template(origin.template));
            head = self.templates.get(origin.template).name.symbol;
        }
        let values = match self.alias_arguments(path, ty, deduction) {
            Some(values) => values,
            None => self.arguments_of(ty, head).into_iter().map(Some).collect_vec(),
        };
        for (&pattern, value) in patterns.iter().zip(values) {
            if let Some(value) = value {
                self.match_argument(pattern, value, deduction);
            }
        }
    }

    /// If `path` names an alias template, the arguments with which that would be `ty`.
    fn alias_arguments(&self, path: &ast::Path, ty: TypeId, outer: &Deduction) -> Option<Vec<Option<TemplateValue>>> {
        if outer.depth >= MOST_ALIASES {
            return None;
        }
        let (first, rest) = path.segments.split_first()?;
        let start = if path.global { ScopeId::GLOBAL } else { outer.scope };
        let mut found = self.scopes.find(start, first.name.symbol, Space::Types)?;
        for segment in rest {
            let Entity::Namespace(scope) = found else { return None };
            found = self.scopes.member(scope, segment.name.symbol, Space::Types)?;
        }
        let Entity::Template(id) = found else { return None };
        let alias = self.templates.get(id).primary;
        let Item::Typedef(definition) = alias.item else { return None };
        let mut inner = Deduction { depth: outer.depth + 1, ..Deduction::new(alias, &[]) };
        self.match_type(definition.ty, ty, &mut inner);
        Some(inner.values)
    }

    /// The arguments with which the template called `head` would make `ty`.
    fn arguments_of(&self, ty: TypeId, head: Symbol) -> Vec<TemplateValue> {
        match (self.types.get(ty), self.names.text(head)) {
            (Type::Numeric(scalar, Shape::Vector(lanes)), "vector") => {
                vec![TemplateValue::Type(TypeId::scalar(scalar)), number(lanes.into())]
            }
            (Type::Numeric(scalar, Shape::Matrix(rows, columns)), "matrix") => {
                vec![TemplateValue::Type(TypeId::scalar(scalar)), number(rows.into()), number(columns.into())]
            }
            (Type::Object(Object::Image(_, element) | Object::Stream(_, element)), _) => {
                vec![TemplateValue::Type(element)]
            }
            (Type::Object(Object::Structured { element, .. } | Object::Constant { element, .. }), _) => {
                vec![TemplateValue::Type(element)]
            }
            (Type::Object(Object::Patch { element, length, .. }), _) => {
                vec![TemplateValue::Type(element), number(length)]
            }
            (Type::Object(Object::RayQuery(flags)), _) => vec![number(flags)],

            (Type::Pointer(pointee, None), _) => vec![TemplateValue::Type(pointee)],
            (Type::Pointer(pointee, Some(alignment)), _) => vec![TemplateValue::Type(pointee), number(alignment)],
            (Type::Inline(index), _) => self.inline_arguments(self.types.inline(index)),
            (Type::Operand(InlineOperand::Literal(scalar, bits)), _) => {
                match self.types.find(Type::Operand(InlineOperand::Constant(scalar, bits))) {
                    Some(constant) => vec![TemplateValue::Type(constant)],
                    None => Vec::new(),
                }
            }
            (Type::Operand(InlineOperand::Constant(scalar, bits)), _) => {
                vec![TemplateValue::Type(TypeId::scalar(scalar)), TemplateValue::Value(TypeId::scalar(scalar), bits)]
            }
            _ => self.class_arguments(ty, head),
        }
    }

    /// The arguments of the `vk::SpirvType` or `vk::SpirvOpaqueType` that spells a type.
    fn inline_arguments(&self, inline: &InlineType) -> Vec<TemplateValue> {
        let mut values = vec![number(inline.opcode)];
        if let Some(layout) = inline.layout {
            values.push_all([number(layout.size), number(layout.align)]);
        }
        for &operand in &inline.operands {
            values.push(TemplateValue::Type(match operand {
                InlineOperand::Type(ty) => ty,
                // The operands of a `vk::ext_type` are no types, and match nothing.
                _ => self.types.find(Type::Operand(operand)).unwrap_or(TypeId::ERROR),
            }));
        }
        values
    }

    /// The arguments of a class, or else of its first base, that is an instance of the template called `head`.
    fn class_arguments(&self, ty: TypeId, head: Symbol) -> Vec<TemplateValue> {
        if let Some(origin) = self.templates.origin(ty)
            && self.templates.get(origin.template).name.symbol == head
        {
            return origin.values.clone();
        }
        for base in self.types.fields(ty).iter().take_while(|field| field.is_base) {
            let values = self.arguments_of(base.ty, head);
            if !values.is_empty() {
                return values;
            }
        }
        Vec::new()
    }
}

fn number(value: u32) -> TemplateValue {
    TemplateValue::Value(TypeId::INT, value.into())
}
