// Takes a job's header as the host writes it, and checks its ranges.
module pmns_job #(
    parameter int S = 26
) (
    input logic                                 clk,
    input logic                                 forget_job,
    input logic                                 forget_lambdas,
    input logic                                 write,
    input logic                                 lane,
    input logic [pmns_control::BLOCK_INDEX-1:0] index,
    input logic [                     3*32-1:0] fields,

    output logic                                 valid,
    output logic                                 power,
    output logic [pmns_control::BLOCK_INDEX-1:0] last,       // s - 1
    output logic [                          9:0] last_item,  // the count, less 1
    output logic [     pmns_control::LAMBDA-1:0] lambda_0,
    output logic [     pmns_control::LAMBDA-1:0] lambda_1
);
  localparam int BLOCK_INDEX = pmns_control::BLOCK_INDEX;
  localparam int LAMBDA = pmns_control::LAMBDA;

  wire [31:0] kind = fields[32*pmns_registers::JOB_KIND+:32];
  wire [31:0] words = fields[32*pmns_registers::JOB_WORDS+:32];
  wire [31:0] count = fields[32*pmns_registers::JOB_COUNT+:32];
  wire [31:0] most = kind == pmns_registers::KIND_POWER ? pmns_registers::MAX_DIGITS
      : kind == pmns_registers::KIND_MULTIPLY ? pmns_registers::MAX_BATCH : 0;
  wire signed [31:0] lambda = fields[31:0];
  wire lambda_fits = lambda >= -pmns_registers::MAX_LAMBDA && lambda <= pmns_registers::MAX_LAMBDA;

  logic job_valid, lambda_0_valid, lambda_1_valid;
  assign valid = job_valid && lambda_0_valid && lambda_1_valid;

  always_ff @(posedge clk) begin
    if (write && !lane && index == BLOCK_INDEX'(pmns_registers::HEADER_JOB)) begin
      job_valid <= words >= pmns_registers::MIN_WORDS && words <= S && count != 0 && count <= most;
      power <= kind == pmns_registers::KIND_POWER;
      last <= BLOCK_INDEX'(words - 1);
      last_item <= 10'(count - 1);
    end
    if (write && index == BLOCK_INDEX'(pmns_registers::HEADER_LAMBDA)) begin
      if (lane) {lambda_1_valid, lambda_1} <= {lambda_fits, lambda[LAMBDA-1:0]};
      else {lambda_0_valid, lambda_0} <= {lambda_fits, lambda[LAMBDA-1:0]};
    end
    if (forget_job) {job_valid, power, last, last_item} <= '0;
    if (forget_lambdas) begin
      {lambda_0, lambda_1} <= '0;
      {lambda_0_valid, lambda_1_valid} <= '1;
    end
  end
endmodule
