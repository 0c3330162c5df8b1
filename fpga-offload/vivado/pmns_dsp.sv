// Takes the place of rtl/pmns_dsp.sv in a bitstream, so that the adder and registers are sure to be
// the DSP's own.  NOT SIMULATED: only Yosys has read it, against its list of the primitive's ports.
module pmns_dsp (
    input  logic               clk,
    input  logic               enable,
    input  logic signed [26:0] a,
    input  logic signed [17:0] b,
    input  logic signed [47:0] c,
    input  logic               load_c,
    input  logic               add_c,
    input  logic        [ 1:0] feedback,
    output logic signed [47:0] p
);
  // The adder's four inputs: X and Y together are the product.
  localparam logic [1:0] W_ZERO = 2'b00, W_C = 2'b11;
  localparam logic [2:0] Z_ZERO = 3'b000, Z_P = 3'b010, Z_P_SHIFTED = 3'b110;
  localparam logic [3:0] XY_PRODUCT = 4'b0101;

  wire [2:0] z = feedback == pmns_control::FEEDBACK_SUM ? Z_P
      : feedback == pmns_control::FEEDBACK_CARRY ? Z_P_SHIFTED : Z_ZERO;

  DSP48E2 #(
      .AREG(1), .ACASCREG(1), .BREG(1), .BCASCREG(1), .CREG(1), .OPMODEREG(1), .PREG(1),
      .MREG(0), .ADREG(0), .DREG(0), .INMODEREG(0), .ALUMODEREG(0),
      .CARRYINREG(0), .CARRYINSELREG(1)
  ) slice (
      .CLK(clk), .A({{3{a[26]}}, a}), .B(b), .C(c), .P(p),
      .OPMODE({add_c ? W_C : W_ZERO, z, XY_PRODUCT}),
      .CEA2(enable), .CEB2(enable), .CEC(enable && load_c), .CECTRL(enable), .CEP(enable),

      .ALUMODE(4'd0), .INMODE(5'd0), .CARRYIN(1'b0), .CARRYINSEL(3'd0), .D(27'd0),
      .ACIN(30'd0), .BCIN(18'd0), .PCIN(48'd0), .CARRYCASCIN(1'b0), .MULTSIGNIN(1'b0),
      .CEA1(1'b0), .CEB1(1'b0), .CEAD(1'b0), .CED(1'b0), .CEM(1'b0),
      .CEALUMODE(1'b0), .CECARRYIN(1'b0), .CEINMODE(1'b0),
      .RSTA(1'b0), .RSTB(1'b0), .RSTC(1'b0), .RSTD(1'b0), .RSTM(1'b0), .RSTP(1'b0),
      .RSTCTRL(1'b0), .RSTALUMODE(1'b0), .RSTINMODE(1'b0), .RSTALLCARRYIN(1'b0)
  );
endmodule
