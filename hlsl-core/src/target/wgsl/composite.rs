//! Makes vectors, matrices, arrays and structs, and takes them apart.

use spirv::Op;

use super::Writer;
use super::expression::Expr;
use super::plan::Holding;
use crate::collect::CollectVec;
use crate::ir::{Id, Operand};

/// WGSL promises no more for a constructor, and naga takes no more.
const MOST_ARGUMENTS: usize = 2047;

impl Writer<'_> {
    /// Writes an instruction from `OpVectorExtractDynamic` to `OpCopyObject`.
    pub(super) fn composite(&mut self, id: Id) {
        let module = self.module;
        let first = module.references(id).next().unwrap_or(id);
        let value = match module.op(id) {
            Op::CompositeConstruct => self.construct(id),
            Op::CompositeExtract => {
                let whole = self.arguments(&[first]).remove(0);
                let part = self.nested_member(whole, module.type_of(first), &module.operands(id)[1..]);
                // A lane of a value that has a name needs none of its own.
                if part.is_trivial() && self.is_unchanging(first) && self.source_names.get(id).is_none() {
                    return self.alias(id, part);
                }
                part
            }
            Op::VectorExtractDynamic => {
                let vector = self.arguments(&[first]).remove(0);
                vector.index(&self.index(module.type_of(first), module.operand(id, 1)))
            }
            Op::VectorShuffle => self.shuffle(id),
            Op::CompositeInsert | Op::VectorInsertDynamic => return self.insert(id),
            _ => self.arguments(&[first]).remove(0),
        };
        self.define(id, value);
    }

    /// Whether a value's text means the same wherever the value can be used: it is no `var`, and reads no memory.
    fn is_unchanging(&self, id: Id) -> bool {
        self.plan.holding(id) == Holding::Let
    }

    fn construct(&mut self, id: Id) -> Expr {
        let module = self.module;
        let mut parts = module.references(id).collect_vec();
        let is_splat =
            module.inst(id).lanes > 1 && module.inst(parts[0]).lanes == 1 && parts.iter().all(|&part| part == parts[0]);
        if is_splat {
            parts.truncate(1);
        }
        let arguments = self.arguments(&parts);
        self.constructor(module.type_of(id), &arguments)
    }

    /// A value of type `ty` that is made of `parts`. An array of very many is filled by statements.
    pub(super) fn constructor(&mut self, ty: Id, parts: &[Expr]) -> Expr {
        let name = self.value_type(ty);
        if parts.len() <= MOST_ARGUMENTS {
            return Expr::call(&name, parts);
        }
        let whole = self.in_temporary("var", &Expr::call(&name, &[]));
        for (index, part) in (0..).zip(parts) {
            let member = self.member(&whole, ty, index);
            self.line(&format!("{member} = {part};"));
        }
        whole
    }

    /// Makes the constants that take statements, where every use can see them.
    pub(super) fn declare_long_constants(&mut self) {
        for &id in &self.module.globals {
            if self.module.operands(id).len() > MOST_ARGUMENTS && self.module.is_constant(id) && self.live.has(id) {
                self.value(id);
            }
        }
    }

    fn nested_member(&mut self, mut value: Expr, mut ty: Id, indices: &[Operand]) -> Expr {
        for index in indices {
            value = self.member(&value, ty, index.word());
            ty = self.module.member_type(ty, index.word());
        }
        value
    }

    fn shuffle(&mut self, id: Id) -> Expr {
        let module = self.module;
        let first = module.operand(id, 0);
        let second = module.operand(id, 1);
        let first_lanes = u32::from(module.inst(first).lanes);
        let lanes = module.operands(id)[2..].iter().map(|lane| lane.word()).collect_vec();
        if lanes.iter().all(|&lane| lane < first_lanes) {
            return self.arguments(&[first])[0].swizzle(lanes);
        }
        self.repeatable(first);
        self.repeatable(second);
        let sources = self.arguments(&[first, second]);
        let mut parts = Vec::new();
        for run in lanes.chunk_by(|&one, &next| (one < first_lanes) == (next < first_lanes)) {
            parts.push(if run[0] < first_lanes {
                sources[0].swizzle(run.iter().copied())
            } else {
                sources[1].swizzle(run.iter().map(|lane| lane - first_lanes))
            });
        }
        Expr::call(&self.value_type(module.type_of(id)), &parts)
    }

    /// Changes a part of a copy.
    fn insert(&mut self, id: Id) {
        let module = self.module;
        let is_dynamic = module.op(id) == Op::VectorInsertDynamic;
        // The two instructions have these operands in opposite orders.
        let whole = self.operand(id, if is_dynamic { 0 } else { 1 });
        let new = self.operand(id, if is_dynamic { 1 } else { 0 });
        let copy = self.in_temporary("var", &whole);
        let part = if is_dynamic {
            copy.index(&self.index(module.type_of(id), module.operand(id, 2)))
        } else {
            self.nested_member(copy.clone(), module.type_of(id), &module.operands(id)[2..])
        };
        self.line(&format!("{part} = {new};"));
        self.alias(id, copy);
    }
}
