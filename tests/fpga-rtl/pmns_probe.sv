// Watches each multiplier, and tells the test bench when the first block of a product's operands
// comes out of memory, and when the array gives a result's last blocks.
module pmns_probe (
    input logic                                 clk,
    input logic                                 stop,
    input logic                                 start,
    input logic                                 emitted,
    input logic [pmns_control::BLOCK_INDEX-1:0] result_index,
    input logic [pmns_control::BLOCK_INDEX-1:0] last
);
  import "DPI-C" function void product_enters();
  import "DPI-C" function void product_leaves();

  logic addressed, fetched;
  always_ff @(posedge clk) begin
    {fetched, addressed} <= {addressed, start};
    if (!stop && fetched) product_enters();
    if (!stop && emitted && result_index + 1'b1 == last) product_leaves();
  end
endmodule

bind pmns_multiplier pmns_probe probe (.*);
