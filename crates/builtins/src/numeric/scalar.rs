//! The MATH() functions of one or two floats, and MATH(RAND).

use std::f64::consts::TAU;

use rand_xoshiro::rand_core::Rng;

use super::SECTION;
use crate::algorithms::twister::Twister;
use crate::prelude::*;

builtins!(
    #![missing_arguments("Argument count")]

    /// Returns the hyperbolic sine of `number`.
    #[function("MATH(SINH number)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn sinh(number: f64) -> f64 {
        libm::sinh(number)
    }

    /// Returns the hyperbolic cosine of `number`.
    #[function("MATH(COSH number)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn cosh(number: f64) -> f64 {
        libm::cosh(number)
    }

    /// Returns the hyperbolic tangent of `number`.
    #[function("MATH(TANH number)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn tanh(number: f64) -> f64 {
        libm::tanh(number)
    }

    /// Returns the base-10 logarithm of `number`, which must be positive.
    #[function("MATH(LOG10 number)")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn log10(number: f64) -> Result<f64> {
        match number {
            0.0 => fail!("Divide by zero"),
            ..0.0 => fail!("Negative argument"),
            _ => Ok(libm::log10(number)),
        }
    }

    /// Returns the angle from the x axis to the point `x`, `y`, from 0 to 2 * PI, or in degrees
    /// under OPTION ANGLE DEGREES.
    #[function("MATH(ATAN3 y, x)")]
    #[missing_arguments("Syntax")]
    fn atan3(vm: &mut Vm, y: f64, x: f64) -> f64 {
        vm.program.options.to_angle_unit(libm::atan2(y, x).rem_euclid(TAU))
    }

    /// Seeds MATH(RAND) with `seed`, by default a value from RND's generator.
    #[command("MATH RANDOMIZE [seed]")]
    #[surplus_arguments(Rejected("Syntax"))]
    fn seed_twister(vm: &mut Vm, seed: Option<i64>) -> Result<()> {
        if seed.is_some_and(i64::is_negative) {
            fail!("Number out of bounds");
        }
        let seed = seed.map_or_else(|| vm.random.next_u32(), |seed| seed as u32);
        vm.run_state().twister = Some(Box::new(Twister::new(seed)));
        Ok(())
    }

    /// Returns a random float from 0 to 1, from a Mersenne Twister that MATH RANDOMIZE seeds.
    #[function("MATH(RAND)")]
    fn generate_random(vm: &mut Vm) -> f64 {
        let twister = vm.run_state().twister.take();
        let twister = twister.unwrap_or_else(|| Box::new(Twister::new(vm.random.next_u32())));
        vm.run_state().twister.insert(twister).next_float()
    }
);
