//! Writes declarations and constants as HLSL, in the source's own words where it has them.

use super::declarations::{Decl, DeclId, Syntax};
use super::front::Front;
use super::mentions::macro_parameters;
use super::{Signature, SymbolKind};
use crate::source::words::COMMA;
use crate::source::{Span, Token};
use crate::syntax::ast::{self, Declarator, Modifiers, TemplateParam, TypeExprId, TypeExprKind};
use crate::types::{Scalar, TypeId};

/// The most bytes of source or of a macro's expansion that are shown.
const LONGEST_TEXT: usize = 2000;
/// The most scalars of a constant that are shown.
const MOST_SCALARS: usize = 16;
/// The most namespaces and structs that are shown before a name.
const MOST_QUALIFIERS: usize = 8;

const KEYWORDS: [(Modifiers, &str); 11] = [
    (Modifiers::STATIC, "static "),
    (Modifiers::GROUPSHARED, "groupshared "),
    (Modifiers::UNIFORM, "uniform "),
    (Modifiers::GLOBALLY_COHERENT, "globallycoherent "),
    (Modifiers::PRECISE, "precise "),
    (Modifiers::NO_INTERPOLATION, "nointerpolation "),
    (Modifiers::NO_PERSPECTIVE, "noperspective "),
    (Modifiers::CONST, "const "),
    (Modifiers::ROW_MAJOR, "row_major "),
    (Modifiers::COLUMN_MAJOR, "column_major "),
    (Modifiers::UNSIGNED, "unsigned "),
];

