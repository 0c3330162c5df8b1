/* card-sim MODEL SHIM COMMAND...: starts the simulator, and then becomes the command, which so
 * keeps this process's id, signals and exit status.  scripts/fpga-sim supplies the two libraries.
 */
#include <dlfcn.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fpga-offload/sim/faults.h"
#include "fpga-offload/sim/simulator.h"

/* As env(1) has them. */
enum { OWN_FAILURE = 125, CANNOT_RUN = 126, NOT_FOUND = 127 };

#define SHIM_LINK "shim.so"

static char folder[PATH_MAX - NAME_MAX];

static void list_faults(FILE *out)
{
    for (const pmns_sim_fault *fault = pmns_sim_faults; fault->name != NULL; fault++)
        fprintf(out, "  %-20s %s\n", fault->name, fault->description);
}

static void check_fault(void)
{
    const char *name = getenv(PMNS_SIM_FAULT_VARIABLE);
    if (name != NULL && name[0] != '\0' && pmns_sim_current_fault()->name == NULL) {
        warnx("there is no fault \"%s\"; the choices are", name);
        list_faults(stderr);
        exit(OWN_FAILURE);
    }
}

static const pmns_sim_model *load_model(const char *path)
{
    void *library = dlopen(path, RTLD_NOW);
    const pmns_sim_model *model = library == NULL ? NULL : dlsym(library, PMNS_SIM_MODEL_SYMBOL);
    if (model == NULL)
        errx(OWN_FAILURE, "%s", dlerror());
    return model;
}

static const char *in_folder(const char *name)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void remove_folder(void)
{
    for (pmns_sim_node node = 0; node < PMNS_SIM_NODES; node++)
        unlink(in_folder(pmns_sim_node_names[node]));
    unlink(in_folder(PMNS_SIM_MAILBOX_FILE));
    unlink(in_folder(SHIM_LINK));
    rmdir(folder);
}

/* Only this user can enter it, as only root can open a real card's nodes.  Its path goes in
 * LD_PRELOAD. */
static void make_folder(pmns_simulator *simulator)
{
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/pmns-card-XXXXXX",
             parent != NULL && parent[0] == '/' && strpbrk(parent, " :") == NULL ? parent : "/tmp");
    if (mkdtemp(folder) == NULL)
        err(OWN_FAILURE, "cannot make %s", folder);
    simulator->mailbox = pmns_sim_mailbox_create(folder, &simulator->mailbox_fd);
    bool made = simulator->mailbox != NULL;
    for (pmns_sim_node node = 0; made && node < PMNS_SIM_NODES; node++) {
        const char *path = in_folder(pmns_sim_node_names[node]);
        struct stat file = {};
        made = mknod(path, (node < PMNS_SIM_EVENTS ? S_IFREG : S_IFIFO) | 0600, 0) == 0 &&
               stat(path, &file) == 0;
        simulator->mailbox->device = file.st_dev;
        simulator->mailbox->inodes[node] = file.st_ino;
        if (made && node >= PMNS_SIM_EVENTS)
            simulator->lines[node - PMNS_SIM_EVENTS] = open(path, O_RDWR | O_CLOEXEC);
    }
    if (!made) {
        warn("cannot fill %s", folder);
        remove_folder();
        exit(OWN_FAILURE);
    }
}

/* The simulator keeps none of the caller's descriptors, which lack FD_CLOEXEC, so nobody waits on a
 * pipe for it.  It is no child of the command's, and outlives a Ctrl-C to tidy up. */
[[noreturn]] static void become_simulator(pmns_simulator *simulator, int ready)
{
    setsid();
    for (int fd = 0; fd < FD_SETSIZE; fd++)
        if (fcntl(fd, F_GETFD) == 0)
            close(fd);
    if (fork() == 0) {
        pmns_simulator_power_up(simulator);
        close(ready);
        pmns_simulator_serve(simulator);
        remove_folder();
    }
    _exit(0);
}

static void start(pmns_simulator *simulator)
{
    int ready[2];
    pid_t child = pipe2(ready, O_CLOEXEC) == 0 ? fork() : -1;
    if (child == 0)
        become_simulator(simulator, ready[1]);
    if (child > 0) {
        close(ready[1]);
        waitpid(child, NULL, 0);
        (void)!read(ready[0], &(char){}, 1);
    }
    if (!simulator->mailbox->is_up) {
        remove_folder();
        errx(OWN_FAILURE, "the simulator did not start");
    }
}

/* The loader splits its list at spaces and colons, and the shim's own path may have them. */
static void preload(const char *shim)
{
    const char *others = getenv("LD_PRELOAD"), *link = in_folder(SHIM_LINK);
    char *list;
    if (symlink(shim, link) != 0 || asprintf(&list, "%s%s%s", others != NULL ? others : "",
                                             others != NULL ? ":" : "", link) < 0)
        err(OWN_FAILURE, "cannot preload %s", shim);
    setenv("LD_PRELOAD", list, 1);
    setenv(PMNS_SIM_FOLDER_VARIABLE, folder, 1);
    free(list);
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--faults") == 0) {
        list_faults(stdout);
        return 0;
    }
    if (argc < 4)
        errx(OWN_FAILURE, "usage: card-sim --faults | MODEL SHIM COMMAND...");
    check_fault();
    pmns_simulator simulator = {.model = load_model(argv[1]), .command = getpid()};
    make_folder(&simulator);
    start(&simulator);
    preload(argv[2]);
    execvp(argv[3], argv + 3);
    err(errno == ENOENT ? NOT_FOUND : CANNOT_RUN, "%s", argv[3]);
}
