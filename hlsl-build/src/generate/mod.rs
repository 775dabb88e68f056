//! Writes Rust for a job's modules.
//!
//! Types, constants and SPIR-V are defined in one private module, each under a digest of its own text, and a
//! shader's module re-exports them. So a job's code depends on no other job, and what two shaders define alike
//! is one item.

mod ash;
mod assemble;
mod constant;
mod entry;
mod facts;
mod interface;
mod layout;
mod module;
mod names;
mod permutation;
mod shared;
mod specialization;
mod text;
mod vertex;
mod wgpu;
mod words;

use std::collections::BTreeMap;

use hlsl_core::reflect::{Program, Reflection};
use hlsl_core::{Code, Diagnostic};

use crate::With;
use crate::error::unplaced;
use crate::permutation::Permutation;
use module::Module;
use names::Scope;
use shared::Shared;
use words::Words;

pub(crate) use assemble::{FileModule, macro_items, module_path, shaders_rs};
pub(crate) use facts::Reloadable;
pub(crate) use wgpu::clashes as wgpu_clashes;

/// The names that we put in a shader's module, or in an entry point's. An HLSL name gives way to them.
const RESERVED: &[&str] = &[
    "CAPABILITIES",
    "VULKAN_FEATURES",
    "VULKAN_EXTENSIONS",
    "CONSTANT_IDS",
    "ENTRY_NAME",
    "ENTRY_POINT",
    "EXTENSIONS",
    "PUSH_CONSTANT_RANGES",
    "Permutation",
    "SET_LAYOUTS",
    "SPIRV",
    "STAGE",
    "STAGE_FLAGS",
    "Specialization",
    "Stage",
    "WORKGROUP_SIZE",
    "bind_groups",
    "bindings",
    "create_module",
    "create_pipeline_layout",
    "dispatch_count",
    "permutation",
    "permutations",
    "spirv",
];

type Result<T> = std::result::Result<T, Box<Diagnostic>>;

/// How SPIR-V gets into the Rust.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Embedding {
    /// From `.spv` files, whose paths from the Rust file's folder start with `stem`.
    Files { stem: String },
    /// As byte strings.
    Literals,
    /// The code is one expression: the words of the only module.
    Expression,
}

/// The code of one job.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Generated {
    /// The inside of its module.
    pub(crate) items: String,
    /// The definitions that `items` refers to, by key.
    pub(crate) shared: Vec<(String, String)>,
    pub(crate) binaries: Vec<Binary>,
    pub(crate) reloadable: Vec<Reloadable>,
}

/// A `.spv` file.
#[derive(Debug, PartialEq)]
pub(crate) struct Binary {
    /// From the Rust file's folder.
    pub(crate) path: String,
    pub(crate) bytes: Box<[u8]>,
}

/// A compiled shader or program, and what to generate for it.
pub(crate) struct Request<'a> {
    pub(crate) variants: Vec<Variant<'a>>,
    /// Whether the entry points' modules are named for their stages.
    pub(crate) is_program: bool,
    pub(crate) with: &'a [With],
    /// Whether to describe each module for hot reload.
    pub(crate) is_reloadable: bool,
    pub(crate) embedding: &'a Embedding,
}

/// What one permutation compiled to.
pub(crate) struct Variant<'a> {
    pub(crate) permutation: &'a Permutation<'a>,
    /// One for each entry point.
    pub(crate) modules: &'a [hlsl_core::Module],
}

