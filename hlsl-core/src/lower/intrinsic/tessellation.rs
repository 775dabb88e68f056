//! The `Process*TessFactors` functions, which clamp and round as the hull shader's partitioning asks.

use spirv::{GlslStd450Op as Glsl, Op};

use super::Call;
use crate::attribute::Attr;
use crate::intrinsics::{Reduction, Tessellation};
use crate::ir::Id;
use crate::lower::Lowerer;
use crate::lower::value::Value;

impl Lowerer<'_> {
    fn partitions(&self, scheme: &str) -> bool {
        self.entry_annotations().text(Attr::Partitioning).unwrap_or("integer").eq_ignore_ascii_case(scheme)
    }

    fn clamp_factors(&mut self, factors: Id) -> Id {
        let low = if self.partitions("fractional_even") { 2.0 } else { 1.0 };
        self.clamp(factors, low, if self.partitions("fractional_odd") { 63.0 } else { 64.0 })
    }

    fn round_factors(&mut self, factors: Id) -> Id {
        if self.partitions("pow2") {
            let exponent = self.ir.math(Glsl::Log2, &[factors]);
            let exponent = self.ir.math(Glsl::Ceil, &[exponent]);
            self.ir.math(Glsl::Exp2, &[exponent])
        } else if self.partitions("integer") {
            self.ir.math(Glsl::Ceil, &[factors])
        } else {
            factors
        }
    }

    fn reduce_factors(&mut self, factors: Id, reduction: Reduction) -> Id {
        let total = self.reduce_lanes(factors, |this, a, b| match reduction {
            Reduction::Average => this.add(a, b),
            Reduction::Max => this.ir.math(Glsl::NMax, &[a, b]),
            Reduction::Min => this.ir.math(Glsl::NMin, &[a, b]),
        });
        let count = if reduction == Reduction::Average { self.ir.inst(factors).lanes } else { 1 };
        self.ir.with_number(Op::FDiv, total, count.into())
    }

    /// The inside factors: one for all edges, or one for each pair of opposite edges.
    fn inside_factors(&mut self, edges: Id, op: Tessellation, reduction: Reduction) -> Id {
        if !matches!(op, Tessellation::PerAxis(_)) {
            return self.reduce_factors(edges, reduction);
        }
        let axes = [0, 1].map(|axis| {
            let pair = self.ir.gather(&[(edges, axis), (edges, axis + 2)]);
            self.reduce_factors(pair, reduction)
        });
        self.ir.join(&axes)
    }

    pub(super) fn tessellation_factors(&mut self, op: Tessellation, call: &Call) -> Value {
        let (raw, second) = (self.arg(call, 0), self.arg(call, 1));
        let edges = self.clamp_factors(raw);
        let rounded_edges = self.round_factors(edges);
        self.give(call.args.get(2), Value::Id(rounded_edges));
        let (Tessellation::Whole(reduction) | Tessellation::PerAxis(reduction)) = op else {
            let density = self.clamp(second, 1.0, 64.0);
            let density = self.ir.math(Glsl::Ceil, &[density]);
            self.give(call.args.get(3), Value::Id(density));
            return Value::Undefined;
        };
        let (inside, scale) = (self.inside_factors(edges, op, reduction), self.clamp(second, 0.0, 1.0));
        let scaled = self.multiply(inside, scale);
        let mut unrounded = self.clamp_factors(scaled);
        // With odd partitioning, an inside factor below 3 follows the longest edge, so that the edges stay joined.
        if self.partitions("fractional_odd") && self.ir.inst(edges).lanes == 4 {
            let longest = self.inside_factors(edges, op, Reduction::Max);
            let capped = self.clamp(longest, 1.0, 3.0);
            let is_small = self.ir.with_number(Op::FOrdLessThan, unrounded, 3.0);
            unrounded = self.ir.select(is_small, capped, unrounded);
        }
        let rounded = self.round_factors(unrounded);
        for (at, factors) in [(3, rounded), (4, unrounded)] {
            let lanes = self.types.member_count(call.args[at].ty);
            let factors = if self.ir.inst(factors).lanes == 1 { self.ir.splat(factors, lanes) } else { factors };
            self.give(call.args.get(at), Value::Id(factors));
        }
        Value::Undefined
    }
}
