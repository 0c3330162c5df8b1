// A memory with one port for writing and one for reading, which answers a cycle later.
module pmns_ram #(
    parameter int WIDTH = 1,
    parameter int DEPTH = 2
) (
    input  logic                     clk,
    input  logic                     write,
    input  logic [$clog2(DEPTH)-1:0] write_address,
    input  logic [        WIDTH-1:0] write_data,
    input  logic [$clog2(DEPTH)-1:0] read_address,
    output logic [        WIDTH-1:0] read_data
);
  (* ram_style = "block" *) logic [WIDTH-1:0] cells[DEPTH];

  always_ff @(posedge clk) begin
    read_data <= cells[read_address];
    if (write) cells[write_address] <= write_data;
  end
endmodule
