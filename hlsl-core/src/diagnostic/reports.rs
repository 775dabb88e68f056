//! Collects errors and warnings while their places are still spans.

use rustc_hash::FxHashSet;

use super::{Code, Diagnostic, Label, Severity, Warning, suggest};
use crate::collect::{CollectVec, PushAll};
use crate::source::{Sources, Span};
use crate::{Options, WarningLevel, limits};

/// The level of each warning.
pub type Levels = [WarningLevel; Warning::ALL.len()];

/// The most links of an include, macro or template chain that are shown.
const LONGEST_CHAIN: usize = 6;
/// The most further uses of an unknown name that are shown.
const MOST_REPEATS: usize = 4;
/// The most characters of a message that are shown. Only an absurd name makes one longer.
const LONGEST_MESSAGE: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Error(Code),
    Warning(Warning),
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Error(code) => code.name(),
            Self::Warning(warning) => warning.name(),
        }
    }
}

/// One error or warning.
#[derive(Clone, Debug)]
pub struct Report {
    severity: Severity,
    kind: Kind,
    span: Span,
    message: String,
    labels: Vec<(Span, String)>,
    /// What [`Reports::set_context`] had set when it was made.
    context: Vec<(Span, String)>,
    help: Vec<String>,
}

impl Report {
    fn new(severity: Severity, kind: Kind, span: Span, message: String) -> Self {
        Self { severity, kind, span, message, labels: Vec::new(), context: Vec::new(), help: Vec::new() }
    }

    /// Points at another place that explains it.
    pub fn label(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.labels.push((span, message.into()));
        self
    }

    /// Says what to do about it.
    pub fn help(&mut self, message: impl Into<String>) -> &mut Self {
        self.help.push(message.into());
        self
    }

    fn resolve(self, sources: &Sources) -> Diagnostic {
        let macros =
            sources.macro_chain(self.span).map(|(name, span)| (span, format!("in this expansion of `{name}`")));
        let includes = sources.include_chain(self.span).map(|span| (span, "included here".to_owned()));
        let mut places = self.labels;
        places.push_all(both_ends(macros.collect_vec()));
        places.push_all(self.context);
        places.push_all(both_ends(includes.collect_vec()));

        let mut labels = Vec::new();
        for (span, message) in places {
            if let Some(location) = sources.location(span) {
                labels.push(Label { location, message: shorten(message) });
            }
        }
        Diagnostic {
            severity: self.severity,
            code: self.kind.name().to_owned(),
            message: shorten(self.message),
            location: sources.location(self.span),
            labels,
            help: self.help.into_iter().map(shorten).collect_vec(),
        }
    }
}

/// The levels of the warnings from an offset in the source on.
#[derive(Clone, Debug, PartialEq)]
struct LevelChange {
    start: u32,
    levels: Levels,
}

/// The level that a warning had at a place.
#[derive(Clone, Copy, Debug)]
struct LevelUse {
    span: Span,
    warning: Warning,
    level: WarningLevel,
}

/// The errors and warnings of one compilation, in the order in which they were found.
#[derive(Debug)]
pub struct Reports {
    reports: Vec<Report>,
    errors: usize,
    /// The index of the fatal error.
    halted_at: Option<usize>,
    /// In the order of the source. The first is the options'.
    level_changes: Vec<LevelChange>,
    /// Whether each warning is reported anywhere.
    wanted: [bool; Warning::ALL.len()],
    warnings_as_errors: bool,
    context: Vec<(Span, String)>,
    /// Takes the labels and help of a report that is dropped.
    dropped: Report,
    /// They are [for an editor](Reports::for_editor).
    goes_on: bool,
    /// Where the stages note what each name means, if an editor asks.
    #[cfg(feature = "analysis")]
    pub journal: Option<Box<crate::analysis::journal::Journal>>,
    /// Only a [`Reports::recorder`] keeps these.
    level_uses: Option<Vec<LevelUse>>,
}

