//! Compiles many units on one thread, and checks the items that they start with only once.
//!
//! Every unit is preprocessed in full. What the parser and the checker make of its first items is a function of their
//! tokens, the pragmas and the options, so a unit that has the same as an earlier one goes on from a copy of that
//! state. A unit with an error is compiled again on its own, because messages look at the whole file.

mod checkpoint;
mod history;

use std::rc::Rc;

use self::checkpoint::{Checkpoint, Preprocessed, Storage};
use self::history::{Common, History};
use crate::check::Checker;
use crate::collect::CollectVec;
use crate::compile::{self, Checked, Selection};
use crate::diagnostic::Reports;
use crate::intrinsics::TEST_MACRO;
use crate::preprocess::{self, FileSymbols};
use crate::source::Interner;
use crate::syntax::BuiltinNames;
use crate::{Compilation, Options, ProgramCompilation, Unit, limits, syntax};

/// The checkpoints that a batch makes before it is full.
const MOST_CHECKPOINTS: usize = 256;
/// The tokens that a batch remembers before it is full. Each takes 20 bytes, and about 100 more once in a checkpoint.
const MOST_TOKENS: usize = 1 << 21;
/// What a unit counts as at least, so that the number of units and of their names has a bound too.
const LEAST_TOKENS: usize = 1 << 10;
/// Making a checkpoint takes about as long as checking this share of its tokens.
const LEAST_GAIN: usize = 32;

/// Compiles units one after another. Where they start with the same declarations, as shaders that include the same
/// headers do, those are parsed and checked only twice.
///
/// Each result is exactly that of [`Unit::compile`] or [`compile_program`](crate::compile_program), in any order.
///
/// ```
/// use hlsl_core::{Batch, NoIncludes, Options, Select, SourceFile, Unit};
///
/// let source = SourceFile::new("grey.hlsl", "float4 main() : SV_Target { return LEVEL; }");
/// let select = Select::Discover { fallback_stage: None };
/// let compilations = Batch::run(|batch| {
///     ["0.25", "0.5"].map(|level| {
///         let mut options = Options::default();
///         options.defines.push(("LEVEL".into(), level.into()));
///         batch.compile(Unit::new(&source, &NoIncludes, &options, &select))
///     })
/// });
/// assert_ne!(compilations[0].modules[0].words, compilations[1].modules[0].words);
/// ```
pub struct Batch<'b> {
    /// Those of all units, so that equal tokens have equal symbols.
    names: Rc<Interner>,
    file_symbols: FileSymbols,
    groups: Vec<Group<'b>>,
    storage: std::slice::IterMut<'b, Option<Storage>>,
    remembered_tokens: usize,
    resumed_tokens: usize,
}

/// The units whose options are the same to the parser and the checker.
struct Group<'b> {
    options: Options,
    builtin_names: BuiltinNames,
    history: History<Rc<Checkpoint<'b>>>,
}

impl Batch<'_> {
    /// Runs `work` with a new batch, on a thread with a large stack.
    pub fn run<T: Send>(work: impl FnOnce(&mut Batch<'_>) -> T + Send) -> T {
        limits::on_large_stack(|| {
            let mut storage = Batch::storage();
            work(&mut Batch::new(&mut storage))
        })
    }
}

impl<'b> Batch<'b> {
    fn storage() -> Vec<Option<Storage>> {
        (0..MOST_CHECKPOINTS).map(|_| None).collect_vec()
    }

    fn new(storage: &'b mut [Option<Storage>]) -> Self {
        Self {
            names: Rc::default(),
            file_symbols: FileSymbols::default(),
            groups: Vec::new(),
            storage: storage.iter_mut(),
            remembered_tokens: 0,
            resumed_tokens: 0,
        }
    }

    /// As [`Unit::compile`].
    pub fn compile(&mut self, unit: Unit) -> Compilation {
        let (checked, reports) = self.front_end(unit);
        compile::generate(&checked, reports)
    }

    /// As [`compile_program`](crate::compile_program).
    pub fn compile_program(&mut self, units: &[Unit]) -> ProgramCompilation {
        let (checked, reports): (Vec<_>, _) = units.iter().map(|&unit| self.front_end(unit)).unzip();
        compile::generate_program(&checked, reports)
    }

    /// Whether it remembers no more. It still compiles, but a new batch would serve further units better.
    pub fn is_full(&self) -> bool {
        self.remembered_tokens >= MOST_TOKENS || self.storage.len() == 0
    }

    /// How many tokens of its units did not have to be parsed and checked for them.
    pub fn resumed_tokens(&self) -> usize {
        self.resumed_tokens
    }

