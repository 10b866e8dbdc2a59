from tui.state.workbench import ShownQuestion, Workbench, case_at

__all__ = ["ShownQuestion", "Workbench", "case_at"]
