"""Documents of each format, links, scans, and files that try to do harm."""

import os
import shutil
import unittest

from support import documents as make
from support.cli import CliCase
from support.mail import message


class DocumentCase(CliCase):
    def read(self, name, content):
        """What show says of a file, once it has been added."""
        self.cli("add", "--no-ocr", self.write(name, content))
        newest = max(found["id"] for found in self.json("search"))
        return self.json("show", newest)[0]

    def check(self, name, content, kind, text):
        shown = self.read(name, content)
        self.assertEqual(
            [shown[member] for member in ("kind", "title", "from", "date", "text")],
            [kind, "Harbour survey", "Inès Roux", make.DATE, text],
        )


class Formats(DocumentCase):
    def test_pdf(self):
        pages = [make.pdf_text("The break-", "water holds."), make.pdf_text("Second page")]
        self.check("a.pdf", make.pdf(pages), "pdf", "The breakwater holds.\n\nSecond page")

    def test_the_libraries_keep_their_remarks_to_themselves(self):
        self.env["G_MESSAGES_DEBUG"] = "all"
        self.assertIn("cannot be read", self.fails("add", self.write("cut.pdf", b"%PDF-1.4\n" * 9)))
        feed = b'<?xml version="1.0" encoding="euc-jp"?><rss>\xff\xff\xff\xff</rss>'
        self.assertRegex(self.fails("add", self.write("a.rss", feed)), r"\Aespalier-cli: .*a.rss.*\n\Z")

    def test_nuls_in_a_text_do_not_change_its_charset(self):
        for number, charset in enumerate(("utf-8", "cp1252")):
            content = f"Rent\0\0 for the café\0 {number}".encode(charset)
            self.assertEqual(self.read(f"{number}.txt", content)["text"], f"Rent for the café {number}")

    def test_docx(self):
        body = (
            "<w:p><w:r><w:t>Break</w:t></w:r><w:del><w:t>gone</w:t></w:del><w:t>water</w:t></w:p>"
            f"<w:tr><w:tc>{make.paragraph('a')}</w:tc><w:tc>{make.paragraph('b')}</w:tc></w:tr>"
        )
        content = make.docx(body, make.paragraph("A note"))
        self.check("a.docx", content, "docx", "Breakwater\n\na\tb\n\nA note")

    def test_xlsx(self):
        rows = (
            '<row><c t="s"><v>1</v></c><c><f>A1</f><v>12.300000000000001</v></c></row>'
            '<row><c t="inlineStr"><is><t>Due</t></is></c><c s="1"><v>45356</v></c></row>'
        )
        content = make.xlsx(["Unused", "Rope"], rows)
        self.check("a.xlsx", content, "xlsx", "Costs\n\nRope\t12.3\nDue\t2024-03-05")

    def test_pptx(self):
        self.check("a.pptx", make.pptx("One", "Two", "Smile"), "pptx", "One\n\nSmile\n\nTwo")

    def test_opendocument(self):
        note = "<text:note><note-citation>1</note-citation><text:p>Aside</text:p></text:note>"
        body = f"<text:h>Tides</text:h><text:p>High{note}<text:s/>water</text:p>"
        for kind, extension in (("text", "odt"), ("spreadsheet", "ods"), ("presentation", "odp")):
            content = make.opendocument(kind, body)
            self.check(f"a.{extension}", content, extension, "Tides\n\nHigh water\n\nAside")

    def test_epub_in_any_locale(self):
        self.env["LC_ALL"] = "C"
        self.check("a.epub", make.epub("First", "Second"), "epub", "First\n\nSecond")

    def test_html(self):
        head = f'<meta name=author content="Inès Roux"><meta name=date content="{make.DATE}">'
        page = f"<title>Harbour survey</title>{head}<script>no()</script><p>Fish &amp; chips"
        self.check("a.html", page, "html", "Fish & chips")

    def test_markdown(self):
        text = f'---\ntitle: "Harbour survey"\nauthor: Inès Roux\ndate: {make.DATE}\n---\n# Other'
        self.check("a.md", text, "markdown", text)
        self.assertEqual(self.read("b.md", "Tides\r\n=====\r\nText")["title"], "Tides")

    def test_rtf(self):
        shown = self.read(
            "a.rtf",
            r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}{\f1\fcharset204 Cyr;}{\f2\fcharset128 J;}}"
            r"{\info{\title Tides}{\author In\'e8s}{\creatim\yr2021\mo3\dy4\hr5\min6}}{\*\x hid}"
            r"Caf\'e9{\footnote Aside} {\f1\'ec\'e8\'f0} {\f2\'93\'fa} \u8364?\u-10179?\u-8704?"
            r"{\pict\bin3 }}}}\par \{end\}}",
        )
        self.assertEqual(shown["text"], "Café мир 日 €😀\n\n{end}\n\nAside")
        self.assertEqual(
            (shown["title"], shown["from"], shown["date"]), ("Tides", "Inès", "2021-03-04T05:06:00Z")
        )

    def test_encodings_give_the_same_words(self):
        french = "Le général a déjeuné près de la forêt, où l’été était déjà là. " * 3 + "Fin."
        arabic = "وصلت السفينة إلى الميناء في الصباح الباكر وكان البحر هادئا والسماء صافية. " * 3
        cases = [(french, "utf-8-sig"), (french, "utf-16"), (french.replace("’", "'"), "latin-1")]
        for number, (text, encoding) in enumerate([*cases, (arabic.strip(), "windows-1256")]):
            self.assertEqual(self.read(f"{number}.txt", text.encode(encoding))["text"], text)

    def test_content_outranks_the_name(self):
        self.assertEqual(self.read("a.doc", r"{\rtf1 Hello}")["kind"], "rtf")
        self.assertEqual(self.read("download", make.docx(make.paragraph("Hi")))["kind"], "docx")

    def test_any_other_file_is_kept_by_name_kind_and_date(self):
        path = self.write("in/interview.mp3", bytes(range(256)))
        os.utime(path, (0, 1_600_000_000))
        self.write("in/holiday.zip", make.zipped({"a.txt": "inside"}))
        self.cli("add", path.parent)
        found = self.item("filename:interview")
        self.assertEqual((found["kind"], found["date"]), ("audio", "2020-09-13T12:26:40Z"))
        self.assertEqual(self.titles("kind:archive"), ["holiday.zip"])

    def test_attachments_go_through_the_same_readers(self):
        files = {"a.pdf": make.pdf([make.pdf_text("quay")]), "b.docx": b"PK\3\4 broken"}
        self.add(message("Plans", attachments=files | {"c.docx": make.docx(make.paragraph("buoy"))}))
        self.assertEqual(self.titles("quay buoy"), ["Plans"])

    def test_a_locked_file_says_so(self):
        odt = make.opendocument("text", "", "<encryption-data/>")
        docx = b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage\0".encode("utf-16-le")
        for name, content in (("a.pdf", make.locked_pdf()), ("a.odt", odt), ("a.docx", docx)):
            self.assertIn("password", self.cli("show", self.read(name, content)["id"]))


