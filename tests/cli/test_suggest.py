"""suggest, candidates and evaluate, on the invented mail of a household."""

import datetime
import random

from support.cli import CliCase
from support.mail import message

TOPICS = {
    "bills/power": ("billing@voltaic.example", "invoice meter kilowatt tariff reading account"),
    "choir": ("maren@cantus.example", "rehearsal soprano requiem concert score conductor"),
    "garden": ("tobias@allotment.example", "compost seedlings tomatoes hedge watering shed"),
    "travel": ("desk@wayfarer.example", "flight hotel boarding luggage itinerary passport"),
}
FILLER = "please the and for next week thanks with your soon this about again today".split()


def day(number):
    return (datetime.datetime(2024, 1, 1, 9) + datetime.timedelta(days=number)).isoformat()


def about(topic, number, keywords=(), **overrides):
    chance = random.Random(number)
    sender, words = TOPICS[topic][0], TOPICS[topic][1].split()
    body = " ".join(chance.choices(words, k=10) + chance.choices(FILLER, k=12))
    fields = {"sender": sender, "date": day(number), "keywords": keywords} | overrides
    return message(" ".join(chance.sample(words, 2)), body, **fields)


def household(count=40):
    topics = random.Random(1).choices(list(TOPICS), k=count)
    return [about(topic, number, [topic]) for number, topic in enumerate(topics)]


def stranger(number, **overrides):
    subject, body = [
        ("Your parcel", "The courier will call with your parcel next week, please sign for it."),
        ("Dentist", "This is a reminder about your check-up today. Thanks and see you soon."),
        ("Chess club", "Thanks for the game. The ladder starts again with a blitz evening."),
    ][number % 3]
    fields = {"sender": f"someone{number}@elsewhere{number}.test", "date": day(number)}
    return message(subject, body, **fields | overrides)


class SuggestCase(CliCase):
    def arrive(self, content):
        self.add(content)
        return max(item["id"] for item in self.json("search"))

    def suggested(self, number, *options):
        return [one["keyword"] for one in self.json("suggest", number, *options)]

    def confidence(self, number, keyword):
        ranked = self.json("suggest", number, "--limit", 99)
        return next(one["confidence"] for one in ranked if one["keyword"] == keyword)


class Explaining(SuggestCase):
    def first_reason(self):
        self.cli("tag", "--add", "paid", "id:1..3")
        return self.json("suggest", 4, "--limit", 1)[0]["reasons"][0]["query"]

    def texts(self, others):
        return ["Meter reading: kilowatt hours."] * 4 + ["Rehearsal of the requiem."] * others

    def test_what_every_item_has_is_no_reason(self):
        self.add(*(message("Scan", f"{text} {n}") for n, text in enumerate(self.texts(8))))
        self.assertEqual(self.count(self.first_reason()), 4)

    def test_the_end_of_a_file_name_is_no_reason(self):
        for number, text in enumerate(self.texts(2)):
            path = self.write(f"papers/{number}.txt", f"{text} {number}")
        self.cli("add", path.parent)
        self.add(*household(12))
        self.assertEqual(self.count(self.first_reason()), 4)


