//! What each kind of declaration cannot have. FXC and glslang overlook nearly all of it.

use crate::RegisterClass;
use crate::check::Checker;
use crate::diagnostic::Code;
use crate::source::Span;
use crate::syntax::ast::{Declarator, Modifiers};
use crate::types::{Object, TypeId, Types};

/// What a declarator declares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Declared {
    Global,
    Local,
    Parameter,
    Member,
    Typedef,
    Function,
    Method,
}
use Declared::{Function, Global, Local, Member, Method, Parameter, Typedef};

impl Declared {
    fn name(self) -> &'static str {
        match self {
            Global => "a global variable",
            Local => "a local variable",
            Parameter => "a parameter",
            Member => "a member",
            Typedef => "a typedef",
            Function => "a function",
            Method => "a method",
        }
    }
}

/// A keyword that only some declarations can have.
struct Keyword {
    modifier: Modifiers,
    spelling: &'static str,
    allowed_on: &'static [Declared],
}

const fn keyword(modifier: Modifiers, spelling: &'static str, allowed_on: &'static [Declared]) -> Keyword {
    Keyword { modifier, spelling, allowed_on }
}

/// What can be an input or an output of a stage.
const VARYINGS: &[Declared] = &[Parameter, Member, Function, Method];

const KEYWORDS: &[Keyword] = &[
    keyword(Modifiers::OUT, "out", &[Parameter]),
    keyword(Modifiers::IN, "in", &[Parameter]),
    keyword(Modifiers::CONST, "const", &[Global, Local, Parameter, Typedef, Function, Method]),
    keyword(Modifiers::STATIC, "static", &[Global, Local, Member, Function, Method]),
    keyword(Modifiers::EXTERN, "extern", &[Global, Function]),
    keyword(Modifiers::EXPORT, "export", &[Function]),
    keyword(Modifiers::UNIFORM, "uniform", &[Global, Parameter]),
    keyword(Modifiers::GROUPSHARED, "groupshared", &[Global, Parameter]),
    keyword(Modifiers::SHARED, "shared", &[Global]),
    keyword(Modifiers::NO_INTERPOLATION, "nointerpolation", VARYINGS),
    keyword(Modifiers::LINEAR, "linear", VARYINGS),
    keyword(Modifiers::CENTROID, "centroid", VARYINGS),
    keyword(Modifiers::NO_PERSPECTIVE, "noperspective", VARYINGS),
    keyword(Modifiers::SAMPLE, "sample", VARYINGS),
    keyword(Modifiers::POINT, "point", &[Parameter]),
    keyword(Modifiers::LINE, "line", &[Parameter]),
    keyword(Modifiers::TRIANGLE, "triangle", &[Parameter]),
    keyword(Modifiers::LINE_ADJ, "lineadj", &[Parameter]),
    keyword(Modifiers::TRIANGLE_ADJ, "triangleadj", &[Parameter]),
    keyword(Modifiers::VERTICES, "vertices", &[Parameter]),
    keyword(Modifiers::INDICES, "indices", &[Parameter]),
    keyword(Modifiers::PRIMITIVES, "primitives", &[Parameter]),
    keyword(Modifiers::PAYLOAD, "payload", &[Parameter]),
];

const INTERPOLATION: Modifiers = Modifiers::INTERPOLATED.with(Modifiers::NO_INTERPOLATION);
const PRIMITIVE: Modifiers = Modifiers::POINT
    .with(Modifiers::LINE)
    .with(Modifiers::TRIANGLE)
    .with(Modifiers::LINE_ADJ)
    .with(Modifiers::TRIANGLE_ADJ);
const MESH_ROLE: Modifiers =
    Modifiers::VERTICES.with(Modifiers::INDICES).with(Modifiers::PRIMITIVES).with(Modifiers::PAYLOAD);

/// A declaration cannot have one keyword of `these` and another of `those`.
struct Conflict {
    these: Modifiers,
    those: Modifiers,
    message: &'static str,
}

const fn conflict(these: Modifiers, those: Modifiers, message: &'static str) -> Conflict {
    Conflict { these, those, message }
}

