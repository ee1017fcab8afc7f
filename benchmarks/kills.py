#!/usr/bin/env python3
"""Kills fuzz, compare and inject at random moments, and checks what each kill leaves.

usage: kills.py FOLDER [--kills N] [--seed N] [--only COMMAND]

It runs the `faultline` on PATH, with a cache and a temporary folder of its own in FOLDER, which must
be new. A round starts one command again and again on one output folder, sends SIGKILL to faultline's
own process each time, and then lets it finish. Each command's first round has an empty cache.

A moment is a number of printed lines and a delay after them, so that late phases get their share on
a slow machine too.
"""

import argparse
import ctypes
import json
import os
import random
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass
from itertools import count
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src/test/resources/faultline/inject/records.c"
EXAMPLE = Path(__file__).resolve().parent.parent / "examples/tileinfo"
KILLS_IN_A_ROUND = 12
GRACE_SECONDS = 3
PR_SET_CHILD_SUBREAPER = 36

EXPERIMENT = """
duration = "3s"
trials = 2
[[fuzzer]]
name = "faultline"
[[project]]
name = "records"
folder = "source"
build = "$CC $CFLAGS records.c $LDFLAGS -o records"
[[project.program]]
name = "records"
command = ["records"]
seeds.valid = "seeds"
"""


@dataclass(frozen=True)
class Command:
    words: str
    lines: int  # of progress, in a whole run with a warm cache
    seconds: float  # the longest delay after one
    statuses: tuple[int, ...]
    unchanged: tuple[str, ...]  # files that must stay as they were saved
    result: str


COMMANDS = {
    "fuzz": Command(
        "fuzz -j 1 -V 1 -i tileinfo/seeds -o {} -- tileinfo/tileinfo @@",
        lines=5,
        seconds=1.2,
        statuses=(0, 1),
        unchanged=("default/*/id:*",),
        result="default/findings.json",
    ),
    "compare": Command(
        "compare -j 1 experiment.toml -o {}",
        lines=1,
        seconds=4,
        statuses=(0,),
        unchanged=("trials/**/trial.json", "trials/**/measured.json", "seeds/[!.]*/*"),
        result="report.json",
    ),
    "inject": Command(
        "inject -j 1 --technique guard,dataflow --count 2 -E 6000 -i seeds -o {} -- records/records",
        lines=11,
        seconds=0.5,
        statuses=(0,),
        unchanged=("progress/proven/*.json", "progress/campaign/default/*/id:*"),
        result="benchmark.json",
    ),
}


def set_up(home):
    for name in ("source", "records"):
        (home / name).mkdir(parents=True)
        shutil.copy(SOURCE, home / name)
    shutil.copytree(EXAMPLE, home / "tileinfo")
    (home / "seeds").mkdir()
    (home / "seeds/valid").write_bytes(b"SabcdM\1...N\2ok.A\2...Q\2...")
    (home / "experiment.toml").write_text(EXPERIMENT)
    (home / "tmp").mkdir()
    os.environ.update(XDG_CACHE_HOME=str(home / "cache"), TMPDIR=str(home / "tmp"))
    for name in ("records", "tileinfo"):
        subprocess.run(["faultline", "build", "--", "cc", f"{name}.c", "-o", name], cwd=home / name, check=True)
    # Whatever outlives faultline becomes a child of this process, in any session or namespace.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def saved(command, out):
    """With the inputs of each finished trial."""
    files = [file for pattern in command.unchanged for file in out.glob(pattern)]
    files += [file for record in out.glob("trials/**/trial.json") for file in record.parent.glob("out/*/*/id:*")]
    return {file: file.read_bytes() for file in files}


def is_whole(file):
    if file.suffix == ".json":
        try:
            document = json.loads(file.read_bytes())
        except ValueError:
            return False
        bugs = document["bugs"] if file.name == "benchmark.json" else []
        return all((file.parent / "witnesses" / bug["id"]).exists() for bug in bugs)
    endings = {"fuzzer_stats": b": faultline\n", "plot_data": b"\n", "report.html": b"</html>\n"}
    return file.read_bytes().endswith(endings.get(file.name, b""))


def survivors():
    deadline = time.monotonic() + GRACE_SECONDS
    try:
        while time.monotonic() < deadline:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                time.sleep(0.02)
    except ChildProcessError:
        return []
    pids = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    return [Path(f"/proc/{pid}/cmdline").read_text().replace("\0", " ") for pid in pids]


def faults(command, out, before, pid):
    yield from (f"still running: {words}" for words in survivors())
    now = saved(command, out)
    yield from (f"lost or changed: {file}" for file in before if now.get(file) != before[file])
    shown = [file for file in out.rglob("*") if file.is_file() and ".draft" not in str(file.relative_to(out))]
    yield from (f"half written: {file}" for file in shown if not is_whole(file))
    litter = [*Path(os.environ["TMPDIR"]).iterdir(), *Path("/dev/shm").glob(f"faultline-{pid}-*")]
    yield from (f"left behind: {file}" for file in litter)


def run(command, out, lines=0, seconds=None):
    """Returns the exit status, which is negative after a kill, and the last line of progress."""
    before = saved(command, out)
    log = out.with_suffix(".log")
    with open(log, "w") as printed:
        words = ["faultline", *command.words.format(out.name).split()]
        child = subprocess.Popen(words, cwd=out.parent, stdin=subprocess.DEVNULL, stdout=printed, stderr=printed)
    while log.read_bytes().count(b"\n") < lines and child.poll() is None:
        time.sleep(0.02)
    try:
        child.wait(seconds)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()
    found = list(faults(command, out, before, child.pid))
    if child.returncode >= 0:
        if child.returncode not in command.statuses or not (out / command.result).exists():
            found.append(f"ended with status {child.returncode}, or without {command.result}")
        found += [f"a trial failed: {file}" for file in out.glob("trials/**/trial.json") if failure_in(file)]
        found += [f"left behind: {file}" for file in out.rglob(".draft*")]
    if found:
        sys.exit("\n".join([f"See {log}", *found]))
    return child.returncode, (log.read_text().splitlines() or ["(nothing yet)"])[-1]


def failure_in(record):
    return json.loads(record.read_text())["failure"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=COMMANDS, help="make only this command's share of the kills")
    options = parser.parse_args()
    home = options.folder.resolve()
    set_up(home)
    moments = random.Random(options.seed)
    phases = Counter()
    for index, (name, command) in enumerate(COMMANDS.items()):
        if options.only not in (None, name):
            continue
        shutil.rmtree(home / "cache")
        left = len(range(index, options.kills, len(COMMANDS)))
        for out in (home / f"{name}-{number}" for number in count(1)):
            kills = 0
            while kills < min(left, KILLS_IN_A_ROUND):
                status, last = run(command, out, moments.randint(0, command.lines), moments.uniform(0, command.seconds))
                if status >= 0:
                    break
                kills += 1
                phases[name, re.sub(r"\b\d[\d.,]*|/\S+", "_", last)[:60]] += 1
            else:
                run(command, out)
            print(f"{out.name}: finished after {kills} kills", flush=True)
            if not (left := left - kills):
                break
    print("Kills by the last line printed:")
    for (name, phase), kills in sorted(phases.items()):
        print(f"{kills:4} {name:8} {phase}")
    drafts = len(list((home / "cache").rglob("*.draft*")))
    print(f"{phases.total()} kills: nothing lost, half written or left running; {drafts} drafts in the cache")


main()
