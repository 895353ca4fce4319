"""export, dump and restore."""

import csv
import errno
import os
import shutil
import subprocess
import unittest

from support import documents as make
from support.cli import CliCase
from support.mail import message, write_maildir, write_mbox

AWKWARD = ["tax 2019", "a, b", 'say "hi"', "Inbox", "été/日本", "=?utf-8?q?x?=", "50%@home", "a\\b"]


def options(name, values):
    return [part for value in values for part in (name, value)]


def without_sources(dump):
    return [line for line in dump.splitlines() if not line.startswith("source")]


class MovingCase(CliCase):
    def move_to(self, name):
        """Goes on with another archive."""
        self.env["ESPALIER_ARCHIVE"] = str(self.folder / f"{name}.espalier")

    def decisions(self):
        return {found["title"]: (found["keywords"], found["rejected"]) for found in self.json("search")}

    def export(self, form, output, *more, query="*", status=0):
        return self.json("export", query, "--format", form, "--output", output, *more, status=status)[0]


class Export(MovingCase):
    def test_an_mbox_adds_back_to_the_same_objects_and_keywords(self):
        mailbox = self.add(
            message("Awkward", "From here\n>From there\nX-Label: body", keywords=["old"]),
            message("Plain", headers={"X-Gmail-Labels": "dropped," + "long name," * 12}),
            message("Windows").replace(b"\n", b"\r\n"),
        )
        self.cli("add", self.write("note.txt", "No mail"))
        self.cli("tag", "--remove", "old", "--remove", "dropped", "*")
        self.cli("tag", *options("--add", AWKWARD), "subject:awkward")
        many = [f"box {number}" for number in range(20)]
        self.cli("tag", *options("--add", [*many, "Unread"]), "subject:windows")
        before = self.decisions()
        del before["note.txt"]

        self.assertEqual(self.export("mbox", "out.mbox"), {"exported": 3, "skipped": 1, "failed": 0})
        self.move_to("new")
        self.cli("add", "out.mbox")
        self.assertEqual(self.decisions(), before)
        self.assertEqual(self.json("add", "--no-labels", mailbox)[0]["added"], 0)

    def test_a_years_receipts_go_to_a_folder(self):
        receipt = make.pdf([make.pdf_text("Receipt")])
        self.cli("add", self.write("docs/bill.pdf", receipt))
        self.add(
            message("../../Receipt: 1/2", date="2021-06-01T10:00", attachments={"../r.pdf": receipt}),
            message("Receipt", date="2022-06-01T10:00"),
        )
        self.write("out/bill.pdf", "mine")

        self.export("files", "out", "--attachments", query="receipt date:2021")
        files = {path.name: path.read_bytes() for path in (self.folder / "out").iterdir()}
        self.assertIn(b"Receipt: 1/2", files.pop("2021-06-01 .. .. Receipt 1 2.eml"))
        self.assertEqual(
            files, {"bill.pdf": b"mine", "bill (2).pdf": receipt, "2021-06-01 r.pdf": receipt}
        )

    def test_nothing_is_overwritten(self):
        self.add(message())
        kept = self.write("kept", "mine")
        (self.folder / "link").symlink_to("elsewhere")
        for form in ("mbox", "csv", "notmuch"):
            for output in ("kept", "link"):
                said = self.fails("export", "*", "--format", form, "--output", output)
                self.assertIn(f"{output}: exists", said)
        self.assertEqual(kept.read_text(), "mine")
        self.assertFalse((self.folder / "elsewhere").exists())

    def test_a_missing_original_is_named_and_the_rest_go_on(self):
        self.cli("add", self.write("a.txt", "one"), self.write("b.txt", "two"))
        (self.folder / "a.txt").unlink()
        self.assertIn("a.txt", self.fails("export", "*", "--format", "files", "--output", "out"))
        self.assertEqual(os.listdir(self.folder / "out"), ["b.txt"])

    def test_csv_cells_stay_text(self):
        self.add(message('=cmd|"x"!A1, \x1b[31m', sender="@evil <e@example.org>"))
        self.cli("tag", "--add", "+1", "--add", "a, b", "--reject=-2", "*")
        self.export("csv", "out.csv")
        with open(self.folder / "out.csv", newline="", encoding="utf-8") as file:
            (row,) = csv.DictReader(file)
        self.assertRegex(row["title"], r"""^'=cmd\|"x"!A1, [^\x1b]*31m$""")
        self.assertEqual((row["keywords"], row["rejected"]), ("'+1, \"a, b\"", "'-2"))

    def test_xdg_tags_are_written_only_when_asked(self):
        original = self.write("a.txt", "one")
        try:
            os.setxattr(original, "user.xdg.tags", b"theirs")
        except OSError as error:
            if error.errno != errno.ENOTSUP:
                raise
            self.skipTest("The file system has no extended attributes")
        mailbox = self.add(message())
        self.cli("add", "--no-labels", original)
        self.cli("tag", "--add", "tax/2024", "*")

        self.export("files", "plain")
        self.export("files", "tagged", "--xdg-tags")
        self.assertNotIn("user.xdg.tags", os.listxattr(self.folder / "plain/a.txt"))
        self.assertEqual(os.getxattr(self.folder / "tagged/a.txt", "user.xdg.tags"), b"tax/2024")
        self.assertEqual(os.getxattr(original, "user.xdg.tags"), b"theirs")

        self.cli("export", "*", "--format", "xdg-tags")
        self.assertEqual(os.getxattr(original, "user.xdg.tags"), b"theirs,tax/2024")
        self.assertNotIn("user.xdg.tags", os.listxattr(mailbox))

    def test_bad_usage(self):
        for more in (["--format", "pdf", "--output", "x"], ["--format", "csv"], ["--output", "x"]):
            self.assertIn("--", self.fails("export", "*", *more, status=2))


