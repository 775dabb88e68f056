//! Trees are compared as text, in which every operation has its parentheses and every type is `‹marked›`.

use super::ast::*;
use super::*;
use crate::{Diagnostic, NoIncludes, SourceFile, limits, preprocess};

struct Parsed {
    ast: Ast,
    names: Interner,
    diagnostics: Vec<Diagnostic>,
}

fn parse_as(dialect: Dialect, text: &str) -> Parsed {
    let options = Options { dialect, ..Options::default() };
    limits::on_large_stack(|| {
        let mut names = Interner::new();
        let mut reports = Reports::new(&options);
        let source = SourceFile::new("a", text);
        let (tokens, sources) = preprocess::tokens(&source, &NoIncludes, &options, None, &mut names, &mut reports);
        let ast = parse(tokens, &sources, &options, &mut names, &mut reports);
        Parsed { ast, names, diagnostics: reports.finish(&sources) }
    })
}

fn join<T>(list: &[T], separator: &str, show: impl Fn(&T) -> String) -> String {
    list.iter().map(show).collect::<Vec<_>>().join(separator)
}

impl Parsed {
    fn name(&self, name: Name) -> &str {
        self.names.text(name.symbol)
    }

    fn argument(&self, argument: &TemplateArg) -> String {
        match *argument {
            TemplateArg::Type(ty) => self.ty(ty),
            TemplateArg::Value(value) => self.expr(value),
        }
    }

    fn arguments(&self, list: &Option<Vec<TemplateArg>>) -> String {
        list.as_ref().map_or(String::new(), |list| format!("<{}>", join(list, ", ", |each| self.argument(each))))
    }

    fn path(&self, path: &Path) -> String {
        let segments =
            join(&path.segments, "::", |each| format!("{}{}", self.name(each.name), self.arguments(&each.args)));
        format!("{}{segments}", if path.global { "::" } else { "" })
    }

    fn dimensions(&self, list: &[Option<ExprId>]) -> String {
        join(list, "", |size| format!("[{}]", self.optional(*size)))
    }

    fn ty(&self, ty: TypeExprId) -> String {
        let text = match &self.ast[ty].kind {
            TypeExprKind::Error => "!".into(),
            TypeExprKind::Of(_) => "__decltype".into(),
            TypeExprKind::Name(name) | TypeExprKind::Mention(name) => self.names.text(*name).into(),
            TypeExprKind::Path(path) => self.path(path),
            TypeExprKind::Struct(record) => format!("struct {{{}}}", self.items(&record.members)),
            TypeExprKind::Enum(values) => {
                format!(
                    "enum {}",
                    join(values.values.as_deref().unwrap_or_default(), " ", |each| self.name(each.0).into())
                )
            }
            TypeExprKind::Array(element, sizes) => self.ty(*element) + &self.dimensions(sizes),
        };
        format!("‹{text}›")
    }

    fn optional(&self, expr: Option<ExprId>) -> String {
        expr.map_or(String::new(), |expr| self.expr(expr))
    }

    fn expr(&self, expr: ExprId) -> String {
        let one = |id: &ExprId| self.expr(*id);
        let all = |list: &[ExprId]| join(list, ", ", |id| self.expr(*id));
        match &self.ast[expr].kind {
            ExprKind::Error => "!".into(),
            ExprKind::Bool(value) => value.to_string(),
            ExprKind::Int { value, .. } => value.to_string(),
            ExprKind::Float(value, _) => format!("{value:?}"),
            ExprKind::String(value) => format!("{value:?}"),
            ExprKind::Name(name) => self.names.text(*name).into(),
            ExprKind::Path(path) => self.path(path),
            ExprKind::This => "this".into(),
            ExprKind::Unary(operator, operand) => format!("({operator:?} {})", one(operand)),
            ExprKind::Step { target, postfix: true, .. } => format!("({} step)", one(target)),
            ExprKind::Step { target, .. } => format!("(step {})", one(target)),
            ExprKind::Binary(operator, a, b) => format!("({} {} {})", one(a), operator.spelling(), one(b)),
            ExprKind::Assign(operator, a, b) => {
                format!("({} {}= {})", one(a), operator.map_or("", BinaryOp::spelling), one(b))
            }
            ExprKind::Conditional(test, a, b) => format!("({} ? {} : {})", one(test), one(a), one(b)),
            ExprKind::Comma(a, b) => format!("({}, {})", one(a), one(b)),
            ExprKind::Cast(ty, operand) => format!("({} {})", self.ty(*ty), one(operand)),
            ExprKind::Construct(ty, list) => format!("{}({})", self.ty(*ty), all(list)),
            ExprKind::Call(callee, list) => format!("{}({})", one(callee), all(list)),
            ExprKind::Member(object, name) => format!("{}.{}", one(object), self.name(*name)),
            ExprKind::MemberPath(object, path) => format!("{}.{}", one(object), self.path(path)),
            ExprKind::Index(object, index) => format!("{}[{}]", one(object), one(index)),
            ExprKind::List(list) => format!("{{{}}}", all(list)),
            ExprKind::SizeOf(operand) => format!("sizeof({})", self.argument(operand)),
        }
    }