impl Front<'_> {
    /// A declaration without its body or initialiser. `ty` is a variable's type, where the checker knows it.
    pub fn declaration_text(&self, id: DeclId, ty: Option<TypeId>) -> String {
        let decl = &self.declarations.all[id];
        let name = self.qualified_name(id);
        let text = match (decl.syntax, decl.kind) {
            (Syntax::Function(function), _) => return self.signature(id, function).label,
            (Syntax::Variable(base, declarator), SymbolKind::Type) => {
                format!("typedef {}", self.variable_text(base, declarator, &name, ty))
            }
            (Syntax::Variable(base, declarator), _) => self.variable_text(base, declarator, &name, ty),
            (Syntax::Buffer(buffer), _) => format!("{}buffer {name}", if buffer.is_texture_buffer { 't' } else { 'c' }),
            (Syntax::TemplateParameter(param), _) => self.template_parameter_text(param),
            (_, SymbolKind::Namespace) => format!("namespace {name}"),
            (_, SymbolKind::Struct) => format!("struct {name}"),
            (_, SymbolKind::Interface) => format!("interface {name}"),
            (_, SymbolKind::Enum) => format!("enum {name}"),
            _ => name,
        };
        self.template_head(decl) + &text
    }

    /// The signature of the function that `id` declares.
    pub fn signature(&self, id: DeclId, function: &ast::Function) -> Signature {
        let template = self.template_head(&self.declarations.all[id]);
        let result = self.type_text(function.result, function.name.span, None);
        let parameters = function.params.iter().map(|ast::Param { ty, declarator, .. }| {
            let text = self.variable_text(*ty, declarator, self.names.text(declarator.name.symbol), None);
            match declarator.init.and_then(|init| self.written(self.ast[init].span, declarator.name.span)) {
                Some(default) => format!("{text} = {default}"),
                None => text,
            }
        });
        let mut signature = Signature::new(format!("{template}{result} {}", self.qualified_name(id)), parameters);
        if function.is_const {
            signature.label += " const";
        }
        signature.label += &self.semantic_text(function.semantic);
        signature
    }

    /// The signature of a function-like macro, of which `definition` is all after `#define`.
    pub fn macro_signature(&self, definition: &[Token]) -> Option<Signature> {
        let parameters = macro_parameters(definition)?.split(|token| token.is(COMMA)).filter(|part| !part.is_empty());
        let name = self.names.text(definition[0].symbol).to_owned();
        Some(Signature::new(name, parameters.map(|parameter| self.tokens_text(parameter))))
    }

    /// The spellings of `tokens`, with a space wherever the source has any.
    pub fn tokens_text(&self, tokens: &[Token]) -> String {
        let mut text = String::new();
        for token in tokens {
            if text.len() > LONGEST_TEXT {
                return text + " …";
            }
            if token.spaced && !text.is_empty() {
                text.push(' ');
            }
            text += self.names.text(token.symbol);
        }
        text
    }

    /// A constant of type `ty`, from its scalars in `fold`'s form.
    pub fn value_text(&self, ty: TypeId, scalars: &[u64]) -> String {
        let types = &self.findings.program.types;
        let mut leaves = Vec::new();
        types.leaves(ty, &mut leaves);
        let scalar_text = |(&leaf, &bits): (&TypeId, &u64)| match types.arithmetic(leaf) {
            Some((Scalar::Bool, _)) => (bits != 0).to_string(),
            Some((Scalar::F64, _)) => format!("{:?}", f64::from_bits(bits)),
            Some((scalar, _)) if scalar.is_float() => format!("{:?}", f64::from_bits(bits) as f32),
            Some((scalar, _)) if scalar.is_signed() => (bits as i64).to_string(),
            _ => bits.to_string(),
        };
        let shown: Vec<_> = leaves.iter().zip(scalars).take(MOST_SCALARS).map(scalar_text).collect();
        match scalars.len() {
            1 => shown.concat(),
            ..=MOST_SCALARS => format!("{{ {} }}", shown.join(", ")),
            _ => format!("{{ {}, … }}", shown.join(", ")),
        }
    }

    /// A variable's type without its modifiers and dimensions. `name` is the variable's.
    pub fn base_type_text(&self, id: TypeExprId, name: Span, resolved: Option<TypeId>) -> String {
        let types = &self.findings.program.types;
        let syntax = &self.ast[id];
        let spelled = match &syntax.kind {
            TypeExprKind::Struct(definition) => definition.name.map(|name| self.names.text(name.symbol).to_owned()),
            TypeExprKind::Enum(definition) => definition.name.map(|name| self.names.text(name.symbol).to_owned()),
            TypeExprKind::Error => None,
            _ => self.written(syntax.span, name),
        };
        match (spelled, resolved, &syntax.kind) {
            (Some(spelled), ..) => spelled,
            (_, Some(ty), _) => types.name(types.innermost(ty)),
            (.., &TypeExprKind::Name(symbol)) => self.names.text(symbol).to_owned(),
            (.., TypeExprKind::Path(path)) => {
                path.segments.iter().map(|segment| self.names.text(segment.name.symbol)).collect::<Vec<_>>().join("::")
            }
            _ => types.name(TypeId::ERROR),
        }
    }

    fn qualified_name(&self, id: DeclId) -> String {
        let decl = &self.declarations.all[id];
        let mut names = vec![self.names.text(decl.name.symbol)];
        if let Syntax::Function(ast::Function { owner: Some(owner), .. }) = decl.syntax {
            names.extend(owner.segments.iter().rev().map(|segment| self.names.text(segment.name.symbol)));
        }
        if !decl.is_local {
            let parents = self.declarations.parents(id).take(MOST_QUALIFIERS);
            let scopes = parents.filter(|parent| parent.kind != SymbolKind::Buffer);
            names.extend(scopes.map(|parent| self.names.text(parent.name.symbol)));
        }
        names.reverse();
        names.join("::")
    }

    fn template_head(&self, decl: &Decl) -> String {
        let Some(params) = decl.template else { return String::new() };
        let params: Vec<_> = params.iter().map(|param| self.template_parameter_text(param)).collect();
        format!("template<{}> ", params.join(", "))
    }

    fn template_parameter_text(&self, param: &TemplateParam) -> String {
        let ast::Name { symbol, span } =
            param.name.unwrap_or(ast::Name { symbol: Default::default(), span: Span::default() });
        let kind = param.ty.map_or("typename".to_owned(), |ty| self.type_text(ty, span, None));
        format!("{kind} {}", self.names.text(symbol))
    }

    fn variable_text(&self, base: TypeExprId, declarator: &Declarator, name: &str, ty: Option<TypeId>) -> String {
        let span = declarator.name.span;
        let mut text = format!("{} {name}", self.type_text(base, span, ty)).trim_end().to_owned();
        for dimension in &declarator.dimensions {
            let length = dimension.and_then(|length| self.written(self.ast[length].span, span));
            text += &format!("[{}]", length.unwrap_or_default());
        }
        text + &self.semantic_text(declarator.semantic)
    }

    fn semantic_text(&self, semantic: Option<ast::Name>) -> String {
        semantic.map_or(String::new(), |semantic| format!(" : {}", self.names.text(semantic.symbol)))
    }

    fn type_text(&self, id: TypeExprId, name: Span, resolved: Option<TypeId>) -> String {
        let modifiers = self.ast[id].modifiers;
        let mut text = match (modifiers.has(Modifiers::IN), modifiers.has(Modifiers::OUT)) {
            (true, true) => "inout ".to_owned(),
            (false, true) => "out ".to_owned(),
            _ => String::new(),
        };
        text.extend(KEYWORDS.iter().filter(|&&(modifier, _)| modifiers.has(modifier)).map(|&(_, word)| word));
        text + &self.base_type_text(id, name, resolved)
    }

    /// The source of a part of the declaration of `name`, on one line. `None` where one macro's call makes both.
    fn written(&self, part: Span, name: Span) -> Option<String> {
        if (part.start..part.end).contains(&name.start) {
            return None;
        }
        let text = self.sources.text(part).filter(|text| text.len() <= LONGEST_TEXT && !text.is_empty())?;
        Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}
