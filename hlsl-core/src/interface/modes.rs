//! Reads the attributes that each stage needs, and says which execution modes they stand for.

use spirv::{BuiltIn, ExecutionMode as Mode};

use crate::Stage;
use crate::attribute::{Annotations, Attr};
use crate::collect::CollectVec;
use crate::diagnostic::{Code, Reports};
use crate::input::Input;
use crate::syntax::ast::Modifiers;
use crate::typed::{EntryPoint, Function};
use crate::types::{Object, Types};

/// An execution mode, with the number that it takes, if it takes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExecutionMode {
    pub mode: Mode,
    pub count: Option<u32>,
}

/// An attribute whose argument is one of a few words, in any letter case.
struct Choice<T: 'static> {
    kind: Attr,
    name: &'static str,
    words: &'static [(&'static str, T)],
}

impl<T: Copy> Choice<T> {
    fn chosen(&self, annotations: &Annotations) -> Option<T> {
        let text = annotations.text(self.kind)?;
        let &(_, value) = self.words.iter().find(|(word, _)| text.eq_ignore_ascii_case(word))?;
        Some(value)
    }
}

const DOMAIN: Choice<Mode> = Choice {
    kind: Attr::Domain,
    name: "domain",
    words: &[("tri", Mode::Triangles), ("quad", Mode::Quads), ("isoline", Mode::Isolines)],
};

/// `pow2` spaces as `integer` does: it only changes how `Process*TessFactors` round.
const PARTITIONING: Choice<Mode> = Choice {
    kind: Attr::Partitioning,
    name: "partitioning",
    words: &[
        ("integer", Mode::SpacingEqual),
        ("pow2", Mode::SpacingEqual),
        ("fractional_even", Mode::SpacingFractionalEven),
        ("fractional_odd", Mode::SpacingFractionalOdd),
    ],
};

/// Lines need no mode: the domain implies them.
const PATCH_TOPOLOGY: Choice<Option<Mode>> = Choice {
    kind: Attr::OutputTopology,
    name: "outputtopology",
    words: &[
        ("point", Some(Mode::PointMode)),
        ("line", None),
        ("triangle_cw", Some(Mode::VertexOrderCw)),
        ("triangle_ccw", Some(Mode::VertexOrderCcw)),
    ],
};

/// The kind of primitive that a mesh shader makes.
#[derive(Clone, Copy)]
pub struct MeshTopology {
    mode: Mode,
    /// The number of vertices in a primitive.
    pub vertices: u32,
    /// The built-in that takes their indices.
    pub indices: BuiltIn,
}

const MESH_TOPOLOGY: Choice<MeshTopology> = Choice {
    kind: Attr::OutputTopology,
    name: "outputtopology",
    words: &[
        ("point", MeshTopology { mode: Mode::OutputPoints, vertices: 1, indices: BuiltIn::PrimitivePointIndicesEXT }),
        ("line", MeshTopology { mode: Mode::OutputLinesEXT, vertices: 2, indices: BuiltIn::PrimitiveLineIndicesEXT }),
        (
            "triangle",
            MeshTopology { mode: Mode::OutputTrianglesEXT, vertices: 3, indices: BuiltIn::PrimitiveTriangleIndicesEXT },
        ),
    ],
};

/// A kind of primitive that a geometry shader takes.
struct Primitive {
    modifier: Modifiers,
    mode: Mode,
    vertices: u32,
}

const PRIMITIVES: &[Primitive] = &[
    Primitive { modifier: Modifiers::POINT, mode: Mode::InputPoints, vertices: 1 },
    Primitive { modifier: Modifiers::LINE, mode: Mode::InputLines, vertices: 2 },
    Primitive { modifier: Modifiers::TRIANGLE, mode: Mode::Triangles, vertices: 3 },
    Primitive { modifier: Modifiers::LINE_ADJ, mode: Mode::InputLinesAdjacency, vertices: 4 },
    Primitive { modifier: Modifiers::TRIANGLE_ADJ, mode: Mode::InputTrianglesAdjacency, vertices: 6 },
];

/// How many control points a hull shader with these attributes gives.
pub fn control_points(annotations: &Annotations) -> Option<u32> {
    Some(annotations.number(Attr::OutputControlPoints)?.max(1))
}

/// The topology of a mesh shader with these attributes.
pub fn mesh_topology(annotations: &Annotations) -> Option<MeshTopology> {
    MESH_TOPOLOGY.chosen(annotations)
}

/// The modes of an entry point. An attribute that is missing or wrong is reported.
pub fn of(input: Input, entry: &EntryPoint, reports: &mut Reports) -> Vec<ExecutionMode> {
    let mut reader = Reader {
        types: &input.program.types,
        function: &input.program[entry.function],
        stage: entry.stage,
        is_legacy: input.is_legacy(),
        reports,
        modes: Vec::new(),
    };
    match entry.stage {
        Stage::Hull => reader.hull(),
        Stage::Domain => reader.add_chosen(&DOMAIN),
        Stage::Geometry => reader.geometry(),
        Stage::Pixel => reader.pixel(),
        Stage::Compute | Stage::Amplification => reader.workgroup(),
        Stage::Mesh => reader.mesh(),
        _ => {}
    }
    if input.options.maximal_reconvergence {
        reader.add(Mode::MaximallyReconvergesKHR);
    }
    reader.modes
}

struct Reader<'a> {
    types: &'a Types,
    function: &'a Function,
    stage: Stage,
    is_legacy: bool,
    reports: &'a mut Reports,
    modes: Vec<ExecutionMode>,
}

