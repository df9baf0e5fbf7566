#!/usr/bin/env python3
"""Fits the rates of the cost model to the times of the workloads in programs/calibrate.bas.

An estimate is linear in the rates, and a profile gives each workload's amount of each cause. The
rates with a board's evidence are fitted to board.txt, and then all others to firmware.txt, by
non-negative least squares on the relative errors. Needs NumPy and SciPy.

    python3 tests/timings/fit_rates.py            report the errors of a fresh fit
    python3 tests/timings/fit_rates.py --write    and put its values in the source
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import nnls

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PROGRAM = ROOT / "programs/calibrate.bas"
RATE_FILES = [ROOT / "crates/interp/src/cost" / name for name in ("rates.rs", "drawing.rs")]
PUBLISHED_BUILTINS = ROOT / "crates/builtins/src/costs/mod.rs"
MEASURED_BUILTINS = ROOT / "crates/builtins/src/costs/measured.rs"
RATE_PATTERN = re.compile(r'"(.+)": (\w+) ([\d_]+)(?:, (\w+) ([\d_]+))?;')
BUILTIN_PATTERN = re.compile(r' +"(.+)" => \((-?[\d_]+), \[.*\]\),\n')

# The emulator's time over a board's: the median of 34 published statement timings.
EMULATOR_SLOWDOWN = 1.335
UNITS = ["elements", "bytes", "steps"]
# The rates that published timings determine, directly or as the speed of a device.
HELD_RATES = {
    "plotted pixels",
    "plotted pixels in SDRAM",
    "shapes from arrays",
    "bytes streamed from SDRAM",
    "card bytes",
}
# The emulator's SD card takes no time.
CARD_RATES = {"card bytes", "card accesses"}
# A workload with more than this share in the rates of board.txt is left out of the firmware's fit.
MAX_BOARD_SHARE = 0.25
# The weight of a call cost's own size, against that of the errors. It divides the time between
# builtins that can only be timed together.
CALL_PENALTY = 0.03
# The statements that a profile lists as builtins, although the engine prices them.
KEYWORDS = {"FOR", "NEXT", "DO", "LOOP", "EXIT DO", "IF", "INC", "CAT", "READ", "RESTORE"}
KEYWORDS |= {"PRINT", "INPUT", "LINE INPUT", "EXECUTE", "DIM", "ERASE"}

WorkloadId = tuple[str, str]
# Picoseconds by the name of a rate. A builtin's own rates are named "BUILTIN:calls" and so on.
Rates = dict[str, float]


@dataclass
class Workload:
    """One pass of a workload. Times are in picoseconds."""

    # The estimate, less the time of `amounts`.
    parsing_time: float
    amounts: dict[str, float] = field(default_factory=lambda: defaultdict(float))

    def estimate(self, rates: Rates, parsing_scale: float = 1) -> float:
        work = sum(amount * rates[name] for name, amount in self.amounts.items())
        return parsing_scale * self.parsing_time + work


@dataclass
class Model:
    rates: Rates
    # The evidence of each rate that is not a builtin's own.
    evidence: dict[str, str]
    # The least value of each builtin's call cost, which leaves a tenth of the general cost.
    lower_bounds: Rates = field(default_factory=dict)


def read_results(path: Path) -> dict[WorkloadId, tuple[float, float]]:
    """Returns each workload's picoseconds for a pass, and its pass count."""
    rows = [line.split(" | ", 3) for line in path.read_text().splitlines()[1:]]
    return {
        (section, name): (1e6 * float(time), float(count)) for time, count, section, name in rows
    }


def read_model() -> Model:
    model = Model(defaultdict(float), {})
    for path in RATE_FILES:
        for name, *columns in RATE_PATTERN.findall(path.read_text()):
            for key, (evidence, value) in [(name, columns[:2]), (f"{name} in SDRAM", columns[2:])]:
                if value:
                    model.rates[key], model.evidence[key] = int(value), evidence
    for name, call in BUILTIN_PATTERN.findall(MEASURED_BUILTINS.read_text()):
        model.rates[f"{name}:calls"] = 1000 * int(call)
    return model


def find_workload_lines(source: list[str]) -> dict[int, tuple[str, range]]:
    """Returns the name and line numbers of each workload, by the number of its first line."""
    workloads = {}
    for first, line in enumerate(source, 1):
        if match := re.search(r'WHILE Timing\("(.*?)"\)', line):
            last = next(n for n in range(first, len(source)) if "NEXT:LOOP" in source[n - 1])
            workloads[first] = (match[1], range(first, last + 1))
    return workloads


