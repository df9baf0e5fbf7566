//! Element-wise array arithmetic. The arrays may have any shape, but must have equal lengths.

use mmbasic_interp::builtin::Trap;

use super::{NumericArray, SECTION};
use crate::prelude::*;

/// Checks that `from` and `to` are numeric and of equal length, and charges for one pass.
/// `position` is the argument number of `to`, and `mismatch` the message for unequal lengths.
fn check_source_and_target(
    vm: &mut Vm,
    from: Array,
    to: Array,
    position: u8,
    mismatch: &'static str,
) -> Result<(NumericArray, NumericArray)> {
    let from = NumericArray::any(from, 1)?.charge_pass(vm);
    Ok((from, NumericArray::any(to, position)?.check_length_with(from.len(), mismatch)?))
}

/// Stores in `to` the result of `integer_operation` or `float_operation`, according to the type of
/// the arrays, on each pair of elements of `a` and `b`.
#[inline]
fn combine_arrays(
    vm: &mut Vm,
    [a, b, to]: [Array; 3],
    integer_operation: impl Fn(i64, i64) -> i64,
    float_operation: impl Fn(f64, f64) -> f64,
) -> Result<()> {
    let (a, to) = check_source_and_target(vm, a, to, 3, "Array size mismatch")?;
    let b = NumericArray::any(b, 2)?.check_length(a.len())?;
    match [a, b, to].map(NumericArray::is_float) {
        [true, true, true] => {
            to.store(a.values().zip(b.values()).map(|(a, b)| float_operation(a, b)))?
        }
        [false, false, false] => to.store_integers(
            a.integer_values().zip(b.integer_values()).map(|(a, b)| integer_operation(a, b)),
        ),
        _ => fail!("Arrays must be all integer or all floating point"),
    }
    Ok(())
}

#[inline]
fn combine_bits(
    vm: &mut Vm,
    arrays: [Array; 3],
    operation: impl Fn(i64, i64) -> i64,
) -> Result<()> {
    combine_arrays(vm, arrays, &operation, |a, b| operation(a as i64, b as i64) as f64)
}

/// Returns the elements of `array` that the subscripts in `arguments` select, for MATH SLICE or
/// MATH INSERT, and the array that is the last of `arguments`.
fn resolve_slice(
    vm: &mut Vm,
    array: Array,
    arguments: &[Option<Lazy>],
) -> Result<(Vec<Slot>, Array)> {
    let [subscripts @ .., Some(other)] = arguments else { fail!("Argument count") };
    if array.rank() < 2 {
        fail!("Argument 1 must be a 2D or more array");
    }
    if subscripts.len() != array.rank() {
        fail!("Argument count");
    }
    let (base, mut indices, mut omitted) = (i64::from(array.base), Vec::new(), Vec::new());
    for (dimension, subscript) in subscripts.iter().enumerate() {
        omitted.extend(subscript.is_none().then_some(dimension));
        let subscript =
            subscript.as_ref().map_or(Ok(base), |subscript| subscript.eval_integer(vm))?;
        indices.push(check_range(subscript, base, array.upper_bound(dimension))?);
    }
    let [axis] = omitted[..] else { fail!("Only one index can be omitted") };
    let slice = (base..=array.upper_bound(axis)).map(|subscript| {
        indices[axis] = subscript;
        Ok(Slot::new(array.value_type, array.get_element(&indices)?))
    });
    let (slice, other) = (slice.collect::<Result<Vec<_>>>()?, other.eval_variable(vm)?.to_array()?);
    vm.charge_work(WorkUnit::Element, slice.len());
    Ok((slice, other))
}

/// The firmware converts an integer `scalar` to a float again for each element of `array`, unless it
/// is the operation's `identity`.
fn charge_scalar_conversion(vm: &mut Vm, array: NumericArray, scalar: Value, identity: i64) {
    if matches!(scalar, Value::Integer(n) if n != identity) {
        vm.charge(cost::CONVERTED_ELEMENT, array.len());
    }
}

fn assign_all(to: impl Iterator<Item = Slot>, from: impl Iterator<Item = Slot>) -> Result<()> {
    Ok(to.zip(from).try_for_each(|(to, from)| to.set(from.get()?))?)
}

