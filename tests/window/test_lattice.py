"""The diagram under the mouse and the keyboard, and the other ways to go on from a query."""

import math
import re
import subprocess

from support.mail import message, series
from support.window import WindowCase, xdotool

SUBJECTS = ("Hotel", "Ticket", "Gas", "Piano")


def name_of(label: str, count: int) -> re.Pattern[str]:
    return re.compile(rf"^{re.escape(label)}, {count} items?$")


def active_surface() -> str:
    return xdotool("getactivewindow").strip()


class LatticeCase(WindowCase):
    def setUp(self):
        super().setUp()
        self.add(
            *series(4, "Hotel", "Two nights.", "ann@example.org", ["travel"]),
            *series(2, "Ticket", "A seat.", "bo@example.org", ["travel", "bills"]),
            *series(3, "Gas", "The meter.", "cyd@example.org", ["bills"]),
            *series(3, "Piano", "A sonata.", "dee@example.org", ["music"]),
        )
        self.window = self.launch()
        self.diagram = self.window.find(None, "Diagram of groups")
        self.node("All", 12)
        self.choose("Group By", "Keywords")
        self.window.wait(lambda: len(self.window.names("push button", self.diagram)) == 5, "nodes")

    def pick(self, item: str) -> None:
        def found():
            menus = self.window.find_all("menu")
            return [one for menu in menus for one in self.window.find_all(None, item, menu)]

        self.window.click(self.window.wait(found, f"a menu with {item}")[0])
        self.window.wait_gone("menu")

    def choose(self, button: str, item: str) -> None:
        self.window.click(self.window.find(None, button))
        self.pick(item)

    def use_menu(self, node, item: str) -> None:
        self.window.right_click(node)
        self.pick(item)

    def node(self, label: str, count: int):
        return self.window.find("push button", name_of(label, count), self.diagram)

    def wait_list(self, **subjects: int) -> None:
        """Only some rows are in sight, so go by those and by the count above them."""

        def listed() -> bool:
            seen = set(re.findall("|".join(SUBJECTS), " ".join(self.window.names("list item"))))
            count = f"{sum(subjects.values())} items"
            return set() < seen <= set(subjects) and count in self.window.texts().split("\n")

        self.window.wait(listed, f"a list of {subjects}")

    def wait_count(self, query: str, count: int) -> None:
        self.window.wait(lambda: self.count(query) == count, f"{count} answers to {query}")

    def ground(self):
        return self.window.locate(self.diagram, 0.03, 0.5)

    def answer(self, text: str) -> None:
        self.window.find("push button", "Cancel")
        self.window.wait(lambda: active_surface() in self.window.surfaces()[1:], "the dialog")
        self.window.key("ctrl+a")
        self.window.type(text)
        self.window.key("Return")
        self.window.wait(lambda: self.window.surfaces() == [active_surface()], "the main window")


class Navigating(LatticeCase):
    def test_click_selects_and_ctrl_click_combines(self):
        self.window.click(self.node("travel", 6))
        self.wait_list(Hotel=4, Ticket=2)
        self.window.wait_state(self.node("travel", 6), "selected")

        self.window.ctrl_click(self.node("bills", 5))
        self.wait_list(Hotel=4, Ticket=2, Gas=3)
        self.window.click(self.window.find(None, "In All"))
        self.wait_list(Ticket=2)

        self.window.click(self.ground())
        self.window.find("list item", "Piano")

    def test_double_click_goes_in_and_there_are_ways_up_back_and_forward(self):
        self.window.double_click(self.node("travel", 6))
        self.node("bills", 2)
        self.wait_list(Hotel=4, Ticket=2)
        self.window.key("alt+Left")
        self.node("music", 3)
        self.window.key("alt+Right")
        self.node("bills", 2)
        self.window.click(self.window.find("push button", "Up to the Wider Group"))
        self.node("music", 3)

        self.use_menu(self.node("bills", 5), "Exclude Group")
        self.wait_list(Hotel=4, Piano=3)
        self.node("travel", 4)
        self.window.click(self.node("All", 12))
        self.node("bills", 5)

    def test_the_keyboard_walks_the_edges(self):
        self.window.click(self.node("travel", 6))
        self.window.key("Down")
        self.window.wait_state(self.node("travel + bills", 2), "focused")
        self.window.key("space")
        self.wait_list(Ticket=2)
        self.window.key("Up", "Up")
        self.window.wait_state(self.node("All", 12), "focused")

        self.window.click(self.node("music", 3))
        self.window.key("Return")
        self.window.wait_gone("push button", name_of("travel", 6), self.diagram)
        self.window.key("BackSpace")
        self.node("travel", 6)

    def test_more_lists_what_has_no_room(self):
        self.add(*(message(f"Note {n}", keywords=[f"topic{n // 2:02}"]) for n in range(60)))
        self.node("All", 72)
        self.window.click(self.window.find(None, re.compile(r"^\+\d+ more$"), self.diagram))
        row = self.window.find("list item", "topic", self.window.find(None, "More groups"))
        self.window.click(row)
        self.window.find("push button", row.name, self.diagram)
        self.window.wait_gone("push button", name_of("travel", 6), self.diagram)


