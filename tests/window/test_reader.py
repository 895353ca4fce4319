"""Reading an item: conversations, HTML, links, attachments, finding, and handing things over."""

import base64
import re
import stat
import struct
import urllib.parse
import zlib
from pathlib import Path

from gi.repository import Gio
from support.mail import message
from support.window import WindowCase, xdotool

HANDLED = "x-scheme-handler/https;x-scheme-handler/mailto;message/rfc822;text/plain"


def png(width, height):
    def chunk(kind, content):
        body = kind + content
        return struct.pack(">I", len(content)) + body + struct.pack(">I", zlib.crc32(body))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    rows = zlib.compress((b"\0" + b"\x30\x90\x60" * width) * height)
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def reply(number, body):
    return message(
        f"Plan n{number}",
        body,
        sender=f"Person {number} <p{number}@example.org>",
        date=f"2024-05-03T{8 + number // 3600:02}:{number // 60 % 60:02}:{number % 60:02}",
        message_id=f"{number}@example.org",
        reply_to=f"{number - 1}@example.org" if number > 0 else None,
    )


class ReaderCase(WindowCase):
    def open(self, subject):
        """Starts the window on one item, with a stand-in for every other application."""
        self.opened = self.folder / ".opened"
        script = self.write(".open", f'#!/bin/sh\nprintf "%s\\n" "$1" >>{self.opened}\n')
        script.chmod(0o700)
        entry = f"[Desktop Entry]\nType=Application\nName=Other\nExec={script} %u\n"
        self.write(".local/share/applications/other.desktop", entry)
        defaults = "".join(f"{kind}=other.desktop\n" for kind in HANDLED.split(";"))
        self.write(".config/mimeapps.list", "[Default Applications]\n" + defaults)
        settings = "gtk-enable-animations=0\ngtk-cursor-blink=0\ngtk-print-backends=file\n"
        settings += f"gtk-print-preview-command={script} %f\n"
        self.write(".config/gtk-4.0/settings.ini", "[Settings]\n" + settings)

        self.window = self.launch()
        self.window.click(self.window.find("list item", subject))
        self.view = self.window.find("text", "Text")
        self.window.wait(lambda: self.view.text, "the text")

    def wait_for(self, words):
        self.window.wait(lambda: words in self.view.text, repr(words))

    def press(self, name):
        # GTK 4.8 calls a toggle button a push button too.
        def buttons():
            return [w for w in self.window.find_all(None, name) if w.role.endswith("button")]

        button = self.window.wait(buttons, f"the button {name!r}")[0]
        self.window.wait_state(button, "sensitive")
        self.window.click(button)

    def answer_dialog(self, label, key):
        """A dialog passes over keys until it has the focus and has loaded."""

        def answered():
            surfaces = self.window.surfaces()
            if xdotool("getactivewindow").strip() in surfaces[1:]:
                self.window.key(key)
            return len(surfaces) == 1

        self.window.find("label", label)
        self.window.wait(lambda: len(self.window.surfaces()) > 1, "the dialog")
        self.window.wait(answered, "the dialog to close")

    def find(self, words):
        self.press("Find in Item")
        self.window.find(None, "Next Match")
        self.window.type(words)

    def handed_over(self):
        self.window.wait(lambda: self.opened.exists() and self.opened.read_text(), "a launch")
        return self.opened.read_text().strip()

    def handed_file(self):
        return Path(urllib.parse.unquote(self.handed_over().removeprefix("file://")))