builtins!(
    #![missing_arguments("Argument count")]

    /// Sets every element of `array()` to `value`.
    ///
    ///     DIM a(2)
    ///     MATH SET 1.5, a()
    ///     PRINT a(0); a(2)  ' Prints 1.5 1.5
    #[command("MATH SET value, array()")]
    fn fill_array(vm: &mut Vm, value: Value, array: Array) -> Result<()> {
        super::array::charge_array_pass(vm, array.len());
        let word = match array.value_type {
            ValueType::Float => value.to_float()?.to_bits(),
            ValueType::Integer => value.to_integer()? as u64,
            _ => {
                vm.charge_work(WorkUnit::Step, array.len());
                return Ok(array.slots().try_for_each(|slot| slot.set(value))?);
            }
        };
        array.words().iter().for_each(|cell| cell.set(word));
        Ok(())
    }

    /// Adds `value` to every element of `from()`, or appends it to every string, and stores the
    /// results in `to()`. Adding 0 is the usual way to copy an array.
    ///
    ///     DIM a(1) = (1, 2), b(1)
    ///     MATH ADD a(), 10, b()
    ///     PRINT b(0); b(1)  ' Prints 11 12
    #[command("MATH ADD from(), value, to()")]
    fn add_scalar(vm: &mut Vm, from: Array, value: Value, to: Array) -> Result<()> {
        if from.value_type == ValueType::String {
            if from.len() != to.len() {
                fail!("Array size mismatch");
            }
            vm.charge_work(WorkUnit::Step, from.len());
            let suffix = value.to_string_view()?.to_inline_string();
            return to.slots().zip(from.slots()).try_for_each(|pair| match pair {
                (Slot::String(to), Slot::String(from)) => {
                    Ok(to.set_bytes(&[&*from.get().to_inline_string(), &suffix].concat())?)
                }
                _ => fail!("Argument 3 must be a string array"),
            });
        }
        let (from, to) = check_source_and_target(vm, from, to, 3, "Array size mismatch")?;
        if from.is_float() || to.is_float() {
            let x = value.to_float()?;
            charge_scalar_conversion(vm, from, value, 0);
            from.charge_conversion(vm);
            return to.store(from.values().map(|element| element + x));
        }
        let n = value.to_integer()?;
        to.store_integers(from.integer_values().map(|element| element.wrapping_add(n)));
        Ok(())
    }

    /// Multiplies every element of `from()` by `factor`, and stores the results in `to()`. Between
    /// two integer arrays the product is truncated.
    ///
    ///     DIM a(1) = (1, 2)
    ///     MATH SCALE a(), 3, a()
    ///     PRINT a(0); a(1)  ' Prints 3 6
    #[command("MATH SCALE from(), factor, to()")]
    fn scale_array(vm: &mut Vm, from: Array, factor: Value, to: Array) -> Result<()> {
        let ((from, to), x) =
            (check_source_and_target(vm, from, to, 3, "Size mismatch")?, factor.to_float()?);
        charge_scalar_conversion(vm, from, factor, 1);
        from.charge_conversion(vm);
        vm.charge_work(WorkUnit::Step, if to.is_float() { 0 } else { to.len() });
        match (from.is_float() || to.is_float(), x == x as i64 as f64) {
            (true, _) => to.store(from.values().map(|element| element * x))?,
            (false, true) => {
                let n = factor.to_integer()?;
                to.store_integers(from.integer_values().map(|element| element.wrapping_mul(n)));
            }
            (false, false) => to.store_integers(from.values().map(|element| (element * x) as i64)),
        }
        Ok(())
    }

    /// Raises every element of `from()` to the power `exponent`, and stores the results in `to()`.
    #[command("MATH POWER from(), exponent, to()")]
    fn raise_array(vm: &mut Vm, from: Array, exponent: f64, to: Array) -> Result<()> {
        let (from, to) = check_source_and_target(vm, from, to, 3, "Array size mismatch")?;
        to.store(from.values().map(|element| libm::pow(element, exponent)))
    }

    /// Shifts every element of `from%()` left by `bits`, or right if it is negative, and stores the
    /// results in `to%()`. A right shift keeps the sign unless `unsigned` is the letter U.
    #[command("MATH SHIFT from%(), bits, to%() [, unsigned]")]
    fn shift_array(
        vm: &mut Vm,
        from: Array,
        bits: IntInRange<-63, 63>,
        to: Array,
        unsigned: Option<KeywordArgument>,
    ) -> Result<()> {
        let from = NumericArray::integers(from, 1)?.charge_pass(vm);
        let is_unsigned = unsigned.as_deref() == Some("U");
        NumericArray::integers(to, 3)?
            .check_length_with(from.len(), "Size mismatch")?
            .store_integers(from.integer_values().map(|n| match bits.0 {
                0.. => n << bits.0,
                _ if is_unsigned => (n as u64 >> -bits.0) as i64,
                _ => n >> -bits.0,
            }));
        Ok(())
    }

    /// Scales the elements of `from()` linearly to span `low` to `high`, and stores them in `to()`,
    /// truncated if it holds integers. The variables `minimum` and `maximum` receive the range of
    /// `from()`.
    #[command("MATH WINDOW from(), low, high, to() [, minimum, maximum]")]
    fn rescale_array(
        vm: &mut Vm,
        from: Array,
        low: f64,
        high: f64,
        to: Array,
        minimum: Option<Slot>,
        maximum: Option<Slot>,
    ) -> Result<()> {
        let (from, to) = check_source_and_target(vm, from, to, 4, "Size mismatch")?;
        from.charge_conversion(vm);
        vm.charge_work(WorkUnit::Step, if to.is_float() { 0 } else { to.len() });
        let min = from.values().fold(f64::INFINITY, f64::min);
        let max = from.values().fold(f64::NEG_INFINITY, f64::max);
        for (variable, value) in [(minimum, min), (maximum, max)] {
            variable.map_or(Ok(()), |variable| variable.set(Value::Float(value)))?;
        }
        let scaled = from.values().map(|x| (x - min) / (max - min) * (high - low) + low);
        to.store(scaled.map(|x| if to.is_float() { x } else { x.trunc() }))
    }

    /// Stores `start() + (end() - start()) * ratio` in `to()`, element by element.
    #[command("MATH INTERPOLATE start(), end(), ratio, to()")]
    fn interpolate_arrays(
        vm: &mut Vm,
        start: Array,
        end: Array,
        ratio: f64,
        to: Array,
    ) -> Result<()> {
        let (start, to) = check_source_and_target(vm, start, to, 4, "Size mismatch")?;
        let end = NumericArray::any(end, 3)?.check_length_with(start.len(), "Size mismatch")?;
        to.store(start.values().zip(end.values()).map(|(start, end)| (end - start) * ratio + start))
    }

    /// Stores `a() + b()` in `to()`, element by element. All three hold integers, or all hold
    /// floats.
    #[command("MATH C_ADD a(), b(), to()")]
    fn add_arrays(vm: &mut Vm, a: Array, b: Array, to: Array) -> Result<()> {
        combine_arrays(vm, [a, b, to], i64::wrapping_add, |a, b| a + b)
    }

    /// Stores `a() - b()` in `to()`, element by element. All three hold integers, or all hold
    /// floats.
    #[command("MATH C_SUB a(), b(), to()")]
    fn subtract_arrays(vm: &mut Vm, a: Array, b: Array, to: Array) -> Result<()> {
        combine_arrays(vm, [a, b, to], i64::wrapping_sub, |a, b| a - b)
    }

    /// Stores `a() * b()` in `to()`, element by element. All three hold integers, or all hold
    /// floats.
    #[command("MATH C_MUL a(), b(), to()", "MATH C_MULT a(), b(), to()")]
    fn multiply_arrays(vm: &mut Vm, a: Array, b: Array, to: Array) -> Result<()> {
        combine_arrays(vm, [a, b, to], i64::wrapping_mul, |a, b| a * b)
    }

    /// Stores `a() / b()` in `to()`, element by element. All three hold floats, or all hold
    /// integers, whose quotients are truncated.
    #[command("MATH C_DIV a(), b(), to()")]
    fn divide_arrays(vm: &mut Vm, a: Array, b: Array, to: Array) -> Result<()> {
        if b.value_type == ValueType::Integer && b.words().iter().any(|cell| cell.get() == 0) {
            return Err(Trap::DivideByZero.into());
        }
        if b.value_type == ValueType::Integer {
            vm.charge_work(WorkUnit::Step, b.len());
        }
        // `to` may overlap `b` at an offset, so a divisor can become zero after the check above.
        combine_arrays(
            vm,
            [a, b, to],
            |a, b| if b == 0 { 0 } else { a.wrapping_div(b) },
            |a, b| a / b,
        )
    }

    /// Stores the bitwise AND of `a()` and `b()` in `to()`, element by element.
    #[command("MATH C_AND a(), b(), to()")]
    fn and_arrays(vm: &mut Vm, a: Array, b: Array, to: Array) -> Result<()> {
        combine_bits(vm, [a, b, to], |a, b| a & b)
    }

    /// Stores the bitwise OR of `a()` and `b()` in `to()`, element by element.
    #[command("MATH C_OR a(), b(), to()")]
    fn or_arrays(vm: &mut Vm, a: Array, b: Array, to: Array) -> Result<()> {
        combine_bits(vm, [a, b, to], |a, b| a | b)
    }

    /// Stores the bitwise XOR of `a()` and `b()` in `to()`, element by element.
    #[command("MATH C_XOR a(), b(), to()")]
    fn xor_arrays(vm: &mut Vm, a: Array, b: Array, to: Array) -> Result<()> {
        combine_bits(vm, [a, b, to], |a, b| a ^ b)
    }

    /// Copies a one-dimensional slice of `from()`, such as a row, to `to()`. There is a `subscript`
    /// for each dimension of `from()`, and the one along which the slice runs is left empty.
    #[command("MATH SLICE from(), [subscript], [subscript], ..., to()")]
    fn extract_slice(vm: &mut Vm, from: Array, arguments: Rest<Option<Lazy>>) -> Result<()> {
        let (slice, to) = resolve_slice(vm, from, &arguments.0)?;
        if slice.len() != to.len() {
            fail!("Size mismatch between slice and target array");
        }
        assign_all(to.slots(), slice.into_iter())
    }

    /// Copies `from()` into a one-dimensional slice of `to()`, such as a row. There is a
    /// `subscript` for each dimension of `to()`, and the one along which the slice runs is left
    /// empty.
    #[command("MATH INSERT to(), [subscript], [subscript], ..., from()")]
    fn insert_slice(vm: &mut Vm, to: Array, arguments: Rest<Option<Lazy>>) -> Result<()> {
        let (slice, from) = resolve_slice(vm, to, &arguments.0)?;
        if slice.len() != from.len() {
            fail!("Size mismatch between insert and target array");
        }
        assign_all(slice.into_iter(), from.slots())
    }

    /// Sets every element of `array()` to `value`. It is a synonym of MATH SET.
    #[command("ARRAY SET value, array()")]
    #[availability(Firmware6)]
    fn fill_array_alias(vm: &mut Vm, value: Value, array: Array) -> Result<()> {
        fill_array(vm, value, array)
    }

    /// Adds `value` to every element of `from()`, or appends it to every string, and stores the
    /// results in `to()`. It is a synonym of MATH ADD.
    #[command("ARRAY ADD from(), value, to()")]
    #[availability(Firmware6)]
    fn add_scalar_alias(vm: &mut Vm, from: Array, value: Value, to: Array) -> Result<()> {
        add_scalar(vm, from, value, to)
    }

    /// Copies a one-dimensional slice of `from()`, such as a row, to `to()`. There is a `subscript`
    /// for each dimension of `from()`, and the one along which the slice runs is left empty.
    #[command("ARRAY SLICE from(), [subscript], [subscript], ..., to()")]
    #[availability(Firmware6)]
    fn extract_slice_alias(vm: &mut Vm, from: Array, arguments: Rest<Option<Lazy>>) -> Result<()> {
        extract_slice(vm, from, arguments)
    }

    /// Copies `from()` into a one-dimensional slice of `to()`, such as a row. There is a
    /// `subscript` for each dimension of `to()`, and the one along which the slice runs is left
    /// empty.
    #[command("ARRAY INSERT to(), [subscript], [subscript], ..., from()")]
    #[availability(Firmware6)]
    fn insert_slice_alias(vm: &mut Vm, to: Array, arguments: Rest<Option<Lazy>>) -> Result<()> {
        insert_slice(vm, to, arguments)
    }
);
