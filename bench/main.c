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
};

static const Benchmark *find_benchmark(const char *name) {
    Buffer names = {0};
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++)
        if (strcmp(benchmarks[i].name, name) == 0) return &benchmarks[i];
    for (size_t i = 0; i < COUNT_OF(benchmarks); i++) buffer_format(&names, " %s", benchmarks[i].name);
    give_up("there is no benchmark %s. They are:%s", name, names.data);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) find_benchmark(argv[i]);
    for (int i = 1; i < argc; i++) find_benchmark(argv[i])->run();
    for (size_t i = 0; argc == 1 && i < COUNT_OF(benchmarks); i++) benchmarks[i].run();
    print_tally();
}