/// The code of one shader or program.
pub(crate) fn shader(job: &Request<'_>) -> Result<Generated> {
    let variants = &job.variants;
    if *job.embedding == Embedding::Expression {
        return expression(variants);
    }
    let mut shared = Shared::new(job.with);
    let mut words = Words::new(job.embedding);
    let entries = EntryNames::new(job, variants);
    let key = permutation::Key::new(variants);

    let (mut modules, mut reloadable, mut tables) = (Vec::new(), Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (index, Variant { modules: compiled, .. }) in variants.iter().enumerate() {
        let interfaces = compiled.iter().map(|each| interface::items(&each.reflection, &entries.scope, &mut shared));
        let mut interfaces = interfaces.collect::<Result<Vec<_>>>()?;
        let mut file = Module::hoist(&mut interfaces);
        for (each, mut module) in compiled.iter().zip(interfaces) {
            let name = entries.of(&each.reflection);
            let spirv = words.embed(&each.words, name, key.name(index), &mut shared);
            entry::add_items(&mut module, &each.reflection, &spirv, &mut shared)?;
            tables.entry(name).or_insert_with(|| vec![None; variants.len()])[index] = Some(spirv);
            file.nest(name, module);
            if job.is_reloadable {
                let inside =
                    key.name(index).map(|key| format!("permutations::{}::", names::word(key))).unwrap_or_default();
                let name = inside + &names::word(name);
                reloadable.push(Reloadable {
                    name,
                    words: each.words.clone(),
                    facts: facts::of(&each.reflection, shared.is_with(With::Wgpu)),
                });
            }
        }
        modules.push(file);
    }
    let mut file = key.merge(modules, &tables, &mut shared);

    let all = || variants.iter().flat_map(|variant| variant.modules).map(|each| &each.reflection);
    add_pipeline_layout(&mut file, all(), &mut shared)?;
    for name in tables.keys() {
        add_pipeline_layout(file.child(name), all().filter(|reflection| entries.of(reflection) == *name), &mut shared)?;
    }
    if let (1, Some(only)) = (tables.len(), tables.keys().next()) {
        file.add("*", format!("pub use self::{only}::*;"));
    }
    Ok(Generated {
        items: file.render(),
        shared: shared.into_definitions(),
        binaries: words.into_binaries(),
        reloadable,
    })
}

/// Adds the layout that serves all of `modules`, unless they clash, which they may if they never run together.
fn add_pipeline_layout<'a>(
    module: &mut Module,
    modules: impl Iterator<Item = &'a Reflection>,
    shared: &mut Shared<'_>,
) -> Result<()> {
    let (is_ash, is_wgpu) = (shared.is_with(With::Ash), shared.is_with(With::Wgpu));
    let Some(Ok(program)) = (is_ash || is_wgpu).then(|| Program::merge(modules)) else { return Ok(()) };
    if is_ash {
        ash::add_pipeline_layout(module, &program)?;
    }
    if is_wgpu && wgpu::clashes(&program).is_empty() {
        wgpu::add_pipeline_layout(module, &program, shared)?;
    }
    Ok(())
}

fn expression(variants: &[Variant<'_>]) -> Result<Generated> {
    match variants {
        [Variant { modules: [only], .. }] => {
            Ok(Generated { items: words::expression(&only.words), ..Generated::default() })
        }
        _ => {
            let modules = variants.iter().flat_map(|variant| variant.modules);
            let names: Vec<_> = modules.map(|each| format!("`{}`", each.reflection.entry_points[0].name)).collect();
            let message = format!("this gives the words of one module, and there are several: {}", names.join(", "));
            Err(Box::new(unplaced(Code::NoEntryPoint, message, ["choose one with `entry = \"…\"`".to_owned()])))
        }
    }
}

/// The names of the entry points' modules, which are the same in every permutation.
struct EntryNames {
    by_stage: bool,
    identifiers: BTreeMap<String, String>,
    /// The names that are taken in the shader's module, these among them.
    scope: Scope,
}

impl EntryNames {
    fn new(job: &Request<'_>, variants: &[Variant<'_>]) -> Self {
        let mut this = Self { by_stage: job.is_program, identifiers: BTreeMap::new(), scope: Scope::new(RESERVED) };
        let modules = variants.iter().flat_map(|variant| variant.modules);
        let mut wanted: Vec<_> = modules.map(|each| this.wanted(&each.reflection)).collect();
        wanted.sort();
        wanted.dedup();
        let identifiers = this.scope.claim_all(wanted.iter().map(String::as_str));
        this.identifiers = wanted.into_iter().zip(identifiers).collect();
        this
    }

    fn wanted(&self, reflection: &Reflection) -> String {
        let entry = &reflection.entry_points[0];
        match &entry.variant {
            _ if self.by_stage => entry.stage.name().to_owned(),
            Some(variant) => format!("{}_{variant}", entry.name),
            None => entry.name.clone(),
        }
    }

    fn of(&self, reflection: &Reflection) -> &str {
        &self.identifiers[&self.wanted(reflection)]
    }
}
