//! The attributes that exist, and what a declaration keeps of its own.

use crate::handle::{ExprId, TypeId};
use crate::source::Span;
use crate::syntax::ast::{Modifiers, Name};

/// What an attribute means. Several names may mean the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attr {
    /// Accepted, and without effect on a module.
    Ignored,
    Unroll,
    Loop,
    Branch,
    Flatten,
    Shader,
    NumThreads,
    WaveSize,
    EarlyDepthStencil,
    MaxVertexCount,
    Instance,
    Domain,
    Partitioning,
    OutputTopology,
    OutputControlPoints,
    PatchConstantFunc,
    NoInline,
    WaveOpsIncludeHelperLanes,
    Binding,
    CounterBinding,
    Location,
    Index,
    Offset,
    Builtin,
    PushConstant,
    ShaderRecord,
    ConstantId,
    InputAttachmentIndex,
    ImageFormat,
    CombinedImageSampler,
    PostDepthCoverage,
    EarlyAndLateTests,
    DepthUnchanged,
    /// With the execution mode that it sets.
    Stencil(spirv::ExecutionMode),
    AliasedPointer,
    ExtCapability,
    ExtExtension,
    ExtInstruction,
    ExtExecutionMode,
    ExtDecorate,
    ExtDecorateId,
    ExtDecorateString,
    ExtStorageClass,
    ExtBuiltinInput,
    ExtBuiltinOutput,
    ExtReference,
    ExtLiteral,
    ExtTypeDef,
}

/// What an attribute may stand before, as a bit set.
pub mod subject {
    pub const STATEMENT: u8 = 1;
    pub const FUNCTION: u8 = 2;
    pub const PARAMETER: u8 = 4;
    pub const FIELD: u8 = 8;
    pub const GLOBAL: u8 = 16;
    pub const LOCAL: u8 = 32;
    pub const BUFFER: u8 = 64;
    pub const TYPE: u8 = 128;
    pub const INTERFACE: u8 = FUNCTION | PARAMETER | FIELD;
    pub const ANY: u8 = 255;
}

/// A name, its meaning, its arguments and its subjects. Of the arguments, `n` is a constant number, `s` a string
/// and `e` any expression; those after `?` are optional, and `*` repeats the last.
pub type Row = (&'static str, Attr, &'static str, u8);

use spirv::ExecutionMode as Mode;
use subject::{ANY, BUFFER, FIELD, FUNCTION, GLOBAL, INTERFACE, LOCAL, PARAMETER, STATEMENT};

/// The attributes in single brackets. Their names ignore letter case.
pub const PLAIN: &[Row] = &[
    ("unroll", Attr::Unroll, "?e", STATEMENT),
    ("loop", Attr::Loop, "", STATEMENT),
    ("fastopt", Attr::Loop, "", STATEMENT),
    ("allow_uav_condition", Attr::Ignored, "", STATEMENT),
    ("branch", Attr::Branch, "", STATEMENT),
    ("flatten", Attr::Flatten, "", STATEMENT),
    ("forcecase", Attr::Ignored, "", STATEMENT),
    ("call", Attr::Ignored, "", STATEMENT),
    ("shader", Attr::Shader, "s", FUNCTION),
    ("numthreads", Attr::NumThreads, "eee", FUNCTION),
    ("wavesize", Attr::WaveSize, "n?nn", FUNCTION),
    ("earlydepthstencil", Attr::EarlyDepthStencil, "", FUNCTION),
    ("maxvertexcount", Attr::MaxVertexCount, "n", FUNCTION),
    ("instance", Attr::Instance, "n", FUNCTION),
    ("domain", Attr::Domain, "s", FUNCTION),
    ("partitioning", Attr::Partitioning, "s", FUNCTION),
    ("outputtopology", Attr::OutputTopology, "s", FUNCTION),
    ("outputcontrolpoints", Attr::OutputControlPoints, "n", FUNCTION),
    ("patchconstantfunc", Attr::PatchConstantFunc, "s", FUNCTION),
    ("maxtessfactor", Attr::Ignored, "e", FUNCTION),
    ("rootsignature", Attr::Ignored, "?e", FUNCTION),
    ("noinline", Attr::NoInline, "", FUNCTION),
    ("waveopsincludehelperlanes", Attr::WaveOpsIncludeHelperLanes, "", FUNCTION),
    ("raypayload", Attr::Ignored, "", ANY),
];

