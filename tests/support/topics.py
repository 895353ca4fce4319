"""Invented mail on three subjects, with the quotes, signatures and footers that real mail has."""

import random

from support.mail import message

TOPICS = {
    "hotel": "Lisbon Porto balcony breakfast booking reception luggage",
    "invoice": "amount ledger payment overdue receipt audit refund",
    "orchard": "pears pruning blossom grafting harvest trellis compost",
}
SIZES = {"hotel": 24, "invoice": 18, "orchard": 12}

ENDING = """

Kind regards,
Ada Quill
Zephyrcorp

This message is confidential. If you are not the intended recipient, delete it.
"""
QUOTE = "\nOn 3 May 2024 at 10:15, Ben Oak wrote:\n> The xylophone is in the cellar.\n"


def about(topic: str, count: int, words: str | None = None) -> list[bytes]:
    chance = random.Random(topic)
    pool = (words or TOPICS[topic]).split()
    return [
        message(
            f"The {topic} {number}",
            f"Hello, as for the {topic}: " + " and ".join(chance.sample(pool, 3)) + "."
            + (ENDING if number % 2 else "")
            + (QUOTE if number % 3 == 0 else ""),
        )
        for number in range(count)
    ]


def mailbox() -> list[bytes]:
    return [mail for topic, count in SIZES.items() for mail in about(topic, count)]


ESSAY = """Training pear trees

A pear tree is trained on a trellis. The trellis faces south, and its wires are tight.
Summer pruning keeps the pear tree flat. Without summer pruning, shoots shade the fruit.
Tie young shoots to the wires of the trellis. Old pear trees need less.
"""

ARABIC_ESSAY = """تحتاج الأشجار إلى الماء. تقليم الأَشْجَار في الشتاء مفيد.
تنمو الاشجـــار في البستان. وفي البستان ثمار.
"""
