import json
from pathlib import Path

import pytest

CASES = json.loads(Path(__file__).with_name("worked_cases.json").read_text())


def in_order(units):
    return sorted(units, key=lambda unit: (unit["row"], unit["col"]))


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_worked_case(case, triptych, write):
    until = ["--until", case["until"]] if case.get("until") is not None else []
    result = triptych("battle", "run", write(case["scenario"]), "--json", *until).json
    expected = case["expect"]
    assert (result["winner"], result["tick"]) == (expected["winner"], expected["tick"])
    assert in_order(result["units"]) == in_order(expected["units"])
