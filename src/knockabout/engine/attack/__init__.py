"""One blow: the roll, the damage, and all that follows."""