class Looking(LatticeCase):
    def test_drag_pans_the_wheel_zooms_about_the_pointer_and_a_key_fits(self):
        music = self.node("music", 3)
        home, ground = self.window.locate(music), self.ground()
        self.window.drag(ground, (ground[0] + 60, ground[1] + 20))
        moved = (home[0] + 60, home[1] + 20)
        self.window.wait(lambda: math.dist(self.window.locate(music), moved) < 2, "the pan")

        width = music.box[2]
        self.window.wheel(moved, -3)
        self.window.wait(lambda: music.box[2] > 1.45 * width, "the zoom")
        for now, before in zip(self.window.locate(music), moved):
            self.assertAlmostEqual(now, before, delta=3)

        self.window.key("0")
        self.window.wait(lambda: self.window.locate(music) == home, "the fit")

    def test_a_dragged_node_stays_under_its_parent_and_keeps_its_place(self):
        music, top = self.node("music", 3), self.node("All", 12)
        x, y = self.window.locate(music)
        self.window.drag((x, y), (x + 40, self.window.locate(top)[1] - 10))
        self.window.wait(lambda: abs(self.window.locate(music)[0] - x - 40) <= 1, "the move")
        self.assertLess(self.window.locate(music)[1], y)
        self.assertGreaterEqual(music.box[1], top.box[1] + top.box[3])

        self.add(message("Piano 4", keywords=["music"]))
        self.assertAlmostEqual(self.window.locate(self.node("music", 4))[0], x + 40, delta=1)

    def test_hover_lights_the_order_and_tells_the_intent(self):
        def shade(node) -> bytes:
            x, y = self.window.locate(node, 0.08, 0.5)
            crop = ["-crop", f"1x1+{x}+{y}", "-depth", "8", "rgb:-"]
            return subprocess.check_output(["import", "-silent", "-window", "root", *crop])

        meet, music = self.node("travel + bills", 2), self.node("music", 3)
        self.window.hover(self.node("All", 12))
        self.window.wait(lambda: "Hotel 4  ·" in self.window.texts(), "the titles")
        self.window.wait(lambda: shade(self.node("travel", 6)) == shade(music), "all to be lit")
        lit = shade(music)
        self.window.hover(meet)
        self.window.wait(lambda: "Ticket 2  ·  Ticket 1" in self.window.texts(), "the titles")
        self.assertIn("2 items: travel + bills", self.window.texts())
        self.assertEqual(meet.description.split("\n")[:2], ["travel", "bills"])
        self.window.wait(lambda: shade(music) != lit, "what is unrelated to fade")
        self.assertEqual(shade(self.node("travel", 6)), lit)

    def test_the_groups_of_the_selected_item_are_marked(self):
        self.window.click(self.window.find("list item", "Gas 3"))
        self.window.wait(lambda: "selected item" in self.node("bills", 5).description, "the mark")
        self.assertNotIn("selected item", self.node("travel", 6).description)


class Editing(LatticeCase):
    def test_dropped_items_get_the_keywords(self):
        self.window.drag(self.window.find("list item", "Piano 3"), self.node("travel + bills", 2))
        self.wait_count("piano keyword:travel keyword:bills", 1)
        self.node("travel + bills", 3)

    def test_the_menu_saves_pins_and_tags(self):
        self.use_menu(self.node("music", 3), "Save Search")
        self.answer("Tunes")
        self.window.find(None, "Tunes")

        self.use_menu(self.node("music", 3), "Pin")
        self.window.wait(lambda: self.json("pin") == [{"query": "keyword:music", "count": 3}])

        self.use_menu(self.node("travel + bills", 2), "Add Keyword to All")
        self.answer("paid")
        self.wait_count("keyword:paid ticket", 2)
        self.assertEqual(self.count("keyword:paid"), 2)

    def test_the_menu_makes_a_rule(self):
        self.use_menu(self.node("music", 3), "Make Rule")
        self.window.wait(lambda: "keyword:music" in self.window.texts(), "the rule's query")


class Exporting(LatticeCase):
    def launch(self):
        self.excuse_file_chooser()
        return super().launch()

    def test_exports(self):
        starts = {"SVG": b"<svg", "PNG": b"\x89PNG", "DOT": b"digraph", "Context": b"B\n"}
        for item, start in starts.items():
            path = self.folder / f"groups.{item}"
            self.choose("Diagram Menu", f"Export as {item}")
            self.answer(f"~/{path.name}")
            self.window.wait(lambda: path.exists() and path.read_bytes().startswith(start), item)


class NeverADeadEnd(LatticeCase):
    def test_an_empty_list_offers_alternatives(self):
        self.window.key("ctrl+f")
        self.window.type("from:ann sonata")
        self.window.key("Return")
        self.window.click(self.window.find("list item", re.compile("4 items. Drops: .*sonata")))
        self.wait_list(Hotel=4)

    def test_related_items_lead_on(self):
        self.window.click(self.window.find("list item", "Hotel 4"))
        self.window.click(self.window.find("page tab", "Related"))
        self.window.click(self.window.find("push button", "Show All 6"))
        self.node("bills", 2)


class Contexts(WindowCase):
    def test_a_small_context_is_drawn_whole(self):
        pond = "B\n\n3\n3\n\nfrog\nreed\ndog\nwet\nlegs\nfur\nXX.\nX..\n.XX\n"
        window = self.launch(self.write("pond.cxt", pond))
        window.wait(lambda: "Concepts: 6" in window.texts(), "the count")
        diagram = window.find(None, "Diagram of groups")
        self.assertEqual(len(window.names("push button", diagram)), 6)
        window.click(window.find("push button", name_of("legs", 2)))
        window.wait(lambda: "frog · dog" in window.texts().split("\n"), "the objects")

    def test_a_broken_context_says_why(self):
        window = self.launch(self.write("pond.cxt", "B\n\n3\n3\n\nfrog\n"))
        window.wait(lambda: "too short" in window.texts(), "the cause")
