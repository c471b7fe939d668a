#include "world.hpp"

#include <utility>

namespace scree {

World::World(Size size, MaterialTable materials, Counters start)
    : grid(size), activity(size), counters(start), materials_(std::move(materials)) {
    change(all_of(settings_));
}

void World::change(const SettingsChange& change) {
    if (change.edges) {
        settings_.edges = *change.edges;
        Cell outside = blank_cell;
        if (settings_.edges == Edges::Solid) outside[MaterialPlane] = materials_.first_solid();
        grid.fill_padding(outside);
    }
    activity.stir(Rect::of(size()));
}

SettingsChange all_of(const Settings& settings) {
    return {.edges = settings.edges};
}

}  // namespace scree
