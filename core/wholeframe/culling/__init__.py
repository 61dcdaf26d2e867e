"""Overall score, bursts, best N and search: numbers only."""
