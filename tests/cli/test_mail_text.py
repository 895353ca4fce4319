"""What a message says, however it was encoded."""

import base64

from support.cli import CliCase
from support.mail import message


def part(kind, body, *headers):
    return b"\n".join([b"Content-Type: " + kind, *headers]) + b"\n\n" + body + b"\n"


def multipart(kind, *parts):
    delimiter = b"--" + kind
    body = b"".join(delimiter + b"\n" + each + b"\n" for each in parts) + delimiter + b"--"
    return part(b"multipart/%s; boundary=%s" % (kind, kind), body)


def word(charset, content, encoding=b"B"):
    quoted = b"".join(b"=%02X" % byte for byte in content)
    payload = base64.b64encode(content) if encoding == b"B" else quoted
    return b"=?%s?%s?%s?=" % (charset, encoding, payload)


class TextCase(CliCase):
    def read(self, rest, head=b"From: a@example.org\n"):
        """What show says of a message with these further headers and this body."""
        number = self.count() + 1
        self.cli("add", self.write(f"{number}.eml", b"Message-ID: <%d>\n" % number + head + rest))
        return self.json("show", self.item(f"mid:{number}")["id"])[0]


class Charsets(TextCase):
    CASES = [
        (b"ks_c_5601-1987", "cp949", "안녕하세요 똠방각하"),
        (b"gb2312", "gbk", "朱镕基的讲话"),
        (b"iso-8859-1", "cp1252", "“Café” – 5 €"),
        (b"shift_jis", "cp932", "会議①のお知らせ"),
        (b"iso-2022-jp", "iso2022_jp", "会議のお知らせ"),
        (b"windows-1256", "cp1256", "مرحبا بكم"),
        (b"windows-1255", "cp1255", "שלום"),
        (b"unknown-8bit", "cp1252", "Le café est déjà prêt à côté"),
        (b"unknown-8bit", "utf-8", "Le café"),
        (b"us-ascii", "utf-8", "Grüße"),
        (b"utf-8", "cp1252", "Grüße"),
        (b"no-such-charset", "koi8_r", "Добрый день, это письмо о нашей встрече в понедельник"),
    ]

    def test_in_the_body_in_encoded_words_and_in_raw_headers(self):
        for declared, real, text in self.CASES:
            with self.subTest(declared=declared, real=real):
                content = text.encode(real)
                body = part(b"text/plain; charset=" + declared, content)
                shown = self.read(b"Subject: " + word(declared, content) + b"\n" + body)
                self.assertEqual((shown["title"], shown["text"]), (text, text))
                self.assertEqual(self.read(b"Subject: " + content + b"\n" + body)["title"], text)

    def test_a_character_split_across_encoded_words(self):
        content = "Réservation 東京".encode()
        for first, second in ((b"B", b"B"), (b"Q", b"Q"), (b"Q", b"B")):
            for cut in (2, 14):
                words = word(b"utf-8", content[:cut], first), word(b"UTF-8", content[cut:], second)
                shown = self.read(b"Subject: %s\n %s\n\n" % words)
                self.assertEqual(shown["title"], "Réservation 東京")

    def test_a_character_cut_short_spoils_only_itself(self):
        shown = self.read(b"Subject: %s\n\n" % word(b"utf-8", "Réunion annulé".encode()[:-1]))
        self.assertEqual(shown["title"], "Réunion annul\ufffd")

    def test_names_of_people(self):
        for raw, sender in {
            b"Ren\xe9 <r@example.org>": "René <r@example.org>",
            word(b"utf-8", "Ré, Jo".encode()) + b" <r@example.org>": "Ré, Jo <r@example.org>",
            b'"' + word(b"euc-kr", "똠".encode("cp949")) + b'" <r@x.org>': "똠 <r@x.org>",
            b"r@example.org (Jo)": "Jo <r@example.org>",
            b"\"'r@example.org'\" <r@example.org>": "r@example.org",
            b"Mail Delivery System": "Mail Delivery System",
        }.items():
            self.assertEqual(self.read(b"\nx", b"From: " + raw + b"\n")["from"], sender)

    def test_lists_of_people(self):
        many = [f"Doe, P{i} <p{i}@x.org>" for i in range(300)]
        for raw, people in {
            'a@x.org; "B; b" <b@x.org>;c@x.org (C;c)': ["a@x.org", "B; b <b@x.org>", "C;c <c@x.org>"],
            "Team: a@x.org, b@x.org;, c@x.org": ["a@x.org", "b@x.org", "c@x.org"],
            "Ann Doe; Bo Roe": ["Ann Doe", "Bo Roe"],
            "undisclosed-recipients:;": [],
            "undisclosed-recipients:;@x.org": [],
            ", ".join('"' + person.replace(" <", '" <') for person in many): many,
        }.items():
            self.assertEqual(self.read(f"To: {raw}\n\nx".encode())["to"], people)

    def test_control_characters_leave_a_subject(self):
        shown = self.read(b"Subject: " + word(b"utf-8", b"a\x1b[31m\nb\0c") + b"\n\n")
        self.assertEqual(shown["title"], "a [31m bc")

    def test_base64_with_padding_on_every_line_and_a_footer(self):
        body = base64.encodebytes(b"One,") + base64.encodebytes(b" two.") + b"-- \nThe list"
        shown = self.read(part(b"text/plain", body, b"Content-Transfer-Encoding: base64"))
        self.assertEqual(shown["text"], "One, two.")


