#include "programs.h"

#include "base/buffer.h"
#include "measure.h"
#include "platform/os.h"

#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

pid_t program_start(const char *const *words, const char *output) {
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int failure = posix_spawnp(&child, words[0], &streams, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&streams);
    if (failure) give_up("cannot start %s: %s", words[0], strerror(failure));
    return child;
}

static double children_cpu_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

Cost program_try(const char *const *words, const char *output) {
    double wall = os_monotonic_seconds(), cpu = children_cpu_seconds();
    int status;
    bool succeeded = waitpid(program_start(words, output), &status, 0) >= 0 && status == 0;
    return (Cost){os_monotonic_seconds() - wall, children_cpu_seconds() - cpu, succeeded};
}

Cost program_run(const char *const *words, const char *output) {
    Cost cost = program_try(words, output);
    if (cost.succeeded) return cost;
    Buffer line = {0};
    for (; *words; words++) buffer_format(&line, " '%s'", *words);
    give_up("this failed:%s", line.data);
}

double program_wall_time(void *words) {
    return program_run(words, "/dev/null").wall;
}
