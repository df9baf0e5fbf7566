//! Spelling suggestions, by edit distance.

/// More names than a CMM2 can hold. It bounds the time for a large file with many misspellings.
pub const MAX_CANDIDATES: usize = 1000;

/// Returns the candidate with the smallest edit distance from `misspelled`, if that is at most 3
/// and at most a third of its length.
pub fn find_closest<'a>(
    misspelled: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let max_distance = (misspelled.len() / 3).min(3);
    let similar_length =
        candidates.into_iter().filter(|name| name.len().abs_diff(misspelled.len()) <= max_distance);
    // Ties go to a candidate that contains `misspelled`: STR suggests STR$, not SQR.
    let ranked = similar_length
        .take(MAX_CANDIDATES)
        .map(|name| (strsim::osa_distance(misspelled, name), !name.contains(misspelled), name));
    ranked
        .filter(|(distance, ..)| (1..=max_distance).contains(distance))
        .min()
        .map(|(.., name)| name)
}
