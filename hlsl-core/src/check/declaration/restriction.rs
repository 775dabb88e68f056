//! What each kind of declaration cannot have. FXC and glslang overlook nearly all of it.

use crate::attribute::Attr;
use crate::check::Checker;
use crate::diagnostic::Code;
use crate::image_format;
use crate::reflect::Dimension;
use crate::syntax::ast::{self, Declarator, Modifiers as M};
use crate::typed::Variable;
use crate::types::{Object, Scalar, Shape, Type, TypeId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Declared {
    Global,
    Local,
    Parameter,
    Member,
    Typedef,
}

const fn bit(declared: Declared) -> u8 {
    1 << declared as u8
}

const GLOBAL: u8 = bit(Declared::Global);
const LOCAL: u8 = bit(Declared::Local);
const PARAMETER: u8 = bit(Declared::Parameter);
const MEMBER: u8 = bit(Declared::Member);
const TYPEDEF: u8 = bit(Declared::Typedef);

/// A keyword, and the declarations that cannot have it.
const MISPLACED: [(M, &str, u8); 12] = [
    (M::OUT, "out", GLOBAL | LOCAL | MEMBER | TYPEDEF),
    (M::IN, "in", GLOBAL | LOCAL | MEMBER | TYPEDEF),
    (M::STATIC, "static", PARAMETER | TYPEDEF),
    (M::EXTERN, "extern", LOCAL | PARAMETER | MEMBER | TYPEDEF),
    (M::UNIFORM, "uniform", LOCAL | MEMBER | TYPEDEF),
    (M::GROUPSHARED, "groupshared", LOCAL | MEMBER | TYPEDEF),
    (M::SHARED, "shared", LOCAL | TYPEDEF),
    (M::NO_INTERPOLATION, "nointerpolation", GLOBAL | TYPEDEF),
    (M::POINT, "point", GLOBAL | LOCAL | MEMBER | TYPEDEF),
    (M::LINE, "line", GLOBAL | LOCAL | MEMBER | TYPEDEF),
    (M::TRIANGLE, "triangle", GLOBAL | LOCAL | MEMBER | TYPEDEF),
    (M::LINE_ADJ.with(M::TRIANGLE_ADJ), "lineadj` or `triangleadj", GLOBAL | LOCAL | MEMBER | TYPEDEF),
];

/// The modifiers that most declarations stop at, and that any can have.
const HARMLESS: M = M::CONST.with(M::PRAGMA_ROW_MAJOR).with(M::PRAGMA_COLUMN_MAJOR);

impl Declared {
    fn name(self) -> &'static str {
        ["a global variable", "a local variable", "a parameter", "a member", "a typedef"][self as usize]
    }
}

