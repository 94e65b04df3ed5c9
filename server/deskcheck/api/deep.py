"""Lets an engine use the local models. Only a flag, a command or the user's own editor leads here."""

from collections.abc import Callable
from functools import partial

from deskcheck.api.host import Host
from deskcheck.engine import Engine
from deskcheck.model import CannotCheck, Message, Models, say

_NO_MODELS = say("its models are not available", "モデルを利用できません")


def local_models(
    tell: Callable[[Message], None],
    on_progress: Callable[[int, int], None],
    own_folder: str = "",
    *,
    use_cache: bool = True,
) -> Models:
    """Downloads them if need be. Raises `CannotCheck`, with what the user can do about it."""
    from deskcheck.services.models.finding import model_folders
    from deskcheck.services.models.local import LocalModels

    return LocalModels(model_folders(own_folder, tell, on_progress), use_cache)


def models_for(host: Host, *, use_cache: bool = True) -> Models:
    return local_models(
        host.warn,
        partial(host.show_count, say("Downloading, in MB", "ダウンロード中（MB）")),
        use_cache=use_cache,
    )


def go_deep(engine: Engine, host: Host, *, use_cache: bool = True) -> None:
    """Without the models it says why, once, and their rules are listed as skipped."""
    try:
        engine.use_models(models_for(host, use_cache=use_cache))
    except CannotCheck as error:
        host.warn(error.reason)
        engine.use_models(_NO_MODELS)
