"""Config files, the maps of 2019, Sokoban collections and the schema for maps."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.dungeon import Dungeon, load_config, load_level, parse_level
from core.dungeon.formats.configfile import parse_config, read_config
from core.dungeon.formats.sokoban import parse_collection
from core.errors import BadInput
from tests.core.dungeon.damage import damaged
from tests.core.dungeon.sketch import SAMPLES, SHARED, Trial, needs_shared, sketch

NEW_SAMPLES = SAMPLES / "1.1/dungeon"
CONFIG = (NEW_SAMPLES / "config.json").read_text()
COLLECTION = (NEW_SAMPLES / "puzzles.xsb").read_text()
ONE, TWO = "#####\n#@$.#\n#####", "######\n#.$ @#\n######"


@pytest.mark.parametrize(
    "variant",
    [
        CONFIG.encode("utf-16"),
        CONFIG.upper(),
        CONFIG.replace(": 20,", ': "20",').replace(": 2,", ": 2.0,"),
        CONFIG.replace("_interval", "_rate"),
        CONFIG.replace("{", '{"snake_attack": 1, "hydra_spawn_rate": 5, // ignored\n'),
        CONFIG.replace("{", '{"bomb_radius": 1,'),
    ],
    ids=lambda _: "",
)
def test_a_variant_of_a_config_reads_like_the_clean_file(variant, write):
    assert variant != CONFIG
    assert read_config(write(variant))[:2] == (load_config(NEW_SAMPLES / "config.json"), ())


def test_a_config_s_defaults_rates_and_unknown_fields():
    fields = {"assassin_bribe_fail_rate": 30, "zombie_spawn_rate": 30, "wizards": "many"}
    config, remarks, _ = parse_config(fields | {"shield_defense": 9})
    assert (config.assassin_bribe_fail_rate, config.zombie_spawn_interval) == (1, 30)
    assert (config.player_health, config.shield_defence, config.zombie_attack) == (5, 1, 6)
    assert remarks == (
        "unknown field 'wizards' is ignored",
        "unknown field 'shield_defense' is ignored; did you mean 'shield_defence'?",
    )


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (sketch("@"), "this is a dungeon map, not a config"),
        ({"game": "dungeon", "state": {}}, "a saved game"),
        ({"units": []}, "not a config"),
        ([1], "not a config"),
        ({"player_health": 0}, "player_health: should be greater than 0"),
        ({"spider_spawn_rate": -1}, "spider_spawn_rate: should be greater than or equal to 0"),
        ({"bomb_radius": 1.5}, "bomb_radius: .*'1.5'"),
        ({"sword_attack": True}, "sword_attack: should be a number"),
        ({"sword_attack": None}, "sword_attack: .*null"),
        ({"bomb_radius": 1, "Bomb Radius": 2}, "duplicate key"),
    ],
)
def test_a_bad_config_is_refused_by_name(content, complaint, write):
    with pytest.raises(BadInput, match=f"file.json: .*{complaint}"):
        load_config(write(content))


@given(damaged(json.loads(CONFIG)))
def test_a_damaged_config_is_refused_or_plays(content):
    with suppress(BadInput):
        game = Trial(load_level(SAMPLES / "dungeon-map.json"), config=parse_config(content).config)
        while game.moves < 12 and not game.world.over:
            game.go("rd"[game.moves % 2])
        assert game.reloaded().summary() == game.summary()


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (CONFIG, "this is a config, not a dungeon map"),
        (sketch("@x", x="snake_head"), "'snake_head' is part of a snake"),
        (sketch("@x", x="snake_body"), "'snake_body' is part of a snake"),
        (sketch("@x", x="wizard"), "unknown type 'wizard'; choose from player, wall"),
    ],
)
def test_what_is_no_map_is_called_what_it_is(content, complaint, write):
    with pytest.raises(BadInput, match=complaint):
        load_level(write(content))


def test_the_names_of_2019():
    kinds = [t.kind for t in parse_level(sketch("@xy", x="enemy", y="invincibility")).things]
    assert kinds == ["player", "mercenary", "invincibility_potion"]


@pytest.mark.parametrize(
    ("key", "door", "opens"),
    [
        ("id=1", "id=2", False),
        ("id=0", "id=0", True),
        ("id=1", "key=1", True),
        ("id=1 key=2", "id=1", False),
        ("id=key7", "id=door8", True),
    ],
)
def test_a_number_id_pairs_a_key_with_a_door_unless_key_is_given(key, door, opens):
    game = Trial(parse_level(sketch("@xy", x=f"key {key}", y=f"door {door}")))
    assert (game.go("rr").at == (2, 0)) == opens


def test_a_number_id_pairs_portals_unless_a_colour_is_given():
    legend = {"x": "portal id=1", "y": "portal id=2", "z": "portal id=1 colour=red"}
    assert Trial(parse_level(sketch("@x.y.z.x.y", **legend))).go("r").at == (8, 0)


@pytest.mark.parametrize(("spawns", "kinds"), [(True, 4), (False, 1), ("No", 1), ([], 4)])
def test_a_map_can_keep_out_all_but_its_spawners_zombies(spawns, kinds):
    level = parse_level(sketch("@#.G..#./##...#M#/......#.") | {"spawns": spawns})
    game = Trial(parse_level(level.content), "hard", seed=2)
    game.world.player.invisible = 100
    game.go("l" + "." * 99)
    born = {creature.kind for creature in game.world.creatures[1:]} - {"assassin"}
    assert ("zombie_toast" in born, len(born)) == (True, kinds)
    assert bool(level.remarks) == (spawns == [])


@pytest.mark.parametrize(
    "variant",
    [
        COLLECTION.replace("\n", "\r\n"),
        COLLECTION.encode("utf-16"),
        COLLECTION.encode("utf-8-sig"),
        COLLECTION.replace("Sample", "Sämple").encode("cp1252"),
        COLLECTION.replace("\n", "  \n").rstrip(),
        COLLECTION.replace("\n", "\n\t"),
        COLLECTION.replace("\n\n", "\n"),
        COLLECTION.replace("\n\n", "\n-------\n"),
        f"##########\n#        #\n# Mine   #\n##########\n\n{COLLECTION}",
        *(
            "\n".join(
                line.replace(" ", floor) if "#" in line else line for line in COLLECTION.split("\n")
            )
            for floor in "-_\xa0"
        ),
    ],
    ids=lambda _: "",
)
@pytest.mark.parametrize("suffix", ["xsb", "TXT"])
def test_a_variant_of_a_collection_reads_like_the_clean_file(variant, suffix, write):
    for number in 1, 2, 3:
        clean = load_level(NEW_SAMPLES / "puzzles.xsb", number)
        assert load_level(write(variant, f"puzzles.{suffix}"), number).things == clean.things


def test_every_sokoban_letter_and_nothing_spawns(write):
    game = Trial(load_level(write("######\n#+$*_#\n#-  -#\n######", "a.sok")), "hard")
    assert (game.at, game.where("switch")) == ((1, 1), [(1, 1), (3, 1)])
    assert game.where("boulder") == [(2, 1), (3, 1)]
    assert not game.go("." * 60).world.creatures


@pytest.mark.parametrize(
    "text",
    [
        f"; Mine\n\n{ONE}\n; Easy\n\n{TWO}\n; Hard\n",
        f"; Mine\n\n; Easy\n\n{ONE}\n\n; Hard\n\n{TWO}\n",
        f"Level 1\n'Easy'\n{ONE}\n\nLevel 2\n'Hard'\n{TWO}",
        f"Easy\n{ONE}\nAuthor: me\nHard\n{TWO}\nAuthor: me".replace("me\nH", "me\n\nH"),
        f"Title: Mine\n\n1\n{ONE}\nTitle: Easy\nAuthor: me\n\n2\n{TWO}\nAuthor: me\nTitle: Hard",
        f"Title: Easy\n{ONE}\n\nTitle: Hard\n{TWO}",
    ],
)
def test_titles_stand_above_or_below(text):
    assert [puzzle.title for puzzle in parse_collection(text).puzzles] == ["Easy", "Hard"]


def test_a_solution_is_no_title():
    text = f"Easy\n{ONE}\nSolution\nR\n\nHard\n{TWO}\nBest Solution (2/1)\nlL"
    assert [puzzle.title for puzzle in parse_collection(text).puzzles] == ["Easy", "Hard"]


@pytest.mark.parametrize(
    "between",
    ["*****", ". . .\n", "\n* * *", "Comment:\nStart so:\n\n#####\n# @*#\n#####\nComment-End:"],
)
def test_ornaments_and_diagrams_belong_to_no_board(between):
    puzzles = parse_collection(f"{between}\n{ONE}\n{between}\n{TWO}\n{between}").puzzles
    assert ["\n".join(puzzle.rows) for puzzle in puzzles] == [ONE, TWO]


def test_boxes_on_goals_may_stand_in_for_a_wall():
    board = " ****\n#    #\n#@$. #\n######"
    (puzzle,) = parse_collection(f"Comment: never closed\n{board}").puzzles
    assert "\n".join(puzzle.rows) == board


@pytest.mark.parametrize(
    ("board", "complaint"),
    [
        ("#####\n# $.#\n#####", "line 6: there is no player"),
        ("#####\n#   #\n#####", "line 6: there is no player"),
        ("######\n#@+$$#\n######", "line 6: there are 2 players"),
        ("######\n#@$..#\n######", "line 6: fewer boxes than goals: 1 for 2"),
        ("#####\n#@$.#\n# x #\n#####", "line 8: unknown character 'x'"),
        ("#####\n#@$x.#\n#####", "line 7: unknown character 'x'"),
        ("#####x\n#@$.#\n#####", "line 6: unknown character 'x'"),
        ("#####\n#@$.#\nx#####", "line 8: unknown character 'x'"),
        ("#####\n#@$.# a note\n#####", "line 7: unknown character 'a'"),
        ("5#|#@$x.#|5#", "line 6: unknown character 'x'"),
        ("#####\n#@$. \n#####", "line 6: the player can walk out"),
        (" # # # #\n# @ $ . #\n # # # #", "line 6: the player can walk out.*Hexoban"),
        ("#@$." + "#" * 1000, "line 6: larger than the limit of 1000 tiles a side"),
        ("#@$.\n" + ("*" * 200 + "\n") * 150, "line 6: larger than .* 30000 in all"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_faulty_level_is_refused_with_its_number_and_line_and_spares_the_rest(
    board, complaint, write
):
    path = write(f"{ONE}\n\n; 2\n{board}\n\n{TWO}", "a.xsb")
    with pytest.raises(BadInput, match=f"a.xsb: level 2, {complaint}"):
        load_level(path, 2)
    assert load_level(path, 3).start == (4, 1)


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("5#\n#@$.#\n5#", ["#####|#@$.#|#####"]),
        ("5#|#@$.#|\n5#", ["#####|#@$.#|#####"]),
        ("-5#|2(#)@$.#|6#2-", [" #####|##@$.#|######"]),
        ("7#|#@2 $.#|7#", ["#######|#@  $.#|#######"]),
        ("5#|#@$.#|5#\n#####\n#.$@#\n#####", ["#####|#@$.#|#####", "#####|#.$@#|#####"]),
        ("#1.\n######\n#pb.B#\n######", ["######|#@$.*#|######"]),
        ("## 2. ##\n\n### 1 ###\n5#\n#Pb-#\n5#", ["#####|#+$ #|#####"]),
        ("#####\n#@$.#\n#####\n-----\n#####\n#-*-#\n#####", ["5#|#@$.#|5#||5#|# * #|5#"]),
        ("5#\n#-*-#\n5#\n5-\n5#\n#@$.#\n5#", ["5#|# * #|5#||5#|#@$.#|5#"]),
        ("5#\n#@$.#\n5#\n-----\n5#\n#.$@#\n5#", ["5#|#@$.#|5#", "5#|#.$@#|5#"]),
    ],
)
def test_run_lengths_letters_and_rows_of_floor(text, boards):
    puzzles = parse_collection(text).puzzles
    assert ["|".join(p.rows) for p in puzzles] == [b.replace("5#", "#####") for b in boards]
    assert not any(puzzle.fault for puzzle in puzzles)


@needs_shared
@pytest.mark.parametrize("floor", " -")
def test_microban_reads_the_same_with_run_lengths(floor):
    path = SHARED / "examples/microban-sample.xsb"
    for puzzle in parse_collection(path.read_text()).puzzles:
        for between in "|\n":
            rows = between.join(puzzle.rows).replace(" ", floor)
            encoded = re.sub(r"(.)\1+", lambda run: f"{len(run[0])}{run[1]}", rows)
            assert [each.rows for each in parse_collection(encoded).puzzles] == [puzzle.rows]


SLC = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE SokobanLevels SYSTEM "SokobanLev.dtd">
<SokobanLevels><Title>Mine</Title><LevelCollection>
<Level Id="Zoë &amp; me"><L> #####</L><L>##@$.#</L><L> #####</L></Level>
<Level Id="2"><L>#####</L>
<L>#@x.#</L></Level>
<Level Id="3"/>
</LevelCollection></SokobanLevels>"""


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-16"])
def test_a_collection_in_xml(encoding, write):
    path = write(SLC.encode(encoding), "a.SLC")
    assert (load_level(path).name, load_level(path).start) == ("a 1: Zoë & me", (2, 1))
    for number, fault in (2, "line 6: unknown character 'x'"), (3, "line 7: there is no player"):
        with pytest.raises(BadInput, match=fault):
            load_level(path, number)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (SLC[:200], "line 4: not XML"),
        ('<!DOCTYPE a [<!ENTITY b "#">]><Level/>', "line 1: a collection may not declare entities"),
        ("\n999(999(999(#)))", "line 2: it unpacks to more than the limit"),
        ("#999999|#", "line 1: it unpacks to more than the limit"),
        pytest.param("5#|#@$.#|5#\n" * 100_000, "more lines than the limit", id="many levels"),
    ],
)
def test_a_whole_collection_is_refused(text, complaint):
    with pytest.raises(BadInput, match=f"collection: {complaint}"):
        parse_collection(text)


@pytest.mark.parametrize("word", ["switches", "Switch", "boulder", "enemy"])
def test_the_goals_of_2019_and_2020(word):
    level = parse_level(sketch("@") | {"goal-condition": {"goal": "OR", "subgoals": [word]}})
    assert level.goal.parts == ("enemies" if word == "enemy" else "boulders",)


def test_a_map_saved_as_txt_is_still_a_map(write):
    assert load_level(write(f"// mine\n{json.dumps(sketch('.@'))}", "a.txt")).start == (1, 0)


@given(st.text("####@+$*. -_\n\n\t3|()pB;Ti:\x1b", max_size=80))
def test_any_text_is_refused_or_a_collection_whose_levels_play(text):
    with suppress(BadInput):
        collection = parse_collection(text)
        for puzzle in collection.puzzles:
            assert puzzle.title.isprintable()
            assert "#" in "".join(text.split("\n")[puzzle.line - 1 :][: len(puzzle.rows)])
            if not puzzle.fault:
                Dungeon(parse_level(collection.content(puzzle.number))).play("up")
