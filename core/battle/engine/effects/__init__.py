"""Playing effects: when they fire, whom they find, and what they do."""
