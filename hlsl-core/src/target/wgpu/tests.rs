use expect_test::expect;
use spirv::{Decoration, Op, Scope, StorageClass};

use crate::diagnostic::Reports;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::fixture::{keep, shader, unknown};
use crate::ir::{self, Builder, CleanUp, Id};
use crate::source::Sources;
use crate::source::Span;
use crate::target::Input;
use crate::types::Scalar::{Bool, F16, F32, U32, U64};
use crate::{Options, Target};

/// The text of a shader after the rewrite.
fn adapted(body: impl FnOnce(&mut Builder)) -> String {
    let mut module = shader(body);
    let live = ir::clean_up(&mut module, CleanUp::default());
    let options = Options { target: Target::Wgpu, ..Options::default() };
    let input = Input {
        options: &options,
        sources: &Sources::default(),
        span: Span::default(),
        wider_inputs: &[],
        plain_position: None,
    };
    let mut reports = Reports::new(&options);
    let live = super::adapt(&mut module, &live, input, &mut reports).expect("nothing is refused");
    assert_eq!(module.broken_invariant(), None);
    assert_eq!(ir::verify(&module, &live), Ok(()));
    ir::print(&module, &live, None)
}

#[test]
fn a_test_for_infinity_looks_at_bits() {
    let text = adapted(|ir| {
        let x = unknown(ir, F32, 1);
        let is_infinite = ir.unary(Op::IsInf, x);
        keep(ir, is_infinite);
    });
    expect![[r#"
        %0: ptr<Private, float> = Variable
        %1: ptr<Workgroup, bool> = Variable
        function {
          %2:
          %3: float = Load %0
          %4: uint = Bitcast %3
          %5: uint = BitwiseAnd %4 2147483647u
          %6: bool = IEqual %5 2139095040u
          Store %1 %6
          Return
        }
    "#]]
    .assert_eq(&text);
}

#[test]
fn an_infinite_constant_is_computed() {
    let text = adapted(|ir| {
        let infinity = ir.constant(F32, f64::INFINITY.to_bits());
        keep(ir, infinity);
    });
    expect![[r#"
        %0: ptr<Workgroup, float> = Variable
        %1: ptr<Private, uint> = Variable
        function {
          %2:
          Store %1 2139095040u
          %3: uint = Load %1
          %4: float = Bitcast %3
          Store %0 %4
          Return
        }
    "#]]
    .assert_eq(&text);
}

#[test]
fn the_elected_lane_has_none_before_it() {
    let text = adapted(|ir| {
        let ty = ir.numeric(Bool, 1);
        let scope = ir.uint(Scope::Subgroup as u32);
        let is_first = ir.effect(Op::GroupNonUniformElect, ty, &[Ref(scope)]);
        keep(ir, is_first);
    });
    expect![[r#"
        %0: ptr<Workgroup, bool> = Variable
        function {
          %1:
          %2: uint = GroupNonUniformIAdd 3u #2 1u
          %3: bool = IEqual %2 0u
          Store %0 %3
          Return
        }
    "#]]
    .assert_eq(&text);
}

#[test]
fn a_wide_selector_becomes_the_number_of_its_case() {
    let text = adapted(|ir| {
        let selector = unknown(ir, U64, 1);
        let merge = ir.label();
        let case = ir.label();
        let operands = [Ref(selector), Ref(merge), Literal(0), Literal(1), Ref(case)];
        let construct = ir.open_selection(merge, 0, Op::Switch, &operands).construct;
        ir.begin_arm(case);
        keep(ir, selector);
        ir.jump(merge, construct);
        ir.close(true);
    });
    expect![[r#"
        %0: ptr<Private, uint64_t> = Variable
        %1: ptr<Workgroup, uint64_t> = Variable
        function {
          %2:
          %3: uint64_t = Load %0
          %4: bool = IEqual %3 4294967296u
          %5: uint = Select %4 1u 0u
          switch %5 {
          case 1:
            %6:
            Store %1 %3
            exit
          }
          %7:
          Return
        }
    "#]]
    .assert_eq(&text);
}

#[test]
fn a_16_bit_output_is_widened_when_the_shader_ends() {
    let text = adapted(|ir| {
        let value = unknown(ir, F16, 2);
        let output = ir.variable(StorageClass::Output, ir.type_of(value), None);
        ir.decorate(output, Decoration::Location, &[3]);
        ir.store(output, value);
    });
    expect![[r#"
        %0: ptr<Private, half2> = Variable
        %1: ptr<Private, half2> = Variable
        %2: ptr<Output, float2> = Variable [Location 3]
        function {
          %3:
          %4: half2 = Load %0
          Store %1 %4
          %5: half2 = Load %1
          %6: float2 = FConvert %5
          Store %2 %6
          Return
        }
    "#]]
    .assert_eq(&text);
}

#[test]
fn a_buffer_with_a_misaligned_vector_becomes_words() {
    let text = adapted(|ir| {
        let scalar = ir.numeric(U32, 1);
        let vector = ir.numeric(F32, 2);
        let second = ir.uint(1);
        let block = ir.declare(Op::TypeStruct, Id::NONE, &[Ref(scalar), Ref(vector)]);
        ir.decorate_member(block, 0, Decoration::Offset, &[0]);
        ir.decorate_member(block, 1, Decoration::Offset, &[4]);
        let buffer = ir.variable(StorageClass::StorageBuffer, block, None);
        let ty = ir.pointer(StorageClass::StorageBuffer, vector);
        let pointer = ir.pure(Op::AccessChain, ty, &[Ref(buffer), Ref(second)]);
        let value = ir.ordered(Op::Load, vector, &[Ref(pointer)]);
        keep(ir, value);
    });
    expect![[r#"
        %0: ptr<StorageBuffer, {array<uint, 3>}> = Variable
        %1: ptr<Workgroup, float2> = Variable
        function {
          %2:
          %3: ptr<StorageBuffer, uint> = AccessChain %0 0u 1u
          %4: uint = Load %3
          %5: ptr<StorageBuffer, uint> = AccessChain %0 0u 2u
          %6: uint = Load %5
          %7: uint2 = CompositeConstruct %4 %6
          %8: float2 = Bitcast %7
          Store %1 %8
          Return
        }
    "#]]
    .assert_eq(&text);
}
