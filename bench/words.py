"""Measures the word trees on the public data, and prints Markdown tables.

The parts are: sets (the roots of a mailbox against its owner's folders), papers and arabic (the
roots of a document against its key phrases), and speed (the outline of a novel).
"""

import argparse
import json
import lzma
import math
import re
import shutil
import statistics
import tarfile
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import snowballstemmer
from measure import Bench, fresh, output, print_table

TOP = Path(__file__).resolve().parents[1]

# The tree's constants were chosen on the first three, and on every other document.
CHOSEN_ON = ["beck-s", "lokay-m", "reuters"]
LEFT_OUT = ["farmer-d", "williams-w3"]

ROOTS_OF_SET = 30
ROOTS_OF_DOCUMENT = 10

Key = tuple[str, ...]


def ask(bench: Bench, archive: Path, *arguments: object) -> list[Any]:
    printed = output([*bench.cli(archive), *arguments, "--json"])
    return [json.loads(line) for line in printed.split("\n") if line]


def get_archive(bench: Bench, name: str, source: Path, *options: str) -> Path:
    return bench.cached(
        f"words-{name}", lambda top: output([*bench.cli(top), "add", source, *options])
    )


def get_mailbox(bench: Bench, name: str) -> Path:
    def unpack(top: Path) -> None:
        with lzma.open(bench.data / "mail" / f"{name}.mbox.xz") as packed:
            (top / "mbox").write_bytes(packed.read())

    return bench.cached(f"words-{name}-mail", unpack) / "mbox"


def get_texts(bench: Bench, name: str) -> Path:
    def unpack(top: Path) -> None:
        with tarfile.open(bench.data / "text" / f"{name}.tar.xz") as packed:
            packed.extractall(top)

    return bench.cached(f"words-{name}-texts", unpack)


def f1(hits: int, found: int, wanted: int) -> float:
    return 2 * hits / (found + wanted)


def score_mailbox(bench: Bench, name: str, *method: str) -> float:
    """The best F1 of any root for each of the owner's folders, weighted by the folder's size."""
    mbox = get_mailbox(bench, name)
    labelled = get_archive(bench, f"{name}-labelled", mbox)
    plain = get_archive(bench, name, mbox, "--no-labels")
    folders: dict[str, set[int]] = {}
    for item in ask(bench, labelled, "search"):
        for keyword in item["keywords"]:
            folders.setdefault(keyword, set()).add(item["id"])
    branches = [
        {item["id"] for item in ask(bench, plain, "search", root["query"])}
        for root in ask(bench, plain, "words", "--limit", ROOTS_OF_SET, *method)
    ]
    return sum(
        len(folder) * max(f1(len(folder & branch), len(branch), len(folder)) for branch in branches)
        for folder in folders.values()
    ) / sum(map(len, folders.values()))


def measure_sets(bench: Bench) -> None:
    rows = []
    methods: dict[str, list[str]] = {"Default": [], "Published": ["--published"]}
    for title, method in methods.items():
        chosen = [score_mailbox(bench, name, *method) for name in CHOSEN_ON]
        left_out = [score_mailbox(bench, name, *method) for name in LEFT_OUT]
        rows.append([title, *(f"{x:.3f}" for x in (*chosen, statistics.mean(chosen), *left_out))])
    print_table("A set: best F1 of 30 roots", ["Tree", *CHOSEN_ON, "Mean", *LEFT_OUT], rows)


def score_documents(
    title: str,
    gold: dict[Path, set[Key]],
    find: Callable[[Path], Iterable[Key]],
) -> list[str]:
    scores = [
        100 * f1(len(set(find(path)) & keys), ROOTS_OF_DOCUMENT, len(keys))
        for path, keys in sorted(gold.items())
    ]
    return [title, *(f"{statistics.mean(x):.1f}" for x in (scores, scores[::2], scores[1::2]))]


def rank_by_tf_idf(texts: dict[Path, Sequence[Key]]) -> Callable[[Path], list[Key]]:
    holders = Counter(key for keys in texts.values() for key in set(keys))

    def find(path: Path) -> list[Key]:
        counts = Counter(texts[path])
        ranked = sorted(counts, key=lambda key: -counts[key] * math.log(len(texts) / holders[key]))
        return ranked[:ROOTS_OF_DOCUMENT]

    return find


