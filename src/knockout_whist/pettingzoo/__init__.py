"""Environments for reinforcement learning. Needs the `pettingzoo` extra.

Importing this module registers `"KnockoutWhist-v0"` with Gymnasium: `gymnasium.make` gives a
`SoloEnv`, and `gymnasium.make_vec` gives a batched environment, which also takes `autoreset_mode`.
It also registers `env` with PettingZoo, as `"knockout_whist_v1"`.
"""

# This package may import the core, `bots` and `text`.
try:
    import pettingzoo as _pettingzoo
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "knockout_whist.pettingzoo needs PettingZoo: run `pip install pettingzoo`, "
        "or install this package with its `pettingzoo` extra.",
        name=error.name,
    ) from error

import gymnasium as _gymnasium

from . import _aec
from ._aec import env
from ._shared import observation
from ._solo import SoloEnv, solo_env

__all__ = ["SoloEnv", "env", "observation", "solo_env"]

# Both registries warn if an ID is registered again, as it would be when this module is reloaded.
if "KnockoutWhist-v0" not in _gymnasium.registry:
    _gymnasium.register(
        "KnockoutWhist-v0",
        entry_point=f"{__name__}:SoloEnv",
        vector_entry_point=f"{__name__}._vector:BatchedEnv",
    )
    # PettingZoo's registry needs version 1.27, which doesn't install on Python 3.15.
    if hasattr(_pettingzoo, "register"):
        _pettingzoo.register("aec", _aec.ENVIRONMENT_ID, entry_point=env)
