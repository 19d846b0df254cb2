"""A blind study: people play against several defenses without knowing which is which. docs/study.md describes it."""
