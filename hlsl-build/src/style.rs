//! The options that shape the generated types of a whole build, and leave its modules alone.

use hlsl_core::{Code, Diagnostic};

use crate::error::unplaced;

/// The types that the vectors and matrices in generated structs have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Math {
    /// Arrays, such as `[f32; 3]`.
    #[default]
    Arrays,
    /// glam's types, such as `Vec3` and `Mat4`, wherever their size and alignment fit.
    Glam,
    /// mint's types, which nalgebra, cgmath, ultraviolet and others convert to with `into`.
    Mint,
}

impl Math {
    /// Every choice, with its name.
    pub const ALL: &[(&str, Self)] = &[("arrays", Self::Arrays), ("glam", Self::Glam), ("mint", Self::Mint)];
}

/// What the generated types are like.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct TypeStyle {
    pub(crate) math: Math,
    /// The paths of further derive macros.
    pub(crate) derives: Vec<String>,
}

impl TypeStyle {
    /// An error for each derive that is not a path.
    pub(crate) fn errors(&self) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for path in &self.derives {
            if let Err(error) = check_rust_path(path, "serde::Serialize") {
                errors.push(*error);
            }
        }
        errors
    }
}

/// Makes sure that `path` is a Rust path and nothing more, since it is written into generated code.
pub(crate) fn check_rust_path(path: &str, example: &str) -> Result<(), Box<Diagnostic>> {
    let is_name = |segment: &str| {
        let mut letters = segment.strip_prefix("r#").unwrap_or(segment).chars();
        letters.next().is_some_and(|first| first == '_' || unicode_ident::is_xid_start(first))
            && letters.all(unicode_ident::is_xid_continue)
    };
    if path.strip_prefix("::").unwrap_or(path).split("::").all(is_name) {
        return Ok(());
    }
    let help = format!("write one path, such as `{example}`");
    Err(Box::new(unplaced(Code::BuildOptions, format!("`{path}` is not a Rust path"), [help])))
}
