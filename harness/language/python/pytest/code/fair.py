"""The parts of the library that a team's test may use, since they cannot look into a program."""

from __future__ import annotations

# All that is public in these, and the objects that they make.
WHOLE = """__future__ abc array bisect cmath collections contextlib copy datetime decimal enum
    fractions heapq itertools json math numbers numpy random re statistics textwrap time warnings"""
PARTS = {
    "builtins": """Ellipsis NotImplemented abs all any ascii bin bool bytearray bytes callable chr
        classmethod complex delattr dict divmod enumerate exit filter float format frozenset getattr
        hasattr hash hex id input int isinstance issubclass iter len list map max memoryview min next
        object oct ord pow print property quit range repr reversed round set setattr slice sorted
        staticmethod str sum super tuple type zip""",
    "dataclasses": "FrozenInstanceError dataclass field",
    "functools": "cache cmp_to_key lru_cache partial reduce total_ordering",
    "io": "BytesIO StringIO",
    "logging": """CRITICAL DEBUG ERROR INFO WARNING basicConfig critical debug error getLogger info
        log setLevel warning""",
    "operator": "add eq floordiv ge gt itemgetter le lt mod mul ne neg sub truediv",
    "os": "linesep pardir path sep",
    "pathlib": "Path absolute joinpath name parent parents resolve",
    "posixpath": "abspath basename dirname join realpath",
    "pprint": "pformat pp pprint",
    "string": """ascii_letters ascii_lowercase ascii_uppercase digits printable punctuation
        whitespace""",
    "sys": "argv float_info maxsize path setrecursionlimit stderr stdin stdout version_info",
    "typing": "",
    "pytest": "approx fail fixture main mark param raises skip warns xfail",
    "_pytest": """Exception disabled err filterwarnings match out param parametrize readouterr
        setattr setitem skip skipif timeout type usefixtures value xfail""",
    "unittest": """ANY MagicMock Mock SkipTest TestCase call expectedFailure main mock mock_open
        patch sentinel skip skipIf skipUnless""",
}
# Of these modules' objects, any attribute may be used.
MAKERS = ("_io", "builtins", "functools", "io", "sys", "typing", "unittest")
SPECIAL = """add bool call cause class contains enter eq exit ge getitem gt hash init iter le len lt
    mul name ne next repr setitem str sub"""
# These do nothing for a team's test, since they could run other code or write any file.
IDLE = (("logging", "basicConfig"), ("pytest", "main"), ("unittest", "main"))
# What a test may do with a path within pytest's `tmp_path`.
ON_SCRATCH = """exists is_dir is_file mkdir read_bytes read_text touch unlink write_bytes
    write_text"""
# What a test may put something else in the place of. More would tell what a program is built on.
REPLACEABLE = (
    *("builtins.input", "builtins.print", "builtins.open"),
    *("sys.std", "sys.argv", "random.", "time."),
)

NAMES = {module: set(names.split()) for module, names in PARTS.items()}


def is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def is_harmless(special: str) -> bool:
    return special.strip("_") in SPECIAL.split()


def in_module(module: str, name: str) -> bool:
    top = module.partition(".")[0]
    is_a_class = top in ("builtins", "typing") and name[:1].isupper()
    is_public = top in WHOLE.split() and not name.startswith("_")
    return is_a_class or is_public or name in NAMES.get(top, ())


def on_object_of(module: str, name: str) -> bool:
    return module.partition(".")[0] in MAKERS or in_module(module, name)
