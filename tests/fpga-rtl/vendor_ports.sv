// The ports that fpga-offload/vivado/ uses of AMD's modules, so that it can be linted.
// verilator lint_off DECLFILENAME
// verilator lint_off UNDRIVEN
// verilator lint_off UNUSED
module IBUFDS_GTE4 (
    input  I, IB, CEB,
    output O, ODIV2
);
endmodule

module DSP48E2 #(
    parameter int AREG = 1, ACASCREG = 1, BREG = 1, BCASCREG = 1, CREG = 1, OPMODEREG = 1, PREG = 1,
    parameter int MREG = 1, ADREG = 1, DREG = 1, INMODEREG = 1, ALUMODEREG = 1,
    parameter int CARRYINREG = 1, CARRYINSELREG = 1
) (
    input CLK, CARRYIN, CARRYCASCIN, MULTSIGNIN,
    input CEA1, CEA2, CEB1, CEB2, CEC, CED, CEAD, CEM, CEP, CECTRL, CEALUMODE, CECARRYIN, CEINMODE,
    input RSTA, RSTB, RSTC, RSTD, RSTM, RSTP, RSTCTRL, RSTALUMODE, RSTINMODE, RSTALLCARRYIN,
    input [2:0] CARRYINSEL,
    input [3:0] ALUMODE,
    input [4:0] INMODE,
    input [8:0] OPMODE,
    input [17:0] B, BCIN,
    input [26:0] D,
    input [29:0] A, ACIN,
    input [47:0] C, PCIN,
    output [47:0] P
);
endmodule

module pmns_xdma (
    input sys_clk, sys_clk_gt, sys_rst_n,
    input [7:0] pci_exp_rxp, pci_exp_rxn,
    output [7:0] pci_exp_txp, pci_exp_txn,
    input [15:0] usr_irq_req,
    output [15:0] usr_irq_ack,
    input m_axi_awready, m_axi_wready, m_axi_bvalid, m_axi_arready, m_axi_rlast, m_axi_rvalid,
        m_axil_awready, m_axil_wready, m_axil_bvalid, m_axil_arready, m_axil_rvalid,
    input [1:0] m_axi_bresp, m_axi_rresp, m_axil_bresp, m_axil_rresp,
    input [255:0] m_axi_rdata,
    input [31:0] m_axil_rdata,
    input [3:0] m_axi_bid, m_axi_rid,
    output m_axi_awvalid, m_axi_wlast, m_axi_wvalid, m_axi_bready, m_axi_arvalid, m_axi_rready,
        m_axil_awvalid, m_axil_wvalid, m_axil_bready, m_axil_arvalid, m_axil_rready,
    output [1:0] m_axi_awburst, m_axi_arburst,
    output [255:0] m_axi_wdata,
    output [2:0] m_axi_awsize, m_axi_arsize,
    output [31:0] m_axi_wstrb, m_axil_awaddr, m_axil_wdata, m_axil_araddr,
    output [3:0] m_axi_awid, m_axi_arid, m_axil_wstrb,
    output [63:0] m_axi_awaddr, m_axi_araddr,
    output [7:0] m_axi_awlen, m_axi_arlen,
    output axi_aclk, axi_aresetn
);
endmodule
