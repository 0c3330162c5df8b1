// One of XDMA's user interrupts.  XDMA can lose a request that falls before it is acknowledged and
// served, so the request stays until then.  It rises again for any core that is still calling.
module pmns_interrupt #(
    parameter int CORES = 1
) (
    input  logic             clk,
    input  logic             reset,
    input  logic [CORES-1:0] calling,
    input  logic             acknowledge,
    output logic             request
);
  logic [CORES-1:0] was_calling;
  logic acknowledged, served;

  always_ff @(posedge clk) begin
    was_calling <= calling;
    request <= !reset && (request ? !(acknowledged && served) : calling != 0);
    acknowledged <= request && (acknowledged || acknowledge);
    served <= request && (served || (was_calling & ~calling) != 0);
  end
endmodule
