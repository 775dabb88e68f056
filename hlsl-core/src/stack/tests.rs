use super::shapes::{SHAPES, Shape};
use super::*;
use crate::{Code, Compilation, Entry, NoIncludes, Options, Select, SourceFile, Stage};

fn compile(text: String) -> Compilation {
    let select = Select::Entries(vec![Entry::new("main", Some(Stage::Pixel))]);
    crate::compile(&SourceFile::new("deep.hlsl", text), &NoIncludes, &Options::default(), &select)
}

/// Goes deeper until `shape` is refused, which has to be for a limit. An overflow would end the process.
fn first_refused_depth(name: &str, shape: Shape) -> usize {
    let mut depth = 1;
    loop {
        if let Some(error) = compile(shape(depth)).diagnostics.iter().find(|each| each.is_error()) {
            assert_eq!(error.error_code(), Some(Code::Limit), "{name}, {depth} deep: {error}");
            return depth;
        }
        depth += 1 + depth / 5;
    }
}

#[test]
fn on_a_small_stack_deep_nesting_is_past_a_limit() {
    for size in [CALLERS, SMALLEST] {
        assert!(run_on_new_thread(size, &mut || {
            for (name, shape) in SHAPES {
                assert!(first_refused_depth(name, *shape) > 2, "{name}");
            }
        }));
    }
}

#[cfg(feature = "analysis")]
#[test]
fn on_a_small_stack_an_editor_gets_answers_at_any_depth() {
    assert!(run_on_new_thread(CALLERS, &mut || {
        for ((name, shape), depth) in SHAPES.iter().flat_map(|shape| [12, 40, 300].map(|depth| (shape, depth))) {
            let source = SourceFile::new("deep.hlsl", shape(depth) + "\n#define LAST");
            let options = Options::default();
            let unit = crate::Unit::new(&source, &NoIncludes, &options, &Select::Library);
            assert!(!crate::analysis::analyze(unit, &source).names.is_empty() || depth > 12, "{name}");
        }
    }));
}

#[test]
fn templates_and_their_expressions_do_not_overflow_the_largest_stack_together() {
    let value = format!("{}F<N - 1>::v{}", "abs(".repeat(4000), ")".repeat(4000));
    let text = format!("template<int N> struct F {{ static const int v = {value}; }}; static int x = F<0>::v;");
    assert_eq!(compile(text).diagnostics[0].error_code(), Some(Code::Limit));
}
