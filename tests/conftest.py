import os

import platformdirs
import pytest

# Tests get folders of their own, but share the compiled kernels.
os.environ.setdefault("GOTERM_CACHE", platformdirs.user_cache_dir("goterm"))


@pytest.fixture(autouse=True)
def private_user_folders(tmp_path_factory, monkeypatch):
    for kind in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path_factory.mktemp(kind.lower())))
