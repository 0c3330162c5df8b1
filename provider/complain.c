#include "provider/complain.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool pmns_complain(const char *format, ...)
{
    char line[512] = "pmns: ";
    size_t lead = strlen(line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + lead, sizeof line - lead - 1, format, arguments);
    va_end(arguments);

    /* fprintf would take 8 KiB of an async job's stack to buffer standard error. */
    size_t length = strlen(line);
    line[length] = '\n';
    fwrite(line, 1, length + 1, stderr);
    return false;
}
