//! Every method against a plain double loop.

use mmbasic_collide::{Circle, Error, Method, Rectangle, Shape, find_pairs};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const METHODS: [Method; 5] =
    [Method::Automatic, Method::Brute, Method::Grid, Method::Quadtree, Method::Parallel];

fn pairs<S: Shape>(
    shapes: &[S],
    method: Method,
    max_pairs: usize,
) -> Result<Vec<[usize; 2]>, Error> {
    Ok(find_pairs(shapes, method, max_pairs)?.into_iter().map(|pair| pair.indices()).collect())
}

fn check_all_methods<S: Shape>(shapes: &[S]) {
    let every_pair = (0..shapes.len()).flat_map(|a| (a + 1..shapes.len()).map(move |b| [a, b]));
    let expected: Vec<_> = every_pair.filter(|&[a, b]| shapes[a].overlaps(&shapes[b])).collect();
    for method in METHODS {
        assert_eq!(pairs(shapes, method, expected.len()).as_ref(), Ok(&expected), "{method:?}");
        if let Some(too_few) = expected.len().checked_sub(1) {
            assert_eq!(pairs(shapes, method, too_few), Err(Error::TooManyPairs), "{method:?}");
        }
    }
}

/// Positions and sizes. Integers make shapes touch and coincide.
fn generate_scenes() -> impl Strategy<Value = Vec<[f64; 4]>> {
    let integers = |end: i32| (0..end).prop_map(f64::from);
    let cluster = (integers(3), 0.0..40.0).prop_map(|(cluster, offset)| cluster * 1e7 + offset);
    let positions = [
        (-300.0..300.0).boxed(),
        integers(12).boxed(),
        cluster.boxed(),
        integers(200).prop_map(|n| 1e17 + n).boxed(),
        prop_oneof![9 => -50.0..50.0, 1 => any::<f64>().prop_map(|x| x / 2.0)].boxed(),
        Just(0.0).boxed(),
    ];
    let sizes = [
        Just(10.0).boxed(),
        integers(4).boxed(),
        (-3.0..9.0).prop_map(f64::exp2).boxed(),
        prop_oneof![9 => 0.0..9.0, 1 => any::<f64>().prop_map(|x| x.abs() / 2.0)].boxed(),
    ];
    (0..positions.len(), 0..positions.len(), 0..sizes.len()).prop_flat_map(move |(x, y, size)| {
        let shape = [&positions[x], &positions[y], &sizes[size], &sizes[size]];
        prop::collection::vec(shape.map(Clone::clone), 0..200)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn all_methods_find_the_same_circles(scene in generate_scenes()) {
        let circle = |[x, y, radius, _]: [f64; 4]| Circle { x, y, radius };
        check_all_methods(&scene.into_iter().map(circle).collect::<Vec<_>>());
    }

    #[test]
    fn all_methods_find_the_same_boxes(scene in generate_scenes()) {
        let rectangle = |[x, y, width, height]: [f64; 4]| Rectangle::new(x, y, width, height);
        check_all_methods(&scene.into_iter().map(rectangle).collect::<Vec<_>>());
    }
}

#[test]
fn touching_is_not_colliding() {
    let circles = [(0.0, 0.0), (3.0, 4.0), (3.0, 8.9)].map(|(x, y)| Circle { x, y, radius: 2.5 });
    let boxes = [0.0, 20.0, 39.0].map(|x| Rectangle::new(x, 0.0, 20.0, 20.0));
    assert_eq!(pairs(&circles, Method::Brute, 9).unwrap(), [[1, 2]]);
    assert_eq!(pairs(&boxes, Method::Brute, 9).unwrap(), [[1, 2]]);
}

#[test]
fn circles_collide_at_any_scale() {
    for scale in [1e-200, 1.0, 1e200] {
        let circles = [0.0, 1.5, 4.0].map(|x| Circle { x: x * scale, y: 0.0, radius: scale });
        assert_eq!(pairs(&circles, Method::Grid, 9).unwrap(), [[0, 1]]);
    }
}

#[test]
fn numbers_that_describe_no_shape_are_refused() {
    let circles = |radius| [1.0, radius].map(|radius| Circle { x: 0.0, y: 0.0, radius });
    assert_eq!(pairs(&circles(f64::NAN), Method::Grid, 9), Err(Error::NotFinite(1)));
    assert_eq!(pairs(&circles(-1.0), Method::Grid, 9), Err(Error::NegativeSize(1)));
}

/// Testing every pair of these would take minutes.
#[test]
fn a_scene_that_defeats_the_grid_is_still_searched() {
    let mut boxes = vec![Rectangle::new(0.0, 0.0, 0.0, 0.0); 200_000];
    boxes.extend((0..200_000).map(|n| Rectangle::new(f64::from(n) * 2.0, 9.0, 1.0, 1.0)));
    boxes.extend([Rectangle::new(1e15, 1e15, 1.0, 1.0); 2]);
    assert_eq!(pairs(&boxes, Method::Automatic, 9).unwrap(), [[400_000, 400_001]]);
}