def measure_documents(bench: Bench, name: str, language: str, gold: dict[Path, list[str]]) -> None:
    stem: Callable[[str], str] = cache(snowballstemmer.stemmer(language).stemWord)
    archive = get_archive(bench, name, next(iter(gold)).parent)

    def without_marks(text: str) -> str:
        return "".join(c for c in text.lower() if not unicodedata.combining(c))

    def key(phrase: str) -> Key:
        return tuple(map(stem, without_marks(phrase).split()))

    def roots(*method: str) -> Callable[[Path], list[Key]]:
        def find(path: Path) -> list[Key]:
            [item] = ask(bench, archive, "search", f'filename="{path.name}"')
            shape = ["--object", item["id"], "--limit", ROOTS_OF_DOCUMENT, *method]
            return [key(root["word"]) for root in ask(bench, archive, "words", *shape)]

        return find

    def phrases(path: Path, most: int) -> list[Key]:
        text = without_marks(path.read_text("utf-8-sig"))
        runs = [tuple(map(stem, run.split())) for run in re.findall(r"[\w\s-]+", text)]
        sizes = range(1, most + 1)
        return [run[i : i + n] for run in runs for n in sizes for i in range(len(run) - n + 1)]

    keys = {path: set(map(key, chosen)) for path, chosen in gold.items()}
    methods = {
        "Default": roots(),
        "Published": roots("--published"),
        "tf-idf of words": rank_by_tf_idf({path: phrases(path, 1) for path in gold}),
        "tf-idf of up to three words": rank_by_tf_idf({path: phrases(path, 3) for path in gold}),
    }
    rows = [score_documents(title, keys, find) for title, find in methods.items()]
    print_table(f"{name}: F1@10", ["Tree", f"All {len(gold)}", "Half fitted on", "Left out"], rows)


def measure_papers(bench: Bench) -> None:
    gold = {}
    for path in get_texts(bench, "SemEval2010").rglob("docsutf8/*.txt"):
        lines = (path.parents[1] / "keys" / f"{path.stem}.key").read_text().splitlines()
        gold[path] = [line for line in lines if line.strip()]
    measure_documents(bench, "SemEval2010", "english", gold)


def measure_arabic(bench: Bench) -> None:
    [listing] = get_texts(bench, "akec-arabic").rglob("sort_frequency/pure.txt")
    gold = {}
    for line in listing.read_text("utf-8-sig").splitlines():
        name, phrases = line.split(":", 1)
        gold[listing.parents[2] / "documents/raw" / f"{name.strip()}.txt"] = phrases.split(",")
    measure_documents(bench, "AKEC", "arabic", gold)


def measure_speed(bench: Bench) -> None:
    rows = []
    for novel in sorted(get_texts(bench, "books").rglob("*.txt")):
        row: list[object] = [novel.parent.name, f"{novel.stat().st_size / 1e6:.1f} MB"]
        for copies in (1, 10):
            folder = fresh(bench.cache / "scratch")
            (folder / "novel.txt").write_bytes(novel.read_bytes() * copies)
            output([*bench.cli(folder), "add", folder / "novel.txt"])
            row.append(bench.median([*bench.cli(folder), "words", "--object", 1]))
            shutil.rmtree(folder)
        rows.append(row)
    print_table("A novel's outline", ["Novel", "Size", "Once", "Ten times the text"], rows)


def main() -> None:
    parts = {
        "sets": measure_sets,
        "papers": measure_papers,
        "arabic": measure_arabic,
        "speed": measure_speed,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder that holds mail/*.mbox.xz and text/*.tar.xz")
    add("--parts", default=",".join(parts), help="default: all")
    add("--build", type=Path, default=TOP / "_build", help="the build folder to measure")
    add("--cache", type=Path, default=TOP / "_build-bench" / "inputs", help="where inputs are kept")
    options = parser.parse_args()
    bench = Bench(options.data.resolve(), options.cache.resolve(), options.build, 600, [], [])
    for part in options.parts.split(","):
        parts[part](bench)


if __name__ == "__main__":
    main()
