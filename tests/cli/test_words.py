"""The words command: the trees of a set and of a document, and words to change a query with."""

from collections.abc import Iterator
from typing import Any

from support import topics
from support.cli import CliCase
from support.mail import message


def walk(nodes: list[Any]) -> Iterator[Any]:
    for node in nodes:
        yield node
        yield from walk(node["children"])


class WordsCase(CliCase):
    def words(self, *arguments: object) -> list[str]:
        return [root["word"] for root in self.json("words", *arguments)]


class Sets(WordsCase):
    def setUp(self) -> None:
        super().setUp()
        self.add(*topics.mailbox())

    def test_the_first_roots_are_the_subjects(self) -> None:
        roots = self.json("words", "--limit", 3)
        self.assertEqual({root["word"]: root["count"] for root in roots}, topics.SIZES)

    def test_what_only_came_along_is_left_out(self) -> None:
        found = {node["word"] for node in walk(self.json("words", "--limit", 100, "--depth", 2))}
        self.assertLessEqual(found, set(" ".join([*topics.TOPICS, *topics.TOPICS.values()]).split()))
        self.assertIn("Lisbon", found)

    def test_every_count_is_that_of_its_query(self) -> None:
        for method in ([], ["--published"], ["--cover"], ["--related"]):
            nodes = list(walk(self.json("words", "hotel OR pears", "--limit", 3, "--depth", 2, *method)))
            self.assertGreaterEqual(len(nodes), 3)
            for node in nodes:
                self.assertEqual(node["count"], self.count(node["query"]), node)

    def test_children_are_the_tree_of_their_parent(self) -> None:
        root = self.json("words", "--depth", 2)[0]
        self.assertTrue(root["children"])
        self.assertEqual(root["children"], self.json("words", root["query"], "--limit", 8))

    def test_a_hidden_word_stays_hidden_in_all_its_forms(self) -> None:
        self.cli("words", "--hide", "Hotels")
        self.assertNotIn("hotel", self.words())
        self.assertEqual(self.words("--hidden"), ["hotels"])
        self.cli("words", "--unhide", "HOTELS")
        self.assertIn("hotel", self.words())
        self.cli("undo")
        self.assertNotIn("hotel", self.words())

    def test_new_mail_shows_at_once(self) -> None:
        self.add(*topics.about("regatta", 30, "sails mast harbour crew buoy"))
        self.assertIn("regatta", self.words("--limit", 4))

    def test_related_words_narrow_and_widen(self) -> None:
        offers = self.json("words", "pears", "--related")
        self.assertEqual(offers[0]["word"], "orchard")
        self.assertEqual(self.count(offers[0]["wider"]), topics.SIZES["orchard"])
        self.assertLessEqual({o["word"] for o in offers[1:]}, set(topics.TOPICS["orchard"].split()))

    def test_a_query_without_words_has_related_words_too(self) -> None:
        self.cli("tag", "--add", "garden", "orchard")
        self.assertEqual(self.words("keyword:garden", "--related")[0], "orchard")

    def test_no_answers_give_no_words(self) -> None:
        for method in ([], ["--published"], ["--cover"], ["--related"], ["--forms"]):
            self.assertEqual(self.words("zeppelin", *method), [])

    def test_bad_usage_is_refused(self) -> None:
        for arguments in (["--limit", 0], ["--depth", 9], ["--cover", "--published"], ["("]):
            self.fails("words", *arguments, status=2)
        self.fails("words", "--object", 1, "hotel", status=2)
        self.assertIn("999", self.fails("words", "--object", 999))


