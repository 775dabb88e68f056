use expect_test::expect;
use spirv::{Op, StorageClass};

use crate::ir::Operand::Ref;
use crate::ir::fixture::{cleaned, keep, unknown, when};
use crate::ir::{Builder, CleanUp, Flags, Id, MemoryModel, Opened, state_coherence};
use crate::types::Scalar::{self, Bool, F32, U32};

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
        let Opened { construct, entry: before } = ir.open_loop(merge, continuing, 0);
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

/// `do { … } while (…)`. `body` gets the labels of the block before the loop and of the one that repeats it, and gives
/// the condition.
fn repeat(ir: &mut Builder, body: impl FnOnce(&mut Builder, Id, Id) -> Id) {
    let merge = ir.label();
    let continuing = ir.label();
    let Opened { construct, entry: before } = ir.open_loop(merge, continuing, 0);
    let header = ir.here();
    let goes_on = body(ir, before, continuing);
    ir.jump(continuing, construct);
    ir.begin_arm(continuing);
    ir.jump_if(goes_on, header, merge);
    ir.close(true);
}

/// A value that differs between invocations.
fn input(ir: &mut Builder, scalar: Scalar) -> Id {
    let ty = ir.numeric(scalar, 1);
    let variable = ir.variable(StorageClass::Input, ty, None);
    ir.pure(Op::Load, ty, &[Ref(variable)])
}

/// Writes to one of an array of buffers.
fn write_buffer(ir: &mut Builder, index: Id) {
    let zero = ir.uint(0);
    let word = ir.type_of(zero);
    let block = ir.intern(Op::TypeStruct, &[Ref(word)]);
    let array = ir.array(block, Some(4), None);
    let buffers = ir.variable(StorageClass::StorageBuffer, array, None);
    let pointer_type = ir.pointer(StorageClass::StorageBuffer, word);
    let pointer = ir.pure(Op::AccessChain, pointer_type, &[Ref(buffers), Ref(index), Ref(zero)]);
    ir.store(pointer, zero);
}

