from typing import Annotated

from goterm.jit.point_set import PointSet
from goterm.jit.records import CACHE_LINE, Array, Record


def test_every_vector_of_a_record_starts_a_cache_line():
    class Inner(Record):
        flag: bool
        points: PointSet

    class Outer(Record):
        number: int
        inner: Annotated[Array[Inner], 2]
        last: bool

    for outer in Outer.array(3):
        for inner in outer.inner:
            assert inner.points.rows.ctypes.data % CACHE_LINE == 0
