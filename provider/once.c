#include "provider/once.h"

#include <stdlib.h>
#include <string.h>

#include "provider/fork_gate.h"

typedef struct pmns_once_entry {
    struct pmns_once_entry *next;
    pmns_choice choice;
    pmns_vault vault;
    void *opened;
    size_t bits;
    pmns_limb name[];
} entry;

static size_t bytes_of(pmns_number name)
{
    return PMNS_LIMBS(name.bits) * sizeof(pmns_limb);
}

static void *find(pmns_once_list *list, pmns_number name, pmns_choice choice)
{
    for (const entry *known = list->entries; known != NULL; known = known->next) {
        if (known->choice.engine == choice.engine && known->choice.isa == choice.isa &&
            known->bits == name.bits && memcmp(known->name, name.limbs, bytes_of(name)) == 0)
            return known->opened;
    }
    return NULL;
}

static void *add(pmns_once_list *list, pmns_number name, pmns_choice choice, pmns_opener *open,
                 const void *subject)
{
    entry *fresh = malloc(sizeof *fresh + bytes_of(name));
    if (fresh == NULL)
        return NULL;
    *fresh = (entry){.next = list->entries, .choice = choice, .bits = name.bits};
    memcpy(fresh->name, name.limbs, bytes_of(name));
    fresh->opened = open(&fresh->vault, subject, choice);
    if (fresh->opened == NULL) {
        pmns_vault_clear(&fresh->vault);
        free(fresh);
        return NULL;
    }
    list->entries = fresh;
    return fresh->opened;
}

void *pmns_open_once(pmns_once_list *list, pmns_number name, pmns_choice choice, pmns_opener *open,
                     const void *subject)
{
    void *opened = find(list, name, choice);
    if (opened != NULL)
        return opened;
    pmns_gated_lock(&list->lock);
    opened = find(list, name, choice);
    if (opened == NULL)
        opened = add(list, name, choice, open, subject);
    pmns_gated_unlock(&list->lock);
    return opened;
}