    fn front_end<'u>(&mut self, unit: Unit<'u>) -> (Checked<'u>, Reports) {
        let mut reports = Reports::new(unit.options);
        if let Some(checked) = self.front_end_without_errors(unit, &mut reports) {
            return (checked, reports);
        }
        let mut reports = Reports::new(unit.options);
        (compile::front_end(unit, &mut reports, &mut |_| {}), reports)
    }

    /// `None` if the unit has to be compiled on its own, as after any error.
    fn front_end_without_errors<'u>(&mut self, unit: Unit<'u>, reports: &mut Reports) -> Option<Checked<'u>> {
        let is_full = self.is_full();
        let names = Rc::make_mut(&mut self.names);
        let (tokens, sources) = preprocess::comparable_tokens(unit, &mut self.file_symbols, names, reports);
        if !reports.is_clean() {
            return None;
        }
        let options = &without_preprocessor_options(unit.options);
        let index = self.groups.iter().position(|group| group.options == *options).unwrap_or(self.groups.len());
        if index == self.groups.len() {
            if is_full {
                return None;
            }
            let builtin_names = BuiltinNames::default();
            self.groups.push(Group { options: options.clone(), builtin_names, history: History::new() });
        }
        let Group { builtin_names, history, .. } = &mut self.groups[index];
        let mut unit_so_far = Preprocessed { tokens, sources: &sources, options, builtin_names, names, reports };
        let common = history.common(&unit_so_far.tokens.list);
        // The parser changes a `>>` that it splits.
        let new_tokens = &unit_so_far.tokens.list[common.length..];
        let new_tokens = new_tokens[..new_tokens.len().min(if is_full { 0 } else { MOST_TOKENS })].to_vec();
        let checkpoint = best_checkpoint(history, &common, &mut unit_so_far, &mut self.storage);
        let checkpoint = checkpoint.as_deref();

        let mut tokens = unit_so_far.tokens;
        if let Some(checkpoint) = checkpoint {
            reports.replay(&checkpoint.parser_reports);
        }
        let range = syntax::Range { after: checkpoint.map(Checkpoint::parsed), end: None };
        let parsed = syntax::parse_range(&mut tokens, range, builtin_names, &sources, options, names, reports);
        if !reports.is_clean() || checkpoint.is_some_and(|checkpoint| !checkpoint.holds_for(&parsed.ast)) {
            return None;
        }
        let mut checker = match checkpoint {
            Some(checkpoint) => {
                reports.replay(checkpoint.checker.reports());
                checkpoint.checker.resume(&parsed.ast, options, names, reports)
            }
            None => Checker::new(&parsed.ast, options, names, reports),
        };
        checker.check_to_end();
        let selection = Selection::of(checker, unit.select, &sources, true);
        if !reports.is_clean() {
            return None;
        }

        self.remembered_tokens += new_tokens.len().max(LEAST_TOKENS);
        self.resumed_tokens += checkpoint.map_or(0, |checkpoint| checkpoint.parser.next_token);
        history.add(&common, new_tokens, &parsed.item_ends);
        Some(Checked::new(unit, Rc::clone(&self.names), sources, selection, reports))
    }
}

/// The checkpoint to go on from, which is made now if the unit has much more in common with an earlier one.
fn best_checkpoint<'b>(
    history: &mut History<Rc<Checkpoint<'b>>>,
    common: &Common,
    unit: &mut Preprocessed,
    storage: &mut std::slice::IterMut<'b, Option<Storage>>,
) -> Option<Rc<Checkpoint<'b>>> {
    let earlier = history.last_checkpoint(common, &|checkpoint| checkpoint.fits(unit)).cloned();
    let start = earlier.as_ref().map_or(0, |earlier| earlier.parser.next_token);
    let (end, checkpoints) = history.last_item(common)?;
    if end - start <= start / LEAST_GAIN {
        return earlier;
    }
    let Some(storage) = storage.next() else { return earlier };
    let unparsed = unit.tokens.list[start..end].to_vec();
    let Some(checkpoint) = Checkpoint::new(unit, earlier.as_deref(), end, storage) else {
        unit.tokens.list[start..end].copy_from_slice(&unparsed);
        return earlier;
    };
    checkpoints.push(Rc::new(checkpoint));
    checkpoints.last().cloned()
}

/// `options`, without those that only the preprocessor reads. The parser and the checker get these.
fn without_preprocessor_options(options: &Options) -> Options {
    let defines = options.defines.iter().filter(|(name, _)| name == TEST_MACRO).cloned().collect_vec();
    Options { defines, forced_includes: Vec::new(), ..options.clone() }
}
