#!/usr/bin/env bash
# How long a reload takes two minutes into the example mod, against the time that it replays. The aim is a ratio
# over 500. It needs a display: tools/with-display bench/reload.sh [RELOADS]
set -euo pipefail
cd "$(dirname "$0")/.."

program=${UNDERSTUDY:-build/release/understudy}
reloads=${1:-9}
frames=7200
work=$(mktemp -d)
cp -r mods/OpeningNight "$work/mod"

# The bot would win within a minute, so the monster is given enough HP to fight on.
echo "maxhp, hp = 100000, 100000" >>"$work/mod/Lua/Monsters/hamlamp.lua"
"$program" run "$work/mod" --bot fight --invincible --frames $frames --record "$work/fight.replay" >/dev/null 2>&1

: >"$work/log"
XDG_CONFIG_HOME=$work ALSOFT_DRIVERS=null "$program" play "$work/mod" --data-dir "$work/data" --watch \
    --replay "$work/fight.replay" --start-at $frames >/dev/null 2>>"$work/log" &
game=$!
trap 'kill $game 2>/dev/null; rm -rf "$work"' EXIT

wait_for() {
    local deadline=$((SECONDS + 60))
    until [ "$(grep -c "$1" "$work/log")" -ge "$2" ]; do
        if [ $SECONDS -gt $deadline ] || ! kill -0 $game; then cat "$work/log" >&2; exit 1; fi
        sleep 0.2
    done
}

wait_for "skipped to frame $frames" 1
for reload in $(seq "$reloads"); do
    echo "-- edit $reload" >>"$work/mod/Lua/Waves/spotlight.lua"
    wait_for "reloaded: back at frame $frames" "$reload"
done

sed -n 's/.* after \([0-9]*\) ms$/\1/p' "$work/log" | sort -n | awk -v frames=$frames '
    { ms[NR] = $1 }
    END {
        median = ms[int((NR + 1) / 2)]
        printf "reload: %d frames in %d ms (median of %d, %d to %d), ratio %.0f\n",
            frames, median, NR, ms[1], ms[NR], frames / 60 * 1000 / median
    }'
