"""A game that can be stepped, and that leans on all that a fork or a new process can upset. Its argument is how it saves."""

import os
import random
import sys
import time

import foothold


class Walker(foothold.Game):
    levels = ["near", "far"]

    def reset(self, level):
        self.box, self.end = [0, 0, 8, 8], 100 if level == "near" else 100000

    def step(self, held):
        print("no line break", end="")
        time.sleep(0.0005)
        order = list({"a", "b", "c", "d", "e"}).index("a")
        self.box[0] += ("right" in held) * (order + random.randint(1, 9))
        if held == {"left", "right", "jump"}:
            raise ValueError("too many thumbs")

    def state(self):
        status = "won" if self.box[0] >= self.end else "alive"
        return {"box": self.box, "grounded": True, "status": status, "pid": os.getpid()}


class SavingWalker(Walker):
    def save(self):
        return foothold.Snapshot(self)

    def restore(self, saved):
        saved.restore()


foothold.serve(SavingWalker() if sys.argv[1] == "save" else Walker(), "far", fork=sys.argv[1] == "fork")
