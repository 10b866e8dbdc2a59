from tui.state.loaded_file import Hunted, LoadedFile, Marks, Study

__all__ = ["Hunted", "LoadedFile", "Marks", "Study"]
