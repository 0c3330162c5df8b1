# Builds the bitstream for an Alveo U200. NOT RUN: no Vivado has read this.
#
#   vivado -mode batch -source fpga-offload/vivado/build.tcl [-tclargs S=50 CORES=8]
#
# The arguments set N, S and CORES. Everything is written to build/vivado.

set part xcu200-fsgd2104-2-e
set here [file dirname [file normalize [info script]]]
set rtl [file join $here .. rtl]
set output [file normalize [file join $here .. .. build vivado]]

set generics {}
foreach argument $argv {
    if {![regexp {^(N|S|CORES)=[0-9]+$} $argument]} {
        error "\"$argument\" is not N=, S= or CORES= with a number"
    }
    lappend generics -generic $argument
}

file delete -force $output
file mkdir $output
cd $output
create_project -in_memory -part $part

create_ip -vendor xilinx.com -library ip -name xdma -version 4.1 -module_name pmns_xdma -dir $output
set_property -dict {
    CONFIG.mode_selection Advanced
    CONFIG.pcie_blk_locn X1Y2
    CONFIG.en_gt_selection true
    CONFIG.select_quad GTY_Quad_227
    CONFIG.pl_link_cap_max_link_width X8
    CONFIG.pl_link_cap_max_link_speed 8.0_GT/s
    CONFIG.xdma_axi_intf_mm AXI_Memory_Mapped
    CONFIG.axi_data_width 256_bit
    CONFIG.axi_id_width 4
    CONFIG.axisten_freq 250
    CONFIG.axilite_master_en true
    CONFIG.axilite_master_scale Kilobytes
    CONFIG.axilite_master_size 64
    CONFIG.xdma_num_usr_irq 16
    CONFIG.pf0_interrupt_pin NONE
    CONFIG.pf0_msix_enabled true
    CONFIG.cfg_mgmt_if false
} [get_ips pmns_xdma]
generate_target all [get_ips pmns_xdma]
synth_ip [get_ips pmns_xdma]

# A file in this folder replaces its namesake in rtl/.
set list_file [open [file join $rtl sources.f]]
foreach name [concat [read $list_file] pmns_u200.sv] {
    set folder [expr {[file exists [file join $here $name]] ? $here : $rtl}]
    read_verilog -sv [list [file join $folder $name]]
}
close $list_file
read_xdc [list [file join $here u200.xdc]]

synth_design -top pmns_u200 -part $part {*}$generics
opt_design
place_design
phys_opt_design
route_design
report_utilization -hierarchical -file utilization.txt
report_timing_summary -file timing.txt
write_checkpoint routed.dcp

foreach check {-setup -hold} {
    if {[get_property SLACK [get_timing_paths $check]] < 0} {
        error "timing is not met: see $output/timing.txt, and try fewer CORES"
    }
}
write_bitstream pmns.bit
