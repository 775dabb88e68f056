//! Finds which members of its buffers a module reaches, and what it does with its images.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Op;

use crate::ir::{Id, Liveness, Module};
use crate::reflect::Access;

/// How a module uses its variables. It is taken before a target rewrites the accesses.
#[derive(Default)]
pub struct Usage {
    buffers: FxHashMap<Id, Reached>,
    images: FxHashMap<Id, Access>,
    comparing_samplers: FxHashSet<Id>,
}

/// Which members of a struct, or of the structs in an array, a module reaches.
#[derive(Default)]
pub struct Reached {
    is_whole: bool,
    members: FxHashMap<u32, Reached>,
}

impl Reached {
    /// What is reached of one member. `None` if nothing is.
    pub fn member(&self, index: u32) -> Option<&Self> {
        if self.is_whole { Some(self) } else { self.members.get(&index) }
    }
}

impl Usage {
    /// Reads the live instructions.
    pub fn of(ir: &Module, live: &Liveness) -> Self {
        let mut usage = Self::default();
        for id in ir.ids() {
            if !live.has(id) {
                continue;
            }
            match ir.op(id) {
                Op::AccessChain => usage.add_access_chain(ir, id),
                Op::ImageFetch | Op::ImageRead | Op::ImageSparseFetch | Op::ImageSparseRead => {
                    usage.image_of(ir, id).read = true;
                }
                Op::ImageWrite => usage.image_of(ir, id).written = true,
                Op::ImageTexelPointer => usage.image_of(ir, id).atomic = true,
                Op::ImageSampleImplicitLod
                | Op::ImageSampleExplicitLod
                | Op::ImageGather
                | Op::ImageQueryLod
                | Op::ImageSparseSampleImplicitLod
                | Op::ImageSparseSampleExplicitLod
                | Op::ImageSparseGather => usage.image_of(ir, id).sampled = true,
                Op::ImageSampleDrefImplicitLod
                | Op::ImageSampleDrefExplicitLod
                | Op::ImageDrefGather
                | Op::ImageSparseSampleDrefImplicitLod
                | Op::ImageSparseSampleDrefExplicitLod
                | Op::ImageSparseDrefGather => usage.add_comparison(ir, id),
                _ => {}
            }
        }
        usage
    }

    /// What is reached of the block in a buffer's variable.
    pub(super) fn buffer(&self, variable: Id) -> Option<&Reached> {
        self.buffers.get(&variable)
    }

    /// What is done with the image in a variable.
    pub(super) fn image(&self, variable: Id) -> Access {
        self.images.get(&variable).copied().unwrap_or_default()
    }

    /// Whether the sampler in a variable is used for comparisons.
    pub(super) fn compares_with(&self, variable: Id) -> bool {
        self.comparing_samplers.contains(&variable)
    }

    fn add_comparison(&mut self, ir: &Module, instruction: Id) {
        self.image_of(ir, instruction).compared = true;
        let sampled_image = ir.operand(instruction, 0);
        if ir.op(sampled_image) == Op::SampledImage {
            self.comparing_samplers.insert(ir.handle_root(ir.operand(sampled_image, 1)));
        }
    }

    fn add_access_chain(&mut self, ir: &Module, chain: Id) {
        let root = ir.operand(chain, 0);
        let mut ty = ir.pointee(root);
        let mut reached = self.buffers.entry(root).or_default();
        for index in &ir.operands(chain)[1..] {
            // The index of a member is constant. Which element of an array it is makes no difference.
            let member = index.id().and_then(|index| ir.value(index)).unwrap_or(0) as u32;
            if ir.op(ty) == Op::TypeStruct {
                reached = reached.members.entry(member).or_default();
            }
            ty = ir.member_type(ty, member);
        }
        reached.is_whole |= ir.op(ty) != Op::TypeStruct;
    }

    /// The record of the variable that an image instruction works on.
    fn image_of(&mut self, ir: &Module, instruction: Id) -> &mut Access {
        self.images.entry(ir.handle_root(ir.operand(instruction, 0))).or_default()
    }
}
