//! Division by a constant, as a multiplication and a shift (Granlund and Montgomery, 1994).

#[derive(Clone, Copy)]
pub(super) struct Divisor {
    value: i64,
    reciprocal: u64,
    shift: u32,
}

impl Divisor {
    /// Returns `None` if `value` is less than 2.
    pub fn new(value: i64) -> Option<Self> {
        (value >= 2).then(|| {
            let shift = (value - 1).ilog2();
            let reciprocal = (1_u128 << (64 + shift)).div_ceil(value as u128) as u64;
            Self { value, reciprocal, shift }
        })
    }

    #[inline(always)]
    pub fn quotient(self, n: i64) -> i64 {
        let high = (u128::from(n.unsigned_abs()) * u128::from(self.reciprocal)) >> 64;
        let magnitude = (high as u64 >> self.shift) as i64;
        if n < 0 { -magnitude } else { magnitude }
    }

    #[inline(always)]
    pub fn remainder(self, n: i64) -> i64 {
        n - self.quotient(n) * self.value
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Divisor;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn matches_hardware_division(bits in 1..63_u32, offset in -1..2_i64, random: i64, n: i64) {
            for value in [(1 << bits) + offset, (random & i64::MAX) >> (bits - 1), i64::MAX] {
                let Some(divisor) = Divisor::new(value) else { continue };
                let last_multiple = i64::MAX / value * value;
                for n in [n, n >> bits, 0, value, last_multiple, last_multiple - 1, i64::MAX, i64::MIN] {
                    let actual = (divisor.quotient(n), divisor.remainder(n));
                    prop_assert_eq!(actual, (n / value, n % value));
                }
            }
        }
    }
}
