"""Python's adapter: one interpreter, and a fork for each case.

A case's time goes on copying each page of memory that it or the server touches after the fork. So
all that can be is worked out beforehand, and the way of a case keeps clear of the libraries.
"""

import gc
import json.scanner
import os
import sys
from typing import NoReturn

from program import Program
from steps import Case, Channel

MARK = 32
NOTHING = os.open(os.devnull, os.O_RDONLY)
read_json = json.scanner.make_scanner(json.JSONDecoder())  # type: ignore[arg-type]


def files_in(folder: str) -> list[object]:
    """Enough of all that is below a folder to tell whether any of it has changed."""
    seen: list[object] = []
    try:
        for entry in os.scandir(folder):
            facts = entry.stat(follow_symlinks=False)
            seen.append((entry.name, facts.st_size, facts.st_ctime_ns))
            if entry.is_dir(follow_symlinks=False):
                seen.append(files_in(entry.path))
    except OSError:
        seen.append(None)
    return seen


def answer(program: Program, channel: Channel) -> NoReturn:
    """Reads the request only here, so that no case can find another in its memory."""
    status = 1
    try:
        pieces = [os.read(0, 400)]
        while pieces[-1][-1] != 10:
            pieces.append(os.read(0, 1 << 16))
        request = read_json(b"".join(pieces).decode(), 1)[0]
        os.dup2(NOTHING, 0)
        if request[0] == "calls":
            Case(program, channel).take(request[1])
        status = 0
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    finally:
        try:
            os.waitpid(-1, os.WNOHANG)
            channel.say("spent")
        finally:
            os._exit(status & 255)


def main() -> None:
    sys.dont_write_bytecode = True
    program = Program()
    output = os.dup(1)
    folders = [".", os.environ.get("TMPDIR", "/tmp")]
    before = [files_in(folder) for folder in folders]
    gc.freeze()
    while mark := os.read(0, MARK):
        channel = Channel(output, mark)
        child = os.fork()
        if child == 0:
            answer(program, channel)
        status = os.waitpid(child, 0)[1]
        if os.WIFSIGNALED(status):
            channel.say(f"killed {os.WTERMSIG(status)}")
        elif status:
            channel.say(f"exited {os.WEXITSTATUS(status)}")
        if before != [files_in(folder) for folder in folders]:
            channel.say("spent")
        os.write(output, mark + b" end\n")


main()
