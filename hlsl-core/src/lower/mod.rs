//! Evaluates the typed tree from the entry points on, and builds the IR as it goes.
//!
//! Variables are SSA values, and resources exist only at compile time, so what comes out is legal for Vulkan
//! without repair. After an error, lowering goes on with undefined values.

mod argument;
mod arithmetic;
mod bitfield;
mod call;
mod condition;
mod control;
mod convert;
mod descriptor;
mod export;
mod expression;
mod facts;
mod flatten;
mod global;
mod idiom;
mod intrinsic;
mod jump;
mod load_store;
mod local;
mod loops;
mod memory;
mod merge;
mod operator;
mod place;
mod precision;
mod qualifier;
mod rows;
mod skip;
mod slots;
mod stage;
mod switch;
mod symbols;
mod types;
mod value;

use rustc_hash::FxHashMap;

pub use self::descriptor::{Descriptors, LoweredDescriptor, View};
use self::facts::{Fact, Facts};
pub use self::global::needed_globals;
pub use self::stage::Shader;
use self::value::Value;
use crate::diagnostic::{Code, Reports};
use crate::handle::Table;
use crate::input::Input;
use crate::interface::Interface;
use crate::ir::{self, Id, Liveness, Operand};
use crate::layout::Layouts;
use crate::source::Span;
use crate::typed::{GlobalId, Program};
use crate::types::{TypeId, Types};
use crate::{Options, Stage, Target, limits, target};

/// A module's IR, and the variables in it that stand for the parts of its interface.
pub struct Lowered<'p> {
    pub ir: ir::Module,
    pub live: Liveness,
    /// One for each entry point.
    pub shaders: Vec<Shader<'p>>,
    pub descriptors: Descriptors<'p>,
    /// The specialization constants that the code names.
    pub spec_constants: FxHashMap<GlobalId, Id>,
    /// Whether anything that an entry point calls names each global, even in dead code.
    pub named_globals: Table<GlobalId, bool>,
}

/// Lowers the entry points of one interface. `None` has been reported.
pub fn module<'p>(input: Input<'p>, interface: &'p Interface<'p>, reports: &mut Reports) -> Option<Lowered<'p>> {
    let errors = reports.error_count();
    // The lowerer owns the reports while it runs, so that what it makes does not borrow them.
    let lowerer = attempt_until_settled(input, interface, std::mem::replace(reports, Reports::new(input.options)));
    let Lowerer { reports: returned, ir, finished: shaders, descriptors, globals, deferred, stopped, recorder, .. } =
        lowerer;
    *reports = returned;
    if stopped || reports.error_count() > errors {
        return None;
    }
    let mut ir = ir.finish();
    recorder.finish(&mut ir, input.options.target.spirv_minor_version());
    let live = keep_what_is_live(input, &mut ir, &shaders, deferred, reports);
    if reports.error_count() > errors {
        return None;
    }
    Some(Lowered {
        ir,
        live,
        shaders,
        descriptors,
        spec_constants: globals.spec_constants,
        named_globals: globals.named,
    })
}

/// Lowers the module again and again, until an attempt learns no new fact. Returns that attempt.
fn attempt_until_settled<'p>(input: Input<'p>, interface: &'p Interface<'p>, reports: Reports) -> Lowerer<'p> {
    let mark = reports.mark();
    let errors = reports.error_count();
    let mut facts = Facts::default();
    if input.options.vulkan_memory_model && !input.is_wgpu() {
        facts.add(Fact::VulkanMemoryModel);
        facts.take_change();
    }
    let mut lowerer = Lowerer::new(input, interface, reports, facts);
    loop {
        for signature in &interface.signatures {
            if signature.entry.is_export {
                lowerer.exported_function(signature);
            } else {
                lowerer.entry_point(signature);
            }
        }
        if lowerer.stopped || !lowerer.facts.take_change() {
            break;
        }
        lowerer.reports.truncate(mark);
        lowerer = Lowerer::new(input, interface, lowerer.reports, lowerer.facts);
    }
    // From SPIR-V 1.4 on, an entry point's interface has its resources too.
    let is_in_kept_interface = input.options.preserve_interface && lowerer.spirv_minor() >= 4;
    if (input.options.preserve_bindings || is_in_kept_interface) && lowerer.reports.error_count() == errors {
        lowerer.preserve_bindings();
    }
    lowerer.state_coherence();
    lowerer
}

/// Finds what is live, and settles what had to wait for that.
fn keep_what_is_live(
    input: Input,
    ir: &mut ir::Module,
    shaders: &[Shader],
    deferred: Vec<Deferred>,
    reports: &mut Reports,
) -> Liveness {
    let options = input.options;
    let keep_unused = options.unoptimized && !input.is_wgpu();
    let mut live = ir::clean_up(ir, ir::CleanUp { keep_unused, all_precise: options.ieee_strict });
    for Deferred { id, code, span, message } in deferred {
        if live.has(id) {
            reports.error(code, span, message);
        }
    }
    let may_form_quads = target::allows_extension(options, ir, "SPV_KHR_compute_shader_derivatives");
    for (shader, entry_point) in shaders.iter().zip(&mut ir.entry_points) {
        if let Some(mode) = stage::derivative_mode(shader, &live, may_form_quads, reports) {
            entry_point.modes.push(vec![Operand::Literal(mode as u32)]);
        }
    }
    // A debugger expects each value where the source computes it.
    if !options.unoptimized && ir.symbols.is_none() {
        ir::move_code(ir, &mut live);
        ir::drop_empty_arms(ir, &live);
    }
    ir::mark_non_uniform(ir, &live);
    live
}

