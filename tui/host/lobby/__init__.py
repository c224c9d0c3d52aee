"""The club: who is here, their tables, the games being watched and the daily boards."""