class Published(WordsCase):
    ROWS = ["pear plum fig2 lime", "the pears and the plum", "pear kiwi", "kiwi"]
    # s(d,w) = (|d| − 1)(df − 1) − 1, at the longest d that has w.
    STRENGTHS = [("pear", 3, 5), ("plum", 2, 2), ("kiwi", 2, 0), ("fig2", 1, -1), ("lime", 1, -1)]

    def strengths(self, *arguments: object) -> list[tuple[str, int, int]]:
        roots = self.json("words", "--published", *arguments)
        return [(root["word"], root["count"], root["strength"]) for root in roots]

    def test_macro_structure(self) -> None:
        self.add(*(message("", row) for row in self.ROWS))
        self.assertEqual(self.strengths(), self.STRENGTHS)
        top = self.json("words", "--published", "--depth", 2)[0]
        self.assertEqual([child["word"] for child in top["children"]], ["plum", "kiwi"])

    def test_micro_structure(self) -> None:
        self.cli("add", self.write("fruit.txt", ".\n\n".join(self.ROWS)))
        self.assertEqual(self.strengths("--object", 1), self.STRENGTHS)

    def test_cover(self) -> None:
        rows = ["pear plum lime", "pear plum lime kiwi", "pear plum lime melon", "pear quince"]
        self.add(*(message("", row) for row in rows))
        first = self.json("words", "--cover", "--depth", 2)[0]
        self.assertEqual((first["word"], first["count"], first["strength"]), ("pear", 3, 3))
        self.assertEqual([child["word"] for child in first["children"]], ["plum", "lime"])


class Documents(WordsCase):
    def outline(self, text: str) -> dict[str, Any]:
        self.cli("add", self.write("essay.txt", text))
        return {root["word"]: root for root in self.json("words", "--object", 1)}

    def test_phrases_are_counted_by_sentence(self) -> None:
        roots = self.outline(topics.ESSAY)
        best = next(iter(roots.values()))
        self.assertRegex(best["word"], "^pear trees?$")
        self.assertEqual(best["count"], 4)
        self.assertEqual([(c["word"], c["count"]) for c in roots["trellis"]["children"]], [("wires", 2)])

    def test_arabic_ignores_marks_tatweel_and_alef_forms(self) -> None:
        self.assertEqual(self.outline(topics.ARABIC_ESSAY)["الأشجار"]["count"], 3)

    def test_french_has_its_own_stems_and_stop_words(self) -> None:
        roots = self.outline("Le journal est à son nom, car il lit. Les journaux sont pour elle.")
        self.assertEqual(roots["journal"]["count"], 2)
        self.assertFalse({"son", "car", "pour"} & set(" ".join(roots).split()))

    def test_german_has_its_own_stems_and_stop_words(self) -> None:
        roots = self.outline("Das Haus war alt. Die Häuser sind nicht neu, und das Haus ist leer.")
        self.assertEqual(roots["Haus"]["count"], 2)
        self.assertNotIn("war", " ".join(roots).split())

    def test_words_are_found_inside_chinese_and_japanese_sentences(self) -> None:
        roots = self.outline("明日の会議はホテルです。ホテルで会議をします。我们的会议在北京。北京很大。")
        self.assertEqual([roots[word]["count"] for word in ("会議", "ホテル", "北京")], [2, 2, 2])

    def test_a_message_is_outlined_without_quotes_or_signature(self) -> None:
        self.add(message("Pears", "Hi Sam,\n\nThe trellis fell." + topics.ENDING + topics.QUOTE))
        self.assertEqual(set(" ".join(self.words("--object", 1)).split()), {"trellis", "fell"})

    def test_a_book_is_outlined_without_its_licence(self) -> None:
        story = "The gardener was at the wall, and he was in it as he had been. " * 3000
        roots = self.outline(story + "The Licensor is not to be held to the Licence. " * 300)
        self.assertEqual(set(roots), {"gardener", "wall"})

    def test_an_item_without_text_has_no_words(self) -> None:
        self.add(message("Pears", ""))
        self.assertEqual(self.words("--object", 1) + self.words("--object", 1, "--published"), [])


class Forms(WordsCase):
    def test_other_forms_widen_the_query_as_they_are_written(self) -> None:
        bodies = ["Une fête de la ville", "Les fêtes de la ville", "Les fêtes et la mer"]
        self.add(*(message("Note", body) for body in bodies))
        [offer] = self.json("words", "fete ville", "--forms")
        self.assertEqual((offer["word"], offer["count"]), ("fêtes", 2))
        self.assertEqual(self.count(offer["query"]), 2)
        self.assertEqual(self.words(offer["query"], "--forms"), [])

    def test_a_form_is_offered_where_the_typed_one_finds_nothing(self) -> None:
        self.add(message("Note", "The invoices are here."), message("Note", "وصل الكتاب إلى هنا"))
        self.assertEqual(self.words("invoicing", "--forms"), ["invoices"])
        self.assertEqual(self.words("كتاب", "--forms"), ["الكتاب"])
