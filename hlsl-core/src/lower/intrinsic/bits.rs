//! Functions on the bits of numbers. Vulkan counts and finds bits in 32-bit integers only.

use spirv::{GlslStd450Op as Glsl, Op};

use super::{Call, number};
use crate::collect::CollectVec;
use crate::intrinsics::Bits;
use crate::ir::{Builder, Id, Lane};
use crate::lower::Lowerer;
use crate::lower::arithmetic::{add, clamp, dot, each_lane, reduce_lanes};
use crate::lower::idiom;
use crate::lower::value::Value;
use crate::types::Scalar;

impl Lowerer<'_> {
    /// `asuint`, `countbits`, the packing functions and their like.
    pub(super) fn bits(&mut self, op: Bits, call: &Call) -> Value {
        if op != Bits::SplitDouble {
            let (result, _) = number(call.result);
            return self.each_row(call, call.args.len(), |this, row| apply_to_row(&mut this.ir, op, row, result));
        }
        for (half, out) in call.args[1..].iter().enumerate() {
            let words =
                self.each_row(call, 1, |this, row| each_lane(&mut this.ir, row, |ir, lane| halves(ir, lane[0])[half]));
            self.write_out(out, words);
        }
        Value::Undefined
    }
}

fn apply_to_row(ir: &mut Builder, op: Bits, args: &[Id], result: Scalar) -> Id {
    match op {
        Bits::JoinDouble => each_lane(ir, args, |ir, words| {
            let pair = ir.join(words);
            ir.bitcast(pair, Scalar::F64)
        }),
        Bits::FromHalf => each_lane(ir, args, |ir, word| idiom::unpack_half(ir, word[0])),
        Bits::ToHalf => each_lane(ir, args, |ir, float| {
            let zero = ir.number_like(float[0], 0.0);
            let uint = ir.numeric(Scalar::U32, 1);
            let pair = ir.join(&[float[0], zero]);
            ir.glsl(Glsl::PackHalf2x16, uint, &[pair])
        }),
        Bits::Count | Bits::FirstHigh | Bits::FirstLow | Bits::Reverse => match ir.inst(args[0]).scalar.bits() {
            64 => each_lane(ir, args, |ir, lane| scan_64_bits(ir, op, lane[0])),
            _ => scan_word(ir, op, args[0]),
        },
        Bits::AddUint64 => add_with_carry(ir, args[0], args[1]),
        Bits::Msad4 => masked_differences(ir, args[0], args[1], args[2]),
        Bits::Dot4Add => {
            let a = unpack_bytes(ir, args[0], result.is_signed());
            let b = unpack_bytes(ir, args[1], result.is_signed());
            let product = dot(ir, a, b);
            add(ir, product, args[2])
        }
        Bits::Unpack => {
            let bytes = unpack_bytes(ir, args[0], result.is_signed());
            ir.convert(bytes, result)
        }
        Bits::Pack(None) => pack_bytes(ir, args[0]),
        Bits::Pack(Some((low, high))) => {
            let clamped = clamp(ir, args[0], low.into(), high.into());
            pack_bytes(ir, clamped)
        }
        Bits::Cast | Bits::SplitDouble => ir.bitcast(args[0], result),
    }
}

/// The low and the high word of a 64-bit scalar.
fn halves(ir: &mut Builder, wide: Id) -> [Id; 2] {
    let pair = ir.bitcast(wide, Scalar::U32);
    [ir.extract(pair, 0), ir.extract(pair, 1)]
}

/// Counts, finds or reverses the bits of integers that have at most 32.
fn scan_word(ir: &mut Builder, op: Bits, value: Id) -> Id {
    let scalar = ir.inst(value).scalar;
    let keeps_sign = op == Bits::FirstHigh && scalar.is_signed();
    let narrow = if keeps_sign { value } else { ir.bitcast(value, scalar.unsigned()) };
    let word = ir.convert(narrow, Scalar::U32);
    match op {
        Bits::Count => ir.unary(Op::BitCount, word),
        Bits::FirstLow => ir.math(Glsl::FindILsb, &[word]),
        Bits::FirstHigh if keeps_sign => ir.math(Glsl::FindSMsb, &[word]),
        Bits::FirstHigh => ir.math(Glsl::FindUMsb, &[word]),
        _ => {
            let reversed = ir.unary(Op::BitReverse, word);
            let lowered = ir.with_number(Op::ShiftRightLogical, reversed, (32 - scalar.bits()).into());
            ir.convert(lowered, scalar)
        }
    }
}

