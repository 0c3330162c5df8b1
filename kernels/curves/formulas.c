#include "kernels/curves/formulas.h"

#include "kernels/curves/notation.h"

/* The comment above a step gives its slots in order.  Each term is a row, and each slot a column.
 */
/* clang-format off */

enum { T0 = PMNS_PRODUCTS, T1, T2, T3, T4, T5 };
enum { ONE = FIRST_OF(PMNS_CONSTANTS), A, B3, BETA };
enum { X0 = FIRST_OF(PMNS_BASE), Y0, Z0 };
enum { X1 = FIRST_OF(PMNS_TOTAL), Y1, Z1 };
enum { X2 = FIRST_OF(PMNS_OTHER), Y2, Z2 };

/* Complete addition: Renes, Costello and Batina.  With the cross sums XY = X1 Y2 + X2 Y1 and so on,
 *   u = a XZ + 3b ZZ        v = 3b XZ + a (XX - a ZZ)        t = 3 XX + a ZZ */
enum { XX = FIRST_OF(T0), YY, ZZ, X1_Y2 };
enum { XY = FIRST_OF(PMNS_CROSS), YZ, XZ, A_ZZ };
enum { U1 = FIRST_OF(T1), U2, V1, V2 };
enum { YZ_V = FIRST_OF(T2), T_V, XY_T };

const pmns_formula pmns_formula_add = FORMULA(
    PRODUCT(T0,
        JUST(PLUS(X1), PLUS(Y1), PLUS(Z1), PLUS(X1)),
        JUST(PLUS(X2), PLUS(Y2), PLUS(Z2), PLUS(Y2))),
    /* Y1 X2 + X1 Y2, then YZ and XZ by Karatsuba's trick, a ZZ */
    PRODUCT_PLUS(PMNS_CROSS,
        SUM(TERM(PLUS(Y1),    PLUS(Y1),  PLUS(Z1),  NOTHING),
            TERM(NOTHING,     PLUS(Z1),  PLUS(X1),  NOTHING),
            TERM(NOTHING,     NOTHING,   NOTHING,   PLUS(A))),
        SUM(TERM(PLUS(X2),    PLUS(Y2),  PLUS(Z2),  NOTHING),
            TERM(NOTHING,     PLUS(Z2),  PLUS(X2),  NOTHING),
            TERM(NOTHING,     NOTHING,   NOTHING,   PLUS(ZZ))),
        SUM(TERM(PLUS(X1_Y2), MINUS(ZZ), MINUS(XX), NOTHING),
            TERM(NOTHING,     MINUS(YY), MINUS(ZZ), NOTHING))),
    /* the two parts of u, the two parts of v */
    PRODUCT(T1,
        JUST(PLUS(A), PLUS(B3), PLUS(B3), PLUS(A)),
        SUM(TERM(PLUS(XZ), NOTHING,  PLUS(XZ), MINUS(A_ZZ)),
            TERM(NOTHING,  PLUS(ZZ), NOTHING,  PLUS(XX)))),
    /* YZ v, t v, XY t */
    PRODUCT(T2,
        SUM(TERM(PLUS(YZ), PLUS(A_ZZ),   PLUS(XY),     NOTHING),
            TERM(NOTHING,  TIMES(3, XX), NOTHING,      NOTHING)),
        SUM(TERM(PLUS(V1), PLUS(V1),     NOTHING,      NOTHING),
            TERM(PLUS(V2), PLUS(V2),     NOTHING,      NOTHING),
            TERM(NOTHING,  NOTHING,      TIMES(3, XX), NOTHING),
            TERM(NOTHING,  NOTHING,      PLUS(A_ZZ),   NOTHING))),
    /* XY (YY - u) - YZ v, (YY + u)(YY - u) + t v, YZ (YY + u) + XY t */
    PRODUCT_PLUS(PMNS_TOTAL,
        SUM(TERM(PLUS(XY),  NOTHING,   PLUS(YZ), NOTHING),
            TERM(NOTHING,   PLUS(YY),  NOTHING,  NOTHING),
            TERM(NOTHING,   PLUS(U1),  NOTHING,  NOTHING),
            TERM(NOTHING,   PLUS(U2),  NOTHING,  NOTHING)),
        SUM(SPREAD(YY),
            TERM(MINUS(U1), MINUS(U1), PLUS(U1), NOTHING),
            TERM(MINUS(U2), MINUS(U2), PLUS(U2), NOTHING)),
        JUST(MINUS(YZ_V), PLUS(T_V), PLUS(XY_T), NOTHING)));

