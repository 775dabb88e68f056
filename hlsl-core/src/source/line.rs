//! Finds the ends of lines, which are `\n`, `\r\n` or `\r`.

/// Where the line that holds byte `at` ends, before its line break.
pub fn end(bytes: &[u8], at: usize) -> usize {
    let mut rest = &bytes[at..];
    // At opt-level 0, slice patterns are several times faster than indices or iterators.
    loop {
        match rest {
            [14..=255, 14..=255, 14..=255, 14..=255, later @ ..] => rest = later,
            [] | [b'\n' | b'\r', ..] => return bytes.len() - rest.len(),
            [_, later @ ..] => rest = later,
        }
    }
}

/// Where each line starts.
pub fn starts(bytes: &[u8]) -> Vec<u32> {
    let mut starts = Vec::with_capacity(bytes.len() / 24 + 1);
    let mut at = 0;
    while at <= bytes.len() {
        starts.push(at as u32);
        at = end(bytes, at) + 1;
        if at < bytes.len() && bytes[at - 1] == b'\r' && bytes[at] == b'\n' {
            at += 1;
        }
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_break_is_found_at_every_place_in_a_word() {
        for (length, line_break) in (0..20).flat_map(|length| [(length, '\n'), (length, '\r')]) {
            let line: String = "a\t\u{e}\0é".chars().cycle().take(length).collect();
            assert_eq!(end(format!("{line}{line_break}and the next line\n").as_bytes(), 0), line.len());
            assert_eq!(end(line.as_bytes(), 0), line.len());
        }
    }

    #[test]
    fn each_kind_of_break_starts_one_line() {
        assert_eq!(starts(b"a\nb\r\nc\r\rd\n"), [0, 2, 5, 7, 8, 10]);
        assert_eq!(starts(b""), [0]);
    }
}
