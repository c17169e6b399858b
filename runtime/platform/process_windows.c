// process.h for Windows. A child's stream is its standard input and output.
#include "platform/process.h"

#ifdef _WIN32

#include "base/containers.h"
#include "platform/os_internal.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define CHILD_MARK L"UNDERSTUDY_IS_CHILD"

enum { RECEIVE_SIZE = 16 * 1024, PIPE_SIZE = 256 * 1024, LONGEST_PROGRAM_PATH = 4096 };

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

static HANDLE create_process(const wchar_t *program, wchar_t *command_line, STARTUPINFOW *startup) {
    SetHandleInformation(startup->hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(startup->hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    bool has_console = GetConsoleCP() != 0; // if not, each child would be given a window of its own
    DWORD flags = CREATE_SUSPENDED | (has_console ? 0 : DETACHED_PROCESS);
    PROCESS_INFORMATION started;
    if (!CreateProcessW(program, command_line, NULL, NULL, TRUE, flags, NULL, NULL, startup, &started))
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

// `name` is for the error. Without `errors`, the child's standard error joins its output.
static Process *start_with_pipes(const wchar_t *program, wchar_t *command_line, const HANDLE *errors,
                                 const char *name, Error *error) {
    Process *child = NEW(Process);
    STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    if (CreatePipe(&startup.hStdInput, &child->out, NULL, PIPE_SIZE) &&
        CreatePipe(&child->in, &startup.hStdOutput, NULL, PIPE_SIZE)) {
        startup.hStdError = errors ? *errors : startup.hStdOutput;
        child->handle = create_process(program, command_line, &startup);
    }
    if (!child->handle) os_fail(error, "start", name);
    close_both(startup.hStdInput, startup.hStdOutput);
    if (child->handle) return child;
    close_both(child->in, child->out);
    mem_free(child);
    return NULL;
}

Process *process_start(ProcessMain *main, void *user, Error *error) {
    (void)main;
    (void)user;
    wchar_t program[LONGEST_PROGRAM_PATH];
    GetModuleFileNameW(NULL, program, LONGEST_PROGRAM_PATH);
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    SetEnvironmentVariableW(CHILD_MARK, L"1");
    Process *child = start_with_pipes(program, GetCommandLineW(), &errors, "a process", error);
    SetEnvironmentVariableW(CHILD_MARK, NULL);
    return child;
}

// As a C program will take it apart: backslashes are special only before a quote.
static void add_quoted(Buffer *line, const char *word) {
    buffer_add(line, line->length ? " \"" : "\"");
    for (const char *c = word; *c; c++) {
        char after_backslashes = c[strspn(c, "\\")];
        if (after_backslashes == '"' || !after_backslashes) buffer_add_char(line, '\\');
        buffer_add_char(line, *c);
    }
    buffer_add_char(line, '"');
}

static wchar_t *widen(const char *text) {
    int size = (int)strlen(text) + 1;
    wchar_t *wide = mem_zeroed((size_t)size, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, size, wide, size);
    return wide;
}

Process *process_start_program(char **words, Error *error) {
    Buffer line = {0};
    FOR_EACH (word, words) add_quoted(&line, *word);
    wchar_t *program = widen(words[0]), *command_line = widen(buffer_text(&line));
    Process *child = start_with_pipes(program, command_line, NULL, words[0], error);
    mem_free(program);
    mem_free(command_line);
    buffer_free(&line);
    return child;
}

void process_lower_priority(Process *child) {
    SetPriorityClass(child->handle, BELOW_NORMAL_PRIORITY_CLASS);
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

void process_end_input(Process *child) {
    CloseHandle(child->out);
    child->out = NULL;
}

void process_kill(Process *child) {
    TerminateProcess(child->handle, EXIT_FAILURE);
}

bool process_finish(Process *child, Buffer *how) {
    close_both(child->in, child->out);
    WaitForSingleObject(child->handle, INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(child->handle, &status);
    if (how) buffer_format(how, "exit status 0x%lx", status);
    CloseHandle(child->handle);
    mem_free(child);
    return status == 0;
}

#endif
