//! A file after the front end, with all that running it and reporting on it need.

use std::sync::Arc;

use super::fault::Fault;
use crate::attribute::Attr;
use crate::check::Checker;
use crate::diagnostic::Reports;
use crate::intrinsics::TEST_MACRO;
use crate::source::{Interner, Sources, Symbol};
use crate::typed::{EntryPoint, FunctionId, Program};
use crate::{Diagnostic, Files, Options, SourceFile, Stage, preprocess, syntax};

/// A file without errors, as a typed tree.
pub struct Checked {
    pub program: Program,
    pub names: Interner,
    pub sources: Sources,
    pub options: Options,
    /// Each function with a body that a caller can name, with its namespaces or its class.
    pub functions: Vec<(String, FunctionId)>,
    /// The functions that look like entry points, for the values of their `uniform` parameters.
    pub entries: Vec<EntryPoint>,
}

impl Checked {
    /// Runs the front end. There is no result if any diagnostic is an error.
    pub fn new(
        source: &Arc<SourceFile>,
        files: &dyn Files,
        options: &Options,
        stage: Option<Stage>,
    ) -> (Option<Self>, Vec<Diagnostic>) {
        let mut options = options.clone();
        if options.defines.iter().all(|(name, _)| name != TEST_MACRO) {
            options.defines.push((TEST_MACRO.to_owned(), "1".to_owned()));
        }
        let mut names = Interner::new();
        let mut reports = Reports::new(&options);
        let (tokens, sources) = preprocess::tokens(source, files, &options, stage, &mut names, &mut reports);
        let ast = syntax::parse(tokens, &sources, &options, &mut names, &mut reports);
        let mut checker = Checker::run(&ast, &options, &mut names, &mut reports);
        let functions = checker.named_functions();
        let entries = checker.entries_with_uniforms();
        // What only a device or a pipeline would refuse does not matter here, so no function counts as an entry point.
        let program = checker.finish(&[], false);
        let has_errors = reports.has_errors();
        let diagnostics = reports.finish(&sources);
        let checked = Self { program, names, sources, options, functions, entries };
        ((!has_errors).then_some(checked), diagnostics)
    }

    /// How a name is spelled.
    pub fn text(&self, symbol: Symbol) -> &str {
        self.names.text(symbol)
    }

    /// The `[test]` functions, in the order of the source.
    pub fn tests(&self) -> impl Iterator<Item = &(String, FunctionId)> {
        self.functions.iter().filter(|&&(_, id)| self.program[id].annotations.has(Attr::Test))
    }

    /// A fault, with its places looked up.
    pub fn diagnostic(&self, fault: Fault) -> Diagnostic {
        let mut reports = Reports::new(&Options::default());
        let report = reports.error(fault.code, fault.span, fault.message);
        for (span, label) in fault.labels {
            report.label(span, label);
        }
        for help in fault.help {
            report.help(help);
        }
        reports.finish(&self.sources).swap_remove(0)
    }
}
