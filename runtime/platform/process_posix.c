// process.h for Linux and macOS.
#include "platform/process.h"

#ifndef _WIN32

#include "base/containers.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RECEIVE_SIZE = 16 * 1024, MILLISECONDS_PER_SECOND = 1000, LOW_PRIORITY = 5 };

extern char **environ;

struct Process {
    pid_t id;
    int stream; // a socket pair, since writing to a pipe whose reader has died raises a signal
};

void process_resume_child(ProcessMain *main, void *user) {
    (void)main;
    (void)user;
}

static Process *fail_to_start(Error *error) {
    error_set(error, "cannot start a process: %s", strerror(errno));
    return NULL;
}

Process *process_start(ProcessMain *main, void *user, Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) return fail_to_start(error);
    signal(SIGCHLD, SIG_DFL); // if it were ignored, how a child ended would be lost
    fflush(NULL);             // or the child would print what is buffered a second time
    pid_t id = fork();
    if (id == 0) {
        close(ends[0]);
        main(user, &(Process){.stream = ends[1]});
        exit(EXIT_SUCCESS);
    }
    Process *child = id > 0 ? NEW(Process) : fail_to_start(error);
    close(ends[1]);
    if (child)
        *child = (Process){id, ends[0]};
    else
        close(ends[0]);
    return child;
}

// Returns 0, or the error's number.
static int spawn(pid_t *id, char **words, int stream) {
    char **terminated = mem_zeroed(arrlen(words) + 1, sizeof(char *));
    for (int i = 0; i < arrlen(words); i++) terminated[i] = words[i];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++)
        posix_spawn_file_actions_adddup2(&actions, stream, standard);
    int failure = posix_spawn(id, words[0], &actions, NULL, terminated, environ);
    posix_spawn_file_actions_destroy(&actions);
    mem_free(terminated);
    return failure;
}

Process *process_start_program(char **words, Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) return fail_to_start(error);
    signal(SIGCHLD, SIG_DFL);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    Process *child = NEW(Process);
    child->stream = ends[0];
    int failure = spawn(&child->id, words, ends[1]);
    close(ends[1]);
    if (!failure) return child;
    error_set(error, "cannot start %s: %s", words[0], strerror(failure));
    close(ends[0]);
    mem_free(child);
    return NULL;
}

void process_lower_priority(Process *child) {
    setpriority(PRIO_PROCESS, (id_t)child->id, LOW_PRIORITY);
}

bool process_send(Process *process, const void *bytes, size_t length) {
    for (size_t sent = 0; sent < length;) {
        ssize_t count = send(process->stream, (const char *)bytes + sent, length - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) sent += (size_t)count;
    }
    return true;
}

bool process_receive(Process *process, Buffer *out) {
    char block[RECEIVE_SIZE];
    ssize_t count;
    do count = read(process->stream, block, sizeof block);
    while (count < 0 && errno == EINTR);
    if (count > 0) buffer_append(out, block, (size_t)count);
    return count > 0;
}

int process_wait(Process *const *processes, int count, double seconds) {
    struct pollfd *watched = mem_zeroed((size_t)count, sizeof *watched);
    for (int i = 0; i < count; i++)
        watched[i] = (struct pollfd){.fd = processes[i] ? processes[i]->stream : -1, .events = POLLIN};
    poll(watched, (nfds_t)count, (int)(seconds * MILLISECONDS_PER_SECOND));
    int ready = count - 1;
    while (ready >= 0 && !watched[ready].revents) ready--;
    mem_free(watched);
    return ready;
}

void process_end_input(Process *child) {
    shutdown(child->stream, SHUT_WR);
}

void process_kill(Process *child) {
    kill(child->id, SIGKILL);
}

// Younger children hold copies of this end, so merely closing it would not end the stream.
bool process_finish(Process *child, Buffer *how) {
    shutdown(child->stream, SHUT_RDWR);
    close(child->stream);
    int status = 0;
    while (waitpid(child->id, &status, 0) < 0 && errno == EINTR) continue;
    if (how && WIFSIGNALED(status))
        buffer_format(how, "signal %d, %s", WTERMSIG(status), strsignal(WTERMSIG(status)));
    else if (how)
        buffer_format(how, "exit status %d", WEXITSTATUS(status));
    mem_free(child);
    return status == 0;
}

#endif
