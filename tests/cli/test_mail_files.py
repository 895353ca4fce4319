"""Files of mail as they really come: mboxes, Maildirs, compressed files, and what is the same."""

import base64
import bz2
import fcntl
import gzip
import io
import lzma
import os
import tarfile
import zipfile

from support.cli import CliCase
from support.mail import message, write_maildir, write_mbox

SEPARATOR = b"From alice@example.org Fri May  3 08:15:00 2024\n"
FIRST, SECOND = message("First", "One.\n\nFrom here on, two."), message("Second", "Three.")
ESCAPED = FIRST.replace(b"\nFrom here", b"\n>From here")
MBOX = SEPARATOR + ESCAPED + b"\n" + SEPARATOR + SECOND + b"\n"
TEXTS = {"First": "One.\n\nFrom here on, two.", "Second": "Three."}


class FilesCase(CliCase):
    def texts(self):
        found = self.json("search")
        texts = {item["title"]: self.json("show", item["id"])[0]["text"] for item in found}
        self.assertEqual(len(texts), len(found), "titles are distinct")
        return texts

    def tally(self, *paths, status=0):
        return self.json("add", *paths, status=status)[-1]


class Mboxes(FilesCase):
    def test_every_form_holds_the_same_two_messages(self):
        lines = MBOX.splitlines()
        forms = {
            "unescaped": MBOX.replace(b">From here", b"From here"),
            "crlf": MBOX.replace(b"\n", b"\r\n"),
            "cr": MBOX.replace(b"\n", b"\r"),
            "converted-twice": MBOX.replace(b"\n", b"\r\r\n"),
            "mixed": b"".join(line + (b"\r\n", b"\n")[i % 2] for i, line in enumerate(lines)),
            "mark": b"\xef\xbb\xbf" + MBOX,
            "joined-with-marks": MBOX.replace(SEPARATOR, b"\xef\xbb\xbf" + SEPARATOR),
            "no-final-newline": MBOX.rstrip(),
            "no-empty-lines": SEPARATOR + ESCAPED + SEPARATOR + SECOND,
            "more-empty-lines": MBOX.replace(SEPARATOR, b"\n\n" + SEPARATOR),
            "doubled": MBOX.replace(SEPARATOR, SEPARATOR * 2),
            "stray": MBOX.replace(SEPARATOR, SEPARATOR + b"\n" + SEPARATOR) + SEPARATOR,
            "thunderbird": MBOX.replace(SEPARATOR, b"From - \nX-Mozilla-Status: 0001\n"),
            "bad-first-header": MBOX.replace(SEPARATOR, SEPARATOR + b"not a header\n"),
            "status": MBOX.replace(b"Subject:", b"Status: RO\nX-UID: 7\nSubject:"),
            "bad-first-line.mbox": MBOX.replace(b" ", b"\xc2\xa0", 1),
            "gzip": gzip.compress(MBOX),
            "gzip-appended": gzip.compress(MBOX[:200]) + gzip.compress(MBOX[200:]),
            "bzip2": bz2.compress(MBOX),
            "xz": lzma.compress(MBOX),
        }
        self.tally(self.write("clean", MBOX))
        self.assertEqual(self.texts(), TEXTS)
        for name, content in forms.items():
            tally = self.tally(self.write(name, content))
            self.assertEqual((name, tally["added"], tally["duplicates"]), (name, 0, 2))

    def test_text_is_the_same_with_carriage_returns(self):
        self.tally(self.write("old", MBOX.replace(b"\n", b"\r")))
        self.assertEqual(self.texts(), TEXTS)

    def test_prose_and_patches_do_not_part_a_message(self):
        body = (
            "Look:\n\nFrom the archive\nFrom: Bob\nSubject: Old\n\n"
            "From 9:00 to 17:00 in 2024\nDate: Monday\n\n"
            "From 0123abcd Mon Sep 17 00:00:00 2001\nFrom: Bob <bob@example.org>\nSubject: Fix"
        )
        self.tally(self.write("box", SEPARATOR + message("Whole", body) + b"\n"))
        self.assertEqual(self.texts(), {"Whole": body})

    def test_one_level_of_escaping_comes_off(self):
        self.add(message("Quote", "From a\n>From b\n>>From c\nx >From d"))
        self.assertEqual(self.texts()["Quote"], "From a\n>From b\n>>From c\nx >From d")

    def test_content_length_holds_a_whole_message_in_a_body(self):
        body = b"Attached:\n\n" + SEPARATOR + b"From: b@example.org\nSubject: Inner\n\nText.\n"
        outer = b"From: a@example.org\nSubject: Outer\nContent-Length: %d\n\n" % len(body) + body
        self.tally(self.write("box", SEPARATOR + outer + b"\n" + SEPARATOR + SECOND))
        self.assertEqual(self.texts(), {"Outer": body.decode().strip(), "Second": "Three."})

    def test_a_wrong_content_length_is_passed_over(self):
        for length in (3, 90, 10**7):
            header = b"Content-Length: %d\nSubject:" % length
            self.tally(self.write(f"box-{length}", MBOX.replace(b"Subject:", header)))
        self.assertEqual(self.texts(), TEXTS)

    def test_a_message_waits_while_its_writer_holds_the_lock(self):
        path = self.write("box", MBOX[:-5])
        with path.open("ab") as writer:
            fcntl.lockf(writer, fcntl.LOCK_EX)
            self.assertEqual(self.tally(path)["added"], 1)
            writer.write(MBOX[-5:])
        self.cli("sync")
        self.assertEqual(self.texts(), TEXTS)

    def test_a_half_written_message_leaves_no_ghost(self):
        path = self.write("box", MBOX[:-5])
        self.tally(path)
        with path.open("ab") as writer:
            writer.write(MBOX[-5:])
        self.cli("sync")
        self.assertEqual(self.texts(), TEXTS)

    def test_thunderbirds_deleted_mail_and_indexes_are_left_out(self):
        deleted = [b"X-Mozilla-Status: 0009\n", b"X-Mozilla-Status2: 00200000\n"]
        gone = b"".join(SEPARATOR + status + message(repr(status)) + b"\n" for status in deleted)
        self.write("Mail/Work", gone + MBOX)
        self.write("Mail/Work.msf", '// <!-- <mdb:mork:z v="1.4"/> -->\n')
        self.write("Mail/Work.sbd/Tax", SEPARATOR + message("Return"))
        self.write("Mail/Inbox", "")
        self.tally(self.folder / "Mail")
        self.assertCountEqual(self.titles(), ["First", "Second", "Return"])
        self.assertEqual(self.item("Return")["keywords"], ["Work/Tax"])


