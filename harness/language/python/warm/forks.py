"""Runs a whole program for each input, in a fork of an interpreter that has run none of it.

It imports only what is built in, so that a program finds no module loaded that it did not ask for.
"""

import gc
import marshal
import posix
import sys
from _frozen_importlib_external import SourceFileLoader

MARK = 32
# The status of a fork whose case must be run cold.
COLD = 255
# Far below the least limit of memory under which a case is run warm.
MOST_KIB = 64 << 10
# What the interpreter may be about to do for a program. At any other event, the case is run cold.
EVENTS = """
    array.__new__ builtins.id builtins.input builtins.input/result compile exec function.__new__
    code.__new__ marshal.loads object.__getattr__ object.__setattr__ object.__delattr__ os.listdir
    sys._getframe sys._getframemodulename cpython.PyInterpreterState_Clear
    cpython._PySys_ClearAuditHooks
"""
# The compiled modules that a case may load. What others do need not show as an event.
COMPILED = """
    _ast _bisect _blake2 _collections _contextvars _csv _datetime _decimal _elementtree _functools
    _hashlib _heapq _json _locale _opcode _operator _random _sha2 _sha512 _sre _stat _statistics
    _string _struct _typing array atexit binascii cmath errno itertools math pyexpat unicodedata
"""
HARMLESS = frozenset(EVENTS.split())
WRITING = posix.O_WRONLY | posix.O_RDWR | posix.O_CREAT | posix.O_TRUNC


class Program:
    """A script, with all that can be done for it before a case."""

    def __init__(self, script: str) -> None:
        is_apart = bool(sys.flags.isolated)
        ours = __file__.rpartition("/")[0]
        del sys.path[: 0 if is_apart else 1]
        # `wait4` needs the first, and must not find a file of the program's by that name.
        __import__("resource")
        self.read_string = __import__("_json").scanstring
        folder, own, early, self.ends_slowly, self.folders = surveyed(
            script, ours, is_apart
        )
        for module in early:
            __import__(module)
        for name in posix.listdir(folder) if folder else []:
            if name.partition(".")[0] in sys.modules.keys() - {"__main__"}:
                refuse(f"{name} hides a module of Python's")
        sys.path[:0] = [folder] if folder else []
        self.script = script
        self.path = script if script[0] == "/" else f"{posix.getcwd()}/{script}"
        with open(script, "rb") as file:
            self.code = compile(file.read(), self.path, "exec", dont_inherit=True)
        compile_once([(name, f"{folder}/{name}.py") for name in own])
        self.readable = tuple(f"{place}/" for place in [posix.getcwd(), *sys.path])
        self.module = type(sys)("__main__")
        vars(self.module).update(
            __file__=self.path,
            __cached__=None,
            __annotations__={},
            __builtins__=sys.modules["builtins"],
        )

    def heed(self, event: str, about: "tuple[object, ...]") -> None:
        """Ends the case before it does what might outlast it, or tell it of another."""
        if event in HARMLESS:
            return
        if event == "import":
            name, library = about[:2]
            is_compiled = library or name in sys.builtin_module_names
            if not is_compiled or name in COMPILED.split():
                return
        elif event == "open":
            path, _, flags = about
            if path in (0, 1, 2, "/dev/stdin"):
                return
            is_read = isinstance(flags, int) and not flags & WRITING
            is_named = isinstance(path, str) and ".." not in path
            if is_read and is_named and self.may_read(str(path)):
                return
        posix._exit(COLD)

    def may_read(self, path: str) -> bool:
        return path[:1] != "/" or path.startswith(self.readable)

    def traces(self) -> "list[int]":
        """Changes whenever a file is added to a folder that a case could write in."""
        return [posix.stat(folder).st_ctime_ns for folder in self.folders]


def refuse(why: str) -> None:
    print(why, file=sys.stderr, flush=True)
    posix._exit(1)


