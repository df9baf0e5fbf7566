//! The points of a sweep at which one program overtakes another.

use super::verdict::Measurement;
use super::{Comparison, format_label};

pub struct Crossover {
    /// The indexes of the program that becomes the faster, and of the other.
    pub winner: usize,
    pub loser: usize,
    /// The indexes of the rounds before and after.
    pub rounds: [usize; 2],
    /// The interpolated value of the sweep, if those rounds' values are positive numbers.
    pub value: Option<f64>,
    /// Whether each program leads by more than the error somewhere on its side.
    pub is_significant: bool,
}

/// Two programs' measurements in one round.
struct Sample {
    round: usize,
    pair: [Measurement; 2],
}

impl Sample {
    /// The logarithm of the first program's time over the second's.
    fn log_ratio(&self) -> f64 {
        (self.pair[0].time.0.max(1) as f64 / self.pair[1].time.0.max(1) as f64).ln()
    }

    fn is_decisive(&self) -> bool {
        !self.pair[0].is_tied_with(self.pair[1])
    }
}

impl Comparison {
    /// Returns the crossovers of every pair of programs, in the order of the sweep.
    pub(super) fn find_crossovers(&self) -> Vec<Crossover> {
        let rankings: Vec<_> = self.rounds.iter().map(|round| self.rank(round).ok()).collect();
        let (program_count, mut crossovers) = (self.rounds[0].runs.len(), Vec::new());
        for (a, b) in (0..program_count).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let samples = rankings.iter().enumerate().filter_map(|(round, ranking)| {
                let measurements = &ranking.as_ref()?.measurements;
                Some(Sample { round, pair: [measurements[a], measurements[b]] })
            });
            let samples: Vec<_> = samples.filter(|sample| sample.log_ratio() != 0.0).collect();
            let leads: Vec<_> =
                samples.chunk_by(|x, y| (x.log_ratio() > 0.0) == (y.log_ratio() > 0.0)).collect();
            for sides in leads.windows(2) {
                let (before, after) = (&sides[0][sides[0].len() - 1], &sides[1][0]);
                let (winner, loser) = if after.log_ratio() > 0.0 { (b, a) } else { (a, b) };
                crossovers.push(Crossover {
                    winner,
                    loser,
                    rounds: [before.round, after.round],
                    value: self.interpolate(before, after),
                    is_significant: sides.iter().all(|side| side.iter().any(Sample::is_decisive)),
                });
            }
        }
        crossovers.sort_by_key(|crossover| crossover.rounds);
        crossovers
    }

    /// Returns the value at which the times are equal, if each follows a power law.
    fn interpolate(&self, before: &Sample, after: &Sample) -> Option<f64> {
        let [low, high] = [before, after].map(|sample| self.rounds[sample.round].parse_value());
        let weight = before.log_ratio() / (before.log_ratio() - after.log_ratio());
        Some(low? * (high? / low?).powf(weight))
    }

    /// Returns a sentence for each crossover, or one that says there is none. It returns nothing
    /// unless at least two rounds have a verdict.
    pub(super) fn describe_crossovers(&self) -> Vec<String> {
        let describe = |crossover: Crossover| {
            let [winner, loser] = [crossover.winner, crossover.loser].map(format_label);
            let [before, after] = crossover.rounds.map(|index| self.rounds[index].format_value());
            let value = crossover.value.map(|value| format!(", at about {}", format_value(value)));
            let caveat = match crossover.is_significant {
                true => "",
                false => " On one side the gap stays within the error.",
            };
            let value = value.unwrap_or_default();
            format!("{winner} overtakes {loser} between {before} and {after}{value}.{caveat}")
        };
        let mut sentences: Vec<_> = self.find_crossovers().into_iter().map(describe).collect();
        let ranked_count = self.rounds.iter().filter(|round| self.rank(round).is_ok()).count();
        if sentences.is_empty() && ranked_count > 1 {
            sentences.push("No crossover: the order is the same throughout the sweep.".to_owned());
        }
        sentences
    }
}

/// Formats a positive `value` to at least two significant digits.
pub fn format_value(value: f64) -> String {
    format!("{value:.*}", (1.0 - value.log10().floor()).max(0.0) as usize)
}