def add_operation(
    workload: Workload, part: dict[str, Any], passes: float, model: Model, is_fitted: bool
) -> None:
    """Moves the time of one operation of a profile from `workload.parsing_time` to its amounts."""
    name, general_time = part["name"], 1e6 * part["cmm2_us"]
    for cause in part["causes"]:
        time = 1e6 * cause["cmm2_us"]
        general_time -= time
        # A cause of less than one in two passes is the timing loop's, or the first pass's.
        if cause["amount"] >= passes / 2 and (cause["name"] not in UNITS or is_fitted):
            key = f"{name}:{cause['name']}" if cause["name"] in UNITS else cause["name"]
            model.rates.setdefault(key, time / cause["amount"])
            workload.amounts[key] += cause["amount"] / passes
            workload.parsing_time -= time / passes
    if is_fitted and part["calls"]:
        key = f"{name}:calls"
        workload.amounts[key] += part["calls"] / passes
        workload.parsing_time -= model.rates[key] * part["calls"] / passes
        bound = -0.9 * (general_time / part["calls"] - model.rates[key])
        model.lower_bounds[key] = max(bound, model.lower_bounds.get(key, bound))


def profile_workloads(
    binary: Path, sections: list[str], model: Model
) -> dict[WorkloadId, Workload]:
    workload_lines = find_workload_lines(PROGRAM.read_text().splitlines())
    published_source = PUBLISHED_BUILTINS.read_text().partition("fn guess_cost")[0]
    unfitted = KEYWORDS | set(re.findall(r'"(.+?)"', published_source))
    workloads = {}
    for section in sections:
        with tempfile.TemporaryDirectory() as directory:
            shutil.copy(PROGRAM, directory)
            command = [
                str(binary),
                "profile",
                "--headless",
                "--json",
                "p.json",
                PROGRAM.name,
                section,
            ]
            subprocess.run(command, cwd=directory, check=True, capture_output=True)
            profile = json.loads(Path(directory, "p.json").read_text())
            estimates = read_results(Path(directory, "calibrate.txt"))
        lines = {line["line"]: line["operations"] for line in profile["lines"]}
        builtins = {row["name"] for row in profile["builtins"]}
        for first, (name, numbers) in workload_lines.items():
            if first in lines and (section, name) in estimates:
                estimate, passes = estimates[section, name]
                workloads[section, name] = workload = Workload(estimate)
                for part in (part for number in numbers for part in lines.get(number, [])):
                    is_fitted = part["name"] in builtins and part["name"] not in unfitted
                    add_operation(workload, part, passes, model, is_fitted)
    return workloads


def fit_rates(
    rows: list[tuple[Workload, float]], names: list[str], model: Model, parsing_scale: float
) -> None:
    """Sets the rates `names` so that each workload of `rows` takes nearest to its time."""
    amounts = np.array([[workload.amounts.get(name, 0) for name in names] for workload, _ in rows])
    bounds = np.array([model.lower_bounds.get(name, 0) for name in names])
    model.rates.update(zip(names, bounds))
    least = np.array([workload.estimate(model.rates, parsing_scale) for workload, _ in rows])
    times = np.array([time for _, time in rows])
    is_call = np.array([name in model.lower_bounds for name in names])
    estimates = times
    # Dividing by the geometric mean of the two times makes half and double count alike.
    for _ in range(3):
        weights = 1 / np.sqrt(times * estimates)
        weighted = amounts * weights[:, None]
        penalty = np.diag(CALL_PENALTY * weighted.max(axis=0))[is_call]
        matrix = np.vstack([weighted, penalty])
        targets = np.concatenate([(times - least) * weights, -penalty @ bounds])
        scale = np.linalg.norm(matrix, axis=0)
        excess = nnls(matrix / scale, targets, maxiter=100_000)[0] / scale
        estimates = np.maximum(least + amounts @ excess, times / 100)
    model.rates.update(zip(names, bounds + excess))


def list_causes(rows: list[tuple[Workload, float]]) -> list[str]:
    return sorted({name for workload, _ in rows for name in workload.amounts} - HELD_RATES)