impl Reports {
    /// As [`Reports::new`], for an editor: only a limit is fatal, and many more errors are taken.
    #[cfg(feature = "analysis")]
    pub fn for_editor(options: &Options) -> Self {
        Self { goes_on: true, ..Self::new(options) }
    }

    /// No reports yet, but for those about misspelt warnings in `options`.
    pub fn new(options: &Options) -> Self {
        let mut levels: Levels = std::array::from_fn(|index| Warning::ALL[index].default_level());
        for (name, level) in &options.warnings {
            for warning in Warning::named(name) {
                levels[warning as usize] = *level;
            }
        }
        let mut reports = Self {
            reports: Vec::new(),
            errors: 0,
            halted_at: None,
            level_changes: vec![LevelChange { start: 0, levels }],
            wanted: levels.map(|level| level != WarningLevel::Allow),
            warnings_as_errors: options.warnings_as_errors,
            context: Vec::new(),
            dropped: Report::new(Severity::Error, Kind::Error(Code::Internal), Span::default(), String::new()),
            goes_on: false,
            #[cfg(feature = "analysis")]
            journal: None,
            level_uses: None,
        };
        for (name, _) in &options.warnings {
            reports.check_warning_name(name, Span::default());
        }
        reports
    }

    /// Reports a name that is nearly a warning's. Any other unknown name may be another compiler's.
    pub fn check_warning_name(&mut self, name: &str, span: Span) {
        if Warning::named(name).next().is_none()
            && let Some(meant) = suggest(name, Warning::ALL.iter().map(|warning| warning.name()))
        {
            self.warning(Warning::Misspelt, span, format!("there is no warning called `{name}`"))
                .help(format!("did you mean `{meant}`?"));
        }
    }

    /// Reports an error.
    #[cold]
    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Report {
        self.add(Report::new(Severity::Error, Kind::Error(code), span, message.into()))
    }

    /// An error after which nothing more is reported, because all that follows would be its consequence.
    #[cold]
    pub fn fatal(&mut self, code: Code, span: Span, message: impl Into<String>) -> &mut Report {
        if self.goes_on && code != Code::Limit {
            let message = message.into();
            // After a `}` too few, every later function seems to stand in another.
            let is_repeat = code == Code::Syntax && self.reports.iter().any(|report| report.message == message);
            return if is_repeat { self.drop_report() } else { self.error(code, span, message) };
        }
        let was_full = self.is_full();
        self.halted_at.get_or_insert(self.reports.len());
        if was_full {
            return self.drop_report();
        }
        self.push(Report::new(Severity::Error, Kind::Error(code), span, message.into()))
    }

    /// A warning, an error or nothing, as the options and the pragmas before `span` say.
    #[cold]
    pub fn warning(&mut self, warning: Warning, span: Span, message: impl Into<String>) -> &mut Report {
        let warning_count = self.reports.len() - self.errors;
        let level = self.levels_at(span)[warning as usize];
        if let Some(uses) = &mut self.level_uses {
            uses.push(LevelUse { span, warning, level });
        }
        let severity = match level {
            WarningLevel::Deny => Severity::Error,
            WarningLevel::Warn if self.warnings_as_errors && warning.is_in_dxc() => Severity::Error,
            WarningLevel::Warn if warning_count < limits::WARNINGS => Severity::Warning,
            WarningLevel::Warn | WarningLevel::Allow => return self.drop_report(),
        };
        self.add(Report::new(severity, Kind::Warning(warning), span, message.into()))
    }

    fn add(&mut self, report: Report) -> &mut Report {
        if self.is_full() { self.drop_report() } else { self.push(report) }
    }

    fn push(&mut self, mut report: Report) -> &mut Report {
        if report.severity == Severity::Error {
            self.errors += 1;
        }
        report.context.clone_from(&self.context);
        let index = self.reports.len();
        self.reports.push(report);
        &mut self.reports[index]
    }

