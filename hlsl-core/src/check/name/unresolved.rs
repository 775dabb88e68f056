//! Says that a name means nothing, and what was probably meant.

use crate::check::Checker;
use crate::check::name::scope::{Kind, ScopeId, Space};
use crate::diagnostic::{Code, suggest};
use crate::intrinsics::{self, FUNCTIONS, METHODS, VULKAN_FUNCTIONS};
use crate::syntax::ast::Name;
use crate::typed::ExprId;
use crate::types::{Shape, TypeId, builtin_type, builtin_type_names};
use crate::{Dialect, Options};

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

/// C++'s types, and what to write for each.
const CPP_TYPES: [(&str, &str); 4] =
    [("long", "`int64_t`"), ("short", "`int16_t`"), ("char", "`uint`"), ("size_t", "`uint`")];

/// The stems of GLSL's vectors, and their scalars.
const GLSL_VECTORS: [(&str, &str); 5] =
    [("vec", "float"), ("ivec", "int"), ("uvec", "uint"), ("bvec", "bool"), ("dvec", "double")];

/// The keywords that a misspelling turns into a type's name, and those that it turns into a value's.
const LIKE_TYPES: &[&str] =
    &["return", "struct", "static", "const", "cbuffer", "groupshared", "typedef", "uniform", "inout"];
const LIKE_VALUES: &[&str] = &["true", "false", "break", "continue", "discard", "while", "switch", "return"];

fn from_glsl(name: &str) -> Option<String> {
    if let Some(row) = GLSL.iter().find(|row| row.0 == name) {
        return Some(row.1.to_owned());
    }
    let (stem, size) =
        name.split_at_checked(name.len().checked_sub(1)?).filter(|it| matches!(it.1, "2" | "3" | "4"))?;
    let vector = GLSL_VECTORS.iter().find(|row| row.0 == stem).map(|row| format!("{}{size}", row.1));
    vector.or_else(|| (stem == "mat").then(|| format!("float{size}x{size}")))
}

/// The swizzle in `xyzw` that one with mixed or foreign letters stands for.
pub fn respell_swizzle(text: &str, shape: Shape) -> Option<String> {
    let lane =
        |letter: char| ["xyzw", "rgba", "uv", "stpq"].iter().find_map(|set| set.find(letter.to_ascii_lowercase()));
    let letter =
        |letter| lane(letter).filter(|&lane| lane < shape.len() as usize).map(|lane| char::from(b"xyzw"[lane]));
    text.chars().map(letter).collect::<Option<_>>().filter(|_| text.len() <= 4 && !matches!(shape, Shape::Matrix(..)))
}

