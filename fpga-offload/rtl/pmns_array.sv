// The S x N systolic array, of which rows 0 to `last` work.  Everything enters at row 0, and the
// result leaves from row `last`.  Zeros and the idle control word erase each row as they pass.
module pmns_array #(
    parameter int N = 5,
    parameter int S = 26
) (
    input  logic                                   clk,
    input  logic                                   reset,
    input  logic                                   enable,
    input  logic [  pmns_control::BLOCK_INDEX-1:0] last,
    input  logic [         pmns_control::BITS-1:0] control,
    input  logic [N*pmns_control::SCALED_WORD-1:0] right,
    input  logic [N*pmns_control::SIGNED_WORD-1:0] left,
    output logic                                   emitted,
    output logic [       N*pmns_control::WORD-1:0] block,    // of the result
    output logic [       N*pmns_control::WORD-1:0] carries   // out of that block
);
  localparam int WORD = pmns_control::WORD;
  localparam int SUM = pmns_control::SUM;
  localparam int BLOCK_INDEX = pmns_control::BLOCK_INDEX;
  localparam int GROUPS = (S + 3) / 4;

  wire [pmns_control::BITS-1:0] controls[S+1];
  wire [N*pmns_control::SCALED_WORD-1:0] rights[S+1];
  wire [N*pmns_control::SIGNED_WORD-1:0] lefts[S+1];
  wire [N*SUM-1:0] sums[S+1];
  wire [S-1:0] emits;

  assign controls[0] = control;
  assign rights[0] = right;
  assign lefts[0] = left;
  assign sums[0] = '0;

  for (genvar i = 0; i < S; i++) begin : rows
    logic enabled;
    always_ff @(posedge clk) enabled <= enable && (i == 0 || last > BLOCK_INDEX'(i - 1));
    assign emits[i] = controls[i][pmns_control::EMIT];

    pmns_row #(
        .N(N)
    ) row (
        .clk,
        .reset,
        .enable(enabled),
        .control(controls[i]),
        .right(rights[i]),
        .left(lefts[i]),
        .sums_above(sums[i]),
        .control_below(controls[i+1]),
        .right_below(rights[i+1]),
        .left_below(lefts[i+1]),
        .sums(sums[i+1])
    );
  end

  // Row `last` is chosen in two cycles: among each four neighbours, and then among the groups.
  for (genvar k = 0; k < N; k++) begin : column
    wire  [2*WORD-1:0] offers [GROUPS];
    logic [2*WORD-1:0] chosen;
    assign {carries[k*WORD+:WORD], block[k*WORD+:WORD]} = chosen;

    for (genvar g = 0; g < GROUPS; g++) begin : group
      localparam int END = 4 * g + 4 < S ? 4 * g + 4 : S;
      logic [2*WORD-1:0] offer;
      assign offers[g] = offer;
      always_ff @(posedge clk)
        if (enable)
          for (int i = 4 * g; i < END; i++)
            if (i == 4 * g || last[1:0] == 2'(i)) offer <= sums[i+1][k*SUM+:2*WORD];
    end

    always_ff @(posedge clk)
      if (enable)
        for (int j = 0; j < GROUPS; j++)
          if (j == 0 || last[BLOCK_INDEX-1:2] == (BLOCK_INDEX - 2)'(j)) chosen <= offers[j];
  end

  // A step's sum takes two cycles, and choosing it two more.
  logic [2:0] emitting;
  always_ff @(posedge clk)
    if (enable)
      {emitted, emitting} <= {emitting, emits[last[$clog2(S)-1:0]]};
endmodule
