//! What a run has written, and where two runs differ.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::device::{Job, MemoryId};
use crate::shader::{self, Value};

/// Relative to the value, or to 1 if that is smaller.
const TOLERANCE: f64 = 2e-3;
/// How much less than that jitter may move a value that counts as stable.
const STABILITY: f64 = 8.0;
/// Below this, a word of a buffer is more likely an integer than a float.
const LEAST_FLOAT: f32 = 1e-30;
const SIGN: u32 = 1 << 31;
const QUIET_NAN: u32 = 0x7fc0_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    /// The calls of `show` on this line.
    Line(u32),
    Memory(MemoryId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Datum {
    Typed(Value),
    /// Four bytes of a buffer or an image.
    Word(u32),
}

impl Datum {
    fn is_close(self, other: Self, tolerance: f64) -> bool {
        let near = |a: f64, b: f64| (a - b).abs() <= tolerance * a.abs().max(1.0);
        match (self, other) {
            _ if self == other => true,
            (Self::Typed(Value::Float(_, a)), Self::Typed(Value::Float(_, b))) => {
                near(a, b) || (a.is_nan() && b.is_nan())
            }
            // Small negative integers look like NaNs too, so only the interpreter's own NaN stands for any.
            (Self::Word(a), Self::Word(b)) if a & !SIGN == QUIET_NAN => f32::from_bits(b).is_nan(),
            (Self::Word(a), Self::Word(b)) => {
                let (a, b) = (f32::from_bits(a), f32::from_bits(b));
                let is_float = |word: f32| word == 0.0 || word.abs() > LEAST_FLOAT;
                is_float(a) && is_float(b) && near(a.into(), b.into())
            }
            _ => false,
        }
    }
}

/// All that one run has shown and written.
pub struct Observed(BTreeMap<Source, Vec<Datum>>);

/// One value on which the interpreter and the device disagree.
pub struct Difference {
    source: Source,
    index: usize,
    interpreted: Option<Datum>,
    on_device: Option<Datum>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |datum| match datum {
            Some(Datum::Typed(value)) => format!("{value}"),
            Some(Datum::Word(word)) => format!("{word:#x} ({:?})", f32::from_bits(word)),
            None => "nothing".to_owned(),
        };
        let Self { source, index, interpreted, on_device } = *self;
        write!(
            f,
            "value {index} of {source:?} is {} on the interpreter and {} on the device",
            show(interpreted),
            show(on_device)
        )
    }
}

impl Observed {
    /// What `job` holds after its run. `log` is the memory that `show` writes to.
    pub fn new(job: &Job, log: Option<MemoryId>) -> Self {
        let mut all = BTreeMap::new();
        for (id, memory) in job.memories.iter().enumerate() {
            if Some(id) == log {
                for (line, mut calls) in shader::shown(&memory.bytes).unwrap_or_default() {
                    // Invocations show in any order.
                    calls.sort_by_cached_key(|call| sort_key(call));
                    all.insert(Source::Line(line), calls.concat().into_iter().map(Datum::Typed).collect());
                }
            } else if memory.addresses.is_empty() {
                let words = memory.bytes.as_chunks().0.iter().map(|&bytes| Datum::Word(u32::from_le_bytes(bytes)));
                all.insert(Source::Memory(id), words.collect());
            }
        }
        Self(all)
    }

    fn of(&self, source: Source) -> &[Datum] {
        self.0.get(&source).map_or(&[], Vec::as_slice)
    }

    fn agrees(&self, other: &Self, source: Source, index: usize, tolerance: f64) -> bool {
        match (self.of(source).get(index), other.of(source).get(index)) {
            (Some(own), Some(others)) => own.is_close(*others, tolerance),
            (own, others) => own == others,
        }
    }

    /// Where `device` differs from this.
    pub fn differences(&self, device: &Self) -> Vec<Difference> {
        let mut differences = Vec::new();
        for &source in self.0.keys().chain(device.0.keys()).collect::<BTreeSet<_>>() {
            let own = self.of(source);
            let others = device.of(source);
            if own == others {
                continue;
            }
            for index in 0..own.len().max(others.len()) {
                if !self.agrees(device, source, index, TOLERANCE) {
                    let interpreted = own.get(index).copied();
                    let on_device = others.get(index).copied();
                    differences.push(Difference { source, index, interpreted, on_device });
                }
            }
        }
        differences
    }

    /// Whether `jittered` has nearly the same value there.
    pub fn is_stable(&self, jittered: &Self, difference: &Difference) -> bool {
        self.agrees(jittered, difference.source, difference.index, TOLERANCE / STABILITY)
    }
}

/// Floats are rounded first, so that an error in their last bits does not change the order.
fn sort_key(call: &[Value]) -> Vec<i128> {
    let key = |value: &Value| match *value {
        Value::Integer(_, integer) => integer,
        Value::Float(_, real) | Value::Near(_, real) => (real * 1024.0).round() as i128,
        Value::Gap => 0,
    };
    call.iter().map(key).collect()
}