    /// A report that nobody will see, so that callers can add labels and help either way.
    fn drop_report(&mut self) -> &mut Report {
        self.dropped.labels.clear();
        self.dropped.help.clear();
        &mut self.dropped
    }

    /// Whether `warning` is worth looking for.
    pub fn wants(&self, warning: Warning) -> bool {
        self.wanted[warning as usize]
    }

    /// The levels in force at `span`. For no place, those of the options.
    pub fn levels_at(&self, span: Span) -> Levels {
        let next = self.level_changes.partition_point(|change| change.start <= span.start);
        self.level_changes[next - 1].levels
    }

    /// Changes the levels from `span` on.
    pub fn set_levels(&mut self, span: Span, levels: Levels) {
        for (wanted, level) in self.wanted.iter_mut().zip(levels) {
            *wanted |= level != WarningLevel::Allow;
        }
        let previous = self.level_changes.last().map_or(0, |change| change.start);
        self.level_changes.push(LevelChange { start: span.start.max(previous), levels });
    }

    /// Whether there is an error, or a warning that counts as one.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// How many errors there are. Two counts tell whether the work between them failed.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// Whether further reports are dropped, so that there is no point in going on.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.halted_at.is_some() || self.errors >= self.error_limit()
    }

    #[inline(always)]
    fn error_limit(&self) -> usize {
        if self.goes_on { limits::EDITOR_ERRORS } else { limits::ERRORS }
    }

    /// Whether a suggestion is worth its search.
    pub fn wants_suggestions(&self) -> bool {
        !self.is_full() && self.errors < limits::ERRORS && !self.has_journal()
    }

    /// Whether the stages run to tell an editor what names mean, so that nobody reads the reports.
    #[inline(always)]
    pub fn has_journal(&self) -> bool {
        #[cfg(feature = "analysis")]
        return self.journal.is_some();
        #[cfg(not(feature = "analysis"))]
        false
    }

    /// A point to [`truncate`](Self::truncate) to.
    pub fn mark(&self) -> usize {
        self.reports.len()
    }

    /// Forgets what was reported since `mark`.
    pub fn truncate(&mut self, mark: usize) {
        let forgotten = self.reports.drain(mark.min(self.reports.len())..);
        self.errors -= forgotten.filter(|report| report.severity == Severity::Error).count();
        self.halted_at.take_if(|at| *at >= mark);
    }

    /// Sets the labels that every later report gets, such as the template instantiations under way.
    pub fn set_context(&mut self, context: Vec<(Span, String)>) {
        self.context = both_ends(context);
    }

    /// Whether there is no error, and no warning can have been dropped for their number.
    pub fn is_clean(&self) -> bool {
        self.errors == 0 && self.reports.len() < limits::WARNINGS
    }

    /// An empty list with the same levels, whose warnings other compilations can [`replay`](Self::replay).
    pub fn recorder(&self) -> Self {
        Self {
            level_changes: self.level_changes.clone(),
            wanted: self.wanted,
            warnings_as_errors: self.warnings_as_errors,
            level_uses: Some(Vec::new()),
            ..Self::new(&Options::default())
        }
    }

    /// Whether the work that reported to `recorder` would have had the same answers from this.
    pub fn agrees_with(&self, recorder: &Self) -> bool {
        let is_same = |used: &LevelUse| self.levels_at(used.span)[used.warning as usize] == used.level;
        self.wanted == recorder.wanted
            && self.warnings_as_errors == recorder.warnings_as_errors
            && (self.level_changes == recorder.level_changes || recorder.level_uses.iter().flatten().all(is_same))
    }

    /// Adds the warnings of a `recorder` that is clean, and that this agrees with.
    pub fn replay(&mut self, recorder: &Self) {
        self.reports.extend_from_slice(&recorder.reports);
        if let (Some(uses), Some(recorded)) = (&mut self.level_uses, &recorder.level_uses) {
            uses.extend_from_slice(recorded);
        }
    }

    /// The reports with their places looked up, without exact duplicates.
    pub fn finish(self, sources: &Sources) -> Vec<Diagnostic> {
        let mut seen = FxHashSet::default();
        let limit = self.error_limit();
        // An editor marks each use.
        let reports = if self.goes_on { self.reports } else { join_repeats(self.reports) };
        let resolved = reports.into_iter().map(|report| report.resolve(sources));
        let mut diagnostics = resolved.filter(|diagnostic| seen.insert(diagnostic.clone())).collect_vec();
        if self.errors >= limit {
            let message = format!("stopped at the limit of {limit} errors");
            diagnostics.push(Diagnostic::new(Code::Limit, message, None));
        }
        diagnostics
    }
}

