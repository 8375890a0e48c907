from goterm.commands.manual import reference
from tests.programs import ROOT


def test_the_command_reference_is_fresh():
    is_fresh = (ROOT / "docs" / "commands.md").read_text("utf-8") == reference()
    assert is_fresh, "run: python -m goterm.commands.manual > docs/commands.md"
