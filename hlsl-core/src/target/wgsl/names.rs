//! Identifiers: the source's own where WGSL allows them, and no two alike.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Op;

use crate::collect::CollectVec;
use crate::ir::{Id, Module, Operand};

/// WGSL's keywords and reserved words, which nothing can be called.
const RESERVED: &str = "
    alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if let
    loop override requires return struct switch true var while
    NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become binding_array cast
    catch class co_await co_return co_yield coherent column_major common compile compile_fragment concept const_cast
    consteval constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit
    export extends extern external fallthrough filter final finally friend from fxgroup get goto groupshared highp impl
    implements import inline instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut
    mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of
    operator package packoffset partition pass patch pixelfragment precise precision premerge priv protected pub public
    readonly ref regardless register reinterpret_cast require resource restrict self set shared sizeof smooth snorm
    static static_assert static_cast std subroutine super target template this thread_local throw trait try type typedef
    typeid typename typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with
    writeonly yield";

/// The predeclared names that the writer uses. A declaration of one would hide it.
const PREDECLARED: &str = "
    array atomic bool f16 f32 f64 i16 i32 i64 u16 u32 u64 sampler sampler_comparison acceleration_structure ray_query
    RayDesc RayIntersection read read_write write uniform storage workgroup immediate task_payload
    abs acos acosh all any arrayLength asin asinh atan atan2 atanh bitcast ceil clamp cos cosh countOneBits cross
    degrees determinant distance dot dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine exp exp2 faceForward
    firstLeadingBit firstTrailingBit floor fma fract fwidth fwidthCoarse fwidthFine inverseSqrt ldexp length log log2
    max min mix normalize pack2x16float pow radians reflect refract reverseBits round saturate select sign sin sinh
    smoothstep sqrt step tan tanh transpose trunc unpack2x16float
    atomicAdd atomicAnd atomicCompareExchangeWeak atomicExchange atomicLoad atomicMax atomicMin atomicOr atomicStore
    atomicSub atomicXor storageBarrier textureBarrier workgroupBarrier workgroupUniformLoad
    quadBroadcast quadSwapDiagonal quadSwapX quadSwapY subgroupAdd subgroupAll subgroupAnd subgroupAny subgroupBallot
    subgroupBroadcastFirst subgroupExclusiveAdd subgroupExclusiveMul subgroupInclusiveAdd subgroupInclusiveMul
    subgroupMax subgroupMin subgroupMul subgroupOr subgroupShuffle subgroupShuffleDown subgroupShuffleUp
    subgroupShuffleXor subgroupXor
    rayQueryConfirmIntersection rayQueryGenerateIntersection rayQueryGetCandidateIntersection
    rayQueryGetCommittedIntersection rayQueryInitialize rayQueryProceed rayQueryTerminate
    textureAtomicAdd textureAtomicAnd textureAtomicMax textureAtomicMin textureAtomicOr textureAtomicXor
    textureDimensions textureGather textureGatherCompare textureLoad textureNumLayers textureNumLevels textureNumSamples
    textureSample textureSampleBias textureSampleCompare textureSampleCompareLevel textureSampleGrad textureSampleLevel
    textureStore";

/// The starts of whole families of predeclared names: vectors, matrices, textures, texel formats and naga's constants.
const PREDECLARED_PREFIXES: &str = "
    vec2 vec3 vec4 mat2x mat3x mat4x texture_1d texture_2d texture_3d texture_cube texture_depth_ texture_multisampled_
    texture_storage_ RAY_FLAG_ RAY_QUERY_";

/// The endings of the texel formats' names.
const FORMAT_SUFFIXES: [&str; 5] = ["unorm", "snorm", "uint", "sint", "float"];

/// The names that a module's annotations give.
#[derive(Default)]
pub struct SourceNames {
    of_values: FxHashMap<Id, String>,
    of_members: FxHashMap<(Id, u32), String>,
}

impl SourceNames {
    /// Reads them. Of several names for one thing, the first counts.
    pub fn of(module: &Module) -> Self {
        let mut names = Self::default();
        for annotation in &module.annotations {
            match (annotation.op, &annotation.operands[..]) {
                (Op::Name, text) => {
                    names.of_values.entry(annotation.target).or_insert_with(|| decode(text));
                }
                (Op::MemberName, [member, text @ ..]) => {
                    names.of_members.insert((annotation.target, member.word()), decode(text));
                }
                _ => {}
            }
        }
        names
    }

