//! What a name that means nothing may have been meant as: a similar name, or a word of GLSL or C++.

use crate::Options;
use crate::check::name::scope::{ScopeId, Scopes, Space};
use crate::collect::{CollectVec, PushAll};
use crate::diagnostic::suggest;
use crate::intrinsics::{self, FUNCTIONS, METHODS, VULKAN_FUNCTIONS};
use crate::source::{Interner, Symbol};
use crate::types::{Object, Shape, Types, builtin_type_names};

/// GLSL's words, and what HLSL has for each.
const GLSL: &[(&str, &str)] = &[
    ("mix", "lerp"),
    ("fract", "frac"),
    ("mod", "fmod"),
    ("inversesqrt", "rsqrt"),
    ("dFdx", "ddx"),
    ("dFdy", "ddy"),
    ("bitCount", "countbits"),
    ("findLSB", "firstbitlow"),
    ("findMSB", "firstbithigh"),
    ("bitfieldReverse", "reversebits"),
    ("floatBitsToInt", "asint"),
    ("floatBitsToUint", "asuint"),
    ("intBitsToFloat", "asfloat"),
    ("uintBitsToFloat", "asfloat"),
    ("atomicAdd", "InterlockedAdd"),
    ("barrier", "GroupMemoryBarrierWithGroupSync"),
    ("nonuniformEXT", "NonUniformResourceIndex"),
    ("textureLod", "image.SampleLevel"),
    ("textureGrad", "image.SampleGrad"),
    ("textureSize", "image.GetDimensions"),
    ("texelFetch", "image.Load"),
    ("image2D", "RWTexture2D"),
    ("gl_Position", ": SV_Position"),
    ("gl_FragCoord", ": SV_Position"),
    ("gl_VertexIndex", ": SV_VertexID"),
    ("gl_InstanceIndex", ": SV_InstanceID"),
    ("gl_GlobalInvocationID", ": SV_DispatchThreadID"),
    ("gl_LocalInvocationID", ": SV_GroupThreadID"),
    ("gl_WorkGroupID", ": SV_GroupID"),
];

/// The keywords that a misspelling turns into a type's name, and those that it turns into a value's.
const LIKE_TYPES: &[&str] =
    &["return", "struct", "static", "const", "cbuffer", "groupshared", "typedef", "uniform", "inout"];
const LIKE_VALUES: &[&str] = &["true", "false", "break", "continue", "discard", "while", "switch", "return"];

/// What to write for a word of C++ or GLSL.
pub fn for_foreign_word(word: &str) -> Option<String> {
    if let Some(own) = from_cpp(word) {
        return Some(format!("HLSL has no `{word}`: write `{own}`"));
    }
    Some(format!("that is GLSL; HLSL has `{}`", from_glsl(word)?))
}

fn from_cpp(word: &str) -> Option<&'static str> {
    match word {
        "long" => Some("int64_t"),
        "short" => Some("int16_t"),
        "char" | "size_t" => Some("uint"),
        _ => None,
    }
}

fn from_glsl(word: &str) -> Option<String> {
    if let Some(&(_, own)) = GLSL.iter().find(|&&(glsl, _)| glsl == word) {
        return Some(own.to_owned());
    }
    let stem = word.strip_suffix(['2', '3', '4'])?;
    let size = &word[stem.len()..];
    match stem {
        "vec" => Some(format!("float{size}")),
        "ivec" => Some(format!("int{size}")),
        "uvec" => Some(format!("uint{size}")),
        "bvec" => Some(format!("bool{size}")),
        "dvec" => Some(format!("double{size}")),
        "mat" => Some(format!("float{size}x{size}")),
        // Both languages index a matrix by the first of the two numbers.
        "mat2x" | "mat3x" | "mat4x" => Some(format!("float{}", &word["mat".len()..])),
        _ => None,
    }
}

/// The swizzle in `xyzw` that one with mixed or foreign letters stands for.
pub fn respell_swizzle(text: &str, shape: Shape) -> Option<String> {
    if text.len() > 4 || matches!(shape, Shape::Matrix(..)) {
        return None;
    }
    let mut respelt = String::new();
    for letter in text.to_ascii_lowercase().chars() {
        let lane = ["xyzw", "rgba", "uv", "stpq"].iter().find_map(|letters| letters.find(letter))?;
        if lane >= shape.len() as usize {
            return None;
        }
        respelt.push(char::from(b"xyzw"[lane]));
    }
    Some(respelt)
}

/// The help for a member that a resource or another built-in object does not have.
pub fn for_object_member(types: &Types, names: &Interner, object: Object, name: Symbol) -> Option<String> {
    let text = names.text(name);
    let methods = intrinsics::methods(names, name);
    let has_method = |object| methods.iter().any(|row| row.receivers & intrinsics::receiver(object) != 0);
    if has_method(object) {
        return Some(format!("it is a method: call it, as in `{text}(…)`"));
    }
    if object.with_other_access().is_some_and(has_method) {
        let own = types.object_name(object);
        return Some(match own.strip_prefix("RW") {
            Some(read_only) => format!("`{read_only}` has it"),
            None => format!("`RW{own}` has it"),
        });
    }
    let own_methods = METHODS.iter().filter(|row| row.receivers & intrinsics::receiver(object) != 0);
    suggest(text, own_methods.map(|row| row.name)).map(did_you_mean)
}

/// Finds visible names that are spelt like one that is not found.
pub struct SimilarNames<'s> {
    pub scopes: &'s Scopes,
    /// Where the name is used.
    pub scope: ScopeId,
    pub names: &'s Interner,
    pub options: &'s Options,
}

impl SimilarNames<'_> {
    /// The help for `text`, which was looked for in `within`, or else outwards from the scope of its use.
    pub fn help(&self, within: Option<ScopeId>, text: &str, space: Space) -> Option<String> {
        let visible: Vec<_> = match within {
            Some(scope) => self.scopes.with_imports(scope),
            None => self.scopes.chain(self.scope).flat_map(|scope| self.scopes.with_imports(scope)).collect_vec(),
        };
        let declared = self.scopes.names_in(&visible, space);
        let mut candidates = declared.into_iter().map(|name| self.names.text(name)).collect_vec();
        // A declared name that differs only in case is likelier than any built-in one.
        if let Some(similar) = suggest(text, candidates.iter().copied())
            && similar.eq_ignore_ascii_case(text)
        {
            return Some(did_you_mean(similar));
        }
        let type_names = if within.is_none() { builtin_type_names(self.options) } else { Vec::new() };
        candidates.push_all(type_names.iter().map(String::as_str));
        match (within, space) {
            (Some(ScopeId::VULKAN), Space::Values) => candidates.push_all(VULKAN_FUNCTIONS.iter().map(|row| row.name)),
            (Some(_), _) => {}
            (None, Space::Types) => candidates.extend(LIKE_TYPES),
            (None, Space::Values) => {
                candidates.push_all(FUNCTIONS.iter().map(|row| row.name));
                for name in intrinsics::constant_names() {
                    candidates.push(name);
                }
                candidates.extend(LIKE_VALUES);
            }
        }
        suggest(text, candidates.into_iter()).map(did_you_mean)
    }
}

fn did_you_mean(similar: &str) -> String {
    format!("did you mean `{similar}`?")
}
