//! Functions on the bits of numbers. Vulkan counts and finds bits in 32-bit integers only.

use spirv::{GlslStd450Op as Glsl, Op};

use super::Call;
use crate::intrinsics::Bits;
use crate::ir::Id;
use crate::ir::Operand::Ref;
use crate::lower::Lowerer;
use crate::lower::value::Value;
use crate::types::Scalar;

impl Lowerer<'_> {
    pub(super) fn bits(&mut self, op: Bits, call: &Call) -> Value {
        let result = call.result_scalar();
        if op == Bits::SplitDouble {
            for half in 0..2 {
                let value =
                    self.each_row(call, 1, |this, row| this.each_lane(row, |this, lane| this.halves(lane[0])[half]));
                self.give(call.args.get(1 + half), value);
            }
            return Value::Undefined;
        }
        self.each_row(call, call.args.len(), |this, row| match op {
            Bits::JoinDouble => this.each_lane(row, |this, lane| {
                let pair = this.ir.join(lane);
                this.ir.bitcast(pair, Scalar::F64)
            }),
            Bits::FromHalf => this.each_lane(row, |this, lane| {
                let ty = this.ir.numeric(Scalar::F32, 2);
                let pair = this.ir.glsl(Glsl::UnpackHalf2x16, ty, lane);
                this.ir.extract(pair, 0)
            }),
            Bits::ToHalf => this.each_lane(row, |this, lane| {
                let (zero, ty) = (this.ir.number_like(lane[0], 0.0), this.ir.numeric(Scalar::U32, 1));
                let pair = this.ir.join(&[lane[0], zero]);
                this.ir.glsl(Glsl::PackHalf2x16, ty, &[pair])
            }),
            Bits::Count | Bits::FirstHigh | Bits::FirstLow | Bits::Reverse => match call.scalar().machine().bits() {
                64 => this.each_lane(row, |this, lane| this.wide_bits(op, lane[0])),
                _ => this.narrow_bits(op, row[0]),
            },
            Bits::AddUint64 => this.add_pairs(row[0], row[1]),
            Bits::Msad4 => this.masked_differences(row[0], row[1], row[2]),
            Bits::Dot4Add => {
                let [a, b] = [row[0], row[1]].map(|packed| this.bytes(packed, result.is_signed()));
                let product = this.dot(a, b);
                this.add(product, row[2])
            }
            Bits::Unpack => {
                let bytes = this.bytes(row[0], result.is_signed());
                this.ir.convert(bytes, result)
            }
            Bits::Pack(range) => this.pack_bytes(row[0], range),
            Bits::Cast | Bits::SplitDouble => this.ir.bitcast(row[0], result),
        })
    }

    pub(super) fn each_lane(&mut self, vectors: &[Id], mut work: impl FnMut(&mut Self, &[Id]) -> Id) -> Id {
        let count = u32::from(self.ir.inst(vectors[0]).lanes);
        let lane = |at| {
            let scalars: Vec<_> = vectors.iter().map(|&vector| self.ir.extract(vector, at)).collect();
            work(self, &scalars)
        };
        let results: Vec<_> = (0..count).map(lane).collect();
        self.ir.join(&results)
    }

    /// The low and the high word of a 64-bit scalar.
    pub(super) fn halves(&mut self, wide: Id) -> [Id; 2] {
        let pair = self.ir.bitcast(wide, Scalar::U32);
        [0, 1].map(|at| self.ir.extract(pair, at))
    }

    fn narrow_bits(&mut self, op: Bits, value: Id) -> Id {
        let scalar = self.ir.inst(value).scalar;
        let keeps_sign = op == Bits::FirstHigh && scalar.is_signed();
        let word = if keeps_sign { value } else { self.ir.bitcast(value, scalar.unsigned()) };
        let word = self.ir.convert(word, Scalar::U32);
        let ty = self.ir.type_of(word);
        match op {
            Bits::Count => self.ir.pure(Op::BitCount, ty, &[Ref(word)]),
            Bits::FirstLow => self.ir.math(Glsl::FindILsb, &[word]),
            Bits::FirstHigh => self.ir.math(if keeps_sign { Glsl::FindSMsb } else { Glsl::FindUMsb }, &[word]),
            _ => {
                let reversed = self.ir.pure(Op::BitReverse, ty, &[Ref(word)]);
                let lowered = self.ir.with_number(Op::ShiftRightLogical, reversed, (32 - scalar.bits()).into());
                self.ir.convert(lowered, scalar)
            }
        }
    }

    fn wide_bits(&mut self, op: Bits, mut value: Id) -> Id {
        let scalar = self.ir.inst(value).scalar;
        if op == Bits::FirstHigh && scalar.is_signed() {
            let signs = self.ir.with_number(Op::ShiftRightArithmetic, value, 63.0);
            value = self.ir.binary(Op::BitwiseXor, value, signs);
        }
        let [low, high] = self.halves(value).map(|half| self.narrow_bits(op, half));
        // A bit that is not found is all ones, and stays so when 32 is or-ed in.
        let raised = self.ir.with_number(Op::BitwiseOr, high, 32.0);
        match op {
            Bits::Count => self.add(low, high),
            Bits::FirstLow => self.ir.math(Glsl::UMin, &[low, raised]),
            Bits::FirstHigh => self.ir.math(Glsl::SMax, &[low, raised]),
            _ => {
                let swapped = self.ir.join(&[high, low]);
                self.ir.bitcast(swapped, scalar)
            }
        }
    }

    fn add_pairs(&mut self, a: Id, b: Id) -> Id {
        let sum = self.add(a, b);
        let wrapped = self.ir.binary(Op::ULessThan, sum, a);
        let (carry, zero) = (self.ir.convert(wrapped, Scalar::U32), self.ir.uint(0));
        let carries = self.ir.gather(&[(zero, 0), (carry, 0), (zero, 0), (carry, 2)][..self.ir.inst(a).lanes.into()]);
        self.add(sum, carries)
    }

    fn lane_numbers(&mut self, scalar: Scalar, numbers: [u64; 4]) -> Id {
        let constants = numbers.map(|number| self.ir.constant(scalar, number));
        self.ir.join(&constants)
    }

    /// A word's four bytes, the lowest first.
    fn bytes(&mut self, word: Id, signed: bool) -> Id {
        let scalar = if signed { Scalar::I32 } else { Scalar::U32 };
        let word = self.ir.bitcast(word, scalar);
        let (copies, distances) = (self.ir.splat(word, 4), self.lane_numbers(scalar, [24, 16, 8, 0]));
        let raised = self.ir.binary(Op::ShiftLeftLogical, copies, distances);
        self.ir.with_number(if signed { Op::ShiftRightArithmetic } else { Op::ShiftRightLogical }, raised, 24.0)
    }

    fn pack_bytes(&mut self, values: Id, range: Option<(i16, i16)>) -> Id {
        let values = range.map_or(values, |(low, high)| self.clamp(values, low.into(), high.into()));
        let values = self.ir.convert(values, Scalar::U32);
        let (bytes, distances) =
            (self.ir.with_number(Op::BitwiseAnd, values, 255.0), self.lane_numbers(Scalar::U32, [0, 8, 16, 24]));
        let placed = self.ir.binary(Op::ShiftLeftLogical, bytes, distances);
        self.reduce_lanes(placed, |this, a, b| this.ir.binary(Op::BitwiseOr, a, b))
    }

    /// `msad4`: the reference against the source at four byte offsets, leaving out the reference's zero bytes.
    fn masked_differences(&mut self, reference: Id, source: Id, totals: Id) -> Id {
        let reference = self.bytes(reference, false);
        let (counts, zero) = (self.ir.convert(reference, Scalar::Bool), self.ir.number_like(reference, 0.0));
        let words = [0, 1].map(|at| self.ir.extract(source, at)).map(|word| self.bytes(word, false));
        let sums = [0, 1, 2, 3].map(|offset: u32| {
            let window =
                self.ir.gather(&[0, 1, 2, 3].map(|at| (words[((offset + at) / 4) as usize], (offset + at) % 4)));
            let difference = self.ir.binary(Op::ISub, reference, window);
            let difference = self.ir.bitcast(difference, Scalar::I32);
            let distance = self.ir.math(Glsl::SAbs, &[difference]);
            let distance = self.ir.bitcast(distance, Scalar::U32);
            let counted = self.ir.select(counts, distance, zero);
            self.reduce_lanes(counted, Self::add)
        });
        let sums = self.ir.join(&sums);
        self.add(totals, sums)
    }
}
