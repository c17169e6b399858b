#include "testing/worker_pool.h"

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

struct WorkerPool {
    TestPlan *plan;
    JobFunction *do_job;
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
    WorkerPool *worker_pool = user;
    Buffer received = {0};
    while (process_receive(parent, &received)) {
        cJSON *job = take_message(&received);
        if (!job) continue;
        cJSON *result = cJSON_CreateObject();
        worker_pool->do_job(worker_pool->plan, job, result);
        send_message(parent, result);
        cJSON_Delete(job);
        cJSON_Delete(result);
    }
    buffer_free(&received);
}

WorkerPool *worker_pool_create(TestPlan *plan, JobFunction *do_job) {
    WorkerPool *worker_pool = NEW(WorkerPool);
    *worker_pool = (WorkerPool){.plan = plan, .do_job = do_job};
    process_resume_child(serve, worker_pool);
    for (int i = 0; i < plan->jobs; i++) {
        arrput(worker_pool->processes, NULL);
        arrput(worker_pool->workers, (Worker){.job = IDLE});
    }
    return worker_pool;
}

void worker_pool_destroy(WorkerPool *worker_pool) {
    FOR_EACH (process, worker_pool->processes)
        if (*process) process_finish(*process, NULL);
    FOR_EACH (worker, worker_pool->workers) buffer_free(&worker->received);
    arrfree(worker_pool->processes);
    arrfree(worker_pool->workers);
    mem_free(worker_pool);
}

static void finish_job(WorkerPool *worker_pool, Worker *worker, cJSON *result) {
    cJSON_AddNumberToObject(result, "seconds", os_monotonic_seconds() - worker->began);
    worker_pool->results[worker->job] = result;
    worker->job = IDLE;
}

static void lose_job(WorkerPool *worker_pool, Worker *worker, const Error *why) {
    cJSON *result = cJSON_CreateObject();
    add_failure(result, why, NULL);
    finish_job(worker_pool, worker, result);
}

static void dismiss(WorkerPool *worker_pool, int index, bool has_hung) {
    Worker *worker = &worker_pool->workers[index];
    Buffer how = {0};
    if (has_hung) process_kill(worker_pool->processes[index]);
    process_finish(worker_pool->processes[index], &how);
    worker_pool->processes[index] = NULL;
    buffer_truncate(&worker->received, 0);
    Error why = {0};
    if (has_hung)
        error_set(&why, "it hung, and was stopped after the --timeout of %d s", worker_pool->plan->timeout);
    else
        error_set(&why, "its process crashed (%s)", how.data);
    if (worker->job != IDLE) lose_job(worker_pool, worker, &why);
    buffer_free(&how);
}

static void assign(WorkerPool *worker_pool, int index, int number, const cJSON *job) {
    Worker *worker = &worker_pool->workers[index];
    Process **process = &worker_pool->processes[index];
    Error error = {0};
    worker->job = number;
    worker->began = os_monotonic_seconds();
    if (!*process) *process = process_start(serve, worker_pool, &error);
    if (!*process)
        lose_job(worker_pool, worker, &error);
    else if (!send_message(*process, job))
        dismiss(worker_pool, index, false);
}

static void hear(WorkerPool *worker_pool, int index) {
    Worker *worker = &worker_pool->workers[index];
    if (!process_receive(worker_pool->processes[index], &worker->received)) {
        dismiss(worker_pool, index, false);
        return;
    }
    cJSON *result = take_message(&worker->received);
    if (result) finish_job(worker_pool, worker, result);
}

static void attend(WorkerPool *worker_pool) {
    int ready = process_wait(worker_pool->processes, worker_pool->plan->jobs, SECONDS_BETWEEN_LOOKS);
    if (ready >= 0) hear(worker_pool, ready);
    double too_early = os_monotonic_seconds() - worker_pool->plan->timeout - GRACE_SECONDS;
    for (int i = 0; i < worker_pool->plan->jobs; i++) {
        const Worker *worker = &worker_pool->workers[i];
        // It may have answered long ago, while this process was waiting for its output to be read.
        if (worker->job != IDLE && worker->began < too_early &&
            process_wait(&worker_pool->processes[i], 1, 0) < 0)
            dismiss(worker_pool, i, true);
    }
}

void worker_pool_run(WorkerPool *worker_pool, const cJSON *jobs, ResultListener *listen, void *user) {
    worker_pool->results = mem_zeroed((size_t)cJSON_GetArraySize(jobs) + 1, sizeof(cJSON *));
    const cJSON *unassigned = jobs->child, *unreported = jobs->child;
    for (int assigned = 0, reported = 0; unreported;) {
        for (int i = 0; unassigned && i < worker_pool->plan->jobs; i++) {
            if (worker_pool->workers[i].job != IDLE) continue;
            assign(worker_pool, i, assigned++, unassigned);
            unassigned = unassigned->next;
        }
        if (!worker_pool->results[reported]) attend(worker_pool);
        for (; worker_pool->results[reported]; unreported = unreported->next) {
            listen(user, unreported, worker_pool->results[reported]);
            cJSON_Delete(worker_pool->results[reported++]);
        }
    }
    mem_free(worker_pool->results);
}
