//! MATH COLLIDE: broad-phase collision detection, an extension that no real CMM2 has.

use mmbasic_collide::{Circle, Error, Method, Rectangle, Shape, find_pairs};

use super::{NumericArray, SECTION};
use crate::prelude::*;

/// A search cannot be interrupted, and testing all pairs of more shapes takes many seconds.
const MAX_BRUTE_FORCE_SHAPES: usize = 100_000;

/// Returns one shape for each subscript of `arrays`, built by `shape` from their `N` elements.
fn read_shapes<const N: usize, S>(
    arrays: [Array; N],
    shape: impl Fn([f64; N]) -> S,
) -> Result<Vec<S>> {
    let mut columns = Vec::with_capacity(N);
    for (array, position) in arrays.into_iter().zip(1..) {
        columns.push(NumericArray::any(array, position)?.check_length(arrays[0].len())?.values());
    }
    let next_row =
        |_| shape(std::array::from_fn(|index| columns[index].next().unwrap_or_default()));
    Ok((0..arrays[0].len()).map(next_row).collect())
}

fn store_colliding_pairs(
    vm: &mut Vm,
    shapes: &[impl Shape],
    pairs: NumericArray,
    count: Slot,
    method: Option<KeywordArgument>,
) -> Result<()> {
    let method = match method.as_deref() {
        None => Method::Automatic,
        Some("BRUTE") if shapes.len() > MAX_BRUTE_FORCE_SHAPES => {
            fail!("BRUTE takes at most {MAX_BRUTE_FORCE_SHAPES} objects")
        }
        Some("BRUTE") => Method::Brute,
        Some("GRID") => Method::Grid,
        Some("QUADTREE") => Method::Quadtree,
        Some("PARALLEL") => Method::Parallel,
        Some(_) => fail!("The method must be BRUTE, GRID, QUADTREE or PARALLEL"),
    };
    let (base, capacity) = (usize::from(vm.program.options.base), pairs.len() / 2);
    let found = match find_pairs(shapes, method, capacity) {
        Ok(found) => found,
        Err(Error::TooManyPairs) => {
            fail!("The pairs array is too small: it has room for {capacity} pairs")
        }
        Err(Error::NotFinite(index)) => {
            fail!("Object {} has a position or size that is NaN or infinite", index + base)
        }
        Err(Error::NegativeSize(index)) => fail!("Object {} has a negative size", index + base),
    };
    for (cells, pair) in pairs.words.as_chunks::<2>().0.iter().zip(&found) {
        cells.iter().zip(pair.indices()).for_each(|(cell, index)| cell.set((index + base) as u64));
    }
    // No board has this command. It is charged as array work, whatever the method.
    vm.charge_work(WorkUnit::Element, 4 * shapes.len() + 2 * found.len());
    Ok(count.set(Value::Integer(found.len() as i64))?)
}

builtins!(
    /// Finds every pair of overlapping circles, given their centres `x()`, `y()` and `radius()`.
    /// Touching does not count. `count%` receives the number of pairs, and `pairs%()` their
    /// subscripts: two elements a pair, the lower first, in ascending order. `method` is BRUTE,
    /// GRID, QUADTREE or PARALLEL, and changes only the speed; by default it is chosen
    /// automatically.
    ///
    ///     DIM x(2) = (0, 50, 55), y(2) = (0, 0, 0), r(2) = (4, 4, 4), pairs%(5)
    ///     MATH COLLIDE CIRCLES x(), y(), r(), pairs%(), n%
    ///     PRINT n%; pairs%(0); pairs%(1)  ' Prints 1 1 2
    #[command("MATH COLLIDE CIRCLES x(), y(), radius(), pairs%(), count% [, method]")]
    #[availability(Extension)]
    fn collide_circles(
        vm: &mut Vm,
        x: Array,
        y: Array,
        radius: Array,
        pairs: Array,
        count: Slot,
        method: Option<KeywordArgument>,
    ) -> Result<()> {
        let circles = read_shapes([x, y, radius], |[x, y, radius]| Circle { x, y, radius })?;
        store_colliding_pairs(vm, &circles, NumericArray::integers(pairs, 4)?, count, method)
    }

    /// Finds every pair of overlapping boxes, given their top left corners `x()`, `y()`, `width()`
    /// and `height()`. Touching does not count. `count%` receives the number of pairs, and
    /// `pairs%()` their subscripts: two elements a pair, the lower first, in ascending order.
    /// `method` is BRUTE, GRID, QUADTREE or PARALLEL, and changes only the speed; by default it is
    /// chosen automatically.
    #[command("MATH COLLIDE BOXES x(), y(), width(), height(), pairs%(), count% [, method]")]
    #[availability(Extension)]
    fn collide_boxes(
        vm: &mut Vm,
        x: Array,
        y: Array,
        width: Array,
        height: Array,
        pairs: Array,
        count: Slot,
        method: Option<KeywordArgument>,
    ) -> Result<()> {
        let boxes = read_shapes([x, y, width, height], |[x, y, width, height]| {
            Rectangle::new(x, y, width, height)
        })?;
        store_colliding_pairs(vm, &boxes, NumericArray::integers(pairs, 5)?, count, method)
    }
);
