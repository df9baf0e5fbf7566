//! A first-fit allocator of offsets, in the firmware's 256-byte pages.

use std::collections::BTreeMap;

pub const PAGE: usize = 256;

pub struct Heap {
    size: usize,
    /// Everything from here up is free. Keeping it out of `holes` makes the usual pattern, a LOCAL
    /// array freed before anything else is allocated, two additions.
    top: usize,
    /// Start and length of each free run below `top`. No two touch.
    holes: BTreeMap<usize, usize>,
}

impl Heap {
    pub fn new(size: usize) -> Self {
        Self { size, top: 0, holes: BTreeMap::new() }
    }

    pub fn allocate(&mut self, bytes: usize) -> Option<usize> {
        let length = bytes.max(1).checked_next_multiple_of(PAGE)?;
        if let Some((&start, &hole_length)) =
            self.holes.iter().find(|(_, hole_length)| **hole_length >= length)
        {
            self.holes.remove(&start);
            if hole_length > length {
                self.holes.insert(start + length, hole_length - length);
            }
            return Some(start);
        }
        (length <= self.size - self.top).then(|| {
            self.top += length;
            self.top - length
        })
    }

    pub fn free(&mut self, mut start: usize, bytes: usize) {
        let mut end = start + bytes.max(1).next_multiple_of(PAGE);
        end += self.holes.remove(&end).unwrap_or(0);
        if let Some((&before, &length)) = self.holes.range(..start).next_back()
            && before + length == start
        {
            self.holes.remove(&before);
            start = before;
        }
        if end == self.top {
            self.top = start;
        } else {
            self.holes.insert(start, end - start);
        }
    }

    /// The number of pages below the highest one in use.
    #[inline]
    pub fn page_count(&self) -> usize {
        self.top / PAGE
    }

    pub fn free_bytes(&self) -> usize {
        self.size - self.top + self.holes.values().sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adjacent_free_blocks_coalesce() {
        let mut heap = Heap::new(4 * PAGE);
        let blocks = [1, 256, 200, 8].map(|bytes| heap.allocate(bytes).unwrap());
        assert_eq!(heap.allocate(1), None);
        heap.free(blocks[0], 1);
        heap.free(blocks[2], 200);
        assert_eq!(heap.allocate(257), None);
        heap.free(blocks[1], 256);
        assert_eq!(heap.allocate(3 * PAGE), Some(0));
        assert_eq!(heap.free_bytes(), 0);
    }
}
