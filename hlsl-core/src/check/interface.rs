//! The rules for an entry point's signature that hold whatever the module makes of it.

use rustc_hash::FxHashMap;

use super::Checker;
use crate::Stage;
use crate::attribute::{Annotations, Argument, Attr};
use crate::diagnostic::Code;
use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, EntryPoint, FunctionId, Variable};
use crate::types::{Object, Type, TypeId};

/// The modifiers that ask for interpolation.
pub const INTERPOLATED: Modifiers =
    Modifiers::LINEAR.with(Modifiers::CENTROID).with(Modifiers::NO_PERSPECTIVE).with(Modifiers::SAMPLE);

const MESH_PARAMETERS: [(Modifiers, &str, Direction); 4] = [
    (Modifiers::VERTICES, "vertices", Direction::Out),
    (Modifiers::INDICES, "indices", Direction::Out),
    (Modifiers::PRIMITIVES, "primitives", Direction::Out),
    (Modifiers::PAYLOAD, "payload", Direction::In),
];

/// The system values that take an index, each with its highest.
const LAST_INDICES: [(&str, u32); 2] = [("SV_TARGET", 7), ("SV_BARYCENTRICS", 1)];

/// A parameter, a result or a member of one, that is not a struct.
struct Leaf<'p> {
    ty: TypeId,
    span: Span,
    annotations: &'p Annotations,
    is_output: bool,
}

/// An error that has not been reported yet.
type Fault = (Code, Span, String);

