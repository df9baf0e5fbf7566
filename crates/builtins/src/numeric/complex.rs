//! Complex numbers, which the firmware packs into an integer as two single-precision floats.

use mmbasic_interp::builtin::params::FromParam;
use num_complex::Complex64;

use super::SECTION;
use crate::prelude::*;

struct Complex(Complex64);

impl FromParam for Complex {
    type Source = i64;
    fn from_param(packed: i64) -> mmbasic_cmm2::Result<Self> {
        let part = |bits: i64| f32::from_bits(bits as u32).into();
        Ok(Self(Complex64::new(part(packed), part(packed >> 32))))
    }
}

fn pack_complex(z: Complex64) -> i64 {
    let bits = |part: f64| i64::from((part as f32).to_bits());
    bits(z.im) << 32 | bits(z.re)
}

/// Declares the builtins in `others`, and then the functions from complex numbers to one.
macro_rules! complex_builtins {
    ($($(#[doc = $doc:literal])+ $syntax:literal $name:ident($($z:ident),+) => $result:expr;)* others { $($others:tt)* }) => {
        builtins!(
            $($others)*
            $(
                $(#[doc = $doc])+
                #[function($syntax)]
                fn $name($($z: Complex),+) -> i64 {
                    $(let Complex($z) = $z;)+
                    pack_complex($result)
                }
            )*
        );
    };
}

complex_builtins! {
    /// Returns the sum of the complex numbers `a%` and `b%`.
    "MATH(C_ADD a%, b%)" add(a, b) => a + b;
    /// Returns the complex number `a%` minus the complex number `b%`.
    "MATH(C_SUB a%, b%)" subtract(a, b) => a - b;
    /// Returns the product of the complex numbers `a%` and `b%`.
    "MATH(C_MUL a%, b%)" multiply(a, b) => a * b;
    /// Returns the complex number `a%` divided by the complex number `b%`.
    "MATH(C_DIV a%, b%)" divide(a, b) => a / b;
    /// Returns the complex number `a%` raised to the complex power `b%`.
    "MATH(C_POW a%, b%)" pow(a, b) => a.powc(b);
    /// Returns the conjugate of the complex number `z%`.
    "MATH(C_CONJ z%)" conjugate(z) => z.conj();
    /// Returns the modulus of the complex number `z%`, as a complex number.
    "MATH(C_ABS z%)" abs(z) => z.norm().into();
    /// Returns the principal square root of the complex number `z%`.
    "MATH(C_SQRT z%)" sqrt(z) => z.sqrt();
    /// Returns the exponential of the complex number `z%`.
    "MATH(C_EXP z%)" exp(z) => z.exp();
    /// Returns the principal natural logarithm of the complex number `z%`.
    "MATH(C_LOG z%)" log(z) => z.ln();
    /// Returns the sine of the complex number `z%`.
    "MATH(C_SIN z%)" sin(z) => z.sin();
    /// Returns the cosine of the complex number `z%`.
    "MATH(C_COS z%)" cos(z) => z.cos();
    /// Returns the tangent of the complex number `z%`.
    "MATH(C_TAN z%)" tan(z) => z.tan();
    /// Returns the arcsine of the complex number `z%`.
    "MATH(C_ASIN z%)" asin(z) => z.asin();
    /// Returns the arccosine of the complex number `z%`.
    "MATH(C_ACOS z%)" acos(z) => z.acos();
    /// Returns the arctangent of the complex number `z%`.
    "MATH(C_ATAN z%)" atan(z) => z.atan();
    /// Returns the hyperbolic sine of the complex number `z%`.
    "MATH(C_SINH z%)" sinh(z) => z.sinh();
    /// Returns the hyperbolic cosine of the complex number `z%`.
    "MATH(C_COSH z%)" cosh(z) => z.cosh();
    /// Returns the hyperbolic tangent of the complex number `z%`.
    "MATH(C_TANH z%)" tanh(z) => z.tanh();
    /// Returns the inverse hyperbolic sine of the complex number `z%`.
    "MATH(C_ASINH z%)" asinh(z) => z.asinh();
    /// Returns the inverse hyperbolic cosine of the complex number `z%`.
    "MATH(C_ACOSH z%)" acosh(z) => z.acosh();
    /// Returns the inverse hyperbolic tangent of the complex number `z%`.
    "MATH(C_ATANH z%)" atanh(z) => z.atanh();
    /// Returns the complex number `z%`, or real infinity if either of its parts is infinite.
    "MATH(C_PROJ z%)" project(z) =>
        if z.re.is_infinite() || z.im.is_infinite() { f64::INFINITY.into() } else { z };

    others {
        /// Returns the complex number with the parts `real` and `imaginary`, as two
        /// single-precision floats packed into an integer.
        #[function("MATH(C_CPLX real, imaginary)")]
        fn make_complex(real: f64, imaginary: f64) -> i64 {
            pack_complex(Complex64::new(real, imaginary))
        }

        /// Returns the complex number with this `modulus` and `angle`, in the unit of OPTION ANGLE.
        #[function("MATH(C_POLAR modulus, angle)")]
        fn make_polar(vm: &mut Vm, modulus: f64, angle: f64) -> i64 {
            pack_complex(Complex64::from_polar(modulus, vm.program.options.to_radians(angle)))
        }

        /// Returns the real part of the complex number `z%`.
        #[function("MATH(C_REAL z%)")]
        fn get_real(z: Complex) -> f64 {
            z.0.re
        }

        /// Returns the imaginary part of the complex number `z%`.
        #[function("MATH(C_IMAG z%)")]
        fn get_imaginary(z: Complex) -> f64 {
            z.0.im
        }

        /// Returns the modulus of the complex number `z%`, as a float.
        #[function("MATH(C_MOD z%)")]
        fn get_modulus(z: Complex) -> f64 {
            z.0.norm_sqr().sqrt()
        }

        /// Returns the argument of the complex number `z%`, in the unit of OPTION ANGLE.
        #[function("MATH(C_PHASE z%)")]
        fn get_phase(vm: &mut Vm, z: Complex) -> f64 {
            vm.program.options.to_angle_unit(libm::atan2(z.0.im, z.0.re))
        }

        /// Returns the argument of the complex number `z%` in radians, to single precision.
        #[function("MATH(C_CARG z%)")]
        fn get_argument(z: Complex) -> f64 {
            (libm::atan2(z.0.im, z.0.re) as f32).into()
        }
    }
}
