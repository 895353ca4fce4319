"""A window under Xvfb with software drawing, and how long it takes to answer what is done to it."""

import os
import re
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gi.repository import Gio, GLib

from measure import Bench, fresh, output
from screen import Region, Screen
from support.accessible import Widget
from support.window import WITHOUT_OPENGL, Window

APPLICATION = "io.github.espalier.Espalier"

# The program is at rest once it has used less than IDLE seconds of processor time in QUIET seconds.
# QUIET outlasts the timers on which it starts work.
QUIET, IDLE = 0.25, 0.004

# Seconds. Whatever takes longer is reported as taking longer.
PATIENCE = 6


@dataclass
class Answer:
    """Seconds from an act."""

    changes: list[list[float]]  # Of each region that was watched.
    frames: list[float]
    stall: float  # The longest of the main loop,
    stall_work: float  # and the most processor time that the main thread had in one.
    finished: bool


class Stage:
    """Runs one program at a time, on an archive in self.folder that is its own to change."""

    def __init__(self, bench: Bench) -> None:
        output(["ninja", "-C", bench.build, "bench/stalls.so", "bench/empty-window"])
        self.bench, self.screen = bench, Screen()
        self.folder = fresh(bench.cache / "window")
        self.cli = bench.cli(self.folder)
        self.espalier = [bench.build / "src/app/espalier", *self.cli[1:]]
        self.bus = Gio.bus_get_sync(Gio.BusType.SESSION)

        # An animation or a blinking cursor would count as a late answer.
        settings = fresh(Path.home() / ".config" / "gtk-4.0") / "settings.ini"
        settings.write_text("[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\n")
        self.env = os.environ | {"GSETTINGS_BACKEND": "memory"} | WITHOUT_OPENGL
        self.log = Path.home() / "stalls.log"
        self.log.touch()
        self.regions: dict[str, Region] = {}

    def survey(self, query: str = "*") -> None:
        """Finds where things are for a query's newest item, through AT-SPI, in an untimed run."""
        window = Window(self.espalier, self.env, Path.home())

        def part(widget: Widget, right: float, top: float, bottom: float) -> Region:
            (x, y), (x2, y2) = window.locate(widget, 0, top), window.locate(widget, right, bottom)
            return x, y, x2 - x, y2 - y

        window.start()
        self.process = window.process
        self.do(f"win.search('{query}')")
        window.find("list item", within=window.find("list", "Items"))
        window.key("Home")
        self.time(lambda: None)
        window.click(window.find("page tab", "Text"))
        row = window.find("list item", within=window.find("list", "Items"))
        text = window.find("text", "Text")
        window.wait(lambda: text.text, "the item's text")
        self.regions = {"row": part(row, 0.4, 0, 1), "rows": part(row, 0.4, 0, 3)}
        self.regions["text"] = part(text, 0.9, 0.1, 0.7)
        left, _, width, _ = self.regions["text"]
        window_top = window.locate(window.find("frame"), 0, 0)[1]
        self.regions["heading"] = (left, window_top + 60, width, 60)
        for tab in window.find_all("page tab"):
            self.regions[tab.name] = part(tab, 1, 0, 1)
        window.quit()

    def start(self, command: Sequence[object]) -> None:
        probe = {"LD_PRELOAD": str(self.bench.build / "bench/stalls.so"), "GTK_A11Y": "none"}
        with self.log.open("w") as log:
            self.process = subprocess.Popen([*map(str, command)], env=self.env | probe, stdout=log)

    def launch(self, command: Sequence[object] = (), *regions: str) -> Answer:
        return self.time(partial(self.start, command or self.espalier), *regions, draws=True)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def peak(self) -> int:
        """The most bytes that the program has had resident, its libraries included."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024

    def activate(self, detailed_name: str) -> None:
        """An action of the window or the application, as in win.search('a*')."""
        _, name, target = Gio.Action.parse_detailed_name(detailed_name[4:])
        path = "/" + APPLICATION.replace(".", "/") + "/window/1" * detailed_name.startswith("win.")
        call = GLib.Variant("(sava{sv})", (name, [] if target is None else [target], {}))
        self.bus.call(APPLICATION, path, "org.gtk.Actions", "Activate", call, None, 0, -1)

    def is_working(self) -> bool:
        """Whether a thread waits for a core or a disk, or a helper program does."""
        with suppress(FileNotFoundError, ProcessLookupError):
            threads = list(Path(f"/proc/{self.process.pid}/task").iterdir())
            helpers = [pid for t in threads for pid in (t / "children").read_text().split()]
            tasks = [*threads, *(Path("/proc", pid) for pid in helpers)]
            return any(re.search(r"\) [RD] ", (task / "stat").read_text()) for task in tasks)
        return True

    def time(
        self,
        act: Callable[[], object],
        *regions: str,
        patience: float = PATIENCE,
        draws: bool = False,
    ) -> Answer:
        """Acts, and watches these of self.regions until the program is at rest; if it draws, not
        before it has, since a cold start can wait long for others."""
        start = since = time.monotonic()
        used_then, rested = 0.0, False

        def over(drawn: bool) -> bool:
            nonlocal since, used_then, rested
            if self.process.poll() is not None:
                raise RuntimeError(f"{self.process.args!r} ended with {self.process.returncode}")
            used = time.clock_gettime(~self.process.pid << 3 | 2)  # As clock_getcpuclockid() does.
            if used - used_then > IDLE or (draws and not drawn):
                since, used_then = time.monotonic(), used
            rested = time.monotonic() - since > QUIET and not self.is_working()
            return rested or time.monotonic() - start > patience

        *changes, frames = self.screen.watch([self.regions[name] for name in regions], act, over)
        stalls = [
            (int(length) / 1e6, int(work) / 1e6)
            for began, length, work in re.findall(r"stall (\d+) (\d+) (\d+)", self.log.read_text())
            if int(began) / 1e6 >= start
        ]
        longest, work = (max(column) for column in zip((0.0, 0.0), *stalls))
        return Answer(changes, frames, longest, work, rested)

    def press(self, keys: str, *regions: str) -> Answer:
        """As in press("Control_L+f")."""
        return self.time(partial(self.screen.press, *keys.split("+")), *regions)

    def do(self, step: str, *regions: str) -> Answer:
        """An action, a click on one of self.regions, or keys."""
        if step.startswith(("win.", "app.")):
            return self.time(partial(self.activate, step), *regions)
        if step in self.regions:
            return self.time(partial(self.screen.click, self.regions[step]), *regions)
        return self.press(step, *regions)
