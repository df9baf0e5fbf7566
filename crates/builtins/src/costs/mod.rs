//! The cost of each builtin's body, by the builtin's name in a profile.
//!
//! A builtin that has a published timing is priced here. `measured` has those that were timed on
//! the emulated firmware. Any other has a guess.

mod measured;

use mmbasic_interp::cost::{self, BuiltinCost, Evidence};

/// The picoseconds for each element of MATH SET and of MATH(SUM), from their published timings.
const STORED_ELEMENT: i64 = 92_000;
const READ_ELEMENT: i64 = 11_000;

pub(super) fn find_cost(name: &str) -> BuiltinCost {
    find_published_cost(name)
        .or_else(|| measured::find_cost(name))
        .unwrap_or_else(|| guess_cost(name))
}

fn find_published_cost(name: &str) -> Option<BuiltinCost> {
    let (call, element) = match name {
        // The firmware takes as long for each of these as for SIN, to within 5%.
        "SIN" | "COS" | "TAN" | "ASIN" | "ACOS" | "ATN" | "ATAN2" | "LOG" | "EXP" => {
            (cost::TRANSCENDENTAL, 0)
        }
        "MATH SET" => (0, STORED_ELEMENT),
        "MATH(SUM)" => (0, READ_ELEMENT),
        "ABS" | "SQR" | "PI" | "RGB" | "STR$" | "LEFT$" | "LINE" | "PIXEL" | "PAGE COPY"
        | "MEMORY COPY" | "MEMORY SET SHORT" | "SPRITE SHOW" | "SPRITE NEXT" | "SPRITE MOVE"
        | "SPRITE SCROLL" | "PAGE SCROLL" => (0, 0),
        _ => return None,
    };
    Some(BuiltinCost { evidence: Evidence::Board, call, unit_costs: [element, 0, 0] })
}

/// Assumes the general cost of a call, and the time of MATH SET for each element or step.
fn guess_cost(name: &str) -> BuiltinCost {
    let element = match name {
        "MATH SIGMOID" | "MATH TANH" | "MATH SOFTMAX" => {
            STORED_ELEMENT + cost::TRANSCENDENTAL * 1000
        }
        _ => STORED_ELEMENT,
    };
    let unit_costs = [element, cost::WALKED_BYTE * 1000, STORED_ELEMENT];
    BuiltinCost { evidence: Evidence::Guess, call: 0, unit_costs }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use mmbasic_syntax::BuiltinId;

    #[test]
    fn every_priced_name_is_a_builtin() {
        let ids = (0..crate::all().len()).map(|index| BuiltinId(index as u16));
        let names: HashSet<_> = ids.map(|id| crate::table().get_profile_name(id)).collect();
        let source = [include_str!("mod.rs"), include_str!("measured.rs")]
            .map(|text| text.split("#[cfg").next().unwrap())
            .concat();
        let quoted: Vec<_> = source.split('"').skip(1).step_by(2).collect();
        assert!(quoted.len() > 300);
        assert_eq!(
            Vec::from_iter(quoted.into_iter().filter(|name| !names.contains(*name))),
            [""; 0]
        );
    }
}
