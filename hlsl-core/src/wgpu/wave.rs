//! Wave operations from the few that naga reads: votes, ballots, sums, products, bitwise reductions and shuffles.

use spirv::{BuiltIn, Decoration, ExecutionModel, GroupOperation, Op, Scope, StorageClass};

use super::Adapter;
use crate::ir::Operand::{self, Literal, Ref};
use crate::ir::{Id, Rewritten};
use crate::types::Scalar;

impl Adapter<'_> {
    pub(super) fn wave(&mut self, id: Id) -> Rewritten {
        let (op, operands) = (self.ir.op(id), self.ir.operands(id).to_vec());
        let operand = |at: usize| operands[at].id();
        Rewritten::As(match op {
            Op::GroupNonUniformAll | Op::GroupNonUniformAny | Op::GroupNonUniformBallot => return Rewritten::Kept,
            Op::GroupNonUniformElect => {
                let every = self.ir.boolean(true);
                let before = self.count_lanes(every, Literal(GroupOperation::ExclusiveScan as u32));
                self.ir.with_number(Op::IEqual, before, 0.0)
            }
            Op::GroupNonUniformAllEqual => {
                let (value, scalar) = (operand(1), self.ir.inst(operand(1)).scalar);
                let first = self.exchange(Op::GroupNonUniformBroadcastFirst, value, None);
                let equal = crate::fold::opcode(crate::syntax::ast::BinaryOp::Equal, scalar);
                let is_same = self.ir.binary(equal, value, first);
                self.group(Op::GroupNonUniformAll, is_same, &[Ref(is_same)])
            }
            // The audit has seen to it that this counts a ballot as it was cast.
            Op::GroupNonUniformBallotBitCount => self.count_lanes(self.ir.operand(operand(2), 1), operands[1]),
            Op::GroupNonUniformQuadSwap => {
                let mask = self.ir.with_number(Op::IAdd, operand(2), 1.0);
                self.exchange(Op::GroupNonUniformShuffleXor, operand(1), Some(mask))
            }
            Op::GroupNonUniformQuadBroadcast => {
                let own = self.own_lane();
                let first = self.ir.with_number(Op::BitwiseAnd, own, (!3u32).into());
                let lane = self.ir.binary(Op::BitwiseOr, first, operand(2));
                self.exchange(Op::GroupNonUniformShuffle, operand(1), Some(lane))
            }
            Op::GroupNonUniformLogicalAnd | Op::GroupNonUniformLogicalOr | Op::GroupNonUniformLogicalXor => {
                let bitwise = match op {
                    Op::GroupNonUniformLogicalAnd => Op::GroupNonUniformBitwiseAnd,
                    Op::GroupNonUniformLogicalOr => Op::GroupNonUniformBitwiseOr,
                    _ => Op::GroupNonUniformBitwiseXor,
                };
                let bits = self.ir.convert(operand(2), Scalar::U32);
                let reduced = self.group(bitwise, bits, &[operands[1], Ref(bits)]);
                self.ir.convert(reduced, Scalar::Bool)
            }
            _ if matches!(operands[1], Ref(_)) => self.exchange(op, operand(1), operands.get(2).map(|it| it.id())),
            _ => return Rewritten::Kept,
        })
    }

    /// Its result has the type of `like`.
    fn group(&mut self, op: Op, like: Id, operands: &[Operand]) -> Id {
        let scope = Ref(self.ir.uint(Scope::Subgroup as u32));
        self.ir.effect(op, self.ir.type_of(like), &[&[scope], operands].concat())
    }

    fn count_lanes(&mut self, condition: Id, operation: Operand) -> Id {
        let one_or_none = self.ir.convert(condition, Scalar::U32);
        self.group(Op::GroupNonUniformIAdd, one_or_none, &[operation, Ref(one_or_none)])
    }

    /// Another lane's value. A `bool` travels as a number.
    fn exchange(&mut self, op: Op, value: Id, lane: Option<Id>) -> Id {
        let scalar = self.ir.inst(value).scalar;
        let sent = self.ir.convert(value, scalar.stored());
        let lane = lane.map(|lane| self.ir.convert(lane, Scalar::U32));
        let received = self.group(op, sent, &std::iter::once(sent).chain(lane).map(Ref).collect::<Vec<_>>());
        self.ir.convert(received, scalar)
    }

    fn own_lane(&mut self) -> Id {
        const INDEX: BuiltIn = BuiltIn::SubgroupLocalInvocationId;
        let uint = self.ir.numeric(Scalar::U32, 1);
        let variable = self.lane_index.or(self.builtin(INDEX)).unwrap_or_else(|| {
            let variable = self.ir.variable(StorageClass::Input, uint, None);
            self.ir.decorate(variable, Decoration::BuiltIn, &[INDEX as u32]);
            if self.model() == ExecutionModel::Fragment {
                self.ir.decorate(variable, Decoration::Flat, &[]);
            }
            variable
        });
        self.lane_index = Some(variable);
        self.ir.pure(Op::Load, uint, &[Ref(variable)])
    }
}
