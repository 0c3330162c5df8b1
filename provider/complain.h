/* OpenSSL ignores a provider that fails to load from openssl.cnf, and empties the error queue, so
 * standard error is the only place where a cause can be seen. */
#ifndef PMNS_PROVIDER_COMPLAIN_H
#define PMNS_PROVIDER_COMPLAIN_H

/* Writes one line, and returns false for the caller to pass on. */
__attribute__((format(printf, 1, 2))) bool pmns_complain(const char *format, ...);

#endif
