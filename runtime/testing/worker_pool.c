#include "testing/worker_pool.h"

#include "base/containers.h"
#include "platform/os.h"
#include "platform/process.h"

// A test that can still notice the time ends itself, which leaves a replay. It is given this long to do so.
#define GRACE_SECONDS 3.0
#define POLL_SECONDS 0.25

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
    JobResult **results; // of the jobs being run; each NULL until it is done
};

// A message is answered before the next is sent, so a line's end is the end of all that has come.
static bool is_whole_line(const Buffer *received) {
    return received->length > 0 && received->data[received->length - 1] == '\n';
}

static void serve(void *user, Process *parent) {
    WorkerPool *pool = user;
    Buffer message = {0};
    while (process_receive(parent, &message)) {
        if (!is_whole_line(&message)) continue;
        Job job = job_decode(message.data);
        JobResult result = {.frame = NO_BATTLE};
        pool->do_job(pool->plan, &job, &result);
        buffer_truncate(&message, 0);
        job_result_encode(&result, &message);
        process_send(parent, message.data, message.length);
        buffer_truncate(&message, 0);
        job_free(&job);
        job_result_free(&result);
    }
    buffer_free(&message);
}

WorkerPool *worker_pool_create(TestPlan *plan, JobFunction *do_job) {
    WorkerPool *pool = NEW(WorkerPool);
    *pool = (WorkerPool){.plan = plan, .do_job = do_job};
    process_resume_child(serve, pool);
    for (int i = 0; i < plan->jobs; i++) {
        arrput(pool->processes, NULL);
        arrput(pool->workers, (Worker){.job = IDLE});
    }
    return pool;
}

void worker_pool_destroy(WorkerPool *pool) {
    FOR_EACH (process, pool->processes)
        if (*process) process_finish(*process, NULL);
    FOR_EACH (worker, pool->workers) buffer_free(&worker->received);
    arrfree(pool->processes);
    arrfree(pool->workers);
    mem_free(pool);
}

static void finish_job(WorkerPool *pool, Worker *worker, JobResult result) {
    result.seconds = os_monotonic_seconds() - worker->began;
    pool->results[worker->job] = NEW(JobResult);
    *pool->results[worker->job] = result;
    worker->job = IDLE;
    buffer_truncate(&worker->received, 0);
}

static void fail_job(WorkerPool *pool, Worker *worker, const Error *why) {
    JobResult result = {.frame = NO_BATTLE};
    job_fail(&result, why, NULL);
    finish_job(pool, worker, result);
}

static void stop_worker(WorkerPool *pool, int index, bool has_hung) {
    Buffer how = {0};
    if (has_hung) process_kill(pool->processes[index]);
    process_finish(pool->processes[index], &how);
    pool->processes[index] = NULL;
    Error why = {0};
    if (has_hung)
        error_set(&why, "it hung, and was stopped after the --timeout of %d s", pool->plan->timeout);
    else
        error_set(&why, "its process crashed (%s)", how.data);
    if (pool->workers[index].job != IDLE) fail_job(pool, &pool->workers[index], &why);
    buffer_free(&how);
}

static void assign(WorkerPool *pool, int index, const Job *jobs, int number) {
    Worker *worker = &pool->workers[index];
    Process **process = &pool->processes[index];
    Error error = {0};
    Buffer message = {0};
    worker->job = number;
    worker->began = os_monotonic_seconds();
    if (!*process) *process = process_start(serve, pool, &error);
    job_encode(&jobs[number], &message);
    if (!*process)
        fail_job(pool, worker, &error);
    else if (!process_send(*process, message.data, message.length))
        stop_worker(pool, index, false);
    buffer_free(&message);
}

static void receive(WorkerPool *pool, int index) {
    Worker *worker = &pool->workers[index];
    if (!process_receive(pool->processes[index], &worker->received))
        stop_worker(pool, index, false);
    else if (is_whole_line(&worker->received))
        finish_job(pool, worker, job_result_decode(worker->received.data));
}

static void poll_workers(WorkerPool *pool) {
    int ready = process_wait(pool->processes, pool->plan->jobs, POLL_SECONDS);
    if (ready >= 0) receive(pool, ready);
    double overdue = os_monotonic_seconds() - pool->plan->timeout - GRACE_SECONDS;
    for (int i = 0; i < pool->plan->jobs; i++) {
        const Worker *worker = &pool->workers[i];
        // It may have answered long ago, while this process was waiting for its output to be read.
        if (worker->job != IDLE && worker->began < overdue && process_wait(&pool->processes[i], 1, 0) < 0)
            stop_worker(pool, i, true);
    }
}

void worker_pool_run(WorkerPool *pool, const Job *jobs, ResultListener *listen, void *user) {
    pool->results = mem_zeroed(arrlenu(jobs) + 1, sizeof(JobResult *));
    for (int assigned = 0, reported = 0; reported < arrlen(jobs);) {
        for (int i = 0; assigned < arrlen(jobs) && i < pool->plan->jobs; i++)
            if (pool->workers[i].job == IDLE) assign(pool, i, jobs, assigned++);
        if (!pool->results[reported]) poll_workers(pool);
        for (; pool->results[reported]; reported++) {
            listen(user, &jobs[reported], pool->results[reported]);
            job_result_free(pool->results[reported]);
            mem_free(pool->results[reported]);
        }
    }
    mem_free(pool->results);
}
