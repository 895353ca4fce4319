"""The published method from the command line, with the worked examples of Ferré and Ridoux."""

import itertools
import random

from support.cli import CliCase
from support.mail import message, series


class Worked(CliCase):
    def add_section_2_1(self):
        self.add(
            message(
                "Hello!",
                sender="Alice@rennes.fr",
                to="Bob@paris.fr, Chloe@paris.fr",
                keywords=["private"],
            )
        )
        self.cli("tag", "--reject", "spam", "*")

    def test_section_2_1_entails_its_query(self):
        self.add_section_2_1()
        query = (
            '-keyword:public rejected:spam (from="Alice*" OR from="Bob*") -subject:money keyword:*'
        )
        self.assertEqual(self.count(query), 1)

    def test_section_2_2_has_these_features(self):
        self.add_section_2_1()
        # With no other object, every feature is new.
        (summary,) = self.json("concepts", 1)
        self.assertCountEqual(
            [feature.replace('"', "").replace("=", ":") for feature in summary["new"]],
            [
                *("keyword:private", "rejected:spam"),
                *("from:alice@rennes.fr", "from:alice", "from:rennes", "from:fr", "from:*"),
                *("to:bob@paris.fr", "to:bob", "to:paris", "to:fr", "to:*"),
                *("to:chloe@paris.fr", "to:chloe"),
                *("subject:hello!", "subject:hello", "subject:*"),
            ],
        )
        self.assertEqual(summary["induced"], [])

    def test_section_4_2_induces_a_keyword_and_its_rejection(self):
        self.add(message("apple", keywords=["c"]), message("berry"), message("apple berry"))
        self.cli("tag", "--reject", "c", "id:2")
        *concepts, summary = self.json("concepts", 3)

        self.assertEqual([concept["support"] for concept in concepts], [1, 1])
        self.assertEqual(summary["contradictory"], ["keyword:c", "rejected:c"])
        self.assertCountEqual(
            [
                (found["keyword"], found.get("reject", False), found["confidence"])
                for found in self.json("suggest", 3, "--published")
            ],
            [("c", False, 0.5), ("c", True, 0.5)],
        )

    def test_an_accepted_keyword_induces_another(self):
        self.add(
            message("Ferry", keywords=["travel", "receipts"]),
            message("Lunch", keywords=["friends"]),
            message("Lunch bill"),
        )
        suggested = lambda: [found["keyword"] for found in self.json("suggest", 3, "--published")]
        self.assertEqual(suggested(), ["friends"])
        self.cli("tag", "--add", "travel", "id:3")
        self.assertEqual(suggested(), ["friends", "receipts"])

    def test_a_concept_is_modified_when_nothing_more_is_expected(self):
        self.add(message("one", keywords=["a"]), message("two", keywords=["b"]), message("one two"))
        *concepts, _ = self.json("concepts", 3, "--all")
        self.assertEqual(
            [(concept["support"], concept["status"]) for concept in concepts],
            [(2, "modified"), (1, "new"), (1, "new")],
        )
        self.assertEqual(len(self.json("concepts", 3, "--all", "--limit", 2)), 3)

    def test_a_message_to_a_thousand_people(self):
        crowd = [f"guest{number}@example.org" for number in range(1000)]
        self.add(
            message("Party", to=", ".join(crowd[:-1]), keywords=["early"]),
            message("Party", to=", ".join(crowd[1:]), keywords=["late"]),
            message("Party", to=", ".join(crowd)),
        )
        *concepts, summary = self.json("concepts", 3)
        self.assertEqual([len(concept["intent"]) > 2000 for concept in concepts], [True, True])
        self.assertEqual(summary["new"], [])


class ManyExamples(CliCase):
    def test_the_first_hypotheses_are_those_of_the_whole_list(self):
        dice = random.Random(5)
        topics = dice.choices(range(60), [1 / (rank + 1) ** 1.5 for rank in range(60)], k=2400)
        self.add(
            *(
                message(f"t{topic} n{index}", sender=f"p{dice.randrange(3)}@x.example",
                        keywords=["red"] if topic % 9 == 4 else ["blue", f"b/{topic % 5 == 4}"])
                for index, topic in enumerate(topics)
            )
        )
        for view in ("from,subject", "subject,keyword"):
            command = ("hypotheses", "red", "--negative", "--closed", "--view", view)
            whole = self.json(*command)
            for limit in (2, 12, 50):
                first = self.json(*command, "--limit", limit)
                self.assertEqual([one["support"] for one in first], [one["support"] for one in whole[:limit]])
                self.assertLessEqual({one["query"] for one in first}, {one["query"] for one in whole})


