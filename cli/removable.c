/* `pmns removable`, which the Debian package asks before it goes. */
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/openssl_cnf.h"
#include "provider/complain.h"

int pmns_removable_command(char **operands)
{
    (void)operands;
    pmns_cnf cnf;
    /* A file that cannot be read loads no provider, with the module or without. */
    bool needed = pmns_cnf_read(&cnf) && pmns_cnf_needs_module(&cnf);
    if (needed)
        pmns_complain("%s " PMNS_CNF_NEEDS_MODULE, cnf.path);
    else
        puts("OpenSSL works without the module");
    pmns_cnf_free(&cnf);
    return needed ? EXIT_FAILURE : EXIT_SUCCESS;
}
