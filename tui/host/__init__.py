"""`triptych serve`: the SSH host, and the screens that only its guests see.

In the host's process: server, session, lobby and table, none of which imports Textual.
In a guest's: guest, line and the pages. The two sides exchange lines of JSON.
"""
