//! Geometry shaders. The instances for one primitive are one batch.

use super::entry::{padded, single, split};
use super::signature::{self, Declared};
use crate::attribute::{Annotations, Attr};
use crate::diagnostic::Code;
use crate::interpret::fault::{Fault, Run};
use crate::interpret::machine::Machine;
use crate::interpret::memory::clock::Batch;
use crate::interpret::values::Value;
use crate::interpret::{Check, Primitives, Topology, Varyings};
use crate::source::{Span, Symbol};
use crate::syntax::ast::Modifiers;
use crate::typed::{FunctionId, Variable};
use crate::types::{Object, Type, TypeId};

/// The most instances of a geometry shader, in Direct3D.
const MOST_INSTANCES: u32 = 32;

/// What the running batch has emitted.
#[derive(Default)]
pub struct Stream {
    /// How many stream parameters have been given their numbers.
    opened: u64,
    /// The vertices of a primitive of the first stream.
    corners: usize,
    most_vertices: usize,
    /// For each lane.
    emitted: Vec<Emitted>,
}

#[derive(Clone, Default)]
struct Emitted {
    /// The vertices of all streams.
    count: usize,
    /// The first stream's current strip.
    strip: Vec<Varyings>,
    /// Its finished primitives, as a list.
    list: Vec<Varyings>,
}

impl Machine<'_> {
    /// Runs a geometry shader on each whole primitive of `vertices`, and gives its first stream.
    pub(in crate::interpret) fn run_geometry(&mut self, entry: FunctionId, vertices: &[Varyings]) -> Run<Primitives> {
        let function = &self.program[entry];
        let corners = function.params().iter().find_map(|param| self.vertices_of(param)).map(|(_, count)| count);
        let (Some(corners @ 1..), Some(most_vertices)) = (corners, function.annotations.number(Attr::MaxVertexCount))
        else {
            let message = "a geometry shader needs `[maxvertexcount(n)]` and an input primitive";
            return Err(Fault::new(Code::EntryPoint, function.span, message));
        };
        let instances = function.annotations.number(Attr::Instance).unwrap_or(1).clamp(1, MOST_INSTANCES) as usize;
        self.prepare(entry)?;
        let mut list = Vec::new();
        for (id, primitive) in (0..).zip(vertices.chunks_exact(corners)) {
            self.begin(Batch::Primitive { id }, instances)?;
            let emitted = vec![Emitted::default(); instances];
            self.stream = Stream { opened: 0, corners: 0, most_vertices: most_vertices as usize, emitted };
            self.run_entry(entry, &|row, lane, vertex| match row.semantic.name.as_str() {
                "SV_PRIMITIVEID" => single(id),
                "SV_GSINSTANCEID" => single(lane as u32),
                "SV_VIEWID" | "DEVICEINDEX" => single(0_u32),
                _ => primitive[vertex].get(&row.semantic).map(|numbers| padded(numbers)),
            })?;
            list.extend(self.stream.emitted.drain(..).flat_map(|emitted| emitted.list));
        }
        let topology = match self.stream.corners {
            1 => Topology::Points,
            2 => Topology::Lines,
            _ => Topology::Triangles,
        };
        Ok(Primitives { topology, vertices: list })
    }

    /// The type and the number of the vertices, if the parameter is a geometry shader's input primitive.
    pub(super) fn vertices_of(&self, param: &Variable) -> Option<(TypeId, usize)> {
        let primitives =
            [Modifiers::POINT, Modifiers::LINE, Modifiers::TRIANGLE, Modifiers::LINE_ADJ, Modifiers::TRIANGLE_ADJ];
        match self.cells.types.get(param.ty) {
            Type::Array(element, Some(length)) if primitives.into_iter().any(|it| param.has(it)) => {
                Some((element, length as usize))
            }
            _ => None,
        }
    }

    /// The value of a parameter that is a stream: its number.
    pub(super) fn open_stream(&mut self, param: &Variable) -> Option<Value> {
        let Object::Stream(corners, _) = self.cells.types.object(param.ty)? else { return None };
        if self.stream.opened == 0 {
            self.stream.corners = corners.into();
        }
        self.stream.opened += 1;
        Some(Value::uniform(&[self.stream.opened - 1], self.mask.width()))
    }

    /// `Append`. A vertex of any stream but the first is only counted.
    pub(in crate::interpret) fn emit_vertex(
        &mut self,
        streams: &Value,
        vertex: &Value,
        ty: TypeId,
        span: Span,
    ) -> Run<()> {
        if self.stream.emitted.is_empty() {
            return Err(self.fault(Code::WrongStage, span, "only a geometry shader has streams"));
        }
        let declared = Declared { name: Symbol::EMPTY, span, annotations: &Annotations::default() };
        let mut rows = signature::rows(self.file, &self.cells, ty, declared);
        for row in &mut rows {
            row.span = span;
        }
        for (at, mut vertex) in self.varyings(&split(vertex, rows))?.into_iter().enumerate() {
            self.finish_vertex(&mut vertex);
            let most = self.stream.most_vertices;
            let emitted = &mut self.stream.emitted[self.mask.active[at]];
            emitted.count += 1;
            if emitted.count <= most && streams.get(0, at) == 0 {
                emitted.add(vertex, self.stream.corners);
            } else if emitted.count > most && self.should_report(Check::OutOfBounds, at) {
                return Err(self.lane_fault(
                    Code::OutOfBounds,
                    span,
                    at,
                    format!("`maxvertexcount` allows only {most} vertices"),
                ));
            }
        }
        Ok(())
    }

    /// `RestartStrip`.
    pub(in crate::interpret) fn end_strip(&mut self, streams: &Value) {
        for (at, &lane) in self.mask.active.iter().enumerate() {
            if streams.get(0, at) == 0
                && let Some(emitted) = self.stream.emitted.get_mut(lane)
            {
                emitted.strip.clear();
            }
        }
    }
}

impl Emitted {
    fn add(&mut self, vertex: Varyings, corners: usize) {
        self.strip.push(vertex);
        let Some(first) = self.strip.len().checked_sub(corners) else { return };
        let mut primitive = self.strip[first..].to_vec();
        // Every other triangle of a strip is turned, so that all face the same way.
        if corners == 3 && first % 2 == 1 {
            primitive.swap(1, 2);
        }
        self.list.extend(primitive);
    }
}
