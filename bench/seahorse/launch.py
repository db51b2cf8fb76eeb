"""Plays Debian's seahorse-adventures, with its code as it is: /usr/bin/python3 launch.py [LEVEL] [--fork]"""

import os
import sys
from types import SimpleNamespace

HOME = "/usr/share/games/seahorse-adventures"
sys.path[:0] = [os.path.abspath(f"{__file__}/../../../adapters/python"), HOME]
sys.dont_write_bytecode = True
os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="none")
os.chdir(HOME)

import foothold
import pygame
from lib import cnst, level, levels, main, tile

KEYS = {name: getattr(cnst, f"{name.upper()}_KEYS")[0] for name in ("left", "right", "up", "down", "jump", "bubble")}
BREAKABLE, FIRE, CRUMBLING = 0x02, 0x03, 0x50
# The game tests an event's type with `is`, which pygame 2's own events never pass.
pygame.event.Event = lambda type, **fields: SimpleNamespace(type=type, **fields)
# A tile changes only once it has become a sprite, so snapshots need only what those were before.
loosened, loosen = {}, tile.tile_to_sprite
tile.tile_to_sprite = lambda here, it: (loosened.setdefault(it, foothold.Snapshot(it)), loosen(here, it))
app = main.Game()
app.init()


class Seahorse(foothold.Game):
    buttons, levels = list(KEYS), [name.removesuffix(".tga") for name, _ in levels.LEVELS]

    def reset(self, name):
        app.init_play()
        app.random, app.input, app.lcur, self.held = 0, main.Input(), self.levels.index(name), frozenset()
        app.state = level.Level(app, None, None)
        app.state.init()
        while app.state.status or not app.state.player.standing and app.state.frame < 40:  # The player fades in.
            self.step(self.held)

    def step(self, held):
        for kind, changed in ((pygame.KEYUP, self.held - held), (pygame.KEYDOWN, held - self.held)):
            for button in sorted(changed):
                app.event(pygame.event.Event(kind, key=KEYS[button]))
        self.held = held
        try:
            app.state.loop()  # It may return a screen to show between rooms, which is skipped.
        except IndexError:  # The game crashes when a body leaves the map.
            app.state.player.death_counter = 0
        app.state.view.clamp_ip(app.state.bounds)  # Drawing does this, and enemies appear at the view's edge.

    def state(self):
        here, player, boss = app.state, app.state.player, getattr(app.state, "boss", None)
        status = "won" if here.status == "exit" else "dead" if player.death_counter >= 0 else "alive"
        key = f"{here.bounds.topleft} {player.powered_up} {boss and boss.strength}"
        kinds = {"enemy", "capsule", "boss", "laser"}
        actors = [{"kind": kind, "box": list(s.rect)} for s in here.sprites for kind in s.groups & kinds]
        return {"box": player.rect, "grounded": player.standing, "status": status, "key": key, "actors": actors}

    def save(self):
        sprites = app.state.sprites
        floors = [s.standing for s in sprites]
        return foothold.Snapshot(self, app, app.input, app.state, *app.state.layer, *sprites, *floors)

    def restore(self, saved):
        for snapshot in [*loosened.values(), saved]:
            snapshot.restore()

    def tiles(self):
        def character(it, number, code):
            if it and number != BREAKABLE and "solid" in it.hit_groups and code != CRUMBLING:
                return "#" if level.tiles.TILES[number][4] else "="
            return "#" if code == CRUMBLING else "^" if number == FIRE else "."

        return ["".join(map(character, *rows)) for rows in zip(app.state.layer, app.state.data[0], app.state.data[2])]

    def targets(self):
        boxes, rows = [], enumerate(app.state.data[2])
        for x, y in [(x, y) for y, row in rows for x, code in enumerate(row) if code == cnst.CODE_EXIT]:
            box = pygame.Rect(x * 16, y * 16, 16, 16)
            near = box.inflate(2, 2).collidelist(boxes)
            boxes.append(box.union(boxes.pop(near)) if near >= 0 else box)
        boxes = boxes or [app.state.boss.rect]
        return [{"id": f"exit{i + 1}", "kind": "goal", "box": list(box)} for i, box in enumerate(boxes)]


foothold.serve(Seahorse(), *(word for word in sys.argv[1:] if word != "--fork"), fork="--fork" in sys.argv)
