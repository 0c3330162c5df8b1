// One turn of FIOS's outer loop, on N elements.  The row hands its control words and right-hand
// factors to the next one 3N + 4 cycles late, which is when its own sums are ready for that row.
module pmns_row #(
    parameter int N = 5
) (
    input  logic                                   clk,
    input  logic                                   reset,
    input  logic                                   enable,
    input  logic [         pmns_control::BITS-1:0] control,
    input  logic [N*pmns_control::SCALED_WORD-1:0] right,
    input  logic [N*pmns_control::SIGNED_WORD-1:0] left,
    input  logic [        N*pmns_control::SUM-1:0] sums_above,
    output logic [         pmns_control::BITS-1:0] control_below,
    output logic [N*pmns_control::SCALED_WORD-1:0] right_below,
    output logic [N*pmns_control::SIGNED_WORD-1:0] left_below,
    output logic [        N*pmns_control::SUM-1:0] sums
);
  localparam int WORD = pmns_control::WORD;
  localparam int SIGNED_WORD = pmns_control::SIGNED_WORD;
  localparam int SCALED_WORD = pmns_control::SCALED_WORD;
  localparam int SUM = pmns_control::SUM;
  localparam int DEPTH = 3 * N + 3;
  localparam int POSITION = $clog2(DEPTH);

  logic [POSITION-1:0] position;
  wire [SIGNED_WORD-1:0] factors[N];
  wire [SUM-1:0] sum[N];

  always_ff @(posedge clk) begin
    if (enable) begin
      position   <= position == POSITION'(DEPTH - 1) ? '0 : position + 1'b1;
      left_below <= left;
    end
    if (reset) position <= '0;
  end

  pmns_delay #(
      .WIDTH(pmns_control::BITS),
      .DEPTH(DEPTH)
  ) control_delay (
      .clk,
      .enable,
      .position,
      .in (control),
      .out(control_below)
  );

  for (genvar k = 0; k < N; k++) begin : column
    // The relaxed schedule starts element k on coefficient k/2 modulo N of both factors.
    localparam int HALF = k * (N + 1) / 2 % N;

    pmns_element element (
        .clk,
        .enable,
        .control(control[pmns_control::EMIT-1:0]),
        .right(right[k*SCALED_WORD+:SCALED_WORD]),
        .new_left(left[HALF*SIGNED_WORD+:SIGNED_WORD]),
        .new_low(sum[HALF][WORD-1:0]),
        .neighbours_factor(factors[(k+N-1)%N]),
        .sum_above(sums_above[k*SUM+:SUM]),
        .factor(factors[k]),
        .sum(sum[k])
    );
    assign sums[k*SUM+:SUM] = sum[k];

    pmns_delay #(
        .WIDTH(SCALED_WORD),
        .DEPTH(DEPTH)
    ) right_delay (
        .clk,
        .enable,
        .position,
        .in (right[k*SCALED_WORD+:SCALED_WORD]),
        .out(right_below[k*SCALED_WORD+:SCALED_WORD])
    );
  end
endmodule
