//! Budgets, faults and the invalidation of cached code. Expected values are calculated by hand.

use mmbasic_thumb::{CodeCache, Fault, PC, Stop, describe_instruction};

use crate::support::{CODE_ADDRESS, TestBus};

const END: Stop = Stop::Fault(Fault::Undefined);

/// `movs r0, #0; 1: adds r0, #3; subs r1, #1; bne 1b`
const COUNTING_LOOP: [u16; 4] = [0x2000, 0x3003, 0x3901, 0xD1FC];

#[test]
fn a_run_resumes_after_each_budget_with_the_same_result_and_cycles() {
    for budget in [0, 1, 7, 100, u64::MAX] {
        let (mut bus, mut cache) = (TestBus::default(), CodeCache::new(|_| 2));
        let mut cpu = bus.load_code(CODE_ADDRESS, &COUNTING_LOOP);
        cpu.set(1, 50);
        let mut total_cycles = 0;
        loop {
            let (stop, cycles) = cache.run(&mut cpu, &mut bus, budget);
            assert!(cycles <= budget.saturating_add(8));
            total_cycles += cycles;
            if stop != Stop::OutOfCycles {
                break;
            }
        }
        assert_eq!((cpu.get(0), total_cycles), (150, 2 * (1 + 3 * 50 + 1)));
    }
}

#[test]
fn every_kind_of_endless_loop_spends_its_budget() {
    // `b .`, `bl .`, `bx r0` and `mov pc, r0`.
    for code in [&[0xE7FE][..], &[0xF7FF, 0xFFFE], &[0x4700], &[0x4687]] {
        let mut bus = TestBus::default();
        let mut cpu = bus.load_code(CODE_ADDRESS, code);
        cpu.set(0, CODE_ADDRESS | 1);
        assert_eq!(CodeCache::new(|_| 0).run(&mut cpu, &mut bus, 500), (Stop::OutOfCycles, 500));
    }
}

#[test]
fn a_store_to_code_takes_effect_at_the_next_branch() {
    // `1: adds r0, #3; strh r2, [r3]; subs r1, #1; bne 1b`, where r2 is `adds r0, #100`.
    let mut bus = TestBus { is_code_writable: true, ..TestBus::default() };
    let mut cpu = bus.load_code(CODE_ADDRESS, &[0x3003, 0x801A, 0x3901, 0xD1FB]);
    [0, 3, 0x3064, CODE_ADDRESS]
        .into_iter()
        .zip(0..)
        .for_each(|(value, index)| cpu.set(index, value));
    assert_eq!(CodeCache::new(|_| 1).run(&mut cpu, &mut bus, 1000).0, END);
    assert_eq!(cpu.get(0), 203);
}

#[test]
fn revalidation_finds_code_that_changed_between_runs() {
    let (mut bus, mut cache) = (TestBus::default(), CodeCache::new(|_| 1));
    for value in [1, 2] {
        // `movs r0, #value`
        let mut cpu = bus.load_code(CODE_ADDRESS, &[0x2000 | value]);
        cache.revalidate(&mut bus);
        assert_eq!((cache.run(&mut cpu, &mut bus, 1000).0, cpu.get(0)), (END, value.into()));
    }
}

#[test]
fn a_branch_may_enter_between_two_fused_instructions() {
    // `cmp r0, #0; 1: bne 2f; movs r0, #7; b 1b; 2:`
    let mut bus = TestBus::default();
    let mut cpu = bus.load_code(CODE_ADDRESS, &[0x2800, 0xD101, 0x2007, 0xE7FC]);
    assert_eq!(CodeCache::new(|_| 1).run(&mut cpu, &mut bus, 1000), (END, 6));
    assert_eq!((cpu.get(0), cpu.get(PC)), (7, CODE_ADDRESS + 8));
}

#[test]
fn a_fault_identifies_its_instruction_and_address() {
    for (code, r0, fault, description) in [
        (&[0x6801][..], 0x9000_0000, Fault::Read(0x9000_0000), "LDR (6801)"),
        (&[0x7041], 0x9000_0000, Fault::Write(0x9000_0001), "STRB (7041)"),
        (&[0xE9D0, 0x2300], 0x102, Fault::Unaligned(0x102), "LDRD (E9D0 2300)"),
        (&[0x4780], 0, Fault::ArmState(0), "BLX (4780)"),
        (&[0xDF01], 0, Fault::Undefined, "DF01"),
    ] {
        let mut bus = TestBus::default();
        let mut cpu = bus.load_code(CODE_ADDRESS, &[&[0xBF00], code].concat());
        cpu.set(0, r0);
        assert_eq!(CodeCache::new(|_| 1).run(&mut cpu, &mut bus, 1000).0, Stop::Fault(fault));
        assert_eq!(cpu.get(PC), CODE_ADDRESS + 2);
        assert_eq!(describe_instruction(&mut bus, cpu.get(PC)).unwrap(), description);
    }
}
