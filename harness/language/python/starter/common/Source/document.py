"""Reads and writes the XML that the game uses: elements and attributes, but no text."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterable, Iterator

MARKUP = re.compile(
    r"""[^<]* < (?: !--.*?-- | \?.*?\? | !DOCTYPE[^>]*
                  | (/?) ([\w-]+) ((?: [^>"'] | "[^"]*" | '[^']*' )*) ) >""",
    re.DOTALL | re.VERBOSE,
)
ATTRIBUTE = re.compile(r"""([\w:]+)\s*=\s*(["'])(.*?)\2""", re.DOTALL)
ESCAPES = {ord(c): f"&#{ord(c)};" for c in '&<"\t\n\r'}


class BadInput(Exception):
    """The input is not a document of this game."""


class Element:
    """An element of the input."""

    def __init__(self, name: str, attributes: dict[str, str]) -> None:
        self.name = name
        self.attributes = attributes
        self.children: list[Element] = []

    def text(self, attribute: str) -> str:
        """An attribute's value, in upper case and without spaces around it."""
        if attribute not in self.attributes:
            raise BadInput(f"<{self.name}> has no attribute {attribute}")
        value = self.attributes[attribute]
        if "&#" in value:
            value = re.sub(r"&#(x?)(\w+);", _character, value)
        return value.strip().upper()

    def number(self, attribute: str) -> int:
        value = self.text(attribute)
        if not value.isdecimal():
            raise self.invalid(attribute)
        return int(value)

    def child(self, name: str) -> Element:
        for child in self.children:
            if child.name == name:
                return child
        raise BadInput(f"<{self.name}> has no <{name}>")

    def invalid(self, attribute: str) -> BadInput:
        return BadInput(
            f"<{self.name}> cannot have {attribute}={self.text(attribute)!r}"
        )

    def unexpected(self) -> BadInput:
        return BadInput(f"<{self.name}> does not belong here")


def _character(reference: re.Match[str]) -> str:
    return chr(int(reference[2], 16 if reference[1] else 10))


def read_documents(descriptor: int) -> Iterator[Element]:
    """Yields each root element as soon as it is closed, without waiting for more."""
    with open(descriptor, "rb", closefd=False) as source:
        wide = source.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        # All that matters is ASCII, which the other encodings spell alike.
        yield from _roots(io.TextIOWrapper(source, "utf-16" if wide else "latin-1"))


def _roots(lines: Iterable[str]) -> Iterator[Element]:
    unclosed: list[Element] = []
    for closes, name, rest in _tags(lines):
        if not closes:
            element = Element(name, {k: v for k, _, v in ATTRIBUTE.findall(rest)})
            if unclosed:
                unclosed[-1].children.append(element)
            unclosed.append(element)
        if closes or rest.endswith("/"):
            if not unclosed:
                raise BadInput(f"</{name}> closes nothing")
            if unclosed[-1].name != name:
                break
            element = unclosed.pop()
            if not unclosed:
                yield element
    if unclosed:
        raise BadInput(f"<{unclosed[-1].name}> is never closed")


def _tags(lines: Iterable[str]) -> Iterator[tuple[str, ...]]:
    unread = ""
    for line in lines:
        unread += line
        position = 0
        while markup := MARKUP.match(unread, position):
            position = markup.end()
            if markup[2]:
                yield markup.groups()
        unread = unread[position:]
    if "<" in unread:
        raise BadInput(f"cannot read the tag at {unread.strip()[:40]!r}")


def tag(name: str, **attributes: object) -> str:
    """An element of the answer. Lists and booleans are spelled as the game wants."""
    spelled = "".join(f' {key}="{_spell(value)}"' for key, value in attributes.items())
    return f"<{name}{spelled}/>"


def _spell(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return value.translate(ESCAPES)
    if isinstance(value, Iterable):
        return " ".join(map(str, value))
    return str(value)
