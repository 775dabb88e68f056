//! Puts the module of one shader or program together, from its entry points in all of its permutations.

use std::collections::BTreeMap;

use hlsl_core::Code;
use hlsl_core::collect::CollectVec;
use hlsl_core::reflect::{Program, Reflection};
use hlsl_core::sort;
use rustc_hash::FxHashMap;

use super::definitions::Definitions;
use super::embed::{self, Embedder, Format};
use super::module::Module;
use super::names::{Scope, word};
use super::permutation::{Key, ModuleTable};
use super::{
    Embedding, Generated, Reloadable, Request, Result, Variant, WgpuItems, ash, declarations, entry, facts, interface,
    vertex, wgpu,
};
use crate::With;
use crate::error::unplaced;

/// The code of one shader or program.
pub(crate) fn shader(request: &Request<'_>) -> Result<Generated> {
    if *request.embedding == Embedding::Expression {
        return expression(request);
    }
    let fragments = request.memo.under(&request.options);
    let mut output = Output {
        definitions: Definitions::new(&request.options, &fragments),
        embedder: Embedder::new(request.embedding),
        reloadable: Vec::new(),
        wgpu: WgpuItems::default(),
    };
    let mut writer = Writer::new(request, &request.variants, Scope::of_module());
    let mut module = writer.module(&mut output)?;
    add_pipeline_layout(&mut module, reflections(&request.variants), &mut output.definitions)?;
    if writer.tables.len() == 1 {
        module.flattened_child = writer.tables.into_keys().next();
    } else if output.definitions.is_with(With::Wgpu) {
        let all = reflections(&request.variants).chain(reflections(&request.additions)).collect_vec();
        output.wgpu.add_needs(&mut module, &all, &mut output.definitions);
    }
    if !request.additions.is_empty() {
        let mut scope = Scope::of_module();
        scope.extend(module.names());
        let mut additions = Writer::new(request, &request.additions, scope);
        module.absorb(additions.module(&mut output)?);
    }
    module.settle_offers();

    let (definitions, homes) = output.definitions.finish();
    let mut names = module.names();
    sort::ascending(&mut names);
    Ok(Generated {
        items: format!("{:4}", module.render()),
        names,
        definitions,
        homes,
        binaries: output.embedder.into_binaries(),
        reloadable: output.reloadable,
        wgpu: output.wgpu,
    })
}

fn reflections<'a>(variants: &'a [Variant<'a>]) -> impl Iterator<Item = &'a Reflection> {
    variants.iter().flat_map(|variant| variant.modules).map(|module| &module.reflection)
}

fn format_of(variants: &[Variant<'_>]) -> Format {
    let mut modules = variants.iter().flat_map(|variant| variant.modules);
    if modules.any(|module| module.wgsl.is_some()) { Format::Wgsl } else { Format::Spirv }
}

fn expression(request: &Request<'_>) -> Result<Generated> {
    let modules = request.variants.iter().flat_map(|variant| variant.modules).collect_vec();
    if format_of(&request.variants) == Format::Wgsl {
        let message = "this gives words of SPIR-V, and the target gives WGSL".to_owned();
        let help = "use `include_hlsl!` or `hlsl!`, whose `WGSL` is the text, or the `wgpu` target".to_owned();
        return Err(Box::new(unplaced(Code::Target, message, [help])));
    }
    if let [only] = &modules[..]
        && request.variants.len() == 1
    {
        return Ok(Generated { items: embed::expression(only), ..Generated::default() });
    }
    let names = modules.iter().map(|module| format!("`{}`", module.reflection.entry_points[0].name)).collect_vec();
    let message = format!("this gives the words of one module, and there are several: {}", names.join(", "));
    let help = "choose one with `entry = \"…\"`".to_owned();
    Err(Box::new(unplaced(Code::NoEntryPoint, message, [help])))
}

/// What a shader's code needs beside its module.
struct Output<'a> {
    definitions: Definitions<'a>,
    embedder: Embedder<'a>,
    reloadable: Vec<Reloadable>,
    wgpu: WgpuItems,
}

/// Writes one module for a set of entry points in all permutations.
struct Writer<'a> {
    variants: &'a [Variant<'a>],
    is_reloadable: bool,
    entry_names: EntryNames,
    key: Key<'a>,
    /// By the name of the entry point's module.
    tables: BTreeMap<String, ModuleTable>,
}