class Suggesting(SuggestCase):
    def setUp(self):
        super().setUp()
        self.add(*household())

    def test_the_keyword_of_like_mail_comes_first_and_alone(self):
        for topic in TOPICS:
            number = self.arrive(about(topic, 41))
            self.assertEqual(self.suggested(number), [topic])
            self.assertGreater(self.confidence(number, topic), 0.8)

    def test_a_limit_lists_weak_keywords_in_order(self):
        ranked = self.json("suggest", self.arrive(about("choir", 41)), "--limit", 3)
        confidences = [one["confidence"] for one in ranked]
        self.assertEqual(len(ranked), 3)
        self.assertEqual(confidences, sorted(confidences, reverse=True))

    def test_every_reason_is_true(self):
        self.add(
            about("choir", 41, sender="desk@wayfarer.example", message_id="tour@example.org"),
            about("garden", 42, ["choir", "bills"], headers={"List-Id": "<plots.example>"}),
            about("garden", 43, headers={"List-Id": "<plots.example>"}),
            stranger(44, reply_to="tour@example.org", keywords=["travel"]),
            stranger(45, reply_to="tour@example.org"),
        )
        self.cli("tag", "--reject", "garden", "id:41")
        checked = 0
        for number in range(39, 46):
            for suggestion in self.json("suggest", number, "--limit", 3):
                for reason in suggestion["reasons"]:
                    query = reason["query"]
                    others = f"({query}) is:described -id:{number}"
                    agreeing = f'{others} keyword:"{suggestion["keyword"]}"'
                    self.assertEqual(self.count(f"({query}) id:{number}"), 1, query)
                    self.assertEqual(reason["matches"], self.count(others), query)
                    self.assertEqual(reason["agree"], self.count(agreeing), query)
                    self.assertLessEqual(len(query.split()), 3)
                    self.assertNotIn("*", query)
                    checked += 1
        self.assertGreater(checked, 15)

    def test_the_sender_is_preferred_as_a_reason(self):
        number = self.arrive(about("choir", 41))
        size = self.count("keyword:choir")
        self.assertIn(f"from maren@cantus.example: {size} of {size}", self.cli("suggest", number))

    def test_what_is_decided_is_left_out_with_what_it_entails(self):
        self.cli("tag", "--add", "bills", "id:1")
        number = self.arrive(about("bills/power", 41))
        self.cli("tag", "--reject", "bills", f"id:{number}")
        self.assertFalse({"bills", "bills/power"} & set(self.suggested(number, "--limit", 9)))
        self.cli("undo")
        self.cli("tag", "--add", "bills/power", f"id:{number}")
        self.assertFalse({"bills", "bills/power"} & set(self.suggested(number, "--limit", 9)))

    def test_a_rename_and_its_undoing_show_at_once(self):
        number = self.arrive(about("choir", 41))
        self.cli("keyword", "rename", "choir", "music")
        self.assertEqual(self.suggested(number), ["music"])
        self.cli("undo")
        self.assertEqual(self.suggested(number), ["choir"])

    def test_a_rejection_tells_against_its_like_more_than_being_done(self):
        first, second = (self.arrive(about("choir", 41, message_id=f"{n}@x")) for n in (1, 2))
        self.cli("tag", "--done", f"id:{first}")
        after_done = self.confidence(second, "choir")
        self.cli("tag", "--reject", "choir", f"id:{first}")
        self.assertLess(self.confidence(second, "choir"), min(after_done, 0.5))

    def test_unreviewed_mail_is_no_counter_example(self):
        self.add(*(about("choir", number) for number in range(41, 71)))
        first = self.json("suggest", 70)[0]
        self.assertEqual(first["keyword"], "choir")
        self.assertGreater(first["confidence"], 0.7)

    def test_an_accepted_keyword_induces_its_companion(self):
        self.cli("tag", "--add", "expenses", "keyword:travel")
        number = self.arrive(stranger(41))
        before = self.confidence(number, "expenses")
        self.cli("tag", "--add", "travel", f"id:{number}")
        self.assertEqual(self.suggested(number)[0], "expenses")
        self.assertGreater(self.confidence(number, "expenses"), before)

    def test_keywords_that_always_go_together_are_both_sure(self):
        self.cli("tag", "--add", "expenses", "keyword:travel")
        number = self.arrive(about("travel", 41))
        for keyword in "expenses", "travel":
            self.assertGreater(self.confidence(number, keyword), 0.85, keyword)

    def test_a_scanner_s_file_names_make_nothing_alike(self):
        texts = [
            *(f"Water bill {n}. The amount due is taken by direct debit." for n in range(5)),
            "Soak the lentils overnight, then simmer them with an onion and two bay leaves.",
            "The tenant shall keep the flat in good repair and give two months of notice.",
            "Minutes of the chess club: the ladder starts again with a blitz evening.",
            "This is to certify that the bearer has passed the course in first aid.",
        ]
        for number, text in enumerate(texts):
            self.cli("add", self.write(f"scan-{number}.txt", text))
        self.cli("tag", "--add", "paid", "id:41..43")
        self.assertCountEqual([item["id"] for item in self.json("candidates", "paid")], [44, 45])

    def test_a_reply_follows_its_thread(self):
        self.add(stranger(41, message_id="first@example.org", keywords=["health"]))
        reply = message(
            "Sorted", "Good news", sender="ines@mail.test", date=day(42), reply_to="first@example.org"
        )
        first = self.json("suggest", self.arrive(reply), "--limit", 1)[0]
        self.assertEqual(first["keyword"], "health")
        self.assertRegex(first["reasons"][0]["query"], "^thread:")

    def test_a_document_is_judged_by_its_words(self):
        self.cli("add", self.write("notes.txt", "Compost the hedge clippings. Watering: tomatoes."))
        self.assertEqual(self.suggested(self.item("-kind:mail")["id"])[0], "garden")

    def test_the_published_method_is_there_to_compare(self):
        number = self.arrive(about("choir", 41))
        self.assertEqual(self.suggested(number, "--published", "--limit", 1), ["choir"])

    def test_bad_arguments_are_named(self):
        self.assertIn("999", self.fails("suggest", 999))
        self.assertIn("--limit", self.fails("suggest", 1, "--limit", 0, status=2))
        self.assertIn("sideways", self.fails("evaluate", "--order", "sideways", status=2))
        self.assertIn("opera", self.fails("candidates", "opera"))


