//! What the preprocessor alone gives: text with `-P`, a rule with `-M`, and the included files with `-H`.

use crate::Project;

fn project() -> Project {
    Project::new(&[
        ("a.hlsl", "#include <my lights.h>\nint n = COUNT + EXTRA;\n#if 0\n#include \"skipped.h\"\n#endif\n"),
        ("headers/my lights.h", "#define COUNT 4\n"),
    ])
}

#[test]
fn preprocessed_text_goes_to_standard_output_or_to_a_file() {
    let project = project();
    let text = project.hlslc("-P -I headers -DEXTRA=2 a.hlsl");
    assert!(text.contains("int n = 4 + 2;"), "{text}");
    assert_eq!(project.hlslc("-P -Fi a.i -I headers -DEXTRA=2 a.hlsl"), "");
    assert_eq!(project.text("a.i"), text);
}

#[test]
fn a_rule_lists_the_files_that_were_read() {
    let rule = project().hlslc("-M -MT out/a.spv -I headers a.hlsl");
    assert_eq!(rule, "out/a.spv: \\\n  a.hlsl \\\n  headers/my\\ lights.h\n");
}

#[test]
fn each_included_file_is_shown_once() {
    let main = "#include \"b.h\"\n#include \"c.h\"\n";
    let project = Project::new(&[("a.hlsl", main), ("b.h", "#include \"c.h\"\n"), ("c.h", "")]);
    let shown = project.hlslc("-H -Po a.i a.hlsl");
    assert_eq!(shown, "Opening file [b.h], stack top [0]\nOpening file [c.h], stack top [1]\n");
}

#[test]
fn flags_change_pasting_and_line_numbers() {
    let text = "#define N 3\n#define SLOT(n) u##n\n#line 50\nSLOT(N) __LINE__\n";
    let project = Project::new(&[("a.hlsl", text)]);
    assert!(project.hlslc("-P a.hlsl").contains("uN 50"));
    assert!(project.hlslc("-P -flegacy-macro-expansion a.hlsl").contains("u3 50"));
    assert!(project.hlslc("-P -ignore-line-directives a.hlsl").contains("uN 4"));
}
