"""Grows a Maildir of any size from the public mailboxes.

It goes through them again and again. Plain copies would add no words, people or threads, so in each
round rare words and addresses give way to new ones at the rate of Heaps' law, middling words change
places, each plain message ends like another with its keyword, and replies form threads of their own.
"""

import email.utils
import lzma
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

# The vocabulary grows as the number of messages to this power; English text gives 0.5 to 0.7.
HEAPS_EXPONENT = 0.6
RARE = 20  # A word seen no more often than this may give way to a new one.
MIDDLING = 400  # One seen no more often than this may change places with another.
SWAPPED_SHARE = 0.15
LASTING_ADDRESSES = 60  # The most frequent, the owners' among them, never change.
FIRST_DATE, YEARS, SECONDS_A_YEAR = 1104537600, 20, 31556952

WORD = re.compile(rb"(?<![\w.+-])[\w.+-]+@[\w.-]+|(?<= )(?:[A-Za-z]{3,20}|\d{3,9})(?=[ .,\n])")
REWRITTEN = re.compile(
    rb"^(?:message-id|date|references|in-reply-to|x-keywords):.*\n(?:[ \t].*\n)*", re.I | re.M
)
SYLLABLES = [bytes([first, second]) for first in b"bdfgklmnprstvz" for second in b"aeiou"]


@dataclass
class Template:
    """Text with %s in place of each word that may change."""

    form: bytes
    words: list[bytes]

    def fill(self, spelling: dict[bytes, bytes]) -> bytes:
        return self.form % tuple(map(spelling.__getitem__, self.words))


@dataclass
class Seed:
    keywords: bytes
    topic: bytes  # The subject without "Re:".
    is_reply: bool
    start: Template  # The headers, and the body up to a line in its middle.
    end: Template | None  # The rest of a plain body.


def read_mailbox(path: Path) -> list[bytes]:
    """The messages of a compressed mboxrd file."""
    messages = re.split(rb"(?m)^From MAILER-DAEMON .*\n", lzma.decompress(path.read_bytes()))[1:]
    return [re.sub(rb"(?m)^>(>*From )", rb"\1", message[:-1]) for message in messages]


def header(head: bytes, name: bytes) -> bytes:
    found = re.search(rb"(?im)^" + name + rb": *(.*)", head)
    return found[1] if found else b""


def make_template(text: bytes, changing: dict[bytes, bytes]) -> Template:
    words: list[bytes] = []

    def take(match: re.Match[bytes]) -> bytes:
        word = changing.get(match[0])
        if word is None:
            return match[0]
        words.append(word)
        return b"%s"

    return Template(WORD.sub(take, text.replace(b"%", b"%%")), words)


