"""The Consistency and Learning pages."""

from support.habits import about, habits
from support.window import WindowCase


class Consistency(WindowCase):
    def open_page(self, title):
        window = self.launch()
        window.click(window.find("label", title))
        return window

    def test_findings_are_fixed_or_dismissed_for_good(self):
        self.add(*habits(60), about("garden", 61, ["receipts"]), about("choir", 62, []))
        self.cli("tag", "--done", "id:62")
        window = self.open_page("Consistency")

        window.find("label", "“receipts” looks wrong; “garden” fits better")
        window.click(window.find("push button", "Change"))
        window.wait(lambda: self.item("id:61")["keywords"] == ["garden"], "the change")

        window.find("label", "“choir” looks forgotten")
        window.click(window.find("push button", "It Is Right as It Is"))
        window.find("label", "Nothing Looks Amiss")
        window.wait(lambda: self.json("audit") == [], "the finding to be dismissed")
        self.assertEqual(self.item("id:62")["keywords"], [])

    def test_twins_are_merged(self):
        self.add(*habits(60), about("receipts", 61, ["Receipt"]))
        window = self.open_page("Consistency")
        window.find("label", "“Receipt” and “receipts”")
        window.click(window.find("push button", "Merge"))
        window.wait(lambda: self.count("keyword:receipts") == 21, "the merge")

    def test_the_curves_come_once_there_is_enough_to_learn_from(self):
        self.add(*habits(3))
        window = self.open_page("Learning")
        window.find("label", "Too Early to Tell")

        self.add(*habits(90))
        window.find("label", "Your 90 reviewed items")
        window.find("label", "Automatic 83%")
        window.click(window.find("label", "Last 50"))
        window.find("label", "Automatic 100%")
