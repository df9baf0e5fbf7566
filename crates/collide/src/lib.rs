//! Finds every overlapping pair among circles or boxes.
//!
//! The methods differ only in which candidate pairs they test. All share one exact test and one
//! final ordering, so their results are identical. Shapes that touch do not collide.
//!
//! ```
//! use mmbasic_collide::{Circle, Method, find_pairs};
//!
//! let circles = [0.0, 10.0, 19.0].map(|x| Circle { x, y: 0.0, radius: 5.0 });
//! let pairs = find_pairs(&circles, Method::Automatic, 100).unwrap();
//! assert_eq!(pairs.iter().map(|pair| pair.indices()).collect::<Vec<_>>(), [[1, 2]]);
//! ```

mod grid;
mod pairs;
#[cfg(feature = "parallel")]
mod parallel;
mod quadtree;
mod shape;

pub use pairs::Pair;
use pairs::{AbortReason, Collector, Item};
pub use shape::{Circle, Rectangle, Shape};

/// Below this many shapes, building any structure costs more than it saves.
const MIN_GRID_SHAPES: usize = 40;
/// From this many shapes, the speed-up exceeds the cost of starting the threads.
const MIN_PARALLEL_SHAPES: usize = 30_000;

/// How candidate pairs are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Brute force for a few shapes, and otherwise the grid, in parallel for very many. Falls back
    /// to the quadtree if nearly all of the grid's tests fail.
    Automatic,
    /// Tests every pair.
    Brute,
    /// Tests shapes in neighbouring cells.
    Grid,
    /// Tests shapes in overlapping branches of a tree.
    Quadtree,
    /// The grid, on all processors if the `parallel` feature is enabled.
    Parallel,
}

/// Why a search failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The shape at this index has a number that is NaN or infinite.
    NotFinite(usize),
    /// The shape at this index has a negative size.
    NegativeSize(usize),
    /// There are more than `max_pairs` pairs.
    TooManyPairs,
}

/// The overlapping pairs, ordered by their first index and then their second.
///
/// The search stops as soon as it has seen more than `max_pairs` pairs.
///
/// # Panics
/// If there are more shapes than a `u32` can number.
pub fn find_pairs<S: Shape>(
    shapes: &[S],
    method: Method,
    max_pairs: usize,
) -> Result<Vec<Pair>, Error> {
    let count = u32::try_from(shapes.len()).expect("shapes are numbered in 32 bits");
    shapes.iter().enumerate().try_for_each(|(index, shape)| shape.check(index))?;
    let items = || shapes.iter().zip(0..count).map(|(&shape, id)| Item { shape, id }).collect();
    let automatic = method == Method::Automatic;
    let is_parallel =
        method == Method::Parallel || (automatic && shapes.len() >= MIN_PARALLEL_SHAPES);

    let mut collector = match method {
        Method::Automatic if shapes.len() < MIN_GRID_SHAPES => {
            search_brute_force(items(), Collector::new(max_pairs))
        }
        Method::Automatic => {
            grid::search(items(), Collector::with_efficiency_limit(max_pairs), is_parallel)
        }
        Method::Brute => search_brute_force(items(), Collector::new(max_pairs)),
        Method::Grid | Method::Parallel => {
            grid::search(items(), Collector::new(max_pairs), is_parallel)
        }
        Method::Quadtree => quadtree::search(items(), Collector::new(max_pairs)),
    };
    if matches!(collector, Err(AbortReason::Inefficient)) {
        collector = quadtree::search(items(), Collector::new(max_pairs));
    }
    Ok(collector.map_err(|_| Error::TooManyPairs)?.into_ordered(shapes.len(), is_parallel))
}

fn search_brute_force<S: Shape>(
    items: Vec<Item<S>>,
    mut collector: Collector,
) -> Result<Collector, AbortReason> {
    collector.test_among(&items)?;
    Ok(collector)
}
