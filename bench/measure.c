#include "measure.h"

#include "base/buffer.h"
#include "base/containers.h"
#include "base/log.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

static Unit table_unit;
static int targets_met, targets_missed;

void give_up(const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "bench: %s\n", text.data);
    exit(EXIT_FAILURE);
}

void insist(bool succeeded, const Error *error) {
    if (!succeeded) give_up("%s", error_text(error).text);
}

double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int compare_numbers(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

double percentile(double *values, double share) {
    if (arrlen(values) == 0) give_up("nothing was measured");
    qsort(values, arrlenu(values), sizeof *values, compare_numbers);
    return values[lround(share * (double)(arrlen(values) - 1))];
}

static double read_seconds(void *seconds) {
    return *(double *)seconds;
}

Runner fixed_time(double *seconds) {
    return (Runner){read_seconds, seconds};
}

Result result_of(double ours, double theirs) {
    return (Result){ours, theirs, ours / theirs};
}

Result race(Runner ours, Runner theirs, int rounds) {
    double *our_times = NULL, *their_times = NULL, *ratios = NULL;
    for (int round = 0; round < rounds; round++) {
        double our_time = ours.run(ours.state), their_time = theirs.run(theirs.state);
        arrput(our_times, our_time);
        arrput(their_times, their_time);
        arrput(ratios, our_time / their_time);
    }
    Result result = {percentile(our_times, 0.5), percentile(their_times, 0.5), percentile(ratios, 0.5)};
    arrfree(our_times);
    arrfree(their_times);
    arrfree(ratios);
    return result;
}

Result per(Result result, double count) {
    return (Result){result.ours / count, result.theirs / count, result.ratio};
}

Target at_most(double ratio) {
    return (Target){AT_MOST, ratio};
}

Target times_faster(double ratio) {
    return (Target){TIMES_FASTER, ratio};
}

Target no_target(void) {
    return (Target){NO_TARGET, 0};
}

// To about three figures, and never with an exponent.
static void print_number(double number) {
    printf("%.*f",
           number >= 100 || number == floor(number) ? 0
           : number >= 10                           ? 1
           : number >= 0.1                          ? 2
                                                    : 3,
           number);
}

static void print_amount(double amount) {
    static const struct {
        double smallest;
        const char *names[4];
    } scales[] = {[SECONDS] = {1e-9, {" ns", " µs", " ms", " s"}},
                  [BYTES] = {1, {" B", " kB", " MB", " GB"}},
                  [COUNT] = {1, {"", "k", "M", "G"}}};
    size_t step = 0;
    for (amount /= scales[table_unit].smallest; amount >= 1000 && step + 1 < COUNT_OF(scales->names); step++)
        amount /= 1000;
    print_number(amount);
    printf("%s | ", scales[table_unit].names[step]);
}

void table_begin(const char *title, const char *rival, Unit unit) {
    table_unit = unit;
    printf("\n| %s | Ours | %s | Ratio | Target | Met |\n|---|--:|--:|--:|--:|---|\n", title, rival);
}

static void print_verdict(double ratio, Target target) {
    bool is_speedup = target.kind == TIMES_FASTER;
    bool is_met = is_speedup ? 1 / ratio >= target.ratio : ratio <= target.ratio;
    printf(" | ≤ %s%g | %s |\n", is_speedup ? "1/" : "", target.ratio, is_met ? "yes" : "**no**");
    *(is_met ? &targets_met : &targets_missed) += 1;
}

void table_add(const char *work, Result result, Target target) {
    printf("| %s | ", work);
    print_amount(result.ours);
    print_amount(result.theirs);
    if (target.kind == TIMES_FASTER) printf("1/");
    print_number(target.kind == TIMES_FASTER ? 1 / result.ratio : result.ratio);
    if (target.kind == NO_TARGET)
        puts(" | | |");
    else
        print_verdict(result.ratio, target);
    fflush(stdout);
}

void print_target_counts(void) {
    printf("\n%d targets met, %d missed\n", targets_met, targets_missed);
}
