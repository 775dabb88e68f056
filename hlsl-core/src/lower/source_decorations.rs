//! The decorations of `-fspv-reflect`, from which tools such as SPIRV-Reflect read what the HLSL said.

use spirv::{Decoration, Op};

use super::Lowerer;
use super::descriptor::Descriptor;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{self, Annotation, Id, Liveness};
use crate::typed::Storage;
use crate::types::Object;

fn with_text(target: Id, decoration: Decoration, text: &str) -> Annotation {
    let operands = std::iter::once(Literal(decoration as u32)).chain(ir::text(text)).collect();
    Annotation { op: Op::DecorateString, target, operands }
}

impl Lowerer<'_> {
    pub(super) fn add_source_decorations(&mut self, live: &Liveness) {
        let mut added: Vec<Annotation> = Vec::new();
        for leaf in self.finished.iter().flat_map(|shader| &shader.leaves) {
            // Several semantics can share a built-in array, which takes the first one.
            let is_new = added.iter().all(|other| other.target != leaf.variable);
            if leaf.variable.is_some() && !leaf.semantic.name.is_empty() && is_new {
                added.push(with_text(leaf.variable, Decoration::UserSemantic, &leaf.semantic.numbered_spelling()));
            }
        }
        for descriptor in &self.descriptors.all {
            for &(_, target) in &descriptor.views {
                added.extend(self.user_type(descriptor).map(|it| with_text(target, Decoration::UserTypeGOOGLE, &it)));
                if descriptor.counter.is_some() && live.has(descriptor.counter) {
                    let operands = vec![Literal(Decoration::CounterBuffer as u32), Ref(descriptor.counter)];
                    added.push(Annotation { op: Op::DecorateId, target, operands });
                }
            }
        }
        self.ir.annotations.extend(added);
    }

    /// DXC's spelling: `rwtexture2d:<float4>`.
    fn user_type(&self, descriptor: &Descriptor) -> Option<String> {
        let is_block = descriptor.global.is_some_and(|global| self.program[global].storage == Storage::Block);
        let name = match descriptor.object {
            Object::Sampler { .. } | Object::LegacySampler(_) => return None,
            Object::Constant { texture, .. } if is_block => if texture { "tbuffer" } else { "cbuffer" }.to_owned(),
            object => self.types.object_name(object),
        };
        Some(match name.split_once('<') {
            Some((template, arguments)) => format!("{}:<{arguments}", template.to_ascii_lowercase()),
            None => name.to_ascii_lowercase(),
        })
    }
}
