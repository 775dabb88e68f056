//! The combinations of defines that a shader is compiled with.

use hlsl_core::Diagnostic;

use super::Job;
use super::compile::Compiled;
use crate::error::unplaced;
use crate::files::display;

/// The most permutations of one shader.
const LIMIT: usize = 4096;

/// A macro that takes several values.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Axis {
    pub(crate) define: String,
    /// `None` for a flag, which is undefined or 1.
    pub(crate) values: Option<Vec<String>>,
}

impl Axis {
    pub(crate) fn len(&self) -> usize {
        self.values.as_ref().map_or(2, Vec::len)
    }

    /// The macro's text for a choice, or `None` to leave it undefined.
    pub(crate) fn value(&self, choice: usize) -> Option<&str> {
        match &self.values {
            Some(values) => Some(&values[choice]),
            None => (choice == 1).then_some("1"),
        }
    }
}

/// One choice on each axis. A shader without axes has one, which is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Permutation<'a>(pub(crate) Vec<(&'a Axis, usize)>);

impl Permutation<'_> {
    /// Such as `SHADOWS undefined, LIGHTS=4`.
    pub(crate) fn describe(&self) -> String {
        let parts = self.0.iter().map(|(axis, choice)| match axis.value(*choice) {
            Some(value) => format!("{}={value}", axis.define),
            None => format!("{} undefined", axis.define),
        });
        parts.collect::<Vec<_>>().join(", ")
    }
}

/// The job's permutations, with the last axis changing fastest.
pub(super) fn all(job: &Job) -> Result<Vec<Permutation<'_>>, Box<Diagnostic>> {
    let mut axes: Vec<&Axis> = Vec::new();
    let mut all = vec![Permutation::default()];
    for source in &job.sources {
        for axis in &source.settings.axes {
            let refuse = |why: &str| {
                let message = format!("cannot permute `{}` in `{}`: {why}", axis.define, display(&source.path));
                Err(Box::new(unplaced("permutations", message, None)))
            };
            let values = axis.values.as_deref().unwrap_or_default();
            match axes.iter().find(|other| other.define == axis.define) {
                Some(other) if *other == axis => continue,
                Some(_) => return refuse("another stage of the program gives it other values"),
                None if axis.len() == 0 => return refuse("it has no values"),
                None if all.len() * axis.len() > LIMIT => {
                    return refuse(&format!("that makes over {LIMIT} permutations"));
                }
                None if (1..values.len()).any(|at| values[..at].contains(&values[at])) => {
                    return refuse("a value is listed twice");
                }
                None => axes.push(axis),
            }
            let mut longer = Vec::new();
            for start in &all {
                longer.extend((0..axis.len()).map(|choice| Permutation([&start.0[..], &[(axis, choice)]].concat())));
            }
            all = longer;
        }
    }
    Ok(all)
}

/// Each diagnostic once. One that not every permutation gives names the first that does.
pub(super) fn merge_diagnostics(permutations: &[Permutation<'_>], compiled: &[Compiled]) -> Vec<Diagnostic> {
    let (mut seen, mut merged) = (rustc_hash::FxHashSet::default(), Vec::new());
    for (permutation, each) in permutations.iter().zip(compiled) {
        for diagnostic in each.diagnostics.iter().filter(|diagnostic| seen.insert(*diagnostic)) {
            let mut shown = diagnostic.clone();
            if !compiled.iter().all(|other| other.diagnostics.contains(diagnostic)) {
                shown.help.push(format!("this is in the permutation with {}", permutation.describe()));
            }
            merged.push(shown);
        }
    }
    merged
}
