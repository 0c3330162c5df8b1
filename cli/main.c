#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "kernels/base/compiler.h"
#include "provider/complain.h"

#define EXIT_USAGE 2

typedef struct {
    const char *name;
    const char *operands; /* as the usage shows them; empty if it takes none */
    const char *summary;
    int (*run)(char **operands);
} command;

static const command commands[] = {
    {"status", "", "Say whether OpenSSL, as configured, runs pmns, and on which kernels",
     pmns_status_command},
    {"config", "", "Print an openssl.cnf that keeps the present settings and adds pmns",
     pmns_config_command},
    {"removable", "", "Say whether OpenSSL, as configured, would work without the module",
     pmns_removable_command},
    {"check", "CERT...", "Check parameter certificates, and name each claim that fails",
     pmns_check_command},
};

static int print_usage(FILE *out, int exit_status)
{
    fputs("Usage: pmns COMMAND\n       pmns --help | --version\n\n", out);
    for (size_t i = 0; i < PMNS_COUNT(commands); i++)
        fprintf(out, "  %-9s %-7s %s\n", commands[i].name, commands[i].operands,
                commands[i].summary);
    fputs("\nOPENSSL_CONF names the configuration file, as it does for every OpenSSL program.\n",
          out);
    return exit_status;
}

static bool asks_for_help(const char *argument)
{
    return argument != NULL && (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0);
}

static int dispatch(const char *name, char **operands)
{
    if (asks_for_help(name) || strcmp(name, "help") == 0 || asks_for_help(operands[0]))
        return print_usage(stdout, EXIT_SUCCESS);
    if (strcmp(name, "--version") == 0) {
        puts("pmns " PMNS_VERSION);
        return EXIT_SUCCESS;
    }

    for (size_t i = 0; i < PMNS_COUNT(commands); i++) {
        if (strcmp(name, commands[i].name) != 0)
            continue;
        if (operands[0] == NULL || commands[i].operands[0] != '\0')
            return commands[i].run(operands);
        pmns_complain("%s takes no operands", name);
        return print_usage(stderr, EXIT_USAGE);
    }
    pmns_complain("there is no command \"%s\"", name);
    return print_usage(stderr, EXIT_USAGE);
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return print_usage(stderr, EXIT_USAGE);
    int exit_status = dispatch(argv[1], argv + 2);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return exit_status;
    pmns_complain("cannot write the output: %s", strerror(errno));
    return EXIT_FAILURE;
}
