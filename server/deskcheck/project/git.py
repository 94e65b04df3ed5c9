"""Runs git so that a repository's configuration can make it run nothing else.

Give it only plumbing that reads stored objects or settings. Then no hook, filter, pager, diff driver or file
monitor is run, and nothing is fetched.
"""

import os
import shutil
import subprocess
from pathlib import Path

_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
# A hook has these set, relative to a folder that we may not be in.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


def find_git() -> str | None:
    """Never one in the project, where a relative entry of PATH, or Windows, would look."""
    for folder in filter(os.path.isabs, os.get_exec_path()):
        if found := shutil.which(os.path.join(folder, "git.exe" if os.name == "nt" else "git")):
            return found
    return None


def run_git(
    program: str, folder: Path, *arguments: str, stdin: bytes = b"", timeout: float | None = None
) -> subprocess.CompletedProcess[bytes]:
    command = [program, "--no-pager", "-c", "core.fsmonitor=", "-C", str(folder), *arguments]
    environment = {key: value for key, value in os.environ.items() if key not in _INHERITED} | _ENVIRONMENT
    return subprocess.run(
        command, input=stdin, capture_output=True, env=environment, check=False, timeout=timeout
    )
