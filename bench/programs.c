#define _DEFAULT_SOURCE // NOLINT: for wait4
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

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

Cost program_try(const char *const *words, const char *output) {
    double began = os_monotonic_seconds();
    struct rusage usage = {0};
    int status;
    bool succeeded = wait4(program_start(words, output), &status, 0, &usage) >= 0 && status == 0;
    return (Cost){os_monotonic_seconds() - began, seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                  (double)usage.ru_maxrss * 1024, succeeded};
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
