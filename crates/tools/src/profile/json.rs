//! Renders a report as JSON. The keys are a stable format, and times are in microseconds.

use mmbasic_cmm2::{Board, Time};
use mmbasic_interp::RunOutcome;
use mmbasic_interp::cost::{Evidence, TimeByEvidence};
use mmbasic_interp::profile::{FrameEnd, Frames, LineId, LinePart, OperationKind, Timings};
use serde_json::{Value, json};

use super::Report;
use super::advice::Advice;
use super::explanation::Explanation;
use super::summary::frames_per_second;
use super::tables::describe_routine_kind;

pub(super) fn to_array<T>(
    items: impl IntoIterator<Item = T>,
    describe: impl Fn(T) -> Value,
) -> Value {
    items.into_iter().map(describe).collect()
}

/// Returns `object` with the three times added, under keys that start with `prefix`.
fn with_times(mut object: Value, prefix: &str, timings: Timings) -> Value {
    for (name, time) in
        [("cmm2", timings.busy), ("waiting", timings.waiting), ("host", timings.host)]
    {
        object[format!("{prefix}{name}_us")] = time.micros().into();
    }
    object
}

fn with_self_and_inclusive_times(object: Value, self_time: Timings, inclusive: Timings) -> Value {
    with_times(with_times(object, "", self_time), "inclusive_", inclusive)
}

fn evidence_to_json(times: TimeByEvidence) -> Value {
    let get_entry = |it: Evidence| (format!("{}_us", it.name()), times.get(it).micros());
    Evidence::ALL.into_iter().map(get_entry).collect()
}

pub fn render(report: &Report) -> String {
    let mut document = to_json(report);
    let explanations = report.explain_lines();
    document["advice"] = explanations.iter().flat_map(|it| advice_to_json(report, it)).collect();
    format!("{document:#}\n")
}

fn advice_to_json(report: &Report, explanation: &Explanation) -> Vec<Value> {
    let describe_edit = |(line, text): &(LineId, Vec<u8>)| {
        let source = String::from_utf8_lossy(text);
        json!({"file": report.files[line.source], "line": line.number, "source": source})
    };
    let describe = |advice: &&Advice| {
        json!({
            "kind": advice.kind.name(),
            "file": report.files[advice.line.source],
            "line": advice.line.number,
            "text": advice.message,
            "saving_us": advice.saving.micros(),
            "edits": to_array(&advice.edits, describe_edit),
        })
    };
    explanation.advice.iter().map(describe).collect()
}

/// Returns the whole report except its advice.
pub(super) fn to_json(report: &Report) -> Value {
    let profile = &report.profile;
    let operations = |kinds: &[OperationKind]| {
        to_array(
            profile.operations.iter().filter(|operation| kinds.contains(&operation.kind)),
            |operation| {
                let object = json!({
                    "name": operation.name,
                    "calls": operation.call_count,
                    "evidence": operation.evidence.dominant().name(),
                });
                with_times(object, "", operation.timings)
            },
        )
    };
    let routines = to_array(&profile.routines, |routine| {
        let object = json!({
            "name": routine.name,
            "source_name": routine.source_name,
            "kind": describe_routine_kind(routine.kind),
            "file": routine.start.map(|line| &report.files[line.source]),
            "line": routine.start.map(|line| line.number),
            "calls": routine.call_count,
        });
        with_self_and_inclusive_times(object, routine.self_time, routine.inclusive)
    });
    let lines = to_array(&profile.lines, |line| {
        let object = json!({
            "file": report.files[line.id.source],
            "line": line.id.number,
            "source": String::from_utf8_lossy(report.source_line(line.id)),
            "calls": line.execution_count,
            "evidence": line.evidence.dominant().name(),
            "operations": to_array(&line.parts, |part| part_to_json(report, part)),
        });
        with_times(object, "", line.timings)
    });
    let paths = to_array(&profile.paths, |path| {
        let object =
            json!({"caller": path.caller, "routine": path.routine, "calls": path.call_count});
        with_self_and_inclusive_times(object, path.self_time, path.inclusive)
    });
    json!({
        "format": 1,
        "program": report.name,
        "board": if report.board == Board::G1 { "g1" } else { "g2" },
        "outcome": match report.outcome {
            RunOutcome::Finished => "finished",
            RunOutcome::TimeLimitReached => "time_up",
            RunOutcome::Quit => "closed",
            RunOutcome::Break => "interrupted",
            RunOutcome::Failed(_) => "error",
        },
        "model_error": profile.evidence().relative_error(),
        "evidence": evidence_to_json(profile.evidence()),
        "from_us": profile.range.start.micros(),
        "to_us": profile.range.end.micros(),
        "abridged": profile.is_truncated,
        "total": with_times(json!({}), "", profile.total),
        "host": {
            "samples": profile.host_sample_count,
            "devices_us": profile.host_devices.micros(),
            "waiting_us": profile.host_waiting.micros(),
        },
        "builtins": operations(&[OperationKind::Builtin, OperationKind::Csub]),
        "operators": operations(&[OperationKind::Operator]),
        "overhead": operations(&[OperationKind::Overhead]),
        "routines": routines,
        "lines": lines,
        "paths": paths,
        "frames": profile.frames.as_ref().map(|all| frames_to_json(report, all)),
    })
}

fn part_to_json(report: &Report, part: &LinePart) -> Value {
    let causes = part.causes.iter().map(
        |cause| json!({"name": cause.name, "amount": cause.amount, "cmm2_us": cause.time.micros()}),
    );
    json!({
        "name": report.profile.operations[part.operation].name,
        "calls": part.call_count,
        "cmm2_us": part.busy_time.micros(),
        "causes": Vec::from_iter(causes),
    })
}

fn frames_to_json(report: &Report, frames: &Frames) -> Value {
    let worst = to_array(&frames.slowest, |frame| {
        json!({
            "frame": frame.number,
            "ended_at_us": frame.ended_at.micros(),
            "cmm2_us": frame.busy_time.micros(),
            "heaviest_routine": report.heaviest_routine(frame).name,
            "heaviest_cmm2_us": frame.heaviest_self_time.micros(),
        })
    });
    let series = to_array(&frames.buckets, |stretch| {
        let [mean, worst] = [stretch.mean(), stretch.max_busy_time].map(Time::micros);
        json!({"frames": stretch.frame_count, "mean_us": mean, "worst_us": worst})
    });
    json!({
        "end": match frames.end {
            FrameEnd::VerticalBlank => "blanking",
            FrameEnd::PageCopy => "page_copy",
            FrameEnd::Pause => "pause",
        },
        "count": frames.count,
        "started_at_us": frames.started_at.micros(),
        "per_second": frames_per_second(frames),
        "budget_us": frames.budget.micros(),
        "over_budget": frames.over_budget_count,
        "mean_us": frames.mean().micros(),
        "median_us": frames.median.micros(),
        "p99_us": frames.percentile_99.micros(),
        "worst": worst,
        "series": series,
    })
}
