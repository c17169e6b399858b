#include "base/buffer.h"
#include "benchmarks.h"
#include "measure.h"

#include <string.h>

typedef struct Benchmark {
    const char *name;
    void (*run)(void);
} Benchmark;

static const Benchmark benchmarks[] = {
    {"swarm", bench_swarm},         {"scripts", bench_scripts},     {"compiler", bench_compiler},
    {"growth", bench_growth},       {"sprites", bench_sprites},     {"software", bench_software},
    {"launch", bench_launch},       {"idle", bench_idle},           {"hitches", bench_hitches},
    {"authoring", bench_authoring}, {"endurance", bench_endurance}, {"corpus", bench_corpus},
    {"seeking", bench_seeking},     {"baseline", bench_baseline},   {"dodging", bench_dodging},
    {"video", bench_video},         {"editing", bench_editing},
};

static size_t index_of(const char *name) {
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++)
        if (strcmp(benchmarks[i].name, name) == 0) return i;
    Buffer names = {0};
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++) buffer_format(&names, " %s", benchmarks[i].name);
    give_up("there is no benchmark %s. They are:%s", name, names.data);
}

// Always in the table's order: the swarm weighs a child process, whose peak starts from this one's.
int main(int argc, char **argv) {
    bool is_named[COUNT_OF(benchmarks)] = {0};
    for (int i = 1; i < argc; i++) is_named[index_of(argv[i])] = true;
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++)
        if (argc == 1 || is_named[i]) benchmarks[i].run();
    print_target_counts();
}
