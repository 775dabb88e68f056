//! Makes entry points of functions: finds them by name, and gives their `uniform` parameters values.

pub mod discovery;
pub mod reach;

use crate::Stage;
use crate::attribute::Attr;
use crate::check::Checker;
use crate::check::name::scope::{Callee, Entity, ScopeId, Space};
use crate::diagnostic::{Code, suggest};
use crate::source::Span;
use crate::syntax::ast::{self, Modifiers};
use crate::typed::{EntryPoint, ExprId, FunctionId, Storage, Variable};
use crate::types::{Object, Struct, TypeId};

impl<'a> Checker<'a> {
    /// The functions with a body that a name such as `a::main` means.
    pub fn defined_functions(&self, name: &str) -> Vec<FunctionId> {
        let (namespaces, last) = name.rsplit_once("::").unwrap_or(("", name));
        let inner = |scope, name: &str| match self.scopes.member(scope, self.names.find(name)?, Space::Types)? {
            Entity::Namespace(scope) => Some(scope),
            _ => None,
        };
        let scope = namespaces.split("::").filter(|name| !name.is_empty()).try_fold(ScopeId::GLOBAL, inner);
        let (Some(scope), Some(symbol)) = (scope, self.names.find(last)) else { return Vec::new() };
        let defined = |callee: &Callee| match *callee {
            Callee::Function(id) if self.program[id].body.is_some() => Some(id),
            _ => None,
        };
        let found: Vec<_> = self.scopes.functions(scope, symbol).iter().filter_map(defined).collect();
        if !found.is_empty() || !namespaces.is_empty() {
            return found;
        }
        self.free_functions().filter(|&id| self.program[id].name == symbol).collect()
    }

    pub fn free_functions(&self) -> impl Iterator<Item = FunctionId> {
        let is_free = |&id: &FunctionId| {
            self.program[id].body.is_some()
                && self.scopes.kind(self.bodies.home(id)) == crate::check::name::scope::Kind::Namespace
        };
        (0..self.program.functions.len() as u32).map(FunctionId).filter(is_free)
    }

    /// `None` has been reported.
    pub fn named_entry(&mut self, entry: &crate::Entry) -> Option<EntryPoint> {
        let mut found = self.defined_functions(&entry.name);
        if found.len() > 1 && found.iter().filter(|&&id| self.looks_like_entry(id)).count() == 1 {
            found.retain(|&id| self.looks_like_entry(id));
        }
        let function = match found[..] {
            [] => {
                self.missing_entry(&entry.name);
                return None;
            }
            [only] => only,
            [first, second, ..] => {
                let [first, second] = [first, second].map(|id| self.program[id].span);
                let message = format!("the entry point `{}` is overloaded", entry.name);
                self.error(Code::EntryPoint, first, message).label(second, "this is the other one");
                return None;
            }
        };
        let stage = entry.stage.or_else(|| self.stage_of(function, entry.fallback_stage));
        let stage = stage.or_else(|| self.unknown_stage(function))?;
        self.entry_point(function, stage, None)
    }

    fn missing_entry(&mut self, name: &str) {
        if self.reports.has_errors() {
            return;
        }
        let likely = self.free_functions().filter(|&id| self.looks_like_entry(id));
        let names: Vec<_> = likely.take(64).map(|id| format!("`{}`", self.text(self.program[id].name))).collect();
        let similar = suggest(name, self.free_functions().map(|id| self.text(self.program[id].name)));
        let help = match similar {
            _ if !names.is_empty() => format!("the file's entry points are {}", names.join(", ")),
            Some(similar) => format!("did you mean `{similar}`?"),
            None => "the file has no entry points".to_owned(),
        };
        self.error(Code::EntryPoint, Span::default(), format!("there is no entry point called `{name}`")).help(help);
    }

    pub fn unknown_stage(&mut self, function: FunctionId) -> Option<Stage> {
        let (name, span) = (self.text(self.program[function].name), self.program[function].span);
        self.error(Code::EntryPoint, span, format!("cannot tell the stage of `{name}`"))
            .help("put an attribute such as `[shader(\"pixel\")]` before it, or set the `stage` option");
        None
    }