class Hypotheses(CliCase):
    def setUp(self):
        super().setUp()
        self.add(
            *series(3, "Cheap watches", "Buy.", "deals@shop.example", ["spam"]),
            *series(2, "Seminar notes", "Read.", "nadia@uni.example", ["work"]),
            *series(2, "Lunch today", "Eat.", "omar@home.example", ["friends"]),
        )
        self.cli("tag", "--reject", "spam", "keyword:work")

    def supports(self, *options):
        return [found["support"] for found in self.json("hypotheses", "spam", *options)]

    def verdict(self, subject, sender, *options):
        self.add(message(subject, sender=sender))
        return self.json("verdict", "spam", self.count(), *options)[0]["verdict"]

    def test_rejections_are_the_negative_examples_unless_the_world_is_closed(self):
        self.assertEqual(self.supports(), [3])
        self.assertEqual(self.supports("--negative"), [2])
        self.assertEqual(self.supports("--negative", "--closed"), [2, 2])
        self.assertEqual(self.supports("--negative", "--closed", "--limit", 1), [2])

    def test_an_unreviewed_object_is_no_counter_example(self):
        self.add(message("Cheap watches 9", sender="deals@shop.example"))
        self.assertEqual(self.supports(), [3])

    def test_the_verdict_is_cautious(self):
        both = "deals@shop.example, nadia@uni.example"
        self.assertEqual(self.verdict("Cheap watches", "deals@shop.example"), "positive")
        self.assertEqual(self.verdict("Seminar notes", "nadia@uni.example"), "negative")
        self.assertEqual(self.verdict("Cheap watches seminar notes", both), "contradictory")
        self.assertEqual(self.verdict("Lunch today", "omar@home.example"), "undecided")
        self.assertEqual(self.verdict("Lunch today?", "omar@home.example", "--closed"), "negative")

    def test_a_view_narrows_the_features_and_never_holds_the_goal(self):
        self.cli("tag", "--add", "junk", "keyword:spam")
        (by_subject,) = self.json("hypotheses", "spam", "--view", "subject")
        self.assertEqual(by_subject["query"], "subject:cheap subject:watches")
        (by_keyword,) = self.json("hypotheses", "spam", "--view", "keyword")
        self.assertEqual(by_keyword["query"], "keyword:junk")

    def test_bad_arguments_are_named(self):
        self.assertIn("eggs", self.fails("hypotheses", "eggs"))
        self.assertIn("99", self.fails("verdict", "spam", 99))
        self.assertIn("99", self.fails("concepts", 99))
        self.assertIn("--view", self.fails("hypotheses", "spam", "--view", "body", status=2))


class Random(CliCase):
    def test_printed_queries_are_true_and_the_ranking_follows_the_definition(self):
        dice = random.Random(4)
        words = ["oak", "elm", "ash", "fir", "yew", "box"]
        rows = [
            (frozenset(dice.sample(words, 3)), dice.choice(["red", "green", "blue"]))
            for _ in range(14)
        ]
        self.add(
            *(
                message(" ".join([*sorted(row), f"n{index}"]), keywords=[keyword])
                for index, (row, keyword) in enumerate(rows)
            ),
            *(message(" ".join(new) + " new") for new in itertools.combinations(words, 4)),
        )

        for found in self.json("hypotheses", "red"):
            query = f"({found['query']}) is:described"
            self.assertEqual(self.count(query), found["support"])
            self.assertEqual(self.count(query + " -keyword:red"), 0)

        for number, new in enumerate(itertools.combinations(words, 4), start=len(rows) + 1):
            shared = {row & frozenset(new) for row, _ in rows}
            votes = {}
            for intent in (one for one in shared if not any(one < other for other in shared)):
                keywords = [keyword for row, keyword in rows if intent <= row]
                if len(set(keywords)) == 1:
                    votes[keywords[0]] = votes.get(keywords[0], 0) + len(keywords)
            suggested = self.json("suggest", number, "--published", "--limit", 9)
            self.assertEqual(
                [found["keyword"] for found in suggested],
                sorted(votes, key=lambda keyword: (-votes[keyword], keyword)),
            )
            for found in suggested:
                share = votes[found["keyword"]] / sum(votes.values())
                self.assertAlmostEqual(found["confidence"], share, places=3)
