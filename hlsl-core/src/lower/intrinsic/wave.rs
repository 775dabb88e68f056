//! Wave and quad operations. They depend on which invocations get to them, so they are never merged, moved or dropped.

use spirv::{BuiltIn, Capability, GroupOperation, Op, Scope};

use super::Call;
use crate::Target;
use crate::intrinsics::Wave;
use crate::ir::Id;
use crate::ir::Operand::{self, Literal, Ref};
use crate::lower::Lowerer;
use crate::lower::value::Value;
use crate::types::{Scalar, TypeId};

impl Lowerer<'_> {
    fn group(&mut self, op: Op, ty: Id, operands: &[Operand]) -> Id {
        let scope = Ref(self.ir.uint(Scope::Subgroup as u32));
        let id = self.ir.effect(op, ty, &[&[scope], operands].concat());
        self.needs_target(id, Target::Vulkan1_1, "a wave operation");
        id
    }

    fn ballot(&mut self, condition: Id) -> Id {
        let ty = self.ir.numeric(Scalar::U32, 4);
        self.group(Op::GroupNonUniformBallot, ty, &[Ref(condition)])
    }

    fn count_ballot(&mut self, ballot: Id, operation: GroupOperation) -> Id {
        let ty = self.ir.numeric(Scalar::U32, 1);
        self.group(Op::GroupNonUniformBallotBitCount, ty, &[Literal(operation as u32), Ref(ballot)])
    }

    fn quad(&mut self, op: Op, value: Id, which: u32) -> Id {
        self.shader.has_quads = true;
        let which = self.ir.uint(which);
        self.group(op, self.ir.type_of(value), &[Ref(value), Ref(which)])
    }

    pub(super) fn wave(&mut self, op: Wave, call: &Call) -> Value {
        let boolean = self.ir.numeric(Scalar::Bool, 1);
        match op {
            Wave::Plain(op) if call.args.is_empty() => Value::Id(self.group(op, boolean, &[])),
            Wave::Match => {
                let rows = self.rows(&call.args[0].value, call.args[0].ty);
                let (ty, mut all) = (self.value_type(call.result), None);
                for row in rows {
                    let mask = self.ir.ordered(Op::GroupNonUniformPartitionEXT, ty, &[Ref(row)]);
                    self.needs_target(mask, Target::Vulkan1_1, "a wave operation");
                    all = Some(all.map_or(mask, |all| self.ir.binary(Op::BitwiseAnd, all, mask)));
                }
                all.map_or(Value::Undefined, Value::Id)
            }
            _ => self.each_row(call, call.args.len(), |this, row| this.wave_row(op, row, boolean)),
        }
    }

    fn wave_row(&mut self, op: Wave, args: &[Id], boolean: Id) -> Id {
        let (value, ty) = (args[0], self.ir.type_of(args[0]));
        let operands: Vec<_> = args.iter().map(|&arg| Ref(arg)).collect();
        match op {
            Wave::Plain(Op::GroupNonUniformBallot) => self.ballot(value),
            Wave::Plain(op) => self.group(op, ty, &operands),
            Wave::Arithmetic(ops, operation) => {
                let id = self.group(
                    ops.of(self.ir.inst(value).scalar),
                    ty,
                    &[&[Literal(operation as u32)], &operands[..]].concat(),
                );
                if args.len() > 1 {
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
                let within = self.ir.binary(Op::BitwiseAnd, ballot, args[1]);
                self.count_ballot(within, GroupOperation::ExclusiveScan)
            }
            Wave::QuadSwap(direction) => self.quad(Op::GroupNonUniformQuadSwap, value, direction),
            Wave::QuadLane => self.quad_lane(value, args[1]),
            Wave::QuadVote(join) if self.allows("SPV_KHR_quad_control") => {
                self.shader.has_quads = true;
                let op =
                    if join == Op::LogicalOr { Op::GroupNonUniformQuadAnyKHR } else { Op::GroupNonUniformQuadAllKHR };
                let id = self.ir.effect(op, boolean, &operands);
                self.needs_target(id, Target::Vulkan1_1, "a wave operation");
                id
            }
            Wave::QuadVote(join) => (0..2).fold(value, |vote, direction| {
                let other = self.quad(Op::GroupNonUniformQuadSwap, vote, direction);
                self.ir.binary(join, vote, other)
            }),
            Wave::AllEqual | Wave::Match => {
                self.each_lane(args, |this, lane| this.group(Op::GroupNonUniformAllEqual, boolean, &[Ref(lane[0])]))
            }
        }
    }

    /// Vulkan wants a constant lane. For any other, all four are read.
    fn quad_lane(&mut self, value: Id, lane: Id) -> Id {
        if let Some(known) = self.ir.value(lane) {
            return self.quad(Op::GroupNonUniformQuadBroadcast, value, known as u32 & 3);
        }
        let all = [0, 1, 2, 3].map(|which| self.quad(Op::GroupNonUniformQuadBroadcast, value, which));
        (1..4).fold(all[0], |chosen, which: u8| {
            let is_this = self.ir.with_number(Op::IEqual, lane, which.into());
            self.ir.select(is_this, all[usize::from(which)], chosen)
        })
    }

    /// The built-in variables that intrinsics read, each with the stages that have it.
    pub(super) fn system_value(&mut self, builtin: BuiltIn, ty: TypeId, name: &str) -> Id {
        use BuiltIn::*;

        use crate::Stage::{self, Amplification, AnyHit, ClosestHit, Compute, Intersection, Mesh, Miss};
        let id = self.read_builtin(builtin, ty);
        let stages = match builtin {
            SubgroupSize | SubgroupLocalInvocationId => Stage::ALL,
            SubgroupId | NumSubgroups => &[Compute, Mesh, Amplification],
            LaunchIdKHR | LaunchSizeKHR => &Stage::ALL[Stage::RayGeneration as usize..],
            WorldRayOriginKHR | WorldRayDirectionKHR | RayTminKHR | RayTmaxKHR | IncomingRayFlagsKHR => {
                &[Intersection, AnyHit, ClosestHit, Miss]
            }
            HitKindKHR => &[AnyHit, ClosestHit],
            _ => &[Intersection, AnyHit, ClosestHit],
        };
        self.needs_stage(id, stages, &format!("`{name}`"));
        self.needs_target(id, Target::Vulkan1_1, "a wave operation");
        id
    }
}
