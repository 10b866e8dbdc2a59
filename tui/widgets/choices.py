from tui.widgets.bars import Choices

__all__ = ["Choices"]
