"""Presses keys and watches pixels through Xlib, with none of the delay of starting a tool."""

import ctypes
import time
from collections.abc import Callable

Region = tuple[int, int, int, int]  # Left, top, width and height.

LOOK_EVERY = 0.001  # Seconds. Less is more exact, and takes more from the program being timed.
ALL_PLANES, Z_PIXMAP = ctypes.c_ulong(-1), 2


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
        self.xlib.XOpenDisplay.restype = ctypes.c_void_p
        self.xlib.XGetImage.restype = ctypes.POINTER(Image)
        self.display = ctypes.c_void_p(self.xlib.XOpenDisplay(None))
        self.root = ctypes.c_ulong(self.xlib.XDefaultRootWindow(self.display))

    def press(self, key: str) -> None:
        symbol = ctypes.c_ulong(self.xlib.XStringToKeysym(key.encode()))
        code = self.xlib.XKeysymToKeycode(self.display, symbol) & 0xFF
        for down in (True, False):
            self.xtest.XTestFakeKeyEvent(self.display, code, down, ctypes.c_ulong(0))
        self.xlib.XFlush(self.display)

    def pixels(self, region: Region) -> bytes:
        image = self.xlib.XGetImage(self.display, self.root, *region, ALL_PLANES, Z_PIXMAP)
        content = ctypes.string_at(image.contents.data, image.contents.bytes_per_line * region[3])
        self.xlib.XDestroyImage(image)
        return content

    def time_change(
        self, region: Region, act: Callable[[], object], quiet: float, patience: float = 0
    ) -> float | None:
        """Seconds from the act to the region's last change before it is quiet for so long.

        The first change may take patience seconds more; without any, the answer is None.
        """
        seen, start = self.pixels(region), time.monotonic()
        act()
        changed = start
        while time.monotonic() - changed < quiet + (patience if changed == start else 0):
            if (now := self.pixels(region)) != seen:
                seen, changed = now, time.monotonic()
            time.sleep(LOOK_EVERY)
        return changed - start or None
