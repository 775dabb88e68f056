//! What some parameters ask of their arguments beyond a type.

use crate::attribute::Attr;
use crate::check::Checker;
use crate::diagnostic::Code;
use crate::intrinsics::{Intrinsic, StageOp};
use crate::syntax::ast::Modifiers;
use crate::typed::{Argument, ExprId, ExprKind, Variable};

/// What an argument has to be.
#[derive(Clone, Copy)]
pub enum Requirement {
    Struct,
    GroupShared,
    NotInterpolated,
    Addressable,
}

impl Requirement {
    /// That of a declared function's parameter.
    pub fn of_parameter(param: &Variable) -> Option<Self> {
        if param.has(Modifiers::GROUPSHARED) {
            Some(Self::GroupShared)
        } else if param.annotations.has(Attr::ExtReference) {
            Some(Self::Addressable)
        } else {
            None
        }
    }

    fn message(self) -> &'static str {
        match self {
            Self::Struct => "what passes from one shader to another is a struct",
            Self::GroupShared => "this argument has to be in `groupshared` memory",
            Self::NotInterpolated => "only a `nointerpolation` input has a value at each vertex",
            Self::Addressable => "a `[[vk::ext_reference]]` argument has to be a variable, or a part of one",
        }
    }
}

impl Checker<'_> {
    /// Reports an argument that a built-in function cannot take.
    pub fn check_intrinsic_arguments(&mut self, intrinsic: Intrinsic, args: &[Argument]) {
        let Intrinsic::Stage(op) = intrinsic else { return };
        let (arg, requirement) = match (op, args) {
            (StageOp::TraceRay | StageOp::CallShader | StageOp::ReportHit, [.., data]) => (data, Requirement::Struct),
            (StageOp::AtVertex, [input, ..]) => (input, Requirement::NotInterpolated),
            _ => return,
        };
        self.require_argument(arg.expr, requirement);
    }

    /// Reports `arg` unless it meets the requirement.
    pub fn require_argument(&mut self, arg: ExprId, requirement: Requirement) {
        let is_met = match requirement {
            Requirement::Struct => self.types().structure(self.type_of(arg)).is_some(),
            Requirement::GroupShared => self.has_modifier(arg, Modifiers::GROUPSHARED),
            Requirement::NotInterpolated => self.has_modifier(arg, Modifiers::NO_INTERPOLATION),
            Requirement::Addressable => !self.is_computed_number(arg),
        };
        if !is_met && !self.type_of(arg).is_error() && !self.is_legacy() {
            self.error(Code::InvalidOperand, self.span_of(arg), requirement.message());
        }
    }

    /// Whether `expr` is, or is a part of, a variable or a member that is declared with `modifier`.
    fn has_modifier(&self, expr: ExprId, modifier: Modifiers) -> bool {
        match self.program[expr].kind {
            ExprKind::Local(local) => self.body.locals[local].has(modifier),
            ExprKind::Global(global) => self.program[global].variable.has(modifier),
            ExprKind::Field(base, index) => {
                let field = &self.types().fields(self.type_of(base))[index as usize];
                field.annotations.modifiers.has(modifier) || self.has_modifier(base, modifier)
            }
            ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) | ExprKind::Convert(base) => {
                self.has_modifier(base, modifier)
            }
            _ => false,
        }
    }

    fn is_computed_number(&self, expr: ExprId) -> bool {
        let is_computed = matches!(
            self.program[expr].kind,
            ExprKind::Constant(_)
                | ExprKind::Unary(..)
                | ExprKind::Binary(..)
                | ExprKind::Flatten(_)
                | ExprKind::Call(..)
        );
        is_computed && self.type_of(expr).is_numeric()
    }
}
