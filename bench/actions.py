"""Each action of the window in turn, on the grown archives and on inputs of unusual shape."""

import json
from collections.abc import Sequence
from functools import partial

from measure import Bench, duration, evict, fresh, megabytes, output, print_table
from peers import get_maildir
from stage import PATIENCE, Answer, Stage
from wide import RULES, SHAPES, read_lines

# What a step is called, or "" for one that only prepares the next; and the step, for Stage.do().
Tour = Sequence[tuple[str, str]]

# It leaves the window and the archive as it found them. KEYWORD is the commonest one.
TOUR: Tour = [
    ("", "win.search('keyword:*')"),
    ("", "win.focus-list"),
    ("", "Home"),
    ("The Outline tab", "Outline"),
    ("The Related tab", "Related"),
    ("The Text tab", "Text"),
    ("", "win.focus-list"),
    ("Next item", "n"),
    ("The end of the list", "End"),
    ("", "Home"),
    ("Select the thread", "win.select-thread"),
    ("Sort by sender", "win.order('sender')"),
    ("Sort by title", "win.order('title')"),
    ("Sort by date", "win.order('newest')"),
    ("Search for a word", "win.search('meeting')"),
    ("Sort by relevance", "win.order('relevance')"),
    ("", "win.order('newest')"),
    ("Add a condition", "win.refine('has:attachment')"),
    ("Back", "win.back"),
    ("Search for a phrase", "win.search('\"let me know\"')"),
    ("Search for `a*`", "win.search('a*')"),
    ('Search for `subject="*oney*"`', "win.search('subject=\"*oney*\"')"),
    ("Search in vain", "win.search('meeting xqzzy')"),
    ("Show a keyword's items", "win.search('keyword:\"KEYWORD\"')"),
    ("Show all", "win.search('*')"),
    ("Fill the window with the groups", "win.fill-lattice"),
    ("", "win.fill-lattice"),
    ("Give one item a keyword", "win.give-keyword('tour')"),
    ("Undo that", "win.undo"),
    ("Select all", "win.select-all"),
    ("Give all a keyword", "win.give-keyword('tour')"),
    ("Undo that", "win.undo"),
    ("", "row"),
    ("Rename a keyword", "win.rename-keyword(('KEYWORD', 'renamed'))"),
    ("", "win.undo"),
    ("Look for new mail", "win.sync"),
    ("Make a rule", "win.make-rule(('meeting', 'KEYWORD'))"),
    ("", "Escape"),
    ("Preferences", "app.preferences"),
    ("", "Escape"),
    ("The Sources page", "win.show-page('sources')"),
    ("The Rules page", "win.show-page('rules')"),
    ("A keyword's page", "win.show-keyword('KEYWORD')"),
    ("More like these", "win.find-more('KEYWORD')"),
    ("By Suggested Keyword", "win.show-page('piles')"),
    ("", "win.show-page('browse')"),
]

# These go through the whole archive and show their progress, so each gets a launch of its own.
SURVEYS: Tour = [
    ("The Consistency page", "win.show-page('consistency')"),
    ("The Learning page", "win.show-page('learning')"),
]

READING: Tour = [
    ("The Outline tab", "Outline"),
    ("The Related tab", "Related"),
    ("", "Text"),
    ("", "win.focus-list"),
    ("Next item", "n"),
]

# By the start of the name of each of wide.py's shapes.
SHAPED_TOURS: dict[str, Tour] = {
    "thread": [*READING, ("Select the thread", "win.select-thread")],
    "people": READING,
    "PDF": [
        ("The Text tab", "Text"),
        ("The Outline tab", "Outline"),
        ("The Pages tab", "Pages"),
    ],
    "keywords": [
        ("Next item", "n"),
        ("", "k"),
        ("Complete a keyword", "c"),
        ("", "Escape"),
        ("Give one item a keyword", "win.give-keyword('tour')"),
        ("Select all", "win.select-all"),
        ("A keyword's page", "win.show-keyword('c1')"),
    ],
}
RULES_TOUR: Tour = [
    ("The Rules page", "win.show-page('rules')"),
    ("Undo, on that page", "win.undo"),
]
HEAD = ["First frame", "Last frame", "Longest stall"]


def cells(answer: Answer) -> list[str]:
    if not answer.frames:
        return ["none", "", duration(answer.stall)]
    last = duration(answer.frames[-1]) if answer.finished else f"over {duration(PATIENCE)}"
    return [duration(answer.frames[0]), last, duration(answer.stall)]


def walk(stage: Stage, tour: Tour) -> list[tuple[str, Answer]]:
    answers = [(name, stage.do(step)) for name, step in tour]
    return [(name, answer) for name, answer in answers if name]


def time_actions(stage: Stage, size: str) -> None:
    """Cold is the first time after a launch with none of the archive in the system's cache."""
    keywords = map(json.loads, output([*stage.cli, "keyword", "list", "--json"]).splitlines())
    commonest = max(keywords, key=lambda entry: int(entry["count"]))["keyword"]
    tour = [(name, step.replace("KEYWORD", commonest)) for name, step in TOUR]

    evict(stage.folder)
    stage.launch()
    cold, warm = walk(stage, tour), walk(stage, tour)
    rows = [[name, *cells(again), cells(first)[1]] for (name, first), (_, again) in zip(cold, warm)]
    rows.append(["Peak memory after these", "", megabytes(stage.peak()), "", ""])
    for name, step in SURVEYS:
        stage.stop()
        stage.launch()
        rows.append([name, *cells(stage.do(step)), ""])
    print_table(f"The window's actions at {size}", ["Action", *HEAD, "Last frame, cold"], rows)


def time_tour(stage: Stage, title: str, tour: Tour) -> list[list[str]]:
    stage.survey()
    try:
        answers = [("Launch", stage.launch()), *walk(stage, tour)]
    finally:
        stage.stop()
    return [[title, name, *cells(answer)] for name, answer in answers]


def time_shaped_actions(bench: Bench, scale: float) -> None:
    stage, rows = Stage(bench), []
    for shape in SHAPES:
        size = round(shape.size * scale)
        title, tour = shape.name.format(size), SHAPED_TOURS.get(shape.name.split()[0].strip(":"))
        if tour is not None and bench.wants(title):
            name = f"{shape.make.__name__.removeprefix('make_')}-{size}"
            fresh(stage.folder)
            output([*stage.cli, "add", bench.cached(name, partial(shape.make, bench.data, size))])
            rows += time_tour(stage, title, tour)

    if bench.wants(title := f"rules: {round(RULES * scale):,}"):
        fresh(stage.folder)
        output([*stage.cli, "add", get_maildir(bench, 6000)])
        words = sorted({line.split()[1].strip(b",.").decode() for line in read_lines(bench.data)})
        for number, word in enumerate([*filter(str.isalpha, words[::7])][: round(RULES * scale)]):
            output([*stage.cli, "rule", "add", word, "--add", f"rule{number % 50}"])
        rows += time_tour(stage, title, RULES_TOUR)
    print_table("The window on unusual inputs", ["Input", "Action", *HEAD], rows)
    fresh(stage.folder)
