#!/usr/bin/env python3
"""Times each command on a job, and on one ten times its size. All data are made up.

usage: scale.py FOLDER [JOB...]

It runs the `faultline` on PATH, and prints processor seconds and the largest process's megabytes.
"""

import os
import random
import struct
import subprocess
import sys
from pathlib import Path

HEAD = """#include <stdio.h>
#include <stdlib.h>
static unsigned char in[64];
"""
# Bytes 0 and 1 choose a function, 2 decides whether it overflows, and 4 to 7 are the rounds before that.
FUNCTION = """int part{0}(unsigned sum) {{
  char *block = malloc(8);
  for (int bit = 0; bit < 8; bit++)
    if (in[8] >> bit & 1) sum += {0} + bit;
  if (in[9] > 127) sum ^= in[10];
  if (in[2] == 255) block[8 + sum % 2] = 1;
  free(block);
  return sum & 1;
}}
"""
MAIN = """int main(void) {{
  static int (*const parts[])(unsigned) = {{{0}}};
  unsigned sum = 0;
  if (fread(in, 1, sizeof in, stdin) < 12) return 1;
  for (unsigned round = *(unsigned *)(in + 4); round; round--) sum += round;
  return parts[(in[0] | in[1] << 8) % (sizeof parts / sizeof *parts)](sum);
}}
"""


def project(home, functions):
    home.mkdir(parents=True, exist_ok=True)
    names = ",".join(f"part{i}" for i in range(functions))
    (home / "p.c").write_text(HEAD + "".join(map(FUNCTION.format, range(functions))) + MAIN.format(names))
    return ["build", "--", "cc", home / "p.c", "-o", home / "p"]


def inputs(folder, count, parts=1000, crashing=False, rounds=0):
    folder.mkdir()
    for i in range(count):
        (folder / str(i)).write_bytes(struct.pack("<HBxI", i % parts, 255 * crashing, rounds) + random.randbytes(24))
    return folder


def results(file, trials):
    with open(file, "w") as out:
        print("fuzzer,target,trial,time,value", file=out)
        for key in ((f, t, n) for f in range(5) for t in range(10) for n in range(trials)):
            value = 0
            for time in range(50):
                value += random.randrange(20)
                print("f%d,t%d,%d,%d,%d" % (*key, 60 * time, value), file=out)
    return file


def jobs(home, size, program):
    """Each job's name, what ten times the size means, and its command. Some use what earlier ones made."""
    run = ["--", program]
    corpus = inputs(home / "corpus", 1000 * size)
    valid = inputs(home / "valid", 4)
    yield "build", "100 functions", project(home / "tree", 100 * size)
    yield "prepare", "100 functions", ["prepare", home / "tree/p"]
    yield "options", "100 functions", ["options", home / "tree/p"]
    yield "inspect", "100 functions", ["inspect", home / "tree"]
    yield "coverage", "1,000 inputs", ["coverage", corpus, *run]
    yield "minimize", "1,000 inputs", ["minimize", corpus, "-o", home / "small", *run]
    yield "fuzz-seeds", "1,000 seeds", ["fuzz", "-E", 1000 * size, "-i", corpus, "-o", home / "seeded", *run]
    yield "report-corpus", "1,000 seeds", ["report", home / "seeded"]
    yield "triage-crashes", "100 crashes", ["triage", inputs(home / "alike", 100 * size, 2, True), *run]
    bugs = inputs(home / "bugs", 5 * size, crashing=True)
    yield "triage-bugs", "5 bugs", ["triage", bugs, *run]
    yield "fuzz-bugs", "5 bugs", ["fuzz", "--no-explain", "-E", 10 * size, "-i", bugs, "-o", home / "found", *run]
    yield "report-bugs", "5 bugs", ["report", "--quick", home / "found"]
    yield "regress", "5 bugs", ["regress", home / "found"]
    crash = inputs(home / "long", 1, crashing=True, rounds=50_000 * size) / "0"
    yield "replay", "50,000 rounds", ["replay", crash, *run]
    yield "explain", "50,000 rounds", ["explain", "-i", valid, crash, *run]
    yield "stats", "10 trials", ["stats", results(home / "results.csv", 10 * size), "-o", home / "stats"]
    yield "generate", "1,000 cells", ["generate", "maze", "--size", round((1000 * size) ** 0.5), "-o", home / "maze"]


def timed(words):
    child = subprocess.Popen(["faultline", *map(str, words)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    said = child.stderr.read().decode()
    _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) > 1:
        return f"failed: {said[-200:]}"
    return f"{usage.ru_utime + usage.ru_stime:6.1f} s {usage.ru_maxrss // 1024:5} MB"


def main():
    folder, wanted = Path(sys.argv[1]).resolve(), sys.argv[2:]
    random.seed(1)
    build = project(folder / "program", 60)
    os.chdir(folder)
    timed(build)
    timed(["prepare", build[-1]])
    (folder / "1").mkdir()
    (folder / "10").mkdir()
    for (name, size, usual), (_, _, large) in zip(*(jobs(folder / str(it), it, build[-1]) for it in (1, 10))):
        if name in wanted or not wanted:
            print(f"{name:15} {size:14} {timed(usual)} | {timed(large)}", flush=True)


main()
