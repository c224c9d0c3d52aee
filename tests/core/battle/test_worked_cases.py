import json
from pathlib import Path

import pytest

CASES = [
    case
    for name in ("worked_cases.json", "worked_effects.json")
    for case in json.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
]


def in_order(units):
    return sorted(units, key=lambda unit: (unit["row"], unit["col"]))


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_worked_case(case, triptych, write):
    until = ["--until", case["until"]] if case.get("until") is not None else []
    units = ["--units", write(case["units"], "units.json")] if "units" in case else []
    result = triptych("battle", "run", write(case["scenario"]), "--json", *until, *units).json
    expected = case["expect"]
    assert (result["winner"], result["tick"]) == (expected["winner"], expected["tick"])
    assert in_order(result["units"]) == in_order(expected["units"])
