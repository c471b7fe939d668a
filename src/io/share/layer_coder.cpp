#include "layer_coder.hpp"

#include <algorithm>
#include <bit>

#include "scree/error.hpp"

namespace scree {
namespace {

constexpr std::size_t likeness_bits = 11;
constexpr std::size_t neighbours_tried = 4;

}  // namespace

BitCoder::BitCoder(std::string_view packed) : unpacking_(true), unread_(packed) {
    for (std::size_t byte = 0; byte < sizeof(value_); ++byte) shift();
}

bool BitCoder::code(bool bit, Guess& guess) {
    constexpr std::uint32_t longest_memory = 1024;  // bits seen
    const std::uint32_t split =
        low_ + static_cast<std::uint32_t>(std::uint64_t{high_ - low_} * guess.yes >> 32U);
    if (unpacking_) bit = value_ <= split;
    if (bit) {
        high_ = split;
    } else {
        low_ = split + 1;
    }
    // The probability is the mean of the first bits, and then an exponential moving average.
    const std::uint32_t step = guess.seen < longest_memory
                                   ? 2 * ((bit ? ~guess.yes : guess.yes) / (2 * guess.seen++ + 3))
                                   : (bit ? ~guess.yes : guess.yes) / longest_memory;
    guess.yes = bit ? guess.yes + step : guess.yes - step;
    while ((low_ ^ high_) >> 24U == 0) shift();
    return bit;
}

void BitCoder::shift() {
    if (unpacking_) {
        if (unread_.empty()) throw Error("the cells end too soon");
        value_ = value_ << 8U | static_cast<std::uint8_t>(unread_.front());
        unread_.remove_prefix(1);
    } else {
        written_.push_back(static_cast<char>(low_ >> 24U));
    }
    low_ <<= 8U;
    high_ = high_ << 8U | 255U;
}

std::string BitCoder::finish() {
    for (std::size_t byte = 0; byte < sizeof(low_); ++byte) shift();
    return std::move(written_);
}

LayerCoder::LayerCoder(int width) : is_neighbour_(neighbours_tried << likeness_bits) {
    rows_.fill(std::vector<std::uint32_t>(static_cast<std::size_t>(width) + 2 * margin));
}

void LayerCoder::code_row(BitCoder& bits, std::span<std::uint32_t> values,
                          std::span<const std::uint32_t> kinds, std::span<const std::uint32_t> kinds_above) {
    std::rotate(rows_.begin(), rows_.end() - 1, rows_.end());
    for (std::size_t x = 0; x < values.size(); ++x) {
        std::uint32_t value = 0;
        if (kinds.empty()) {
            value = code_cell(bits, x + margin, values[x], 0, 0);
        } else if (const std::uint32_t kind = kinds[x]; kind != 0) {
            const unsigned kinship =
                (x > 0 && kinds[x - 1] == kind ? 0U : 1U) | (kinds_above[x] == kind ? 0U : 2U);
            value = code_cell(bits, x + margin, values[x], kind, kinship);
        }
        rows_[0][x + margin] = values[x] = value;
    }
}

// Codes whether the value equals each neighbour's, then whether it is a recent new value, and lastly how far
// off it is. `kinship` has a bit each for the left and the upper neighbour, if that is of another material.
std::uint32_t LayerCoder::code_cell(BitCoder& bits, std::size_t x, std::uint32_t value, std::uint32_t kind,
                                    unsigned kinship) {
    const std::uint32_t* const here = &rows_[0][x];
    const std::uint32_t* const above = &rows_[1][x];
    const std::uint32_t* const further = &rows_[2][x];
    const std::uint32_t up = above[0];
    std::size_t likeness = kinship;
    for (const std::uint32_t other :
         {here[-1], here[-2], above[-1], above[-2], above[1], above[2], further[-1], further[0], further[1]})
        likeness = likeness << 1U | (other == up ? 0U : 1U);
    const std::array<std::uint32_t, neighbours_tried> near{up, here[-1], above[1], above[-1]};
    for (auto next = near.begin(); next != near.end(); ++next) {
        const auto index = static_cast<std::size_t>(next - near.begin());
        if (std::find(near.begin(), next, *next) == next &&
            bits.code(value == *next, is_neighbour_[index << likeness_bits | likeness]))
            return *next;
    }
    auto& last = last_[kind];
    std::size_t age = 0;
    while (age < last.size() && !bits.code(value == last[age], is_last_[age])) ++age;
    if (age == last.size()) {
        const std::uint32_t base = (kinship & 1U) == 0 ? here[-1] : (kinship & 2U) == 0 ? up : last[0];
        last[--age] = base + code_difference(bits, value - base);
    }
    std::rotate(last.begin(), last.begin() + age, last.begin() + age + 1);
    return last[0];
}

// Uses an Elias gamma code of the zigzagged difference: its length, and then the digits after the first.
std::uint32_t LayerCoder::code_difference(BitCoder& bits, std::uint32_t difference) {
    const std::uint32_t folded = difference << 1U ^ (0U - (difference >> 31U));
    std::size_t length = 0;
    while (length < 32 && bits.code(folded >> length != 0, is_longer_[length])) ++length;
    std::uint32_t found = length > 0 ? 1 : 0;
    for (std::size_t left = length; left > 1; --left) {
        Guess& guess = left == length ? top_digits_[length] : digits_[left - 2];
        found = found << 1U | (bits.code((folded >> (left - 2) & 1U) != 0, guess) ? 1U : 0U);
    }
    return found >> 1U ^ (0U - (found & 1U));
}

}  // namespace scree
