//! The basic numeric functions, RND and BOUND.

use mmbasic_interp::builtin::rounding::round;
use mmbasic_interp::builtin::{
    Arithmetic, BindResult, BoundExpr, DirectOrBoxed, Evaluate, Node, Number, Trap,
    with_direct_or_boxed,
};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::prelude::*;

const SECTION: &str = "Numbers";

#[inline]
fn compute_dynamic_abs(value: Value) -> Result<Value> {
    Ok(match value {
        Value::Integer(n) => Value::Integer(n.wrapping_abs()),
        other => Value::Float(other.to_float()?.abs()),
    })
}

/// Binds MAX if `IS_MAX`, and otherwise MIN.
fn bind_extremum<const IS_MAX: bool>(arguments: &mut Arguments) -> BindResult<BoundExpr> {
    arguments.check_count(1..=32)?;
    let (count, span) = (arguments.remaining.len(), arguments.span);
    let numbers =
        (0..count).map(|_| arguments.bind_expression()).collect::<BindResult<Vec<_>>>()?;
    Ok(if numbers.iter().all(|(number, _)| number.is_integer()) {
        // Conversion to float is monotonic, so only the result needs converting.
        let integers = numbers.into_iter().map(|(n, span)| n.into_integer_operand(span));
        BoundExpr::Float(BoundExpr::Integer(fold_extremum::<_, IS_MAX>(integers)).into_float(span))
    } else {
        BoundExpr::Float(fold_extremum::<_, IS_MAX>(
            numbers.into_iter().map(|(x, span)| x.into_float_operand(span)),
        ))
    })
}

fn fold_extremum<T: Arithmetic + PartialOrd, const IS_MAX: bool>(
    mut numbers: impl Iterator<Item = DirectOrBoxed<T>>,
) -> Number<T> {
    let first = numbers.next().expect("the arguments have been counted");
    numbers
        .fold(first, |best, next| {
            with_direct_or_boxed!(best, |best| with_direct_or_boxed!(next, |next| {
                DirectOrBoxed::Node(Node::new(move |vm| {
                    let (best, next): (T, T) = (best.eval(vm)?, next.eval(vm)?);
                    Ok(if (IS_MAX && next > best) || (!IS_MAX && next < best) {
                        next
                    } else {
                        best
                    })
                }))
            }))
        })
        .into()
}

fn check_unit_range(x: f64) -> Result<f64> {
    if x.abs() > 1.0 {
        fail!("Number out of bounds");
    }
    Ok(x)
}

