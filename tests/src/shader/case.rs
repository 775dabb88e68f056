//! Reads a test's directives and expectations from its comments.

use std::ops::Range;

use ash::vk::PrimitiveTopology;
use hlsl_core::interpret::Check;
use hlsl_core::{Options, Stage};

use super::value::{self, Value};
use super::{diagnostics, log, memory, options};
use crate::Result;
use crate::device::{Draw, Job, MemoryId, Work};

/// All that a test file says.
pub struct Case {
    pub options: Options,
    /// Empty for a library.
    pub entries: Vec<(Stage, String)>,
    /// Each stage's inputs are matched to the outputs before them.
    pub is_program: bool,
    /// The job, without its shaders.
    pub job: Job,
    pub contents: Vec<Contents>,
    pub shown: Vec<log::Expected>,
    pub diagnostics: Vec<diagnostics::Expected>,
    pub spirv: Vec<Pattern>,
    /// A part of each message with which the compiler is to refuse the shader for wgpu.
    pub wgpu_refusals: Vec<String>,
    /// The same for WGSL: those that do not speak of SPIR-V, and its own.
    pub wgsl_refusals: Vec<String>,
    /// The interpreter's checks that the shader fails on purpose.
    pub failed_checks: Vec<Check>,
}

/// A `has` or `lacks` directive.
pub struct Pattern {
    /// Parts of one line of the disassembly, with ` ... ` between them.
    pub text: String,
    pub is_wanted: bool,
}

/// What a buffer or an image is to hold after the run.
pub struct Contents {
    pub line: u32,
    pub memory: MemoryId,
    pub values: Vec<Value>,
}

const TOPOLOGIES: &[(&str, PrimitiveTopology)] = &[
    ("points", PrimitiveTopology::POINT_LIST),
    ("lines", PrimitiveTopology::LINE_LIST),
    ("triangles", PrimitiveTopology::TRIANGLE_LIST),
    ("lines-adjacent", PrimitiveTopology::LINE_LIST_WITH_ADJACENCY),
    ("triangles-adjacent", PrimitiveTopology::TRIANGLE_LIST_WITH_ADJACENCY),
    ("patches", PrimitiveTopology::PATCH_LIST),
];

impl Case {
    /// Reads the test file `text`.
    pub fn parse(text: &str) -> Result<Self> {
        let mut reader = Reader::new();
        for (line, directive) in directives(text) {
            reader.directive(line, &directive).map_err(|why| format!("line {line}: {why}"))?;
        }
        for (line, source) in (1..).zip(text.lines()) {
            reader.expectation(line, source).map_err(|why| format!("line {line}: {why}"))?;
        }
        reader.finish()
    }

    /// Whether the shader is wrong on purpose.
    pub fn expects_an_error(&self) -> bool {
        self.diagnostics.iter().any(diagnostics::Expected::is_error)
    }

    /// Whether it expects values, and so needs the device.
    pub fn runs(&self) -> bool {
        !(self.shown.is_empty() && self.contents.is_empty())
    }
}

/// Each `//!` line with its number. One whose text is indented continues the one before.
fn directives(text: &str) -> Vec<(u32, String)> {
    let mut directives: Vec<(u32, String)> = Vec::new();
    for (line, source) in (1..).zip(text.lines()) {
        match (source.strip_prefix("//! "), directives.last_mut()) {
            (Some(more), Some((_, last))) if more.starts_with(' ') => *last += more,
            (Some(directive), _) => directives.push((line, directive.to_owned())),
            (None, _) => {}
        }
    }
    directives
}

struct Reader {
    case: Case,
    draw: Draw,
    is_library: bool,
}

impl Reader {
    fn new() -> Self {
        let case = Case {
            options: Options::default(),
            entries: Vec::new(),
            is_program: false,
            job: Job::new(Vec::new(), Work::Dispatch([1; 3])),
            contents: Vec::new(),
            shown: Vec::new(),
            diagnostics: Vec::new(),
            spirv: Vec::new(),
            wgpu_refusals: Vec::new(),
            wgsl_refusals: Vec::new(),
            failed_checks: Vec::new(),
        };
        let topology = PrimitiveTopology::TRIANGLE_LIST;
        let draw = Draw { topology, vertices: 0..3, instances: 0..1, groups: [1; 3], ..Draw::default() };
        Self { case, draw, is_library: false }
    }

