//! The table of macros, with `#define` and `#undef`.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Preprocessor;
use super::builtin::Builtin;
use crate::collect::PushAll;
use crate::diagnostic::{Code, Warning};
use crate::handle::{Table, impl_handle};
use crate::sort;
use crate::source::words::*;
use crate::source::{DefinitionId, Span, Symbol, Token, TokenKind};

/// One definition of a macro.
#[derive(Default)]
pub struct Macro {
    pub name: Span,
    /// How many it has, if it is function-like. A variadic macro's last takes all further arguments.
    pub parameters: Option<usize>,
    pub variadic: bool,
    /// Its parameters are [`TokenKind::Parameter`].
    pub body: Vec<Token>,
    /// The body has a `__VA_OPT__`.
    pub has_optional: bool,
    /// The body has no parameter, `#` or `##`.
    pub is_plain: bool,
    /// What the sources know it as.
    pub definition: DefinitionId,
    pub builtin: Option<Builtin>,
}

/// An index into the table. A redefinition gets a new one.
#[derive(Clone, Copy)]
pub struct MacroId(pub u32);

impl_handle!(MacroId);

struct Entry {
    definition: Rc<Macro>,
    /// Its replacement is being read.
    is_active: bool,
}

/// Every macro that has been defined, and which of them each name means.
#[derive(Default)]
pub struct Macros {
    table: Table<MacroId, Entry>,
    /// By symbol, 1 more than its macro's id, or 0. Unlike `None`s, zeros take no loop to make.
    by_name: Vec<u32>,
    /// What `#pragma push_macro` has saved.
    saved: FxHashMap<Symbol, Vec<Option<MacroId>>>,
}

/// The names that are macros.
#[derive(Clone, Copy)]
pub struct MacroNames<'a>(&'a [u32]);

impl MacroNames<'_> {
    /// The macro that `name` means.
    #[inline(always)]
    pub fn get(self, name: Symbol) -> Option<MacroId> {
        if self.has(name) { Some(MacroId(self.0[name.0 as usize] - 1)) } else { None }
    }

    /// Whether `name` is a macro.
    #[inline(always)]
    pub fn has(self, name: Symbol) -> bool {
        (name.0 as usize) < self.0.len() && self.0[name.0 as usize] != 0
    }
}

impl Macros {
    /// A view that is cheap to ask in a loop.
    #[inline(always)]
    pub fn names(&self) -> MacroNames<'_> {
        MacroNames(self.by_name.as_slice())
    }

    /// Each name that is a macro, with what it means, in the order of the definitions.
    pub fn defined(&self) -> Vec<(Symbol, MacroId)> {
        let mut defined = Vec::new();
        for name in (0..self.by_name.len() as u32).map(Symbol) {
            defined.push_all(self.names().get(name).map(|id| (name, id)));
        }
        sort::by_key(&mut defined, |(_, id)| id.0);
        defined
    }

    /// The definition of `id`.
    pub fn get(&self, id: MacroId) -> &Rc<Macro> {
        &self.table[id].definition
    }

    /// Whether its replacement is being read, so that it is not expanded again.
    pub fn is_active(&self, id: MacroId) -> bool {
        self.table[id].is_active
    }

    /// Notes that reading its replacement starts, or ends.
    pub fn set_active(&mut self, id: MacroId, active: bool) {
        self.table[id].is_active = active;
    }

    /// Makes `name` mean `definition`.
    pub fn insert(&mut self, name: Symbol, definition: Macro) {
        let id = self.table.push(Entry { definition: Rc::new(definition), is_active: false });
        self.bind(name, Some(id));
    }

    fn bind(&mut self, name: Symbol, id: Option<MacroId>) {
        if name.index() >= self.by_name.len() {
            self.by_name.append(&mut vec![0; name.index() + 1]);
        }
        self.by_name[name.index()] = id.map_or(0, |id| id.0 + 1);
    }

    /// Remembers what `name` means, for `#pragma push_macro`.
    pub fn save(&mut self, name: Symbol) {
        let id = self.names().get(name);
        self.saved.entry(name).or_default().push(id);
    }

    /// Gives `name` the meaning that it had at its last [`save`](Self::save). False if there was none.
    pub fn restore(&mut self, name: Symbol) -> bool {
        let Some(id) = self.saved.get_mut(&name).and_then(Vec::pop) else { return false };
        self.bind(name, id);
        true
    }
}

/// A function-like macro's parameter list.
#[derive(Default)]
struct Parameters {
    positions: FxHashMap<Symbol, u32>,
    variadic: bool,
}

/// What is wrong with a definition.
struct Fault {
    span: Span,
    message: &'static str,
}

fn fault<T>(token: &Token, message: &'static str) -> Result<T, Fault> {
    Err(Fault { span: token.span, message })
}

