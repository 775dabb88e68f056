//! The `Process*TessFactors` functions, which clamp and round as the hull shader's partitioning asks.

use spirv::{GlslStd450Op as Glsl, Op};

use super::Call;
use crate::attribute::Attr;
use crate::intrinsics::{Reduction, Tessellation};
use crate::ir::{Builder, Id, Lane};
use crate::lower::Lowerer;
use crate::lower::arithmetic::{add, clamp, multiply, reduce_lanes};
use crate::lower::value::Value;

/// How the tessellator spaces its vertices.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Partitioning {
    Integer,
    Pow2,
    FractionalEven,
    FractionalOdd,
}

impl Partitioning {
    /// From the argument of `[partitioning]`. Outside a hull shader there is none.
    fn named(name: Option<&str>) -> Self {
        match name.map(str::to_ascii_lowercase).as_deref() {
            Some("pow2") => Self::Pow2,
            Some("fractional_even") => Self::FractionalEven,
            Some("fractional_odd") => Self::FractionalOdd,
            _ => Self::Integer,
        }
    }

    fn clamp(self, ir: &mut Builder, factors: Id) -> Id {
        match self {
            Self::Integer | Self::Pow2 => clamp(ir, factors, 1.0, 64.0),
            Self::FractionalEven => clamp(ir, factors, 2.0, 64.0),
            Self::FractionalOdd => clamp(ir, factors, 1.0, 63.0),
        }
    }

    fn round(self, ir: &mut Builder, factors: Id) -> Id {
        match self {
            Self::Integer => ir.math(Glsl::Ceil, &[factors]),
            Self::Pow2 => {
                let exponent = ir.math(Glsl::Log2, &[factors]);
                let whole_exponent = ir.math(Glsl::Ceil, &[exponent]);
                ir.math(Glsl::Exp2, &[whole_exponent])
            }
            Self::FractionalEven | Self::FractionalOdd => factors,
        }
    }
}

fn reduce(ir: &mut Builder, factors: Id, reduction: Reduction) -> Id {
    let total = reduce_lanes(ir, factors, |ir, a, b| match reduction {
        Reduction::Average => add(ir, a, b),
        Reduction::Max => ir.math(Glsl::NMax, &[a, b]),
        Reduction::Min => ir.math(Glsl::NMin, &[a, b]),
    });
    let count = if reduction == Reduction::Average { ir.inst(factors).lanes } else { 1 };
    ir.with_number(Op::FDiv, total, count.into())
}

/// The inside factors: one for all edges, or one for each pair of opposite edges.
fn inside_factors(ir: &mut Builder, edges: Id, op: Tessellation, reduction: Reduction) -> Id {
    if !matches!(op, Tessellation::PerAxis(_)) {
        return reduce(ir, edges, reduction);
    }
    let axes = [0, 1].map(|axis| {
        let opposite_edges = ir.gather(&[Lane::of(edges, axis), Lane::of(edges, axis + 2)]);
        reduce(ir, opposite_edges, reduction)
    });
    ir.join(&axes)
}

impl Lowerer<'_> {
    /// The arguments are the raw edge factors, the inside scale, and then as `out` the rounded edge factors and the
    /// rounded and the unrounded inside factors. An isoline has its detail and its density, raw and then rounded.
    pub(super) fn tessellation_factors(&mut self, op: Tessellation, call: &Call) -> Value {
        let partitioning = Partitioning::named(self.entry_annotations().text(Attr::Partitioning));
        let raw_edges = self.arg(call, 0);
        let scale_or_density = self.arg(call, 1);
        let edges = partitioning.clamp(&mut self.ir, raw_edges);
        let rounded_edges = partitioning.round(&mut self.ir, edges);
        self.write_out(&call.args[2], Value::Id(rounded_edges));

        let ir = &mut self.ir;
        let (Tessellation::Whole(reduction) | Tessellation::PerAxis(reduction)) = op else {
            let density = Partitioning::Integer.clamp(ir, scale_or_density);
            let rounded_density = Partitioning::Integer.round(ir, density);
            self.write_out(&call.args[3], Value::Id(rounded_density));
            return Value::Undefined;
        };
        let inside = inside_factors(ir, edges, op, reduction);
        let scale = clamp(ir, scale_or_density, 0.0, 1.0);
        let scaled = multiply(ir, inside, scale);
        let mut unrounded = partitioning.clamp(ir, scaled);
        // With odd partitioning, an inside factor below 3 follows the longest edge, so that the edges stay joined.
        if partitioning == Partitioning::FractionalOdd && ir.inst(edges).lanes == 4 {
            let longest = inside_factors(ir, edges, op, Reduction::Max);
            let capped = clamp(ir, longest, 1.0, 3.0);
            let is_small = ir.with_number(Op::FOrdLessThan, unrounded, 3.0);
            unrounded = ir.select(is_small, capped, unrounded);
        }
        let rounded = partitioning.round(ir, unrounded);
        for (out, mut factors) in call.args[3..].iter().zip([rounded, unrounded]) {
            if self.ir.inst(factors).lanes == 1 {
                factors = self.ir.splat(factors, self.types.member_count(out.ty));
            }
            self.write_out(out, Value::Id(factors));
        }
        Value::Undefined
    }
}
