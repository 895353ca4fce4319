"""Measures the lattice, and prints Markdown tables.

The parts are: clicks (to find a message), crossings (beside Graphviz dot), contexts (beside pyfim)
and latency (from a query to its diagram, and an update beside a fresh build).
"""

import argparse
import json
import lzma
import math
import os
import random
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path
from subprocess import check_output
from typing import Any

from grow import mail_of_size, write_maildirs
from measure import Bench, duration, output, print_table

TOP = Path(__file__).resolve().parents[1]
SHORT_LIST = 20
MOST_CLICKS = 15
VIEWS = 30
CURVE_STEPS = 16

Point = tuple[float, float]

# Prints the best of some runs on a Burmeister file, without the time that reading it takes.
PYFIM = """
import fim, sys, time
lines = [line for line in open(sys.argv[1]).read().splitlines() if line]
rows = [[i for i, cell in enumerate(row) if cell == "X"] for row in lines[-int(lines[1]):]]
times = []
for miner in 3 * [fim.eclat, fim.fpgrowth]:
    start = time.perf_counter()
    miner(rows, target="c", supp=-1, zmin=0, report="#")
    times.append(time.perf_counter() - start)
print(min(times))
"""


class Mailbox:
    """One of the public mailboxes as an archive, with its owner's keywords or without."""

    def __init__(self, bench: Bench, name: str, labels: bool) -> None:
        def add(folder: Path) -> None:
            mbox = folder / "mail.mbox"
            mbox.write_bytes(lzma.decompress((bench.data / f"mail/{name}.mbox.xz").read_bytes()))
            output([*bench.cli(folder), "add", mbox, *([] if labels else ["--no-labels"])])

        self.name, self.labels = name, labels
        self.cli = bench.cli(bench.cached(f"lattice-{name}{'' if labels else '-plain'}", add))
        self.diagram, self.answers = cache(self.draw), cache(self.search)

    def draw(self, query: str) -> Any:
        return json.loads(output([*self.cli, "lattice", "--json", "--", query]))

    def search(self, query: str) -> set[int]:
        lines = output([*self.cli, "search", "--json", "--", query]).split("\n")
        return {json.loads(line)["id"] for line in lines if line}

    def path_to(self, message: int) -> Iterator[Any]:
        """The nodes clicked: each time the smallest that holds the message. Never "+N more"."""
        node = self.diagram("*")["nodes"][0]
        while node and node["count"] > SHORT_LIST:
            nodes = sorted(self.diagram(node["query"])["nodes"], key=lambda one: int(one["count"]))
            smaller = [one for one in nodes if one["count"] < node["count"]]
            node = next((one for one in smaller if message in self.answers(one["query"])), None)
            yield node

    def clicks(self, message: int) -> float:
        path = list(self.path_to(message))
        return len(path) if all(path) and len(path) <= MOST_CLICKS else math.inf

    def sample(self, size: int) -> list[int]:
        return random.Random(1).sample(sorted(self.answers("*")), size)


