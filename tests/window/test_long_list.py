"""A list with more items than rows, whose rows stay while the items in them change."""

import datetime

from postbag import row, search, wait_label
from support.mail import message
from support.window import WindowCase

COUNT = 1200  # More than are listed at first on launch.


def note(number, title=None, minutes=0):
    """Note 0 is the newest, and so the first in the list."""
    date = datetime.datetime(2024, 6, 1) - datetime.timedelta(hours=number, minutes=minutes)
    return message(title or f"Note {number}.", "Third" if number % 3 == 0 else "Other",
                   date=date.isoformat())


class LongList(WindowCase):
    def setUp(self):
        super().setUp()
        self.add(*map(note, range(COUNT)))
        self.window = self.launch()
        self.window.wait_state(row(self.window, "Note 0."), "selected")

    def go_to_end(self, last):
        def arrived():
            self.window.key("End")
            return self.window.find_all("label", f"Note {last}.")[1:]

        self.window.wait(arrived, "the last item, in its row and in the item pane")

    def wait_rows(self, *titles):
        """Waits for rows with these titles to follow one another."""
        def listed():
            names = self.window.names("list item", self.window.find("list", "Items"))
            return "|".join(name.split(", ")[1] for name in names if name != "Loading")

        self.window.wait(lambda: "|".join(titles) in listed(), f"the rows {titles}")

    def test_rows_show_the_items_of_each_new_search(self):
        self.go_to_end(1199)
        self.wait_rows("Note 1197.", "Note 1198.", "Note 1199.")
        search(self.window, "third")
        self.wait_rows("Note 0.", "Note 3.", "Note 6.")
        self.window.wait_state(row(self.window, "Note 0."), "focused")
        self.window.key("End")
        self.wait_rows("Note 1191.", "Note 1194.", "Note 1197.")
        self.window.key("ctrl+2")
        self.wait_rows("Note 1195.", "Note 1196.", "Note 1197.")
        self.window.wait_state(row(self.window, "Note 1197."), "selected")

    def test_the_current_item_keeps_its_row_as_mail_arrives_all_around(self):
        self.go_to_end(1199)
        self.window.key("Up", "Up")
        self.window.wait_state(row(self.window, "Note 1197."), "selected")
        self.add(*(note(number, f"Late {number}.", 30) for number in (0, 100, 300, 1197, 1199)))
        wait_label(self.window, f"{COUNT + 5} items")
        self.wait_rows("Note 1196.", "Note 1197.", "Late 1197.", "Note 1198.")
        self.window.wait_state(row(self.window, "Note 1197."), "selected")
        self.window.key("Down")
        self.window.wait_state(row(self.window, "Late 1197."), "selected")

    def test_all_are_selected_and_tagged(self):
        self.window.key("ctrl+a")
        wait_label(self.window, f"{COUNT} Items Selected")
        self.window.key("k")
        self.window.type("kept")
        self.window.key("Return")
        self.window.wait(lambda: self.count("keyword:kept") == COUNT, "the keyword on all")
