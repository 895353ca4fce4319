"""Invented mail of an owner with clear habits, for tests of what is learned from them."""

import datetime
import random
from collections.abc import Sequence

from support.mail import message

TOPICS = {
    "receipts": ("orders@shop.example", "order invoice total paid parcel refund basket"),
    "choir": ("mira@choir.example", "rehearsal alto concert score tenor hymn chapel"),
    "garden": ("tom@allotment.example", "compost seeds hedge tomatoes shed pruning frost"),
}


def about(topic: str, number: int, keywords: Sequence[str]) -> bytes:
    """A message on one of the topics, with its number in its subject and in its date."""
    sender, vocabulary = TOPICS[topic]
    words = random.Random(number).sample(vocabulary.split(), 5)
    date = datetime.datetime(2024, 1, 1, 9) + datetime.timedelta(days=number)
    return message(
        f"{words[0].title()} {words[1]} {number}",
        " ".join(words),
        sender=sender,
        date=date.isoformat(),
        keywords=keywords,
    )


def habits(count: int) -> list[bytes]:
    """The topics in turn, each message with its topic as its keyword. The first has the number 1."""
    topics = list(TOPICS)
    return [about(topics[i % 3], i + 1, [topics[i % 3]]) for i in range(count)]
