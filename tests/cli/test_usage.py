"""The command line in the hands of someone new to it."""

import stat

from support.cli import CliCase
from support.mail import message


class NoArchive(CliCase):
    def test_reading_answers_as_an_empty_one_and_makes_nothing(self):
        self.env["TMPDIR"] = str(self.folder)
        done = self.run_cli("--archive", "no/such.espalier", "count")
        self.assertEqual(done.stdout, "0\n")
        self.assertIn("no archive at no/such.espalier", done.stderr)
        for command in ("search", "keyword list", "rule list", "source list", "words", "dump"):
            self.assertEqual(self.json(*command.split()), [])
        for command in ("sync", "check", "lattice", "evaluate", "tag --add a *"):
            self.cli(*command.split())
        self.fails("show", 1)
        self.assertIn("No such file", self.fails("recover"))
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_what_can_be_said_before_any_mail_is_kept(self):
        for command in ("rule add hotel --add travel", "pin hotel", "words --hide hotel"):
            self.env["ESPALIER_ARCHIVE"] = str(self.folder / command.split()[0])
            self.cli(*command.split())
            self.assertIn("hotel", self.cli("dump"))


class Options(CliCase):
    def test_the_archive_needs_a_name(self):
        for arguments in (["--archive"], ["--archive=", "count"], ["--archive", "", "count"]):
            self.assertIn("--archive needs", self.fails(*arguments, status=2))

    def test_an_option_on_the_wrong_side_of_the_command(self):
        self.assertIn("goes before", self.fails("count", "--archive", "other", status=2))
        self.assertIn("--json cannot stand before", self.fails("--json", "count", status=2))

    def test_an_option_is_not_taken_for_a_value(self):
        self.add(message())
        self.assertIn("--add needs a value", self.fails("tag", "--add", "--done", "*", status=2))
        self.cli("tag", "--add=--done", "--add", "--odd", "*")
        self.assertEqual(self.item("*")["keywords"], ["--done", "--odd"])

    def test_help_for_one_command(self):
        for command in (["add"], ["rule"], ["rule", "add"]):
            self.assertEqual(self.cli("help", *command), self.cli(*command, "--help"))

    def test_a_keyword_is_not_merged_into_itself(self):
        self.add(message(keywords=["a"]))
        self.assertIn("itself", self.fails("keyword", "merge", "a", "A", status=2))

    def test_a_plot_is_private(self):
        self.add(message(keywords=["a"]))
        self.cli("evaluate", "--plot", "curves.svg")
        self.assertEqual(stat.S_IMODE((self.folder / "curves.svg").stat().st_mode), 0o600)
