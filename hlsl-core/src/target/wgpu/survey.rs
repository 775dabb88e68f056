//! The live parts and the decorations of a module, as they are before any rewriting.

use rustc_hash::FxHashMap;
use spirv::{BuiltIn, Decoration, Op};

use crate::collect::CollectVec;
use crate::ir::{Annotation, BlockId, Id, Liveness, Module};

/// What the audit and the rewrites look up.
pub struct Survey {
    /// The live blocks, in the order in which they are written.
    pub blocks: Vec<BlockId>,
    /// The live instructions in the bodies of those.
    pub code: Vec<Id>,
    /// The live global variables.
    pub variables: Vec<Id>,
    /// The first value of each decoration, or zero if it has none.
    decorations: FxHashMap<DecorationKey, u32>,
}

#[derive(PartialEq, Eq, Hash)]
struct DecorationKey {
    target: Id,
    member: Option<u32>,
    decoration: Decoration,
}

impl Survey {
    /// Goes through a module once.
    pub fn of(module: &Module, live: &Liveness) -> Self {
        let blocks = module.functions.iter().flat_map(|function| live.blocks(module, function)).collect_vec();
        let mut code = Vec::new();
        for &block in &blocks {
            code.extend(module.blocks[block].body.iter().filter(|&&id| live.has(id)));
        }
        let mut variables = module.globals.clone();
        variables.retain(|&id| live.has(id) && module.op(id) == Op::Variable);
        let decorations = module.annotations.iter().filter_map(decode).collect();
        Self { blocks, code, variables, decorations }
    }

    /// The value of a decoration, if the target has it.
    pub fn decoration(&self, target: Id, decoration: Decoration) -> Option<u32> {
        self.decorations.get(&DecorationKey { target, member: None, decoration }).copied()
    }

    /// The value of a decoration, if a member of a struct has it.
    pub fn member_decoration(&self, target: Id, member: u32, decoration: Decoration) -> Option<u32> {
        self.decorations.get(&DecorationKey { target, member: Some(member), decoration }).copied()
    }

    /// The live variable for a built-in.
    pub fn builtin(&self, builtin: BuiltIn) -> Option<Id> {
        let is_wanted = |&variable: &Id| self.decoration(variable, Decoration::BuiltIn) == Some(builtin as u32);
        self.variables.iter().copied().find(is_wanted)
    }
}

fn decode(annotation: &Annotation) -> Option<(DecorationKey, u32)> {
    let (member, decoration, values) = match (annotation.op, &annotation.operands[..]) {
        (Op::Decorate, [decoration, values @ ..]) => (None, decoration, values),
        (Op::MemberDecorate, [member, decoration, values @ ..]) => (Some(member.word()), decoration, values),
        _ => return None,
    };
    let key = DecorationKey { target: annotation.target, member, decoration: Decoration::from_u32(decoration.word())? };
    Some((key, values.first().map_or(0, |value| value.word())))
}
