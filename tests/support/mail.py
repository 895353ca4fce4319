"""Invented mail for tests, and the three ways of laying it on disk."""

import datetime
import email.policy
import email.utils
import hashlib
import mimetypes
import re
from collections.abc import Iterable, Mapping, Sequence
from email.message import EmailMessage
from pathlib import Path


def message(
    subject: str = "Hello",
    body: str = "Some words.",
    *,
    sender: str = "Alice Martin <alice@example.org>",
    to: str = "Sam Okafor <sam@example.net>",
    date: str = "2024-05-03T08:15:00",
    keywords: Sequence[str] = (),
    message_id: str | None = None,
    reply_to: str | None = None,
    html: str | None = None,
    attachments: Mapping[str, bytes] | None = None,
    headers: Mapping[str, str] | None = None,
) -> bytes:
    """One message. The date is in UTC, and ids go without brackets; reply_to is the parent's id.

    The same arguments give the same message.
    """
    digest = hashlib.sha256(repr((subject, body, sender, to, date)).encode()).hexdigest()[:16]
    moment = datetime.datetime.fromisoformat(date).replace(tzinfo=datetime.timezone.utc)
    mail = EmailMessage(email.policy.default)
    mail["From"], mail["To"], mail["Subject"] = sender, to, subject
    mail["Date"] = email.utils.format_datetime(moment)
    mail["Message-ID"] = f"<{message_id or digest + '@example.org'}>"
    if reply_to:
        mail["In-Reply-To"] = mail["References"] = f"<{reply_to}>"
    if keywords:
        mail["X-Keywords"] = ", ".join(keywords) + ","
    for name, value in (headers or {}).items():
        mail[name] = value

    mail.set_content(body)
    if html is not None:
        mail.add_alternative(html, subtype="html")
    for name, content in (attachments or {}).items():
        main, sub = (mimetypes.guess_type(name)[0] or "application/octet-stream").split("/")
        mail.add_attachment(content, maintype=main, subtype=sub, filename=name)
    for number, part in enumerate(mail.walk()):
        if part.is_multipart():
            part.set_boundary(f"={digest}-{number}")
    return mail.as_bytes()


def series(
    count: int, subject: str, body: str, sender: str, keywords: Sequence[str] = ()
) -> list[bytes]:
    """Alike messages a day apart from the start of 2024, numbered from 1 in their subjects."""
    start = datetime.datetime(2024, 1, 1, 9)
    return [
        message(
            f"{subject} {day + 1}",
            body,
            sender=sender,
            date=(start + datetime.timedelta(days=day)).isoformat(),
            keywords=keywords,
        )
        for day in range(count)
    ]


def write_mbox(path: Path, messages: Iterable[bytes]) -> Path:
    """Adds the messages at the end of an mboxrd file, which it creates if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as mbox:
        for content in messages:
            mbox.write(b"From MAILER-DAEMON Mon Jan  1 00:00:00 2024\n")
            mbox.write(re.sub(rb"(?m)^(>*From )", rb">\1", content) + b"\n")
    return path


def write_maildir(path: Path, messages: Iterable[bytes], part: str = "cur") -> Path:
    """Delivers the messages to a Maildir, in order, after any that are there."""
    for name in ("cur", "new", "tmp"):
        (path / name).mkdir(parents=True, exist_ok=True)
    for number, content in enumerate(messages, start=len(list(path.glob("*/*")))):
        name = f"{1700000000 + number}.test" + (":2,S" if part == "cur" else "")
        (path / "tmp" / name).write_bytes(content)
        (path / "tmp" / name).rename(path / part / name)
    return path