class Notmuch(MovingCase):
    def test_its_dump_is_restored_before_or_after_adding(self):
        dump = self.write(
            "tags",
            "#notmuch-dump batch-tag:3 config,properties,tags\n"
            "+inbox +tax%202019 +unread +a -- id:one@x\n -- id:none@x\n"
            '+b -- id:"two@x"\n#= one@x session-key=1\n',
        )
        self.add(message("One", message_id="one@x"))
        self.assertEqual(self.json("restore", dump)[0]["awaited"], 1)
        self.add(message("Two", message_id="two@x"))
        self.cli("restore", "-", stdin="two@x (c inbox)\n")
        self.assertEqual(self.decisions(), {"One": (["a", "tax 2019"], []), "Two": (["b", "c"], [])})

    @unittest.skipUnless(shutil.which("notmuch"), "notmuch is not installed")
    def test_keywords_go_through_the_real_one_and_back(self):
        messages = [message("One", message_id="a=b/c+d@x"), message("Two")]
        maildir = write_maildir(self.folder / "mail", messages)
        self.cli("add", maildir)
        self.cli("tag", *options("--add", AWKWARD), "subject:one")
        before = self.decisions()
        self.export("notmuch", "ours")

        config = self.write("config", f"[database]\npath={maildir}\n")
        for command in ("new", "restore --accumulate --input=ours", "dump --output=theirs"):
            notmuch = ["notmuch", f"--config={config}", *command.split()]
            subprocess.run(notmuch, cwd=self.folder, env=self.env, check=True, capture_output=True)

        self.move_to("new")
        self.cli("add", maildir)
        self.cli("restore", "theirs")
        self.assertEqual(self.decisions(), before)


