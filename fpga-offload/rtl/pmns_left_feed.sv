// Reads the blocks of A.  They go down the array a row each cycle, and rows start 3N + 4 cycles
// apart, so a read every 3N + 3 cycles brings A_i to row i as it starts.  Both lanes are under way
// at once, and share the path.
module pmns_left_feed #(
    parameter int N = 5
) (
    input  logic                                   clk,
    input  logic                                   reset,
    input  logic [  pmns_control::BLOCK_INDEX-1:0] last,
    input  logic                                   start,
    input  logic                                   start_lane,
    output logic                                   ready,       // a start now collides with no read
    output logic                                   lane,
    output logic [  pmns_control::BLOCK_INDEX-1:0] index,
    input  logic [       N*pmns_control::WORD-1:0] block,       // a cycle after its index
    output logic [N*pmns_control::SIGNED_WORD-1:0] left         // two more cycles later
);
  localparam int WORD = pmns_control::WORD;
  localparam int PAUSE = 3 * N + 2;

  wire [1:0] reads, reads_next;
  wire [pmns_control::BLOCK_INDEX-1:0] indexes[2];

  for (genvar l = 0; l < 2; l++) begin : lanes
    logic active;
    logic [$clog2(PAUSE+1)-1:0] pause;
    logic [pmns_control::BLOCK_INDEX-1:0] next;
    assign reads[l] = active && pause == 0;
    assign reads_next[l] = active && pause == 1;
    assign indexes[l] = next;

    always_ff @(posedge clk)
      if (reset || (start && start_lane == l)) begin
        active <= !reset;
        pause  <= '0;
        next   <= '0;
      end else if (reads[l]) begin
        active <= next != last;
        pause  <= $bits(pause)'(PAUSE);
        next   <= next + 1'b1;
      end else if (active) pause <= pause - 1'b1;
  end

  assign ready = reads_next == 0;
  assign lane  = reads[1];
  assign index = indexes[lane];

  logic present, top;
  always_ff @(posedge clk) {present, top} <= {reads != 0, index == last};

  for (genvar k = 0; k < N; k++) begin : column
    logic [WORD:0] extended, delayed;
    assign left[k*(WORD+1)+:WORD+1] = delayed;
    always_ff @(posedge clk) begin
      delayed  <= extended;
      extended <= present ? {top && block[k*WORD+WORD-1], block[k*WORD+:WORD]} : '0;
    end
  end
endmodule
