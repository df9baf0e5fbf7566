#!/usr/bin/env python3
"""Fits the constants of crates/interp/src/cost/mod.rs to the published statement timings.

A row's estimate is linear in the constants. So one special build, which reads them from the
environment, gives every row's count of each constant, and non-negative least squares on the
relative errors gives the values. Needs NumPy and SciPy.

    python3 tests/timings/fit.py            report the errors of a fresh fit
    python3 tests/timings/fit.py --write    and put its values in that file
"""

import argparse
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import nnls

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TABLE = Path("crates/interp/src/cost/mod.rs")
COPY = ROOT / "target/fit"
PROGRAMS = ["statements.bas", "loops.bas"]
FITTED = re.compile(r"(/// Fitted\..*\n(?:pub )?const (\w+): i64 = )([\d_]+);")

# Large enough to swamp the rounding of TIMER.
NUDGE = 10_000
FROM_ENVIRONMENT = """
#[macro_export]
macro_rules! knob {
    ($name:literal, $value:expr) => {{
        static VALUE: std::sync::LazyLock<i64> = std::sync::LazyLock::new(|| {
            std::env::var(concat!("COST_", $name)).map_or($value, |text| text.parse().unwrap())
        });
        *VALUE
    }};
}
"""

Vector = NDArray[np.float64]


@dataclass
class Row:
    name: str
    published: float
    estimate: float


def adjustable(source: str, path: Path, names: list[str]) -> str:
    """A source file of the interpreter, changed to read the named constants at run time."""
    pattern = "|".join(names)
    if path == TABLE:
        return source + FROM_ENVIRONMENT
    crate = "crate" if path.parts[1] == "interp" else "mmbasic_interp"
    knob = rf'{crate}::knob!("\1", \g<0>)'
    return re.sub(rf"(?:crate::)?cost::({pattern})\b", knob, source)


def build(names: list[str]) -> Path:
    shutil.copytree(ROOT / "crates", COPY / "crates", dirs_exist_ok=True)
    for name in ["Cargo.toml", "Cargo.lock"]:
        shutil.copy2(ROOT / name, COPY / name)
    for crate in ["interp", "builtins"]:
        for path in (COPY / "crates" / crate / "src").rglob("*.rs"):
            path.write_text(adjustable(path.read_text(), path.relative_to(COPY), names))
    target = ROOT / "target"
    subprocess.run(["cargo", "build", "-q", "--target-dir", target], cwd=COPY, check=True)
    return Path(shutil.move(target / "debug/mmbasic", COPY / "mmbasic"))


def measure(binary: Path, values: dict[str, int]) -> list[Row]:
    environment = os.environ | {f"COST_{name}": str(value) for name, value in values.items()}
    rows = []
    for program in PROGRAMS:
        command = [str(binary), "--headless", str(HERE / program)]
        for line in subprocess.check_output(command, env=environment, text=True).splitlines():
            published, estimate, name = line.split("|")
            rows.append(Row(name.strip(), float(published), float(estimate)))
    return rows


def estimates(rows: list[Row]) -> Vector:
    return np.array([row.estimate for row in rows])


def solve(counts: Vector, wanted: Vector) -> Vector:
    """Columns are scaled first, since the constants differ in size by many powers of ten."""
    scale = np.maximum(np.linalg.norm(counts, axis=0), 1e-12)
    return np.asarray(nnls(counts / scale, wanted, maxiter=10_000)[0] / scale)


def left_out_errors(counts: Vector, wanted: Vector) -> Vector:
    """Each row's error under a fit without it. NaN if no other rows can settle its constants."""
    errors = np.full(len(wanted), np.nan)
    unit = counts / np.maximum(np.linalg.norm(counts, axis=0), 1e-12)
    rank = np.linalg.matrix_rank(unit, tol=2e-3)
    for index in range(len(wanted)):
        others = np.arange(len(wanted)) != index
        if np.linalg.matrix_rank(unit[others], tol=2e-3) == rank:
            errors[index] = counts[index] @ solve(counts[others], wanted[others]) - wanted[index]
    return errors


def summary(errors: Vector) -> str:
    sizes = np.abs(errors[~np.isnan(errors)])
    return f"{len(sizes)} rows, median {np.median(sizes):.1%}, worst {sizes.max():.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the cost model to the published timings.")
    parser.add_argument("--write", action="store_true", help="put the values in the source")
    parser.add_argument("--reuse", action="store_true", help="keep the last special build")
    options = parser.parse_args()

    table = (ROOT / TABLE).read_text()
    values = {name: int(value) for _, name, value in FITTED.findall(table)}
    binary = COPY / "mmbasic" if options.reuse else build(list(values))
    rows = measure(binary, values)
    published = np.array([row.published for row in rows])
    nudged = [measure(binary, values | {name: value + NUDGE}) for name, value in values.items()]
    slopes = np.column_stack([(estimates(each) - estimates(rows)) / NUDGE for each in nudged])
    counts = slopes / published[:, None]
    fixed = estimates(rows) - slopes @ np.array(list(values.values()))
    wanted = 1 - fixed / published

    fitted = {name: round(value) for name, value in zip(values, solve(counts, wanted))}
    errors = estimates(measure(binary, fitted)) / published - 1
    left_out = left_out_errors(counts, wanted)
    print(" published      fit  left out")
    for row, error, unseen in zip(rows, errors, left_out):
        print(f"{row.published:10.3f} {error:+8.1%} {unseen:+9.1%}  {row.name}")
    print(", ".join(f"{name} {value}" for name, value in fitted.items()))
    print(f"{summary(errors)}; left out: {summary(left_out)}")
    if options.write:
        (ROOT / TABLE).write_text(FITTED.sub(lambda m: f"{m[1]}{fitted[m[2]]:_};", table))


if __name__ == "__main__":
    main()
