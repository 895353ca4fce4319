"""Every control has a name for a screen reader, and the window fits a small screen."""

import re

from postbag import filed_mail, place, receipt, row, search, wait_label
from support.window import WindowCase

CONTROLS = {
    "check box",
    "combo box",
    "link",
    "list item",
    "menu item",
    "page tab",
    "progress bar",
    "push button",
    "radio button",
    "slider",
    "text",
    "toggle button",
}

# GTK gives a widget without a name that of its type.
NAMELESS = re.compile(r"^\s*$|^(Gtk|Adw|Esp)[A-Z]\w+$")


class Access(WindowCase):
    def assert_all_named(self, window, where):
        controls = [widget for widget in window.find_all() if widget.role in CONTROLS]
        nameless = [widget.lineage()[:4] for widget in controls if NAMELESS.match(widget.name)]
        self.assertGreater(len(controls), 3, where)
        self.assertEqual(nameless, [], where)

    def test_no_control_lacks_a_name(self):
        window = self.launch()
        wait_label(window, "Welcome to Espalier")
        self.assert_all_named(window, "the welcome page")

        self.add(*filed_mail(), receipt("tulips", 1), receipt("roses", 2))
        window.click(row(window, "tulips"))
        window.find("push button", "Accept “receipts”")
        self.assert_all_named(window, "an item with suggestions")

        for page in ("Sources", "Rules", "Consistency", "Learning"):
            window.click(place(window, page))
            window.wait_gone("list", re.compile("^Items$"))
            window.wait_state(place(window, page), "selected")
            self.assert_all_named(window, page)

        window.key("ctrl+2", "g")
        window.find("push button", "Accept 2 Items")
        self.assert_all_named(window, "the piles")

        search(window, "keyword:choir")
        window.find("push button", "Keyword choir")
        self.assert_all_named(window, "chips")

        search(window, "zebra")
        wait_label(window, "No Results")
        self.assert_all_named(window, "a search without results")

        window.key("F10")
        window.find("menu item", "Keyboard Shortcuts")
        self.assert_all_named(window, "the main menu")
        window.key("Escape")
        window.wait_gone("menu item")

        window.key("ctrl+comma")
        window.find(None, "Watch for New Items")
        self.assert_all_named(window, "the preferences")

    def test_everything_fits_800_by_600_and_the_size_is_remembered(self):
        self.add(*filed_mail(), receipt("tulips"))
        window = self.launch()
        window.find("push button", "Accept “receipts”")
        window.resize(800, 600)
        window.wait_gone("label", "Click a group")
        window.resize(800, 800)
        window.find("label", "Click a group")
        window.resize(800, 600)
        window.restart()
        for name in ("Reject “receipts”", "Main Menu", "Sort and Select"):
            left, top, width, height = window.find("push button", name).box
            self.assertLessEqual(left + width, 800, name)
            self.assertLessEqual(top + height, 600, name)
