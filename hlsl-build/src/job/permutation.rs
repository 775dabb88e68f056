//! The combinations of defines that a shader is compiled with.

use hlsl_core::{Code, Diagnostic};
use rustc_hash::FxHashSet;

use super::compile::Compiled;
use super::{Job, Source};
use crate::error::unplaced;
use crate::files::display;
use crate::permutation::{Axis, Choice, Condition, Permutation};

/// The most permutations of one shader.
const LIMIT: usize = 4096;

/// The job's permutations but the skipped ones, with the last axis changing fastest.
pub(crate) fn all(job: &Job) -> Result<Vec<Permutation<'_>>, Box<Diagnostic>> {
    let mut axes: Vec<&Axis> = Vec::new();
    let mut all = vec![Permutation::default()];
    for source in &job.sources {
        for axis in &source.settings.axes {
            // Stages of one program may share an axis.
            if axes.contains(&axis) {
                continue;
            }
            if let Some(why) = refusal(axis, &axes, all.len()) {
                let message = format!("cannot permute `{}` in `{}`: {why}", axis.define, display(&source.path));
                return Err(Box::new(unplaced(Code::Permutations, message, None)));
            }
            axes.push(axis);
            all = extended(&all, axis);
        }
    }
    without_skipped(all, job)
}

fn without_skipped<'a>(mut all: Vec<Permutation<'a>>, job: &Job) -> Result<Vec<Permutation<'a>>, Box<Diagnostic>> {
    let refuse = |source: &Source, why: String| {
        let message = format!("cannot skip permutations of `{}`: {why}", display(&source.path));
        Err(Box::new(unplaced(Code::Permutations, message, None)))
    };
    for source in &job.sources {
        for condition @ Condition { define, value } in source.settings.skips.iter().flatten() {
            if !all.iter().any(|permutation| permutation.meets(condition)) {
                return refuse(source, format!("none of them permutes `{define}` to `{value}`"));
            }
        }
    }
    for source in &job.sources {
        for skip in &source.settings.skips {
            all.retain(|permutation| !skip.iter().all(|condition| permutation.meets(condition)));
        }
        if all.is_empty() {
            return refuse(source, "that would leave none".to_owned());
        }
    }
    Ok(all)
}

/// Why `axis` cannot join the `earlier` ones, which make `count` permutations.
fn refusal(axis: &Axis, earlier: &[&Axis], count: usize) -> Option<String> {
    if earlier.iter().any(|other| other.define == axis.define) {
        return Some("another stage of the program gives it other values".to_owned());
    }
    if axis.len() == 0 {
        return Some("it has no values".to_owned());
    }
    if count * axis.len() > LIMIT {
        return Some(format!("that makes over {LIMIT} permutations"));
    }
    let values = axis.values.as_deref().unwrap_or_default();
    let distinct: FxHashSet<_> = values.iter().collect();
    (distinct.len() < values.len()).then(|| "a value is listed twice".to_owned())
}

/// Each of `permutations` with each value of `axis`.
fn extended<'a>(permutations: &[Permutation<'a>], axis: &'a Axis) -> Vec<Permutation<'a>> {
    let mut longer = Vec::new();
    for start in permutations {
        for index in 0..axis.len() {
            let mut permutation = start.clone();
            permutation.choices.push(Choice { axis, index });
            longer.push(permutation);
        }
    }
    longer
}

/// Each diagnostic once. One that not every permutation gives names the first that does.
pub(super) fn merge_diagnostics(permutations: &[Permutation<'_>], compiled: &[&Compiled]) -> Vec<Diagnostic> {
    let mut seen = FxHashSet::default();
    let mut merged = Vec::new();
    for (permutation, each) in permutations.iter().zip(compiled) {
        for diagnostic in &each.diagnostics {
            if !seen.insert(diagnostic) {
                continue;
            }
            let mut shown = diagnostic.clone();
            let is_in_all = compiled.iter().all(|other| other.diagnostics.contains(diagnostic));
            if !is_in_all {
                shown.help.push(format!("this is in the permutation with {}", permutation.describe()));
            }
            merged.push(shown);
        }
    }
    merged
}
