"""Snapshots for a game that has none.

The first process only keeps the books: a saved state is the requests that led to it. The game runs in a child, and
some of its past moments are kept as frozen forks. To restore is to fork the nearest of those and play the rest again,
so any number of saved states needs only a few processes. Each child exits when its line to the first one closes.
"""

import ctypes
import gc
import os
import random
import signal
import sys
import time
import traceback
from collections import OrderedDict
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle, send_handle

from .session import Session, refusal

MOST_FROZEN = 48
# Seconds of play that are worth a fork: at a state that is gone back to, and at one that is only passed.
WORTH_AT_RESTORE = 0.004
WORTH_IN_PASSING = 0.05


class _Moment:
    __slots__ = ("before", "request", "seconds")

    def __init__(self, before=None, request=None, seconds=0.0):
        self.before, self.request, self.seconds = before, request, seconds


def _be_child(game, level, line):
    def receive():
        nonlocal line
        while (request := line.recv()) == "fork":
            handle = recv_handle(line)
            # Python seeds `random` anew in a fork.
            dice = random.getstate()
            # The collector would write to every page, and so copy it.
            gc.freeze()
            if os.fork() == 0:
                random.setstate(dice)
                line.close()
                line = Connection(handle)
            else:
                os.close(handle)
        return request

    def or_exit(talk):
        def guarded(*message):
            try:
                return talk(*message)
            except (EOFError, ConnectionError):
                os._exit(0)

        return guarded

    try:
        Session(game, level, or_exit(receive), or_exit(lambda answer: line.send(answer))).run()
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


def _fork(line):
    ours, theirs = Pipe()
    line.send("fork")
    send_handle(line, theirs.fileno(), None)
    theirs.close()
    return ours


class _Books:
    def __init__(self, game, output):
        self.game, self.output = game, output
        self.frozen, self.origin, self.live = OrderedDict(), None, None

    def load(self, level):
        self.close()
        self.origin, theirs = Pipe()
        if os.fork() == 0:
            self.origin.close()
            self.output.close()
            _be_child(self.game, level, theirs)
        theirs.close()
        # `now` is where Foothold thinks the game is. The live child is at `live_at`, and catches up when it must.
        self.start = self.now = _Moment()
        self.saved, self.live_at, self.frozen_seconds = {}, None, 0.0
        hello = self.origin.recv()
        self.origin.send({"op": "step", "buttons": [], "ticks": 0})
        self.first_state = self.origin.recv()
        return {**hello, "snapshots": True}

    def close(self):
        for line in filter(None, [self.origin, self.live, *self.frozen.values()]):
            line.close()
        self.frozen, self.origin, self.live = OrderedDict(), None, None

    def answer(self, request):
        op, number = request["op"], request.get("id")
        if op in ("step", "place"):
            return self._play(request)
        if op == "reset":
            self.now = self.start
            return self.first_state
        if op == "level" and request["name"] in self.game.levels:
            return self.load(request["name"])
        if op == "save":
            self.saved[number] = self.now
        elif op == "restore" and number in self.saved:
            self.now = self.saved[number]
        elif op == "free":
            self.saved.pop(number, None)
        else:
            return refusal(request)
        return {}

    def _play(self, request):
        if self.live_at is not self.now:
            self._catch_up()
        self._freeze_if_worth(WORTH_IN_PASSING)
        self.live.send(request)
        began = time.perf_counter()
        answer = self.live.recv()
        self.now = self.live_at = _Moment(self.now, request, self.now.seconds + time.perf_counter() - began)
        return answer

    def _catch_up(self):
        base, path = self.now, []
        while base is not self.live_at and base is not self.start and base not in self.frozen:
            path.append(base)
            base = base.before
        if base is not self.live_at:
            if base in self.frozen:
                self.frozen.move_to_end(base)
            if self.live:
                self.live.close()
            self.live = _fork(self.frozen.get(base, self.origin))
            self.live_at, self.frozen_seconds = base, base.seconds
        for moment in reversed(path):
            self._freeze_if_worth(WORTH_IN_PASSING)
            self.live.send(moment.request)
            self.live.recv()
            self.live_at = moment
        self._freeze_if_worth(WORTH_AT_RESTORE)

    def _freeze_if_worth(self, seconds):
        if self.live_at.seconds - self.frozen_seconds < seconds or self.live_at in self.frozen:
            return
        self.frozen[self.live_at] = _fork(self.live)
        self.frozen_seconds = self.live_at.seconds
        if len(self.frozen) > MOST_FROZEN:
            self.frozen.popitem(last=False)[1].close()


def serve_with_forks(game, level, receive, send, output):
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    if sys.platform == "linux":
        # PR_SET_CHILD_SUBREAPER: a fork that outlives its parent becomes ours, as a container may have none to reap it.
        ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)
    books = _Books(game, output)
    try:
        send(books.load(level))
        while (request := receive()) is not None:
            send(books.answer(request))
    except (EOFError, ConnectionError):
        sys.exit("The game's process ended while it was being played.")
    finally:
        books.close()
    try:
        # With SIGCHLD ignored, this returns only when every child has gone.
        os.wait()
    except ChildProcessError:
        pass