/// One attempt at lowering a module.
struct Lowerer<'p> {
    input: Input<'p>,
    interface: &'p Interface<'p>,
    /// Parts of `input`, for short.
    program: &'p Program,
    types: &'p Types,
    options: &'p Options,
    reports: Reports,
    facts: Facts,
    ir: ir::Builder,
    layouts: Layouts,
    type_cache: types::Cache,
    descriptors: Descriptors<'p>,
    globals: global::Globals,
    slots: slots::Slots,
    frames: Vec<local::Frame<'p>>,
    targets: Vec<jump::JumpTarget>,
    /// The entry point that is being lowered.
    shader: Shader<'p>,
    /// Those before it.
    finished: Vec<Shader<'p>>,
    /// The loop that each phi in a header belongs to.
    loop_phis: FxHashMap<Id, facts::LoopKey>,
    deferred: Vec<Deferred>,
    recorder: symbols::Recorder,
    steps: u64,
    depth: u32,
    /// A limit has been passed, so nothing more is evaluated.
    stopped: bool,
}

/// An error that counts only if its instruction is live.
struct Deferred {
    id: Id,
    code: Code,
    span: Span,
    message: String,
}

impl<'p> Lowerer<'p> {
    fn new(input: Input<'p>, interface: &'p Interface<'p>, reports: Reports, facts: Facts) -> Self {
        Self {
            input,
            interface,
            program: input.program,
            types: &input.program.types,
            options: input.options,
            reports,
            facts,
            ir: ir::Builder::new(input.options.debug_parts().lines || input.is_wgpu()),
            layouts: Layouts::default(),
            type_cache: types::Cache::default(),
            descriptors: Descriptors::new(&interface.descriptors),
            globals: global::Globals::new(input.program),
            slots: slots::Slots::default(),
            frames: Vec::new(),
            targets: Vec::new(),
            shader: Shader::new(&interface.signatures[0]),
            finished: Vec::new(),
            loop_phis: FxHashMap::default(),
            deferred: Vec::new(),
            recorder: symbols::Recorder::default(),
            steps: 0,
            depth: 0,
            stopped: false,
        }
    }

    /// Whether the module may use an extension.
    fn allows(&self, extension: &str) -> bool {
        target::allows_extension(self.options, &self.ir, extension)
    }

    /// Whether the options name an extension, so that it can stand in for what needs none.
    fn asks_for(&self, extension: &str) -> bool {
        !self.is_wgpu() && self.options.extensions.iter().any(|allowed| allowed == extension)
    }

    /// The stage of the entry point that is being lowered.
    fn stage(&self) -> Stage {
        self.shader.signature.entry.stage
    }

    /// Whether an exported function is being lowered, which a shader of any stage may call.
    fn is_export(&self) -> bool {
        self.shader.signature.entry.is_export
    }

    /// What is being lowered, for a message.
    fn a_shader(&self) -> String {
        if self.is_export() { "an exported function".to_owned() } else { self.stage().a_shader().to_string() }
    }

    fn is_legacy(&self) -> bool {
        self.input.is_legacy()
    }

    fn is_wgpu(&self) -> bool {
        self.input.is_wgpu()
    }

    /// The `x` of the target's SPIR-V 1.x.
    fn spirv_minor(&self) -> u8 {
        self.options.target.spirv_minor_version()
    }

    /// An error at the expression that is being evaluated, if control can get there.
    fn error(&mut self, code: Code, message: impl Into<String>) -> Value {
        if self.ir.is_reachable() && !self.stopped {
            self.want_branches();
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

    /// An error at the expression that is being evaluated, if the instruction `id` turns out to be live.
    fn defer(&mut self, id: Id, code: Code, message: impl Into<String>) {
        self.deferred.push(Deferred { id, code, span: self.ir.span, message: message.into() });
    }

    /// A value that cannot be computed. That is an error only if something needs it.
    fn impossible(&mut self, ty: TypeId, code: Code, message: impl Into<String>) -> Value {
        if ty == TypeId::VOID || self.types.contents(ty).has_objects {
            return self.error(code, message);
        }
        self.want_branches();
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
        if self.is_export() || !stages.contains(&self.stage()) {
            self.defer(id, Code::WrongStage, format!("{what} is not available in {}", self.a_shader()));
        }
    }

    /// Reports a limit that has been passed, and evaluates nothing more.
    fn stop(&mut self, message: String) {
        if !self.stopped {
            self.stopped = true;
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
        let steps = limits::LOWERING_STEPS;
        let instructions = limits::INSTRUCTIONS;
        self.stop(format!(
            "with its calls inlined, this shader has more than {steps} expressions or {instructions} instructions"
        ));
    }
}
