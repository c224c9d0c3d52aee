"""Notes the data files as the game's own, so that games played with them count for the records.

Run it after a change to the shipped units, Warband or the Descent. The fingerprints of earlier
releases stay, so raise the version first if this one is out.
"""

import json
import tomllib

from core import descent, warband
from core.records import FINGERPRINTS
from core.store.files import DATA, read_json


def fingerprints():
    found = read_json(FINGERPRINTS)
    release = tomllib.loads((DATA.parent / "pyproject.toml").read_text())["project"]["version"]
    for name, content in ("warband", warband.load_content()), ("descent", descent.load_content()):
        found[name] |= {
            file.parent.name: type(content).from_json(read_json(file)).fingerprint
            for file in sorted(DATA.glob(f"editions/*/{name}.json"))
        } | {release: content.fingerprint}
    return found


if __name__ == "__main__":
    FINGERPRINTS.write_text(json.dumps(fingerprints(), indent=2) + "\n")
