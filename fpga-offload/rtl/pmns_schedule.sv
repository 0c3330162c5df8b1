// The steps of row 0 in one product.  Every other row repeats them, later.  Each product of blocks
// takes N steps, and a sum is ready two cycles after its last step:
//
//   T = A_i B_1 | A_i B_0 + R_0 | wait | Q_i | wait | Q_i M_0 | Q_i M_1 + R_1 + T
//   and then, for j from 2:  A_i B_j + R_j | Q_i M_j
//
// R is the result of the row above.  Taking A_i B_1 first puts off the need for R_0 by N cycles.
module pmns_schedule #(
    parameter int N = 5
) (
    input  logic                                 clk,
    input  logic                                 reset,
    input  logic [pmns_control::BLOCK_INDEX-1:0] last,
    input  logic                                 start,
    output logic                                 ready,
    output logic [                          1:0] right_source,
    output logic [pmns_control::BLOCK_INDEX-1:0] column,
    output logic [                $clog2(N)-1:0] step,
    output logic [       pmns_control::BITS-1:0] control
);
  localparam int STEP = $clog2(N);
  localparam logic [2:0] IDLE = 0, AHEAD = 1, FIRST = 2, AWAIT_FIRST = 3;
  localparam logic [2:0] QUOTIENT = 4, AWAIT_QUOTIENT = 5, REDUCE = 6, MULTIPLY = 7;

  logic [2:0] phase;
  wire waiting = phase == IDLE || phase == AWAIT_FIRST || phase == AWAIT_QUOTIENT;
  wire first_step = step == 0;
  wire last_step = step == STEP'(N - 1);
  assign ready = phase == IDLE || (phase == REDUCE && last_step && column == last);

  always_ff @(posedge clk) begin
    step <= waiting || last_step ? '0 : step + 1'b1;
    if (ready) begin
      phase  <= start ? AHEAD : IDLE;
      column <= 1;
    end else if (waiting || last_step)
      case (phase)
        AHEAD: begin
          phase  <= FIRST;
          column <= 0;
        end
        FIRST: phase <= AWAIT_FIRST;
        AWAIT_FIRST: phase <= QUOTIENT;
        QUOTIENT: phase <= AWAIT_QUOTIENT;
        REDUCE: begin
          phase  <= column == 0 ? REDUCE : MULTIPLY;
          column <= column + 1'b1;
        end
        default: phase <= REDUCE;
      endcase
    if (reset) phase <= IDLE;
  end

  logic [1:0] factor, feedback, addend;
  logic load_addend, add, set_aside, emit;
  assign control = {emit, set_aside, add, load_addend, addend, feedback, factor};

  // R_j is in the sums above during step N - 3 of A_i B_j; R_1 during that step of Q_i M_0.
  // R's top two words come as one, and are added as one.
  wire word_arrives = step == STEP'(N - 3);
  wire [pmns_control::BLOCK_INDEX-1:0] arriving = phase == REDUCE ? 1 : column;

  always_comb begin
    right_source = pmns_control::RIGHT_NONE;
    factor = pmns_control::FACTOR_LOW;
    feedback = first_step ? pmns_control::FEEDBACK_NONE : pmns_control::FEEDBACK_SUM;
    addend = arriving + 1'b1 == last ? pmns_control::ADDEND_ALL_ABOVE
        : pmns_control::ADDEND_WORD_ABOVE;
    {load_addend, add, set_aside, emit} = '0;
    case (phase)
      IDLE: begin  // overwrites every register with zero
        factor = pmns_control::FACTOR_NEW_LEFT;
        feedback = pmns_control::FEEDBACK_NONE;
        addend = pmns_control::ADDEND_SUM;
        {load_addend, set_aside} = '1;
      end
      AHEAD: begin
        right_source = pmns_control::RIGHT_OPERAND;
        factor = first_step ? pmns_control::FACTOR_NEW_LEFT : pmns_control::FACTOR_LEFT;
      end
      FIRST: begin
        right_source = pmns_control::RIGHT_OPERAND;
        factor = pmns_control::FACTOR_LEFT;
        set_aside = step == 1;
        {load_addend, add} = {2{last_step}};
      end
      QUOTIENT: begin  // the first sum waits in the DSP's C register
        right_source = pmns_control::RIGHT_INVERSE;
        if (first_step) factor = pmns_control::FACTOR_NEW_LOW;
        addend = pmns_control::ADDEND_SUM;
        load_addend = first_step;
      end
      AWAIT_QUOTIENT: add = 1;
      REDUCE: begin
        right_source = pmns_control::RIGHT_MODULUS;
        feedback = pmns_control::FEEDBACK_SUM;
        emit = last_step && column != 0;
        if (column == 0) begin
          if (first_step) factor = pmns_control::FACTOR_NEW_LOW;
          load_addend = word_arrives;
        end else if (column == 1) begin
          if (first_step) feedback = pmns_control::FEEDBACK_CARRY;
          addend = pmns_control::ADDEND_ASIDE;
          load_addend = step == 1;
          add = step <= 1;
        end
      end
      MULTIPLY: begin
        right_source = pmns_control::RIGHT_OPERAND;
        factor = pmns_control::FACTOR_LEFT;
        if (first_step) feedback = pmns_control::FEEDBACK_CARRY;
        {load_addend, add} = {2{word_arrives && column != last}};
      end
      default: ;
    endcase
  end
endmodule
