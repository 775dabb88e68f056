//! What a job gives, and how it is made from the outcomes of the job's permutations.

use std::path::PathBuf;

use hlsl_core::Diagnostic;
use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::sort;

use super::compile::Compiled;
use super::{Job, included_entries, named_resources, permutation};
use crate::error::has_errors;
use crate::generate::{self, Generated, Memo, Request, Variant};
use crate::permutation::Permutation;

/// All that a job gives.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Product {
    /// Every path at which a file was looked for, found or not, sorted.
    pub(crate) inputs: Vec<PathBuf>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// `None` for a header, and after an error.
    pub(crate) generated: Option<Generated>,
    /// The code of what a header exports, if it has no errors on its own.
    pub(crate) header: Option<Generated>,
    /// Whether [`EntrySearch::Included`](super::EntrySearch::Included) would find more entry points.
    pub(crate) includes_more_entries: bool,
    /// The resources that its options name and its shaders have.
    pub(crate) named_resources: Vec<String>,
}

impl Product {
    /// Joins the permutations' inputs and diagnostics, and generates Rust for their modules.
    pub(super) fn new(job: &Job, permutations: &[Permutation<'_>], compiled: &[Compiled], memo: &Memo) -> Self {
        let mut product = Self {
            inputs: inputs(compiled),
            diagnostics: permutation::merge_diagnostics(permutations, &compiled.iter().collect_vec()),
            includes_more_entries: compiled.iter().any(|each| each.includes_more_entries),
            named_resources: named_resources::found(job, compiled),
            ..Self::default()
        };
        if has_errors(&product.diagnostics) {
            return product;
        }
        if compiled.iter().any(|each| each.included.is_some()) {
            match with_included_entries(job, permutations, compiled, memo) {
                Ok(generated) => {
                    let all = compiled.iter().map(|each| each.included.as_ref().map_or(each, |all| &all.compiled));
                    product.diagnostics = permutation::merge_diagnostics(permutations, &all.collect_vec());
                    product.generated = Some(generated);
                    return product;
                }
                Err(error) => product.diagnostics.push_all(included_entries::left_out(job, &error)),
            }
        }

        let request = request(job, own_variants(permutations, compiled), memo);
        if compiled.iter().any(|each| !each.modules.is_empty()) {
            match generate::shader(&request) {
                Ok(generated) => product.generated = Some(generated),
                Err(error) => product.diagnostics.push(*error),
            }
        } else if !job.sources[0].settings.options.exports.is_empty() {
            product.header = generate::shader(&request).ok().filter(|generated| !generated.homes.is_empty());
        }
        product
    }
}

fn inputs(compiled: &[Compiled]) -> Vec<PathBuf> {
    let mut spellings = Vec::new();
    for each in compiled {
        // Paths compare by their components, which is slow, and which takes two spellings for one.
        spellings.push_all(each.inputs.iter().map(|path| path.as_os_str()));
    }
    sort::distinct(spellings).into_iter().map(PathBuf::from).collect_vec()
}

fn with_included_entries(
    job: &Job,
    permutations: &[Permutation<'_>],
    compiled: &[Compiled],
    memo: &Memo,
) -> Result<Generated, Box<Diagnostic>> {
    if let Some(error) = included_entries::first_error(compiled) {
        return Err(Box::new(error.clone()));
    }
    let mut included = Vec::new();
    for (permutation, each) in permutations.iter().zip(compiled) {
        included.push(match &each.included {
            Some(all) => Variant { permutation, modules: &all.modules, declarations: &all.compiled.declarations },
            None => Variant { permutation, modules: &[], declarations: &each.declarations },
        });
    }
    if compiled.iter().all(|each| each.modules.is_empty()) {
        return generate::shader(&request(job, included, memo));
    }
    generate::shader(&Request { additions: included, ..request(job, own_variants(permutations, compiled), memo) })
}

fn own_variants<'a>(permutations: &'a [Permutation<'a>], compiled: &'a [Compiled]) -> Vec<Variant<'a>> {
    let mut variants = Vec::new();
    for (permutation, each) in permutations.iter().zip(compiled) {
        variants.push(Variant { permutation, modules: &each.modules, declarations: &each.declarations });
    }
    variants
}

fn request<'a>(job: &'a Job, variants: Vec<Variant<'a>>, memo: &'a Memo) -> Request<'a> {
    Request {
        memo,
        variants,
        additions: Vec::new(),
        is_program: job.is_program,
        is_reloadable: job.is_reloadable,
        embedding: &job.embedding,
        options: generate::Options {
            with: &job.with,
            style: &job.style,
            libraries: &job.sources[0].settings.libraries,
            vertex_formats: job.sources.iter().flat_map(|source| &source.settings.vertex_formats).collect_vec(),
            unfilterable: job
                .sources
                .iter()
                .flat_map(|source| &source.settings.unfilterable)
                .map(String::as_str)
                .collect_vec(),
        },
    }
}
