use expect_test::expect;
use spirv::{Op, StorageClass};

use crate::ir::Operand::Ref;
use crate::ir::fixture::{cleaned, keep, unknown, when};
use crate::ir::{CleanUp, Lane};
use crate::types::Scalar::{Bool, F32, I32};

#[test]
fn constants_fold_and_identities_vanish() {
    let text = cleaned(CleanUp::default(), |ir| {
        let x = unknown(ir, I32, 1);
        let six = ir.number_like(x, 6.0);
        let product = ir.with_number(Op::IMul, six, -7.0);
        let same = ir.with_number(Op::IMul, x, 1.0);
        let sum = ir.binary(Op::IAdd, product, same);
        keep(ir, sum);
    });
    expect![[r#"
        %0: ptr<Private, int> = Variable
        %1: ptr<Workgroup, int> = Variable
        function {
          %2:
          %3: int = Load %0
          %4: int = IAdd %3 -42
          Store %1 %4
          Return
        }
    "#]]
    .assert_eq(&text);
}

#[test]
fn equal_instructions_are_shared_only_where_one_dominates() {
    let text = cleaned(CleanUp::default(), |ir| {
        let x = unknown(ir, F32, 1);
        let y = unknown(ir, F32, 1);
        ir.binary(Op::FAdd, x, y);
        when(ir, |ir| {
            let sum = ir.binary(Op::FAdd, y, x);
            let square = ir.binary(Op::FMul, sum, sum);
            keep(ir, square);
        });
        let sum = ir.binary(Op::FAdd, x, y);
        let square = ir.binary(Op::FMul, sum, sum);
        keep(ir, square);
    });
    expect![[r#"
        %0: ptr<Private, float> = Variable
        %1: ptr<Private, float> = Variable
        %2: ptr<Private, bool> = Variable
        %3: ptr<Workgroup, float> = Variable
        %4: ptr<Workgroup, float> = Variable
        function {
          %5:
          %6: float = Load %0
          %7: float = Load %1
          %8: float = FAdd %6 %7
          %9: bool = Load %2
          if %9 {
            %10:
            %11: float = FMul %8 %8
            Store %3 %11
            exit
          }
          %12:
          %13: float = FMul %8 %8
          Store %4 %13
          Return
        }
    "#]]
    .assert_eq(&text);
}

#[test]
fn lanes_are_taken_from_their_earliest_holder() {
    let text = cleaned(CleanUp::default(), |ir| {
        let vector = unknown(ir, F32, 4);
        let scalar = unknown(ir, F32, 1);
        let reversed = ir.gather(&[Lane::of(vector, 3), Lane::of(vector, 2), Lane::of(vector, 1), Lane::of(vector, 0)]);
        let restored =
            ir.gather(&[Lane::of(reversed, 3), Lane::of(reversed, 2), Lane::scalar(scalar), Lane::of(reversed, 0)]);
        let factor = ir.splat(scalar, 4);
        let scaled = ir.binary(Op::FMul, factor, restored);
        keep(ir, scaled);
    });
    expect![[r#"
        %0: ptr<Private, float4> = Variable
        %1: ptr<Private, float> = Variable
        %2: ptr<Workgroup, float4> = Variable
        function {
          %3:
          %4: float4 = Load %0
          %5: float = Load %1
          %6: float4 = CompositeInsert %5 %4 #2
          %7: float4 = VectorTimesScalar %6 %5
          Store %2 %7
          Return
        }
    "#]]
    .assert_eq(&text);
}

#[test]
fn a_short_selection_becomes_straight_code() {
    let text = cleaned(CleanUp::default(), |ir| {
        let condition = unknown(ir, Bool, 1);
        let x = unknown(ir, F32, 1);
        let merge = ir.label();
        let accept = ir.label();
        let operands = [Ref(condition), Ref(accept), Ref(merge)];
        let construct = ir.open_selection(merge, 0, Op::BranchConditional, &operands).construct;
        ir.begin_arm(accept);
        let negated = ir.unary(Op::FNegate, x);
        ir.jump(merge, construct);
        assert!(ir.flatten());
        let chosen = ir.select(condition, negated, x);
        keep(ir, chosen);
    });
    expect![[r#"
        %0: ptr<Private, bool> = Variable
        %1: ptr<Private, float> = Variable
        %2: ptr<Workgroup, float> = Variable
        function {
          %3:
          %4: bool = Load %0
          %5: float = Load %1
          %6: float = FNegate %5
          %7: float = Select %4 %6 %5
          Store %2 %7
          Return
        }
    "#]]
    .assert_eq(&text);
}

#[test]
fn a_member_is_loaded_with_its_copy_unless_its_index_comes_later() {
    let text = cleaned(CleanUp::default(), |ir| {
        let float = ir.numeric(F32, 1);
        let array = ir.array(float, Some(4), None);
        let variable = ir.variable(StorageClass::Uniform, array, None);
        let whole = ir.pure(Op::AccessChain, ir.type_of(variable), &[Ref(variable)]);
        when(ir, |ir| {
            for index in [ir.uint(2), unknown(ir, I32, 1)] {
                let pointer_type = ir.pointer(StorageClass::Uniform, float);
                let chain = ir.pure(Op::AccessChain, pointer_type, &[Ref(variable), Ref(index)]);
                let load = ir.pure(Op::Load, float, &[Ref(chain)]);
                ir.load_with_copy(load, whole);
                keep(ir, load);
            }
        });
    });
    expect![[r#"
        %0: ptr<Uniform, array<float, 4>> = Variable
        %1: ptr<Private, bool> = Variable
        %2: ptr<Private, int> = Variable
        %3: ptr<Workgroup, float> = Variable
        %4: ptr<Workgroup, float> = Variable
        function {
          %5:
          %6: bool = Load %1
          %7: ptr<Uniform, float> = AccessChain %0 2u
          %8: float = Load %7
          if %6 {
            %9:
            %10: int = Load %2
            Store %3 %8
            %11: ptr<Uniform, float> = AccessChain %0 %10
            %12: float = Load %11
            Store %4 %12
            exit
          }
          %13:
          Return
        }
    "#]]
    .assert_eq(&text);
}
