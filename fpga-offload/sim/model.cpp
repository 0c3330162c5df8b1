#include "fpga-offload/sim/model.h"

#include <algorithm>
#include <cstring>

#include "Vpmns_card.h"

namespace
{

constexpr size_t BEAT = 32, PAGE = 4096;
constexpr unsigned BEAT_SIZE_CODE = 5, INCREMENTING = 1, PATIENCE = 100000;

Vpmns_card *card;
unsigned requests, risen;

/* Inputs have settled, and outputs are those that the coming edge will see. */
void settle()
{
    card->aclk = 0;
    card->eval();
}

void edge()
{
    card->aclk = 1;
    card->eval();
    card->usr_irq_ack = card->usr_irq_req & ~requests;
    risen |= card->usr_irq_ack;
    requests = card->usr_irq_req;
}

bool run(unsigned cycles)
{
    for (; cycles > 0; cycles--) {
        settle();
        edge();
    }
    return card->working;
}

void power_up()
{
    card = new Vpmns_card;
    card->aresetn = 0;
    run(16);
    card->aresetn = 1;
    while (run(64))
        continue;
}

/* One channel, from our side: `ours` is the valid that we drive or the ready, and `theirs` is the
 * other.  `take` sees the cycle in which the two meet. */
struct Channel {
    CData &ours;
    const CData &theirs;
};

template <typename Take> bool shake(Channel first, Channel second, Take take)
{
    for (unsigned cycle = 0; cycle < PATIENCE && first.ours; cycle++) {
        settle();
        bool first_met = first.theirs, second_met = second.theirs;
        if (first_met)
            take();
        edge();
        first.ours &= !first_met;
        second.ours &= !second_met;
    }
    return !first.ours;
}

bool shake(Channel first, Channel second)
{
    return shake(first, second, [] {});
}

bool shake(Channel only)
{
    return shake(only, only);
}

bool get(uint32_t *value, uint32_t offset)
{
    Channel data{card->s_axil_rready, card->s_axil_rvalid};
    card->s_axil_araddr = offset;
    card->s_axil_arvalid = data.ours = 1;
    return shake(data, {card->s_axil_arvalid, card->s_axil_arready},
                 [&] { *value = card->s_axil_rdata; });
}

bool set(uint32_t offset, uint32_t value)
{
    Channel address{card->s_axil_awvalid, card->s_axil_awready};
    card->s_axil_awaddr = offset;
    card->s_axil_wdata = value;
    card->s_axil_wstrb = 0xF;
    address.ours = card->s_axil_wvalid = 1;
    if (!shake({card->s_axil_wvalid, card->s_axil_wready}, address) || !shake(address))
        return false;
    card->s_axil_bready = 1;
    return shake({card->s_axil_bready, card->s_axil_bvalid});
}

/* The part of a transfer that lies in one page, which no burst may leave. */
struct Burst {
    uint64_t from, end;

    unsigned beats() const
    {
        return (end - 1) / BEAT - from / BEAT + 1;
    }
    size_t bytes_in_beat(uint64_t at) const
    {
        return std::min(end - at, BEAT - at % BEAT);
    }
};

template <typename Move> bool in_bursts(uint64_t address, size_t size, Move move)
{
    for (uint64_t at = address, end = address + size; at < end;) {
        Burst burst{at, std::min(end, at - at % PAGE + PAGE)};
        if (!move(burst, at - address))
            return false;
        at = burst.end;
    }
    return true;
}

bool send_burst(Burst burst, const uint8_t *bytes)
{
    Channel address{card->s_axi_awvalid, card->s_axi_awready};
    card->s_axi_awaddr = burst.from;
    card->s_axi_awlen = burst.beats() - 1;
    card->s_axi_awsize = BEAT_SIZE_CODE;
    card->s_axi_awburst = INCREMENTING;
    address.ours = 1;
    for (uint64_t at = burst.from, size; at < burst.end; at += size, bytes += size) {
        size = burst.bytes_in_beat(at);
        std::memcpy(reinterpret_cast<uint8_t *>(card->s_axi_wdata.data()) + at % BEAT, bytes, size);
        card->s_axi_wstrb = ((UINT64_C(1) << size) - 1) << at % BEAT;
        card->s_axi_wlast = at + size == burst.end;
        card->s_axi_wvalid = 1;
        if (!shake({card->s_axi_wvalid, card->s_axi_wready}, address))
            return false;
    }
    card->s_axi_bready = 1;
    return shake({card->s_axi_bready, card->s_axi_bvalid}, address);
}

bool receive_burst(Burst burst, uint8_t *bytes)
{
    Channel address{card->s_axi_arvalid, card->s_axi_arready};
    card->s_axi_araddr = burst.from;
    card->s_axi_arlen = burst.beats() - 1;
    card->s_axi_arsize = BEAT_SIZE_CODE;
    card->s_axi_arburst = INCREMENTING;
    address.ours = 1;
    for (uint64_t at = burst.from, size; at < burst.end; at += size, bytes += size) {
        size = burst.bytes_in_beat(at);
        const auto *beat = reinterpret_cast<const uint8_t *>(card->s_axi_rdata.data());
        card->s_axi_rready = 1;
        if (!shake({card->s_axi_rready, card->s_axi_rvalid}, address,
                   [&] { std::memcpy(bytes, beat + at % BEAT, size); }))
            return false;
    }
    return true;
}

bool send(uint64_t address, const uint8_t *bytes, size_t size)
{
    return in_bursts(address, size,
                     [=](Burst burst, size_t done) { return send_burst(burst, bytes + done); });
}

bool receive(uint8_t *bytes, uint64_t address, size_t size)
{
    return in_bursts(address, size,
                     [=](Burst burst, size_t done) { return receive_burst(burst, bytes + done); });
}

unsigned take_interrupts()
{
    unsigned lines = risen;
    risen = 0;
    return lines;
}

} // namespace

extern "C" __attribute__((visibility("default")))
const pmns_sim_model pmns_sim_card = {power_up, run, get, set, send, receive, take_interrupts};