const pmns_formula pmns_formula_negate_base = FORMULA(
    LINEAR(PMNS_BASE, JUST(PLUS(X0), SIGNED(Y0), PLUS(Z0), NOTHING)));

/* Hamburg's ladder.  The base P and two points S and T lie on a line, and share a Z that is never
 * computed.  Each x is measured from P's, each y is doubled, and the doubled slope is M:
 *   x(S) = XS      x(T) = XS + D      y(S) = YS      y(T) = YS + MD      G = D^2      D = D1 + D2
 * A step names them Q and R, in the order that the choice gives, and makes S = Q - R and T = 2R. */
enum { XQ = FIRST_OF(T0), XR, L, H };
enum { XS = FIRST_OF(T1), D1, D2, J_L };
enum { YS = FIRST_OF(T2), MD, G, D };
enum { SUMMED_D = FIRST_OF(PMNS_SPAN) + 2 };

const pmns_formula pmns_formula_ladder_step = FORMULA(
    /* x(Q) G, x(R) G, y(Q) y(R), y(R)^2 */
    PRODUCT(T0,
        SUM(TERM(PLUS(XS),   PLUS(XS),     NOTHING,      NOTHING),
            TERM(NOTHING,    NOTHING,      PLUS(YS),     PLUS(YS)),
            TERM(IF_SET(D),  IF_CLEAR(D),  IF_SET(MD),   IF_CLEAR(MD))),
        SUM(TERM(PLUS(G),    PLUS(G),      PLUS(YS),     PLUS(YS)),
            TERM(NOTHING,    NOTHING,      IF_CLEAR(MD), IF_CLEAR(MD)))),
    /* With J = XR - L: H L, H (XQ - L), XR J, L J */
    PRODUCT(T1,
        JUST(PLUS(H), PLUS(H), PLUS(XR), PLUS(L)),
        SUM(TERM(PLUS(L), PLUS(XQ), PLUS(XR), PLUS(XR)),
            TERM(NOTHING, MINUS(L), MINUS(L), MINUS(L)))),
    /* J L + D1, and D three times */
    LINEAR(PMNS_SPAN, SUM(SPREAD(D1), TERM(PLUS(J_L), PLUS(D2), PLUS(D2), PLUS(D2)))),
    /* With M = 2 XR - L - H: (J L + D1) H, D M, D^2, D */
    PRODUCT(T2,
        PLAIN(PMNS_SPAN),
        SUM(TERM(PLUS(H), TIMES(2, XR), NOTHING,          NOTHING),
            TERM(NOTHING, MINUS(H),     NOTHING,          NOTHING),
            TERM(NOTHING, MINUS(L),     NOTHING,          NOTHING),
            TERM(NOTHING, NOTHING,      NOTHING,          PLUS(ONE)),
            TERM(NOTHING, NOTHING,      PLUS(SUMMED_D),   NOTHING))));

/* S = P and T = -2P, on the tangent at P, with Z = 2y. */
enum { SLOPE = FIRST_OF(PMNS_CROSS) };
enum { Z_Z = FIRST_OF(T3) };

