#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Packs a number for each cell by context modelling: it predicts the number from its neighbours. A drawing is
// flat shapes with smooth edges, and takes a few times less room this way than with zstd. Share codes depend
// on every detail of this coder.
namespace scree {

// Does adaptive binary arithmetic coding. Packing and unpacking share their code, so they cannot disagree.
class BitCoder {
public:
    // A guess is the probability that has been learnt for one context.
    struct Guess {
        std::uint32_t yes = 1U << 31U;  // The chance of a set bit is this share of 2^32.
        std::uint32_t seen = 0;
    };

    BitCoder() = default;
    explicit BitCoder(std::string_view packed);

    // Packs `bit`, or ignores it when unpacking. Returns the real bit. Throws Error if the bytes run out.
    bool code(bool bit, Guess& guess);
    std::string finish();

private:
    void shift();

    bool unpacking_ = false;
    std::string_view unread_;
    std::string written_;
    std::uint32_t low_ = 0;
    std::uint32_t high_ = ~0U;
    std::uint32_t value_ = 0;
};

class LayerCoder {
public:
    explicit LayerCoder(int width);

    // Packs or unpacks the next row. `kinds` are the materials of that row, and `kinds_above` of the one
    // before; where a kind is 0, so is the value. Both are empty for the layer of the materials themselves.
    void code_row(BitCoder& bits, std::span<std::uint32_t> values, std::span<const std::uint32_t> kinds,
                  std::span<const std::uint32_t> kinds_above);

private:
    using Guess = BitCoder::Guess;
    static constexpr std::size_t margin = 2;

    std::uint32_t code_cell(BitCoder& bits, std::size_t x, std::uint32_t value, std::uint32_t kind,
                            unsigned kinship);
    std::uint32_t code_difference(BitCoder& bits, std::uint32_t difference);

    std::array<std::vector<std::uint32_t>, 3> rows_;  // The coder sees the current row and the two above.
    std::vector<Guess> is_neighbour_;
    std::array<Guess, 3> is_last_{};
    // Each kind keeps the last values that no neighbour had.
    std::array<std::array<std::uint32_t, 3>, 256> last_{};
    std::array<Guess, 33> is_longer_{};
    std::array<Guess, 33> top_digits_{};
    std::array<Guess, 32> digits_{};
};

}  // namespace scree
