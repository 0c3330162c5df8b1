// A core's memories.  The left one has the left operands, which results replace, and is all that
// the host can read.  The right one has the right operands or the window table, M and M'.
module pmns_store #(
    parameter int N = 5,
    parameter int S = 26
) (
    input logic                                 clk,
    input logic [pmns_control::BLOCK_INDEX-1:0] last,

    // A sweep zeroes everything but the first `spared` results.
    input  logic       sweep,
    input  logic [4:0] spared,
    output logic       swept,

    input  logic                                 host_write,
    input  logic [                          5:0] write_element,
    input  logic                                 write_lane,
    input  logic [pmns_control::BLOCK_INDEX-1:0] write_index,
    input  logic [     N*pmns_control::WORD-1:0] write_block,
    input  logic [                         79:0] write_digits,
    input  logic                                 host_read,
    input  logic [                          5:0] read_element,
    input  logic                                 read_lane,
    input  logic [pmns_control::BLOCK_INDEX-1:0] read_index,
    output logic                                 found,          // left_block is an unread result

    input  logic [                          3:0] left_slot,
    input  logic                                 left_lane,
    input  logic [pmns_control::BLOCK_INDEX-1:0] left_index,
    output logic [     N*pmns_control::WORD-1:0] left_block,

    input  logic [                          1:0] right_source,
    input  logic [                          5:0] right_slot,
    input  logic                                 right_lane,
    input  logic [pmns_control::BLOCK_INDEX-1:0] right_index,
    output logic [     N*pmns_control::WORD-1:0] right_block,

    input logic                                 result_valid,
    input logic [                          3:0] result_left_slot,
    input logic [                          5:0] result_right_slot,
    input logic                                 result_lane,
    input logic [pmns_control::BLOCK_INDEX-1:0] result_index,
    input logic [     N*pmns_control::WORD-1:0] result_block,

    input  logic [9:0] digit_index,
    input  logic       digit_lane,
    output logic [4:0] digit         // two cycles later
);
  localparam int BLOCK = N * pmns_control::WORD;
  localparam int BLOCK_INDEX = pmns_control::BLOCK_INDEX;
  localparam int INDEX = $clog2(S);
  localparam int DIGIT = pmns_registers::DIGIT_BITS;

  // An address is a slot, a lane and an index.
  localparam int LEFT_ADDRESS = 4 + 1 + INDEX;
  localparam int RIGHT_ADDRESS = 6 + 1 + INDEX;
  localparam logic [5:0] MODULUS_SLOT = pmns_control::POWER_SLOT + 1;
  localparam logic [5:0] INVERSE_SLOT = pmns_control::POWER_SLOT + 2;
  localparam int RIGHT_DEPTH = (32'(INVERSE_SLOT) + 1) << (1 + INDEX);

  function automatic logic in_rows(input logic [BLOCK_INDEX-1:0] index);
    in_rows = 32'(index) < S;
  endfunction

  wire unused = &{left_index, right_index, result_index};  // their high bits, for a small S

  // A sweep takes 70 S cycles or more, which also lets the array erase itself.
  logic [RIGHT_ADDRESS-1:0] broom;
  assign swept = broom == RIGHT_ADDRESS'(RIGHT_DEPTH - 1);
  always_ff @(posedge clk) broom <= sweep && !swept ? broom + 1'b1 : '0;
  wire sparing = {1'b0, broom[INDEX+1+:4]} < spared && BLOCK_INDEX'(broom[INDEX-1:0]) <= last;

  wire [5:0] operand = write_element - 6'(pmns_registers::ELEMENT_OPERANDS);
  wire is_operand = operand < 6'(2 * pmns_registers::MAX_BATCH) && in_rows(write_index);
  wire is_modulus = write_element == 6'(pmns_registers::ELEMENT_MODULUS) && in_rows(write_index);
  wire is_inverse = write_element == 6'(pmns_registers::ELEMENT_HEADER)
      && write_index == BLOCK_INDEX'(pmns_registers::HEADER_INVERSE);
  wire is_exponent = write_element == 6'(pmns_registers::ELEMENT_EXPONENT);

  wire [5:0] result = read_element - 6'(pmns_registers::ELEMENT_RESULTS);
  wire take = host_read && result < 6'(pmns_registers::MAX_BATCH) && in_rows(read_index);

  // Beside each left block is a bit that only the multiplier sets.  A read erases both.
  logic taken, is_result;
  logic [LEFT_ADDRESS-1:0] taken_address;
  wire [LEFT_ADDRESS-1:0] left_address = take ? {result[3:0], read_lane, read_index[INDEX-1:0]}
      : {left_slot, left_lane, INDEX'(left_index)};
  always_ff @(posedge clk) {taken, taken_address} <= {take, left_address};
  assign found = taken && is_result;

  wire [BLOCK-1:0] incoming = result_valid ? result_block : host_write ? write_block : '0;

  pmns_ram #(
      .WIDTH(BLOCK + 1),
      .DEPTH(1 << LEFT_ADDRESS)
  ) left (
      .clk,
      .write(sweep ? !sparing : result_valid || taken || (host_write && is_operand && !operand[0])),
      .write_address(sweep ? broom[LEFT_ADDRESS-1:0]
          : result_valid ? {result_left_slot, result_lane, INDEX'(result_index)}
          : taken ? taken_address : {operand[4:1], write_lane, write_index[INDEX-1:0]}),
      .write_data({result_valid, incoming}),
      .read_address(left_address),
      .read_data({is_result, left_block})
  );

  wire [5:0] source_slot = right_source == pmns_control::RIGHT_MODULUS ? MODULUS_SLOT
      : right_source == pmns_control::RIGHT_INVERSE ? INVERSE_SLOT : right_slot;

  pmns_ram #(
      .WIDTH(BLOCK),
      .DEPTH(RIGHT_DEPTH)
  ) right (
      .clk,
      .write(sweep || result_valid
          || (host_write && (is_modulus || is_inverse || (is_operand && operand[0])))),
      .write_address(sweep ? broom
          : result_valid ? {result_right_slot, result_lane, INDEX'(result_index)}
          : is_inverse ? {INVERSE_SLOT, write_lane, INDEX'(0)}
          : {is_modulus ? MODULUS_SLOT : 6'(operand[4:1]), write_lane, write_index[INDEX-1:0]}),
      .write_data(incoming),
      .read_address({source_slot, right_lane, INDEX'(right_index)}),
      .read_data(right_block)
  );

  logic [pmns_registers::BLOCK_DIGITS*DIGIT-1:0] digits;
  pmns_ram #(
      .WIDTH(pmns_registers::BLOCK_DIGITS * DIGIT),
      .DEPTH(pmns_registers::LANES * pmns_registers::ELEMENT_BLOCKS)
  ) exponent (
      .clk,
      .write(sweep || (host_write && is_exponent)),
      .write_address(sweep ? broom[BLOCK_INDEX:0] : {write_index, write_lane}),
      .write_data(host_write ? write_digits : '0),
      .read_address({digit_index[9:4], digit_lane}),
      .read_data(digits)
  );

  always_ff @(posedge clk)
    for (int i = 0; i < pmns_registers::BLOCK_DIGITS; i++)
      if (digit_index[3:0] == 4'(i)) digit <= digits[i*DIGIT+:DIGIT];
endmodule
