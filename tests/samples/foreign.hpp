#pragma once

#include <optional>

#include "import/report.hpp"
#include "worlds.hpp"

// Writers of the formats that Scree only reads.
namespace scree::test {

// Each gives one entry; a document's body is its entries end to end.
namespace bson {
std::string whole(std::string_view key, int value);
std::string real(std::string_view key, double value);
std::string truth(std::string_view key);
std::string text(std::string_view key, std::string_view value);
std::string binary(std::string_view key, std::string_view bytes);
std::string document(std::string_view key, std::string_view body);
std::string array(std::string_view key, std::string_view body);
}  // namespace bson

struct ToyParticle {
    Point at;
    int type = 0;
    int kelvin = 0;  // none is the game's room temperature, in its short form
    unsigned life = 0;
    unsigned ctype = 0;
    Colour decoration = 0;
    Point sixteenths{};         // of a cell a frame
    unsigned unused_parts = 0;  // descriptor bits of tmp to tmp4
    std::uint8_t tmp = 0;
};

struct ToySave {
    [[nodiscard]] std::string body() const;
    [[nodiscard]] std::string bytes() const { return packed(body()); }
    [[nodiscard]] std::string packed(std::string_view body) const;

    Size blocks{4, 3};
    std::vector<ToyParticle> particles{};
    std::string more{};  // entries
    int version = 96;
};

struct PngForm {
    int colour_type = 6;
    int depth = 8;
    bool interlaced = false;
    std::vector<Colour> palette{};
    std::optional<int> clear_grey{};
    std::optional<double> gamma{};
};
// `samples` are row by row, and as many a pixel as the colour type has.
std::string png_of(Size size, const std::vector<int>& samples, const PngForm& form);
std::string png_of(const Picture& picture, const PngForm& form = {});
// So that damage gets past the checksums.
std::string with_fresh_chunk_sums(std::string png);

Loaded imported(std::string_view bytes, const LoadOptions& options = {});
// Of one of the planes that have a byte a cell.
int byte_at(const Sandbox& sandbox, std::size_t plane, Point at);
// What it is made of, or pours.
std::string of_at(const Sandbox& sandbox, Point at);
Colour decoration_at(const Sandbox& sandbox, Point at);

}  // namespace scree::test
