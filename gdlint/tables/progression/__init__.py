"""What records need and give, and so what can be played."""
