"""A campaign on disk: one SQLite file. Knows documents, steps and a feed, but no rules."""
