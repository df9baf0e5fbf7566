//! The two hardware generations.

/// The emulated Colour Maximite 2 model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Board {
    /// The first generation: 400 MHz and 8 MB of SDRAM.
    G1,
    /// The second generation: 480 MHz and 32 MB of SDRAM.
    #[default]
    G2,
}

impl Board {
    /// The processor's clock rate.
    pub const fn megahertz(self) -> i64 {
        match self {
            Self::G1 => 400,
            Self::G2 => 480,
        }
    }

    /// The value of `MM.DEVICE$`.
    pub const fn device_name(self) -> &'static str {
        match self {
            Self::G1 => "Colour Maximite 2",
            Self::G2 => "Colour Maximite 2 G2",
        }
    }
}