def report_errors(title: str, ratios: dict[WorkloadId, float], listed_count: int) -> None:
    median = np.median([abs(ratio - 1) for ratio in ratios.values()])
    print(f"{title}: {len(ratios)} workloads, median error {median:.1%}")
    for key in sorted(ratios, key=lambda key: -abs(np.log(ratios[key])))[:listed_count]:
        print(f"  {ratios[key] - 1:+6.0%}  {key[0]}: {key[1]}")


def write_model(model: Model, fitted_names: list[str]) -> None:
    def format_rate(name: str, evidence: str, value: str) -> str:
        return f"{evidence} {round(model.rates[name]) if name in fitted_names else int(value):_}"

    def format_line(match: re.Match[str]) -> str:
        name = match[1]
        sdram = f", {format_rate(f'{name} in SDRAM', match[4], match[5])}" if match[4] else ""
        return f'"{name}": {format_rate(name, match[2], match[3])}{sdram};'

    for path in RATE_FILES:
        path.write_text(RATE_PATTERN.sub(format_line, path.read_text()))
    table = ""
    for name in sorted(
        name.removesuffix(":calls") for name in fitted_names if name.endswith(":calls")
    ):
        units = ", ".join(f"{round(model.rates[f'{name}:{unit}']):_}" for unit in UNITS)
        table += (
            f'        "{name}" => ({round(model.rates[f"{name}:calls"] / 1000):_}, [{units}]),\n'
        )
    head, default_arm, tail = BUILTIN_PATTERN.sub("", MEASURED_BUILTINS.read_text()).partition(
        "        _ =>"
    )
    MEASURED_BUILTINS.write_text(head + table + default_arm + tail)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the rates of the cost model.")
    parser.add_argument("--write", action="store_true", help="put the values in the source")
    parser.add_argument("--worst", type=int, default=10, help="the number of workloads to list")
    options = parser.parse_args()

    subprocess.run(["cargo", "build", "-q"], cwd=ROOT, check=True)
    board_times, firmware_times = (
        {key: time / slowdown for key, (time, _) in read_results(HERE / name).items()}
        for name, slowdown in [("board.txt", 1), ("firmware.txt", EMULATOR_SLOWDOWN)]
    )
    model = read_model()
    sections = sorted({section for section, _ in firmware_times})
    workloads = profile_workloads(ROOT / "target/debug/mmbasic", sections, model)

    board_rows = [(workloads[key], time) for key, time in board_times.items()]
    board_names = [name for name in list_causes(board_rows) if model.evidence.get(name) == "Board"]

    # The emulator parses a little faster than a board does, whichever builtin a statement calls.
    times = {key: time for key, time in firmware_times.items() if key in workloads}
    core_ratios = [times[key] / workloads[key].parsing_time for key in times if key[0] == "Core"]
    parsing_scale = float(np.median(core_ratios))
    print(f"the emulator's parsing time is {parsing_scale:.2f} of the estimate")

    model.rates.update(dict.fromkeys(CARD_RATES, 0))
    overruling = [*board_names, "bytes streamed from SDRAM"]
    board_rates = defaultdict(float, {name: model.rates[name] for name in overruling})
    board_shares = {key: workloads[key].estimate(board_rates, 0) / times[key] for key in times}
    overruled = {key for key in times if board_shares[key] > MAX_BOARD_SHARE}
    validation = {key for key in times if key[0].startswith("Validation")}
    fitted = sorted(times.keys() - overruled - validation)
    rows = [(workloads[key], times[key]) for key in fitted]
    names = [n for n in list_causes(rows) if model.evidence.get(n, "Firmware") == "Firmware"]

    # Sprites have rates of both kinds, so the board's are fitted again after the firmware's.
    fit_rates(board_rows, board_names, model, 1)
    fit_rates(rows, names, model, parsing_scale)
    fit_rates(board_rows, board_names, model, 1)

    for title, keys, expected_times in [
        ("board", set(board_times), board_times),
        ("firmware", set(fitted), times),
        ("firmware, overruled by a board", overruled - validation, times),
        ("validation", validation - overruled, times),
        ("validation, overruled by a board", validation & overruled, times),
    ]:
        ratios = {key: workloads[key].estimate(model.rates) / expected_times[key] for key in keys}
        report_errors(title, ratios, options.worst)
    if options.write:
        write_model(model, [*board_names, *names, *model.lower_bounds.keys() - set(names)])


if __name__ == "__main__":
    main()
