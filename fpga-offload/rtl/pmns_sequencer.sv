// Starts a job's products, each in lane 0 and then in lane 1, and says where their operands and
// results are.  A digit of the exponent only ever becomes an address: no timing depends on it.
module pmns_sequencer (
    input  logic       clk,
    input  logic       run,
    input  logic       power,
    input  logic [9:0] last_item,  // the last product of a batch, or the top digit
    output logic       finished,

    input  logic ready,
    output logic start,
    output logic lane,

    output logic [9:0] item,
    input  logic [4:0] digit,  // number `item` of this lane

    input  logic       left_lane,
    output logic [3:0] left_slot,
    output logic       right_lane,
    output logic [5:0] right_slot,

    input  logic                                 result_valid,
    input  logic [pmns_control::BLOCK_INDEX-1:0] result_index,
    input  logic [pmns_control::BLOCK_INDEX-1:0] last,
    output logic                                 result_lane,
    output logic [                          3:0] result_left_slot,
    output logic [                          5:0] result_right_slot
);
  localparam logic [5:0] POWER_SLOT = pmns_control::POWER_SLOT;
  localparam logic [2:0] BATCH = 0, TABLE = 1, TOP = 2, SQUARE = 3, WINDOW = 4, DRAIN = 5;

  logic [2:0] stage;
  logic [4:0] turn;  // the table's next entry, or the squares so far
  logic [1:0] awaited;

  // Block 1 is the first that a product reads, and it reads the others no faster than they are
  // written.  So a lane goes on while most of its last result is still in the array.
  assign start = run && ready && stage != DRAIN && !awaited[lane];
  assign finished = stage == DRAIN && awaited == 0 && result_valid && result_index == last;

  // A power keeps its running product in left slot 0.  Left slot 1 has the element 1.
  wire [3:0] from_left = stage == BATCH ? item[3:0] : stage == TOP ? 1 : 0;
  wire [5:0] from_right = stage == BATCH ? 6'(item[3:0]) : stage == TABLE ? 1
      : stage == SQUARE ? POWER_SLOT : 6'(digit);
  wire [9:0] destination = {power ? 4'd0 : item[3:0], stage == TABLE ? 6'(turn) : POWER_SLOT};

  logic [3:0] left_slot_0, left_slot_1;
  logic [9:0] destination_0, destination_1, current_destination;
  assign left_slot = left_lane ? left_slot_1 : left_slot_0;
  assign right_lane = !lane;
  assign {result_left_slot, result_right_slot} = result_index != 0 ? current_destination
      : result_lane ? destination_1 : destination_0;

  always_ff @(posedge clk)
    if (!run) begin
      stage <= power ? TABLE : BATCH;
      item <= power ? last_item : '0;
      turn <= 2;
      {lane, awaited, right_slot, result_lane, left_slot_0, left_slot_1} <= '0;
      {destination_0, destination_1, current_destination} <= '0;
    end else begin
      awaited <= awaited & ~(2'(result_valid && result_index == 1) << result_lane)
          | 2'(start) << lane;
      if (result_valid) begin
        current_destination <= {result_left_slot, result_right_slot};
        if (result_index == last) result_lane <= !result_lane;
      end

      if (start) begin
        lane <= !lane;
        right_slot <= from_right;
        if (lane) {left_slot_1, destination_1} <= {from_left, destination};
        else {left_slot_0, destination_0} <= {from_left, destination};
      end

      if (start && lane) begin
        turn <= turn + 1'b1;
        case (stage)
          BATCH: begin
            item <= item + 1'b1;
            if (item == last_item) stage <= DRAIN;
          end
          TABLE:  if (&turn) stage <= TOP;
          SQUARE: if (turn == 5'(pmns_registers::DIGIT_BITS - 1)) stage <= WINDOW;
          default: begin
            stage <= item == 0 ? DRAIN : SQUARE;
            item  <= item - 1'b1;
            turn  <= '0;
          end
        endcase
      end
    end
endmodule
