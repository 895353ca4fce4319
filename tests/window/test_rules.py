"""Making and managing rules, a keyword's page, and the paper's view of one item."""

from support.habits import about, habits
from support.mail import message
from support.window import WindowCase

SHOP = "orders@shop.example"


class Rules(WindowCase):
    def setUp(self):
        super().setUp()
        self.add(*habits(18), about("receipts", 40, []))

    def rules(self):
        return self.json("rule", "list")

    def open_rules(self):
        window = self.launch()
        window.click(window.find("label", "Rules"))
        return window

    def test_a_reason_becomes_a_rule_with_a_preview_that_follows_the_keys(self):
        title = self.item("id:19")["title"]
        window = self.launch()
        window.click(window.find("list item", title))
        window.click(window.find("push button", "Make Rule"))
        window.find("label", "Agrees with 6 of the 6")

        window.key("ctrl+a")
        window.type("from:shop OR from:mira (")
        window.wait_gone("label", "Agrees with")
        self.assertNotIn("sensitive", window.find("push button", "Add Rule").states)
        window.key("BackSpace")
        window.find("label", "Agrees with 6 of the 12")
        window.find("label", "Exceptions")

        window.key("ctrl+a")
        window.type("from:shop")
        window.find("label", "Matches 7 items")
        window.click(window.find("label", "Also apply to 1 old item"))
        window.click(window.find("push button", "Add Rule"))
        window.wait(lambda: self.titles("rule:1") == [title], "the rule to be applied")
        self.assertEqual([(r["query"], r["add"]) for r in self.rules()], [("from:shop", ["receipts"])])

    def test_the_editor_completes_the_last_of_several_keywords(self):
        window = self.launch()
        window.click(window.find("list item", self.item("id:19")["title"]))
        window.click(window.find("push button", "Make Rule"))
        window.find("label", "Agrees with 6 of the 6")
        window.click(window.find("label", "Add these keywords"))
        window.key("End")
        window.type(", gar")
        window.find("list item", "garden, 6")
        window.key("Tab")
        window.wait_gone("list", "Completions")
        window.click(window.find("push button", "Add Rule"))
        window.wait(self.rules, "the rule")
        self.assertCountEqual(self.rules()[0]["add"], ["receipts", "garden"])

    def test_proposals_are_accepted_or_dismissed(self):
        window = self.open_rules()
        row = window.find("list item", f"Add “receipts” if from {SHOP}")
        window.click(window.find("push button", "Accept", within=row))
        window.wait(lambda: [rule["add"] for rule in self.rules()] == [["receipts"]], "the rule")
        self.assertEqual(self.count("rule:1"), 0)

        window.find(None, "Run on New Items")
        row = window.find("list item", "Add “choir”")
        window.click(window.find("push button", "Do Not Propose", within=row))
        proposed = lambda: [rule["add"] for rule in self.json("rule", "suggest")]
        window.wait(lambda: proposed() == [["garden"]], "one proposal to be left")

    def test_a_corrected_rule_says_so_and_can_be_switched_off_and_taken_back(self):
        self.cli("rule", "add", f"from:{SHOP}", "--add", "R&D <lab>", "--apply")
        self.cli("tag", "--remove", "R&D <lab>", "id:1..7")
        window = self.open_rules()
        window.find("label", "Add “R&D <lab>” if")
        window.find("label", "You have corrected it 3 times")

        window.click(window.find(None, "Run on New Items"))
        window.wait(lambda: not self.rules()[0]["enabled"], "the rule to be off")
        self.assertEqual(self.count("rule:1"), 4)

        window.restart()
        window.click(window.find("label", "Rules"))
        window.click(window.find(None, "More for This Rule"))
        window.click(window.find("menu item", "Take Back What It Did"))
        window.wait(lambda: self.count("rule:1") == 0, "its keywords to go")
        window.click(window.find("push button", "Undo"))
        window.wait(lambda: self.count("rule:1") == 4, "its keywords to come back")

    def test_a_keywords_page_says_what_it_means_and_can_silence_it(self):
        self.cli("rule", "add", f"from:{SHOP}", "--add", "receipts", "--apply")
        window = self.launch()
        window.right_click(window.find("label", "receipts"))
        window.click(window.find("menu item", "About This Keyword"))
        window.find("label", "Imported from")
        window.find("label", f"Set by the rule for from {SHOP}")
        row = window.wait(
            lambda: [r for r in window.find_all("list item") if r.name == f"from {SHOP}"], "a meaning"
        )[0]
        self.assertIn("6 items", window.texts(row))

        self.cli("rule", "remove", 1)
        window.wait_gone("label", "Set by the rule")
        self.assertEqual(self.json("suggest", 19)[0]["keyword"], "receipts")
        window.click(window.find("label", "Suggest This Keyword"))
        window.wait(lambda: self.json("suggest", 19) == [], "the keyword to fall silent")

    def test_the_closest_groups_unfold(self):
        self.add(message("Zeppelin", sender=SHOP, date="2025-01-01T09:00:00"))
        window = self.launch()
        window.click(window.find("list item", "Zeppelin"))
        window.click(window.find("label", "Closest Groups"))
        window.find("label", "New in this item: subject has “zeppelin”")
        window.find("label", "6 items, all with receipts")
