"""Looking back on a finished match: the odds of each fight, and what would have turned it."""
