#include "app/testing/crew.h"

#include "base/containers.h"
#include "platform/os.h"
#include "platform/process.h"

// A test that can still notice the time ends itself, which leaves a replay. It is given this long to do so.
#define GRACE_SECONDS 3.0
#define SECONDS_BETWEEN_LOOKS 0.25

enum { IDLE = -1 };

typedef struct Worker {
    int job; // its index, or IDLE
    double began;
    Buffer received;
} Worker;

struct Crew {
    Request *request;
    JobFunction *perform;
    Process **processes; // as many as workers; each NULL until needed
    Worker *workers;
    cJSON **results; // of the jobs being run; each NULL until it is done
};

// A message is one line of JSON, and is answered before the next is sent.
static bool send_message(Process *process, const cJSON *message) {
    char *text = cJSON_PrintUnformatted(message);
    size_t length = strlen(text);
    text[length] = '\n';
    bool sent = process_send(process, text, length + 1);
    cJSON_free(text);
    return sent;
}

// NULL until all of it has come.
static cJSON *take_message(Buffer *received) {
    if (received->length == 0 || received->data[received->length - 1] != '\n') return NULL;
    cJSON *message = cJSON_Parse(received->data);
    buffer_truncate(received, 0);
    return message;
}

static void serve(void *user, Process *parent) {
    Crew *crew = user;
    Buffer received = {0};
    while (process_receive(parent, &received)) {
        cJSON *job = take_message(&received);
        if (!job) continue;
        cJSON *result = cJSON_CreateObject();
        crew->perform(crew->request, job, result);
        send_message(parent, result);
        cJSON_Delete(job);
        cJSON_Delete(result);
    }
    buffer_free(&received);
}

Crew *crew_create(Request *request, JobFunction *perform) {
    Crew *crew = NEW(Crew);
    *crew = (Crew){.request = request, .perform = perform};
    process_resume_child(serve, crew);
    for (int i = 0; i < request->jobs; i++) {
        arrput(crew->processes, NULL);
        arrput(crew->workers, (Worker){.job = IDLE});
    }
    return crew;
}

void crew_destroy(Crew *crew) {
    FOR_EACH (process, crew->processes)
        if (*process) process_finish(*process, NULL);
    FOR_EACH (worker, crew->workers) buffer_free(&worker->received);
    arrfree(crew->processes);
    arrfree(crew->workers);
    free(crew);
}

static void finish_job(Crew *crew, Worker *worker, cJSON *result) {
    cJSON_AddNumberToObject(result, "seconds", os_monotonic_seconds() - worker->began);
    crew->results[worker->job] = result;
    worker->job = IDLE;
}

static void lose_job(Crew *crew, Worker *worker, const Error *why) {
    cJSON *result = cJSON_CreateObject();
    add_failure(result, why, NULL);
    finish_job(crew, worker, result);
}

static void dismiss(Crew *crew, int index, bool has_hung) {
    Worker *worker = &crew->workers[index];
    Buffer how = {0};
    if (has_hung) process_kill(crew->processes[index]);
    process_finish(crew->processes[index], &how);
    crew->processes[index] = NULL;
    buffer_truncate(&worker->received, 0);
    Error why = {0};
    if (has_hung)
        error_set(&why, "it hung, and was stopped after the --timeout of %d s", crew->request->timeout);
    else
        error_set(&why, "its process crashed (%s)", how.data);
    if (worker->job != IDLE) lose_job(crew, worker, &why);
    buffer_free(&how);
}

static void assign(Crew *crew, int index, int number, const cJSON *job) {
    Worker *worker = &crew->workers[index];
    Process **process = &crew->processes[index];
    Error error = {0};
    worker->job = number;
    worker->began = os_monotonic_seconds();
    if (!*process) *process = process_start(serve, crew, &error);
    if (!*process)
        lose_job(crew, worker, &error);
    else if (!send_message(*process, job))
        dismiss(crew, index, false);
}

static void hear(Crew *crew, int index) {
    Worker *worker = &crew->workers[index];
    if (!process_receive(crew->processes[index], &worker->received)) {
        dismiss(crew, index, false);
        return;
    }
    cJSON *result = take_message(&worker->received);
    if (result) finish_job(crew, worker, result);
}

static void attend(Crew *crew) {
    int ready = process_wait(crew->processes, crew->request->jobs, SECONDS_BETWEEN_LOOKS);
    if (ready >= 0) hear(crew, ready);
    double too_early = os_monotonic_seconds() - crew->request->timeout - GRACE_SECONDS;
    for (int i = 0; i < crew->request->jobs; i++) {
        const Worker *worker = &crew->workers[i];
        // It may have answered long ago, while this process was waiting for its output to be read.
        if (worker->job != IDLE && worker->began < too_early && process_wait(&crew->processes[i], 1, 0) < 0)
            dismiss(crew, i, true);
    }
}

void crew_run(Crew *crew, const cJSON *jobs, ResultListener *listen, void *user) {
    crew->results = mem_zeroed((size_t)cJSON_GetArraySize(jobs) + 1, sizeof(cJSON *));
    const cJSON *unassigned = jobs->child, *unreported = jobs->child;
    for (int assigned = 0, reported = 0; unreported;) {
        for (int i = 0; unassigned && i < crew->request->jobs; i++) {
            if (crew->workers[i].job != IDLE) continue;
            assign(crew, i, assigned++, unassigned);
            unassigned = unassigned->next;
        }
        if (!crew->results[reported]) attend(crew);
        for (; crew->results[reported]; unreported = unreported->next) {
            listen(user, unreported, crew->results[reported]);
            cJSON_Delete(crew->results[reported++]);
        }
    }
    free(crew->results);
}
