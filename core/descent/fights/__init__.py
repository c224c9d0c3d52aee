"""Fights that are played blow by blow, for content that asks for them.

A `Fray` is all of a fight, and `after` is its one rule. The true floor, the forecast, the bots and
the look back after a death all go through it, each with a fray of what it may know.
"""
