//! Fast conversion from floats to integers.
//!
//! Most BASIC variables are floats, so every subscript, coordinate and MOD operand is converted.
//! Rust's `as` saturates, which takes a dozen instructions, and `floor` is a library call on
//! baseline x86-64. Adding the magic number [`ROUNDING_BIAS`] converts any float whose magnitude is
//! below [`MAX_FAST_MAGNITUDE`].

use std::hint::cold_path;

use crate::error::Trap;

/// Adding this to a float leaves the nearest integer in the low bits of the sum.
const ROUNDING_BIAS: f64 = (3_u64 << 51) as f64;
/// The exclusive limit of the magnitudes that adding `ROUNDING_BIAS` converts correctly.
const MAX_FAST_MAGNITUDE: f64 = (1_u64 << 51) as f64;

/// Returns `round(x) + ROUNDING_BIAS.to_bits()` for `|x| < 2^51`. For other `x` the result fails
/// every bounds check. Setting the lowest bit of `x` first rounds ties away from zero.
#[inline(always)]
pub fn round_biased(x: f64) -> u64 {
    (f64::from_bits(x.to_bits() | 1) + ROUNDING_BIAS).to_bits()
}

/// Converts `offset` to an index. Where `usize` has 32 bits, a larger `offset` saturates, and so
/// fails every bounds check.
#[inline(always)]
pub fn to_index(offset: u64) -> usize {
    usize::try_from(offset).unwrap_or(usize::MAX)
}

/// Converts `x` to an integer as the firmware does: to nearest, with ties away from zero.
#[inline]
pub fn round(x: f64) -> Result<i64, Trap> {
    // The firmware adds 0.5 and truncates, which also rounds this value up to 1.
    const ALMOST_HALF: f64 = 0.5_f64.next_down();
    let magnitude_bits = x.abs().to_bits();
    if magnitude_bits < MAX_FAST_MAGNITUDE.to_bits() && magnitude_bits != ALMOST_HALF.to_bits() {
        return Ok(round_biased(x) as i64 - ROUNDING_BIAS.to_bits() as i64);
    }
    cold_path();
    round_by_adding_half(x)
}

#[inline]
fn round_by_adding_half(x: f64) -> Result<i64, Trap> {
    const LIMIT: f64 = i64::MAX as f64;
    if x.abs() > LIMIT { Err(Trap::NumberTooLarge) } else { Ok((x + 0.5_f64.copysign(x)) as i64) }
}

/// Returns the result of converting `n` to a float and back to an integer.
#[inline]
pub fn round_trip_through_float(n: i64) -> Result<i64, Trap> {
    if n.unsigned_abs() < MAX_FAST_MAGNITUDE as u64 {
        Ok(n)
    } else {
        round_by_adding_half(n as f64)
    }
}

/// Returns the greatest integer that is not above `x`, saturating at the limits of `i64`.
#[inline]
pub fn floor(x: f64) -> i64 {
    if x.abs() < MAX_FAST_MAGNITUDE {
        let nearest = x + ROUNDING_BIAS;
        nearest.to_bits() as i64
            - ROUNDING_BIAS.to_bits() as i64
            - i64::from(nearest - ROUNDING_BIAS > x)
    } else {
        cold_path();
        x.floor() as i64
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn fast_paths_match_the_reference_conversions(n: i64, any in prop::num::f64::ANY) {
            let halves = (0..64).flat_map(|shift| [n >> shift, 1 << shift, -1 << shift].map(|n| n as f64 / 2.0));
            for x in halves.chain([any, f64::NAN]).flat_map(|x| [x.next_down(), x, x.next_up()]) {
                prop_assert_eq!(round(x).ok(), round_by_adding_half(x).ok(), "{}", x);
                prop_assert_eq!(floor(x), x.floor() as i64, "{}", x);
            }
            for n in (0..64).map(|shift| n >> shift) {
                prop_assert_eq!(round_trip_through_float(n).ok(), round_by_adding_half(n as f64).ok());
            }
        }
    }
}
