/* The point formulas and their registers.  docs/curves.md derives them.
 *
 * The bounds assume that a quad put in a register from outside has weight 1, or was taken from
 * that same register. */
#ifndef PMNS_CURVES_FORMULAS_H
#define PMNS_CURVES_FORMULAS_H

#include "kernels/curves/formula.h"

typedef enum {
    PMNS_CONSTANTS, /* 1, a, 3b, and beta where the curve has an endomorphism */

    /* One point each, as (X : Y : Z) in the first three slots. */
    PMNS_BASE, /* Z = 1 */
    PMNS_TOTAL,
    PMNS_OTHER,

    /* Four points each, one to a slot: affine entries, and sums with x = X/ZZ and y = Y/ZZZ. */
    PMNS_ENTRY_X,
    PMNS_ENTRY_Y,
    PMNS_COMB_X,
    PMNS_COMB_Y,
    PMNS_COMB_ZZ,
    PMNS_COMB_ZZZ,

    /* Montgomery's trick: a product of many ZZZ or its inverse, and the product before the last. */
    PMNS_RUNNING,
    PMNS_EARLIER,

    /* Secp256k1: a sum (X, Y', Z, Y'') with Y = Y' + Y'', and a multiple (X, Y, Z, beta X). */
    PMNS_SPLIT_TOTAL,
    PMNS_MULTIPLE,

    /* Temporaries.  Those that hold bare products keep weight 1, whichever formula uses them. */
    PMNS_RISE,
    PMNS_RUN,
    PMNS_CROSS,
    PMNS_SPAN,
    PMNS_PRODUCTS,
    PMNS_REGISTERS = PMNS_PRODUCTS + 6,
} pmns_register;

enum { PMNS_SLOT_X, PMNS_SLOT_Y, PMNS_SLOT_Z };

/* TOTAL += OTHER, for any two points, infinity among them. */
extern const pmns_formula pmns_formula_add;

/* Negates BASE if the choice is set. */
extern const pmns_formula pmns_formula_negate_base;

/* The ladder keeps j BASE and -(j + 1) BASE, and starts at j = 1.  A step appends a bit to j; its
 * choice is whether that bit differs from the one before.  The finish takes the last bit as its
 * choice and puts j BASE in OTHER.  Then a set choice replaces that with BASE. */
extern const pmns_formula pmns_formula_ladder_start, pmns_formula_ladder_step,
    pmns_formula_ladder_finish, pmns_formula_ladder_bypass;

/* COMB = ENTRY and COMB += ENTRY, with the entry negated where the choice is set.  Adding a point
 * to itself or its negative leaves ZZ = ZZZ = 0 for good. */
extern const pmns_formula pmns_formula_comb_start, pmns_formula_comb_add;

extern const pmns_formula pmns_formula_comb_double;

/* TOTAL = slots 0 and 1 of COMB added, and OTHER = slots 2 and 3 added.  Two equal points give
 * (0 : 0 : 0), and so does one with ZZ = ZZZ = 0. */
extern const pmns_formula pmns_formula_comb_join;

/* RUNNING *= ZZZ.  Once RUNNING is inverted, unwinding undoes that and sets ENTRY = COMB. */
extern const pmns_formula pmns_formula_comb_wind, pmns_formula_comb_unwind;

/* For y^2 = x^3 + 7 alone, and for any points.  `clear` sets SPLIT_TOTAL to infinity, and `keep`
 * sets MULTIPLE to it.  `pick` sets OTHER to MULTIPLE: mapped by the endomorphism if the choice of
 * X is set, and negated if that of Y is.  `add` adds OTHER. */
extern const pmns_formula pmns_formula_split_clear, pmns_formula_split_keep,
    pmns_formula_split_pick, pmns_formula_split_add, pmns_formula_split_double;

/* All of the above, for the checker: those that serve every curve, and those of secp256k1.  Each
 * list ends with NULL. */
extern const pmns_formula *const pmns_common_formulas[], *const pmns_split_formulas[];

#endif
