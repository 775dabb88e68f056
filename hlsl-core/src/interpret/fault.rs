//! What stops a run, and how it is told: with the invocation, and the calls that led there.

use rustc_hash::FxHashMap;

use super::Check;
use super::machine::Machine;
use super::memory::clock::Batch;
use super::memory::history::SiteId;
use super::values::Value;
use super::values::mark::{Cause, DEFINED, Mark, Origin};
use crate::diagnostic::Code;
use crate::source::Span;
use crate::typed::FunctionId;

/// The most calls that a message shows.
const CALLS_SHOWN: usize = 8;

/// The result of any step of a run.
pub type Run<T> = Result<T, Box<Fault>>;

/// An error of a run, before its spans are looked up.
#[derive(Debug)]
pub struct Fault {
    pub code: Code,
    pub span: Span,
    pub message: String,
    pub labels: Vec<(Span, String)>,
    pub help: Vec<String>,
}

impl Fault {
    /// A fault of no one invocation.
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { code, span, message: message.into(), labels: Vec::new(), help: Vec::new() })
    }

    /// Points at another place too.
    pub fn label(mut self: Box<Self>, span: Span, message: impl Into<String>) -> Box<Self> {
        self.labels.push((span, message.into()));
        self
    }

    /// Adds a line on what to do about it.
    pub fn help(mut self: Box<Self>, message: impl Into<String>) -> Box<Self> {
        self.help.push(message.into());
        self
    }
}

/// A place in the source, reached through a chain of calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    pub span: Span,
    /// The function that it is in. A global's initialiser is in none.
    pub function: Option<FunctionId>,
    /// The call of that function.
    pub caller: Option<SiteId>,
}

/// The sites of one run, by number, so that a memory's history stays small.
#[derive(Default)]
pub struct Sites {
    all: Vec<Site>,
    ids: FxHashMap<Site, SiteId>,
}

impl Sites {
    /// Past the last number, a site is not remembered, and a message lacks its label.
    pub fn id(&mut self, site: Site) -> SiteId {
        if let Some(&id) = self.ids.get(&site) {
            return id;
        }
        let id = self.all.len() as SiteId;
        if id != SiteId::MAX {
            self.all.push(site);
            self.ids.insert(site, id);
        }
        id
    }

    /// The site with this number, if it has been remembered.
    pub fn get(&self, id: SiteId) -> Option<Site> {
        self.all.get(usize::from(id)).copied()
    }
}

impl Machine<'_> {
    /// `span`, in the running call.
    pub(super) fn site(&self, span: Span) -> Site {
        let frame = self.frames.last();
        Site { span, function: frame.map(|frame| frame.function), caller: frame.and_then(|frame| frame.caller) }
    }

    /// A label for each call that led to `site`, the innermost first.
    pub(super) fn calls_to(&self, mut site: Site, whose: &str) -> Vec<(Span, String)> {
        let mut labels = Vec::new();
        while let (Some(function), Some(caller)) = (site.function, site.caller.and_then(|id| self.sites.get(id))) {
            let name = self.file.text(self.program[function].name);
            labels.push((caller.span, format!("in {whose} call of `{name}`")));
            site = caller;
        }
        labels.truncate(CALLS_SHOWN);
        labels
    }

    /// Whether `check` is to be reported for the lane at position `at`. What a helper lane does has no effect.
    pub(super) fn should_report(&self, check: Check, at: usize) -> bool {
        self.settings.checks(check) && !self.is_helper(at)
    }

    /// For messages: the invocation at position `at`.
    pub(super) fn invocation(&self, at: usize) -> String {
        self.clock.batch_at(self.clock.now).describe(self.mask.active[at])
    }

    /// A fault with the calls that led to it.
    pub(super) fn fault(&self, code: Code, span: Span, message: impl Into<String>) -> Box<Fault> {
        let mut fault = Fault::new(code, span, message);
        fault.labels = self.calls_to(self.site(span), "this");
        fault
    }

    /// A fault of the invocation at position `at`, which the message names.
    pub(super) fn lane_fault(&self, code: Code, span: Span, at: usize, message: impl Into<String>) -> Box<Fault> {
        let mut message = message.into();
        if !matches!(self.clock.batch_at(self.clock.now), Batch::Call) {
            message += &format!(", in {}", self.invocation(at));
        }
        self.fault(code, span, message)
    }

    /// What the interpreter cannot do.
    pub(super) fn unsupported(&self, span: Span, what: &str) -> Box<Fault> {
        self.fault(Code::Unsupported, span, format!("{what} cannot be run on the CPU"))
    }

    /// The mark for a value that becomes undefined here, if any check wants to know.
    pub(super) fn mark(&mut self, span: Span, cause: Cause) -> Mark {
        if self.settings.checks(cause.check()) { self.origins.mark(Origin { span, cause }) } else { DEFINED }
    }

    /// Fails if any part of `value` is undefined. `role` completes "a value that was never written …".
    #[inline(always)]
    pub(super) fn require_defined(&self, value: &Value, span: Span, role: &str) -> Run<()> {
        if value.has_marks() { self.find_undefined(value, span, role) } else { Ok(()) }
    }

    fn find_undefined(&self, value: &Value, span: Span, role: &str) -> Run<()> {
        for at in 0..value.width {
            let mark = value.any_mark(at);
            if mark != DEFINED && !self.is_helper(at) {
                return Err(self.undefined(mark, span, at, role));
            }
        }
        Ok(())
    }

    /// The fault of using a value that has `mark`.
    pub(super) fn undefined(&self, mark: Mark, span: Span, at: usize, role: &str) -> Box<Fault> {
        let origin = self.origins.origin(mark);
        let unwritten = "a value that was never written";
        let text = |name| self.file.text(name);
        let (what, label) = match origin.cause {
            Cause::Variable(name) => {
                (unwritten, format!("it comes from `{}`, which starts without a value", text(name)))
            }
            Cause::OutParameter(name) => {
                (unwritten, format!("it comes from `{}`, which the call did not write", text(name)))
            }
            Cause::Input(name) => (unwritten, format!("it comes from the input `{}`, which nothing feeds", text(name))),
            Cause::NoReturn(name) => (unwritten, format!("`{}` reached its end without a `return`", text(name))),
            Cause::InactiveLane(name) => {
                ("a value from an inactive lane", format!("`{name}` read a lane that was not active"))
            }
            Cause::Operation(what) => ("an undefined result", format!("Vulkan does not define {what}")),
        };
        self.lane_fault(origin.cause.check().code(), span, at, format!("{what} {role}")).label(origin.span, label)
    }
}
