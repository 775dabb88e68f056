//! Turns the syntax of a type into the type.

pub mod builtin;
pub mod spirv;

use crate::check::Checker;
use crate::check::name::scope::{Entity, ScopeId, Space};
use crate::diagnostic::Code;
use crate::limits;
use crate::source::Span;
use crate::syntax::ast::{self, Modifiers, Name, TemplateArg, TypeExprId, TypeExprKind};
use crate::types::{Scalar, Type, TypeId};

const ORDER: Modifiers = Modifiers::ROW_MAJOR.with(Modifiers::COLUMN_MAJOR);
/// What a typedef passes on.
pub const TYPE_MODIFIERS: Modifiers =
    ORDER.with(Modifiers::CONST).with(Modifiers::GLOBALLY_COHERENT).with(Modifiers::PRECISE);

impl<'a> Checker<'a> {
    pub fn plain_type(&mut self, id: TypeExprId) -> TypeId {
        self.resolve_type(id).0
    }

    /// The type, and the declaration's modifiers with those of any typedef.
    pub fn resolve_type(&mut self, id: TypeExprId) -> (TypeId, Modifiers) {
        let resolved = self.name_type(id);
        self.complete(resolved.0, self.ast[id].span);
        resolved
    }

    /// The same, where no value of the type is made, so that a template's instance needs no members yet.
    pub fn name_type(&mut self, id: TypeExprId) -> (TypeId, Modifiers) {
        let syntax = &self.ast.types[id.0 as usize];
        let (mut ty, mut inherited) = match &syntax.kind {
            TypeExprKind::Error => (TypeId::ERROR, Modifiers::default()),
            TypeExprKind::Name(symbol) => self.type_in(None, Name { symbol: *symbol, span: syntax.span }, None),
            TypeExprKind::Path(path) => match self.split_path(path) {
                Ok((within, last)) => self.type_in(within, last.name, last.args.as_deref()),
                Err(()) => (TypeId::ERROR, Modifiers::default()),
            },
            TypeExprKind::Mention(symbol) => self.mentioned_struct(Name { symbol: *symbol, span: syntax.span }),
            TypeExprKind::Struct(definition) => (self.struct_item(definition, syntax.span), Modifiers::default()),
            TypeExprKind::Enum(definition) => (self.enum_item(definition), Modifiers::default()),
            &TypeExprKind::Of(expr) => (self.unevaluated_type(expr).concrete(), Modifiers::default()),
            TypeExprKind::Array(element, dimensions) => {
                let (element, modifiers) = self.resolve_type(*element);
                (self.array_type(element, dimensions, syntax.span), modifiers)
            }
        };
        let modifiers = syntax.modifiers;
        if modifiers.0 != 0 {
            ty = self.apply_modifiers(ty, modifiers, syntax.span);
            if modifiers.has(ORDER) {
                inherited.0 &= !ORDER.0;
            }
        }
        (ty, modifiers.with(inherited))
    }

    fn apply_modifiers(&mut self, ty: TypeId, modifiers: Modifiers, span: Span) -> TypeId {
        let numeric = self.types().innermost(ty).numeric();
        if ty.is_error() {
            return ty;
        }
        if modifiers.has(Modifiers::ROW_MAJOR) && modifiers.has(Modifiers::COLUMN_MAJOR) {
            self.error(Code::InvalidType, span, "a matrix cannot be both `row_major` and `column_major`");
        }
        let is_matrix = matches!(numeric, Some((_, crate::types::Shape::Matrix(..))));
        if modifiers.has(ORDER) && !is_matrix && !self.is_legacy() {
            self.error(Code::InvalidType, span, "only a matrix can be `row_major` or `column_major`");
        }
        if modifiers.has(Modifiers::SNORM.with(Modifiers::UNORM)) && !numeric.is_some_and(|it| it.0.is_float()) {
            self.error(Code::InvalidType, span, "only a floating-point type can be `snorm` or `unorm`");
        }
        if modifiers.has(Modifiers::SNORM) && modifiers.has(Modifiers::UNORM) {
            self.error(Code::InvalidType, span, "a type cannot be both `snorm` and `unorm`");
        }
        match ty.numeric() {
            _ if !modifiers.has(Modifiers::UNSIGNED) => ty,
            Some((Scalar::MinI12 | Scalar::MinI16 | Scalar::MinU16, _)) => ty.with_scalar(Scalar::MinU16),
            Some((scalar, _)) if scalar.is_integer() => ty.with_scalar(scalar.unsigned()),
            _ => self.fail_type(span, "only an integer type can be `unsigned`"),
        }
    }

