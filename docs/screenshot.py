"""Draws docs/tui.svg from the real app: `make screenshot`."""

import asyncio
import re
from pathlib import Path

from tui.cli import build_app


async def main() -> None:
    with build_app(["textbook"]) as app:
        async with app.run_test(size=(130, 27)) as pilot:
            await app.workers.wait_for_complete()
            await pilot.press(*"What key is C D G C in?")
            await app.main.compare_with(app.main.bench.lineup.engines[1])
            await pilot.pause()
            picture = app.export_screenshot(title="keyid-tui")
    # Without its web fonts, the picture needs no network.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    Path(__file__).with_name("tui.svg").write_text(picture, encoding="utf-8")


asyncio.run(main())
