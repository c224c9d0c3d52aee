"""Times, as the club's screens give them."""

from datetime import datetime
from math import ceil

from tui.host.limits import DAY


def span(seconds: float) -> str:
    """'3 days', '30 h', '45 min', '280 s'."""
    if seconds >= 2 * DAY:
        return f"{round(seconds / DAY)} days"
    if seconds >= 2 * 3600:
        return f"{seconds // 3600:.0f} h"
    return f"{seconds // 60:.0f} min" if seconds > 600 else f"{max(0, ceil(seconds))} s"


def when(moment: float) -> str:
    """By the host's clock: '21:30', 'Sat 21:30', '15 Jun'."""
    then = datetime.fromtimestamp(moment)
    days = (datetime.now().date() - then.date()).days
    return f"{then.day} {then:%b}" if days > 6 else f"{then:%a %H:%M}" if days else f"{then:%H:%M}"
