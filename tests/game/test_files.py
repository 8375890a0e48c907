import os

import pytest

from goterm.basics.errors import GotermError
from goterm.game.files import write_atomically


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "game.sgf").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(GotermError, match="no space left"):
        write_atomically(path, "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_link_and_the_permissions_survive(tmp_path):
    (path := tmp_path / "game.sgf").write_text("old")
    path.chmod(0o640)
    (link := tmp_path / "link.sgf").symlink_to(path)
    write_atomically(link, "new")
    assert link.is_symlink()
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o640)
