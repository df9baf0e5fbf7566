//! The quadtree.
//!
//! A shape belongs to the quadrant that holds its centre, and each node records the bounds of all
//! its shapes. A shape that straddles a border therefore enlarges its node instead of being stored
//! twice. The search traverses the tree against itself and skips nodes that do not overlap.

use std::ops::Range;

use crate::pairs::{AbortReason, Collector, Item};
use crate::shape::{Rectangle, Shape};

const MAX_LEAF_SHAPES: usize = 12;
/// Bounds the recursion. Only a scene spread over a hundred orders of magnitude gets this deep.
const MAX_DEPTH: u32 = 400;

pub(crate) fn search<S: Shape>(
    items: Vec<Item<S>>,
    mut collector: Collector,
) -> Result<Collector, AbortReason> {
    let mut tree = Tree { items, nodes: Vec::new() };
    let root = tree.build(0..tree.items.len(), 0);
    tree.test_within(&root, &mut collector)?;
    Ok(collector)
}

struct Node {
    bounds: Rectangle,
    items: Range<usize>,
    /// Empty in a leaf.
    children: Range<usize>,
}

struct Tree<S> {
    items: Vec<Item<S>>,
    nodes: Vec<Node>,
}

impl<S: Shape> Tree<S> {
    fn build(&mut self, items: Range<usize>, depth: u32) -> Node {
        let quadrants =
            (items.len() > MAX_LEAF_SHAPES && depth < MAX_DEPTH).then(|| self.split(&items));
        // Shapes that share a centre cannot be separated.
        let Some(quadrants) = quadrants.filter(|quadrants| !quadrants.contains(&items)) else {
            let bounds = self.items[items.clone()].iter().map(|item| item.shape.bounds());
            let bounds = bounds.fold(Rectangle::EMPTY, Rectangle::union);
            return Node { bounds, items, children: 0..0 };
        };
        let children =
            quadrants.map(|part| (!part.is_empty()).then(|| self.build(part, depth + 1)));
        let first = self.nodes.len();
        self.nodes.extend(children.into_iter().flatten());
        let bounds = self.nodes[first..].iter().map(|child| child.bounds);
        let bounds = bounds.fold(Rectangle::EMPTY, Rectangle::union);
        Node { bounds, items, children: first..self.nodes.len() }
    }

    /// Groups shapes into four quadrants around the middle of their centres.
    fn split(&mut self, range: &Range<usize>) -> [Range<usize>; 4] {
        let centre = |item: &Item<S>| item.shape.bounds().centre();
        let items = &mut self.items[range.clone()];
        let centres = items.iter().map(centre).map(|(x, y)| Rectangle::point(x, y));
        let (x, y) = centres.fold(Rectangle::EMPTY, Rectangle::union).centre();

        let above = partition(items, |item| centre(item).1 < y);
        let (upper, lower) = items.split_at_mut(above);
        let middle = range.start + above;
        let upper = range.start + partition(upper, |item| centre(item).0 < x);
        let lower = middle + partition(lower, |item| centre(item).0 < x);
        [range.start..upper, upper..middle, middle..lower, lower..range.end]
    }

    fn test_within(&self, node: &Node, collector: &mut Collector) -> Result<(), AbortReason> {
        // Bounds with no area, such as those of many unused array elements, hold no collision.
        if !node.bounds.overlaps(&node.bounds) {
            return Ok(());
        }
        let children = &self.nodes[node.children.clone()];
        if children.is_empty() {
            return collector.test_among(&self.items[node.items.clone()]);
        }
        for (index, child) in children.iter().enumerate() {
            self.test_within(child, collector)?;
            children[index + 1..]
                .iter()
                .try_for_each(|other| self.test_between(child, other, collector))?;
        }
        Ok(())
    }

    fn test_between(
        &self,
        a: &Node,
        b: &Node,
        collector: &mut Collector,
    ) -> Result<(), AbortReason> {
        if !a.bounds.overlaps(&b.bounds) {
            return Ok(());
        }
        let weight = |node: &Node| if node.children.is_empty() { 0 } else { node.items.len() };
        let (small, large) = if weight(a) < weight(b) { (a, b) } else { (b, a) };
        if !large.children.is_empty() {
            let mut children = self.nodes[large.children.clone()].iter();
            return children.try_for_each(|child| self.test_between(small, child, collector));
        }
        self.items[small.items.clone()]
            .iter()
            .filter(|item| item.shape.bounds().overlaps(&large.bounds))
            .try_for_each(|item| collector.test(item, &self.items[large.items.clone()]))
    }
}

/// Moves the `elements` that satisfy `predicate` to the front without branching, and returns their
/// count.
fn partition<T>(elements: &mut [T], predicate: impl Fn(&T) -> bool) -> usize {
    let mut front = 0;
    for index in 0..elements.len() {
        let passed = predicate(&elements[index]);
        elements.swap(front, index);
        front += usize::from(passed);
    }
    front
}
