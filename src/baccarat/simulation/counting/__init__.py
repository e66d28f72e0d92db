"""What counting cards would gain on a bet."""
