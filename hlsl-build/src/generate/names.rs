//! Makes Rust identifiers of HLSL names and file names.

use std::sync::LazyLock;

use hlsl_core::collect::CollectVec;
use rustc_hash::FxHashSet;

/// The module that holds the definitions. Every generated module imports it from its parent, so no code depends on
/// how deep it is.
pub(super) const PRIVATE_MODULE: &str = "__hlsl";

/// The names that we put in a shader's module, or in an entry point's. An HLSL name gives way to them.
///
/// The list is closed: a name that joined it would take the place of a user's. A new item is offered to its module.
const RESERVED: &[&str] = &[
    "CAPABILITIES",
    "CONSTANT_IDS",
    "ENTRY_NAME",
    "ENTRY_POINT",
    "EXTENSIONS",
    "PUSH_CONSTANT_RANGES",
    "Permutation",
    "SET_LAYOUTS",
    "SPIRV",
    "STAGE",
    "STAGE_FLAGS",
    "Specialization",
    "Stage",
    "VULKAN_EXTENSIONS",
    "VULKAN_FEATURES",
    "WORKGROUP_SIZE",
    "bind_groups",
    "bindings",
    "create_module",
    "create_pipeline_layout",
    "dispatch_count",
    "permutation",
    "permutations",
    "spirv",
];

fn is_reserved(name: &str) -> bool {
    static SET: LazyLock<FxHashSet<&str>> = LazyLock::new(|| RESERVED.iter().copied().collect());
    SET.contains(name)
}

/// Whether `name` is a keyword that works as a raw identifier.
#[rustfmt::skip]
fn is_keyword(name: &str) -> bool {
    matches!(
        name,
        "abstract" | "as" | "async" | "await" | "become" | "box" | "break" | "const" | "continue" | "do" | "dyn"
            | "else" | "enum" | "extern" | "false" | "final" | "fn" | "for" | "gen" | "if" | "impl" | "in" | "let"
            | "loop" | "macro" | "match" | "mod" | "move" | "mut" | "override" | "priv" | "pub" | "ref" | "return"
            | "static" | "struct" | "trait" | "true" | "try" | "type" | "typeof" | "unsafe" | "unsized" | "use"
            | "virtual" | "where" | "while" | "yield"
    )
}

/// Whether `name` is a keyword that has no raw form, or our private module.
fn is_forbidden(name: &str) -> bool {
    matches!(name, "" | "_" | "crate" | "self" | "Self" | "super" | PRIVATE_MODULE)
}

/// `name` with `_` for each run of other characters, and changed as little as a keyword or a first digit demands.
pub(crate) fn identifier(name: &str) -> String {
    let mut word = word(name);
    // No keyword but `Self` starts with a capital.
    if let [b'A'..=b'R' | b'T'..=b'Z', ..] | [b'S', b'A'..=b'Z', ..] = word.as_bytes() {
        return word;
    }
    if word.starts_with(|first: char| first != '_' && !unicode_ident::is_xid_start(first)) {
        word.insert(0, '_');
    }
    while is_forbidden(&word) {
        word.push('_');
    }
    if is_keyword(&word) { format!("r#{word}") } else { word }
}

/// As [`identifier`], for a type, which must not hide the primitive types that its own definition uses.
pub(super) fn type_identifier(name: &str) -> String {
    let identifier = identifier(name);
    let is_number =
        matches!(identifier.split_at_checked(1), Some(("f" | "i" | "u", "8" | "16" | "32" | "64" | "size")));
    if is_number || identifier == "bool" || identifier == "str" { identifier + "_" } else { identifier }
}

/// `name` as a part of a longer identifier.
pub(super) fn word(name: &str) -> String {
    let mut rest = name.as_bytes();
    while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_', later @ ..] = rest {
        rest = later;
    }
    if rest.is_empty() {
        return name.to_owned();
    }
    let name = name.strip_prefix("r#").unwrap_or(name);
    let parts = name.split(|letter| !unicode_ident::is_xid_continue(letter));
    parts.filter(|part| !part.is_empty()).collect_vec().join("_")
}

