//! Wave operations. A wave is a run of consecutive lanes, of which the active ones take part.

use spirv::{BuiltIn, GroupOperation, Op};

use super::Call;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::values::mark::DEFINED;
use crate::interpret::values::scalar::{Kind, convert, from_real, is_float, is_signed, to_real, wrap};
use crate::interpret::values::{Value, arithmetic};
use crate::intrinsics::Wave;
use crate::syntax::ast::BinaryOp;

/// A way to join the values of several lanes.
#[derive(Clone, Copy)]
struct Join {
    /// The instruction for floats, which stands for those of integers too.
    op: Op,
    kind: Kind,
}

impl Join {
    const ALL: Self = Self { op: Op::GroupNonUniformBitwiseAnd, kind: Kind::Bool };
    const ANY: Self = Self { op: Op::GroupNonUniformBitwiseOr, kind: Kind::U32 };
    const COUNT: Self = Self { op: Op::GroupNonUniformFAdd, kind: Kind::U32 };

    /// What no lanes give. A minimum and a maximum always have a lane.
    fn identity(self) -> u64 {
        match self.op {
            Op::GroupNonUniformFMul => convert(Kind::U32, self.kind, 1),
            Op::GroupNonUniformBitwiseAnd => wrap(self.kind, u64::MAX),
            _ => 0,
        }
    }

    fn apply(self, a: u64, b: u64) -> u64 {
        let kind = self.kind;
        if is_float(kind) {
            let (x, y) = (to_real(kind, a), to_real(kind, b));
            let real = match self.op {
                Op::GroupNonUniformFMul => x * y,
                Op::GroupNonUniformFMin => x.min(y),
                Op::GroupNonUniformFMax => x.max(y),
                _ => x + y,
            };
            return from_real(kind, real);
        }
        let is_less = if is_signed(kind) { (a as i64) < b as i64 } else { a < b };
        match self.op {
            Op::GroupNonUniformFMul => wrap(kind, a.wrapping_mul(b)),
            Op::GroupNonUniformFMin if is_less => a,
            Op::GroupNonUniformFMax if !is_less => a,
            Op::GroupNonUniformFMin | Op::GroupNonUniformFMax => b,
            Op::GroupNonUniformBitwiseAnd => a & b,
            Op::GroupNonUniformBitwiseOr => a | b,
            Op::GroupNonUniformBitwiseXor => a ^ b,
            _ => wrap(kind, a.wrapping_add(b)),
        }
    }
}

/// The active lanes of one wave.
struct Members {
    /// The positions of all of them.
    all: std::ops::Range<usize>,
    /// The positions of those that take part, which helper lanes do not.
    voters: Vec<usize>,
}

