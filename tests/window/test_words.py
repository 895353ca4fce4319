"""Both word trees in the window, and the words under the search field."""

from support import topics
from support.accessible import PROPERTIES, Widget
from support.mail import write_mbox
from support.window import Window, WindowCase


def word(window: Window, tree: str, name: str) -> Widget:
    return window.find("tree item", name, within=window.find("tree", tree))


def choose(window: Window, name: str) -> Widget:
    """Clicks a word of the outline until its sentences show: GTK drops a click that takes long."""
    row = word(window, "Outline", name)
    return window.wait(lambda: window.find_all("list", "Sentences") or window.click(row))[0]


class Sidebar(WindowCase):
    def setUp(self) -> None:
        super().setUp()
        self.mbox = self.add(*topics.mailbox())
        self.window = self.launch()

    def wait_for_tree(self, query: str) -> None:
        window = self.window
        roots = [f"{r['word']}, {r['count']}" for r in self.json("words", query)[:3]]
        window.wait(lambda: window.names("tree item", window.find("tree", "Words"))[:3] == roots)

    def test_a_click_narrows_and_the_tree_follows(self) -> None:
        window = self.window
        place = window.locate(word(window, "Words", "orchard, 12"), across=0.3)
        back = window.find("push button", "Back")
        # A list box drops a click whose release comes late, as on a busy machine.
        window.wait(lambda: "sensitive" in back.states or window.click(place), "a new query")
        window.wait_gone("tree item", "hotel")
        window.find("list item", "The orchard")
        self.wait_for_tree("orchard")

    def test_words_and_keywords_fold_away_and_stay_so(self) -> None:
        window = self.window
        self.cli("tag", "--add", "fruit", "orchard")
        window.find("list item", "fruit, 12")
        window.click(window.find("label", "Keywords", window.find("list", "Sidebar")))
        window.wait_gone("list item", "fruit, 12")
        window.click(window.find("push button", "Words"))
        window.wait_gone("tree", "Words")

        window.restart()
        window.find("list item", "Keywords")
        self.assertEqual(window.find_all("list item", "fruit, 12") + window.find_all("tree"), [])
        window.click(window.find("push button", "Words"))
        self.wait_for_tree("")

    def test_a_branch_opens_and_becomes_a_keyword(self) -> None:
        window = self.window
        child = self.json("words", "hotel", "--limit", 8)[0]
        window.click(window.find(None, "Expand “hotel”"))
        row = word(window, "Words", f"{child['word']}, {child['count']}")
        window.hover(row)
        window.click(window.find(None, "Make Keyword", within=row))
        window.wait(lambda: self.count(f"keyword:hotel/{child['word']}") == child["count"])
        self.assertEqual(self.count("keyword:hotel"), child["count"])

    def test_a_word_is_hidden_for_good_and_shown_again(self) -> None:
        window = self.window
        row = word(window, "Words", "invoice, 18")
        window.hover(row)
        window.click(window.find(None, "Hide Word", within=row))
        window.wait_gone("tree item", "invoice, 18")
        window.restart()
        word(window, "Words", "hotel, 24")
        self.assertFalse(window.find_all("tree item", "invoice, 18"))
        window.click(window.find(None, "Hidden Words"))
        window.click(window.find(None, "Show “invoice” Again"))
        word(window, "Words", "invoice, 18")

    def test_it_follows_new_mail(self) -> None:
        word(self.window, "Words", "hotel, 24")
        write_mbox(self.mbox, topics.about("regatta", 30, "sails mast harbour crew buoy"))
        self.cli("sync")
        word(self.window, "Words", "regatta, 30")

    def test_offered_words_widen_and_narrow(self) -> None:
        window = self.window
        window.key("ctrl+f")
        window.type("pear")
        window.key("Return")
        window.click(window.find(None, f"Widen to “pears”: {self.count('pears')} items"))
        window.click(window.find(None, "Widen to “orchard”: 12 items"))
        self.wait_for_tree("pear OR pears OR orchard")
        offer = self.json("words", "pear OR pears OR orchard", "--related")[0]
        window.click(window.find(None, f"Narrow to “{offer['word']}”: {offer['count']} items"))
        self.wait_for_tree(offer["query"])


def caret(text: Widget) -> int:
    return int(text.ask(PROPERTIES, "Get", "ss", "org.a11y.atspi.Text", "CaretOffset"))


class Outline(WindowCase):
    def open(self, text: str) -> Window:
        self.cli("add", self.write("essay.txt", text))
        window = self.launch()
        window.click(window.find("list item", "essay"))
        window.click(window.find("page tab", "Outline"))
        return window

    def test_a_word_shows_its_sentences_which_lead_to_the_text(self) -> None:
        window = self.open(topics.ESSAY)
        sentences = choose(window, "trellis, 3")
        expected = [
            "A pear tree is trained on a trellis.",
            "The trellis faces south, and its wires are tight.",
            "Tie young shoots to the wires of the trellis.",
        ]
        window.wait(lambda: window.names("list item", sentences) == expected, "the sentences")
        window.key("Right", "Down", "Return")
        window.wait(lambda: window.names("list item", sentences) == expected[1:], "those of a child")
        text = window.find("text", "Text")
        start = topics.ESSAY.index(expected[1])
        window.wait(lambda: caret(text) == start, "the text at the first sentence")
        window.click(window.find("list item", expected[2]))
        window.wait(lambda: caret(text) == topics.ESSAY.index(expected[2]), "the next sentence")

    def test_arabic_sentences_are_shown_as_written(self) -> None:
        window = self.open(topics.ARABIC_ESSAY)
        choose(window, "الأشجار, 3")
        window.find("list item", "تقليم الأَشْجَار في الشتاء مفيد.")