impl Reader<'_> {
    fn hull(&mut self) {
        let annotations = &self.function.annotations;
        for choice in [&DOMAIN, &PARTITIONING] {
            if annotations.has(choice.kind) {
                self.add_chosen(choice);
            }
        }
        if (annotations.has(Attr::OutputTopology) || !self.is_legacy)
            && let Some(Some(mode)) = self.require(&PATCH_TOPOLOGY)
        {
            self.add(mode);
        }
        match control_points(annotations) {
            Some(count) => self.add_count(Mode::OutputVertices, count),
            None => self.report_missing("`[outputcontrolpoints(…)]`"),
        }
        if !annotations.has(Attr::PatchConstantFunc) && !self.is_legacy {
            self.report_missing("`[patchconstantfunc(…)]`");
        }
    }

    fn geometry(&mut self) {
        let annotations = &self.function.annotations;
        match annotations.number(Attr::MaxVertexCount) {
            Some(count) => self.add_count(Mode::OutputVertices, count.max(1)),
            None => self.report_missing("`[maxvertexcount(…)]`"),
        }
        self.add_count(Mode::Invocations, annotations.number(Attr::Instance).unwrap_or(1).max(1));
        self.geometry_input();

        let first_stream = self.function.params().iter().find_map(|param| match self.types.object(param.ty) {
            Some(Object::Stream(vertices, _)) => Some(vertices),
            _ => None,
        });
        self.add(match first_stream {
            Some(3) => Mode::OutputTriangleStrip,
            Some(2) => Mode::OutputLineStrip,
            _ => Mode::OutputPoints,
        });
    }

    /// Every parameter that takes the primitive has to agree with the first.
    fn geometry_input(&mut self) {
        let mut first = None;
        for param in self.function.params() {
            let Some(primitive) = PRIMITIVES.iter().find(|primitive| param.has(primitive.modifier)) else { continue };
            let first = *first.get_or_insert(primitive);
            let is_empty = self.types.contents(param.ty).leaves == 0;
            let has_right_length = is_empty || self.types.member_count(param.ty) == primitive.vertices;
            if !has_right_length || param.ty.is_numeric() || primitive.mode != first.mode {
                let message = format!("this primitive is an array of {} vertices", first.vertices);
                self.reports.error(Code::EntryPoint, param.span, message);
            }
        }
        match first {
            Some(primitive) => self.add(primitive.mode),
            None => self.report_missing("an input such as `triangle Vertex input[3]`"),
        }
    }

    fn pixel(&mut self) {
        self.add(Mode::OriginUpperLeft);
        for attribute in &self.function.annotations.attributes {
            match attribute.kind {
                Attr::EarlyDepthStencil => self.add(Mode::EarlyFragmentTests),
                Attr::PostDepthCoverage => self.add(Mode::PostDepthCoverage),
                Attr::EarlyAndLateTests => self.add(Mode::EarlyAndLateFragmentTestsAMD),
                Attr::DepthUnchanged => self.add(Mode::DepthUnchanged),
                Attr::WaveOpsIncludeHelperLanes => {
                    self.add(Mode::MaximallyReconvergesKHR);
                    self.add(Mode::RequireFullQuadsKHR);
                }
                Attr::Stencil(mode) => self.add(mode),
                _ => {}
            }
        }
    }

    /// To glslang, a workgroup without a stated size has one thread.
    fn workgroup(&mut self) {
        if !self.function.annotations.has(Attr::NumThreads) && !self.is_legacy {
            self.report_missing("`[numthreads(x, y, z)]`");
        }
    }

    fn mesh(&mut self) {
        self.workgroup();
        if let Some(topology) = self.require(&MESH_TOPOLOGY) {
            self.add(topology.mode);
        }
        let vertices = self.array_length(Modifiers::VERTICES).unwrap_or(0);
        let indices = self.array_length(Modifiers::INDICES).unwrap_or(0);
        let primitives = self.array_length(Modifiers::PRIMITIVES).unwrap_or(indices);
        if vertices == 0 || indices == 0 || primitives != indices {
            self.report_missing(
                "an `out vertices` array and an `out indices` array, and as many `primitives` as `indices`",
            );
            return;
        }
        self.add_count(Mode::OutputVertices, vertices);
        self.add_count(Mode::OutputPrimitivesEXT, indices);
    }

    /// The length of the parameter that has `modifier`.
    fn array_length(&self, modifier: Modifiers) -> Option<u32> {
        let param = self.function.params().iter().find(|param| param.has(modifier))?;
        Some(self.types.member_count(param.ty))
    }

    /// `None` has been reported.
    fn require<T: Copy>(&mut self, choice: &Choice<T>) -> Option<T> {
        let Some(attribute) = self.function.annotations.get(choice.kind) else {
            self.report_missing(&format!("`[{}(…)]`", choice.name));
            return None;
        };
        let chosen = choice.chosen(&self.function.annotations);
        if chosen.is_none() {
            let words = choice.words.iter().map(|(word, _)| format!("\"{word}\"")).collect_vec();
            let message = format!("here `{}` is one of {}", choice.name, words.join(", "));
            self.reports.error(Code::InvalidAttribute, attribute.span, message);
        }
        chosen
    }

    fn add_chosen(&mut self, choice: &Choice<Mode>) {
        if let Some(mode) = self.require(choice) {
            self.add(mode);
        }
    }

    fn add(&mut self, mode: Mode) {
        self.modes.push(ExecutionMode { mode, count: None });
    }

    fn add_count(&mut self, mode: Mode, count: u32) {
        self.modes.push(ExecutionMode { mode, count: Some(count) });
    }

    fn report_missing(&mut self, what: &str) {
        self.reports.error(Code::EntryPoint, self.function.span, format!("{} needs {what}", self.stage.a_shader()));
    }
}
