//! What is done with numbers only on request: finding the first NaN, marking undefined results, and jitter.

use crate::diagnostic::Code;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::values::Value;
use crate::interpret::values::mark::{Cause, DEFINED};
use crate::interpret::values::scalar::{self, Kind};
use crate::interpret::{Check, Number};
use crate::source::Span;

/// A float with at most this many bits after its leading one is taken to be an exact result.
const EXACT_BITS: u32 = 8;
/// The most units in the last place by which jitter moves a result.
const JITTER: i64 = 8;

impl Machine<'_> {
    /// Whether [`review_floats`](Self::review_floats) has anything to do.
    #[inline(always)]
    pub(in crate::interpret) fn watches_floats(&self) -> bool {
        self.settings.jitter.is_some() || self.settings.checks(Check::Nan)
    }

    /// Looks for a NaN that the operation `name` has made, and adds jitter.
    pub(in crate::interpret) fn review_floats(
        &mut self,
        result: &mut Value,
        kind: Kind,
        operands: &[(&Value, Kind)],
        name: &str,
        span: Span,
    ) -> Run<()> {
        let lanes_to_search = if any_nan(&result.bits, kind) { result.width } else { 0 };
        for at in 0..lanes_to_search {
            let is_new_nan =
                has_nan(result, kind, at) && !operands.iter().any(|&(value, kind)| has_nan(value, kind, at));
            if is_new_nan && result.any_mark(at) == DEFINED && self.should_report(Check::Nan, at) {
                let texts: Vec<_> = operands.iter().map(|&(value, kind)| show(value, kind, at)).collect();
                let message = format!("`{name}` makes a NaN of {}", texts.join(" and "));
                return Err(self.lane_fault(Code::Nan, span, at, message));
            }
        }
        self.jitter(result, kind, false);
        Ok(())
    }

    /// Moves results by a few units in their last place: those that look rounded, or all if the operation `is_approximate`.
    /// A denormal `float` becomes a zero.
    pub(in crate::interpret) fn jitter(&mut self, result: &mut Value, kind: Kind, is_approximate: bool) {
        if self.settings.jitter.is_none() || !scalar::is_float(kind) {
            return;
        }
        for bits in &mut result.bits {
            let real = scalar::to_real(kind, *bits);
            let looks_rounded = real.to_bits() << (12 + EXACT_BITS) != 0;
            if kind == Kind::F32 && (real as f32).is_subnormal() {
                *bits = scalar::from_real(kind, 0_f64.copysign(real));
            } else if real.is_normal() && (looks_rounded || is_approximate) {
                let step = (self.random() % (2 * JITTER as u64 + 1)) as i64 - JITTER;
                let moved = bits.wrapping_add_signed(if kind == Kind::F16 { step.signum() } else { step });
                if scalar::wrap(kind, moved) == moved && scalar::to_real(kind, moved).is_finite() {
                    *bits = moved;
                }
            }
        }
    }

    /// Rounds about half of the inexact `halves` the other way from their `floats`, since devices round in either direction.
    pub(in crate::interpret) fn jitter_halves(&mut self, halves: &mut Value, floats: &Value) {
        if self.settings.jitter.is_none() {
            return;
        }
        for (half, &float) in halves.bits.iter_mut().zip(&floats.bits) {
            if self.random().is_multiple_of(2) {
                continue;
            }
            let rounded = scalar::to_real(Kind::F16, *half).abs();
            let exact = scalar::to_real(Kind::F32, float).abs();
            if rounded > exact {
                *half -= 1;
            } else if rounded < exact {
                *half += 1;
            }
        }
    }

    /// The next number of the jitter's sequence, which is SplitMix64, so that neighbouring seeds have nothing in common.
    pub(in crate::interpret) fn random(&mut self) -> u64 {
        self.noise = self.noise.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.noise ^ (self.noise >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// On request, marks each entry of `value` for which `is_undefined(cell, at)`. `what` completes "Vulkan does not define".
    pub(in crate::interpret) fn mark_undefined(
        &mut self,
        value: &mut Value,
        span: Span,
        what: &'static str,
        is_undefined: impl Fn(&Value, usize, usize) -> bool,
    ) {
        if !self.settings.checks(Check::UndefinedResult) {
            return;
        }
        for cell in 0..value.cells() {
            for at in 0..value.width {
                if value.mark(cell, at) == DEFINED && is_undefined(value, cell, at) {
                    let mark = self.mark(span, Cause::Operation(what));
                    value.set_mark(cell, at, mark);
                }
            }
        }
    }

    /// Marks the entries of the dividend `left` whose signed division by `right` overflows.
    pub(super) fn mark_overflowing_quotients(
        &mut self,
        mut left: Value,
        right: &Value,
        kind: Kind,
        span: Span,
    ) -> Value {
        if scalar::is_signed(kind) {
            let least = u64::MAX << (scalar::width(kind) - 1);
            self.mark_undefined(&mut left, span, "the least integer divided by -1", |left, cell, at| {
                left.get(cell, at) == least && right.get(cell, at) == u64::MAX
            });
        }
        left
    }
}

fn any_nan(entries: &[u64], kind: Kind) -> bool {
    let infinity = scalar::from_real(kind, f64::INFINITY);
    let without_sign = !scalar::from_real(kind, -0.0);
    let mut index = 0;
    while index < entries.len() && entries[index] & without_sign <= infinity {
        index += 1;
    }
    index < entries.len()
}

fn has_nan(value: &Value, kind: Kind, at: usize) -> bool {
    scalar::is_float(kind) && (0..value.cells()).any(|cell| scalar::to_real(kind, value.get(cell, at)).is_nan())
}

/// For messages: a scalar, or the components of anything larger in parentheses.
pub fn show(value: &Value, kind: Kind, at: usize) -> String {
    let texts: Vec<_> = value.lane(at).into_iter().map(|bits| Number { kind, bits }.to_string()).collect();
    if let [only] = &texts[..] { only.clone() } else { format!("({})", texts.join(", ")) }
}
