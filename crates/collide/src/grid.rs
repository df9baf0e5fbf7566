//! The uniform grid.
//!
//! A shape is stored once, in the cell of its top left corner, and cells are at least as large as
//! the shapes in them. So it can overlap only shapes of the eight adjacent cells, and testing right
//! and down finds each pair once. Shapes are stored in cell order, so those neighbours are two
//! contiguous ranges.
//!
//! Shapes much larger than the median would make every cell large. They stay out of the grid, are
//! tested against the cells they cover, and then get a coarser grid of their own.

use std::ops::Range;

use crate::pairs::{AbortReason, Collector, Item, counting_sort};
use crate::shape::{Rectangle, Shape, fast_max, fast_min};

/// Finer grids than this spend longer on empty cells than they save in tests.
const CELLS_PER_SHAPE: f64 = 2.0;

pub(crate) fn search<S: Shape>(
    mut items: Vec<Item<S>>,
    mut collector: Collector,
    is_parallel: bool,
) -> Result<Collector, AbortReason> {
    while items.len() > 1 {
        let large = take_large(&mut items);
        let grid = Grid::new(&items);
        process_range(items.len(), &mut collector, is_parallel, |part, collector| {
            grid.test_neighbours(part, collector)
        })?;
        process_range(large.len(), &mut collector, is_parallel, |part, collector| {
            large[part].iter().try_for_each(|item| grid.test_large_shape(item, collector))
        })?;
        items = large;
    }
    Ok(collector)
}

/// Calls `work` on `0..count`, in chunks on all processors if `is_parallel`.
fn process_range(
    count: usize,
    collector: &mut Collector,
    is_parallel: bool,
    work: impl Fn(Range<usize>, &mut Collector) -> Result<(), AbortReason> + Sync,
) -> Result<(), AbortReason> {
    if is_parallel && count > 0 {
        #[cfg(feature = "parallel")]
        return crate::parallel::process_chunks(count, collector, work);
    }
    work(0..count, collector)
}

#[inline]
fn half_extent<S: Shape>(item: &Item<S>) -> f64 {
    let (width, height) = item.shape.bounds().half_size();
    fast_max(width, height)
}

/// Removes the shapes of over twice the median size, which are fewer than half.
fn take_large<S: Shape>(items: &mut Vec<Item<S>>) -> Vec<Item<S>> {
    let widen = |(min, max), size| (fast_min(min, size), fast_max(max, size));
    let (smallest, largest) = items.iter().map(half_extent).fold((f64::MAX, 0.0), widen);
    if largest <= 2.0 * smallest {
        return Vec::new();
    }
    let mut sizes: Vec<f64> = items.iter().map(half_extent).collect();
    let median = *sizes.select_nth_unstable_by(items.len() / 2, f64::total_cmp).1;
    items.extract_if(.., |item| half_extent(item) > 2.0 * median).collect()
}

/// Maps one coordinate to a cell. It works in halves, so that no difference overflows.
struct Axis {
    half_origin: f64,
    cells_per_half: f64,
    cells: usize,
}

impl Axis {
    fn new(origin: f64, half_span: f64, half_cell: f64) -> Self {
        let cells = (half_span / half_cell) as usize + 1;
        Self { half_origin: origin * 0.5, cells_per_half: 1.0 / half_cell, cells }
    }

    #[inline]
    fn cell(&self, position: f64) -> usize {
        let cell = (position * 0.5 - self.half_origin) * self.cells_per_half;
        (cell as u32 as usize).min(self.cells - 1)
    }
}

struct Grid<S> {
    items: Vec<Item<S>>,
    /// Where each cell's shapes start. Empty cells lie left of, right of and below the used ones.
    starts: Vec<u32>,
    columns: Axis,
    rows: Axis,
}

impl<S: Shape> Grid<S> {
    fn new(items: &[Item<S>]) -> Self {
        let (mut corners, mut largest) = (Rectangle::EMPTY, 1e-300);
        for item in items {
            let bounds = item.shape.bounds();
            corners = corners.union(Rectangle::point(bounds.left, bounds.top));
            largest = fast_max(largest, half_extent(item));
        }
        let (width, height) = corners.half_size();
        let max_cells = items.len() as f64 * CELLS_PER_SHAPE;
        let finest =
            (width.sqrt() * (height / max_cells).sqrt()).max(width.max(height) / max_cells);
        // The margin keeps rounding from putting shapes that overlap two cells apart.
        let half_cell = finest.max(largest * 1.001);
        let mut grid = Self {
            items: Vec::new(),
            starts: Vec::new(),
            columns: Axis::new(corners.left, width, half_cell),
            rows: Axis::new(corners.top, height, half_cell),
        };
        let cells: Vec<usize> = items.iter().map(|item| grid.cell_of(item)).collect();
        let cell_count = grid.cell_at(0, grid.rows.cells + 1);
        (grid.items, grid.starts) = counting_sort(items, cells.iter().copied(), cell_count);
        grid
    }

    #[inline]
    fn stride(&self) -> usize {
        self.columns.cells + 2
    }

    #[inline]
    fn cell_at(&self, column: usize, row: usize) -> usize {
        row * self.stride() + column + 1
    }

    #[inline]
    fn cell_of(&self, item: &Item<S>) -> usize {
        let bounds = item.shape.bounds();
        self.cell_at(self.columns.cell(bounds.left), self.rows.cell(bounds.top))
    }

    #[inline]
    fn in_cells(&self, first: usize, last: usize) -> &[Item<S>] {
        &self.items[self.starts[first] as usize..self.starts[last + 1] as usize]
    }

    /// Tests some of the grid's own shapes against their later neighbours.
    fn test_neighbours(
        &self,
        part: Range<usize>,
        collector: &mut Collector,
    ) -> Result<(), AbortReason> {
        for index in part {
            let item = &self.items[index];
            let cell = self.cell_of(item);
            let below = cell + self.stride();
            collector.test(item, &self.items[index + 1..self.starts[cell + 2] as usize])?;
            collector.test(item, self.in_cells(below - 1, below + 1))?;
        }
        Ok(())
    }

    /// Tests a shape of any size against all those in the grid that could reach it.
    fn test_large_shape(
        &self,
        item: &Item<S>,
        collector: &mut Collector,
    ) -> Result<(), AbortReason> {
        let bounds = item.shape.bounds();
        let left = self.columns.cell(bounds.left).saturating_sub(1);
        let right = self.columns.cell(bounds.right);
        for row in self.rows.cell(bounds.top).saturating_sub(1)..=self.rows.cell(bounds.bottom) {
            collector
                .test(item, self.in_cells(self.cell_at(left, row), self.cell_at(right, row)))?;
        }
        Ok(())
    }
}
