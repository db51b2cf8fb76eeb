"""foothold route --game "PYTHONPATH=adapters/python python3 examples/pygame/play.py" """

import foothold
import game


class Platformer(foothold.PygameGame):
    tile_size = game.TILE
    keys = {"left": "left", "right": "right", "jump": "space"}

    def main(self, level):
        game.main()

    def state(self):
        world = game.world
        status = "won" if world.won else "alive"
        return {"box": world.player, "grounded": world.on_ground, "status": status, "got": [] if world.coins else ["coin"]}

    def tiles(self):
        return [row.translate(str.maketrans("SGo", "...")) for row in game.ROWS]

    def targets(self):
        return [
            {"id": "door", "kind": "goal", "box": game.world.door},
            {"id": "coin", "kind": "collectible", "box": game.world.coins[0]},
        ]


foothold.serve(Platformer())
