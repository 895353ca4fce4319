"""Espalier beside mu and notmuch, on the same Maildir."""

import itertools
import json
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import grow
from measure import Bench, Command, Timing, fresh, megabytes, output, print_table, size_on_disk

WORD = "meeting"
PHRASE = '"let me know"'
TAGGED = 10_000
SUGGESTIONS = 200


@dataclass
class Tool:
    name: str
    folder: Path  # Holds its index and nothing else.
    prepare: Callable[[], object]
    commands: dict[str, Command]


def get_maildir(bench: Bench, size: int) -> Path:
    maildir = bench.cached(
        str(size), lambda top: grow.write_maildirs(top, grow.mail_of_size(bench.data, size))
    )
    for delivered in (maildir / "Inbox" / "new").iterdir():
        delivered.unlink()
    return maildir


def get_archive(bench: Bench, size: int) -> Path:
    """The folder of an archive of that Maildir, as the last add left it."""
    return bench.cached(
        f"{size}-espalier", lambda top: output([*bench.cli(top), "add", get_maildir(bench, size)])
    )


def list_tools(bench: Bench, maildir: Path, size: int) -> list[Tool]:
    ours, mus, notmuchs = (bench.cache / f"{size}-{name}" for name in ("espalier", "mu", "notmuch"))
    day = time.strftime("%Y-%m-%d", time.gmtime(grow.date_of(TAGGED, size)))
    espalier, home = bench.cli(ours), f"--muhome={mus}"
    newest = ["mu", "find", home, "--maxnum=50", "--sortfield=date", "--reverse"]
    notmuch = ["notmuch", f"--config={notmuchs / 'config'}"]
    settings = (
        f"[database]\npath={notmuchs}\nmail_root={maildir}\n[maildir]\nsynchronize_flags=false\n"
    )
    keyword = f"bench{time.time_ns()}"
    tools = [
        Tool("Espalier", ours, lambda: None, {
            "add": [*espalier, "add", maildir],
            "count": [*espalier, "count", WORD],
            "search": [*espalier, "search", WORD, "--limit", 50],
            "phrase": [*espalier, "search", PHRASE, "--limit", 50],
            "sync": [*espalier, "sync"],
            "tag": [*espalier, "tag", "--add", keyword, f"date:..{day}"],
        }),
        Tool("mu", mus, lambda: output(["mu", "init", home, f"--maildir={maildir}"]), {
            "add": ["mu", "index", home, "--quiet"],
            "search": [*newest, WORD],
            "phrase": [*newest, PHRASE],
            "sync": ["mu", "index", home, "--quiet", "--lazy-check", "--nocleanup"],
        }),
        Tool("notmuch", notmuchs, lambda: (notmuchs / "config").write_text(settings), {
            "add": [*notmuch, "new", "--quiet"],
            "count": [*notmuch, "count", WORD],
            "search": [*notmuch, "search", "--limit=50", WORD],
            "phrase": [*notmuch, "search", "--limit=50", PHRASE],
            "sync": [*notmuch, "new", "--quiet"],
            "tag": [*notmuch, "tag", f"+{keyword}", f"date:..{day}"],
        }),
    ]  # fmt: skip
    return [tool for tool in tools if tool.name not in bench.skip]


