#include "shapes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "limits.hpp"
#include "scree/error.hpp"

namespace scree {
namespace {

Line as_line(const Disc& disc) {
    return {disc.at, disc.at, disc.radius};
}

// Returns one row of an 8-connected Bresenham line. It uses a closed form, so that a line that starts far
// outside the world need not be walked from its start. `from` must not be below `to`.
Span centre_line_in_row(Point from, Point to, int y) {
    const std::int64_t rise = to.y - from.y;
    const std::int64_t run = std::abs(to.x - from.x);
    const std::int64_t row = y - from.y;
    std::int64_t first = 0;
    std::int64_t last = run;
    if (run < rise) {
        first = last = (2 * row * run + rise) / (2 * rise);
    } else {
        const auto start_of = [&](std::int64_t n) { return ((2 * n - 1) * run + 2 * rise - 1) / (2 * rise); };
        if (row > 0) first = start_of(row);
        if (row < rise) last = start_of(row + 1) - 1;
    }
    const int sign = to.x < from.x ? -1 : 1;
    const int a = from.x + sign * static_cast<int>(first);
    const int b = from.x + sign * static_cast<int>(last);
    return {y, std::min(a, b), std::max(a, b) + 1};
}

// Builds a convex shape from its cells in each row of `bounds`. An outline is what lies within that many
// cells of the outside, diagonals included, so that nothing leaks through it.
template <class RowOf>
std::vector<Span> convex_spans(Rect bounds, int outline, Size world, RowOf row_of) {
    const Rect area = bounds.clipped(Rect::of(world));
    std::vector<Span> result;
    const auto add = [&](int y, int left, int right) {
        const Span span{y, std::max(left, area.left), std::min(right, area.right)};
        if (span.left < span.right) result.push_back(span);
    };
    for (int y = area.top; y < area.bottom && !area.empty(); ++y) {
        const Span row = row_of(y);
        Span hole{y, row.right, row.right};
        if (outline > 0 && y - outline >= bounds.top && y + outline < bounds.bottom) {
            const Span above = row_of(y - outline);
            const Span below = row_of(y + outline);
            const Span inner{y, std::max(above.left, below.left) + outline,
                             std::min(above.right, below.right) - outline};
            if (inner.left < inner.right) hole = inner;
        }
        add(y, row.left, hole.left);
        add(y, hole.right, row.right);
    }
    return result;
}

std::vector<Span> spans(const Box& box, Size world) {
    const Rect bounds = Rect::between(box.from, box.to);
    return convex_spans(bounds, box.outline, world, [&](int y) {
        return Span{y, bounds.left, bounds.right};
    });
}

std::vector<Span> spans(const Ellipse& ellipse, Size world) {
    const Rect bounds = Rect::between(ellipse.from, ellipse.to);
    return convex_spans(bounds, ellipse.outline, world, [&](int y) {
        // `rise` is in half cells. The middle row, or pair of rows, has the full width.
        const int rise = std::abs(2 * y + 1 - bounds.top - bounds.bottom);
        const double part = rise <= 1 ? 0 : rise / static_cast<double>(bounds.height());
        const auto inset =
            static_cast<int>(std::lround(bounds.width() * (1 - std::sqrt(1 - part * part)) / 2));
        const int kept = std::min(inset, (bounds.width() - 1) / 2);
        return Span{y, bounds.left + kept, bounds.right - kept};
    });
}

std::vector<Span> spans(Line line, Size world) {
    if (std::tie(line.to.y, line.to.x) < std::tie(line.from.y, line.from.x)) std::swap(line.from, line.to);
    const Rect area = Rect::between(line.from, line.to).grown(line.radius).clipped(Rect::of(world));
    if (area.empty()) return {};

    std::vector<Span> result;
    for (int y = area.top; y < area.bottom; ++y) result.push_back({y, area.right, area.left});
    const int last_centre = std::min(line.to.y, area.bottom - 1 + line.radius);
    for (int centre_y = std::max(line.from.y, area.top - line.radius); centre_y <= last_centre; ++centre_y) {
        const Span centre = centre_line_in_row(line.from, line.to, centre_y);
        const int last_y = std::min(area.bottom - 1, centre_y + line.radius);
        for (int y = std::max(area.top, centre_y - line.radius); y <= last_y; ++y) {
            const int half = half_width(line.tip, line.radius, y - centre_y);
            Span& span = result[static_cast<std::size_t>(y - area.top)];
            span.left = std::max(area.left, std::min(span.left, centre.left - half));
            span.right = std::min(area.right, std::max(span.right, centre.right + half));
        }
    }
    std::erase_if(result, [](Span span) { return span.right <= span.left; });
    return result;
}

std::vector<Span> spans(const Disc& disc, Size world) {
    return spans(as_line(disc), world);
}

// This scanline flood fill goes breadth first, with the result as its own queue, so that no region can
// overflow the stack.
std::vector<Span> spans(const Fill& fill, const World& world) {
    const Size size = world.size();
    if (!size.contains(fill.at)) return {};
    const MaterialId wanted = world.material_at(fill.at);
    const Colour wanted_colour = world.grid.colours(fill.at.y)[fill.at.x];
    std::vector<bool> taken(static_cast<std::size_t>(size.area()));
    std::vector<Span> result;

    const auto take_runs_touching = [&](Span probe) {
        if (probe.y < 0 || probe.y >= size.height) return;
        const MaterialId* row = world.grid.row(MaterialPlane, probe.y);
        const auto colours = world.grid.colours(probe.y);
        const auto matches = [&](int x) {
            return row[x] == wanted && (!fill.by_colour || colours[x] == wanted_colour);
        };
        const auto taken_in_row = taken.begin() + std::ptrdiff_t{probe.y} * size.width;
        for (int x = probe.left; x < probe.right; ++x) {
            if (!matches(x) || taken_in_row[x]) continue;
            int left = x;
            while (left > 0 && matches(left - 1)) --left;
            while (x < size.width && matches(x)) ++x;
            std::fill(taken_in_row + left, taken_in_row + x, true);
            result.push_back({probe.y, left, x});
        }
    };
    take_runs_touching({fill.at.y, fill.at.x, fill.at.x + 1});
    for (std::size_t next = 0; next < result.size();) {
        const Span span = result[next++];
        take_runs_touching({span.y - 1, span.left, span.right});
        take_runs_touching({span.y + 1, span.left, span.right});
    }
    return result;
}

std::int64_t cost(const Box& box, Size world) {
    if (box.outline < 0 || box.outline > limits::radius) {
        throw Error(fmt::format("an outline is 0 to {} cells thick", limits::radius));
    }
    const Rect area = Rect::between(checked(box.from), checked(box.to)).clipped(Rect::of(world));
    return area.empty() ? 0 : area.size().area();
}

std::int64_t cost(const Ellipse& ellipse, Size world) {
    return cost(Box{ellipse.from, ellipse.to, ellipse.outline}, world);
}

std::int64_t cost(const Line& line, Size world) {
    if (line.radius < 0 || line.radius > limits::radius) {
        throw Error(fmt::format("a radius is 0 to {}", limits::radius));
    }
    const Rect path = Rect::between(checked(line.from), checked(line.to));
    const Rect area = path.grown(line.radius).clipped(Rect::of(world));
    if (area.empty()) return 0;
    const Rect centres = path.clipped(area.grown(line.radius));
    const std::int64_t across = 2 * line.radius + 1;
    const std::int64_t painted =
        std::min(area.size().area(), (centres.width() + centres.height() + across) * across);
    const std::int64_t outlined = centres.height() * std::min<std::int64_t>(across, area.height());
    return std::max(painted, outlined);
}

std::int64_t cost(const Disc& disc, Size world) {
    return cost(as_line(disc), world);
}

std::int64_t cost(const Fill& fill, Size world) {
    return world.contains(checked(fill.at)) ? world.area() : 0;
}

}  // namespace

Point checked(Point at) {
    if (std::min(at.x, at.y) < -limits::coordinate || std::max(at.x, at.y) > limits::coordinate) {
        throw Error(fmt::format("coordinates are limited to ±{}", limits::coordinate));
    }
    return at;
}

Rect bounds_of(std::span<const Span> spans) {
    Rect bounds = spans.empty() ? Rect{} : spans.front().cells();
    for (const Span span : spans) bounds = bounds.joined(span.cells());
    return bounds;
}

std::vector<Span> spans_of(const Shape& shape, const World& world) {
    const auto* const fill = std::get_if<Fill>(&shape);
    return fill != nullptr ? spans(*fill, world) : spans_of(shape, world.size());
}

std::vector<Span> spans_of(const Shape& shape, Size world) {
    const auto of_outline = [&]<class Kind>(const Kind& which) {
        if constexpr (std::is_same_v<Kind, Fill>) {
            return std::vector<Span>();
        } else {
            return spans(which, world);
        }
    };
    return std::visit(of_outline, shape);
}

std::int64_t drawing_cost(const Shape& shape, Size world) {
    return std::visit([&](const auto& which) { return cost(which, world); }, shape);
}

int half_width(Tip tip, int radius, int rise) {
    // IEEE square roots are exact to the last bit, so every platform agrees.
    return tip == Tip::Square ? radius : static_cast<int>(std::sqrt(radius * radius - rise * rise));
}

}  // namespace scree
