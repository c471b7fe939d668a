#include "foreign.hpp"

#include <bzlib.h>
#include <png.h>
#include <zlib.h>

#include <bit>

#include "world.hpp"

namespace scree::test {
namespace {

std::string low_first(std::uint64_t value, int count) {
    std::string bytes;
    for (; count > 0; --count, value >>= 8U) bytes += static_cast<char>(value);
    return bytes;
}

std::string top_first(std::uint64_t value, int count) {
    const std::string bytes = low_first(value, count);
    return {bytes.rbegin(), bytes.rend()};
}

std::string bson_entry(char type, std::string_view key, std::string_view value) {
    return type + std::string(key) + '\0' + std::string(value);
}

std::string bson_frame(std::string_view body) {
    return low_first(body.size() + 5, 4) + std::string(body) + '\0';
}

std::string record_of(const ToyParticle& particle) {
    unsigned bits = particle.unused_parts;
    std::string fields;
    const auto add = [&](bool wanted, unsigned bit, const std::string& bytes) {
        if (!wanted) return;
        bits |= 1U << bit;
        fields += bytes;
    };
    const auto add_unused = [&](unsigned needed, std::size_t count) {
        if ((bits & needed) == needed) fields.append(count, '\xa5');
    };
    const auto type = static_cast<unsigned>(particle.type);
    add(type > 255, 14, low_first(type >> 8U, 1));
    add(particle.kelvin != 0, 0, low_first(static_cast<unsigned>(particle.kelvin), 2));
    if (particle.kelvin == 0) fields += '\1';
    add(bits >> 16U != 0, 15, low_first(bits >> 16U, 1));
    add(particle.life != 0, 1, low_first(particle.life, 1));
    add(particle.life > 255, 2, low_first(particle.life >> 8U, 1));
    add(particle.tmp != 0, 3, {static_cast<char>(particle.tmp)});
    if (particle.tmp == 0) add_unused(0x8, 1);
    add_unused(0x18, 1);
    add_unused(0x1018, 2);
    add(particle.ctype != 0, 5, low_first(particle.ctype, 1));
    add(particle.ctype > 255, 9, top_first(particle.ctype >> 8U, 3));
    add(particle.decoration != 0, 6, top_first(particle.decoration, 4));
    add(particle.sixteenths.x != 0, 7, {static_cast<char>(particle.sixteenths.x + 127)});
    add(particle.sixteenths.y != 0, 8, {static_cast<char>(particle.sixteenths.y + 127)});
    add_unused(0x400, 1);
    add_unused(0xc00, 1);
    add_unused(0x2000, 4);
    add_unused(0x12000, 4);
    return low_first(type, 1) + low_first(bits, 2) + fields;
}

void set_png_colours(png_structp png, png_infop info, const PngForm& form) {
    std::vector<png_color> colours;
    std::vector<png_byte> alphas;
    for (const Colour colour : form.palette) {
        const auto channel = [&](unsigned shift) { return static_cast<png_byte>(colour >> shift); };
        colours.push_back({channel(16), channel(8), channel(0)});
        alphas.push_back(channel(24));
    }
    if (!colours.empty()) {
        png_set_PLTE(png, info, colours.data(), static_cast<int>(colours.size()));
        png_set_tRNS(png, info, alphas.data(), static_cast<int>(alphas.size()), nullptr);
    }
    if (form.clear_grey) {
        png_color_16 clear{};
        clear.gray = static_cast<png_uint_16>(*form.clear_grey);
        png_set_tRNS(png, info, nullptr, 1, &clear);
    }
    if (form.gamma) png_set_gAMA(png, info, *form.gamma);
}

}  // namespace

std::string bson::whole(std::string_view key, int value) {
    return bson_entry(0x10, key, low_first(static_cast<unsigned>(value), 4));
}

std::string bson::real(std::string_view key, double value) {
    return bson_entry(1, key, low_first(std::bit_cast<std::uint64_t>(value), 8));
}

std::string bson::truth(std::string_view key) {
    return bson_entry(8, key, "\1");
}

std::string bson::text(std::string_view key, std::string_view value) {
    return bson_entry(2, key, low_first(value.size() + 1, 4) + std::string(value) + '\0');
}

std::string bson::binary(std::string_view key, std::string_view bytes) {
    return bson_entry(5, key, low_first(bytes.size(), 4) + '\x80' + std::string(bytes));
}

std::string bson::document(std::string_view key, std::string_view body) {
    return bson_entry(3, key, bson_frame(body));
}

std::string bson::array(std::string_view key, std::string_view body) {
    return bson_entry(4, key, bson_frame(body));
}

std::string ToySave::body() const {
    if (particles.empty()) return more;
    std::vector<std::vector<ToyParticle>> cells(static_cast<std::size_t>(blocks.area() * 16));
    for (const ToyParticle& particle : particles)
        cells.at(static_cast<std::size_t>(particle.at.y * blocks.width * 4 + particle.at.x))
            .push_back(particle);
    std::string counts;
    std::string records;
    for (const auto& stack : cells) {
        counts += top_first(stack.size(), 3);
        for (const ToyParticle& particle : stack) records += record_of(particle);
    }
    return more + bson::binary("parts", records) + bson::binary("partsPos", counts);
}

std::string ToySave::packed(std::string_view body) const {
    std::string document = bson_frame(body);
    std::string stream(document.size() * 2 + 600, '\0');
    auto size = static_cast<unsigned>(stream.size());
    BZ2_bzBuffToBuffCompress(stream.data(), &size, document.data(), static_cast<unsigned>(document.size()), 1,
                             0, 0);
    const std::string sizes{static_cast<char>(version), 4, static_cast<char>(blocks.width),
                            static_cast<char>(blocks.height)};
    return "OPS1" + sizes + low_first(document.size(), 4) + stream.substr(0, size);
}

std::string png_of(Size size, const std::vector<int>& samples, const PngForm& form) {
    std::string bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp from, png_bytep data, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(from))->append(data, data + count);
    };
    png_set_write_fn(png, &bytes, append, [](png_structp /*flushed*/) {});
    png_set_IHDR(png, info, static_cast<png_uint_32>(size.width), static_cast<png_uint_32>(size.height),
                 form.depth, form.colour_type, form.interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0,
                 0);
    set_png_colours(png, info, form);
    png_write_info(png, info);
    png_set_packing(png);

    std::vector<png_byte> data;
    for (const int sample : samples) {
        if (form.depth == 16) data.push_back(static_cast<png_byte>(sample >> 8));
        data.push_back(static_cast<png_byte>(sample));
    }
    std::vector<png_bytep> rows(static_cast<std::size_t>(size.height));
    for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = &data[y * (data.size() / rows.size())];
    png_write_image(png, rows.data());
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
    return bytes;
}

