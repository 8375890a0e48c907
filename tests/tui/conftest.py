import pytest


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """No compiler runs beside a test: kernels that it needs are compiled when they are called."""
    monkeypatch.setattr("goterm.tui.workers.compile_in_subprocess", lambda: iter(()))
    monkeypatch.setattr("goterm.tui.survey.SETTLING_SECONDS", 0)
