//! Vertex shaders.

use super::entry::{padded, single};
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::memory::clock::Batch;
use crate::interpret::{Draw, Varyings};
use crate::typed::FunctionId;

impl Machine<'_> {
    /// Runs a vertex shader on `vertices`, a wave at a time, and gives their outputs.
    pub(in crate::interpret) fn run_vertices(
        &mut self,
        entry: FunctionId,
        vertices: &[Varyings],
        draw: Draw,
    ) -> Run<Vec<Varyings>> {
        self.prepare(entry)?;
        let options = &self.file.options;
        let base_vertex = if options.nonzero_base_vertex { 0 } else { draw.first_vertex };
        let base_instance = if options.nonzero_base_instance { 0 } else { draw.first_instance };
        let mut finished = Vec::with_capacity(vertices.len());
        for wave in vertices.chunks(self.wave_size) {
            let done = finished.len() as u32;
            self.begin(Batch::Vertices { first: draw.first_vertex.wrapping_add(done) }, wave.len())?;
            let outputs = self.run_entry(entry, &|row, lane, _| match row.semantic.name.as_str() {
                "SV_VERTEXID" => single(base_vertex.wrapping_add(done + lane as u32)),
                "SV_INSTANCEID" => single(base_instance.wrapping_add(draw.instance)),
                "SV_STARTVERTEXLOCATION" | "BASEVERTEX" => single(draw.first_vertex),
                "SV_STARTINSTANCELOCATION" | "BASEINSTANCE" => single(draw.first_instance),
                "SV_VIEWID" | "DRAWINDEX" | "DEVICEINDEX" => single(0_u32),
                _ => wave[lane].get(&row.semantic).map(|numbers| padded(numbers)),
            })?;
            finished.extend(self.varyings(&outputs)?);
        }
        for vertex in &mut finished {
            self.finish_vertex(vertex);
        }
        Ok(finished)
    }
}
