//! The compiler's entrances. They run the stages in order, and each stage reads only what earlier ones finished.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::Checker;
use crate::collect::CollectVec;
use crate::diagnostic::Reports;
use crate::handle::Table;
use crate::input::Input;
use crate::interface::{self, DescriptorId, Health, Interface};
use crate::link::{self, Binding, Upstream};
use crate::reflect::{self, StageVariable};
use crate::source::{Interner, Sources};
use crate::typed::{EntryPoint, Program};
use crate::{Compilation, Diagnostic, Files, Module, Options, ProgramCompilation, Select, SourceFile, Unit};
use crate::{Stage, abridge, limits, lower, preprocess, syntax, target};

/// Hears the name of each stage when that stage ends.
type Observer<'a> = &'a mut dyn FnMut(&'static str);

/// Compiles the selected entry points of `source`, taking the files that it includes from `files`.
pub fn compile(source: &Arc<SourceFile>, files: &dyn Files, options: &Options, select: &Select) -> Compilation {
    compile_observed(source, files, options, select, &mut |_| {})
}

/// [`compile`], for benchmarks. `observer` hears the name of each stage when that stage ends.
#[doc(hidden)]
pub fn compile_observed(
    source: &Arc<SourceFile>,
    files: &dyn Files,
    options: &Options,
    select: &Select,
    observer: &mut (dyn FnMut(&'static str) + Send),
) -> Compilation {
    compile_unit(Unit::new(source, files, options, select), Reports::new, observer)
}

/// `new_reports` makes the collection of its diagnostics, which decides whether a fatal error ends the work.
pub(crate) fn compile_unit(
    unit: Unit,
    new_reports: fn(&Options) -> Reports,
    observer: &mut (dyn FnMut(&'static str) + Send),
) -> Compilation {
    limits::on_large_stack(|| {
        let mut reports = new_reports(unit.options);
        let checked = front_end(unit, &mut reports, observer);
        BackEnd::new(&checked, reports, observer).finish(observer)
    })
}

impl Unit<'_> {
    /// Compiles each of its entry points on its own, as [`compile`] does.
    pub fn compile(self) -> Compilation {
        compile_unit(self, Reports::new, &mut |_| {})
    }
}

/// The errors and warnings of `source` and of the selected entry points' signatures, without generating code.
///
/// ```
/// use hlsl_core::{NoIncludes, Options, Select, SourceFile, Stage};
///
/// let source = SourceFile::new("paint.hlsl", "float4 main() : SV_Tagret { return colour; }");
/// let select = Select::Discover { fallback_stage: Some(Stage::Pixel) };
/// let diagnostics = hlsl_core::check(&source, &NoIncludes, &Options::default(), &select);
///
/// assert_eq!(diagnostics.len(), 2);
/// assert!(diagnostics[0].message.contains("`colour`"));
/// assert_eq!(diagnostics[1].help, ["did you mean `SV_TARGET`?"]);
/// ```
///
/// [`compile`] reports all of these too. Only it finds what depends on the code that is left after inlining, or on
/// the numbers that variables get: an operation that the stage or the target lacks, or a location that is taken twice.
pub fn check(source: &Arc<SourceFile>, files: &dyn Files, options: &Options, select: &Select) -> Vec<Diagnostic> {
    limits::on_large_stack(|| {
        let mut reports = Reports::new(options);
        let checked = front_end(Unit::new(source, files, options, select), &mut reports, &mut |_| {});
        checked.interfaces(&mut reports);
        reports.finish(&checked.sources)
    })
}

/// Compiles files whose shaders run together. Where the graphics shaders form one pipeline, each one's inputs take
/// the locations of the outputs before it that have their semantics, as in Direct3D.
///
/// ```
/// use hlsl_core::{NoIncludes, Options, Select, SourceFile, Unit};
///
/// let text = "struct Varyings { float4 position : SV_Position; float2 uv : UV; float4 tint : TINT; };
///             Varyings vertex() { return (Varyings)1; }
///             float4 pixel(float4 tint : TINT) : SV_Target { return tint; }";
/// let source = SourceFile::new("tint.hlsl", text);
/// let options = Options::default();
/// let select = Select::Discover { fallback_stage: None };
/// let program = hlsl_core::compile_program(&[Unit::new(&source, &NoIncludes, &options, &select)]);
///
/// let pixel = &program.units[0].modules[1].reflection.entry_points[0];
/// assert_eq!(pixel.inputs[0].location, Some(1));
/// ```
///
/// An input that no output feeds is an error of its unit. A [library](Select::Library) is no part of the pipeline.
pub fn compile_program(units: &[Unit]) -> ProgramCompilation {
    limits::on_large_stack(|| {
        let mut reports = units.iter().map(|unit| Reports::new(unit.options)).collect_vec();
        let checked =
            units.iter().zip(&mut reports).map(|(&unit, reports)| front_end(unit, reports, &mut |_| {})).collect_vec();
        generate_program(&checked, reports)
    })
}

/// The stages after the front end, for each entry point on its own.
pub(crate) fn generate(checked: &Checked, reports: Reports) -> Compilation {
    BackEnd::new(checked, reports, &mut |_| {}).finish(&mut |_| {})
}

/// The stages after the front end, for the files of a program.
pub(crate) fn generate_program(checked: &[Checked], reports: Vec<Reports>) -> ProgramCompilation {
    let observer: Observer = &mut |_| {};
    let mut back_ends =
        checked.iter().zip(reports).map(|(checked, reports)| BackEnd::new(checked, reports, observer)).collect_vec();
    let mut broken_pipeline = None;
    if !back_ends.iter().any(|back_end| back_end.reports.has_errors()) {
        broken_pipeline = generate_pipeline(&mut back_ends).err().map(|error| *error);
    }
    let units = back_ends.into_iter().map(|back_end| back_end.finish(observer)).collect_vec();
    ProgramCompilation { units, broken_pipeline }
}

/// One file, as the front end leaves it.
pub(crate) struct Checked<'a> {
    unit: Unit<'a>,
    names: Rc<Interner>,
    sources: Sources,
    program: Program,
    entries: Vec<EntryPoint>,
    health: Health,
    is_header: bool,
    includes_more_entries: bool,
}

/// From text to the typed program and its entry points. It goes on past errors.
pub(crate) fn front_end<'a>(unit: Unit<'a>, reports: &mut Reports, observer: Observer) -> Checked<'a> {
    let Unit { source, files, options, select, .. } = unit;
    let mut names = Interner::new();
    let (tokens, sources) = preprocess::tokens(source, files, options, select.stage(), &mut names, reports);
    observer("preprocess");

    let ast = syntax::parse(tokens, &sources, options, &mut names, reports);
    let is_parsed = !reports.has_errors();
    observer("parse");

    let checker = Checker::run(&ast, options, &mut names, reports);
    let selection = Selection::of(checker, select, &sources, is_parsed);
    observer("check");
    Checked::new(unit, Rc::new(names), sources, selection, reports)
}

/// A typed program with the entry points that have been selected from it.
pub(crate) struct Selection {
    program: Program,
    entries: Vec<EntryPoint>,
    is_parsed: bool,
    is_header: bool,
    includes_more_entries: bool,
}

impl Selection {
    /// Finds the entry points in what `checker` has seen, and finishes the check.
    pub(crate) fn of(mut checker: Checker, select: &Select, sources: &Sources, is_parsed: bool) -> Self {
        let is_own = |span| sources.include_chain(span).next().is_none();
        let entries = checker.selected_entries(select, is_own);
        let is_header = is_parsed && matches!(select, Select::Discover { .. }) && !checker.has_shown_entries();
        let includes_more_entries = match select {
            Select::Discover { fallback_stage } => checker.includes_more_entries(&entries, *fallback_stage, is_own),
            _ => false,
        };
        let program = checker.finish(&entries, matches!(select, Select::Library));
        Self { program, entries, is_parsed, is_header, includes_more_entries }
    }
}

impl<'a> Checked<'a> {
    /// Joins what the front end has made of `unit`.
    pub(crate) fn new(
        unit: Unit<'a>,
        names: Rc<Interner>,
        sources: Sources,
        selection: Selection,
        reports: &Reports,
    ) -> Self {
        let Selection { program, entries, is_parsed, is_header, includes_more_entries } = selection;
        let health = if !is_parsed {
            Health::SyntaxErrors
        } else if reports.has_errors() {
            Health::OtherErrors
        } else {
            Health::Sound
        };
        Self { unit, names, sources, program, entries, health, is_header, includes_more_entries }
    }

    fn input(&self) -> Input<'_> {
        Input { program: &self.program, names: &self.names, sources: &self.sources, options: self.unit.options }
    }

    fn is_library(&self) -> bool {
        matches!(self.unit.select, Select::Library)
    }

    /// One for each module. A library's entry points share a module, and any other has its own.
    fn interfaces(&self, reports: &mut Reports) -> Vec<Interface<'_>> {
        let per_module = if self.is_library() { self.entries.len().max(1) } else { 1 };
        let abridges =
            self.unit.abridges && self.health == Health::Sound && abridge::is_possible(self.input(), &self.entries);
        let mut stages = FxHashSet::default();
        let mut interfaces = Vec::new();
        for entries in self.entries.chunks(per_module) {
            let is_first_of_stage = stages.insert(entries[0].stage);
            let named = if abridges && !is_first_of_stage {
                Some(lower::needed_globals(&self.program, &entries[0].functions()))
            } else {
                None
            };
            interfaces.push(interface::of(self.input(), entries, named.as_deref(), self.health, reports));
        }
        interfaces
    }

    /// The outputs that the caller has given for a module's inputs.
    fn given_upstream(&self, module: usize) -> Option<Upstream<'_>> {
        let Select::Entries(entries) = self.unit.select else { return None };
        entries[module].inputs_from.as_deref().map(Upstream::Given)
    }
}

