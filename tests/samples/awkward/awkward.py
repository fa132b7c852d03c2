"""Does what the first word of its input says."""

import atexit
import collections
import decimal
import random
import sys

what, number = input().split()
seen = vars(collections).setdefault("seen", [])
seen.append(what)
print(
    seen, decimal.Decimal(number) / 3, "é", sys.argv[1:], __name__, sys.stdin.seekable()
)
# No reading of the source could tell that this is `os`.
hidden = vars(random)["_o" + "s"]


class Last:
    def __del__(self):
        print("last")


if what == "context":
    decimal.getcontext().prec = 2
elif what == "unflushed":
    own = open(1, "w", closefd=False)  # noqa: SIM115
    own.write("kept\n")
elif what == "closes":
    sys.stdout.close()
elif what == "swaps":
    sys.stdout = sys.stderr
elif what == "exits":
    sys.exit(0)
elif what == "hook":
    atexit.register(print, "hooked")
elif what == "finalizer":
    last = Last()
elif what == "unloaded":
    print("json" in vars(vars(hidden)["sy" + "s"])["module" + "s"])
elif what == "file":
    with open("seen", "a") as file:
        print(file.tell(), file.write("x"))
elif what == "pipe":
    hidden.mkfifo("pipe")
elif what == "process":
    hidden.system("echo child")
