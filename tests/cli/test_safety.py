"""Nothing is lost: kills, failing writes, two writers at once, and damage.

ESPALIER_KILLS and ESPALIER_WRITES set how many rounds are run.
"""

import os
import random
import resource
import shutil
import sqlite3
import stat
import subprocess
import threading
import time
from contextlib import closing

from support.cli import BUILD_DIR, CLI, CliCase
from support.mail import message, write_maildir, write_mbox

KILLS = int(os.environ.get("ESPALIER_KILLS", "24"))
WRITES = int(os.environ.get("ESPALIER_WRITES", "25"))


def invent(numbers, keyword="old"):
    template = message("Note NUMBER", "BODY", message_id="NUMBER@example.org", keywords=[keyword])
    return [
        template.replace(b"NUMBER", b"n%d" % number).replace(
            b"BODY", b" ".join(b"w%d" % (number * step % 997) for step in range(60)))
        for number in numbers
    ]


class SafetyCase(CliCase):
    def start(self, *arguments, **options):
        return subprocess.Popen([CLI, *map(str, arguments)], env=self.env | options.pop("env", {}),
                                cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                                encoding="utf-8", **options)

    def start_afresh(self):
        for path in self.folder.glob("test.espalier*"):
            path.unlink()


class Crashes(SafetyCase):
    def kill_some_time(self, longest, *arguments):
        """Returns whether the command had confirmed its work."""
        with self.start(*arguments) as process:
            time.sleep(self.random.uniform(0, longest))
            process.kill()
        self.cli("check")
        return process.returncode == 0

    def timed(self, *arguments):
        start = time.monotonic()
        self.cli(*arguments)
        return time.monotonic() - start

    def test_killed_at_any_moment(self):
        self.random = random.Random(6)
        size = int(os.environ.get("ESPALIER_KILL_SIZE", "1500"))
        write_maildir(self.folder / "Mail/dir", invent(range(100)))
        mbox = write_mbox(self.folder / "Mail/box", invent(range(100, size)))
        first = mbox.read_bytes()
        reading, tagging = self.timed("add", "Mail"), self.timed("tag", "--add", "x", "*")

        for _ in range(KILLS // 3 + (KILLS % 3 > 0)):
            self.start_afresh()
            mbox.write_bytes(first)
            self.kill_some_time(reading, "add", "Mail")
            if not self.json("source", "list"):
                self.cli("add", "Mail")
            self.kill_some_time(reading, "sync")
            self.cli("sync")
            self.assertEqual((self.count(), self.count("keyword:old -is:new")), (size, size))

            write_mbox(mbox, invent(range(size, size + 200), "planted"))
            confirmed = self.kill_some_time(tagging * 1.5, "tag", "--add", "mine", "*")
            self.assertIn(self.count("keyword:mine"), [size] if confirmed else [0, size])
            self.cli("sync")
            self.assertEqual((self.count("is:new"), self.count("keyword:planted")), (200, 0))


class FailingWrites(SafetyCase):
    def run_failing(self, nth, *arguments):
        """Returns whether the command succeeded although the Nth write, and all after it, failed."""
        preload = {"LD_PRELOAD": str(BUILD_DIR / "tests" / "failing-writes.so"), "ESPALIER_FAIL_FROM": str(nth),
                   "ASAN_OPTIONS": "verify_asan_link_order=0"}
        with self.start(*arguments, env=preload) as process:
            said = process.stderr.read()
        self.assertIn(process.returncode, (0, 1), said)
        self.assertNotIn("Sanitizer", said)
        if process.returncode:
            self.assertRegex(said, "test.espalier.*No space left")
        self.cli("check")
        return process.returncode == 0

    def test_each_write_of_an_add(self):
        write_mbox(self.folder / "box", invent(range(60)))
        outcomes = set()
        for nth in [*range(1, 200, max(200 // WRITES, 1)), 10**6]:
            self.start_afresh()
            outcomes.add(self.run_failing(nth, "add", "box"))
            self.cli(*(["sync"] if self.json("source", "list") else ["add", "box"]))
            self.assertEqual((self.count(), self.count("keyword:old")), (60, 60))
        self.assertEqual(outcomes, {False, True})

    def test_each_write_of_a_tag(self):
        self.add(*invent(range(20)))
        outcomes = set()
        for nth in [*range(1, WRITES), 10**6]:
            done = self.run_failing(nth, "tag", "--add", f"k{nth}", "*")
            outcomes.add(done)
            self.assertEqual(self.count(f"keyword:k{nth}"), 20 if done else 0)
        self.assertEqual(outcomes, {False, True})

    def test_no_room_to_grow(self):
        self.add(message("Kept", keywords=["mine"]))
        write_mbox(self.folder / "box", invent(range(3000)))
        limit = self.archive.stat().st_size + 100_000
        with self.start("add", "box", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))) as process:
            self.assertIn("test.espalier", process.stderr.read())
        self.assertEqual(process.returncode, 1)
        self.cli("check")
        self.cli("sync")
        self.assertEqual((self.count("keyword:mine"), self.count("keyword:old")), (1, 3000))

    def test_a_first_reading_that_was_cut_short(self):
        mbox = write_mbox(self.folder / "Mail/box", invent(range(3000)))
        write_maildir(self.folder / "Mail/dir", invent([3000]))
        self.assertFalse(self.run_failing(150, "add", "Mail"))
        time.sleep(0.05)  # File times are only as fine as the kernel's tick.
        write_mbox(mbox, invent([3001], "planted"))
        write_maildir(self.folder / "Mail/dir", invent([3002], "planted"))
        self.cli("sync")
        self.assertEqual([self.count(query) for query in ("keyword:old", "keyword:planted", "is:new")], [3001, 0, 2])


class TwoWriters(SafetyCase):
    def test_tagging_and_syncing_at_once(self):
        self.add(message("First"))
        mbox = write_mbox(self.folder / "box", invent(range(4000)))
        statuses = []

        def keep_reading():
            statuses.append(self.run_cli("add", mbox, status=None).returncode)
            for number in range(4000, 4000 + WRITES):
                write_mbox(mbox, invent([number]))
                statuses.append(self.run_cli("sync", status=None).returncode)

        reader = threading.Thread(target=keep_reading)
        reader.start()
        for number in range(WRITES):
            self.assertEqual(self.json("tag", "--add", f"k{number}", "first"), [{"changed": 1}])
        reader.join()
        self.assertEqual(set(statuses), {0})
        self.assertEqual((self.count(), len(self.item("first")["keywords"])), (4001 + WRITES, WRITES))
        self.cli("check")


class Network(SafetyCase):
    def test_html_mail_is_added_and_shown_without_a_socket(self):
        html = """<!DOCTYPE html SYSTEM "http://mail.invalid/a.dtd">
            <link rel="stylesheet" href="http://mail.invalid/a.css">
            <script src="http://mail.invalid/a.js"></script>
            <p>Spring offers<img src="http://mail.invalid/pixel.gif">
            <iframe src="http://mail.invalid/"></iframe>"""
        self.write("offer.eml", "From: shop@example.org\nSubject: Offer\nMIME-Version: 1.0\n"
                                f"Content-Type: text/html\n\n{html}\n")
        trace = self.folder / "trace"
        for command in (["add", "offer.eml"], ["show", "1"]):
            # LeakSanitizer cannot run under a tracer.
            printed = subprocess.run(
                ["strace", "-f", "-o", trace, "-e", "trace=socket,connect,openat", CLI, *command],
                env=self.env | {"ASAN_OPTIONS": "detect_leaks=0"}, cwd=self.folder,
                stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
            self.assertIn(self.archive.name, trace.read_text())
            self.assertNotRegex(trace.read_text(), r"\b(socket|connect)\(")
        self.assertIn("Spring offers", printed)


class Damage(SafetyCase):
    def setUp(self):
        super().setUp()
        write_maildir(self.folder / "Gone", [message("Lost", "Only the archive has this.")])
        self.cli("add", "Gone")
        self.add(message("One", keywords=["a"]), message("Two"))
        self.cli("tag", "--add", "mine", "two OR lost")
        shutil.rmtree(self.folder / "Gone")
        self.cli("sync")

    def sql(self, statement):
        with closing(sqlite3.connect(self.archive)) as database, database:
            database.execute(statement)

    def assert_whole(self):
        self.cli("check")
        self.assertEqual(self.titles("keyword:a"), ["One"])
        self.assertEqual(sorted(self.titles("keyword:mine")), ["Lost", "Two"])
        self.assertEqual(self.titles('is:missing "only the archive"'), ["Lost"])

    def test_every_file_is_private(self):
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in self.folder.glob("test.espalier*")}
        self.assertLessEqual({"test.espalier-snapshot-2", "test.espalier-reserve"}, set(modes))
        self.assertEqual(set(modes.values()), {0o600})

    def test_what_is_derived_is_repaired(self):
        for harm in ("DELETE FROM block", "UPDATE cell SET bytes = zeroblob (8000)", "UPDATE object_set SET objects = x'ff'"):
            with self.subTest(harm=harm):
                self.sql(harm)
                self.assertIn("--repair", self.fails("check"))
                self.cli("check", "--repair")
                self.assert_whole()

    def test_recovery_sets_the_damage_aside(self):
        for damage in (b"Not a database. " * 1000, b""):
            with self.subTest(size=len(damage)):
                self.archive.write_bytes(damage)
                self.assertIn("recover", self.fails("tag", "--add", "x", "*"))
                self.cli("recover")
                self.assert_whole()
                self.assertIn(damage, [path.read_bytes() for path in self.folder.glob("*-damaged-*[0-9]")])

    def test_keywords_are_salvaged_past_the_snapshots(self):
        for snapshot in self.folder.glob("*-snapshot-*"):
            snapshot.unlink()
        self.sql("UPDATE body SET bytes = x'00' WHERE id = 2")
        self.fails("check", "--repair")
        self.cli("recover")
        self.assert_whole()

    def test_recovery_keeps_a_source_whose_disk_is_unplugged(self):
        mbox = self.folder / "mail-1.mbox"
        mbox.rename(self.folder / "unplugged")
        self.archive.write_bytes(b"")
        self.cli("recover")
        (self.folder / "unplugged").rename(mbox)
        self.cli("sync")
        self.assert_whole()

    def test_an_archive_deleted_by_mistake_is_recovered_from_its_snapshots(self):
        self.archive.unlink()
        self.assertEqual(self.count(), 0)
        self.cli("recover")
        self.assert_whole()

    def test_a_sound_archive_is_not_recovered(self):
        self.assertIn("sound", self.fails("recover"))

    def test_a_mailbox_named_as_the_archive_is_left_alone(self):
        mbox = write_mbox(self.folder / "mail/box", [message()])
        before = mbox.read_bytes()
        for command in ("count", "recover"):
            self.assertIn("is not an archive", self.fails("--archive", mbox, command))
        self.assertEqual((os.listdir(mbox.parent), mbox.read_bytes()), (["box"], before))

    def test_a_newer_format_is_refused_untouched(self):
        self.sql("PRAGMA user_version = 99")
        before = self.archive.read_bytes()
        for command in (["sync"], ["recover"], ["check", "--repair"]):
            self.assertIn("newer", self.fails(*command))
        self.assertEqual(self.archive.read_bytes(), before)
