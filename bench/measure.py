"""Times commands, and prints the results as Markdown tables."""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[object]

# A quick command is repeated until either of these is reached, and the median is taken.
MOST_REPEATS = 31
REPEAT_SECONDS = 2.0


@dataclass
class Timing:
    seconds: float
    peak: int = 0  # Resident bytes, where they were measured.
    fault: str = ""  # "limit", or how the command failed.
    processor: float = 0  # Seconds on all cores together, measured with the peak.

    def __str__(self) -> str:
        if self.fault == "limit":
            return f"over {duration(self.seconds)}"
        return self.fault or duration(self.seconds)


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"
    return f"{seconds:,.{2 if seconds < 10 else 1 if seconds < 100 else 0}f} s"


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB" if size else ""


def size_on_disk(top: Path) -> int:
    return sum(path.stat().st_blocks * 512 for path in top.rglob("*"))


def evict(top: Path) -> None:
    """Drops the files below a folder from the page cache."""
    for path in filter(Path.is_file, top.rglob("*")):
        with path.open("rb") as file:
            os.fsync(file.fileno())
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def print_table(title: str, head: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        print(f"\n## {title}\n")
        for row in (head, ["---"] * len(head), *rows):
            print("| " + " | ".join(str(cell).replace("|", r"\|") for cell in row) + " |")
        sys.stdout.flush()


@dataclass
class Bench:
    """What one run of the benchmark was asked for."""

    data: Path
    cache: Path
    build: Path
    limit: float
    skip: Sequence[str]
    only: Sequence[str]

    def wants(self, row: str) -> bool:
        """Rows are chosen by the start of their names."""
        name = row.lower().lstrip("`")
        chosen = not self.only or name.startswith(tuple(self.only))
        if chosen and not name.startswith(tuple(self.skip)):
            print(f"… {row}", file=sys.stderr)
            return True
        return False

    def cli(self, folder: Path) -> list[object]:
        """The start of a command on the archive in a folder."""
        return [self.build / "src/cli/espalier-cli", "--archive", folder / "bench.espalier"]

    def cached(self, name: str, make: Callable[[Path], object]) -> Path:
        """An input, made unless an earlier run finished making it."""
        path, unfinished = self.cache / name, self.cache / f"{name}.part"
        if not path.exists():
            print(f"… making {path}", file=sys.stderr)
            make(fresh(unfinished))
            unfinished.rename(path)
        return path

    def once(self, command: Command) -> Timing:
        """The whole process, from spawning it to its end, with its output thrown away."""
        words = [str(word) for word in command]
        silence = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_RDWR, 0) for fd in (0, 1, 2)]
        group: list[int] = []
        alarm = threading.Timer(self.limit, lambda: os.killpg(group[0], signal.SIGKILL))
        deadline = time.perf_counter() + self.limit
        alarm.start()
        start = time.perf_counter()
        try:
            group += [
                os.posix_spawnp(words[0], words, os.environ, file_actions=silence, setpgroup=0)
            ]
            status = os.waitstatus_to_exitcode(os.waitpid(group[0], 0)[1])
        except KeyboardInterrupt:
            os.killpg(group[0], signal.SIGKILL)
            raise
        finally:
            seconds = time.perf_counter() - start
            alarm.cancel()
        if start + seconds >= deadline:
            return Timing(self.limit, fault="limit")
        return Timing(seconds, fault=f"failed ({status})" if status else "")

    def with_peak(self, command: Command) -> Timing:
        """GNU time starts the command, since a child of this process would inherit its peak."""
        with tempfile.NamedTemporaryFile("r") as report:
            timing = self.once(["time", "-q", "-f", "%M %U %S", "-o", report.name, *command])
            peak, *times = report.read().split() or ["0"]
        timing.peak, timing.processor = int(peak) * 1024, sum(map(float, times))
        return timing

    def median(self, command: Command, before: Callable[[], object] = lambda: None) -> Timing:
        times: list[float] = []
        while len(times) < MOST_REPEATS and sum(times) < REPEAT_SECONDS:
            before()
            timing = self.once(command)
            if timing.fault:
                return timing
            times.append(timing.seconds)
        return Timing(statistics.median(times))


def output(command: Command) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def fresh(folder: Path) -> Path:
    """The folder, empty."""
    subprocess.run(["rm", "-rf", "--", folder], check=True)
    folder.mkdir(parents=True)
    return folder
