//! Tells which functions are entry points, and of which stage, from the signs that the source gives.

use rustc_hash::FxHashSet;

use crate::Stage;
use crate::attribute::{Annotations, Attr};
use crate::check::Checker;
use crate::diagnostic::Code;
use crate::source::Span;
use crate::syntax::ast::{Modifiers, PassShader};
use crate::typed::{Direction, Effect, EntryPoint, FunctionId};
use crate::types::{Object, TypeId};

/// The semantics of a signature, in upper case and without their indices.
#[derive(Default)]
struct Signature {
    inputs: Vec<String>,
    outputs: Vec<String>,
    /// Something in it lacks a semantic.
    has_gaps: bool,
}

impl<'a> Checker<'a> {
    /// Every function with a `[shader]` attribute.
    pub fn library_entries(&mut self) -> Vec<EntryPoint> {
        let marked: Vec<_> =
            self.free_functions().filter(|&id| self.program[id].annotations.has(Attr::Shader)).collect();
        if marked.is_empty() && !self.reports.has_errors() {
            self.error(
                Code::EntryPoint,
                Span::default(),
                "a library needs a function with a `[shader(\"…\")]` attribute",
            );
        }
        let entry = |id| self.attributed_stage(id).and_then(|stage| self.entry_point(id, stage, None));
        marked.into_iter().filter_map(entry).collect()
    }

    /// `is_own` tells the file's own text from that of its headers.
    pub fn discover(&mut self, fallback: Option<Stage>, is_own: impl Fn(Span) -> bool) -> Vec<EntryPoint> {
        let mut entries = self.pass_entries();
        let mut taken: FxHashSet<_> = entries.iter().map(|entry| entry.function).collect();
        for function in &self.program.functions {
            taken.extend(
                function
                    .effects
                    .iter()
                    .filter_map(|effect| if let Effect::Call(id, _) = effect { Some(*id) } else { None }),
            );
            taken.extend(
                function
                    .annotations
                    .text(Attr::PatchConstantFunc)
                    .map_or(Vec::new(), |name| self.defined_functions(name)),
            );
        }
        let in_pass = |id| entries.iter().any(|entry| entry.function == id);
        let is_main = |id: FunctionId| self.text(self.program[id].name) == "main";
        // DXC ignores a stray `[numthreads]` on a function that is only called.
        let is_helper =
            |id| taken.contains(&id) && self.semantics(id).has_gaps && !self.program[id].annotations.has(Attr::Shader);
        let mut found: Vec<_> = self
            .free_functions()
            .filter(|&id| !in_pass(id) && self.has_stage_attribute(id) && !is_helper(id))
            .collect();
        let has_passes = !entries.is_empty();
        let plain = self.free_functions().filter(|id| !has_passes && !taken.contains(id) && !found.contains(id));
        let plain: Vec<_> =
            plain.filter(|&id| self.looks_like_entry(id) || is_main(id) && fallback.is_some()).collect();
        // A header's helper can have semantics all over its signature, so it counts only for want of anything better.
        let is_sure =
            |&id: &FunctionId| is_main(id) || is_own(self.program[id].span) && self.semantic_stage(id).is_some();
        let is_likely = |&id: &FunctionId| {
            is_own(self.program[id].span) || fallback.is_some() && self.semantic_stage(id) == fallback
        };
        let chosen: Vec<_> = match found.is_empty() && !plain.iter().any(is_sure) {
            true => plain.into_iter().filter(is_likely).collect(),
            false => plain.into_iter().filter(is_sure).collect(),
        };
        found.extend(chosen);
        found.sort_by_key(|id| id.0);
        self.has_shown_entries = !found.is_empty() || !self.ast.pass_shaders.is_empty();
        for id in found {
            let stage = self.stage_of(id, fallback).or_else(|| self.unknown_stage(id));
            entries.extend(stage.and_then(|stage| self.entry_point(id, stage, None)));
        }
        entries
    }

    pub fn has_shown_entries(&self) -> bool {
        self.has_shown_entries
    }

    fn pass_entries(&mut self) -> Vec<EntryPoint> {
        let mut entries: Vec<(EntryPoint, Option<Vec<Vec<u64>>>)> = Vec::new();
        for shader in &self.ast.pass_shaders {
            let Some(mut entry) = self.pass_entry(shader) else { continue };
            let given = entry.uniforms.iter().flatten().take(shader.args.len());
            let values: Option<Vec<_>> = given.map(|&arg| self.evaluate(arg)).collect();
            let repeats = |(known, known_values): &(EntryPoint, _)| {
                known.function == entry.function && values.is_some() && *known_values == values
            };
            if !entries.iter().any(repeats) {
                entry.variant = Some(shader.pass.clone());
                entries.push((entry, values));
            }
        }
        let functions: Vec<_> = entries.iter().map(|(entry, _)| entry.function).collect();
        let finish = |(mut entry, _): (EntryPoint, _)| {
            entry.variant.take_if(|_| functions.iter().filter(|&&function| function == entry.function).count() == 1);
            entry
        };
        entries.into_iter().map(finish).collect()
    }

