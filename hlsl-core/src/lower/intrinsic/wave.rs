//! Wave and quad operations. They depend on which invocations get to them, so they are never merged, moved or dropped.

use spirv::{BuiltIn, Capability, GroupOperation, Op, Scope};

use super::Call;
use crate::collect::CollectVec;
use crate::intrinsics::Wave;
use crate::ir::Id;
use crate::ir::Operand::{self, Literal, Ref};
use crate::lower::Lowerer;
use crate::lower::value::Value;
use crate::types::{Scalar, TypeId};
use crate::{Stage, Target};

/// The directions of `OpGroupNonUniformQuadSwap`.
const HORIZONTAL: u32 = 0;
const VERTICAL: u32 = 1;

/// The stages that have a built-in variable which an intrinsic reads.
fn stages_with(builtin: BuiltIn) -> &'static [Stage] {
    use BuiltIn::*;
    use Stage::{Amplification, AnyHit, Callable, ClosestHit, Compute, Intersection, Mesh, Miss, RayGeneration};
    match builtin {
        SubgroupSize | SubgroupLocalInvocationId => Stage::ALL,
        SubgroupId | NumSubgroups => &[Compute, Mesh, Amplification],
        LaunchIdKHR | LaunchSizeKHR => &[RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable],
        WorldRayOriginKHR | WorldRayDirectionKHR | RayTminKHR | RayTmaxKHR | IncomingRayFlagsKHR => {
            &[Intersection, AnyHit, ClosestHit, Miss]
        }
        HitKindKHR => &[AnyHit, ClosestHit],
        _ => &[Intersection, AnyHit, ClosestHit],
    }
}

