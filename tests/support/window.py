"""Drives the real window with mouse and keyboard. It needs tests/support/with-display.

    from support.mail import message
    from support.window import WindowCase

    class Reading(WindowCase):
        def test_a_click_shows_the_message(self):
            self.add(message("Lisbon hotel", "Two nights."))
            window = self.launch()
            window.click(window.find("list item", "Lisbon hotel"))
            window.wait(lambda: "Two nights." in window.texts(), "the body")

A test fails on any warning or sanitizer report, and unless the program exits cleanly when its
windows are closed. print(window.outline()) shows the roles and names that there are to find.
"""

import os
import re
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from support.accessible import ACCESSIBLE, ROOT, Connection, Widget
from support.cli import BUILD_DIR, COMPLAINT, PATIENCE, CliCase

PROGRAM = BUILD_DIR / "src" / "app" / "espalier"

# Xvfb has no GPU, and its software OpenGL is slow to set up. As GTK 4.8 and current GTK spell it.
WITHOUT_OPENGL = {"GDK_DEBUG": "gl-disable", "GDK_DISABLE": "gl,vulkan"}

Found = TypeVar("Found")
Name = str | re.Pattern[str] | None
Point = tuple[int, int]


def xdotool(*arguments: object) -> str:
    command = ["xdotool", *map(str, arguments)]
    while True:
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        # A search dies, having found nothing, if any window goes while it walks through them.
        if arguments[0] != "search" or "BadWindow" not in done.stderr:
            return done.stdout


def geometry(surface: str) -> tuple[int, int, int, int]:
    """An X window's left, top, width and height on the screen."""
    values = dict(re.findall(r"(\w+)=(-?\d+)", xdotool("getwindowgeometry", "--shell", surface)))
    left, top, width, height = (int(values.get(key, 0)) for key in ("X", "Y", "WIDTH", "HEIGHT"))
    return left, top, width, height


