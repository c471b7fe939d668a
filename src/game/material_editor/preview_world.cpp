#include "preview_world.hpp"

#include <algorithm>
#include <utility>

#include "material_table.hpp"
#include "world.hpp"

namespace scree {

PreviewWorld::Staging PreviewWorld::staging_for(const Invention& invention) {
    const Material& material = invention.material;
    const auto has_rule = [&](Symmetry symmetry) {
        return std::ranges::count(material.rules, symmetry, &MoveRule::symmetry) > 0;
    };
    Staging staging{Layout::Blocks, "water", material.grain, material.rules};
    if (material.state != State::Solid) {
        staging.layout = material.state == State::Gas && material.density < density_of_air ? Layout::Vent
                                                                                           : Layout::Fountain;
    } else if (has_rule(Symmetry::Shuffled)) {
        staging.layout = Layout::Soup;
    } else if (has_rule(Symmetry::Heading)) {
        staging.layout = Layout::Arena;
    } else if (!material.rules.empty() || std::ranges::count(material.tags, "creature") > 0) {
        staging.layout = Layout::Seeds;
    }
    // The first reaction that needs a neighbour is given one.
    for (const Reaction& reaction : material.reactions) {
        const auto partner = std::ranges::find_if(invention.all, [&](const Material& each) {
            return each.name != material.name &&
                   (each.name == reaction.with || std::ranges::count(each.tags, reaction.with) > 0);
        });
        if (partner == invention.all.end()) continue;
        staging.partner = partner->name;
        break;
    }
    return staging;
}

void PreviewWorld::try_out(const Invention& invention) {
    const bool restaged = std::exchange(staging_, staging_for(invention)) != staging_;
    if (!restaged && materials_ == invention.all) return;
    materials_ = invention.all;
    name_ = invention.material.name;
    const bool only_redefines =
        sandbox_ && std::ranges::all_of(sandbox_->materials(), [&](const Material& each) {
            return find_material(materials_, each.name) != nullptr;
        });
    if (!only_redefines || (restaged && !drawn_in_)) return restart();
    sandbox_->apply(Define{materials_});
}

void PreviewWorld::restart() {
    if (materials_.empty()) return;
    sandbox_.emplace(size, materials_, ++starts_);
    drawn_in_ = false;
    build_scenery();
}

void PreviewWorld::paint(const Shape& shape, const std::string& material, double coverage) {
    if (sandbox_->world().index().has(material))
        sandbox_->apply(Paint{shape, {.material = material, .coverage = coverage}});
}

void PreviewWorld::build_scenery() {
    const Layout layout = staging_.layout;
    if (layout == Layout::Soup) return paint(Disc{{48, 48}, 30}, name_, 0.35);
    if (layout == Layout::Arena) {
        paint(Box{{6, 6}, {89, 89}}, name_, 0.004);
        paint(Disc{{30, 34}, 9}, "stone");
        paint(Box{{56, 58}, {78, 66}}, "stone");
        return;
    }
    // The scenery is a ledge, a floor, and a basin under the ledge's lip.
    paint(Box{{10, 42}, {49, 46}}, "stone");
    paint(Box{{0, 90}, {95, 95}}, "stone");
    paint(Box{{44, 70}, {87, 89}}, "stone");
    paint(Box{{47, 70}, {84, 89}}, "empty");
    paint(Box{{47, 76}, {84, 89}}, staging_.partner);
    if (layout == Layout::Blocks) {
        paint(Box{{16, 20}, {43, 41}}, name_);
        paint(Box{{58, 54}, {73, 89}}, name_);
    } else if (layout == Layout::Seeds) {
        for (const Point seed : {Point{18, 41}, Point{40, 41}, Point{12, 89}, Point{32, 89}, Point{86, 69}})
            paint(Disc{seed}, name_);
    } else {
        // Open edges let the pouring go on for ever.
        sandbox_->apply(SettingsChange{.edges = Edges::Open});
    }
}

void PreviewWorld::step() {
    const bool is_vent = staging_.layout == Layout::Vent;
    if (is_vent || staging_.layout == Layout::Fountain) {
        const Point spout = is_vent ? Point{30, 85} : Point{40, 2};
        sandbox_->apply(Paint{Disc{spout, 2}, {.material = name_, .over = "empty", .coverage = 0.2}});
    }
    sandbox_->step();
}

void PreviewWorld::advance(std::chrono::nanoseconds elapsed) {
    // By then a heap has buried the scenery, and what grows has grown.
    constexpr std::uint64_t stale_tick = 1200;
    if (!is_running()) return;
    for (int ticks = clock_.advance(elapsed); ticks > 0; --ticks) step();
    if (!drawn_in_ && sandbox_->tick() >= stale_tick) restart();
}

void PreviewWorld::draw(Point from, Point to, bool erasing) {
    if (!sandbox_) return;
    drawn_in_ = true;
    const Brush used = erasing ? Brush::Erase : brush;
    // Rules are tried out cell by cell.
    const int radius = used == Brush::Draft ? (staging_.rules.empty() ? 2 : 0) : used == Brush::Other ? 2 : 4;
    const Line line{from, to, radius};
    switch (used) {
        case Brush::Draft: return paint(line, name_);
        case Brush::Other: return paint(line, other);
        case Brush::Erase: return paint(line, "empty");
        case Brush::Heat: return sandbox_->apply(Paint{line, {.heat = 25}});
        case Brush::Cool: return sandbox_->apply(Paint{line, {.heat = -8}});
    }
}

}  // namespace scree
