#!/usr/bin/env python3
"""Takes the programs of tour.toml through faultline's commands, as a new user would.

usage: tour.py FOLDER [--steps STEP,...] [PACKAGE...]

It runs the `faultline` on PATH. Each step's output, time and peak memory are kept in FOLDER/PACKAGE,
and a step that has passed is not repeated.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import time
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
STEPS = ["build", "options", "fuzz", "explain", "coverage", "report", "inject"]


def fetch(package, home):
    """Needs a deb-src line in apt's sources. A package that is already there is used as it is."""
    if not list(home.glob("*.dsc")):
        subprocess.run(["apt-get", "source", "-qq", "--download-only", package], cwd=home, check=True)
    shutil.rmtree(home / "tree", ignore_errors=True)
    subprocess.run(["dpkg-source", "-q", "--no-check", "-x", next(home.glob("*.dsc")), "tree"], cwd=home, check=True)


def crash(home):
    """The first finding that is a crash. Without one there is nothing to explain."""
    findings = json.loads((home / "fuzz.out").read_text())["findings"]
    return next((it["input"] for it in findings if it["kind"] not in ("hang", "memory-leak")), None)


def words(step, entry, home):
    command = shlex.split(entry["command"])
    seeds = ["-i", HERE / "seeds" / entry["seeds"]]
    match step:
        case "build":
            return ["--", "sh", "-c", entry["build"]]
        case "options":
            return ["--json", command[0]]
        case "fuzz":
            return ["--json", "-V", "10", *seeds, "-o", home / "out", "--", *command]
        case "explain":
            return crash(home) and ["--json", *seeds, crash(home), "--", *command]
        case "coverage" | "report":
            return [home / "out"]
        case "inject":
            limits = ["--technique", "guard,dataflow", "--count", "3", "-V", "10"]
            return ["--json", *limits, *seeds, "-o", home / "bench", "--", *command]


def run(step, arguments, home):
    start = time.monotonic()
    with open(home / f"{step}.out", "w") as out, open(home / f"{step}.err", "w") as err:
        child = subprocess.Popen(
            ["faultline", step, *arguments], cwd=home / "tree", stdin=subprocess.DEVNULL, stdout=out, stderr=err
        )
        _, status, usage = os.wait4(child.pid, 0)
    status = os.waitstatus_to_exitcode(status)
    return {
        "passed": status == 0 or (step, status) == ("fuzz", 1),
        "status": status,
        "seconds": round(time.monotonic() - start, 1),
        "cpu": round(usage.ru_utime + usage.ru_stime, 1),
        "megabytes": usage.ru_maxrss // 1024,
    }


def visit(package, entry, steps, home):
    home.mkdir(parents=True, exist_ok=True)
    for step in steps:
        record = home / f"{step}.json"
        if not record.exists() or not json.loads(record.read_text())["passed"]:
            if step == "build":
                fetch(package, home)
            if step in ("fuzz", "inject"):
                shutil.rmtree(home / ("out" if step == "fuzz" else "bench"), ignore_errors=True)
            if not (arguments := words(step, entry, home)):
                continue
            record.write_text(json.dumps(run(step, arguments, home)))
        result = json.loads(record.read_text())
        print(f"{package:21} {step:9}", *(f"{key}={value}" for key, value in result.items()), flush=True)
        if not result["passed"] and step in ("build", "fuzz"):
            return


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("packages", nargs="*")
    parser.add_argument("--steps", type=lambda text: text.split(","), default=STEPS)
    options = parser.parse_intermixed_args()
    entries = tomllib.loads((HERE / "tour.toml").read_text())
    for package in options.packages or entries:
        visit(package, entries[package], options.steps, options.folder.resolve() / package)


main()
