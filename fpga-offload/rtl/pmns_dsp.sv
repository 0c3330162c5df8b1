// What the design uses of one DSP48E2: registers on A, B, C, OPMODE and P, and none on the product.
// Inputs of one cycle are in p two cycles later.
module pmns_dsp (
    input  logic               clk,
    input  logic               enable,
    input  logic signed [26:0] a,
    input  logic signed [17:0] b,
    input  logic signed [47:0] c,
    input  logic               load_c,
    input  logic               add_c,
    input  logic        [ 1:0] feedback,
    output logic signed [47:0] p
);
  logic signed [26:0] a_held;
  logic signed [17:0] b_held;
  logic signed [47:0] c_held;
  logic adding_c;
  logic [1:0] feeding_back;

  always_ff @(posedge clk)
    if (enable) begin
      p <= a_held * b_held + (adding_c ? c_held : 48'sd0)
          + (feeding_back == pmns_control::FEEDBACK_SUM ? p
          : feeding_back == pmns_control::FEEDBACK_CARRY ? p >>> pmns_control::WORD : 48'sd0);
      a_held <= a;
      b_held <= b;
      if (load_c) c_held <= c;
      adding_c <= add_c;
      feeding_back <= feedback;
    end
endmodule
