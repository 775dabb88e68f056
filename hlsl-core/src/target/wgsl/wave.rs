//! Operations across a wave or a quad, of which the rewrites for wgpu have left only these.

use spirv::{GroupOperation, Op};

use super::Writer;
use super::expression::Expr;
use crate::Target;
use crate::ir::{Id, Inst, opcode};

impl Writer<'_> {
    /// Writes one. Its first operand is its scope.
    pub(super) fn wave(&mut self, id: Id) {
        let module = self.module;
        let Some(function) = self.wave_function(id) else { return self.refuse_operation() };
        self.enable_waves();
        let Inst { op, scalar, lanes, .. } = *module.inst(id);
        let working = match op {
            Op::GroupNonUniformSMin | Op::GroupNonUniformSMax => scalar.signed(),
            Op::GroupNonUniformUMin | Op::GroupNonUniformUMax => scalar.unsigned(),
            _ => scalar,
        };
        let count = if op == Op::GroupNonUniformQuadSwap { 1 } else { 2 };
        let mut arguments = Vec::new();
        for (position, operand) in module.references(id).skip(1).take(count).enumerate() {
            arguments.push(match position {
                0 if working != scalar => self.value_as(operand, working),
                // A browser refuses a constant lane that no wave has.
                1 if module.value(operand).is_some_and(|lane| lane >= 128) => {
                    let lane = self.value(operand);
                    self.in_temporary("var", &lane)
                }
                _ => self.value(operand),
            });
        }
        let mut result = Expr::call(&function, &arguments);
        if working != scalar {
            result = self.converted(result, scalar, lanes);
        }
        self.define_effect(id, result);
    }

    /// Browsers need a directive for waves, and naga refuses it.
    pub(super) fn enable_waves(&mut self) {
        if self.target == Target::WebGpu {
            self.enable("subgroups");
        }
    }

    fn wave_function(&self, id: Id) -> Option<String> {
        use Op::*;
        let module = self.module;
        let op = module.op(id);
        let operation = match op {
            GroupNonUniformQuadBroadcast => return Some("quadBroadcast".to_owned()),
            GroupNonUniformQuadSwap => {
                let direction = module.value(module.operand(id, 2))?;
                return Some(format!("quadSwap{}", ["X", "Y", "Diagonal"].get(direction as usize)?));
            }
            GroupNonUniformAll => "All",
            GroupNonUniformAny => "Any",
            GroupNonUniformBallot => "Ballot",
            GroupNonUniformBroadcastFirst => "BroadcastFirst",
            GroupNonUniformShuffle => "Shuffle",
            GroupNonUniformShuffleXor => "ShuffleXor",
            GroupNonUniformShuffleUp => "ShuffleUp",
            GroupNonUniformShuffleDown => "ShuffleDown",
            GroupNonUniformIAdd | GroupNonUniformFAdd => "Add",
            GroupNonUniformIMul | GroupNonUniformFMul => "Mul",
            GroupNonUniformSMin | GroupNonUniformUMin | GroupNonUniformFMin => "Min",
            GroupNonUniformSMax | GroupNonUniformUMax | GroupNonUniformFMax => "Max",
            GroupNonUniformBitwiseAnd => "And",
            GroupNonUniformBitwiseOr => "Or",
            GroupNonUniformBitwiseXor => "Xor",
            _ => return None,
        };
        let mut scan = "";
        if opcode::is_wave_arithmetic(op) {
            match GroupOperation::from_u32(module.operands(id)[1].word())? {
                GroupOperation::InclusiveScan => scan = "Inclusive",
                GroupOperation::ExclusiveScan => scan = "Exclusive",
                _ => {}
            }
        }
        Some(format!("subgroup{scan}{operation}"))
    }
}