impl Checker<'_> {
    /// `ty` is the declared type, or that of its elements.
    pub fn check_declaration(&mut self, declared: Declared, ty: TypeId, modifiers: M, declarator: &Declarator) {
        if self.is_legacy() {
            return;
        }
        let keywords = if modifiers.0 & !HARMLESS.0 == 0 { None } else { keyword_fault(declared, modifiers) };
        if let Some(message) = keywords.or_else(|| self.declarator_fault(declared, ty, modifiers, declarator)) {
            self.error(Code::InvalidDeclaration, declarator.name.span, message);
        }
    }

    fn declarator_fault(
        &self,
        declared: Declared,
        ty: TypeId,
        modifiers: M,
        declarator: &Declarator,
    ) -> Option<String> {
        let is_placed = declarator.semantic.is_some() || declarator.pack_offset.is_some();
        let has_init = declarator.init.is_some();
        let message = match declared {
            Declared::Local | Declared::Typedef if is_placed => {
                return Some(format!("{} has no semantic and no offset", declared.name()));
            }
            Declared::Local
                if !has_init
                    && modifiers.has(M::CONST)
                    && !modifiers.has(M::STATIC)
                    && self.types().contents(ty).leaves > 0 =>
            {
                "a `const` variable needs an initialiser"
            }
            Declared::Member if has_init => "a member cannot have an initialiser",
            Declared::Member if declarator.bit_width.is_some() && is_placed => "a bitfield has no semantic",
            Declared::Global if declarator.bit_width.is_some() => "a `static` member cannot be a bitfield",
            _ if ty.is_numeric() => return None,
            Declared::Global if ty == TypeId::STRING && !has_init => "a `string` needs an initialiser",
            Declared::Local | Declared::Parameter | Declared::Member if ty == TypeId::STRING => {
                "only a global variable can be a `string`"
            }
            Declared::Member
                if matches!(declarator.dimensions[..], [None, ..]) && !self.types().contents(ty).has_data =>
            {
                "a member that is an array needs a length"
            }
            Declared::Parameter
                if matches!(self.types().object(ty), Some(Object::Stream(..)))
                    && !(modifiers.has(M::IN) && modifiers.has(M::OUT)) =>
            {
                "a stream is an `inout` parameter"
            }
            _ => return None,
        };
        Some(message.to_owned())
    }

    /// The rules that tie a global's attributes and place to its type.
    pub fn check_global(&mut self, variable: &Variable, declarator: &Declarator) {
        self.check_image_format(variable);
        if self.is_legacy() {
            return;
        }
        if let Some(ast::PackOffset { bytes: offset, span }) = declarator.pack_offset.filter(|it| it.bytes % 16 != 0) {
            let fits = match self.types().arithmetic(variable.ty) {
                Some((scalar, shape @ (Shape::Scalar | Shape::Vector(_)))) => {
                    offset % 16 + scalar.bytes() * shape.len() <= 16
                }
                Some((_, shape)) => shape.grid().is_none(),
                None => false,
            };
            if !fits {
                let message = format!("`{}` cannot start at this component", self.type_name(variable.ty));
                self.error(Code::Layout, span, message)
                    .help("what does not fit in the rest of a register starts at `.x`");
            }
        }
        let is_subpass = matches!(self.types().object(variable.ty), Some(Object::Image(kind, _)) if kind.dimension == Dimension::Subpass);
        let is_heap = matches!(self.text(variable.name), "ResourceDescriptorHeap" | "SamplerDescriptorHeap");
        let model = self.options.shader_model;
        let message = if is_subpass && variable.has(M::STATIC) {
            "a subpass input cannot be `static`"
        } else if is_heap
            && (model.major, model.minor) >= (6, 6)
            && self.scope == crate::check::name::scope::ScopeId::GLOBAL
        {
            "this name is built in since Shader Model 6.6"
        } else if let Some(message) = self.builtin_variable_fault(variable) {
            message
        } else {
            return;
        };
        self.error(Code::InvalidDeclaration, variable.span, message);
    }

    fn builtin_variable_fault(&mut self, variable: &Variable) -> Option<&'static str> {
        let annotations = &variable.annotations;
        let (input, output) = (annotations.get(Attr::ExtBuiltinInput), annotations.get(Attr::ExtBuiltinOutput));
        let attribute = input.or(output)?;
        let opposite = if input.is_some() { Attr::ExtBuiltinOutput } else { Attr::ExtBuiltinInput };
        let mut others = self.program.globals.iter().map(|global| &global.variable);
        if let Some(other) = others.find(|other| other.annotations.number(opposite) == attribute.number(0)) {
            let span = other.span;
            self.error(Code::InvalidAttribute, attribute.span, "a built-in is an input or an output, not both")
                .label(span, "this is the other declaration");
            return None;
        }
        Some(match () {
            _ if input.is_some() && output.is_some() => "a built-in is an input or an output, not both",
            _ if !variable.has(M::STATIC) => "a built-in variable is `static`",
            _ if input.is_some() && !variable.has(M::CONST) => "a built-in input is `const`",
            _ => return None,
        })
    }

    fn check_image_format(&mut self, variable: &Variable) {
        let Some(attribute) = variable.annotations.get(Attr::ImageFormat) else { return };
        let name = attribute.text(0).unwrap_or_default();
        let Some(format) = image_format::named(name) else {
            self.error(Code::InvalidAttribute, attribute.span, format!("`{name}` is not an image format"))
                .help("formats are spelt as in GLSL, such as `rgba8`, `rg16f` and `r32ui`");
            return;
        };
        let Type::Object(Object::Image(kind, element)) = self.types().get(self.types().innermost(variable.ty)) else {
            return;
        };
        let (Some(held), Some((scalar, _))) = (image_format::scalar(format), element.numeric()) else { return };
        let read = scalar.stored();
        let agrees = (held.is_float(), held.is_signed()) == (read.is_float(), read.is_signed())
            && (held.bits() == 64) == (read.bits() == 64);
        if !agrees && kind.is_storage() && !self.is_legacy() && scalar != Scalar::Bool {
            let message = format!("the format `{name}` holds `{}`, not `{}`", held.name(), scalar.name());
            self.error(Code::Resource, variable.span, message).label(attribute.span, "the format is set here");
        }
    }

    /// A shader has one block of push constants, so only a file with several shaders can declare more.
    pub fn check_push_constants(&mut self) {
        let globals = self.program.globals.iter();
        let mut blocks = globals.filter_map(|global| Some(global.variable.annotations.get(Attr::PushConstant)?.span));
        if let (Some(first), Some(second)) = (blocks.next(), blocks.next())
            && self.free_functions().filter(|&id| self.looks_like_entry(id)).count() < 2
        {
            self.error(Code::Binding, second, "a shader has one block of push constants")
                .label(first, "this is the first");
        }
    }
}

fn keyword_fault(declared: Declared, modifiers: M) -> Option<String> {
    if let Some(row) = MISPLACED.iter().find(|row| modifiers.has(row.0) && row.2 & bit(declared) != 0) {
        return Some(format!("{} cannot be `{}`", declared.name(), row.1));
    }
    let message = if modifiers.has(M::NO_INTERPOLATION) && modifiers.has(M::INTERPOLATED) {
        "`nointerpolation` goes with no other interpolation modifier"
    } else if modifiers.has(M::OUT) && modifiers.has(M::CONST.with(M::UNIFORM)) {
        "an `out` parameter cannot be `const` or `uniform`"
    } else if modifiers.has(M::GROUPSHARED) && modifiers.has(M::IN.with(M::OUT)) {
        "a `groupshared` parameter is the caller's own variable, so it is neither `in` nor `out`"
    } else if modifiers.has(M::STATIC) && modifiers.has(M::UNIFORM.with(M::EXTERN)) {
        "a `static` variable cannot be `uniform` or `extern`"
    } else {
        return None;
    };
    Some(message.to_owned())
}
