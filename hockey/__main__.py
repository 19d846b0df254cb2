"""`python -m hockey` is the `hockey` command."""

from hockey.cli import main

if __name__ == "__main__":
    main()
