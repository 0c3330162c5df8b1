/* The Verilated card, as a library for Python.  Its buses never wait here: test_buses.py does that.
 */
#include <cstring>
#include <deque>

#include "Vpmns_card.h"
#include "Vpmns_card__Dpi.h"
#include "fpga-offload/registers.h"
#include "verilated_save.h"

namespace
{
struct Bench {
    VerilatedContext context;
    Vpmns_card *card;
    uint64_t cycle = 0;
    std::deque<uint64_t> entries;
    uint64_t products = 0, longest_product = 0;
};
Bench *bench;

constexpr int PATIENCE = 100; /* cycles, for any handshake */
constexpr int BLOCK_SIZE_CODE = 5, INCREMENTING = 1;

/* Whether `signal` was high at the clock's edge. */
bool tick(const CData &signal)
{
    bench->card->aclk = 0;
    bench->card->eval();
    bool high = signal;
    bench->card->aclk = 1;
    bench->card->eval();
    bench->cycle++;
    return high;
}

bool handshake(CData &ours, const CData &theirs)
{
    ours = 1;
    bool met = false;
    for (int i = 0; i < PATIENCE && !met; i++)
        met = tick(theirs);
    ours = 0;
    return met;
}

bool await(const CData &valid)
{
    for (int i = 0; i < PATIENCE && !valid; i++)
        tick(valid);
    return valid;
}
} // namespace

void product_enters()
{
    bench->entries.push_back(bench->cycle);
}

void product_leaves()
{
    if (bench->entries.empty())
        return;
    bench->longest_product = std::max(bench->longest_product, bench->cycle - bench->entries[0]);
    bench->entries.pop_front();
    bench->products++;
}

extern "C" {
void run(uint64_t cycles)
{
    while (cycles-- > 0)
        tick(bench->card->working);
}

bool run_until_quiet(uint64_t limit)
{
    run(2);
    while (limit-- > 0 && bench->card->working)
        run(1);
    return !bench->card->working;
}

void reset()
{
    bench->card->aresetn = 0;
    run(1);
    bench->card->aresetn = 1;
}

/* Every register and memory starts with noise from that seed. */
void power_up(int seed)
{
    if (bench != nullptr)
        delete bench->card;
    delete bench;
    bench = new Bench(); /* zeroed, since a saved state has the padding of the context */
    bench->context.randReset(2);
    bench->context.randSeed(seed);
    Vpmns_card &c = *(bench->card = new Vpmns_card(&bench->context));
    c.s_axi_awvalid = c.s_axi_wvalid = c.s_axi_arvalid = c.s_axi_bready = c.s_axi_rready = 0;
    c.s_axil_awvalid = c.s_axil_wvalid = c.s_axil_arvalid = c.s_axil_bready = c.s_axil_rready = 0;
    c.s_axi_awsize = c.s_axi_arsize = BLOCK_SIZE_CODE;
    c.s_axi_awburst = c.s_axi_arburst = INCREMENTING;
    c.s_axi_awlen = c.s_axi_arlen = 0;
    c.s_axi_wlast = 1;
    c.s_axi_wstrb = ~0U;
    c.s_axil_wstrb = 0xF;
    c.usr_irq_ack = 0;
    reset();
}

bool write_register(uint16_t address, uint32_t value)
{
    Vpmns_card &c = *bench->card;
    c.s_axil_awaddr = address;
    c.s_axil_wdata = value;
    bool met = handshake(c.s_axil_awvalid, c.s_axil_awready) &&
               handshake(c.s_axil_wvalid, c.s_axil_wready);
    c.s_axil_wdata = 0;
    return met && handshake(c.s_axil_bready, c.s_axil_bvalid);
}

bool read_register(uint16_t address, uint32_t *value)
{
    Vpmns_card &c = *bench->card;
    c.s_axil_araddr = address;
    bool met = handshake(c.s_axil_arvalid, c.s_axil_arready) && await(c.s_axil_rvalid);
    *value = c.s_axil_rdata;
    return met && handshake(c.s_axil_rready, c.s_axil_rvalid);
}

bool write_memory(uint64_t address, const char *data, size_t size)
{
    Vpmns_card &c = *bench->card;
    bool met = true;
    for (size_t at = 0; met && at < size; at += PMNS_FPGA_BLOCK_BYTES) {
        c.s_axi_awaddr = address + at;
        memcpy(c.s_axi_wdata.data(), data + at, PMNS_FPGA_BLOCK_BYTES);
        met = handshake(c.s_axi_awvalid, c.s_axi_awready) &&
              handshake(c.s_axi_wvalid, c.s_axi_wready);
        memset(c.s_axi_wdata.data(), 0, PMNS_FPGA_BLOCK_BYTES);
        met = met && handshake(c.s_axi_bready, c.s_axi_bvalid);
    }
    return met;
}

bool read_memory(uint64_t address, char *data, size_t size)
{
    Vpmns_card &c = *bench->card;
    bool met = true;
    for (size_t at = 0; met && at < size; at += PMNS_FPGA_BLOCK_BYTES) {
        c.s_axi_araddr = address + at;
        met = handshake(c.s_axi_arvalid, c.s_axi_arready) && await(c.s_axi_rvalid);
        memcpy(data + at, c.s_axi_rdata.data(), PMNS_FPGA_BLOCK_BYTES);
        met = met && handshake(c.s_axi_rready, c.s_axi_rvalid);
    }
    return met;
}

/* Every register and memory cell of the design. */
void save_state(const char *path)
{
    VerilatedSave file;
    file.open(path);
    file << *bench->card;
}

void clear_probe()
{
    bench->entries.clear();
    bench->products = bench->longest_product = 0;
}

void read_probe(uint64_t *products, uint64_t *longest_product)
{
    *products = bench->products;
    *longest_product = bench->longest_product;
}
}
