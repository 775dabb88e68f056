//! An entry point's execution model and modes: those of its interface, and those that depend on its code.

use spirv::{BuiltIn, Decoration, ExecutionMode as Mode, ExecutionModel as Model, Op};

use super::Shader;
use crate::attribute::{Annotations, Argument, Attr};
use crate::collect::PushAll;
use crate::diagnostic::{Code, Reports};
use crate::interface::{ExecutionMode, Varying};
use crate::ir::Operand::{self, Literal, Ref};
use crate::ir::{Flags, Id, Liveness};
use crate::lower::Lowerer;
use crate::types::Scalar;
use crate::{Denormals, Stage, Target, fold};

/// SPIR-V's name for a stage.
pub fn execution_model(stage: Stage) -> Model {
    match stage {
        Stage::Vertex => Model::Vertex,
        Stage::Hull => Model::TessellationControl,
        Stage::Domain => Model::TessellationEvaluation,
        Stage::Geometry => Model::Geometry,
        Stage::Amplification => Model::TaskEXT,
        Stage::Mesh => Model::MeshEXT,
        Stage::Pixel => Model::Fragment,
        Stage::Compute => Model::GLCompute,
        Stage::RayGeneration => Model::RayGenerationKHR,
        Stage::Intersection => Model::IntersectionKHR,
        Stage::AnyHit => Model::AnyHitKHR,
        Stage::ClosestHit => Model::ClosestHitKHR,
        Stage::Miss => Model::MissKHR,
        Stage::Callable => Model::CallableKHR,
    }
}

/// The mode that arranges a workgroup's invocations in quads, as Direct3D does. Live derivatives need it.
/// Quad operations only prefer it, and get it if `is_allowed`.
pub fn derivative_mode(shader: &Shader, live: &Liveness, is_allowed: bool, reports: &mut Reports) -> Option<Mode> {
    let derivative = shader.derivatives.iter().find(|derivative| live.has(derivative.id));
    let is_wanted = derivative.is_some() || (shader.has_quads && is_allowed);
    if !is_wanted {
        return None;
    }
    match shader.workgroup_size.unwrap_or([1; 3]) {
        [x, 1, 1] if x % 4 == 0 => Some(Mode::DerivativeGroupLinearKHR),
        [x, y, _] if x % 2 == 0 && y % 2 == 0 => Some(Mode::DerivativeGroupQuadsKHR),
        _ => {
            let message = "derivatives need a workgroup of even width and height, or one row of a multiple of 4";
            reports.error(Code::WrongStage, derivative?.span, message).help("`SampleLevel` needs no derivatives");
            None
        }
    }
}

