from tests.tui.host.hall import hall  # noqa: F401
