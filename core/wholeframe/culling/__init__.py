"""The score, bursts, people, ranks and picks. Numbers only."""
