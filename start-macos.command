#!/bin/sh
# Finder opens this in Terminal. A Python from python.org or Homebrew goes before Apple's old one.
PATH="/Library/Frameworks/Python.framework/Versions/Current/bin:/opt/homebrew/bin:/usr/local/bin:$PATH"
exec /bin/sh "$(dirname "$0")/start-linux.sh" "$@"
