//! Remembers the definitions of resources, constants and structs, since shaders with the same headers have the same.
//!
//! Each is defined apart from its shader, from its description and the options alone, whether it is remembered or not.

use std::sync::{Arc, Mutex};

use hlsl_core::reflect::{Constant, Resource, Struct, Type};
use rustc_hash::FxHashMap;

use super::definitions::{Definition, DefinitionCode, Definitions};
use super::layout::{NamedType, Types, Usage};
use super::{Home, Options, Result, interface, resource};
use crate::parallel::lock;

/// How many different things of one name are remembered. Every shader may have its own `Material`.
const MOST_NAMESAKES: usize = 8;

/// What the shaders of one build have defined.
#[derive(Default)]
pub(crate) struct Memo {
    /// By the options' `Debug` form.
    by_options: Mutex<FxHashMap<String, Arc<Fragments>>>,
}

/// What has been defined under one set of options, by its name in the source.
#[derive(Default)]
pub(super) struct Fragments(Mutex<FxHashMap<String, Vec<Arc<Fragment>>>>);

/// Something to define.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Resource(&'a Resource),
    /// With the file that declares it.
    Constant(&'a Constant, Option<&'a String>),
    /// As the element of a buffer of this kind.
    Struct(&'a Struct, Usage),
}

enum OwnedSubject {
    Resource(Box<Resource>),
    Constant(Box<Constant>, Option<String>),
    Struct(Box<Struct>, Usage),
}

/// All that defining a subject adds to a shader.
pub(super) struct Fragment {
    subject: OwnedSubject,
    /// The resource's module or the constant, if it has a Rust form.
    outcome: Result<Option<Definition>>,
    pub(super) modules: Vec<Arc<DefinitionCode>>,
    pub(super) homes: Vec<Arc<Home>>,
    pub(super) declared: Vec<NamedType>,
    pub(super) wrappers: Vec<Definition>,
}

impl Memo {
    /// What shaders with these options have defined.
    pub(super) fn under(&self, options: &Options<'_>) -> Arc<Fragments> {
        Arc::clone(lock(&self.by_options).entry(format!("{options:?}")).or_default())
    }
}

/// Adds the definitions of `subject` to `types`. Returns that of a resource's module or of a constant.
pub(super) fn define(subject: Subject<'_>, types: &mut Types<'_, '_>) -> Result<Option<Definition>> {
    let Fragments(by_name) = types.definitions.fragments;
    let name = subject.name();
    let known = lock(by_name).get(name).and_then(|all| all.iter().find(|each| subject.is(&each.subject)).cloned());
    let fragment = known.unwrap_or_else(|| {
        let fragment = Arc::new(Fragment::new(subject, types.definitions));
        let mut by_name = lock(by_name);
        let namesakes = by_name.entry(name.to_owned()).or_default();
        namesakes.truncate(MOST_NAMESAKES - 1);
        namesakes.insert(0, Arc::clone(&fragment));
        fragment
    });
    types.absorb(&fragment);
    fragment.outcome.clone()
}

impl<'a> Subject<'a> {
    fn name(self) -> &'a str {
        match self {
            Self::Resource(resource) => &resource.name,
            Self::Constant(constant, _) => &constant.name,
            Self::Struct(ty, _) => &ty.name,
        }
    }

    fn is(self, other: &OwnedSubject) -> bool {
        match (self, other) {
            (Self::Resource(one), OwnedSubject::Resource(other)) => one.is_declared_like(other),
            (Self::Constant(one, file), OwnedSubject::Constant(other, other_file)) => {
                file == other_file.as_ref() && one.is_declared_like(other)
            }
            (Self::Struct(one, usage), OwnedSubject::Struct(other, other_usage)) => {
                usage == *other_usage && one.is_declared_like(other)
            }
            _ => false,
        }
    }
}

impl Fragment {
    fn new(subject: Subject<'_>, of_shader: &Definitions<'_>) -> Self {
        let mut definitions = Definitions::new(of_shader.options, of_shader.fragments);
        let mut types = Types::new(&mut definitions);
        let (subject, outcome) = match subject {
            Subject::Resource(resource) => {
                (OwnedSubject::Resource(Box::new(resource.clone())), resource::define(resource, &mut types).map(Some))
            }
            Subject::Constant(constant, file) => {
                let definition = interface::define_constant_in(file, constant, &mut types);
                (OwnedSubject::Constant(Box::new(constant.clone()), file.cloned()), Ok(definition))
            }
            Subject::Struct(ty, usage) => {
                types.usage = usage;
                let outcome = types.element(&Type::Struct(ty.clone()), ty.size).map(|_| None);
                (OwnedSubject::Struct(Box::new(ty.clone()), usage), outcome)
            }
        };
        let declared = types.declared().to_vec();
        let wrappers = types.wrappers().to_vec();
        let (modules, homes) = definitions.finish();
        Self { subject, outcome, modules, homes, declared, wrappers }
    }
}
