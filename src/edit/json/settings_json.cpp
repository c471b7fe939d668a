#include "settings_json.hpp"

#include "field_json.hpp"
#include "names.hpp"
#include "world.hpp"

namespace scree {
namespace {

Gravity read_gravity(JsonValue pair) {
    const auto [x, y] = pair.pair();
    const Gravity gravity{x.number(-limits::gravity, limits::gravity),
                          y.number(-limits::gravity, limits::gravity)};
    pair.blamed([&] { check_settings({.gravity = gravity}); });
    return gravity;
}

Neck read_neck(JsonValue object) {
    JsonFields fields(object);
    Neck neck{.grains = fields.need("grains").integer(0, limits::world_cells)};
    if (const auto seconds = fields.take("seconds")) neck.seconds = seconds->integer(1, limits::neck_seconds);
    fields.warn_of_the_rest();
    return neck;
}

}  // namespace

SettingsChange read_settings(JsonValue object) {
    JsonFields fields(object);
    SettingsChange change;
    if (const auto edges = fields.take("edges")) change.edges = edges->one_of(edges_names);
    if (const auto gravity = fields.take("gravity")) change.gravity = read_gravity(*gravity);
    if (const auto neck = fields.take("neck")) change.neck = read_neck(*neck);
    if (const auto heat = fields.take("heat")) change.heat = heat->truth();
    if (const auto air = fields.take("air")) change.air = air->truth();
    if (const auto collapse = fields.take("collapse")) change.collapse = collapse->truth();
    if (const auto flow = fields.take("flow")) change.flow = flow->truth();
    if (const auto debris = fields.take("debris")) change.debris = debris->truth();
    if (const auto sky = fields.take("sky")) change.sky = sky->one_of(sky_names);
    if (const auto attraction = fields.take("attraction"))
        change.attraction = read_number(*attraction, limits::attraction);
    if (const auto ambient = fields.take("ambient"))
        change.ambient = read_number(*ambient, limits::temperature);
    fields.warn_of_the_rest();
    return change;
}

JsonOut write_settings(const SettingsChange& change) {
    JsonOut out = JsonOut::object();
    if (change.gravity) out["gravity"] = JsonOut::array({change.gravity->x, change.gravity->y});
    if (change.edges) out["edges"] = edges_names.of(*change.edges);
    if (change.heat) out["heat"] = *change.heat;
    if (change.air) out["air"] = *change.air;
    if (change.collapse) out["collapse"] = *change.collapse;
    if (change.flow) out["flow"] = *change.flow;
    if (change.debris) out["debris"] = *change.debris;
    if (change.sky) out["sky"] = sky_names.of(*change.sky);
    if (change.attraction) out["attraction"] = *change.attraction;
    if (change.ambient) out["ambient"] = *change.ambient;
    if (change.neck) out["neck"] = {{"grains", change.neck->grains}, {"seconds", change.neck->seconds}};
    return out;
}

}  // namespace scree