#[test]
fn precision_spreads_to_the_branch_that_chooses_a_value() {
    let text = cleaned(CleanUp::default(), |ir| {
        let x = unknown(ir, F32, 1);
        let mut last_read = x;
        repeat(ir, |ir, _, _| {
            last_read = unknown(ir, F32, 1);
            let square = ir.binary(Op::FMul, x, x);
            let sum = ir.binary(Op::FAdd, x, x);
            keep(ir, sum);
            ir.binary(Op::FOrdLessThan, last_read, square)
        });
        let precise = ir.unary(Op::FNegate, last_read);
        ir.set_flag(precise, Flags::PRECISE);
        keep(ir, precise);
    });
    expect![[r#"
        %0: ptr<Private, float> = Variable
        %1: ptr<Private, float> = Variable
        %2: ptr<Workgroup, float> = Variable
        %3: ptr<Workgroup, float> = Variable
        function {
          %4:
          %5: float = Load %0
          loop {
            %6:
            %7: float = Load %1
            %8: float = FMul %5 %5 [NoContraction]
            %9: float = FAdd %5 %5
            Store %2 %9
            %10: bool = FOrdLessThan %7 %8
            continue
          } continuing {
            %11:
            if %10 then repeat else exit
          }
          %12:
          %13: float = FNegate %7 [NoContraction]
          Store %3 %13
          Return
        }
    "#]]
    .assert_eq(&text);
}

#[test]
fn non_uniformity_spreads_along_a_back_edge() {
    let text = cleaned(CleanUp::default(), |ir| {
        let own = input(ir, U32);
        let marked = ir.pure(Op::CopyObject, ir.type_of(own), &[Ref(own)]);
        ir.set_flag(marked, Flags::NON_UNIFORM);
        repeat(ir, |ir, before, continuing| {
            let zero = ir.uint(0);
            let index = ir.phi(ir.type_of(zero), &[(zero, before), (marked, continuing)]);
            write_buffer(ir, index);
            unknown(ir, Bool, 1)
        });
    });
    expect![[r#"
        %0: ptr<Input, uint> = Variable
        %1: ptr<StorageBuffer, array<{uint}, 4>> = Variable
        %2: ptr<Private, bool> = Variable
        function {
          %3:
          %4: uint = Load %0
          %5: uint = CopyObject %4 [NonUniform]
          loop {
            %6:
            %7: uint = Phi 0u %3 %5 %8 [NonUniform]
            %9: ptr<StorageBuffer, uint> = AccessChain %1 %7 0u [NonUniform]
            Store %9 0u
            %10: bool = Load %2
            continue
          } continuing {
            %8:
            if %10 then repeat else exit
          }
          %11:
          Return
        }
    "#]]
    .assert_eq(&text);
}

#[test]
fn only_a_varying_choice_of_the_compilers_is_non_uniform() {
    let text = cleaned(CleanUp::default(), |ir| {
        let varying = input(ir, Bool);
        let uniform = unknown(ir, Bool, 1);
        let zero = ir.uint(0);
        let choices =
            [(varying, Flags::CHOOSES_DESCRIPTOR), (uniform, Flags::CHOOSES_DESCRIPTOR), (varying, Flags::NONE)];
        for (number, (condition, flags)) in (1..).zip(choices) {
            let other = ir.uint(number);
            let index = ir.select(condition, other, zero);
            ir.set_flag(index, flags);
            write_buffer(ir, index);
        }
    });
    expect![[r#"
        %0: ptr<Input, bool> = Variable
        %1: ptr<Private, bool> = Variable
        %2: ptr<StorageBuffer, array<{uint}, 4>> = Variable
        %3: ptr<StorageBuffer, array<{uint}, 4>> = Variable
        %4: ptr<StorageBuffer, array<{uint}, 4>> = Variable
        function {
          %5:
          %6: bool = Load %0
          %7: bool = Load %1
          %8: uint = Select %6 1u 0u [NonUniform]
          %9: ptr<StorageBuffer, uint> = AccessChain %2 %8 0u [NonUniform]
          Store %9 0u
          %10: uint = Select %7 2u 0u
          %11: ptr<StorageBuffer, uint> = AccessChain %3 %10 0u
          Store %11 0u
          %12: uint = Select %6 3u 0u
          %13: ptr<StorageBuffer, uint> = AccessChain %4 %12 0u
          Store %13 0u
          Return
        }
    "#]]
    .assert_eq(&text);
}

fn wait_on_a_coherent_word(ir: &mut Builder, model: MemoryModel) {
    let word = ir.numeric(U32, 1);
    let variable = ir.variable(StorageClass::StorageBuffer, word, None);
    repeat(ir, |ir, _, _| {
        let read = ir.ordered(Op::Load, word, &[Ref(variable)]);
        ir.with_number(Op::IEqual, read, 0.0)
    });
    ir.set_flag(variable, Flags::WRITABLE | Flags::COHERENT);
    state_coherence(ir, model);
}

#[test]
fn a_loop_that_waits_on_coherent_memory_stays() {
    expect![[r#"
        %0: ptr<StorageBuffer, uint> = Variable [Coherent]
        function {
          %1:
          loop {
            %2:
            %3: uint = Load %0
            %4: bool = IEqual %3 0u
            continue
          } continuing {
            %5:
            if %4 then repeat else exit
          }
          %6:
          Return
        }
    "#]]
    .assert_eq(&cleaned(CleanUp::default(), |ir| wait_on_a_coherent_word(ir, MemoryModel::Glsl)));
}

#[test]
fn in_vulkans_memory_model_the_read_states_its_scope() {
    expect![[r#"
        %0: ptr<StorageBuffer, uint> = Variable
        function {
          %1:
          loop {
            %2:
            %3: uint = Load %0 #48 5u
            %4: bool = IEqual %3 0u
            continue
          } continuing {
            %5:
            if %4 then repeat else exit
          }
          %6:
          Return
        }
    "#]]
    .assert_eq(&cleaned(CleanUp::default(), |ir| wait_on_a_coherent_word(ir, MemoryModel::Vulkan)));
}