class Dump(MovingCase):
    def fill(self):
        """An archive with every kind of decision."""
        write_mbox(self.folder / "old/Travel.mbox", [message("Hotel"), message("Train")])
        write_mbox(self.folder / "old/Inbox", [message("Lunch", keywords=["food"]), message("Secret")])
        self.write("old/note.txt", "Milk")
        self.cli("add", "old")
        self.cli("tag", *options("--add", AWKWARD), "--reject", "spam", "milk")
        self.cli("tag", "--remove", "Travel", "--done", "subject:train")
        self.cli("tag", "--review", "subject:hotel")
        self.cli("keyword", "rename", "food", "meals")
        self.cli("forget", "--yes", "subject:secret")
        self.cli("rule", "add", f"id:{self.item('subject:lunch')['id']}", "--add", "ruled")
        self.cli("rule", "apply")
        self.cli("rule", "add", "subject:hotel", "--add", "never applied")
        return self.write("dump", self.cli("dump"))

    def test_either_order_with_other_paths_gives_the_same_archive(self):
        dump, before = self.fill(), self.decisions()
        (self.folder / "old").rename(self.folder / "new")
        steps = [("add", "new"), ("restore", dump)]
        for name, order in (("first", steps), ("second", steps[::-1])):
            self.move_to(name)
            for step in order:
                self.cli(*step)
            self.cli("sync")
            self.assertEqual(self.decisions(), before, name)
            self.assertEqual(without_sources(self.cli("dump")), without_sources(dump.read_text()))
            self.cli("source", "remove", "--yes", "old")
            self.assertEqual(self.decisions(), before, name)

    def test_a_source_that_is_away_is_kept_and_read_when_it_is_back(self):
        dump, before = self.fill(), self.decisions()
        (self.folder / "old").rename(self.folder / "unplugged")
        self.move_to("new")
        self.assertEqual(self.json("restore", dump)[0]["absent"], 1)
        self.cli("sync")
        self.assertEqual(self.cli("dump"), dump.read_text())
        (self.folder / "unplugged").rename(self.folder / "old")
        self.cli("sync")
        self.assertEqual(self.decisions(), before)

    def test_as_json(self):
        self.fill()
        lines = {line.get("identity", line["type"]): line for line in self.json("dump")}
        train = self.json("show", self.item("subject:train")["id"])[0]
        self.assertCountEqual(
            lines[train["identity"]]["marks"],
            [{"mark": "done", "keyword": None}, {"mark": "removed", "keyword": "Travel"}],
        )
        marks = [mark for line in lines.values() for mark in line.get("marks", [])]
        self.assertIn({"mark": "given", "keyword": "ruled", "rule": 1}, marks)
        self.assertLessEqual(set(AWKWARD), {mark["keyword"] for mark in marks})
        self.assertEqual(lines["source"]["path"], str(self.folder / "old"))
        self.assertIn("--json", self.fails("restore", self.write("json", self.cli("dump", "--json"))))

    def test_a_renamed_label_can_be_renamed_back(self):
        self.fill()
        self.cli("keyword", "rename", "meals", "food")
        self.assertEqual(self.titles("keyword:food"), ["Lunch"])

    def test_it_is_sorted_and_names_no_ids(self):
        lines = self.fill().read_bytes().splitlines()
        self.assertEqual(lines, sorted(lines))
        self.assertRegex(b"\n".join(lines), rb"note\trule\t1\tquery identity:[0-9a-f]{32}%0A")

    def test_decisions_that_wait_are_dumped_again(self):
        dump = self.fill()
        self.move_to("new")
        self.cli("restore", dump)
        self.assertEqual(self.cli("dump"), dump.read_text())

    def test_a_snapshot_follows_a_restore(self):
        dump = self.fill()
        self.move_to("new")
        self.cli("restore", dump)
        self.assertEqual((self.folder / "new.espalier-snapshot-1").read_text(), dump.read_text())

    def test_restoring_into_the_same_archive_changes_nothing(self):
        dump = self.fill()
        self.assertEqual(self.json("restore", dump)[0]["changed"], 0)
        self.assertEqual(self.cli("dump"), dump.read_text())

    def test_restoring_merges_and_is_one_step(self):
        dump = self.fill()
        self.move_to("new")
        self.cli("add", "old")
        self.cli("tag", "--add", "local", "--add", "spam", "milk OR subject:secret")
        self.cli("rule", "add", "subject:train", "--add", "rail")
        self.cli("rule", "apply")
        before = self.cli("dump")

        self.cli("restore", dump)
        self.assertEqual(self.count("milk keyword:local keyword:Inbox rejected:spam"), 1)
        self.assertEqual(self.count("subject:secret keyword:local"), 1)
        rules = {rule["add"][0]: rule["id"] for rule in self.json("rule", "list")}
        self.assertEqual(rules, {"rail": 1, "never applied": 2, "ruled": 3})
        self.assertIn("+ruled@rule:3", self.cli("dump"))

        self.cli("undo")
        self.assertEqual(self.cli("dump"), before)

    def test_a_dump_that_went_through_windows(self):
        text = self.fill().read_text()
        self.move_to("new")
        self.cli("restore", self.write("saved", "\ufeff" + text.replace("\n", " \r\n").rstrip()))
        self.assertEqual(self.cli("dump"), text)

    def test_a_bad_dump_changes_nothing(self):
        good = f"#espalier-dump 1\nobject\t{'a' * 32}\t+x\n"
        empty = self.cli("dump")
        for text, cause in (
            (good, "cut short"),
            (good + "object\tab\t+x\nthe end\n", "line 3"),
            (good.replace("+x", "+x@rule:0") + "the end\n", "line 2"),
            ("#espalier-dump 2\nthe end\n", "newer"),
            ("Dear Sam (and all)\n", "not a dump"),
            ("", "empty"),
            ("x" * 9_000_000, "limit"),
        ):
            self.assertRegex(self.fails("restore", self.write("bad", text)), f"bad: .*{cause}")
        self.assertEqual(self.cli("dump"), empty)
