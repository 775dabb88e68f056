use expect_test::expect;
use spirv::{Op, StorageClass};

use crate::ir::Operand::Ref;
use crate::ir::fixture::{cleaned, keep, unknown, when};
use crate::ir::{Builder, CleanUp, Flags};
use crate::types::Scalar::{F32, U32};

fn unused_code(ir: &mut Builder) {
    let x = unknown(ir, F32, 1);
    let local = ir.variable(StorageClass::Function, ir.type_of(x), None);
    when(ir, |ir| {
        let negated = ir.unary(Op::FNegate, x);
        ir.store(local, negated);
    });
    keep(ir, x);
}

#[test]
fn unread_stores_go_with_their_values_and_constructs() {
    expect![[r#"
        %0: ptr<Private, float> = Variable
        %1: ptr<Workgroup, float> = Variable
        function {
          %2:
          %3: float = Load %0
          %4:
          Store %1 %3
          Return
        }
    "#]]
    .assert_eq(&cleaned(CleanUp::default(), unused_code));
}

#[test]
fn without_optimisation_they_stay() {
    expect![[r#"
        %0: ptr<Private, float> = Variable
        %1: ptr<Private, bool> = Variable
        %2: ptr<Workgroup, float> = Variable
        function {
          %3: ptr<Function, float> = Variable
          %4:
          %5: float = Load %0
          %6: bool = Load %1
          if %6 {
            %7:
            %8: float = FNegate %5
            Store %3 %8
            exit
          }
          %9:
          Store %2 %5
          Return
        }
    "#]]
    .assert_eq(&cleaned(CleanUp { keep_unused: true, all_precise: false }, unused_code));
}

#[test]
fn a_loop_keeps_only_the_phis_that_change() {
    let text = cleaned(CleanUp::default(), |ir| {
        let limit = unknown(ir, U32, 1);
        let zero = ir.uint(0);
        let merge = ir.label();
        let continuing = ir.label();
        let body = ir.label();
        let (construct, before) = ir.open_loop(merge, continuing, 0);
        let header = ir.here();
        let counter = ir.phi(ir.type_of(zero), &[(zero, before)]);
        let unchanged = ir.phi(ir.type_of(zero), &[(limit, before)]);
        let goes_on = ir.binary(Op::ULessThan, counter, unchanged);
        ir.jump_if(goes_on, body, merge);
        ir.begin_block(body);
        when(ir, |ir| ir.jump(merge, construct));
        ir.jump(continuing, construct);
        ir.begin_arm(continuing);
        let next = ir.with_number(Op::IAdd, counter, 1.0);
        ir.add_incoming(counter, next, continuing);
        ir.add_incoming(unchanged, unchanged, continuing);
        ir.jump(header, construct);
        ir.close(true);
        keep(ir, counter);
    });
    expect![[r#"
        %0: ptr<Private, uint> = Variable
        %1: ptr<Private, bool> = Variable
        %2: ptr<Workgroup, uint> = Variable
        function {
          %3:
          %4: uint = Load %0
          loop {
            %5:
            %6: uint = Phi 0u %3 %7 %8
            %9: bool = ULessThan %6 %4
            if %9 then next else exit
            %10:
            %11: bool = Load %1
            if %11 {
              %12:
              exit ^1
            }
            %13:
            continue
          } continuing {
            %8:
            %7: uint = IAdd %6 1u
            repeat
          }
          %14:
          Store %2 %6
          Return
        }
    "#]]
    .assert_eq(&text);
}

#[test]
fn precision_spreads_back_through_local_memory() {
    let text = cleaned(CleanUp::default(), |ir| {
        let x = unknown(ir, F32, 1);
        let local = ir.variable(StorageClass::Function, ir.type_of(x), None);
        let square = ir.binary(Op::FMul, x, x);
        ir.store(local, square);
        let precise = ir.ordered(Op::Load, ir.type_of(x), &[Ref(local)]);
        ir.set_flag(precise, Flags::PRECISE);
        let sum = ir.binary(Op::FAdd, precise, x);
        keep(ir, sum);
    });
    expect![[r#"
        %0: ptr<Private, float> = Variable
        %1: ptr<Workgroup, float> = Variable
        function {
          %2: ptr<Function, float> = Variable
          %3:
          %4: float = Load %0
          %5: float = FMul %4 %4 [NoContraction]
          Store %2 %5
          %6: float = Load %2
          %7: float = FAdd %4 %6
          Store %1 %7
          Return
        }
    "#]]
    .assert_eq(&text);
}
