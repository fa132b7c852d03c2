"""pytest's adapter: one interpreter, a fork that collects each file, and a fork of that for each test.

The program runs only in the forks, which never see a test's mark or the harness's pipes. They send
their records here under a seal, which lies in no module.
"""

from __future__ import annotations

import gc
import json
import os
import sys
from importlib.util import find_spec
from types import ModuleType
from typing import Any, BinaryIO, NoReturn

# The first Python on the PATH may be one that Debian's package does not serve.
DEBIANS = "/usr/bin/python3"
if not find_spec("pytest") and os.path.exists(DEBIANS) and sys.executable != DEBIANS:
    os.execv(DEBIANS, [DEBIANS, "-B", *sys.argv])
if len(sys.argv) == 1:
    sys.exit(0 if find_spec("pytest") else 1)

# What is loaded now stays, so looking for garbage in it would be in vain.
gc.disable()

from files import Files
from program import Program
from session import Session


class Worker:
    """The fork for one file of tests."""

    def __init__(self, files: Files, request: Any, others: list[BinaryIO]) -> None:
        (orders, self.orders), (records, answers) = os.pipe(), os.pipe()
        self.seal = os.urandom(16).hex().encode()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                for pipe in (self.orders, records, *(it.fileno() for it in others)):
                    os.close(pipe)
                Session(files, request, orders, answers, self.seal).run()
            except BaseException:  # noqa: BLE001
                sys.excepthook(*sys.exc_info())
                os._exit(1)
        os.close(orders)
        os.close(answers)
        self.records = os.fdopen(records, "rb")

    def relay(self, mark: bytes, replies: BinaryIO) -> None:
        """Passes on one reply, or ends as the fork does."""
        for line in self.records:
            if record := line.partition(self.seal)[2]:
                replies.write(mark + record)
                replies.flush()
            if record == b" end\n":
                return
        status = os.waitpid(self.pid, 0)[1]
        if os.WIFSIGNALED(status):
            os.kill(os.getpid(), os.WTERMSIG(status))
        os._exit(os.WEXITSTATUS(status))

    def stop(self) -> None:
        os.close(self.orders)
        self.records.close()
        os.waitpid(self.pid, 0)


def main() -> NoReturn:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    files, worker = Files(Program(sys.argv[1:])), None
    del sys.argv[1:]
    # The program can import none of the adapter, and may have modules of these names.
    for name in os.listdir(sys.path.pop(0)):
        sys.modules.pop(name.removesuffix(".py"), None)
    sys.modules["__main__"] = ModuleType("__main__")
    for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(name, None)
    for line in requests:
        mark, _, text = line.partition(b" ")
        request = json.loads(text)
        if worker and request[0] == "test":
            os.write(worker.orders, f"{request[1]}\n".encode())
        else:
            if worker:
                worker.stop()
                files.remove()
            worker = Worker(files, request, [requests, replies])
        worker.relay(mark, replies)
    os._exit(0)


main()