    fn pass_entry(&mut self, shader: &'a PassShader) -> Option<EntryPoint> {
        const PROFILES: [(&str, Stage); 6] = [
            ("vs", Stage::Vertex),
            ("ps", Stage::Pixel),
            ("gs", Stage::Geometry),
            ("hs", Stage::Hull),
            ("ds", Stage::Domain),
            ("cs", Stage::Compute),
        ];
        let Some(&function) = self.defined_functions(self.text(shader.function.symbol)).last() else {
            let message = format!("there is no function called `{}`", self.text(shader.function.symbol));
            self.error(Code::EntryPoint, shader.function.span, message);
            return None;
        };
        let profile = self.text(shader.profile.symbol).to_ascii_lowercase();
        let stage = PROFILES.iter().find(|row| profile.starts_with(row.0)).map(|row| row.1);
        let stage = stage.or_else(|| self.stage_of(function, None)).or_else(|| self.unknown_stage(function))?;
        self.entry_point(function, stage, Some(&shader.args))
    }

    fn has_stage_attribute(&self, id: FunctionId) -> bool {
        let kinds = [Attr::Shader, Attr::NumThreads, Attr::MaxVertexCount, Attr::Domain, Attr::EarlyDepthStencil];
        kinds.into_iter().any(|kind| self.program[id].annotations.has(kind))
    }

    pub fn looks_like_entry(&self, id: FunctionId) -> bool {
        let signature = self.semantics(id);
        self.has_stage_attribute(id)
            || !(signature.has_gaps || signature.inputs.is_empty() && signature.outputs.is_empty())
    }

    pub fn stage_of(&mut self, id: FunctionId, fallback: Option<Stage>) -> Option<Stage> {
        let annotations = &self.program[id].annotations;
        Some(match () {
            _ if annotations.has(Attr::Shader) => return self.attributed_stage(id),
            _ if annotations.has(Attr::MaxVertexCount) => Stage::Geometry,
            _ if annotations.has(Attr::OutputControlPoints) || annotations.has(Attr::PatchConstantFunc) => Stage::Hull,
            _ if annotations.has(Attr::Domain) => Stage::Domain,
            _ if annotations.has(Attr::EarlyDepthStencil) => Stage::Pixel,
            _ if annotations.has(Attr::NumThreads) && annotations.has(Attr::OutputTopology) => Stage::Mesh,
            _ if annotations.has(Attr::NumThreads) && self.dispatches_meshes(id) => Stage::Amplification,
            _ if annotations.has(Attr::NumThreads) => Stage::Compute,
            _ => return self.semantic_stage(id).or(fallback),
        })
    }

    fn attributed_stage(&mut self, id: FunctionId) -> Option<Stage> {
        let attribute = self.program[id].annotations.get(Attr::Shader)?;
        let (name, span) = (attribute.text(0)?.to_ascii_lowercase(), attribute.span);
        let stage = Stage::from_name(&name);
        if stage.is_none() {
            let names: Vec<_> = Stage::ALL.iter().map(|stage| stage.name()).collect();
            let help = format!("the stages are {}", names.join(", "));
            self.error(Code::InvalidAttribute, span, format!("`{name}` is not a stage of Vulkan's pipelines"))
                .help(help);
        }
        stage
    }

    fn dispatches_meshes(&self, entry: FunctionId) -> bool {
        self.program.reachable(&[entry]).into_iter().any(|id| self.program[id].effects.contains(&Effect::DispatchMesh))
    }

    fn semantic_stage(&self, id: FunctionId) -> Option<Stage> {
        let Signature { inputs, outputs, .. } = self.semantics(id);
        let any = |names: &[String], wanted: &[&str]| names.iter().any(|name| wanted.contains(&name.as_str()));
        let depths = ["SV_DEPTH", "SV_DEPTHGREATEREQUAL", "SV_DEPTHLESSEQUAL", "SV_COVERAGE", "SV_STENCILREF"];
        if any(&outputs, &["SV_TARGET"]) || any(&outputs, &depths) {
            Some(Stage::Pixel)
        } else if any(&outputs, &["SV_POSITION", "POSITION"]) || any(&inputs, &["SV_VERTEXID"]) {
            Some(Stage::Vertex)
        } else if outputs.is_empty() {
            any(&inputs, &["SV_POSITION", "SV_ISFRONTFACE", "SV_SAMPLEINDEX"]).then_some(Stage::Pixel)
        } else {
            (self.is_legacy() && outputs.iter().all(|name| name == "COLOR" || name == "DEPTH")).then_some(Stage::Pixel)
        }
    }

    fn semantics(&self, id: FunctionId) -> Signature {
        let (function, mut signature) = (&self.program[id], Signature::default());
        let mut complete = function.result == TypeId::VOID
            || self.collect(function.result, &function.annotations, &mut signature.outputs);
        for param in function.params().iter().filter(|param| !self.is_uniform_parameter(param)) {
            if param.direction() != Direction::Out {
                complete &= self.collect(param.ty, &param.annotations, &mut signature.inputs);
            }
            if param.has(Modifiers::OUT) {
                complete &= self.collect(param.ty, &param.annotations, &mut signature.outputs);
            }
        }
        signature.has_gaps = !complete;
        signature
    }

    /// Returns whether everything in the type has a semantic.
    fn collect(&self, ty: TypeId, annotations: &Annotations, into: &mut Vec<String>) -> bool {
        if let Some(semantic) = annotations.semantic {
            into.push(
                self.text(semantic.symbol).trim_end_matches(|last: char| last.is_ascii_digit()).to_ascii_uppercase(),
            );
            return true;
        }
        let ty = self.types().innermost(ty);
        if let Some(Object::Patch { element, .. } | Object::Stream(_, element)) = self.types().object(ty) {
            return self.collect(element, annotations, into);
        }
        let fields = self.types().fields(ty).iter().filter(|field| !self.collect(field.ty, &field.annotations, into));
        self.types().structure(ty).is_some() && fields.count() == 0
    }
}
