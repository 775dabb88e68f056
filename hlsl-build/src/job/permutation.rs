//! The combinations of defines that a shader is compiled with.

use hlsl_core::Diagnostic;

use super::Job;
use super::compile::Compiled;
use crate::error::unplaced;
use crate::files::display;
use crate::permutation::{Axis, Choice, Permutation};

/// The most permutations of one shader.
const LIMIT: usize = 4096;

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
                for index in 0..axis.len() {
                    let mut permutation = start.clone();
                    permutation.choices.push(Choice { axis, index });
                    longer.push(permutation);
                }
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