class Conversations(ReaderCase):
    def test_a_thread_reads_in_order_with_quotations_folded(self):
        self.add(reply(0, "Shall we meet?"), reply(1, "Gladly.\n\n> Quoted question"))
        self.open("Plan n1")
        self.assertRegex(self.view.text, r"(?s)Person 0.*Shall we meet\?.*Person 1.*Gladly\.")
        self.assertNotIn("Quoted question", self.view.text)

        self.press("Quoted Text")
        self.wait_for("\nQuoted question")
        self.press("Quoted Text")
        self.window.wait(lambda: "Quoted question" not in self.view.text, "the fold to close")

    def test_a_long_thread_comes_in_parts(self):
        self.add(*(reply(number, f"Word{number}.") for number in range(300)))
        self.open("Plan n299")
        self.assertIn("Word293.", self.view.text)
        self.assertNotIn("Word292.", self.view.text)

        self.window.wheel(self.view, -30)
        self.press("293 Earlier Messages")
        self.wait_for("Word263.")

    def test_finding_counts_matches_and_unfolds_them(self):
        self.add(message("Hotel", "The HOTELS.\n\n> Which hotel?"))
        self.open("Hotel")
        self.find("otel")
        self.window.find("label", "1 of 2")
        self.assertNotIn("Which", self.view.text)
        self.window.key("Return")
        self.window.find("label", "2 of 2")
        self.wait_for("Which hotel?")
        self.window.type("x")
        self.window.find("label", "No matches")

    def test_a_word_of_the_query_is_brought_out_of_its_fold(self):
        self.add(message("Hotel", "Yes.\n\n> The quince room?"), message("Other"))
        self.open("Hotel")
        self.window.key("ctrl+l")
        self.window.type("quince\n")
        self.window.wait_gone("list item", "Other")
        self.window.click(self.window.find("list item", "Hotel"))
        self.wait_for("The quince room?")

    def test_a_reason_scrolls_the_text_only_when_it_is_pointed_at(self):
        body = "Quince jelly and quince paste."
        for number in range(6):
            self.add(message(f"Jar {number}", body, sender=f"c{number}@a{number}.example", to="", keywords=["jam"]))
            self.add(message(f"Bill {number}", "Pay now.", sender="b@b.example", to="", keywords=["bills"]))
        self.add(message("Latest", "...\n" * 80 + "> " + body, sender="n@n.example", to=""))
        self.open("Latest")
        reason = self.window.find("push button", re.compile("^text has"))
        self.assertNotIn("Quince", self.view.text)
        self.window.hover(reason)
        self.wait_for("Quince")

    def test_a_missing_original_and_encryption_are_told(self):
        armour = "-----BEGIN PGP MESSAGE-----\n\nhQEM\n-----END PGP MESSAGE-----"
        self.add(message("Gone", "Still here.\n" + armour)).unlink()
        self.open("Gone")
        self.window.find("label", "The original is missing")
        self.assertRegex(self.view.text, r"(?s)is encrypted.*Still here\.")


class Formatting(ReaderCase):
    def test_html_keeps_its_shape_and_its_attached_picture(self):
        self.add(
            b"From: a@example.org\nSubject: Trip\nContent-Type: multipart/related; boundary=b\n\n"
            b"--b\nContent-Type: text/html\n\n<h1>Lisbon</h1><img src=cid:map>"
            b"<ul><li>Tram</ul><table><tr><td>Room<td>90<tr><td>Tax<td>4</table>\n"
            b"--b\nContent-Type: image/png; name=map.png\nContent-ID: <map>\n"
            b"Content-Transfer-Encoding: base64\n\n" + base64.encodebytes(png(2000, 200)) + b"--b--\n"
        )
        self.open("Trip")
        self.assertRegex(self.view.text, r"(?s)^Lisbon\n.*• Tram\n\nRoom\t90\nTax\t4$")
        picture = self.window.find("image", "map.png")
        self.window.wait(lambda: 100 < picture.box[2] <= self.view.box[2], "the picture to fit")

    def test_every_message_of_a_thread_shows_its_picture(self):
        first = message("Plan n0", message_id="0@example.org", date="2024-05-01T08:00:00",
                        attachments={"plot.png": png(60, 20)})
        self.add(first, reply(1, "Thanks."))
        self.open("Plan n1")
        self.window.find("image", "plot.png")

    def test_wrapped_prose_flows_while_lists_and_headers_keep_their_lines(self):
        long = "The pear trees along the south wall have grown well this year, and the"
        kept = f"{long}\n- wires\n{long}\nSubject: wires\nSam\nOkafor"
        self.add(message("Pears", f"{long}\nwires hold.\n> {long}\n> ties too.\nYes.\n{kept}"))
        self.open("Pears")
        self.assertIn(f"{long} wires hold.\n{long} ties too.\nYes.\n{kept}", self.view.text)

    def test_a_run_of_blank_lines_shows_as_one(self):
        self.add(message("Gaps", "\n\nOne\n\n \n\t\n\n\nTwo\n\nThree" + " " * 900 + "four"))
        self.open("Gaps")
        self.assertRegex(self.view.text, r"Okafor\nOne\n\nTwo\n\nThree {40}four")

    def test_a_link_shows_its_target_before_it_opens(self):
        html = '<a href="https://other.example/a?b">' + "https://bank.example " * 60 + "</a>"
        self.add(message("Account", "", html=html))
        self.open("Account")
        self.window.click(self.window.locate(self.view, 0.15, 0.4))
        self.window.find("label", "https://other.example/a?b")
        self.assertFalse(self.opened.exists())
        self.answer_dialog("The link leads to:", "alt+o")
        self.assertEqual(self.handed_over(), "https://other.example/a?b")