const CONFLICTS: &[Conflict] = &[
    conflict(
        Modifiers::NO_INTERPOLATION,
        Modifiers::INTERPOLATED,
        "`nointerpolation` goes with no other interpolation modifier",
    ),
    conflict(
        Modifiers::OUT,
        Modifiers::CONST.with(Modifiers::UNIFORM),
        "an `out` parameter cannot be `const` or `uniform`",
    ),
    conflict(
        Modifiers::GROUPSHARED,
        Modifiers::IN.with(Modifiers::OUT),
        "a `groupshared` parameter is the caller's own variable, so it is neither `in` nor `out`",
    ),
    conflict(
        Modifiers::STATIC,
        Modifiers::UNIFORM.with(Modifiers::EXTERN).with(Modifiers::SHARED).with(Modifiers::EXPORT),
        "what is `static` cannot be `uniform`, `extern`, `shared` or `export`",
    ),
    conflict(Modifiers::EXTERN, Modifiers::GROUPSHARED, "a `groupshared` variable cannot be `extern`"),
    conflict(
        Modifiers::UNIFORM,
        INTERPOLATION.with(PRIMITIVE),
        "a `uniform` parameter is not interpolated, and is no primitive",
    ),
    conflict(PRIMITIVE, INTERPOLATION, "a primitive has no interpolation modifier"),
    conflict(PRIMITIVE, PRIMITIVE, "a parameter takes one kind of primitive"),
    conflict(MESH_ROLE, MESH_ROLE, "a parameter is only one of `vertices`, `indices`, `primitives` and `payload`"),
];

/// The modifiers that the parser adds, and that any declaration can have.
const PRAGMAS: Modifiers = Modifiers::PRAGMA_ROW_MAJOR.with(Modifiers::PRAGMA_COLUMN_MAJOR);

impl Checker<'_> {
    /// Reports the first thing that this kind of declaration cannot have. `ty` is its type, or that of its elements.
    pub fn check_declaration(&mut self, declared: Declared, ty: TypeId, modifiers: Modifiers, declarator: &Declarator) {
        let span = declarator.name.span;
        if self.check_modifiers(declared, ty, modifiers, span)
            && !self.is_legacy()
            && let Some(message) = declarator_error(self.types(), declared, ty, modifiers, declarator)
        {
            self.error(Code::InvalidDeclaration, span, message);
        }
    }

    /// Whether this kind of declaration, of this type, can have the modifiers. If not, that has been reported.
    pub fn check_modifiers(&mut self, declared: Declared, ty: TypeId, modifiers: Modifiers, span: Span) -> bool {
        if modifiers.without(PRAGMAS).is_empty() || self.is_legacy() {
            return true;
        }
        let Some(message) = modifier_error(self.types(), declared, ty, modifiers) else { return true };
        self.error(Code::InvalidDeclaration, span, message);
        false
    }
}

fn modifier_error(types: &Types, declared: Declared, ty: TypeId, modifiers: Modifiers) -> Option<String> {
    // This is by far the most frequent.
    if modifiers.without(PRAGMAS) == Modifiers::CONST && declared != Member {
        return None;
    }
    for keyword in KEYWORDS {
        if modifiers.has(keyword.modifier) && !keyword.allowed_on.contains(&declared) {
            return Some(format!("{} cannot be `{}`", declared.name(), keyword.spelling));
        }
    }
    for &Conflict { these, those, message } in CONFLICTS {
        if modifiers.has(these) && modifiers.has(those) && modifiers.only(these.with(those)).0.count_ones() > 1 {
            return Some(message.to_owned());
        }
    }
    if modifiers.has(Modifiers::GLOBALLY_COHERENT) && !ty.is_error() {
        let class = types.object(types.innermost(ty)).and_then(Object::register_class);
        if class != Some(RegisterClass::U) {
            return Some(format!(
                "only a writable resource can be `globallycoherent`, which `{}` is not",
                types.name(ty)
            ));
        }
    }
    None
}

fn declarator_error(
    types: &Types,
    declared: Declared,
    ty: TypeId,
    modifiers: Modifiers,
    declarator: &Declarator,
) -> Option<String> {
    let is_placed = declarator.semantic.is_some() || declarator.pack_offset.is_some();
    let has_init = declarator.init.is_some();
    let is_bitfield = declarator.bit_width.is_some();
    let is_inout = || modifiers.has(Modifiers::IN) && modifiers.has(Modifiers::OUT);
    let message = match declared {
        Local | Typedef if is_placed => return Some(format!("{} has no semantic and no offset", declared.name())),
        Member if has_init => "a member cannot have an initialiser",
        Member if is_bitfield && is_placed => "a bitfield has no semantic",
        Global if is_bitfield => "a `static` member cannot be a bitfield",
        _ if ty.is_numeric() => return None,
        Global if ty == TypeId::STRING && !has_init => "a `string` needs an initialiser",
        Local | Parameter | Member if ty == TypeId::STRING => "only a global variable can be a `string`",
        Member if matches!(declarator.dimensions[..], [None, ..]) && !types.contents(ty).has_data => {
            "a member that is an array needs a length"
        }
        Global if ty == TypeId::STRING && !declarator.dimensions.is_empty() => "an array cannot hold `string`",
        Parameter if matches!(types.object(ty), Some(Object::Stream(..))) && !is_inout() => {
            "a stream is an `inout` parameter"
        }
        _ => return None,
    };
    Some(message.to_owned())
}
