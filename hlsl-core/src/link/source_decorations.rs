//! The decorations of `-fspv-reflect`, from which tools such as SPIRV-Reflect read what the HLSL said.

use rustc_hash::FxHashSet;
use spirv::{Decoration, Op};

use crate::collect::PushAll;
use crate::input::Input;
use crate::interface::Descriptor;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{self, Annotation, Id};
use crate::lower::Lowered;
use crate::typed::Storage;
use crate::types::Object;

/// Decorates varyings with their semantics, and resources with their types and their counters.
pub fn add(input: Input, lowered: &mut Lowered) {
    let annotations = &mut lowered.ir.annotations;
    // Several semantics can share a built-in array, which takes the first one.
    let mut decorated = FxHashSet::default();
    for shader in &lowered.shaders {
        for (id, varying) in shader.signature.varyings.entries() {
            let variable = shader.variables[id];
            if varying.semantic.is_named() && decorated.insert(variable) {
                annotations.push(with_text(variable, Decoration::UserSemantic, &varying.semantic.numbered_spelling()));
            }
        }
    }
    for each in &lowered.descriptors.all {
        for view in &each.views {
            if let Some(name) = user_type(input, &each.descriptor) {
                annotations.push(with_text(view.variable, Decoration::UserTypeGOOGLE, &name));
            }
            if let Some(counter) = each.live_counter(&lowered.live) {
                let operands = vec![Literal(Decoration::CounterBuffer as u32), Ref(counter)];
                annotations.push(Annotation { op: Op::DecorateId, target: view.variable, operands });
            }
        }
    }
}

fn with_text(target: Id, decoration: Decoration, text: &str) -> Annotation {
    let mut operands = vec![Literal(decoration as u32)];
    operands.push_all(ir::text(text));
    Annotation { op: Op::DecorateString, target, operands }
}

/// A resource's type in DXC's spelling: `rwtexture2d:<float4>`. Samplers have none.
fn user_type(input: Input, descriptor: &Descriptor) -> Option<String> {
    let is_block = descriptor.global.is_some_and(|global| input.program[global].storage == Storage::Block);
    let name = match descriptor.object {
        Object::Sampler { .. } | Object::LegacySampler(_) => return None,
        Object::Constant { texture: true, .. } if is_block => "tbuffer".to_owned(),
        Object::Constant { texture: false, .. } if is_block => "cbuffer".to_owned(),
        object => input.program.types.object_name(object),
    };
    Some(match name.split_once('<') {
        Some((template, arguments)) => format!("{}:<{arguments}", template.to_ascii_lowercase()),
        None => name.to_ascii_lowercase(),
    })
}
