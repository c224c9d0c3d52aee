"""What must be done to win: four tasks, joined by AND and OR."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import combinations
from typing import Any, Literal

from core.errors import BadInput, unknown
from core.text import quoted


class Task(StrEnum):
    EXIT = auto()
    TREASURE = auto()
    BOULDERS = auto()
    ENEMIES = auto()


@dataclass(frozen=True, slots=True)
class Joined:
    word: Literal["AND", "OR"]
    parts: tuple["Goal", ...]


Goal = Task | Joined

# Maps of 2019 and 2020 have names of their own.
TASK_NAMES = {task.value: task for task in Task} | {
    "switches": Task.BOULDERS,
    "switch": Task.BOULDERS,
    "boulder": Task.BOULDERS,
    "enemy": Task.ENEMIES,
}


def holds(goal: Goal, done: Callable[[Task], bool]) -> bool:
    if isinstance(goal, Task):
        return done(goal)
    join = all if goal.word == "AND" else any
    return join(holds(part, done) for part in goal.parts)


def ways_to_meet(goal: Goal) -> list[tuple[Task, ...]]:
    """Every set of tasks that wins with none to spare, the shortest first."""
    ways: list[tuple[Task, ...]] = []
    for count in range(1, len(Task) + 1):
        for tasks in combinations(Task, count):
            if holds(goal, tasks.__contains__) and not any({*way} < {*tasks} for way in ways):
                ways.append(tasks)
    return ways


def outline(goal: Goal, depth: int = 0) -> Iterator[tuple[int, Goal]]:
    """The goal and all its parts, each with its depth in the tree."""
    yield depth, goal
    if isinstance(goal, Joined):
        for part in goal.parts:
            yield from outline(part, depth + 1)


def goal_content(goal: Goal) -> dict[str, Any]:
    """The goal as a map file holds it."""
    if isinstance(goal, Task):
        return {"goal": goal.value}
    return {"goal": goal.word, "subgoals": [goal_content(part) for part in goal.parts]}


def goal_text(goal: Goal) -> str:
    """'exit and (treasure or enemies)'."""
    if isinstance(goal, Task):
        return goal.value
    parts = (goal_text(p) if isinstance(p, Task) else f"({goal_text(p)})" for p in goal.parts)
    return f" {goal.word.lower()} ".join(parts)


def parse_goal(text: str) -> Goal:
    """The reverse of `goal_text`. 'and' binds more tightly than 'or'."""
    if text.count("(") > 20:
        raise BadInput("the goal has too many brackets")
    words = re.findall(r"[()]|[^\s()]+", text.lower())[::-1]

    def joined(word: Literal["AND", "OR"], part: Callable[[], Goal]) -> Goal:
        parts = [part()]
        while words[-1:] == [word.lower()]:
            words.pop()
            parts.append(part())
        return Joined(word, tuple(parts)) if len(parts) > 1 else parts[0]

    def either() -> Goal:
        return joined("OR", lambda: joined("AND", single))

    def single() -> Goal:
        if not words:
            raise BadInput("the goal ends too early")
        if (word := words.pop()) in TASK_NAMES:
            return TASK_NAMES[word]
        if word != "(":
            raise BadInput(unknown("goal", word, Task))
        inside = either()
        if not words or words.pop() != ")":
            raise BadInput("a bracket in the goal is not closed")
        return inside

    goal = either()
    if words:
        raise BadInput(f"expected 'and' or 'or' before {quoted(words[-1])}")
    return goal
