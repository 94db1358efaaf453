"""Trains Povel's built-in acoustic model. See ../README.md."""