std::string png_of(const Picture& picture, const PngForm& form) {
    std::vector<int> samples;
    for (const Colour pixel : picture.pixels) {
        for (const unsigned shift : {16U, 8U, 0U, 24U})
            samples.push_back(static_cast<int>(pixel >> shift & 255U) * (form.depth == 16 ? 257 : 1));
    }
    return png_of(picture.size, samples, form);
}

std::string with_fresh_chunk_sums(std::string png) {
    const auto word_at = [&](std::size_t at) {
        std::size_t word = 0;
        for (const char byte : png.substr(at, 4)) word = word << 8U | static_cast<std::uint8_t>(byte);
        return word;
    };
    for (std::size_t at = 8; at + 12 <= png.size() && at + 12 + word_at(at) <= png.size();
         at += 12 + word_at(at)) {
        const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(&png[at + 4]), word_at(at) + 4);
        for (std::size_t byte = 0; byte < 4; ++byte)
            png[at + 8 + word_at(at) + byte] = static_cast<char>(sum >> (24 - 8 * byte));
    }
    return png;
}

Loaded imported(std::string_view bytes, const LoadOptions& options) {
    return load_bytes(bytes, "theirs", options);
}

int byte_at(const Sandbox& sandbox, std::size_t plane, Point at) {
    return sandbox.world().grid.row(plane, at.y)[at.x];
}

std::string of_at(const Sandbox& sandbox, Point at) {
    return sandbox.world().materials()[static_cast<MaterialId>(byte_at(sandbox, OfPlane, at))].name;
}

Colour decoration_at(const Sandbox& sandbox, Point at) {
    return sandbox.world().grid.colours(at.y)[at.x];
}

}  // namespace scree::test
