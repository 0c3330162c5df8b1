// A core's registers: who owns it, what state it is in, and how long it has waited.
module pmns_lease #(
    parameter int TIMEOUT_CYCLES = 250_000_000
) (
    input logic clk,
    input logic reset,

    input  logic        write,
    input  logic [ 5:0] write_offset,
    input  logic [31:0] write_data,
    input  logic        read,
    input  logic [ 5:0] read_offset,
    output logic [31:0] read_data,     // a cycle later, or zero

    input logic job_valid,
    input logic finished,
    input logic swept,

    output logic [31:0] tag,
    output logic [31:0] key,
    output logic        loading,
    output logic        running,
    output logic        scrubbing,  // everything goes but the results
    output logic        erasing,    // everything goes
    output logic        done,
    output logic        calling,    // the owner should look
    output logic        working
);
  localparam logic [2:0] FREE = 3'(pmns_registers::STATE_FREE);
  localparam logic [2:0] CLAIMED = 3'(pmns_registers::STATE_CLAIMED);
  localparam logic [2:0] RUNNING = 3'(pmns_registers::STATE_RUNNING);
  localparam logic [2:0] DONE = 3'(pmns_registers::STATE_DONE);
  localparam logic [2:0] REFUSED = 3'(pmns_registers::STATE_REFUSED);
  localparam logic [2:0] ERASING = 3'(pmns_registers::STATE_ERASING);

  logic [2:0] state;
  logic sweeping, refusing;
  logic [30:0] age, cycles;

  assign loading = state == CLAIMED && key != 0;
  assign running = state == RUNNING && !sweeping;
  assign scrubbing = sweeping && !erasing;
  assign erasing = sweeping && (state == ERASING || refusing);
  assign done = state == DONE;
  assign working = state == RUNNING || state == ERASING;
  assign calling = done || state == REFUSED;

  wire writes = write && write_data != '0 && write_data != '1;
  wire claims = writes && write_offset == 6'(pmns_registers::CORE_OWNER) && state == FREE;
  wire keys = writes && write_offset == 6'(pmns_registers::CORE_KEY) && state == CLAIMED
      && key == 0;
  wire starts = writes && write_offset == 6'(pmns_registers::CORE_START) && state == CLAIMED
      && write_data == key;
  wire releases = writes && write_offset == 6'(pmns_registers::CORE_RELEASE)
      && (write_data == key || write_data == tag);
  wire expires = (state == CLAIMED || calling) && age == 31'(TIMEOUT_CYCLES - 1);

  always_ff @(posedge clk) begin
    age <= state == FREE ? '0 : age + 1'b1;
    if (keys) key <= write_data;

    // The sweep pauses for a cycle here, so that one which was sparing results starts again.
    if (reset || releases || expires) begin
      state <= ERASING;
      {tag, key, sweeping, refusing} <= '0;
    end else if (claims) begin
      state <= CLAIMED;
      tag   <= write_data;
    end else if (starts) begin
      state <= RUNNING;
      {sweeping, refusing} <= {2{!job_valid}};
      age <= '0;
    end else if (sweeping && swept) begin
      state <= state == ERASING ? FREE : refusing ? REFUSED : DONE;
      sweeping <= 0;
      age <= '0;
      if (state == RUNNING) cycles <= age + 1'b1;
    end else if (state == ERASING || (running && finished)) sweeping <= 1;
    if (reset) cycles <= '0;

    read_data <= '0;
    if (read)
      case (read_offset)
        6'(pmns_registers::CORE_STATE): read_data <= 32'(state);
        6'(pmns_registers::CORE_OWNER): read_data <= tag;
        6'(pmns_registers::CORE_CYCLES): read_data <= 32'(cycles);
        default: ;
      endcase
  end
endmodule
