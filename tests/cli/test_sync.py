"""Sources as other programs change them."""

import os
import shutil

from support.cli import CliCase
from support.mail import message, series, write_maildir, write_mbox

PLAN = "The garden plan has roses along the wall, beans by the shed and a pond near the gate."


class SyncCase(CliCase):
    def sync(self, status=0, **expected):
        [tally] = self.json("sync", status=status)
        self.assertEqual({name: count for name, count in tally.items() if count}, expected)
        self.cli("check")


class Plenty(SyncCase):
    def test_many_files_and_some_very_long_ones_arrive_in_order(self):
        for number in range(1200):
            self.write(f"Papers/{number:04}.txt", f"w{number} " + PLAN * (30000 if number in (3, 4, 700) else 1))
        self.cli("add", "Papers")
        for number in (0, 3, 4, 5, 700, 1199):
            self.assertEqual(self.item(f"body:w{number}")["id"], number + 1)
        self.sync()

    def test_new_mail_leaves_the_reserve_alone(self):
        write_maildir(self.folder / "Mail", [message("Gone")])
        self.cli("add", "Mail")
        next((self.folder / "Mail/cur").iterdir()).unlink()
        self.sync(missing=1)
        (reserve,) = self.folder.rglob("*-reserve")
        reserve.write_bytes(b"Opening this would be an error.")
        write_maildir(self.folder / "Mail/.Inbox", [message("New")])
        self.assertEqual(self.run_cli("sync").stderr, "")
        self.assertEqual(self.count(), 2)


class Labels(SyncCase):
    def test_folders_below_the_source_are_labels(self):
        write_maildir(self.folder / "Mail", [message("Top")])
        write_maildir(self.folder / "Mail/.Work.Tax", [message("Return")])
        write_maildir(self.folder / "Mail/.Trash", [message("Junk")])
        write_mbox(self.folder / "Mail/Archive/2019", [message("Old")])
        write_mbox(self.folder / "Mail/.hidden/box", [message("Hidden")])
        (self.folder / "Mail/loop").symlink_to(self.folder / "Mail")
        self.cli("add", "Mail")
        self.assertEqual({found["title"]: found["keywords"] for found in self.json("search")},
                         {"Top": [], "Return": ["Work/Tax"], "Old": []})
        self.assertEqual(self.titles("folder:archive"), ["Old"])

    def test_later_mail_is_not_believed_and_awaits_review(self):
        mbox = self.add(message("First", keywords=["a"]))
        write_mbox(mbox, [message("Later", keywords=["planted"])])
        self.sync(added=1)
        self.assertEqual(self.titles("keyword:*"), ["First"])
        self.assertEqual(self.titles("is:new"), ["Later"])

    def test_copies_merge_labels_but_bring_none_back(self):
        self.add(message("One", keywords=["a", "b"]))
        self.cli("tag", "--remove", "a", "*")
        write_maildir(self.folder / "copy", [message("One", keywords=["a", "c"])])
        self.assertEqual(self.json("add", "copy")[0]["duplicates"], 1)
        self.assertEqual(self.item("*")["keywords"], ["b", "c"])

    def test_no_labels(self):
        write_mbox(self.folder / "Mail/Work", [message("One", keywords=["a"])])
        self.cli("add", "--no-labels", "Mail")
        self.assertEqual(self.count("keyword:* OR is:new"), 0)


