"""Inputs of unusual shape, each at two sizes, to show whether cost grows faster than the input."""

import base64
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from pathlib import Path

import grow
from measure import Bench, Timing, fresh, megabytes, output, print_table

SEPARATOR = b"From MAILER-DAEMON Mon Jan  1 00:00:00 2024\n"

# In a real mbox of gigabytes, most of the bytes are attachments.
ATTACHMENT_BYTES, ATTACHED_EVERY = 150_000, 12


@cache
def read_lines(data: Path) -> list[bytes]:
    news = b"".join(grow.read_mailbox(data / "mail" / "reuters.mbox.xz"))
    return re.findall(rb"(?m)^[a-z][a-z ,.]{40,}$", news)


def prose(data: Path, seed: int, lines: int) -> bytes:
    return b"\n".join(random.Random(seed).choices(read_lines(data), k=lines)) + b"\n"


def mail(number: int, head: str, body: bytes) -> bytes:
    head += f"\nFrom: p{number % 700}@example.org\nMessage-ID: <{number}@example.org>"
    return SEPARATOR + f"{head}\nDate: Mon, 1 Jan 2024 09:00:00 +0000\n\n".encode() + body + b"\n"


def make_mbox(data: Path, size: int, top: Path) -> None:
    chance = random.Random(1)
    mixed = "Subject: Photographs\nContent-Type: multipart/mixed; boundary=b"
    part = b'--b\nContent-Type: image/jpeg; name="a.jpg"\nContent-Transfer-Encoding: base64\n\n'
    picture = base64.encodebytes(chance.randbytes(ATTACHMENT_BYTES))
    with (top / "mail.mbox").open("wb") as mbox:
        for number, (_, message) in enumerate(grow.grow(data, 1_000_000)):
            mbox.write(SEPARATOR + re.sub(rb"(?m)^(>*From )", rb">\1", message) + b"\n")
            if number % ATTACHED_EVERY == 0:
                text = b"--b\n\n" + prose(data, number, 3)
                mbox.write(mail(number, mixed, text + part + picture + b"--b--\n"))
            if mbox.tell() >= size * 1_000_000:
                break


def make_files(data: Path, size: int, top: Path) -> None:
    for number in range(size):
        (top / str(number % 200)).mkdir(exist_ok=True)
        (top / str(number % 200) / f"note-{number}.txt").write_bytes(prose(data, number, 8))


def make_thread(data: Path, size: int, top: Path) -> None:
    def replies() -> Iterator[bytes]:
        for number in range(size + 1):
            earlier = " ".join(f"<{i}@example.org>" for i in range(max(number - 10, 0), number))
            head = f"Subject: Re: The plan\nX-Keywords: side{number % 3}\nReferences: {earlier}"
            yield mail(number, head, prose(data, number, 6))

    (top / "thread.mbox").write_bytes(b"".join(replies()))


def make_crowd(data: Path, size: int, top: Path) -> None:
    people = [f"Person {number} <person{number}@example.org>" for number in range(size)]
    heads = (
        f"Subject: To all\nX-Keywords: round{number % 4}\nTo: " + ",\n ".join(people[number:])
        for number in range(20)
    )
    messages = (mail(number, head, prose(data, number, 6)) for number, head in enumerate(heads))
    (top / "crowd.mbox").write_bytes(b"".join(messages))


def make_pdf(data: Path, size: int, top: Path) -> None:
    kids = b" ".join(b"%d 0 R" % (4 + 2 * page) for page in range(size))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 595 842]>>" % (kids, size),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for page in range(size):
        lines = b"".join(b"(%s)'" % line for line in prose(data, page, 45).splitlines())
        text = b"BT/F 11 Tf 15 TL 60 780 Td%s ET" % lines
        fonts = b"/Resources<</Font<</F 3 0 R>>>>"
        objects.append(b"<</Type/Page/Parent 2 0 R/Contents %d 0 R%s>>" % (5 + 2 * page, fonts))
        objects.append(b"<</Length %d>>stream\n%s\nendstream" % (len(text), text))
    pdf, table = bytearray(b"%PDF-1.4\n"), b"0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        table += b"%010d 00000 n \n" % len(pdf)
        pdf += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    count = len(objects) + 1
    trailer = b"trailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (count, len(pdf))
    (top / "book.pdf").write_bytes(pdf + b"xref\n0 %d\n" % count + table + trailer)


