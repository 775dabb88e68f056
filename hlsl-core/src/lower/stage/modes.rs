//! Execution models and modes, from an entry point's stage, attributes and signature.

use spirv::{BuiltIn, ExecutionMode as Mode, ExecutionModel as Model};

use super::Leaf;
use crate::attribute::{Annotations, Argument, Attr};
use crate::diagnostic::Code;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Id, Liveness};
use crate::lower::Lowerer;
use crate::syntax::ast::Modifiers;
use crate::typed::Variable;
use crate::types::{Object, Scalar};
use crate::{Stage, Target};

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

const DOMAINS: &[(&str, Option<Mode>)] =
    &[("tri", Some(Mode::Triangles)), ("quad", Some(Mode::Quads)), ("isoline", Some(Mode::Isolines))];
/// `pow2` spaces as `integer` does: it only changes how `Process*TessFactors` round.
const PARTITIONINGS: &[(&str, Option<Mode>)] = &[
    ("integer", Some(Mode::SpacingEqual)),
    ("pow2", Some(Mode::SpacingEqual)),
    ("fractional_even", Some(Mode::SpacingFractionalEven)),
    ("fractional_odd", Some(Mode::SpacingFractionalOdd)),
];
const PATCH_TOPOLOGIES: &[(&str, Option<Mode>)] = &[
    ("point", Some(Mode::PointMode)),
    ("line", None),
    ("triangle_cw", Some(Mode::VertexOrderCw)),
    ("triangle_ccw", Some(Mode::VertexOrderCcw)),
];
/// With the number of vertices in a primitive.
const MESH_TOPOLOGIES: &[(&str, (Mode, u32))] = &[
    ("point", (Mode::OutputPoints, 1)),
    ("line", (Mode::OutputLinesEXT, 2)),
    ("triangle", (Mode::OutputTrianglesEXT, 3)),
];
const PRIMITIVES: [(Modifiers, Mode, u32); 5] = [
    (Modifiers::POINT, Mode::InputPoints, 1),
    (Modifiers::LINE, Mode::InputLines, 2),
    (Modifiers::TRIANGLE, Mode::Triangles, 3),
    (Modifiers::LINE_ADJ, Mode::InputLinesAdjacency, 4),
    (Modifiers::TRIANGLE_ADJ, Mode::InputTrianglesAdjacency, 6),
];

