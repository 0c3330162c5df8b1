#include "certs/checker/certificate.h"

#include <errno.h>
#include <stdlib.h>

#include "kernels/base/real.h"

#define ADDRESS(kind) &(kind),
static const pmns_kind *const kinds[] = {PMNS_KINDS(ADDRESS) NULL};

static const pmns_kind *read_kind(pmns_fields *fields)
{
    if (pmns_fields_integer(fields, "format", 1, INT64_MAX) != PMNS_CERTIFICATE_FORMAT)
        pmns_fields_refuse(fields, "format", "this version of pmns reads format %d only",
                           PMNS_CERTIFICATE_FORMAT);

    const char *kernel = pmns_fields_word(fields, "kernel");
    char known[sizeof fields->problem] = "";
    for (const pmns_kind *const *kind = kinds; kernel != NULL && *kind != NULL; kind++) {
        if (strcmp(kernel, (*kind)->kernel) == 0)
            return *kind;
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, " %s", (*kind)->kernel);
    }
    pmns_fields_refuse(fields, "kernel", "kernel must be one of:%s", known);
    return NULL;
}

bool pmns_certificate_check(pmns_certificate *certificate, const char *text, size_t size)
{
    *certificate = (pmns_certificate){};
    pmns_fields *fields = &certificate->fields;
    pmns_fields_parse(fields, text, size);
    const pmns_kind *kind = certificate->kind = read_kind(fields);
    pmns_number p = certificate->p = pmns_fields_number(fields, "p");
    if (p.bits < 2 || p.limbs[0] % 2 == 0)
        pmns_fields_refuse(fields, "p", "p must be odd and at least 3");
    if (kind == NULL || !pmns_fields_ok(fields))
        return false;

    certificate->set = kind->read(fields, p);
    pmns_fields_refuse_unused(fields);
    if (!pmns_fields_ok(fields))
        return false;

    unsigned host_mode = pmns_real_enter();
    certificate->failed = kind->check(fields, certificate->set);
    pmns_real_leave(host_mode);
    return pmns_fields_ok(fields) && certificate->failed == 0;
}

bool pmns_certificate_check_file(pmns_certificate *certificate, const char *path)
{
    /* One byte more than the limit shows that a file is too long, even an endless one. */
    char *text = malloc(PMNS_FIELDS_MAX_BYTES + 1);
    FILE *file = text != NULL ? fopen(path, "rb") : NULL;
    size_t size = file != NULL ? fread(text, 1, PMNS_FIELDS_MAX_BYTES + 1, file) : 0;

    bool admitted = false;
    if (file != NULL && !ferror(file)) {
        admitted = pmns_certificate_check(certificate, text, size);
    } else {
        *certificate = (pmns_certificate){};
        pmns_fields_refuse(&certificate->fields, NULL, "%s", strerror(errno));
    }
    if (file != NULL)
        fclose(file);
    free(text);
    return admitted;
}

void pmns_certificate_explain(FILE *out, const pmns_certificate *certificate, const char *path)
{
    if (!pmns_fields_ok(&certificate->fields)) {
        fprintf(out, "%s: %s\n", path, certificate->fields.problem);
        return;
    }
    for (uint64_t rest = certificate->failed; rest != 0; rest &= rest - 1) {
        const pmns_claim *claim = &certificate->kind->claims[__builtin_ctzl(rest)];
        fprintf(out, "%s: claim \"%s\" fails: %s\n", path, claim->name, claim->statement);
    }
}

void pmns_certificate_free(pmns_certificate *certificate)
{
    pmns_vault_clear(&certificate->fields.vault);
}
