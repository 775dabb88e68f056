//! The error for a construct that only another dialect has.

use crate::Dialect;
use crate::diagnostic::{Code, Report, Reports};
use crate::source::Span;

/// Reports `message`, with the option that selects the dialect which accepts the construct.
pub fn wrong_dialect(reports: &mut Reports, span: Span, message: impl Into<String>, accepting: Dialect) -> &mut Report {
    let (name, flag) = match accepting {
        Dialect::Legacy => ("legacy", "-Gec"),
        Dialect::Hlsl2018 => ("2018", "-HV 2018"),
        _ => ("2021", "-HV 2021"),
    };
    let help = format!("the {name} dialect accepts this: set `dialect = \"{name}\"`, or pass `{flag}` to hlslc");
    reports.error(Code::Dialect, span, message).help(help)
}
