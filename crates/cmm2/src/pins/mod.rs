//! The 40-way header and the buses on it, as on a board with nothing wired.
//!
//! Games probe these for joysticks, so an input must read as idle and misuse must fail with the
//! firmware's message. A floating input has no defined level; here it reads low.

mod buses;
mod gpio;

pub use buses::{Bus, Buses};
pub use gpio::Direction;

use crate::{BasicError, Result, Time};

/// The header pins that reach the processor.
const USABLE: [u8; 28] = [
    3, 5, 7, 8, 10, 11, 12, 13, 15, 16, 18, 19, 21, 22, 23, 24, 26, 27, 28, 29, 31, 32, 33, 35, 36,
    37, 38, 40,
];
/// The pins that reach an analogue-to-digital converter.
const ANALOGUE: [u8; 12] = [7, 8, 10, 12, 13, 15, 16, 22, 24, 26, 29, 37];
/// The pins that can count pulses.
const COUNTING: [u8; 5] = [7, 13, 15, 18, 24];
/// The I2C pins, which the board pulls up.
const PULLED_UP: [u8; 4] = [3, 5, 27, 28];

/// A usable pin of the header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pin(usize);

impl Pin {
    pub fn new(number: i64) -> Result<Self> {
        let index = USABLE.iter().position(|&usable| i64::from(usable) == number);
        index.map(Self).ok_or_else(|| BasicError::new("Invalid pin"))
    }

    /// Returns whether the pin is wired for `mode`.
    pub fn supports(self, mode: PinMode) -> bool {
        match mode {
            PinMode::Analogue => ANALOGUE.contains(&USABLE[self.0]),
            PinMode::Counter => COUNTING.contains(&USABLE[self.0]),
            PinMode::Off | PinMode::Input { .. } | PinMode::Output => true,
        }
    }
}

/// A pin's SETPIN configuration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PinMode {
    #[default]
    Off,
    /// A digital or interrupt input.
    Input {
        pull_up: bool,
    },
    Output,
    Analogue,
    /// A count, frequency or period input.
    Counter,
}

#[derive(Clone, Copy, Debug, Default)]
struct PinState {
    mode: PinMode,
    /// The output is inverted until this time.
    pulse_end_time: Time,
}

#[derive(Debug, Default)]
pub struct Pins {
    pub buses: Buses,
    states: [PinState; USABLE.len()],
    ports: gpio::Ports,
}

impl Pins {
    pub fn mode(&self, pin: Pin) -> PinMode {
        self.states[pin.0].mode
    }

    pub fn set_mode(&mut self, pin: Pin, mode: PinMode) {
        self.states[pin.0].mode = mode;
        let direction = match mode {
            PinMode::Input { .. } | PinMode::Counter => Direction::Input,
            PinMode::Output => Direction::Output,
            PinMode::Off | PinMode::Analogue => Direction::Analogue,
        };
        self.set_direction(pin, direction, mode == PinMode::Input { pull_up: true });
    }

    /// Whether the pin reads high. Analogue and counting inputs read low.
    pub fn read(&self, pin: Pin, now: Time) -> Result<bool> {
        match self.mode(pin) {
            PinMode::Off => Err(BasicError::new("Pin is not an input")),
            PinMode::Input { .. } | PinMode::Output => Ok(self.get_level(pin, now)),
            PinMode::Analogue | PinMode::Counter => Ok(false),
        }
    }

    /// Sets an output, or the level that a pin will have once it is made one.
    pub fn write(&mut self, pin: Pin, high: bool) -> Result<()> {
        match self.mode(pin) {
            PinMode::Off | PinMode::Output => self.set_latch(pin, high),
            // Writing to a counter zeroes it.
            PinMode::Counter => {}
            PinMode::Input { .. } | PinMode::Analogue => return Err(not_an_output()),
        }
        Ok(())
    }

    /// Inverts an output until `end_time`.
    pub fn pulse(&mut self, pin: Pin, end_time: Time) -> Result<()> {
        let state = &mut self.states[pin.0];
        if state.mode != PinMode::Output {
            return Err(not_an_output());
        }
        state.pulse_end_time = end_time;
        Ok(())
    }

    /// Packs digital inputs into a number, the first pin in bit 0.
    pub fn read_port(&self, numbers: &[i64], now: Time) -> Result<i64> {
        numbers.iter().rev().try_fold(0, |bits, &number| match Pin::new(number) {
            Ok(pin) if matches!(self.mode(pin), PinMode::Input { .. }) => {
                Ok(bits << 1 | i64::from(self.read(pin, now)?))
            }
            _ => Err(BasicError::new("Invalid input pin")),
        })
    }

    /// Sets outputs from a number, the first pin from bit 0.
    pub fn write_port(&mut self, numbers: &[i64], mut bits: i64) -> Result<()> {
        for &number in numbers {
            match Pin::new(number) {
                Ok(pin) if self.mode(pin) == PinMode::Output => self.write(pin, bits & 1 == 1)?,
                _ => return Err(BasicError::new("Invalid output pin")),
            }
            bits >>= 1;
        }
        Ok(())
    }

    /// The value of `MM.INFO(PIN number)`.
    pub fn usage(&self, number: i64) -> &'static str {
        match Pin::new(number).map(|pin| self.mode(pin)) {
            Err(_) => "Invalid",
            Ok(PinMode::Off) => "Unused",
            Ok(_) => "In Use",
        }
    }
}

fn not_an_output() -> BasicError {
    BasicError::new("Pin is not an output")
}