/// From an interface without errors to its module. `None` has been reported.
///
/// Without optimisation, dead code stays, and it may hold what Vulkan cannot express, such as a read of a resource
/// variable that has no resource. Such a module is optimised after all, so that the option never causes an error.
fn generate_module(
    input: Input,
    interface: &Interface,
    upstream: Option<Upstream>,
    reports: &mut Reports,
    observer: Observer,
) -> Option<Module> {
    let mark = reports.mark();
    let module = run_back_end(input, interface, upstream, None, reports, observer);
    if module.is_some() || !input.options.unoptimized {
        return module;
    }
    reports.truncate(mark);
    let options = Options { unoptimized: false, ..input.options.clone() };
    run_back_end(Input { options: &options, ..input }, interface, upstream, None, reports, observer)
}

/// `None` has been reported, unless the interface is abridged: that also fails where it does not suffice.
fn run_back_end(
    input: Input,
    interface: &Interface,
    upstream: Option<Upstream>,
    known_bindings: Option<Table<DescriptorId, Binding>>,
    reports: &mut Reports,
    observer: Observer,
) -> Option<Module> {
    let mut lowered = lower::module(input, interface, reports)?;
    observer("lower");
    if interface.is_abridged && !abridge::holds(interface, &lowered) {
        return None;
    }

    let linked = link::module(input, interface, &mut lowered, upstream, known_bindings, reports)?;
    observer("link");

    let usage = reflect::Usage::of(&lowered.ir, &lowered.live);
    let target_input = target::Input {
        options: input.options,
        sources: input.sources,
        span: interface.span(),
        wider_inputs: &linked.wider_inputs,
        plain_position: linked.plain_position,
    };
    let output = target::generate(&mut lowered.ir, &lowered.live, target_input, reports)?;
    observer("target");

    let reflection = reflect::describe(input, interface, &lowered, &linked, &usage, &output);
    observer("reflect");
    Some(Module {
        words: output.words,
        wgsl: output.wgsl.map(|wgsl| wgsl.text),
        reflection,
        is_abridged: interface.is_abridged,
    })
}

