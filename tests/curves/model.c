#include "tests/curves/model.h"

#include "certs/curves/rows.h"
#include "tests/support/numbers.h"

size_t model_curve_count(void)
{
    return PMNS_COUNT(pmns_curve_rows);
}

void model_curve_init(model_curve *curve, size_t index)
{
    const pmns_curve_row *row = &pmns_curve_rows[index];
    mpz_init_set_str(curve->p, row->p, 16);
    mpz_init_set_str(curve->a, row->a, 16);
    mpz_init_set_str(curve->b, row->b, 16);
    mpz_init_set_str(curve->order, row->order, 16);
    mpz_init_set_str(curve->generator.x, row->x, 16);
    mpz_init_set_str(curve->generator.y, row->y, 16);
    curve->generator.infinite = false;
    test_seed(curve->random, index + 1);
}

void model_curve_clear(model_curve *curve)
{
    mpz_clears(curve->p, curve->a, curve->b, curve->order, NULL);
    model_point_clear(&curve->generator);
    gmp_randclear(curve->random);
}

void model_point_init(model_point *point)
{
    mpz_inits(point->x, point->y, NULL);
    point->infinite = true;
}

void model_point_clear(model_point *point)
{
    mpz_clears(point->x, point->y, NULL);
}

static void copy_point(model_point *r, const model_point *a)
{
    mpz_set(r->x, a->x);
    mpz_set(r->y, a->y);
    r->infinite = a->infinite;
}

void model_add(const model_curve *curve, model_point *r, const model_point *a, const model_point *b)
{
    if (a->infinite || b->infinite) {
        copy_point(r, a->infinite ? b : a);
        return;
    }
    mpz_t slope, run, x;
    mpz_inits(slope, run, x, NULL);
    mpz_sub(slope, b->y, a->y);
    mpz_sub(run, b->x, a->x);
    if (mpz_sgn(slope) == 0 && mpz_sgn(run) == 0) {
        mpz_mul(slope, a->x, a->x);
        mpz_mul_ui(slope, slope, 3);
        mpz_add(slope, slope, curve->a);
        mpz_add(run, a->y, a->y);
    }
    r->infinite = !mpz_invert(run, run, curve->p);
    mpz_mul(slope, slope, run);
    mpz_mul(x, slope, slope);
    mpz_sub(x, x, a->x);
    mpz_sub(x, x, b->x);
    mpz_mod(x, x, curve->p);
    mpz_sub(run, a->x, x);
    mpz_neg(r->y, a->y);
    mpz_addmul(r->y, slope, run);
    mpz_mod(r->y, r->y, curve->p);
    mpz_set(r->x, x);
    mpz_clears(slope, run, x, NULL);
}

void model_multiply(const model_curve *curve, model_point *r, const mpz_t k, const model_point *a)
{
    model_point sum;
    model_point_init(&sum);
    for (size_t bit = mpz_sizeinbase(k, 2); bit-- > 0;) {
        model_add(curve, &sum, &sum, &sum);
        if (mpz_tstbit(k, bit))
            model_add(curve, &sum, &sum, a);
    }
    copy_point(r, &sum);
    model_point_clear(&sum);
}

/* Cipolla's method, since P-224's prime is 1 modulo 4: the root is (t + w)^((p + 1)/2), where
 * w^2 = t^2 - square is not a square. */
static void square_root(mpz_t root, const mpz_t square, const mpz_t p)
{
    mpz_t w_squared, exponent, w_part, next;
    mpz_inits(w_squared, exponent, w_part, next, NULL);
    unsigned long t = 0;
    do {
        t++;
        mpz_ui_sub(w_squared, t * t, square);
    } while (mpz_legendre(w_squared, p) != -1);

    mpz_add_ui(exponent, p, 1);
    mpz_set_ui(root, 1);
    for (size_t bit = mpz_sizeinbase(exponent, 2); --bit > 0;) {
        mpz_mul(next, w_part, w_part);
        mpz_mul(next, next, w_squared);
        mpz_addmul(next, root, root);
        mpz_mul(w_part, w_part, root);
        mpz_mul_ui(w_part, w_part, 2);
        if (mpz_tstbit(exponent, bit)) {
            mpz_mul_ui(root, next, t);
            mpz_addmul(root, w_part, w_squared);
            mpz_addmul_ui(next, w_part, t);
            mpz_swap(w_part, next);
            mpz_swap(root, next);
        }
        mpz_mod(root, next, p);
        mpz_mod(w_part, w_part, p);
    }
    mpz_clears(w_squared, exponent, w_part, next, NULL);
}

bool model_lift(const model_curve *curve, model_point *r, const mpz_t x)
{
    mpz_t square;
    mpz_init_set(square, curve->a);
    mpz_addmul(square, x, x);
    mpz_mul(square, square, x);
    mpz_add(square, square, curve->b);
    bool exists = mpz_legendre(square, curve->p) == 1;
    if (exists) {
        mpz_set(r->x, x);
        square_root(r->y, square, curve->p);
        r->infinite = false;
    }
    mpz_clear(square);
    return exists;
}

void model_digest_value(const model_curve *curve, mpz_t r, pmns_digest digest)
{
    size_t bits = mpz_sizeinbase(curve->order, 2);
    mpz_import(r, digest.length, 1, 1, 0, 0, digest.bytes);
    if (8 * digest.length > bits)
        mpz_fdiv_q_2exp(r, r, 8 * digest.length - bits);
}

pmns_signature model_sign(const model_curve *curve, const mpz_t key, pmns_digest digest,
                          const mpz_t nonce)
{
    model_point point;
    mpz_t r, s;
    model_point_init(&point);
    mpz_inits(r, s, NULL);
    model_multiply(curve, &point, nonce, &curve->generator);
    mpz_mod(r, point.x, curve->order);
    model_digest_value(curve, s, digest);
    mpz_addmul(s, r, key);
    mpz_invert(point.y, nonce, curve->order);
    mpz_mul(s, s, point.y);
    mpz_mod(s, s, curve->order);
    pmns_signature signature = model_export_signature(r, s);
    mpz_clears(r, s, NULL);
    model_point_clear(&point);
    return signature;
}

model_limbs model_export(const mpz_t x)
{
    model_limbs r = {};
    mpz_export(r.limbs, NULL, -1, sizeof *r.limbs, 0, 0, x);
    return r;
}

pmns_point model_export_point(const model_point *point)
{
    pmns_point r;
    memcpy(r.x, model_export(point->x).limbs, sizeof r.x);
    memcpy(r.y, model_export(point->y).limbs, sizeof r.y);
    return r;
}

pmns_signature model_export_signature(const mpz_t r, const mpz_t s)
{
    pmns_signature signature;
    memcpy(signature.r, model_export(r).limbs, sizeof signature.r);
    memcpy(signature.s, model_export(s).limbs, sizeof signature.s);
    return signature;
}
