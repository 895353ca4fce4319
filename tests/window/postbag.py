"""A small mailbox with two clear habits, and the look-ups that tests of the window share."""

from support.accessible import Widget
from support.mail import message, series
from support.window import Window

SHOP = "Fernhill Nursery <shop@fernhill.example>"
CHOIR = "Ines Carvalho <ines@choir.example>"
ORDER = "Thank you for your order of bulbs. This is your receipt, paid by card."
REHEARSAL = "We sing on Thursday in the chapel. Bring the blue score and a pencil."


def filed_mail() -> list[bytes]:
    """Eight receipts and eight messages of a choir, from January 2024, each with its keyword."""
    return series(8, "Order receipt", ORDER, SHOP, ["receipts"]) + series(
        8, "Rehearsal notes", REHEARSAL, CHOIR, ["choir"]
    )


def receipt(name: str, day: int = 1) -> bytes:
    return message(f"Order receipt {name}", ORDER, sender=SHOP, date=f"2024-03-{day:02}T10:00:00")


def rehearsal(name: str, day: int = 1) -> bytes:
    date = f"2024-03-{day:02}T10:00:00"
    return message(f"Rehearsal notes {name}", REHEARSAL, sender=CHOIR, date=date)


def row(window: Window, name: str) -> Widget:
    return window.find("list item", name, window.find("list", "Items"))


def place(window: Window, name: str) -> Widget:
    return window.find("list item", name, window.find("list", "Sidebar"))


def wait_label(window: Window, text: str) -> None:
    """Waits for a label that says exactly this."""
    window.wait(lambda: text in window.names("label"), f"the label {text!r}")


def search(window: Window, query: str) -> None:
    window.key("ctrl+f")
    window.type(query)
    window.key("Return")
