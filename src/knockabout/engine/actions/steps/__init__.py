"""The kinds of step. Each runs, describes itself in words, and tells what it may do."""
