// An AXI4 subordinate that turns bursts into single blocks.  Only an aligned, incrementing burst of
// whole blocks has any effect.  Any other is answered all the same, with zeros and OKAY: an error
// would stop the DMA engine that other processes share.
module pmns_memory_port #(
    parameter int READ_LATENCY = 3
) (
    input logic clk,
    input logic reset,

    input  logic [  3:0] s_axi_awid,
    input  logic [ 63:0] s_axi_awaddr,
    input  logic [  2:0] s_axi_awsize,
    input  logic [  1:0] s_axi_awburst,
    input  logic         s_axi_awvalid,
    output logic         s_axi_awready,
    input  logic [255:0] s_axi_wdata,
    input  logic [ 31:0] s_axi_wstrb,
    input  logic         s_axi_wlast,
    input  logic         s_axi_wvalid,
    output logic         s_axi_wready,
    output logic [  3:0] s_axi_bid,
    output logic [  1:0] s_axi_bresp,
    output logic         s_axi_bvalid,
    input  logic         s_axi_bready,
    input  logic [  3:0] s_axi_arid,
    input  logic [ 63:0] s_axi_araddr,
    input  logic [  7:0] s_axi_arlen,
    input  logic [  2:0] s_axi_arsize,
    input  logic [  1:0] s_axi_arburst,
    input  logic         s_axi_arvalid,
    output logic         s_axi_arready,
    output logic [  3:0] s_axi_rid,
    output logic [255:0] s_axi_rdata,
    output logic [  1:0] s_axi_rresp,
    output logic         s_axi_rlast,
    output logic         s_axi_rvalid,
    input  logic         s_axi_rready,

    // An address counts blocks: 6 bits of core, and 13 within it.
    output logic         block_write,
    output logic [ 18:0] block_write_address,
    output logic [255:0] block_write_data,
    output logic         block_read,
    output logic [ 18:0] block_read_address,
    input  logic [255:0] block_read_data
);
  localparam int SIZE = $clog2(pmns_registers::BLOCK_BYTES);
  localparam int ADDRESS = $clog2(
      pmns_registers::MAX_CORES * pmns_registers::CORE_ELEMENTS * pmns_registers::LANES
      * pmns_registers::ELEMENT_BLOCKS
  );
  localparam logic [1:0] INCREMENTING = 2'b01, OKAY = 2'b00;

  function automatic logic is_whole(input logic [63:0] address, input logic [2:0] size,
                                    input logic [1:0] burst);
    is_whole = address >> (SIZE + ADDRESS) == 0 && address[SIZE-1:0] == 0 && size == 3'(SIZE)
        && burst == INCREMENTING;
  endfunction

  assign s_axi_bresp = OKAY;
  assign s_axi_rresp = OKAY;

  logic write_whole;
  logic [ADDRESS-1:0] next_write;
  assign s_axi_awready = !s_axi_wready && !s_axi_bvalid;

  always_ff @(posedge clk) begin
    block_write <= 0;
    block_write_data <= '0;  // so that no input lingers
    if (s_axi_awvalid && s_axi_awready) begin
      s_axi_wready <= 1;
      s_axi_bid <= s_axi_awid;
      write_whole <= is_whole(s_axi_awaddr, s_axi_awsize, s_axi_awburst);
      next_write <= s_axi_awaddr[SIZE+:ADDRESS];
    end
    if (s_axi_wvalid && s_axi_wready) begin
      block_write <= write_whole && &s_axi_wstrb;
      block_write_address <= next_write;
      block_write_data <= s_axi_wdata;
      next_write <= next_write + 1'b1;
      if (s_axi_wlast) {s_axi_wready, s_axi_bvalid} <= 2'b01;
    end
    if (s_axi_bvalid && s_axi_bready) s_axi_bvalid <= 0;
    if (reset) {s_axi_wready, s_axi_bvalid, block_write} <= '0;
  end

  // A read erases its block, so none is fetched before the one before it has been accepted.
  logic reading, read_whole;
  logic [7:0] beats_left;
  logic [READ_LATENCY:0] fetching;
  assign s_axi_arready = !reading;
  assign s_axi_rlast = beats_left == 0;
  assign block_read = fetching[0] && read_whole;

  always_ff @(posedge clk) begin
    fetching <= fetching << 1;
    if (s_axi_arvalid && s_axi_arready) begin
      {reading, fetching[0]} <= '1;
      s_axi_rid <= s_axi_arid;
      read_whole <= is_whole(s_axi_araddr, s_axi_arsize, s_axi_arburst);
      block_read_address <= s_axi_araddr[SIZE+:ADDRESS];
      beats_left <= s_axi_arlen;
    end
    if (fetching[READ_LATENCY]) begin
      s_axi_rvalid <= 1;
      s_axi_rdata  <= block_read_data;
    end
    if (s_axi_rvalid && s_axi_rready) begin
      s_axi_rvalid <= 0;
      s_axi_rdata <= '0;
      {reading, fetching[0]} <= {2{!s_axi_rlast}};
      block_read_address <= block_read_address + 1'b1;
      beats_left <= beats_left - 1'b1;
    end
    if (reset) begin
      {reading, fetching, s_axi_rvalid} <= '0;
      s_axi_rdata <= '0;
    end
  end
endmodule
