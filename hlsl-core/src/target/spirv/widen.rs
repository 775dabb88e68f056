//! Declares an input with as many lanes as the output that feeds it. Vulkan lets the two differ only under
//! `maintenance4`.

use rustc_hash::FxHashMap;
use spirv::{Capability, Op, StorageClass};

use crate::collect::CollectVec;
use crate::handle::Table;
use crate::ir::Operand::Ref;
use crate::ir::{self, Builder, CleanUp, Flags, Id, Liveness, Module, Rewritten};
use crate::sort;
use crate::target::WiderInput;

/// The types of an input's value for one vertex.
#[derive(Clone, Copy)]
struct Widening {
    declared: Id,
    wide: Id,
}

/// Changes the inputs' types, and has each read drop the lanes that it does not want. Returns what is live then.
pub fn widen_inputs(module: &mut Module, live: &Liveness, inputs: &[WiderInput], keep_unused: bool) -> Liveness {
    let mut ir = Builder::extending(std::mem::take(module));
    let mut widenings = FxHashMap::default();
    for input in inputs.iter().filter(|input| live.has(input.variable)) {
        widenings.insert(input.variable, redeclare(&mut ir, *input));
    }
    // Each has to follow its new type. Nothing else that is declared refers to a variable.
    sort::by_key(&mut ir.globals, |id| widenings.contains_key(id));

    let mut replacements = Table::filled(None, ir.len());
    let blocks = ir.functions.iter().flat_map(|function| live.blocks(&ir, function)).collect_vec();
    for block in blocks {
        for id in ir.reopen(block) {
            let fate = if live.has(id) { rewrite(&mut ir, id, &widenings) } else { Rewritten::Kept };
            ir.settle(id, fate);
            if let Rewritten::As(value) = fate {
                replacements[id] = Some(value);
            }
        }
    }
    ir.substitute(&replacements);
    *module = ir.finish();
    ir::clean_up(module, CleanUp { keep_unused, all_precise: false })
}

fn redeclare(ir: &mut Builder, input: WiderInput) -> Widening {
    let whole = ir.pointee(input.variable);
    let is_per_vertex = ir.op(whole) == Op::TypeArray;
    let declared = if is_per_vertex { ir.member_type(whole, 0) } else { whole };
    let wide = ir.numeric(ir.inst(declared).scalar, input.lanes);
    let vertices = ir.member_count(whole);
    let pointee = if is_per_vertex { ir.array(wide, vertices, None) } else { wide };
    let pointer = ir.pointer(StorageClass::Input, pointee);
    ir.set_type(input.variable, pointer);
    Widening { declared, wide }
}

fn rewrite(ir: &mut Builder, id: Id, widenings: &FxHashMap<Id, Widening>) -> Rewritten {
    // A function of GLSL.std.450 that takes an input interpolates it.
    let position = match ir.op(id) {
        Op::AccessChain | Op::Load => 0,
        Op::ExtInst => 2,
        _ => return Rewritten::Kept,
    };
    let Some(&Ref(pointer)) = ir.operands(id).get(position) else { return Rewritten::Kept };
    let Some(widening) = widenings.get(&ir.root(pointer)) else { return Rewritten::Kept };
    if ir.op(id) == Op::AccessChain {
        if ir.pointee(id) == widening.declared {
            let wide_pointer = ir.pointer(StorageClass::Input, widening.wide);
            ir.set_type(id, wide_pointer);
        }
        return Rewritten::Kept;
    }
    let wanted = ir.type_of(id);
    let stored = ir.pointee(pointer);
    if stored == wanted {
        return Rewritten::Kept;
    }
    if let Some(span) = ir.span_of(id) {
        ir.span = span;
    }
    let op = ir.op(id);
    let operands = ir.operands(id).to_vec();
    let read = ir.ordered(op, stored, &operands);
    if ir.has(id, Flags::EFFECT) {
        ir.set_flag(read, Flags::EFFECT);
    }
    if op == Op::ExtInst {
        ir.require(read, Capability::InterpolationFunction);
    }
    Rewritten::As(narrowed(ir, read, wanted))
}

/// The first lanes of a vector, or of each vector of an array.
fn narrowed(ir: &mut Builder, value: Id, ty: Id) -> Id {
    let lanes = ir.inst(ty).lanes;
    if lanes > 0 {
        return ir.slice(value, 0, lanes.into());
    }
    let element_type = ir.member_type(ty, 0);
    let mut elements = Vec::new();
    for vertex in 0..ir.member_count(ty).unwrap_or(0) {
        let element = ir.extract(value, vertex);
        elements.push(narrowed(ir, element, element_type));
    }
    ir.construct(ty, &elements)
}
