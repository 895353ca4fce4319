"""A PDF's pages, OCR in the background, Export and Import Keywords."""

import shutil
import subprocess
import unittest

from support import documents as make
from support.mail import message
from support.window import WindowCase, xdotool


def paint(colour):
    return f"{colour} rg 0 0 595 842 re f ".encode()


class Pages(WindowCase):
    def wait_colour(self, window, widget, colour):
        x, y = window.locate(widget, down=0.3)
        probe = ["import", "-silent", "-window", "root", "-crop", f"1x1+{x}+{y}", "-depth", "8"]
        window.wait(lambda: subprocess.check_output([*probe, "rgb:-"]) == colour, "the page")

    def test_any_of_many_pages_is_drawn_when_asked_for(self):
        pages = [paint("1 0 0") + make.pdf_text("Tide table")] * 2000
        pages[1499] = paint("0 0 1")
        self.cli("add", self.write("tides.pdf", make.pdf(pages)))
        window = self.launch()
        window.click(window.find("list item", "Harbour survey"))
        self.wait_colour(window, window.find("image", "Page 1 of 2000"), b"\xff\0\0")

        window.wait_state(window.find("push button", "Open Original"), "sensitive")

        window.click(window.find(name="Page Number"))
        window.key("ctrl+a")
        window.type("1500")
        window.key("Return")
        self.wait_colour(window, window.find("image", "Page 1500 of 2000"), b"\0\0\xff")

    def test_a_missing_pdf_shows_its_text_instead(self):
        path = self.write("tides.pdf", make.pdf([make.pdf_text("Spring tide")]))
        self.cli("add", path)
        path.unlink()
        window = self.launch()
        window.click(window.find("list item", "Harbour survey"))
        window.wait(lambda: "original is missing" in window.texts(), "the notice")
        window.wait_gone(name="Pages")

    @unittest.skipUnless(shutil.which("tesseract"), "Tesseract is not installed")
    def test_scans_are_read_in_the_background(self):
        self.cli("add", "--no-ocr", self.write("photo.png", make.lettering("Mooring fee", "png")))
        self.launch().wait(lambda: self.count("mooring") == 1, "the picture's text")


class Moving(WindowCase):
    def choose(self, window, item):
        window.click(window.find(name="Main Menu"))
        window.click(window.find(name=item))

    def type_path(self, window, path, landmark):
        window.find(name=landmark)
        window.wait(lambda: xdotool("getactivewindow").strip() == window.surfaces()[-1], "focus")
        window.key("ctrl+l", "ctrl+a")
        window.type_path(path)
        window.key("Return")

    def test_the_list_is_exported_to_a_folder(self):
        self.excuse_file_chooser()
        self.add(message("Receipt"))
        self.cli("add", self.write("bill.pdf", make.pdf([make.pdf_text("Receipt")])))
        window = self.launch()
        self.choose(window, "Export…")
        button = window.find("push button", "Export…")
        window.wait_state(button, "sensitive")
        window.click(button)
        self.type_path(window, self.folder / "out", "Name:")
        window.wait(lambda: (self.folder / "out/bill.pdf").exists(), "the last file")
        window.wait_gone("push button", "Export…")
        names = [path.name for path in (self.folder / "out").iterdir()]
        self.assertCountEqual(names, ["2024-05-03 Receipt.eml", "bill.pdf"])

    def test_imported_keywords_can_be_undone(self):
        self.excuse_file_chooser()
        self.add(message("Receipt", message_id="one@x"))
        window = self.launch()
        self.choose(window, "Import Keywords…")
        # Beside the archive, which the file chooser then opens to tell its type.
        self.type_path(window, self.write("tags", "+tax -- id:one@x\n"), "Other Locations")
        window.wait(lambda: self.count("keyword:tax") == 1, "the keyword")
        window.click(window.find("list item", "Receipt"))
        window.key("ctrl+z")
        window.wait(lambda: self.count("keyword:tax") == 0, "the undo")