/// One missing declaration is one error, however often its name is used.
fn join_repeats(reports: Vec<Report>) -> Vec<Report> {
    let mut joined: Vec<Report> = Vec::with_capacity(reports.len());
    for report in reports {
        if report.kind == Kind::Error(Code::UnknownName)
            && let Some(first) = joined.iter_mut().find(|it| it.kind == report.kind && it.message == report.message)
        {
            if first.labels.len() < MOST_REPEATS && first.span != report.span {
                first.label(report.span, "used here too");
            }
        } else {
            joined.push(report);
        }
    }
    joined
}

/// `chain`, without its middle if it is long.
fn both_ends<T>(mut chain: Vec<T>) -> Vec<T> {
    if chain.len() > LONGEST_CHAIN {
        chain.drain(LONGEST_CHAIN / 2..chain.len() - LONGEST_CHAIN / 2);
    }
    chain
}

/// `message`, without its middle if it is long.
fn shorten(mut message: String) -> String {
    let half = LONGEST_MESSAGE / 2;
    if let (Some((from, _)), Some((to, _))) = (message.char_indices().nth(half), message.char_indices().nth_back(half))
        && from < to
    {
        message.replace_range(from..to, "…");
    }
    message
}

#[cfg(test)]
mod tests {
    use super::*;

    fn severities(reports: Reports) -> Vec<Severity> {
        reports.finish(&Sources::default()).iter().map(|diagnostic| diagnostic.severity).collect()
    }

    #[test]
    fn warnings_as_errors_promotes_only_what_dxc_has() {
        let mut reports = Reports::new(&Options { warnings_as_errors: true, ..Options::default() });
        reports.warning(Warning::ImplicitTruncation, Span::default(), "a");
        reports.warning(Warning::GroupsharedSize, Span::default(), "b");
        assert_eq!(severities(reports), [Severity::Error, Severity::Warning]);
    }

    #[test]
    fn a_warning_answers_to_dxcs_name() {
        let warnings = vec![("conversion".into(), WarningLevel::Allow)];
        assert!(!Reports::new(&Options { warnings, ..Options::default() }).wants(Warning::ImplicitTruncation));
    }

    #[test]
    fn truncation_forgets_errors_and_finishing_drops_duplicates() {
        let mut reports = Reports::new(&Options::default());
        let mark = reports.mark();
        reports.error(Code::Syntax, Span::default(), "a");
        reports.truncate(mark);
        assert!(!reports.has_errors());
        reports.error(Code::Syntax, Span::default(), "b");
        reports.error(Code::Syntax, Span::default(), "b");
        assert_eq!(severities(reports), [Severity::Error]);
    }

    #[test]
    fn errors_stop_at_the_limit() {
        let mut reports = Reports::new(&Options::default());
        for number in 0..2 * limits::ERRORS {
            reports.error(Code::Syntax, Span::default(), number.to_string());
        }
        assert!(reports.is_full());
        assert_eq!(severities(reports).len(), limits::ERRORS + 1);
    }
}
