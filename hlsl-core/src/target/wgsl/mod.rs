//! Writes a module as WGSL, once it has been [adapted to wgpu](super::wgpu).
//!
//! An instruction or a type that the writer does not know is refused at its source. No text is made up for it.

mod arithmetic;
mod composite;
mod control;
mod expression;
mod image;
mod interface;
mod literal;
mod memory;
mod names;
mod plan;
mod ray_query;
mod types;
mod uniformity;
mod value;
mod variables;
mod wave;

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Op;

use self::control::Construct;
use self::expression::Expr;
use self::memory::Variable;
use self::names::{Namespace, SourceNames};
use self::plan::Plan;
pub use self::ray_query::is_ray_query;
use self::types::Types;
use super::Input;
use super::wgpu::{FOR_VULKAN, Refusals, Survey, Verdict, WgslLayout, refuse};
use crate::Target;
use crate::collect::CollectVec;
use crate::diagnostic::Reports;
use crate::handle::Table;
use crate::ir::{Id, Liveness, Module, opcode};

/// A module as text.
pub struct Wgsl {
    pub text: String,
    /// The name of its function, which differs from the entry point's if WGSL has a use for that.
    pub entry_name: String,
}

struct Writer<'a> {
    module: &'a Module,
    live: &'a Liveness,
    survey: &'a Survey,
    target: Target,
    source_names: &'a SourceNames,
    layout: WgslLayout<'a>,
    plan: Plan,
    /// The loads that have to give every invocation the same value.
    uniform_loads: FxHashSet<Id>,

    /// The instruction that is being written, and so is to blame for a refusal.
    current: Id,
    refusals: Refusals,
    names: Namespace,
    types: Types,
    extensions: Vec<&'static str>,
    needs_derivatives: bool,
    /// The text that declares the variables outside the function.
    globals: String,
    variables: FxHashMap<Id, Variable>,
    /// What the function returns.
    result: Option<Expr>,
    /// The variable with a mesh shader's outputs.
    mesh: Option<Expr>,
    /// The variable that holds a copy of a query's ray.
    rays: FxHashMap<Id, Expr>,

    /// The lines of the function's body.
    code: String,
    /// The number of braces around the next line.
    depth: usize,
    /// The constructs around the next line, innermost last.
    constructs: Vec<Construct>,
    values: Table<Id, Option<Expr>>,
    /// The values that have been deferred since the last effect, and whether each still is.
    deferred: Vec<Id>,
    is_deferred: Table<Id, bool>,
}

/// Writes the one entry point of a module. What it reports makes the text worthless.
pub fn write(module: &Module, live: &Liveness, input: Input, reports: &mut Reports) -> Wgsl {
    let target = input.options.target;
    let survey = Survey::of(module, live);
    let source_names = SourceNames::of(module);
    let body = module.functions.iter().flat_map(|function| module.regions(function, live)).collect_vec();
    let uniformity = uniformity::check(module, live, &survey, &body, target, reports);
    let mut writer = Writer {
        module,
        live,
        survey: &survey,
        target,
        source_names: &source_names,
        layout: WgslLayout::new(module, &survey, target),
        plan: Plan::of(module, live, &body),
        uniform_loads: uniformity.loads,
        current: module.entry_points[0].function,
        refusals: Refusals::default(),
        names: Namespace::of_module(),
        types: Types::default(),
        extensions: Vec::new(),
        needs_derivatives: false,
        globals: String::new(),
        variables: FxHashMap::default(),
        result: None,
        mesh: None,
        rays: FxHashMap::default(),
        code: String::new(),
        depth: 1,
        constructs: Vec::new(),
        values: vec![None; module.len()].into(),
        deferred: Vec::new(),
        is_deferred: Table::filled(false, module.len()),
    };
    let entry_name = writer.names.claim(&module.entry_points[0].name);
    writer.globals = writer.declare_variables_and_constants();
    let signature = writer.signature(&entry_name);
    ray_query::check_order(module, live, &body, &mut writer.refusals);
    writer.declare_rays();
    writer.region(&body);

    let mut text = writer.directives(uniformity.has_divergent_waves);
    text += &writer.types.declarations;
    if !writer.globals.is_empty() {
        text += &format!("{}\n", writer.globals);
    }
    text += &format!("{signature} {{\n{}}}\n", writer.code);
    writer.refusals.report(module, input.span, reports);
    Wgsl { text, entry_name }
}

impl Writer<'_> {
    /// The lines that the text starts with.
    fn directives(&self, has_divergent_waves: bool) -> String {
        let mut text: String = self.extensions.iter().map(|extension| format!("enable {extension};\n")).collect();
        // HLSL allows derivatives in any branch.
        if self.needs_derivatives && self.survey.blocks.len() > 1 {
            text += "diagnostic(off, derivative_uniformity);\n";
        }
        if has_divergent_waves {
            text += "diagnostic(off, subgroup_uniformity);\n";
        }
        if !text.is_empty() {
            text.push('\n');
        }
        text
    }

    fn instruction(&mut self, id: Id) {
        use Op::*;
        self.current = id;
        let op = self.module.op(id);
        match op {
            _ if plan::is_reference(self.module, id) => {}
            Load => self.load(id),
            Store => self.store(id),
            ArrayLength => {
                let length = self.array_length(id);
                self.define(id, length);
            }
            ControlBarrier | MemoryBarrier => self.barrier(id),
            DemoteToHelperInvocation => self.statement("discard;"),
            SetMeshOutputsEXT => self.set_mesh_counts(id),
            _ if opcode::is_within(op, VectorExtractDynamic, CopyObject) => self.composite(id),
            _ if opcode::is_within(op, ImageSampleImplicitLod, ImageQuerySamples) => self.image(id),
            _ if opcode::is_atomic(op) => self.atomic(id),
            _ if opcode::is_wave(op) => self.wave(id),
            _ if is_ray_query(op) => self.ray_query(id),
            _ => match self.arithmetic(id) {
                Some(value) => self.define(id, value),
                None => self.refuse_operation(),
            },
        }
    }

    /// Records that the text needs an `enable` directive.
    fn enable(&mut self, extension: &'static str) {
        if let Err(position) = self.extensions.binary_search(&extension) {
            self.extensions.insert(position, extension);
        }
    }

    /// Refuses the instruction that is being written. Its uses get an empty text.
    fn refuse(&mut self, verdict: Verdict) {
        self.refusals.record(self.current, verdict);
        self.values[self.current].get_or_insert_with(|| Expr::primary(""));
    }

    /// Refuses the instruction that is being written, as one that WGSL has nothing for.
    fn refuse_operation(&mut self) {
        self.refuse(refuse("such operation", FOR_VULKAN));
    }
}
