//! What each kind of declaration cannot have. FXC and glslang overlook nearly all of it.

use crate::check::Checker;

use crate::diagnostic::Code;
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
}
use Declared::{Global, Local, Member, Parameter, Typedef};

impl Declared {
    fn name(self) -> &'static str {
        match self {
            Global => "a global variable",
            Local => "a local variable",
            Parameter => "a parameter",
            Member => "a member",
            Typedef => "a typedef",
        }
    }
}

/// A keyword that only some declarations can have.
struct Keyword {
    modifiers: Modifiers,
    spelling: &'static str,
    allowed_on: &'static [Declared],
}

const KEYWORDS: &[Keyword] = &[
    Keyword { modifiers: Modifiers::OUT, spelling: "`out`", allowed_on: &[Parameter] },
    Keyword { modifiers: Modifiers::IN, spelling: "`in`", allowed_on: &[Parameter] },
    Keyword { modifiers: Modifiers::STATIC, spelling: "`static`", allowed_on: &[Global, Local, Member] },
    Keyword { modifiers: Modifiers::EXTERN, spelling: "`extern`", allowed_on: &[Global] },
    Keyword { modifiers: Modifiers::UNIFORM, spelling: "`uniform`", allowed_on: &[Global, Parameter] },
    Keyword { modifiers: Modifiers::GROUPSHARED, spelling: "`groupshared`", allowed_on: &[Global, Parameter] },
    Keyword { modifiers: Modifiers::SHARED, spelling: "`shared`", allowed_on: &[Global, Parameter, Member] },
    Keyword {
        modifiers: Modifiers::NO_INTERPOLATION,
        spelling: "`nointerpolation`",
        allowed_on: &[Local, Parameter, Member],
    },
    Keyword { modifiers: Modifiers::POINT, spelling: "`point`", allowed_on: &[Parameter] },
    Keyword { modifiers: Modifiers::LINE, spelling: "`line`", allowed_on: &[Parameter] },
    Keyword { modifiers: Modifiers::TRIANGLE, spelling: "`triangle`", allowed_on: &[Parameter] },
    Keyword {
        modifiers: Modifiers::LINE_ADJ.with(Modifiers::TRIANGLE_ADJ),
        spelling: "`lineadj` or `triangleadj`",
        allowed_on: &[Parameter],
    },
];

/// The modifiers that most declarations stop at, and that any can have.
const HARMLESS: Modifiers = Modifiers::CONST.with(Modifiers::PRAGMA_ROW_MAJOR).with(Modifiers::PRAGMA_COLUMN_MAJOR);

impl Checker<'_> {
    /// Reports the first thing that this kind of declaration cannot have. `ty` is its type, or that of its elements.
    pub fn check_declaration(&mut self, declared: Declared, ty: TypeId, modifiers: Modifiers, declarator: &Declarator) {
        if self.is_legacy() {
            return;
        }
        let message = keyword_error(declared, modifiers)
            .or_else(|| declarator_error(self.types(), declared, ty, modifiers, declarator));
        if let Some(message) = message {
            self.error(Code::InvalidDeclaration, declarator.name.span, message);
        }
    }
}

fn keyword_error(declared: Declared, modifiers: Modifiers) -> Option<String> {
    if modifiers.without(HARMLESS).is_empty() {
        return None;
    }
    for keyword in KEYWORDS {
        if modifiers.has(keyword.modifiers) && !keyword.allowed_on.contains(&declared) {
            return Some(format!("{} cannot be {}", declared.name(), keyword.spelling));
        }
    }
    let message = if modifiers.has(Modifiers::NO_INTERPOLATION) && modifiers.has(Modifiers::INTERPOLATED) {
        "`nointerpolation` goes with no other interpolation modifier"
    } else if modifiers.has(Modifiers::OUT) && modifiers.has(Modifiers::CONST.with(Modifiers::UNIFORM)) {
        "an `out` parameter cannot be `const` or `uniform`"
    } else if modifiers.has(Modifiers::GROUPSHARED) && modifiers.has(Modifiers::IN.with(Modifiers::OUT)) {
        "a `groupshared` parameter is the caller's own variable, so it is neither `in` nor `out`"
    } else if modifiers.has(Modifiers::STATIC) && modifiers.has(Modifiers::UNIFORM.with(Modifiers::EXTERN)) {
        "a `static` variable cannot be `uniform` or `extern`"
    } else {
        return None;
    };
    Some(message.to_owned())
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
    let needs_init =
        || modifiers.has(Modifiers::CONST) && !modifiers.has(Modifiers::STATIC) && types.contents(ty).leaves > 0;
    let is_inout = || modifiers.has(Modifiers::IN) && modifiers.has(Modifiers::OUT);
    let message = match declared {
        Local | Typedef if is_placed => return Some(format!("{} has no semantic and no offset", declared.name())),
        Local if !has_init && needs_init() => "a `const` variable needs an initialiser",
        Member if has_init => "a member cannot have an initialiser",
        Member if is_bitfield && is_placed => "a bitfield has no semantic",
        Global if is_bitfield => "a `static` member cannot be a bitfield",
        _ if ty.is_numeric() => return None,
        Global if ty == TypeId::STRING && !has_init => "a `string` needs an initialiser",
        Local | Parameter | Member if ty == TypeId::STRING => "only a global variable can be a `string`",
        Member if matches!(declarator.dimensions[..], [None, ..]) && !types.contents(ty).has_data => {
            "a member that is an array needs a length"
        }
        Parameter if matches!(types.object(ty), Some(Object::Stream(..))) && !is_inout() => {
            "a stream is an `inout` parameter"
        }
        _ => return None,
    };
    Some(message.to_owned())
}
