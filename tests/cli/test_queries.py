"""The query table of the manual, and what search, count and show print."""

import datetime

from support.cli import CliCase
from support.mail import message


class Queries(CliCase):
    def setUp(self):
        super().setUp()
        today = datetime.datetime.utcnow().replace(microsecond=0).isoformat()
        self.add(
            message("Annual budget", "We will meet at the café.", sender="Alice <alice@rennes.fr>",
                    date="2019-12-31T23:30:00", message_id="one@x", keywords=["tax return"]),
            message("Re: Annual budget", "Budgeting is annual.", sender="Will <will@paris.fr>",
                    date="2024-03-01T00:00:00", reply_to="one@x", keywords=["Tax/2024"],
                    headers={"Cc": "Chloe <chloe@paris.fr>"}),
            message("Easy money", "東京都に行きます。", sender='"alice@rennes.fr" <spoof@example.com>',
                    date="2024-06-30T23:59:59", attachments={"prize.bin": bytes(40000)}),
            message("Digest", "News.", sender="Robot <robot@example.com>", date=today,
                    headers={"List-Id": "Walkers <walkers.example.com>"}),
        )
        self.cli("tag", "--reject", "tax", "id:3")

    def ids(self, query):
        return sorted(found["id"] for found in self.json("search", "--", query))

    def test_each_form(self):
        table = {
            "": [1, 2, 3, 4], "*": [1, 2, 3, 4], "budgeting": [2], "budgeti*": [2], "CAFE": [1],
            '"budget annual"': [], '"is annual"': [2], "from:will": [2], "will": [1, 2],
            'subject:"annual budget"': [1, 2], 'title="annual budget"': [1],
            "from:alice@rennes.fr": [1], 'from="alice@rennes.fr"': [1], 'from="Will"': [2],
            'from="ali*"': [1], 'from="*.fr"': [1, 2], 'subject="*oney*"': [3], 'body="*dgetin*"': [2],
            "cc:*": [2], "to:chloe": [2], "cc:sam": [], "list:walkers": [4], "filename:prize": [3],
            "keyword:tax": [2], 'tag:"TAX return"': [1], r"keyword:tax\ return": [1],
            "rejected:tax/2024": [3], "-keyword:tax": [1, 3, 4], "NOT annual": [3, 4],
            "annual AND will OR money": [1, 2, 3], "annual (cafe OR money)": [1],
            "annual & will | money": [1, 2, 3], "cafe && annual || news": [1, 4], '"annual & budget"': [1, 2],
            "subject:(money OR digest OR cafe)": [3, 4], "subject:(annual -re) will": [1],
            "from:(will OR alice@rennes.fr)": [1, 2], 'title=(digest OR annual OR "easy*")': [3, 4],
            "-keyword:(tax OR tax\\ return)": [3, 4], "subject:(annual from:(alice) budget)": [1],
            "date:2019-12-31T23": [1], "date:..2019-12-31T22": [], "date:2024-03-01T00..2024-06-30T22": [2],
            "NOT annual money": [3], "date:2024": [2, 3], "date:2024-03..2024-06": [2, 3],
            "date:..2019": [1], "date:30d..": [4], "size:30K..": [3], "size:1M..": [], "id:2": [2],
            "mid:one@x": [1], "thread:2": [1, 2], "kind:mail": [1, 2, 3, 4], "kind:pdf": [],
            "has:attachment": [3], "is:described": [1, 2, 3], "is:new": [], "is:missing": [],
            "京都": [3], "都": [3], "東都": [], "folder:mail": [1, 2, 3, 4], "mail": [],
        }
        for query, expected in table.items():
            with self.subTest(query=query):
                self.assertEqual(self.ids(query), expected)

    def test_dates_are_local(self):
        self.env["TZ"] = "CET-1"
        self.assertEqual(self.ids("date:2020"), [1])

    def test_a_bad_query_is_pointed_at(self):
        said = self.fails("count", "budget date:soon", status=2)
        self.assertIn("  budget date:soon\n              ^", said)

    def test_search_prints_the_newest_first(self):
        self.assertEqual([found["id"] for found in self.json("search", "--limit", 3)], [4, 3, 2])
        self.assertEqual(self.item("id:1"), {
            "id": 1, "kind": "mail", "title": "Annual budget", "from": "Alice <alice@rennes.fr>",
            "date": "2019-12-31T23:30:00Z", "message_id": "one@x", "keywords": ["tax return"],
            "rejected": [],
        })

    def test_other_orders(self):
        for order, expected in {"oldest": [1, 2, 3, 4], "title": [1, 4, 3, 2], "sender": [1, 3, 4, 2]}.items():
            self.assertEqual([found["id"] for found in self.json("search", "--sort", order)], expected)
        self.assertEqual(self.json("search", "--sort", "relevance", "money OR news")[0]["id"], 3)

    def test_show(self):
        [shown] = self.json("show", 1)
        self.assertEqual(shown["text"].strip(), "We will meet at the café.")
        self.assertEqual(shown["locations"][0]["path"], str(self.folder / "mail-1.mbox"))
        self.assertLessEqual({"from:*", "from:alice@rennes.fr", "subject:annual"}, set(shown["features"]))
        self.assertIn("99", self.fails("show", 99))

    def test_a_leading_minus_is_a_query(self):
        self.assertEqual(self.cli("count", "-annual"), "2\n")
        self.assertIn("--bogus", self.fails("count", "--bogus", status=2))


