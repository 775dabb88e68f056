//! Evaluates the typed tree from the entry points on, and builds the IR as it goes.
//!
//! Variables are SSA values, and resources exist only at compile time, so what comes out is legal for Vulkan
//! without repair. After an error, lowering goes on with undefined values.

mod arithmetic;
mod bitfield;
mod call;
mod control;
mod convert;
mod descriptor;
mod device;
mod expression;
mod facts;
mod flatten;
mod global;
mod intrinsic;
mod jump;
mod load_store;
mod local;
mod loops;
mod memory;
mod merge;
mod operator;
mod place;
mod reflection;
mod rows;
mod slots;
mod source_decorations;
mod stage;
mod switch;
mod types;
mod value;

use rustc_hash::FxHashMap;

use self::facts::Facts;
use self::value::Value;
use crate::diagnostic::{Code, Reports};
use crate::ir::{self, Id};
use crate::layout::Layouts;
use crate::reflect::StageVariable;
use crate::source::{Interner, Sources, Span};
use crate::typed::{EntryPoint, Program};
use crate::types::{TypeId, Types};
use crate::{Module, Options, Stage, Target, limits, target};

/// What lowering reads.
#[derive(Clone, Copy)]
pub struct Input<'p> {
    pub program: &'p Program,
    pub names: &'p Interner,
    pub sources: &'p Sources,
    pub options: &'p Options,
    /// The module's entry points.
    pub entries: &'p [EntryPoint],
    /// The outputs of the stage before, by which inputs get their locations.
    pub inputs_from: Option<&'p [StageVariable]>,
}

struct Lowerer<'p> {
    input: Input<'p>,
    program: &'p Program,
    types: &'p Types,
    options: &'p Options,
    reports: &'p mut Reports,
    facts: &'p mut Facts,
    ir: ir::Builder,
    layouts: Layouts,
    type_cache: types::Cache,
    descriptors: descriptor::Descriptors<'p>,
    globals: global::Globals,
    slots: slots::Slots,
    frames: Vec<local::Frame<'p>>,
    targets: Vec<jump::JumpTarget>,
    /// The entry point that is being lowered, and those before it.
    shader: stage::Shader<'p>,
    finished: Vec<stage::Shader<'p>>,
    /// The loop that each phi in a header belongs to.
    loop_phis: FxHashMap<Id, facts::LoopKey>,
    /// Errors that count only if their instruction is live.
    deferred: Vec<Deferred>,
    /// Inputs that have fewer lanes than the outputs that feed them, with the lanes of those.
    narrow_inputs: Vec<(Id, u32)>,
    steps: u64,
    depth: u32,
    /// A limit has been passed, so nothing more is evaluated.
    stopped: bool,
}

struct Deferred {
    id: Id,
    code: Code,
    span: Span,
    message: String,
}

