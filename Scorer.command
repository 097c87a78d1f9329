#!/bin/sh
# Double-click this on a Mac. The first time, it sets the scorer up. It runs on Linux too.
cd "$(dirname "$0")" || exit 1

# A Mac's own python3 is too old, and asks to install other things, so it comes last.
PATH=$PATH:/usr/local/bin:/opt/homebrew/bin:/Library/Frameworks/Python.framework/Versions/Current/bin
for python in python3.13 python3.12 python3.14 python3.11 python3; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    exec "$python" -m tools.start "$@"
  fi
done

echo "The scorer needs Python 3.11 or newer. Install it from https://www.python.org/downloads/ and open this file again."
echo "Нужен Python 3.11 или новее. Установите его с https://www.python.org/downloads/ и откройте этот файл ещё раз."
exit 1
