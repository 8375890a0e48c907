import random

from goterm.jit.kernel import kernel
from goterm.jit.point_set import SIDE, PointSet, above_and_below, beside, count, first, only
from goterm.jit.records import Array

POINTS = range(SIDE * SIDE)


@kernel
def combine(given: Array[PointSet], results: Array[PointSet]) -> tuple[int, int, bool]:
    one, other = given[0], given[1]
    results[0], results[1], results[2] = one | other, one & other, one - other
    results[3], results[4], results[5] = one ^ other, beside(one), above_and_below(one)
    results[6] = only(first(one)) | only(-1)
    return count(one), first(one), one == other


def stored(*sets):
    records = PointSet.array(len(sets))
    for record, points in zip(records, sets, strict=True):
        for point in points:
            record.rows[point // SIDE] |= 1 << point % SIDE
    return records


def members(record):
    return {point for point in POINTS if int(record.rows[point // SIDE]) >> point % SIDE & 1}


def test_operations_agree_with_python_sets():
    dice, points = random.Random(1), [point for point in POINTS if point % SIDE < 30]
    for size in (1, 5, 60, 700):
        one, other = (set(dice.sample(points, size)) for _ in range(2))
        results = PointSet.array(7)
        assert combine(stored(one, other), results) == (size, min(one), False)
        assert list(map(members, results)) == [
            one | other,
            one & other,
            one - other,
            one ^ other,
            {point + step for point in one for step in (1, -1) if point % SIDE + step >= 0},
            {point + step for point in one for step in (SIDE, -SIDE) if point + step in POINTS},
            {min(one)},
        ]
