"""From an empty archive to an accepted suggestion that outlasts a restart."""

import re

from postbag import filed_mail, place, receipt, rehearsal, row, search, wait_label
from support.mail import message, write_mbox
from support.window import WindowCase, xdotool


class MainJob(WindowCase):
    def test_add_accept_undo_accept_and_restart(self):
        self.excuse_file_chooser()
        mailbox = write_mbox(
            self.folder / "post.mbox", [*filed_mail(), receipt("tulips", 1), rehearsal("carols", 2)]
        )
        window = self.launch()
        window.click(window.find("push button", "Add Mail"))
        chooser = window.find(None, "Add Mail or Documents")
        window.wait(lambda: window.surfaces()[1:] == xdotool("getactivewindow").split(), "focus")
        window.key("ctrl+l")
        window.type_path(mailbox)
        add = window.find("push button", re.compile("^_?Add( Add)?$"), chooser)
        window.wait_state(add, "sensitive")
        window.key("Return")
        place(window, "All Items, 18")

        window.click(row(window, "tulips"))
        window.click(window.find("push button", "Accept “receipts”"))
        place(window, "receipts, 9")
        window.key("ctrl+z")
        place(window, "receipts, 8")
        self.assertEqual(self.item("tulips")["keywords"], [])

        window.find("push button", "Accept “receipts”")
        window.key("1")
        place(window, "receipts, 9")
        window.restart()
        self.assertTrue(row(window, "tulips").name.endswith(", receipts"))
        self.assertEqual(self.item("tulips")["keywords"], ["receipts"])

    def test_a_reason_shows_its_items_and_back_returns_to_the_same_item(self):
        self.add(*filed_mail(), receipt("tulips", 1), rehearsal("carols", 2))
        window = self.launch()
        window.click(row(window, "tulips, 1 Mar 2024, suggested: receipts"))
        window.find("push button", "Accept “receipts”")
        window.click(window.find("push button", re.compile(r": 8 of 8$")))
        wait_label(window, "8 items")

        window.key("alt+Left")
        window.wait_state(row(window, "tulips"), "selected")

    def test_a_typed_keyword_completes_and_says_where_it_came_from(self):
        self.add(*filed_mail(), message("Lunch", date="2024-06-01T12:00:00"))
        window = self.launch()
        window.wait_state(row(window, "Lunch"), "selected")
        window.key("k")
        window.type("cho")
        window.find("list item", "choir, 8", window.find("list", "Completions"))
        window.key("Tab", "Return")
        self.assertEqual(window.find("push button", "Keyword choir").description, "Given by you")

        window.click(row(window, "Order receipt 8"))
        self.assertIn("Imported", window.find("push button", "Keyword receipts").description)
        window.click(window.find("push button", "Remove “receipts”"))
        place(window, "receipts, 7")

    def test_a_thread_is_tagged_as_one(self):
        self.add(
            message("Roof", message_id="roof@example.org", date="2024-01-01T09:00:00"),
            message("Lunch", date="2024-01-02T09:00:00"),
            message("Re: Roof", reply_to="roof@example.org", date="2024-01-03T09:00:00"),
        )
        window = self.launch()
        window.wait_state(row(window, "Re: Roof"), "selected")
        window.key("t")
        wait_label(window, "2 Items Selected")
        window.key("k")
        window.type("house")
        window.key("Return")
        place(window, "house, 2")
        self.assertEqual(self.titles("keyword:house"), ["Re: Roof", "Roof"])

    def test_markup_in_a_subject_or_keyword_stays_text(self):
        self.add(message("<b>Tom & Jerry</b>"))
        window = self.launch()
        search(window, "jerry")
        window.wait_state(row(window, "<b>Tom & Jerry</b>"), "focused")
        window.key("k")
        window.type("<i>R&D")
        window.key("Return")
        place(window, "<i>R&D, 1")
        window.find("push button", "Keyword <i>R&D")
