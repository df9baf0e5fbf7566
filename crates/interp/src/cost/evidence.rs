//! The evidence behind a cost, and the error bound that follows from it.

use std::iter::Sum;
use std::ops::{Add, AddAssign};

use mmbasic_cmm2::Time;

/// The source of a cost's value, from the strongest to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Evidence {
    /// Fitted to timings that were published for a real board.
    Board,
    /// Fitted to the running time of the real firmware on an emulated processor.
    Firmware,
    /// Not measured.
    Guess,
}

impl Evidence {
    pub const ALL: [Self; 3] = [Self::Board, Self::Firmware, Self::Guess];

    /// The name in reports and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Firmware => "firmware",
            Self::Guess => "guess",
        }
    }

    /// The error to allow for in a cost with this evidence, as a fraction of the cost.
    /// `docs/cost-model.md` derives the values.
    pub fn relative_error(self) -> f64 {
        match self {
            Self::Board => 0.10,
            Self::Firmware => 0.30,
            Self::Guess => 1.0,
        }
    }
}

/// An estimated busy time, divided by the evidence of the costs that it sums.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeByEvidence([Time; 3]);

impl TimeByEvidence {
    pub fn new(evidence: Evidence, time: Time) -> Self {
        let mut times = Self::default();
        times.0[evidence as usize] = time;
        times
    }

    /// Returns the part of the time that has this `evidence`.
    pub fn get(&self, evidence: Evidence) -> Time {
        self.0[evidence as usize]
    }

    pub fn total(&self) -> Time {
        self.0[0] + self.0[1] + self.0[2]
    }

    /// Returns the evidence that contributes most to the error bound, which is the mark for a row
    /// of a report. A zero time has `Evidence::Board`.
    pub fn dominant(&self) -> Evidence {
        let contribution = |evidence: &Evidence| self.scale_error(*evidence);
        Evidence::ALL.into_iter().rev().max_by_key(contribution).expect("ALL is not empty")
    }

    /// Returns the absolute error bound. The parts' errors are systematic, so they add linearly.
    pub fn error_bound(&self) -> Time {
        Time(Evidence::ALL.into_iter().map(|evidence| self.scale_error(evidence)).sum())
    }

    /// Returns the error bound as a fraction of the total, or a board's error for a zero total.
    pub fn relative_error(&self) -> f64 {
        match self.total().0 {
            0 => Evidence::Board.relative_error(),
            total => self.error_bound().0 as f64 / total as f64,
        }
    }

    fn scale_error(&self, evidence: Evidence) -> i64 {
        (self.get(evidence).0 as f64 * evidence.relative_error()).round() as i64
    }
}

impl Add for TimeByEvidence {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }
}

impl AddAssign for TimeByEvidence {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for TimeByEvidence {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn error_bound_is_the_weighted_sum_of_the_parts() {
        let times = TimeByEvidence::new(Evidence::Board, Time(8_000))
            + TimeByEvidence::new(Evidence::Firmware, Time(1_000))
            + TimeByEvidence::new(Evidence::Guess, Time(1_000));
        assert_eq!(times.error_bound(), Time(800 + 300 + 1_000));
        assert_eq!(times.relative_error(), 0.21);
        assert_eq!(times.dominant(), Evidence::Guess);
    }

    #[test]
    fn zero_time_has_board_evidence() {
        assert_eq!(TimeByEvidence::default().dominant(), Evidence::Board);
        assert_eq!(TimeByEvidence::default().relative_error(), 0.10);
    }
}
