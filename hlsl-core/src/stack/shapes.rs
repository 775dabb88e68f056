//! Shaders that nest in each of the ways that take the most stack. The test of WebAssembly uses them too.

/// A pixel shader for each depth.
pub type Shape = fn(usize) -> String;

/// Each compiles up to some depth, and is past a limit from there on.
pub const SHAPES: &[(&str, Shape)] = &[
    ("parentheses", |depth| returning("", &nest("(", "x", ")", depth))),
    ("sum", |depth| returning("", &nest("x + ", "x", "", depth))),
    ("conditionals", |depth| returning("", &nest("x > 1 ? sin(x) : ", "x", "", depth))),
    ("intrinsics", |depth| returning("", &nest("smoothstep(0, 1, ", "x", ")", depth))),
    ("methods", |depth| returning("Texture2D<float> t; SamplerState s;", &nest("t.Sample(s, ", "x", ")", depth))),
    ("subscripts", |depth| returning("static int a[2] = { 1, 0 };", &nest("a[", "k", "]", depth))),
    ("blocks", |depth| running("", &nest("{ x++; ", "", "}", depth))),
    ("else if", |depth| running("", &nest("if (x > 1) x++; else ", ";", "", depth))),
    ("switches", |depth| running("", &nest("switch (k) { case 1: ", "x++;", "}", depth))),
    ("namespaces", |depth| running(&nest("namespace n { ", "", "}", depth), "")),
    ("struct definitions", |depth| {
        let opening: String = (0..depth).map(|level| format!("struct S{level} {{ float v; ")).collect();
        running(&format!("{opening}{}", "};".repeat(depth)), "")
    }),
    ("template arguments", |depth| {
        running("template<typename T> struct Box { T v; };", &format!("{} b;", nest("Box<", "float", " >", depth)))
    }),
    ("members", |depth| {
        let structs = chain("struct S0 { float v; };", "struct S$ { S# m; };", depth);
        running(&format!("{structs} RWStructuredBuffer<S{depth}> b;"), "b[0] = b[k];")
    }),
    ("conditions", |depth| running(&format!("#if {}\n#endif", nest("(", "1", ")", depth)), "")),
    ("macro calls", |depth| returning("#define F(a) a", &nest("F(", "x", ")", depth))),
    ("calls", |depth| calling("return f#(x);", depth)),
    ("calls in expressions", |depth| calling(&format!("return {};", nest("sin(", "f#(x)", ")", 10)), depth)),
    ("calls in constant branches", |depth| {
        calling(&format!("{} return x;", nest("if (true) ", "x = f#(x);", "", 32)), depth)
    }),
    ("calls in loops", |depth| {
        calling(&format!("{} return x;", nest("do ", "x = f#(x);", " while (false);", 4)), depth)
    }),
    ("instances", |depth| instantiating("F<N - 1>::v + 1", depth)),
    ("instances in expressions", |depth| instantiating(&nest("abs(", "F<N - 1>::v", ")", 16), depth)),
];

fn nest(open: &str, innermost: &str, close: &str, depth: usize) -> String {
    format!("{}{innermost}{}", open.repeat(depth), close.repeat(depth))
}

/// `first`, then `link` for each level, with its number for `$` and the one before for `#`.
fn chain(first: &str, link: &str, depth: usize) -> String {
    let links = (1..=depth).map(|level| link.replace('$', &level.to_string()).replace('#', &(level - 1).to_string()));
    format!("{first}\n{}", links.collect::<Vec<_>>().join("\n"))
}

fn running(declarations: &str, statements: &str) -> String {
    format!("{declarations}\nfloat main(float x : X, int k : K) : SV_Target {{ {statements} return x; }}")
}

fn returning(declarations: &str, expression: &str) -> String {
    running(declarations, &format!("x = {expression};"))
}

fn calling(body: &str, depth: usize) -> String {
    let functions = chain("float f0(float x) { return x; }", &format!("float f$(float x) {{ {body} }}"), depth);
    returning(&functions, &format!("f{depth}(x)"))
}

fn instantiating(value: &str, depth: usize) -> String {
    let general = format!("template<int N> struct F {{ static const int v = {value}; }};");
    returning(&format!("{general} template<> struct F<0> {{ static const int v = 0; }};"), &format!("F<{depth}>::v"))
}
