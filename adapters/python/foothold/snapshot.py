"""Snapshots for objects that cannot be deep-copied, as those that hold surfaces or closures cannot."""

_COPIED = {"list", "dict", "set", "Rect", "FRect", "Vector2"}


class Snapshot:
    """Keeps the attributes of some objects, and what is in those that are lists, dicts, sets, rectangles or vectors.

    It goes no deeper: name every object, and every inner list, that can change.
    """

    def __init__(self, *things):
        parts = []
        for thing in things:
            if type(thing).__name__ in _COPIED:
                parts.append(thing)
            elif thing is not None:
                parts.append(vars(thing))
                parts += [value for value in vars(thing).values() if type(value).__name__ in _COPIED]
        self._kept = [(part, type(part)(part)) for part in parts]

    def restore(self):
        """Puts it all back in place, so that whatever refers to the objects still does."""
        for part, copy in self._kept:
            if isinstance(part, list):
                part[:] = copy
                continue
            if isinstance(part, (dict, set)):
                part.clear()
            part.update(copy)
