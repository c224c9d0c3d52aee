"""Every word and phrase that the referee knows, and the part that it plays in a line."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from core.grid import Direction
from core.terra.model.commands import AIMED_VERBS, DIRECTION_WORDS, Verb
from core.terra.model.locations import Location
from core.terra.model.things import NAMES

GO, SHOOT, GRENADE, CONCRETE = AIMED_VERBS
COMPASS = "north", "east", "south", "west"
_EXIT = "the exit is a gap in the outer wall: find it, and walk out with the treasure"
# These make a verb of a hint: "put a wall", "send a bullet", "make a hole".
MAKING = "make put place create add set lay raise send loose let-off install punch"
# These take back what came before.
RETRACTIONS = "nope nah nvm nevermind oops sorry actually i-mean i-meant scratch-that"


class Role(Enum):
    VERB = auto()
    HINT = auto()  # It points to a verb, but is not enough to act on: "rifle", "give up".
    DIRECTION = auto()
    THING = auto()
    DEED = auto()  # something that the game has no command for: "pick up"
    FILLER = auto()
    GLUE = auto()  # Filler beside a verb. Without one it may be an idiom: "right on", "back up".
    LIGHT = auto()  # a verb that says little, but is no step: "put", "check"
    PASSAGE = auto()  # With one, glue is no idiom: "take the left path".
    JOINT = auto()
    REASON = auto()  # It begins words that change nothing: "because it is quiet".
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


def phrases(texts: str) -> list[str]:
    """`texts` are parted by spaces, and the words of a phrase by hyphens."""
    return [text.replace("-", " ") for text in texts.split()]


def _words(role: Role, texts: str, *verbs: Verb, answer: str = "") -> list[Word]:
    return [Word(text, role, verbs, None, answer) for text in phrases(texts)]


_verbs, _hints = partial(_words, Role.VERB), partial(_words, Role.HINT)
_things, _deeds = partial(_words, Role.THING), partial(_words, Role.DEED)

# Their forms in -ing are understood too.
_VERBS = [
    *_verbs(
        """walk step run head travel proceed continue advance march crawl creep sneak stroll wander
        venture hurry dash sprint rush flee retreat return climb swim wade jump hop drift float
        explore enter follow tiptoe scoot slide slip shuffle trek journey roam scurry tread stride
        navigate hike jog amble saunter mosey trudge plod stumble stagger limp inch veer swerve
        strafe sidestep shift dodge dart bolt charge race scramble scamper trot skedaddle leap
        backtrack relocate depart cross traverse push lead guide steer slink slither waddle skitter
        strut stomp trundle hustle zoom glide sail paddle wend mv goto make-my-way make-your-way
        make-our-way feel-my-way find-my-way work-my-way make-for carry-on press-on push-on
        press-forward push-forward""",
        GO,
    ),
    *_verbs("leave escape get-out", GO, answer=_EXIT),
    *_verbs("go move", GO, Verb.PASS, Verb.END),  # "skip my go"
    *_verbs("set-off roll", GO, GRENADE),
    *_verbs(
        """gun pistol shotgun revolver musket snipe discharge unload kill slay murder execute zap
        pew bang potshot trigger open-fire""",
        SHOOT,
    ),
    *_verbs("shoot fire", SHOOT, GRENADE),  # "fire a grenade"
    *_verbs(
        """grenade nade frag bomb dynamite explosive explosives tnt explode detonate destroy
        demolish obliterate annihilate pulverize nuke breach break smash blow knock tear bust wreck
        crack remove shatter level flatten raze rupture collapse topple crush boom kaboom take-out
        take-down bring-down get-rid-of pull-the-pin""",
        GRENADE,
    ),
    *_verbs("blast launch", GRENADE, SHOOT),
    *_verbs("throw toss lob hurl chuck fling sling pitch heave yeet", GRENADE, CONCRETE),
    *_verbs(
        """concrete cement mortar build pour construct erect reinforce strengthen thicken thicker
        stronger fortify seal block brick barricade plug patch repair mend plaster obstruct blockade
        bolster harden shore-up wall-off close-off""",
        CONCRETE,
    ),
    *_verbs(
        """pass wait stay skip rest idle remain sleep nap relax chill linger z zzz do-nothing
        stay-put stand-still stand-here stand-by stand-pat hang-tight hang-back hang-around hang-out
        keep-still sit-still sit-tight sit-here sit-out sit-this-one-out loiter halt hold-still
        hold-position hold-my-position hold-my-ground stand-my-ground take-a-break take-a-breather
        catch-my-breath bide-my-time""",
        Verb.PASS,
    ),
    *_verbs("where-i-am where-you-are", Verb.STATUS, Verb.PASS, *AIMED_VERBS),
    *_verbs("end done finish finished that-is-all thats-all thats-it next-turn", Verb.END),
    *_verbs(
        """status stats inventory inv items supplies ammo ammunition equipment gear stuff pockets
        backpack pack belongings possessions weapons report health hp score position location
        whereami whoami look-around my-bag""",
        Verb.STATUS,
    ),
    *_verbs("help commands instructions rules controls manual hint h lost stuck", Verb.HELP),
    *_verbs("resign surrender forfeit concede", Verb.RESIGN),
]
_HINTS = [
    *_hints("rifle bullet bullets shot shots weapon arrow attack hit aim take-aim point", SHOOT),
    *_hints("probe test scout", SHOOT),
    *_hints("grenades bombs one-grenade 1-grenade last-grenade hole open", GRENADE),
    *_hints("wall walls barrier close", CONCRETE),
    *_hints("face", GO),
    *_hints("nothing stand sit sit-down lie-down pause", Verb.PASS),
    *_hints("give-up giving-up", Verb.RESIGN),
]
_DIRECTIONS = [
    *(Word(text, Role.DIRECTION, direction=side) for text, side in DIRECTION_WORDS.items()),
    *(
        Word(text + ending, Role.DIRECTION, direction=side)
        for text, side in DIRECTION_WORDS.items()
        for ending in ("ward", "wards", "ern", "erly", "bound")
        if len(text) > 1 and (text != side or ending.startswith("ward"))
    ),
    *(
        Word(text, Role.DIRECTION, direction=side)
        for side, texts in zip(
            Direction,
            ("above top upper ascend ↑", "→", "below beneath bottom lower descend ↓", "←"),
            strict=True,
        )
        for text in texts.split()
    ),
]
_THINGS = [
    *_things("exit way-out outside", *AIMED_VERBS, answer=_EXIT),
    *_things(
        "treasure gold loot chest prize", GO,
        answer="the treasure lies somewhere in the dark; step on its tile, and it is yours",
    ),
    *_things(
        "bear bears", SHOOT, GO, CONCRETE,
        answer="a bear copies every step, and kills on its tile; a bullet kills it",
    ),
    *_things(
        "dragon snoring snore", SHOOT, GO,
        answer="a dragon sleeps on the treasure, then chases it; a bullet only delays it",
    ),
    *_things(
        f"""player enemy opponent rival monster beast creature someone somebody something anyone
        anybody anything whoever bot hunter guy him her them {' '.join(NAMES).lower()}""",
        SHOOT, GO, CONCRETE,
        answer="nobody is told where the others are, but their steps are in the log",
    ),
    *_things(
        "pit pits", GO,
        answer="a pit drops you into the next of its loop, and 'pass' there rides on",
    ),
    *_things(
        "river water mouth current upstream downstream", GO,
        answer="the river sweeps you one tile downstream, and you are not told which way",
    ),
    *_things(
        "ghost revive respawn heal", GO,
        answer="a ghost can only move; it lives again when it walks into a Hospital",
    ),
    *(
        Word(text, Role.THING, (GO,), answer=f"find the {site.name} on foot: it {site.about}")
        for site in (location.site for location in Location)
        for text in (site.name.lower(), site.name.lower().split()[-1])
    ),
]  # fmt: skip
_DEEDS = [
    *_deeds(
        "pick pick-up pickup grab collect steal take-treasure take-the-treasure",
        answer="you take what you can carry as soon as you step on its tile",
    ),
    *_deeds(
        "look see peek examine inspect search listen feel touch smell x",
        answer="it is too dark; a shot finds a wall without costing the move",
    ),
    *_deeds(
        "climb-over jump-over climb-the-wall dig", answer="only a grenade gets you through a wall"
    ),
    *_deeds("give trade discard", answer="only the dead let go of what they carry"),
    *_deeds("undo take-back", answer="what is done cannot be taken back"),
    *_deeds("reload refill restock", answer="an Arsenal fills up your bullets"),
    *_deeds("hello hi", answer="to talk to the others, try 'say hello'"),
    *_deeds(
        "game quit bye goodbye restart",
        answer="to win, walk out of the exit with the treasure; 'resign' gives up",
    ),
]
_SMALL_WORDS = [
    *_words(
        Role.FILLER,
        """a an the to my at use turn towards toward ill id well lets let lemme me us please pls plz
        thanks thx ty cheers thank-you thank-u ok okay k alright all-right fine now right-now
        right-away just first also try want wanna like love wish would will gonna imma gotta i-shall
        attempt decide choose a-while for-a-while a-moment going-to need must have-to go-ahead
        go-ahead-and go-right-ahead one 1 once single tile square space cell room pace due instead
        again anyway hmm um uh ah hey yo so referee sir mate dude buddy hurry-up fast quick quickly
        slowly carefully directly kindly finally only asap this-time for-now ho time-to i-think
        i-guess i-suppose i-reckon if-you-please if-you-would if-you-can if-possible " ' ` ( ) [ ] :
        / * = ~ “ ” …""",
    ),
    *_words(
        Role.GLUE,
        """i we it last upon at-all this that those these some your our of on onto in into with
        using for by off out over along against across side hand direction way that-way
        that-direction back behind same forward forwards ahead onward onwards character piece token
        avatar pawn self ourselves myself warning hidden solid big nearest adjacent straight further
        farther more another next new other here there inside beside past right-here through thru
        via still bit bits little round bag my-bag-of far away around ground floor spot dark
        darkness unknown shut closed pieces apart smithereens rubble take get keep carry bring oh
        and-see""",
    ),
    *_words(
        Role.LIGHT,
        f"""{MAKING} im am drop apply plant fill cover clear deploy draw ready prime light grip pull
        squeeze mix spread dump find do start begin check show list display view tell give-me see-my
        look-at its thats it-is that-is which-is whatever whatever-is""",
    ),
    *_words(
        Role.PASSAGE,
        "passage passageway corridor path route tunnel hall hallway door doorway opening gap",
    ),
    *_words(Role.JOINT, ", . ! & + > and then after-that afterwards followed-by"),
    *_words(Role.REASON, "because cause cuz since so-that so-i so-the in-case in-order hoping"),
    *_words(
        Role.QUESTION,
        """? what whats where wheres which who whos whose why how hows is are does did any can could
        should shall may do-i am-i will-i would-i have-i""",
    ),
    *_words(Role.REQUEST, "can-you could-you would-you will-you can-u could-u"),
    *_words(
        Role.NEGATION,
        f"""no not never dont cant cannot wont shouldnt wouldnt didnt isnt neither nor without avoid
        except but instead-of rather from opposite hardly refuse forget stop cancel
        {RETRACTIONS}""",
    ),
    *_words(
        Role.CONDITION,
        """if unless when while or either maybe perhaps might before after probably possibly later
        soon tomorrow hypothetically eventually previously nearly randomly""",
    ),
    *_words(
        Role.COUNT,
        """two three four five six seven eight nine ten second twice thrice times double both all
        every everywhere until till steps tiles squares spaces paces turns rounds repeatedly forever
        few several couple continuously constantly endlessly""",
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
_TOKEN = re.compile(r"[^\W_]+(?:['.][^\W_]+)*|[^\s_\u2013\u2014-]")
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
        tries = (" ".join(tokens[start : start + n]) for n in range(_LONGEST_PHRASE, 0, -1))
        word = next((WORDS[phrase] for phrase in tries if phrase in WORDS), None)
        word = word or _by_its_form(tokens[start])
        start += len(word.text.split())
        yield word


def _by_its_form(text: str) -> Word:
    """A word that is not listed: a number, a verb's form in -ing, or an adverb of manner."""
    if any(map(str.isdigit, text)):
        return Word(text, Role.COUNT)
    if text.endswith("ing"):
        for stem in text[:-3], text[:-3] + "e", text[:-4]:  # walking, moving, running
            if len(stem) > 1 and stem in WORDS and WORDS[stem].role in (Role.VERB, Role.HINT):
                return WORDS[stem]
    aims = any(way in text for way in COMPASS)
    is_an_adverb = text.endswith("ly") and len(text) > len("ally") and not aims
    return Word(text, Role.GLUE if is_an_adverb else Role.UNKNOWN)


def respelled(typo: str, also: list[str]) -> str:
    """What was probably meant, or nothing."""
    typo = typo[:20]
    plain = [*_SPELLINGS[0], *also]
    others = [text for text in _SPELLINGS[1] if text[0] == typo[0]]
    # Swapped letters in a short word ('og', 'pu') are too unlike it for difflib.
    swapped = [text for text in plain if sorted(text) == sorted(typo)]
    begun = [text for text in plain if len(typo) > 1 and text.startswith(typo)]
    cuts = ((typo[:cut], typo[cut:]) for cut in range(2, len(typo)))
    fused = [" ".join(cut) for cut in cuts if cut[0] in plain and cut[1] in DIRECTION_WORDS]
    near = (
        (swapped + begun + fused)
        or get_close_matches(typo, plain, n=1, cutoff=0.75)
        or get_close_matches(typo, others, n=1, cutoff=0.8)
        or get_close_matches(typo, plain, n=1, cutoff=0.65)
    )
    return str(near[0]) if near else ""
