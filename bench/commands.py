"""Every command, cold and warm, on a copy of the archive of each size."""

import json
import shlex
import shutil
from pathlib import Path

from measure import Bench, Timing, evict, fresh, megabytes, output, print_table
from peers import get_archive

# The terms of LONG_QUERY, which are the archive's own telling words.
TERMS = 200

# A command that takes longer than this from the disk is not run again from its cache.
WARM_UP_TO = 5.0

# In each command, ID is an object from the middle of the archive, and OUT a path that is free.
READING = """
count
count 'a*'
count 'subject="*oney*"'
count LONG_QUERY
count '"let me know"'
count '-keyword:spam date:2010..2015'
search --limit 50
search 'a*' --limit 50
search --sort title --limit 50
search keyword:logistics
show ID
keyword list
source list
suggest ID
suggest ID --published
concepts ID
concepts ID --all --limit 100
candidates logistics --limit 50
hypotheses logistics --closed --limit 20
hypotheses logistics --negative --closed --limit 20
verdict logistics ID --closed
rule preview meeting --add meetings
rule suggest
related ID
lattice
lattice meeting
words
words meeting
words --object ID
words keyword:logistics --published
export keyword:logistics --format mbox --output OUT
export '*' --format csv --output OUT
audit
evaluate
dump
check
"""

# These run once each, in this order.
WRITING = """
tag --add bench id:ID
tag --add bench '*'
undo
redo
keyword rename bench renamed
keyword merge renamed logistics
keyword delete logistics
rule add meeting --add meetings
rule apply
restore DUMP
forget id:ID --yes
check --repair
"""


def time_commands(bench: Bench, size: int) -> None:
    folder, scratch = fresh(bench.cache / "copy"), fresh(bench.cache / "scratch")
    shutil.copytree(get_archive(bench, size), folder, dirs_exist_ok=True)
    espalier = bench.cli(folder)
    keywords = [
        json.loads(line) for line in output([*espalier, "keyword", "list", "--json"]).splitlines()
    ]
    keyword = "logistics" if any(row["keyword"] == "logistics" for row in keywords) else "ham"
    dump = bench.cache / "scratch.dump"
    roots = output([*espalier, "words", "--limit", TERMS, "--json"]).splitlines()
    long_query = " OR ".join(json.loads(root)["query"] for root in roots)
    places = {"ID": size // 2, "OUT": scratch / "out", "DUMP": dump, "LONG_QUERY": long_query}

    def spell_out(line: str) -> list[object]:
        words = shlex.split(line)
        for name, value in places.items():
            words = [word.replace(name, str(value)) for word in words]
        dashed = [word for word in words if word[:1] == "-" and word[:2] != "--"]
        return [*espalier, *(word for word in words if word not in dashed), "--", *dashed]

    def cold(line: str) -> Timing:
        fresh(scratch)
        evict(folder)
        return bench.with_peak(spell_out(line))

    rows: list[list[object]] = []
    for line in filter(bench.wants, READING.replace("logistics", keyword).strip().splitlines()):
        first = cold(line)
        again = not first.fault and first.seconds < WARM_UP_TO
        warm = bench.median(spell_out(line), lambda: fresh(scratch)) if again else ""
        rows.append([f"`{line}`", first, warm, megabytes(first.peak)])

    writing = WRITING.replace("logistics", keyword).strip().splitlines()
    chosen = list(filter(bench.wants, writing))
    if "restore DUMP" in chosen:
        Path(dump).write_text(output([*espalier, "dump"]))
    for line in chosen:
        first = cold(line)
        rows.append([f"`{line}`", first, "", megabytes(first.peak)])

    print_table(f"Commands at {size:,}", ["Command", "Cold", "Warm", "Peak memory"], rows)
    fresh(folder)
    fresh(scratch)
    dump.unlink(missing_ok=True)
