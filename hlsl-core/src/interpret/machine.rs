//! The state of one run. Its methods are in `evaluate`, `intrinsic` and `stage`.

use super::checked::Checked;
use super::evaluate::{Frame, Globals, Instance, Turns};
use super::fault::{Run, Sites};
use super::memory::clock::{Batch, Clock};
use super::memory::descriptor::Descriptors;
use super::stage::{Quads, Stream};
use super::values::Value;
use super::values::cells::Cells;
use super::values::lanes::Mask;
use super::values::mark::Origins;
use super::{Check, Data, Resources, Settings};
use crate::diagnostic::Code;
use crate::limits;
use crate::source::Span;
use crate::typed::Program;
use crate::types::TypeId;

/// Runs one file's functions, a batch of invocations at a time.
pub struct Machine<'p> {
    pub file: &'p Checked,
    pub program: &'p Program,
    pub cells: Cells<'p>,
    pub settings: Settings,

    // What lasts for the whole run.
    pub descriptors: Descriptors,
    /// The uniforms that the caller has set by name.
    pub given: Vec<(String, Data)>,
    pub globals: Globals,
    pub clock: Clock,
    pub sites: Sites,
    pub origins: Origins,
    pub printed: String,
    pub assertions: u64,
    /// The state of [`Settings::jitter`].
    pub noise: u64,

    // What belongs to the batch of invocations that is running.
    pub mask: Mask,
    /// For each lane, whether it runs only for its quad's derivatives. Empty outside pixel shaders.
    pub helpers: Vec<bool>,
    pub helpers_join_waves: bool,
    pub wave_size: usize,
    pub quads: Quads,
    pub stream: Stream,
    /// Statics, and then the variables of each running call. Each has an entry for every lane, active or not.
    pub variables: Vec<Value>,
    pub frames: Vec<Frame>,
    /// The objects that values of interface type stand for.
    pub instances: Vec<Instance>,
    pub turns: Turns,
    /// The nesting of expressions and statements, over all running calls.
    pub depth: usize,
}

impl<'p> Machine<'p> {
    /// Takes the memories out of `resources`, until [`Descriptors::give_back`].
    pub fn new(file: &'p Checked, resources: &mut Resources, settings: Settings) -> Self {
        let mut machine = Self {
            file,
            program: &file.program,
            cells: Cells::new(&file.program.types),
            settings,
            descriptors: Descriptors::new(resources, &file.options, settings.checks(Check::Race)),
            given: resources.values.clone(),
            globals: Globals::default(),
            clock: Clock::default(),
            sites: Sites::default(),
            origins: Origins::default(),
            printed: String::new(),
            assertions: 0,
            noise: settings.jitter.unwrap_or(0),
            mask: Mask::full(1),
            helpers: Vec::new(),
            helpers_join_waves: false,
            wave_size: settings.wave_size as usize,
            quads: Quads::None,
            stream: Stream::default(),
            variables: Vec::new(),
            frames: Vec::new(),
            instances: Vec::new(),
            turns: Turns::default(),
            depth: 0,
        };
        machine.clock.begin(Batch::Call, 1);
        machine
    }

    /// Starts `lanes` invocations afresh, and initialises their statics.
    pub fn begin(&mut self, batch: Batch, lanes: usize) -> Run<()> {
        self.clock.begin(batch, lanes);
        self.mask = Mask::full(lanes);
        self.variables.clear();
        self.instances.clear();
        self.turns = Turns::default();
        self.initialize_globals()
    }

    /// Whether the lane at position `at` is a helper.
    #[inline(always)]
    pub fn is_helper(&self, at: usize) -> bool {
        !self.helpers.is_empty() && self.helpers[self.mask.active[at]]
    }

    /// The cells of a type, if every lane can have one of it.
    pub fn cells_of(&self, ty: TypeId, span: Span) -> Run<usize> {
        let cells = self.cells.count(ty);
        if cells * self.mask.count() > limits::INTERPRETED_SCALARS {
            let message = format!("over all invocations, this has more than {} scalars", limits::INTERPRETED_SCALARS);
            return Err(self.fault(Code::Limit, span, message));
        }
        Ok(cells)
    }

    /// Goes one level deeper. The caller takes 1 from `depth` again.
    #[inline(always)]
    pub fn descend(&mut self, span: Span) -> Run<()> {
        self.depth += 1;
        if limits::LOWERING_DEPTH.is_exceeded_by(self.depth) {
            let message = format!("over its calls, this nests more than {} deep", limits::LOWERING_DEPTH);
            return Err(self.fault(Code::Limit, span, message));
        }
        Ok(())
    }
}
