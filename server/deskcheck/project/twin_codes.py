"""Characters with two codes, such as 髙 in Shift_JIS, for which Windows writes one and Python the other."""

import re
from collections.abc import Iterator, Sequence
from itertools import cycle

# Each such character with its code in hexadecimal. If the file has both, the code of each place in turn.
Twins = Sequence[tuple[str, Sequence[str]]]

_LONGEST_CODE = 4


def twins_in(data: bytes, codec: str) -> Twins:
    """Empty unless they are all that it takes to give back these bytes."""
    try:
        lines = [(line, line.decode(codec)) for line in data.splitlines()]
        found: dict[str, list[str]] = {
            character: []
            for line, text in lines
            if text.encode(codec) != line
            for character, code in _codes(line, text, codec)
            if character.encode(codec) != code
        }
        for line, text in lines:
            if not found.keys().isdisjoint(text):
                for character, code in _codes(line, text, codec):
                    if character in found:
                        found[character].append(code.hex())
        twins = tuple(
            (each, tuple(codes[:1] if len(set(codes)) == 1 else codes)) for each, codes in found.items()
        )
        return twins if encode_with(data.decode(codec), codec, twins) == data else ()
    except UnicodeError:
        return ()


def encode_with(text: str, codec: str, twins: Twins) -> bytes | None:
    """None if an edit has left it unclear which place had which code."""
    if not twins:
        return text.encode(codec)
    if any(len(codes) > 1 and text.count(character) != len(codes) for character, codes in twins):
        return None
    next_codes = {character: cycle(map(bytes.fromhex, codes)) for character, codes in twins}
    parts = re.split(f"([{re.escape(''.join(next_codes))}])", text)
    return b"".join(next(next_codes[part]) if part in next_codes else part.encode(codec) for part in parts)


def _codes(line: bytes, text: str, codec: str) -> Iterator[tuple[str, bytes]]:
    start = 0
    for character in text:
        for end in range(start + 1, start + _LONGEST_CODE + 1):
            if line[start:end].decode(codec, "replace") == character:
                break
        else:
            raise UnicodeError
        yield character, line[start:end]
        start = end
