"""The lattice command, and the other ways to go on from a query or an item."""

import random
from itertools import permutations
from xml.etree import ElementTree

from support.cli import CliCase
from support.mail import message, series

WORDS = "hotel invoice flight garden report piano school dentist".split()
KEYWORDS = ["tax/2023", "tax/2024", "travel", "home", "work"]
POND = "B\n\n3\n3\n\nfrog\nreed\ndog\nwet\nlegs\n<&\"\\>\nXX.\nX..\n.XX\n"


def random_mail(seed: int, count: int) -> list[bytes]:
    chance = random.Random(seed)
    return [
        message(
            " ".join(chance.sample(WORDS, 2)),
            f"{' '.join(chance.sample(WORDS, 3))} {number}",
            sender=f"{chance.choice(['ann', 'bo', 'cyd', 'dee'])}@example.org",
            date=f"{chance.randint(2022, 2024)}-{chance.randint(1, 12):02}-10T09:00:00",
            keywords=chance.sample(KEYWORDS, chance.randint(0, 2)),
        )
        for number in range(count)
    ]


class Diagram(CliCase):
    def answers(self, query: str) -> frozenset[int]:
        return frozenset(found["id"] for found in self.json("search", "--", query))

    def check(self, query: str, view: str = "mix") -> dict:
        (diagram,) = self.json("lattice", "--view", view, "--", query)
        features = [self.answers(feature) for feature in diagram["view"]]
        extents = [self.answers(node["query"]) for node in diagram["nodes"]]
        everything = self.answers("*")

        self.assertEqual(extents[0], self.answers(query))
        self.assertEqual([node["count"] for node in diagram["nodes"]], list(map(len, extents)))
        self.assertEqual(len(set(extents)), len(extents))
        self.assertLessEqual(len(extents), 25)
        for extent in extents:
            shared = [feature for feature in features if extent <= feature]
            self.assertEqual(everything.intersection(*shared), extent)
        covers = [
            [upper, lower]
            for upper, lower in permutations(range(len(extents)), 2)
            if extents[lower] < extents[upper]
            and not any(extents[lower] < between < extents[upper] for between in extents)
        ]
        self.assertEqual(sorted(diagram["edges"]), covers)
        if len(extents[0]) > 20 and view == "mix":
            below = [extent for extent in extents if extent < extents[0]]
            self.assertEqual(frozenset().union(*below), extents[0])
        return diagram

    def test_nodes_are_closed_counted_and_joined_by_covers(self):
        self.add(*random_mail(1, 160))
        first = self.check("")
        self.assertGreaterEqual(max(node["layer"] for node in first["nodes"]), 2)
        self.check(first["nodes"][-1]["query"])
        self.check("keyword:tax -from:bo date:2023..")
        self.check("hotel OR piano", "keywords")
        self.check("", "dates")

    def test_each_view_keeps_to_its_features_and_leaves_out_the_owner(self):
        self.add(*random_mail(2, 60))
        for view, family in dict(keywords="keyword", people="person", words="word").items():
            (diagram,) = self.json("lattice", "--view", view)
            self.assertEqual({node["family"] for node in diagram["nodes"]} - {"rest"}, {family})
            self.assertNotIn("sam@example.net", " ".join(diagram["view"]))

    def test_one_day_of_like_messages_is_parted_by_the_hour(self):
        self.add(*(message(f"Acme Inc run {hour}", "Done.", date=f"2024-05-03T{hour:02}:30:00") for hour in range(24)))
        below = [node for node in self.check("")["nodes"] if node["count"] < 24]
        self.assertEqual([node["count"] for node in below], [6, 6, 6, 6])
        self.assertIn("3 May 2024 06:00–11:59", self.cli("lattice"))

    def test_idle_words_of_subjects_make_no_groups(self):
        self.add(*(message(f"{WORDS[n % 3]} {['Inc', 'Corp'][n % 2]}", "Done.") for n in range(60)))
        view = self.json("lattice", "--view", "words")[0]["view"]
        self.assertEqual({word.split(":")[-1] for word in view}, set(WORDS[:3]))

    def test_an_intent_leaves_out_what_another_part_entails(self):
        self.add(*random_mail(3, 60))
        (diagram,) = self.json("lattice", "keyword:tax", "--view", "keywords")
        (node,) = (node for node in diagram["nodes"] if node["label"] == "tax/2024")
        self.assertEqual(node["query"], "keyword:tax/2024")
        self.assertEqual(len(node["shared"]), 1)

    def test_no_answer_and_no_mail_still_have_a_way_up(self):
        self.assertEqual([node["count"] for node in self.json("lattice")[0]["nodes"]], [0])
        self.add(*random_mail(4, 10))
        (diagram,) = self.json("lattice", "walrus")
        self.assertEqual([node["count"] for node in diagram["nodes"]], [0, 10])
        self.assertEqual(diagram["edges"], [[1, 0]])

    def test_a_pin_is_a_feature_at_once(self):
        self.add(*random_mail(5, 60))
        pin = "subject:hotel OR subject:flight"
        self.assertEqual(self.json("pin", pin), [{"query": pin, "count": self.count(pin)}])
        for view in ("pinned", "mix"):
            self.assertIn(pin, [node["query"] for node in self.check("", view)["nodes"]])
        self.cli("unpin", pin)
        self.assertEqual(self.json("pin"), [])
        self.assertIn("not pinned", self.fails("unpin", pin))

    def test_exports_keep_text_as_text(self):
        self.add(*series(3, "Bill", "Due.", "a@example.org", ["<b>&\\x"]), *random_mail(6, 5))
        svg = ElementTree.fromstring(self.cli("lattice", "--view", "keywords", "--format", "svg"))
        self.assertIn("<b>&\\x", [text.text for text in svg.findall(".//{*}text")])
        dot = self.cli("lattice", "--view", "keywords", "--format", "dot")
        self.assertIn('label="<b>&#38;\\\\x\\n3"', dot)

        context = self.cli("lattice", "from:a@example.org", "--format", "cxt")
        self.assertEqual(context.split("\n")[2], "3")
        self.assertIn("\n2 Bill 2\n", context)
        self.cli("lattice", "--context", self.write("again.cxt", context), "--count")


