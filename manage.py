#!/usr/bin/env python
"""The `roundbook` command, for use inside a checkout."""

from tournaments.config.cli import main

if __name__ == "__main__":
    main()
