"""`monopoly-panel`, held to the 256 open files with which macOS starts a program."""

import resource
import sys

from monopoly_panel.cli import main

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
    sys.exit(main())