def surveyed(
    script: str, ours: str, is_apart: bool
) -> "tuple[str, list[str], list[str], bool, list[str]]":
    """Has a fork read the source, so that the modules which that takes are never loaded here."""
    source, sink = posix.pipe()
    if posix.fork() == 0:
        try:
            sys.path.insert(0, ours)
            import os

            from survey import Survey

            folder = "" if is_apart else os.path.dirname(os.path.realpath(script))
            if not f"{os.getcwd()}/".startswith(os.path.realpath(f"{ours}/..") + "/"):
                refuse("it runs outside its own folder")
            survey = Survey(script, folder)
            tops = [os.path.dirname(ours), os.environ.get("TMPDIR", "/tmp")]
            folders = [place for top in tops for place, _, _ in os.walk(top)]
            found = (
                folder,
                list(survey.own),
                survey.early,
                survey.ends_slowly,
                folders,
            )
            os.write(sink, marshal.dumps(found))
            posix._exit(0)
        except Exception as error:  # noqa: BLE001
            refuse(str(error))
    posix.close(sink)
    with open(source, "rb") as pipe:
        told = pipe.read()
    if posix.wait()[1]:
        posix._exit(1)
    return marshal.loads(told)  # type: ignore[no-any-return]


def compile_once(modules: "list[tuple[str, str]]") -> None:
    """The program's own modules are still run in each case, but not compiled."""
    usual = SourceFileLoader.get_code
    codes = {path: usual(SourceFileLoader(name, path), name) for name, path in modules}

    def get_code(loader: SourceFileLoader, name: str) -> object:
        return codes.get(loader.path) or usual(loader, name)

    SourceFileLoader.get_code = get_code  # type: ignore[assignment]


def give_input(content: bytes) -> None:
    """As a file, which is what a process of its own gets."""
    file = posix.memfd_create("input")
    posix.pwrite(file, content, 0)
    posix.dup2(file, 0)
    posix.close(file)


def take_request(program: Program, requests: int) -> "list[str]":
    """Only a fork reads one, so that no case can find another in its memory."""
    line = posix.read(requests, 400)
    while line[-1] != 10:
        line += posix.read(requests, 1 << 16)
    posix.close(requests)
    text, words, end = line.decode(), [], 0
    while (start := text.find('"', end)) >= 0:
        word, end = program.read_string(text, start + 1)
        words.append(word)
    return words


def serve(program: Program) -> "list[str]":
    """Returns only in a fork, with the request of its case."""
    requests = posix.dup(0)
    give_input(b"")
    encoding, errors = sys.stdin.encoding, sys.stdin.errors
    stdin = open(0, encoding=encoding, errors=errors, newline="\n", closefd=False)  # noqa: SIM115
    vars(sys).update(stdin=stdin, __stdin__=stdin)
    before = program.traces()
    gc.freeze()
    ready = posix.read(requests, 400)
    posix.write(1, ready[:MARK] + b" end\n")
    while mark := posix.read(requests, MARK):
        child = posix.fork()
        if child == 0:
            return take_request(program, requests)
        _, status, used = posix.wait4(child, 0)
        if program.traces() != before:
            record = b"spent"
        elif status & 0xFF or status >> 8 == COLD or used.ru_maxrss > MOST_KIB:
            record = b"cold"
        else:
            record = b"ran %d" % (status >> 8)
        posix.write(1, b"%b %b\n%b end\n" % (mark, record, mark))
    posix._exit(0)


def main() -> None:
    program = Program(sys.argv[1])
    _, text, *arguments = serve(program)
    give_input(text.encode("latin-1"))
    sys.argv = [program.script, *arguments]
    # Nothing else may hold on to it, since its objects must go as they would at the end.
    sys.modules["__main__"] = vars(program).pop("module")
    sys.addaudithook(program.heed)
    status: object = 0
    try:
        exec(program.code, vars(sys.modules["__main__"]))  # noqa: S102
    except SystemExit as stop:
        status = 0 if stop.code is None else stop.code
    except BaseException:  # noqa: BLE001
        status = COLD
    if type(status) is not int or not 0 <= status < COLD:
        posix._exit(COLD)
    if program.ends_slowly:
        gc.unfreeze()
        sys.exit(status)
    try:
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            if stream is not None and not stream.closed:
                stream.flush()
    except BaseException:  # noqa: BLE001
        status = COLD
    posix._exit(status)


sys.dont_write_bytecode = True
main()
