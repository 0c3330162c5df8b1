#include "certs/checker/fields.h"

#include <gmp.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define SPACES " \n"
#define DECIMAL "0123456789"

/* Enough for PMNS_FIELDS_MAX_BITS in decimal. */
#define MAX_DIGITS 5000

/* How much of a key or value a message repeats. */
#define QUOTED 32

/* One word of a value. */
typedef struct {
    const char *start;
    size_t length;
    unsigned line;
} token;

static void record(pmns_fields *fields, unsigned line, const char *format, va_list arguments)
{
    if (!pmns_fields_ok(fields))
        return;
    size_t room = sizeof fields->problem;
    int used = line == 0 ? 0 : snprintf(fields->problem, room, "line %u: ", line);
    vsnprintf(fields->problem + used, room - used, format, arguments);
}

__attribute__((format(printf, 3, 4))) static void refuse_line(pmns_fields *fields, unsigned line,
                                                              const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(fields, line, format, arguments);
    va_end(arguments);
}

static pmns_field *find(pmns_fields *fields, const char *key)
{
    for (size_t i = 0; i < fields->count; i++)
        if (strcmp(fields->list[i].key, key) == 0)
            return &fields->list[i];
    return NULL;
}

void pmns_fields_refuse(pmns_fields *fields, const char *key, const char *format, ...)
{
    const pmns_field *field = key != NULL ? find(fields, key) : NULL;
    va_list arguments;
    va_start(arguments, format);
    record(fields, field != NULL ? field->line : 0, format, arguments);
    va_end(arguments);
}

void pmns_fields_refuse_unused(pmns_fields *fields)
{
    for (const pmns_field *field = fields->list; field < fields->list + fields->count; field++)
        if (!field->used)
            refuse_line(fields, field->line, "this kernel has no key \"%.*s\"", QUOTED, field->key);
}

void *pmns_fields_alloc(pmns_fields *fields, size_t size)
{
    void *memory = pmns_fields_ok(fields) ? pmns_vault_alloc(&fields->vault, size) : NULL;
    if (memory == NULL)
        refuse_line(fields, 0, "out of memory");
    return memory;
}

/* A copy in lower case, without comments, whose only white space is SPACES.  Case is folded by
 * hand because tolower() follows the locale. */
static char *normalise(pmns_fields *fields, const char *text, size_t size)
{
    char *copy = pmns_fields_alloc(fields, size + 1), *out = copy;
    unsigned line = 1;
    bool in_comment = false;
    for (size_t i = 0; i < size && copy != NULL; i++) {
        unsigned char byte = text[i];
        if (byte == '\n' || byte == '\r') {
            i += byte == '\r' && i + 1 < size && text[i + 1] == '\n';
            *out++ = '\n';
            line++;
            in_comment = false;
        } else if (byte == '#' || (in_comment && byte != '\0')) {
            in_comment = true;
        } else if (byte == '\t' || (byte >= ' ' && byte <= '~')) {
            *out++ = (char)(byte == '\t' ? ' ' : byte >= 'A' && byte <= 'Z' ? byte | 0x20 : byte);
        } else {
            refuse_line(fields, line,
                        "byte 0x%02x is not printable ASCII; retype it, or save the file as UTF-8",
                        byte);
            return NULL;
        }
    }
    return copy;
}

static void add_field(pmns_fields *fields, char *key, char *equals, unsigned line)
{
    char *end = equals;
    while (end > key && end[-1] == ' ')
        end--;
    *end = '\0';
    const pmns_field *earlier = find(fields, key);
    if (end == key || strchr(key, ' ') != NULL)
        refuse_line(fields, line, "expected one word before \"=\", not \"%.*s\"", QUOTED, key);
    else if (earlier != NULL)
        refuse_line(fields, line, "%.*s was already given on line %u", QUOTED, key, earlier->line);
    else if (fields->count == PMNS_FIELDS_MAX_COUNT)
        refuse_line(fields, line, "a certificate has at most %d keys", PMNS_FIELDS_MAX_COUNT);
    else
        fields->list[fields->count++] = (pmns_field){key, equals + 1, line, false};
}

void pmns_fields_parse(pmns_fields *fields, const char *text, size_t size)
{
    if (size > PMNS_FIELDS_MAX_BYTES)
        refuse_line(fields, 0, "a certificate is at most %d MiB", PMNS_FIELDS_MAX_BYTES >> 20);
    size_t mark = strlen(BYTE_ORDER_MARK);
    if (size < mark || memcmp(text, BYTE_ORDER_MARK, mark) != 0)
        mark = 0;

    char *start = normalise(fields, text + mark, size - mark);
    for (unsigned line = 1; start != NULL && *start != '\0' && pmns_fields_ok(fields); line++) {
        char *end = strchrnul(start, '\n'), *first = start + strspn(start, " ");
        char *equals = memchr(start, '=', end - start);
        if (equals != NULL) {
            if (line > 1)
                start[-1] = '\0'; /* ends the previous value */
            add_field(fields, first, equals, line);
        } else if (fields->count == 0 && first != end) {
            refuse_line(fields, line, "expected \"key = value\"; a comment starts with \"#\"");
        }
        start = end + (*end != '\0');
    }
}