impl<'p> Lowerer<'p> {
    pub(in crate::lower) fn entry_annotations(&self) -> &'p Annotations {
        &self.program[self.shader.entry.function].annotations
    }

    fn entry_params(&self) -> &'p [Variable] {
        self.program[self.shader.entry.function].params()
    }

    pub(in crate::lower) fn add_mode(&mut self, mode: Mode, values: &[u32]) {
        let words: Vec<_> = std::iter::once(mode as u32).chain(values.iter().copied()).map(Literal).collect();
        if !self.shader.modes.contains(&words) {
            self.shader.modes.push(words);
        }
    }

    fn missing(&mut self, what: &str) {
        let message = format!("{} needs {what}", self.stage().a_shader());
        self.reports.error(Code::EntryPoint, self.program[self.shader.entry.function].span, message);
    }

    /// The row that a string attribute names.
    fn choice<T: Copy>(&mut self, kind: Attr, name: &str, table: &[(&str, T)]) -> Option<T> {
        let Some(attribute) = self.entry_annotations().get(kind) else {
            self.missing(&format!("`[{name}(…)]`"));
            return None;
        };
        let found = table.iter().find(|row| attribute.text(0).is_some_and(|text| text.eq_ignore_ascii_case(row.0)));
        if found.is_none() {
            let names: Vec<_> = table.iter().map(|row| format!("\"{}\"", row.0)).collect();
            self.reports.error(
                Code::InvalidAttribute,
                attribute.span,
                format!("here `{name}` is one of {}", names.join(", ")),
            );
        }
        found.map(|row| row.1)
    }

    fn chosen_mode(&mut self, kind: Attr, name: &str, table: &[(&str, Option<Mode>)]) {
        if let Some(Some(mode)) = self.choice(kind, name, table) {
            self.add_mode(mode, &[]);
        }
    }

    pub(super) fn control_points(&self) -> Option<u32> {
        Some(self.entry_annotations().number(Attr::OutputControlPoints)?.max(1))
    }

    pub(super) fn mesh_topology(&mut self) -> Option<(Mode, u32)> {
        self.choice(Attr::OutputTopology, "outputtopology", MESH_TOPOLOGIES)
    }

    pub(super) fn stage_modes(&mut self) {
        let (stage, annotations) = (self.stage(), self.entry_annotations());
        self.ir.span = self.program[self.shader.entry.function].span;
        if stage.is_ray_tracing() || matches!(stage, Stage::Mesh | Stage::Amplification) {
            let void = self.ir.void();
            self.needs_target(void, Target::Vulkan1_1Spirv1_4, &stage.a_shader());
        }
        match stage {
            Stage::Pixel => self.pixel_modes(),
            Stage::Compute | Stage::Amplification => self.workgroup_size(),
            Stage::Mesh => self.mesh_modes(),
            Stage::Geometry => self.geometry_modes(),
            Stage::Domain => self.chosen_mode(Attr::Domain, "domain", DOMAINS),
            Stage::Hull => self.hull_modes(),
            _ => {}
        }
        if self.options.maximal_reconvergence {
            self.add_mode(Mode::MaximallyReconvergesKHR, &[]);
        }
        for attribute in annotations.attributes.iter().filter(|attribute| attribute.kind == Attr::ExtExecutionMode) {
            self.shader.modes.extend(attribute.number(0).map(|mode| vec![Literal(mode)]));
        }
    }

    fn pixel_modes(&mut self) {
        self.add_mode(Mode::OriginUpperLeft, &[]);
        for attribute in &self.entry_annotations().attributes {
            let modes: &[Mode] = match attribute.kind {
                Attr::EarlyDepthStencil => &[Mode::EarlyFragmentTests],
                Attr::PostDepthCoverage => &[Mode::PostDepthCoverage],
                Attr::EarlyAndLateTests => &[Mode::EarlyAndLateFragmentTestsAMD],
                Attr::DepthUnchanged => &[Mode::DepthUnchanged],
                Attr::WaveOpsIncludeHelperLanes => &[Mode::MaximallyReconvergesKHR, Mode::RequireFullQuadsKHR],
                Attr::Stencil(ref mode) => std::slice::from_ref(mode),
                _ => &[],
            };
            modes.iter().for_each(|&mode| self.add_mode(mode, &[]));
        }
    }

    pub(super) fn builtin_modes(&mut self, leaf: &Leaf, builtin: BuiltIn) {
        match builtin {
            BuiltIn::FragDepth => self.add_mode(Mode::DepthReplacing, &[]),
            BuiltIn::FragStencilRefEXT => self.add_mode(Mode::StencilRefReplacingEXT, &[]),
            _ => {}
        }
        match &*leaf.semantic.name {
            "SV_DEPTHGREATEREQUAL" => self.add_mode(Mode::DepthGreater, &[]),
            "SV_DEPTHLESSEQUAL" => self.add_mode(Mode::DepthLess, &[]),
            _ => {}
        }
    }

    pub(super) fn interlock_mode(&mut self) {
        let mode = self.shader.leaves.iter().rev().find_map(|leaf| match leaf.builtin()? {
            BuiltIn::SampleId => Some(Mode::SampleInterlockOrderedEXT),
            BuiltIn::ShadingRateKHR => Some(Mode::ShadingRateInterlockOrderedEXT),
            _ => None,
        });
        self.add_mode(mode.unwrap_or(Mode::PixelInterlockOrderedEXT), &[]);
    }

    fn workgroup_size(&mut self) {
        let Some(attribute) = self.entry_annotations().get(Attr::NumThreads) else {
            if self.is_legacy() {
                self.shader.workgroup_size = Some([1; 3]);
                return self.add_mode(Mode::LocalSize, &[1; 3]);
            }
            return self.missing("`[numthreads(x, y, z)]`");
        };
        let sizes = [0, 1, 2].map(|at| match attribute.args[at] {
            Argument::Expr(expr) => self.eval_id(expr),
            _ => Id::NONE,
        });
        self.ir.span = attribute.span;
        let default = |&size: &Id| match self.ir.op(size) {
            spirv::Op::SpecConstant => Some(self.ir.operands(size)[0].word()),
            _ => u32::try_from(crate::fold::convert(self.ir.inst(size).scalar, Scalar::I64, self.ir.value(size)?)).ok(),
        };
        let (Some(x @ 1..), Some(y @ 1..), Some(z @ 1..)) =
            (default(&sizes[0]), default(&sizes[1]), default(&sizes[2]))
        else {
            self.error(Code::InvalidAttribute, "`numthreads` takes positive constants or specialization constants");
            return;
        };
        self.shader.workgroup_size = Some([x, y, z]);
        if sizes.iter().all(|&size| self.ir.is_constant(size)) {
            return self.add_mode(Mode::LocalSize, &[x, y, z]);
        }
        self.specialized_workgroup_size(sizes, [x, y, z]);
    }

    fn specialized_workgroup_size(&mut self, sizes: [Id; 3], defaults: [u32; 3]) {
        let (uint, zero) = (self.ir.numeric(Scalar::U32, 1), self.ir.uint(0));
        let unsigned = |size: Id| match self.ir.is_constant(size) || self.ir.type_of(size) == uint {
            true => Ref(self.ir.convert(size, Scalar::U32)),
            false => Ref(self.ir.declare(
                spirv::Op::SpecConstantOp,
                uint,
                &[Literal(spirv::Op::IAdd as u32), Ref(size), Ref(zero)],
            )),
        };
        let sizes = sizes.map(unsigned);
        if self.spirv_minor() >= 6 {
            return self.shader.modes.push([&[Literal(Mode::LocalSizeId as u32)], &sizes[..]].concat());
        }
        let ty = self.ir.numeric(Scalar::U32, 3);
        let size = self.ir.declare(spirv::Op::SpecConstantComposite, ty, &sizes);
        self.ir.decorate(size, spirv::Decoration::BuiltIn, &[BuiltIn::WorkgroupSize as u32]);
        self.ir.set_flag(size, crate::ir::Flags::EFFECT);
        self.add_mode(Mode::LocalSize, &defaults);
    }

    fn mesh_modes(&mut self) {
        self.workgroup_size();
        if let Some((mode, _)) = self.mesh_topology() {
            self.add_mode(mode, &[]);
        }
        let length = |modifier| {
            self.entry_params().iter().find(|param| param.has(modifier)).map(|param| self.types.member_count(param.ty))
        };
        match (length(Modifiers::VERTICES), length(Modifiers::INDICES), length(Modifiers::PRIMITIVES)) {
            (Some(vertices @ 1..), Some(indices @ 1..), primitives)
                if primitives.is_none_or(|count| count == indices) =>
            {
                self.add_mode(Mode::OutputVertices, &[vertices]);
                self.add_mode(Mode::OutputPrimitivesEXT, &[indices]);
            }
            _ => self
                .missing("an `out vertices` array and an `out indices` array, and as many `primitives` as `indices`"),
        }
    }

    fn geometry_modes(&mut self) {
        let (annotations, params) = (self.entry_annotations(), self.entry_params());
        match annotations.number(Attr::MaxVertexCount) {
            Some(count) => self.add_mode(Mode::OutputVertices, &[count.max(1)]),
            None => self.missing("`[maxvertexcount(…)]`"),
        }
        self.add_mode(Mode::Invocations, &[annotations.number(Attr::Instance).unwrap_or(1).max(1)]);
        let inputs: Vec<_> =
            params.iter().filter_map(|param| Some((param, PRIMITIVES.iter().find(|row| param.has(row.0))?))).collect();
        match inputs.first() {
            Some((_, primitive)) => self.add_mode(primitive.1, &[]),
            None => self.missing("an input such as `triangle Vertex input[3]`"),
        }
        for (param, primitive) in &inputs {
            let has_variables = self.types.contents(param.ty).leaves > 0;
            if has_variables && self.types.member_count(param.ty) != primitive.2
                || param.ty.is_numeric()
                || primitive.1 != inputs[0].1.1
            {
                self.reports.error(
                    Code::EntryPoint,
                    param.span,
                    format!("this primitive is an array of {} vertices", inputs[0].1.2),
                );
            }
        }
        let vertices = params.iter().find_map(|param| {
            if let Some(Object::Stream(count, _)) = self.types.object(param.ty) { Some(count) } else { None }
        });
        self.add_mode(
            [Mode::OutputPoints, Mode::OutputLineStrip, Mode::OutputTriangleStrip]
                [usize::from(vertices.unwrap_or(1)) - 1],
            &[],
        );
    }

    fn hull_modes(&mut self) {
        let annotations = self.entry_annotations();
        let attributes = [
            (Attr::Domain, "domain", DOMAINS),
            (Attr::Partitioning, "partitioning", PARTITIONINGS),
            (Attr::OutputTopology, "outputtopology", PATCH_TOPOLOGIES),
        ];
        for (kind, name, table) in attributes.into_iter().filter(|row| annotations.has(row.0)) {
            self.chosen_mode(kind, name, table);
        }
        match self.control_points() {
            Some(count) => self.add_mode(Mode::OutputVertices, &[count]),
            None => self.missing("`[outputcontrolpoints(…)]`"),
        }
        if !annotations.has(Attr::PatchConstantFunc) && !self.is_legacy() {
            self.missing("`[patchconstantfunc(…)]`");
        }
    }

    /// What depends on which instructions are live.
    pub(in crate::lower) fn finish_entry_points(&mut self, live: &Liveness) {
        let mut shaders = std::mem::take(&mut self.finished);
        for (at, shader) in shaders.iter_mut().enumerate() {
            self.assign_locations(&mut shader.leaves, live);
            let derivative = shader.derivatives.iter().find(|(id, _)| live.has(*id));
            // Quad operations only prefer Direct3D's arrangement of invocations; derivatives need it.
            let has_quads = shader.has_quads && self.allows("SPV_KHR_compute_shader_derivatives");
            let mode = match (shader.workgroup_size.unwrap_or([1; 3]), derivative) {
                (_, None) if !has_quads => continue,
                ([x, 1, 1], _) if x % 4 == 0 => Mode::DerivativeGroupLinearKHR,
                ([x, y, _], _) if x % 2 == 0 && y % 2 == 0 => Mode::DerivativeGroupQuadsKHR,
                (_, None) => continue,
                (_, Some(&(_, span))) => {
                    let message =
                        "derivatives need a workgroup of even width and height, or one row of a multiple of 4";
                    self.reports.error(Code::WrongStage, span, message).help("`SampleLevel` needs no derivatives");
                    continue;
                }
            };
            self.ir.entry_points[at].modes.push(vec![Literal(mode as u32)]);
        }
        self.finished = shaders;
    }
}
