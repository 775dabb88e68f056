//! A combination of the defines that a shader is compiled with.

use hlsl_core::collect::CollectVec;

/// A macro that takes several values.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Axis {
    pub(crate) define: String,
    /// `None` for a flag, which is undefined or 1.
    pub(crate) values: Option<Vec<String>>,
}

impl Axis {
    /// The number of its values.
    pub(crate) fn len(&self) -> usize {
        self.values.as_ref().map_or(2, Vec::len)
    }
}

/// One of the values of an axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice<'a> {
    pub(crate) axis: &'a Axis,
    /// Its place among the values. A flag is undefined at 0.
    pub(crate) index: usize,
}

impl<'a> Choice<'a> {
    /// The macro's text, or `None` to leave it undefined.
    pub(crate) fn value(self) -> Option<&'a str> {
        match &self.axis.values {
            Some(values) => Some(&values[self.index]),
            None if self.index == 1 => Some("1"),
            None => None,
        }
    }
}

/// A define and one of its values, which [`Settings::skip_permutation`](crate::Settings::skip_permutation) names.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Condition {
    pub(crate) define: String,
    /// For a flag, `0` or `1`.
    pub(crate) value: String,
}

impl Condition {
    /// Whether `choice` gives the define this value.
    pub(crate) fn is_met_by(&self, choice: Choice<'_>) -> bool {
        choice.axis.define == self.define && choice.value().unwrap_or("0") == self.value
    }
}

/// One choice on each axis. A shader without axes has one permutation, which is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Permutation<'a> {
    pub(crate) choices: Vec<Choice<'a>>,
}

impl Permutation<'_> {
    /// Whether one of its choices meets `condition`.
    pub(crate) fn meets(&self, condition: &Condition) -> bool {
        self.choices.iter().any(|&choice| condition.is_met_by(choice))
    }

    /// Its place among all combinations of its axes, skipped ones too.
    pub(crate) fn ordinal(&self) -> usize {
        self.choices.iter().fold(0, |ordinal, choice| ordinal * choice.axis.len() + choice.index)
    }

    /// Such as `SHADOWS undefined, LIGHTS=4`.
    pub(crate) fn describe(&self) -> String {
        let parts = self.choices.iter().map(|choice| match choice.value() {
            Some(value) => format!("{}={value}", choice.axis.define),
            None => format!("{} undefined", choice.axis.define),
        });
        parts.collect_vec().join(", ")
    }
}