class Window:
    """One run of the program, with all its windows."""

    def __init__(self, command: Sequence[object], env: Mapping[str, str], folder: Path) -> None:
        if not os.environ.get("ESPALIER_PRIVATE_DISPLAY"):
            raise RuntimeError("Run this under tests/support/with-display")
        self.command, self.env, self.folder = [str(part) for part in command], env, folder
        self.log = folder / ".window.log"

    def start(self, shown: bool = True) -> None:
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, cwd=self.folder, stdout=log, stderr=log
            )
        self.connection = Connection(self.process.pid)
        if shown:
            self.wait_for_window()

    def wait_for_window(self) -> None:
        self.wait(self.connection.attach, "the program on the accessibility bus")
        self.wait(lambda: xdotool("getactivewindow").strip() in self.surfaces(), "its window")

    def quit(self) -> None:
        """Closes the windows, and fails unless the program then ends with nothing to report."""
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            if self.surfaces():
                self.key("Escape", "alt+F4")
            time.sleep(0.2)
        if self.process.poll() is None:
            self.process.kill()
            self.process.wait()
            raise AssertionError(f"The program did not exit when closed:\n{self.output()}")
        if self.process.returncode != 0 or COMPLAINT.search(self.output()):
            raise AssertionError(f"Exit status {self.process.returncode}:\n{self.output()}")

    def restart(self, *arguments: object) -> None:
        """Quits and starts again, with these arguments in place of the first ones."""
        self.quit()
        self.command = [self.command[0], *map(str, arguments)]
        self.start()

    def output(self) -> str:
        return self.log.read_text(errors="replace")

    def wait(self, condition: Callable[[], Found | None], what: str = "a condition") -> Found:
        """The condition's first true value."""
        deadline, pause = time.monotonic() + PATIENCE, 0.03
        while not (value := condition()):
            if self.process.poll() is not None:
                raise AssertionError(f"The program ended before {what}:\n{self.output()}")
            if time.monotonic() > deadline:
                picture = self.screenshot(BUILD_DIR / "meson-logs" / f"{self.folder.name}.png")
                raise AssertionError(f"Gave up on {what}; see {picture}\n{self.outline()}")
            time.sleep(pause)
            pause = min(pause * 1.5, 0.5)
        return value

    # Looking

    def find_all(
        self, role: str | None = None, name: Name = None, within: Widget | None = None
    ) -> list[Widget]:
        """The widgets shown now that have this role, and this in their name. Does not wait."""
        # Only GTK 4.8 leaves a mnemonic's underscore in a name.
        if not isinstance(name, re.Pattern):
            name = re.compile(re.escape(name or "").replace("_", "_?"))
        return [
            widget
            for widget in self.connection.read_tree(within).walk()
            if role in (None, widget.role) and name.search(widget.name) and widget.shown
        ]

    def find(
        self, role: str | None = None, name: Name = None, within: Widget | None = None
    ) -> Widget:
        """Waits for such a widget. One with that very name goes before one that contains it."""
        found = self.wait(lambda: self.find_all(role, name, within), f"{role} {name!r}")
        exact = (name, name.replace("_", "")) if isinstance(name, str) else ()
        return min(found, key=lambda widget: widget.name not in exact)

    def wait_gone(
        self, role: str | None = None, name: Name = None, within: Widget | None = None
    ) -> None:
        self.wait(lambda: not self.find_all(role, name, within), f"the end of {role} {name!r}")

    def wait_state(self, widget: Widget, state: str) -> None:
        self.wait(lambda: state in widget.states, f"{widget} to be {state}")

    def names(self, role: str, within: Widget | None = None) -> list[str]:
        return [widget.name for widget in self.find_all(role, None, within)]

    def texts(self, within: Widget | None = None) -> str:
        """All that labels, entries and text views say now, a line each."""
        widgets = self.connection.read_tree(within).walk()
        return "\n".join(w.text for w in widgets if w.role in ("label", "text") and w.shown)

    def outline(self) -> str:
        return self.connection.read_tree().outline()

    def screenshot(self, path: Path | str) -> Path:
        """The part of the screen that the main window takes, with whatever lies over it."""
        surfaces = self.surfaces()
        left, top, width, height = geometry(surfaces[0]) if surfaces else (0, 0, 0, 0)
        crop = ["-crop", f"{width}x{height}+{left}+{top}", "+repage"]
        subprocess.run(["import", "-silent", "-window", "root", *crop, path], check=True)
        return Path(path)

    def surfaces(self) -> list[str]:
        """The program's X windows that are on the screen, oldest first."""
        found = xdotool("search", "--onlyvisible", "--pid", self.process.pid).split()
        return sorted((surface for surface in found if geometry(surface)[2] > 1), key=int)

    def locate(self, widget: Widget, across: float = 0.5, down: float = 0.5) -> Point:
        """A point of the widget on the screen, once it has stopped moving."""
        seen: list[Point | None] = [None]

        def settled() -> Point | None:
            seen.append(self.project(widget, across, down))
            return seen[-1] if seen[-1] == seen[-2] else None

        return self.wait(settled, f"{widget} to stand still")

    def project(self, widget: Widget, across: float, down: float) -> Point | None:
        # AT-SPI does not say which X window holds a widget, so go by size: a window or a popover
        # fills its own but for an even border.
        left, top, width, height = widget.box
        places = [geometry(surface) for surface in self.surfaces()]
        holder, lineage = widget.holder, widget.lineage()
        outer, around = holder.box, lineage[1 : lineage.index(holder) + 1]
        if not places or width == 0:
            return None
        left += round(sum(above.padding(0) for above in around))
        top += round(sum(above.padding(1) for above in around))
        x, y, wide, high = min(
            reversed(places), key=lambda place: abs(place[2] - outer[2]) + abs(place[3] - outer[3])
        )
        return (
            round(x + (wide - outer[2]) / 2 + left - outer[0] + width * across),
            round(y + (high - outer[3]) / 2 + top - outer[1] + height * down),
        )

    # Acting. A target is a widget, or a point from locate().

    def hover(self, target: Widget | Point) -> None:
        if isinstance(target, Widget):
            # Padding that Widget.padding() cannot see puts a small button further right. It sees
            # all of it for one that is set against the right edge, as buttons with menus are.
            plain = all(child.role != "toggle button" for child in target.children)
            unsure = self.connection.is_recent and target.role == "push button" and plain
            target = self.locate(target, 0.8 if unsure else 0.5)
        xdotool("mousemove", *target)

    def click(
        self, target: Widget | Point, button: int = 1, times: int = 1, hold: str | None = None
    ) -> None:
        """Button 3 is the right one; hold is a key such as "ctrl" or "shift"."""
        self.hover(target)
        press, release = (["keydown", hold], ["keyup", hold]) if hold else ([], [])
        xdotool(*press, "click", "--repeat", times, "--delay", 1, button, *release)

    def double_click(self, target: Widget | Point) -> None:
        self.click(target, times=2)

    def ctrl_click(self, target: Widget | Point) -> None:
        self.click(target, hold="ctrl")

    def right_click(self, target: Widget | Point) -> None:
        self.click(target, button=3)

    def wheel(self, target: Widget | Point, notches: int, hold: str | None = None) -> None:
        """Positive is down."""
        self.click(target, button=5 if notches > 0 else 4, times=abs(notches), hold=hold)

    def drag(self, source: Widget | Point, target: Widget | Point) -> None:
        start, end = (self.locate(at) if isinstance(at, Widget) else at for at in (source, target))
        xdotool("mousemove", *start, "mousedown", 1)
        for step in (1, 2, 4, 6, 8, 9, 10, 10):
            xdotool("mousemove", *(a + (b - a) * step // 10 for a, b in zip(start, end)))
            # GTK wants a drag to last, and must answer each step before the drop can land.
            time.sleep(0.05)
            self.connection.ask(ROOT, ACCESSIBLE, "GetRole")
        xdotool("mouseup", 1)

    def key(self, *keys: str) -> None:
        """As xdotool names them: "Return", "ctrl+z", "shift+Tab"."""
        xdotool("key", *keys)

    def type(self, text: str) -> None:
        xdotool("type", "--", text)

    def type_path(self, path: Path) -> None:
        """Into the entry of GTK's file chooser, whose late completions may trail behind it.

        It goes from the home folder: current GTK trips over files that leave /tmp as it completes.
        """
        text = f"~/{path.relative_to(self.folder)}"

        def stands_alone() -> bool:
            self.key("shift+End", "Delete")
            return text in self.texts().splitlines()

        self.type(text)
        self.wait(stands_alone, "the typed path")

    def resize(self, width: int, height: int) -> None:
        main = self.surfaces()[0]
        xdotool("windowmove", main, 0, 0, "windowsize", main, width, height)
        self.wait(lambda: geometry(main)[2:] == (width, height), f"a size of {width}×{height}")


class WindowCase(CliCase):
    """A CliCase whose archive can be opened in the window as well."""

    def excuse_file_chooser(self) -> None:
        """Call before launch() in a test that opens a file chooser; see chooser-leaks.supp."""
        lists = (Path(__file__).with_name(name) for name in ("leaks.supp", "chooser-leaks.supp"))
        both = self.write(".leaks.supp", "".join(path.read_text() for path in lists))
        self.env["LSAN_OPTIONS"] += f":suppressions={both}"

    def launch(
        self, *arguments: object, shown: bool = True, under: Sequence[object] = (), **variables: str
    ) -> Window:
        """Starts espalier, as with launch(path, LANGUAGE="fr"), and closes it after the test."""
        settings = self.folder / ".config" / "gtk-4.0" / "settings.ini"
        if not settings.exists():
            self.write(str(settings), "[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\n")
        # Fontconfig's cache is worth sharing between tests.
        shared = {"XDG_CACHE_HOME": os.path.expanduser("~/.cache")} | WITHOUT_OPENGL
        window = Window([*under, PROGRAM, *arguments], self.env | shared | variables, self.folder)
        self.addCleanup(window.quit)
        window.start(shown)
        return window
