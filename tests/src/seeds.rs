//! The seeds of a random test.

use std::ops::Range;

/// The seeds that `HLSL_SEEDS` names, or else `quick_share`.
///
/// # Panics
/// If the variable is set, and is not a range such as `0..1000`.
pub fn seeds(quick_share: Range<u64>) -> Range<u64> {
    let Ok(text) = std::env::var("HLSL_SEEDS") else { return quick_share };
    if let Some((start, end)) = text.split_once("..")
        && let (Ok(start), Ok(end)) = (start.parse(), end.parse())
        && start < end
    {
        return start..end;
    }
    panic!("HLSL_SEEDS is `{text}`, not a range such as 0..1000")
}
