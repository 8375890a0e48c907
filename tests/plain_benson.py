"""Benson's algorithm on sets, to check the compiled one against."""


def parts(points, size):
    left = set(points)
    while left:
        part, frontier = set(), {min(left)}
        while frontier:
            part |= frontier
            frontier = around(frontier, size) & left - part
        left -= part
        yield frozenset(part)


def around(points, size):
    return {neighbour for point in points for neighbour in point.neighbours(size)} - set(points)


def plain_pass_alive(position, colour):
    size, empty = position.size, set(position.stones(None))
    strings = list(parts(position.stones(colour), size))
    regions = list(parts(empty | set(position.stones(colour.opponent)), size))
    while True:
        alive = set().union(*strings)
        regions = [region for region in regions if around(region, size) <= alive]
        kept = [
            string
            for string in strings
            if sum(region & empty <= around(string, size) for region in regions) >= 2
        ]
        if len(kept) == len(strings):
            return alive
        strings = kept
