//! The optimised engine against the same engine without its optimisations.

#[path = "../../../tests/support/differential.rs"]
mod differential;
#[path = "../../../tests/support/program_generator.rs"]
mod program_generator;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        // The assertion minimises the program itself.
        max_shrink_iters: 0,
        ..Default::default()
    })]

    #[test]
    fn generated_programs_print_the_same_at_the_same_times(
        entropy in prop::collection::vec(any::<u8>(), 0..600),
    ) {
        let source = program_generator::generate_program(&entropy);
        differential::assert_optimizations_are_invisible(&source);
    }
}
