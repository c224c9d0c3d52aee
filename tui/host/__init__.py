"""`triptych serve`: the SSH host, and the screens that only its guests see.

In the host's process, which never imports Textual: ssh, lobby, games and records.
In each guest's process: guest and screens. The two sides exchange the messages of protocol.
"""
