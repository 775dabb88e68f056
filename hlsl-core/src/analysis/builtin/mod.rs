//! What an editor shows of the names that the language has without a declaration.

mod descriptions;
mod signature;
mod words;

use super::front::Front;
use super::journal::Builtin;
use super::{Completion, Signature, Symbol, SymbolKind};
use crate::attribute::{self, PLAIN, VULKAN};
use crate::intrinsics::{self, FUNCTIONS, Function, Intrinsic, METHODS, TEST_FUNCTIONS, TEST_MACRO, VULKAN_FUNCTIONS};
use crate::source::Interner;
use crate::types::{Object, Shape, Type, TypeId, builtin_type, builtin_type_names};
use crate::{Dialect, Options};

impl Builtin {
    /// What sort of thing it is.
    pub fn kind(self) -> SymbolKind {
        match self {
            Self::Type => SymbolKind::Type,
            Self::Constant(_) => SymbolKind::Enumerator,
            Self::Heap => SymbolKind::Global,
            Self::Function => SymbolKind::Function,
            Self::Member(_) => SymbolKind::Method,
            Self::Swizzle(_) => SymbolKind::Field,
            Self::Semantic => SymbolKind::Semantic,
            Self::Attribute => SymbolKind::Attribute,
        }
    }
}

/// The attribute called `name`, in the `vk` namespace or outside it.
pub fn attribute(name: &str) -> Option<&'static attribute::Row> {
    PLAIN.iter().chain(VULKAN).find(|row| row.name.eq_ignore_ascii_case(name))
}

/// Whether `name` means something without a declaration in some dialect, other than after a dot.
pub fn is_name(name: &str) -> bool {
    let options = Options { dialect: Dialect::Legacy, enable_16bit_types: true, ..Options::default() };
    let is_known_word = Interner::new().find(name).is_some();
    is_known_word
        || builtin_type(name, &options).is_some()
        || functions().any(|row| row.name == name)
        || intrinsics::constant_names().any(|constant| constant == name)
        || attribute(name).is_some()
}

/// Whether `name` means something after the dot of a built-in type.
pub fn is_member(name: &str) -> bool {
    let is_swizzle = |letters: &str| name.len() <= 4 && name.chars().all(|letter| letters.contains(letter));
    is_swizzle("xyzw")
        || is_swizzle("rgba")
        || METHODS.iter().any(|row| row.name == name)
        || words::MEMBERS.contains(&name)
}

fn functions() -> impl Iterator<Item = &'static Function> {
    FUNCTIONS.iter().chain(VULKAN_FUNCTIONS).chain(TEST_FUNCTIONS)
}

/// The overloads of a built-in function or method. Anything else has none.
pub fn signatures(front: &Front, name: &str, builtin: Builtin) -> Vec<Signature> {
    let types = &front.findings.program.types;
    match builtin {
        Builtin::Function => functions()
            .filter(|row| row.name == name)
            .flat_map(|row| signature::all(types, name, row.signatures, None))
            .collect(),
        Builtin::Member(ty) => {
            let Some(object) = types.object(ty) else { return Vec::new() };
            let rows =
                METHODS.iter().filter(|row| row.name == name && row.receivers & intrinsics::receiver(object) != 0);
            rows.flat_map(|row| signature::all(types, name, row.signatures, Some(object))).collect()
        }
        _ => Vec::new(),
    }
}

/// What `name` is where it stands for `builtin`.
pub fn symbol(front: &Front, name: &str, builtin: Builtin) -> Symbol {
    let mut symbol = Symbol { is_builtin: true, ..Symbol::new(builtin.kind(), name.to_owned()) };
    let signatures = signatures(front, name, builtin);
    if let Some(first) = signatures.first() {
        symbol.documentation.clone_from(&first.documentation);
        symbol.declaration = signatures.iter().map(|signature| &*signature.label).collect::<Vec<_>>().join("\n");
    }
    match builtin {
        Builtin::Constant(value) => {
            symbol.declaration = format!("uint {name}");
            symbol.value = Some(value.to_string());
            symbol.is_constant = true;
        }
        Builtin::Swizzle(ty) => symbol.declaration = format!("{} {name}", front.findings.program.types.name(ty)),
        Builtin::Semantic => symbol.documentation = words::semantic(name).to_owned(),
        Builtin::Attribute => symbol.documentation = words::attribute(name).to_owned(),
        Builtin::Type | Builtin::Heap | Builtin::Function | Builtin::Member(_) => {}
    }
    symbol
}

fn callable(front: &Front, name: &str, builtin: Builtin) -> Completion {
    let Signature { label, documentation, .. } =
        signatures(front, name, builtin).into_iter().next().unwrap_or_default();
    Completion { detail: label, documentation, ..Completion::new(name, builtin.kind()) }
}

