// The array with its schedule and feeds: A B / 2^(17 (last + 1)) by Montgomery's reduction.  It
// reads blocks from memories that answer a cycle later, and gives results low block first, in the
// order of their starts.  A lane may start again once block 1 of its last result has left.
//
// To erase it, hold `stop` and `enable` high and `last` at S - 1 for (3N + 4) S + 16
// cycles.  `enable` must rise a cycle before the first start.
module pmns_multiplier #(
    parameter int N = 5,
    parameter int S = 26
) (
    input logic                                 clk,
    input logic                                 reset,
    input logic                                 enable,
    input logic                                 stop,
    input logic [pmns_control::BLOCK_INDEX-1:0] last,

    output logic                            ready,
    input  logic                            start,
    input  logic                            start_lane,
    input  logic [pmns_control::LAMBDA-1:0] start_lambda,

    output logic                                 left_lane,
    output logic [pmns_control::BLOCK_INDEX-1:0] left_index,
    input  logic [     N*pmns_control::WORD-1:0] left_block,

    output logic [                          1:0] right_source,  // of the product that started last
    output logic [pmns_control::BLOCK_INDEX-1:0] right_index,
    input  logic [     N*pmns_control::WORD-1:0] right_block,

    output logic                                 result_valid,
    output logic [pmns_control::BLOCK_INDEX-1:0] result_index,
    output logic [     N*pmns_control::WORD-1:0] result_block
);
  localparam int BLOCK = N * pmns_control::WORD;

  logic row_ready, left_ready;
  logic [$clog2(N)-1:0] step;
  logic [pmns_control::BITS-1:0] control;
  logic [N*pmns_control::SCALED_WORD-1:0] right;
  logic [N*pmns_control::SIGNED_WORD-1:0] left;
  assign ready = row_ready && left_ready;

  pmns_schedule #(
      .N(N)
  ) schedule (
      .clk,
      .reset(stop),
      .last,
      .start,
      .ready(row_ready),
      .right_source,
      .column(right_index),
      .step,
      .control
  );

  pmns_left_feed #(
      .N(N)
  ) left_feed (
      .clk,
      .reset(stop),
      .last,
      .start,
      .start_lane,
      .ready(left_ready),
      .lane (left_lane),
      .index(left_index),
      .block(left_block),
      .left
  );

  // What goes with a block waits a cycle for the memory, and its control word two more.
  logic present, top;
  logic [$clog2(N)-1:0] block_step;
  logic [pmns_control::LAMBDA-1:0] lambda, block_lambda;
  logic [pmns_control::BITS-1:0] block_control, word_control, row_control;
  always_ff @(posedge clk) begin
    {row_control, word_control, block_control} <= {word_control, block_control, control};
    present <= right_source != pmns_control::RIGHT_NONE;
    top <= right_index == last;
    block_step <= step;
    block_lambda <= lambda;
    if (stop) lambda <= '0;
    else if (start) lambda <= start_lambda;
  end

  pmns_right_feed #(
      .N(N)
  ) right_feed (
      .clk,
      .enable,
      .present,
      .top,
      .step(block_step),
      .lambda(block_lambda),
      .block(right_block),
      .factors(right)
  );

  logic emitted;
  logic [BLOCK-1:0] block, carries;
  pmns_array #(
      .N(N),
      .S(S)
  ) array (
      .clk,
      .reset,
      .enable,
      .last,
      .control(row_control),
      .right,
      .left,
      .emitted,
      .block,
      .carries
  );

  // The top block is the carries of the one before, and follows it by a cycle.
  logic [BLOCK-1:0] top_block;
  wire top_leaves = result_index == last;
  assign result_valid = !stop && (emitted || top_leaves);
  assign result_block = top_leaves ? top_block : block;

  always_ff @(posedge clk) begin
    top_block <= carries;
    if (stop || top_leaves) result_index <= '0;
    else if (emitted) result_index <= result_index + 1'b1;
  end
endmodule