impl Preprocessor<'_> {
    /// `#define`.
    pub(super) fn define(&mut self, keyword: Token, operands: &[Token]) {
        let Some(name) = self.macro_name(keyword, operands) else { return };
        let mut new = match parse(name, &operands[1..]) {
            Ok(new) => new,
            Err(Fault { span, message }) => {
                self.reports.error(Code::Macro, span, message);
                return;
            }
        };
        if let Some(old) = self.macros.names().get(name.symbol).map(|id| self.macros.get(id))
            && !is_same(old, &new)
        {
            let message = format!("the macro `{}` is redefined", self.names.text(name.symbol));
            self.reports.warning(Warning::MacroRedefined, name.span, message).label(old.name, "the earlier definition");
        }
        new.definition = self.input.sources.add_definition(name.span, &new.body);
        self.macros.insert(name.symbol, new);
    }

    /// `#undef`.
    pub(super) fn undefine(&mut self, keyword: Token, operands: &[Token]) {
        if let Some(name) = self.macro_name(keyword, operands) {
            self.warn_of_extra_tokens(keyword, &operands[1..]);
            self.macros.bind(name.symbol, None);
        }
    }
}

/// The macro whose name is followed by `rest`.
fn parse(name: Token, rest: &[Token]) -> Result<Macro, Fault> {
    if name.is(DEFINED) {
        return fault(&name, "`defined` cannot be the name of a macro");
    }
    let mut new = Macro { name: name.span, is_plain: true, ..Macro::default() };
    if let [open, ..] = rest
        && open.is(OPEN_PAREN)
        && !open.spaced
    {
        let (Parameters { positions, variadic }, body) = parameters(rest)?;
        new.parameters = Some(positions.len());
        new.variadic = variadic;
        new.body = body.to_vec();
        for token in &mut new.body {
            if token.is_word()
                && let Some(&position) = positions.get(&token.symbol)
            {
                token.kind = TokenKind::Parameter;
                token.symbol = Symbol(position);
                new.is_plain = false;
            }
        }
    } else {
        new.body = rest.to_vec();
    }
    check_operators(&mut new)?;
    Ok(new)
}

/// Checks each `#`, `##` and `__VA_OPT__` of the body, and notes that it has them.
fn check_operators(new: &mut Macro) -> Result<(), Fault> {
    const LONE_PASTE: &str = "`##` needs a token on each side";
    let body = new.body.as_slice();
    for (at, token) in body.iter().enumerate() {
        if token.is(HASH_HASH) {
            new.is_plain = false;
            if at == 0 || at + 1 == body.len() {
                return fault(token, LONE_PASTE);
            }
        } else if new.variadic && token.is(VA_OPT) {
            new.is_plain = false;
            new.has_optional = true;
            match optional_group(&body[at..]) {
                None => return fault(token, "`__VA_OPT__` needs its tokens in parentheses"),
                Some([edge, ..] | [.., edge]) if edge.is(HASH_HASH) => return fault(token, LONE_PASTE),
                Some(_) => {}
            }
        } else if token.is(HASH)
            && new.parameters.is_some()
            && body.get(at + 1).is_none_or(|next| next.kind != TokenKind::Parameter)
        {
            return fault(token, "`#` must be followed by one of the macro's parameters");
        }
    }
    Ok(())
}

/// The list that `tokens` start with, from its `(`, and the tokens after it.
fn parameters(tokens: &[Token]) -> Result<(Parameters, &[Token]), Fault> {
    let end = Token::new(TokenKind::End, Symbol::EMPTY, tokens[tokens.len() - 1].span.after());
    let token = |at: usize| tokens.get(at).unwrap_or(&end);
    let mut list = Parameters::default();
    if token(1).is(CLOSE_PAREN) {
        return Ok((list, &tokens[2..]));
    }
    let mut at = 1;
    loop {
        let parameter = token(at);
        let name = if parameter.is_word() {
            at += 1;
            parameter.symbol
        } else if parameter.is(ELLIPSIS) {
            VA_ARGS
        } else {
            return fault(parameter, "expected the name of a macro parameter");
        };
        if list.positions.insert(name, list.positions.len() as u32).is_some() {
            return fault(parameter, "the macro already has a parameter with this name");
        }
        if token(at).is(ELLIPSIS) {
            list.variadic = true;
            at += 1;
        }
        match token(at).symbol {
            CLOSE_PAREN => return Ok((list, &tokens[at + 1..])),
            _ if list.variadic => return fault(token(at), "expected `)` after `...`"),
            COMMA => at += 1,
            _ => return fault(token(at), "expected `,` or `)` after a macro parameter"),
        }
    }
}

/// Whether `new` only repeats `old`. As in C, white space counts between tokens, but not before the first.
fn is_same(old: &Macro, new: &Macro) -> bool {
    let is_same_token = |at: usize| {
        let a = &old.body[at];
        let b = &new.body[at];
        a.kind == b.kind && a.symbol == b.symbol && (at == 0 || a.spaced == b.spaced)
    };
    old.builtin.is_none()
        && old.parameters == new.parameters
        && old.variadic == new.variadic
        && old.body.len() == new.body.len()
        && (0..old.body.len()).all(is_same_token)
}

/// What is between the parentheses after the `__VA_OPT__` that `tokens` start with.
pub fn optional_group(tokens: &[Token]) -> Option<&[Token]> {
    if !tokens.get(1)?.is(OPEN_PAREN) {
        return None;
    }
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        if token.is(OPEN_PAREN) {
            depth += 1;
        } else if token.is(CLOSE_PAREN) {
            depth -= 1;
            if depth == 0 {
                return Some(&tokens[2..at]);
            }
        }
    }
    None
}
