"""Check files and what they include."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from deskcheck.api import DeskcheckError
from deskcheck.api.lint_options import LintOptions
from deskcheck.api.linting import lint
from deskcheck.api.values import say
from deskcheck.cli.arguments import add_deep, add_fail_on, add_findings_format, add_online
from deskcheck.cli.host import Terminal
from deskcheck.cli.log import log_in_one_line
from deskcheck.cli.output import write_as
from deskcheck.cli.speaking import said
from deskcheck.cli.status import COULD_NOT_RUN, FINDINGS, FINE


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="a file, a folder, or - for standard input (default: .)")
    add("--select", action="append", metavar="IDS", help="run just these rules: comma-separated, or all")
    add("--ignore", action="append", metavar="IDS", help="do not run these rules")
    add_fail_on(parser)
    add("--since", metavar="REF", help="report only what has been brought since this git revision")
    add("--fix", action="store_true", help="apply the safe fixes, and report what is left")
    add("--diff", action="store_true", help="print what --fix would change, and write nothing")
    add("--watch", action="store_true", help="keep running, and print what each save changes")
    add("--show-baseline", action="store_true", help="also show the findings that the baseline hides")
    add("--stdin-filename", metavar="NAME", help="the path that standard input stands for")
    add("--named-only", action="store_true", help="leave out what the files include, and excluded files")
    add(
        "--jobs", type=_count, metavar="N", help="use at most N processes (default: one a processor, up to 8)"
    )
    add("--no-cache", action="store_true", help="neither read nor write the disk cache")
    add_deep(parser)
    add_online(parser)
    add_findings_format(parser)


def run(arguments: Namespace) -> int:
    log_in_one_line()
    names = arguments.paths or ["-" if arguments.stdin_filename else "."]
    _refuse_conflicts(arguments, names)
    options = LintOptions(
        select=arguments.select,
        ignore=arguments.ignore or (),
        named_only=arguments.named_only,
        show_baseline=arguments.show_baseline,
        fingerprints=arguments.format == "sarif",
        fix=arguments.fix,
        diff=arguments.diff,
        piped=(arguments.stdin_filename, sys.stdin.buffer) if "-" in names else None,
        jobs=arguments.jobs,
        use_cache=not arguments.no_cache,
        online=arguments.online,
        deep=arguments.deep,
        since=arguments.since,
    )
    if arguments.watch:
        from deskcheck.api.watching import watch
        from deskcheck.cli.watching import follow

        follow(watch(names, options, Terminal()))
    results = lint(names, options, Terminal(owns_process=arguments.owns_process))
    if results.fixed_input is not None:
        sys.stdout.buffer.write(results.fixed_input)
    write_as(arguments.format, results, sys.stdout if results.fixed_input is None else sys.stderr)
    if results.unwritten:
        return COULD_NOT_RUN
    return FINDINGS if results.has_findings_from(arguments.fail_on) else FINE


def _refuse_conflicts(arguments: Namespace, names: list[str]) -> None:
    if arguments.watch and (arguments.fix or arguments.diff or "-" in names or arguments.format != "text"):
        raise DeskcheckError(
            say(
                "--watch prints text about saved files, so it takes no --fix, --diff, --format or `-`",
                "--watch は保存されたファイルの結果をテキストで表示するため、--fix、--diff、--format、"
                "`-` とは併用できません",
            )
        )
    if arguments.diff and arguments.format not in ("text", "json"):
        raise DeskcheckError(
            say(
                f"--diff prints as text or json, not as {arguments.format}",
                f"--diff の出力形式は text か json です。{arguments.format} は使えません",
            )
        )
    if "-" in names and not arguments.stdin_filename:
        raise DeskcheckError(
            say(
                "`-` needs --stdin-filename NAME, which tells the format and the settings",
                "`-` には --stdin-filename NAME が必要です。この名前から形式と設定を決めます",
            )
        )
    if arguments.stdin_filename and "-" not in names:
        raise DeskcheckError(
            say(
                "--stdin-filename names standard input, but `-` is not among the paths",
                "--stdin-filename は標準入力の名前ですが、パスに `-` がありません",
            )
        )
    if "-" in names and arguments.fix and len(names) > 1:
        raise DeskcheckError(
            say(
                "--fix takes `-` alone, because it prints the fixed text",
                "--fix は修正後の文章を出力するため、`-` は単独で指定してください",
            )
        )


def _count(word: str) -> int:
    if not word.isdecimal() or not int(word):
        raise ArgumentTypeError(
            said(
                say(
                    f"takes a whole number above 0, not {word!r}",
                    f"1以上の整数を指定してください（{word!r} は使えません）",
                )
            )
        )
    return int(word)