/// `LIGHT_COUNT` as `LightCount`, and `SIZE_4_8` as `Size4_8`.
pub(super) fn camel_case(name: &str) -> String {
    let mut camel = String::new();
    for part in word(name).split('_') {
        let mut letters = part.chars();
        let Some(first) = letters.next() else { continue };
        if first.is_numeric() && camel.ends_with(char::is_numeric) {
            camel.push('_');
        }
        camel.push(first.to_ascii_uppercase());
        if part.contains(char::is_lowercase) {
            camel.push_str(letters.as_str());
        } else {
            camel.push_str(&letters.as_str().to_ascii_lowercase());
        }
    }
    camel
}

/// The identifiers that are taken in one module or one struct.
#[derive(Clone, Debug, Default)]
pub(super) struct Scope {
    taken: FxHashSet<String>,
    /// Those in [`RESERVED`] are taken too.
    is_module: bool,
}

impl Scope {
    /// A scope in which `taken` are taken.
    pub(super) fn new(taken: &[&str]) -> Self {
        Self { taken: taken.iter().map(|&name| name.to_owned()).collect(), is_module: false }
    }

    /// The scope of a shader's or an entry point's module, in which our own names are taken.
    pub(super) fn of_module() -> Self {
        Self { is_module: true, ..Self::default() }
    }

    /// Whether the identifier `name` is taken.
    pub(super) fn has(&self, name: &str) -> bool {
        self.is_reserved(name) || self.taken.contains(name)
    }

    fn is_reserved(&self, name: &str) -> bool {
        self.is_module && is_reserved(name)
    }

    /// Marks the identifier `name` as taken. Returns whether it was free.
    fn take(&mut self, name: &str) -> bool {
        !self.is_reserved(name) && self.taken.insert(name.to_owned())
    }

    /// Marks the identifiers `names` as taken.
    pub(super) fn extend(&mut self, names: Vec<String>) {
        self.taken.extend(names);
    }

    /// The identifier for `name`, with `_` added if that is taken, and then a number.
    pub(super) fn claim(&mut self, name: &str) -> String {
        let preferred = identifier(name);
        let mut candidate = preferred.clone();
        let mut attempt = 0;
        while !self.take(&candidate) {
            attempt += 1;
            let stem = word(&preferred);
            candidate = if attempt == 1 { format!("{stem}_") } else { format!("{stem}_{attempt}") };
        }
        candidate
    }

    /// As [`Scope::claim`] for each, but a name that needs no change never loses to one that does.
    pub(super) fn claim_all<'a>(&mut self, names: impl Iterator<Item = &'a str>) -> Vec<String> {
        self.taken.reserve(names.size_hint().0);
        let mut claimed = Vec::new();
        let mut to_change = Vec::new();
        for (index, name) in names.enumerate() {
            let is_kept = identifier(name) == name && self.take(name);
            if !is_kept {
                to_change.push(index);
            }
            claimed.push(name.to_owned());
        }
        for index in to_change {
            claimed[index] = self.claim(&claimed[index]);
        }
        claimed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gives_an_identifier() {
        let names = ["sky-box.frag", "type", "self", "_", "", "?", "2d", "größe", "fx::Box<float, 3>", "$Globals"];
        let wanted = ["sky_box_frag", "r#type", "self_", "__", "__", "__", "_2d", "größe", "fx_Box_float_3", "Globals"];
        assert_eq!(names.map(identifier), wanted);
    }

    #[test]
    fn a_name_that_is_valid_as_it_stands_wins_a_clash() {
        let names = ["self", "self_", "a.b", "a_b", "SET", "type", "type", "type"];
        let claimed = Scope::new(&["SET"]).claim_all(names.into_iter());
        assert_eq!(claimed, ["self__", "self_", "a_b_", "a_b", "SET_", "r#type", "type_", "type_2"]);
    }
}
