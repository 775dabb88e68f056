//! The items that describe a whole source: buffer types, bindings and constants.

use hlsl_core::collect::CollectVec;
use hlsl_core::reflect::{Constant, Declarations, Reflection};
use indoc::formatdoc;

use super::definitions::{Definition, Definitions};
use super::layout::{NamedType, Origin, Types, Usage};
use super::memo::{self, Subject};
use super::module::Module;
use super::names::{Scope, identifier, word};
use super::text::{doc, inline_code};
use super::{Home, Result, literal, specialization};

/// A module of the items. `scope` has the names that the shader's module has given out already.
pub(super) fn items(
    reflection: &Reflection,
    declarations: &Declarations,
    scope: &Scope,
    definitions: &mut Definitions<'_>,
) -> Result<Module> {
    let mut module = Module::default();
    let mut types = Types::new(definitions);
    let resource_names = Scope::default().claim_all(reflection.resources.iter().map(|each| each.name.as_str()));
    if !reflection.resources.is_empty() {
        let bindings = module.documented_child("bindings", "A module for each resource.");
        for (resource, name) in reflection.resources.iter().zip(&resource_names) {
            if let Some(definition) = memo::define(Subject::Resource(resource), &mut types)? {
                bindings.export(name, &definition);
            }
        }
    }
    types.usage = Usage::Value;
    if !reflection.spec_constants.is_empty() {
        module.export("Specialization", &specialization::define(reflection, &mut types)?);
    }
    let constants =
        reflection.constants.iter().filter_map(|each| define_constant(each, declarations, &mut types)).collect_vec();
    add_homes(&mut types, declarations);

    // Where two want one name, the first gets it: the shader's types, then its constants, then our wrappers.
    let declared = types.declared();
    let mut wanted = declared.iter().map(|ty| (distinct_name(ty, declared), &ty.definition)).collect_vec();
    for definition in constants.iter().chain(types.wrappers()) {
        wanted.push((definition.name.clone(), definition));
    }
    let names = scope.clone().claim_all(wanted.iter().map(|(name, _)| name.as_str()));
    for (name, (_, definition)) in names.iter().zip(&wanted) {
        module.export(name, definition);
    }
    Ok(module)
}

/// Defines a `static const` variable, unless it holds a struct.
pub(super) fn define_constant(
    constant: &Constant,
    declarations: &Declarations,
    types: &mut Types<'_, '_>,
) -> Option<Definition> {
    memo::define(Subject::Constant(constant, declarations.files.get(&constant.name)), types).ok()?
}

/// The work of [`define_constant`], for a constant of `file`.
pub(super) fn define_constant_in(
    file: Option<&String>,
    constant: &Constant,
    types: &mut Types<'_, '_>,
) -> Option<Definition> {
    let ty = types.plain(&constant.ty)?;
    let value = literal::expression(&constant.ty, &ty, &mut &constant.values[..])?;
    let name = identifier(&constant.name);
    let doc = doc(&constant.doc, &format!("The shader's {}.", inline_code(&constant.name)));
    let code = formatdoc! {"
        {doc}
        pub const {name}: {ty} = {value};
    "};
    let definition = types.definitions.define(&name, &code);
    if let Some(file) = file {
        types.definitions.add_home(definition.home(file));
    }
    Some(definition)
}

/// Gives a home to each of the structs and enums that have been defined.
pub(super) fn add_homes(types: &mut Types<'_, '_>, declarations: &Declarations) {
    let mut homes = Vec::new();
    for ty in types.declared() {
        let file = match &ty.origin {
            Origin::Struct { file } => Some(file),
            Origin::Enum { name } => declarations.files.get(name),
            Origin::Unnamed => None,
        };
        if let Some(file) = file {
            let suffix = ty.usage.suffix().to_owned();
            let is_in_buffer = ty.usage != Usage::Value;
            homes.push(Home { suffix, is_in_buffer, is_whole: ty.is_whole, ..ty.definition.home(file) });
        }
    }
    for home in homes {
        types.definitions.add_home(home);
    }
}

/// A type's name, with a suffix if a type for another kind of buffer has it too.
fn distinct_name(ty: &NamedType, all: &[NamedType]) -> String {
    let name = &ty.definition.name;
    let mut namesakes = all.iter().filter(|other| other.definition.name == *name && other.definition != ty.definition);
    let needs_suffix = match ty.usage {
        Usage::Block => namesakes.next().is_some(),
        usage => namesakes.any(|other| other.usage != Usage::Block && other.usage != usage),
    };
    if needs_suffix { format!("{}{}", word(name), ty.usage.suffix()) } else { name.clone() }
}
