"""To Review by keyboard, piles by suggested keyword, and "more like these"."""

from postbag import CHOIR, ORDER, REHEARSAL, SHOP
from postbag import filed_mail, place, receipt, rehearsal, row, wait_label
from support.mail import message, series
from support.window import WindowCase


class Reviewing(WindowCase):
    def review(self, *messages):
        self.add(*filed_mail(), *messages)
        self.cli("tag", "--review", "--", "-is:described")
        window = self.launch()
        place(window, f"To Review, {len(messages)}")
        window.key("ctrl+1")
        wait_label(window, f"{len(messages)} items")
        return window

    def test_one_key_accepts_one_rejects_and_one_marks_done(self):
        window = self.review(receipt("tulips", 3), rehearsal("carols", 2), receipt("roses", 1))
        window.find("push button", "Accept “receipts”")
        window.key("a")
        window.find("push button", "Reject “choir”")
        window.key("r")
        window.find("push button", "Rejected keyword choir")
        window.key("d")
        window.find("push button", "Accept “receipts”")
        window.key("a")
        wait_label(window, "Nothing to Review")

        self.assertEqual(self.count("is:new"), 0)
        self.assertEqual(self.item("carols")["rejected"], ["choir"])
        self.assertEqual(self.count("keyword:receipts (tulips OR roses)"), 2)

    def test_a_decision_shows_in_the_suggestion_that_was_read_ahead(self):
        window = self.review(*(receipt(f"number {day}", day) for day in range(1, 5)))
        for filed in (8, 9, 10):
            window.find("push button", f": {filed} of {filed}")
            wait_label(window, f"Order receipt number {12 - filed}")
            window.key("a")
        window.find("push button", ": 11 of 11")
        window.key("ctrl+z")
        window.find("push button", ": 10 of 10")

    def test_stepping_skips_nothing_as_rows_leave(self):
        window = self.review(*(receipt(f"number {day}", day) for day in range(1, 7)))
        window.wait_state(row(window, "number 6"), "selected")
        window.key("d", "d", "d")
        wait_label(window, "3 items")
        window.key("n")
        window.wait_state(row(window, "number 2"), "selected")

    def test_an_item_keeps_its_row_for_a_second_keyword(self):
        window = self.review(receipt("tulips", 2), receipt("roses", 1))
        window.click(window.find("push button", "Accept “receipts”"))
        place(window, "To Review, 1")
        window.wait_state(row(window, "tulips, 2 Mar 2024, receipts"), "selected")
        window.key("k")
        window.type("garden")
        window.key("Return")
        row(window, "tulips, 2 Mar 2024, garden, receipts")
        window.key("n")
        window.wait_gone("list item", "tulips")
        window.wait_state(row(window, "roses"), "selected")

    def test_a_pile_is_accepted_and_undone_in_one_step(self):
        flowers = [receipt(name, day) for day, name in enumerate(["tulips", "roses", "irises"], 1)]
        window = self.review(*flowers, rehearsal("carols", 9))
        window.key("g")
        window.find("push button", "Accept 3 Items")
        window.click(window.find("check box", "roses"))
        window.click(window.find("push button", "Accept 2 Items"))
        place(window, "receipts, 10")
        self.assertEqual(self.item("roses")["keywords"], [])

        window.key("ctrl+z")
        place(window, "To Review, 4")

    def test_three_examples_bring_an_offer_of_more(self):
        self.add(
            *series(8, "Order receipt", ORDER, SHOP),
            *series(30, "Rehearsal notes", REHEARSAL, CHOIR),
            message("Lunch"),
        )
        self.cli("tag", "--add", "receipts", "subject:receipt (subject:1 OR subject:2)")
        window = self.launch()
        wait_label(window, "39 items")
        window.key("ctrl+f")
        window.type('subject:"receipt 3"')
        window.key("Return")
        window.wait_state(row(window, "Order receipt 3"), "focused")
        window.key("k")
        window.type("receipts")
        window.key("Return")
        window.find("label", "more like these may deserve “receipts”")

        window.key("m")
        window.wait_state(window.find("list item", None, window.find("list", "Tick")), "focused")
        window.key("a")
        place(window, "receipts, 4")
        self.assertEqual(self.count("keyword:receipts from:fernhill"), 4)
