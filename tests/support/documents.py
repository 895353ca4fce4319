"""Small documents for tests, written from their formats' specifications."""

import io
import struct
import subprocess
import zipfile
import zlib
from collections.abc import Mapping, Sequence

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="urn:w" xmlns:a="urn:a" xmlns:r="{RELATIONS}" xmlns:dc="urn:dc" xmlns:text="urn:t" '
    'xmlns:table="urn:b" xmlns:meta="urn:m"'
)

# Every format gets these, and so gives this title, author and date.
PROPERTIES = "<dc:title>Harbour survey</dc:title><dc:creator>Inès Roux</dc:creator>"
DATE = "2021-03-04T05:06:07Z"


def element(name: str, content: str) -> str:
    return f"<{name} {NAMESPACES}>{content}</{name}>"


def zipped(members: Mapping[str, str | bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as container:
        for name, content in members.items():
            container.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return stream.getvalue()


def relations(*targets: tuple[str, str]) -> str:
    """Pairs of a type and a target, which get the ids r1, r2 and so on."""
    return element(
        "Relationships",
        "".join(
            f'<Relationship Id="r{number}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
            for number, (kind, target) in enumerate(targets, start=1)
        ),
    )


def office(members: Mapping[str, str | bytes]) -> bytes:
    """A package whose main part is the first member."""
    core = element("coreProperties", f"{PROPERTIES}<created>{DATE}</created>")
    top = relations(("officeDocument", next(iter(members))), ("core-properties", "core.xml"))
    return zipped({"_rels/.rels": top, "core.xml": core, **members})


def paragraph(text: str) -> str:
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"


def docx(body: str, footnotes: str = "", prologue: str = "") -> bytes:
    return office(
        {
            "word/document.xml": prologue + element("w:document", body),
            "word/_rels/document.xml.rels": relations(("footnotes", "notes.xml")),
            "word/notes.xml": element("w:footnotes", footnotes),
        }
    )


def xlsx(strings: Sequence[str], rows: str) -> bytes:
    """One sheet, Costs, in which the style 1 shows a date."""
    return office(
        {
            "xl/workbook.xml": element("workbook", '<sheet name="Costs" r:id="r1"/>'),
            "xl/_rels/workbook.xml.rels": relations(
                ("worksheet", "/xl/one.xml"), ("sharedStrings", "s.xml"), ("styles", "styles.xml")
            ),
            "xl/one.xml": element("worksheet", rows),
            "xl/s.xml": element("sst", "".join(f"<si><t>{text}</t></si>" for text in strings)),
            "xl/styles.xml": element(
                "styleSheet",
                '<numFmts><numFmt numFmtId="164" formatCode="dd/mm/yyyy"/></numFmts>'
                '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs>',
            ),
        }
    )


def pptx(first: str, second: str, note: str) -> bytes:
    """The slides are stored in the wrong order, and the first has a speaker's note."""
    order = '<sldId id="256" r:id="r2"/><sldId id="257" r:id="r1"/>'
    slides = {"ppt/slides/a.xml": second, "ppt/slides/b.xml": first, "ppt/note.xml": note}
    return office(
        {
            "ppt/presentation.xml": element("presentation", order),
            "ppt/_rels/presentation.xml.rels": relations(
                ("slide", "slides/a.xml"), ("slide", "slides/b.xml")
            ),
            "ppt/slides/_rels/b.xml.rels": relations(("notesSlide", "../note.xml")),
        }
        | {name: element("sld", f"<a:p><a:t>{text}</a:t></a:p>") for name, text in slides.items()}
    )


def opendocument(kind: str, body: str, manifest: str = "") -> bytes:
    """The kind is text, spreadsheet or presentation."""
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": element("manifest", manifest),
            "meta.xml": element("meta", f"{PROPERTIES}<creation-date>{DATE}</creation-date>"),
            "content.xml": element("document-content", body),
        }
    )


def epub(first: str, second: str) -> bytes:
    """The chapters are stored in the wrong order, and one has a name outside ASCII."""
    items = '<item id="b" href="b.xhtml"/><item id="a" href="pr%C3%A9face.xhtml"/>'
    spine = '<itemref idref="a"/><itemref idref="b"/>'
    metadata = f"{PROPERTIES}<dc:date>{DATE}</dc:date>"
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": element("container", '<rootfile full-path="b/book.opf"/>'),
            "b/book.opf": element("package", metadata + items + spine),
            "b/b.xhtml": f"<html><body><p>{second}</p></body></html>",
            "b/préface.xhtml": f"<html><body><p>{first}</p></body></html>",
        }
    )


def pdf_stream(content: bytes, entries: str = "") -> bytes:
    packed = zlib.compress(content, 1)
    head = f"<</Length {len(packed)}/Filter/FlateDecode{entries}>>stream\n"
    return head.encode() + packed + b"\nendstream"


def pdf_text(*lines: str) -> bytes:
    """A page's content."""
    shown = "".join(f"({line}) Tj 0 -28 Td " for line in lines)
    return f"BT /F 24 Tf 72 700 Td {shown}ET".encode()


def pdf(pages: Sequence[bytes], extra: Sequence[bytes] = (), trailer: str = "") -> bytes:
    """The extra objects have the numbers 4, 5…, and pages may draw them as /X4, /X5…"""
    first = 4 + len(extra)
    kids = " ".join(f"{first + 2 * number} 0 R" for number in range(len(pages)))
    named = "".join(f"/X{number} {number} 0 R" for number in range(4, first))
    font = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 595 842]"
        f"/Resources<<{font}/XObject<<{named}>>>>>>".encode(),
        b"<</Title(Harbour survey)/Author(In\\350s Roux)/CreationDate(D:20210304050607Z)>>",
        *extra,
    ]
    for content in pages:
        objects += [b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % (len(objects) + 2)]
        objects += [pdf_stream(content)]

    file, table = bytearray(b"%PDF-1.4\n"), "0000000000 65535 f \n"
    for number, body in enumerate(objects, start=1):
        table += f"{len(file):010} 00000 n \n"
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    end = f"trailer<</Size {size}/Root 1 0 R/Info 3 0 R{trailer}>>\nstartxref\n{len(file)}\n%%EOF\n"
    return bytes(file) + f"xref\n0 {size}\n{table}{end}".encode()


def locked_pdf() -> bytes:
    """No password opens it."""
    lock = f"<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>"
    return pdf([pdf_text("Secret")], [lock.encode()], "/Encrypt 4 0 R/ID[(a)(a)]")


def lettering(text: str, form: str) -> bytes:
    """A picture of some words, 1,000 by 200 pixels, in one of ImageMagick's formats."""
    paper = ["-size", "1000x200", "xc:white", "-font", "Noto-Sans-Regular", "-pointsize", "64"]
    drawing = ["-annotate", "+40+120", text, "-depth", "8", f"{form}:-"]
    return subprocess.check_output(["convert", *paper, *drawing])


def scanned_pdf(text: str) -> bytes:
    entries = "/Subtype/Image/Width 1000/Height 200/ColorSpace/DeviceGray/BitsPerComponent 8"
    return pdf([b"400 0 0 80 70 700 cm /X4 Do"], [pdf_stream(lettering(text, "gray"), entries)])


def declare_size(container: bytes, name: str, size: int) -> bytes:
    """A zip whose headers give another unpacked size for one member."""
    member = zipfile.ZipFile(io.BytesIO(container)).getinfo(name)
    sizes = struct.pack("<II", member.compress_size, member.file_size)
    return container.replace(sizes, struct.pack("<II", member.compress_size, size))