fn plain(names: impl IntoIterator<Item = impl Into<String>>, kind: SymbolKind) -> Vec<Completion> {
    names.into_iter().map(|name| Completion::new(name, kind)).collect()
}

/// The functions, types, constants and keywords that any code can name.
pub fn global_names(front: &Front) -> Vec<Completion> {
    let is_test = front.options.defines.iter().any(|(name, _)| name == TEST_MACRO);
    let rows = FUNCTIONS.iter().chain(if is_test { TEST_FUNCTIONS } else { &[] });
    let supported = rows.filter(|row| row.meaning != Intrinsic::Unsupported);
    let mut items: Vec<_> = supported.map(|row| callable(front, row.name, Builtin::Function)).collect();
    items.extend(plain(builtin_type_names(front.options), SymbolKind::Type));
    items.extend(plain(words::KEYWORDS.split(' '), SymbolKind::Keyword));
    items.extend(plain(intrinsics::constant_names(), SymbolKind::Enumerator));
    items.extend(plain(["ResourceDescriptorHeap", "SamplerDescriptorHeap"], SymbolKind::Global));
    items
}

/// What can follow `vk::`.
pub fn vulkan_names(front: &Front) -> Vec<Completion> {
    let mut items: Vec<_> = VULKAN_FUNCTIONS.iter().map(|row| callable(front, row.name, Builtin::Function)).collect();
    items.extend(plain(["BufferPointer", "SampledTexture2D", "SpirvType", "SpirvOpaqueType"], SymbolKind::Type));
    items
}

/// What can follow the dot of a built-in type. `typed` is what already does.
pub fn members(front: &Front, ty: TypeId, typed: &str) -> Vec<Completion> {
    match front.findings.program.types.get(ty) {
        Type::Numeric(_, shape) => plain(swizzles(shape, typed), SymbolKind::Field),
        Type::Pointer(..) => plain(["Get"], SymbolKind::Method),
        Type::Object(Object::Patch { .. }) => plain(["Length"], SymbolKind::Field),
        Type::Object(object) => {
            let rows = METHODS.iter().filter(|row| row.receivers & intrinsics::receiver(object) != 0);
            let supported = rows.filter(|row| row.meaning != Intrinsic::Unsupported);
            let mut items: Vec<_> = supported.map(|row| callable(front, row.name, Builtin::Member(ty))).collect();
            match object {
                Object::Image(kind, _) if kind.has_mips() => items.push(Completion::new("mips", SymbolKind::Field)),
                Object::Image(kind, _) if kind.multisampled => items.push(Completion::new("sample", SymbolKind::Field)),
                _ => {}
            }
            items
        }
        _ => Vec::new(),
    }
}

/// Each lane, each run of lanes from the first, and what has been typed with one lane more.
fn swizzles(shape: Shape, typed: &str) -> Vec<String> {
    if let Shape::Matrix(rows, columns) = shape {
        let cells = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let from_zero = cells().map(|(row, column)| format!("_m{row}{column}"));
        return from_zero.chain(cells().map(|(row, column)| format!("_{}{}", row + 1, column + 1))).collect();
    }
    let mut swizzles = Vec::new();
    for letters in ["xyzw", "rgba"].map(|letters| &letters[..shape.len() as usize]) {
        swizzles.extend(letters.chars().map(String::from));
        swizzles.extend((2..=letters.len()).map(|count| letters[..count].to_owned()));
        if (1..=4).contains(&typed.len()) && typed.chars().all(|letter| letters.contains(letter)) {
            swizzles.push(typed.to_owned());
            swizzles
                .extend(letters.chars().map(|letter| format!("{typed}{letter}")).filter(|longer| longer.len() <= 4));
        }
    }
    swizzles
}

/// What can follow `#`.
pub fn directives() -> Vec<Completion> {
    plain(crate::preprocess::DIRECTIVES, SymbolKind::Keyword)
}

/// What can follow the colon of a declaration.
pub fn semantics() -> Vec<Completion> {
    let described = |&(name, description): &(&str, &str)| Completion {
        documentation: description.to_owned(),
        ..Completion::new(name, SymbolKind::Semantic)
    };
    let mut items: Vec<_> = words::SEMANTICS.iter().map(described).collect();
    items.extend(plain(words::CUSTOMARY_SEMANTICS.split(' '), SymbolKind::Semantic));
    items.extend(plain(["register", "packoffset"], SymbolKind::Keyword));
    items
}

/// The attributes of the `vk` namespace, each after `vulkan_prefix`, or with `None` the others.
pub fn attributes(vulkan_prefix: Option<&str>) -> Vec<Completion> {
    let rows = if vulkan_prefix.is_some() { VULKAN } else { PLAIN };
    let described = |row: &attribute::Row| Completion {
        documentation: words::attribute(row.name).to_owned(),
        ..Completion::new([vulkan_prefix.unwrap_or_default(), row.name].concat(), SymbolKind::Attribute)
    };
    rows.iter().map(described).collect()
}
