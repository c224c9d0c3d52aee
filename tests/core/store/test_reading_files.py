"""One reader serves every kind of file, so each kind is tried in each guise."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from core.errors import unknown
from core.store.files import DATA, LARGEST_FILE
from tests.core.guises import GUISES
from tests.samples import SAMPLES

NOT_ON_WINDOWS = pytest.mark.skipif(sys.platform == "win32", reason="it has no such file names")
KINDS = {
    "units": (SAMPLES / "units.json", "battle run skirmish --seed 1 --json --units"),
    "scenario": (SAMPLES / "scenario.json", "battle run --seed 1 --json"),
    "map": (DATA / "levels" / "16-the-gauntlet.json", "dungeon run --seed 1 --json"),
    "labyrinth": (SAMPLES / "terra-labyrinth.json", "terra run --seed 1 --json"),
    "config": (
        SAMPLES / "1.1/dungeon/config.json",
        "dungeon run first-steps --seed 1 --json --config",
    ),
    "wilds": (SAMPLES / "1.1/terra/wilds-labyrinth.json", "terra run --seed 1 --json"),
}

FAULTS = {
    "is empty": lambda text: " \n",
    "cut off": lambda text: text[: text.rindex(",") + 1],
    "binary": lambda text: b"PK\x03\x04\x14\x00\x00\x00\x08\x00" + bytes(range(256)),
    "duplicate key": lambda text: re.sub(r'(\n *"\w+": \d+,)', r"\1\1", text, count=1),
    "larger than the limit": lambda text: text + " " * LARGEST_FILE,
    "nested deeper": lambda text: "[" * 100_000 + "]" * 100_000,
    "more values": lambda text: str([0] * 1_000_001),
    "merge conflict": lambda text: text.replace("\n", "\n<<<<<<< HEAD\n", 1),
    "line 2, column 3": lambda text: text.replace('"', "'"),
    "no-break space (U+00A0)": lambda text: text.replace(": ", ":\u00a0", 1),
    "quotation mark (U+201C)": lambda text: text.replace('"', "“", 1),
    "line 1: not UTF-8": lambda text: f"// café\n{text}".encode("cp1252", "ignore"),
    "save the file as UTF-8": lambda text: f"{text} // café".encode("cp1252", "ignore"),
    "object": lambda text: "[1, 2]",
}


@pytest.fixture(params=KINDS)
def kind(request):
    return request.param


@pytest.fixture
def run_changed(kind, triptych, write):
    sample, command = KINDS[kind]
    clean = json.dumps(json.loads(sample.read_text("utf-8")), indent=2, ensure_ascii=False)

    def run(change):
        file = write(change(clean), "mine.json")
        return triptych(*command.split(), file, stdin="right\ndown\nright\n")

    return run


@pytest.mark.parametrize("guise", GUISES)
def test_a_file_as_people_save_it_gives_the_clean_result(run_changed, guise):
    clean = run_changed(str)
    assert clean.status == 0
    assert run_changed(GUISES[guise]) == clean


@pytest.mark.parametrize("fault", FAULTS)
def test_a_broken_file_is_named_with_its_fault(run_changed, fault):
    result = run_changed(FAULTS[fault])
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert "mine.json" in result.err
    assert fault in result.err


@pytest.mark.parametrize(
    ("command", "start", "end"),
    [
        ("battle run", '{"player": [', "]}"),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [
                ("battle run", '{"opponent": [', "]}"),
                ("battle run duel --units", '{"units": [', "]}"),
                ("battle run duel --units", '{"units": [{"abilities": [', "]}]}"),
                ("battle run duel --units", '{"units": [{"attack": {"rules": [', "]}}]}"),
                ("dungeon run", '{"entities": [', "]}"),
                ("terra run", '{"walls": [', "]}"),
            ]
        ),
    ],
)
def test_a_flood_of_bad_entries_is_refused_in_little_memory(write, command, start, end):
    import resource

    result = subprocess.run(
        [
            Path(sys.executable).with_name("triptych"),
            *command.split(),
            write(start + "{}," * 500_000 + end, "mine.json"),
        ],
        input="",
        text=True,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (200 << 20, 200 << 20)),
    )
    assert (result.returncode, "mine.json" in result.stderr) == (2, True)


def test_a_file_of_another_kind_is_refused(kind, run_changed):
    for other in [other for other in KINDS if KINDS[other][1] != KINDS[kind][1]]:
        result = run_changed(lambda text, other=other: KINDS[other][0].read_text("utf-8"))
        assert (result.status, "mine.json" in result.err) == (2, True), other


@pytest.mark.parametrize(
    ("path", "cause"),
    [("/", "is a directory"), pytest.param("/dev/zero", "larger", marks=NOT_ON_WINDOWS)],
)
def test_what_is_no_file_is_refused(kind, triptych, path, cause):
    result = triptych(*KINDS[kind][1].split(), path)
    assert (result.status, cause in result.err) == (2, True)


@NOT_ON_WINDOWS
def test_a_files_name_and_content_cannot_steer_the_terminal(kind, triptych, write):
    file = write('{"\\u001b[2J": 1, "\\u001b[2J": 2}', "\x1b[31m.json")
    result = triptych(*KINDS[kind][1].split(), file)
    assert (result.status, "\x1b" in result.err) == (2, False)


@pytest.mark.parametrize("name", ["Sigurð’s", "Ã‰ire", "naï…ve"])
def test_correct_utf_8_is_never_called_garbled(triptych, write, name):
    labyrinth = json.loads((SAMPLES / "terra-labyrinth.json").read_text("utf-8"))
    labyrinth["players"][0]["name"] = name
    assert triptych("terra", "run", write(labyrinth), "--json").json["turn"] == name


@pytest.mark.parametrize(
    ("word", "advice"),
    [
        ("wier", "did you mean 'wire'?"),
        ("neerest", "did you mean 'nearest'?"),
        ("wizard", "choose from wire, nearest"),
        ("weakest", "choose from wire, nearest"),
    ],
)
def test_only_a_near_miss_gets_a_suggestion(word, advice):
    assert unknown("name", word, ["wire", "nearest"]) == f"unknown name '{word}'; {advice}"
