"""Files as they were at a git revision."""

import os
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from deskcheck.model import Message, ja, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.git import find_git, run_git

_DEEPEN = say(
    "this clone is shallow, so fetch more of it (`git fetch --unshallow`, or `fetch-depth: 0` on GitHub)",
    "このクローンは履歴が浅いため、`git fetch --unshallow`（GitHub では `fetch-depth: 0`）で履歴を取得してください",
)


class Repository:
    """The one around a folder."""

    def __init__(self, folder: Path) -> None:
        if (program := find_git()) is None:
            raise DeskcheckError(
                say(
                    "--since needs git, which is not on PATH",
                    "--since には git が必要ですが、PATH にありません",
                )
            )
        self._program, self.top = program, folder
        failure = say(f"git cannot read a repository at {folder}", f"{folder} の git リポジトリを読めません")
        self.top = _real_path(self.git("rev-parse", "--show-toplevel", failure=failure))

    def around(self) -> "Repository | None":
        """The one that has this as a submodule."""
        found = self._answer("rev-parse", "--show-superproject-working-tree")
        return Repository(_real_path(found)) if found else None

    def find(self, name: str) -> str | None:
        """The id of a commit, if the repository holds it."""
        # In two steps, since a name such as ":/fix" would take the suffix for its own.
        found = self._answer("rev-parse", "--verify", "--quiet", name).decode().strip()
        if not found.isalnum():
            return None
        return (
            self._answer("rev-parse", "--verify", "--quiet", f"{found}^{{commit}}").decode().strip() or None
        )

    def commit(self, name: str) -> str:
        if not name or name.startswith("-"):
            raise DeskcheckError(
                say(
                    f'--since takes a git revision, such as HEAD, not "{name}"',
                    f'--since には "{name}" ではなく、HEAD などの git のリビジョンを指定してください',
                )
            )
        if found := self.find(name):
            return found
        unknown = say(
            f'"{name}" is not a revision of the repository at {self.top}',
            f'"{name}" は {self.top} のリポジトリのリビジョンではありません',
        )
        if self.find(remote := f"origin/{name}"):
            raise _because(unknown, say(f'did you mean "{remote}"?', f'"{remote}" の誤りではありませんか'))
        raise self._failure_of_history(unknown)

    def fork_from(self, name: str) -> str:
        """The last commit that the working tree shares with a revision, which may have moved on since."""
        commit = self.commit(name)
        # During a merge, the working tree already holds both sides.
        heads = filter(None, map(self.find, ("HEAD", "MERGE_HEAD")))
        if found := self._answer("merge-base", commit, *heads):
            return found.decode().strip()
        raise self._failure_of_history(
            say(
                f'"{name}" and HEAD have no commit in common',
                f'"{name}" と HEAD に共通のコミットがありません',
            )
        )

    def listed(self, *flags: str) -> list[str]:
        """What `ls-files` says. Give it no flag that compares contents, since that would run filters."""
        failure = say(f"git cannot list {self.top}", f"git で {self.top} の一覧を取得できません")
        return [*map(os.fsdecode, self.git("ls-files", "-z", *flags, failure=failure).split(b"\0")[:-1])]

    def git(self, *arguments: str, failure: Message, stdin: bytes = b"") -> bytes:
        done = run_git(self._program, self.top, *arguments, stdin=stdin)
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
            raise DeskcheckError(
                say(f"{failure}: {reason}", f"{ja(failure)}: {reason}") if reason else failure
            )
        return done.stdout

    def _answer(self, *arguments: str) -> bytes:
        done = run_git(self._program, self.top, *arguments)
        return b"" if done.returncode else done.stdout

    def _failure_of_history(self, failure: Message) -> DeskcheckError:
        is_shallow = self._answer("rev-parse", "--is-shallow-repository").strip() == b"true"
        return _because(failure, _DEEPEN) if is_shallow else DeskcheckError(failure)


class Revision:
    """One commit's tree."""

    def __init__(self, repository: Repository, name: str) -> None:
        self.repository, self.top = repository, repository.top
        failure = say(f"git cannot list {name}", f"git で {name} の一覧を取得できません")
        listing = repository.git("ls-tree", "-rz", repository.commit(name), failure=failure)
        # Each by its real path: the id of its content, or of a submodule's commit.
        self.files: dict[Path, bytes] = {}
        self.links: dict[Path, bytes] = {}
        self.submodules: dict[Path, bytes] = {}
        by_mode = {b"120000": self.links, b"160000": self.submodules}
        for entry in filter(None, listing.split(b"\0")):
            about, _, path = entry.partition(b"\t")
            mode, _, content = about.split()
            by_mode.get(mode, self.files)[self.top / os.fsdecode(path)] = content

    def read(self, paths: Sequence[Path]) -> dict[Path, bytes]:
        """The content of files, and where links lead."""
        asked = b"".join((self.files.get(path) or self.links[path]) + b"\n" for path in paths)
        failure = say(
            "git cannot read the old text, which a partial clone must fetch first",
            "git で以前の内容を読めません。部分クローンでは先に取得してください",
        )
        answer = BytesIO(self.repository.git("cat-file", "--batch", stdin=asked, failure=failure))
        contents = {}
        for path in paths:
            size = answer.readline().split()[-1]
            if not size.isdigit():
                raise DeskcheckError(
                    say(
                        f"the repository does not hold the old text of {path}; fetch it first",
                        f"リポジトリに {path} の以前の内容がありません。先に取得してください",
                    )
                )
            contents[path] = answer.read(int(size) + 1)[:-1]
        return contents


def _real_path(line: bytes) -> Path:
    return Path(os.path.realpath(os.fsdecode(line.removesuffix(b"\n"))))


def _because(failure: Message, advice: Message) -> DeskcheckError:
    return DeskcheckError(say(f"{failure}; {advice}", f"{ja(failure)}。{ja(advice)}"))
