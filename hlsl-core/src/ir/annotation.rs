//! What is said about instructions: names, decorations, and the capabilities and extensions that they need.

use spirv::{Capability, Decoration, Op};

use super::Operand::{self, Literal};
use super::{Id, Module, text};
use crate::collect::{CollectVec, PushAll};

/// Longer names are cut, so that no instruction outgrows its word count.
const LONGEST_NAME: usize = 1024;

/// A name or a decoration. It is written if its target is live.
#[derive(Clone, Debug)]
pub struct Annotation {
    pub op: Op,
    pub target: Id,
    pub operands: Vec<Operand>,
}

impl Annotation {
    /// Whether it is a name, and so no decoration.
    pub fn is_name(&self) -> bool {
        matches!(self.op, Op::Name | Op::MemberName)
    }

    /// The operands after `decoration`, if it is an `OpDecorate` of that kind.
    pub fn values_of(&self, decoration: Decoration) -> Option<&[Operand]> {
        let (kind, values) = self.operands.split_first()?;
        if self.op == Op::Decorate && *kind == Literal(decoration as u32) { Some(values) } else { None }
    }
}

/// Something that a module has to declare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Requirement {
    Capability(Capability),
    Extension(String),
}

impl Module {
    /// Declares a capability if `id` is live, and always for `Id::NONE`.
    pub fn require(&mut self, id: Id, capability: Capability) {
        self.requirements.push((id, Requirement::Capability(capability)));
    }

    /// Adds an `OpDecorate`.
    pub fn decorate(&mut self, target: Id, decoration: Decoration, values: &[u32]) {
        let mut operands = vec![Literal(decoration as u32)];
        operands.push_all(values.iter().copied().map(Literal));
        self.annotations.push(Annotation { op: Op::Decorate, target, operands });
    }

    /// Adds an `OpMemberDecorate`.
    pub fn decorate_member(&mut self, target: Id, member: u32, decoration: Decoration, values: &[u32]) {
        let mut operands = vec![Literal(member), Literal(decoration as u32)];
        operands.push_all(values.iter().copied().map(Literal));
        self.annotations.push(Annotation { op: Op::MemberDecorate, target, operands });
    }

    /// Adds an `OpName`.
    pub fn name(&mut self, target: Id, name: &str) {
        let operands = text(shortened(name)).collect_vec();
        self.annotations.push(Annotation { op: Op::Name, target, operands });
    }

    /// Adds an `OpMemberName`.
    pub fn name_member(&mut self, target: Id, member: u32, name: &str) {
        let mut operands = vec![Literal(member)];
        operands.push_all(text(shortened(name)));
        self.annotations.push(Annotation { op: Op::MemberName, target, operands });
    }
}

fn shortened(name: &str) -> &str {
    &name[..name.floor_char_boundary(LONGEST_NAME)]
}
