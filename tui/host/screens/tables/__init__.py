"""The screens at a table: one for each hosted game, and those that open one."""
