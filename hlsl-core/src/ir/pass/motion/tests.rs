use expect_test::expect;
use spirv::{Op, StorageClass};

use crate::ir::Operand::Ref;
use crate::ir::fixture::{keep, shader, unknown, when};
use crate::ir::{Builder, CleanUp, Id, clean_up, drop_empty_arms, move_code, print, verify};
use crate::types::Scalar::{Bool, F32, U32};

fn moved(body: impl FnOnce(&mut Builder)) -> String {
    let mut module = shader(body);
    let mut live = clean_up(&mut module, CleanUp::default());
    move_code(&mut module, &mut live);
    drop_empty_arms(&mut module, &live);
    assert_eq!(verify(&module, &live), Ok(()));
    print(&module, &live, None)
}

/// A loop that runs while an unknown condition holds.
fn repeat(ir: &mut Builder, body: impl FnOnce(&mut Builder)) {
    let merge = ir.label();
    let continuing = ir.label();
    let first = ir.label();
    let construct = ir.open_loop(merge, continuing, 0).construct;
    let header = ir.here();
    let goes_on = unknown(ir, Bool, 1);
    ir.jump_if(goes_on, first, merge);
    ir.begin_block(first);
    body(ir);
    ir.jump(continuing, construct);
    ir.begin_arm(continuing);
    ir.jump(header, construct);
    ir.close(true);
}

/// An `if` with an `else`, which has a phi of what `arm` gives on each side.
fn choose(ir: &mut Builder, mut arm: impl FnMut(&mut Builder, bool) -> Id) -> Id {
    let condition = unknown(ir, Bool, 1);
    let [merge, accept, reject] = [ir.label(), ir.label(), ir.label()];
    let construct =
        ir.open_selection(merge, 0, Op::BranchConditional, &[Ref(condition), Ref(accept), Ref(reject)]).construct;
    let mut incoming = Vec::new();
    for label in [accept, reject] {
        ir.begin_arm(label);
        incoming.push((arm(ir, label == accept), label));
        ir.jump(merge, construct);
    }
    ir.close(true);
    ir.phi(ir.type_of(incoming[0].0), &incoming)
}

/// Gives the code that reads one float from a buffer.
fn buffer(ir: &mut Builder) -> impl Fn(&mut Builder) -> Id + use<> {
    let float = ir.numeric(F32, 1);
    let variable = ir.variable(StorageClass::Uniform, float, None);
    move |ir| ir.pure(Op::Load, float, &[Ref(variable)])
}