const pmns_formula pmns_formula_ladder_start = FORMULA(
    PRODUCT_PLUS(PMNS_CROSS,
        JUST(PLUS(X0),     NOTHING, NOTHING, NOTHING),
        JUST(TIMES(3, X0), NOTHING, NOTHING, NOTHING),
        JUST(PLUS(A),      NOTHING, NOTHING, NOTHING)),
    PRODUCT(T3, JUST(TIMES(4, Y0), NOTHING, NOTHING, NOTHING), SUM(SPREAD(Y0))),
    /* 0, slope^2, -3 x Z^2 */
    PRODUCT(T1,
        SUM(TERM(NOTHING, PLUS(SLOPE), NOTHING,       NOTHING),
            TERM(NOTHING, NOTHING,     TIMES(-3, X0), NOTHING)),
        SUM(TERM(NOTHING, PLUS(SLOPE), NOTHING,       NOTHING),
            TERM(NOTHING, NOTHING,     PLUS(Z_Z),     NOTHING))),
    /* Z^4, 2 slope D, D^2, D */
    PRODUCT(T2,
        SUM(TERM(PLUS(Z_Z), NOTHING,         NOTHING,  NOTHING),
            TERM(NOTHING,   PLUS(D1),        PLUS(D1), PLUS(D1)),
            TERM(NOTHING,   PLUS(D2),        PLUS(D2), PLUS(D2))),
        SUM(TERM(PLUS(Z_Z), NOTHING,         NOTHING,  NOTHING),
            TERM(NOTHING,   TIMES(2, SLOPE), NOTHING,  NOTHING),
            TERM(NOTHING,   NOTHING,         PLUS(D1), NOTHING),
            TERM(NOTHING,   NOTHING,         PLUS(D2), NOTHING),
            TERM(NOTHING,   NOTHING,         NOTHING,  PLUS(ONE)))));

/* The three abscissas sum to the squared slope, which gives W, twelve times P's; the line gives its
 * ordinate YP.  The result K is S or T, and scales as P does:
 *   x = x0 (W + 12 x(K)) / W        y = y0 y(K) / YP */
enum { M = FIRST_OF(T3), FOUR_XS, FOUR_D, Y0_YK };
enum { M_M = FIRST_OF(T4), M_XS };
enum { W = FIRST_OF(T5), W_PLUS_XK, YP, X0_YP };

const pmns_formula pmns_formula_ladder_finish = FORMULA(
    PRODUCT(T3,
        SUM(TERM(TIMES(2, XR), NOTHING,      NOTHING,      NOTHING),
            TERM(MINUS(L),     NOTHING,      NOTHING,      NOTHING),
            TERM(MINUS(H),     NOTHING,      NOTHING,      NOTHING),
            TERM(NOTHING,      TIMES(4, XS), NOTHING,      NOTHING),
            TERM(NOTHING,      NOTHING,      TIMES(4, D),  PLUS(YS)),
            TERM(NOTHING,      NOTHING,      NOTHING,      IF_CLEAR(MD))),
        JUST(PLUS(Z0), PLUS(Z0), PLUS(Z0), PLUS(Y0))),
    PRODUCT(T4,
        SUM(SPREAD(M)),
        SUM(TERM(PLUS(M), NOTHING,  NOTHING, NOTHING),
            TERM(NOTHING, PLUS(XS), NOTHING, NOTHING))),
    PRODUCT(T5,
        SUM(TERM(PLUS(M_M),          PLUS(M_M),             MINUS(M_XS), MINUS(M_XS)),
            TERM(TIMES(-2, FOUR_XS), PLUS(FOUR_XS),         NOTHING,     NOTHING),
            TERM(MINUS(FOUR_D),      EITHER(2, -1, FOUR_D), NOTHING,     NOTHING),
            TERM(NOTHING,            NOTHING,               PLUS(YS),    PLUS(YS))),
        JUST(PLUS(Z0), PLUS(Z0), PLUS(Z0), PLUS(X0))),
    PRODUCT(PMNS_OTHER,
        JUST(PLUS(W_PLUS_XK), PLUS(W), PLUS(W), NOTHING),
        SUM(TERM(PLUS(X0_YP), NOTHING,     PLUS(YP), NOTHING),
            TERM(NOTHING,     PLUS(Y0_YK), NOTHING,  NOTHING))));

const pmns_formula pmns_formula_ladder_bypass = FORMULA(
    LINEAR(PMNS_OTHER, SUM(ALL(IF_CLEAR(PMNS_OTHER)), ALL(IF_SET(PMNS_BASE)))));

/* The comb's formulas do the same in every slot, so their names are of whole registers. */
enum { CX = PMNS_COMB_X, CY, CZZ, CZZZ, RISE = PMNS_RISE, RUN = PMNS_RUN };
enum { SQUARE = T0, SCALED_X, SCALED_Y, BOTH_X, CUBE };

