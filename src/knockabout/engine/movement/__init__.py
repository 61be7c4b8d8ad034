"""Walking, being moved and falling."""
