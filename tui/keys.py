"""`tui.kit.keys`, under the name that release 1.0.0 documented."""

from tui.kit.keys import *  # noqa: F403
