"""The game on standard input and output: for screen readers, dumb terminals and scripts."""

import sys
from collections.abc import Iterable
from typing import Any

from core.errors import Refused
from core.terra import Message, Terra, parse
from core.terra.model.commands import Verb
from core.terra.model.messages import MessageKind
from core.terra.model.wording import introduction
from tui.cli.options import input_lines
from tui.terra.lesson import lesson_by_lines


def play_by_lines(game: Terra, quiet: bool) -> list[dict[str, Any]]:
    """Play until the input ends or says `quit`. Gives the refused lines."""

    def say(lines: Iterable[str]) -> None:
        for line in () if quiet else lines:
            print(line, flush=True)

    def tell(messages: list[Message]) -> None:
        say(message.text for message in messages)
        if messages and messages[-1].kind is not MessageKind.TURN and (reminder := game.reminder()):
            say([reminder])
        while game.bot_to_play:
            say([message.text for message in game.play_bot()])

    say([f"{introduction(game.setup)} Type 'help' for the rules."])
    say([game.setup.about] if game.setup.about else [])
    tell(list(game.messages))
    refused = []
    at_a_keyboard = bool(sys.stdin and sys.stdin.isatty())
    for number, line in () if game.outcome and at_a_keyboard else input_lines():
        if line.lower() == "quit" and not game.outcome:
            break
        player = game.turn
        try:
            if game.outcome:
                raise Refused("the game is over")
            for command in parse(line, also=["quit"]):
                tell(game.play(command, player))
                if command.verb is Verb.STATUS:
                    say(game.status())
                elif command.verb is Verb.HELP:
                    say(lesson_by_lines(game.setup))
        except Refused as refusal:
            refused.append({"line": number, "reason": str(refusal)})
            say([f"Line {number} is refused: {refusal}"])
        if game.outcome and at_a_keyboard:
            break
    return refused
