//! Makes entry points of functions, and gives their `uniform` parameters values.

#[cfg(feature = "interpret")]
mod callable;
pub mod discovery;
pub mod reach;
pub mod stage;
pub mod workgroup;

use self::discovery::Discovery;
use self::stage::{StageInference, is_uniform_parameter, stated_stage};
use crate::attribute::{Annotations, Attr};
use crate::check::Checker;
use crate::check::declaration::uniform_block::{block_type, is_block_member};
use crate::collect::CollectVec;
use crate::diagnostic::{Code, Reports};
use crate::source::Span;
use crate::syntax::ast::{self, PassShader};
use crate::typed::{BlockField, EntryPoint, ExprId, FunctionId, Storage, Variable};
use crate::types::{Struct, TypeId, Types};
use crate::{Entry, Select, Stage};

/// The shader of an effect's pass.
struct PassEntry {
    entry: EntryPoint,
    /// The values of the pass's arguments, if all are constant.
    arguments: Option<Vec<Vec<u64>>>,
}

impl<'a> Checker<'a> {
    /// Runs a search of the file's functions.
    pub fn search<T>(&mut self, work: impl FnOnce(&Discovery, &mut Reports) -> T) -> T {
        let program = &self.program;
        let names = &*self.names;
        let stages = StageInference { program, names, dialect: self.options.dialect };
        let discovery = Discovery { program, names, scopes: &self.scopes, declarations: &self.declarations, stages };
        work(&discovery, self.reports)
    }

    /// The entry points that `select` asks for. `is_own` tells the file's own text from that of its headers.
    pub fn selected_entries(&mut self, select: &Select, is_own: impl Fn(Span) -> bool) -> Vec<EntryPoint> {
        match select {
            Select::Entries(entries) => entries.iter().filter_map(|entry| self.named_entry(entry)).collect_vec(),
            Select::Discover { fallback_stage } => self.discover(*fallback_stage, is_own),
            Select::DiscoverIncluded { fallback_stage } => self.discover(*fallback_stage, |_| true),
            Select::Library => self.library_entries(),
        }
    }

    /// The entry point that the options name. `None` has been reported.
    pub fn named_entry(&mut self, entry: &Entry) -> Option<EntryPoint> {
        let function = self.search(|discovery, reports| discovery.named(&entry.name, reports))?;
        let stage = match entry.stage {
            Some(stage) => stage,
            None => self.require_stage(function, entry.fallback_stage)?,
        };
        Some(self.entry_point(function, stage, None))
    }

    /// Every function with a `[shader]` attribute, or if there is none, every one with `export`.
    pub fn library_entries(&mut self) -> Vec<EntryPoint> {
        let mut marked: Vec<_> = self.search(|discovery, _| discovery.free_functions().collect_vec());
        marked.retain(|&id| self.program[id].annotations.has(Attr::Shader));
        if marked.is_empty() {
            return self.export_entries();
        }
        let mut entries = Vec::new();
        for id in marked {
            if let Some(stage) = stated_stage(&self.program[id], self.reports) {
                entries.push(self.entry_point(id, stage, None));
            }
        }
        entries
    }

    /// What stands for the entry points of a library without shaders.
    fn export_entries(&mut self) -> Vec<EntryPoint> {
        let exports = self.search(|discovery, _| discovery.exports());
        if exports.is_empty() && !self.reports.has_errors() {
            let message = "a library needs a function with a `[shader(\"…\")]` attribute, or with `export`";
            self.error(Code::EntryPoint, Span::default(), message);
        }
        exports.into_iter().map(EntryPoint::export).collect_vec()
    }

    /// The entry points that the source gives signs of. `is_own` tells the file's own text from that of its headers.
    pub fn discover(&mut self, fallback: Option<Stage>, is_own: impl Fn(Span) -> bool) -> Vec<EntryPoint> {
        let mut entries = self.pass_entries();
        let in_passes = entries.iter().map(|entry| entry.function).collect_vec();
        let shaders = self.search(|discovery, _| discovery.shaders(&in_passes, fallback, &is_own));
        self.has_shown_entries = !shaders.is_empty() || !self.ast.pass_shaders.is_empty();
        for id in shaders {
            if let Some(stage) = self.require_stage(id, fallback) {
                entries.push(self.entry_point(id, stage, None));
            }
        }
        entries
    }

    /// Whether none of the `found` entry points is the file's own, and there are more if its headers count as its own.
    pub fn includes_more_entries(
        &mut self,
        found: &[EntryPoint],
        fallback: Option<Stage>,
        is_own: impl Fn(Span) -> bool,
    ) -> bool {
        if !self.ast.pass_shaders.is_empty() || found.iter().any(|entry| is_own(self.program[entry.function].span)) {
            return false;
        }
        self.search(|discovery, _| discovery.shaders(&[], fallback, &|_| true)).len() > found.len()
    }

    /// Whether [`Self::discover`] has found signs of an entry point, whether or not they made one.
    pub fn has_shown_entries(&self) -> bool {
        self.has_shown_entries
    }

    fn require_stage(&mut self, function: FunctionId, fallback: Option<Stage>) -> Option<Stage> {
        self.search(|discovery, reports| discovery.stages.require_stage(function, fallback, reports))
    }