const pmns_formula pmns_formula_comb_start = FORMULA(
    LINEAR(CX, PLAIN(PMNS_ENTRY_X)),
    LINEAR(CY, SUM(ALL(SIGNED(PMNS_ENTRY_Y)))),
    LINEAR(CZZ, SUM(SPREAD(ONE))),
    LINEAR(CZZZ, PLAIN(CZZ)));

/* BOTH_X is the two abscissas' sum, scaled.  The run's cube is that less twice SCALED_X: taking it
 * so keeps X at weight 2.  No step needs the one just before it, where that can be helped. */
#define RUN_CUBED SUM(ALL(PLUS(BOTH_X)), ALL(TIMES(-2, SCALED_X)))
#define NEXT_Y                                                                                     \
    PRODUCT_PLUS(CY, PLAIN(RISE), SUM(ALL(PLUS(SCALED_X)), ALL(MINUS(CX))),                        \
                 SUM(ALL(MINUS(SCALED_Y))))

const pmns_formula pmns_formula_comb_add = FORMULA(
    PRODUCT_PLUS(RUN, PLAIN(PMNS_ENTRY_X), PLAIN(CZZ), SUM(ALL(MINUS(CX)))),
    PRODUCT(SQUARE, PLAIN(RUN), PLAIN(RUN)),
    PRODUCT_PLUS(RISE, SUM(ALL(SIGNED(PMNS_ENTRY_Y))), PLAIN(CZZZ), SUM(ALL(MINUS(CY)))),
    PRODUCT(BOTH_X, SUM(ALL(PLUS(RUN)), ALL(TIMES(2, CX))), PLAIN(SQUARE)),
    PRODUCT(SCALED_X, PLAIN(CX), PLAIN(SQUARE)),
    PRODUCT_PLUS(CX, PLAIN(RISE), PLAIN(RISE), SUM(ALL(MINUS(BOTH_X)))),
    PRODUCT(SCALED_Y, RUN_CUBED, PLAIN(CY)),
    PRODUCT(CZZ, PLAIN(CZZ), PLAIN(SQUARE)),
    NEXT_Y,
    PRODUCT(CZZZ, RUN_CUBED, PLAIN(CZZZ)));

/* The run is 2Y and the rise 3X^2 + a ZZ^2.  Products by 1 keep the weights down.  Two names share
 * registers with values that come later. */
enum { TWICE_Y = T5, REDUCED_X = SCALED_X, A_Z4 = SCALED_Y };

const pmns_formula pmns_formula_comb_double = FORMULA(
    PRODUCT(TWICE_Y, SUM(ALL(TIMES(2, CY))), SUM(SPREAD(ONE))),
    PRODUCT(A_Z4, PLAIN(CZZ), PLAIN(CZZ)),
    PRODUCT(REDUCED_X, PLAIN(CX), SUM(SPREAD(ONE))),
    PRODUCT(SQUARE, PLAIN(TWICE_Y), PLAIN(TWICE_Y)),
    PRODUCT(A_Z4, PLAIN(A_Z4), SUM(SPREAD(A))),
    PRODUCT(CUBE, PLAIN(TWICE_Y), PLAIN(SQUARE)),
    PRODUCT_PLUS(RISE, SUM(ALL(TIMES(3, REDUCED_X))), PLAIN(CX), PLAIN(A_Z4)),
    PRODUCT(BOTH_X, SUM(ALL(TIMES(2, CX))), PLAIN(SQUARE)),
    PRODUCT(SCALED_X, PLAIN(CX), PLAIN(SQUARE)),
    PRODUCT(SCALED_Y, PLAIN(CY), PLAIN(CUBE)),
    PRODUCT_PLUS(CX, PLAIN(RISE), PLAIN(RISE), SUM(ALL(MINUS(BOTH_X)))),
    PRODUCT(CZZ, PLAIN(CZZ), PLAIN(SQUARE)),
    NEXT_Y,
    PRODUCT(CZZZ, PLAIN(CZZZ), PLAIN(CUBE)));