    /// The name of a value, a variable or a type.
    pub fn get(&self, id: Id) -> Option<&str> {
        self.of_values.get(&id).map(String::as_str)
    }

    /// The name of a struct's member.
    pub fn member(&self, owner: Id, member: u32) -> Option<&str> {
        self.of_members.get(&(owner, member)).map(String::as_str)
    }
}

fn decode(words: &[Operand]) -> String {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.word().to_le_bytes()).collect();
    String::from_utf8_lossy(&bytes).trim_end_matches('\0').to_owned()
}

/// The identifiers that have been given out in one scope.
#[derive(Default)]
pub struct Namespace {
    taken: FxHashSet<String>,
    /// The number that was last put after each stem.
    last_numbers: FxHashMap<String, u32>,
}

impl Namespace {
    /// The one scope of a module's declarations and of its function's.
    pub fn of_module() -> Self {
        let words = RESERVED.split_ascii_whitespace().chain(PREDECLARED.split_ascii_whitespace());
        Self { taken: words.map(str::to_owned).collect(), ..Self::default() }
    }

    /// A new identifier: `wanted` if that is free, and else the like with a number.
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut stem = identifier(wanted);
        if is_of_predeclared_family(&stem) {
            stem.insert(0, '_');
        }
        self.claim_identifier(stem)
    }

    /// A new name for a member of the struct whose scope this is. A member hides nothing.
    pub fn claim_member(&mut self, wanted: &str) -> String {
        let mut stem = identifier(wanted);
        if RESERVED.contains(&stem) && RESERVED.split_ascii_whitespace().any(|word| word == stem) {
            stem.push('_');
        }
        self.claim_identifier(stem)
    }

    /// A new identifier for a value that has no name in the source.
    pub fn temporary(&mut self) -> String {
        self.numbered(String::new())
    }

    fn claim_identifier(&mut self, stem: String) -> String {
        if self.taken.insert(stem.clone()) { stem } else { self.numbered(stem) }
    }

    fn numbered(&mut self, stem: String) -> String {
        let number = self.last_numbers.entry(stem.clone()).or_default();
        loop {
            *number += 1;
            let name = format!("{stem}_{number}");
            if self.taken.insert(name.clone()) {
                return name;
            }
        }
    }
}

fn is_of_predeclared_family(name: &str) -> bool {
    let is_format = name.starts_with('r')
        && name.contains(|character: char| character.is_ascii_digit())
        && FORMAT_SUFFIXES.iter().any(|suffix| name.ends_with(suffix));
    let may_have_prefix = name.starts_with(['v', 'm', 't', 'R']);
    is_format || (may_have_prefix && PREDECLARED_PREFIXES.split_ascii_whitespace().any(|start| name.starts_with(start)))
}

/// Text as an identifier. WGSL has none that is a lone underscore, or starts with two or with a digit.
fn identifier(text: &str) -> String {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').collect_vec();
    let mut name = words.into_iter().filter(|word| !word.is_empty()).collect_vec().join("_");
    if name.is_empty() || name == "_" || name.starts_with("__") || name.starts_with(|it: char| it.is_ascii_digit()) {
        name.insert(0, 'x');
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_unless_wgsl_or_another_has_it() {
        let mut names = Namespace::of_module();
        let wanted = ["colour", "colour", "filter", "min", "vec3f", "rgba8unorm", "__a", "_", "_1", "Box<int, 2>", "é"];
        let given = wanted.map(|name| names.claim(name));
        let expected =
            ["colour", "colour_1", "filter_1", "min_1", "_vec3f", "_rgba8unorm", "x__a", "x_", "_1", "Box_int_2", "x"];
        assert_eq!(given, expected);
        assert_eq!(names.temporary(), "_2");
    }

    #[test]
    fn a_member_may_have_the_name_of_a_function() {
        let mut members = Namespace::default();
        assert_eq!(["min", "type", "type_"].map(|name| members.claim_member(name)), ["min", "type_", "type__1"]);
    }
}
