// The top of the design: cores behind XDMA's memory-mapped, AXI-Lite and interrupt ports.
// docs/fpga-core.md describes it.
module pmns_card #(
    parameter int N = 5,
    parameter int S = 26,
    parameter int CORES = 2,
    parameter int CLOCK_KHZ = 250_000,
    parameter int TIMEOUT_CYCLES = 250_000_000
) (
    input logic aclk,
    input logic aresetn,

    input  logic [  3:0] s_axi_awid,
    input  logic [ 63:0] s_axi_awaddr,
    input  logic [  7:0] s_axi_awlen,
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

    output logic [pmns_registers::INTERRUPTS-1:0] usr_irq_req,
    input  logic [pmns_registers::INTERRUPTS-1:0] usr_irq_ack,
    output logic                                  working
);
  localparam int INTERRUPTS = pmns_registers::INTERRUPTS;
  localparam int OFFSET = $clog2(pmns_registers::CORE_STRIDE);

`ifndef __ICARUS__  // which has no errors at elaboration
  if (N < 3 || N > pmns_registers::MAX_DEGREE || N % 2 == 0) begin : bad_degree
    $error("N must be 3, 5 or 7");
  end
  if (S < pmns_registers::MIN_WORDS || S > pmns_registers::ELEMENT_BLOCKS) begin : bad_rows
    $error("S must be from 3 to 64");
  end
  if (CORES < 1 || CORES > pmns_registers::MAX_CORES) begin : bad_cores
    $error("CORES must be from 1 to 64");
  end
  if (CLOCK_KHZ < 1 || TIMEOUT_CYCLES < 1) begin : bad_times
    $error("CLOCK_KHZ and TIMEOUT_CYCLES must be positive");
  end
  if (pmns_control::WORD != pmns_registers::WORD_BITS
      || 1 << pmns_control::LAMBDA - 1 != pmns_registers::MAX_LAMBDA + 1
      || 1 << pmns_control::BLOCK_INDEX != pmns_registers::ELEMENT_BLOCKS
      || 1 << pmns_registers::DIGIT_BITS != 32'(pmns_control::POWER_SLOT)) begin : bad_widths
    $error("pmns_control disagrees with registers.h");
  end
`endif

  wire clk = aclk;
  wire reset = !aresetn;
  wire unused = &{s_axi_awlen, usr_irq_ack};  // wlast ends a burst, and a line may have no core

  logic block_write, block_read;
  logic [18:0] block_write_address, block_read_address;
  logic [255:0] block_write_data, block_read_data;
  pmns_memory_port #(.READ_LATENCY(4)) memory_port (.*);

  logic register_write, register_read;
  logic [15:0] register_write_address, register_read_address;
  logic [31:0] register_write_data, register_read_data;
  pmns_register_port register_port (.*);

  logic [30:0] clock;
  logic [31:0] card_register;
  always_ff @(posedge clk) begin
    clock <= reset ? '0 : clock + 1'b1;
    case (register_read_address)
      16'(pmns_registers::REG_MAGIC): card_register <= pmns_registers::MAGIC;
      16'(pmns_registers::REG_VERSION): card_register <= pmns_registers::VERSION;
      16'(pmns_registers::REG_DEGREE): card_register <= N;
      16'(pmns_registers::REG_ROWS): card_register <= S;
      16'(pmns_registers::REG_CORES): card_register <= CORES;
      16'(pmns_registers::REG_CLOCK_KHZ): card_register <= CLOCK_KHZ;
      16'(pmns_registers::REG_TIMEOUT): card_register <= TIMEOUT_CYCLES;
      16'(pmns_registers::REG_CLOCK): card_register <= 32'(clock);
      default: card_register <= '0;
    endcase
  end

  // A core that is not addressed answers with zeros, so the answers are merged by OR.
  wire [CORES-1:0] calling, cores_working;
  wire [CORES*32-1:0] core_registers;
  wire [CORES*256-1:0] core_blocks;
  logic [255:0] any_block;
  assign working = cores_working != 0;

  always_comb begin
    register_read_data = card_register;
    any_block = '0;
    for (int i = 0; i < CORES; i++) begin
      register_read_data = register_read_data | core_registers[i*32+:32];
      any_block = any_block | core_blocks[i*256+:256];
    end
  end
  always_ff @(posedge clk) block_read_data <= any_block;

  for (genvar c = 0; c < CORES; c++) begin : cores
    localparam logic [5:0] NUMBER = c;
    localparam logic [15:0] BASE = 16'(pmns_registers::CORE_BASE + pmns_registers::CORE_STRIDE * c);

    pmns_core #(
        .N(N),
        .S(S),
        .TIMEOUT_CYCLES(TIMEOUT_CYCLES)
    ) core (
        .clk,
        .reset,
        .register_write(register_write && register_write_address[15:OFFSET] == BASE[15:OFFSET]),
        .register_write_offset(register_write_address[OFFSET-1:0]),
        .register_write_data,
        .register_read(register_read && register_read_address[15:OFFSET] == BASE[15:OFFSET]),
        .register_read_offset(register_read_address[OFFSET-1:0]),
        .register_read_data(core_registers[c*32+:32]),
        .block_write(block_write && block_write_address[18:13] == NUMBER),
        .block_write_address(block_write_address[12:0]),
        .block_write_data,
        .block_read(block_read && block_read_address[18:13] == NUMBER),
        .block_read_address(block_read_address[12:0]),
        .block_read_data(core_blocks[c*256+:256]),
        .calling(calling[c]),
        .working(cores_working[c])
    );
  end

  for (genvar line = 0; line < INTERRUPTS; line++) begin : interrupts
    if (line < CORES) begin : used
      localparam int SHARERS = (CORES - line + INTERRUPTS - 1) / INTERRUPTS;
      wire [SHARERS-1:0] callers;
      for (genvar i = 0; i < SHARERS; i++) begin : sharers
        assign callers[i] = calling[line+i*INTERRUPTS];
      end

      pmns_interrupt #(
          .CORES(SHARERS)
      ) interrupt (
          .clk,
          .reset,
          .calling(callers),
          .acknowledge(usr_irq_ack[line]),
          .request(usr_irq_req[line])
      );
    end else begin : spare
      assign usr_irq_req[line] = 0;
    end
  end
endmodule
