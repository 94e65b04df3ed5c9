"""Hands each file to its translator, which is imported only when there is such a file."""

from collections.abc import Iterable
from pathlib import Path

from deskcheck.config.finding import CHAFF_BASELINE_NAME, CHAFF_NAME, PAPERLINT_NAME
from deskcheck.config.layers import Layer
from deskcheck.config.loading import Loader
from deskcheck.config.problems import Remarks
from deskcheck.config.project import ConfigFile, layers_of
from deskcheck.formats.detect import BASELINE_NAME
from deskcheck.model import say


def translate_files(paths: Iterable[Path], loader: Loader) -> list[ConfigFile]:
    """With the files that they extend, weakest first. Each may set the house rules of those before it."""
    configs: list[ConfigFile] = []
    for path in paths:
        config = loader.knowing(layers_of(configs)).load(path, ConfigFile, _translate)
        configs += (*config.extended, config)
    return configs


def _translate(path: Path, text: str, loader: Loader) -> ConfigFile:
    if path.name == BASELINE_NAME:
        from deskcheck.config.baseline_json import parse_baseline

        return ConfigFile(path, layers=(Layer(baseline=parse_baseline(path, text)),))
    if path.name == CHAFF_BASELINE_NAME:
        return _chaff_baseline(path, text)
    if path.name == PAPERLINT_NAME:
        from deskcheck.config.translating.paperlint_json import read_config
    elif path.name == CHAFF_NAME:
        from deskcheck.config.translating.chaff_yaml import read_config
    else:
        from deskcheck.config.translating.deskcheck_toml import read_config
    return read_config(path, text, loader)


def _chaff_baseline(path: Path, text: str) -> ConfigFile:
    from deskcheck.config.chaff_baseline import parse_chaff_baseline

    if baseline := parse_chaff_baseline(path, text):
        return ConfigFile(path, layers=(Layer(chaff_baseline=baseline),))
    reason = say(
        "it is not in the form that chaff writes, so it hides nothing",
        "chaff が書き出す形式ではないため、どの指摘も非表示にしません",
    )
    return ConfigFile(path, Remarks(skipped=((path.name, reason),)))
