import io
import threading

import pytest

from encoders.core import progress as module


class Screen(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.isatty = lambda: is_terminal
        self.shown = threading.Event()

    def write(self, text):
        if "Solving: 0 classes" in text:
            self.shown.set()
        return super().write(text)


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(module, "_DELAY_SECONDS", 0.01)
    monkeypatch.setattr(module, "_TICK_SECONDS", 0.01)


def test_a_search_that_finds_nothing_still_shows_its_clock(monkeypatch):
    monkeypatch.setattr("sys.stderr", screen := Screen(is_terminal=True))
    with module.progress("Solving", "classes"):
        assert screen.shown.wait(30)


def test_nothing_is_shown_off_a_terminal(monkeypatch):
    monkeypatch.setattr("sys.stderr", screen := Screen(is_terminal=False))
    with module.progress("Solving", "classes") as bar:
        assert not screen.shown.wait(0.3)
        bar.update()
    assert screen.getvalue() == ""