class Comparison:
    """One table: a row for each piece of work, and a column for each tool."""

    def __init__(self, bench: Bench, size: int) -> None:
        self.bench, self.size, self.maildir = bench, size, get_maildir(bench, size)
        self.tools = list_tools(bench, self.maildir, size)
        self.names = [tool.name for tool in self.tools]
        self.rows: list[list[object]] = []
        self.deliveries = itertools.count(time.time_ns())

    def add_times(self, row: str, times: dict[str, Timing]) -> None:
        def ratio(peer: str) -> str:
            ours, theirs = times.get("Espalier"), times.get(peer)
            if ours is None or theirs is None or ours.fault or theirs.fault not in ("", "limit"):
                return ""
            return f"{'over ' if theirs.fault else ''}{theirs.seconds / ours.seconds:.1f}×"

        cells = [times.get(name, "") for name in self.names]
        self.rows.append([row, *cells, *map(ratio, self.names[1:])])

    def add_sizes(self, row: str, sizes: dict[str, int]) -> None:
        cells, ours = [sizes.get(name, 0) for name in self.names], sizes.get("Espalier")
        ratios = [f"{size / ours:.1f}×" if size and ours else "" for size in cells[1:]]
        self.rows.append([row, *map(megabytes, cells), *ratios])

    def compare(self, row: str, work: str, timer: Callable[[Command], Timing]) -> bool:
        if not self.bench.wants(row):
            return False
        able = [tool for tool in self.tools if work in tool.commands]
        self.add_times(row, {tool.name: timer(tool.commands[work]) for tool in able})
        return True

    def add_all(self) -> None:
        # Whoever went first would otherwise pay for reading the mail from disk.
        output(["find", self.maildir, "-type", "f", "-exec", "cksum", "{}", "+"])
        times = {}
        for tool in self.tools:
            fresh(tool.folder)
            tool.prepare()
            output(["sync"])
            times[tool.name] = self.bench.with_peak(tool.commands["add"])
            if times[tool.name].fault:
                output(["rm", "-r", "--", tool.folder])
        self.add_times("Add", times)
        spent = {name: replace(whole, seconds=whole.processor) for name, whole in times.items()}
        self.add_times("Add, processor time", {n: t for n, t in spent.items() if not t.fault})
        self.add_sizes("Peak memory while adding", {name: times[name].peak for name in times})
        self.add_sizes("Size on disk", {t.name: size_on_disk(t.folder) for t in self.tools})

    def deliver(self) -> None:
        number = next(self.deliveries)
        (self.maildir / "Inbox" / "new" / f"{number}.bench").write_text(
            f"From: ann@example.org\nSubject: Note {number}\nMessage-ID: <{number}@example.org>\n"
            "Date: Wed, 1 Jan 2025 09:00:00 +0000\n\nThe agenda for Tuesday is short.\n"
        )

    def sync_one(self, command: Command) -> Timing:
        self.bench.once(command)
        return self.bench.median(command, before=self.deliver)

    def suggest(self, espalier: Command) -> Timing:
        """On messages that have lost their keywords, so that there is something to explain."""
        ids = random.Random(1).sample(range(1, self.size), SUGGESTIONS)
        lines = output([*espalier, "keyword", "list", "--json"]).splitlines()
        removals = [f"--remove={json.loads(line)['keyword']}" for line in lines]
        output([*espalier, "tag", *removals, " OR ".join(f"id:{number}" for number in ids)])
        output(["cksum", espalier[-1]])  # Into the page cache, as the peers' repeats bring theirs.
        times = [self.bench.once([*espalier, "suggest", number]) for number in ids]
        output([*espalier, "undo"])
        times.sort(key=lambda timing: timing.seconds)
        return next((timing for timing in times if timing.fault), times[len(times) * 95 // 100])

    def run(self) -> None:
        bench = self.bench
        if bench.wants("Add"):
            self.add_all()
        espalier = bench.cli(get_archive(bench, self.size))
        count = int(output([*espalier, "count"]))
        self.tools = [tool for tool in self.tools if tool.folder.exists()]

        self.compare(f"`count {WORD}`", "count", bench.median)
        self.compare(f"`search {WORD} --limit 50`", "search", bench.median)
        self.compare(f"`search '{PHRASE}' --limit 50`", "phrase", bench.median)
        self.compare("`sync`, nothing new", "sync", bench.median)
        self.compare("`sync`, one new message", "sync", self.sync_one)
        if self.compare("Tag", "tag", bench.once):
            undone = json.loads(output([*espalier, "undo", "--json"]))
            self.rows[-1][0] = f"Tag {undone['changed']:,} messages"
        if bench.wants("`suggest`"):
            self.add_times("`suggest`, 95th percentile", {"Espalier": self.suggest(espalier)})

        ratios = [f"{name} ÷ Espalier" for name in self.names[1:]]
        print_table(f"{count:,} messages", ["Work", *self.names, *ratios], self.rows)
