"""Every word and phrase that the referee knows, and the part that it plays in a line."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from enum import Enum, auto
from typing import NamedTuple

from core.grid import Direction
from core.terra.model.commands import AIMED_VERBS, DIRECTION_WORDS, Verb
from core.terra.model.locations import Location
from core.terra.model.things import NAMES

GO, SHOOT, GRENADE, CONCRETE = AIMED_VERBS
_EXIT = "the exit is a gap in the outer wall: find it, and walk out with the treasure"


class Role(Enum):
    VERB = auto()
    HINT = auto()  # It points to a verb, but is not enough to act on: "rifle", "give up".
    DIRECTION = auto()
    THING = auto()
    DEED = auto()  # something that the game has no command for: "pick up"
    FILLER = auto()
    GLUE = auto()  # Filler beside a verb. Without one it may be an idiom: "right on", "back up".
    PASSAGE = auto()  # With one, glue is no idiom: "take the left path".
    JOINT = auto()
    QUESTION = auto()
    REQUEST = auto()  # "could you", after which a question mark asks nothing
    NEGATION = auto()
    CONDITION = auto()
    COUNT = auto()
    DIAGONAL = auto()
    UNKNOWN = auto()


class Word(NamedTuple):
    text: str
    role: Role
    verbs: tuple[Verb, ...] = ()  # those that it can go with, the likeliest first
    direction: Direction | None = None
    answer: str = ""  # for a line that names it, but gives no command


def _words(
    role: Role, texts: str, *verbs: Verb, direction: Direction | None = None, answer: str = ""
) -> list[Word]:
    """`texts` are parted by spaces, and the words of a phrase by hyphens."""
    return [Word(text.replace("-", " "), role, verbs, direction, answer) for text in texts.split()]


_VERBS = [
    *_words(
        Role.VERB,
        """walk step run head travel proceed continue advance march crawl creep sneak stroll wander
        venture hurry dash sprint rush flee retreat return climb swim wade jump hop drift float
        explore enter follow tiptoe scoot slide slip shuffle trek journey roam scurry tread stride
        navigate hike jog going moving walking heading running stepping goes moves walks make-my-way
        make-your-way set-off carry-on press-on push-on mv""",
        GO,
    ),
    *_words(Role.VERB, "leave escape get-out", GO, answer=_EXIT),
    *_words(Role.VERB, "go move", GO, Verb.PASS, Verb.END),  # "skip my go"
    *_words(
        Role.VERB,
        """gun pistol shotgun revolver snipe discharge take-a-potshot kill slay shooting firing
        shoots fires open-fire take-a-shot take-shot take-another-shot take-one-shot
        pull-the-trigger""",
        SHOOT,
    ),
    *_words(Role.VERB, "shoot fire", SHOOT, GRENADE),  # "fire a grenade"
    *_words(
        Role.VERB,
        """grenade nade bomb dynamite explosive explosives tnt explode detonate destroy demolish
        breach break smash blow knock tear bust wreck take-out crack remove shatter get-rid-of
        pull-the-pin blowing bombing blasting""",
        GRENADE,
    ),
    *_words(Role.VERB, "blast launch", GRENADE, SHOOT),
    *_words(Role.VERB, "throw toss lob hurl chuck fling yeet throwing", GRENADE, CONCRETE),
    *_words(
        Role.VERB,
        """concrete cement build pour construct erect reinforce strengthen thicken fortify seal
        block brick barricade plug building pouring wall-off close-off""",
        CONCRETE,
    ),
    *_words(
        Role.VERB,
        """pass wait stay skip rest idle remain sleep waiting staying passing do-nothing stay-put
        stand-still stand-here stand-by stand-pat hang-tight hang-back take-a-nap keep-still
        sit-still sit-tight hold-still hold-position hold-my-position hold-my-ground stand-my-ground
        take-a-break stay-where-i-am stay-where-you-are""",
        Verb.PASS,
    ),
    *_words(Role.VERB, "end done finish finished thats-all thats-it", Verb.END),
    *_words(
        Role.VERB,
        """status stats inventory inv items supplies ammo ammunition equipment gear stuff pockets
        backpack pack belongings score position location whereami whoami look-around my-bag""",
        Verb.STATUS,
    ),
    *_words(
        Role.VERB, "help commands instructions rules controls manual hint h lost stuck", Verb.HELP
    ),
    *_words(Role.VERB, "resign surrender forfeit concede", Verb.RESIGN),
]
_HINTS = [
    *_words(
        Role.HINT,
        """rifle bullet bullets shot shots weapon arrow attack hit aim take-aim point probe test
        scout""",
        SHOOT,
    ),
    *_words(Role.HINT, "grenades bombs one-grenade 1-grenade last-grenade hole open", GRENADE),
    *_words(Role.HINT, "wall walls barrier close", CONCRETE),
    *_words(Role.HINT, "face facing", GO),
    *_words(Role.HINT, "nothing stand sit sit-down lie-down pause", Verb.PASS),
    *_words(Role.HINT, "give-up giving-up", Verb.RESIGN),
]
_DIRECTIONS = [
    *(Word(text, Role.DIRECTION, direction=side) for text, side in DIRECTION_WORDS.items()),
    *(
        Word(text + ending, Role.DIRECTION, direction=side)
        for text, side in DIRECTION_WORDS.items()
        for ending in ("ward", "wards", "ern", "erly", "bound")
        if len(text) > 1 and (text != side or ending.startswith("ward"))
    ),
    *_words(Role.DIRECTION, "above top upper ↑", direction=Direction.UP),
    *_words(Role.DIRECTION, "below beneath bottom lower ↓", direction=Direction.DOWN),
    *_words(Role.DIRECTION, "←", direction=Direction.LEFT),
    *_words(Role.DIRECTION, "→", direction=Direction.RIGHT),
]
_THINGS = [
    *_words(
        Role.THING, "exit way-out outside", GO, SHOOT, GRENADE, CONCRETE,
        answer=_EXIT,
    ),
    *_words(
        Role.THING, "treasure gold loot chest", GO,
        answer="the treasure lies somewhere in the dark; step on its tile, and it is yours",
    ),
    *_words(
        Role.THING, "bear bears", SHOOT, GO, CONCRETE,
        answer="a bear copies every step, and kills on its tile; a bullet kills it",
    ),
    *_words(
        Role.THING, "dragon snoring snore", SHOOT, GO,
        answer="a dragon sleeps on the treasure, then chases it; a bullet only delays it",
    ),
    *_words(
        Role.THING,
        f"""player enemy opponent rival monster beast creature someone somebody anyone bot hunter
        him her {' '.join(NAMES).lower()}""",
        SHOOT, GO, CONCRETE,
        answer="nobody is told where the others are, but their steps are in the log",
    ),
    *_words(
        Role.THING, "pit pits", GO,
        answer="a pit drops you into the next of its loop, and 'pass' there rides on",
    ),
    *_words(
        Role.THING, "river water mouth current upstream downstream", GO,
        answer="the river sweeps you one tile downstream, and you are not told which way",
    ),
    *_words(
        Role.THING, "ghost revive respawn heal", GO,
        answer="a ghost can only move; it lives again when it walks into a Hospital",
    ),
    *(
        Word(text, Role.THING, (GO,), answer=f"find the {site.name} on foot: it {site.about}")
        for site in (location.site for location in Location)
        for text in (site.name.lower(), site.name.lower().split()[-1])
    ),
]  # fmt: skip
_DEEDS = [
    *_words(
        Role.DEED, "pick pick-up pickup grab collect steal take-treasure take-the-treasure",
        answer="you take what you can carry as soon as you step on its tile",
    ),
    *_words(
        Role.DEED, "look see peek examine inspect search listen feel touch smell x",
        answer="it is too dark; a shot finds a wall without costing the move",
    ),
    *_words(
        Role.DEED, "climb-over jump-over climb-the-wall dig",
        answer="only a grenade gets you through a wall",
    ),
    *_words(Role.DEED, "give trade discard", answer="only the dead let go of what they carry"),
    *_words(Role.DEED, "undo oops take-back", answer="what is done cannot be taken back"),
    *_words(Role.DEED, "reload refill restock", answer="an Arsenal fills up your bullets"),
    *_words(Role.DEED, "hello hi hey", answer="to talk to the others, try 'say hello'"),
    *_words(
        Role.DEED, "game quit bye goodbye restart",
        answer="to win, walk out of the exit with the treasure; 'resign' gives up",
    ),
]  # fmt: skip
_SMALL_WORDS = [
    *_words(
        Role.FILLER,
        """a an the to my at use turn towards toward i im ill id we well lets let me us please pls
        plz kindly thanks thx thank-you thank-u ok okay alright all-right now right-now right-away
        just first finally also try want wanna like would will gonna i-shall attempt decide choose
        a-while for-a-while a-moment gently boldly immediately going-to am need have-to go-ahead
        go-ahead-and go-right-ahead quickly slowly carefully quietly cautiously one 1 once single
        tile square space cell room due directly instead again hmm um uh so referee hurry-up
        this-time for-now ho time-to i-think i-guess " ' ` ( ) :""",
    ),
    *_words(
        Role.GLUE,
        """it its this that some your our of on onto in into with using for by off out over along
        against across side hand direction way back forward forwards ahead onward onwards character
        myself warning hidden solid big nearest adjacent straight further farther more another next
        new other here there where-i-am right-here through still bit little round bag away around
        ground floor place spot take get make put lay drop set create add apply send let-off plant
        raise fill find do keep start begin check show list display view tell give-me see-my look-at
        oh and-see""",
    ),
    *_words(
        Role.PASSAGE,
        "passage passageway corridor path route tunnel hall hallway door doorway opening gap",
    ),
    *_words(Role.JOINT, ", . ! & + > and then after-that afterwards followed-by"),
    *_words(
        Role.QUESTION,
        """? what whats where wheres which who whos whose why how hows is are does did any can could
        should shall may do-i am-i will-i would-i have-i""",
    ),
    *_words(Role.REQUEST, "can-you could-you would-you will-you can-u could-u"),
    *_words(
        Role.NEGATION,
        """no not never dont cant cannot wont shouldnt wouldnt didnt isnt neither nor nope nah
        without avoid except but instead-of rather from stop cancel nevermind nvm""",
    ),
    *_words(Role.CONDITION, "if unless when while or either maybe perhaps might before after"),
    *_words(
        Role.COUNT,
        """two three four five six seven eight nine ten second twice thrice times double both all
        every everywhere until till steps tiles squares spaces turns rounds""",
    ),
    *_words(
        Role.DIAGONAL,
        "northeast northwest southeast southwest ne nw se sw diagonal diagonally",
    ),
]
WORDS = {
    word.text: word for word in (*_VERBS, *_HINTS, *_DIRECTIONS, *_THINGS, *_DEEDS, *_SMALL_WORDS)
}
_LONGEST_PHRASE = max(len(text.split()) for text in WORDS)
# A full stop within a word, as in "n.e", is no joint.
_TOKEN = re.compile(r"\w+(?:['.]\w+)*|[^\s-]")
_COMMON = "move", "walk", "step", "fire", "throw", "bomb", "build", "wait", "done", "inventory"
# A typo is looked for among the plain words first.
_SPELLINGS = (
    [*Verb, *(text for text in DIRECTION_WORDS if len(text) > 1), *_COMMON],
    [word.text for word in (*_VERBS, *_HINTS, *_THINGS) if word.text.isalpha()],
)


