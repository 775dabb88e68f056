//! Writes a diagnostic in rustc's style.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Location, Severity};

impl Diagnostic {
    /// The diagnostic in rustc's style, without a final newline. `colour` adds a terminal's escape codes.
    pub fn render(&self, colour: bool) -> String {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message).id(&self.code));
        let primary = self.location.iter().map(|location| (location, mark(AnnotationKind::Primary, location)));
        let labels = self.labels.iter().map(|label| {
            (&label.location, mark(AnnotationKind::Context, &label.location).label(label.message.as_str()))
        });

        let mut lines: Vec<(&Location, Vec<Annotation>)> = Vec::new();
        for (location, annotation) in primary.chain(labels) {
            let same_line = |other: &Location| {
                other.line == location.line && other.file == location.file && other.text == location.text
            };
            match lines.iter_mut().find(|(other, _)| same_line(other)) {
                Some((_, annotations)) => annotations.push(annotation),
                None => lines.push((location, vec![annotation])),
            }
        }
        for (location, annotations) in lines {
            let snippet = Snippet::source(&location.text).line_start(location.line as usize).annotations(annotations);
            group = if starts_its_line(location) {
                group.element(snippet.path(&location.file))
            } else {
                let origin = Origin::path(&location.file).line(location.line as usize);
                group.element(origin.char_column(location.column as usize)).element(snippet)
            };
        }
        group = group.elements(self.help.iter().map(|help| Level::HELP.message(help)));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// The range is the caller's to set, so it may be anything.
fn mark<'a>(kind: AnnotationKind, location: &Location) -> Annotation<'a> {
    kind.span(if location.text.get(location.range.clone()).is_some() { location.range.clone() } else { 0..0 })
}

/// Whether the text is the line from its start, so that the column can be counted in it.
fn starts_its_line(location: &Location) -> bool {
    location
        .text
        .get(..location.range.start)
        .is_some_and(|before| before.chars().count() + 1 == location.column as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error_at(column: u32, text: &str, range: std::ops::Range<usize>) -> Diagnostic {
        let location = Location { file: "a.hlsl".into(), line: 3, column, text: text.into(), range };
        Diagnostic::error("unknown-name", "cannot find `b`", Some(location))
    }

    #[test]
    fn the_line_is_shown_with_a_caret() {
        let mut error = error_at(5, "a = b;", 4..5);
        error.help.push("did you mean `a`?".into());
        let expected = "\
error[unknown-name]: cannot find `b`
 --> a.hlsl:3:5
  |
3 | a = b;
  |     ^
  |
  = help: did you mean `a`?";
        assert_eq!(error.to_string(), expected);
        assert!(error.render(true).contains('\u{1b}'));
    }

    #[test]
    fn part_of_a_long_line_keeps_its_column() {
        let text = error_at(5000, "a = b;", 4..5).to_string();
        assert!(text.contains("--> a.hlsl:3:5000\n") && text.contains("3 | a = b;"), "{text}");
    }

    #[test]
    fn an_empty_line_keeps_its_place() {
        let text = error_at(1, "", 0..0).to_string();
        assert!(text.contains("--> a.hlsl:3:1"), "{text}");
    }
}