class Changes(SyncCase):
    def test_adding_again_adds_nothing(self):
        mbox = self.add(message("One"), message("Two"))
        [tally] = self.json("add", mbox)
        self.assertEqual((tally["added"], tally["duplicates"]), (0, 2))
        self.sync()

    def test_an_unreadable_input_is_named_and_the_rest_goes_on(self):
        write_mbox(self.folder / "good", [message()])
        self.assertIn("absent.mbox", self.fails("add", "absent.mbox", "good"))
        self.assertEqual(self.count(), 1)

    def test_a_pipe_is_named_and_becomes_no_source(self):
        os.mkfifo(self.folder / "pipe")
        self.assertIn("pipe: Not a regular file", self.fails("add", "pipe"))
        self.assertEqual(self.json("source", "list"), [])

    def test_the_file_that_word_keeps_beside_an_open_document(self):
        self.write("papers/plan.txt", PLAN)
        self.write("papers/~$report.docx", b"\x03Sam" + bytes(158))
        self.cli("add", "papers")
        self.assertEqual(self.titles(), ["plan.txt"])

    def test_the_archive_is_not_read_as_a_document(self):
        self.write("note.txt", PLAN)
        self.cli("add", self.folder)
        self.sync()
        self.assertEqual(self.count(), 1)

    def test_flags_and_moves_in_a_maildir(self):
        inbox = write_maildir(self.folder / "Mail/in", [message("One")], part="new")
        filed = write_maildir(self.folder / "Mail/filed", [])
        self.cli("add", "--no-labels", "Mail")
        self.cli("tag", "--add", "mine", "*")
        [path] = inbox.glob("new/*")
        path = path.rename(inbox / "cur" / (path.name + ":2,S"))
        self.sync(moved=1)
        path = path.rename(filed / "cur" / path.name)
        self.sync(moved=1)
        self.assertEqual(self.count("keyword:mine folder:filed -folder:in -is:new"), 1)
        self.assertEqual([place["path"] for place in self.json("show", 1)[0]["locations"]], [str(path)])

    def test_a_compacted_mbox(self):
        mails = series(3, "Note", "Words.", "a@example.org")
        mbox = self.add(*mails)
        self.cli("tag", "--add", "mine", "*")
        mbox.unlink()
        write_mbox(mbox, [mails[1], mails[2], *series(2, "Fresh", "More words.", "b@example.org")])
        self.sync(added=2, moved=2, missing=1)
        self.assertEqual(self.titles("is:missing keyword:mine"), ["Note 1"])
        self.assertEqual(self.count("keyword:mine"), 3)

    def test_a_message_half_written(self):
        whole = write_mbox(self.folder / "whole", [message("One"), message("Two", PLAN)]).read_bytes()
        for cut in (len(whole) - 30, whole.rindex(b"Subject") + 4):
            with self.subTest(cut=cut):
                mbox = self.write(f"box{cut}", whole[:cut])
                self.env["ESPALIER_ARCHIVE"] = str(self.folder / f"{cut}.espalier")
                self.cli("add", mbox)
                mbox.write_bytes(whole)
                self.cli("sync")
                self.assertEqual((self.count(), self.count("gate -is:missing")), (2, 1))

    def test_a_disk_that_goes_and_comes_back(self):
        write_maildir(self.folder / "disk/Mail", [message("One", PLAN)])
        write_mbox(self.folder / "disk/box", [message("Two")])
        self.cli("add", "disk")
        (self.folder / "disk").rename(self.folder / "away")
        self.sync(missing=2)
        self.sync()
        self.assertIn("roses", self.json("show", self.item("is:missing one")["id"])[0]["text"])
        (self.folder / "away").rename(self.folder / "disk")
        self.sync()
        self.assertEqual((self.count(), self.count("is:missing")), (2, 0))

    def test_a_document_renamed_then_saved_over(self):
        path = self.write("docs/plan.txt", PLAN)
        self.cli("add", "docs")
        self.cli("tag", "--add", "garden", "*")
        path = path.rename(path.with_name("layout.txt"))
        self.sync(moved=1)
        self.assertEqual(self.count("filename:layout -filename:plan"), 1)
        path.write_text(PLAN.replace("roses", "tulips") + " Soon.")
        self.sync()
        self.assertEqual((self.count(), self.count("tulips -roses keyword:garden")), (1, 1))

    def test_a_name_used_again_for_something_else(self):
        path = self.write("docs/scan.txt", PLAN)
        self.cli("add", "docs")
        self.cli("tag", "--add", "garden", "*")
        path.write_text("Invoice 12: two boxes of nails, paid in cash.")
        self.sync(added=1, missing=1)
        self.assertEqual(self.count("is:missing keyword:garden roses"), 1)
        self.assertEqual(self.count("nails is:new -keyword:*"), 1)

    def test_names_that_are_not_utf8(self):
        write_mbox(self.folder / "Mail" / os.fsdecode(b"Re\xe7us") / "box", [message()])
        self.cli("add", "Mail")
        self.sync()
        self.assertEqual(self.item("*")["keywords"], ["Reçus/box"])


class Forgetting(SyncCase):
    def traces(self, word):
        return [path.name for path in self.folder.glob("test.espalier*") if word in path.read_bytes()]

    def test_nothing_is_left_and_sync_brings_nothing_back(self):
        mails = [message("Xylophonist", "Xylophonist.", message_id="xylophonist@x"), message("Other")]
        mbox = self.add(*mails)
        self.cli("tag", "--add", "xylophonist-club", "xylophonist")
        self.cli("keep", "*")
        self.assertIn("1 item", self.fails("forget", "xylophonist", status=2))
        self.assertGreater(len(self.traces(b"ylophonist")), 2)
        self.cli("forget", "--yes", "xylophonist")
        self.assertEqual(self.traces(b"ylophonist"), [])
        mbox.unlink()
        write_mbox(mbox, reversed(mails))
        self.sync(skipped=1, moved=1)
        self.assertEqual(self.titles(), ["Other"])

    def test_a_forgotten_file_leaves_no_name_and_is_not_read_again(self):
        path = self.write("docs/xylophonist.txt", PLAN)
        self.cli("add", "docs")
        self.cli("forget", "--yes", "*")
        self.sync()
        path.rename(path.with_name("xylophonist-2.txt"))
        self.sync(skipped=1)
        self.sync()
        self.assertEqual((self.count(), self.traces(b"ylophonist")), (0, []))

    def test_removing_a_source_keeps_what_lies_elsewhere(self):
        first = self.add(message("Both"), message("Only"))
        self.add(message("Both"))
        self.assertIn("1 item", self.fails("source", "remove", first, status=2))
        self.assertEqual(self.json("source", "remove", "--yes", first), [{"forgotten": 1}])
        self.sync()
        self.assertEqual(self.titles("-is:missing"), ["Both"])
        self.assertEqual(self.json("add", first)[0]["added"], 1)

    def test_a_kept_copy_outlives_its_file(self):
        write_maildir(self.folder / "Mail", [message("One", attachments={"a.bin": b"\x00\x01payload"})])
        self.cli("add", "Mail")
        original = next((self.folder / "Mail/cur").iterdir()).read_bytes()
        self.cli("keep", "*")
        shutil.rmtree(self.folder / "Mail")
        self.sync(missing=1)
        self.cli("export", "*", "--format", "files", "--output", "out")
        self.assertEqual([path.read_bytes() for path in (self.folder / "out").iterdir()], [original])
