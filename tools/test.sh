# Runs the suites: a cmocka program for each folder of tests/, and each tests/e2e/NAME_test.lua.

source tools/sanitizers.sh

list_suites() {
    { find tests -name '*_test.c' | cut -d/ -f2; find tests/e2e -name '*_test.lua' -printf '%f\n' | sed 's/_test.lua$//'; } | sort -u
}

# Each suite gets a display of its own, because some send real key presses.
run_suite() {
    local command=("build/$config/tests/$1")
    [ ! -f "tests/e2e/$1_test.lua" ] || command=(luajit "tests/e2e/$1_test.lua")
    UNDERSTUDY=$PWD/build/$config/understudy UNDERSTUDY_SHARE=$PWD/$share LUA_PATH='tests/e2e/?.lua' \
        tools/with-display "${command[@]}" "${@:2}"
}

# Keeps the suite's output in a log, and shows it only if something failed.
log_suite() {
    local log=build/logs/$config-$1.log status=0
    run_suite "$@" >"$log" 2>&1 || status=$?
    [ $status = 0 ] || grep -q '^\[  FAILED  \]' "$log" || echo "[  FAILED  ] $1 ended with status $status" >>"$log"
    if grep -q '^\[  FAILED  \]' "$log"; then grep -v '^\[ \(RUN     \|      OK\) \]' "$log"; fi
    printf '%-9s %-12s %s\n' "$config" "$1" "$(tally "$log")"
}

# cmocka lists failures and skips a second time after its totals, so counting stops there.
tally() {
    awk 'FNR == 1 { ended = 0 }
        /test\(s\) run\./ { ended = 1 }
        /^\[       OK \]/ { passed++ }
        /^\[  FAILED  \]/ && (!ended || /ended with status/) { failed++ }
        /^\[  SKIPPED \]/ && !ended { skipped++ }
        END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped }' "$@"
}

run_all_suites() {
    compile
    for suite in $(list_suites); do
        while [ "$(jobs -rp | wc -l)" -ge "$jobs" ]; do wait -n; done
        log_suite "$suite" &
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
    rm -rf build/logs
    mkdir -p build/logs
    if [ $# -gt 0 ]; then
        run_one_suite "$@"
    else
        for config in ${CONFIG:-release sanitize}; do run_all_suites; done
    fi
    tally build/logs/*.log | tee build/logs/total
    grep -q '^[1-9][0-9]* passed, 0 failed' build/logs/total
}
