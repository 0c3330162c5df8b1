// The card behind XDMA on an Alveo U200, at PCIe Gen3 x8.  NOT RUN: no Vivado has read this.
module pmns_u200 #(
    parameter int N = 5,
    parameter int S = 26,
    parameter int CORES = 16
) (
    input  wire       pcie_clock_p,
    input  wire       pcie_clock_n,
    input  wire       pcie_reset_n,
    input  wire [7:0] pcie_rx_p,
    input  wire [7:0] pcie_rx_n,
    output wire [7:0] pcie_tx_p,
    output wire [7:0] pcie_tx_n,
    output wire       led
);
  wire transceiver_clock, system_clock, aclk, aresetn;
  wire [pmns_registers::INTERRUPTS-1:0] usr_irq_req, usr_irq_ack;
  wire s_axi_awvalid, s_axi_awready, s_axi_wlast, s_axi_wvalid, s_axi_wready, s_axi_bvalid,
      s_axi_bready, s_axi_arvalid, s_axi_arready, s_axi_rlast, s_axi_rvalid, s_axi_rready,
      s_axil_awvalid, s_axil_awready, s_axil_wvalid, s_axil_wready, s_axil_bvalid, s_axil_bready,
      s_axil_arvalid, s_axil_arready, s_axil_rvalid, s_axil_rready;
  wire [1:0] s_axi_awburst, s_axi_bresp, s_axi_arburst, s_axi_rresp, s_axil_bresp, s_axil_rresp;
  wire [2:0] s_axi_awsize, s_axi_arsize;
  wire [3:0] s_axi_awid, s_axi_bid, s_axi_arid, s_axi_rid, s_axil_wstrb;
  wire [7:0] s_axi_awlen, s_axi_arlen;
  wire [31:0] s_axi_wstrb, s_axil_awaddr, s_axil_wdata, s_axil_araddr, s_axil_rdata;
  wire [63:0] s_axi_awaddr, s_axi_araddr;
  wire [255:0] s_axi_wdata, s_axi_rdata;
  wire unused = &{s_axil_awaddr[31:16], s_axil_araddr[31:16]};  // the BAR has 64 KiB

  IBUFDS_GTE4 clock_buffer (
      .I(pcie_clock_p), .IB(pcie_clock_n), .CEB(1'b0), .O(transceiver_clock), .ODIV2(system_clock)
  );

  pmns_xdma xdma (
      .sys_clk(system_clock), .sys_clk_gt(transceiver_clock), .sys_rst_n(pcie_reset_n),
      .pci_exp_rxp(pcie_rx_p), .pci_exp_rxn(pcie_rx_n),
      .pci_exp_txp(pcie_tx_p), .pci_exp_txn(pcie_tx_n),

      .m_axi_awid(s_axi_awid), .m_axi_awaddr(s_axi_awaddr), .m_axi_awlen(s_axi_awlen),
      .m_axi_awsize(s_axi_awsize), .m_axi_awburst(s_axi_awburst), .m_axi_awvalid(s_axi_awvalid),
      .m_axi_awready(s_axi_awready), .m_axi_wdata(s_axi_wdata), .m_axi_wstrb(s_axi_wstrb),
      .m_axi_wlast(s_axi_wlast), .m_axi_wvalid(s_axi_wvalid), .m_axi_wready(s_axi_wready),
      .m_axi_bid(s_axi_bid), .m_axi_bresp(s_axi_bresp), .m_axi_bvalid(s_axi_bvalid),
      .m_axi_bready(s_axi_bready), .m_axi_arid(s_axi_arid), .m_axi_araddr(s_axi_araddr),
      .m_axi_arlen(s_axi_arlen), .m_axi_arsize(s_axi_arsize), .m_axi_arburst(s_axi_arburst),
      .m_axi_arvalid(s_axi_arvalid), .m_axi_arready(s_axi_arready), .m_axi_rid(s_axi_rid),
      .m_axi_rdata(s_axi_rdata), .m_axi_rresp(s_axi_rresp), .m_axi_rlast(s_axi_rlast),
      .m_axi_rvalid(s_axi_rvalid), .m_axi_rready(s_axi_rready),

      .m_axil_awaddr(s_axil_awaddr), .m_axil_awvalid(s_axil_awvalid),
      .m_axil_awready(s_axil_awready), .m_axil_wdata(s_axil_wdata), .m_axil_wstrb(s_axil_wstrb),
      .m_axil_wvalid(s_axil_wvalid), .m_axil_wready(s_axil_wready), .m_axil_bresp(s_axil_bresp),
      .m_axil_bvalid(s_axil_bvalid), .m_axil_bready(s_axil_bready), .m_axil_araddr(s_axil_araddr),
      .m_axil_arvalid(s_axil_arvalid), .m_axil_arready(s_axil_arready), .m_axil_rdata(s_axil_rdata),
      .m_axil_rresp(s_axil_rresp), .m_axil_rvalid(s_axil_rvalid), .m_axil_rready(s_axil_rready),

      .axi_aclk(aclk), .axi_aresetn(aresetn), .usr_irq_req, .usr_irq_ack
  );

  pmns_card #(
      .N(N),
      .S(S),
      .CORES(CORES)
  ) card (
      .s_axil_awaddr(s_axil_awaddr[15:0]),
      .s_axil_araddr(s_axil_araddr[15:0]),
      .working(led),
      .*
  );
endmodule