class Structure(TextCase):
    HTML = part(b"text/html", b"<style>p{}</style><p>Meeting moved to <b>Thursday</b></p>")
    FOOTER = part(b"text/plain", b"_____\nGardening mailing list")

    def test_alternatives_give_their_text_once(self):
        plain = part(b"text/plain", b"Meeting moved to *Thursday* <https://example.org/agenda>")
        shown = self.read(multipart(b"alternative", plain, self.HTML))
        self.assertEqual(shown["text"], "Meeting moved to Thursday")

    def test_html_with_only_a_footer_as_plain_text(self):
        expected = "Meeting moved to Thursday\n\n_____\nGardening mailing list"
        self.assertEqual(self.read(multipart(b"mixed", self.HTML, self.FOOTER))["text"], expected)
        shown = self.read(multipart(b"alternative", self.FOOTER, self.HTML))
        self.assertEqual(shown["text"], expected)

    def test_html_as_outlook_writes_it(self):
        body = b"<!--[if mso]>Old<![endif]--><p><![if !supportLists]>1.&nbsp<![endif]>Eggs&nbsp;;</p>"
        self.assertEqual(self.read(part(b"text/html", body))["text"], "1. Eggs ;")

    def test_flowed(self):
        body = b"> One \n> two\n>> three\n\nLong \nline\n From me\n-- \nSam"
        shown = self.read(part(b"text/plain; format=flowed", body))
        self.assertEqual(shown["text"], "> One two\n>> three\n\nLong line\nFrom me\n-- \nSam")
        shown = self.read(part(b"text/plain; format=flowed; delsp=yes", b"Donau \ndampf  \nschiff"))
        self.assertEqual(shown["text"], "Donaudampf schiff")

    def test_a_forwarded_message(self):
        inner = message("Hôtel", "Two nights.", sender="Bob <b@example.org>")
        parts = part(b"text/plain", b"See below."), part(b"message/rfc822", inner)
        shown = self.read(b"Subject: Fwd\n" + multipart(b"mixed", *parts))
        self.assertEqual((shown["title"], shown["from"]), ("Fwd", "a@example.org"))
        self.assertRegex(shown["text"], r"(?s)^See below\.\n\nFrom: Bob.*Hôtel\n\nTwo nights\.$")

    def test_signed(self):
        text = part(b"text/plain", b"Agreed.")
        signature = part(b"application/pgp-signature; name=signature.asc", b"iQEz")
        self.assertEqual(self.read(multipart(b"signed", text, signature))["text"], "Agreed.")

        inline = (
            b"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA1\n\nAgreed.\n"
            b"-----BEGIN PGP SIGNATURE-----\n\niQEz\n-----END PGP SIGNATURE-----"
        )
        self.assertEqual(self.read(part(b"text/plain", inline))["text"], "Agreed.")

        wrapping = "3080 06092a864886f70d010702 a080 3080 020101 3100 3080 06092a864886f70d010701"
        opaque = bytes.fromhex(wrapping + "a080 2480 04") + bytes([len(text)]) + text + bytes(4)
        encoding = b"Content-Transfer-Encoding: base64"
        shown = self.read(part(b"application/pkcs7-mime", base64.encodebytes(opaque), encoding))
        self.assertEqual(shown["text"], "Agreed.")
        self.assertEqual(self.count("has:attachment"), 0)

    def test_encrypted_says_so(self):
        armour = b"-----BEGIN PGP MESSAGE-----\n\nhQEMcipher\n-----END PGP MESSAGE-----"
        control = part(b"application/pgp-encrypted", b"Version: 1")
        for body in (
            multipart(b"encrypted", control, part(b"application/octet-stream", armour)),
            part(b"text/plain", armour),
            part(b"application/pkcs7-mime; smime-type=enveloped-data", b"hQEMcipher"),
        ):
            self.assertIn("is encrypted", self.cli("show", self.read(body)["id"]))
        self.assertEqual(self.count("hQEMcipher"), 0)

    def test_a_boundary_that_never_shows_or_never_closes(self):
        kind = b"multipart/mixed; boundary=b"
        self.assertEqual(self.read(part(kind, b"Only text."))["text"], "Only text.")
        self.assertEqual(self.read(part(kind, b"--b\n\nCut\n--bb"))["text"], "Cut\n--bb")

    def test_attachments_are_found_by_name_and_by_text(self):
        named = b"Content-Disposition: attachment; filename"
        self.read(
            multipart(
                b"mixed",
                part(b"text/plain", b"Here."),
                part(b"text/plain", b"quince", named + b"*=iso-8859-1''re%E7u.txt"),
                part(b"image/png", b"x", named + b'="' + "e\u0301te\u0301.png".encode() + b'"'),
                part(b"application/rtf", rb"{\rtf1 medlar}", named + b'="../../caf\xe9.rtf"'),
            )
        )
        names = 'filename="reçu.txt" filename="été.png" filename="café.rtf"'
        self.assertEqual(self.count(names + " quince medlar has:attachment"), 1)


