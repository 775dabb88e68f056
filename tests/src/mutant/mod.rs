//! Changes compute shaders at random, and has the interpreter and the device run each result.
//!
//! Wherever the interpreter finds nothing undefined, the two have to agree.

mod compare;
mod edit;
mod inputs;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlsl_build::DiskFiles;
use hlsl_core::interpret::{self, Check, Settings};
use hlsl_core::{Code, Compilation, Entry, Module, Options, Select, SourceFile, Stage, Target};

use crate::device::{Device, Job, MemoryId, Shader};
use crate::{Result, interpreter, shader, validate};
use compare::Observed;

/// How many changed texts are tried for one that compiles.
const ATTEMPTS: usize = 40;
/// lavapipe ends a shader's loops after 65,535 turns in all.
const STEPS: u64 = 5000;
/// How many runs with jitter decide which of the values that differ depend on rounding or on order.
const JITTERS: u64 = 12;

/// A compute shader to make mutants of.
pub struct Subject {
    /// Its file.
    pub path: PathBuf,
    pub(crate) text: String,
    /// What is compiled before the text, and never changed.
    pub(crate) prelude: &'static str,
    pub(crate) entry: String,
    pub(crate) options: Options,
    pub(crate) files: Arc<DiskFiles>,
    /// Its inputs, and the log of its `show` calls. Without them, inputs are made up.
    pub(crate) inputs: Option<(Job, MemoryId)>,
}

/// How a mutant that shows no bug has ended.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The interpreter and the device have written the same values.
    Agrees,
    /// Values differ, but only those that jitter changes too.
    Unstable,
    /// The interpreter has stopped with an error of this code.
    Faulty(String),
    /// No attempt gave a text that compiles, and that this harness can bind and run.
    NotRun,
}

/// A mutant that shows a bug: of the compiler, the interpreter or the driver.
pub struct Finding {
    /// Its source.
    pub text: String,
    /// What is wrong.
    pub why: crate::Error,
}

impl Subject {
    /// The shader that a line of a list names: its path, its entry point, and words for an `options` directive.
    /// `include=FOLDER` and `define=NAME=TEXT` are words too.
    ///
    /// # Errors
    /// If the line is wrong or the file cannot be read.
    pub fn listed(line: &str) -> Result<Self> {
        let mut words = line.split_whitespace();
        let (Some(path), Some(entry)) = (words.next(), words.next()) else {
            return Err("expected a path and an entry point".into());
        };
        let mut options = Options::default();
        let mut folders = Vec::new();
        for word in words {
            match word.split_once('=') {
                Some(("include", folder)) => folders.push(folder.into()),
                Some(("define", definition)) => {
                    let (name, text) = definition.split_once('=').unwrap_or((definition, "1"));
                    options.defines.push((name.to_owned(), text.to_owned()));
                }
                _ => shader::apply_option(&mut options, word)?,
            }
        }
        let files = Arc::new(DiskFiles::new(folders));
        let text = files.open(Path::new(path))?.text().to_owned();
        Ok(Self { path: path.into(), text, prelude: "", entry: entry.to_owned(), options, files, inputs: None })
    }

    /// Makes the mutant of `seed`, and runs it.
    ///
    /// # Errors
    /// If the compiler contradicts itself or makes an invalid module, or the two runs differ.
    pub fn try_mutant(&self, seed: u64) -> std::result::Result<Verdict, Finding> {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut options = self.options.clone();
        match random.u8(..4) {
            0 => options.defines.push(("TEST_FOLDED".into(), "1".into())),
            1 => {
                options.unoptimized = true;
                options.target = Target::Vulkan1_3;
            }
            _ => {}
        }
        let editor = edit::Editor::new(&self.text);
        for _ in 0..ATTEMPTS {
            let Some(text) = editor.mutate(&mut random) else { continue };
            match self.judge(&text, &options, seed) {
                Ok(None) => {}
                Ok(Some(verdict)) => return Ok(verdict),
                Err(why) => return Err(Finding { text, why: format!("{why}\n{options:?}").into() }),
            }
        }
        Ok(Verdict::NotRun)
    }

    /// `None` if the text does not compile.
    fn judge(&self, text: &str, options: &Options, seed: u64) -> Result<Option<Verdict>> {
        let source = SourceFile::new(self.path.to_string_lossy(), [self.prelude, text].concat());
        let select = Select::Entries(vec![Entry::new(&self.entry, Some(Stage::Compute))]);
        let Compilation { modules, diagnostics, .. } = hlsl_core::compile(&source, &*self.files, options, &select);
        if let Some(internal) = diagnostics.iter().find(|diagnostic| diagnostic.error_code() == Some(Code::Internal)) {
            return Err(internal.to_string().into());
        }
        let [module] = &modules[..] else { return Ok(None) };
        let Ok(checked) = interpret::Shader::new(&source, self.files.clone(), options, Some(Stage::Compute)) else {
            return Err("it compiles, but not for the interpreter".into());
        };
        let (job, log) = match &self.inputs {
            Some((job, log)) => (Some(job.clone()), Some(*log)),
            None => (inputs::made_up(&module.reflection, seed), None),
        };
        match job {
            Some(job) if shader::can_run(&job, module)? => Trial { checked, module, options, job, log }.run().map(Some),
            _ => Ok(Some(Verdict::NotRun)),
        }
    }
}

/// One mutant, compiled both ways.
struct Trial<'a> {
    checked: interpret::Shader,
    module: &'a Module,
    options: &'a Options,
    job: Job,
    log: Option<MemoryId>,
}

impl Trial<'_> {
    fn interpret(&self, settings: Settings) -> interpreter::Outcome<Observed> {
        let mut job = self.job.clone();
        interpreter::run(&self.checked, &[&self.module.reflection], &mut job, settings)?;
        Ok(Observed::new(&job, self.log))
    }

    fn run(&self) -> Result<Verdict> {
        let device = Device::shared()?;
        let strict = Settings::default().check(Check::Nan).check(Check::UndefinedResult);
        let settings = strict.steps(STEPS).wave_size(device.wave_size());
        let expected = match self.interpret(settings) {
            Ok(expected) => expected,
            Err(fault) if fault.error_code() == Some(Code::Internal) => return Err(fault.to_string().into()),
            Err(fault) => return Ok(Verdict::Faulty(fault.code)),
        };
        validate(&self.module.words, self.options)?;
        let mut job = self.job.clone();
        let entry = self.module.reflection.entry_points[0].name.clone();
        job.shaders = vec![Shader { stage: Stage::Compute, words: self.module.words.clone(), entry }];
        device.run(&mut job)?;
        let mut differences = expected.differences(&Observed::new(&job, self.log));
        if differences.is_empty() {
            return Ok(Verdict::Agrees);
        }
        for seed in 0..JITTERS {
            let Ok(jittered) = self.interpret(settings.jitter(seed)) else { return Ok(Verdict::Unstable) };
            differences.retain(|difference| expected.is_stable(&jittered, difference));
        }
        match &differences[..] {
            [] => Ok(Verdict::Unstable),
            [first, rest @ ..] => Err(format!("{first}, and {} more", rest.len()).into()),
        }
    }
}
