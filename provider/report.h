/* The report: how often each kernel served each kind of operation. */
#ifndef PMNS_PROVIDER_REPORT_H
#define PMNS_PROVIDER_REPORT_H

#include "provider/settings.h"

/* Starts counting, unless the report is off.  False, with a complaint, if its file will not open.
 */
bool pmns_report_open(const pmns_settings *settings);

/* Writes the report and stops counting.  Runs at exit if nobody has called it by then. */
void pmns_report_close(void);

/* Takes no lock.  `operation` and `kernel` are static strings, told apart by address. */
void pmns_report_count(const char *operation, size_t bits, const char *kernel);

/* The same for a subject with a name, which is such a string too. */
void pmns_report_count_named(const char *operation, const char *name, const char *kernel);

/* The lines not yet written, in order of first use. */
void pmns_report_print(FILE *out);

#endif