    /// The shaders of the effects' passes. Passes that give one function the same constants share an entry point.
    fn pass_entries(&mut self) -> Vec<EntryPoint> {
        let mut passes: Vec<PassEntry> = Vec::new();
        for shader in &self.ast.pass_shaders {
            let Some(mut entry) = self.pass_entry(shader) else { continue };
            let given = entry.uniforms.iter().flatten().take(shader.args.len());
            let arguments: Option<Vec<_>> = given.map(|&arg| self.evaluate(arg)).collect();
            let is_same = |pass: &PassEntry| pass.entry.function == entry.function && pass.arguments == arguments;
            if arguments.is_none() || !passes.iter().any(is_same) {
                entry.variant = Some(shader.pass.clone());
                passes.push(PassEntry { entry, arguments });
            }
        }
        let mut entries = passes.into_iter().map(|pass| pass.entry).collect_vec();
        for index in 0..entries.len() {
            let function = entries[index].function;
            if entries.iter().filter(|entry| entry.function == function).count() == 1 {
                entries[index].variant = None;
            }
        }
        entries
    }

    fn pass_entry(&mut self, shader: &'a PassShader) -> Option<EntryPoint> {
        let name = self.text(shader.function.symbol).to_owned();
        let Some(function) = self.search(|discovery, _| discovery.defined_functions(&name).pop()) else {
            self.error(Code::EntryPoint, shader.function.span, format!("there is no function called `{name}`"));
            return None;
        };
        let stage = match stage_of_profile(self.text(shader.profile.symbol)) {
            Some(stage) => stage,
            None => self.require_stage(function, None)?,
        };
        Some(self.entry_point(function, stage, Some(&shader.args)))
    }

    /// `pass_args` are an effect pass's arguments. Without them, `uniform` parameters become global uniforms.
    fn entry_point(&mut self, function: FunctionId, stage: Stage, pass_args: Option<&'a [ast::ExprId]>) -> EntryPoint {
        let mut entry = EntryPoint::new(function, stage);
        let is_in_pass = pass_args.is_some();
        let mut args = pass_args.unwrap_or_default().iter();
        for (index, param) in self.program[function].params().to_vec().into_iter().enumerate() {
            // To DXC, `uniform` means nothing on a parameter that has semantics.
            let is_input =
                !is_in_pass && !self.is_legacy() && has_semantics(self.types(), param.ty, &param.annotations);
            if is_input || !is_uniform_parameter(self.types(), &param) {
                entry.uniforms.push(None);
                continue;
            }
            let value = if let Some(&arg) = args.next() {
                self.initializer(param.ty, arg)
            } else if is_in_pass && let Some(default) = self.program[function].defaults[index] {
                default
            } else {
                self.uniform_parameter(&mut entry, index, param)
            };
            entry.uniforms.push(Some(value));
        }
        if let Some(&extra) = args.next() {
            let message = "the shader has no `uniform` parameter for this argument";
            self.error(Code::EntryPoint, self.ast[extra].span, message);
        }
        if stage == Stage::Hull {
            entry.patch_function = self.search(|discovery, reports| discovery.patch_function(function, reports));
        }
        entry
    }

    /// Declares the global uniform that stands for a parameter, and returns an expression that names it.
    fn uniform_parameter(&mut self, entry: &mut EntryPoint, index: usize, param: Variable) -> ExprId {
        let declarator = &self.declarations[entry.function].syntax.params[index].declarator;
        let span = param.span;
        let mut member = None;
        if is_block_member(self.types(), param.ty) {
            let block = self.loose_uniforms(span);
            let shared = block_type(&self.program, block);
            let extended =
                *entry.loose_uniforms.get_or_insert_with(|| copy_block(&mut self.program.types, shared, span));
            let mut field = self.uniform_field(&param, declarator, block);
            if let Some(default) = self.program[entry.function].defaults[index] {
                field.default = self.evaluate(default).map(Into::into);
            }
            member = Some(BlockField { block, index: self.add_block_field(extended, field) });
        }
        let id = self.add_global(Variable { written: false, ..param }, Storage::Uniform(member), &declarator.registers);
        self.program[id].owner = Some(entry.function);
        self.global(id, span)
    }
}

/// A copy of the struct of `$Globals`, for one entry point to add its parameters to.
fn copy_block(types: &mut Types, block: TypeId, span: Span) -> TypeId {
    let fields = types.fields(block).to_vec();
    let copy = types.add_struct(Struct { name: "$Globals".to_owned(), span, ..Struct::default() });
    for field in fields {
        types.add_field(copy, field);
    }
    copy
}

/// The stage of a profile such as `ps_3_0`.
fn stage_of_profile(profile: &str) -> Option<Stage> {
    match profile.get(..2)?.to_ascii_lowercase().as_str() {
        "vs" => Some(Stage::Vertex),
        "ps" => Some(Stage::Pixel),
        "gs" => Some(Stage::Geometry),
        "hs" => Some(Stage::Hull),
        "ds" => Some(Stage::Domain),
        "cs" => Some(Stage::Compute),
        _ => None,
    }
}

/// Whether plain data has a semantic, on itself or on a member.
fn has_semantics(types: &Types, ty: TypeId, annotations: &Annotations) -> bool {
    if types.contents(ty).has_objects {
        return false;
    }
    let fields = types.fields(types.innermost(ty));
    annotations.semantic.is_some() || fields.iter().any(|field| has_semantics(types, field.ty, &field.annotations))
}
