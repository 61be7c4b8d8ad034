"""The kinds of step, as they are written. See `docs/content.md`."""
