from tui.actions.background import BackgroundMarking

__all__ = ["BackgroundMarking"]
