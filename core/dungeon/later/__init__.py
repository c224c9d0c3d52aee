"""The rules from 2022 on, where they differ from those of 2021 in `core.dungeon.rules`."""