class Contexts(CliCase):
    def test_counts_need_no_archive(self):
        for content in (POND, POND.replace("\n", "\r\n").encode("utf-16")):
            path = self.write("pond.cxt", content)
            counts = self.json("lattice", "--context", path, "--count", "--edges")
            self.assertEqual(counts, [{"concepts": 6, "edges": 7}])
        self.assertEqual(len(self.json("lattice", "--context", path)[0]["nodes"]), 6)
        self.assertFalse(self.archive.exists())

    def test_faults_name_the_file(self):
        short = self.write("short.cxt", POND.replace("X..", "X."))
        self.assertRegex(self.fails("lattice", "--context", short, "--count"), "short.cxt: Line 13")
        rows = ["X" * i + "." + "X" * (59 - i) for i in range(60)]
        huge = self.write("huge.cxt", "B\n\n60\n60\n\n" + "name\n" * 120 + "\n".join(rows))
        self.assertRegex(self.fails("lattice", "--context", huge, "--count"), "huge.cxt: .*memory")
        self.fails("lattice", "--count", status=2)
        self.fails("lattice", "--format", "gif", status=2)


class NeverADeadEnd(CliCase):
    def setUp(self):
        super().setUp()
        self.add(
            *series(3, "Lisbon hotel", "Two nights.", "ann@example.org", ["travel/2024"]),
            *series(4, "Piano lesson", "Bring the sonata.", "bo@example.org", ["music"]),
            message("Hotel bill", "Paid.", sender="cyd@example.org"),
        )

    def test_alternatives_say_what_they_drop(self):
        found = self.json("alternatives", "from:bo subject:hotel date:2024")
        self.assertEqual(
            sorted((one["query"], one["count"], one["drops"]) for one in found[:2]),
            [
                ("from:bo date:2024", 4, ["subject:hotel"]),
                ("subject:hotel date:2024", 4, ["from:bo"]),
            ],
        )

    def test_a_phrase_and_a_keyword_weaken(self):
        for query, nearest in [
            ('"hotel lisbon"', "hotel lisbon"),
            ("keyword:travel/1999", "keyword:travel"),
            ("walrus", "*"),
        ]:
            self.assertEqual(self.json("alternatives", query)[0]["query"], nearest)

    def test_related_items_are_grouped_by_what_they_share(self):
        groups = self.json("related", 1)
        listed = [sorted(item["id"] for item in group["items"]) for group in groups]
        self.assertEqual(listed, [[2, 3], [8]])
        self.assertEqual(groups[1]["query"], "subject:hotel")
        for group in groups:
            self.assertEqual(group["count"], self.count(group["query"]))
        self.assertIn("no object 99", self.fails("related", 99))


class FinerFeatures(CliCase):
    def test_the_word_that_goes_with_the_keyword_parts_twins(self):
        self.add(
            message("Notice", "Kindly see the mortgage statement.", keywords=["bank"]),
            message("Notice", "See the statement of vaccination.", keywords=["health"]),
            message("Other", "Your mortgage.", keywords=["bank"]),
            message("Another", "Kindly wait.", keywords=["health"]),
        )
        (found,) = self.json("part", 1, 2)
        self.assertEqual(found, {"query": "body:mortgage", "has": 1, "lacks": 2})
        (diagram,) = self.json("lattice", "subject:notice", "--view", "words")
        self.assertIn("body:mortgage", diagram["view"])

    def test_twins_with_the_same_words_are_parted_too(self):
        self.add(
            message("News", "dog bites man"),
            message("News", "man bites dog"),
            message("News", "man bites dog", date="2024-06-01T08:00:00"),
            message("News", "man bites dog", message_id="again@example.org"),
        )
        for other, query in [(1, 'body:"man bites"'), (3, "date:2024-05-03")]:
            self.assertEqual(self.json("part", 2, other)[0]["query"], query)
        (found,) = self.json("part", 2, 4)
        self.assertEqual(self.count(f"({found['query']}) (id:2 OR id:4)"), 1)
