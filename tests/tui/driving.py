"""Steps that the behaviour tests and the snapshots share."""

from textual import events

TO_6BAF32E = ("ctrl+n", "ctrl+n")


async def settle(pilot):
    for _ in range(2):
        await pilot.pause()
        await pilot.app.workers.wait_for_complete()
    await pilot.pause()


async def paste(pilot, content):
    pilot.app.post_message(events.Paste(content))
    await pilot.pause()