    fn attributes(&self, list: &[Attribute]) -> String {
        join(list, "", |each| format!("@{}({}) ", self.name(each.name), join(&each.args, ", ", |id| self.expr(*id))))
    }

    fn stmt(&self, stmt: StmtId) -> String {
        let all = |list: &[StmtId]| join(list, " ", |id| self.stmt(*id));
        let text = match &self.ast[stmt].kind {
            StmtKind::Expr(expr) => self.expr(*expr) + ";",
            StmtKind::Item(item) => self.item(item),
            StmtKind::Block(list) => format!("{{{}}}", all(list)),
            StmtKind::If(test, yes, no) => {
                format!("if {} [{}] [{}]", self.expr(*test), self.stmt(*yes), all(no.as_slice()))
            }
            StmtKind::For { init, condition, step, body } => {
                let condition = self.optional(*condition);
                let step = self.optional(*step);
                format!("for [{}] [{condition}] [{step}] {}", all(init.as_slice()), self.stmt(*body))
            }
            StmtKind::DoWhile(body, test) => format!("do {} while {};", self.stmt(*body), self.expr(*test)),
            StmtKind::Switch(value, list) => format!("switch {} {{{}}}", self.expr(*value), all(list)),
            StmtKind::Case(value) => format!("case {}:", self.expr(*value)),
            StmtKind::Return(value) => format!("return {};", self.optional(*value)),
            other => format!("{other:?};"),
        };
        self.attributes(&self.ast[stmt].attributes) + &text
    }

    fn declarator(&self, declarator: &Declarator) -> String {
        let mut text = format!(" {}{}", self.name(declarator.name), self.dimensions(&declarator.dimensions));
        text.extend(declarator.semantic.map(|name| format!(":{}", self.name(name))));
        text.extend(declarator.bit_width.map(|width| format!(":#{}", self.expr(width))));
        text.extend(declarator.init.map(|init| format!("={}", self.expr(init))));
        text
    }

    fn variables(&self, variables: &Variables) -> String {
        let declarators = join(&variables.declarators, ",", |each| self.declarator(each));
        format!("{}{}{declarators};", self.attributes(&variables.attributes), self.ty(variables.ty))
    }

    fn item(&self, item: &Item) -> String {
        match item {
            Item::Variables(variables) => self.variables(variables),
            Item::Typedef(variables) => format!("typedef {}", self.variables(variables)),
            Item::Function(function) => {
                let owner = function.owner.as_ref().map_or(String::new(), |owner| self.path(owner) + "::");
                let name = owner + self.name(function.name) + &self.arguments(&function.template_args);
                let params = join(&function.params, ", ", |each| self.ty(each.ty) + &self.declarator(&each.declarator));
                let body = function.body.map_or(";".into(), |body| self.stmt(body));
                format!("{}{} {name}({params}){body}", self.attributes(&function.attributes), self.ty(function.result))
            }
            Item::Buffer(buffer) => {
                format!("{}buffer {{{}}}", self.attributes(&buffer.attributes), self.items(&buffer.members))
            }
            Item::Namespace(name, items) => format!("namespace {} {{{}}}", self.name(*name), self.items(items)),
            Item::NamespaceAlias(name, path) => format!("namespace {} = {};", self.name(*name), self.path(path)),
            Item::UsingNamespace(path) | Item::Using(path) => format!("using {};", self.path(path)),
            Item::ForwardStruct(name) => format!("struct {};", self.name(*name)),
            Item::Template(params, item) => format!("template/{} {}", params.len(), self.item(item)),
            Item::StaticAssert(condition, _) => format!("assert {};", self.expr(*condition)),
        }
    }

