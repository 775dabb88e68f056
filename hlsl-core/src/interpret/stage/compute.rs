//! Compute shaders and tests.

use super::Quads;
use super::signature::Row;
use crate::attribute::{Argument, Attr};
use crate::diagnostic::Code;
use crate::interpret::Number;
use crate::interpret::fault::{Fault, Run};
use crate::interpret::machine::Machine;
use crate::interpret::memory::clock::{Batch, thread_id};
use crate::interpret::values::scalar::{self, Kind};
use crate::typed::FunctionId;
use crate::types::TypeId;

/// The most invocations in a workgroup, in Direct3D and on most Vulkan devices.
const LARGEST_WORKGROUP: u64 = 1024;

impl Machine<'_> {
    /// Runs the test `name`: one workgroup if it has `[numthreads]`, else one invocation.
    pub(in crate::interpret) fn run_test(&mut self, name: &str) -> Run<()> {
        let id = self.function_named(name)?;
        let function = &self.program[id];
        if function.result != TypeId::VOID {
            let fault = Fault::new(Code::InvalidDeclaration, function.span, "a test returns nothing");
            return Err(fault.help("state what has to hold with `assert`"));
        } else if function.annotations.has(Attr::NumThreads) {
            return self.run_dispatch(id, [1; 3]);
        }
        self.prepare(id)?;
        self.quads = Quads::Alone;
        self.begin(Batch::Call, 1)?;
        self.run_entry(id, &|row, lane, _| system_value(row, [0; 3], [1; 3], lane)).map(drop)
    }

    /// Runs so many workgroups, one after another, with x counting fastest.
    pub(in crate::interpret) fn run_dispatch(&mut self, entry: FunctionId, groups: [u32; 3]) -> Run<()> {
        self.prepare(entry)?;
        let size = self.workgroup_size(entry)?;
        self.quads = match size {
            [width, 1, 1] if width % 4 == 0 => Quads::Linear,
            [width, height, _] if width % 2 == 0 && height % 2 == 0 => Quads::Grid(width as usize),
            _ => Quads::None,
        };
        for z in 0..groups[2] {
            for y in 0..groups[1] {
                for x in 0..groups[0] {
                    let id = [x, y, z];
                    self.begin(Batch::Workgroup { id, size }, size.iter().product::<u32>() as usize)?;
                    self.run_entry(entry, &|row, lane, _| system_value(row, id, size, lane))?;
                }
            }
        }
        Ok(())
    }

    fn workgroup_size(&mut self, entry: FunctionId) -> Run<[u32; 3]> {
        let function = &self.program[entry];
        if function.annotations.has(Attr::OutputTopology) {
            return Err(self.unsupported(function.span, "a mesh stage"));
        }
        let Some(attribute) = function.annotations.get(Attr::NumThreads) else {
            if self.file.options.dialect == crate::Dialect::Legacy {
                return Ok([1; 3]);
            }
            return Err(Fault::new(Code::EntryPoint, function.span, "a compute shader needs `[numthreads(x, y, z)]`"));
        };
        let mut size = [0; 3];
        for (side, argument) in size.iter_mut().zip(&attribute.args) {
            if let &Argument::Expr(expr) = argument
                && self.cells.types.arithmetic(self.program[expr].ty).is_some()
            {
                *side = scalar::convert(self.cells.kind(self.program[expr].ty), Kind::U64, self.eval(expr)?.get(0, 0));
            }
        }
        if !(1..=LARGEST_WORKGROUP).contains(&size.into_iter().fold(1, u64::saturating_mul)) {
            let message = format!("a workgroup has from 1 to {LARGEST_WORKGROUP} invocations");
            return Err(Fault::new(Code::InvalidAttribute, attribute.span, message));
        }
        Ok(size.map(|side| side as u32))
    }
}

fn system_value(row: &Row, group: [u32; 3], size: [u32; 3], lane: usize) -> Option<[Number; 4]> {
    let thread = thread_id(size, lane);
    let global = |axis: usize| group[axis].wrapping_mul(size[axis]).wrapping_add(thread[axis]);
    let [x, y, z] = match row.semantic.name.as_str() {
        "SV_DISPATCHTHREADID" => [global(0), global(1), global(2)],
        "SV_GROUPTHREADID" => thread,
        "SV_GROUPID" => group,
        "SV_GROUPINDEX" => [lane as u32, 0, 0],
        "DEVICEINDEX" | "DRAWINDEX" => [0; 3],
        _ => return None,
    };
    let number = |id: u32| Number { kind: Kind::U32, bits: id as u64 };
    Some([number(x), number(y), number(z), number(0)])
}
