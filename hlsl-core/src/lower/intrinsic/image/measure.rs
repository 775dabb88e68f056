//! The sizes of images, and the positions of their samples.

use spirv::{Op, StorageClass};

use super::View;
use crate::Target;
use crate::diagnostic::Code;
use crate::interface::Texel;
use crate::intrinsics::SAMPLE_POSITIONS;
use crate::ir::Id;
use crate::ir::Operand::Ref;
use crate::lower::Lowerer;
use crate::lower::arithmetic::add;
use crate::lower::intrinsic::Call;
use crate::lower::value::Value;
use crate::types::{Scalar, TypeId};

impl Lowerer<'_> {
    /// `GetDimensions`. Its `out` arguments get the sizes, and then the number of levels or of samples.
    pub(super) fn dimensions(&mut self, view: View, level: Option<Id>, call: &Call) -> Value {
        if Texel::packed(self.input, self.descriptors.get(view.resource.descriptor)).is_some() {
            let length = self.buffer_length(view.resource);
            self.write_out(&call.args[1], Value::Id(length));
            return Value::Undefined;
        }
        let image = self.plain_image(view);
        let lanes = view.kind.size_lanes();
        let size_type = self.ir.numeric(Scalar::U32, lanes);
        let uint = self.ir.numeric(Scalar::U32, 1);
        let level = level.unwrap_or_else(|| self.ir.uint(0));
        let size = if view.kind.has_mips() {
            self.ir.pure(Op::ImageQuerySizeLod, size_type, &[Ref(image), Ref(level)])
        } else {
            self.ir.pure(Op::ImageQuerySize, size_type, &[Ref(image)])
        };
        let count_op = if view.kind.multisampled { Op::ImageQuerySamples } else { Op::ImageQueryLevels };
        let outputs = call.args.iter().filter(|arg| arg.place.is_some());
        for (lane, out) in (0..).zip(outputs) {
            let is_layer_count = view.kind.arrayed && lane + 1 == lanes;
            let value = if is_layer_count && self.options.target == Target::Wgpu {
                let message =
                    "wgpu cannot count a texture's layers in SPIR-V: pass their number in a buffer, or use `wgsl`";
                self.impossible(TypeId::UINT, Code::Wgpu, message)
            } else if lane < lanes {
                Value::Id(self.ir.extract(size, lane))
            } else {
                Value::Id(self.ir.pure(count_op, uint, &[Ref(image)]))
            };
            self.write_out(out, value);
        }
        Value::Undefined
    }

    /// `GetSamplePosition`. A sample that no standard pattern has is at the pixel's centre.
    pub(super) fn sample_position(&mut self, view: View, call: &Call) -> Value {
        let image = self.plain_image(view);
        let uint = self.ir.numeric(Scalar::U32, 1);
        let table = self.sample_position_table(call.result);
        let count = self.ir.pure(Op::ImageQuerySamples, uint, &[Ref(image)]);
        let sample = self.arg(call, 1);
        let sample = self.ir.convert(sample, Scalar::U32);
        let exists = self.ir.binary(Op::ULessThan, sample, count);
        let is_standard = self.ir.with_number(Op::ULessThanEqual, count, 16.0);
        let is_listed = self.ir.binary(Op::LogicalAnd, exists, is_standard);
        let pattern_start = self.ir.with_number(Op::ISub, count, 1.0);
        let listed_index = add(&mut self.ir, pattern_start, sample);
        let centre_index = self.ir.uint(0);
        let index = self.ir.select(is_listed, listed_index, centre_index);
        self.read(self.variable_pointer(table).then(index, 0), call.result)
    }

    /// The variable that holds [`SAMPLE_POSITIONS`], in pixels.
    fn sample_position_table(&mut self, position_type: TypeId) -> Id {
        let position_type = self.value_type(position_type);
        let mut positions = Vec::new();
        for sixteenths in SAMPLE_POSITIONS {
            let axes = sixteenths.map(|axis| self.ir.constant(Scalar::F32, (f64::from(axis) / 16.0).to_bits()));
            positions.push(self.ir.join(&axes));
        }
        let ty = self.ir.array(position_type, Some(positions.len() as u32), None);
        let contents = self.ir.construct(ty, &positions);
        let variable = self.globals.tables.entry(contents);
        *variable.or_insert_with(|| self.ir.variable(StorageClass::Private, ty, Some(contents)))
    }
}
