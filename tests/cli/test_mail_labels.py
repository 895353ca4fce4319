"""Other tools' labels, as a first reading takes them."""

import os

from support.cli import CliCase
from support.mail import message, write_maildir, write_mbox


class Labels(CliCase):
    def keywords(self, query=""):
        return sorted(self.item(query)["keywords"])

    def test_headers(self):
        cases = {
            b'X-Gmail-Labels: Inbox,Important,"Bills, paid",Category Updates,Work/\n Tax,Opened': [
                "Bills, paid",
                "Work/Tax",
            ],
            b"X-Gmail-Labels: =?UTF-8?Q?Bo=C3=AEte_de_r=C3=A9ception,Re=C3=A7us,Non_lus?=": [
                "Reçus"
            ],
            "X-Gmail-Labels: Posteingang,Geöffnet,Kategorie: Werbung,Steuer".encode(): ["Steuer"],
            b"X-Keywords: tax travel $Forwarded NonJunk": ["tax", "travel"],
            b'X-Keywords: tax return, "a, b", archive, \\Inbox,': ["a, b", "archive", "tax return"],
            b"X-Keywords: tax return,": ["tax return"],
            b'X-Keywords: unread, "inbox",': ["inbox"],
            b"X-Label: one\nX-Label: two": ["one", "two"],
            b"X-Mozilla-Keys: $label2 caf=c3=a9 nonjunk          ": ["Work", "café"],
        }
        self.add(*(header + b"\n" + message(f"n{i}") for i, header in enumerate(cases)))
        for i, expected in enumerate(cases.values()):
            self.assertEqual(self.keywords(f"subject:n{i}"), expected)

    def test_thunderbirds_names(self):
        self.write(
            "profile/prefs.js",
            'user_pref("mailnews.tags.$label1.tag", "Urgent");\r\n'
            'user_pref("mailnews.tags.re&aoc-us.color", "#FF0000");\r\n'
            'user_pref("mailnews.tags.re&aoc-us.tag", "Reçus \\"2024\\"");\r\n',
        )
        tagged = b"X-Mozilla-Keys: $label1 re&aoc-us   \n" + message()
        self.cli("add", write_mbox(self.folder / "profile/Mail/Local Folders/Inbox", [tagged]))
        self.assertEqual(self.keywords(), ['Reçus "2024"', "Urgent"])

    def test_only_the_mail_of_a_thunderbird_profile_is_read(self):
        for name in ("prefs.js", "logins.json", "crashes/store.json"):
            self.write(f"profile/{name}", '{"some": "settings"}')
        write_mbox(self.folder / "profile/ImapMail/imap.example.org/INBOX-1", [message()])
        self.cli("add", "profile")
        self.assertEqual(self.keywords(), [])

    def test_an_accounts_name_is_no_label(self):
        for name in ("gmail/Inbox", "gmail/Travel", "gmail/Club/Inbox", "old/job/INBOX/Tax"):
            write_maildir(self.folder / "Mail" / name, [message(name)])
        for name in ("old/job/INBOX", "plus", "plus/.Sent", "plus/.Home.Rent", "Lists"):
            write_maildir(self.folder / "Mail" / name, [message(name)])
        for name in ("work/Posteingang", "work/Budget.sbd/Plans", "apple/INBOX.mbox/mbox"):
            write_mbox(self.folder / "Mail" / name, [message(name)])
        self.write("Mail/Clients/Inbox/offer.txt", "An offer.")
        self.cli("add", "Mail")
        self.assertEqual(
            {item["title"]: item["keywords"] for item in self.json("search", "keyword:*")},
            {
                "gmail/Travel": ["Travel"],
                "gmail/Club/Inbox": ["Club"],
                "old/job/INBOX/Tax": ["Tax"],
                "plus/.Home.Rent": ["Home/Rent"],
                "Lists": ["Lists"],
                "work/Budget.sbd/Plans": ["Budget/Plans"],
                "offer.txt": ["Clients"],
            },
        )
        self.assertEqual(self.count("folder:gmail"), 3)

    def test_a_folder_with_an_inbox_inside_an_account_is_a_label(self):
        write_mbox(self.folder / "Mail/Inbox", [message("Top")])
        write_mbox(self.folder / "Mail/Club/Inbox", [message("Inner")])
        self.cli("add", "Mail")
        self.assertEqual(self.keywords("subject:inner"), ["Club"])

    def test_kmails_nested_folders(self):
        write_maildir(self.folder / "local-mail/.Work.directory/Tax", [message()])
        self.cli("add", "local-mail")
        self.assertEqual(self.keywords(), ["Work/Tax"])

    def test_dovecot_and_maildir_folders(self):
        folder = write_maildir(self.folder / "Maildir/.Work.Re&AOc-us", [])
        (folder / "dovecot-keywords").write_text("0 tax\n1 $NotJunk\n2 travel\n3 unused\n")
        (folder / "cur/1.host:2,Sabc").write_bytes(message())
        self.cli("add", self.folder / "Maildir")
        self.assertEqual(self.keywords(), ["Work/Reçus", "tax", "travel"])

    def test_tagspaces(self):
        self.write("papers/lease.txt", "The lease.")
        self.write("papers/.ts/lease.txt.json", '\ufeff{"tags": [{"title": "home"}, {"title": 3}]}')
        self.cli("add", self.folder / "papers")
        self.assertEqual(self.keywords(), ["home"])

    def test_extended_attribute(self):
        path = self.write("lease.txt", "The lease.")
        try:
            os.setxattr(path, "user.xdg.tags", "home, tax/2024,été".encode())
        except OSError:
            self.skipTest("This file system has no extended attributes")
        self.cli("add", path)
        self.assertEqual(self.keywords(), ["home", "tax/2024", "été"])

    def test_names_in_latin1_and_decomposed(self):
        write_mbox(self.folder / "in" / os.fsdecode(b"\xe9t\xe9"), [message("One")])
        write_mbox(self.folder / "in" / "e\u0301te\u0301.mbox", [message("Two")])
        self.cli("add", self.folder / "in")
        self.assertEqual([item["keywords"] for item in self.json("search")], [["été"], ["été"]])
