"""Reads a program's widgets as a screen reader does, through AT-SPI.

It speaks D-Bus itself rather than through libatspi, whose cache goes stale without a main loop and
which waits for each answer before it asks the next question.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, Gio, GLib

ACCESSIBLE = "org.a11y.atspi.Accessible"
COMPONENT = "org.a11y.atspi.Component"
PROPERTIES = "org.freedesktop.DBus.Properties"
TEXT = "org.a11y.atspi.Text"
ROOT = "/org/a11y/atspi/accessible/root"
WINDOW_COORDINATES = 1
ANSWER_WITHIN_MS = 120_000

# Pixels, across and down. A wider gap around a widget's children is taken for room to spare.
WIDEST_PADDING = (16, 12)

# An object's path, an interface, a method and its arguments.
Question = tuple[str, str, str, Any]


class Connection:
    """The accessibility bus, and one program on it."""

    def __init__(self, pid: int) -> None:
        self.is_recent = False  # Whether its GTK is 4.10 or later, where much of this changed.
        session = Gio.bus_get_sync(Gio.BusType.SESSION)
        self.bus, self.peer, self.pid = session, "org.a11y.Bus", pid
        (address,) = self.ask("/org/a11y/bus", "org.a11y.Bus", "GetAddress")
        flags = Gio.DBusConnectionFlags
        self.bus = Gio.DBusConnection.new_for_address_sync(
            address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION
        )

    def attach(self) -> bool:
        """Whether the program has come to the bus yet."""
        self.peer = "org.a11y.atspi.Registry"
        (programs,) = self.ask(ROOT, ACCESSIBLE, "GetChildren") or ([],)
        self.peer = "org.freedesktop.DBus"
        for name, _ in programs:
            owner = GLib.Variant("(s)", (name,))
            if self.ask("/", self.peer, "GetConnectionUnixProcessID", owner) == (self.pid,):
                self.peer = name
                version = GLib.Variant("(ss)", ("org.a11y.atspi.Application", "Version"))
                (number,) = self.ask(ROOT, PROPERTIES, "Get", version) or ("4.8",)
                self.is_recent = int(number.split(".")[1]) >= 10
                return True
        return False

    def ask_all(self, questions: Sequence[Question]) -> list[Any]:
        """The answers in order, with None for a widget that is gone or has no such interface."""
        answers: dict[int, Any] = {}

        def receive(bus: Any, result: Any, index: int) -> None:
            try:
                answers[index] = bus.call_finish(result).unpack()
            except GLib.Error:
                answers[index] = None

        for index, question in enumerate(questions):
            self.bus.call(self.peer, *question, None, 0, ANSWER_WITHIN_MS, None, receive, index)
        while len(answers) < len(questions):
            GLib.MainContext.default().iteration(True)
        return [answers[index] for index in range(len(questions))]

    def ask(self, path: str, interface: str, method: str, arguments: Any = None) -> Any:
        return self.ask_all([(path, interface, method, arguments)])[0]

    def read_tree(self, top: "Widget | None" = None) -> "Widget":
        """The widgets as they are now, from the program or from one widget down."""
        root = Widget(self, top.path, top.parent) if top else Widget(self, ROOT, None)
        name = GLib.Variant("(ss)", (ACCESSIBLE, "Name"))
        level = [root]
        while level:
            answers = self.ask_all(
                [
                    question
                    for widget in level
                    for question in (
                        (widget.path, ACCESSIBLE, "GetRole", None),
                        (widget.path, PROPERTIES, "Get", name),
                        (widget.path, ACCESSIBLE, "GetChildren", None),
                    )
                ]
            )
            for widget, role, named, below in zip(level, *(answers[i::3] for i in range(3))):
                if role and named and below:
                    widget.role, widget.name = Atspi.role_get_name(role[0]), named[0]
                    widget.children = [Widget(self, path, widget) for _, path in below[0]]
            level = [child for widget in level for child in widget.children]
        return root


@dataclass(eq=False, repr=False)
class Widget:
    """Role, name and children are as they were when read; the rest is asked each time."""

    connection: Connection
    path: str
    parent: "Widget | None"
    role: str = "invalid"
    name: str = ""
    children: list["Widget"] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"<{self.role} {self.name!r}>"

    def ask(self, interface: str, method: str, signature: str = "", *values: object) -> Any:
        arguments = GLib.Variant(f"({signature})", values)
        answer = self.connection.ask(self.path, interface, method, arguments)
        return answer[0] if answer else None

    def walk(self) -> Iterator["Widget"]:
        """This widget and all below it, in reading order."""
        yield self
        for child in self.children:
            yield from child.walk()

    def lineage(self) -> list["Widget"]:
        """This widget and those above it, up to its window."""
        if self.parent is None or self.parent.parent is None:
            return [self]
        return [self, *self.parent.lineage()]

    @property
    def holder(self) -> "Widget":
        """The popover or window that this widget is drawn in."""
        return next(above for above in self.lineage() if above.is_native)

    @property
    def is_native(self) -> bool:
        """Whether it has an X window of its own. Only such widgets offer this action."""
        if self is self.lineage()[-1]:
            return True
        actions = self.ask("org.a11y.atspi.Action", "GetActions") or []
        return any(name == "default.activate" for name, *_ in actions)

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, top, width and height, within the window."""
        box = self.ask(COMPONENT, "GetExtents", "u", WINDOW_COORDINATES)
        return box or (0, 0, 0, 0)

    def padding(self, axis: int) -> float:
        """What recent GTK leaves out of the place of all that lies in this widget: across
        for axis 0, and down for 1. It is judged from how far the children are off centre."""
        if not self.connection.is_recent or self.role in ("list", "tree", "scroll pane"):
            return 0
        own = self.box
        boxes = [child.box for child in self.children if not child.is_native]
        spans = [(box[axis], box[axis] + box[axis + 2]) for box in boxes if 0 < box[2] <= own[2]]
        if not spans:
            return 0
        middle = (min(start for start, _ in spans) + max(end for _, end in spans)) / 2
        gap = own[axis] + own[axis + 2] / 2 - middle
        return gap if 0 < gap <= WIDEST_PADDING[axis] else 0

    @property
    def shown(self) -> bool:
        """Current GTK says so. GTK 4.8 does only of windows, and gives a widget on a hidden page
        its old size, but says that no point lies in it."""
        left, top, width, height = self.box
        middle = (left + width // 2, top + height // 2, WINDOW_COORDINATES)
        return min(width, height) > 0 and bool(
            self.ask(COMPONENT, "Contains", "iiu", *middle) or "showing" in self.states
        )

    @property
    def states(self) -> set[str]:
        """Such as "focused", "selected", "sensitive", "checked", "pressed" and "expanded"."""
        low, high = self.ask(ACCESSIBLE, "GetState") or (0, 0)
        bits = low | high << 32
        known = range(Atspi.StateType.LAST_DEFINED)
        return {Atspi.StateType(bit).value_nick for bit in known if bits >> bit & 1}

    @property
    def text(self) -> str:
        """What an entry, a label or a text view holds."""
        # Current GTK counts a text view's characters short; GTK 4.8 takes no -1 from an entry.
        length = self.ask(PROPERTIES, "Get", "ss", TEXT, "CharacterCount") or 0
        return self.ask(TEXT, "GetText", "ii", 0, -1 if self.connection.is_recent else length) or ""

    @property
    def description(self) -> str:
        return self.ask(PROPERTIES, "Get", "ss", ACCESSIBLE, "Description") or ""

    def outline(self, depth: int = 0) -> str:
        """The tree as indented text, without the nameless boxes."""
        telling = bool(self.name) or self.role not in ("panel", "filler")
        own = f"{'  ' * depth}{self.role} {self.name!r}\n" if telling else ""
        return own + "".join(child.outline(depth + telling) for child in self.children)
