from rich.cells import cell_len

from tests.terminal import TRIPTYCH, Terminal


def test_the_title_plays_its_scenes_and_then_writes_nothing():
    with Terminal(TRIPTYCH, widths=cell_len) as terminal:
        terminal.expect("🐻")  # It comes with the last step.
        assert "🔑".encode() in terminal.output
        assert "🔑" not in terminal.text
        terminal.expect(lambda: not terminal.watch(0.3))
