// One core: a multiplier, its memories, and the control of one job at a time.  A block's address is
// its element, lane and index.
module pmns_core #(
    parameter int N = 5,
    parameter int S = 26,
    parameter int TIMEOUT_CYCLES = 250_000_000
) (
    input logic clk,
    input logic reset,

    input  logic        register_write,
    input  logic [ 5:0] register_write_offset,
    input  logic [31:0] register_write_data,
    input  logic        register_read,
    input  logic [ 5:0] register_read_offset,
    output logic [31:0] register_read_data,     // a cycle later, or zero

    input  logic         block_write,
    input  logic [ 12:0] block_write_address,
    input  logic [255:0] block_write_data,
    input  logic         block_read,
    input  logic [ 12:0] block_read_address,
    output logic [255:0] block_read_data,      // three cycles later, or zero

    output logic calling,
    output logic working
);
  localparam int WORD = pmns_control::WORD;
  localparam int LAMBDA = pmns_control::LAMBDA;
  localparam int BLOCK_INDEX = pmns_control::BLOCK_INDEX;
  localparam int DIGIT = pmns_registers::DIGIT_BITS;
  localparam int SEAL = 32 * pmns_registers::SEAL_FIELD;

  logic [31:0] tag, key;
  logic loading, running, scrubbing, erasing, done, job_valid, finished, swept;

  pmns_lease #(
      .TIMEOUT_CYCLES(TIMEOUT_CYCLES)
  ) lease (
      .write(register_write),
      .write_offset(register_write_offset),
      .write_data(register_write_data),
      .read(register_read),
      .read_offset(register_read_offset),
      .read_data(register_read_data),
      .*
  );

  // The card's buses are long, so the core has its own registers at their ends.
  logic writing, reading, write_lane, read_lane, found;
  logic [5:0] write_element, read_element;
  logic [BLOCK_INDEX-1:0] write_index, read_index;
  logic [N*WORD-1:0] write_block, left_block;
  logic [pmns_registers::BLOCK_DIGITS*DIGIT-1:0] write_digits;
  logic [255:0] written;
  wire  [255:0] result;

  always_ff @(posedge clk) begin
    {writing, reading} <= {block_write, block_read};
    {write_element, write_lane, write_index} <= block_write_address;
    {read_element, read_lane, read_index} <= block_read_address;
    written <= block_write ? block_write_data : '0;
    block_read_data <= found ? result : '0;
  end

  assign result[SEAL+:32] = tag;
  for (genvar k = 0; k < pmns_registers::SEAL_FIELD; k++) begin : field
    if (k < N) begin : coefficient
      assign write_block[k*WORD+:WORD] = written[32*k+:WORD];
      assign result[32*k+:32] = 32'(left_block[k*WORD+:WORD]);
    end else begin : padding
      assign result[32*k+:32] = '0;
    end
  end
  for (genvar d = 0; d < pmns_registers::BLOCK_DIGITS; d++) begin : digits
    assign write_digits[d*DIGIT+:DIGIT] = written[8*d+:DIGIT];
  end
  wire unused = &written;  // the bits between those

  wire host_write = writing && loading && written[SEAL+:32] == key;
  wire host_read = reading && done;
  wire sweep = scrubbing || erasing;

  logic power;
  logic [BLOCK_INDEX-1:0] last;
  logic [9:0] last_item;
  logic [LAMBDA-1:0] lambda_0, lambda_1;

  pmns_job #(
      .S(S)
  ) job (
      .forget_job(erasing),
      .forget_lambdas(sweep),
      .write(host_write && write_element == 6'(pmns_registers::ELEMENT_HEADER)),
      .lane(write_lane),
      .index(write_index),
      .fields(written[3*32-1:0]),
      .valid(job_valid),
      .*
  );

  logic ready, start, lane, left_lane, right_lane, result_valid, result_lane;
  logic [1:0] right_source;
  logic [3:0] left_slot, result_left_slot;
  logic [5:0] right_slot, result_right_slot;
  logic [9:0] item;
  logic [DIGIT-1:0] digit;
  logic [BLOCK_INDEX-1:0] left_index, right_index, result_index;
  logic [N*WORD-1:0] right_block, result_block;

  // The job begins a cycle late, when its rows are enabled and the last of its header is in.
  logic was_running;
  always_ff @(posedge clk) was_running <= running;
  wire run = running && was_running;

  pmns_sequencer sequencer (.*);

  pmns_store #(
      .N(N),
      .S(S)
  ) store (
      .spared(erasing ? 5'd0 : power ? 5'd1 : last_item[4:0] + 1'b1),
      .digit_index(item),
      .digit_lane(lane),
      .*
  );

  pmns_multiplier #(
      .N(N),
      .S(S)
  ) multiplier (
      .enable(working),
      .stop(!run),
      .last(running ? last : BLOCK_INDEX'(S - 1)),
      .start_lane(lane),
      .start_lambda(lane ? lambda_1 : lambda_0),
      .*
  );
endmodule
