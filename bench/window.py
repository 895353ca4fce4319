"""The window under Xvfb with software drawing, timed from a key to the pixels that answer it."""

import json
import os
import re
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from measure import Bench, duration, fresh, megabytes, output, print_table
from peers import get_archive, get_maildir
from screen import Region, Screen
from support.accessible import Widget
from support.cli import PATIENCE
from support.window import Window, xdotool

TYPED = ("meeting", "gas", "price", "contract")
ACCEPTS, LAUNCHES = 20, 5

# Seconds without a change after which the screen counts as settled. A slower answer is missed.
QUIET = 1.5


def summary(times: Sequence[float | None]) -> list[str]:
    known = [seconds for seconds in times if seconds is not None]
    return (
        [duration(statistics.median(known)), duration(max(known))] if known else ["", "no change"]
    )


class WindowBench:
    def __init__(self, bench: Bench, size: int) -> None:
        self.bench, self.size, self.screen = bench, size, Screen()
        self.folder = fresh(bench.cache / "copy")
        shutil.copytree(get_archive(bench, size), self.folder, dirs_exist_ok=True)
        self.espalier = bench.cli(self.folder)
        self.command = [str(bench.build / "src/app/espalier"), *map(str, self.espalier[1:])]
        # Without a screen reader and with nothing remembered, each launch is the same.
        self.env = os.environ | {"GSETTINGS_BACKEND": "memory", "GTK_A11Y": "none"}
        # Xvfb has no GPU, and setting up its software OpenGL would count as launching.
        self.env["GDK_DEBUG"] = "gl-disable"
        self.rows: list[list[object]] = []

        source, self.probe = Path(__file__).with_name("stalls.c"), bench.cache / "stalls.so"
        glib = output(["pkg-config", "--cflags", "--libs", "glib-2.0"]).split()
        output(["cc", "-shared", "-fPIC", "-O2", "-o", self.probe, source, *glib])

    def find_regions(self) -> None:
        """Where the first row begins and where the item's title is, in a run that is not timed."""
        window = Window(self.command, self.env | {"GTK_A11Y": "atspi"}, self.folder)

        def start_of(widget: Widget, down: float) -> Region:
            (left, top), (right, bottom) = window.locate(widget, 0, 0), window.locate(
                widget, 0.4, down
            )
            return left, top, right - left, bottom - top

        window.start()
        row = window.find("list item", within=window.find("list", "Items"))
        self.row = start_of(row, 0.5)
        window.click(row)
        newest = json.loads(output([*self.espalier, "search", "--limit", 1, "--json"]))["title"]
        titles = window.wait(lambda: window.find_all("label", newest)[1:], "the item's title")
        self.title = start_of(max(titles, key=lambda label: label.box[0]), 1)
        window.quit()

    def launch(self, *paths: object) -> None:
        self.log = self.folder / "stalls.log"
        with self.log.open("w") as log:
            env = self.env | {"LD_PRELOAD": str(self.probe)}
            self.process = subprocess.Popen([*self.command, *map(str, paths)], env=env, stdout=log)

    def close(self) -> None:
        while self.process.poll() is None:
            xdotool("key", "ctrl+q")
            time.sleep(QUIET)

    def press(self, region: Region, key: str) -> float | None:
        return self.screen.time_change(region, partial(self.screen.press, key), QUIET)

    def time_launches(self) -> None:
        times = []
        for _ in range(LAUNCHES):
            times.append(self.screen.time_change(self.row, self.launch, QUIET * 2, PATIENCE))
            status = Path(f"/proc/{self.process.pid}/status").read_text()
            self.close()
        peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024
        self.rows += [["Launch to a filled list", *summary(times)], ["Memory", "", megabytes(peak)]]

    def time_typing(self) -> None:
        times = []
        for word in TYPED:
            xdotool("key", "ctrl+f")
            times += [self.press(self.row, letter) for letter in word]
            xdotool("key", *["BackSpace"] * len(word))
            time.sleep(QUIET)
        self.rows.append(["Keystroke to list", *summary(times)])

    def time_accepting(self) -> None:
        """On the latest items, stripped of their keywords and sent to To Review."""
        latest = re.findall(
            r'"id":(\d+)', output([*self.espalier, "search", "--limit", 200, "--json"])
        )
        keywords = re.findall(
            r'"keyword":"(.*?)"', output([*self.espalier, "keyword", "list", "--json"])
        )
        query = " OR ".join(f"id:{number}" for number in latest[:: len(latest) // (ACCEPTS * 2)])
        output(
            [*self.espalier, "tag", *(f"--remove={name}" for name in keywords), "--review", query]
        )
        xdotool("key", "ctrl+1")
        time.sleep(QUIET)
        self.click_row()
        times = [self.press(self.title, "a") for _ in range(ACCEPTS)]
        self.rows.append(["Accept to next item", *summary(times)])

    def click_row(self) -> None:
        xdotool("mousemove", self.row[0] + 40, self.row[1] + 10, "click", 1)
        time.sleep(QUIET)

    def await_count(self, query: str) -> None:
        deadline = time.monotonic() + self.bench.limit
        while int(output([*self.espalier, "count", query])) < self.size:
            if time.monotonic() > deadline:
                raise TimeoutError(f"Too few answer {query}")
            time.sleep(1)

    def scroll(self) -> None:
        xdotool("click", "--repeat", 200, "--delay", 15, 5)
        xdotool("key", "--delay", 50, *["Page_Down"] * 30, "End", *["Page_Up"] * 30, "Home")

    def tag_all(self) -> None:
        for action in ("key ctrl+a", "key k", "type everything", "key Return"):
            xdotool(*action.split())
            time.sleep(QUIET)
        self.await_count("keyword:everything")

    def time_stalls(self, doing: str, act: Callable[[], object]) -> None:
        start = time.monotonic() * 1e6
        act()
        time.sleep(QUIET)
        stalls = re.findall(r"stall (\d+) (\d+)", self.log.read_text())
        lengths = [int(length) / 1e6 for began, length in stalls if int(began) >= start]
        self.rows.append([f"Stall of the main loop, {doing}", "", summary(lengths)[1]])

    def open_window(self, *paths: object) -> None:
        self.launch(*paths)
        xdotool("search", "--sync", "--onlyvisible", "--name", "Espalier")
        time.sleep(QUIET if not paths else 0.1)

    def run(self) -> None:
        self.find_regions()
        if self.bench.wants("Launch"):
            self.time_launches()
        for row, timer in (("Keystroke", self.time_typing), ("Accept", self.time_accepting)):
            if self.bench.wants(row):
                self.open_window()
                timer()
                self.close()
        if self.bench.wants("Stall"):
            self.open_window()
            self.click_row()
            self.time_stalls("scrolling", self.scroll)
            self.time_stalls("tagging all", self.tag_all)
            self.close()
            fresh(self.folder)
            self.open_window(get_maildir(self.bench, self.size))
            self.time_stalls("adding", partial(self.await_count, "*"))
            self.close()
        print_table(f"The window at {self.size:,}", ["Work", "Median", "Worst"], self.rows)
        fresh(self.folder)
