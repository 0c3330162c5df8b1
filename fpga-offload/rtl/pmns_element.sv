// A processing element: it sums one coefficient of a row's products.  It holds one stage of two
// rings, in which the words of A_i and of Q_i pass to the next element at each use.
module pmns_element (
    input  logic                                 clk,
    input  logic                                 enable,
    input  logic [       pmns_control::EMIT-1:0] control,
    input  logic [pmns_control::SCALED_WORD-1:0] right,
    input  logic [pmns_control::SIGNED_WORD-1:0] new_left,
    input  logic [       pmns_control::WORD-1:0] new_low,
    input  logic [pmns_control::SIGNED_WORD-1:0] neighbours_factor,
    input  logic [        pmns_control::SUM-1:0] sum_above,
    output logic [pmns_control::SIGNED_WORD-1:0] factor,
    output logic [        pmns_control::SUM-1:0] sum
);
  localparam int WORD = pmns_control::WORD;
  localparam int SUM = pmns_control::SUM;

  logic [WORD:0] left;
  logic [WORD-1:0] low;
  logic [SUM-1:0] aside;

  wire [1:0] which_factor = control[pmns_control::FACTOR+:2];
  wire [1:0] which_addend = control[pmns_control::ADDEND+:2];

  assign factor = which_factor == pmns_control::FACTOR_LOW ? {1'b0, low}
      : which_factor == pmns_control::FACTOR_LEFT ? left
      : which_factor == pmns_control::FACTOR_NEW_LOW ? {1'b0, new_low} : new_left;

  wire [SUM-1:0] addend = which_addend == pmns_control::ADDEND_SUM ? sum
      : which_addend == pmns_control::ADDEND_ASIDE ? aside
      : which_addend == pmns_control::ADDEND_WORD_ABOVE ? SUM'(sum_above[WORD-1:0]) : sum_above;

  // A new left factor enters both rings, so that the zeros which an idle row takes erase both.
  always_ff @(posedge clk)
    if (enable) begin
      if (which_factor == pmns_control::FACTOR_NEW_LEFT
          || which_factor == pmns_control::FACTOR_LEFT)
        left <= neighbours_factor;
      if (which_factor != pmns_control::FACTOR_LEFT) low <= neighbours_factor[WORD-1:0];
      if (control[pmns_control::SET_ASIDE]) aside <= sum;
    end

  pmns_dsp dsp (
      .clk,
      .enable,
      .a({right[pmns_control::SCALED_WORD-1], right}),
      .b(factor),
      .c(addend),
      .load_c(control[pmns_control::LOAD_ADDEND]),
      .add_c(control[pmns_control::ADD]),
      .feedback(control[pmns_control::FEEDBACK+:2]),
      .p(sum)
  );
endmodule
