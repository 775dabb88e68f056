//! Writes a diagnostic in rustc's style.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Label, Location, Severity};

impl Diagnostic {
    /// The diagnostic in rustc's style, without a final newline. `colour` adds a terminal's escape codes.
    pub fn render(&self, colour: bool) -> String {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message).id(&self.code));
        for Line { location, annotations } in self.lines() {
            let snippet = Snippet::source(&location.text).line_start(location.line as usize).annotations(annotations);
            group = if starts_its_line(location) {
                group.element(snippet.path(&location.file))
            } else {
                let origin = Origin::path(&location.file).line(location.line as usize);
                group.element(origin.char_column(location.column as usize)).element(snippet)
            };
        }
        group = group.elements(self.help.iter().map(|help| Level::HELP.message(help)));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }

    /// The source lines that it points at, each once, its own first.
    fn lines(&self) -> Vec<Line<'_>> {
        let mut lines = Vec::new();
        if let Some(location) = &self.location {
            lines.push(Line { location, annotations: vec![underline(AnnotationKind::Primary, location)] });
        }
        for Label { location, message } in &self.labels {
            let annotation = underline(AnnotationKind::Context, location).label(message.as_str());
            match lines.iter_mut().find(|line| is_same_line(line.location, location)) {
                Some(line) => line.annotations.push(annotation),
                None => lines.push(Line { location, annotations: vec![annotation] }),
            }
        }
        lines
    }
}

/// A line of the source, and all that is underlined in it.
struct Line<'a> {
    location: &'a Location,
    annotations: Vec<Annotation<'a>>,
}

fn is_same_line(a: &Location, b: &Location) -> bool {
    a.line == b.line && a.file == b.file && a.text == b.text
}

fn underline<'a>(kind: AnnotationKind, location: &Location) -> Annotation<'a> {
    // The range is a public field, so it may be anything.
    let is_in_text = location.text.get(location.range.clone()).is_some();
    kind.span(if is_in_text { location.range.clone() } else { 0..0 })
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
        Diagnostic::new(crate::Code::UnknownName, "cannot find `b`", Some(location))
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
