//! Colour defaults and array arguments, which the drawing commands share.
//!
//! A drawing command accepts whole arrays in place of numbers, and then draws one shape for each
//! element. One loop serves both forms, and polls the devices between batches of shapes.

use std::ops::Range;

use mmbasic_cmm2::video::{Colour, Paint, Point, Video};
use mmbasic_interp::builtin::expected_number;

use crate::prelude::*;

/// Returns `colour` after validation, or the foreground colour if it is `None`.
#[inline]
pub(super) fn resolve_colour(video: &Video, colour: Option<i64>) -> Result<Colour> {
    Ok(colour.map_or(Ok(video.foreground), |colour| video.resolve_colour(colour))?)
}

/// Returns the paint for an outline `colour` and a `fill`, which by default is none.
#[inline]
pub(super) fn resolve_paint(
    video: &Video,
    colour: Option<i64>,
    fill: Option<i64>,
) -> Result<Paint> {
    Ok(Paint {
        outline: resolve_colour(video, colour)?,
        fill: video.resolve_fill_colour(fill.unwrap_or(-1))?,
    })
}

/// An argument that has a value for each shape that a command draws.
pub(super) trait ShapeArgument {
    type Item;
    /// Returns the number of elements, or `None` for a scalar.
    fn length(&self) -> Option<usize>;
    fn value_at(&self, index: usize) -> Self::Item;
}

macro_rules! impl_shape_argument {
    ($($number:ty),+) => {$(
        impl ShapeArgument for ScalarOrArray<$number> {
            type Item = $number;

            #[inline]
            fn length(&self) -> Option<usize> {
                if let Self::Array(words, _) = self { Some(words.len()) } else { None }
            }

            /// Array elements are truncated, whereas a scalar was rounded when it was evaluated.
            #[inline]
            fn value_at(&self, index: usize) -> $number {
                match *self {
                    Self::Scalar(number) => number,
                    Self::Array(words, true) => f64::from_bits(words[index].get()) as $number,
                    Self::Array(words, false) => words[index].get() as i64 as $number,
                }
            }
        }
    )+};
}

impl_shape_argument!(i64, f64);

impl<S: ShapeArgument> ShapeArgument for Option<S> {
    type Item = Option<S::Item>;

    #[inline]
    fn length(&self) -> Option<usize> {
        self.as_ref()?.length()
    }

    #[inline]
    fn value_at(&self, index: usize) -> Self::Item {
        self.as_ref().map(|argument| argument.value_at(index))
    }
}

/// The number of shapes drawn between two polls of the devices.
pub(super) const BATCH_SIZE: usize = 256;

/// Calls `draw` on batches of shape indices up to the minimum of `lengths`, or on index 0 alone if
/// every argument is a scalar.
#[inline(always)]
pub(super) fn draw_in_batches<const N: usize>(
    vm: &mut Vm,
    lengths: [Option<usize>; N],
    mut draw: impl FnMut(&mut Vm, Range<usize>) -> Result<()>,
) -> Result<()> {
    let count = lengths.into_iter().flatten().min();
    if let Some(count) = count {
        vm.charge(cost::SHAPE_ARRAY, lengths.iter().flatten().count());
        vm.charge(cost::ARRAY_SHAPE, count);
    }
    let (count, mut batch) = (count.unwrap_or(1), 0..BATCH_SIZE - 1);
    loop {
        draw(vm, batch.start..batch.end.min(count))?;
        if batch.end >= count {
            return Ok(());
        }
        vm.poll_during_builtin()?;
        batch = batch.end..batch.end + BATCH_SIZE;
    }
}

/// Runs the block for each shape, with each listed argument rebound to its value for that shape.
macro_rules! for_each_shape {
    ($vm:ident, [$($argument:ident),+] $draw:block) => {
        super::arguments::draw_in_batches($vm, [$($argument.length()),+], |$vm, batch| {
            for index in batch {
                $(let $argument = $argument.value_at(index);)+
                $draw
            }
            Ok(())
        })
    };
}

/// Wraps the numeric `array` as an argument with one value for each shape.
pub(super) fn to_shape_argument<T>(array: Array) -> Result<ScalarOrArray<T>> {
    if !array.value_type.is_number() {
        return Err(expected_number().into());
    }
    Ok(ScalarOrArray::Array(array.words(), array.value_type == ValueType::Float))
}

/// Returns the points with coordinates from the arrays `x` and `y`, up to the end of the shorter.
pub(super) fn zip_points(
    x: ScalarOrArray<i64>,
    y: ScalarOrArray<i64>,
) -> impl Iterator<Item = Point> {
    (0..x.length().min(y.length()).unwrap_or(0))
        .map(move |index| Point::new(x.value_at(index), y.value_at(index)))
}
