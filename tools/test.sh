# Runs the suites: a cmocka program for each folder of tests/, and each tests/e2e/NAME_test.lua.

source tools/sanitizers.sh

list_suites() {
    # The modules that start threads of their own.
    if [ "$config" = threads ]; then printf '%s\n' assets audio files; return; fi
    { find tests -name '*_test.c' | cut -d/ -f2; find tests/e2e -name '*_test.lua' -printf '%f\n' | sed 's/_test.lua$//'; } | sort -u
}

# Each suite gets a display of its own, because some send real key presses.
run_suite() {
    if [ $out = build/windows ]; then run_windows_suite "$@"; return; fi
    local command=("build/$config/tests/$1")
    [ ! -f "tests/e2e/$1_test.lua" ] || command=(luajit "tests/e2e/$1_test.lua")
    # GCC 12's ThreadSanitizer cannot start under the wider address randomisation of newer kernels.
    if [ "$config" = threads ] && setarch -R true 2>/dev/null; then command=(setarch -R "${command[@]}"); fi
    UNDERSTUDY=$PWD/build/$config/understudy UNDERSTUDY_SHARE=$PWD/$share LUA_PATH='tests/e2e/?.lua' \
        tools/with-display "${command[@]}" "${@:2}"
}

# Keeps the suite's output in a log, and shows it only if something failed.
log_suite() {
    local log=build/logs/$config-$1.log status=0 began=$SECONDS
    run_suite "$@" >"$log" 2>&1 || status=$?
    [ $status = 0 ] || grep -q '^\[  FAILED  \]' "$log" || echo "[  FAILED  ] $1 ended with status $status" >>"$log"
    if grep -q '^\[  FAILED  \]' "$log"; then grep -av '^\[ \(RUN     \|      OK\) \]' "$log"; fi
    printf '%-9s %-12s %3d s  %s\n' "$config" "$1" $((SECONDS - began)) "$(count_results "$log")"
}

# cmocka lists failures and skips a second time after its totals, so counting stops there.
count_results() {
    awk 'FNR == 1 { ended = 0 }
        /test\(s\) run\./ { ended = 1 }
        /^\[       OK \]/ { passed++ }
        /^\[  FAILED  \]/ && (!ended || /ended with status/) { failed++ }
        /^\[  SKIPPED \]/ && !ended { skipped++ }
        END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped }' "$@"
}

# Those that drive a window take longest, so they start first.
list_slow_suites_first() {
    local slow
    slow=$(grep -l 'require.*window' tests/e2e/*_test.lua | sed 's|.*/||; s/_test.lua$//')
    list_suites | { grep -xF "$slow" || true; }
    list_suites | grep -vxF "$slow"
}

# One more than there are processors, since a suite that drives a window mostly waits.
run_all_suites() {
    for suite in $(list_slow_suites_first); do
        while [ "$(jobs -rp | wc -l)" -gt "$jobs" ]; do wait -n; done
        log_suite "$suite" &
    done
    wait
}

# Each configuration is compiled while the suites of the one before it run.
run_all_configurations() {
    trap wait EXIT
    for config in "$@"; do
        if [ "$config" = threads ]; then compile $(list_suites | sed 's/^/test-/'); else compile; fi
        wait
        run_all_suites &
    done
    wait
}

run_one_suite() {
    list_suites | grep -qx "$1" || { echo "There is no suite $1. The suites are:" $(list_suites) >&2; exit 2; }
    if [ -f "tests/e2e/$1_test.lua" ]; then compile understudy; else compile "test-$1"; fi
    log_suite "$@"
}

run_tests() {
    need_packages "${test_packages[@]}"
    [ $out != build/windows ] || need_packages "${wine_packages[@]}"
    rm -rf build/logs
    mkdir -p build/logs
    if [ $# -gt 0 ]; then
        run_one_suite "$@"
    elif [ $out = build/windows ]; then
        run_all_windows_suites
    else
        run_all_configurations ${CONFIG:-release sanitize threads}
    fi
    count_results build/logs/*.log | tee build/logs/total
    grep -q '^[1-9][0-9]* passed, 0 failed' build/logs/total
}
