"""Everything that a person sees: screens, the command line and the SSH host."""
