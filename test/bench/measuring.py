"""Runs whole processes, and says what they cost."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

Command = list[str | Path]


@dataclass(frozen=True)
class Cost:
    """CPU time is user plus system time, over all threads."""

    cpu_seconds: float
    clock_seconds: float
    peak_mebibytes: float
    output: str


def _run(command: Command, given: Path | None = None) -> tuple[float, float, str]:
    with tempfile.TemporaryFile() as output, open(given or os.devnull, "rb") as source:
        start = time.perf_counter()
        with subprocess.Popen(command, stdin=source, stdout=output) as process:
            _, status, usage = os.wait4(process.pid, 0)
            clock_seconds = time.perf_counter() - start
        if status != 0:
            sys.exit(f"this command failed: {' '.join(map(str, command))}")
        output.seek(0)
        return usage.ru_utime + usage.ru_stime, clock_seconds, output.read().decode()


def measure(command: Command, given: Path | None = None) -> Cost:
    """`given` is the command's input.

    A process's peak memory starts at its parent's, so GNU time, which is tiny, is the parent. That
    adds about a millisecond; see `measure_brief`.
    """
    with tempfile.NamedTemporaryFile() as peak:
        cpu, clock, output = _run(["time", "--format=%M", "--output", peak.name, *command], given)
        return Cost(cpu, clock, int(peak.read()) / 1024, output)


def measure_in_turns(commands: Sequence[Command], rounds: int) -> list[Cost]:
    """Median times and the highest memory. Taking turns spreads a busy spell over all commands."""
    table = [[measure(command) for command in commands] for _ in range(rounds)]
    return [
        Cost(
            median(run.cpu_seconds for run in runs),
            median(run.clock_seconds for run in runs),
            max(run.peak_mebibytes for run in runs),
            runs[0].output,
        )
        for runs in zip(*table)
    ]


def measure_brief(commands: Sequence[Command], rounds: int) -> list[Cost]:
    """The same for commands that take milliseconds, which are timed with nothing around them."""
    firsts = [measure(command) for command in commands]
    table = [[_run(command) for command in commands] for _ in range(rounds)]
    return [
        Cost(
            median(cpu for cpu, _, _ in runs),
            median(clock for _, clock, _ in runs),
            first.peak_mebibytes,
            first.output,
        )
        for first, runs in zip(firsts, zip(*table))
    ]


def print_cost(name: str, cost: Cost, remark: str = "") -> None:
    line = f"  {name:<44}{1000 * cost.cpu_seconds:>10,.1f} ms{cost.peak_mebibytes:>7,.0f} MiB"
    print(f"{line}   {remark}".rstrip(), flush=True)
