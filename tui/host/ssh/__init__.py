"""The SSH server: who comes in, and the process that each guest gets."""

import warnings

# On import, asyncssh mentions key types that its cryptography library is retiring.
with warnings.catch_warnings(action="ignore"):
    import asyncssh

# A login only suggests a name. asyncssh would refuse any character newer than Unicode 3.2.
asyncssh.connection.saslprep = str  # type: ignore[attr-defined,assignment]
