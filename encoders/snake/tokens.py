"""Typed text, less its titles, comments and punctuation, as numbers and single symbols."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from encoders.core.errors import InputError
from encoders.core.source import Source
from encoders.snake.model import MAX_CUBELETS

# A spelled-out word stands for its initial.
_VOCABULARY = (
    "end|straight|corner|turn|bend|elbow|true|false|"
    "right|left|up|down|front|forwards?|back(?:wards?)?|north|south|east|west"
)
_DASHES = "-–—−‐‑"
_TOKEN = re.compile(
    rf"(?P<word>(?:{_VOCABULARY})(?![a-z]))|(?P<axis>[-+−]?[xyz])|(?P<number>[0-9]+)"
    r"|(?P<other>[^\s,;/|.()\[\]{}\"'‘’“”`>→])",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"(?:#|//).*")
_LABEL = re.compile(r"^[^:=\n]*[:=]")
_WORD = re.compile(r"[^\W\d_]{3,}")
_KNOWN_WORD = re.compile(
    rf"{_VOCABULARY}|[esctb]+|[esflrt]+|[eil]+|[eo]+|[rludfb]+|[ewnsud]+|[xyz]+"
)
_SAME_CASE = re.compile("[a-z]{2}|[A-Z]{2}")
_LONGEST_TITLE_WORD = 12
# Room for a count, a symbol and two dashes for each cubelet.
_MAX_TOKENS = 4 * MAX_CUBELETS


class Token(NamedTuple):
    """A run of digits, or one symbol in upper case; a step down an axis is x, y or z."""

    text: str
    line: int
    column: int

    @property
    def is_number(self) -> bool:
        return self.text.isascii() and self.text.isdigit()

    def error(self, source: Source, cause: str) -> InputError:
        return source.error(cause, self.line, self.column)


def without_prose(source: Source) -> Source:
    """Comments, a label such as `snake:` and lines of prose blanked, with every place kept."""
    text = _LABEL.sub(lambda label: " " * len(label[0]), _COMMENT.sub("", source.text))
    lines = text.split("\n")
    kept = ["" if _is_prose(line) else line for line in lines]
    return Source(source.name, "\n".join(kept if "".join(kept).strip() else lines))


def _is_prose(line: str) -> bool:
    """In a grid the cases alternate; a long word with a wrong letter is a snake mistyped."""
    return ".." not in line.rstrip(". ") and any(
        len(word) <= _LONGEST_TITLE_WORD
        and _SAME_CASE.search(word)
        and not _KNOWN_WORD.fullmatch(word.lower())
        for word in _WORD.findall(line)
    )


def looks_like_grid(text: str) -> bool:
    """No other notation has so many different letters, or both A and a."""
    letters = set(re.findall("[A-Za-z]", re.sub(_VOCABULARY, "", text, flags=re.IGNORECASE)))
    if _SAME_CASE.search(text) and ".." not in text:
        return False
    return len(letters) > len("RLUDFBrludfb") or bool(letters & {"A", "a"})


def tokens_of(source: Source) -> list[Token]:
    """At least one token. Dashes and plus signs are symbols only in words such as --o-oo-."""
    tokens = list(islice(_scan(source), _MAX_TOKENS + 1))
    if len(tokens) > _MAX_TOKENS:
        raise source.error(f"the text is too long for the limit of {MAX_CUBELETS} cubelets")
    if any(token.text.isalnum() and token.text not in "OE" for token in tokens):
        tokens = [token for token in tokens if token.text not in "-+"]
    if not tokens:
        raise source.error("there is no snake here; type one such as ESCSCCSE or 3,3,2,2")
    return tokens


def _scan(source: Source) -> Iterator[Token]:
    signed_axes = re.search(r"(?<![xyzXYZ])[-+−][xyzXYZ]", source.text)
    for number, line in enumerate(source.lines, 1):
        for match in _TOKEN.finditer(line):
            text = match[0]
            if match["axis"] and signed_axes:
                text = text[-1].lower() if text[0] in _DASHES else text[-1].upper()
            elif match["axis"]:
                text = text[-1]
            elif not match["number"]:
                text = "-" if text in _DASHES else text[0].upper()[0]
            yield Token(text, number, match.start() + 1)
