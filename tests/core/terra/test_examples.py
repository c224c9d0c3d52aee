"""Short games with model-labelled results, through the command line."""

import json
from pathlib import Path

import pytest

CASES = [
    case
    for name in ("examples.json", "wilds/examples.json")
    for case in json.loads((Path(__file__).parent / name).read_text())
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_example(case, triptych, write):
    lines = "\n".join(case["commands"])
    state = triptych("terra", "run", write(case["map"]), "--json", stdin=lines).json
    expected = dict(case["expect"])
    assert [refusal["line"] for refusal in state["refused"]] == expected.pop("refused")
    players = {player["name"]: player for player in state["players"]}
    for name, fields in expected.pop("players").items():
        assert {field: players[name][field] for field in fields} == fields
    assert {field: state[field] for field in expected} == expected
