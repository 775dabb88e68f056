//! Puts the module of one shader or program together, from its entry points in all of its permutations.

use std::collections::{BTreeMap, BTreeSet};

use hlsl_core::Code;
use hlsl_core::reflect::{Program, Reflection};

use super::definitions::Definitions;
use super::module::Module;
use super::names::{Scope, word};
use super::permutation::{Key, ModuleTable};
use super::spirv::{self, Embedder};
use super::{Embedding, Generated, Reloadable, Request, Result, ash, entry, facts, interface, wgpu};
use crate::With;
use crate::error::unplaced;

/// The code of one shader or program.
pub(crate) fn shader(request: &Request<'_>) -> Result<Generated> {
    if *request.embedding == Embedding::Expression {
        return expression(request);
    }
    let mut writer = Writer {
        request,
        entry_names: EntryNames::new(request),
        key: Key::new(&request.variants),
        definitions: Definitions::new(request.with),
        embedder: Embedder::new(request.embedding),
        tables: BTreeMap::new(),
        reloadable: Vec::new(),
    };
    let mut permutations = Vec::new();
    for index in 0..request.variants.len() {
        permutations.push(writer.permutation_module(index)?);
    }
    let mut module = writer.key.merge(permutations, &writer.tables, &mut writer.definitions);
    writer.add_pipeline_layouts(&mut module)?;
    if writer.tables.len() == 1 {
        module.flattened_child = writer.tables.into_keys().next();
    }
    Ok(Generated {
        items: module.render().to_string(),
        shared: writer.definitions.into_modules(),
        binaries: writer.embedder.into_binaries(),
        reloadable: writer.reloadable,
    })
}

fn expression(request: &Request<'_>) -> Result<Generated> {
    let modules: Vec<_> = request.modules().collect();
    if let ([only], 1) = (&modules[..], request.variants.len()) {
        return Ok(Generated { items: spirv::expression(&only.words), ..Generated::default() });
    }
    let names: Vec<_> = modules.iter().map(|module| format!("`{}`", module.reflection.entry_points[0].name)).collect();
    let message = format!("this gives the words of one module, and there are several: {}", names.join(", "));
    let help = "choose one with `entry = \"…\"`".to_owned();
    Err(Box::new(unplaced(Code::NoEntryPoint, message, [help])))
}

/// What is collected over the permutations of a shader.
struct Writer<'a> {
    request: &'a Request<'a>,
    entry_names: EntryNames,
    key: Key<'a>,
    definitions: Definitions<'a>,
    embedder: Embedder<'a>,
    /// By the name of the entry point's module.
    tables: BTreeMap<String, ModuleTable>,
    reloadable: Vec<Reloadable>,
}

impl Writer<'_> {
    /// The module that the shader would have if it had only the permutation at `index`.
    fn permutation_module(&mut self, index: usize) -> Result<Module> {
        let variants = &self.request.variants;
        let compiled_modules = variants[index].modules;
        let mut entry_modules = Vec::new();
        for compiled in compiled_modules {
            entry_modules.push(interface::items(&compiled.reflection, &self.entry_names.scope, &mut self.definitions)?);
        }
        let mut module = Module::hoist(&mut entry_modules);

        for (compiled, mut entry_module) in compiled_modules.iter().zip(entry_modules) {
            let name = self.entry_names.of(&compiled.reflection);
            let words = self.embedder.embed(&compiled.words, name, self.key.name(index), &mut self.definitions);
            entry::add_items(&mut entry_module, &compiled.reflection, &words, &mut self.definitions)?;
            module.nest(name, entry_module);

            let table = self.tables.entry(name.to_owned()).or_insert_with(|| vec![None; variants.len()]);
            table[index] = Some(words);
            if self.request.is_reloadable {
                self.reloadable.push(self.describe_for_reload(compiled, index));
            }
        }
        Ok(module)
    }

    fn describe_for_reload(&self, compiled: &hlsl_core::Module, permutation_index: usize) -> Reloadable {
        let entry = word(self.entry_names.of(&compiled.reflection));
        let name = match self.key.name(permutation_index) {
            Some(permutation) => format!("permutations::{}::{entry}", word(permutation)),
            None => entry,
        };
        let facts = facts::of(&compiled.reflection, self.definitions.is_with(With::Wgpu));
        Reloadable { name, words: compiled.words.clone(), facts }
    }

    /// Adds a layout for all entry points to the shader's module, and one for each entry point to its own.
    fn add_pipeline_layouts(&mut self, module: &mut Module) -> Result<()> {
        let reflections = || self.request.modules().map(|compiled| &compiled.reflection);
        add_pipeline_layout(module, reflections(), &mut self.definitions)?;
        for name in self.tables.keys() {
            let own = reflections().filter(|reflection| self.entry_names.of(reflection) == name);
            add_pipeline_layout(module.child(name), own, &mut self.definitions)?;
        }
        Ok(())
    }
}

/// Adds the layout that serves all of `reflections`, unless they clash, which they may if they never run together.
fn add_pipeline_layout<'a>(
    module: &mut Module,
    reflections: impl Iterator<Item = &'a Reflection>,
    definitions: &mut Definitions<'_>,
) -> Result<()> {
    let is_ash = definitions.is_with(With::Ash);
    let is_wgpu = definitions.is_with(With::Wgpu);
    if !is_ash && !is_wgpu {
        return Ok(());
    }
    let Ok(program) = Program::merge(reflections) else { return Ok(()) };
    if is_ash {
        ash::add_pipeline_layout(module, &program)?;
    }
    if is_wgpu && wgpu::clashes(&program).is_empty() {
        wgpu::add_pipeline_layout(module, &program, definitions)?;
    }
    Ok(())
}

/// The names of the entry points' modules, which are the same in every permutation.
struct EntryNames {
    by_stage: bool,
    /// By what [`preferred_name`] gives.
    identifiers: BTreeMap<String, String>,
    /// The names that are taken in the shader's module, these among them.
    scope: Scope,
}

impl EntryNames {
    fn new(request: &Request<'_>) -> Self {
        let by_stage = request.is_program;
        let preferred: BTreeSet<_> =
            request.modules().map(|module| preferred_name(&module.reflection, by_stage)).collect();
        let mut scope = Scope::of_module();
        let identifiers = scope.claim_all(preferred.iter().map(String::as_str));
        Self { by_stage, identifiers: preferred.into_iter().zip(identifiers).collect(), scope }
    }

    fn of(&self, reflection: &Reflection) -> &str {
        &self.identifiers[&preferred_name(reflection, self.by_stage)]
    }
}

fn preferred_name(reflection: &Reflection, by_stage: bool) -> String {
    let entry = &reflection.entry_points[0];
    if by_stage {
        return entry.stage.name().to_owned();
    }
    match &entry.variant {
        Some(variant) => format!("{}_{variant}", entry.name),
        None => entry.name.clone(),
    }
}
