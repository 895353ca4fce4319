"""Bash completion and the man pages, which both follow espalier-cli --help."""

import subprocess

from support.cli import BUILD_DIR, CLI, SOURCE_DIR, CliCase
from support.mail import message

SCRIPT = """
source /usr/share/bash-completion/bash_completion
source "$1"
shift
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"
COMP_POINT=${#COMP_LINE}
_espalier_cli
printf '%s\\n' "${COMPREPLY[@]}"
"""


class Completion(CliCase):
    def offers(self, *words):
        """What Tab offers at the end of the last word."""
        command = ["bash", "-c", SCRIPT, "-", SOURCE_DIR / "data/espalier-cli.bash", CLI, *words]
        done = subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True
        )
        return sorted(filter(None, done.stdout.splitlines()))

    def test_commands_of_one_word_and_of_two(self):
        self.assertEqual(self.offers("sy"), ["sync"])
        self.assertEqual(self.offers("keyw"), ["keyword"])
        self.assertEqual(self.offers("keyword", "re"), ["rename"])

    def test_options_are_those_of_the_command(self):
        self.assertEqual(self.offers("tag", "--re"), ["--reject", "--remove", "--review"])
        self.assertEqual(self.offers("source", "remove", "--y"), ["--yes"])

    def test_keywords_come_from_the_named_archive_and_stay_text(self):
        self.add(message(keywords=["tax return", "tax$(touch x)", "travel"]))
        self.env["ESPALIER_ARCHIVE"] = str(self.folder / "other.espalier")
        named = ["--archive", str(self.archive)]
        self.assertEqual(
            self.offers(*named, "tag", "--add", "ta"), [r"tax\ return", r"tax\$\(touch\ x\)"]
        )
        self.assertEqual(self.offers(*named, "keyword", "delete", "tr"), ["travel"])
        self.assertEqual(self.offers(*named, "search", "keyword"), ["keyword:travel"])
        self.assertFalse((self.folder / "x").exists())

    def test_paths(self):
        self.write("letters.mbox", "")
        self.assertEqual(self.offers("add", "let"), ["letters.mbox"])
        self.assertEqual(self.offers("--archive", "let"), ["letters.mbox"])


class ManPages(CliCase):
    def render(self, path):
        command = ["man", "--warnings", "--local-file", path]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, check=True)
        self.assertEqual(done.stderr, "")
        return done.stdout

    def test_the_command_line_has_its_commands_and_options(self):
        page = self.render(BUILD_DIR / "data/espalier-cli.1")
        self.assertIn("keyword rename OLD NEW", page)
        self.assertIn("--no-labels", page)

    def test_the_window(self):
        self.assertIn("--archive", self.render(SOURCE_DIR / "data/espalier.1"))
