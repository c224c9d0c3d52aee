"""Bots against each other: built-in ones, programs and objects."""

import json
import shlex
import signal
import subprocess
import sys
import time
from collections import Counter

import psutil
import pytest

from core.chance import Chance
from core.play import Recording, compete, replay, start
from core.play.ratings import rate
from tests.driving import playing
from tui import games

PYTHON = f"{shlex.quote(sys.executable)} -S"
TRIPTYCH = [sys.executable, "-c", "import sys; from tui.cli import main; sys.exit(main())"]
RIVALS = {"warband": "random", "descent": "rusher", "terra": "random"}
LEAVES_A_CHILD = """
import os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(600)"])
open(sys.argv[0] + ".pids", "a").write(f"{os.getpid()} {child.pid} ")
"""


@pytest.fixture
def program(write):
    return lambda code, name="mine.py": f"{PYTHON} {shlex.quote(str(write(code, name)))}"


def arena(triptych, kind, *bots, games=2, more=()):
    named = [word for bot in bots for word in ("--bot", bot)]
    return triptych("arena", kind, *named, "--games", games, "--seed", 1, "--jobs", 1, *more)


def left_running(tmp_path):
    def runs(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    pids = [int(pid) for pid in (tmp_path / "mine.py.pids").read_text().split()]
    deadline = time.monotonic() + 10
    while any(map(runs, pids)) and time.monotonic() < deadline:
        time.sleep(0.02)
    return list(filter(runs, pids))


@pytest.mark.parametrize(
    "kind", ["warband", "terra", pytest.param("descent", marks=pytest.mark.slow)]
)
async def test_a_starter_plays_legally_and_its_games_can_be_watched(
    kind, triptych, program, tmp_path
):
    mine = program(triptych("arena", "starter", kind).out)
    more = "--json", "--keep", tmp_path / "kept", *["--size", "3x3"] * (kind == "terra")
    result = arena(triptych, kind, mine, RIVALS[kind], more=more).json
    assert [bot["forfeits"] for bot in result["bots"]] == [0, 0]
    assert [b["wins"] + b["draws"] + b["losses"] for b in result["bots"]] == [2, 2]
    kept = [replay(Recording.load(path)) for path in sorted(tmp_path.glob("kept/*.json"))]
    assert (kept[0].seed == kept[1].seed, all(game.result for game in kept)) == (True, True)
    assert len(list(tmp_path.glob("kept/*.stderr"))) == 2
    async with playing(lambda: games.viewer(kept[0].recording)) as player:
        assert games.ALL[kind].name in player.text or "Replay" in player.text


def test_a_program_is_told_its_view_a_refusal_and_the_end_but_no_seed(triptych, program, tmp_path):
    mine = program(
        "import sys\n"
        "for answer, line in zip(['dance', 'resign', ''], sys.stdin):\n"
        "    print(line.strip(), file=sys.stderr); print(answer, flush=True)"
    )
    arena(triptych, "warband", mine, "random", games=1, more=["--keep", tmp_path])
    text = next(tmp_path.glob("*.stderr")).read_text()
    told = [(view["over"], bool(view["refused"])) for view in map(json.loads, text.splitlines())]
    assert told == [(None, False), (None, True), ("lost", False)]
    assert str(Recording.load(next(tmp_path.glob("*.json"))).seed) not in text


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("time.sleep(600)", "it took over 1 second "),
        ("sys.exit('my own words')", "it ended with status 1: my own words"),
        # In large writes: of small ones, ten might be read and refused before the rest arrive.
        ("while True: os.write(1, b'pass\\n' * 9999)", "it flooded its standard output"),
        ("while True: sys.stderr.write('x' * 9999)", "it flooded its standard error"),
        ("for _ in sys.stdin: os.write(1, b'\\xff\\x1b[2J\\n')", "refused 10 times in a row"),
        ("for _ in sys.stdin: print('gold 50', flush=True)", "last for 'gold 50'"),
        ("for _ in sys.stdin: print('say hi', flush=True)", "500 commands without ending"),
    ],
)
def test_a_program_that_does_not_play_forfeits_and_leaves_nothing(
    code, cause, triptych, program, tmp_path
):
    seconds = 1 if "sleep" in code else 30
    more = "--json", "--seconds", seconds
    result = arena(triptych, "terra", program(LEAVES_A_CHILD + code), "random", games=1, more=more)
    mine, other = result.json["bots"]
    assert (mine["forfeits"], mine["losses"], other["wins"]) == (1, 1, 1)
    assert "\x1b" not in result.err
    if sys.platform != "win32":  # It has no process groups, and its pipes hold too little to flood.
        assert (cause in result.err, left_running(tmp_path)) == (True, [])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux hands over orphans")
def test_even_a_daemon_is_ended_with_its_game(triptych, program, tmp_path):
    code = LEAVES_A_CHILD.replace('"])', '"], start_new_session=True)')
    assert "it ended" in arena(triptych, "terra", program(code), "random", games=1).err
    assert left_running(tmp_path) == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGINT", pytest.param("SIGKILL", marks=pytest.mark.slow)])
