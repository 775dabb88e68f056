//! Finds the order in which a program's graphics stages feed each other.

use crate::collect::CollectVec;
use crate::input::Input;
use crate::interface::Signature;
use crate::sort;
use crate::{Code, Diagnostic, Label, Stage};

/// An entry point of a program, with the file that it is in.
pub struct Member<'p> {
    pub input: Input<'p>,
    pub signature: &'p Signature<'p>,
}

impl Member<'_> {
    fn stage(&self) -> Stage {
        self.signature.entry.stage
    }
}

/// The positions of the graphics shaders among `members`, in the order of the pipeline.
///
/// # Errors
/// Why they are not one pipeline: two are of one stage, or a stage between two is missing.
pub fn pipeline(members: &[Member]) -> Result<Vec<usize>, Box<Diagnostic>> {
    let mut order = (0..members.len()).filter(|&position| members[position].stage() <= Stage::Pixel).collect_vec();
    sort::by_key(&mut order, |&position| members[position].stage());
    for pair in order.windows(2) {
        let before = &members[pair[0]];
        let after = &members[pair[1]];
        // One of several variants of a function belongs to its own pass of an effect, not to the whole file.
        let is_variant = after.signature.entry.variant.is_some();
        if is_variant || !can_follow(after.stage(), before.stage()) {
            return Err(Box::new(cannot_follow(after, before)));
        }
    }
    Ok(order)
}

fn can_follow(stage: Stage, before: Stage) -> bool {
    match before {
        Stage::Vertex => matches!(stage, Stage::Hull | Stage::Geometry | Stage::Pixel),
        Stage::Hull => stage == Stage::Domain,
        Stage::Domain => matches!(stage, Stage::Geometry | Stage::Pixel),
        Stage::Amplification => stage == Stage::Mesh,
        Stage::Geometry | Stage::Mesh => stage == Stage::Pixel,
        _ => false,
    }
}

fn cannot_follow(after: &Member, before: &Member) -> Diagnostic {
    let earlier = before.signature.name;
    let message =
        format!("the {} shader `{}` cannot follow `{earlier}` in a program", after.stage(), after.signature.name);
    let mut error = Diagnostic::new(Code::Program, message, Some(after.input.location(after.signature.span)));
    let message = format!("`{earlier}` is a {} shader", before.stage());
    error.labels.push(Label { location: before.input.location(before.signature.span), message });
    error
}