/// The modules of one file, which can be generated in any order.
struct BackEnd<'p> {
    checked: &'p Checked<'p>,
    reports: Reports,
    /// None if the file or an interface has an error.
    modules: Vec<PendingModule<'p>>,
    /// For each stage, the module that abridged ones take their bindings from.
    models: FxHashMap<Stage, usize>,
}

struct PendingModule<'p> {
    interface: Interface<'p>,
    state: State,
}

enum State {
    Waiting,
    Generated(Box<Module>),
    Failed,
}

impl<'p> BackEnd<'p> {
    fn new(checked: &'p Checked<'p>, mut reports: Reports, observer: Observer) -> Self {
        let mut interfaces = checked.interfaces(&mut reports);
        observer("interface");
        if reports.has_errors() {
            interfaces.clear();
        }
        let modules = interfaces.into_iter().map(|interface| PendingModule { interface, state: State::Waiting });
        Self { checked, reports, modules: modules.collect_vec(), models: FxHashMap::default() }
    }

    /// Generates one module. `outputs` are those of the program's stage before it.
    fn generate(&mut self, module: usize, outputs: Option<&[StageVariable]>, observer: Observer) {
        let upstream = outputs.map(Upstream::InProgram).or(self.checked.given_upstream(module));
        let input = self.checked.input();
        let interface = &self.modules[module].interface;
        let generated = if interface.is_abridged {
            self.generate_abridged(module, upstream, observer).or_else(|| {
                let entries = std::slice::from_ref(&self.checked.entries[module]);
                let full = interface::of(input, entries, None, self.checked.health, &mut Reports::new(input.options));
                generate_module(input, &full, upstream, &mut self.reports, observer)
            })
        } else {
            let generated = generate_module(input, interface, upstream, &mut self.reports, observer);
            if self.checked.unit.abridges
                && generated.as_ref().is_some_and(|full| abridge::is_model(interface, &full.reflection))
            {
                self.models.insert(interface.signatures[0].entry.stage, module);
            }
            generated
        };
        self.modules[module].state = match generated {
            Some(module) => State::Generated(Box::new(module)),
            None => State::Failed,
        };
    }

