//! The attributes that exist, and what a declaration keeps of its own.

use spirv::ExecutionMode as Mode;
use subject::{ANY, BUFFER, FIELD, FUNCTION, GLOBAL, INTERFACE, LOCAL, PARAMETER, STATEMENT};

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
    Test,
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

/// An attribute that exists.
pub struct Row {
    pub name: &'static str,
    pub kind: Attr,
    /// A letter for each: `n` is a constant number, `s` a string and `e` any expression.
    /// Those after `?` are optional, and `*` repeats the last.
    pub arguments: &'static str,
    /// What it may stand before, from [`subject`].
    pub subjects: u8,
}

const fn row(name: &'static str, kind: Attr, arguments: &'static str, subjects: u8) -> Row {
    Row { name, kind, arguments, subjects }
}

/// The attributes in single brackets. Their names ignore letter case.
pub const PLAIN: &[Row] = &[
    row("unroll", Attr::Unroll, "?e", STATEMENT),
    row("loop", Attr::Loop, "", STATEMENT),
    row("fastopt", Attr::Loop, "", STATEMENT),
    row("allow_uav_condition", Attr::Ignored, "", STATEMENT),
    row("branch", Attr::Branch, "", STATEMENT),
    row("flatten", Attr::Flatten, "", STATEMENT),
    row("forcecase", Attr::Ignored, "", STATEMENT),
    row("call", Attr::Ignored, "", STATEMENT),
    row("shader", Attr::Shader, "s", FUNCTION),
    row("numthreads", Attr::NumThreads, "eee", FUNCTION),
    row("wavesize", Attr::WaveSize, "n?nn", FUNCTION),
    row("earlydepthstencil", Attr::EarlyDepthStencil, "", FUNCTION),
    row("maxvertexcount", Attr::MaxVertexCount, "n", FUNCTION),
    row("instance", Attr::Instance, "n", FUNCTION),
    row("domain", Attr::Domain, "s", FUNCTION),
    row("partitioning", Attr::Partitioning, "s", FUNCTION),
    row("outputtopology", Attr::OutputTopology, "s", FUNCTION),
    row("outputcontrolpoints", Attr::OutputControlPoints, "n", FUNCTION),
    row("patchconstantfunc", Attr::PatchConstantFunc, "s", FUNCTION),
    row("maxtessfactor", Attr::Ignored, "e", FUNCTION),
    row("rootsignature", Attr::Ignored, "?e", FUNCTION),
    row("test", Attr::Test, "", FUNCTION),
    row("noinline", Attr::NoInline, "", FUNCTION),
    row("waveopsincludehelperlanes", Attr::WaveOpsIncludeHelperLanes, "", FUNCTION),
    row("raypayload", Attr::Ignored, "", ANY),
];

/// The attributes of the `vk` namespace.
pub const VULKAN: &[Row] = &[
    row("binding", Attr::Binding, "n?n", GLOBAL | BUFFER | PARAMETER),
    row("counter_binding", Attr::CounterBinding, "n", GLOBAL),
    row("location", Attr::Location, "n", INTERFACE | GLOBAL),
    row("index", Attr::Index, "n", INTERFACE),
    row("offset", Attr::Offset, "n", FIELD | GLOBAL),
    row("builtin", Attr::Builtin, "s", INTERFACE),
    row("push_constant", Attr::PushConstant, "", GLOBAL | BUFFER),
    row("shader_record_ext", Attr::ShaderRecord, "", GLOBAL | BUFFER),
    row("shader_record_nv", Attr::ShaderRecord, "", GLOBAL | BUFFER),
    row("constant_id", Attr::ConstantId, "n", GLOBAL),
    row("input_attachment_index", Attr::InputAttachmentIndex, "n", GLOBAL),
    row("image_format", Attr::ImageFormat, "s", GLOBAL | LOCAL | FIELD | PARAMETER),
    row("combinedImageSampler", Attr::CombinedImageSampler, "", GLOBAL),
    row("post_depth_coverage", Attr::PostDepthCoverage, "", FUNCTION),
    row("early_and_late_tests", Attr::EarlyAndLateTests, "", FUNCTION),
    row("depth_unchanged", Attr::DepthUnchanged, "", FUNCTION),
    row("stencil_ref_unchanged_front", Attr::Stencil(Mode::StencilRefUnchangedFrontAMD), "", FUNCTION),
    row("stencil_ref_greater_equal_front", Attr::Stencil(Mode::StencilRefGreaterFrontAMD), "", FUNCTION),
    row("stencil_ref_less_equal_front", Attr::Stencil(Mode::StencilRefLessFrontAMD), "", FUNCTION),
    row("stencil_ref_unchanged_back", Attr::Stencil(Mode::StencilRefUnchangedBackAMD), "", FUNCTION),
    row("stencil_ref_greater_equal_back", Attr::Stencil(Mode::StencilRefGreaterBackAMD), "", FUNCTION),
    row("stencil_ref_less_equal_back", Attr::Stencil(Mode::StencilRefLessBackAMD), "", FUNCTION),
    row("aliased_pointer", Attr::AliasedPointer, "", GLOBAL | LOCAL | FIELD | PARAMETER),
    row("ext_capability", Attr::ExtCapability, "n", ANY),
    row("ext_extension", Attr::ExtExtension, "s", ANY),
    row("ext_instruction", Attr::ExtInstruction, "n?s", FUNCTION),
    row("spvexecutionmode", Attr::ExtExecutionMode, "n", FUNCTION),
    row("ext_decorate", Attr::ExtDecorate, "n?n*", ANY),
    row("ext_decorate_id", Attr::ExtDecorateId, "n?e*", ANY),
    row("ext_decorate_string", Attr::ExtDecorateString, "n?s*", ANY),
    row("ext_storage_class", Attr::ExtStorageClass, "n", ANY),
    row("ext_builtin_input", Attr::ExtBuiltinInput, "n", GLOBAL),
    row("ext_builtin_output", Attr::ExtBuiltinOutput, "n", GLOBAL),
    row("ext_reference", Attr::ExtReference, "", PARAMETER),
    row("ext_literal", Attr::ExtLiteral, "", PARAMETER),
    row("ext_type_def", Attr::ExtTypeDef, "nn", FUNCTION),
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
