"""In the key or file name of a fact, a `*` stands for what a macro prints."""

from fnmatch import fnmatchcase


def may_stand_for(starred: str, name: str) -> bool:
    return "*" in starred and fnmatchcase(name, starred.replace("[", "[[]").replace("?", "[?]"))