def make_keywords(data: Path, size: int, top: Path) -> None:
    heads = (
        f"Subject: Case {i % size}\nX-Keywords: c{i % size % 40}/k{i % size}" for i in range(20_000)
    )
    messages = (mail(number, head, prose(data, number, 8)) for number, head in enumerate(heads))
    (top / "keywords.mbox").write_bytes(b"".join(messages))


@dataclass
class Shape:
    name: str
    size: int
    make: Callable[[Path, int, Path], None]
    commands: list[str]  # Timed after the input is added.


SHAPES = [
    Shape("mbox of {:,} MB", 10_000, make_mbox, ["sync", "search meeting --limit 50", "show 500"]),
    Shape("files: {:,} small ones", 100_000, make_files, ["sync", "words", "lattice"]),
    Shape("thread of {:,} replies", 5_000, make_thread, ["search thread:5", "suggest 5", "audit"]),
    Shape("people: {:,} recipients", 2_000, make_crowd, ["show 5", "suggest 5", "concepts 5"]),
    Shape("PDF of {:,} pages", 2_000, make_pdf, ["show 1", "words --object 1", "suggest 1"]),
    Shape(
        "keywords: {:,}", 2_000, make_keywords, ["keyword list", "search", "suggest 5", "lattice", "audit"]
    ),
]
RULES = 500


def time_shape(bench: Bench, shape: Shape, size: int) -> dict[str, Timing]:
    name = f"{shape.make.__name__.removeprefix('make_')}-{size}"
    source = bench.cached(name, partial(shape.make, bench.data, size))
    espalier = bench.cli(fresh(bench.cache / "copy"))
    lines = {"add": ["add", str(source)]} | {line: line.split() for line in shape.commands}
    return {
        line: bench.with_peak([*espalier, *words])
        for line, words in lines.items()
        if line == "add" or not line.startswith(tuple(bench.skip))
    }


def time_rules(bench: Bench, size: int) -> dict[str, Timing]:
    """Rules at work on 6,046 messages that arrive at once."""
    espalier, inbox = bench.cli(fresh(bench.cache / "copy")), fresh(bench.cache / "scratch")
    output([*espalier, "add", inbox])
    words = sorted({line.split()[1].strip(b",.").decode() for line in read_lines(bench.data)})
    for number, word in enumerate(islice(filter(str.isalpha, words[::7]), size)):
        output([*espalier, "rule", "add", f"{word} -subject:re", "--add", f"rule{number % 50}"])
    grow.write_maildirs(inbox, grow.mail_of_size(bench.data, 6000))
    lines = ("sync", "rule list", "rule apply", "suggest 5")
    return {line: bench.with_peak([*espalier, *line.split()]) for line in lines}


def time_wide(bench: Bench, scale: float) -> None:
    cases = [(shape.name, shape.size, partial(time_shape, bench, shape)) for shape in SHAPES]
    cases.append(("rules: {:,}", RULES, partial(time_rules, bench)))
    rows: list[list[object]] = []
    for name, size, timer in cases:
        whole = round(size * scale)
        if bench.wants(name.format(whole)):
            small, large = timer(max(whole // 10, 1)), timer(whole)
            for line, timing in large.items():
                fair = not timing.fault and not small[line].fault
                growth = f"{timing.seconds / small[line].seconds:.1f}×" if fair else ""
                cells = [timing, megabytes(timing.peak), small[line], growth]
                rows.append([name.format(whole), f"`{line}`", *cells])
    head = ["Input", "Command", "Time", "Peak memory", "At a tenth", "Growth"]
    print_table("Unusual inputs", head, rows)
    fresh(bench.cache / "copy")
