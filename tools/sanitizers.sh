# How the sanitizers are set for the tests and the fuzzer.

export LSAN_OPTIONS=suppressions=$PWD/tests/support/leaks.txt:print_suppressions=0
export UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
export TSAN_OPTIONS=suppressions=$PWD/tests/support/races.txt:exitcode=99:halt_on_error=1

# The sanitizers of GCC 12 and clang 14 take a loaded library's thread-local block that happens to start 16 bytes into
# a page for one with an old glibc's header, and the leak check crashes on the range that they read there.
# Left unwatched, the blocks are still scanned, as allocations of the dynamic linker.
export ASAN_OPTIONS=exitcode=99:intercept_tls_get_addr=0
