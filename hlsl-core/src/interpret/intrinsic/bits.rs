//! Functions on the bits of numbers.

use super::Call;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::values::Value;
use crate::interpret::values::scalar::{self, Kind, unsigned, width, wrap};
use crate::intrinsics::Bits;

/// What the searches for a bit give where there is none.
const NOT_FOUND: u64 = u32::MAX as u64;

impl Machine<'_> {
    /// A function that reinterprets, counts or packs bits.
    pub(super) fn bits(&mut self, op: Bits, call: &Call) -> Run<Value> {
        let from = call.args[0].kind;
        let to = call.kind;
        let first = call.value(0);
        Ok(match op {
            Bits::Cast => first.map(|bits| wrap(to, bits)),
            Bits::JoinDouble => first.zip(&call.args[1].value, |low, high| high << 32 | low),
            Bits::SplitDouble => {
                self.write_out(call.args.get(1), first.clone().map(|bits| wrap(Kind::U32, bits)))?;
                self.write_out(call.args.get(2), first.map(|bits| bits >> 32))?;
                self.nothing()
            }
            Bits::FromHalf => first.map(|bits| scalar::convert(Kind::F16, Kind::F32, bits)),
            Bits::ToHalf => {
                let mut halves = first.map(|bits| scalar::convert(Kind::F32, Kind::F16, bits));
                self.jitter_halves(&mut halves, &call.args[0].value);
                halves
            }
            Bits::Count => first.map(|bits| unsigned(from, bits).count_ones().into()),
            Bits::FirstLow => first.map(|bits| if bits == 0 { NOT_FOUND } else { bits.trailing_zeros().into() }),
            Bits::FirstHigh => first.map(|bits| {
                let is_negative = scalar::is_signed(from) && (bits as i64) < 0;
                (if is_negative { !bits } else { bits }).checked_ilog2().map_or(NOT_FOUND, u64::from)
            }),
            Bits::Reverse => first.map(|bits| wrap(to, bits.reverse_bits() >> (64 - width(from)))),
            Bits::AddUint64 => Value::combine(&call.values(), first.cells(), add_pairs),
            Bits::Msad4 => Value::combine(&call.values(), 4, masked_differences),
            Bits::Dot4Add => first.zip3(&call.args[1].value, &call.args[2].value, |a, b, total| {
                let products = (0..4).map(|index| byte(a, index, to).wrapping_mul(byte(b, index, to)));
                wrap(to, products.fold(total, u64::wrapping_add))
            }),
            Bits::Unpack => Value::combine(&[&first], 4, |packed, bytes| {
                for (index, unpacked) in bytes.iter_mut().enumerate() {
                    *unpacked = byte(packed[0], index, to);
                }
            }),
            Bits::Pack(range) => Value::combine(&[&first], 1, |numbers, packed| {
                let low_byte = |bits: u64| match range {
                    Some((least, greatest)) => (bits as i64).clamp(least.into(), greatest.into()) as u64 & 255,
                    None => bits & 255,
                };
                packed[0] = numbers.iter().rev().fold(0, |word, &bits| word << 8 | low_byte(bits));
            }),
        })
    }
}

/// One byte of a word, extended as a `kind` is.
fn byte(word: u64, index: usize, kind: Kind) -> u64 {
    let byte = (word >> (8 * index)) as u8;
    if scalar::is_signed(kind) { byte as i8 as u64 } else { byte.into() }
}

/// Adds 64-bit numbers that are pairs of words, the low one first.
fn add_pairs(operands: &[u64], sums: &mut [u64]) {
    let (left, right) = operands.split_at(sums.len());
    let mut carry = 0;
    for (index, sum) in sums.iter_mut().enumerate() {
        let total = left[index] + right[index] + if index % 2 == 1 { carry } else { 0 };
        carry = total >> 32;
        *sum = wrap(Kind::U32, total);
    }
}

/// `msad4`: the reference against the source at four byte offsets, leaving out the reference's zero bytes.
fn masked_differences(operands: &[u64], sums: &mut [u64]) {
    let reference = operands[0];
    let source = operands[2] << 32 | operands[1];
    for (offset, sum) in sums.iter_mut().enumerate() {
        let difference = |index| match byte(reference, index, Kind::U32) {
            0 => 0,
            wanted => wanted.abs_diff(byte(source, offset + index, Kind::U32)),
        };
        *sum = wrap(Kind::U32, operands[3 + offset] + (0..4).map(difference).sum::<u64>());
    }
}
