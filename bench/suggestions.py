"""Measures the suggestions on the public mailboxes: accuracy, and the first ten minutes."""

import email
import json
import lzma
import math
import random
import re
import shutil
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from grow import read_mailbox
from measure import Bench, fresh, output, print_table

OWNED = ["beck-s", "farmer-d", "lokay-m", "williams-w3"]
MAILBOXES = [*OWNED, "spamassassin", "reuters"]

EXAMPLES, ANSWERS, LEAST_KEYWORD, DRAWS = 3, 10, 20, 1
STRANGERS = 10  # Objects without the keyword on which each draw should stay quiet.

Vector = dict[str, float]


def ask(command: Sequence[object], *words: object) -> list[Any]:
    return [json.loads(line) for line in output([*command, *words, "--json"]).split("\n") if line]


def unpack(bench: Bench, name: str) -> Path:
    def write(folder: Path) -> None:
        with lzma.open(bench.data / "mail" / f"{name}.mbox.xz") as packed:
            with (folder / "mail.mbox").open("wb") as plain:
                shutil.copyfileobj(packed, plain)

    return bench.cached(f"mailbox-{name}", write) / "mail.mbox"


def add(bench: Bench, name: str, *options: str) -> list[object]:
    """The start of a command on a new archive of one mailbox."""
    espalier = bench.cli(fresh(bench.cache / "suggestions"))
    output([*espalier, "add", *options, unpack(bench, name)])
    return espalier


def describe_sure(steps: Sequence[Any], least: float) -> str:
    """The objects with a suggestion so confident, and the share of such suggestions that is wrong."""
    sure = [
        [
            one["keyword"] in step["keywords"]
            for one in step["suggested"]
            if one["confidence"] >= least
        ]
        for step in steps
    ]
    verdicts = [verdict for verdicts in sure for verdict in verdicts]
    return f"{sum(map(bool, sure)) / len(steps):.1%}, {verdicts.count(False) / len(verdicts):.2%}"


def measure_accuracy(bench: Bench) -> None:
    rows: list[list[object]] = []
    for name in filter(bench.wants, MAILBOXES):
        espalier = add(bench, name)
        *steps, score = ask(espalier, "evaluate", "--order", "added", "--each")
        published = ask(espalier, "evaluate", "--order", "added", "--published")[-1]
        figures = [published["top1"], score["top1"], score["top3"], score["micro_f1"]]
        sure = [describe_sure(steps, least) for least in (0.9, 0.97)]
        rows.append([name, *(f"{figure:.3f}" for figure in figures), *sure])
    head = ["Mailbox", "`--published` top1", "top1", "top3", "micro F1", "At 0.9: covered, wrong"]
    print_table("Accuracy", [*head, "At 0.97"], rows)


def make_vectors(mbox: Path) -> dict[int, Vector]:
    """By id: tf-idf of length 1, over each message's sender, recipients, subject and text."""
    counts: dict[int, Counter[str]] = {}
    for number, content in enumerate(read_mailbox(mbox), start=1):
        mail = email.message_from_bytes(content)
        head = " ".join(str(mail.get(name, "")) for name in ("from", "to", "cc", "subject"))
        body = mail.get_payload(decode=True)
        text = body.decode(errors="replace") if isinstance(body, bytes) else ""
        counts[number] = Counter(re.findall(r"\w\w+", f"{head} {text}".lower()))

    frequencies = Counter(word for words in counts.values() for word in words)
    vectors: dict[int, Vector] = {}
    for number, words in counts.items():
        weights = {
            word: (1 + math.log(count)) * math.log(len(counts) / frequencies[word])
            for word, count in words.items()
        }
        length = math.hypot(*weights.values()) or 1.0
        vectors[number] = {word: weight / length for word, weight in weights.items()}
    return vectors


def find_neighbours(vectors: dict[int, Vector], examples: Sequence[int]) -> list[list[int]]:
    """The nearest to any one example, and the nearest to their mean."""
    cosines = {
        number: [
            sum(vector[word] * vectors[one][word] for word in vector.keys() & vectors[one].keys())
            for one in examples
        ]
        for number, vector in vectors.items()
        if number not in examples
    }
    return [
        sorted(cosines, key=lambda number: -max(cosines[number]))[:ANSWERS],
        sorted(cosines, key=lambda number: -sum(cosines[number]))[:ANSWERS],
    ]


def try_examples(
    espalier: Sequence[object], vectors: dict[int, Vector], holders: set[int], draw: random.Random
) -> list[float]:
    """Three precisions; the offers made unasked and the right ones; the share of false alarms."""
    examples = draw.sample(sorted(holders), EXAMPLES)
    strangers = draw.sample(sorted(vectors.keys() - holders), STRANGERS)

    # A name that says nothing, so that only the examples count.
    ask(espalier, "tag", "--add", "qqq", " OR ".join(f"id:{number}" for number in examples))
    best = [one["id"] for one in ask(espalier, "candidates", "qqq", "--limit", ANSWERS)]
    offered = [one["id"] for one in ask(espalier, "candidates", "qqq")]
    alarms = sum(bool(ask(espalier, "suggest", number)) for number in strangers)
    output([*espalier, "undo"])

    answers = [*find_neighbours(vectors, examples), best]
    precisions = [len(holders.intersection(answer)) / ANSWERS for answer in answers]
    return [*precisions, len(offered), len(holders.intersection(offered)), alarms / STRANGERS]


def measure_candidates(bench: Bench) -> None:
    rows: list[list[object]] = []
    everything: list[list[float]] = []

    def report(name: str, trials: list[list[float]]) -> None:
        *precisions, offered, right, alarms = [statistics.fmean(one) for one in zip(*trials)]
        figures = [f"{precision:.3f}" for precision in precisions]
        offers = f"{offered:.0f}, {right / offered:.0%}"
        rows.append([name, len(trials) // DRAWS, *figures, offers, f"{alarms:.1%}"])

    for name in filter(bench.wants, OWNED):
        holders: defaultdict[str, set[int]] = defaultdict(set)
        for item in ask(add(bench, name), "search"):
            for keyword in item["keywords"]:
                holders[keyword].add(item["id"])

        espalier = add(bench, name, "--no-labels")
        vectors = make_vectors(bench.data / "mail" / f"{name}.mbox.xz")
        draw = random.Random(1)
        trials = [
            try_examples(espalier, vectors, holders[keyword], draw)
            for keyword in sorted(holders) * DRAWS
            if len(holders[keyword]) >= LEAST_KEYWORD
        ]
        report(name, trials)
        everything += trials

    if everything:
        report("All", everything)
    head = ["Mailbox", "Keywords", "Tf-idf, nearest", "Tf-idf, mean", "`candidates`"]
    title = f"Precision at {ANSWERS} from {EXAMPLES} examples"
    print_table(title, [*head, "Offered, right", "Suggested for others"], rows)
