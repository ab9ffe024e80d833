#!/bin/sh
# Opens the app. start-macos.command runs this too.
cd "$(dirname "$0")" || exit 1

# A file manager gives no terminal, and the player needs one to read messages and to stop the app.
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ -z "$UFS_IN_TERMINAL" ]; then
    export UFS_IN_TERMINAL=1
    for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xterm -e"; do
        if command -v "${terminal% *}" >/dev/null; then
            exec $terminal "$PWD/start-linux.sh" "$@"
        fi
    done
fi

fail() {
    if [ -t 0 ]; then
        printf "Press Enter to close this window. "
        read -r _
    fi
    exit 1
}

for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$python" -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>/dev/null; then
        "$python" run.py "$@" || fail
        exit 0
    fi
done

echo "This app needs Python 3.11 or later, which was not found."
case "$OSTYPE" in
    darwin*) echo "Install it from https://www.python.org/downloads/ and start the app again." ;;
    *) echo "Install it with your package manager, such as: sudo apt install python3 python3-venv" ;;
esac
fail
