#include "point_json.hpp"

#include "json_writer.hpp"

namespace scree {

Point read_point(JsonValue pair) {
    const auto [x, y] = pair.pair();
    return {x.integer(-limits::coordinate, limits::coordinate),
            y.integer(-limits::coordinate, limits::coordinate)};
}

JsonOut write_point(Point at) {
    return JsonOut::array({at.x, at.y});
}

}  // namespace scree
