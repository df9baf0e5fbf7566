#!/usr/bin/env python3
"""Regenerates THIRD-PARTY-NOTICES.txt from the licence files of the crates in the binary.

Run it after adding or removing a dependency. Where a crate offers MIT among other licences, only its
MIT text is kept. Crates with identical texts share one section.
"""

import json
import re
import subprocess
from pathlib import Path

PACKAGE_DIRECTORY = Path(__file__).parent
TARGETS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"]
NOTICE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
ALTERNATIVE_FILE = re.compile(r"apache|zlib|0bsd", re.IGNORECASE)
HEADER = """\
==== Libraries

The binary includes the Rust standard library (MIT OR Apache-2.0, copyright the Rust Project
contributors) and, depending on its platform, the crates below. They are unmodified. The source code
of each, including those under MPL-2.0, is available at https://crates.io/crates/NAME.
"""


def run_cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments], cwd=PACKAGE_DIRECTORY, text=True)


def find_linked_packages() -> list[dict]:
    """Returns the metadata of each third-party crate that is linked on any of TARGETS."""
    packages = {}
    for target in TARGETS:
        tree = run_cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", "--target", target)
        linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
        metadata = json.loads(run_cargo("metadata", "--format-version=1", "--filter-platform", target))
        for package in metadata["packages"]:
            key = (package["name"], "v" + package["version"])
            if package["source"] and key in linked:
                packages[key] = package
    return [packages[key] for key in sorted(packages)]


def read_notices(package: dict) -> list[str]:
    """Returns the texts that `package` requires, or its authors if it ships no licence file."""
    directory = Path(package["manifest_path"]).parent
    files = [file for file in sorted(directory.iterdir()) if file.is_file() and NOTICE_FILE.match(file.name)]
    if any("MIT" in file.name.upper() for file in files) and "AND Zlib" not in package["license"]:
        files = [file for file in files if not ALTERNATIVE_FILE.search(file.name)]
    texts = [file.read_text(encoding="utf-8").strip("\n") for file in files]
    authors = ", ".join(package["authors"]) or f"the {package['name']} authors"
    return texts or [f"Copyright {authors}. The standard text of the licence applies."]


def main() -> None:
    sections: dict[str, tuple[dict[str, None], str]] = {}
    for package in find_linked_packages():
        for text in read_notices(package):
            titles, _ = sections.setdefault("".join(text.split()), ({}, text))
            titles[f"==== {package['name']} ({package['license']})\n"] = None
    body = "".join(f"\n{''.join(titles)}\n{text}\n" for titles, text in sections.values())
    (PACKAGE_DIRECTORY / "THIRD-PARTY-NOTICES.txt").write_text(HEADER + body, encoding="utf-8")


if __name__ == "__main__":
    main()
