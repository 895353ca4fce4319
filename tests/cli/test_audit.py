"""Consistency, and the learning curves."""

import xml.etree.ElementTree as ElementTree

from support.cli import CliCase
from support.habits import about, habits


class Audit(CliCase):
    def setUp(self):
        super().setUp()
        self.add(*habits(60))

    def findings(self, *options):
        return [
            (found["id"], found["problem"], found["keyword"], found["other"])
            for found in self.json("audit", *options)
        ]

    def test_a_consistent_archive_has_no_findings(self):
        self.assertEqual(self.findings(), [])

    def test_a_misfiled_item_is_one_finding(self):
        self.cli("tag", "--remove", "receipts", "--add", "choir", "id:31")
        self.add(about("garden", 61, ["receipts"]))
        self.assertCountEqual(
            self.findings(), [(31, "wrong", "choir", None), (61, "wrong", "receipts", "garden")]
        )
        self.assertIn("“garden” fits better", self.cli("audit"))
        self.assertEqual(len(self.findings("--limit", 1)), 1)

    def test_a_forgotten_keyword_is_found_until_it_is_rejected(self):
        self.add(about("garden", 61, []))
        self.assertEqual(self.findings(), [])
        self.cli("tag", "--done", "id:61")
        self.assertEqual(self.findings(), [(61, "forgotten", "garden", None)])
        self.cli("tag", "--reject", "garden", "id:61")
        self.assertEqual(self.findings(), [])

    def test_keywords_given_at_whim_mean_the_same(self):
        some = " OR ".join(f"id:{number}" for number in range(2, 50, 6))
        self.cli("tag", "--remove", "choir", "--add", "singing", some)
        self.assertIn((None, "same", "singing", "choir"), self.findings())

    def test_keywords_given_together_mean_the_same_unless_one_is_nested_in_the_other(self):
        self.cli("tag", "--add", "music", "keyword:choir")
        self.cli("tag", "--add", "garden/plot", "keyword:garden")
        self.assertEqual(self.findings(), [(None, "same", "music", "choir")])

    def test_two_forms_of_a_name_mean_the_same(self):
        self.add(about("receipts", 61, ["Receipt"]))
        self.assertIn((None, "same", "Receipt", "receipts"), self.findings())

    def test_a_sample_is_declared(self):
        self.assertIn("10 of 60", self.run_cli("audit", "--sample", 10).stderr)


class Curves(CliCase):
    def curves(self):
        lines = ElementTree.parse(self.folder / "curves.svg").findall(".//{*}polyline")
        return [
            [1 - float(point.split(",")[1]) / 200 for point in line.get("points").split()]
            for line in lines
        ]

    def test_rules_take_over_from_suggestions(self):
        self.add(*habits(120))
        (plain,) = self.json("evaluate")
        (score,) = self.json("evaluate", "--plot", "curves.svg")
        self.assertEqual(score["top1"], plain["top1"])
        self.assertEqual((score["rules"], score["rule_precision"]), (3, 1))
        self.assertEqual(score["worst_window"], 1)
        self.assertEqual(self.json("rule", "list"), [])

        right, wrong, undecided, *_, assisted, automatic, suggested = self.curves()
        self.assertEqual((len(right), right[0], undecided[0]), (120, 0, 1))
        for rates in zip(right, wrong, undecided):
            self.assertAlmostEqual(sum(rates), 1, places=2)
        self.assertAlmostEqual(right[-1], score["right"], places=2)
        self.assertEqual((assisted[-1], automatic[-1], suggested[-1]), (1, 1, 0))
        self.assertEqual(automatic[14], 0)

    def test_an_empty_archive_gives_empty_axes(self):
        self.cli("evaluate", "--plot", "curves.svg")
        self.assertEqual(self.curves(), [[]] * 12)

    def test_a_longer_plot_is_replaced_whole(self):
        self.write("curves.svg", "An older and much longer picture. " * 9000)
        self.cli("evaluate", "--plot", "curves.svg")
        self.assertEqual(self.curves(), [[]] * 12)

    def test_a_file_that_cannot_be_written_is_named(self):
        self.assertIn("nowhere", self.fails("evaluate", "--plot", "nowhere/curves.svg"))
