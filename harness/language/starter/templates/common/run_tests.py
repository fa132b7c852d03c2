#!/usr/bin/env python3
"""Runs xrun on each Tests/inN.xml, and compares its answer with Tests/exN.xml."""

from __future__ import annotations

import subprocess
import sys
from itertools import zip_longest
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

HERE = Path(__file__).resolve().parent
TIMEOUT_SECONDS = 10
UNORDERED = {"eliminated", "hand", "hand1", "hand2"}
CARD_LETTERS = {"A": "1", "J": "11", "Q": "12", "K": "13"}


def spelling(name: str, value: str) -> str:
    """One spelling for all the values that mean the same."""
    if name == "text":
        return value.strip()
    words = [CARD_LETTERS.get(word, word) for word in value.upper().split()]
    words = [str(int(word)) if word.isdecimal() else word for word in words]
    return " ".join(sorted(words) if name in UNORDERED else words)


def meaning(step: Element) -> str:
    """An element of an answer, without the parts that are never compared."""
    values = {k: spelling(k, v) for k, v in step.items() if not k.startswith("{")}
    ignored = {"reason"}
    if values.get("refused") == "FALSE":
        ignored.add("refused")
    if values.get("state") == "NOT_READY":
        ignored |= {"score", "dice"}
    if "c0" in values and "c1" in values:
        values["c0"], values["c1"] = sorted([values["c0"], values["c1"]])
    shown = [f' {k}="{values[k]}"' for k in sorted(values) if k not in ignored]
    return f"<{step.tag.rpartition('}')[2]}{''.join(shown)}/>"


def steps(document: bytes) -> list[str]:
    return [meaning(step) for step in fromstring(document.lstrip())]


def failure(test: Path, expected: Path) -> str | None:
    """What is wrong with the program's answer to a test, if anything."""
    try:
        wanted = steps(expected.read_bytes())
    except (OSError, ParseError) as error:
        return f"cannot read {expected.name}: {error}"
    try:
        with test.open("rb") as source:
            output = subprocess.check_output(
                [HERE / "xrun"], stdin=source, cwd=HERE, timeout=TIMEOUT_SECONDS
            )
        answered = steps(output)
    except (OSError, ParseError, subprocess.SubprocessError) as error:
        return f"no answer: {error}"
    pairs = zip_longest(wanted, answered, fillvalue="nothing")
    for number, (want, got) in enumerate(pairs, start=1):
        if want != got:
            return f"result {number} differs\n  expected {want}\n  actual   {got}"
    return None


def main() -> int:
    passed = failed = 0
    for test in sorted(HERE.glob("Tests/in*.xml"), key=lambda p: (len(p.name), p)):
        expected = test.with_name("ex" + test.name.removeprefix("in"))
        if not expected.exists() and b"<dice" in test.read_bytes():
            print(f"skip {test.name}: real dice have no expected answer")
        elif problem := failure(test, expected):
            print(f"FAIL {test.name}: {problem}")
            failed += 1
        else:
            print(f"pass {test.name}")
            passed += 1
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
