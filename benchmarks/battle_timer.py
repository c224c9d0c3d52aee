"""Times battles for `benchmarks.battle`, under any release's interpreter.

Each line names some scenario files. The answer is the CPU-seconds that their battles took, and the
results; or null, if a file is refused. It uses only documented names.
"""

import json
import sys
import time

from core.battle import Battle, load_scenario, load_units
from core.errors import BadInput

units = load_units()
for line in sys.stdin:
    try:
        scenarios = {seed: load_scenario(file, units) for seed, file in json.loads(line)}
    except BadInput:
        print("null", flush=True)
        continue
    spent, results = 0.0, []
    for seed, scenario in scenarios.items():
        began = time.process_time()
        battle = Battle(scenario, units, seed)
        battle.run()
        spent += time.process_time() - began
        results.append(battle.to_json())
    print(json.dumps([spent, results]), flush=True)
