//! A file that is ready to run.

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use super::checked::Checked;
use super::{Resources, Runner, Settings};
use crate::{Diagnostic, Files, Location, Options, SourceFile, Stage, stack};

type Job = Box<dyn FnOnce(&Checked) + Send>;

/// A shader or a header that has been checked, with [`TEST_MACRO`](super::TEST_MACRO) defined.
///
/// Its typed tree lives on a thread of its own, whose stack holds the deepest input that the limits let through.
/// Other threads can share it, and take turns.
#[derive(Clone, Debug)]
pub struct Shader {
    jobs: Sender<Job>,
    tests: Vec<Test>,
    warnings: Vec<Diagnostic>,
}

/// A `[test]` function.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// Its name, with its namespaces.
    pub name: String,
    /// Where it is declared.
    pub location: Location,
    /// Whether that is in an included file.
    pub is_included: bool,
}

impl Shader {
    /// Checks `source`, taking the files that it includes from `files`. The target of `options` does not matter.
    /// `stage` is the one that predefined macros report.
    ///
    /// # Errors
    /// With the file's errors and warnings.
    pub fn new(
        source: &Arc<SourceFile>,
        files: Arc<dyn Files + Send>,
        options: &Options,
        stage: Option<Stage>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let (jobs, queue) = channel::<Job>();
        let (reply, answer) = channel();
        let source = source.clone();
        let options = options.clone();
        let serve = move || {
            let (checked, diagnostics) = Checked::new(&source, &*files, &options, stage);
            let _ = reply.send((checked.as_ref().map(list_tests), diagnostics));
            if let Some(checked) = checked {
                for job in queue {
                    job(&checked);
                }
            }
        };
        stack::spawn(serve).expect("the system can start a thread");
        match answer.recv().expect("the front end does not panic") {
            (Some(tests), warnings) => Ok(Self { jobs, tests, warnings }),
            (None, diagnostics) => Err(diagnostics),
        }
    }

    /// Its tests, in the order of the source.
    pub fn tests(&self) -> &[Test] {
        &self.tests
    }

    /// The warnings of checking it.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// What runs its functions with these resources.
    pub fn runner<'a>(&'a self, resources: &'a mut Resources, settings: Settings) -> Runner<'a> {
        Runner::new(self, resources, settings)
    }

    /// Runs `work` on the shader's thread.
    pub(super) fn with_checked<T: Send + 'static>(&self, work: impl FnOnce(&Checked) -> T + Send + 'static) -> T {
        let (reply, answer) = channel();
        let _ = self.jobs.send(Box::new(move |checked| drop(reply.send(work(checked)))));
        answer.recv().expect("the interpreter does not panic")
    }
}

fn list_tests(checked: &Checked) -> Vec<Test> {
    let test = |(name, id): &(String, _)| {
        let span = checked.program.functions[*id].span;
        let is_included = checked.sources.include_chain(span).next().is_some();
        Test { name: name.clone(), location: checked.sources.location(span).unwrap_or_default(), is_included }
    };
    checked.tests().map(test).collect()
}
