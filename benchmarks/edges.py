#!/usr/bin/env python3
"""Compares fuzzers by the edges that their queues reach on one neutral build.

  edges.py search [--confine] OUT SECONDS[,SECONDS...] -- FUZZER-COMMAND...
  edges.py count OUT -- AFL-BUILD ARGS...

`search` runs a fuzzer that writes to OUT, and notes how long its queue is after so many seconds of
processor time, which a busy machine does not stretch. `count` replays the queue up to each of those
marks on a program built by afl-clang-fast, confined, each input with its own arguments.
"""
import argparse
import ctypes
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

MAP_BYTES = 1 << 20
SCRATCH = Path("/scratch")


def confined(command, *mounts):
    """The command with no network, seeing only the system's folders and the given mounts."""
    system = [word for folder in ("/usr", "/etc", "/bin", "/lib", "/lib64") for word in ("--ro-bind", folder, folder)]
    return ["bwrap", "--unshare-all", "--uid", "60000", "--gid", "60000", "--die-with-parent", "--new-session", *system,
            "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp", "--size", str(256 << 20), "--tmpfs", SCRATCH,
            "--chdir", SCRATCH, *mounts, *command]


def showing(paths):
    return [word for path in paths for word in ("--ro-bind", path, path)]


def processor_seconds(pid):
    """Of a process and all that it has started, living or reaped."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        children = [child for task in Path(f"/proc/{pid}/task").iterdir()
                    for child in (task / "children").read_text().split()]
    except OSError:
        return 0
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK") + sum(map(processor_seconds, children))


def queue(out):
    return sorted((out / "default/queue").glob("id:*"))


def search(args):
    args.out.mkdir(parents=True)
    command = args.command
    if args.confine:
        named = [word for word in command if word.startswith("/") and Path(word).exists()]
        command = confined(command, *showing(named), "--bind", args.out, args.out)
    fuzzer = subprocess.Popen(command, stdout=subprocess.DEVNULL, process_group=0)

    def wait(seconds):
        time.sleep(seconds)
        if fuzzer.poll() is not None:
            sys.exit(f"the fuzzer ended early, with status {fuzzer.returncode}")
    marks = []
    try:
        while not queue(args.out):  # The search starts with its first input.
            wait(0.05)
        start, before = time.monotonic(), processor_seconds(fuzzer.pid)
        for seconds in map(int, args.seconds.split(",")):
            while processor_seconds(fuzzer.pid) - before < seconds:
                wait(0.25)
            marks.append({"seconds": seconds, "clock": round(time.monotonic() - start), "inputs": len(queue(args.out))})
    finally:
        if fuzzer.poll() is None:
            os.killpg(fuzzer.pid, signal.SIGKILL)
    (args.out / "marks.json").write_text(json.dumps(marks))


def count(args):
    script, program = Path(__file__).resolve(), Path(args.command[0]).resolve()
    inside = ["/usr/bin/python3", script, "replay", args.out, "--", program, *args.command[1:]]
    sys.exit(subprocess.run(confined(inside, *showing([script, program, args.out]))).returncode)


def replay(args):
    """Inside the sandbox. AFL++'s counters never wrap to zero, so all runs can share one map."""
    libc = ctypes.CDLL(None)
    libc.shmat.restype = ctypes.c_void_p
    segment = libc.shmget(0, MAP_BYTES, 0o1600)
    counters = libc.shmat(segment, None, 0)
    environment = {"__AFL_SHM_ID": str(segment), "AFL_MAP_SIZE": str(MAP_BYTES), "LANG": "C.UTF-8",
                   "HOME": str(SCRATCH), "TMPDIR": str(SCRATCH), "PATH": "/usr/bin:/bin"}
    inputs, done = queue(args.out), 0
    marks = json.loads((args.out / "marks.json").read_text())
    for mark in marks:
        for path in inputs[done:mark["inputs"]]:
            own = args.out / "default/arguments/queue" / path.name
            words = own.read_text().split("\0")[:-1] if own.exists() else args.command[1:]
            run(args.command[0], words, path, environment)
        done = mark["inputs"]
        mark["edges"] = sum(map(bool, ctypes.string_at(counters, MAP_BYTES)[1:]))  # The first is no edge.
    print(json.dumps(marks))


def run(program, words, path, environment):
    if set(os.listdir(SCRATCH)) - {"input"}:
        subprocess.run("chmod -R u+rwx .; find . -mindepth 1 -delete", shell=True, stderr=subprocess.DEVNULL)
    copy = SCRATCH / "input"
    copy.unlink(missing_ok=True)
    shutil.copyfile(path, copy)
    with open(os.devnull if any("@@" in word for word in words) else copy) as stdin:
        child = subprocess.Popen([program, *(word.replace("@@", str(copy)) for word in words)], env=environment,
                                 stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    signal.signal(signal.SIGALRM, lambda *_: child.kill())
    signal.alarm(1)
    child.wait()
    signal.alarm(0)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    steps = parser.add_subparsers(required=True, metavar="search | count")
    for step in (search, count, replay):
        options = steps.add_parser(step.__name__)
        options.set_defaults(step=step)
        options.add_argument("out", type=lambda text: Path(text).resolve())
        if step is search:
            options.add_argument("--confine", action="store_true", help="for a fuzzer with no sandbox of its own")
            options.add_argument("seconds")
    own = sys.argv[1:sys.argv.index("--")] if "--" in sys.argv else sys.argv[1:]
    args = parser.parse_args(own)
    args.command = sys.argv[len(own) + 2:]
    if not args.command:
        parser.error("name a command after --")
    args.step(args)


main()
