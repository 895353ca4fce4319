"""Builds its inputs from the public mail, times Espalier on them, and prints Markdown tables.

The parts are: peers (beside mu and notmuch), commands (each one, cold and warm), wide (inputs of
unusual shape), documents (beside Recoll) and window; on request also accuracy and candidates,
which judge the suggestions. Inputs are kept between runs; all of them take about 40 GB.
"""

import argparse
import os
import re
import sys
from pathlib import Path

TOP = Path(__file__).resolve().parents[1]
sys.path.append(str(TOP / "tests"))

from actions import time_shaped_actions
from commands import time_commands
from documents import time_documents
from measure import Bench, output
from peers import Comparison
from suggestions import measure_accuracy, measure_candidates
from wide import time_wide
from window import WindowBench


def names(text: str) -> list[str]:
    return text.lower().split(",")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder that holds mail/*.mbox.xz")
    add("--sizes", type=names, default="6000,100000,1000000", help="default: %(default)s")
    add("--parts", type=names, default="peers,commands,wide,documents,window", help="default: all")
    add("--skip", type=names, default=[], help="peers, and rows by the start of their names")
    add("--only", type=names, default=[], help="rows by the start of their names")
    add("--limit", type=float, default=1800, help="seconds for one command; default: %(default)s")
    add("--scale", type=float, default=1, help="shrinks the unusual inputs, as with 0.1")
    add("--cache", type=Path, default=TOP / "_build-bench" / "inputs", help="where inputs are kept")
    add("--build", type=Path, help="a build folder to time; by default, one made for the purpose")
    return parser.parse_args()


def build_programs() -> Path:
    build = TOP / "_build-bench" / "build"
    if not (build / "build.ninja").exists():
        output(["meson", "setup", build, TOP, "-Dtests=false"])
    output(["ninja", "-C", build])
    return build


def describe_machine(bench: Bench) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    peers = [peer for peer in ("mu", "notmuch") if peer not in bench.skip]
    versions = [
        f", {peer} {output([peer, '--version']).splitlines()[0].split()[-1]}" for peer in peers
    ]
    cores = f"{len(os.sched_getaffinity(0))} cores of {model[1] if model else os.uname().machine}"
    return f"{cores}, {memory:.0f} GiB{''.join(versions)}."


def main() -> int:
    options = parse_arguments()
    if not (options.data / "mail" / "spamassassin.mbox.xz").exists():
        sys.exit(f"{options.data} has no mail/spamassassin.mbox.xz")
    build = (options.build or build_programs()).resolve()
    cache = options.cache.resolve()
    bench = Bench(options.data.resolve(), cache, build, options.limit, options.skip, options.only)
    os.environ |= {"TZ": "UTC", "LC_ALL": "C.UTF-8"}

    print(describe_machine(bench))
    for size in map(int, options.sizes):
        if "peers" in options.parts:
            Comparison(bench, size).run()
        if "commands" in options.parts:
            time_commands(bench, size)
        if "window" in options.parts:
            WindowBench(bench, size).run()
    if "window" in options.parts:
        time_shaped_actions(bench, options.scale)
    if "accuracy" in options.parts:
        measure_accuracy(bench)
    if "candidates" in options.parts:
        measure_candidates(bench)
    if "documents" in options.parts:
        time_documents(bench)
    if "wide" in options.parts:
        time_wide(bench, options.scale)
    return 0


if __name__ == "__main__":
    sys.exit(main())
