//! Which debug information a module gets.

use super::Options;

/// A kind of debug information, as DXC's `-fspv-debug` names it. Several kinds add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugKind {
    /// The paths of the source files, without their text.
    File,
    /// Their paths and their text.
    Source,
    /// Their paths and text, and the line of each instruction.
    Line,
    /// The compiler's name and version, from SPIR-V 1.1 on.
    Tool,
    /// Lines, functions, scopes and variables as `NonSemantic.Shader.DebugInfo.100`, without the source text.
    Vulkan,
    /// The same with the source text, which is what RenderDoc steps through.
    VulkanWithSource,
}

impl DebugKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::File, Self::Source, Self::Line, Self::Tool, Self::Vulkan, Self::VulkanWithSource];

    /// The name that options use, such as `vulkan-with-source`.
    pub fn name(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Source => "source",
            Self::Line => "line",
            Self::Tool => "tool",
            Self::Vulkan => "vulkan",
            Self::VulkanWithSource => "vulkan-with-source",
        }
    }
}

/// What the options' kinds of debug information add up to.
#[derive(Clone, Copy)]
pub(crate) struct DebugParts {
    pub paths: bool,
    pub text: bool,
    pub lines: bool,
    pub tool: bool,
    /// Functions, scopes and variables.
    pub symbols: bool,
}

impl Options {
    /// What `debug_info` and `debug_kinds` together ask for.
    pub(crate) fn debug_parts(&self) -> DebugParts {
        use DebugKind::*;
        let kinds = if self.debug_kinds.is_empty() && self.debug_info { &[Line] } else { &self.debug_kinds[..] };
        let has_any = |wanted: &[DebugKind]| kinds.iter().any(|kind| wanted.contains(kind));
        DebugParts {
            paths: has_any(&[File, Source, Line, Vulkan, VulkanWithSource]),
            text: has_any(&[Source, Line, VulkanWithSource]),
            lines: has_any(&[Line, Vulkan, VulkanWithSource]),
            tool: has_any(&[Tool]),
            symbols: has_any(&[Vulkan, VulkanWithSource]),
        }
    }
}
