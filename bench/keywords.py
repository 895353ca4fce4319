"""Measures `audit` and the learning curves on the public mailboxes, and prints Markdown tables.

For the audit, slips are planted in a copy of each mailbox before it is added, so that the archive
holds no trace of the true keywords.
"""

import argparse
import json
import lzma
import random
import re
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from measure import output, print_table

TOP = Path(__file__).resolve().parents[1]
MAILBOXES = "beck-s,farmer-d,lokay-m,williams-w3,spamassassin,reuters"
PLANTED_SHARE = 0.02
TWIN = "twin"
HEADER = re.compile(rb"^(From .*\n)X-Keywords: (.*)\n", re.M)


class Mailbox:
    """One mailbox, whose keywords can be changed before it is added."""

    def __init__(self, options: argparse.Namespace, name: str) -> None:
        self.program = options.build / "src" / "cli" / "espalier-cli"
        self.text = lzma.decompress((options.data / "mail" / f"{name}.mbox.xz").read_bytes())
        self.keywords = [
            [keyword.strip() for keyword in found[2].decode().split(",") if keyword.strip()]
            for found in HEADER.finditer(self.text)
        ]

    def run(self, *commands: list[str]) -> list[list[Any]]:
        """What each command prints for a new archive of it, in which ids count from 1."""
        lines = (f"X-Keywords: {', '.join(keywords)},\n".encode() for keywords in self.keywords)
        with tempfile.TemporaryDirectory() as folder:
            mbox = Path(folder) / "mail.mbox"
            mbox.write_bytes(HEADER.sub(lambda found: found[1] + next(lines), self.text))
            espalier = [self.program, "--archive", Path(folder) / "archive"]
            added = json.loads(output([*espalier, "add", "--json", mbox]))["added"]
            if added != len(self.keywords):
                raise SystemExit(f"{added} messages were added, of {len(self.keywords)}")
            printed = (output([*espalier, *command, "--json"]) for command in commands)
            return [[json.loads(line) for line in text.splitlines()] for text in printed]

    def plant_wrong(self, dice: random.Random) -> set[int]:
        """Swaps a keyword of some messages for another, drawn by its frequency. Returns their ids."""
        uses = [keyword for keywords in self.keywords for keyword in keywords]
        chosen = dice.sample(range(len(self.keywords)), round(PLANTED_SHARE * len(self.keywords)))
        for index in chosen:
            keywords = self.keywords[index]
            others = [keyword for keyword in uses if keyword not in keywords]
            keywords[dice.randrange(len(keywords))] = dice.choice(others)
        return {index + 1 for index in chosen}

    def plant_forgotten(self, dice: random.Random) -> set[int]:
        """Drops a keyword from some of the messages that have several. Returns their ids."""
        several = [index for index, keywords in enumerate(self.keywords) if len(keywords) > 1]
        wanted = round(PLANTED_SHARE * len(self.keywords))
        chosen = dice.sample(several, wanted) if len(several) >= 5 * wanted else []
        for index in chosen:
            self.keywords[index].remove(dice.choice(self.keywords[index]))
        return {index + 1 for index in chosen}

    def plant_twin(self, dice: random.Random) -> str:
        """Gives another name to half the uses of the third commonest keyword, which it returns."""
        uses = Counter(keyword for keywords in self.keywords for keyword in keywords)
        original = uses.most_common(3)[-1][0]
        for keywords in self.keywords:
            if original in keywords and dice.random() < 0.5:
                keywords[keywords.index(original)] = TWIN
        return original


def measure_slips(
    plant: Callable[[Mailbox, random.Random], set[int]], options: argparse.Namespace, name: str
) -> list[object]:
    mailbox = Mailbox(options, name)
    planted = plant(mailbox, random.Random(options.seed))
    if not planted:
        return []
    (findings,) = mailbox.run(["audit"])
    ids = [finding["id"] for finding in findings if finding["id"] is not None]
    found = len(planted & set(ids[: len(planted)]))
    share = f"{found / len(planted):.0%}"
    return [name, len(planted), f"{found} ({share})", len(ids), len(planted & set(ids))]


def measure_twin(options: argparse.Namespace, name: str) -> list[object]:
    mailbox = Mailbox(options, name)
    original = mailbox.plant_twin(random.Random(options.seed))
    (findings,) = mailbox.run(["audit"])
    pairs = [{found["keyword"], found["other"]} for found in findings if found["id"] is None]
    place = pairs.index({original, TWIN}) + 1 if {original, TWIN} in pairs else "not found"
    return [name, place, len(pairs)]


def measure_learning(options: argparse.Namespace, name: str) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        plot = ["evaluate", "--order", "added", "--plot", f"{folder}/curves.svg"]
        ((score,),) = Mailbox(options, name).run(plot + ["--published"] * options.published)
    rates = "right wrong undecided automatic suggested worst_window good_windows rule_precision"
    return [name, *(f"{score[rate]:.1%}" for rate in rates.split()), score["rules"]]


Measure = Callable[[argparse.Namespace, str], list[object]]
SLIPS = "Planted|Found among as many results|Results in all|Found among those"
PARTS: dict[str, tuple[Measure, str, str]] = {
    "wrong": (partial(measure_slips, Mailbox.plant_wrong), "Wrong keywords", SLIPS),
    "forgotten": (partial(measure_slips, Mailbox.plant_forgotten), "Forgotten keywords", SLIPS),
    "twin": (measure_twin, "One keyword split in two", "Place of the pair|Pairs listed"),
    "learning": (
        measure_learning,
        "Learning curves",
        "Right|Wrong|Undecided|Automatic|Suggested|Worst window|Windows over 85%|"
        "Right of what rules set|Rules",
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/keywords.py", description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder that holds mail/*.mbox.xz")
    add("--parts", default=",".join(PARTS), help="default: %(default)s")
    add("--mailboxes", default=MAILBOXES, help="default: %(default)s")
    add("--published", action="store_true", help="the curves of the published method")
    add("--seed", type=int, default=1)
    add("--build", type=Path, default=TOP / "_build", help="the build folder")
    options = parser.parse_args()

    for part in options.parts.split(","):
        measure, title, head = PARTS[part]
        rows = [measure(options, name) for name in options.mailboxes.split(",")]
        print_table(title, ["Mailbox", *head.split("|")], [row for row in rows if row])


if __name__ == "__main__":
    main()
