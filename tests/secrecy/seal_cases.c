/* Sealing a cache entry and opening it again, with the key and the contents secret. */
#include "provider/cache/seal.h"
#include "provider/settings.h"
#include "tests/secrecy/cases.h"

/* Whole batches of the key stream, and a part of one. */
#define BYTES 1500

pmns_settings pmns_active_settings;

static void run(const void *parameters, pmns_isa isa)
{
    (void)parameters;
    pmns_active_settings.isa_ceiling = isa;
    pmns_vault vault = {};
    unsigned char *block = pmns_vault_alloc(&vault, BYTES);
    REQUIRE(block != NULL);
    pmns_seal seal = {.key = {1}, .nonce = {2}};
    taint_mark_secret(seal.key, sizeof seal.key);

    pmns_seal_toggle(&vault, &seal);
    REQUIRE(taint_is_secret(block, 1) && taint_is_secret(block + BYTES - 1, 1));
    pmns_seal_toggle(&vault, &seal);
    taint_mark_public(block, BYTES);
    for (size_t i = 0; i < BYTES; i++)
        REQUIRE(block[i] == 0);
    pmns_vault_clear(&vault);
}

const secrecy_case seal_cases[] = {{"seal", run, NULL}, {}};
