//! The rules for a signature's built-in variables: their types, and which of them go together.
//!
//! DXC gives a built-in the type that the source declares, so what breaks these is invalid in its SPIR-V.

use spirv::BuiltIn;

use super::point::Point;
use super::semantic::Meaning;
use super::signature::Signature;
use super::varying::Varying;
use crate::Stage;
use crate::attribute::Attr;
use crate::collect::CollectVec;
use crate::diagnostic::{Code, Reports};
use crate::syntax::ast::Modifiers;
use crate::types::{Scalar, Types};

/// The scalars that a system value can be declared with.
#[derive(Clone, Copy)]
enum Scalars {
    Floats,
    /// `bool` is among them.
    Integers,
    /// The one scalar, under any of its names.
    Only(Scalar),
}

impl Scalars {
    /// `None` for plain data.
    fn of(varying: &Varying) -> Option<Self> {
        let (builtin, scalar) = match varying.meaning {
            Meaning::User => return None,
            Meaning::Builtin { builtin, ty } => (builtin, ty.numeric()?.0),
            Meaning::Elements { builtin, scalar, .. } => (builtin, scalar),
        };
        Some(match builtin {
            BuiltIn::Position if varying.declaration.point == Point::VertexOut => Self::Only(Scalar::F32),
            BuiltIn::FullyCoveredEXT => Self::Only(Scalar::U32),
            BuiltIn::HelperInvocation => Self::Only(Scalar::Bool),
            _ if scalar.is_float() => Self::Floats,
            _ => Self::Integers,
        })
    }

    fn contains(self, scalar: Scalar) -> bool {
        match self {
            Self::Floats => scalar.is_float() && scalar.bits() <= 32,
            Self::Integers => !scalar.is_float() && scalar.bits() <= 32,
            Self::Only(wanted) => scalar.machine() == wanted,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Floats => Scalar::F32.name(),
            Self::Integers => Scalar::U32.name(),
            Self::Only(wanted) => wanted.name(),
        }
    }
}

/// Reports the built-ins of a signature that break a rule.
pub fn check(types: &Types, signature: &Signature, reports: &mut Reports) {
    let builtins = signature.varyings.iter().filter(|varying| varying.builtin().is_some()).collect_vec();
    for (index, &varying) in builtins.iter().enumerate() {
        check_type(types, varying, reports);
        if let Some(earlier) = builtins[..index].iter().find(|earlier| collide(earlier, varying)) {
            let message = format!("`{}` and `{}` are one variable to Vulkan", name(earlier), name(varying));
            reports.error(Code::Semantic, varying.semantic.span, message).label(earlier.semantic.span, "the other");
        }
    }
    let knows_its_point = builtins.iter().any(|varying| varying.builtin() == Some(BuiltIn::InvocationId));
    if signature.entry.stage == Stage::Hull && !knows_its_point && !reports.has_errors() {
        reports
            .error(Code::EntryPoint, signature.span, "a hull shader needs an `SV_OutputControlPointID` parameter")
            .help("add `uint id : SV_OutputControlPointID`, which DXC needs for SPIR-V even if it is not used");
    }
}

fn name<'v>(varying: &'v Varying) -> &'v str {
    varying.declaration.annotations.text(Attr::Builtin).unwrap_or(&varying.semantic.spelling)
}

fn check_type(types: &Types, varying: &Varying, reports: &mut Reports) {
    let Some(scalars) = Scalars::of(varying) else { return };
    let Some((scalar, shape)) = types.arithmetic(types.innermost(varying.ty)) else { return };
    let is_grid = shape.grid().is_some();
    let help = if !scalars.contains(scalar) {
        format!("its scalars are `{}`", scalars.name())
    } else if is_grid && matches!(varying.meaning, Meaning::Builtin { .. }) {
        "it is no matrix".to_owned()
    } else {
        return;
    };
    let message = format!("`{}` cannot have the type `{}`", name(varying), types.name(varying.ty));
    reports.error(Code::Semantic, varying.declaration.span, message).help(help);
}

/// Whether two declarations stand for one variable that only one of them can have.
fn collide(earlier: &Varying, later: &Varying) -> bool {
    let Meaning::Builtin { builtin, .. } = later.meaning else { return false };
    if earlier.builtin() != Some(builtin)
        || earlier.declaration.point != later.declaration.point
        || earlier.declaration.stream != later.declaration.stream
        || earlier.declaration.span == later.declaration.span
    {
        return false;
    }
    if builtin == BuiltIn::BaryCoordKHR {
        let is_linear = |varying: &Varying| varying.declaration.modifiers.has(Modifiers::NO_PERSPECTIVE);
        return is_linear(earlier) == is_linear(later);
    }
    later.is_output()
}