def words_in(text: str) -> Iterator[Word]:
    """The longest phrase wins, so that "give up" holds no direction."""
    found = _TOKEN.findall(text.lower().replace("\u2019", "'"))
    tokens = [token.replace("'", "") or token for token in found]
    start = 0
    while start < len(tokens):
        phrases = (" ".join(tokens[start : start + n]) for n in range(_LONGEST_PHRASE, 0, -1))
        word = next((WORDS[phrase] for phrase in phrases if phrase in WORDS), None)
        counts = any(map(str.isdigit, tokens[start]))
        word = word or Word(tokens[start], Role.COUNT if counts else Role.UNKNOWN)
        start += len(word.text.split())
        yield word


def respelled(typo: str, also: list[str]) -> str:
    """The known word that was probably meant, or nothing."""
    typo = typo[:20]
    plain = [*_SPELLINGS[0], *also]
    others = [text for text in _SPELLINGS[1] if text[0] == typo[0]]
    # Swapped letters in a short word ('og', 'pu') are too unlike it for difflib.
    swapped = [text for text in plain if sorted(text) == sorted(typo)]
    near = (
        swapped
        or get_close_matches(typo, plain, n=1, cutoff=0.75)
        or get_close_matches(typo, others, n=1, cutoff=0.8)
        or get_close_matches(typo, plain, n=1, cutoff=0.65)
    )
    return str(near[0]) if near else ""
