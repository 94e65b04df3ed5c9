"""Tells the name of a natural language from that of a programming language."""

import re

_CHECKED = "en eng english american british ja jpn japanese 日本語 英語"
# ISO 639 codes in common use, but for those that mostly name code: `ts`, `sh`, `ml` and their kin.
_CODES = """af am ar az be bg bn bo br bs ca cs cy da de el eo es et eu fa fi fo fr fy ga gd gl gu ha he hi hr
    ht hu hy id ig is it iw jv ka kk km kn ko ku ky la lb lo lt lv mg mi mk mn mr ms mt my nb ne nl nn no oc
    pa pl pt rm ro ru rw sa si sk sl so sq sr sv sw ta te tg th tk tl tr tt ug uk ur uz vi xh yi yo zh zu
    cn tw kr ua cz ara ast ceb chi cmn deu fil fra fre ger grc haw ita kor lat nld pol por rus spa yue zho"""
_NAMES = """afrikaans arabic basque bengali brazilian bulgarian catalan chinese croatian czech danish dutch
    esperanto estonian farsi filipino finnish french galician german greek hebrew hindi hungarian icelandic
    indonesian irish italian korean latin latvian lithuanian malay mandarin ngerman norwegian persian polish
    portuguese romanian russian serbian slovak slovenian spanish swahili swedish tagalog tamil thai turkish
    ukrainian urdu vietnamese welsh català čeština dansk deutsch español français italiano magyar nederlands
    norsk polski português română suomi svenska türkçe русский українська 한국어 中文 简体中文 繁體中文"""
_CODE = """ada asm awk bash bat c cjs clj clojure cmake cmd console cpp csharp css csv cxx dart diff
    dockerfile elixir elm erl erlang ex fish fortran fs fsharp go golang gql graphql groovy haskell hcl hs
    html http ini java javascript jl js json jsonc jsx julia kotlin kt latex less lisp lua make makefile
    matlab md mjs ml nginx nim nix objc ocaml perl php plaintext powershell proto protobuf ps ps1 py python r
    rb rs ruby rust sass scala scheme scss sh shell sol sql svelte swift tcl terraform tex text tf toml ts tsx
    txt typescript vb vim vue wat xml yaml yml zig zsh"""


def _primary(tag: str) -> str:
    return re.split(r"[-_ .(]", tag.strip().lower(), maxsplit=1)[0]


def names_code(tag: str) -> bool:
    return _primary(tag).rstrip("+#") in _CODE.split()


def foreign_tag(tag: str, *, on_element: bool = False) -> str | None:
    """The tag if it names another language, "" for English or Japanese, and None if it names none.

    On an HTML element, `lang` can only be a natural language's code, so a rare one counts too.
    """
    primary = _primary(tag)
    if primary in _CHECKED.split():
        return ""
    if primary in _CODES.split() or primary in _NAMES.split():
        return tag
    rare = on_element and re.fullmatch("[a-z]{2,3}|x", primary) and primary not in ("jp", "mul", "und")
    return tag if rare and not names_code(tag) else None
