#include "provider/ec/choice.h"

#include <string.h>
#include <sys/param.h>

#include <openssl/objects.h>

#include "kernels/base/compiler.h"
#include "provider/ec/moved.h"
#include "provider/selection.h"

#define WINS PMNS_EC_KERNEL
#define CLOSE PMNS_EC_RACE

/* How the kernel fares on a CPU with AVX2 and no AVX-512, by bench/curves.  Some have half the
 * vector units, so only a win by two times spares the race.  On P-384, for which newer builds of
 * libcrypto have code of their own, it takes ten times. */
static const struct {
    const char *curve;
    pmns_ec_server servers[PMNS_EC_OPERATIONS]; /* sign, verify, derive, generate */
} measured_on_avx2[] = {
    {"secp224r1", {WINS, WINS, CLOSE, CLOSE}},     {"prime256v1", {CLOSE, CLOSE, CLOSE, CLOSE}},
    {"secp384r1", {WINS, CLOSE, CLOSE, WINS}},     {"secp521r1", {WINS, WINS, CLOSE, WINS}},
    {"secp256k1", {WINS, WINS, WINS, WINS}},       {"brainpoolP256r1", {WINS, WINS, WINS, WINS}},
    {"brainpoolP384r1", {WINS, WINS, WINS, WINS}}, {"brainpoolP512r1", {WINS, WINS, WINS, WINS}},
};

static pmns_ec_server faster_server(pmns_isa cpu, const char *name, pmns_ec_operation operation)
{
    for (size_t i = 0; cpu == PMNS_ISA_AVX2 && i < PMNS_COUNT(measured_on_avx2); i++)
        if (strcmp(measured_on_avx2[i].curve, name) == 0)
            return measured_on_avx2[i].servers[operation];
    return PMNS_EC_RACE;
}

/* The curve on the kernel that the settings ask for, or NULL. */
static const pmns_curve *on_chosen_kernel(const pmns_settings *settings, const pmns_curve *builtin,
                                          pmns_isa isa)
{
    if (settings->policy == PMNS_POLICY_AUTO)
        return isa == PMNS_ISA_PORTABLE ? NULL : builtin;
    const pmns_engine *engine = pmns_requested_engine(settings, isa, builtin->p.bits);
    if (engine == NULL)
        return NULL;
    return strcmp(engine->name, builtin->kernel) == 0 ? builtin
                                                      : pmns_ec_moved_curve(builtin, engine, isa);
}

pmns_ec_choice pmns_ec_select(const pmns_settings *settings, pmns_isa cpu, const char *name,
                              pmns_ec_operation operation)
{
    pmns_ec_choice choice = {.isa = MIN(cpu, settings->isa_ceiling), .server = PMNS_EC_KERNEL};
    while ((choice.curve = pmns_curve_at(choice.index, choice.isa)) != NULL &&
           strcmp(choice.curve->name, name) != 0)
        choice.index++;
    if (choice.curve != NULL)
        choice.curve = on_chosen_kernel(settings, choice.curve, choice.isa);
    if (choice.curve == NULL)
        return (pmns_ec_choice){.server = PMNS_EC_LIBCRYPTO};
    if (settings->policy == PMNS_POLICY_AUTO)
        choice.server = faster_server(cpu, name, operation);
    return choice;
}

const char *pmns_ec_curve_name(const EC_KEY *key)
{
    const EC_GROUP *group = pmns_ec_group(key);
    bool is_named = group != NULL && EC_GROUP_get_asn1_flag(group) == OPENSSL_EC_NAMED_CURVE &&
                    EC_GROUP_get_curve_name(group) != NID_undef;
    return is_named ? OBJ_nid2sn(EC_GROUP_get_curve_name(group)) : "explicit";
}

pmns_ec_choice pmns_ec_choose(const EC_KEY *key, pmns_ec_operation operation)
{
    return pmns_ec_select(&pmns_active_settings, pmns_cpu_isa(), pmns_ec_curve_name(key),
                          operation);
}