class HandingOver(ReaderCase):
    def test_an_attachment_opens_from_a_private_folder_that_goes_at_exit(self):
        self.add(message("Plan", attachments={"../../plan.txt": b"The plan."}))
        self.open("Plan")
        self.press("Open plan.txt")
        path = self.handed_file()
        self.assertEqual((path.name, path.read_bytes()), ("plan.txt", b"The plan."))
        self.assertEqual([stat.S_IMODE(p.stat().st_mode) for p in (path, path.parent)], [0o400, 0o700])
        self.window.quit()
        self.assertFalse(path.parent.exists())

    def test_a_program_is_not_opened(self):
        self.add(message("Plan", attachments={"plan.desktop": b"[Desktop Entry]\nExec=true\n"}))
        self.open("Plan")
        self.press("Open plan.desktop")
        self.window.find("label", "Espalier runs nothing")

    def test_an_attachment_is_saved_in_the_folder_that_the_owner_sees(self):
        self.excuse_file_chooser()
        self.add(message("Plan", attachments={"../plan.txt": b"The plan."}))
        self.open("Plan")
        self.press("Save plan.txt")
        self.answer_dialog("Name:", "Return")
        self.window.wait(lambda: (self.folder / "plan.txt").exists(), "the file")
        self.window.wait(lambda: (self.folder / "plan.txt").read_bytes() == b"The plan.", "its bytes")

    def test_a_reply_goes_to_the_mail_program(self):
        answers = {"Reply-To": "list@example.org"}
        self.add(message("Q&A", "Well?", message_id="1@example.org", headers=answers))
        self.open("Q&A")
        self.press("Reply")
        address = urllib.parse.urlsplit(self.handed_over())
        fields = dict(urllib.parse.parse_qsl(address.query))
        self.assertEqual((address.scheme, address.path), ("mailto", "list@example.org"))
        self.assertEqual((fields["subject"], fields["In-Reply-To"]), ("Re: Q&A", "<1@example.org>"))
        self.assertTrue(fields["body"].endswith("wrote:\r\n> Well?"))

    def test_the_menu_of_a_row_replies_while_the_item_is_hidden(self):
        self.add(message("Plan", sender="bo@example.org", date="2024-01-01T08:00:00"), message("Other"))
        self.open("Other")
        self.window.key("shift+F9")
        self.window.wait_gone("text", "Text")
        self.window.right_click(self.window.find("list item", "Plan"))
        self.window.find("menu item", "Print")
        self.window.click(self.window.find("menu item", "Reply"))
        self.assertEqual(urllib.parse.urlsplit(self.handed_over()).path, "bo@example.org")

    def test_the_original_of_a_message_is_a_file_of_its_own(self):
        original = message("Either/or", "From here.")
        self.add(message("Other"), original)
        self.open("Either/or")
        self.press("Open Original")
        path = self.handed_file()
        self.assertEqual((path.name, path.read_bytes()), ("Either-or.eml", original))

    def test_the_file_manager_is_asked_to_show_the_file(self):
        bus = Gio.bus_get_sync(Gio.BusType.SESSION)
        asked = []

        def answer(connection, call, incoming):
            if not incoming or call.get_member() != "ShowItems":
                return call
            asked.extend(call.get_body().unpack()[0])
            connection.send_message(call.new_method_reply(), Gio.DBusSendMessageFlags.NONE)
            return None

        self.addCleanup(bus.remove_filter, bus.add_filter(answer))
        name = "org.freedesktop.FileManager1"
        owner = Gio.bus_own_name_on_connection(bus, name, Gio.BusNameOwnerFlags.NONE, None, None)
        self.addCleanup(Gio.bus_unown_name, owner)
        path = self.add(message("Plan"))
        self.open("Plan")
        self.press("Show in Files")
        self.assertEqual(self.window.wait(lambda: asked, "the request"), [path.as_uri()])

    def test_printing_gives_every_line_once(self):
        lines = [f"Line{number}" for number in range(1500)]
        self.add(message("Long", "\n".join(lines)))
        self.open("Long")
        self.press("Print")
        self.answer_dialog("Preview", "alt+v")
        pages = self.handed_file()
        self.addCleanup(pages.unlink)
        self.cli("add", pages)
        words = self.json("show", self.item("kind:pdf")["id"])[0]["text"].split()
        self.assertEqual((words[0], words[-len(lines) :]), ("Long", lines))