impl<'p> Lowerer<'p> {
    /// The attributes of the entry point that is being lowered.
    pub(in crate::lower) fn entry_annotations(&self) -> &'p Annotations {
        &self.program[self.shader.signature.entry.function].annotations
    }

    /// Gives the entry point a mode, unless it has it.
    pub(in crate::lower) fn add_mode(&mut self, mode: Mode, values: &[u32]) {
        let mut operands = vec![Literal(mode as u32)];
        operands.push_all(values.iter().map(|&value| Literal(value)));
        if !self.shader.modes.contains(&operands) {
            self.shader.modes.push(operands);
        }
    }

    /// Adds the modes that follow from the entry point's stage and attributes.
    pub(super) fn add_stage_modes(&mut self) {
        let signature = self.shader.signature;
        let stage = self.stage();
        self.ir.span = signature.span;
        if stage.is_ray_tracing() || matches!(stage, Stage::Mesh | Stage::Amplification) {
            let always_live = self.ir.void();
            self.needs_target(always_live, Target::Vulkan1_1Spirv1_4, &stage.a_shader());
        }
        if matches!(stage, Stage::Compute | Stage::Mesh | Stage::Amplification) {
            self.add_workgroup_size();
        }
        for &ExecutionMode { mode, count } in &signature.modes {
            self.add_mode(mode, count.as_slice());
        }
        match self.options.denormals {
            Denormals::Any => {}
            Denormals::Preserve => self.add_mode(Mode::DenormPreserve, &[32]),
            Denormals::FlushToZero => self.add_mode(Mode::DenormFlushToZero, &[32]),
        }
        for attribute in &self.entry_annotations().attributes {
            if attribute.kind == Attr::ExtExecutionMode
                && let Some(mode) = attribute.number(0)
            {
                self.shader.modes.push(vec![Literal(mode)]);
            }
        }
    }

    /// Adds the modes that writing a depth or a stencil value needs.
    pub(super) fn add_builtin_modes(&mut self, varying: &Varying, builtin: BuiltIn) {
        match builtin {
            BuiltIn::FragDepth => self.add_mode(Mode::DepthReplacing, &[]),
            BuiltIn::FragStencilRefEXT => self.add_mode(Mode::StencilRefReplacingEXT, &[]),
            _ => {}
        }
        match varying.semantic.name.as_str() {
            "SV_DEPTHGREATEREQUAL" => self.add_mode(Mode::DepthGreater, &[]),
            "SV_DEPTHLESSEQUAL" => self.add_mode(Mode::DepthLess, &[]),
            _ => {}
        }
    }

    /// Adds the mode that orders accesses to rasterizer-ordered views, at the rate at which the shader runs.
    pub(super) fn add_interlock_mode(&mut self) {
        let mut mode = Mode::PixelInterlockOrderedEXT;
        for varying in &self.shader.signature.varyings {
            match varying.builtin() {
                Some(BuiltIn::SampleId) => mode = Mode::SampleInterlockOrderedEXT,
                Some(BuiltIn::ShadingRateKHR) => mode = Mode::ShadingRateInterlockOrderedEXT,
                _ => {}
            }
        }
        self.add_mode(mode, &[]);
    }

    fn add_workgroup_size(&mut self) {
        // Only the legacy dialect gets here without the attribute.
        let Some(attribute) = self.entry_annotations().get(Attr::NumThreads) else {
            self.shader.workgroup_size = Some([1; 3]);
            self.add_mode(Mode::LocalSize, &[1; 3]);
            return;
        };
        let sizes = [0, 1, 2].map(|axis| match attribute.args[axis] {
            Argument::Expr(expr) => self.eval_id(expr),
            _ => Id::NONE,
        });
        self.ir.span = attribute.span;
        let [Some(x @ 1..), Some(y @ 1..), Some(z @ 1..)] = sizes.map(|size| self.unspecialized_size(size)) else {
            self.error(Code::InvalidAttribute, "`numthreads` takes positive constants or specialization constants");
            return;
        };
        self.shader.workgroup_size = Some([x, y, z]);
        if sizes.iter().all(|&size| self.ir.is_constant(size)) {
            self.add_mode(Mode::LocalSize, &[x, y, z]);
        } else {
            self.add_specialized_workgroup_size(sizes, [x, y, z]);
        }
    }

    /// A constant's value, or a specialization constant's default.
    fn unspecialized_size(&self, size: Id) -> Option<u32> {
        if self.ir.op(size) == Op::SpecConstant {
            return Some(self.ir.operands(size)[0].word());
        }
        let value = fold::convert(self.ir.inst(size).scalar, Scalar::I64, self.ir.value(size)?);
        u32::try_from(value).ok()
    }

    /// Before SPIR-V 1.6, a constant that is decorated as `WorkgroupSize` overrides the mode.
    fn add_specialized_workgroup_size(&mut self, sizes: [Id; 3], defaults: [u32; 3]) {
        let uint = self.ir.numeric(Scalar::U32, 1);
        let zero = self.ir.uint(0);
        let sizes: [Operand; 3] = sizes.map(|size| {
            if self.ir.is_constant(size) || self.ir.type_of(size) == uint {
                return Ref(self.ir.convert(size, Scalar::U32));
            }
            // A specialization constant has no bit cast, but a sum may differ in sign from its operands.
            Ref(self.ir.declare(Op::SpecConstantOp, uint, &[Literal(Op::IAdd as u32), Ref(size), Ref(zero)]))
        });
        if self.spirv_minor() >= 6 {
            let [x, y, z] = sizes;
            self.shader.modes.push(vec![Literal(Mode::LocalSizeId as u32), x, y, z]);
            return;
        }
        let uint3 = self.ir.numeric(Scalar::U32, 3);
        let size = self.ir.declare(Op::SpecConstantComposite, uint3, &sizes);
        self.ir.decorate(size, Decoration::BuiltIn, &[BuiltIn::WorkgroupSize as u32]);
        self.ir.set_flag(size, Flags::EFFECT);
        self.add_mode(Mode::LocalSize, &defaults);
    }
}