class Links(DocumentCase):
    RSS = """
<?xml version="1.0"?><rss version="2.0"><channel><title>Results</title>
<item><title>Tides &amp; moons</title><link>HTTP://Example.org:80/tides?utm_source=x</link>
<description>&lt;p&gt;Spring&nbsp;tides&lt;/p&gt;</description>
<pubDate>Thu, 04 Mar 2021 06:06:07 +0100</pubDate></item>
<item><title>Nowhere</title></item></channel></rss>"""
    ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Knots</title>
<link rel="edit" href="http://example.org/edit"/><link href="http://example.org/?a=1&amp;b=2"/>
<author><name>Inès</name><email>i@example.org</email></author>
<content type="xhtml"><div><p>bow</p><p>line</p></div></content></entry>
<entry><title>Tides again</title><link href="http://example.org/tides"/></entry></feed>"""
    BOOKMARKS = """<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><p>
<DT><H3 PERSONAL_TOOLBAR_FOLDER="true">Toolbar</H3><DL><p><DT><H3>Sea</H3><DL><p>
<DT><A HREF="http://example.org/tides" TAGS="moon">Tides</A></DL><p>
<DT><A HREF="https://example.net" ADD_DATE="1614834367">Rope &amp; co</A><DD>Hemp
<DT><A HREF="javascript:run()">Script</A></DL><p></DL>"""

    def test_entries_are_objects_merged_by_url(self):
        files = [self.write("a.xml", self.RSS), self.write("b.atom", self.ATOM)]
        self.cli("add", *files, self.write("c.html", self.BOOKMARKS))
        self.assertCountEqual(self.titles("kind:link"), ["Tides & moons", "Knots", "Rope & co"])
        self.assertEqual(self.count(), 3)

        tides, knots, rope = self.item('"spring tides"'), self.item("bow line"), self.item("hemp")
        self.assertEqual((tides["date"], tides["keywords"]), (make.DATE, ["moon", "Sea"]))
        self.assertEqual((rope["date"], rope["keywords"]), (make.DATE, []))
        self.assertEqual(knots["from"], "Inès")
        self.assertIn("http://example.org/?a=1&b=2", self.json("show", knots["id"])[0]["text"])


class Harm(DocumentCase):
    def refused(self, name, content, cause):
        """The file is named with the cause, and a good PDF after it is still read."""
        self.write(f"in/a-{name}", content)
        self.write("in/z.pdf", make.pdf([make.pdf_text("survivor")]))
        self.assertRegex(self.fails("add", "in"), f"a-{name}: .*{cause}")
        self.assertEqual(self.count("survivor"), 1)

    def test_a_zip_bomb(self):
        bomb = make.declare_size(make.docx(" " * 99_999), "word/document.xml", 2**31)
        self.refused("bomb.docx", bomb, "limit of 256 MB")

    def test_a_zip_bomb_that_lies_about_its_size(self):
        bomb = make.declare_size(make.docx(" " * 9_999_999), "word/document.xml", 100)
        self.refused("liar.docx", bomb, "damaged")

    def test_deep_xml(self):
        self.refused("deep.docx", make.docx("<w:p>" * 9999 + "</w:p>" * 9999), "limit of 200")

    def test_deep_rtf(self):
        self.refused("deep.rtf", r"{\rtf1" + "{" * 99_999, "limit of 1000")

    def test_a_damaged_pdf(self):
        self.refused("cut.pdf", make.pdf([make.pdf_text("x")])[:60], "cannot be read")

    def test_a_file_that_is_not_what_its_name_says(self):
        self.refused("fake.xlsx", "Access denied", "not the .xlsx file")

    def test_a_pdf_that_never_ends(self):
        """Each form draws the next ten times, and the last has the text."""
        drawn = [f"/X{number} Do ".encode() * 10 for number in range(4, 16)]
        contents = [*drawn[1:], make.pdf_text(*["x" * 40] * 20)]
        forms = [make.pdf_stream(part, "/Subtype/Form/BBox[0 0 595 842]") for part in contents]
        self.refused("endless.pdf", make.pdf(drawn[:1], forms), "limit of")

    def test_entities_are_neither_fetched_nor_expanded(self):
        secret = self.write("secret", "classified")
        laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
        prologue = (
            f'<!DOCTYPE d SYSTEM "{secret}" [<!ENTITY out SYSTEM "{secret}">'
            f'<!ENTITY e0 "ha">{laughs}]>'
        )
        content = make.docx(make.paragraph("a&out;b&e9;c"), prologue=prologue)
        self.assertEqual(self.read("a.docx", content)["text"], "a b c")


class Scans(DocumentCase):
    def test_without_tesseract_the_item_says_why(self):
        self.env["PATH"] = str(self.folder / "nothing")
        self.cli("add", self.write("scan.pdf", make.scanned_pdf("Mooring")))
        self.assertIn("Tesseract", self.cli("show", 1))

    @unittest.skipUnless(shutil.which("tesseract"), "Tesseract is not installed")
    def test_a_second_pass_gives_them_text_and_keeps_their_keywords(self):
        self.write("in/scan.pdf", make.scanned_pdf("Mooring invoice"))
        self.write("in/photo.png", make.lettering("Lighthouse ticket", "png"))
        self.write("in/fax.tif", make.lettering("Harbour permit", "tiff"))
        self.write("in/blank.jpg", make.lettering(" ", "jpg"))
        self.cli("add", "--no-ocr", "in")
        self.cli("tag", "--add", "boat", "*")
        self.assertEqual(self.count("invoice OR ticket OR permit"), 0)

        self.cli("sync")
        self.assertEqual(self.count('keyword:boat ("mooring invoice" OR ticket OR permit)'), 3)
        self.assertIn("No text was found", self.cli("show", self.item("filename:blank")["id"]))