impl<'a> Writer<'a> {
    /// A writer for `variants`, whose entry points' modules get names that `scope` lacks.
    fn new(request: &Request<'_>, variants: &'a [Variant<'a>], scope: Scope) -> Self {
        Self {
            variants,
            is_reloadable: request.is_reloadable,
            entry_names: EntryNames::new(variants, request.is_program, scope),
            key: Key::new(variants),
            tables: BTreeMap::new(),
        }
    }

    fn module(&mut self, output: &mut Output<'_>) -> Result<Module> {
        let mut permutations = Vec::new();
        for index in 0..self.variants.len() {
            permutations.push(self.permutation_module(index, output)?);
        }
        let mut module = self.key.merge(permutations, &self.tables, &mut output.definitions);
        for (name, table) in &self.tables {
            let own = reflections(self.variants).filter(|reflection| self.entry_names.of(reflection) == name);
            let layout = add_pipeline_layout(module.child(name), own, &mut output.definitions)?;
            if output.definitions.is_with(With::Wgpu) {
                let entry = self.wgpu_entry(name, table, &mut output.definitions);
                output.wgpu.add_entry(module.child(name), &entry, layout.as_ref(), &mut output.definitions);
            }
        }
        Ok(module)
    }

    /// The entry point whose Rust module is `name`, in each permutation that has it.
    fn wgpu_entry<'e>(
        &'e self,
        name: &str,
        table: &'e ModuleTable,
        definitions: &mut Definitions<'_>,
    ) -> wgpu::Entry<'e> {
        let mut variants = Vec::new();
        for (variant, code) in self.variants.iter().zip(table) {
            let compiled = variant.modules.iter().find(|each| self.entry_names.of(&each.reflection) == name);
            if let (Some(compiled), Some(code)) = (compiled, code) {
                let ordinal = variant.permutation.ordinal();
                variants.push(wgpu::EntryVariant { ordinal, reflection: &compiled.reflection, code });
            }
        }
        wgpu::Entry { key: self.key.define(definitions), variants }
    }

    /// The module that the shader would have if it had only the permutation at `index`.
    fn permutation_module(&mut self, index: usize, output: &mut Output<'_>) -> Result<Module> {
        let variant = &self.variants[index];
        let definitions = &mut output.definitions;
        let mut described = Vec::new();
        for (compiled, declarations) in variant.modules_with_declarations() {
            if !compiled.is_abridged {
                let scope = &self.entry_names.scope_of_items;
                described.push(interface::items(&compiled.reflection, declarations, scope, definitions)?);
            }
        }
        let mut module = Module::hoist(&mut described);
        let entry_modules = with_abridged(variant.modules, described);
        for each in variant.declarations {
            declarations::offer_items(&mut module, each, definitions);
        }

        for ((compiled, declarations), mut entry_module) in variant.modules_with_declarations().zip(entry_modules) {
            let name = self.entry_names.of(&compiled.reflection);
            let code = output.embedder.embed(compiled, name, self.key.name(index), definitions);
            entry::add_items(&mut entry_module, &compiled.reflection, &code, definitions);
            vertex::add_inputs(&mut entry_module, &compiled.reflection.entry_points[0], declarations, definitions)?;
            module.nest(name, entry_module);

            let table = self.tables.entry(name.to_owned()).or_insert_with(|| vec![None; self.variants.len()]);
            table[index] = Some(code);
            if self.is_reloadable {
                output.reloadable.push(self.describe_for_reload(compiled, index, definitions));
            }
        }
        Ok(module)
    }

    fn describe_for_reload(
        &self,
        compiled: &hlsl_core::Module,
        index: usize,
        definitions: &Definitions<'_>,
    ) -> Reloadable {
        let entry = word(self.entry_names.of(&compiled.reflection));
        let name = match self.key.name(index) {
            Some(permutation) => format!("permutations::{}::{entry}", word(permutation)),
            None => entry,
        };
        let declarations = self.variants[index].declarations;
        let facts = facts::of(&compiled.reflection, declarations, definitions.is_with(With::Wgpu));
        Reloadable { name, words: compiled.words.clone(), wgsl: compiled.wgsl.clone(), facts }
    }
}

