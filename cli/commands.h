/* The subcommands.  Each gets the operands after its name, ending with NULL, and returns the exit
 * status. */
#ifndef PMNS_CLI_COMMANDS_H
#define PMNS_CLI_COMMANDS_H

int pmns_status_command(char **operands);
int pmns_config_command(char **operands);
int pmns_removable_command(char **operands);
int pmns_check_command(char **operands);

#endif
