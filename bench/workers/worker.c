#include "bench/workers/worker.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench/workers/counters.h"

/* A sample is the fastest of these, since noise only adds. */
#define BATCHES 3

void worker_decline(const char *reason)
{
    printf("{\"declined\": \"%s\"}\n", reason);
    exit(EXIT_SUCCESS);
}

void worker_require(bool succeeded, const char *what)
{
    if (!succeeded) {
        printf("{\"failed\": \"cannot %s\"}\n", what);
        exit(EXIT_FAILURE);
    }
}

/* Runs for that long, which heats the caches, and returns how many runs it took. */
static size_t heat(const worker_operation *operation, double nanoseconds, counters *spent)
{
    counters start;
    size_t runs = 0;
    counters_start(&start);
    do {
        for (size_t end = runs + 1 + runs / 4; runs < end; runs++)
            operation->run();
        *spent = start;
        counters_stop(spent);
    } while (spent->nanoseconds < nanoseconds);
    return runs;
}

static void sample(const worker_job *job, const worker_operation *operation, double nanoseconds)
{
    if (job->draw != NULL)
        job->draw();
    counters best;
    size_t runs = heat(operation, nanoseconds, &best);

    /* A run that outlasts many batches gains nothing from warm caches, and is its own sample. */
    int batches = runs == 1 && best.nanoseconds > 10e6 + nanoseconds ? 0 : BATCHES;
    for (int i = 0; i < batches; i++) {
        counters batch;
        counters_start(&batch);
        for (size_t run = 0; run < runs; run++)
            operation->run();
        counters_stop(&batch);
        if (batch.nanoseconds < best.nanoseconds)
            best = batch;
    }
    worker_require(job->check == NULL || job->check(), "get the right result");

    double results = (double)(runs * (1 + job->extra_results));
    printf("{\"nanoseconds\": %.2f, \"cycles\": %.1f, \"instructions\": %.1f}\n",
           best.nanoseconds / results, best.cycles / results, best.instructions / results);
}

void worker_serve(const worker_job *job)
{
    const char *obstacle = counters_open(job->uses_threads);
    size_t count = 0;
    printf("{\"library\": \"%s\", \"no_counters\": \"%s\", \"uses_threads\": %s, \"operations\": [",
           job->library, obstacle != NULL ? obstacle : "", job->uses_threads ? "true" : "false");
    for (; count < WORKER_MAX_OPERATIONS && job->operations[count].name != NULL; count++)
        printf("%s\"%s\"", count > 0 ? ", " : "", job->operations[count].name);
    puts("]}");

    char request[100];
    while (fflush(stdout) == 0 && fgets(request, sizeof request, stdin) != NULL) {
        char *length = request;
        const char *name = strsep(&length, " ");
        size_t i = 0;
        while (i < count && strcmp(job->operations[i].name, name) != 0)
            i++;
        worker_require(i < count && length != NULL, "understand the request");
        sample(job, &job->operations[i], strtod(length, NULL));
    }
}
