"""The manual's commands. Each page starts from the sample, and its examples run in order.

A line of a code block that calls espalier-cli is an example, unless it has a placeholder in
capitals: then it is a synopsis, and --help must know its command and options. What follows a line
that starts with "$ " must be what it prints, with "…" for anything.
"""

import re
import shlex
import subprocess

from support.cli import CLI, COMPLAINT, PATIENCE, SOURCE_DIR, CliCase
from support.mail import message, write_maildir, write_mbox

PAGES = [*SOURCE_DIR.glob("README.md"), *sorted(SOURCE_DIR.glob("docs/*.md"))]
PLACEHOLDER = re.compile(r"\[--|(?<![\w$])(?!OR\b|AND\b|NOT\b)[A-Z]+\b")


def calls_in(page):
    """Each call, with what it should print or None."""
    for block in re.findall(r"(?ms)^```\w*\n(.*?)^```", page.read_text()):
        for part in re.split(r"(?m)^(?=\$ |espalier-cli )", block):
            found = re.match(r"(?s)(\$ )?(espalier-cli .*?(?<!\\))\n(.*)", part)
            if found:
                yield found[2], found[3] if found[1] else None


def is_synopsis(call):
    return PLACEHOLDER.search(re.sub(r"""'[^']*'|"[^"]*"| #.*""", "", call))


class Manual(CliCase):
    def commands(self):
        return re.findall(r"(?m)^  ([a-z]+(?: [a-z-]+)?) +[A-Z]", self.cli("--help"))

    def check_synopsis(self, call):
        call = re.sub(r"\[?--archive \S+ ", "", call.partition(" #")[0])
        if "COMMAND" not in call:
            (command,) = (
                name for name in self.commands() if f"{call} ".startswith(f"espalier-cli {name} ")
            )
            known = self.cli(*command.split(), "--help")
            for option in re.findall(r"--[a-z-]+", call):
                self.assertRegex(known, option + r"\b")

    def make_what_is_added(self, call):
        words = shlex.split(call, comments=True)
        for name in words[2:] if words[1] == "add" else []:
            path = self.folder / name.removeprefix("~/")
            if not name.startswith("-") and path.is_relative_to(self.folder) and not path.exists():
                (write_mbox if path.suffix else write_maildir)(path, [message(name)])

    def check_example(self, call, expected):
        self.make_what_is_added(call)
        done = subprocess.run(
            ["bash", "-c", call],
            cwd=self.folder,
            env=self.env | {"PATH": f"{CLI.parent}:{self.env['PATH']}"},
            input="",
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE * 4,
        )
        self.assertEqual(done.returncode, 0, f"{call}\n{done.stderr}")
        self.assertNotRegex(done.stderr, COMPLAINT)
        if expected:
            pattern = ".*".join(map(re.escape, expected.strip().split("…")))
            self.assertRegex(done.stdout.strip(), f"(?s)^{pattern}$")

    def check_page(self, page):
        self.cli("sample")
        self.env["ESPALIER_ARCHIVE"] = str(next(self.folder.glob("**/sample.espalier")))
        for call, expected in calls_in(page):
            with self.subTest(call):
                if is_synopsis(call):
                    self.check_synopsis(call)
                else:
                    self.check_example(call, expected)

    def test_the_page_on_the_command_line_names_every_command(self):
        page = (SOURCE_DIR / "docs/command-line.md").read_text()
        self.assertIn("keyword list", self.commands())
        self.assertEqual([name for name in self.commands() if f"`{name}" not in page], [])

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target in re.findall(r"\]\(([^):#]+)[)#]", page.read_text()):
                with self.subTest():
                    self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")


for each in PAGES:
    if any(calls_in(each)):
        setattr(
            Manual, f"test_examples_of_{each.stem}", lambda self, page=each: self.check_page(page)
        )
