//! Turns the syntax of a type into the type.

pub mod builtin;
pub mod builtin_struct;
pub mod spirv;

use crate::check::name::lookup::NameRef;
use crate::check::name::scope::{Entity, Space};
use crate::check::{Checker, Reported};
use crate::diagnostic::{Code, Reports};
use crate::source::Span;
use crate::syntax::ast::{self, Modifiers, Name, TemplateArg, TypeExprId, TypeExprKind};
use crate::types::{BuiltinType, Scalar, Shape, Type, TypeId, Types};
use crate::{Dialect, Options, limits};

const ORDER: Modifiers = Modifiers::ROW_MAJOR.with(Modifiers::COLUMN_MAJOR);
const PRAGMA_ORDER: Modifiers = Modifiers::PRAGMA_ROW_MAJOR.with(Modifiers::PRAGMA_COLUMN_MAJOR);
/// What a typedef passes on.
pub const TYPE_MODIFIERS: Modifiers = ORDER
    .with(PRAGMA_ORDER)
    .with(Modifiers::CONST)
    .with(Modifiers::GLOBALLY_COHERENT)
    .with(Modifiers::PRECISE)
    .with(Modifiers::NORMALIZED_TEXELS);

/// A type with the keywords of its declaration, and those that a typedef has given it.
#[derive(Clone, Copy)]
pub struct QualifiedType {
    pub ty: TypeId,
    pub modifiers: Modifiers,
}

impl QualifiedType {
    /// In place of a type that has been reported.
    pub const ERROR: Self = Self::plain(TypeId::ERROR);

    /// `ty` without any modifier.
    #[inline(always)]
    pub const fn plain(ty: TypeId) -> Self {
        Self { ty, modifiers: Modifiers(0) }
    }
}

impl<'a> Checker<'a> {
    /// The type alone, with its members if it is a template's instance.
    pub fn plain_type(&mut self, id: TypeExprId) -> TypeId {
        self.resolve_type(id).ty
    }

    /// The same, with its modifiers.
    pub fn resolve_type(&mut self, id: TypeExprId) -> QualifiedType {
        let resolved = self.name_type(id);
        self.complete(resolved.ty, self.ast[id].span);
        resolved
    }

    /// The same, where no value of the type is made, so that a template's instance needs no members yet.
    pub fn name_type(&mut self, id: TypeExprId) -> QualifiedType {
        let syntax = &self.ast[id];
        let span = syntax.span;
        let mut named = match &syntax.kind {
            TypeExprKind::Error => QualifiedType::ERROR,
            &TypeExprKind::Name(symbol) => self.find_type(NameRef::plain(symbol, span)),
            TypeExprKind::Path(path) => match self.resolve_path(path) {
                Ok(name) => self.find_type(name),
                Err(Reported) => QualifiedType::ERROR,
            },
            &TypeExprKind::Mention(symbol) => self.mentioned_struct(Name { symbol, span }),
            TypeExprKind::Struct(definition) => QualifiedType::plain(self.struct_item(definition, span)),
            TypeExprKind::Enum(definition) => QualifiedType::plain(self.enum_item(definition)),
            &TypeExprKind::Of(expr) => QualifiedType::plain(self.unevaluated_type(expr).concrete()),
            TypeExprKind::Array(element, dimensions) => {
                let element = self.resolve_type(*element);
                QualifiedType { ty: self.array_type(element.ty, dimensions, span), ..element }
            }
        };
        if !syntax.modifiers.is_empty() {
            named.ty = apply_modifiers(&self.program.types, named.ty, syntax, self.options.dialect, self.reports);
            if syntax.modifiers.has(ORDER) {
                named.modifiers = named.modifiers.without(ORDER);
            }
            // As in DXC, `#pragma pack_matrix` reaches only a matrix that has no order yet, and no array of them.
            let is_settled = named.modifiers.has(PRAGMA_ORDER) || !named.ty.is_numeric();
            let own = if is_settled { syntax.modifiers.without(PRAGMA_ORDER) } else { syntax.modifiers };
            named.modifiers = named.modifiers.with(own);
        }
        named
    }

    /// The type that a name means. A name that means none is reported.
    pub fn find_type(&mut self, NameRef { within, name, args }: NameRef<'a>) -> QualifiedType {
        #[cfg(feature = "analysis")]
        self.note_name(within, name, Space::Types);
        if let Some(entity) = self.find(within, name.symbol, Space::Types) {
            return self.named_type(entity, name, args);
        }
        if self.find(within, name.symbol, Space::Values) != Some(Entity::Error) {
            self.unresolved(within, name, Space::Types);
        }
        QualifiedType::ERROR
    }