#[test]
fn only_what_is_harmless_leaves_a_loop() {
    let text = moved(|ir| {
        let read = buffer(ir);
        let n = unknown(ir, U32, 1);
        repeat(ir, |ir| {
            let square = ir.binary(Op::IMul, n, n);
            let quotient = ir.binary(Op::UDiv, square, n);
            keep(ir, quotient);
            let loaded = read(ir);
            keep(ir, loaded);
        });
    });
    expect![[r#"
        %0: ptr<Uniform, float> = Variable
        %1: ptr<Private, uint> = Variable
        %2: ptr<Private, bool> = Variable
        %3: ptr<Workgroup, uint> = Variable
        %4: ptr<Workgroup, float> = Variable
        function {
          %5:
          %6: uint = Load %1
          %7: uint = IMul %6 %6
          loop {
            %8:
            %9: bool = Load %2
            if %9 then next else exit
            %10:
            %11: uint = UDiv %7 %6
            Store %3 %11
            %12: float = Load %0
            Store %4 %12
            continue
          } continuing {
            %13:
            repeat
          }
          %14:
          Return
        }
    "#]]
    .assert_eq(&text);
}

#[test]
fn branches_share_arithmetic_and_only_the_loads_that_always_run() {
    let text = moved(|ir| {
        let sometimes = buffer(ir);
        let always = buffer(ir);
        let x = unknown(ir, F32, 1);
        for _ in 0..2 {
            when(ir, |ir| {
                let square = ir.binary(Op::FMul, x, x);
                let loaded = sometimes(ir);
                let sum = ir.binary(Op::FAdd, square, loaded);
                keep(ir, sum);
            });
        }
        let chosen = choose(ir, |ir, taken| {
            let loaded = always(ir);
            if taken { loaded } else { ir.unary(Op::FNegate, loaded) }
        });
        keep(ir, chosen);
    });
    expect![[r#"
        %0: ptr<Uniform, float> = Variable
        %1: ptr<Uniform, float> = Variable
        %2: ptr<Private, float> = Variable
        %3: ptr<Private, bool> = Variable
        %4: ptr<Workgroup, float> = Variable
        %5: ptr<Private, bool> = Variable
        %6: ptr<Workgroup, float> = Variable
        %7: ptr<Private, bool> = Variable
        %8: ptr<Workgroup, float> = Variable
        function {
          %9:
          %10: float = Load %2
          %11: bool = Load %3
          %12: float = FMul %10 %10
          if %11 {
            %13:
            %14: float = Load %0
            %15: float = FAdd %12 %14
            Store %4 %15
            exit
          }
          %16:
          %17: bool = Load %5
          if %17 {
            %18:
            %19: float = Load %0
            %20: float = FAdd %12 %19
            Store %6 %20
            exit
          }
          %21:
          %22: bool = Load %7
          %23: float = Load %1
          if %22 {
          } else {
            %24:
            %25: float = FNegate %23
            exit
          }
          %26:
          %27: float = Phi %23 %21 %25 %24
          Store %8 %27
          Return
        }
    "#]]
    .assert_eq(&text);
}

#[test]
fn a_load_does_not_rise_above_an_exit() {
    let text = moved(|ir| {
        let read = buffer(ir);
        when(ir, |ir| {
            let loaded = read(ir);
            keep(ir, loaded);
        });
        when(ir, |ir| {
            ir.terminate(Op::Return, &[]);
        });
        let loaded = read(ir);
        keep(ir, loaded);
    });
    expect![[r#"
        %0: ptr<Uniform, float> = Variable
        %1: ptr<Private, bool> = Variable
        %2: ptr<Workgroup, float> = Variable
        %3: ptr<Private, bool> = Variable
        %4: ptr<Workgroup, float> = Variable
        function {
          %5:
          %6: bool = Load %1
          if %6 {
            %7:
            %8: float = Load %0
            Store %2 %8
            exit
          }
          %9:
          %10: bool = Load %3
          if %10 {
            %11:
            Return
          }
          %12:
          %13: float = Load %0
          Store %4 %13
          Return
        }
    "#]]
    .assert_eq(&text);
}

#[test]
fn arithmetic_sinks_into_a_branch_but_not_for_a_derivative_or_into_a_loop() {
    let text = moved(|ir| {
        let x = unknown(ir, F32, 1);
        let square = ir.binary(Op::FMul, x, x);
        let double = ir.binary(Op::FAdd, x, x);
        let negated = ir.unary(Op::FNegate, x);
        when(ir, |ir| {
            keep(ir, square);
            let slope = ir.pure(Op::DPdx, ir.type_of(x), &[Ref(double)]);
            keep(ir, slope);
            repeat(ir, |ir| keep(ir, negated));
        });
    });
    expect![[r#"
        %0: ptr<Private, float> = Variable
        %1: ptr<Private, bool> = Variable
        %2: ptr<Workgroup, float> = Variable
        %3: ptr<Workgroup, float> = Variable
        %4: ptr<Private, bool> = Variable
        %5: ptr<Workgroup, float> = Variable
        function {
          %6:
          %7: float = Load %0
          %8: float = FAdd %7 %7
          %9: bool = Load %1
          if %9 {
            %10:
            %11: float = FMul %7 %7
            %12: float = FNegate %7
            Store %2 %11
            %13: float = DPdx %8
            Store %3 %13
            loop {
              %14:
              %15: bool = Load %4
              if %15 then next else exit
              %16:
              Store %5 %12
              continue
            } continuing {
              %17:
              repeat
            }
            %18:
            exit
          }
          %19:
          Return
        }
    "#]]
    .assert_eq(&text);
}