class Keywords(CliCase):
    def setUp(self):
        super().setUp()
        self.add(message("One", keywords=["tax/2024"]), message("Two", keywords=["bills"]), message("Three"))

    def keywords(self):
        return {line["keyword"]: line["count"] for line in self.json("keyword", "list")}

    def test_tagging_counts_what_changed_and_undoes_as_one(self):
        self.assertEqual(self.json("tag", "--add", "BILLS", "*"), [{"changed": 2}])
        self.assertEqual(self.keywords(), {"bills": 3, "tax": 1, "tax/2024": 1})
        self.cli("undo")
        self.assertEqual(self.titles("keyword:bills"), ["Two"])
        self.cli("redo")
        self.assertEqual(self.count("keyword:bills"), 3)

    def test_an_empty_query_is_refused(self):
        self.fails("tag", "--add", "x", " ", status=2)
        self.fails("tag", "--add", "/", "*", status=2)
        self.fails("undo")

    def test_a_step_that_contradicts_itself_is_refused(self):
        for other in (("--reject", "A/b"), ("--reject", "a"), ("--remove", "a / B")):
            self.assertIn("a/b", self.fails("tag", "--add", "a/b", *other, "*", status=2))
        self.assertEqual(self.count("keyword:a OR rejected:a"), 0)
        self.cli("tag", "--add", "a/b", "--remove", "a", "--reject", "a/b/c", "*")
        self.assertEqual(self.count("keyword:a/b"), 3)

    def test_review_and_done(self):
        self.cli("tag", "--review", "*")
        self.cli("tag", "--done", "three")
        self.cli("tag", "--add", "x", "two")
        self.assertEqual(self.titles("is:new"), ["One"])
        self.assertEqual(self.count("is:described"), 3)

    def test_rename_merge_and_delete(self):
        self.cli("keyword", "rename", "tax", "Money/tax")
        self.assertIn("merge", self.fails("keyword", "rename", "bills", "money"))
        self.cli("keyword", "merge", "bills", "money")
        self.assertEqual(self.keywords(), {"Money": 2, "Money/tax": 1, "Money/tax/2024": 1})
        self.cli("keyword", "rename", "money", "MONEY")
        self.cli("keyword", "delete", "money/tax")
        self.assertEqual(self.keywords(), {"MONEY": 1})
        for _ in range(4):
            self.cli("undo")
        self.assertEqual(self.keywords(), {"bills": 1, "tax": 1, "tax/2024": 1})

    def test_text_stays_text(self):
        self.add(message("Red \x1b[31m \u202e alert"))
        self.cli("tag", "--add", "'; DROP TABLE mark; --\x1b]0;x", "alert")
        for command in (["search"], ["show", 4], ["keyword", "list"], ["search", "--json"]):
            self.assertNotRegex(self.cli(*command), "[\x1b\u202e]")
        self.assertEqual(self.item("alert")["keywords"], ["'; DROP TABLE mark; -- ]0;x"])
