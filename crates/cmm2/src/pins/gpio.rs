//! The processor's GPIO registers, which machine code accesses directly.
//!
//! They hold the electrical state of every pin, so SETPIN and PIN() see what a CSUB has written.

use super::{PULLED_UP, Pin, Pins, USABLE};
use crate::Time;

const FIRST_PORT_ADDRESS: u32 = 0x5802_0000;
const PORT_SIZE: u32 = 0x400;
/// Ports A to K.
const PORT_COUNT: usize = 11;

// The indexes of a port's registers. The others only keep what is written to them.
const MODE: usize = 0;
const PULL: usize = 3;
const INPUT: usize = 4;
const OUTPUT: usize = 5;
const SET_AND_RESET: usize = 6;
const REGISTER_COUNT: usize = 10;

/// The port and bit of each pin of `USABLE`.
#[rustfmt::skip]
const WIRING: [(u8, u8); USABLE.len()] = [
    (b'B', 9), (b'B', 8), (b'C', 1), (b'A', 2), (b'A', 3), (b'H', 14), (b'A', 6),
    (b'C', 2), (b'C', 3), (b'A', 0), (b'A', 15), (b'B', 5), (b'B', 4), (b'A', 7),
    (b'B', 3), (b'C', 4), (b'C', 5), (b'B', 7), (b'H', 11), (b'B', 0), (b'C', 7),
    (b'I', 8), (b'I', 3), (b'B', 14), (b'C', 6), (b'A', 1), (b'B', 15), (b'B', 13),
];

/// A pin's field of the mode register.
#[derive(Clone, Copy)]
pub enum Direction {
    Input = 0,
    Output = 1,
    Analogue = 3,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Port([u32; REGISTER_COUNT]);

impl Default for Port {
    /// Every pin is analogue, as after a reset.
    fn default() -> Self {
        Self(std::array::from_fn(|index| if index == MODE { u32::MAX } else { 0 }))
    }
}

pub(super) type Ports = [Port; PORT_COUNT];

impl Pin {
    /// Returns the index of the pin's port, and its bit.
    fn wiring(self) -> (usize, u8) {
        let (letter, bit) = WIRING[self.0];
        ((letter - b'A').into(), bit)
    }
}

/// Returns the indexes of the port and of the register at `address`.
fn decode_register(address: u32) -> Option<(usize, usize)> {
    let offset = address.checked_sub(FIRST_PORT_ADDRESS)?;
    let (port, register) = ((offset / PORT_SIZE) as usize, (offset % PORT_SIZE / 4) as usize);
    (port < PORT_COUNT && register < REGISTER_COUNT).then_some((port, register))
}

impl Pins {
    fn set_field(&mut self, pin: Pin, register: usize, width: u8, value: u32) {
        let (port, bit) = pin.wiring();
        let word = &mut self.ports[port].0[register];
        *word = *word & !(((1 << width) - 1) << (bit * width)) | value << (bit * width);
    }

    /// Configures `pin` electrically, without changing its SETPIN mode.
    pub fn set_direction(&mut self, pin: Pin, direction: Direction, pull_up: bool) {
        self.set_field(pin, MODE, 2, direction as u32);
        self.set_field(pin, PULL, 2, pull_up.into());
    }

    /// Returns the level that `pin` drives whenever it is an output.
    pub fn get_latch(&self, pin: Pin) -> bool {
        let (port, bit) = pin.wiring();
        self.ports[port].0[OUTPUT] >> bit & 1 != 0
    }

    pub fn set_latch(&mut self, pin: Pin, high: bool) {
        self.set_field(pin, OUTPUT, 1, high.into());
    }

    /// Returns whether `pin` is high, whatever its SETPIN mode.
    pub fn get_level(&self, pin: Pin, now: Time) -> bool {
        self.get_port_level(pin.wiring(), Some(pin), now)
    }

    fn get_port_level(&self, (port, bit): (usize, u8), pin: Option<Pin>, now: Time) -> bool {
        let Port(registers) = &self.ports[port];
        let (mode, pull) = (registers[MODE] >> (2 * bit) & 3, registers[PULL] >> (2 * bit) & 3);
        if mode == Direction::Output as u32 {
            let is_pulsing = pin.is_some_and(|pin| now < self.states[pin.0].pulse_end_time);
            (registers[OUTPUT] >> bit & 1 != 0) != is_pulsing
        } else {
            let has_resistor = pin.is_some_and(|pin| PULLED_UP.contains(&USABLE[pin.0]));
            mode == Direction::Input as u32 && (pull == 1 || has_resistor)
        }
    }

    /// Returns the register at `address`, or `None` if there is none.
    pub fn read_register(&self, address: u32, now: Time) -> Option<u32> {
        let (port, register) = decode_register(address)?;
        let get_level = |bit| {
            let pin = (0..USABLE.len()).map(Pin).find(|pin| pin.wiring() == (port, bit));
            u32::from(self.get_port_level((port, bit), pin, now)) << bit
        };
        Some(if register == INPUT {
            (0..16).map(get_level).sum()
        } else {
            self.ports[port].0[register]
        })
    }

    /// Writes `bytes` to all or part of the register at `address`. Returns `None` if there is none.
    pub fn write_register(&mut self, address: u32, bytes: &[u8]) -> Option<()> {
        let (port, register) = decode_register(address)?;
        let Port(registers) = &mut self.ports[port];
        let mut word = registers[register].to_le_bytes();
        word[address as usize % 4..].get_mut(..bytes.len())?.copy_from_slice(bytes);
        match (register, u32::from_le_bytes(word)) {
            (SET_AND_RESET, bits) => {
                registers[OUTPUT] = (registers[OUTPUT] & !(bits >> 16) | bits) & 0xFFFF
            }
            (_, value) => registers[register] = value,
        }
        Some(())
    }
}
