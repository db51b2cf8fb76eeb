"""The protocol's requests, played in this process."""

import random
import sys


class _Restart(BaseException):
    """Unwinds the game's own loop. It is no Exception, so that the game does not catch it."""


class _Closed(BaseException):
    pass


class Session:
    def __init__(self, game, level, receive, send):
        self.game, self.level, self.receive, self.send = game, level, receive, send
        self.saved = {}
        self.ended = False

    def run(self):
        first_answer = self.hello
        while True:
            random.seed(self.game.seed)
            if "numpy" in sys.modules:
                sys.modules["numpy"].random.seed(self.game.seed)
            self.ended = False
            ticks = self._ticks(first_answer)
            try:
                self._run_game(ticks)
            except _Restart as restart:
                first_answer = restart.args[0]
            except _Closed:
                return

    def _run_game(self, ticks):
        try:
            self.game.run(self.level, ticks.__next__)
        except SystemExit as reason:
            if reason.code:
                raise
        # Many games leave their loop when the player wins or dies. Requests go on until the next reset.
        self.ended = True
        next(ticks)

    def hello(self):
        game = self.game
        hello = {"format": "foothold-game", "version": 1, "tick": game.tick, "tileSize": game.tile_size}
        hello.update(buttons=list(game.buttons), snapshots=hasattr(game, "save"), place=hasattr(game, "place"))
        hello.update(trace=True, levels=list(game.levels) or None, tiles=game.tiles(), targets=game.targets())
        return {name: value for name, value in hello.items() if value is not None}

    def state(self):
        state = {"status": "alive", **self.game.state(), "ticks": 0}
        state["box"], state["grounded"] = list(state["box"]), bool(state["grounded"])
        if self.ended and state["status"] == "alive":
            state["status"] = "dead"
        return state

    def _ticks(self, first_answer):
        """Answers requests, and yields the held buttons whenever the game is to play a tick."""
        self.send(first_answer())
        while (request := self.receive()) is not None:
            if request["op"] != "step":
                self.send(self._answer(request))
                continue
            held, trace, state = frozenset(request["buttons"]), [], self.state()
            while len(trace) < request["ticks"] and state["status"] == "alive":
                yield held
                state = self.state()
                trace.append(state["box"][:2])
            self.send({**state, "ticks": len(trace), **({"trace": trace} if request.get("trace") else {})})
        raise _Closed

    def _answer(self, request):
        game, op, number = self.game, request["op"], request.get("id")
        if op == "reset":
            raise _Restart(self.state)
        if op == "level" and request["name"] in game.levels:
            self.level, self.saved = request["name"], {}
            raise _Restart(self.hello)
        if op == "place" and hasattr(game, "place"):
            game.place(*request["at"])
            return self.state()
        if op == "save" and hasattr(game, "save"):
            numpy = sys.modules.get("numpy")
            self.saved[number] = game.save(), random.getstate(), numpy and numpy.random.get_state()
        elif op == "restore" and number in self.saved:
            saved, dice, numpy_dice = self.saved[number]
            game.restore(saved)
            random.setstate(dice)
            if numpy_dice:
                sys.modules["numpy"].random.set_state(numpy_dice)
        elif op == "free":
            self.saved.pop(number, None)
        else:
            return refusal(request)
        return {}


def refusal(request):
    return {"error": f"The game cannot do {request}."}