/// The items of each of `modules`, from those of the ones that are described in full. An abridged module has the same
/// as the first of its stage.
fn with_abridged(modules: &[hlsl_core::Module], described: Vec<Module>) -> Vec<Module> {
    let stage = |module: &hlsl_core::Module| module.reflection.entry_points[0].stage;
    let mut described = described.into_iter();
    let mut all: Vec<Module> = Vec::with_capacity(modules.len());
    let mut first_of_stage = FxHashMap::default();
    for module in modules {
        let first = *first_of_stage.entry(stage(module)).or_insert(all.len());
        let items = if module.is_abridged { all.get(first).cloned() } else { described.next() };
        all.push(items.expect("the first module of each stage is described in full"));
    }
    all
}

/// Adds the layout that serves all of `reflections`, unless they clash, which they may if they never run together.
///
/// Returns the one for wgpu.
fn add_pipeline_layout<'a>(
    module: &mut Module,
    reflections: impl Iterator<Item = &'a Reflection>,
    definitions: &mut Definitions<'_>,
) -> Result<Option<wgpu::PipelineLayout>> {
    let is_ash = definitions.is_with(With::Ash);
    let is_wgpu = definitions.is_with(With::Wgpu);
    if !is_ash && !is_wgpu {
        return Ok(None);
    }
    let Ok(program) = Program::merge(reflections) else { return Ok(None) };
    if is_ash {
        ash::add_pipeline_layout(module, &program)?;
    }
    if is_wgpu && wgpu::clashes(&program).is_empty() {
        return Ok(Some(wgpu::add_pipeline_layout(module, &program, definitions)?));
    }
    Ok(None)
}

/// The names of the entry points' modules, which are the same in every permutation.
struct EntryNames {
    naming: Naming,
    /// By what [`Naming::preferred_name`] gives.
    identifiers: FxHashMap<String, String>,
    /// The names that the shader's types and constants give way to: ours, and these.
    scope_of_items: Scope,
}

impl EntryNames {
    fn new(variants: &[Variant<'_>], by_stage: bool, mut scope: Scope) -> Self {
        let format = format_of(variants);
        let naming = match format {
            _ if by_stage => Naming::Stage,
            Format::Spirv => Naming::EntryName,
            Format::Wgsl => Naming::Function,
        };
        let preferred =
            sort::distinct(reflections(variants).map(|reflection| naming.preferred_name(reflection)).collect_vec());
        let identifiers = scope.claim_all(preferred.iter().map(String::as_str));
        let mut scope_of_items = Scope::of_module();
        scope_of_items.extend(identifiers.clone());
        if format == Format::Wgsl {
            scope_of_items.extend(vec!["WGSL".to_owned(), "wgsl".to_owned()]);
        }
        Self { naming, identifiers: preferred.into_iter().zip(identifiers).collect(), scope_of_items }
    }

    fn of(&self, reflection: &Reflection) -> &str {
        &self.identifiers[&self.naming.preferred_name(reflection)]
    }
}

/// What an entry point's module is named for.
#[derive(Clone, Copy)]
enum Naming {
    Stage,
    EntryName,
    /// In WGSL, an entry point gives up its name to a reserved word.
    Function,
}

impl Naming {
    fn preferred_name(self, reflection: &Reflection) -> String {
        let entry = &reflection.entry_points[0];
        let name = match self {
            Self::Stage => return entry.stage.name().to_owned(),
            Self::EntryName => &entry.name,
            Self::Function => &entry.function,
        };
        match &entry.variant {
            Some(variant) => format!("{name}_{variant}"),
            None => name.clone(),
        }
    }
}