def measure_clicks(mailboxes: Sequence[Mailbox], size: int) -> None:
    rows = []
    for mailbox in mailboxes:
        clicks = sorted(map(mailbox.clicks, mailbox.sample(size)))
        figures = [f"{statistics.median(clicks):g}", clicks[size * 9 // 10], clicks.count(math.inf)]
        rows.append([mailbox.name, "with" if mailbox.labels else "without", *figures])
    head = ["Mailbox", "Keywords", "Median", "90th percentile", "Not found"]
    print_table(f"Clicks to a list of {SHORT_LIST}, for {size} messages", head, rows)


def flatten(controls: Sequence[Point]) -> list[Point]:
    """Points along a chain of cubic curves."""
    points = []
    for start in range(0, len(controls) - 1, 3):
        for step in range(CURVE_STEPS + 1):
            along, curve = step / CURVE_STEPS, controls[start : start + 4]
            weights = [math.comb(3, i) * along**i * (1 - along) ** (3 - i) for i in range(4)]
            x, y = (sum(w * point[axis] for w, point in zip(weights, curve)) for axis in (0, 1))
            points.append((x, y))
    return points


def side(start: Point, end: Point, point: Point) -> bool:
    return (end[0] - start[0]) * (point[1] - start[1]) > (end[1] - start[1]) * (point[0] - start[0])


def cross(one: Sequence[Point], other: Sequence[Point]) -> bool:
    return any(
        side(a, b, c) != side(a, b, d) and side(c, d, a) != side(c, d, b)
        for a, b in pairwise(one)
        for c, d in pairwise(other)
        if a != b and c != d
    )


def count_crossings(edges: Sequence[tuple[set[object], list[Point]]]) -> int:
    """Pairs of drawn edges that meet, other than those with a node in common."""
    pairs = combinations(edges, 2)
    return sum(not one[0] & other[0] and cross(one[1], other[1]) for one, other in pairs)


def our_crossings(diagram: Any) -> int:
    edges = []
    for ends, route in zip(diagram["edges"], diagram["routes"]):
        controls = [(route[0][0], route[0][1])]
        for (x, y), (next_x, next_y) in pairwise(route):
            controls += [(x, (y + next_y) / 2), (next_x, (y + next_y) / 2), (next_x, next_y)]
        edges.append((set(ends), flatten(controls)))
    return count_crossings(edges)


def dot_crossings(graph: str) -> int:
    edges: list[tuple[set[object], list[Point]]] = []
    plain = check_output(["dot", "-Tplain"], input=graph, text=True).replace("\\\n", "")
    for words in (line.split() for line in plain.splitlines() if line.startswith("edge ")):
        numbers = [float(word) for word in words[4 : 4 + 2 * int(words[3])]]
        edges.append((set(words[1:3]), flatten(list(zip(numbers[::2], numbers[1::2])))))
    return count_crossings(edges)


def list_views(mailboxes: Sequence[Mailbox]) -> list[tuple[Mailbox, str]]:
    """Each mailbox's first view, then the views of its largest groups, in turn."""
    return [
        (box, sorted(box.diagram("*")["nodes"], key=lambda node: -int(node["count"]))[rank]["query"])
        for rank in range(math.ceil(VIEWS / len(mailboxes)))
        for box in mailboxes
    ][:VIEWS]


def measure_crossings(mailboxes: Sequence[Mailbox]) -> None:
    views = list_views(mailboxes)
    ours = sum(our_crossings(box.diagram(query)) for box, query in views)
    graphs = [output([*box.cli, "lattice", "--format", "dot", "--", query]) for box, query in views]
    row = [len(views), ours, sum(map(dot_crossings, graphs))]
    print_table("Crossings", ["Views", "Espalier", "Graphviz dot"], [row])


def measure_contexts(bench: Bench, python: Path) -> None:
    folder, rows = bench.data / "contexts", []
    count = [bench.build / "src/cli/espalier-cli", "lattice", "--count", "--json", "--context"]
    for line in (folder / "expected.tsv").read_text().splitlines()[1:]:
        name, concepts, edges = line.split("\t")
        found = json.loads(output([*count, folder / name, "--edges"]))
        right = found == {"concepts": int(concepts), "edges": int(edges)}
        rows.append([name, found["concepts"], found["edges"], "yes" if right else "NO"])
    print_table("Whole contexts", ["File", "Concepts", "Edges", "As expected"], rows)

    ours = bench.median([*count, folder / "mushroom.cxt"])
    theirs = float(output([python, "-c", PYFIM, folder / "mushroom.cxt"]))
    head = ["Espalier, whole command", "pyfim, mining alone", "Ratio"]
    row = [ours, duration(theirs), f"{ours.seconds / theirs:.2f}"]
    print_table("Counting mushroom", head, [row])


def measure_latency(bench: Bench, size: int) -> None:
    def add(folder: Path) -> None:
        write_maildirs(folder / "mail", mail_of_size(bench.data, size))
        output([*bench.cli(folder), "add", folder / "mail"])
        shutil.rmtree(folder / "mail")

    output(["ninja", "-C", bench.build, "bench/lattice-latency"])
    os.environ["ESPALIER_MODULE_DIR"] = str(bench.build / "src" / "readers")
    with tempfile.TemporaryDirectory(dir=bench.cache) as scratch:
        copy = Path(shutil.copy(bench.cached(f"lattice-{size}", add) / "bench.espalier", scratch))
        news = Path(scratch, "new.eml")
        news.write_text("From: ann@example.org\nDate: 1 Jun 2015 09:00 +0000\nSubject: New\n\nHi\n")
        lines = output([bench.build / "bench/lattice-latency", copy, news]).splitlines()
    rows = [line.split("\t") for line in lines]
    print_table(f"Diagrams of {size:,} objects", ["Step", "Times", "Median", "Slowest"], rows)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder that holds mail/*.mbox.xz and contexts/")
    add("--parts", default="clicks,crossings,contexts,latency", help="default: all")
    add("--mailboxes", default="*", help="a pattern for their names; default: all")
    add("--messages", type=int, default=100, help="to find in each; default: %(default)s")
    add("--sizes", default="100000,1000000", help="for latency; default: %(default)s")
    add("--pyfim", type=Path, default=Path(sys.executable), help="a Python with pyfim 6.28")
    add("--cache", type=Path, default=TOP / "_build-bench" / "inputs", help="where inputs are kept")
    add("--build", type=Path, default=TOP / "_build", help="default: %(default)s")
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    bench = Bench(options.data, options.cache.resolve(), options.build.resolve(), 600, [], [])
    parts = options.parts.split(",")
    os.environ |= {"TZ": "UTC", "LC_ALL": "C.UTF-8"}

    if "clicks" in parts or "crossings" in parts:
        paths = sorted(options.data.glob(f"mail/{options.mailboxes}.mbox.xz"))
        names = [path.name.removesuffix(".mbox.xz") for path in paths]
        mailboxes = [Mailbox(bench, name, labels) for name in names for labels in (True, False)]
        if "clicks" in parts:
            measure_clicks(mailboxes, options.messages)
        if "crossings" in parts:
            measure_crossings(mailboxes)
    if "contexts" in parts:
        measure_contexts(bench, options.pyfim)
    for size in options.sizes.split(",") if "latency" in parts else []:
        measure_latency(bench, int(size))


if __name__ == "__main__":
    main()
