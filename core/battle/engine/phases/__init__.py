"""The phases of a tick: Move (march, flanking, overtime), Declare to Die (combat), and Support."""