static bool advance(token *t)
{
    for (t->start += t->length; *t->start == ' ' || *t->start == '\n'; t->start++)
        t->line += *t->start == '\n';
    t->length = strcspn(t->start, SPACES);
    return t->length > 0;
}

static int quoted_length(token t)
{
    return t.length < QUOTED ? (int)t.length : QUOTED;
}

/* Leaves t just before the first of the key's `count` words. */
static bool open_value(pmns_fields *fields, token *t, const char *key, size_t count)
{
    pmns_field *field = find(fields, key);
    if (field == NULL) {
        refuse_line(fields, 0, "the key \"%s\" is missing", key);
        return false;
    }
    field->used = true;
    *t = (token){field->value, 0, field->line};

    token ahead = *t;
    size_t found = 0;
    while (found < count && advance(&ahead))
        found++;
    if (found < count)
        refuse_line(fields, field->line, "%s has %zu values and needs %zu", key, found, count);
    else if (advance(&ahead))
        refuse_line(fields, ahead.line, "\"%.*s\" is extra: %s takes %zu value%s",
                    quoted_length(ahead), ahead.start, key, count, count == 1 ? "" : "s");
    return pmns_fields_ok(fields);
}

/* Moves t to its next word and reads that, with a magnitude below 2^bits. */
static bool next_integer(pmns_fields *fields, mpz_t x, token *t, const char *key, size_t bits)
{
    advance(t);
    const char *digits = t->start + (*t->start == '-' || *t->start == '+');
    bool hex = digits[0] == '0' && digits[1] == 'x';
    digits += hex ? 2 : 0;
    size_t length = strspn(digits, hex ? DECIMAL "abcdef" : DECIMAL);
    if (length == 0 || digits + length != t->start + t->length) {
        refuse_line(fields, t->line, "%s: \"%.*s\" is not an integer such as -12 or 0x1f", key,
                    quoted_length(*t), t->start);
        return false;
    }

    if (length <= MAX_DIGITS) {
        char copy[MAX_DIGITS + 1];
        memcpy(copy, digits, length);
        copy[length] = '\0';
        mpz_set_str(x, copy, hex ? 16 : 10);
    }
    if (length > MAX_DIGITS || mpz_sizeinbase(x, 2) > bits)
        refuse_line(fields, t->line, "%s: a value has more than %zu bits", key, bits);
    else if (*t->start == '-')
        mpz_neg(x, x);
    return pmns_fields_ok(fields);
}

const char *pmns_fields_word(pmns_fields *fields, const char *key)
{
    token t;
    if (!open_value(fields, &t, key, 1))
        return NULL;
    advance(&t);
    char *word = pmns_fields_alloc(fields, t.length + 1);
    return word != NULL ? memcpy(word, t.start, t.length) : NULL;
}

const void *pmns_fields_list(pmns_fields *fields, const char *key, size_t count, size_t bits)
{
    token t;
    if (!open_value(fields, &t, key, count))
        return NULL;
    size_t width = PMNS_LIMBS(bits + 1);
    pmns_limb *limbs = pmns_fields_alloc(fields, count * width * sizeof *limbs);
    mpz_t x;
    mpz_init(x);
    for (size_t i = 0; limbs != NULL && i < count && next_integer(fields, x, &t, key, bits); i++) {
        mpz_fdiv_r_2exp(x, x, width * PMNS_LIMB_BITS);
        mpz_export(limbs + i * width, NULL, -1, sizeof *limbs, 0, 0, x);
    }
    mpz_clear(x);
    return pmns_fields_ok(fields) ? limbs : NULL;
}

int64_t pmns_fields_integer(pmns_fields *fields, const char *key, int64_t least, int64_t most)
{
    const int64_t *value = pmns_fields_list(fields, key, 1, 63);
    if (value != NULL && *value >= least && *value <= most)
        return *value;
    pmns_fields_refuse(fields, key, "%s must be from %" PRId64 " to %" PRId64, key, least, most);
    return 0;
}

pmns_number pmns_fields_number(pmns_fields *fields, const char *key)
{
    const pmns_limb *limbs = pmns_fields_list(fields, key, 1, PMNS_FIELDS_MAX_BITS);
    size_t size = PMNS_LIMBS(PMNS_FIELDS_MAX_BITS);
    if (limbs == NULL || limbs[size] != 0 || mpn_zero_p(limbs, (mp_size_t)size)) {
        pmns_fields_refuse(fields, key, "%s must be positive", key);
        return (pmns_number){};
    }
    while (limbs[size - 1] == 0)
        size--;
    return (pmns_number){limbs, size * PMNS_LIMB_BITS - __builtin_clzl(limbs[size - 1])};
}

const pmns_limb *pmns_fields_residue(pmns_fields *fields, const char *key, pmns_number p)
{
    pmns_number x = pmns_fields_number(fields, key);
    if (x.limbs != NULL && x.bits <= p.bits &&
        mpn_cmp(x.limbs, p.limbs, (mp_size_t)PMNS_LIMBS(p.bits)) < 0)
        return x.limbs;
    pmns_fields_refuse(fields, key, "%s must be below p", key);
    return NULL;
}