class Changing(SuggestCase):
    def test_the_habit_of_the_time_wins_whatever_the_order_of_adding(self):
        self.add(*(about("choir", number, ["new"]) for number in range(300, 330)))
        self.add(*(about("choir", number, ["old"]) for number in range(30)))
        self.assertEqual(self.suggested(self.arrive(about("choir", 331)))[0], "new")
        self.assertEqual(self.suggested(self.arrive(about("choir", -1)))[0], "old")


class Beginning(SuggestCase):
    """One keyword, given to three of ten alike messages among fifty."""

    def setUp(self):
        super().setUp()
        self.add(*(about(list(TOPICS)[number % 4], number) for number in range(40)))
        self.add(*(stranger(number) for number in range(40, 50)))
        self.alike = {item["id"] for item in self.json("search", "from:maren")}
        self.examples = sorted(self.alike)[:3]
        self.cli("tag", "--add", "hobby/singing", " OR ".join(f"id:{n}" for n in self.examples))

    def offered(self, *words):
        return [item["id"] for item in self.json("candidates", *words)]

    def test_just_the_alike_are_offered(self):
        self.assertCountEqual(self.offered("hobby/singing"), self.alike.difference(self.examples))
        self.assertEqual(self.offered("Hobby"), self.offered("hobby/singing"))

    def test_nothing_is_suggested_for_the_unlike(self):
        for number in sorted(set(range(1, 51, 3)) - self.alike):
            self.assertEqual(self.suggested(number), [], number)

    def test_a_limit_is_filled_however_weakly(self):
        self.assertEqual(len(set(self.offered("hobby", "--limit", 47))), 47)
        self.assertLess(set(self.offered("hobby", "--limit", 5)), self.alike)

    def test_answered_items_leave_the_list(self):
        accepted, rejected = self.offered("hobby")[:2]
        self.cli("tag", "--add", "hobby/singing", f"id:{accepted}")
        self.cli("tag", "--reject", "hobby", f"id:{rejected}")
        self.assertFalse({accepted, rejected} & set(self.offered("hobby/singing", "--limit", 99)))


class Evaluating(SuggestCase):
    def test_an_archive_without_keywords_has_no_score_and_no_suggestion(self):
        self.add(stranger(1))
        self.assertEqual(self.suggested(1, "--limit", 3), [])
        score = self.json("evaluate")[-1]
        self.assertEqual((score["objects"], score["top1"]), (0, None))

    def test_later_mail_changes_no_line(self):
        mail = household(130)
        self.add(*mail[:100])
        start = self.json("evaluate", "--each")[:-1]
        self.add(*mail[100:], about("choir", 50, ["aaa"], message_id="late@example.org"))
        self.assertEqual(self.json("evaluate", "--each")[:100], start)

    def test_a_line_is_what_suggest_said_before_the_keyword_was_given(self):
        self.add(*household())
        number = self.arrive(about("garden", 41))
        live = self.json("suggest", number, "--limit", 3)
        self.cli("tag", "--add", "choir", f"id:{number}")
        replayed = self.json("evaluate", "--each")[-2]["suggested"]
        self.assertEqual(replayed, [{key: one[key] for key in replayed[0]} for one in live])

    def test_the_score_follows_from_the_lines(self):
        self.add(*household(), about("choir", 41, ["choir", "travel"]))
        truth = {item["id"]: set(item["keywords"]) for item in self.json("search")}
        for method in ([], ["--published"]):
            *steps, score = self.json("evaluate", "--each", *method)
            hits = [[one["keyword"] in truth[s["id"]] for one in s["suggested"]] for s in steps]
            likely = [
                one["keyword"] in truth[step["id"]]
                for step in steps
                for one in step["suggested"]
                if one["confidence"] >= 0.5
            ]
            self.assertEqual((score["objects"], steps[0]["suggested"]), (41, []))
            self.assertAlmostEqual(score["top1"], sum(any(h[:1]) for h in hits) / 41, 3)
            self.assertAlmostEqual(score["top3"], sum(any(h[:3]) for h in hits) / 41, 3)
            self.assertAlmostEqual(score["micro_f1"], 2 * sum(likely) / (len(likely) + 42), 3)
            self.assertGreater(score["top1"], 0.8)

    def test_the_order_and_the_sample_choose_the_lines(self):
        self.add(*reversed(household(12)))
        whole = self.json("evaluate", "--each", "--order", "date")[:-1]
        *sample, score = self.json("evaluate", "--each", "--order", "date", "--sample", 4)
        self.assertEqual([step["id"] for step in whole], list(range(12, 0, -1)))
        self.assertEqual(sample, whole[1::3])
        self.assertEqual((score["objects"], score["described"]), (4, 12))
        self.assertIn("sample", self.cli("evaluate", "--sample", 4))
