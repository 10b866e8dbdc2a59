"""Draws docs/tui.svg from the real app: `make screenshot`."""

import asyncio
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tui.cli import build_app


async def picture() -> str:
    with build_app(["textbook"]) as app:
        async with app.run_test(size=(130, 30)) as pilot:
            await pilot.pause()
            await app.main.action_compare_with(1)
            await pilot.press("end")
            while app.workers or not app.main.bench.files:
                await pilot.pause()
            await app.main.wait_for_refresh()
            return app.export_screenshot(title="keyid-tui")


with (
    TemporaryDirectory() as state,
    patch("tui.state.history.user_state_path", return_value=Path(state)),
):
    drawing = asyncio.run(picture())
# Without its web fonts, the picture needs no network.
drawing = re.sub(r"@font-face \{.*?\}", "", drawing, flags=re.DOTALL)
Path(__file__).with_name("tui.svg").write_text(drawing, encoding="utf-8")
