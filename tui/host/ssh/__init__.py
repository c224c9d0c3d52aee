"""The SSH server: who comes in, and the process that each guest gets."""
