// A delay of DEPTH + 1 cycles, while `position` counts modulo DEPTH.  A circular buffer takes fewer
// LUTs than a shift register, and less time to simulate.
module pmns_delay #(
    parameter int WIDTH = 1,
    parameter int DEPTH = 2
) (
    input  logic                     clk,
    input  logic                     enable,
    input  logic [$clog2(DEPTH)-1:0] position,
    input  logic [        WIDTH-1:0] in,
    output logic [        WIDTH-1:0] out
);
  (* ram_style = "distributed" *) logic [WIDTH-1:0] buffer[DEPTH];

  always_ff @(posedge clk)
    if (enable) begin
      out <= buffer[position];
      buffer[position] <= in;
    end
endmodule