    fn items(&self, items: &[Item]) -> String {
        join(items, " ", |item| self.item(item))
    }

    fn last(&self) -> String {
        self.item(self.ast.items.last().unwrap())
    }

    /// Each diagnostic as `line: message`.
    fn errors(&self) -> Vec<String> {
        let line = |diagnostic: &Diagnostic| diagnostic.location.as_ref().map_or(0, |location| location.line);
        self.diagnostics.iter().map(|found| format!("{}: {}", line(found), found.message)).collect()
    }
}

#[track_caller]
fn valid(dialect: Dialect, text: &str) -> Parsed {
    let parsed = parse_as(dialect, text);
    assert_eq!(parsed.errors(), [""; 0], "in {text}");
    parsed
}

/// The last item of `text` is `expected`.
#[track_caller]
fn item(text: &str, expected: &str) {
    assert_eq!(valid(Dialect::Hlsl2021, text).last(), expected);
}

const DECLARATIONS: &str = "struct S { struct In {}; static const int n = 1; }; namespace ns { typedef int T; } \
    template<typename T, int N = 1> struct Box {}; template<int N> int g(int x);";

#[track_caller]
fn body(text: &str, expected: &str) {
    item(&format!("{DECLARATIONS} void f() {{ {text} }}"), &format!("‹void› f(){{{expected}}}"));
}

#[test]
fn operators_bind_as_in_c() {
    body(
        "a || b && c | d ^ e & f == g0 < h << i + j * k;",
        "(a || (b && (c | (d ^ (e & (f == (g0 < (h << (i + (j * k))))))))));",
    );
    body("a - b - c; a = b += c, d;", "((a - b) - c); ((a = (b += c)), d);");
    body("a ? b, c : d ? e : h = 1;", "(a ? (b, c) : (d ? e : (h = 1)));");
    body("-a.b[1]++ * !--c(2);", "((Negate (a.b[1] step)) * (Not (step c(2))));");
    body("1.xx + .5f.x; \"a\" \"b\";", "(1.xx + 0.5.x); \"ab\";");
}

#[test]
fn a_type_in_parentheses_is_a_cast() {
    body("(S)-a; (b)-a; (ns::T)(a); (S::n)(a);", "(‹S› (Negate a)); (b - a); (‹ns::T› a); S::n(a);");
    body("(const float[2])a.b; (float2(1, 2)).x;", "(‹‹float›[2]› a.b); ‹float2›(1, 2).x;");
    body("(Unknown)a; static_cast<Box<int>>(a).b;", "(‹Unknown› a); (‹Box<‹int›>› a).b;");
    body("sizeof(S) + sizeof(ns::x) + sizeof a;", "((sizeof(‹S›) + sizeof(ns::x)) + sizeof(a));");
}

#[test]
fn a_variable_hides_a_type_until_its_block_ends() {
    body("{ int S; (S)-a; S::In b; } (S)-a;", "{‹int› S; (S - a); ‹S::In› b;} (‹S› (Negate a));");
    item("int f(int matrix) { return matrix < 2; }", "‹int› f(‹int› matrix){return (matrix < 2);}");
}

#[test]
fn types_are_found_through_bases_aliases_and_using() {
    body(
        "typedef S A; (A::In)-a; using namespace ns; (T)-a;",
        "typedef ‹S› A; (‹A::In› (Negate a)); using ns; (‹T› (Negate a));",
    );
    let derived = "struct B { typedef int T; }; struct D : B { int f(); }; int D::f() { return (T)-1; }";
    item(derived, "‹int› D::f(){return (‹T› (Negate 1));}");
}

#[test]
fn a_method_sees_members_that_are_declared_later() {
    let text = "struct S { int f() { return (T)-h<1>(2); } typedef int T; template<int N> int h(int); };";
    item(text, "‹struct {‹int› f(){return (‹T› (Negate h<1>(2)));} typedef ‹int› T; template/1 ‹int› h(‹int› );}›;");
}

