//! Names the permutations of a file by what differs among them.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use hlsl_core::Select;

use super::Shader;

/// The label where there is nothing to tell.
pub(super) const PLAIN: &str = "default";

/// The distinct ones of `shaders`, which are all of one file, each with a label of its own.
pub(super) fn distinguish(shaders: Vec<Shader>) -> Vec<Arc<Shader>> {
    let labels = describe(&shaders);
    let mut by_label: HashMap<&str, Vec<&Shader>> = HashMap::new();
    let mut distinct = Vec::new();
    for (shader, label) in shaders.iter().zip(&labels) {
        let namesakes = by_label.entry(label).or_default();
        if namesakes.contains(&shader) {
            continue;
        }
        namesakes.push(shader);
        let label = if namesakes.len() == 1 { label.clone() } else { format!("{label} ({})", namesakes.len()) };
        distinct.push(Arc::new(Shader { label, ..shader.clone() }));
    }
    distinct
}

fn describe(shaders: &[Shader]) -> Vec<String> {
    let mut labels = vec![Vec::new(); shaders.len()];
    let mut add_if_it_differs = |aspect: &dyn Fn(&Shader) -> String| {
        let values: Vec<_> = shaders.iter().map(aspect).collect();
        if values.iter().any(|value| *value != values[0]) {
            for (label, value) in labels.iter_mut().zip(values) {
                label.push(value);
            }
        }
    };
    add_if_it_differs(&|shader| entry_points(&shader.select));
    let macros: BTreeSet<_> = shaders.iter().flat_map(|shader| &shader.options.defines).map(|(name, _)| name).collect();
    for name in macros {
        add_if_it_differs(&|shader| match shader.options.defines.iter().rfind(|(other, _)| other == name) {
            Some((_, text)) => format!("{name}={text}"),
            None => format!("{name} undefined"),
        });
    }
    add_if_it_differs(&|shader| shader.options.target.name().to_owned());
    labels.iter().map(|parts| if parts.is_empty() { PLAIN.to_owned() } else { parts.join(", ") }).collect()
}

fn entry_points(select: &Select) -> String {
    match select {
        Select::Entries(entries) => entries.iter().map(|entry| entry.name.as_str()).collect::<Vec<_>>().join(" and "),
        Select::Library => "library".to_owned(),
        _ => "all entry points".to_owned(),
    }
}