    /// `given` are an effect pass's arguments. Without them, `uniform` parameters become global uniforms.
    pub fn entry_point(
        &mut self,
        function: FunctionId,
        stage: Stage,
        given: Option<&'a [ast::ExprId]>,
    ) -> Option<EntryPoint> {
        let mut entry = EntryPoint {
            function,
            stage,
            variant: None,
            uniforms: Vec::new(),
            loose_uniforms: None,
            patch_function: None,
        };
        let mut given = given.map(<[_]>::iter);
        for (index, param) in self.program[function].params().to_vec().into_iter().enumerate() {
            // To DXC, `uniform` means nothing on a parameter that has semantics.
            let is_input = given.is_none() && !self.is_legacy() && self.has_semantics(param.ty, &param.annotations);
            let is_uniform = self.is_uniform_parameter(&param) && !is_input;
            let value = match (&mut given, self.program[function].defaults[index]) {
                _ if !is_uniform => None,
                (Some(given), default) => match given.next() {
                    Some(&arg) => Some(self.initializer(param.ty, arg)),
                    None => default.or_else(|| Some(self.uniform_parameter(&mut entry, index, param))),
                },
                (None, _) => Some(self.uniform_parameter(&mut entry, index, param)),
            };
            entry.uniforms.push(value);
        }
        if let Some(&extra) = given.and_then(|mut given| given.next()) {
            let span = self.ast.exprs[extra.0 as usize].span;
            self.error(Code::EntryPoint, span, "the shader has no `uniform` parameter for this argument");
        }
        if stage == Stage::Hull {
            entry.patch_function = self.patch_function(function);
        }
        Some(entry)
    }

    fn has_semantics(&self, ty: TypeId, annotations: &crate::attribute::Annotations) -> bool {
        let mut fields = self.types().fields(self.types().innermost(ty)).iter();
        !self.types().contents(ty).has_objects
            && (annotations.semantic.is_some() || fields.any(|field| self.has_semantics(field.ty, &field.annotations)))
    }

    pub fn is_uniform_parameter(&self, param: &Variable) -> bool {
        let object = self.types().object(self.types().innermost(param.ty));
        param.has(Modifiers::UNIFORM)
            || object.is_some_and(|object| object.register_class().is_some() || object == Object::Effect)
    }

    fn uniform_parameter(&mut self, entry: &mut EntryPoint, index: usize, param: Variable) -> ExprId {
        let declarator = &self.bodies.syntax[entry.function.0 as usize].params[index].declarator;
        let span = param.span;
        let mut member = None;
        if self.takes_room(param.ty) {
            let block = self.loose_uniforms(span);
            let extended = *entry.loose_uniforms.get_or_insert_with(|| {
                let shared = self.types().fields(self.block_type(block)).to_vec();
                let ty =
                    self.program.types.add_struct(Struct { name: "$Globals".to_owned(), span, ..Struct::default() });
                for field in shared {
                    self.program.types.add_field(ty, field);
                }
                ty
            });
            let mut field = self.uniform_field(&param, declarator, block);
            field.default =
                self.program[entry.function].defaults[index].and_then(|it| self.evaluate(it)).map(Into::into);
            member = Some((block, self.add_block_field(extended, field)));
        }
        let id = self.add_global(Variable { written: false, ..param }, Storage::Uniform(member), &declarator.registers);
        self.program[id].owner = Some(entry.function);
        self.global(id, span)
    }

    fn patch_function(&mut self, hull: FunctionId) -> Option<FunctionId> {
        let attribute = self.program[hull].annotations.get(Attr::PatchConstantFunc)?;
        let (name, span) = (attribute.text(0)?, attribute.span);
        let candidates = self.defined_functions(name);
        let has_factors = |&&id: &&FunctionId| self.program[id].result != TypeId::VOID || self.looks_like_entry(id);
        let found = candidates.iter().rfind(has_factors).or(candidates.last()).copied();
        if found.is_none() {
            self.error(Code::EntryPoint, span, format!("there is no patch-constant function called `{name}`"));
        }
        found
    }
}
