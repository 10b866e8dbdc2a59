from tests.tui.driving import parser_engine, started


async def test_a_parser_is_judged_by_its_notes_in_every_view(folder, few_symbols):
    async with started(*parser_engine(), "-e", "keyid") as user:
        assert user.text() == "Root C Expected C E (G) Bb Db"
        await user.press(*"Bb7")
        assert user.title("#current") == "mine  r wrong"
        assert "keyid = right Bb D F Ab" in user.text("EngineBoard")
        assert "Root B Expected Bb D F Ab Cause The root is misread" in user.text()
        await user.press("ctrl+y")
        assert user.app.clipboard.startswith("# ") and "`Bb7`" in user.app.clipboard
        await user.press("escape", "escape", *"Chorus")
        assert user.title("#current") == "mine  = right"
        await user.press("escape", *"C/E")
        assert user.title("#current") == "mine  x refused"
        await user.press("ctrl+t")
        assert user.row("Bb7").split()[1:4] == ["r", "=", "Bb7"]
        await user.press("ctrl+t")
        assert user.title("ChangesView QuestionList").startswith("keyid → mine: 0 mended, 2 worse")
        await user.press("ctrl+t")
        assert user.title("FindingsView OptionList").startswith("mine in chords: 2 findings")
        await user.press("f9")
        assert "A hunt asks for keys" in user.told