def test_an_arena_that_is_stopped_leaves_no_program_behind(name, program, tmp_path):
    bots = (
        "--bot",
        "explorer",
        "--bot",
        "random",
        "--bot",
        program(LEAVES_A_CHILD + "input(); input()"),
    )
    command = [*TRIPTYCH, "arena", "terra", *bots, "--jobs", "2", "--seconds", "99"]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    while not (tmp_path / "mine.py.pids").exists():
        assert process.poll() is None
        time.sleep(0.02)
    time.sleep(0.1)
    process.send_signal(getattr(signal, name))
    printed = process.communicate()[0]
    assert name == "SIGKILL" or (process.returncode, "95% interval" in printed) == (130, True)
    assert left_running(tmp_path) == []


class Pacer:
    steps = 0

    def command(self, view):
        self.steps += 1
        return view["legal"][self.steps * 7 % len(view["legal"])]


def test_the_result_does_not_depend_on_the_jobs():
    bots, settings = [Pacer(), "explorer", "random"], {"games": 4, "seed": 5, "size": (3, 3)}
    alone = compete("terra", bots, **settings)
    assert compete("terra", bots, jobs=2, **settings) == alone
    assert [bot["bot"] for bot in alone["bots"]] == ["Pacer", "explorer", "random"]


def test_the_table_says_who_cannot_be_told_apart(triptych, snapshot):
    result = arena(
        triptych, "terra", "random", "explorer", "Explorer", games=12, more=["--size", "3x3"]
    )
    assert result.out.count("cannot be told apart") == 1
    assert result.out == snapshot
    few = arena(triptych, "terra", "random", "explorer", "hunter", games=1, more=["--size", "3x3"])
    assert "random cannot be told apart yet from explorer, hunter.\n" in few.out


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("warband --bot vetran --bot random", "did you mean 'veteran'"),
        ("warband --bot ./nothing.py --bot random", "name its interpreter too"),
        ("terra --bot random", "takes 2 to 16 bots"),
        ("terra --bot random --bot random --size 1x1", "a labyrinth's size"),
        ("warband --bot random --bot random --captains a", "one for each of the 2 bots"),
        ("terra --bot random --bot random --pack none.json", "none.json: no such file"),
        ("descent --bot rusher --seconds nan", "is not a number from"),
    ],
)
def test_bad_usage_is_named(arguments, complaint, triptych):
    result = triptych("arena", *arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert complaint in result.err


def test_ratings_are_bradley_terrys_and_their_intervals_hold_the_truth():
    won, lost = ((0, 1, 1),), ((0, 1, 0),)
    assert rate(2, Counter({won: 10_000, lost: 1000})).ratings == [1200, 800]
    chance, held = Chance(1), 0
    for _ in range(20):
        seeds = Counter(won * 2 if chance.happens(0.76) else lost * 2 for _ in range(20))
        low, high = rate(2, seeds).intervals[0]
        held += low <= 1100 <= high
    assert held >= 17


@pytest.mark.parametrize("kind", ["warband", "descent", "dungeon", "terra"])
def test_any_game_can_be_started_stepped_and_copied(kind):
    game = start(kind, 7, **{"level": "first-steps"} if kind == "dungeon" else {})
    twin = game.copy()
    twin.play(twin.legal()[-1])
    assert (len(game.commands), bool(twin.commands), game.seed) == (0, True, 7)


def test_a_person_can_play_their_own_program(triptych, program):
    mine = program(triptych("arena", "starter", "warband").out)
    lines = "pick 1\nbuy 1\nfight\n"
    result = triptych("battle", "warband", "run", "--seed", 1, "--rival", mine, stdin=lines)
    assert ("Warband against mine" in result.out, "mine's army" in result.out) == (True, True)
    result = triptych(
        "terra", "run", "--seed", 1, "--bots", program("raise SystemExit(3)"), stdin="pass\n"
    )
    assert ("Blue resigns" in result.out, result.err) == (
        True,
        "mine forfeited: it ended with status 3\n",
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_person_is_told_at_once_if_their_program_cannot_start():
    from tests.terminal import Terminal

    command = "battle", "warband", "play", "--seed", 1, "--rival", f"{PYTHON} missing.py"
    with Terminal(*TRIPTYCH, *command) as terminal:
        terminal.expect("can't open file")
        assert terminal.process.wait(10) == 2


@pytest.mark.slow
def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(triptych):
    distributed = pytest.importorskip("distributed")
    arena = "arena", "terra", "--bot", "hunter", "--bot", "explorer", "--games", 60
    odds = "battle", "odds", "skirmish", "--runs", 40
    settings = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=2, **settings) as cluster:
        where = "--seed", "1", "--json", "--cluster", cluster.scheduler_address
        process = subprocess.Popen([*TRIPTYCH, *map(str, arena), *where], stdout=subprocess.PIPE)
        while cluster.scheduler.n_tasks < 30:
            assert process.poll() is None
            time.sleep(0.01)
        psutil.Process(next(iter(cluster.workers.values())).pid).kill()
        assert process.poll() is None
        spread = json.loads(process.communicate()[0]), triptych(*odds, *where).json
    assert spread == tuple(triptych(*each, "--seed", 1, "--json").json for each in (arena, odds))
