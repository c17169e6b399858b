// process.h for Windows. A child's stream is its standard input and output.
#include "platform/process.h"

#ifdef _WIN32

#include "platform/os_internal.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define CHILD_MARK L"UNDERSTUDY_IS_CHILD"

enum { RECEIVE_SIZE = 16 * 1024, LONGEST_PROGRAM_PATH = 4096 };

struct Process {
    HANDLE handle, in, out;
};

void process_resume_child(ProcessMain *main, void *user) {
    if (!GetEnvironmentVariableW(CHILD_MARK, NULL, 0)) return;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); // a crash must not wait for a click
    main(user, &(Process){.in = GetStdHandle(STD_INPUT_HANDLE), .out = GetStdHandle(STD_OUTPUT_HANDLE)});
    exit(EXIT_SUCCESS);
}

// Windows ends a job's processes when its last handle closes, so they cannot outlive this one.
static HANDLE job_of_children(void) {
    static HANDLE job;
    if (job) return job;
    job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

static HANDLE start_again(STARTUPINFOW *startup) {
    wchar_t program[LONGEST_PROGRAM_PATH];
    GetModuleFileNameW(NULL, program, LONGEST_PROGRAM_PATH);
    SetHandleInformation(startup->hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(startup->hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    bool has_console = GetConsoleCP() != 0; // if not, each child would be given a window of its own
    DWORD flags = CREATE_SUSPENDED | (has_console ? 0 : DETACHED_PROCESS);
    SetEnvironmentVariableW(CHILD_MARK, L"1");
    PROCESS_INFORMATION started;
    if (!CreateProcessW(program, GetCommandLineW(), NULL, NULL, TRUE, flags, NULL, NULL, startup, &started))
        return NULL;
    AssignProcessToJobObject(job_of_children(), started.hProcess);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
    return started.hProcess;
}

static void close_both(HANDLE first, HANDLE second) {
    if (first) CloseHandle(first);
    if (second) CloseHandle(second);
}

Process *process_start(ProcessMain *main, void *user, Error *error) {
    (void)main;
    (void)user;
    Process *child = NEW(Process);
    STARTUPINFOW startup = {
        .cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    if (CreatePipe(&startup.hStdInput, &child->out, NULL, 0) &&
        CreatePipe(&child->in, &startup.hStdOutput, NULL, 0))
        child->handle = start_again(&startup);
    if (!child->handle) os_fail(error, "start", "a process");
    close_both(startup.hStdInput, startup.hStdOutput);
    if (child->handle) return child;
    close_both(child->in, child->out);
    mem_free(child);
    return NULL;
}

bool process_send(Process *process, const void *bytes, size_t length) {
    DWORD count;
    return WriteFile(process->out, bytes, (DWORD)length, &count, NULL) && count == length;
}

bool process_receive(Process *process, Buffer *out) {
    char block[RECEIVE_SIZE];
    DWORD count;
    if (!ReadFile(process->in, block, sizeof block, &count, NULL)) return false;
    buffer_append(out, block, count);
    return true;
}

static bool is_ready(const Process *process) {
    DWORD waiting;
    return !PeekNamedPipe(process->in, NULL, 0, NULL, &waiting, NULL) || waiting > 0;
}

// Anonymous pipes cannot be waited on.
int process_wait(Process *const *processes, int count, double seconds) {
    for (double deadline = os_monotonic_seconds() + seconds;; Sleep(1)) {
        for (int i = 0; i < count; i++)
            if (processes[i] && is_ready(processes[i])) return i;
        if (os_monotonic_seconds() >= deadline) return -1;
    }
}

void process_kill(Process *child) {
    TerminateProcess(child->handle, EXIT_FAILURE);
}

void process_finish(Process *child, Buffer *how) {
    close_both(child->in, child->out);
    WaitForSingleObject(child->handle, INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(child->handle, &status);
    if (how) buffer_format(how, "exit status 0x%lx", status);
    CloseHandle(child->handle);
    mem_free(child);
}

#endif
