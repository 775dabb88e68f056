//! Reports a name that means nothing.

use crate::check::Checker;
use crate::check::dialect::wrong_dialect;
use crate::check::name::out_of_scope::{self, OutOfScope};
use crate::check::name::scope::{Kind, ScopeId, Space};
use crate::check::name::suggestion::{self, SimilarNames};
use crate::diagnostic::Code;
use crate::syntax::ast::Name;
use crate::typed::ExprId;
use crate::types::{TypeId, builtin_type};
use crate::{Dialect, Options};

impl Checker<'_> {
    /// Reports that [`Self::find`] has found nothing, with what was probably meant.
    pub fn unresolved(&mut self, within: Option<ScopeId>, name: Name, space: Space) {
        if self.may_be_lost_member(within) {
            return;
        }
        let text = self.text(name.symbol).to_owned();
        let what = if space == Space::Types { "type " } else { "" };
        let owner = within.map_or("", |scope| self.scopes.prefix(scope).trim_end_matches("::"));
        let message = match owner {
            "" => format!("cannot find {what}`{text}`"),
            _ => format!("cannot find {what}`{text}` in `{owner}`"),
        };
        let needs =
            |options: Options| builtin_type(&text, &options).is_some() && builtin_type(&text, self.options).is_none();
        let mut help = self.similar_name_help(within, &text, space);
        let report = if needs(Options { enable_16bit_types: true, ..Options::default() }) {
            help = Some("16-bit types need `enable_16bit_types = true`, or `-enable-16bit-types` for hlslc".to_owned());
            self.error(Code::UnknownName, name.span, message)
        } else if needs(Options { dialect: Dialect::Legacy, ..Options::default() }) {
            wrong_dialect(self.reports, name.span, message, Dialect::Legacy)
        } else if within.is_none()
            && let Some(OutOfScope { span, reason }) = self.out_of_scope(name, space)
        {
            help = None;
            self.error(Code::UnknownName, name.span, message).label(span, reason)
        } else {
            help = suggestion::for_foreign_word(&text).or(help);
            self.error(Code::UnknownName, name.span, message)
        };
        if let Some(help) = help {
            report.help(help);
        }
    }

    /// Whether a look-up goes through a struct of which an earlier error has lost some members.
    fn may_be_lost_member(&self, within: Option<ScopeId>) -> bool {
        let lacks_members = |scope| matches!(self.scopes.kind(scope), Kind::Members(ty) if self.lacks_members(ty));
        match within {
            Some(scope) => lacks_members(scope),
            None => self.scopes.chain(self.scope).any(lacks_members),
        }
    }

    fn out_of_scope(&self, name: Name, space: Space) -> Option<OutOfScope> {
        out_of_scope::in_other_scope(
            &self.scopes,
            self.scope,
            self.body.function,
            name.symbol,
            self.text(name.symbol),
            space,
        )
        .or_else(|| out_of_scope::declared_later(self.ast, name, space))
        .or_else(|| out_of_scope::buffer(&self.program, name.symbol))
    }

    /// Reports that `ty` has no such `what`, a "member" or a "method". Returns an error expression.
    pub fn no_such_member(&mut self, ty: TypeId, name: Name, what: &str) -> ExprId {
        if self.lacks_members(ty) {
            return self.poison(name.span);
        }
        let text = self.text(name.symbol);
        let help = if let Some(object) = self.types().object(ty) {
            suggestion::for_object_member(self.types(), self.names, object, name.symbol)
        } else if ty.is_numeric() && self.is_intrinsic(None, name.symbol) {
            Some(format!("it is a function: write `{text}(x)`"))
        } else if let Some(members) = self.scopes.of_type(ty) {
            self.similar_name_help(Some(members), text, Space::Values)
        } else {
            None
        };
        let message = format!("`{}` has no {what} `{text}`", self.type_name(ty));
        self.fail_with_help(Code::UnknownMember, name.span, message, help)
    }

    fn similar_name_help(&self, within: Option<ScopeId>, text: &str, space: Space) -> Option<String> {
        if !self.reports.wants_suggestions() {
            return None;
        }
        let similar =
            SimilarNames { scopes: &self.scopes, scope: self.scope, names: self.names, options: self.options };
        similar.help(within, text, space)
    }
}
