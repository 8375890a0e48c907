"""Textual's App, fitted to remote terminals: little is sent, and keys that come in a burst work."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import cast

from rich.console import RenderableType
from textual import events
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual.app import App
from textual.filter import LineFilter, NoColor
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.widget import Widget

from goterm.tui.style.look import Look
from goterm.tui.style.text import GlyphFilter
from goterm.tui.style.themes import theme_of
from goterm.tui.terminal.painter import Difference, Painter

WHEEL_ROWS = 3
PATIENCE = 1.0  # seconds to wait for a widget to handle one key before it is sent the next


class TerminalApp(App[int], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__(ansi_color=True)
        self.animation_level = "none"
        self.scroll_sensitivity_y = WHEEL_ROWS
        self.look = Look()
        self.keys_waiting = 0
        self._own_filters: list[LineFilter] = []
        self._painter = Painter()
        self._typed: asyncio.Queue[events.Event] = asyncio.Queue()

    def restyle(self, look: Look) -> None:
        self.look, theme = look, theme_of(look.light, look.sixteen)
        self._own_filters = [GlyphFilter(look.ascii), *[NoColor()] * look.colourless]
        self.register_theme(theme)
        self.theme = theme.name
        for screen in self.screen_stack:
            for widget in screen.walk_children(Widget):
                widget.refresh()

    def repaint(self) -> None:
        """Send the whole screen again, as after another program has written on it."""
        self._painter.forget()
        self.screen.refresh()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._own_filters

    def on_load(self) -> None:
        self.run_worker(self._hand_on_keys())
        self.app_resume_signal.subscribe(self, lambda app: self.repaint())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            self._painter.forget()
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.keys_waiting += 1
            self._typed.put_nowait(event)
        else:
            await super().on_event(event)

    async def _hand_on_keys(self) -> None:
        """One at a time, so that a key which opens a dialog does so before the next is routed."""
        while True:
            event = await self._typed.get()
            before = None
            await in_turn(self, partial(super().on_event, event))
            while self.screen_stack and before != (self.screen, self.focused):
                before = (self.screen, self.focused)
                for node in (self.focused or self.screen).ancestors_with_self:
                    await in_turn(node)
                await in_turn(self)
            self.keys_waiting -= 1

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        if isinstance(renderable, LayoutUpdate | ChopsUpdate):
            renderable = cast(RenderableType, Difference(self._painter, renderable))
        super()._display(screen, renderable)


async def in_turn(pump: MessagePump, act: Callable[[], Awaitable[None]] | None = None) -> None:
    """Wait until `pump` has handled the messages that it holds, and then `act`."""
    reached = asyncio.Event()

    async def arrive() -> None:
        if act:
            await act()
        reached.set()

    if pump.post_message(events.Callback(arrive)):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                await reached.wait()
