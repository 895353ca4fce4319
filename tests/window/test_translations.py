"""The translations reach both programs, and the Arabic window is mirrored."""

from support.mail import message
from support.window import WindowCase


class Translations(WindowCase):
    def test_the_command_line_speaks_each_language(self):
        for locale, said in (("fr_FR", "rien à annuler"), ("de_DE", "nichts"), ("ar_EG", "لا شيء")):
            self.env["LC_ALL"] = f"{locale}.UTF-8"
            self.assertIn(said, self.fails("undo"))

    def test_json_is_the_same_in_any_locale(self):
        self.cli("sample")
        plain = self.cli("sample", "--json")
        self.env["LC_ALL"] = "de_DE.UTF-8"
        self.assertEqual(self.cli("sample", "--json"), plain)

    def test_in_arabic_the_sidebar_is_on_the_right(self):
        self.add(message("Lisbon hotel"))
        window = self.launch(LC_ALL="ar_EG.UTF-8")
        sidebar, row = window.find("label", "كل العناصر"), window.find("list item", "Lisbon hotel")
        self.assertGreater(window.locate(sidebar)[0], window.locate(row)[0])
