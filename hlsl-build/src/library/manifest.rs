//! A list of libraries as a file, which one build script writes for another, or for its crate's macros.

use std::path::Path;
use std::{fs, io};

use crate::Error;
use crate::error::cannot;
use crate::files::Mount;
use crate::rows::{self, Rows};

/// A library, as other crates see it.
#[derive(Clone, Debug)]
pub(crate) struct Library {
    /// Its paths are absolute.
    pub(crate) mount: Mount,
}

/// Writes the manifest of `libraries` to `path`.
pub(super) fn write(path: &Path, libraries: &[Library]) -> Result<(), Error> {
    let mut rows = Rows::default();
    for library in libraries {
        rows.push_list("library", library.mount.to_values());
    }
    fs::write(path, rows.text).map_err(|why| cannot("write", path, &why).into())
}

/// The libraries of the manifest at `path`. Rows that a later version has added are passed over.
pub(super) fn read(path: &Path) -> Result<Vec<Library>, Error> {
    let text = fs::read_to_string(path).map_err(|why| cannot("read", path, &why))?;
    let mut libraries = Vec::new();
    for row in rows::parse(&text) {
        if row.key == "library" {
            let mount = Mount::from_values(&row.values);
            let mount = mount.ok_or_else(|| cannot("read", path, &io::ErrorKind::InvalidData.into()))?;
            libraries.push(Library { mount });
        }
    }
    Ok(libraries)
}
