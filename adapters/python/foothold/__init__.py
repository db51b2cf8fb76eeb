"""Lets Foothold play a Python game. The manual is docs/games/python.md."""

import json
import os
import subprocess
import sys

from .forks import serve_with_forks
from .game import Game
from .pygame_game import PygameGame
from .session import Session
from .snapshot import Snapshot

__all__ = ["Game", "PygameGame", "Snapshot", "serve"]


def serve(game, level=None, fork=None):
    """Answers Foothold on standard input and output until it has done, and then exits."""
    _fix_hash_seed()
    # What the game prints becomes its log, and cannot land in the middle of an answer.
    sys.stdout.flush()
    output = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    output.write("\n")

    def send(answer):
        try:
            output.write(json.dumps(answer, default=_plain) + "\n")
            output.flush()
        except BrokenPipeError:
            os._exit(0)

    def receive():
        line = sys.stdin.buffer.readline()
        return json.loads(line) if line else None

    if level is None and game.levels:
        level = game.levels[0]
    if game.levels and level not in game.levels:
        sys.exit(f"No level is called {level!r}. The levels are: {', '.join(game.levels)}.")
    if fork is None:
        fork = hasattr(os, "fork") and not hasattr(game, "save")
    if fork:
        serve_with_forks(game, level, receive, send, output)
    else:
        Session(game, level, receive, send).run()
    sys.exit(0)


def _plain(value):
    """NumPy's numbers and arrays, pygame's rectangles and vectors, and sets, as JSON has them."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return sorted(value) if isinstance(value, (set, frozenset)) else list(value)


def _fix_hash_seed():
    """Starts Python again if need be: else a set of strings has another order in each copy of the game."""
    if os.environ.get("PYTHONHASHSEED", "random") != "random":
        return
    os.environ["PYTHONHASHSEED"] = "0"
    # Where the shell started us, since the game may have changed folder.
    os.chdir(os.environ.get("PWD", "."))
    command = [sys.executable, *sys.orig_argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)
