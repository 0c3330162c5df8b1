// An AXI-Lite subordinate that answers every address with OKAY.  A write of less than a whole
// register has no effect.
module pmns_register_port (
    input logic clk,
    input logic reset,

    input  logic [15:0] s_axil_awaddr,
    input  logic        s_axil_awvalid,
    output logic        s_axil_awready,
    input  logic [31:0] s_axil_wdata,
    input  logic [ 3:0] s_axil_wstrb,
    input  logic        s_axil_wvalid,
    output logic        s_axil_wready,
    output logic [ 1:0] s_axil_bresp,
    output logic        s_axil_bvalid,
    input  logic        s_axil_bready,
    input  logic [15:0] s_axil_araddr,
    input  logic        s_axil_arvalid,
    output logic        s_axil_arready,
    output logic [31:0] s_axil_rdata,
    output logic [ 1:0] s_axil_rresp,
    output logic        s_axil_rvalid,
    input  logic        s_axil_rready,

    output logic        register_write,
    output logic [15:0] register_write_address,
    output logic [31:0] register_write_data,
    output logic        register_read,
    output logic [15:0] register_read_address,
    input  logic [31:0] register_read_data       // a cycle after the read
);
  localparam logic [1:0] OKAY = 2'b00;
  assign s_axil_bresp = OKAY;
  assign s_axil_rresp = OKAY;

  assign s_axil_awready = !s_axil_wready && !s_axil_bvalid;

  always_ff @(posedge clk) begin
    register_write <= 0;
    register_write_data <= '0;  // so that no key lingers
    if (s_axil_awvalid && s_axil_awready) begin
      s_axil_wready <= 1;
      register_write_address <= s_axil_awaddr;
    end
    if (s_axil_wvalid && s_axil_wready) begin
      {s_axil_wready, s_axil_bvalid} <= 2'b01;
      register_write <= &s_axil_wstrb;
      register_write_data <= s_axil_wdata;
    end
    if (s_axil_bvalid && s_axil_bready) s_axil_bvalid <= 0;
    if (reset) {s_axil_wready, s_axil_bvalid, register_write} <= '0;
  end

  logic answered;
  assign s_axil_arready = !register_read && !answered && !s_axil_rvalid;

  always_ff @(posedge clk) begin
    register_read <= s_axil_arvalid && s_axil_arready;
    answered <= register_read;
    if (s_axil_arvalid && s_axil_arready) register_read_address <= s_axil_araddr;
    if (answered) begin
      s_axil_rvalid <= 1;
      s_axil_rdata  <= register_read_data;
    end
    if (s_axil_rvalid && s_axil_rready) s_axil_rvalid <= 0;
    if (reset) {register_read, answered, s_axil_rvalid} <= '0;
  end
endmodule
