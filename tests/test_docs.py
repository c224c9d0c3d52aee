"""The manual's examples run, as do those of release 1.1.0, and its links lead somewhere."""

import json
import os
import re
import shlex
import sys
from pathlib import Path

import pytest

from core.battle import load_units
from tests.samples import SAMPLES

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
SAVED_FILE = re.compile(r"Save this as `(.+?)`.*?```json\n(.*?)```", re.DOTALL)
RELEASED = json.loads((SAMPLES / "1.1/manual.json").read_text("utf-8"))
ANSWERS = list(map(json.loads, (SAMPLES / "1.0/answers.jsonl").read_text("utf-8").splitlines()))


def blocks(language):
    return [
        pytest.param(page, code, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, (kind, code) in enumerate(BLOCK.findall(page.read_text("utf-8")))
        if kind == language
    ]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.mark.parametrize(("page", "code"), blocks("python"))
def test_python_example(page, code):
    exec(compile(code, page.name, "exec"), {"__name__": "example"})


@pytest.mark.parametrize(("page", "session"), blocks("console"))
def test_command_example(page, session, triptych):
    for name, content in SAVED_FILE.findall(page.read_text("utf-8")):
        Path(name).write_text(content, "utf-8")
    run_session(session, triptych)


@pytest.mark.parametrize("name", RELEASED["python"])
def test_a_python_example_of_release_1_1_still_runs(name):
    exec(compile(RELEASED["python"][name], name, "exec"), {"__name__": "example"})


@pytest.mark.parametrize("name", RELEASED["console"])
def test_a_command_example_of_release_1_1_still_runs(name, triptych):
    for file, content in RELEASED["files"].items():
        Path(file).write_text(content, "utf-8")
    session = RELEASED["console"][name]
    if "terra match" in session:  # The bots have learned since, so the score is another.
        session = session.splitlines()[0]
    run_session(session, triptych)


@pytest.mark.parametrize("case", ANSWERS, ids=lambda case: case["command"][:30])
def test_a_command_answers_as_in_release_1_0(case, triptych):
    arguments = [word.format(samples=SAMPLES) for word in case["command"].split()]
    result = triptych(*arguments, stdin=case["input"])
    lines = [result.out] if len(case["printed"]) == 1 else result.out.splitlines()
    assert without_new_fields(list(map(json.loads, lines)), case["printed"]) == case["printed"]


def without_new_fields(new, old):
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: without_new_fields(new[key], old[key]) for key in new if key in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(without_new_fields, new, old))
    return new


def run_session(session, triptych):
    for example in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        line, _, shown = example.partition("\n")
        line, _, target = line.partition(" > ")
        printed = ""
        for command in line.split(" | "):
            program, *arguments = shlex.split(command, comments=True)
            assert program == "triptych"
            result = triptych(*arguments, stdin=printed)
            assert result.status == 0, result.err
            printed = result.out
        if target:
            Path(target.strip()).write_text(printed, "utf-8")
        if shown:
            assert printed == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.is_file()
        if heading:
            headings = re.findall("^#+ (.*)", file.read_text("utf-8").lower(), re.MULTILINE)
            assert heading in [title.replace(" ", "-") for title in headings]


def test_the_unit_table_matches_the_data():
    page = (ROOT / "docs/battle.md").read_text(encoding="utf-8")
    for unit in load_units().units:
        gold = f" {unit.price} " if unit.placeable else " "
        assert f" {unit.name} |{gold}| {unit.stats.health} | {unit.stats.pace[0]:g} |" in page