/* Slots 0 and 1 hold one pair of points, and slots 2 and 3 another.  Each register below has two
 * values for each pair.  U and S are each point's X and Y at the other's scale, the run P and the
 * rise R are their differences, and the sum is then as in comb_add, with X' = R^2 - BOTH:
 *   (X' P ZZZs : (R (SCALED - X') - S P^3) ZZs : ZZs ZZZs P^3)        P^3 = BOTH - 2 SCALED */
enum { U = T0, S = T1, SCALES = T2, SQUARES = T3, RUNS = T4, Y_PARTS = T5, RESCALED = T1 };

#define AT(quad, slot) (FIRST_OF(quad) + (slot))
#define SWAPPED(quad) JUST(PLUS(AT(quad, 1)), PLUS(AT(quad, 0)), PLUS(AT(quad, 3)), PLUS(AT(quad, 2)))

/* A term that gives both pairs the same: k0 times value i of theirs, and k1 times value j. */
#define EACH_PAIR(quad, k0, i, k1, j)                                                              \
    TERM(TIMES(k0, AT(quad, i)),       TIMES(k1, AT(quad, j)),                                     \
         TIMES(k0, AT(quad, (i) + 2)), TIMES(k1, AT(quad, (j) + 2)))
#define RUN_AND_RISE                                                                               \
    SUM(EACH_PAIR(U, 1, 1, 0, 0), EACH_PAIR(S, 0, 0, 1, 1),                                        \
        EACH_PAIR(U, -1, 0, 0, 0), EACH_PAIR(S, 0, 0, -1, 0))
#define SUM_OF_PAIR(result, s)                                                                     \
    PRODUCT(result,                                                                                \
        SUM(TERM(PLUS(AT(SQUARES, (s) + 1)), NOTHING, NOTHING, NOTHING),                           \
            TERM(NOTHING, PLUS(AT(Y_PARTS, s)), NOTHING, NOTHING),                                 \
            TERM(NOTHING, MINUS(AT(Y_PARTS, (s) + 1)), NOTHING, NOTHING),                          \
            TERM(MINUS(AT(RUNS, s)), NOTHING, PLUS(AT(RUNS, s)), NOTHING),                         \
            TERM(NOTHING, NOTHING, TIMES(-2, AT(RUNS, (s) + 1)), NOTHING)),                        \
        SUM(TERM(PLUS(AT(RESCALED, s)), NOTHING, PLUS(AT(RESCALED, (s) + 1)), NOTHING),            \
            TERM(NOTHING, PLUS(AT(SCALES, s)), NOTHING, NOTHING)))

const pmns_formula pmns_formula_comb_join = FORMULA(
    PRODUCT(U, PLAIN(CX), SWAPPED(CZZ)),
    PRODUCT(S, PLAIN(CY), SWAPPED(CZZZ)),
    /* ZZs, ZZZs */
    PRODUCT(SCALES,
        SUM(EACH_PAIR(CZZ, 1, 0, 0, 0), EACH_PAIR(CZZZ, 0, 0, 1, 1)),
        SUM(EACH_PAIR(CZZ, 1, 1, 0, 0), EACH_PAIR(CZZZ, 0, 0, 1, 0))),
    /* P^2, R^2 */
    PRODUCT(SQUARES, RUN_AND_RISE, RUN_AND_RISE),
    /* BOTH, SCALED */
    PRODUCT(RUNS,
        SUM(EACH_PAIR(U, 1, 0, 1, 0), EACH_PAIR(U, 1, 1, 0, 0)),
        SUM(EACH_PAIR(SQUARES, 1, 0, 1, 0))),
    /* R (SCALED - X'), S P^3 */
    PRODUCT(Y_PARTS,
        SUM(EACH_PAIR(S, 1, 1, 1, 0), EACH_PAIR(S, -1, 0, 0, 0)),
        SUM(EACH_PAIR(RUNS, 1, 0, 1, 0), EACH_PAIR(RUNS, 1, 1, -2, 1),
            EACH_PAIR(SQUARES, -1, 1, 0, 0))),
    /* P ZZZs, ZZs ZZZs */
    PRODUCT(RESCALED,
        SUM(EACH_PAIR(U, 1, 1, 0, 0), EACH_PAIR(SCALES, 0, 0, 1, 0), EACH_PAIR(U, -1, 0, 0, 0)),
        SUM(EACH_PAIR(SCALES, 1, 1, 1, 1))),
    SUM_OF_PAIR(PMNS_TOTAL, 0),
    SUM_OF_PAIR(PMNS_OTHER, 2));

