#!/bin/sh
# Runs an installed app's self-test, then opens its real window under Xvfb, both with an empty environment.
# Needs xvfb, xauth and xdotool, but no Python.
# usage: packaging/check_app.sh [PROGRAM]     by default, the one in dist/
set -eu

if [ "${1-}" != --on-display ]; then
    program=$(realpath "${1-$(dirname "$0")/../dist/storyteller-screen/storyteller-screen}")
    exec xvfb-run --auto-servernum --server-args "-screen 0 1366x768x24" sh "$0" --on-display "$program"
fi

program=$2
home=$(mktemp -d)
app=
trap 'if [ -n "$app" ]; then kill "$app" 2>/dev/null && wait "$app" 2>/dev/null || true; fi; rm -rf "$home"' EXIT
cd "$home"

fail() {
    echo "$1" >&2
    find . -name '*.log' -exec cat {} + >&2
    exit 1
}

timeout 600 env -i HOME="$home" "$program" self-test || fail "The self-test did not pass."

env -i DISPLAY="$DISPLAY" XAUTHORITY="$XAUTHORITY" HOME="$home" "$program" &
app=$!
# The title of a campaign's window: the one shown when no campaign would open has nothing before the app's name.
tries=120
until window=$(xdotool search --all --onlyvisible --pid "$app" --name '. Storyteller Screen$'); do
    kill -0 "$app" 2>/dev/null || fail "The app ended before it showed a window."
    tries=$((tries - 1))
    [ "$tries" -gt 0 ] || fail "No campaign's window appeared within a minute."
    sleep 0.5
done

# The plots load after the first paint, and the app survives a fault by writing it to its log.
sleep 3
kill -0 "$app" 2>/dev/null || fail "The app ended just after it showed its window."
[ -z "$(find . -name '*.log' -size +0)" ] || fail "The window opened, but the app logged a fault:"
echo "The window opened: $(xdotool getwindowname "$window")"
