//! A list of libraries as a file, which one build script writes for another, or for its crate's macros.

use std::path::Path;
use std::{fs, io};

use hlsl_core::sort;

use crate::Error;
use crate::error::cannot;
use crate::files::Mount;
use crate::generate::LibraryTypes;
use crate::rows::{self, Row, Rows};

/// A library, as other crates see it.
#[derive(Clone, Debug)]
pub(crate) struct Library {
    /// Its paths are absolute.
    pub(crate) mount: Mount,
    /// Its Rust types, if the crate that reads this can name them.
    pub(crate) types: Option<LibraryTypes>,
}

/// Writes the manifest of `libraries` to `path`.
pub(super) fn write(path: &Path, libraries: &[Library]) -> Result<(), Error> {
    let mut rows = Rows::default();
    for library in libraries {
        rows.push_list("library", library.mount.to_values());
        if let Some(types) = &library.types {
            rows.push("module", &[&types.module]);
            rows.push_list("traits", &types.traits);
            rows.push_list("types", &types.keys);
        }
    }
    fs::write(path, rows.text).map_err(|why| cannot("write", path, &why).into())
}

/// The libraries of the manifest at `path`. Rows that a later version has added are passed over.
pub(super) fn read(path: &Path) -> Result<Vec<Library>, Error> {
    let text = fs::read_to_string(path).map_err(|why| cannot("read", path, &why))?;
    let mut libraries = Vec::new();
    for row in rows::parse(&text) {
        if read_row(row, &mut libraries).is_none() {
            return Err(cannot("read", path, &io::ErrorKind::InvalidData.into()).into());
        }
    }
    Ok(libraries)
}

fn read_row(row: Row<'_>, libraries: &mut Vec<Library>) -> Option<()> {
    match row.key {
        "library" => libraries.push(Library { mount: Mount::from_values(&row.values)?, types: None }),
        "module" => {
            let types = LibraryTypes { module: row.get(0)?, traits: Vec::new(), keys: Vec::new() };
            libraries.last_mut()?.types = Some(types);
        }
        "traits" => libraries.last_mut()?.types.as_mut()?.traits = row.values,
        "types" => libraries.last_mut()?.types.as_mut()?.keys = sort::distinct(row.values),
        _ => {}
    }
    Some(())
}