builtins!(
    /// Returns the absolute value of `number`. An integer stays an integer.
    ///
    ///     PRINT ABS(-7)  ' Prints 7
    #[function("ABS(number)")]
    #[parameters(number: Value)]
    fn bind_abs(arguments: &mut Arguments) -> BindResult<BoundExpr> {
        Ok(match arguments.bind_expression()? {
            (BoundExpr::Float(x), _) => BoundExpr::Float(x.abs()),
            (n, span) if n.is_integer() => {
                with_direct_or_boxed!(n.into_integer_operand(span), |n| {
                    BoundExpr::Integer(Number::from_fn(move |vm| n.eval(vm).map(i64::wrapping_abs)))
                })
            }
            (other, span) => {
                let value = other.into_value();
                BoundExpr::Dynamic(Node::new(move |vm| {
                    let result = compute_dynamic_abs(value.eval(vm)?);
                    vm.raise_if_error(result, span)
                }))
            }
        })
    }

    /// Returns the greatest integer that is not above `number`.
    ///
    ///     PRINT INT(2.9)   ' Prints 2
    ///     PRINT INT(-2.5)  ' Prints -3
    #[function("INT(number)")]
    #[parameters(number: f64)]
    fn bind_round_down(arguments: &mut Arguments) -> BindResult<BoundExpr> {
        Ok(BoundExpr::Integer(arguments.bind_float()?.floor()))
    }

    /// Returns `number` truncated towards zero, as an integer.
    ///
    ///     PRINT FIX(-2.5)  ' Prints -2
    #[function("FIX(number)")]
    fn truncate_float(number: f64) -> i64 {
        number as i64
    }

    /// Returns `number` rounded to the nearest integer, with halves away from zero.
    ///
    ///     PRINT CINT(2.5)  ' Prints 3
    #[function("CINT(number)")]
    fn round_to_integer(number: i64) -> i64 {
        number
    }

    /// Returns -1, 0 or 1 as `number` is negative, zero or positive.
    ///
    ///     PRINT SGN(-0.2)  ' Prints -1
    #[function("SGN(number)")]
    fn get_sign(number: f64) -> i64 {
        i64::from(number > 0.0) - i64::from(number < 0.0)
    }

    /// Returns the greatest `number` of up to 32, always as a float.
    ///
    ///     PRINT MAX(3, 9, 4)  ' Prints 9
    #[function("MAX(number, ...)")]
    #[parameters(number: f64, others: Rest<f64>)]
    fn bind_max(arguments: &mut Arguments) -> BindResult<BoundExpr> {
        bind_extremum::<true>(arguments)
    }

    /// Returns the least `number` of up to 32, always as a float.
    ///
    ///     PRINT MIN(3, 9, 4)  ' Prints 3
    #[function("MIN(number, ...)")]
    #[parameters(number: f64, others: Rest<f64>)]
    fn bind_min(arguments: &mut Arguments) -> BindResult<BoundExpr> {
        bind_extremum::<false>(arguments)
    }

    /// Returns the square root of `number`, which must not be negative.
    ///
    ///     PRINT SQR(3 ^ 2 + 4 ^ 2)  ' Prints 5
    #[function("SQR(number)")]
    fn sqrt(number: f64) -> Result<f64> {
        if number < 0.0 {
            fail!("Negative argument");
        }
        Ok(number.sqrt())
    }

    /// Returns the natural logarithm of `number`, which must be positive.
    #[function("LOG(number)")]
    fn log(number: f64) -> Result<f64> {
        match number {
            0.0 => Err(Trap::DivideByZero.into()),
            ..0.0 => fail!("Negative argument"),
            _ => Ok(libm::log(number)),
        }
    }

    /// Returns e raised to the power of `number`.
    #[function("EXP(number)")]
    fn exp(number: f64) -> f64 {
        libm::exp(number)
    }

    /// Returns the sine of `angle`, which is in radians unless OPTION ANGLE DEGREES is in effect.
    ///
    ///     PRINT SIN(PI / 2)  ' Prints 1
    #[function("SIN(angle)")]
    fn sin(vm: &mut Vm, angle: f64) -> f64 {
        libm::sin(vm.program.options.to_radians(angle))
    }

    /// Returns the cosine of `angle`, which is in radians unless OPTION ANGLE DEGREES is in effect.
    ///
    ///     PRINT COS(PI)  ' Prints -1
    #[function("COS(angle)")]
    fn cos(vm: &mut Vm, angle: f64) -> f64 {
        libm::cos(vm.program.options.to_radians(angle))
    }

    /// Returns the tangent of `angle`, which is in radians unless OPTION ANGLE DEGREES is in
    /// effect.
    #[function("TAN(angle)")]
    fn tan(vm: &mut Vm, angle: f64) -> f64 {
        libm::tan(vm.program.options.to_radians(angle))
    }

    /// Returns the arctangent of `number`, in radians unless OPTION ANGLE DEGREES is in effect.
    #[function("ATN(number)")]
    fn atan(vm: &mut Vm, number: f64) -> f64 {
        vm.program.options.to_angle_unit(libm::atan(number))
    }

    /// Returns the angle from the x axis to the point `x`, `y`, from -PI to PI, or in degrees under
    /// OPTION ANGLE DEGREES.
    ///
    ///     PRINT DEG(ATAN2(1, -1))  ' Prints 135
    #[function("ATAN2(y, x)")]
    fn atan2(vm: &mut Vm, y: f64, x: f64) -> f64 {
        vm.program.options.to_angle_unit(libm::atan2(y, x))
    }

    /// Returns the arcsine of `number`, from -1 to 1, in radians unless OPTION ANGLE DEGREES is in
    /// effect.
    #[function("ASIN(number)")]
    fn asin(vm: &mut Vm, number: f64) -> Result<f64> {
        Ok(vm.program.options.to_angle_unit(libm::asin(check_unit_range(number)?)))
    }

    /// Returns the arccosine of `number`, from -1 to 1, in radians unless OPTION ANGLE DEGREES is
    /// in effect.
    #[function("ACOS(number)")]
    fn acos(vm: &mut Vm, number: f64) -> Result<f64> {
        Ok(vm.program.options.to_angle_unit(libm::acos(check_unit_range(number)?)))
    }

    /// Returns the angle `radians` converted to degrees.
    #[function("DEG(radians)")]
    fn to_degrees(radians: f64) -> f64 {
        radians.to_degrees()
    }

    /// Returns the angle `degrees` converted to radians.
    ///
    ///     PRINT RAD(180)  ' Prints 3.141592654
    #[function("RAD(degrees)")]
    fn to_radians(degrees: f64) -> f64 {
        degrees.to_radians()
    }

    /// Returns the ratio of a circle's circumference to its diameter.
    ///
    ///     PRINT PI  ' Prints 3.141592654
    #[function("PI")]
    #[parameters()]
    fn bind_pi(_arguments: &mut Arguments) -> BindResult<BoundExpr> {
        Ok(BoundExpr::Float(Number::Constant(std::f64::consts::PI)))
    }

    /// Returns a random float from 0 up to but not including 1. An argument is not evaluated.
    /// `--seed` makes the sequence repeatable.
    ///
    ///     roll = INT(RND * 6) + 1
    ///     PRINT roll >= 1 AND roll <= 6  ' Prints 1
    #[function("RND", "RND([ignored])")]
    fn generate_random(vm: &mut Vm, _ignored: Option<KeywordArgument>) -> f64 {
        f64::from(vm.random.next_u32()) / (1_u64 << 32) as f64
    }

    /// Restarts RND's sequence from `seed`. Without `seed` it has no effect.
    #[command("RANDOMIZE [seed]")]
    #[availability(Extension)]
    fn seed_random(vm: &mut Vm, seed: Option<f64>) -> Result<()> {
        if let Some(seed) = seed {
            vm.random = Xoshiro256PlusPlus::seed_from_u64(round(seed)? as u64);
        }
        Ok(())
    }

    /// Returns the highest subscript of `array()` in `dimension`, by default 1. A dimension that
    /// the array lacks returns 0, and dimension 0 returns OPTION BASE.
    ///
    ///     DIM grid(9, 4)
    ///     PRINT BOUND(grid()); BOUND(grid(), 2)  ' Prints 9 4
    #[function("BOUND(array() [, dimension])")]
    #[missing_arguments("Variable name")]
    fn get_upper_bound(array: Array, dimension: Option<IntInRange<0, 5>>) -> i64 {
        match dimension.map_or(1, IntInRange::index) {
            0 => array.base.into(),
            dimension => array.upper_bound(dimension - 1),
        }
    }
);
