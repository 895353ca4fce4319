"""The window's goals: its launch, keystrokes, accepting and stalls, each from an act to pixels."""

import json
import statistics
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from actions import time_actions
from measure import Bench, duration, evict, fresh, megabytes, output, print_table
from peers import get_archive, get_maildir
from stage import Answer, Stage
from support.window import xdotool
from wide import mail, prose

TYPED = ("meeting", "gas", "price", "contract")
ACCEPTS, LAUNCHES = 20, 5

# Messages that are added to the full archive, and seconds for which a first add is watched.
ARRIVALS, FIRST_ADD_SECONDS = 30_000, 10


def summary(times: Sequence[float]) -> list[str]:
    if not times:
        return ["no change seen", "", "0"]
    return [duration(statistics.median(times)), duration(max(times)), f"{len(times)}"]


def write_arrivals(data: Path, top: Path) -> None:
    messages = (mail(i, f"Subject: Arrival {i}", prose(data, i, 20)) for i in range(ARRIVALS))
    (top / "arrivals.mbox").write_bytes(b"".join(messages))


class WindowBench:
    def __init__(self, bench: Bench, size: int) -> None:
        self.bench, self.size, self.stage = bench, size, Stage(bench)
        self.rows: list[Sequence[object]] = []

    def ask(self, *arguments: object) -> list[Any]:
        lines = output([*self.stage.cli, *arguments, "--json"]).splitlines()
        return [json.loads(line) for line in lines]

    def time_launches(self, name: str, command: Sequence[object], count: int) -> None:
        times, peaks = [], []
        for _ in range(count):
            times.append(self.stage.launch(command, "rows").changes[0][-1])
            peaks.append(self.stage.peak())
            self.stage.stop()
        memory = [megabytes(round(statistics.median(peaks))), megabytes(max(peaks)), count]
        self.rows += [[name, *summary(times)], ["… peak memory until at rest", *memory]]

    def time_launching(self) -> None:
        empty = [self.bench.build / "bench/empty-window"]
        evict(self.stage.folder)
        self.time_launches("Launch to a filled list, cold", self.stage.espalier, 1)
        self.time_launches("Launch to a filled list", self.stage.espalier, LAUNCHES)
        self.time_launches("An empty libadwaita window: launch", empty, LAUNCHES)
        self.stage.launch(empty)
        times = [self.stage.press("a", "rows").changes[0][-1] for _ in range(LAUNCHES)]
        self.rows.append(["… a key to a whole new frame", *summary(times)])

    def time_typing(self) -> None:
        """A key that leaves the first rows as they were gives no time."""
        times: list[float] = []
        self.stage.launch()
        for word in TYPED:
            self.stage.press("Control_L+f")
            for letter in word:
                times += self.stage.press(letter, "rows").changes[0][-1:]
            self.stage.press("Escape")
        self.rows.append(["Keystroke to list", *summary(times)])

    def time_accepting(self) -> None:
        """On recent items that get a suggestion once they are stripped of their keywords."""
        self.ask("tag", "--done", "is:new")
        recent = self.ask("search", "keyword:*", "--limit", ACCEPTS * 20)[::10]
        removals = {f"--remove={keyword}" for item in recent for keyword in item["keywords"]}
        self.ask("tag", *removals, " OR ".join(f"id:{item['id']}" for item in recent))
        advised = [item["id"] for item in recent if self.ask("suggest", item["id"])]
        self.ask("tag", "--review", " OR ".join(f"id:{number}" for number in advised))

        self.stage.launch()
        self.stage.do("win.search('is:new')")
        answers = [self.stage.press("a", "heading", "text") for _ in advised[1 : ACCEPTS + 1]]
        accepted = [answer for answer in answers if all(answer.changes)]
        times = [max(changes[0] for changes in answer.changes) for answer in accepted]
        self.rows.append(["Accept to the next item's heading and text", *summary(times)])
        self.rows.append(["… to every pane", *summary([answer.frames[-1] for answer in accepted])])

    def note_stall(self, doing: str, *answers: Answer) -> None:
        longest = duration(max(answer.stall for answer in answers))
        work = duration(max(answer.stall_work for answer in answers))
        self.rows.append([f"Longest stall, {doing}", "", f"{longest} ({work} of processor)", ""])

    def scroll(self) -> None:
        xdotool("click", "--repeat", 100, "--delay", 30, 5)
        xdotool("key", "--delay", 100, *["Page_Down"] * 10, "End", *["Page_Up"] * 10, "Home")

    def time_stalls(self) -> None:
        stage = self.stage
        arrivals = self.bench.cached("arrivals", partial(write_arrivals, self.bench.data))
        stage.launch()
        stage.do("row")
        self.note_stall("scrolling", stage.time(self.scroll))

        self.note_stall("tagging all", *map(stage.do, ("Control_L+a", "win.give-keyword('all')")))
        if self.ask("count", "keyword:all") != self.ask("count", "*"):
            raise RuntimeError("The window did not tag every item")

        stage.do("row")
        add = partial(stage.activate, f"win.add-paths([b'{arrivals}'])")
        self.note_stall(f"adding {ARRIVALS:,} more", stage.time(add, patience=self.bench.limit))
        self.rows.append(["Peak memory after these", "", megabytes(stage.peak()), ""])
        stage.stop()

        fresh(stage.folder)
        stage.launch()
        add = partial(stage.activate, f"win.add-paths([b'{get_maildir(self.bench, self.size)}'])")
        self.note_stall("as a first add begins", stage.time(add, patience=FIRST_ADD_SECONDS))

    def copy_archive(self) -> None:
        original = get_archive(self.bench, self.size)
        output(["cp", "-a", "--reflink=auto", f"{original}/.", fresh(self.stage.folder)])
        output(["sync"])  # Or writing the copy out would slow what is timed.

    def run(self) -> None:
        self.copy_archive()
        self.stage.survey("keyword:*")
        goals: dict[str, Callable[[], None]] = {
            "Launch": self.time_launching,
            "Keystroke": self.time_typing,
            "Accept": self.time_accepting,
            "Actions": partial(time_actions, self.stage, f"{self.size:,}"),
            "Stalls": self.time_stalls,
        }
        for name, measure in goals.items():
            if self.bench.wants(name):
                try:
                    measure()
                finally:
                    self.stage.stop()
        print_table(f"The window at {self.size:,}", ["Work", "Median", "Worst", "Of"], self.rows)
        fresh(self.stage.folder)
