"""The manual's pictures, a case for each. build-aux/screenshots runs them."""

import subprocess

from support.cli import SOURCE_DIR
from support.window import Window, WindowCase, xdotool

# The frame that GTK draws round a window where nothing composites shadows.
FRAME = "5x5"

# GNOME's font and buttons, with nothing that moves.
DESKTOP = """[Settings]
gtk-font-name=Cantarell 11
gtk-decoration-layout=:close
gtk-enable-animations=0
gtk-cursor-blink=0
"""


class Pictures(WindowCase):
    def setUp(self) -> None:
        super().setUp()
        self.write(".config/gtk-4.0/settings.ini", DESKTOP)

    def take(self, window: Window, name: str) -> None:
        """Saves the window once several looks in a row find it the same."""
        look, looks = self.folder / "look.ppm", []

        def settled() -> bool:
            window.outline()
            looks.append(window.screenshot(look).read_bytes())
            return looks[-3:] == [looks[-1]] * 3

        xdotool("mousemove", 0, 0)
        window.wait(settled, "the window to settle")
        path = SOURCE_DIR / "docs" / "images" / f"{name}.png"
        subprocess.run(["convert", look, "-shave", FRAME, "-strip", path], check=True)

    def open_sample(self, **variables: str) -> Window:
        window = self.launch("--sample", shown=True, **variables)
        window.click(window.find("list item", "Your reservation at Casa do Limoeiro"))
        window.find("label", "travel/lisbon")
        return window

    def test_welcome(self) -> None:
        window = self.launch()
        window.find("push button", "Sample")
        self.take(window, "welcome")

    def test_review(self) -> None:
        window = self.open_sample()
        self.take(window, "review")
        window.key("g")
        window.find("push button", "Accept")
        self.take(window, "piles")

    def test_browse(self) -> None:
        window = self.open_sample()
        window.key("ctrl+2")
        window.find("label", "144 items")
        window.click(window.find("list item", "Lights in the courtyard"))
        self.take(window, "browse")
        window.key("F11")
        window.wait_gone("list", "Items")
        self.take(window, "groups")

    def test_pages(self) -> None:
        window = self.open_sample()
        for page, sign in (("Rules", "Proposed"), ("Learning", "The First Suggestion")):
            window.click(window.find("label", page))
            window.find(None, sign)
            self.take(window, page.lower())

    def test_dark(self) -> None:
        self.take(self.open_sample(ADW_DEBUG_COLOR_SCHEME="prefer-dark"), "dark")

    def test_arabic(self) -> None:
        self.take(self.open_sample(LC_ALL="ar_EG.UTF-8"), "arabic")
