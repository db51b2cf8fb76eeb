"""A small pygame platformer that knows nothing of Foothold. Arrows run, and space jumps."""

import random

import pygame

TILE = 32
ROWS = [
    "........................",
    "..............o.........",
    ".............###.......G",
    "....................####",
    ".........##.........####",
    ".S.......##.....##..####",
    "#####..###########..####",
]


def cells(char):
    return [pygame.Rect(x * TILE, y * TILE, TILE, TILE) for y, row in enumerate(ROWS) for x, c in enumerate(row) if c == char]


class World:
    def __init__(self):
        self.walls, self.coins, self.door = cells("#"), cells("o"), cells("G")[0]
        self.player = cells("S")[0].inflate(-12, -4).move(0, 2)
        self.bat = pygame.Rect(13 * TILE, 5 * TILE, 20, 12)
        self.fall, self.on_ground, self.won = 0, True, False

    def move(self, dx, dy):
        """Says whether the player hit a wall."""
        self.player.move_ip(dx, dy)
        hit = self.player.collidelist(self.walls)
        while self.player.collidelist(self.walls) >= 0:
            self.player.move_ip((dx < 0) - (dx > 0), (dy < 0) - (dy > 0))
        return hit >= 0


def main():
    global world
    pygame.init()
    screen = pygame.display.set_mode((len(ROWS[0]) * TILE, len(ROWS) * TILE))
    clock, world = pygame.time.Clock(), World()
    while not world.won and world.player.top < screen.get_height() and not world.player.colliderect(world.bat):
        clock.tick(60)
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE and world.on_ground:
                world.fall = -13
        keys = pygame.key.get_pressed()
        world.move(4 * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]), 0)
        world.fall = min(world.fall + 0.8, 14)
        hit = world.move(0, round(world.fall))
        world.on_ground = hit and world.fall > 0
        world.fall = 0 if hit else world.fall
        world.bat.x = max(12 * TILE, min(15 * TILE, world.bat.x + random.randint(-3, 3)))
        world.coins = [coin for coin in world.coins if not coin.colliderect(world.player)]
        world.won = world.player.colliderect(world.door)

        screen.fill("black")
        for colour, boxes in (("darkgreen", world.walls), ("gold", world.coins), ("red", [world.bat])):
            for box in boxes:
                screen.fill(colour, box)
        screen.fill("skyblue", world.door)
        screen.fill("white", world.player)
        pygame.display.flip()


if __name__ == "__main__":
    main()
