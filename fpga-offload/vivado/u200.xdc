# Alveo U200. NOT RUN: no Vivado has read this. Compare the pins with the board's own XDC file.
# XDMA places the eight lanes itself, from quad 227 down, and constrains its 250 MHz clock.

set_property PACKAGE_PIN AM11 [get_ports pcie_clock_p]
set_property PACKAGE_PIN AM10 [get_ports pcie_clock_n]
create_clock -name pcie_clock -period 10.000 [get_ports pcie_clock_p]

set_property PACKAGE_PIN BD21 [get_ports pcie_reset_n]
set_property PULLUP true [get_ports pcie_reset_n]
set_false_path -from [get_ports pcie_reset_n]

# Lit while a core works.
set_property PACKAGE_PIN BC21 [get_ports led]
set_false_path -to [get_ports led]

set_property IOSTANDARD LVCMOS12 [get_ports {pcie_reset_n led}]

# The link must train soon after power-up, so the image is compressed and read four bits at a time.
set_property CONFIG_VOLTAGE 1.8 [current_design]
set_property BITSTREAM.GENERAL.COMPRESS true [current_design]
set_property BITSTREAM.CONFIG.SPI_BUSWIDTH 4 [current_design]
set_property BITSTREAM.CONFIG.SPI_32BIT_ADDR YES [current_design]
set_property BITSTREAM.CONFIG.SPI_FALL_EDGE YES [current_design]
set_property BITSTREAM.CONFIG.CONFIGRATE 63.8 [current_design]
set_property BITSTREAM.CONFIG.UNUSEDPIN PULLUP [current_design]

# Readback over JTAG would show the keys of running jobs.
set_property BITSTREAM.READBACK.SECURITY LEVEL1 [current_design]
