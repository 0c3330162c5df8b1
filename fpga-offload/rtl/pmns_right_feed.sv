// Turns blocks of B, M and M' into each column's factor for each step, two cycles later.
// Every row takes the same factors, so lambda is applied here, once for the whole array.
module pmns_right_feed #(
    parameter int N = 5
) (
    input  logic                                   clk,
    input  logic                                   enable,
    input  logic                                   present,  // or else the factors are zero
    input  logic                                   top,      // the block carries the signs
    input  logic [                  $clog2(N)-1:0] step,
    input  logic [       pmns_control::LAMBDA-1:0] lambda,
    input  logic [       N*pmns_control::WORD-1:0] block,
    output logic [N*pmns_control::SCALED_WORD-1:0] factors
);
  localparam int WORD = pmns_control::WORD;
  localparam int LAMBDA = pmns_control::LAMBDA;
  localparam int SCALED_WORD = pmns_control::SCALED_WORD;

  // By shifts and sums, so that synthesis spends no DSP on it.
  function automatic logic [SCALED_WORD-1:0] times(input logic [WORD:0] x,
                                                   input logic [LAMBDA-1:0] y);
    logic [SCALED_WORD-1:0] wide;
    wide  = {{(LAMBDA - 1) {x[WORD]}}, x};
    times = -((wide & {SCALED_WORD{y[LAMBDA-1]}}) << (LAMBDA - 1));
    for (int i = 0; i < LAMBDA - 1; i++) times = times + ((wide & {SCALED_WORD{y[i]}}) << i);
  endfunction

  for (genvar k = 0; k < N; k++) begin : column
    logic [WORD:0] word;
    logic [LAMBDA-1:0] scale;
    logic [SCALED_WORD-1:0] factor;
    assign factors[k*SCALED_WORD+:SCALED_WORD] = factor;

    // At step t, column k takes coefficient (k + t)/2 modulo N, and (k - t)/2 of the other factor.
    // The two indexes sum to k + N, and so call for lambda, just when this one exceeds k.
    always_ff @(posedge clk)
      if (enable) begin
        factor <= times(word, scale);
        word <= '0;
        scale <= '0;
        for (int t = 0; t < N; t++)
          if (present && step == $clog2(N)'(t)) begin
            word <= {top && block[(k+t)*(N+1)/2%N*WORD+WORD-1], block[(k+t)*(N+1)/2%N*WORD+:WORD]};
            scale <= (k + t) * (N + 1) / 2 % N > k ? lambda : 1;
          end
      end
  end
endmodule
