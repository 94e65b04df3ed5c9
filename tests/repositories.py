"""Real git repositories for tests."""

import subprocess

from support import write


def git(folder, *arguments):
    settings = ["user.name=Test", "user.email=test@example.org", "protocol.file.allow=always"]
    command = ["git", *(word for each in settings for word in ("-c", each)), *map(str, arguments)]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout.strip()


def change(folder, files):
    """None deletes a file."""
    for name in [name for name, text in files.items() if text is None]:
        (folder / name).unlink()
    write(folder, {name: text for name, text in files.items() if text is not None})


def commit(folder, files):
    change(folder, files)
    if not (folder / ".git").exists():
        git(folder, "init", "-b", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "-m", "Draft")
