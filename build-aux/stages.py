"""Runs every check on Espalier, and ends with "N passed, N failed".

    build-aux/check                      all the stages
    build-aux/check format tidy          only those stages
    build-aux/check src/store/*.c        the stages that read files, on only those files or folders

Stages: format, layers, shell, python, tidy, test, sanitize.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOP = Path(__file__).resolve().parents[1]
PLAIN = TOP / "_build-check"
SANITIZED = TOP / "_build-sanitize"

# A file may include from its own layer and from those before it; the two front ends are peers.
LAYERS = ["base", "text", "readers", "store", "logic", "concepts", "suggest", "words", "archive"]
FRONT_ENDS = ["cli", "app"]
LONGEST_FILE = 700


class Tally:
    def __init__(self) -> None:
        self.passed = 0
        self.skipped = 0
        self.failures: list[str] = []

    def record(self, name: str, fault: str | None) -> None:
        if fault is None:
            self.passed += 1
        else:
            self.failures.append(name)
            print(f"FAILED {name}\n{fault.rstrip()}\n", flush=True)

    def run(self, name: str, command: Sequence[str | Path]) -> bool:
        fault = fault_of(command)
        self.record(name, fault)
        return fault is None

    def run_on_each(self, command: Sequence[str | Path], files: Sequence[Path]) -> None:
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            faults = pool.map(lambda path: fault_of([*command, path]), files)
            for path, fault in zip(files, faults):
                self.record(f"{command[0]} {path}", fault)


def fault_of(command: Sequence[str | Path]) -> str | None:
    """What a command printed, if it failed."""
    try:
        done = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace", check=False
        )
    except FileNotFoundError:
        return f"{command[0]} is not installed"
    return done.stdout if done.returncode != 0 else None


def project_files() -> list[Path]:
    found: list[Path] = []
    for folder, below, names in os.walk("."):
        below[:] = [name for name in below if not re.match(r"_|\.git$|\.mypy_cache$", name)]
        found += [Path(folder, name) for name in names]
    return sorted(found)


def c_files(files: Iterable[Path]) -> list[Path]:
    return [path for path in files if path.suffix in (".c", ".h")]


def scripts(files: Iterable[Path], suffix: str, interpreter: bytes) -> list[Path]:
    """The files with this suffix, or with a first line that names this interpreter."""
    first_line = re.compile(rb"#!.*\b" + interpreter + rb"\n")
    return [path for path in files if path.suffix == suffix or first_line.match(path.read_bytes())]


def configure(tally: Tally, folder: Path, *options: str) -> bool:
    return (folder / "build.ninja").exists() or tally.run(
        f"configure {folder.name}", ["meson", "setup", folder, "-Dwerror=true", *options]
    )


def check_format(tally: Tally, files: list[Path]) -> None:
    tally.run_on_each(["clang-format", "--dry-run", "--Werror"], c_files(files))


def check_layers(tally: Tally, files: list[Path]) -> None:
    for path in c_files(files):
        if path.parts[0] != "src":
            continue
        layer, text = path.parts[1], path.read_text()
        allowed = [*LAYERS, layer] if layer in FRONT_ENDS else LAYERS[: LAYERS.index(layer) + 1]
        faults = [
            f"{layer} may not include from {other}"
            for other in re.findall(r'^#\s*include "([^"/]+)/', text, re.MULTILINE)
            if other not in allowed
        ]
        if layer != "store" and "<sqlite3.h>" in text:
            faults.append("SQL belongs in src/store")
        if layer != "app" and re.search(r"<(gtk/|adwaita)", text):
            faults.append("GTK belongs in src/app")
        if text.count("\n") > LONGEST_FILE:
            faults.append(f"longer than {LONGEST_FILE} lines")
        tally.record(f"layers {path}", "\n".join(faults) or None)


def check_shell(tally: Tally, files: list[Path]) -> None:
    tally.run_on_each(["shellcheck"], scripts(files, ".bash", b"(ba)?sh"))


def check_python(tally: Tally, files: list[Path]) -> None:
    typed = [path for path in scripts(files, ".py", b"python3") if not path.match("test_*.py")]
    if typed:
        tally.run("mypy", ["mypy", "--config-file", "build-aux/mypy.ini", *typed])


def check_tidy(tally: Tally, files: list[Path]) -> None:
    sources = [path for path in files if path.suffix == ".c"]
    if not sources or not configure(tally, PLAIN):
        return
    # Only generated headers need building. A file that meson does not list borrows flags.
    targets = subprocess.check_output(["ninja", "-C", PLAIN, "-t", "targets", "all"], text=True)
    headers = re.findall(r"^([^./].*\.h): CUSTOM", targets, re.MULTILINE)
    if tally.run("generate headers", ["ninja", "-C", PLAIN, "build.ninja", *headers]):
        tally.run_on_each(["clang-tidy", "--quiet", "-p", PLAIN], sources)


def run_tests(tally: Tally, folder: Path, *options: str) -> None:
    """Builds and tests, and counts each case that a test program reports."""
    if not configure(tally, folder, *options):
        return
    if not tally.run(f"build {folder.name}", ["ninja", "-C", folder]):
        return

    log = folder / "meson-logs" / "testlog.json"
    log.unlink(missing_ok=True)
    status = subprocess.call(["meson", "test", "-C", folder, "--no-rebuild"])
    tests = [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []
    failures_before = len(tally.failures)
    for test in tests:
        output = test.get("stdout", "")
        cases = re.findall(r"^ok\b.*", output, re.MULTILINE)
        skipped = sum("# SKIP" in case for case in cases)
        tally.passed += len(cases) - skipped
        tally.skipped += skipped
        if test["result"] not in ("OK", "SKIP"):
            story = f"{test['result']}\n{output[-4000:]}\n{test.get('stderr', '')[-20000:]}"
            for case in re.findall(r"^not ok \d+ (.*)", output, re.MULTILINE) or [""]:
                tally.record(f"{folder.name} {test['name']} {case}", story)
                story = "see above"
        elif not cases:
            tally.passed += test["result"] == "OK"
            tally.skipped += test["result"] == "SKIP"
    if (status != 0 or not tests) and len(tally.failures) == failures_before:
        tally.record(f"meson test {folder.name}", f"exit status {status}, {len(tests)} tests")


FILE_STAGES: dict[str, Callable[[Tally, list[Path]], None]] = {
    "format": check_format,
    "layers": check_layers,
    "shell": check_shell,
    "python": check_python,
    "tidy": check_tidy,
}
STAGES = FILE_STAGES | {
    "test": lambda tally, _: run_tests(tally, PLAIN),
    "sanitize": lambda tally, _: run_tests(
        tally, SANITIZED, "-Db_sanitize=address,undefined", "-Db_lundef=false", "-Doptimization=1"
    ),
}


def main(arguments: list[str]) -> int:
    stages = [word for word in arguments if word in STAGES]
    places = [Path(word).resolve() for word in arguments if word not in STAGES]
    if not all(place.exists() for place in places):
        print(__doc__, file=sys.stderr)
        return 2

    os.chdir(TOP)
    files = [
        path
        for path in project_files()
        if not places or any((TOP / path).is_relative_to(place) for place in places)
    ]

    tally = Tally()
    for stage in stages or list(FILE_STAGES if places else STAGES):
        print(f"== {stage}", flush=True)
        STAGES[stage](tally, files)

    for name in tally.failures:
        print(f"failed: {name}")
    skipped = f", {tally.skipped} skipped" if tally.skipped else ""
    print(f"{tally.passed} passed, {len(tally.failures)} failed{skipped}")
    return 1 if tally.failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
