//! The buffer that the prelude's `show` writes to, and its comparison with the `//=` and `//~` comments.

use std::collections::BTreeMap;

use ash::vk;
use hlsl_core::Slot;
use hlsl_core::reflect::Scalar;

use super::value::{self, Value, all_accepted, list_text};
use crate::Result;
use crate::device::{Binding, Job, Memory, MemoryId};

// These agree with `prelude.hlsli`.
const SLOT: Slot = Slot { set: 3, binding: 0 };
const HEADER_WORDS: usize = 4;
/// The line, the type, the number of components, a gap, four low words and four high words.
const RECORD_WORDS: usize = 12;
const RECORDS: usize = 4096;
const TYPES: [Scalar; 10] = {
    use Scalar::{Bool, F16, F32, F64, I16, I32, I64, U16, U32, U64};
    [Bool, I32, U32, F32, I64, U64, F64, I16, U16, F16]
};

/// What one line is to show.
pub struct Expected {
    line: u32,
    values: Values,
}

enum Values {
    /// These scalars, one after another, over however many calls.
    InOrder(Vec<Value>),
    /// Each call shows one of these, and each is shown. Invocations run in any order, and a vertex's may run twice.
    InAnyOrder(Vec<Vec<Value>>),
}

impl Expected {
    /// Reads what follows `//=`.
    pub fn in_order(line: u32, text: &str) -> Result<Self> {
        let values = if text.trim() == "never" { Vec::new() } else { value::parse_list(text)? };
        Ok(Self { line, values: Values::InOrder(values) })
    }

    /// Reads what follows `//~`.
    pub fn in_any_order(line: u32, text: &str) -> Result<Self> {
        Ok(Self { line, values: Values::InAnyOrder(text.split(',').map(value::parse_list).collect::<Result<_>>()?) })
    }

    /// What is wrong, if the line has shown `calls`.
    fn fault(&self, calls: &[Vec<Value>]) -> Option<String> {
        let (holds, expected) = match &self.values {
            Values::InOrder(values) => (all_accepted(values, &calls.concat()), list_text(values)),
            Values::InAnyOrder(choices) => {
                let allowed = calls.iter().all(|call| choices.iter().any(|choice| all_accepted(choice, call)));
                let covered = choices.iter().all(|choice| calls.iter().any(|call| all_accepted(choice, call)));
                (allowed && covered, calls_text(choices))
            }
        };
        if holds {
            return None;
        }
        Some(format!("line {}: expected [{expected}], but got [{}]", self.line, calls_text(calls)))
    }
}

fn calls_text(calls: &[Vec<Value>]) -> String {
    calls.iter().map(|call| list_text(call)).collect::<Vec<_>>().join(", ")
}

/// Adds an empty log to `job`.
pub fn bind(job: &mut Job) -> MemoryId {
    let log = job.add(Memory::bytes(vec![0; 4 * (HEADER_WORDS + RECORD_WORDS * RECORDS)]));
    let kind = vk::DescriptorType::STORAGE_BUFFER;
    job.bindings.push(Binding { slot: SLOT, kind, memories: vec![log], samplers: Vec::new() });
    log
}

/// A sentence for each line that shows something else than it should.
pub fn check(expected: &[Expected], log: &[u8]) -> Result<Vec<String>> {
    let mut lines = read(log)?;
    let mut faults = Vec::new();
    for expected in expected {
        let calls = lines.remove(&expected.line).unwrap_or_default();
        faults.extend(expected.fault(&calls));
    }
    for (line, calls) in &lines {
        faults.push(format!("line {line}: expected nothing, but got [{}]", calls_text(calls)));
    }
    Ok(faults)
}

/// The values of each call of `show`, by line.
pub fn read(log: &[u8]) -> Result<BTreeMap<u32, Vec<Vec<Value>>>> {
    let words: Vec<_> = log.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect();
    let records = words[HEADER_WORDS..].as_chunks::<RECORD_WORDS>().0;
    let records = records.get(..words[0] as usize).ok_or_else(|| format!("`show` ran more than {RECORDS} times"))?;
    let mut lines: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &[line, ty, count, _, ref halves @ ..] in records {
        let (Some(&scalar), ..=4) = (TYPES.get(ty as usize), count) else { return Err("the log is damaged".into()) };
        let value = |index| Value::from_bits(scalar, u64::from(halves[index]) | u64::from(halves[4 + index]) << 32);
        lines.entry(line).or_default().push((0..count as usize).map(value).collect());
    }
    Ok(lines)
}
