"""Rules: making them, what they may and may not do, and being offered some."""

from support.cli import CliCase
from support.mail import message, series, write_mbox

SHOP = "orders@shop.example"


class RuleCase(CliCase):
    def arrive(self, *messages):
        write_mbox(self.inbox, messages)
        self.cli("sync")

    def rule(self):
        (rule,) = self.json("rule", "list")
        return rule


class Running(RuleCase):
    def setUp(self):
        super().setUp()
        self.inbox = self.add(*series(4, "Order", "Thank you.", SHOP), message("Lunch"))
        self.cli("rule", "add", f"from:{SHOP}", "--add", "receipts", "--reject", "spam")

    def test_it_runs_on_arrival_and_not_on_old_items(self):
        self.arrive(message("Order shipped", sender=SHOP), message("Dinner"))
        self.assertEqual(self.titles("keyword:receipts rejected:spam"), ["Order shipped"])
        self.assertEqual(self.titles("rule:1"), ["Order shipped"])

    def test_it_runs_on_a_new_source_but_yields_to_its_labels(self):
        self.add(message("Bargain", sender=SHOP, keywords=["spam"]))
        self.assertCountEqual(self.item("subject:bargain")["keywords"], ["receipts", "spam"])

    def test_what_it_sets_is_no_evidence_until_confirmed(self):
        self.arrive(message("Order shipped", sender=SHOP))
        self.assertEqual((self.count("is:described"), self.count("is:new")), (0, 1))
        self.cli("tag", "--add", "receipts", "rule:1")
        self.assertEqual(self.count("is:described"), 1)

    def test_marking_done_confirms_what_it_set(self):
        self.arrive(*series(3, "Shipped", "On its way.", SHOP))
        self.cli("tag", "--done", "--remove", "receipts", "subject:shipped subject:1")
        self.cli("tag", "--done", "subject:shipped subject:2")
        self.assertEqual(self.titles("rule:1"), ["Shipped 3"])
        self.assertEqual(self.titles("keyword:receipts rejected:spam -rule:1"), ["Shipped 2"])
        self.assertEqual([one["support"] for one in self.json("hypotheses", "receipts")], [1])
        self.cli("undo")
        self.assertEqual(self.titles("rule:1"), ["Shipped 3", "Shipped 2"])

    def test_an_item_that_carries_its_keyword_is_no_exception(self):
        self.arrive(message("Order shipped", sender=SHOP))
        self.cli("tag", "--add", "gifts", "subject:shipped OR id:1")
        (preview,) = self.json("rule", "preview", f"from:{SHOP}", "--add", "receipts")
        self.assertEqual((preview["matches"], preview["agree"], preview["exceptions"]), (2, 1, [1]))

    def test_an_item_shows_where_its_keywords_came_from(self):
        self.add(message("Gift", sender=SHOP, keywords=["birthday"]))
        self.cli("tag", "--add", "family", "id:6")
        self.assertCountEqual(
            self.json("show", 6)[0]["origins"],
            [
                {"keyword": "birthday", "import": 2},
                {"keyword": "family"},
                {"keyword": "receipts", "rule": 1},
                {"keyword": "spam", "rule": 1},
            ],
        )
        self.assertIn("family, receipts (rule 1)", self.cli("show", 6))

    def test_applying_never_overrides_the_owner(self):
        self.cli("tag", "--reject", "receipts", "id:1")
        self.cli("tag", "--add", "spam/shops", "id:2")
        self.cli("rule", "apply", 1)
        self.cli("tag", "--remove", "receipts", "id:3")
        self.assertEqual(self.json("rule", "apply"), [{"changed": 0}])
        self.assertEqual(self.titles("keyword:receipts"), ["Order 4", "Order 2"])
        self.assertEqual(self.titles("keyword:spam"), ["Order 2"])

    def test_a_rule_that_is_off_does_nothing(self):
        self.cli("rule", "off", 1)
        self.arrive(message("Order shipped", sender=SHOP))
        self.cli("rule", "apply")
        self.assertEqual(self.count("keyword:receipts"), 0)
        self.cli("rule", "on", 1)
        self.arrive(message("Order lost", sender=SHOP))
        self.assertEqual(self.titles("keyword:receipts"), ["Order lost"])

    def test_taking_back_spares_what_the_owner_confirmed_and_can_be_undone(self):
        self.cli("rule", "apply")
        self.cli("tag", "--add", "receipts", "id:1")
        self.cli("rule", "take-back", 1)
        self.assertEqual(self.titles("keyword:receipts OR rejected:spam"), ["Order 1"])
        self.assertFalse(self.rule()["enabled"])
        self.cli("undo")
        self.assertEqual(self.count("keyword:receipts"), 4)
        self.assertTrue(self.rule()["enabled"])

    def test_removing_takes_back_unless_told_to_keep(self):
        self.cli("rule", "apply")
        self.cli("rule", "remove", 1)
        self.assertEqual((self.json("rule", "list"), self.count("keyword:receipts")), ([], 0))
        self.cli("undo")
        self.cli("rule", "remove", 1, "--keep")
        self.assertEqual((self.json("rule", "list"), self.count("keyword:receipts")), ([], 4))

    def test_what_an_undone_rule_set_on_arrival_can_be_taken_back(self):
        self.arrive(message("Order shipped", sender=SHOP))
        self.cli("undo")
        self.assertEqual((self.json("rule", "list"), self.count("keyword:receipts")), ([], 1))
        self.cli("rule", "take-back", 1)
        self.assertEqual((self.json("rule", "list"), self.count("keyword:receipts")), ([], 0))
        self.assertIn("no rule 2", self.fails("rule", "take-back", 2))

    def test_a_number_is_never_used_again(self):
        add = lambda: self.json("rule", "add", "lunch", "--add", "food")[0]["id"]
        self.cli("rule", "remove", 1)
        self.assertEqual(add(), 2)
        self.cli("undo")
        self.assertEqual(add(), 3)

    def test_it_says_when_it_keeps_being_corrected(self):
        self.cli("rule", "apply")
        self.cli("tag", "--remove", "receipts", "id:1..2")
        self.assertFalse(self.rule()["doubtful"])
        self.cli("tag", "--reject", "receipts", "id:3")
        self.assertEqual((self.rule()["corrected"], self.rule()["doubtful"]), (3, True))
        self.assertIn("corrected this rule 3 times", self.cli("rule", "list"))

    def test_it_follows_a_renamed_merged_or_deleted_keyword(self):
        self.cli("tag", "--add", "receipts/paper", "--add", "money", "id:5")
        self.cli("rule", "add", "keyword:receipts/paper", "--add", "receipts/filed")
        self.cli("keyword", "rename", "receipts", "bills")
        self.cli("keyword", "merge", "bills", "money")
        self.assertEqual(
            [(rule["query"], rule["add"]) for rule in self.json("rule", "list")][1],
            ("keyword:money/paper", ["money/filed"]),
        )
        self.cli("keyword", "delete", "money")
        self.assertEqual((self.rule()["add"], self.rule()["reject"]), ([], ["spam"]))

    def test_the_preview_counts_and_lists_exceptions(self):
        self.cli("tag", "--add", "bills", "id:1..2")
        self.cli("tag", "--reject", "bills", "id:3")
        (preview,) = self.json("rule", "preview", "subject:order", "--add", "bills")
        self.assertEqual(
            [preview[name] for name in ("answers", "matches", "agree", "exceptions", "pending")],
            [4, 3, 2, [3], 1],
        )
        self.assertEqual(len(self.json("rule", "list")), 1)

    def test_senseless_rules_are_refused(self):
        self.assertIn("keyword", self.fails("rule", "add", "lunch", status=2))
        self.assertIn("empty", self.fails("rule", "add", " ", "--add", "a", status=2))
        self.fails("rule", "add", "(lunch", "--add", "a", status=2)
        self.assertIn("both", self.fails("rule", "add", "x", "--add=a/b", "--reject=a", status=2))
        self.assertIn("7", self.fails("rule", "remove", 7))