impl Checker<'_> {
    pub fn unknown(&mut self, within: Option<ScopeId>, name: Name, space: Space) {
        let mut owners = within.into_iter().chain(self.scopes.chain(self.scope).filter(|_| within.is_none()));
        if owners.any(|scope| matches!(self.scopes.kind(scope), Kind::Members(ty) if self.lacks_members(ty))) {
            return;
        }
        drop(owners);
        let text = self.text(name.symbol).to_owned();
        let what = if space == Space::Types { "type " } else { "" };
        let message = match within.map(|scope| self.scopes.prefix(scope).trim_end_matches("::")) {
            Some(owner) if !owner.is_empty() => format!("cannot find {what}`{text}` in `{owner}`"),
            _ => format!("cannot find {what}`{text}`"),
        };
        let exists_with =
            |options: Options| builtin_type(&text, &options).is_some() && builtin_type(&text, self.options).is_none();
        let similar = self.similar_name(within, &text, space).map(|similar| format!("did you mean `{similar}`?"));
        let help = if exists_with(Options { enable_16bit_types: true, ..Options::default() }) {
            Some("16-bit types need `enable_16bit_types = true`, or `-enable-16bit-types` for hlslc".to_owned())
        } else if exists_with(Options { dialect: Dialect::Legacy, ..Options::default() }) {
            let report = self.wrong_dialect(name.span, message, Dialect::Legacy);
            return similar.into_iter().for_each(|help| _ = report.help(help));
        } else if let Some((span, label)) = self.whereabouts(name, space).filter(|_| within.is_none()) {
            self.error(Code::UnknownName, name.span, message).label(span, label);
            return;
        } else if let Some((_, advice)) = CPP_TYPES.iter().find(|row| row.0 == text) {
            Some(format!("HLSL has no `{text}`: write {advice}"))
        } else {
            from_glsl(&text).map(|own| format!("that is GLSL; HLSL has `{own}`")).or(similar)
        };
        let report = self.error(Code::UnknownName, name.span, message);
        if let Some(help) = help {
            report.help(help);
        }
    }

    pub fn no_such_member(&mut self, ty: TypeId, name: Name, kind: &str) -> ExprId {
        if self.lacks_members(ty) {
            return self.poison(name.span);
        }
        let help = self.member_advice(ty, name);
        let message = format!("`{}` has no {kind} `{}`", self.type_name(ty), self.text(name.symbol));
        let report = self.error(Code::UnknownMember, name.span, message);
        if let Some(help) = help {
            report.help(help);
        }
        self.poison(name.span)
    }

    fn member_advice(&self, ty: TypeId, name: Name) -> Option<String> {
        let text = self.text(name.symbol);
        let similar = match self.types().object(ty) {
            Some(object) => {
                let (rows, own) = (intrinsics::methods(self.names, name.symbol), intrinsics::receiver(object));
                let has_it = |object| rows.iter().any(|row| row.receivers & intrinsics::receiver(object) != 0);
                if has_it(object) {
                    return Some(format!("it is a method: call it, as in `{text}(…)`"));
                } else if object.with_other_access().is_some_and(has_it) {
                    let name = self.type_name(ty);
                    let other = name.strip_prefix("RW").map_or(format!("RW{name}"), str::to_owned);
                    return Some(format!("`{other}` has it"));
                }
                suggest(text, METHODS.iter().filter(|row| row.receivers & own != 0).map(|row| row.name))
                    .map(str::to_owned)
            }
            None if ty.is_numeric() && self.is_intrinsic(None, name.symbol) => {
                return Some(format!("it is a function: write `{text}(x)`"));
            }
            None => self.scopes.of_type(ty).and_then(|scope| self.similar_name(Some(scope), text, Space::Values)),
        };
        Some(format!("did you mean `{}`?", similar?))
    }

    fn similar_name(&self, within: Option<ScopeId>, text: &str, space: Space) -> Option<String> {
        if self.reports.is_full() {
            return None;
        }
        let scopes: Vec<_> = match within {
            Some(scope) => self.scopes.with_imports(scope),
            None => self.scopes.chain(self.scope).flat_map(|scope| self.scopes.with_imports(scope)).collect(),
        };
        let mut names: Vec<_> = self.scopes.names_in(&scopes, space).into_iter().map(|name| self.text(name)).collect();
        if let Some(declared) = suggest(text, names.iter().copied()).filter(|it| it.eq_ignore_ascii_case(text)) {
            return Some(declared.to_owned());
        }
        let types = if within.is_none() { builtin_type_names(self.options) } else { Vec::new() };
        names.extend(types.iter().map(String::as_str));
        match (within, space) {
            (Some(ScopeId::VULKAN), Space::Values) => names.extend(VULKAN_FUNCTIONS.iter().map(|row| row.name)),
            (Some(_), _) => {}
            (None, Space::Types) => names.extend(LIKE_TYPES),
            (None, Space::Values) => {
                names.extend(
                    FUNCTIONS
                        .iter()
                        .map(|row| row.name)
                        .chain(intrinsics::constant_names())
                        .chain(LIKE_VALUES.iter().copied()),
                );
            }
        }
        suggest(text, names.into_iter()).map(str::to_owned)
    }
}
