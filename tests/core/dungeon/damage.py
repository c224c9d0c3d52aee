"""A Hypothesis strategy for stored content with a few parts spoilt."""

from copy import deepcopy

from hypothesis import strategies as st

_JUNK = st.sampled_from(
    [
        *(None, True, 0, -1, 3, 0.5, 999, 10**9, 10**30, 1e308, [], {}, [[]], [1, 1], [None]),
        *("", " ", "x", "7", "²", "\x1b[2J", "\ud800", "{0}", "[b]", "AND", "not", "hard"),
        *("player", "portal", "key", "bomb", "sword", "spider", "use bomb", "rewind 5"),
    ]
)


def _places(node):
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _places(node[key])


@st.composite
def damaged(draw, content):
    content = deepcopy(content)
    for _ in range(draw(st.integers(1, 2))):
        places = list(_places(content))
        node, key = places[draw(st.integers(0, len(places) - 1))]
        if draw(st.integers(0, 4)):
            node[key] = deepcopy(draw(_JUNK))
        else:
            del node[key]
    return content
