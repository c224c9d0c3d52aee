"""The process that each guest gets, and its line to the host."""
