//! Finds the resources that options name, and that no shader with those options declares.

use hlsl_core::collect::CollectVec;
use hlsl_core::{Diagnostic, Warning};

use super::compile::Compiled;
use super::{Job, Product, Source};

/// Each option that names a resource, with that name.
fn namings(source: &Source) -> impl Iterator<Item = (&'static str, &str)> {
    let unfilterable = source.settings.unfilterable.iter().map(|name| ("unfilterable", name.as_str()));
    let formats = source.settings.options.image_formats.iter().map(|(name, _)| ("image_format", name.as_str()));
    unfilterable.chain(formats)
}

/// The names in the options of `job` that are those of its resources, in any permutation.
pub(super) fn found(job: &Job, compiled: &[Compiled]) -> Vec<String> {
    let included = compiled.iter().flat_map(|each| &each.included).flat_map(|entries| &entries.modules);
    let modules = compiled.iter().flat_map(|each| &each.modules).chain(included);
    let resources = modules.flat_map(|module| &module.reflection.resources);
    let is_declared = |name: &&str| resources.clone().any(|resource| resource.name == *name);
    let names = job.sources.iter().flat_map(namings).map(|(_, name)| name);
    names.filter(is_declared).map(str::to_owned).collect_vec()
}

/// A warning for each name that none of the jobs which have it in their options has found.
pub(crate) fn warnings(finished: &[(&Job, &Product)]) -> Vec<Diagnostic> {
    let found = finished.iter().flat_map(|(_, product)| &product.named_resources).collect_vec();
    let mut warnings = Vec::new();
    for source in finished.iter().flat_map(|(job, _)| &job.sources) {
        for (option, name) in namings(source) {
            if found.iter().any(|&known| known == name) {
                continue;
            }
            let message = format!("`{option}` names `{name}`, and no shader has such a resource");
            if let Some(warning) = source.warning(Warning::Misspelt, message)
                && !warnings.contains(&warning)
            {
                warnings.push(warning);
            }
        }
    }
    warnings
}