class Proposing(RuleCase):
    def proposed(self):
        return [
            (rule["query"].replace('"', "").replace("=", ":"), rule["add"], rule["reject"])
            for rule in self.json("rule", "suggest")
        ]

    def test_a_habit_is_proposed_with_true_counts_until_it_is_a_rule(self):
        self.add(
            *series(8, "Order", "Thank you.", SHOP, ["receipts"]),
            *series(4, "Hello", "Hi.", "omar@home.example", ["friends"]),
            *series(4, "Minutes", "Read.", "nadia@uni.example", ["work"]),
        )
        (rule,) = self.json("rule", "suggest")
        self.assertEqual(self.proposed(), [(f"from:{SHOP}", ["receipts"], [])])
        self.assertEqual((rule["id"], rule["matches"], rule["agree"]), (None, 8, 8))
        self.assertEqual(self.count("rule:1"), 0)
        self.cli("rule", "add", rule["query"], "--add", "receipts")
        self.assertEqual(self.proposed(), [])

    def test_a_muted_keyword_is_neither_proposed_nor_suggested(self):
        self.add(
            *series(8, "Order", "Thank you.", SHOP, ["receipts"]),
            *series(8, "Hello", "Hi.", "omar@home.example", ["friends"]),
            message("Order again", "Thank you.", sender=SHOP),
        )

        def offered():
            lines = self.json("suggest", 17) + self.json("suggest", 17, "--published")
            proposed = [add[0] for _, add, _ in self.proposed()]
            return sorted([line["keyword"] for line in lines] + proposed)

        self.cli("keyword", "mute", "Receipts")
        self.assertEqual(offered(), ["friends"])
        self.cli("keyword", "rename", "receipts", "bills")
        self.assertEqual([one["muted"] for one in self.json("keyword", "list")], [True, False])
        self.cli("keyword", "unmute", "bills")
        self.assertEqual(offered(), ["bills"] * 3 + ["friends"])
        self.cli("undo")
        self.assertEqual(offered(), ["friends"])
        self.assertIn("no keyword", self.fails("keyword", "mute", "receipts"))

    def test_repeated_rejections_are_proposed_too(self):
        self.add(
            *series(7, "Order", "Thank you.", SHOP),
            *series(4, "Prize", "Claim.", "win@lotto.example", ["spam"]),
            *series(4, "Pills", "Buy.", "doc@pills.example", ["spam"]),
        )
        self.cli("tag", "--reject", "spam", f"from:{SHOP}")
        self.assertEqual(self.proposed(), [(f"from:{SHOP}", [], ["spam"])])

    def test_nothing_is_proved_by_a_lone_keyword_or_a_mixed_sender(self):
        self.add(*series(12, "Order", "Thank you.", SHOP, ["receipts"]))
        self.assertEqual(self.proposed(), [])
        self.add(*series(12, "Order", "On its way.", SHOP, ["parcels"]))
        self.assertEqual(self.proposed(), [])
