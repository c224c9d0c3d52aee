"""What every game shares: its content, the way to play it, its recording and its bots."""