const pmns_formula pmns_formula_comb_wind = FORMULA(
    PRODUCT(PMNS_RUNNING, PLAIN(PMNS_RUNNING), PLAIN(CZZZ)));

enum { OVER_ZZZ = T0, OVER_Z, OVER_ZZ };

const pmns_formula pmns_formula_comb_unwind = FORMULA(
    PRODUCT(OVER_ZZZ, PLAIN(PMNS_RUNNING), PLAIN(PMNS_EARLIER)),
    PRODUCT(PMNS_RUNNING, PLAIN(PMNS_RUNNING), PLAIN(CZZZ)),
    PRODUCT(OVER_Z, PLAIN(OVER_ZZZ), PLAIN(CZZ)),
    PRODUCT(PMNS_ENTRY_Y, PLAIN(OVER_ZZZ), PLAIN(CY)),
    PRODUCT(OVER_ZZ, PLAIN(OVER_Z), PLAIN(OVER_Z)),
    PRODUCT(PMNS_ENTRY_X, PLAIN(OVER_ZZ), PLAIN(CX)));

/* The complete formulas again, with a = 0 and 3b = 21 as multipliers.  Y is left as two products,
 * so that a doubling fills two steps exactly and an addition three. */
enum { SX = FIRST_OF(PMNS_SPLIT_TOTAL), SY1, SZ, SY2 };
enum { MX = FIRST_OF(PMNS_MULTIPLE), MY, MZ, BETA_MX };

const pmns_formula pmns_formula_split_clear = FORMULA(
    LINEAR(PMNS_SPLIT_TOTAL, JUST(NOTHING, PLUS(ONE), NOTHING, NOTHING)));

const pmns_formula pmns_formula_split_keep = FORMULA(
    PRODUCT(PMNS_MULTIPLE,
        SUM(TERM(PLUS(SX), PLUS(SY1), PLUS(SZ), PLUS(SX)),
            TERM(NOTHING,  PLUS(SY2), NOTHING,  NOTHING)),
        JUST(PLUS(ONE), PLUS(ONE), PLUS(ONE), PLUS(BETA))));

const pmns_formula pmns_formula_split_pick = FORMULA(
    LINEAR(PMNS_OTHER,
        SUM(TERM(IF_CLEAR(MX),    SIGNED(MY), PLUS(MZ), NOTHING),
            TERM(IF_SET(BETA_MX), NOTHING,    NOTHING,  NOTHING))));

/* XY = SUMS - XX - YY */
enum { SUMS = X1_Y2 };
enum { PART_X = FIRST_OF(PMNS_CROSS), PART_Z = A_ZZ };

