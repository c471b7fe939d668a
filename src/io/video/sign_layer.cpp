#include "sign_layer.hpp"

#include <cmath>

#include "colour.hpp"
#include "typeface.hpp"

namespace scree {
namespace {

constexpr Colour post_colour = 0xffe8b968;
constexpr Colour rim_colour = 0xff8f7547;
constexpr Colour board_colour = 0xff1d202d;
constexpr Colour letter_colour = 0xfff4f1ea;

// Signs are painted on this transparent sheet.
struct SignSheet {
    explicit SignSheet(Size sides) : size(sides), pixels(static_cast<std::size_t>(sides.area())) {}

    // `covered` is from 0 to 255.
    void ink(Point at, Colour colour, unsigned covered) {
        if (!size.contains(at) || covered == 0) return;
        Colour& pixel = *(pixels.data() + at.y * size.width + at.x);
        pixel = blend(pixel == 0 ? colour & ~opaque : pixel, colour, covered + covered / 128);
    }

    void fill(Rect box, Colour colour, float rounding = 0) {
        const auto past_corner = [&](int at, int first, int end) {
            return std::max(rounding - 0.5F - static_cast<float>(std::min(at - first, end - 1 - at)), 0.F);
        };
        const Rect seen = box.clipped(Rect::of(size));
        for (int y = seen.top; y < seen.bottom; ++y) {
            for (int x = seen.left; x < seen.right; ++x) {
                const float out =
                    std::hypot(past_corner(x, box.left, box.right), past_corner(y, box.top, box.bottom));
                const float share = out == 0 ? 1 : std::clamp(rounding + 0.5F - out, 0.F, 1.F);
                ink({x, y}, colour, static_cast<unsigned>(255 * share));
            }
        }
    }

    // The board stands above its foot if there is room, and keeps within the sheet.
    void put_sign(Point foot, std::string_view text, float line_height, Typeface& typeface) {
        const auto lines_long = [&](float lines) {
            return std::max(1, static_cast<int>(std::lround(lines * line_height)));
        };
        const Point padding{lines_long(0.42F), lines_long(0.2F)};
        const int thin = lines_long(0.06F);
        const int post = lines_long(0.55F);
        const Rect inner = Rect::of(size).grown(-lines_long(0.2F));
        const auto lines = typeface.wrapped(
            text, static_cast<float>(std::min(lines_long(13.5F), inner.width() - 2 * padding.x)));
        float widest = 0;
        for (const auto& line : lines) widest = std::max(widest, typeface.width_of(line));
        const Size extent{static_cast<int>(std::ceil(widest)) + 2 * padding.x,
                          static_cast<int>(lines.size()) * lines_long(1) + 2 * padding.y};

        const bool above = foot.y - post - extent.height >= inner.top || foot.y > inner.middle().y;
        const Rect board =
            Rect::at({std::max(std::min(foot.x - extent.width / 2, inner.right - extent.width), inner.left),
                      above ? std::max(foot.y - post - extent.height, inner.top) : foot.y + post},
                     extent);
        fill(Rect::between(foot, foot + Point{0, above ? -post : post}).grown(thin / 2), post_colour);
        fill(Rect::of(foot).grown(thin), post_colour);
        fill(board.grown(thin), rim_colour, 0.35F * line_height + static_cast<float>(thin));
        fill(board, board_colour, 0.35F * line_height);
        for (Point corner = board.first() + padding; const auto& line : lines) {
            if (corner.y >= size.height) break;
            typeface.write(line, corner,
                           [&](Point at, unsigned covered) { ink(at, letter_colour, covered); });
            corner.y += lines_long(1);
        }
    }

    Size size;
    std::vector<Colour> pixels;
};

}  // namespace

float SignLayer::line_height_for(Size picture) {
    return std::clamp(std::round(static_cast<float>(std::max(picture.width, picture.height)) / 72), 12.F,
                      96.F);
}

void SignLayer::draw(Picture& picture, const std::vector<Sign>& signs, const Placing& placing) {
    if (signs.empty() || placing.pixels.empty()) return;
    if (signs != signs_ || placing != placing_) {
        // A typeface keeps the fonts that it has read, and a sign that shows a reading changes every frame.
        if (!typeface_ || placing != placing_)
            typeface_ = std::make_shared<Typeface>(placing.line_height, placing.find_faces);
        SignSheet sheet(placing.pixels.size());
        const auto middle_of = [](std::int64_t cell, int cells, int pixels) {
            return static_cast<int>((2 * cell + 1) * pixels / (2 * cells));
        };
        for (const Sign& sign : signs) {
            if (!placing.cells.contains(sign.at)) continue;
            const Point cell = sign.at - placing.cells.first();
            sheet.put_sign({middle_of(cell.x, placing.cells.width(), sheet.size.width),
                            middle_of(cell.y, placing.cells.height(), sheet.size.height)},
                           sign.text, placing.line_height, *typeface_);
        }
        dots_.clear();
        for (int index = 0; const Colour colour : sheet.pixels) {
            if (colour != 0) dots_.push_back({{index % sheet.size.width, index / sheet.size.width}, colour});
            ++index;
        }
        signs_ = signs;
        placing_ = placing;
    }
    for (const Dot& dot : dots_) {
        const Point at = placing.pixels.first() + dot.at;
        Colour& pixel = *(picture.pixels.data() + at.y * picture.size.width + at.x);
        const unsigned covered = dot.colour >> 24U;
        pixel = blend(pixel, dot.colour, covered + covered / 128) | opaque;
    }
}

}  // namespace scree
