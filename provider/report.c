#include "provider/report.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "provider/clock.h"
#include "provider/complain.h"

/* Ample for two of our names, a curve's, and a count. */
#define LINE_CAPACITY 160

/* A list that only grows, so that threads can walk it without a lock. */
typedef struct tally {
    const char *operation, *kernel;
    const char *name; /* the subject, or NULL if `bits` is */
    size_t bits;
    atomic_ullong count;
    struct tally *_Atomic next;
} tally;

static tally *_Atomic tallies;
static const pmns_settings *_Atomic counting_for;
static _Atomic pmns_nanoseconds next_flush;

/* The file is opened at load, since a server may later drop privileges or change its root. */
static int file = -1;
static struct stat file_identity;

static int open_for_append(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY, 0666);
}

bool pmns_report_open(const pmns_settings *settings)
{
    if (settings->report == PMNS_REPORT_FILE) {
        file = open_for_append(settings->report_path);
        if (file < 0)
            return pmns_complain("not loaded: cannot append the report to \"%s\": %s",
                                 settings->report_path, strerror(errno));
        fstat(file, &file_identity);
    }
    if (settings->report != PMNS_REPORT_OFF)
        counting_for = settings;
    return true;
}

static tally *find_or_add(const char *operation, const char *name, size_t bits, const char *kernel)
{
    for (tally *_Atomic *link = &tallies;;) {
        tally *found = *link;
        if (found == NULL) {
            tally *fresh = malloc(sizeof *fresh);
            if (fresh == NULL)
                return NULL;
            *fresh = (tally){.operation = operation, .kernel = kernel, .name = name, .bits = bits};
            if (atomic_compare_exchange_strong(link, &found, fresh))
                return fresh;
            free(fresh);
        }
        if (found->operation == operation && found->name == name && found->bits == bits &&
            found->kernel == kernel)
            return found;
        link = &found->next;
    }
}

static size_t format_line(char text[LINE_CAPACITY], const tally *line, unsigned long long count)
{
    char bits[24];
    snprintf(bits, sizeof bits, "%zu", line->bits);
    snprintf(text, LINE_CAPACITY, "pmns: %s %s %s %llu\n", line->operation,
             line->name != NULL ? line->name : bits, line->kernel, count);
    return strlen(text);
}

/* A daemon may have closed our descriptor, and a socket may have its number by now. */
static bool file_is_still_ours(void)
{
    struct stat now;
    return fstat(file, &now) == 0 && now.st_dev == file_identity.st_dev &&
           now.st_ino == file_identity.st_ino;
}

/* Takes the counts that it writes.  One write for each line keeps workers from splitting them. */
static void write_counts(int descriptor)
{
    for (tally *line = tallies; line != NULL; line = line->next) {
        char text[LINE_CAPACITY];
        unsigned long long count = atomic_exchange(&line->count, 0);
        if (count > 0 && write(descriptor, text, format_line(text, line, count)) < 0)
            line->count += count;
    }
}

static void flush(const pmns_settings *settings)
{
    int hosts_errno = errno;
    if (settings->report == PMNS_REPORT_STDERR) {
        write_counts(STDERR_FILENO);
    } else if (file_is_still_ours()) {
        write_counts(file);
    } else {
        int reopened = open_for_append(settings->report_path);
        if (reopened >= 0) {
            write_counts(reopened);
            close(reopened);
        }
    }
    errno = hosts_errno;
}

static bool flush_is_due(pmns_flush when)
{
    if (when != PMNS_FLUSH_EACH_SECOND)
        return when == PMNS_FLUSH_EACH_OPERATION;
    pmns_nanoseconds now = pmns_clock(), due = next_flush;
    return now >= due && atomic_compare_exchange_strong(&next_flush, &due, now + PMNS_SECOND);
}

static void add_one(const char *operation, const char *name, size_t bits, const char *kernel)
{
    const pmns_settings *settings = counting_for;
    tally *line = settings == NULL ? NULL : find_or_add(operation, name, bits, kernel);
    if (line == NULL)
        return;
    line->count++;
    if (flush_is_due(settings->flush))
        flush(settings);
}

void pmns_report_count(const char *operation, size_t bits, const char *kernel)
{
    add_one(operation, NULL, bits, kernel);
}

void pmns_report_count_named(const char *operation, const char *name, const char *kernel)
{
    add_one(operation, name, 0, kernel);
}

void pmns_report_print(FILE *out)
{
    for (tally *line = tallies; line != NULL; line = line->next) {
        char text[LINE_CAPACITY];
        unsigned long long count = line->count;
        if (count > 0)
            fwrite(text, 1, format_line(text, line, count), out);
    }
}

static void forget_counts(void)
{
    for (tally *line = tallies; line != NULL; line = line->next)
        line->count = 0;
}

__attribute__((destructor)) void pmns_report_close(void)
{
    const pmns_settings *settings = atomic_exchange(&counting_for, NULL);
    if (settings == NULL)
        return;
    flush(settings);
    if (settings->report == PMNS_REPORT_FILE && file_is_still_ours())
        close(file);
    forget_counts();
}

/* Each process reports its own work only. */
__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, forget_counts);
}