    /// The type of something that a name has been found to mean, with these template arguments.
    pub fn named_type(&mut self, entity: Entity, name: Name, args: Option<&'a [TemplateArg]>) -> QualifiedType {
        let problem = match (entity, args) {
            (Entity::Type(ty, modifiers), None) => return QualifiedType { ty, modifiers },
            (Entity::Builtin(builtin @ BuiltinType::Image(_)), Some(&[TemplateArg::Type(texel)]))
                if self.ast[texel].modifiers.has(Modifiers::UNORM.with(Modifiers::SNORM)) =>
            {
                let ty = self.builtin_type(builtin, name, args);
                return QualifiedType { ty, modifiers: Modifiers::NORMALIZED_TEXELS };
            }
            (Entity::Builtin(builtin), _) => return QualifiedType::plain(self.builtin_type(builtin, name, args)),
            (Entity::Template(template), Some(args)) => return self.instantiate_type(template, args, name.span),
            (Entity::Type(TypeId::ERROR, _), _) => return QualifiedType::ERROR,
            // Inside a class template its own name is the instance, and with arguments the template again.
            (Entity::Type(ty, _), Some(args)) => match self.templates.origin(ty) {
                Some(origin) => return self.instantiate_type(origin.template, args, name.span),
                None => "is not a template",
            },
            (Entity::Template(_), None) => "needs template arguments",
            _ => "is not a type",
        };
        self.error(Code::InvalidType, name.span, format!("`{}` {problem}", self.text(name.symbol)));
        QualifiedType::ERROR
    }

    /// `element` with a declarator's dimensions, of which there may be none.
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

    /// An array of one dimension.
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
        if let Ok(length @ 1..) = u32::try_from(length) {
            return Some(length);
        }
        self.error(Code::OutOfRange, self.ast[syntax].span, format!("an array cannot have {length} elements"));
        None
    }

    /// Whether a type is small enough. If not, that has been reported.
    pub fn within_type_limits(&mut self, ty: TypeId, span: Span) -> bool {
        let contents = self.types().contents(ty);
        let message = if limits::TYPE_DEPTH.is_exceeded_by(contents.depth as usize) {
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

    /// Whether there can be a value of the type. If not, that has been reported.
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

/// `ty` as the keywords of `syntax` make it. Those that do not suit it are reported.
fn apply_modifiers(
    types: &Types,
    ty: TypeId,
    syntax: &ast::TypeExpr,
    dialect: Dialect,
    reports: &mut Reports,
) -> TypeId {
    if ty.is_error() {
        return ty;
    }
    let modifiers = syntax.modifiers;
    let mut refuse = |message| {
        reports.error(Code::InvalidType, syntax.span, message);
    };
    let element = types.innermost(ty).numeric();
    if modifiers.has(Modifiers::ROW_MAJOR) && modifiers.has(Modifiers::COLUMN_MAJOR) {
        refuse("a matrix cannot be both `row_major` and `column_major`");
    }
    if modifiers.has(ORDER) && !matches!(element, Some((_, Shape::Matrix(..)))) && dialect != Dialect::Legacy {
        refuse("only a matrix can be `row_major` or `column_major`");
    }
    if modifiers.has(Modifiers::SNORM.with(Modifiers::UNORM)) && !element.is_some_and(|(scalar, _)| scalar.is_float()) {
        refuse("only a floating-point type can be `snorm` or `unorm`");
    }
    if modifiers.has(Modifiers::SNORM) && modifiers.has(Modifiers::UNORM) {
        refuse("a type cannot be both `snorm` and `unorm`");
    }
    if !modifiers.has(Modifiers::UNSIGNED) {
        return ty;
    }
    match ty.numeric() {
        Some((Scalar::MinI12 | Scalar::MinI16 | Scalar::MinU16, _)) => ty.with_scalar(Scalar::MinU16),
        Some((scalar, _)) if scalar.is_integer() => ty.with_scalar(scalar.unsigned()),
        _ => {
            refuse("only an integer type can be `unsigned`");
            TypeId::ERROR
        }
    }
}

/// Whether the matrices of a declaration are row-major: by its keyword, else by the pragma, else by the options.
pub fn is_row_major(modifiers: Modifiers, options: &Options) -> bool {
    if modifiers.has(ORDER) {
        return modifiers.has(Modifiers::ROW_MAJOR);
    }
    modifiers.has(Modifiers::PRAGMA_ROW_MAJOR) || (options.row_major && !modifiers.has(Modifiers::PRAGMA_COLUMN_MAJOR))
}

/// Whether `ty` is an array without a length that holds more than resources, which no variable can be.
pub fn is_unsized_data(types: &Types, ty: TypeId) -> bool {
    matches!(types.get(ty), Type::Array(_, None)) && types.contents(ty).has_data
}