const pmns_formula pmns_formula_split_add = FORMULA(
    /* XX, YY, ZZ, (X1 + Y1)(X2 + Y2) */
    PRODUCT(T0,
        SUM(ALL(PLUS(PMNS_SPLIT_TOTAL)),
            TERM(NOTHING,  PLUS(SY2), NOTHING,  PLUS(SY1)),
            TERM(NOTHING,  NOTHING,   NOTHING,  PLUS(SX))),
        SUM(TERM(PLUS(X2), PLUS(Y2),  PLUS(Z2), PLUS(X2)),
            TERM(NOTHING,  NOTHING,   NOTHING,  PLUS(Y2)))),
    /* XY (YY - 21 ZZ), YZ, XZ, 3 XY XX */
    PRODUCT_PLUS(PMNS_CROSS,
        SUM(TERM(NOTHING,        PLUS(SY1), PLUS(SZ),  NOTHING),
            TERM(NOTHING,        PLUS(SY2), PLUS(SX),  NOTHING),
            TERM(NOTHING,        PLUS(SZ),  NOTHING,   NOTHING),
            TERM(PLUS(SUMS),     NOTHING,   NOTHING,   PLUS(SUMS)),
            TERM(MINUS(XX),      NOTHING,   NOTHING,   MINUS(XX)),
            TERM(MINUS(YY),      NOTHING,   NOTHING,   MINUS(YY))),
        SUM(TERM(NOTHING,        PLUS(Y2),  PLUS(Z2),  NOTHING),
            TERM(NOTHING,        PLUS(Z2),  PLUS(X2),  NOTHING),
            TERM(PLUS(YY),       NOTHING,   NOTHING,   TIMES(3, XX)),
            TERM(TIMES(-21, ZZ), NOTHING,   NOTHING,   NOTHING)),
        SUM(TERM(NOTHING,        MINUS(YY), MINUS(ZZ), NOTHING),
            TERM(NOTHING,        MINUS(ZZ), MINUS(XX), NOTHING))),
    /* PART_X - 21 YZ XZ, (YY + 21 ZZ)(YY - 21 ZZ), PART_Z + YZ (YY + 21 ZZ), 63 XX XZ */
    PRODUCT_PLUS(PMNS_SPLIT_TOTAL,
        SUM(TERM(TIMES(-21, YZ), NOTHING,        NOTHING,       NOTHING),
            TERM(NOTHING,        PLUS(YY),       PLUS(YY),      TIMES(63, XX)),
            TERM(NOTHING,        TIMES(21, ZZ),  TIMES(21, ZZ), NOTHING)),
        SUM(TERM(PLUS(XZ),       NOTHING,        PLUS(YZ),      PLUS(XZ)),
            TERM(NOTHING,        PLUS(YY),       NOTHING,       NOTHING),
            TERM(NOTHING,        TIMES(-21, ZZ), NOTHING,       NOTHING)),
        JUST(PLUS(PART_X), NOTHING, PLUS(PART_Z), NOTHING)));

enum { X_Y = FIRST_OF(T0), Y_Y, B_Z_Z, Y_Z };

const pmns_formula pmns_formula_split_double = FORMULA(
    /* X Y, Y^2, 21 Z^2, Y Z */
    PRODUCT(T0,
        SUM(TERM(PLUS(SX),  PLUS(SY1), PLUS(SZ),      PLUS(SZ)),
            TERM(NOTHING,   PLUS(SY2), NOTHING,       NOTHING)),
        SUM(TERM(PLUS(SY1), PLUS(SY1), TIMES(21, SZ), PLUS(SY1)),
            TERM(PLUS(SY2), PLUS(SY2), NOTHING,       PLUS(SY2)))),
    /* With B = 21 Z^2: 2 X Y (Y^2 - 3B), (Y^2 + B)(Y^2 - 3B), 8 Y Z Y^2, 8 B Y^2 */
    PRODUCT(PMNS_SPLIT_TOTAL,
        SUM(TERM(TIMES(2, X_Y),    PLUS(Y_Y),        TIMES(8, Y_Z), TIMES(8, B_Z_Z)),
            TERM(NOTHING,          PLUS(B_Z_Z),      NOTHING,       NOTHING)),
        SUM(SPREAD(Y_Y),
            TERM(TIMES(-3, B_Z_Z), TIMES(-3, B_Z_Z), NOTHING,       NOTHING))));

/* clang-format on */

const pmns_formula *const pmns_common_formulas[] = {
    &pmns_formula_add,
    &pmns_formula_negate_base,
    &pmns_formula_ladder_start,
    &pmns_formula_ladder_step,
    &pmns_formula_ladder_finish,
    &pmns_formula_ladder_bypass,
    &pmns_formula_comb_start,
    &pmns_formula_comb_add,
    &pmns_formula_comb_double,
    &pmns_formula_comb_join,
    &pmns_formula_comb_wind,
    &pmns_formula_comb_unwind,
    NULL,
};

const pmns_formula *const pmns_split_formulas[] = {
    &pmns_formula_split_clear, &pmns_formula_split_keep,   &pmns_formula_split_pick,
    &pmns_formula_split_add,   &pmns_formula_split_double, NULL,
};
