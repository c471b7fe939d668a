#include "powder_toy_file.hpp"

#include <bzlib.h>

#include "bson.hpp"
#include "messages.hpp"

namespace scree::powder_toy {
namespace {

constexpr std::size_t header_bytes = 12;
constexpr std::size_t count_bytes = 3;  // for each cell
// The Powder Toy has the same limit. Any number of the particles may be in one cell.
constexpr auto most_particles = static_cast<std::size_t>(screen.area());

std::size_t most_bytes_for(Size size) {
    constexpr std::size_t a_particle = 36;  // A particle this long has every field, and a link to another.
    // A cell also has its share of the maps of walls, air and gravity.
    constexpr std::size_t a_cell = count_bytes + 3;
    constexpr std::size_t the_rest = std::size_t{1} << 20;
    return most_particles * a_particle + static_cast<std::size_t>(size.area()) * a_cell + the_rest;
}

std::string from_bzip2(std::string_view packed, std::size_t most_bytes) {
    std::string bytes(most_bytes, '\0');
    auto size = static_cast<unsigned>(bytes.size());
    // The cast is safe, since bzip2 only reads its source.
    switch (BZ2_bzBuffToBuffDecompress(bytes.data(), &size, const_cast<char*>(packed.data()),
                                       static_cast<unsigned>(packed.size()), 0, 0)) {
        case BZ_OK: bytes.resize(size); return bytes;
        case BZ_MEM_ERROR: throw std::bad_alloc();
        case BZ_UNEXPECTED_EOF: throw Error("the save is cut off");
        case BZ_OUTBUFF_FULL: throw Error("the save is damaged: it unpacks to more than its header says");
        default: throw Error("the save is damaged: it does not unpack");
    }
}

// A record's descriptor has a bit for each part that follows.
enum Part : std::uint32_t {
    WideTemperature = 1U << 0U,
    Life = 1U << 1U,
    WideLife = 1U << 2U,
    Tmp = 1U << 3U,
    WideTmp = 1U << 4U,
    Ctype = 1U << 5U,
    Decoration = 1U << 6U,
    SpeedX = 1U << 7U,
    SpeedY = 1U << 8U,
    WideCtype = 1U << 9U,
    Tmp2 = 1U << 10U,
    WideTmp2 = 1U << 11U,
    WidestTmp = 1U << 12U,
    Tmp3And4 = 1U << 13U,
    WideType = 1U << 14U,
    WideDescriptor = 1U << 15U,
    WideTmp3And4 = 1U << 16U,
};

class RecordReader {
public:
    explicit RecordReader(std::string_view records) : rest_(records) {}

    [[nodiscard]] bool is_done() const { return rest_.empty(); }

    Particle next(Point at) {
        Particle particle;
        particle.at = at;
        const std::uint32_t low_type = byte();
        parts_ = byte();
        parts_ |= byte() << 8U;
        particle.type = static_cast<std::uint16_t>(low_type | field(WideType, 1) << 8U);
        particle.celsius = temperature();
        parts_ |= field(WideDescriptor, 1) << 16U;
        particle.life = field(Life, 1);
        particle.life |= field(Life | WideLife, 1) << 8U;
        particle.tmp = field(Tmp, 1);
        particle.tmp |= field(Tmp | WideTmp, 1) << 8U;
        particle.tmp |= field(Tmp | WideTmp | WidestTmp, 2) << 16U;
        particle.ctype = field(Ctype, 1);
        particle.ctype |= field(Ctype | WideCtype, 3) << 8U;
        particle.decoration = field(Decoration, 4);
        particle.velocity = {speed(SpeedX), speed(SpeedY)};
        particle.tmp2 = field(Tmp2, 1);
        particle.tmp2 |= field(Tmp2 | WideTmp2, 1) << 8U;
        field(Tmp3And4, 4);
        field(Tmp3And4 | WideTmp3And4, 4);
        return particle;
    }

private:
    std::uint32_t byte() {
        if (rest_.empty()) throw Error("the save is damaged: it has fewer particles than places for them");
        const auto value = static_cast<std::uint8_t>(rest_.front());
        rest_.remove_prefix(1);
        return value;
    }

    // Reads a big-endian field. Returns 0 unless the record has all of `parts`.
    std::uint32_t field(std::uint32_t parts, int bytes) {
        std::uint32_t value = 0;
        for (; (parts_ & parts) == parts && bytes > 0; --bytes) value = value << 8U | byte();
        return value;
    }

    double temperature() {
        constexpr int middle_of_narrow_range = 21;  // degrees Celsius
        const std::uint32_t low = byte();
        if ((parts_ & WideTemperature) == 0) return middle_of_narrow_range + static_cast<std::int8_t>(low);
        return (low | byte() << 8U) - zero_celsius;
    }

    // The Powder Toy's frames are as long as ticks, so speeds need no conversion.
    double speed(Part axis) { return (parts_ & axis) != 0 ? (byte() - 127.0) / 16 : 0; }

    std::string_view rest_;
    std::uint32_t parts_ = 0;
};

}  // namespace

bool has_signature(std::string_view bytes) {
    return bytes.starts_with("OPS") || bytes.starts_with("PSv") || bytes.starts_with("fuC");
}

Unpacked unpack(std::string_view bytes) {
    if (!bytes.starts_with("OPS")) {
        throw Error("this Powder Toy save is too old: open it in that game and save it again");
    }
    if (bytes.size() <= header_bytes) throw Error("the save is cut off");
    if (bytes[3] != '1') {
        throw Error(fmt::format("the Powder Toy format {} is newer than Scree reads, which is OPS1",
                                in_quotes(bytes.substr(0, 4))));
    }
    const auto byte = [&](std::size_t offset) -> int { return static_cast<std::uint8_t>(bytes[offset]); };
    if (byte(5) != wall_side)
        throw Error(fmt::format("the save's blocks are {} cells wide, and not {}", byte(5), wall_side));
    const Size size{byte(6) * wall_side, byte(7) * wall_side};
    if (size.area() == 0 || size.width > screen.width || size.height > screen.height) {
        throw Error(fmt::format("a Powder Toy save is from 4x4 to {}x{} cells, and this says {}x{}",
                                screen.width, screen.height, size.width, size.height));
    }
    const auto stated = static_cast<std::size_t>(little_endian(bytes.substr(8, 4)));
    if (stated > most_bytes_for(size)) {
        throw Error(fmt::format("the save would unpack to {} bytes, which is more than {}x{} cells can need",
                                stated, size.width, size.height));
    }
    return {byte(4), size, from_bzip2(bytes.substr(header_bytes), stated)};
}

std::vector<Particle> read_particles(std::string_view counts, std::string_view records, Size size) {
    if (counts.size() < count_bytes * static_cast<std::size_t>(size.area()))
        throw Error("the save is damaged: its map of particles does not cover it");
    std::vector<Particle> particles;
    RecordReader reader(records);
    for (Point at; at.y < size.height; ++at.y) {
        for (at.x = 0; at.x < size.width; ++at.x, counts.remove_prefix(count_bytes)) {
            std::size_t count = 0;
            for (const char byte : counts.substr(0, count_bytes))
                count = count << 8U | static_cast<std::uint8_t>(byte);
            if (particles.size() + count > most_particles)
                throw Error(
                    fmt::format("the save is damaged: it has more than {} particles", most_particles));
            for (; count > 0; --count) particles.push_back(reader.next(at));
        }
    }
    if (!reader.is_done()) throw Error("the save is damaged: it has more particles than places for them");
    return particles;
}

}  // namespace scree::powder_toy