#[test]
fn less_than_opens_arguments_only_after_a_template() {
    body("g<1>(a); h(a < b, c > (d));", "g<1>(a); h((a < b), (c > d));");
    body(
        "h(a.x < int(b), c > (d)); a.Load<S>(0); a.Load<U>(0);",
        "h((a.x < ‹int›(b)), (c > d)); a.Load<‹S›>(0); a.Load<U>(0);",
    );
    body(
        "Box<Box<int, (1 > 2)>> a; Box<S[2], S::n>b= c;",
        "‹Box<‹Box<‹int›, (1 > 2)>›>› a; ‹Box<‹‹S›[2]›, S::n>› b=c;",
    );
    body(
        "vector<int, 2>(a); vk::RawBufferLoad<U>(a); a.template h<U>();",
        "‹vector<‹int›, 2>›(a); vk::RawBufferLoad<U>(a); a.h<U>();",
    );
}

#[test]
fn contextual_keywords_are_names_elsewhere() {
    body(
        "int sample, point; sample = point; precise float line; layout(a);",
        "‹int› sample, point; (sample = point); ‹float› line; layout(a);",
    );
    item(
        "struct payload {}; void f(payload a, in payload payload b, sample float sample);",
        "‹void› f(‹payload› a, ‹payload› b, ‹float› sample);",
    );
}

#[test]
fn modifiers_belong_to_the_type() {
    let text = "static unsigned a;\n#pragma pack_matrix(row_major)\ninout float2x2 const b;";
    let parsed = valid(Dialect::Hlsl2021, text);
    assert_eq!(parsed.items(&parsed.ast.items), "‹int› a; ‹float2x2› b;");
    let second = Modifiers::IN.with(Modifiers::OUT).with(Modifiers::CONST).with(Modifiers::PRAGMA_ROW_MAJOR);
    let found: Vec<_> = parsed.ast.types.iter().map(|ty| ty.modifiers).collect();
    assert_eq!(found, [Modifiers::STATIC.with(Modifiers::UNSIGNED), second]);
}

#[test]
fn statements_have_their_shapes() {
    body("if (a) if (b) c; else d;", "if a [if b [c;] [d;]] []");
    body(
        "[unroll(2)] for (int i = 0; ; i++) ; while (a) break;",
        "@unroll(2) for [‹int› i=0;] [] [(i step)] Empty; for [] [a] [] Break;",
    );
    body(
        "do discard; while (a); switch (a) { case S::n: default: continue; }",
        "do Discard; while a; switch a {case S::n: Default; Continue;}",
    );
    body("[branch] if (int x = a) b;", "{‹int› x=a; @branch() if x [b;] []}");
    body("while (int x = a) b;", "for [] [] [] {‹int› x=a; if (Not x) [Break;] [] b;}");
}

#[test]
fn declarations_have_their_shapes() {
    item("[[vk::binding(1, 2)]] int a[2][] : A = { {1}, 2, }, b;", "@binding(1, 2) ‹int› a[2][]:A={{1}, 2}, b;");
    item("[a, b(1)][c] float f(void)[2];", "@a() @b(1) @c() ‹‹float›[2]› f();");
    item(
        "class C { public: uint a : 3, : 1; float b : B : read(caller); } c;",
        "‹struct {‹uint› a:#3, :#1; ‹float› b:B;}› c;",
    );
    item(
        "struct S { S operator()(int a = 1) const; operator bool(); };",
        "‹struct {‹S› operator()(‹int› a=1); ‹bool› operator();}›;",
    );
    item("namespace a::b { enum class E : uint { X = 1, Y, }; }", "namespace a {namespace b {‹enum X Y›;}}");
    item("template<class T> T f(T); template<> int f<int>(int a) {}", "template/0 ‹int› f<‹int›>(‹int› a){}");
    item("template<typename T> using A = typename T::U[2];", "template/1 typedef ‹‹T::U›[2]› A;");
    item("cbuffer C { int a; } _Static_assert(1, \"no\");", "assert 1;");
}

