// The widths of the array's data, and the control word that travels down it beside them.
// Yosys lets no package use another, so pmns_card checks these against pmns_registers.
package pmns_control;
  localparam int WORD = 17;
  localparam int SIGNED_WORD = WORD + 1;
  localparam int LAMBDA = 9;
  localparam int SCALED_WORD = WORD + LAMBDA;
  localparam int SUM = 48;
  localparam int BLOCK_INDEX = 6;

  // Where each field of the control word starts.
  localparam int FACTOR = 0;
  localparam int FEEDBACK = 2;
  localparam int ADDEND = 4;
  localparam int LOAD_ADDEND = 6;
  localparam int ADD = 7;
  localparam int SET_ASIDE = 8;  // the sum is A_i B_1, which is needed later
  localparam int EMIT = 9;  // this step completes a word of the row's result
  localparam int BITS = 10;

  // The factor that stays in the row.  A new one enters its ring as it is first used.
  localparam logic [1:0] FACTOR_NEW_LEFT = 0;
  localparam logic [1:0] FACTOR_LEFT = 1;
  localparam logic [1:0] FACTOR_NEW_LOW = 2;  // the low words of the row's sums
  localparam logic [1:0] FACTOR_LOW = 3;

  localparam logic [1:0] FEEDBACK_NONE = 0;
  localparam logic [1:0] FEEDBACK_SUM = 1;
  localparam logic [1:0] FEEDBACK_CARRY = 2;

  localparam logic [1:0] ADDEND_SUM = 0;
  localparam logic [1:0] ADDEND_ASIDE = 1;
  localparam logic [1:0] ADDEND_WORD_ABOVE = 2;
  localparam logic [1:0] ADDEND_ALL_ABOVE = 3;

  // The polynomial that a block of the right-hand stream comes from.
  localparam logic [1:0] RIGHT_NONE = 0;
  localparam logic [1:0] RIGHT_OPERAND = 1;
  localparam logic [1:0] RIGHT_MODULUS = 2;
  localparam logic [1:0] RIGHT_INVERSE = 3;

  // The running power's slot among the right operands, after the window table's.
  localparam logic [5:0] POWER_SLOT = 32;
endpackage