impl Checker<'_> {
    pub(super) fn check_interface(&mut self, entry: &EntryPoint) {
        let mut faults = Vec::new();
        let function = &self.program[entry.function];
        let (mut leaves, params) = (Vec::new(), function.params());
        self.leaves(function.result, function.span, &function.annotations, true, &mut leaves);
        for (param, _) in params.iter().zip(&entry.uniforms).filter(|(_, uniform)| uniform.is_none()) {
            self.leaves(param.ty, param.span, &param.annotations, param.has(Modifiers::OUT), &mut leaves);
        }
        leaves.iter().for_each(|leaf| faults.extend(self.leaf_fault(leaf, entry.stage)));
        faults.extend(self.attribute_fault(entry));
        faults.extend(params.iter().enumerate().filter_map(|(at, _)| self.parameter_fault(params, at, entry.stage)));
        faults.extend(entry.patch_function.and_then(|patch_function| self.patch_fault(entry.function, patch_function)));
        let repeated = self.repeated_system_input(&leaves);
        for (code, span, message) in faults {
            self.error(code, span, message);
        }
        if let Some((first, again, spelling)) = repeated {
            let message = format!("the semantic `{spelling}` is used twice");
            self.error(Code::Semantic, again, message).label(first, "first used here");
        }
    }

    fn leaves<'p>(
        &'p self,
        ty: TypeId,
        span: Span,
        annotations: &'p Annotations,
        is_output: bool,
        into: &mut Vec<Leaf<'p>>,
    ) {
        let ty = self.types().innermost(ty);
        match self.types().get(ty) {
            Type::Struct(_) => {
                for field in self.types().fields(ty) {
                    self.leaves(field.ty, field.span, &field.annotations, is_output, into);
                }
            }
            Type::Numeric(..) | Type::Enum(_) => into.push(Leaf { ty, span, annotations, is_output }),
            _ => {}
        }
    }

    /// A system value's name in upper case, and its index.
    fn system_value(&self, annotations: &Annotations) -> Option<(String, u32, Span)> {
        let name = annotations.semantic?;
        let spelling = self.text(name.symbol);
        spelling.as_bytes().first_chunk().filter(|prefix: &&[u8; 3]| prefix.eq_ignore_ascii_case(b"SV_"))?;
        let stem = spelling.trim_end_matches(|last: char| last.is_ascii_digit());
        let index = if stem == spelling { 0 } else { spelling[stem.len()..].parse().unwrap_or(u32::MAX) };
        Some((stem.to_ascii_uppercase(), index, name.span))
    }

    fn leaf_fault(&self, leaf: &Leaf, stage: Stage) -> Option<Fault> {
        let annotations = leaf.annotations;
        let location = annotations.number(Attr::Location);
        let (name, index, semantic_span) = self.system_value(annotations).unwrap_or_default();
        if let Some(attribute) = annotations.get(Attr::Index) {
            let problem = match attribute.number(0) {
                _ if stage != Stage::Pixel || !leaf.is_output => "`vk::index` is for the outputs of a pixel shader",
                _ if location != Some(0) => "dual-source blending needs `[[vk::location(0)]]` beside `vk::index`",
                Some(2..) => "dual-source blending has the indices 0 and 1",
                _ => "",
            };
            if !problem.is_empty() {
                return Some((Code::InvalidAttribute, attribute.span, problem.to_owned()));
            }
        }
        if let Some(attribute) = annotations.get(Attr::Builtin).filter(|_| location.is_some()) {
            return Some((Code::InvalidAttribute, attribute.span, "a built-in has no `vk::location`".to_owned()));
        }
        if let Some((_, last)) = LAST_INDICES.iter().find(|row| row.0 == name && index > row.1) {
            return Some((Code::Semantic, semantic_span, format!("this semantic's index is from 0 to {last}")));
        }
        if name == "SV_BARYCENTRICS" && annotations.modifiers.has(Modifiers::NO_INTERPOLATION) {
            return Some((Code::Semantic, semantic_span, "barycentrics cannot be `nointerpolation`".to_owned()));
        }
        let is_rasterized = stage == Stage::Pixel && !leaf.is_output;
        let is_integer = self.types().arithmetic(leaf.ty).is_some_and(|(scalar, _)| !scalar.is_float());
        (is_rasterized && is_integer && annotations.modifiers.has(INTERPOLATED) && name.is_empty()).then(|| {
            let message =
                format!("`{}` cannot be interpolated: it is always `nointerpolation`", self.type_name(leaf.ty));
            (Code::InvalidDeclaration, leaf.span, message)
        })
    }

    /// The two places of a system value that is read twice, and its spelling.
    fn repeated_system_input(&self, leaves: &[Leaf]) -> Option<(Span, Span, String)> {
        let mut seen = FxHashMap::default();
        leaves.iter().filter(|leaf| !leaf.is_output).find_map(|leaf| {
            let (name, index, span) = self.system_value(leaf.annotations)?;
            let first = seen.insert((name, index), span).filter(|&first| first != span)?;
            Some((first, span, self.text(leaf.annotations.semantic?.symbol).to_owned()))
        })
    }

    fn attribute_fault(&self, entry: &EntryPoint) -> Option<Fault> {
        let (function, stage) = (&self.program[entry.function], entry.stage.name());
        let (annotations, name) = (&function.annotations, self.text(function.name));
        if let Some(attribute) = annotations.get(Attr::Shader)
            && let Some(marked) = attribute.text(0).and_then(|text| Stage::from_name(&text.to_ascii_lowercase()))
            && marked != entry.stage
        {
            let message = format!("`{name}` is marked `{}`, but its stage is set to `{stage}`", marked.name());
            return Some((Code::EntryPoint, attribute.span, message));
        }
        let is_zero = |size: &Argument| matches!(*size, Argument::Expr(it) if self.evaluate(it) == Some(vec![0]));
        let message = match entry.stage {
            Stage::Hull if !annotations.has(Attr::OutputTopology) => {
                "a hull shader needs `[outputtopology(…)]`".to_owned()
            }
            Stage::Compute | Stage::Mesh | Stage::Amplification
                if annotations.get(Attr::NumThreads)?.args.iter().any(is_zero) =>
            {
                format!("`{name}` has no threads: each size in `numthreads` is at least 1")
            }
            _ => return None,
        };
        Some((Code::EntryPoint, function.span, message))
    }

    fn parameter_fault(&self, params: &[Variable], at: usize, stage: Stage) -> Option<Fault> {
        let (param, earlier) = (&params[at], &params[..at]);
        let direction = param.direction();
        let message = match (stage, at) {
            (Stage::Mesh, _) => {
                let &(modifier, name, wanted) = MESH_PARAMETERS.iter().find(|row| param.has(row.0))?;
                match wanted {
                    _ if earlier.iter().any(|other| other.has(modifier)) => {
                        format!("a mesh shader has one `{name}` parameter")
                    }
                    _ if direction == wanted => return None,
                    Direction::Out => format!("`{name}` is an `out` parameter"),
                    _ => format!("`{name}` is an `in` parameter"),
                }
            }
            (Stage::Geometry, _) => {
                let vertices = |param: &Variable| match self.types().object(param.ty) {
                    Some(Object::Stream(vertices, _)) => Some(vertices),
                    _ => None,
                };
                if vertices(param)? == earlier.iter().find_map(vertices)? {
                    return None;
                }
                "the streams of a geometry shader all carry one kind of primitive".to_owned()
            }
            (Stage::AnyHit | Stage::ClosestHit | Stage::Miss | Stage::Callable, 0) if direction != Direction::InOut => {
                "the payload is an `inout` parameter".to_owned()
            }
            (Stage::AnyHit | Stage::ClosestHit, 1) if direction != Direction::In => {
                "a hit's attributes are an `in` parameter".to_owned()
            }
            _ => return None,
        };
        Some((Code::EntryPoint, param.span, message))
    }

    /// The pipeline runs both functions of a hull shader, and gives them the same patches.
    fn patch_fault(&self, hull: FunctionId, patch_function: FunctionId) -> Option<Fault> {
        let name = |id: FunctionId| self.text(self.program[id].name);
        for (caller, callee) in [(hull, patch_function), (patch_function, hull)] {
            if self.program.reachable(&[caller]).contains(&callee) {
                let message =
                    format!("`{}` cannot call `{}`, the other half of its hull shader", name(caller), name(callee));
                return Some((Code::EntryPoint, self.program[hull].span, message));
            }
        }
        let patch = |param: &Variable| match self.types().object(param.ty) {
            Some(Object::Patch { output, length, .. }) => Some((output, length)),
            _ => None,
        };
        let inputs = self.program[hull].params().iter().filter_map(patch).find(|patch| !patch.0).map(|patch| patch.1);
        let outputs = self.program[hull].annotations.number(Attr::OutputControlPoints);
        self.program[patch_function].params().iter().find_map(|param| {
            let (is_output, length) = patch(param)?;
            let wanted = if is_output { outputs } else { inputs }.filter(|&wanted| wanted != length)?;
            let message = format!("this patch has {length} control points, but that of `{}` has {wanted}", name(hull));
            Some((Code::EntryPoint, param.span, message))
        })
    }
}
