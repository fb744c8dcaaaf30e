"""The games that ship with the table. Each is found through its entry point."""
