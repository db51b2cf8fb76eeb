"""Plays a pygame game through its own main loop, with no change to it."""

import os
from collections import defaultdict

from .game import Game


class PygameGame(Game):
    """Each call of Clock.tick() ends a tick. Keys reach both the event queue and key.get_pressed()."""

    keys = {"left": "left", "right": "right", "jump": "space"}

    @property
    def buttons(self):
        return list(self.keys)

    def main(self, level):
        """Imports the game and runs its loop. The clock and the keyboard are replaced by then."""
        raise NotImplementedError("A PygameGame needs main(level).")

    def run(self, level, next_tick):
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        import pygame

        pygame.display.init()
        pygame.event.clear()
        self._codes = {button: pygame.key.key_code(key) for button, key in self.keys.items()}
        self._next_tick, self._ticks, self._held = next_tick, 0, frozenset()
        _silence(pygame)
        adapter = self

        class Clock:
            def tick(self, framerate=0):
                return adapter._end_tick(pygame)

            def get_time(self):
                return adapter._milliseconds(adapter._ticks) - adapter._milliseconds(adapter._ticks - 1)

            def get_fps(self):
                return 1 / adapter.tick

            tick_busy_loop, get_rawtime = tick, get_time

        pygame.time.Clock = Clock
        pygame.time.get_ticks = lambda: self._milliseconds(self._ticks)
        pygame.time.wait = pygame.time.delay = lambda milliseconds: milliseconds
        pygame.key.get_pressed = lambda: defaultdict(bool, {self._codes[button]: True for button in self._held})
        pygame.display.flip = pygame.display.update = lambda *areas: None
        self.main(level)

    def _milliseconds(self, ticks):
        return round(ticks * self.tick * 1000)

    def _end_tick(self, pygame):
        before, self._held = self._held, self._next_tick()
        for kind, changed in ((pygame.KEYUP, before - self._held), (pygame.KEYDOWN, self._held - before)):
            for button in sorted(changed):
                pygame.event.post(pygame.event.Event(kind, key=self._codes[button], mod=0, unicode="", scancode=0))
        self._ticks += 1
        return self._milliseconds(self._ticks) - self._milliseconds(self._ticks - 1)


class _Mute:
    """Takes any call of the mixer, and does nothing."""

    def __getattr__(self, name):
        return self

    def __call__(self, *arguments, **options):
        return self

    def __bool__(self):
        return False


def _silence(pygame):
    """The mixer has a thread, which a fork loses while perhaps keeping its lock."""
    mute = _Mute()
    for name in dir(pygame.mixer):
        if not name.startswith("_"):
            setattr(pygame.mixer, name, mute)
    pygame.init = lambda: (pygame.display.init(), pygame.font.init(), pygame.joystick.init()) and (3, 0)
