"""Keeping up with sources and with other processes, and letting go."""

import contextlib
import fcntl
import sqlite3
import subprocess
import sys
from pathlib import Path

from postbag import SHOP, filed_mail, place, receipt, row, wait_label
from support.mail import message, series, write_maildir, write_mbox
from support.window import WindowCase, geometry, xdotool


class Sources(WindowCase):
    def test_mail_in_the_home_folder_is_offered_then_watched(self):
        maildir = write_maildir(self.folder / "Maildir", filed_mail())
        window = self.launch()
        window.click(window.find("push button", "Add ~/Maildir"))
        place(window, "All Items, 16")

        write_maildir(maildir, [receipt("tulips")], "new")
        place(window, "To Review, 1")
        row(window, "tulips")

        self.cli("tag", "--add", "garden", "tulips")
        place(window, "garden, 1")

    def test_a_list_at_its_top_shows_what_comes_in_above(self):
        window = self.launch()
        wait_label(window, "Welcome to Espalier")
        self.add(message("Oldest", date="2020-01-01T08:00:00"))
        row(window, "Oldest")
        self.add(*series(300, "Note", "Words.", SHOP))
        window.wait_state(row(window, "Note 300"), "selected")

    def test_files_dropped_from_another_program_are_added(self):
        # On X11, GTK 4.8 leaks the stream that it reads a drop from, with stacks as bare as these.
        self.excuse_file_chooser()
        files = [self.write("a letter é.eml", message("Lease")), self.write("note.txt", "Pears")]
        window = self.launch()
        target = window.locate(window.find("label", "Welcome to Espalier"))
        program = [sys.executable, Path(__file__).with_name("drag_source.py"), *files]
        other = subprocess.Popen(program, env=window.env | {"G_DEBUG": ""})
        self.addCleanup(other.wait)
        self.addCleanup(other.kill)
        find = ("search", "--onlyvisible", "--name", "^Drag source$")
        source = window.wait(lambda: xdotool(*find).strip(), "the other program")
        xdotool("windowmove", "--sync", source, 0, 0)

        def dropped():
            # Between two programs, a drop that comes before the target's answer is lost.
            left, top, width, height = geometry(source)
            window.drag((left + width // 2, top + height // 2), target)
            return self.count() == 2

        window.wait(dropped, "both files")
        row(window, "Lease")
        other.kill()
        xdotool("windowactivate", window.surfaces()[0])

    def test_damage_found_while_it_is_open_is_offered_recovery(self):
        self.add(*filed_mail())
        window = self.launch()
        place(window, "choir, 8")
        self.cli("tag", "--add", "paid", "from:fernhill")
        place(window, "paid, 8")
        with contextlib.closing(sqlite3.connect(self.archive)) as archive, archive:
            archive.execute("UPDATE mark SET objects = x'ffff' WHERE keyword = 'choir'")
        self.run_cli("tag", "--add", "late", "id:1", status=None)
        window.click(window.find("push button", "Recover…"))
        wait_label(window, "The Archive Is Damaged")
        window.click(window.find("push button", "Recover"))
        place(window, "All Items, 16")
        place(window, "paid, 8")
        self.cli("check")

    def test_a_stopped_add_reads_nothing_until_it_is_resumed(self):
        self.add(receipt("tulips"))
        write_mbox(self.folder / "post.mbox", filed_mail())
        # Holding the first byte, as another add would, keeps the window's add from finishing.
        with open(f"{self.archive}-lock", "r+b") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX, 1)
            window = self.launch("post.mbox")
            window.click(window.find("push button", "Stop"))
            window.find("label", "Stopped.")
        self.cli("sync")
        self.assertEqual(self.count(), 1)

        window.click(window.find("push button", "Resume"))
        place(window, "All Items, 17")
        window.wait_gone("push button", "Resume")
        window.wait_gone("push button", "Stop")

    def test_a_source_shows_its_state_and_is_removed_after_a_question(self):
        write_mbox(self.folder / "R&D <old>" / "post.mbox", filed_mail())
        self.write("R&D <old>/broken.pdf", b"%PDF-1.4 and no more")
        window = self.launch("R&D <old>")
        place(window, "receipts, 8")
        window.click(place(window, "Sources"))
        wait_label(window, "~/R&D <old>")
        window.find("label", "broken.pdf")

        window.click(window.find("push button", "Take Back"))
        window.wait_gone("list item", "receipts, 8")
        self.assertEqual(self.count("keyword:receipts"), 0)

        window.wait_gone("push button", "Take Back")
        window.click(window.find("push button", "Remove…"))
        window.find("label", "lie only in ~/R&D <old>")
        self.assertGreater(self.count(), 0)
        window.click(window.find("push button", "_Remove", window.find(None, "Remove Source?")))
        window.wait(lambda: self.count() == 0, "the items to go")

    def test_a_kept_copy_outlasts_its_file_and_forgetting_asks_first(self):
        letter = self.write("post/letter.eml", message("Lease", date="2024-06-01T09:00:00"))
        self.write("post/other.eml", message("Lunch"))
        window = self.launch("post")
        window.right_click(row(window, "Lease"))
        window.find("menu item", "Keep a Copy")
        window.key("c")
        window.find("label", "A copy is kept")
        letter.unlink()
        place(window, "Missing, 1")
        window.find("label", "the copy that you kept")

        window.right_click(row(window, "Lease"))
        window.find("menu item", "Forget")
        window.key("g")
        window.find("label", "Forget 1 Item?")
        self.assertEqual(self.count(), 2)
        window.click(window.find("push button", "_Forget"))
        window.wait_gone("list item", "Lease")
        self.assertEqual(self.titles(), ["Lunch"])

    def test_a_damaged_archive_is_left_alone_until_it_is_recovered(self):
        self.add(*filed_mail())
        self.cli("tag", "--add", "paid", "from:fernhill")
        damaged = b"not an archive" + self.archive.read_bytes()[14:]
        self.archive.write_bytes(damaged)
        window = self.launch()
        wait_label(window, "The Archive Is Damaged")
        self.assertEqual(self.archive.read_bytes(), damaged)

        window.click(window.find("push button", "Recover"))
        place(window, "All Items, 16")
        place(window, "choir, 8")
        kept = [path.read_bytes() for path in self.folder.iterdir() if path.is_file()]
        self.assertIn(damaged, kept)
