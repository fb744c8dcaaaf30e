"""What the players and the Journey Master see, and the buttons that they get."""