#[test]
fn registers_and_offsets_are_decoded() {
    let text = "int a : register(ps_5_0, T3[2], space1) : register(space7) : packoffset(c2.z);";
    let parsed = valid(Dialect::Hlsl2021, text);
    let Item::Variables(variables) = &parsed.ast.items[0] else { panic!("not a variable") };
    let declarator = &variables.declarators[0];
    let found: Vec<_> =
        declarator.registers.iter().map(|each| (each.slot, each.space, each.profile.is_some())).collect();
    assert_eq!(
        found,
        [(Some(super::ast::RegisterSlot { letter: b't', number: 5 }), Some(1), true), (None, Some(7), false)]
    );
    assert_eq!(declarator.pack_offset.unwrap().bytes, 40);
}

#[test]
fn layout_qualifiers_become_attributes() {
    let parsed = valid(Dialect::Legacy, "layout(set = 2, binding = 1, rgba8) RWTexture2D<float4> a;");
    assert_eq!(parsed.last(), "@binding(1, 2) @image_format(\"rgba8\") ‹RWTexture2D<‹float4›>› a;");
}

#[test]
fn of_effect_syntax_only_the_shaders_are_kept() {
    let text = "float a <string b = \"c\"; vector<int, 2> d = 1;>= 2;
        sampler s = sampler_state { Texture = <t>; }; BlendState b { On[0] = TRUE; };
        VertexShader shared_vs = ConstructGSWithSO(CompileShader(vs_4_0, V()), \"P.x\"), old = asm { mov r0, c0 };
        fxgroup G { technique11 T <int e = 1;> { pass P { SetPixelShader(CompileShader(ps_5_0, F(1, a))); } } }
        Technique U { Pass { } Pass { VertexShader = compile vs_2_0 W(); } }";
    let parsed = valid(Dialect::Hlsl2021, text);
    assert_eq!(
        parsed.items(&parsed.ast.items),
        "‹float› a=2; ‹sampler› s; ‹BlendState› b; ‹VertexShader› shared_vs, old;"
    );
    let shaders = join(&parsed.ast.pass_shaders, "; ", |each| {
        format!("{} {} {}/{}", each.pass, parsed.name(each.profile), parsed.name(each.function), each.args.len())
    });
    assert_eq!(shaders, "shared_vs vs_4_0 V/0; T_P ps_5_0 F/2; U_1 vs_2_0 W/0");
}

#[test]
fn a_construct_of_another_dialect_names_it() {
    for (dialect, text, expected) in [
        (Dialect::Hlsl2018, "template<int N> int f();", "1: templates need HLSL 2021"),
        (Dialect::Hlsl2018, "struct S { int operator+(int a); };", "1: overloaded operators need HLSL 2021"),
        (Dialect::Legacy, "struct S { int a : 1; };", "1: bitfields need HLSL 2021"),
        (Dialect::Hlsl2021, "cbuffer { int a; }", "1: only the legacy dialect allows a buffer without a name"),
        (
            Dialect::Hlsl2021,
            "struct {} f();",
            "1: only the legacy dialect allows a type to be defined in a function's result",
        ),
    ] {
        assert_eq!(parse_as(dialect, text).errors(), [expected]);
    }
}

#[test]
fn one_mistake_is_one_error_on_clangs_line() {
    for (text, expected) in [
        ("void f() { a = 1\n\n b = 2; }", "1: expected `;`, found `b`"),
        ("struct S { int a; }\n\nfloat4 f() {}", "1: expected `;`, found `float4`"),
        ("struct S { int a : A\n int b; };", "1: expected `;`, found `int`"),
        ("void f() { g(1,\n 2\n; }", "3: expected `)`, found `;`"),
        ("void f() { a = b +\n; }", "2: expected an expression, found `;`"),
        ("void f() { for (int i = 0; i < ; i++) { a; } }", "1: expected an expression, found `;`"),
        ("void f() { if (a b) c; else { d; } }", "1: expected `)`, found `b`"),
        ("void f() { if (a) {\n}\nvoid g()\n{}\nvoid h() {}", "4: a function cannot be defined in another function"),
        ("void f() { if (a) {\n}\n", "2: expected `}`, found the end of the file"),
        ("void f() { }\n a = 1; return a; }", "2: expected a name, found `=`"),
        ("void f(int a int b) { a; }", "1: expected `)`, found `int`"),
        ("void f() { int in; }", "1: expected a name, found the keyword `in`"),
        ("enum E;", "1: an enum that is declared before its values needs a type, as in `enum E : int;`"),
        ("int float;", "1: expected a name, found `float`"),
        ("struct S\n int a; int b; };", "2: expected `{`, found `int`"),
        ("template<int N> int f<N>();", "1: a function template cannot be partly specialised; overload it"),
        ("void f(int &a);", "1: HLSL has no references; an `inout` parameter passes changes back"),
        ("struct S { S() {} };", "1: a method needs a result type; HLSL has no constructors"),
        ("int a = 1 \u{2212} 2;", "1: unexpected character `\u{2212}` (U+2212)"),
        ("int a = \"b;\nint c;", "1: this string has no closing `\"`"),
        ("int a : register(t99999999999);", "1: this number does not fit in 32 bits"),
    ] {
        assert_eq!(parse_as(Dialect::Hlsl2021, text).errors(), [expected], "in {text}");
    }
}

#[test]
fn broken_code_keeps_its_names_and_its_neighbours() {
    let parsed = parse_as(Dialect::Hlsl2021, "int g(int a,) {} void f() { int a = (1; b; c = * 2; return d; }");
    assert_eq!(parsed.items(&parsed.ast.items), "‹!› g=!; ‹void› f(){‹int› a=!; b; !; return d;}");
    assert_eq!(parsed.errors().len(), 3);
}

#[test]
fn every_kind_of_nesting_meets_the_limit() {
    for (before, middle, after) in [
        ("(", "a", ")"),
        ("{", "", "}"),
        ("-(int)", "a", ""),
        ("a + ", "a", ""),
        ("a = ", "a", ""),
        ("a ? a : ", "a", ""),
        ("", "a", ".x"),
        ("if (a) b; else ", "", ""),
        ("vector<", "int", ">"),
        ("struct S {", "", "};"),
        ("enum E : ", "int", "{}"),
        ("sizeof(int[", "1", "])"),
    ] {
        let text = format!("void f() {{ {}{middle}{}; }}", before.repeat(5000), after.repeat(5000));
        let errors = parse_as(Dialect::Hlsl2021, &text).errors();
        assert_eq!(
            errors,
            ["1: the nesting of the code exceeds the limit of 4096 levels"],
            "in {before}{middle}{after}"
        );
    }
}

#[test]
fn a_search_that_would_take_quadratic_time_meets_a_limit() {
    let namespaces = (0..4000).map(|n| format!("namespace n{n} {{}} using namespace n{n};"));
    let uses = "(T)a;".repeat(4000);
    let text = format!("struct S {{ struct T {{}}; }}; {} void f() {{ {uses} }}", namespaces.collect::<String>());
    let errors = parse_as(Dialect::Hlsl2021, &text).errors();
    assert_eq!(errors, ["1: looking up type names exceeds the limit of 33554432 steps"]);
}

#[test]
fn chains_inside_chains_count_together() {
    let chain = " + a".repeat(3000);
    assert_eq!(parse_as(Dialect::Hlsl2021, &format!("int b = (a{chain}){chain};")).errors().len(), 1);
    valid(Dialect::Hlsl2021, &format!("int b[2] = {{ a{chain}, a{chain} }};"));
}

#[test]
fn any_sequence_of_tokens_gives_a_tree_or_an_error() {
    let spellings = Interner::new();
    let mut pieces: Vec<_> =
        (1..spellings.len() as u32).map(|index| spellings.text(crate::source::Symbol(index))).collect();
    pieces.extend(
        ["S", "Box", "g", "ns", "a", "(", ")", "{", "}", ";", "<", ">", "::", "\n#", "\n", "\"a\"", "technique"]
            .repeat(6),
    );
    let mut state = 1_u64;
    let mut next = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    for _ in 0..2000 {
        let opening = ["", "void f() {", "struct R {", "int a ="][next(4)];
        let soup: Vec<_> = (0..next(24)).map(|_| pieces[next(pieces.len())]).collect();
        let text = format!("{DECLARATIONS} {opening} {}", soup.join(" "));
        let parsed = parse_as([Dialect::Hlsl2021, Dialect::Legacy][next(2)], &text);
        let has_error_node = parsed.ast.exprs.iter().any(|expr| matches!(expr.kind, ExprKind::Error));
        assert!(!parsed.diagnostics.is_empty() || !has_error_node, "in {text}");
    }
}