impl Lowerer<'_> {
    /// The `Wave*` and `Quad*` functions that are instructions.
    pub(super) fn wave(&mut self, op: Wave, call: &Call) -> Value {
        let boolean = self.ir.numeric(Scalar::Bool, 1);
        match op {
            Wave::Plain(op) if call.args.is_empty() => Value::Id(self.subgroup(op, boolean, &[])),
            Wave::Match => self.wave_match(call),
            _ => self.each_row(call, call.args.len(), |this, row| this.wave_row(op, row, boolean)),
        }
    }

    /// Reads the built-in variable that an intrinsic stands for, such as `WaveGetLaneIndex` or `RayTMin`.
    pub(super) fn system_value(&mut self, builtin: BuiltIn, ty: TypeId, call: &Call) -> Id {
        let id = self.read_builtin(builtin, ty);
        self.needs_stage(id, stages_with(builtin), &call.quoted_name());
        self.needs_subgroups(id);
        id
    }

    fn needs_subgroups(&mut self, id: Id) {
        self.needs_target(id, Target::Vulkan1_1, "a wave operation");
    }

    /// An instruction whose first operand is the scope of a wave.
    fn subgroup(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let mut all = vec![Ref(self.ir.uint(Scope::Subgroup as u32))];
        all.extend(operands);
        let id = self.ir.effect(op, ty, &all);
        self.needs_subgroups(id);
        id
    }

    fn ballot(&mut self, condition: Id) -> Id {
        let ty = self.ir.numeric(Scalar::U32, 4);
        self.subgroup(Op::GroupNonUniformBallot, ty, &[Ref(condition)])
    }

    fn count_ballot(&mut self, ballot: Id, operation: GroupOperation) -> Id {
        let ty = self.ir.numeric(Scalar::U32, 1);
        self.subgroup(Op::GroupNonUniformBallotBitCount, ty, &[Literal(operation as u32), Ref(ballot)])
    }

    /// `which` is the lane of a broadcast, or the direction of a swap.
    fn quad(&mut self, op: Op, value: Id, which: u32) -> Id {
        self.shader.has_quads = true;
        let which = self.ir.uint(which);
        self.subgroup(op, self.ir.type_of(value), &[Ref(value), Ref(which)])
    }

    /// The lanes that match in every row.
    fn wave_match(&mut self, call: &Call) -> Value {
        let rows = self.rows(&call.args[0].value, call.args[0].ty);
        let ty = self.value_type(call.result);
        let mut matching = Value::Undefined;
        for row in rows {
            let mut mask = self.ir.ordered(Op::GroupNonUniformPartitionEXT, ty, &[Ref(row)]);
            self.needs_subgroups(mask);
            if let Value::Id(earlier) = matching {
                mask = self.ir.binary(Op::BitwiseAnd, earlier, mask);
            }
            matching = Value::Id(mask);
        }
        matching
    }

    fn wave_row(&mut self, op: Wave, args: &[Id], boolean: Id) -> Id {
        let value = args[0];
        let ty = self.ir.type_of(value);
        let mut operands = args.iter().map(|&arg| Ref(arg)).collect_vec();
        match op {
            Wave::Plain(Op::GroupNonUniformBallot) => self.ballot(value),
            Wave::Plain(op) => self.subgroup(op, ty, &operands),
            Wave::Arithmetic(ops, operation) => {
                operands.insert(0, Literal(operation as u32));
                let id = self.subgroup(ops.of(self.ir.inst(value).scalar), ty, &operands);
                let has_mask = args.len() > 1;
                if has_mask {
                    self.ir.require(id, Capability::GroupNonUniformPartitionedEXT);
                }
                id
            }
            Wave::CountBits(operation) => {
                let ballot = self.ballot(value);
                self.count_ballot(ballot, operation)
            }
            Wave::MultiPrefixCountBits => {
                let ballot = self.ballot(value);
                let within_mask = self.ir.binary(Op::BitwiseAnd, ballot, args[1]);
                self.count_ballot(within_mask, GroupOperation::ExclusiveScan)
            }
            Wave::QuadSwap(direction) => self.quad(Op::GroupNonUniformQuadSwap, value, direction),
            Wave::QuadLane => self.read_quad_lane(value, args[1]),
            Wave::QuadVote(connective) => self.quad_vote(value, connective, boolean),
            Wave::AllEqual | Wave::Match => self.all_equal(value, boolean),
        }
    }

    /// HLSL has a result for each component, where SPIR-V has one for the vector.
    fn all_equal(&mut self, vector: Id, boolean: Id) -> Id {
        let mut results = Vec::new();
        for lane in 0..u32::from(self.ir.inst(vector).lanes) {
            let scalar = self.ir.extract(vector, lane);
            results.push(self.subgroup(Op::GroupNonUniformAllEqual, boolean, &[Ref(scalar)]));
        }
        self.ir.join(&results)
    }

    /// `QuadAny` or `QuadAll`. Without their extension, the vote is joined with its neighbours'.
    fn quad_vote(&mut self, mut vote: Id, connective: Op, boolean: Id) -> Id {
        if self.allows("SPV_KHR_quad_control") {
            self.shader.has_quads = true;
            let op = match connective {
                Op::LogicalOr => Op::GroupNonUniformQuadAnyKHR,
                _ => Op::GroupNonUniformQuadAllKHR,
            };
            let id = self.ir.effect(op, boolean, &[Ref(vote)]);
            self.needs_subgroups(id);
            return id;
        }
        for direction in [HORIZONTAL, VERTICAL] {
            let neighbour = self.quad(Op::GroupNonUniformQuadSwap, vote, direction);
            vote = self.ir.binary(connective, vote, neighbour);
        }
        vote
    }

    /// Vulkan wants a constant lane. For any other, all four are read.
    fn read_quad_lane(&mut self, value: Id, lane: Id) -> Id {
        if let Some(known) = self.ir.value(lane) {
            return self.quad(Op::GroupNonUniformQuadBroadcast, value, known as u32 % 4);
        }
        let all = [0, 1, 2, 3].map(|which| self.quad(Op::GroupNonUniformQuadBroadcast, value, which));
        let mut chosen = all[0];
        for (which, &candidate) in all.iter().enumerate().skip(1) {
            let is_this = self.ir.with_number(Op::IEqual, lane, which as f64);
            chosen = self.ir.select(is_this, candidate, chosen);
        }
        chosen
    }
}
