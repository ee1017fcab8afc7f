#!/usr/bin/env python3
"""Runs a campaign, and prints its speed and memory at intervals.

usage: endurance.py SECONDS-BETWEEN OUT -- faultline fuzz ... -o OUT ...

Speed is in runs for each second of processor time, so other work on the machine matters little.
"""

import os
import subprocess
import sys
from pathlib import Path


def family(pid):
    children = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    return [pid, *(member for child in " ".join(children).split() for member in family(child))]


def processor_time(pid):
    """With that of the children which it has waited for."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def fields(path):
    return {key.strip(): value.strip() for key, _, value in (line.partition(":") for line in path.open())}


def sample(pid):
    while True:
        try:
            return sum(map(processor_time, family(pid))), fields(Path(f"/proc/{pid}/status"))["VmRSS"]
        except (FileNotFoundError, ProcessLookupError):
            continue  # A worker ended meanwhile.


def main():
    interval, out, _, *command = sys.argv[1:]
    campaign = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    runs = seconds = 0
    while True:
        try:
            return campaign.wait(float(interval))
        except subprocess.TimeoutExpired:
            stats = fields(Path(out) / "default/fuzzer_stats")
            now, memory = sample(campaign.pid)
            speed = (int(stats["execs_done"]) - runs) / (now - seconds)
            runs, seconds = int(stats["execs_done"]), now
            print(f"{stats['run_time']} s, {now:.0f} s of processor: {speed:.0f} runs a second,", end=" ")
            print(f"{stats['corpus_count']} inputs, {stats['edges_found']} edges, JVM {memory}", flush=True)


sys.exit(main())
