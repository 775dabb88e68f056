//! Shader libraries: crates whose headers their dependents include.
//!
//! A library's build script writes a manifest, which lists that library and those that it sees itself, and gives
//! Cargo its path as metadata. Cargo hands that to the build scripts of the crates that depend on it directly. They
//! write what they got to their own `$OUT_DIR`, where their crate's macros find it.

mod manifest;

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use hlsl_core::Code;
use hlsl_core::collect::CollectVec;
use hlsl_core::sort;

use crate::error::unplaced;
use crate::files::{Mount, Store, display};
use crate::generate::{self, Imports, LibraryTypes, RustFile};
use crate::parallel::lock;
use crate::style::{TypeStyle, check_rust_path};
use crate::{Build, Error, With, cargo};

pub(crate) use manifest::Library;

/// The start of a metadata key. The library's name follows.
const METADATA_KEY: &str = "hlsl_library_";

/// The manifest in `$OUT_DIR` of the libraries that the crate's macros see.
const PASSED_ON: &str = ".hlsl-libraries";

/// Lets this crate's macros include the headers of the shader libraries that it depends on.
///
/// Call it from a build script that has no [`Build`]; one that has does this already.
///
/// ```no_run
/// hlsl_build::pass_libraries();
/// ```
pub fn pass_libraries() {
    if let Err(error) = of_dependencies().and_then(|libraries| pass_on(&libraries)) {
        cargo::fail(&error);
    }
    // Without a directive, Cargo runs the script again after any change in the crate.
    println!("cargo::rerun-if-changed=build.rs");
}

/// The libraries that the shaders of `build` can include: its own if it is one, then those of its dependencies.
pub(crate) fn visible(build: &Build, store: &Store) -> Result<Vec<Library>, Error> {
    let mut libraries = Vec::new();
    if let Some(name) = &build.library {
        if name.is_empty() || !name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter)) {
            let help = "use ASCII letters, digits, `_` and `-`".to_owned();
            return Err(unplaced(Code::BuildOptions, format!("`{name}` cannot name a library"), [help]).into());
        }
        let absolute = |path: &PathBuf| store.locate(&store.relative(path));
        let include_dirs = build.settings.include_dirs.iter().map(absolute).collect_vec();
        libraries.push(Library {
            mount: Mount { name: name.clone(), folder: absolute(&build.folder), include_dirs },
            types: None,
        });
    }
    if let Some(path) = &build.rust_path {
        check_rust_path(path, "my_crate::shaders").map_err(|error| *error)?;
        if build.library.is_none() || path.starts_with("crate::") || path == "crate" {
            let message = format!("`{path}` is not where other crates find the types of a library");
            let help = "call `library` too, and start the path with the name of the crate".to_owned();
            return Err(unplaced(Code::BuildOptions, message, [help]).into());
        }
    }
    for library in of_dependencies()? {
        add(library, &mut libraries)?;
    }
    Ok(libraries)
}

/// The libraries that the build script which wrote to `out_dir` has passed on to its crate.
pub(crate) fn passed_on(out_dir: Option<&Path>) -> Vec<Library> {
    // A crate that has no build script, or one that does not call us, has no such file.
    out_dir.and_then(|out_dir| manifest::read(&out_dir.join(PASSED_ON)).ok()).unwrap_or_default()
}

/// Where the headers of `libraries` are, as `store` spells paths.
pub(crate) fn mounts(libraries: &[Library], store: &Store) -> Vec<Mount> {
    let relative = |Library { mount, .. }: &Library| Mount {
        name: mount.name.clone(),
        folder: store.relative(&mount.folder),
        include_dirs: mount.include_dirs.iter().map(|folder| store.relative(folder)).collect_vec(),
    };
    libraries.iter().map(relative).collect_vec()
}

/// The types of `libraries` that code with these options may use.
pub(crate) fn imports<'a>(libraries: &'a [Library], with: &[With], style: &TypeStyle) -> Imports<'a> {
    let libraries = libraries.iter().filter_map(|library| Some((library.mount.name.as_str(), library.types.as_ref()?)));
    let mut libraries = libraries.collect_vec();
    sort::by_key(&mut libraries, |&(name, _)| name);
    Imports { libraries, traits: generate::extra_traits(with, style) }
}

