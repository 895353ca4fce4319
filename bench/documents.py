"""Espalier beside Recoll, on one folder of mixed documents."""

import statistics
from pathlib import Path

from measure import Bench, Command, Timing, fresh, megabytes, output, print_table, size_on_disk

FORMATS = ("pdf", "docx", "odt", "epub", "html", "rtf")
ROUNDS = 3


def unpack(data: Path, top: Path) -> None:
    """Every sample document, the two novels in each of their forms, and the papers as text."""
    packs = [data / "formats" / f"{name}.tar.xz" for name in FORMATS]
    for pack in (*packs, data / "text" / "books.tar.xz"):
        output(["tar", "-xf", pack, "-C", top])
    output(["tar", "-xf", data / "text" / "SemEval2010.tar.xz", "-C", top, "--wildcards", "*.txt"])


def time_documents(bench: Bench) -> None:
    folder = bench.cached("documents", lambda top: unpack(bench.data, top))
    index = bench.cache / "documents-index"
    commands: dict[str, Command] = {
        "Recoll": ["recollindex", "-c", index],
        "Espalier, `add --no-ocr`": [*bench.cli(index), "add", "--no-ocr", folder],
        "Espalier, `add` and then OCR": [*bench.cli(index), "add", folder],
    }

    # The tools take turns, so that a change in the machine's load falls on all of them.
    runs: dict[str, list[Timing]] = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, command in commands.items():
            (fresh(index) / "recoll.conf").write_text(f'topdirs = "{folder}"\nloglevel = 1\n')
            runs[name].append(bench.once(command))

    times = {
        name: next(
            (run for run in own if run.fault), Timing(statistics.median(run.seconds for run in own))
        )
        for name, own in runs.items()
    }
    recoll = times["Recoll"]
    rows = [
        [name, time, "" if time.fault or recoll.fault else f"{recoll.seconds / time.seconds:.1f}×"]
        for name, time in times.items()
    ]
    count = sum(path.is_file() for path in folder.rglob("*"))
    title = f"{count:,} documents, {megabytes(size_on_disk(folder))}"
    print_table(title, ["Adding", "Time", "Recoll ÷ this"], rows)
