"""The looks as glyphs, and the pictures that belong to no one kind of thing."""

from tui.dungeon.letters import BOULDER_HOME
from tui.dungeon.looks import LOOKS
from tui.kit.glyphs import Glyph

GLYPHS = {kind: Glyph(look.emoji, look.letters, look.safe) for kind, look in LOOKS.items()}
GLYPHS_WHEN_ON = {k: Glyph(look.on.emoji, look.on.letters) for k, look in LOOKS.items() if look.on}

BOULDER_ON_SWITCH = Glyph("🌕", BOULDER_HOME)
DOOR_THAT_OPENS = Glyph("🔓", "D!")
DEAD_PLAYER = Glyph("💀", "X ")
UNSEEN_PLAYER = Glyph("👤", "@?")
BLAST = Glyph("💥", "**")
TROPHY = Glyph("🏆", "**")
STAIRS = {"quiet": Glyph("🔽", ">q"), "rich": Glyph("⏬", ">$")}
BOSS = Glyph("🐲", "HH")
