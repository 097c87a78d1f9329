"""Write the app, a static site, to a folder."""

import argparse
import sys
from pathlib import Path

from tools.site.build import build
from tools.site.packages import CACHE, BuildError
from tools.site.release import FIRST, LATER


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="a new or empty folder, or one with an earlier build")
    parser.add_argument("--cache", type=Path, default=CACHE, help="where to keep downloads (default: build/site-cache)")
    arguments = parser.parse_args()
    try:
        release = build(arguments.out, arguments.cache)
    except (BuildError, OSError) as error:
        sys.exit(str(error))
    first, later = (release.download_bytes(group) / 1e6 for group in (FIRST, LATER))
    print(f"{arguments.out}: release {release.version}, {first:.1f} MB for a first verdict and {later:.1f} MB more.")


if __name__ == "__main__":
    main()
