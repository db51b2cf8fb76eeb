"""What Foothold needs to know of a game."""


class Game:
    """Lengths are the game's pixels, y down. A box is (x, y, width, height).

    A game may add `save()`, which returns its whole state, with `restore(saved)`, and `place(x, y)`.
    """

    tick = 1 / 60
    tile_size = 16
    buttons = ("left", "right", "jump")
    levels = ()
    seed = 1

    def reset(self, level):
        """Starts the level anew."""
        raise NotImplementedError("A game needs reset(level) and step(held), or run(level, next_tick).")

    def step(self, held):
        """Plays one tick with this set of buttons held."""
        raise NotImplementedError("A game needs step(held).")

    def run(self, level, next_tick):
        """A game with a loop of its own replaces this, and calls next_tick() for the buttons before each tick."""
        self.reset(level)
        while True:
            self.step(next_tick())

    def state(self):
        """A dict of box, grounded and status, and any other field of a state in the protocol."""
        raise NotImplementedError("A game needs state().")

    def tiles(self):
        """The terrain at the start, as rows of a text level. None leaves it to a level file."""

    def targets(self):
        """Dicts of id, kind and box. None leaves them to a level file."""
