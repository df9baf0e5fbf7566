//! The state of the buses and converters, to which no device is connected.

use crate::{BasicError, Result, Time};

/// One bus or converter, which has to be opened before use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bus {
    open: bool,
}

impl Bus {
    pub fn is_open(self) -> bool {
        self.open
    }

    /// Opens the bus, or fails with the firmware's `error_message` if it already is.
    pub fn open(&mut self, error_message: &'static str) -> Result<()> {
        if std::mem::replace(&mut self.open, true) {
            Err(BasicError::new(error_message))
        } else {
            Ok(())
        }
    }

    pub fn close(&mut self) {
        self.open = false;
    }

    pub fn check_open(self) -> Result<()> {
        if self.open { Ok(()) } else { Err(BasicError::new("Not open")) }
    }
}

#[derive(Debug, Default)]
pub struct Buses {
    pub i2c: [Bus; 3],
    /// `MM.I2C`: whether the last transfer was not acknowledged. No transfer ever is.
    pub i2c_failed: bool,
    pub spi: [Bus; 2],
    pub adc: Bus,
    /// The time between the ADC's samples.
    pub adc_period: Time,
    pub dac_volts: [f64; 2],
    pub infrared: Bus,
}
