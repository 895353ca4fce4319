"""The search field, the histogram, and the sidebar's keywords and saved searches."""

import contextlib
import re
from pathlib import Path

from postbag import filed_mail, place, receipt, row, search, wait_label
from support.mail import message
from support.window import WindowCase


class Finding(WindowCase):
    def setUp(self):
        super().setUp()
        self.add(*filed_mail(), receipt("tulips"))
        self.window = self.launch()
        wait_label(self.window, "17 items")

    def keywords(self):
        return {found["keyword"]: found["count"] for found in self.json("keyword", "list")}

    def test_the_list_follows_typing_and_chips_are_remembered(self):
        window = self.window
        window.key("ctrl+f")
        window.type("from:ine")
        wait_label(window, "8 items")
        window.find("list item", "ines@choir.example, 8", window.find("list", "Completions"))
        window.key("Down", "Return")
        window.find("push button", "from the search")

        window.restart()
        wait_label(window, "8 items")
        window.click(window.find("push button", "from the search"))
        wait_label(window, "17 items")

    def test_a_bad_query_is_explained_and_a_good_one_has_snippets(self):
        window = self.window
        search(window, "chapel (score")
        window.find("list item", "bracket", window.find("list", "Completions"))
        window.key("End")
        window.type(")")
        window.key("Return")
        window.find("label", "in the chapel", row(window, "Rehearsal notes 8"))

    def test_a_year_is_offered_as_a_date_and_every_chip_stays_in_sight(self):
        window = self.window
        search(window, 'from:ines@choir.example subject:"rehearsal notes" "the blue score"')
        wait_label(window, "8 items")
        window.key("ctrl+f")
        window.type("2024")
        window.find("list item", "2024, 8", window.find("list", "Completions"))
        window.key("Down", "Return")
        window.find("push button", "Remove “2024”")
        right = lambda widget: widget.box[0] + widget.box[2]
        chips, field = window.find_all("push button", "from the search"), window.find("text", "Search")
        self.assertEqual(len(chips), 4)
        window.wait(lambda: max(map(right, chips)) <= field.box[0], "the chips to fit")

    def test_all_from_one_sender_get_a_keyword_and_none_is_left_without(self):
        window = self.window
        place(window, "Without Keywords, 1")
        window.find("label", "Press K")
        window.right_click(row(window, "tulips"))
        window.find("menu item", "From This Sender")
        window.key("s")
        wait_label(window, "9 items")
        window.click(window.find("push button", "Add a Keyword to All"))
        window.wait_state(window.find("text", "Add Keyword"), "focused")
        window.type("bulbs")
        window.key("Return")
        place(window, "bulbs, 9")
        window.wait_gone("list item", "Without Keywords")
        window.wait_gone("label", "Press K")

    def test_a_drag_on_the_histogram_chooses_dates(self):
        window = self.window
        bars = window.find(None, "Dates: 1 Jan 2024")
        window.drag(window.locate(bars, 0.6, 0.3), window.locate(bars, -0.05, 0.3))
        wait_label(window, "16 items")

    def test_a_saved_search_appears_in_the_sidebar(self):
        window = self.window
        search(window, "tulips")
        wait_label(window, "1 item")
        window.key("ctrl+s")
        window.wait_state(window.find("text", "Save Search"), "focused")
        window.type("Bulbs")
        window.key("Return")
        window.click(place(window, "All Items"))
        wait_label(window, "17 items")
        window.click(place(window, "Bulbs"))
        wait_label(window, "1 item")

    def test_items_and_keywords_are_dropped_on_a_keyword(self):
        window = self.window
        window.drag(row(window, "tulips"), place(window, "choir"))
        place(window, "choir, 9")
        window.drag(place(window, "receipts"), place(window, "choir"))
        place(window, "choir/receipts, 8")

    def test_a_colour_from_the_menu_is_kept(self):
        window = self.window
        window.right_click(place(window, "choir"))
        window.click(window.find("menu item", "Colour"))
        window.click(window.find("menu item", "Purple"))
        window.find("label", "Changed the colour of “choir”")
        self.assertIn("purple", self.cli("dump"))

    def test_an_edit_reaches_a_snapshot_while_the_window_stays_open(self):
        window = self.window
        window.click(place(window, "choir"))
        window.key("F2")
        window.wait_state(window.find("text", "Rename Keyword"), "focused")
        window.type("madrigals")
        window.key("Return")

        def in_the_newest_snapshot():
            with contextlib.suppress(FileNotFoundError):
                return "madrigals" in Path(f"{self.archive}-snapshot-1").read_text()

        window.wait(in_the_newest_snapshot, "a snapshot")

    def test_rename_merge_and_regret(self):
        window = self.window
        window.click(place(window, "choir"))
        window.key("F2")
        window.wait_state(window.find("text", "Rename Keyword"), "focused")
        window.type("music")
        window.key("Return")
        window.wait_state(place(window, "music, 8"), "selected")

        window.right_click(place(window, "music"))
        window.find("menu item", "Merge Into")
        window.key("m")
        window.wait_state(window.find("text", "Merge Keyword"), "focused")
        window.type("receipts")
        window.key("Return")
        place(window, "receipts, 16")

        window.click(place(window, "All Items"))
        window.key("ctrl+z", "ctrl+z")
        place(window, "choir, 8")
        self.assertEqual(self.keywords(), {"choir": 8, "receipts": 8})


class Sorting(WindowCase):
    def test_the_sort_menu_orders_the_list(self):
        self.add(
            message("Zither", sender="Yann <yann@example.org>", date="2020-01-01T09:00:00"),
            message("Abacus", sender="Zoe <zoe@example.org>", date="2021-01-01T09:00:00"),
            message("Marrow", sender="Abel <abel@example.org>", date="2022-01-01T09:00:00"),
        )
        window = self.launch()
        items = window.find("list", "Items")
        orders = {
            "o": "Zither.*Abacus.*Marrow",
            "t": "Abacus.*Marrow.*Zither",
            "s": "Marrow.*Zither.*Abacus",
            "n": "Marrow.*Abacus.*Zither",
        }

        def from_the_top():
            rows = sorted(window.find_all("list item", None, items), key=lambda row: row.box[1])
            return " ".join(row.name for row in rows)

        for key, order in orders.items():
            window.click(window.find("push button", "Sort and Select"))
            window.find(None, "Relevance")
            window.key(key)
            window.wait_gone(None, "Relevance")
            window.wait(lambda: re.search(order, from_the_top()), order)