impl Machine<'_> {
    /// The index or the count of lanes or of waves.
    pub(super) fn wave_builtin(&mut self, builtin: BuiltIn, call: &Call) -> Run<Value> {
        let size = self.wave_size;
        let of_lane = |number: &dyn Fn(usize) -> usize| {
            Ok(Value::of_cell(self.mask.active.iter().map(|&lane| number(lane) as u64).collect()))
        };
        match builtin {
            BuiltIn::SubgroupLocalInvocationId => of_lane(&|lane| lane % size),
            BuiltIn::SubgroupSize => of_lane(&|_| size),
            BuiltIn::SubgroupId => of_lane(&|lane| lane / size),
            BuiltIn::NumSubgroups => of_lane(&|_| self.mask.count().div_ceil(size)),
            _ => Err(self.unsupported(call.span, "ray tracing")),
        }
    }

    /// A wave or a quad operation.
    pub(super) fn wave(&mut self, op: Wave, call: &Call) -> Run<Value> {
        let size = self.wave_size;
        // Only `WaveIsFirstLane` has no argument.
        let Some(first) = call.args.first() else {
            let lanes_before = self.scan(&Value::uniform(&[1], self.mask.width()), Join::COUNT, None);
            return Ok(lanes_before.map(|count| u64::from(count == 0)));
        };
        let value = &first.value;
        let second = call.args.get(1).map(|arg| &arg.value);
        if let Some(second) = second {
            self.require_defined(second, call.span, "chooses a lane")?;
        }
        let chosen = |at: usize| second.map_or(0, |second| second.get(0, at) as usize);
        Ok(match op {
            Wave::Plain(Op::GroupNonUniformAny) => self.reduce(value, Join::ANY),
            Wave::Plain(Op::GroupNonUniformAll) => self.reduce(value, Join::ALL),
            Wave::Plain(Op::GroupNonUniformBallot) => self.ballot(value),
            Wave::Plain(Op::GroupNonUniformShuffle) => {
                self.read_lanes(value, call, |at, lane| (chosen(at) < size).then(|| lane / size * size + chosen(at)))
            }
            Wave::Plain(_) => self.first_of_wave(value),
            Wave::AllEqual => {
                let same = arithmetic::binary(BinaryOp::Equal, first.kind, self.first_of_wave(value), value);
                self.reduce(&same, Join::ALL)
            }
            Wave::Match => self.matching_lanes(value),
            Wave::CountBits(GroupOperation::Reduce) => self.reduce(value, Join::COUNT),
            Wave::CountBits(_) | Wave::MultiPrefixCountBits => self.scan(value, Join::COUNT, second),
            Wave::Arithmetic(ops, operation) => {
                let join = Join { op: ops.0, kind: first.kind };
                let mut joined = if operation == GroupOperation::Reduce {
                    self.reduce(value, join)
                } else {
                    self.scan(value, join, second)
                };
                self.jitter(&mut joined, first.kind, false);
                joined
            }
            Wave::QuadSwap(direction) => self.read_quad(value, call, |_, own| own ^ (direction as usize + 1)),
            Wave::QuadLane => self.read_quad(value, call, |at, _| chosen(at) & 3),
            Wave::QuadVote(vote) => {
                let op = if vote == Op::LogicalOr { BinaryOp::Or } else { BinaryOp::And };
                (1..4).fold(value.clone(), |votes, distance| {
                    let other = self.read_quad(value, call, |_, own| own ^ distance);
                    arithmetic::binary(op, Kind::Bool, votes, &other)
                })
            }
        })
    }

    fn waves(&self) -> Vec<Members> {
        let mut waves = Vec::new();
        let mut start = 0;
        for lanes in self.mask.active.chunk_by(|a, b| a / self.wave_size == b / self.wave_size) {
            let all = start..start + lanes.len();
            let voters = all.clone().filter(|&at| self.helpers_join_waves || !self.is_helper(at)).collect();
            start = all.end;
            waves.push(Members { all, voters });
        }
        waves
    }

    fn lane_in_wave(&self, at: usize) -> usize {
        self.mask.active[at] % self.wave_size
    }

    /// Joins one cell of `value` over the positions `sources`, and writes that to `result` at the positions `targets`.
    fn join(
        value: &Value,
        cell: usize,
        join: Join,
        sources: &[usize],
        targets: std::ops::Range<usize>,
        result: &mut Value,
    ) {
        let bits = sources.iter().map(|&at| value.get(cell, at)).reduce(|a, b| join.apply(a, b));
        let mark = sources.iter().map(|&at| value.mark(cell, at)).max().unwrap_or(DEFINED);
        for at in targets {
            result.set(cell, at, bits.unwrap_or(join.identity()));
            result.set_mark(cell, at, mark);
        }
    }

    fn reduce(&self, value: &Value, join: Join) -> Value {
        let mut result = Value::zeros(value.cells(), value.width);
        for wave in self.waves() {
            for cell in 0..value.cells() {
                Self::join(value, cell, join, &wave.voters, wave.all.clone(), &mut result);
            }
        }
        result
    }

    /// Joins the lanes before each, or those of them that are in its `partition`.
    fn scan(&self, value: &Value, join: Join, partition: Option<&Value>) -> Value {
        let mut result = Value::zeros(value.cells(), value.width);
        for wave in self.waves() {
            for at in wave.all {
                let is_in_partition = |other: usize| {
                    let lane = self.lane_in_wave(other);
                    partition.is_none_or(|masks| masks.get(lane / 32, at) >> (lane % 32) & 1 == 1)
                };
                let before: Vec<_> =
                    wave.voters.iter().copied().filter(|&other| other < at && is_in_partition(other)).collect();
                for cell in 0..value.cells() {
                    Self::join(value, cell, join, &before, at..at + 1, &mut result);
                }
            }
        }
        result
    }

    fn first_of_wave(&self, value: &Value) -> Value {
        let mut sources = Vec::with_capacity(value.width);
        for wave in self.waves() {
            sources.resize(wave.all.end, wave.voters.first().copied().unwrap_or(wave.all.start));
        }
        value.narrow(&sources)
    }

    /// For each position, a `uint4` with only its own lane's bit.
    fn own_bits(&self) -> Value {
        let mut bits = Value::zeros(4, self.mask.width());
        for at in 0..bits.width {
            let lane = self.lane_in_wave(at);
            bits.set(lane / 32, at, 1 << (lane % 32));
        }
        bits
    }

    fn ballot(&self, votes: &Value) -> Value {
        self.reduce(&self.own_bits().zip(&votes.repeat(4), |bit, vote| bit * vote), Join::ANY)
    }

    fn matching_lanes(&self, value: &Value) -> Value {
        let own_bits = self.own_bits();
        let lanes: Vec<_> = (0..value.width).map(|at| value.lane(at)).collect();
        let mut result = Value::zeros(4, value.width);
        for wave in self.waves() {
            let mark = wave.voters.iter().map(|&at| value.any_mark(at)).max().unwrap_or(DEFINED);
            for at in wave.all {
                let matching: Vec<_> = wave.voters.iter().copied().filter(|&other| lanes[other] == lanes[at]).collect();
                for cell in 0..4 {
                    Self::join(&own_bits, cell, Join::ANY, &matching, at..at + 1, &mut result);
                }
                result.taint(at, mark);
            }
        }
        result
    }
}
