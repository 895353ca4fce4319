"""Presses keys and watches pixels through Xlib, with none of the delay of starting a tool."""

import ctypes
import select
import time
from collections.abc import Callable, Sequence

Region = tuple[int, int, int, int]  # Left, top, width and height.

ALL_PLANES, Z_PIXMAP, REPORT_NON_EMPTY = ctypes.c_ulong(-1), 2, 3
EVENT_BYTES = 192

# Seconds between two questions whether to go on watching.
ASK_EVERY = 0.05


class Image(ctypes.Structure):
    """The start of an XImage."""

    _fields_ = [
        ("size_and_format", ctypes.c_int * 4),
        ("data", ctypes.c_void_p),
        ("layout", ctypes.c_int * 5),
        ("bytes_per_line", ctypes.c_int),
    ]


class Screen:
    def __init__(self) -> None:
        self.xlib, self.xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.xdamage = ctypes.CDLL("libXdamage.so.1")
        self.xlib.XOpenDisplay.restype = ctypes.c_void_p
        self.xlib.XGetImage.restype = ctypes.POINTER(Image)
        self.display = ctypes.c_void_p(self.xlib.XOpenDisplay(None))
        self.root = ctypes.c_ulong(self.xlib.XDefaultRootWindow(self.display))
        # A connection of its own, since the server may write an event into the middle of an image.
        self.events = ctypes.c_void_p(self.xlib.XOpenDisplay(None))
        self.damage = ctypes.c_ulong(
            self.xdamage.XDamageCreate(self.events, self.root, REPORT_NON_EMPTY)
        )

    def press(self, *keys: str) -> None:
        """Together, as in press("Control_L", "f")."""
        symbols = [ctypes.c_ulong(self.xlib.XStringToKeysym(key.encode())) for key in keys]
        codes = [self.xlib.XKeysymToKeycode(self.display, symbol) & 0xFF for symbol in symbols]
        for down, order in ((True, codes), (False, codes[::-1])):
            for code in order:
                self.xtest.XTestFakeKeyEvent(self.display, code, down, ctypes.c_ulong(0))
        self.xlib.XFlush(self.display)

    def click(self, region: Region) -> None:
        left, top, width, height = region
        middle = left + width // 2, top + height // 2
        self.xtest.XTestFakeMotionEvent(self.display, -1, *middle, ctypes.c_ulong(0))
        for down in (True, False):
            self.xtest.XTestFakeButtonEvent(self.display, 1, down, ctypes.c_ulong(0))
        self.xlib.XFlush(self.display)

    def pixels(self, region: Region) -> bytes:
        image = self.xlib.XGetImage(self.display, self.root, *region, ALL_PLANES, Z_PIXMAP)
        content = ctypes.string_at(image.contents.data, image.contents.bytes_per_line * region[3])
        self.xlib.XDestroyImage(image)
        return content

    def is_drawn_on(self, seconds: float) -> bool:
        """Whether anything has been drawn since the last call, or is within so many seconds."""
        if not self.xlib.XPending(self.events):
            select.select([self.xlib.XConnectionNumber(self.events)], [], [], seconds)
        drawn = bool(self.xlib.XPending(self.events))
        while self.xlib.XPending(self.events):
            self.xlib.XNextEvent(self.events, ctypes.create_string_buffer(EVENT_BYTES))
        if drawn:
            self.xdamage.XDamageSubtract(self.events, self.damage, None, None)
            self.xlib.XSync(self.events, False)
        return drawn

    def watch(
        self, regions: Sequence[Region], act: Callable[[], object], over: Callable[[bool], bool]
    ) -> list[list[float]]:
        """For each region, the seconds from the act to each change of its pixels; and last, those
        to each drawing anywhere. Pixels are read only after a drawing, which spares the program.
        over() is told whether there has been one."""
        self.is_drawn_on(0)
        seen = [self.pixels(region) for region in regions]
        changes: list[list[float]] = [[] for _ in range(len(regions) + 1)]
        start = time.monotonic()
        act()
        while not over(bool(changes[-1])):
            if self.is_drawn_on(ASK_EVERY):
                before, seen = seen, [self.pixels(region) for region in regions]
                changed = [old != new for old, new in zip(before, seen)]
                for times, happened in zip(changes, [*changed, True]):
                    times += [time.monotonic() - start] * happened
        return changes