    fn directive(&mut self, line: u32, text: &str) -> Result<()> {
        let (name, rest) = text.split_once(' ').unwrap_or((text, ""));
        let mut words = rest.split_whitespace();
        if let Some(stage) = Stage::from_name(name) {
            self.case.entries.push((stage, rest.to_owned()));
            return Ok(());
        }
        match name {
            "library" => self.is_library = true,
            "program" => self.case.is_program = true,
            "options" => words.try_for_each(|word| options::apply(&mut self.case.options, word))?,
            "has" | "lacks" => self.case.spirv.push(Pattern { text: rest.to_owned(), is_wanted: name == "has" }),
            "wgpu-refuses" | "wgsl-refuses" if rest.trim().is_empty() => {
                return Err("a part of the message must follow".into());
            }
            "wgpu-refuses" => {
                self.case.wgpu_refusals.push(rest.trim().to_owned());
                if !rest.contains("SPIR-V") {
                    self.case.wgsl_refusals.push(rest.trim().to_owned());
                }
            }
            "wgsl-refuses" => self.case.wgsl_refusals.push(rest.trim().to_owned()),
            "interpreter-finds" => {
                self.case.failed_checks.push(Check::from_name(rest).ok_or("there is no such check")?)
            }
            "dispatch" => self.draw.groups = memory::extent(rest).ok_or("expected groups such as 2x1x1")?,
            "draw" => words.try_for_each(|word| self.draw_setting(word))?,
            "push" => self.case.job.push_constants = value::to_bytes(&value::parse_list(rest)?)?,
            "specialize" => {
                let (id, value) = rest.split_once(" = ").ok_or("expected `ID = VALUE`")?;
                self.case.job.specialization.push((id.parse()?, value::to_bytes(&value::parse_list(value)?)?));
            }
            _ => {
                let (text, after) = text.split_once("->").unwrap_or((text, ""));
                let values = value::parse_list(after)?;
                let added = memory::add(&mut self.case.job, &mut self.draw, text, &values)?;
                if !values.is_empty() {
                    self.case.contents.push(Contents { line, memory: added.ok_or("it holds no values")?, values });
                }
            }
        }
        Ok(())
    }

    fn draw_setting(&mut self, word: &str) -> Result<()> {
        let range = |text: &str| -> Result<Range<u32>> {
            let (start, end) = text.split_once("..").ok_or("expected a range such as 0..3")?;
            Ok(start.parse()?..end.parse()?)
        };
        match word.split_once('=') {
            Some(("vertices", text)) => self.draw.vertices = range(text)?,
            Some(("instances", text)) => self.draw.instances = range(text)?,
            Some(("control-points", text)) => self.draw.control_points = text.parse()?,
            _ => {
                let topology = TOPOLOGIES.iter().find(|(name, _)| *name == word);
                self.draw.topology = topology.ok_or_else(|| format!("`{word}` is not a setting of a draw"))?.1;
            }
        }
        Ok(())
    }

    fn expectation(&mut self, line: u32, source: &str) -> Result<()> {
        if let Some((_, text)) = source.split_once("//~") {
            self.case.shown.push(log::Expected::in_any_order(line, text)?);
        } else if let Some((_, text)) = source.split_once("//=") {
            match diagnostics::Expected::parse(line, text) {
                Some(diagnostic) => self.case.diagnostics.push(diagnostic),
                None => self.case.shown.push(log::Expected::in_order(line, text)?),
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Case> {
        let Self { mut case, mut draw, is_library } = self;
        if !case.runs() && case.diagnostics.is_empty() && case.spirv.is_empty() {
            return Err("the test expects nothing".into());
        }
        if case.runs() && (is_library || case.expects_an_error()) {
            return Err("a library or a wrong shader cannot be run, so it cannot expect values".into());
        }
        if !(case.wgpu_refusals.is_empty() && case.wgsl_refusals.is_empty()) && case.expects_an_error() {
            return Err("a wrong shader is not compiled for wgpu, so it cannot expect a refusal".into());
        }
        match case.entries[..] {
            [] if !is_library => case.entries.push((Stage::Compute, "main".into())),
            [(Stage::Pixel, _)] if case.runs() => case.entries.insert(0, (Stage::Vertex, "test_cover".into())),
            _ => {}
        }
        case.job.work = match case.entries[..] {
            [] | [(Stage::Compute, _)] => Work::Dispatch(draw.groups),
            _ => {
                draw.depth = memory::depth_buffer(&mut case.job);
                Work::Draw(draw)
            }
        };
        Ok(case)
    }
}
