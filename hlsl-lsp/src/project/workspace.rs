//! The shaders of a Cargo workspace: those in its build scripts' records, and those that its macro calls name.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package, PackageId};
use hlsl_build::editor::{Task, normalize};
use hlsl_build::{Record, RecordedShader};
use walkdir::{DirEntry, WalkDir};

use super::Shader;
use super::listing::{Listing, Model};
use super::stamps::modified;

pub(super) const MANIFEST: &str = "Cargo.toml";

/// Why a build script has to run before its record can be trusted. One run is tried for each reason.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Outdated {
    pub(super) package: PackageId,
    /// The file that the record does not know, or that has changed since.
    file: PathBuf,
    changed: Option<SystemTime>,
}

/// What has been learnt of a workspace, besides its shaders.
#[derive(Debug)]
pub(super) struct Workspace {
    pub(super) root: PathBuf,
    /// The manifest of each member.
    pub(super) manifests: Vec<PathBuf>,
    /// Whether any member compiles shaders with these crates.
    pub(super) has_shaders: bool,
    pub(super) outdated: Vec<Outdated>,
    /// The names of the members whose build script has never got as far as their shaders.
    pub(super) unbuilt: Vec<String>,
}

/// Whether `path` is in a package that Cargo has fetched from a registry or from git.
fn is_downloaded(path: &Path) -> bool {
    path.ancestors().any(|folder| folder.join(".cargo-ok").exists())
}

/// The manifest of the package that holds `path`, unless Cargo has downloaded that package.
pub(super) fn manifest_above(path: &Path) -> Option<PathBuf> {
    if is_downloaded(path) {
        return None;
    }
    path.ancestors().map(|folder| folder.join(MANIFEST)).find(|manifest| manifest.is_file())
}

/// Adds the shaders of the workspace that `manifest` belongs to. This runs none of the workspace's code.
///
/// `out_dirs` are those that Cargo has reported.
pub(super) fn read(
    manifest: &Path,
    out_dirs: &HashMap<PackageId, PathBuf>,
    listing: &mut Listing,
) -> Option<Workspace> {
    for folder in manifest.ancestors().skip(1) {
        listing.stamps.watch(&folder.join(MANIFEST));
    }
    // Cargo and rustup take their settings from the current folder.
    let metadata = match MetadataCommand::new().no_deps().manifest_path(manifest).current_dir(manifest.parent()?).exec()
    {
        Ok(metadata) => metadata,
        Err(why) => {
            listing.report(format!("cannot read `{}`, so its shaders have default options: {why}", manifest.display()));
            return None;
        }
    };
    let root = PathBuf::from(&metadata.workspace_root);
    let real_root = fs::canonicalize(&root).ok()?;
    let manifests = metadata.packages.iter().map(|package| package.manifest_path.clone().into()).collect();
    let workspace = Workspace { root, manifests, has_shaders: false, outdated: Vec::new(), unbuilt: Vec::new() };
    let mut reader = Reader { metadata: &metadata, real_root, workspace, listing };
    let mut unbuilt = Vec::new();
    for package in &metadata.packages {
        reader.listing.stamps.watch(package.manifest_path.as_std_path());
        let mut out_dir = out_dirs.get(&package.id).cloned();
        if let Some(script) = shader_script(package, &metadata) {
            out_dir = reader.read_records(package, script, out_dir);
            if out_dir.is_none() {
                unbuilt.push((package, script));
            }
        }
        if depends_on(package, "hlsl-macros") {
            reader.read_macro_calls(folder_of(package), out_dir.as_deref());
        }
    }
    for (package, script) in unbuilt {
        reader.add_unbuilt(package, script);
    }
    Some(reader.workspace)
}

fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}

fn depends_on(package: &Package, name: &str) -> bool {
    package.dependencies.iter().any(|dependency| dependency.name == name)
}

/// The package's build script, if it can call `hlsl-build`: by itself, or through another member.
fn shader_script<'a>(package: &'a Package, metadata: &Metadata) -> Option<&'a Path> {
    let script = package.targets.iter().find(|target| target.is_custom_build())?;
    let builds_shaders = |name: &str| {
        name == "hlsl-build"
            || metadata.packages.iter().any(|other| other.name == name && depends_on(other, "hlsl-build"))
    };
    let mut for_script = package.dependencies.iter().filter(|dependency| dependency.kind == DependencyKind::Build);
    for_script.any(|dependency| builds_shaders(&dependency.name)).then_some(script.src_path.as_std_path())
}

struct Reader<'a> {
    metadata: &'a Metadata,
    /// The workspace's root without symbolic links.
    real_root: PathBuf,
    workspace: Workspace,
    listing: &'a mut Listing,
}