/// The attributes of the `vk` namespace.
pub const VULKAN: &[Row] = &[
    ("binding", Attr::Binding, "n?n", GLOBAL | BUFFER | PARAMETER),
    ("counter_binding", Attr::CounterBinding, "n", GLOBAL),
    ("location", Attr::Location, "n", INTERFACE | GLOBAL),
    ("index", Attr::Index, "n", INTERFACE),
    ("offset", Attr::Offset, "n", FIELD | GLOBAL),
    ("builtin", Attr::Builtin, "s", INTERFACE),
    ("push_constant", Attr::PushConstant, "", GLOBAL | BUFFER),
    ("shader_record_ext", Attr::ShaderRecord, "", GLOBAL | BUFFER),
    ("shader_record_nv", Attr::ShaderRecord, "", GLOBAL | BUFFER),
    ("constant_id", Attr::ConstantId, "n", GLOBAL),
    ("input_attachment_index", Attr::InputAttachmentIndex, "n", GLOBAL),
    ("image_format", Attr::ImageFormat, "s", GLOBAL | LOCAL | FIELD | PARAMETER),
    ("combinedImageSampler", Attr::CombinedImageSampler, "", GLOBAL),
    ("post_depth_coverage", Attr::PostDepthCoverage, "", FUNCTION),
    ("early_and_late_tests", Attr::EarlyAndLateTests, "", FUNCTION),
    ("depth_unchanged", Attr::DepthUnchanged, "", FUNCTION),
    ("stencil_ref_unchanged_front", Attr::Stencil(Mode::StencilRefUnchangedFrontAMD), "", FUNCTION),
    ("stencil_ref_greater_equal_front", Attr::Stencil(Mode::StencilRefGreaterFrontAMD), "", FUNCTION),
    ("stencil_ref_less_equal_front", Attr::Stencil(Mode::StencilRefLessFrontAMD), "", FUNCTION),
    ("stencil_ref_unchanged_back", Attr::Stencil(Mode::StencilRefUnchangedBackAMD), "", FUNCTION),
    ("stencil_ref_greater_equal_back", Attr::Stencil(Mode::StencilRefGreaterBackAMD), "", FUNCTION),
    ("stencil_ref_less_equal_back", Attr::Stencil(Mode::StencilRefLessBackAMD), "", FUNCTION),
    ("aliased_pointer", Attr::AliasedPointer, "", GLOBAL | LOCAL | FIELD | PARAMETER),
    ("ext_capability", Attr::ExtCapability, "n", ANY),
    ("ext_extension", Attr::ExtExtension, "s", ANY),
    ("ext_instruction", Attr::ExtInstruction, "n?s", FUNCTION),
    ("spvexecutionmode", Attr::ExtExecutionMode, "n", FUNCTION),
    ("ext_decorate", Attr::ExtDecorate, "n?n*", ANY),
    ("ext_decorate_id", Attr::ExtDecorateId, "n?e*", ANY),
    ("ext_decorate_string", Attr::ExtDecorateString, "n?s*", ANY),
    ("ext_storage_class", Attr::ExtStorageClass, "n", ANY),
    ("ext_builtin_input", Attr::ExtBuiltinInput, "n", GLOBAL),
    ("ext_builtin_output", Attr::ExtBuiltinOutput, "n", GLOBAL),
    ("ext_reference", Attr::ExtReference, "", PARAMETER),
    ("ext_literal", Attr::ExtLiteral, "", PARAMETER),
    ("ext_type_def", Attr::ExtTypeDef, "nn", FUNCTION),
];

/// An attribute's argument, after checking.
#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Number(u32),
    Text(String),
    Expr(ExprId),
    Type(TypeId),
}

/// An attribute, after checking.
#[derive(Clone, Debug)]
pub struct Attribute {
    pub kind: Attr,
    pub args: Vec<Argument>,
    pub span: Span,
}

impl Attribute {
    /// The argument at `index`, if it is a number.
    pub fn number(&self, index: usize) -> Option<u32> {
        match self.args.get(index) {
            Some(&Argument::Number(number)) => Some(number),
            _ => None,
        }
    }

    /// The argument at `index`, if it is a string.
    pub fn text(&self, index: usize) -> Option<&str> {
        match self.args.get(index) {
            Some(Argument::Text(text)) => Some(text),
            _ => None,
        }
    }
}

/// Everything on a declaration but its name and its type.
#[derive(Clone, Debug, Default)]
pub struct Annotations {
    pub modifiers: Modifiers,
    /// Whether the matrices in it, outside any struct, are stored by rows.
    pub row_major: bool,
    pub semantic: Option<Name>,
    pub attributes: Vec<Attribute>,
}

impl Annotations {
    /// The first attribute of this kind.
    pub fn get(&self, kind: Attr) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.kind == kind)
    }

    /// Whether it has an attribute of this kind.
    pub fn has(&self, kind: Attr) -> bool {
        !self.attributes.is_empty() && self.get(kind).is_some()
    }

    /// The number that is the first argument of the attribute `kind`.
    pub fn number(&self, kind: Attr) -> Option<u32> {
        self.get(kind)?.number(0)
    }

    /// The string that is the first argument of the attribute `kind`.
    pub fn text(&self, kind: Attr) -> Option<&str> {
        self.get(kind)?.text(0)
    }
}
