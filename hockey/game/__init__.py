"""The one loop, and what it loads and saves."""
