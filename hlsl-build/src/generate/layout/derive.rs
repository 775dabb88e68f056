//! The derives that the user asks for. serde's need help with padding, wrappers and long arrays.

use hlsl_core::collect::CollectVec;
use indoc::{formatdoc, indoc};

use super::{Plain, Types};
use crate::With;
use crate::generate::text::Lines;

/// The longest array that serde implements its traits for.
const LONGEST_SERDE_ARRAY: u32 = 32;

/// The traits that every generated type has.
const BUILT_IN: [&str; 5] = ["Clone", "Copy", "Debug", "Default", "PartialEq"];

/// The kinds of generated type, which differ in what they implement themselves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Deriver {
    Struct,
    Enum,
    Wrapper,
}

/// The trait's name, if `path` is one of serde's derives.
fn serde_trait(path: &str) -> Option<&str> {
    let (crate_name, name) = path.trim_start_matches("::").split_once("::")?;
    matches!(crate_name, "serde" | "serde_derive").then_some(name)
}

impl Types<'_, '_> {
    /// `code`, with the user's derives added to each type that it defines.
    pub(super) fn with_derives(&self, code: &Lines, deriver: Deriver) -> Lines {
        let mut paths = Vec::new();
        for path in &self.definitions.options.style.derives {
            let name = path.rsplit("::").next().unwrap_or(path);
            let is_implemented = BUILT_IN.contains(&name)
                || (deriver == Deriver::Enum && matches!(name, "Eq" | "Hash"))
                || (deriver == Deriver::Wrapper && serde_trait(path).is_some())
                || (self.definitions.is_with(With::Bytemuck) && matches!(name, "Pod" | "Zeroable"));
            if !is_implemented && !paths.contains(&path.as_str()) {
                paths.push(path.as_str());
            }
        }
        if paths.is_empty() {
            return code.clone();
        }
        // No other line starts like this, as a comment's lines start with slashes.
        Lines::of(code.as_ref().replace("\n#[derive(", &format!("\n#[derive({})]\n#[derive(", paths.join(", "))))
    }

    /// The attribute that keeps padding out of what serde reads and writes, or nothing.
    pub(super) fn serde_padding_attribute(&mut self) -> String {
        if !self.derives_serde("Serialize") && !self.derives_serde("Deserialize") {
            return String::new();
        }
        let code = indoc! {"
            pub(crate) const fn zeroes<const N: usize>() -> [u8; N] {
                [0; N]
            }
        "};
        format!("#[serde(skip, default = {:?})]", self.definitions.define("zeroes", code).sibling_path())
    }

    /// The attribute that serde needs on a field of type `plain`, or nothing.
    pub(super) fn serde_field_attribute(&mut self, plain: &Plain) -> String {
        self.serde_array_module(plain).map(|module| format!("#[serde(with = {module:?})]")).unwrap_or_default()
    }

    /// serde's traits for the wrapper `name`, which is read and written as its `plain` value.
    pub(super) fn serde_wrapper_impls(&mut self, name: &str, plain: &Plain) -> Lines {
        let array_module = self.serde_array_module(plain);
        let mut impls = Lines::default();
        if self.derives_serde("Serialize") {
            let owner = array_module.as_deref().unwrap_or("::serde::Serialize");
            impls.push(formatdoc! {"
                impl ::serde::Serialize for {name} {{
                    fn serialize<S: ::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {{
                        {owner}::serialize(&self.get(), serializer)
                    }}
                }}
            "});
        }
        if self.derives_serde("Deserialize") {
            let owner = array_module.as_deref().unwrap_or("::serde::Deserialize");
            impls.push(formatdoc! {"
                impl<'de> ::serde::Deserialize<'de> for {name} {{
                    fn deserialize<D: ::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {{
                        let plain: {plain} = {owner}::deserialize(deserializer)?;
                        Ok(plain.into())
                    }}
                }}
            "});
        }
        impls
    }

    fn derives_serde(&self, name: &str) -> bool {
        self.definitions.options.style.derives.iter().any(|path| serde_trait(path) == Some(name))
    }

    /// The path of a module for `#[serde(with)]`, if `plain` has an array that is too long for serde.
    fn serde_array_module(&mut self, plain: &Plain) -> Option<String> {
        let Plain::Array { element, length } = plain else { return None };
        let derives = ["Serialize", "Deserialize"].into_iter().filter(|name| self.derives_serde(name)).collect_vec();
        if derives.is_empty() {
            return None;
        }
        let element_attribute = self.serde_field_attribute(element);
        if *length <= LONGEST_SERDE_ARRAY && element_attribute.is_empty() {
            return None;
        }
        let paths = self.definitions.options.style.derives.iter().filter(|path| serde_trait(path).is_some());
        let paths = paths.map(String::as_str).collect_vec().join(", ");
        let mut code = Lines::of(formatdoc! {"
            type Array = {plain};
            const LENGTH: usize = {length};
            #[derive({paths})]
            #[serde(transparent)]
            struct Element({element_attribute} {element});
        "});
        for name in derives {
            code.push(if name == "Serialize" { SERIALIZE_ARRAY } else { DESERIALIZE_ARRAY });
        }
        Some(self.definitions.define("serde_array", code.as_ref()).sibling_module())
    }
}

const SERIALIZE_ARRAY: &str = indoc! {"
    pub(crate) fn serialize<S: ::serde::Serializer>(array: &Array, serializer: S) -> Result<S::Ok, S::Error> {
        use ::serde::ser::SerializeTuple;
        let mut tuple = serializer.serialize_tuple(LENGTH)?;
        for element in array {
            tuple.serialize_element(&Element(*element))?;
        }
        tuple.end()
    }
"};

const DESERIALIZE_ARRAY: &str = indoc! {r#"
    pub(crate) fn deserialize<'de, D: ::serde::Deserializer<'de>>(deserializer: D) -> Result<Array, D::Error> {
        deserializer.deserialize_tuple(LENGTH, Visitor)
    }
    struct Visitor;
    impl<'de> ::serde::de::Visitor<'de> for Visitor {
        type Value = Array;
        fn expecting(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            ::core::write!(f, "{} elements", LENGTH)
        }
        fn visit_seq<A: ::serde::de::SeqAccess<'de>>(self, mut elements: A) -> Result<Array, A::Error> {
            let mut array: Array = unsafe { ::core::mem::zeroed() };
            for index in 0..LENGTH {
                match elements.next_element()? {
                    Some(Element(element)) => array[index] = element,
                    None => return Err(::serde::de::Error::invalid_length(index, &self)),
                }
            }
            Ok(array)
        }
    }
"#};
