//! Compares the core with Unicorn, through the output of `tests/thumb/generate_vectors.py`.
//!
//! A `state` line has r0 to r14, APSR, FPSCR and d0 to d15. A case is
//!
//! ```text
//! KEYWORD STATE_INDEX OFFSET HALFWORD... : PC REGISTER_INDEX=VALUE... @ADDRESS=BYTES...
//! ```
//!
//! Its code is at `OFFSET` from `CODE_ADDRESS`, and runs until an undefined instruction or an address
//! without code, at `PC`. The result is `fault` instead if an access or a branch fails. A `defined`
//! case must match. An `arbitrary` one may be refused, because Unicorn executes many unpredictable
//! encodings.

use std::collections::BTreeMap;

use mmbasic_thumb::{CodeCache, Cpu, Fault, PC, Stop};

use crate::support::{CODE_ADDRESS, DATA_SIZE, TestBus, get_initial_byte};

fn parse_hex(text: &str) -> u64 {
    u64::from_str_radix(text, 16).unwrap()
}

fn set_registers(cpu: &mut Cpu, values: &[u64]) {
    (0..15).for_each(|index| cpu.set(index, values[usize::from(index)] as u32));
    cpu.set_apsr(values[15] as u32);
    cpu.set_fpscr(values[16] as u32);
    (0..16).for_each(|number| cpu.set_double(number, values[17 + usize::from(number)]));
}

fn get_registers(cpu: &Cpu) -> impl Iterator<Item = u64> {
    let words = (0..15).map(|index| cpu.get(index)).chain([cpu.apsr(), cpu.fpscr()]);
    words.map(u64::from).chain((0..16).map(|number| cpu.get_double(number)))
}

/// Returns the changed bytes of each 1,024, in the notation of the vectors.
fn format_stores(bus: &TestBus) -> Vec<String> {
    let mut ranges = BTreeMap::new();
    for (&address, &byte) in bus.stored_bytes.range(..DATA_SIZE) {
        if byte != get_initial_byte(address) {
            ranges.entry(address / 1024).or_insert((address, address)).1 = address;
        }
    }
    let format_byte = |address| {
        format!("{:02x}", bus.stored_bytes.get(&address).unwrap_or(&get_initial_byte(address)))
    };
    let format_range = |(first, last): (u32, u32)| {
        format!("@{first:x}={}", (first..=last).map(format_byte).collect::<String>())
    };
    ranges.into_values().map(format_range).collect()
}

/// Returns how `halfwords` stop, the result in the notation of the vectors, and the number of
/// instructions executed.
fn run_case(state: &[u64], address: u32, halfwords: &[u16]) -> (Stop, String, u64) {
    let mut bus = TestBus::default();
    let mut cpu = bus.load_code(address, halfwords);
    set_registers(&mut cpu, state);
    let (stop, count) = CodeCache::new(|_| 1).run(&mut cpu, &mut bus, 1000);
    if !matches!(stop, Stop::NoCode | Stop::Fault(Fault::Undefined)) {
        return (stop, "fault".into(), 0);
    }
    let changes = get_registers(&cpu).enumerate().filter(|&(index, value)| value != state[index]);
    let mut parts = vec![format!("{:x}", cpu.get(PC))];
    parts.extend(changes.map(|(index, value)| format!("{index}={value:x}")));
    parts.extend(format_stores(&bus));
    (stop, parts.join(" "), count - u64::from(stop != Stop::NoCode))
}

#[test]
#[allow(clippy::disallowed_methods, reason = "a large set of vectors is a host file")]
fn results_match_unicorn() {
    let text = match std::env::var_os("THUMB_VECTORS") {
        Some(path) => std::fs::read_to_string(path).unwrap(),
        None => include_str!("vectors.txt").into(),
    };
    let (mut states, mut differences) = (Vec::<Vec<u64>>::new(), Vec::new());
    let (mut instruction_count, mut unaligned_count, mut refused_count) = (0, 0, 0);
    for line in text.lines() {
        let Some((case, expected)) = line.split_once(" : ") else {
            states.push(line.split(' ').skip(1).map(parse_hex).collect());
            continue;
        };
        let fields: Vec<_> = case.split(' ').collect();
        let state = &states[fields[1].parse::<usize>().unwrap()];
        let address = CODE_ADDRESS + parse_hex(fields[2]) as u32;
        let halfwords: Vec<_> = fields[3..].iter().map(|field| parse_hex(field) as u16).collect();
        match run_case(state, address, &halfwords) {
            (_, actual, count) if actual == expected => instruction_count += count,
            // Unicorn does not check the alignment that a Cortex-M7 requires.
            (Stop::Fault(Fault::Unaligned(address)), ..) if address % 4 != 0 => {
                unaligned_count += 1
            }
            (Stop::Fault(Fault::Undefined), _, 0) if fields[0] == "arbitrary" => refused_count += 1,
            (_, actual, _) => differences.push(format!("{line}\n    actual: {actual}")),
        }
    }
    println!(
        "{instruction_count} instructions match; not compared: {unaligned_count} unaligned accesses \
         and {refused_count} refused encodings"
    );
    assert!(
        differences.is_empty(),
        "{} differences:\n{}",
        differences.len(),
        differences.join("\n")
    );
    assert!(instruction_count > 2_000);
}
