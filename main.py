"""Start the bot. This file is for hosting panels, which run one file and pass no arguments."""

import sys

from bot.cli import main

if __name__ == "__main__":
    sys.argv[1:] = sys.argv[1:] or ["bot"]
    main()