/// The same for one 64-bit integer, from the results for its two words.
fn scan_64_bits(ir: &mut Builder, op: Bits, mut value: Id) -> Id {
    let scalar = ir.inst(value).scalar;
    // In a negative number, `firstbithigh` finds the highest bit that is clear.
    if op == Bits::FirstHigh && scalar.is_signed() {
        let signs = ir.with_number(Op::ShiftRightArithmetic, value, 63.0);
        value = ir.binary(Op::BitwiseXor, value, signs);
    }
    let [low, high] = halves(ir, value).map(|word| scan_word(ir, op, word));
    // The position of a bit that is not found is all ones, and stays so when 32 is or-ed in.
    let high_position = ir.with_number(Op::BitwiseOr, high, 32.0);
    match op {
        Bits::Count => add(ir, low, high),
        Bits::FirstLow => ir.math(Glsl::UMin, &[low, high_position]),
        Bits::FirstHigh => ir.math(Glsl::SMax, &[low, high_position]),
        _ => {
            let swapped = ir.join(&[high, low]);
            ir.bitcast(swapped, scalar)
        }
    }
}

/// `AddUint64`: each two lanes are the low and the high word of one number.
fn add_with_carry(ir: &mut Builder, a: Id, b: Id) -> Id {
    let sum = add(ir, a, b);
    let wrapped = ir.binary(Op::ULessThan, sum, a);
    let carry = ir.convert(wrapped, Scalar::U32);
    let zero = ir.uint(0);
    let lanes = [Lane::scalar(zero), Lane::of(carry, 0), Lane::scalar(zero), Lane::of(carry, 2)];
    let carries = ir.gather(&lanes[..ir.inst(a).lanes.into()]);
    add(ir, sum, carries)
}

fn constant_vector(ir: &mut Builder, scalar: Scalar, numbers: [u64; 4]) -> Id {
    let constants = numbers.map(|number| ir.constant(scalar, number));
    ir.join(&constants)
}

/// A word's four bytes, the lowest first.
fn unpack_bytes(ir: &mut Builder, word: Id, is_signed: bool) -> Id {
    let scalar = if is_signed { Scalar::I32 } else { Scalar::U32 };
    let shift_right = if is_signed { Op::ShiftRightArithmetic } else { Op::ShiftRightLogical };
    let word = ir.bitcast(word, scalar);
    let copies = ir.splat(word, 4);
    let distances = constant_vector(ir, scalar, [24, 16, 8, 0]);
    let raised = ir.binary(Op::ShiftLeftLogical, copies, distances);
    ir.with_number(shift_right, raised, 24.0)
}

/// A word of the low bytes of four integers.
fn pack_bytes(ir: &mut Builder, values: Id) -> Id {
    let words = ir.convert(values, Scalar::U32);
    let bytes = ir.with_number(Op::BitwiseAnd, words, 255.0);
    let distances = constant_vector(ir, Scalar::U32, [0, 8, 16, 24]);
    let placed = ir.binary(Op::ShiftLeftLogical, bytes, distances);
    reduce_lanes(ir, placed, |ir, a, b| ir.binary(Op::BitwiseOr, a, b))
}

/// `msad4`: the reference against the source at four byte offsets, leaving out the reference's zero bytes.
fn masked_differences(ir: &mut Builder, reference: Id, source: Id, totals: Id) -> Id {
    let reference = unpack_bytes(ir, reference, false);
    let is_counted = ir.convert(reference, Scalar::Bool);
    let zero = ir.number_like(reference, 0.0);
    let source_words = [ir.extract(source, 0), ir.extract(source, 1)];
    let [low, high] = source_words.map(|word| unpack_bytes(ir, word, false));
    let source_bytes = ir.lanes(low).chain(ir.lanes(high)).collect_vec();
    let mut sums = Vec::new();
    for window in source_bytes.windows(4).take(4) {
        let window = ir.gather(window);
        let difference = ir.binary(Op::ISub, reference, window);
        let difference = ir.bitcast(difference, Scalar::I32);
        let distance = ir.math(Glsl::SAbs, &[difference]);
        let distance = ir.bitcast(distance, Scalar::U32);
        let counted = ir.select(is_counted, distance, zero);
        sums.push(reduce_lanes(ir, counted, add));
    }
    let sums = ir.join(&sums);
    add(ir, totals, sums)
}
