//! Renders a comparison as JSON. The keys are a stable format, and times are in microseconds.

use serde_json::{Value, json};

use super::differences::Subject;
use super::{Comparison, Round};
use crate::profile::json::{to_array, to_json};

pub fn render(comparison: &Comparison) -> String {
    let crossovers = to_array(comparison.find_crossovers(), |crossover| {
        json!({
            "winner": crossover.winner,
            "loser": crossover.loser,
            "between": crossover.rounds.map(|index| &comparison.rounds[index].value),
            "value": crossover.value,
            "significant": crossover.is_significant,
        })
    });
    let document = json!({
        "format": 1,
        "programs": to_array(&comparison.rounds[0].runs, |run| json!(run.report.name)),
        "clock": if comparison.uses_host_clock { "host" } else { "cmm2" },
        "per_frame": comparison.is_per_frame,
        "output_differs": comparison.warn_of_output().is_some(),
        "crossovers": crossovers,
        "rounds": to_array(&comparison.rounds, |round| round_to_json(comparison, round)),
    });
    format!("{document:#}\n")
}

fn round_to_json(comparison: &Comparison, round: &Round) -> Value {
    let ranking = comparison.rank(round).ok();
    let measurements = || ranking.as_ref().map(|ranking| &ranking.measurements);
    let list_differences = |subject| {
        let [differing, _] = comparison.join_rows(round, subject);
        to_array(differing, |row| {
            let mut object = json!({"name": row.name, "calls": row.call_counts, "us": row.micros});
            if matches!(subject, Subject::Lines) {
                object["source"] = row.detail.into();
            }
            object
        })
    };
    json!({
        "value": round.value,
        "us": measurements().map(|all| to_array(all, |it| json!(it.time.micros()))),
        "errors": measurements().map(|all| to_array(all, |it| json!(it.relative_error))),
        "fastest": ranking.as_ref().map(|ranking| ranking.fastest),
        "leaders": ranking.as_ref().map(|ranking| ranking.list_leaders()),
        "verdict": comparison.describe_verdict(round),
        "output_differences": round.list_output_differences(),
        "lines": list_differences(Subject::Lines),
        "operations": list_differences(Subject::Operations),
        "routines": list_differences(Subject::Routines),
        "profiles": to_array(&round.runs, |run| to_json(&run.report)),
    })
}
