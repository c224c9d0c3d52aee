"""Line of sight, by symmetric shadowcasting: whoever you can see could see you.

Each quarter of the view is scanned row by row, outwards, between two slopes that walls narrow. An
open tile is seen if its centre lies between them, and a wall if any of it does. Slopes are
fractions of whole numbers, so every machine sees the same.
"""

from collections.abc import Container

from core.grid import DIRECTIONS, Tile


def in_sight(eye: Tile, light: int, opaque: Container[Tile]) -> frozenset[Tile]:
    seen, farthest = {eye}, light * light + light
    for direction in DIRECTIONS:
        dx, dy = direction.dx, direction.dy
        rows = [(1, -1, 1, 1, 1)]
        while rows:
            depth, low, low_per, high, high_per = rows.pop()
            first = (2 * depth * low + low_per) // (2 * low_per)
            last = -((high_per - 2 * depth * high) // (2 * high_per))
            x, y = eye[0] + dx * depth, eye[1] + dy * depth
            was_wall = None
            for across in range(first, last + 1):
                tile = x + dy * across, y + dx * across
                wall = tile in opaque
                if depth * depth + across * across <= farthest and (
                    wall or (across * low_per >= depth * low and across * high_per <= depth * high)
                ):
                    seen.add(tile)
                if was_wall and not wall:
                    low, low_per = 2 * across - 1, 2 * depth
                elif wall and was_wall is False and depth < light:
                    rows.append((depth + 1, low, low_per, 2 * across - 1, 2 * depth))
                was_wall = wall
            if was_wall is False and depth < light:
                rows.append((depth + 1, low, low_per, high, high_per))
    return frozenset(seen)