class DatesAndThreads(TextCase):
    def test_dates(self):
        received = b"Received: by example.org; Sat, 4 May 2024 10:00:00 +0200\n"
        for headers, date in {
            b"Date: 3 May 24 8:15 EDT\n": "2024-05-03T12:15:00Z",
            b"Date: 2024-05-03T08:15:00Z\n": "2024-05-03T08:15:00Z",
            b"": None,
            b"Date: soon\n": None,
            b"Date: Thu, 1 Jan 1970 00:00:00 +0000\n": None,
            b"Date: Fri, 1 Jan 9999 00:00:00 +0000\n": None,
            received: "2024-05-04T08:00:00Z",
            received + b"Date: 3 May 0102 08:15:00 +0000\n": "2024-05-04T08:00:00Z",
        }.items():
            self.assertEqual((headers, self.read(headers + b"\nx")["date"]), (headers, date))

    def test_replies_in_a_loop_are_one_thread(self):
        self.add(
            message("A", message_id="a@x", reply_to="b@x"),
            message("B", message_id="b@x", reply_to="a@x"),
            message("Self", message_id="c@x", reply_to="c@x"),
        )
        self.assertCountEqual(self.titles(f"thread:{self.item('mid:a@x')['id']}"), ["A", "B"])
        self.assertEqual(self.titles(f"thread:{self.item('mid:c@x')['id']}"), ["Self"])
