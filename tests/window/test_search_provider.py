"""The search provider, called over D-Bus as GNOME Shell calls it."""

import configparser

from gi.repository import Gio, GLib
from support.cli import PATIENCE, SOURCE_DIR
from support.mail import message
from support.window import WindowCase

DECLARED = configparser.ConfigParser()
DECLARED.read(SOURCE_DIR / "data/io.github.espalier.Espalier.search-provider.ini")
PROVIDER = DECLARED["Shell Search Provider"]


def call(method, signature, *arguments):
    answer = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        PROVIDER["BusName"],
        PROVIDER["ObjectPath"],
        "org.gnome.Shell.SearchProvider2",
        method,
        GLib.Variant(f"({signature})", arguments),
        None,
        Gio.DBusCallFlags.NO_AUTO_START,
        int(PATIENCE * 1000),
    )
    return next(iter(answer.unpack()), None)


def search(*terms):
    return call("GetInitialResultSet", "as", terms)


def is_serving():
    try:
        return search() == []
    except GLib.Error:
        return False


class SearchProvider(WindowCase):
    def serve(self):
        """Starts the program as the bus does, with no window."""
        window = self.launch("--gapplication-service", shown=False)
        window.wait(is_serving, "the provider")
        return window

    def add_mail(self):
        self.add(
            message("Lisbon hotel", "Two nights by the river.", date="2024-05-03T08:00:00"),
            message("Hotel in <Skye> & more", "A week of otters.", date="2024-06-01T08:00:00"),
            message("Lunch", "Soup."),
        )

    def test_terms_are_starts_of_words_and_results_are_newest_first(self):
        self.add_mail()
        window = self.serve()
        self.assertEqual(search("HOT"), ["2", "1"])
        self.assertEqual(call("GetSubsearchResultSet", "asas", ["2", "1"], ["hot", "riv"]), ["1"])
        self.assertEqual(search("zebra"), [])
        self.assertEqual(search('("lisb'), ["1"])
        self.assertEqual(window.surfaces(), [])

    def test_every_result_is_described_even_one_that_is_gone(self):
        self.add_mail()
        self.serve()
        known, gone = call("GetResultMetas", "as", ["2", "99"])
        self.assertEqual((known["id"], known["name"]), ("2", "Hotel in <Skye> & more"))
        self.assertIn("Alice Martin", known["description"])
        self.assertEqual(gone["id"], "99")

    def test_a_search_creates_no_archive(self):
        self.serve()
        self.assertEqual(search("hotel"), [])
        self.assertFalse(self.archive.exists())

    def test_activating_a_result_shows_it(self):
        self.add_mail()
        window = self.serve()
        call("ActivateResult", "sasu", "1", ["hot"], 0)
        window.wait_for_window()
        window.wait(lambda: "Two nights by the river." in window.texts(), "the message")

    def test_launching_the_search_lists_its_answers(self):
        self.add_mail()
        window = self.serve()
        call("LaunchSearch", "asu", ["hot"], 0)
        window.wait_for_window()
        window.find("list item", "Lisbon hotel")
        window.wait_gone("list item", "Lunch")
