"""Drives espalier-cli, with an archive and a home that last for one test.

    from support.cli import CliCase
    from support.mail import message

    class Counting(CliCase):
        def test_a_keyword_is_counted(self):
            self.add(message("Hotel", keywords=["travel"]), message("Lunch"))
            self.assertEqual(self.count("keyword:travel"), 1)
"""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from support.mail import write_mbox

SOURCE_DIR = Path(__file__).resolve().parents[2]
BUILD_DIR = Path(os.environ.get("ESPALIER_BUILD_DIR", SOURCE_DIR / "_build")).resolve()
CLI = BUILD_DIR / "src" / "cli" / "espalier-cli"

# Seconds. Only a test that is about to fail waits this long, so it can suit the slowest machine.
PATIENCE = float(os.environ.get("ESPALIER_TEST_PATIENCE", "90"))

COMPLAINT = re.compile(r"-(WARNING|CRITICAL|ERROR) \*\*|Sanitizer|runtime error:")


def environment(home: Path) -> dict[str, str]:
    """The variables under which a program keeps to this home and dies of any warning."""
    suppressions = SOURCE_DIR / "tests" / "support" / "leaks.supp"
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not re.fullmatch(r"XDG_\w+_HOME|LANGUAGE", name)
    }
    return inherited | {
        "HOME": str(home),
        "ESPALIER_ARCHIVE": str(home / "test.espalier"),
        # The sanitizer's guess at the bounds of a loaded library's thread-local storage is now and
        # then wrong, and the leak check crashes on it.
        "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":intercept_tls_get_addr=0",
        "G_DEBUG": "fatal-warnings",
        "G_SLICE": "always-malloc",
        "LC_ALL": "C.UTF-8",
        "LSAN_OPTIONS": f"suppressions={suppressions}:print_suppressions=0",
        "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1",
        "TZ": "UTC",
    }


class CliCase(unittest.TestCase):
    """Has self.folder, an empty home and working directory; self.archive; and self.env."""

    maxDiff = None

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="espalier-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        self.env = environment(self.folder)
        self.archive = Path(self.env["ESPALIER_ARCHIVE"])

    def run_cli(
        self, *arguments: object, status: int | None = 0, stdin: str = ""
    ) -> subprocess.CompletedProcess[str]:
        """Runs a command that must exit with this status (any, with None) and without warnings."""
        done = subprocess.run(
            [CLI, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=self.folder,
            env=self.env,
            timeout=PATIENCE * 4,
            check=False,
        )
        story = f"espalier-cli {arguments} exited with {done.returncode}:\n{done.stderr}"
        unexpected = done.returncode < 0 if status is None else done.returncode != status
        if unexpected or COMPLAINT.search(done.stderr):
            self.fail(story)
        return done

    def cli(self, *arguments: object, status: int = 0, stdin: str = "") -> str:
        """What a command prints."""
        return self.run_cli(*arguments, status=status, stdin=stdin).stdout

    def fails(self, *arguments: object, status: int = 1) -> str:
        """What a command that must fail says on standard error."""
        return self.run_cli(*arguments, status=status).stderr

    def json(self, *arguments: object, status: int = 0) -> list[Any]:
        """The values that a command prints with --json."""
        end = arguments.index("--") if "--" in arguments else len(arguments)
        printed = self.cli(*arguments[:end], "--json", *arguments[end:], status=status)
        return [json.loads(line) for line in printed.split("\n") if line]

    def write(self, name: str, content: str | bytes) -> Path:
        """A file below the test's folder."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def add(self, *messages: bytes) -> Path:
        """Adds the messages as a new mbox, keywords and all, and returns its path."""
        path = self.folder / f"mail-{len(list(self.folder.glob('mail-*.mbox'))) + 1}.mbox"
        self.cli("add", write_mbox(path, messages))
        return path

    def count(self, query: str = "") -> int:
        return int(self.cli("count", "--", query))

    def titles(self, query: str = "") -> list[str]:
        """Newest first."""
        return [found["title"] for found in self.json("search", "--", query)]

    def item(self, query: str) -> Any:
        """What search says of the one object that answers the query."""
        found = self.json("search", "--", query)
        self.assertEqual(len(found), 1, f"answers to {query}")
        return found[0]
