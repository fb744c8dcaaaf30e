"""The server: pages, HTTP routes and live updates."""
