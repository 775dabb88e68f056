//! The part of a key that says how a job is compiled.
//!
//! Every field is named here, so a new one does not compile until it is part of the key. A path goes in as its bytes:
//! the hash of a `Path` leaves out its root, and takes `/a` for `a`.

use std::hash::{Hash, Hasher};
use std::path::PathBuf;

use crate::Settings;
use crate::files::Mount;
use crate::job::{Job, Source};

impl Hash for Job {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { sources, is_program, entry_search, with, style, is_reloadable, embedding } = self;
        (is_program, entry_search, with, style, is_reloadable, embedding, sources.len()).hash(state);
        for Source { path, inline, settings } in sources {
            (path.as_os_str(), inline).hash(state);
            hash_settings(settings, state);
        }
    }
}

fn hash_settings(settings: &Settings, state: &mut impl Hasher) {
    let Settings {
        options,
        has_chosen_target,
        shift_registers,
        separate_stages,
        include_dirs,
        libraries,
        entries,
        stage,
        vertex_formats,
        unfilterable,
        axes,
        skips,
    } = settings;
    (options, has_chosen_target, shift_registers, separate_stages, entries, stage).hash(state);
    (vertex_formats, unfilterable, axes, skips, libraries.len()).hash(state);
    hash_paths(include_dirs, state);
    for Mount { name, folder, include_dirs } in libraries {
        (name, folder.as_os_str()).hash(state);
        hash_paths(include_dirs, state);
    }
}

fn hash_paths(paths: &[PathBuf], state: &mut impl Hasher) {
    paths.len().hash(state);
    for path in paths {
        path.as_os_str().hash(state);
    }
}