    pub fn is_row_major(&self, modifiers: Modifiers) -> bool {
        if modifiers.has(ORDER) {
            modifiers.has(Modifiers::ROW_MAJOR)
        } else {
            modifiers.has(Modifiers::PRAGMA_ROW_MAJOR)
                || (self.options.row_major && !modifiers.has(Modifiers::PRAGMA_COLUMN_MAJOR))
        }
    }

    pub fn type_in(
        &mut self,
        within: Option<ScopeId>,
        name: Name,
        args: Option<&'a [TemplateArg]>,
    ) -> (TypeId, Modifiers) {
        if let Some(entity) = self.find(within, name.symbol, Space::Types) {
            return self.named_type(entity, name, args);
        }
        if self.find(within, name.symbol, Space::Values) != Some(Entity::Error) {
            self.unknown(within, name, Space::Types);
        }
        (TypeId::ERROR, Modifiers::default())
    }

    pub fn named_type(&mut self, entity: Entity, name: Name, args: Option<&'a [TemplateArg]>) -> (TypeId, Modifiers) {
        let ty = match (entity, args) {
            (Entity::Type(ty, modifiers), None) => return (ty, modifiers),
            (Entity::Builtin(builtin), _) => self.builtin_type(builtin, name, args),
            (Entity::Template(template), Some(args)) => return self.instantiate_type(template, args, name.span),
            (Entity::Type(TypeId::ERROR, _), _) => TypeId::ERROR,
            // Inside a class template its own name is the instance, and with arguments the template again.
            (Entity::Type(ty, _), Some(args)) => match self.templates.origin(ty) {
                Some((template, _)) => return self.instantiate_type(template, args, name.span),
                None => self.fail_type(name.span, format!("`{}` is not a template", self.text(name.symbol))),
            },
            (Entity::Template(_), None) => {
                self.fail_type(name.span, format!("`{}` needs template arguments", self.text(name.symbol)))
            }
            _ => self.fail_type(name.span, format!("`{}` is not a type", self.text(name.symbol))),
        };
        (ty, Modifiers::default())
    }

    pub fn array_type(&mut self, element: TypeId, dimensions: &[Option<ast::ExprId>], span: Span) -> TypeId {
        let mut ty = element;
        for &dimension in dimensions.iter().rev() {
            let length = match dimension {
                Some(length) => match self.array_length(length) {
                    None => return TypeId::ERROR,
                    length => length,
                },
                None => None,
            };
            ty = self.array_of(ty, length, span);
        }
        ty
    }

    pub fn array_of(&mut self, element: TypeId, length: Option<u32>, span: Span) -> TypeId {
        match self.types().get(element) {
            Type::Error => return element,
            Type::Void => return self.fail_type(span, "an array cannot hold `void`"),
            Type::Array(_, None) => return self.fail_type(span, "only an array's first length can be left out"),
            _ if !self.require_complete(element, span) => return TypeId::ERROR,
            _ => {}
        }
        let ty = self.program.types.intern(Type::Array(element, length));
        if self.within_type_limits(ty, span) { ty } else { TypeId::ERROR }
    }

    fn array_length(&mut self, syntax: ast::ExprId) -> Option<u32> {
        let length = self.integer_constant(syntax, "an array's length")?;
        let fits = u32::try_from(length).ok().filter(|&length| length > 0);
        if fits.is_none() {
            let span = self.ast.exprs[syntax.0 as usize].span;
            self.error(Code::OutOfRange, span, format!("an array cannot have {length} elements"));
        }
        fits
    }

    pub fn within_type_limits(&mut self, ty: TypeId, span: Span) -> bool {
        let contents = self.types().contents(ty);
        let message = if contents.depth > limits::TYPE_DEPTH {
            format!("this type nests more than {} arrays and structs", limits::TYPE_DEPTH)
        } else if contents.leaves > limits::TYPE_SCALARS {
            format!("this type holds more than {} scalars", limits::TYPE_SCALARS)
        } else if contents.members > limits::TYPE_MEMBERS {
            format!("this type has more than {} members, with those of nested structs", limits::TYPE_MEMBERS)
        } else if self.types().fields(ty).len() > limits::STRUCT_MEMBERS {
            format!("a struct has at most {} members", limits::STRUCT_MEMBERS)
        } else {
            return true;
        };
        self.error(Code::Limit, span, message);
        false
    }

    /// Whether there can be a value of the type.
    pub fn require_complete(&mut self, ty: TypeId, span: Span) -> bool {
        self.complete(ty, span);
        let message = match self.types().structure(ty) {
            Some(structure) if !structure.is_complete => format!("`{}` is not defined yet", structure.name),
            None if ty == TypeId::VOID => "a variable cannot be `void`".to_owned(),
            _ => return true,
        };
        self.error(Code::InvalidType, span, message);
        false
    }
}