/// In a build script, adds `libraries` to those that the crate's macros see.
pub(crate) fn pass_on(libraries: &[Library]) -> Result<(), Error> {
    static PASSED: Mutex<Vec<Library>> = Mutex::new(Vec::new());
    let Some(out_dir) = cargo::build_script_out_dir() else { return Ok(()) };
    let mut passed = lock(&PASSED);
    for library in libraries {
        add(library.clone(), &mut passed)?;
    }
    manifest::write(&out_dir.join(PASSED_ON), &passed)
}

/// In a build script, offers a library's headers and the types in `rust` to the crate's dependents.
///
/// They get the other `libraries` that it sees too, since its headers may include those.
pub(crate) fn publish(build: &Build, libraries: &[Library], rust: &RustFile<'_>) -> Result<(), Error> {
    let Some(out_dir) = cargo::build_script_out_dir() else { return Ok(()) };
    let Some(name) = &build.library else { return Ok(()) };
    if env::var_os("CARGO_MANIFEST_LINKS").is_none() {
        let package = env::var("CARGO_PKG_NAME").unwrap_or_default();
        let message = format!("Cargo cannot pass the library `{name}` to other crates without a `links` key");
        let help = format!("add `links = \"{package}\"` under `[package]` in Cargo.toml");
        return Err(unplaced(Code::BuildOptions, message, [help]).into());
    }
    let path = out_dir.join(format!(".hlsl-library-{name}"));
    let module = build.rust_path.as_deref().map(generate::definitions_path);
    let mut offered = Vec::new();
    for Library { mount, types } in libraries {
        // A dependent cannot name the crates behind this one, so it reaches their types through this one.
        let types = match (&module, types) {
            (Some(module), _) if mount.name == *name => {
                Some(LibraryTypes::new(module.clone(), rust.imports.traits.clone(), rust.generated()))
            }
            (Some(module), Some(types)) => Some(LibraryTypes {
                module: format!("{module}::{}", generate::library_alias(&mount.name)),
                ..types.clone()
            }),
            _ => None,
        };
        offered.push(Library { mount: mount.clone(), types });
    }
    manifest::write(&path, &offered)?;
    cargo::set_metadata(&format!("{METADATA_KEY}{name}"), &path)
}

/// The libraries of the crate's dependencies, in the order of the variables that name them.
fn of_dependencies() -> Result<Vec<Library>, Error> {
    if cargo::build_script_out_dir().is_none() {
        // Cargo sets this for the programs and tests that it runs.
        return Ok(passed_on(env::var_os("OUT_DIR").as_deref().map(Path::new)));
    }
    // A variable is `DEP_`, the dependency's `links` and the key, in upper case.
    let marker = format!("_{}", METADATA_KEY.to_uppercase());
    let is_manifest = |name: &str| name.starts_with("DEP_") && name.contains(&marker);
    let mut variables = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_manifest)).collect_vec();
    sort::ascending(&mut variables);
    let mut libraries = Vec::new();
    for (_, path) in variables {
        for library in manifest::read(Path::new(&path))? {
            add(library, &mut libraries)?;
        }
    }
    Ok(libraries)
}

/// Adds `library`, unless it has come by another way already.
fn add(library: Library, libraries: &mut Vec<Library>) -> Result<(), Error> {
    let Some(known) = libraries.iter_mut().find(|known| known.mount.name == library.mount.name) else {
        libraries.push(library);
        return Ok(());
    };
    if known.mount.folder != library.mount.folder {
        let message = format!("two shader libraries are called `{}`", library.mount.name);
        let folders =
            [&known.mount.folder, &library.mount.folder].map(|folder| format!("one is in `{}`", display(folder)));
        return Err(unplaced(Code::BuildOptions, message, folders).into());
    }
    if known.types.is_none() {
        known.types = library.types;
    }
    Ok(())
}