class Containers(FilesCase):
    MEMBERS = {
        "Takeout/archive_browser.html": b"<p>Index</p>",
        "Takeout/Messagerie/Paramètres/Filtres.json": b"{}",
        "Takeout/Mail/All mail Including Spam and Trash.mbox": MBOX.replace(
            b"Subject: First", b"X-Gmail-Labels: Inbox,Travel/2024,Unread\nSubject: First"
        ),
        "Takeout/Mail/third.eml": message("Third", "Four."),
    }

    def check_takeout(self, path):
        self.tally(path)
        self.assertEqual(self.texts(), TEXTS | {"Third": "Four."})
        self.assertEqual(self.item("subject:first")["keywords"], ["Travel/2024"])

    def test_takeout_as_zip(self):
        with zipfile.ZipFile(self.folder / "takeout.zip", "w", zipfile.ZIP_DEFLATED) as container:
            for name, content in self.MEMBERS.items():
                container.writestr(name, content)
        self.check_takeout(self.folder / "takeout.zip")

    def test_takeout_as_tgz(self):
        with tarfile.open(self.folder / "takeout.tgz", "w:gz") as container:
            for name, content in self.MEMBERS.items():
                member = tarfile.TarInfo(name)
                member.size = len(content)
                container.addfile(member, io.BytesIO(content))
        self.check_takeout(self.folder / "takeout.tgz")

    def test_takeout_unpacked(self):
        for name, content in self.MEMBERS.items():
            self.write(name, content)
        self.write("Takeout/Archiv_Übersicht.html", "<title>Google-Datenexport</title>")
        self.write("Takeout/Messagerie/Tous les messages.mbox", MBOX)
        self.write("Takeout/Mail/User Settings/Filters.json", "{}")
        self.check_takeout(self.folder / "Takeout")
        self.write("Takeout/Drive/Work/figures.json", '{"total": 3}')
        self.write("Takeout/pizza.html", "<p>Menu</p>")
        self.cli("sync")
        self.assertCountEqual(self.titles("-kind:mail"), ["figures.json", "pizza.html"])

    def test_gmails_trash_is_skipped_unless_it_is_the_added_path(self):
        received = b"Received: by example.org; Fri, 3 May 2024 08:15:00 +0000\n"
        messages = [
            b"X-Gmail-Labels: Trash,Category Updates,Bills\n" + received + message("One"),
            b"X-Gmail-Labels: =?UTF-8?Q?Archiv=C3=A9s,Corbeille?=\n" + message("Two"),
            b"X-Gmail-Labels: Spam,Trash collection,Home/Trash\n" + message("Kept"),
            received + b"X-Gmail-Labels: Trash\n" + message("Said by its sender"),
        ]
        path = write_mbox(self.folder / "All mail Including Spam and Trash.mbox", messages)
        self.assertEqual(self.json("add", "--no-labels", path)[0]["skipped"], 2)
        self.assertCountEqual(self.titles(), ["Kept", "Said by its sender"])
        self.cli("add", write_mbox(self.folder / "Trash.mbox", messages[:2]))
        self.assertEqual(self.count(), 4)

    def test_a_zip_without_mail_is_a_file(self):
        with zipfile.ZipFile(self.folder / "notes.zip", "w") as container:
            container.writestr("a.txt", "Some words.")
        self.tally(self.folder / "notes.zip")
        self.assertEqual(self.titles("-kind:mail filename:notes"), self.titles())
        self.assertEqual(self.count(), 1)

    def test_an_interrupted_download_is_named_and_gives_what_is_whole(self):
        bodies = [base64.encodebytes(os.urandom(6000)).decode() for _ in range(100)]
        packed = gzip.compress(
            b"".join(SEPARATOR + message(f"N{i}", body) + b"\n" for i, body in enumerate(bodies))
        )
        complaint = self.fails("add", self.write("cut.gz", packed[: len(packed) * 3 // 4]))
        self.assertRegex(complaint, r"cut\.gz: .*incomplete")
        texts = self.texts()
        self.assertGreater(len(texts), 30)
        self.assertEqual(texts, {f"N{i}": bodies[i].strip() for i in range(len(texts))})

    def test_apple_mail(self):
        wrapped = b"%d   \n" % len(SECOND) + SECOND + b"<plist/>\n"
        self.write("Mail/Trips.mbox/mbox", SEPARATOR + ESCAPED)
        self.write("Mail/12.emlx", wrapped)
        self.tally(self.folder / "Mail")
        self.assertEqual(self.texts(), TEXTS)
        self.assertEqual(self.item("subject:first")["keywords"], ["Trips"])

    def test_outlook_files_say_what_to_do_and_the_rest_goes_on(self):
        store = self.write("old.pst", b"!BDN" + bytes(600))
        single = self.write("note.msg", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600))
        complaint = self.fails("add", store, single, self.write("box", MBOX))
        self.assertRegex(complaint, r"old\.pst: .*readpst")
        self.assertRegex(complaint, r"note\.msg: .*msgconvert")
        self.assertEqual(self.count(), 2)

    def test_mail_saved_as_utf16_says_so(self):
        path = self.write("note.eml", SECOND.decode().encode("utf-16"))
        self.assertRegex(self.fails("add", path), r"note\.eml: .*UTF-16")


class Identity(FilesCase):
    def test_a_message_in_three_formats_is_one(self):
        self.tally(self.write("box", MBOX))
        self.tally(write_maildir(self.folder / "Maildir", [FIRST]))
        self.tally(self.write("a.eml", FIRST.replace(b"\n", b"\r\n") + b"\r\n"))
        self.tally(self.write("damaged.eml", ESCAPED))
        shown = self.json("show", self.item("subject:first")["id"])[0]
        self.assertEqual(len(shown["locations"]), 4)

    def test_folding_and_transfer_encoding_do_not_count(self):
        head = b"From: a@example.org\nSubject: A long%s subject\nContent-Transfer-Encoding: %s\n\n"
        body = "Café\nau lait\n".encode()
        self.write("in/1.eml", head % (b"", b"8bit") + body)
        self.write("in/2.eml", head % (b"\n", b"quoted-printable") + b"Caf=C3=A9\nau l=\nait\n")
        crlf = body.replace(b"\n", b"\r\n")
        self.write("in/3.eml", head % (b"\n\t", b"base64") + base64.encodebytes(crlf))
        self.tally(self.folder / "in")
        self.assertEqual(self.texts(), {"A long subject": "Café\nau lait"})

    def test_one_id_on_different_messages(self):
        self.add(*(message("Same", body, message_id="x@example.org") for body in ("One", "Two")))
        self.assertEqual(self.count("mid:x@example.org"), 2)

    def test_no_id(self):
        plain = b"From: a@example.org\nSubject: None\n\n"
        self.add(plain + b"One\n", plain + b"Two\n", plain + b"One\n")
        self.assertEqual([item["message_id"] for item in self.json("search")], [None, None])


class Limits(FilesCase):
    def refuse(self, content, cause):
        path = self.write("box", SEPARATOR + content + b"\n" + SEPARATOR + SECOND)
        self.assertRegex(self.fails("add", path), "box: .*" + cause)
        self.assertEqual(self.titles(), ["Second"])

    def test_depth(self):
        level = b"Subject: Deep\nContent-Type: message/rfc822\n\n"
        self.refuse(level * 5000, "nested more than 100")

    def test_parts(self):
        head = b"Subject: Many\nContent-Type: multipart/mixed; boundary=b\n\n"
        self.refuse(head + b"--b\n\nx\n" * 20000, "more than 10000 parts")

    def test_header_length(self):
        self.refuse(b"From: a@example.org\nSubject: " + b"x" * (2 << 20) + b"\n\n", "header longer")

    def test_real_use_is_below_them(self):
        people = ",\n ".join(f"Person {i} <p{i}@example.org>" for i in range(2000))
        level = b"From: a@example.org\nContent-Type: message/rfc822\n\n"
        self.add(f"To: {people}\n".encode() + level * 50 + message("Core", "kernel"))
        self.assertEqual(self.count("to:p1999@example.org kernel"), 1)
