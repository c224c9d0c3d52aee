"""What the games' commands share: playing by lines, on the screen, and between bots."""
