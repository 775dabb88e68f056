//! Wave operations from the few that naga reads: votes, ballots, sums, products, bitwise reductions and shuffles.

use spirv::{BuiltIn, Decoration, ExecutionModel, GroupOperation, Op, Scope, StorageClass};

use super::Survey;
use crate::ir::Operand::{self, Literal, Ref};
use crate::ir::{Builder, Id, Module, Rewritten};
use crate::syntax::ast::BinaryOp;
use crate::types::Scalar;
use crate::{Target, fold};

/// Rewrites wave operations.
pub struct Waves {
    /// The input that holds an invocation's lane, once there is one.
    lane_index: Option<Id>,
    /// naga reads the operations on quads only from WGSL.
    has_quads: bool,
}

impl Waves {
    /// Starts with the lane index that the shader itself reads, if it does.
    pub fn new(survey: &Survey, target: Target) -> Self {
        Self { lane_index: survey.builtin(BuiltIn::SubgroupLocalInvocationId), has_quads: target.is_wgsl() }
    }

    /// Rewrites one operation. Operand 0 of each is its scope.
    pub fn rewrite(&mut self, ir: &mut Builder, id: Id) -> Rewritten {
        use Op::*;
        let op = ir.op(id);
        Rewritten::As(match op {
            GroupNonUniformElect => elect(ir),
            GroupNonUniformAllEqual => all_equal(ir, ir.operand(id, 1)),
            GroupNonUniformBallotBitCount => {
                // The audit has seen to it that this counts a ballot as it was cast.
                let vote = ir.operand(ir.operand(id, 2), 1);
                count_lanes(ir, vote, ir.operands(id)[1])
            }
            GroupNonUniformQuadSwap | GroupNonUniformQuadBroadcast if self.has_quads && is_plain_quad(ir, id) => {
                exchange(ir, op, ir.operand(id, 1), Some(ir.operand(id, 2)))
            }
            GroupNonUniformQuadSwap => {
                // The directions 0, 1 and 2 flip the low bits 1, 2 and 3 of the lane.
                let mask = ir.with_number(IAdd, ir.operand(id, 2), 1.0);
                exchange(ir, GroupNonUniformShuffleXor, ir.operand(id, 1), Some(mask))
            }
            GroupNonUniformQuadBroadcast => {
                let own = self.own_lane(ir);
                let first_of_quad = ir.with_number(BitwiseAnd, own, (!3u32).into());
                let lane = ir.binary(BitwiseOr, first_of_quad, ir.operand(id, 2));
                exchange(ir, GroupNonUniformShuffle, ir.operand(id, 1), Some(lane))
            }
            GroupNonUniformLogicalAnd => reduce_as_bits(ir, id, GroupNonUniformBitwiseAnd),
            GroupNonUniformLogicalOr => reduce_as_bits(ir, id, GroupNonUniformBitwiseOr),
            GroupNonUniformLogicalXor => reduce_as_bits(ir, id, GroupNonUniformBitwiseXor),
            GroupNonUniformBroadcastFirst => exchange(ir, op, ir.operand(id, 1), None),
            GroupNonUniformShuffle
            | GroupNonUniformShuffleXor
            | GroupNonUniformShuffleUp
            | GroupNonUniformShuffleDown => exchange(ir, op, ir.operand(id, 1), Some(ir.operand(id, 2))),
            _ => return Rewritten::Kept,
        })
    }

    fn own_lane(&mut self, ir: &mut Builder) -> Id {
        let uint = ir.numeric(Scalar::U32, 1);
        let variable = *self.lane_index.get_or_insert_with(|| {
            let variable = ir.variable(StorageClass::Input, uint, None);
            ir.decorate(variable, Decoration::BuiltIn, &[BuiltIn::SubgroupLocalInvocationId as u32]);
            if ir.entry_points[0].model == ExecutionModel::Fragment {
                ir.decorate(variable, Decoration::Flat, &[]);
            }
            variable
        });
        ir.pure(Op::Load, uint, &[Ref(variable)])
    }
}

/// Whether an operation on a quad names its lane or its direction by a constant, as WGSL's do.
fn is_plain_quad(module: &Module, id: Id) -> bool {
    module.value(module.operand(id, 2)).is_some_and(|lane| lane < 4)
}

/// The first active lane is the one with none before it.
fn elect(ir: &mut Builder) -> Id {
    let every = ir.boolean(true);
    let before = count_lanes(ir, every, Literal(GroupOperation::ExclusiveScan as u32));
    ir.with_number(Op::IEqual, before, 0.0)
}

fn all_equal(ir: &mut Builder, value: Id) -> Id {
    let first = exchange(ir, Op::GroupNonUniformBroadcastFirst, value, None);
    let equal = fold::opcode(BinaryOp::Equal, ir.inst(value).scalar);
    let is_same = ir.binary(equal, value, first);
    wave_operation(ir, Op::GroupNonUniformAll, ir.type_of(is_same), &[Ref(is_same)])
}

/// A reduction of `bool`s as one of numbers.
fn reduce_as_bits(ir: &mut Builder, logical: Id, bitwise: Op) -> Id {
    let group_operation = ir.operands(logical)[1];
    let bits = ir.convert(ir.operand(logical, 2), Scalar::U32);
    let reduced = wave_operation(ir, bitwise, ir.type_of(bits), &[group_operation, Ref(bits)]);
    ir.convert(reduced, Scalar::Bool)
}

fn count_lanes(ir: &mut Builder, condition: Id, group_operation: Operand) -> Id {
    let one_or_zero = ir.convert(condition, Scalar::U32);
    wave_operation(ir, Op::GroupNonUniformIAdd, ir.type_of(one_or_zero), &[group_operation, Ref(one_or_zero)])
}

/// Another lane's value. A `bool` travels as a number.
fn exchange(ir: &mut Builder, op: Op, value: Id, lane: Option<Id>) -> Id {
    let scalar = ir.inst(value).scalar;
    let sent = ir.convert(value, scalar.stored());
    let mut operands = vec![Ref(sent)];
    if let Some(lane) = lane {
        operands.push(Ref(ir.convert(lane, Scalar::U32)));
    }
    let received = wave_operation(ir, op, ir.type_of(sent), &operands);
    ir.convert(received, scalar)
}

fn wave_operation(ir: &mut Builder, op: Op, ty: Id, operands: &[Operand]) -> Id {
    let scope = Ref(ir.uint(Scope::Subgroup as u32));
    ir.effect(op, ty, &[&[scope], operands].concat())
}
