"""The seeded recipe that trains the shipped heads."""