def make_seed(message: bytes, changing: dict[bytes, bytes]) -> Seed:
    head, _, body = message.partition(b"\n\n")
    subject = header(head, b"subject")
    topic = re.sub(rb"(?i)^(?:re: *)+", b"", subject)
    is_plain = not re.search(rb"(?i)multipart|html|base64", head)
    middle = body.find(b"\n", len(body) // 2) + 1 if is_plain else len(body)
    return Seed(
        header(head, b"x-keywords"),
        topic,
        topic != subject,
        make_template(REWRITTEN.sub(b"", head + b"\n") + b"\n" + body[:middle], changing),
        make_template(body[middle:], changing) if is_plain else None,
    )


class Vocabulary:
    """How each word that may change is spelled, from round to round."""

    def __init__(self, messages: list[bytes], chance: random.Random) -> None:
        counts = Counter(word for message in messages for word in WORD.findall(message))
        ranked = [word for word, _ in counts.most_common()]
        words = [word for word in ranked if b"@" not in word]
        addresses = [word for word in ranked if b"@" in word][LASTING_ADDRESSES:]
        rare = [word for word in words if counts[word] <= RARE]
        self.chance = chance
        self.middling = [word for word in words if RARE < counts[word] <= MIDDLING]
        self.forms = {word: [word] for word in rare + addresses}
        self.first = {word: word for word in [*self.forms, *self.middling]}

    def coin(self, word: bytes) -> bytes:
        if word.isdigit():
            return b"%d" % self.chance.randrange(10 ** (len(word) + 1))
        name, at, host = word.partition(b"@")
        return name[: len(name) // 2] + b"".join(self.chance.choices(SYLLABLES, k=2)) + at + host

    def spell(self, number: int) -> dict[bytes, bytes]:
        if number == 0:
            return self.first
        new_share = (number + 1) ** HEAPS_EXPONENT - number**HEAPS_EXPONENT
        spelling = dict(self.first)
        for word, forms in self.forms.items():
            if self.chance.random() < new_share:
                forms.append(self.coin(word))
                spelling[word] = forms[-1]
            else:
                spelling[word] = self.chance.choice(forms)
        swapped = self.chance.sample(self.middling, int(len(self.middling) * SWAPPED_SHARE))
        return spelling | dict(zip(swapped, reversed(swapped)))


def date_of(number: int, size: int) -> int:
    return FIRST_DATE + number * YEARS * SECONDS_A_YEAR // size


def grow(data: Path, size: int) -> Iterator[tuple[int, bytes]]:
    """Endless messages with their dates; the first so many span twenty years."""
    chance = random.Random(1)
    mailboxes = [read_mailbox(path) for path in sorted(data.glob("mail/*.mbox.xz"))]
    placed = [(i / len(box), message) for box in mailboxes for i, message in enumerate(box)]
    messages = [message for _, message in sorted(placed)]
    vocabulary = Vocabulary(messages, chance)
    seeds = [make_seed(message, vocabulary.first) for message in messages]
    ends: dict[bytes, list[Template]] = defaultdict(list)
    for seed in seeds:
        ends[seed.keywords] += [seed.end] if seed.end else []

    for round_number in count():
        spelling = vocabulary.spell(round_number)
        threads: dict[bytes, list[bytes]] = {}
        for number, seed in enumerate(seeds, start=round_number * len(seeds)):
            date = date_of(number, size)
            own_id = b"<%x.%d@grown.invalid>" % (chance.getrandbits(48), number)
            head = b"X-Keywords: %s\nMessage-ID: %s\n" % (seed.keywords, own_id)
            head += b"Date: %s\n" % email.utils.formatdate(date).encode()
            earlier = threads.get(seed.topic, []) if seed.is_reply else []
            if earlier:
                head += b"In-Reply-To: %s\nReferences: %s\n" % (earlier[-1], b"\n ".join(earlier))
            threads[seed.topic] = earlier[:1] + earlier[1:][-8:] + [own_id]
            end = seed.end and (chance.choice(ends[seed.keywords]) if round_number else seed.end)
            yield date, head + seed.start.fill(spelling) + (end.fill(spelling) if end else b"")


def write_maildirs(top: Path, messages: Iterable[tuple[int, bytes]]) -> None:
    """A Maildir a year under Archive, whose names are no keywords, and an empty Inbox."""
    made = set()

    def maildir(name: str) -> str:
        if name not in made:
            made.add(name)
            for part in ("cur", "new", "tmp"):
                (top / name / part).mkdir(parents=True)
        return f"{top}/{name}"

    maildir("Inbox")
    for number, (date, message) in enumerate(messages):
        folder = maildir(f"Archive/{time.gmtime(date).tm_year}")
        with open(f"{folder}/cur/{date}.M{number:07}.grown:2,S", "wb", buffering=0) as file:
            file.write(message)


def mail_of_size(data: Path, size: int) -> Iterator[tuple[int, bytes]]:
    """Size 6,000 stands for the 6,046 SpamAssassin messages as they are."""
    if size == 6000:
        real = read_mailbox(data / "mail" / "spamassassin.mbox.xz")
        return ((FIRST_DATE, message) for message in real)
    return islice(grow(data, size), size)