/// `None` has been reported. `observer` hears when lowering is over and writing begins.
pub fn module(input: Input, reports: &mut Reports, observer: &mut dyn FnMut(&'static str)) -> Option<Module> {
    let mut facts = Facts::default();
    let (mark, errors) = (reports.mark(), reports.error_count());
    loop {
        let mut lowerer = Lowerer::new(input, reports, &mut facts);
        input.entries.iter().for_each(|entry| lowerer.entry_point(entry));
        if lowerer.stopped || !lowerer.facts.take_change() {
            return if lowerer.reports.error_count() > errors { None } else { lowerer.finish(observer) };
        }
        reports.truncate(mark);
    }
}

impl<'p> Lowerer<'p> {
    fn new(input: Input<'p>, reports: &'p mut Reports, facts: &'p mut Facts) -> Self {
        let Input { program, options, .. } = input;
        let mut lowerer = Self {
            input,
            program,
            types: &program.types,
            options,
            reports,
            facts,
            ir: ir::Builder::new(options.debug_info || options.target == Target::Wgpu),
            layouts: Layouts::default(),
            type_cache: types::Cache::default(),
            descriptors: descriptor::Descriptors::default(),
            globals: global::Globals::default(),
            slots: slots::Slots::default(),
            frames: Vec::new(),
            targets: Vec::new(),
            shader: stage::Shader::new(&input.entries[0]),
            finished: Vec::new(),
            loop_phis: FxHashMap::default(),
            deferred: Vec::new(),
            narrow_inputs: Vec::new(),
            steps: 0,
            depth: 0,
            stopped: false,
        };
        lowerer.list_descriptors();
        lowerer
    }

    fn finish(mut self, observer: &mut dyn FnMut(&'static str)) -> Option<Module> {
        let errors = self.reports.error_count();
        self.preserve_bindings();
        let keep_unused = self.options.unoptimized && !self.is_wgpu();
        let live = ir::clean_up(&mut self.ir, ir::CleanUp { keep_unused, all_precise: self.options.ieee_strict });
        for Deferred { id, code, span, message } in std::mem::take(&mut self.deferred) {
            if live.has(id) {
                self.reports.error(code, span, message);
            }
        }
        self.assign_bindings(&live);
        self.finish_entry_points(&live);
        if self.options.source_decorations && !self.is_wgpu() {
            self.add_source_decorations(&live);
        }
        let (uses, span) = (self.uses(&live), self.program[self.input.entries[0].function].span);
        observer("lower");
        if self.reports.error_count() > errors {
            return None;
        }
        let wider_inputs: Vec<_> =
            self.narrow_inputs.iter().map(|&(variable, lanes)| target::WiderInput { variable, lanes }).collect();
        let input =
            target::Input { options: self.options, sources: self.input.sources, span, wider_inputs: &wider_inputs };
        let output = target::generate(&mut self.ir, &live, input, self.reports)?;
        observer("write");
        let reflection = self.reflection(&live, &output.live, &uses, output.features);
        observer("reflect");
        Some(Module { words: output.words, reflection })
    }

    fn allows(&self, extension: &str) -> bool {
        target::allows_extension(self.options, &self.ir, extension)
    }

    /// Whether the options name an extension, so that it can stand in for what needs none.
    fn asks_for(&self, extension: &str) -> bool {
        !self.is_wgpu() && self.options.extensions.iter().any(|allowed| allowed == extension)
    }

    fn stage(&self) -> Stage {
        self.shader.entry.stage
    }

    fn is_legacy(&self) -> bool {
        self.options.dialect == crate::Dialect::Legacy
    }

    fn is_wgpu(&self) -> bool {
        self.options.target == Target::Wgpu
    }

    fn spirv_minor(&self) -> u8 {
        self.options.target.spirv_minor_version()
    }

    /// An error at the expression that is being evaluated, if control can get there.
    fn error(&mut self, code: Code, message: impl Into<String>) -> Value {
        if self.ir.is_reachable() && !self.stopped {
            self.reports.error(code, self.ir.span, message);
        }
        Value::Undefined
    }

    /// Reports a broken invariant of the compiler's, unless an earlier error or a limit explains it.
    #[cold]
    fn bug(&mut self, what: &str) -> Value {
        if self.reports.error_count() == 0 {
            self.reports.error(Code::Internal, self.ir.span, what);
        }
        Value::Undefined
    }

    fn defer(&mut self, id: Id, code: Code, message: impl Into<String>) {
        self.deferred.push(Deferred { id, code, span: self.ir.span, message: message.into() });
    }

    /// A value that cannot be computed. That is an error only if something needs it.
    fn impossible(&mut self, ty: TypeId, code: Code, message: impl Into<String>) -> Value {
        if ty == TypeId::VOID || self.types.contents(ty).has_objects {
            return self.error(code, message);
        }
        let ty = self.value_type(ty);
        let id = self.ir.ordered(spirv::Op::Undef, ty, &[]);
        self.defer(id, code, message);
        Value::Id(id)
    }

    /// An error, if the instruction is live and the target is older than `target`.
    fn needs_target(&mut self, id: Id, target: Target, what: &str) {
        if self.spirv_minor() < target.spirv_minor_version() && !self.is_wgpu() {
            let name = target.name();
            let message = format!(
                "{what} needs a newer target: set `target = \"{name}\"`, or pass `-fspv-target-env={name}` to hlslc"
            );
            self.defer(id, Code::Target, message);
        }
    }

    /// An error, if the instruction is live and the stage is not among these.
    fn needs_stage(&mut self, id: Id, stages: &[Stage], what: &str) {
        if !stages.contains(&self.stage()) {
            self.defer(id, Code::WrongStage, format!("{what} is not available in {}", self.stage().a_shader()));
        }
    }

    fn stop(&mut self, message: String) {
        if !std::mem::replace(&mut self.stopped, true) {
            self.reports.error(Code::Limit, self.ir.span, message);
        }
    }

    /// Counts work against the limits. Returns whether to go on.
    #[inline(always)]
    fn spend(&mut self, steps: u64) -> bool {
        self.steps += steps;
        if self.steps > limits::LOWERING_STEPS || self.ir.len() > limits::INSTRUCTIONS {
            self.too_large();
        }
        !self.stopped
    }

    #[cold]
    fn too_large(&mut self) {
        let (steps, instructions) = (limits::LOWERING_STEPS, limits::INSTRUCTIONS);
        self.stop(format!(
            "with its calls inlined, this shader has more than {steps} expressions or {instructions} instructions"
        ));
    }
}