    /// `None` if the module has to be generated in full. Nothing has been reported then.
    fn generate_abridged(&mut self, module: usize, upstream: Option<Upstream>, observer: Observer) -> Option<Module> {
        let interface = &self.modules[module].interface;
        let model = &self.modules[*self.models.get(&interface.signatures[0].entry.stage)?];
        let State::Generated(described) = &model.state else { return None };
        let bindings = abridge::bindings(interface, &model.interface, &described.reflection)?;
        let mark = self.reports.mark();
        let generated =
            run_back_end(self.checked.input(), interface, upstream, Some(bindings), &mut self.reports, observer);
        if generated.is_none() {
            self.reports.truncate(mark);
        }
        generated
    }

    /// Generates the modules that are still waiting. If any has failed, the file gives none.
    fn finish(mut self, observer: Observer) -> Compilation {
        for module in 0..self.modules.len() {
            if matches!(self.modules[module].state, State::Waiting) {
                self.generate(module, None, observer);
            }
        }
        let mut modules = Vec::new();
        for pending in self.modules {
            let State::Generated(module) = pending.state else {
                modules.clear();
                break;
            };
            modules.push(*module);
        }
        let Checked { sources, entries, is_header, includes_more_entries, .. } = self.checked;
        let declarations = if self.reports.has_errors() {
            reflect::Declarations::default()
        } else {
            reflect::declarations(self.checked.input(), entries)
        };
        Compilation {
            modules,
            diagnostics: self.reports.finish(sources),
            is_header: *is_header,
            includes_more_entries: *includes_more_entries,
            declarations,
        }
    }
}

/// Names a module of a program.
#[derive(Clone, Copy)]
struct ModulePosition {
    unit: usize,
    module: usize,
}

/// Generates the graphics shaders in the order of the pipeline, so that each knows the outputs of the one before.
fn generate_pipeline(back_ends: &mut [BackEnd]) -> Result<(), Box<Diagnostic>> {
    let mut outputs = None;
    for ModulePosition { unit, module } in pipeline_order(back_ends)? {
        back_ends[unit].generate(module, outputs.as_deref(), &mut |_| {});
        let State::Generated(generated) = &back_ends[unit].modules[module].state else { break };
        outputs = Some(generated.reflection.entry_points[0].outputs.clone());
    }
    Ok(())
}

fn pipeline_order(back_ends: &[BackEnd]) -> Result<Vec<ModulePosition>, Box<Diagnostic>> {
    let mut positions = Vec::new();
    let mut members = Vec::new();
    for (unit, BackEnd { checked, modules, .. }) in back_ends.iter().enumerate() {
        for (module, pending) in modules.iter().enumerate() {
            let signature = &pending.interface.signatures[0];
            if !checked.is_library() && checked.unit.stage.is_none_or(|stage| stage == signature.entry.stage) {
                positions.push(ModulePosition { unit, module });
                members.push(link::Member { input: checked.input(), signature });
            }
        }
    }
    Ok(link::pipeline(&members)?.into_iter().map(|member| positions[member]).collect_vec())
}