impl Reader<'_> {
    /// Adds what the build script last recorded, and gives the `$OUT_DIR` where it did.
    fn read_records(&mut self, package: &Package, script: &Path, reported: Option<PathBuf>) -> Option<PathBuf> {
        self.workspace.has_shaders = true;
        self.listing.stamps.watch(script);
        let build_dir = self.metadata.build_directory.as_ref().unwrap_or(&self.metadata.target_directory);
        let out_dir = Record::find_out_dir(folder_of(package), build_dir.as_std_path()).or(reported)?;
        let stored = Record::folder_in(&out_dir);
        self.listing.stamps.watch(&stored);
        for file in [script, package.manifest_path.as_std_path()] {
            if modified(file) > modified(&stored) {
                self.mark_changed(package, file);
            }
        }
        match Record::of_crate(folder_of(package), &out_dir) {
            Ok(records) => {
                for record in &records {
                    self.add_build(package, record);
                }
            }
            Err(error) => self.listing.report_error(&error),
        }
        Some(out_dir)
    }

    fn add_build(&mut self, package: &Package, record: &Record) {
        let Some(folder) = record.folder() else { return };
        let model = self.permutations(&record.shader(&folder), record).swap_remove(0);
        let folder = self.locate(&folder, record);
        self.listing.stamps.watch(&folder);
        for scope in [folder.clone(), normalize(record.base_dir())] {
            self.listing.models.push(Model { scope, shader: model.clone() });
        }

        self.add_recorded(record);
        let recorded: BTreeSet<_> = record.shaders().iter().filter_map(RecordedShader::path).collect();
        let present = match record.present_files() {
            Ok(files) => files,
            Err(error) => return self.listing.report_error(&error),
        };
        for file in present {
            let path = self.locate(&file, record);
            self.listing.stamps.watch_folders(&folder, &path);
            if !recorded.contains(&record.base_dir().join(&file)) {
                // Only the script knows whether one of its patterns gives the file options of its own.
                self.workspace.outdated.push(Outdated { package: package.id.clone(), file: path, changed: None });
                self.add(&record.shader(&file), record);
            }
        }
    }

    fn add_recorded(&mut self, record: &Record) {
        for shader in record.shaders() {
            if shader.path().is_some_and(|path| path.is_file()) {
                self.add(&shader, record);
            }
        }
    }

    fn add(&mut self, shader: &RecordedShader, record: &Record) {
        for permutation in self.permutations(shader, record) {
            self.listing.add(permutation);
        }
    }

    /// There is at least one, even where the build fails for its permutations.
    fn permutations(&self, shader: &RecordedShader, record: &Record) -> Vec<Shader> {
        let path = self.locate(&shader.path().unwrap_or_default(), record);
        let base = normalize(record.base_dir());
        let (task, search) = Task::first(shader, |path| self.locate(path, record));
        let mut options: Vec<_> = shader.permutations().into_iter().map(|each| each.options).collect();
        if options.is_empty() {
            options.push(shader.options());
        }
        let mut permutations = Vec::new();
        for (index, options) in options.into_iter().enumerate() {
            let mut permutation = Shader::new(path.clone(), options, shader.select(), &base, search.clone());
            permutation.tasks.push(task.with_permutation(index));
            permutations.push(permutation);
        }
        permutations
    }

    fn read_macro_calls(&mut self, crate_dir: &Path, out_dir: Option<&Path>) {
        self.workspace.has_shaders = true;
        let is_own = |entry: &DirEntry| {
            let is_foreign = |marker: &&str| entry.path().join(marker).exists();
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            let is_other_folder = entry.file_type().is_dir() && [MANIFEST, "CACHEDIR.TAG"].iter().any(is_foreign);
            entry.depth() == 0 || !(is_hidden || is_other_folder)
        };
        for entry in WalkDir::new(crate_dir).sort_by_file_name().into_iter().filter_entry(is_own).flatten() {
            let path = entry.path();
            if !entry.file_type().is_file() || path.extension().is_none_or(|extension| extension != "rs") {
                continue;
            }
            self.listing.stamps.watch(path);
            self.listing.stamps.watch_folders(crate_dir, path);
            let rust = fs::read_to_string(path).unwrap_or_default();
            if rust.contains("include_hlsl") {
                for record in Record::of_macro_calls(&rust, crate_dir, out_dir) {
                    self.add_recorded(&record);
                }
            }
        }
        // A call counts only once its file exists.
        self.listing.stamps.watch(&crate_dir.join("shaders"));
    }

    /// Lists the package's shaders with defaults, until its script has run.
    fn add_unbuilt(&mut self, package: &Package, script: &Path) {
        self.workspace.unbuilt.push(package.name.to_string());
        self.mark_changed(package, script);
        self.mark_changed(package, package.manifest_path.as_std_path());
        self.listing.add_plain_folder(folder_of(package));
    }

    fn mark_changed(&mut self, package: &Package, file: &Path) {
        let outdated = Outdated { package: package.id.clone(), file: file.to_owned(), changed: modified(file) };
        self.workspace.outdated.push(outdated);
    }

    /// A path of `record` as the editor spells it. The build may have reached the workspace through other links.
    fn locate(&self, path: &Path, record: &Record) -> PathBuf {
        let path = normalize(&record.base_dir().join(path));
        let root = &self.workspace.root;
        if !path.starts_with(root)
            && let Ok(real) = fs::canonicalize(&path)
            && let Ok(inner) = real.strip_prefix(&self.real_root)
        {
            return normalize(&root.join(inner));
        }
        path
    }
}
