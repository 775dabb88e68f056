//! The sizes of images, and the positions of their samples.

use spirv::{Op, StorageClass};

use super::{Access, View};
use crate::diagnostic::Code;
use crate::ir::Operand::Ref;
use crate::lower::Lowerer;
use crate::lower::intrinsic::Call;
use crate::lower::value::Value;
use crate::types::{Scalar, TypeId};

/// Direct3D's standard patterns for 1, 2, 4, 8 and 16 samples, in sixteenths of a pixel.
#[rustfmt::skip]
const SAMPLE_POSITIONS: [[i8; 2]; 31] = [
    [0, 0],
    [4, 4], [-4, -4],
    [-2, -6], [6, -2], [-6, 2], [2, 6],
    [1, -3], [-1, 3], [5, 1], [-3, -5], [-5, 5], [-7, -1], [3, 7], [7, -7],
    [1, 1], [-1, -3], [-3, 2], [4, -1], [-5, -2], [2, 5], [5, 3], [3, -5],
    [-2, 6], [0, -7], [-4, -6], [-6, 4], [-8, 0], [7, -4], [6, 7], [-7, -8],
];

impl Lowerer<'_> {
    pub(super) fn dimensions(&mut self, view: View, access: &Access, call: &Call) -> Value {
        let (image, lanes) = (self.plain_image(view), view.kind.size_lanes());
        let (size_type, uint) = (self.ir.numeric(Scalar::U32, lanes), self.ir.numeric(Scalar::U32, 1));
        let level = access.operands.first().map_or_else(|| self.ir.uint(0), |operand| operand.1);
        let size = match view.kind.has_mips() {
            true => self.ir.pure(Op::ImageQuerySizeLod, size_type, &[Ref(image), Ref(level)]),
            false => self.ir.pure(Op::ImageQuerySize, size_type, &[Ref(image)]),
        };
        let count = if view.kind.multisampled { Op::ImageQuerySamples } else { Op::ImageQueryLevels };
        for (at, arg) in (0..).zip(call.args.iter().filter(|arg| arg.place.is_some())) {
            let value = match at {
                _ if at + 1 == lanes && view.kind.arrayed && self.is_wgpu() => self.impossible(
                    TypeId::UINT,
                    Code::Wgpu,
                    "wgpu cannot count a texture's layers: pass their number in a buffer",
                ),
                _ if at < lanes => Value::Id(self.ir.extract(size, at)),
                _ => Value::Id(self.ir.pure(count, uint, &[Ref(image)])),
            };
            self.give(Some(arg), value);
        }
        Value::Undefined
    }

    pub(super) fn sample_position(&mut self, view: View, call: &Call) -> Value {
        let (image, uint, pair) =
            (self.plain_image(view), self.ir.numeric(Scalar::U32, 1), self.value_type(call.result));
        let positions = SAMPLE_POSITIONS.map(|position| {
            let position = position.map(|steps| self.ir.constant(Scalar::F32, (f64::from(steps) / 16.0).to_bits()));
            self.ir.join(&position)
        });
        let table_type = self.ir.array(pair, Some(positions.len() as u32), None);
        let table = self.ir.construct(table_type, &positions);
        let table = *self
            .globals
            .tables
            .entry(table)
            .or_insert_with(|| self.ir.variable(StorageClass::Private, table_type, Some(table)));
        let (count, sample) = (self.ir.pure(Op::ImageQuerySamples, uint, &[Ref(image)]), self.arg(call, 1));
        let sample = self.ir.convert(sample, Scalar::U32);
        let (exists, is_standard) =
            (self.ir.binary(Op::ULessThan, sample, count), self.ir.with_number(Op::ULessThanEqual, count, 16.0));
        let (is_listed, start) =
            (self.ir.binary(Op::LogicalAnd, exists, is_standard), self.ir.with_number(Op::ISub, count, 1.0));
        let (index, first) = (self.add(start, sample), self.ir.uint(0));
        let index = self.ir.select(is_listed, index, first);
        self.read(self.variable_pointer(table).then(index, 0), call.result)
    }
}
