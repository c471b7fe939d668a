#include "world.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "air/air_access.hpp"
#include "grid/shared_tiles.hpp"
#include "scree/error.hpp"
#include "text.hpp"

namespace scree {

World::World(Grid cells, std::shared_ptr<const MaterialTable> materials, Counters start,
             const Settings& settings)
    : grid(std::move(cells)),
      air(size()),
      flow(size()),
      activity(size()),
      with_extras(size()),
      body_cells(size()),
      cuts(size()),
      sightings(materials->index().size()),
      materials_(std::move(materials)) {
    change(all_of(settings));
    counters = start;  // This comes last, because a change of settings resets the neck's credit.
}

HeldInput HeldInput::of(const Input& input) {
    HeldInput held{{input.move + 0.0, input.jump, input.aim, input.use, {}, input.down, input.gear}};
    for (const std::string& key : input.keys) held.keys |= std::uint64_t{1} << key_number(key);
    return held;
}

Input HeldInput::command() const {
    Input input = others;
    for (int key = 0; const std::string_view word : key_words) {
        if (is_down(key++)) input.keys.emplace_back(word);
    }
    return input;
}

void World::change(const SettingsChange& change) {
    const bool had_flow = has_flow();
    if (change.edges) {
        settings_.edges = *change.edges;
        grid.fill_padding(settings_.edges == Edges::Solid ? materials_->edge() : empty_id);
        air.moving.insert(air.held);
    }
    if (change.gravity) {
        // Flow that was banked in one direction is not owed in the other.
        if (change.gravity->y * settings_.gravity.y <= 0) counters.neck_credit = 0;
        if (*change.gravity != settings_.gravity) flow.unsettle();
        // Adding zero turns -0 into 0, so that equal worlds are written and hashed alike.
        settings_.gravity = {change.gravity->x + 0.0, change.gravity->y + 0.0};
        frame_ = Frame(settings_.gravity);
    }
    if (change.neck && std::exchange(settings_.neck, *change.neck) != *change.neck) counters.neck_credit = 0;
    if (change.air && std::exchange(settings_.air, *change.air) != *change.air) air.clear();
    if (change.collapse) settings_.collapse = *change.collapse;
    if (change.flow && std::exchange(settings_.flow, *change.flow) != *change.flow) flow.stop();
    if (change.attraction) settings_.attraction = *change.attraction + 0.0;
    if (has_flow() != had_flow) flow.stop();
    if (change.attraction || change.gravity) field = {};
    activity.set_margin(has_field() ? Point{field_reach, field_reach}
                                    : frame_.across * (look_ahead - 1) + Point{1, 1});
    if (change.debris) settings_.debris = *change.debris;
    if (change.sky) settings_.sky = *change.sky;
    if (change.heat) settings_.heat = *change.heat;
    if (change.ambient) settings_.ambient = *change.ambient + 0.0;
    if (settings_.ambient != room_temperature) grid.use(HeatPlane);
    activity.wake_motion(Rect::of(size()));
}

void World::renumber(std::shared_ptr<const MaterialTable> materials) {
    std::array<MaterialId, 256> ids{};
    IdSet renumbered;
    for (std::size_t old = 0; old < materials_->size(); ++old) {
        ids[old] = materials->id_for(materials_->entry_of(static_cast<MaterialId>(old)));
        if (present.contains(static_cast<MaterialId>(old))) renumbered.insert(ids[old]);
    }
    const bool is_same = materials->members() == materials_->members();
    const bool was_crowded = !materials_->provided_for().contains(empty_id);
    materials_ = std::move(materials);
    if (is_same) return;
    present = renumbered;
    TileSet changed(size());
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        if (plane_list[plane].holds_materials && grid.uses(plane)) grid.remap(plane, ids, changed);
    }
    const auto remap = [&](Substance& substance) { substance = {ids[substance.id], ids[substance.of]}; };
    for (Particle& particle : particles) remap(particle.substance);
    for (StoredLiquid& stored : flow.store) remap(stored.liquid);
    for (Event& event : events) event.material = ids[event.material];
    for (Body& body : body_set.bodies) body.shape.reset();
    if (settings_.edges == Edges::Solid) grid.fill_padding(materials_->edge());
    // The last tiles of each row and column may hold some of the padding.
    changed.insert(Rect{size().width - 1, 0, size().width, size().height});
    changed.insert(Rect{0, size().height - 1, size().width, size().height});
    activity.note_renumbering(changed);
    // A change that has waited for a place may now have one.
    if (was_crowded) activity.wake_motion(Rect::of(size()));
}

double World::temperature_at(Point at) const {
    const Substance substance{material_at(at), grid.row(OfPlane, at.y)[at.x]};
    return materials_->thermals().temperature(substance, grid.energies(at.y)[at.x], settings_.ambient,
                                              boiling_shift_at(at));
}

float World::boiling_shift_at(Point at) const {
    if (!materials_->thermals().volatiles().contains(material_at(at))) return 0;
    return boiling_shift(static_cast<int>(pressure_at(*this, at)));
}

void World::add_heat(Point at, double degrees) {
    const Thermal& thermal = materials_->thermals()[{material_at(at), grid.row(OfPlane, at.y)[at.x]}];
    if (thermal.steady || thermal.conductance == 0) return;
    Energy& energy = grid.cells().energy(grid.cells().at(at));
    energy = std::min(energy + thermal.energy_at(degrees), most_energy);
    activity.wake_reactions(Rect::of(at));
}

std::uint8_t World::note_replacement(Point at, MaterialId by, bool sets) {
    if (!settings_.debris) return 0;
    const bool is_rigid = materials_->rigid().contains(by);
    if (!materials_->rigid().contains(material_at(at))) return is_rigid && sets ? shade_bits::loosened : 0;
    if (is_rigid) return grid.row(ShadePlane, at.y)[at.x] & shade_bits::loosened;
    if (!body_cells.contains(at)) cuts.add(at, Cuts::Terrain);
    return 0;
}

void World::note_digging(Point at) {
    const Point above = at - frame_.down;
    if (materials_->bedding().contains(material_at(at)) && settings_.debris) {
        cuts.add(at, Cuts::Bed, size().contains(above) && materials_->rigid().contains(material_at(above)));
    } else {
        note_replacement(at, empty_id, false);
    }
}

void World::spark(Point at) {
    const Cells cells = grid.cells();
    const std::uint8_t* const cell = cells.at(at);
    if (!materials_->wiring().conducts(*cell, cells.part(cell))) return;
    // A cell that is still recovering would send a pulse back the way the last one came.
    const int age = charge::age_in(cells.charge(cell));
    if (age < 0 || age >= charge::recovery) cells.charge(cell) = charge::fresh | charge::sparked;
    activity.wake_motion(Rect::of(at));
}

void World::find_extras(ThreadPool& pool) {
    TileSet& written = activity.written();
    activity.uncopied().insert(written);
    if (grid.uses(HeatPlane)) {
        written.erase(with_extras);
        for_each_shared(written, pool, [&](Tile tile) {
            if (grid.has_extras(tile.cells())) with_extras.insert(tile);
        });
    }
    written.clear();
}

void World::notify(std::string notice) {
    if (std::ranges::count(notices, notice) == 0) notices.push_back(std::move(notice));
}

void World::wake_for_spark(Point at) {
    const Wiring& wiring = materials_->wiring();
    if (wiring.roles[material_at(at)] == Role::Link) return;
    if (wiring.roles[material_at(at)] != Role::Wire) return activity.wake_motion(Rect::of(at));
    const auto is_sensitive = [&](Point step) { return wiring.sensitive.contains(material_at(at + step)); };
    if (is_sensitive({}) || std::ranges::any_of(straight_steps, is_sensitive))
        activity.wake_reactions(Rect::of(at));
}

void World::put_sign(const Sign& sign) {
    const auto place = [](const Sign& each) { return std::pair{each.at.y, each.at.x}; };
    auto next = std::ranges::lower_bound(signs_, place(sign), {}, place);
    if (next != signs_.end() && next->at == sign.at) next = signs_.erase(next);
    if (!sign.text.empty() && size().contains(sign.at) && signs_.size() < limits::signs)
        signs_.insert(next, sign);
}

void World::remove_signs(Rect area) {
    std::erase_if(signs_, [&](const Sign& sign) { return area.contains(sign.at); });
}

void check_sign(const Sign& sign) {
    if (code_points(sign.text) > limits::sign_length)
        throw Error(fmt::format("a sign holds {} characters at most", limits::sign_length));
}

void check_settings(const SettingsChange& change) {
    constexpr double rounding = 0.01;  // lets [2.83, 2.83] pass
    const Gravity gravity = change.gravity.value_or(Gravity{});
    if (!(std::sqrt(gravity.x * gravity.x + gravity.y * gravity.y) <= limits::gravity + rounding)) {
        throw Error(fmt::format("gravity is too strong: its length is {} at most", limits::gravity));
    }
    if (!limits::attraction.holds(change.attraction.value_or(0)))
        throw Error(fmt::format("attraction is 0 to {}", limits::attraction.most));
    limits::check_temperature(change.ambient.value_or(0));
    if (change.neck && (change.neck->grains < 0 || change.neck->grains > limits::world_cells ||
                        change.neck->seconds < 1 || change.neck->seconds > limits::neck_seconds)) {
        throw Error(fmt::format("a neck passes 0 to {} grains in 1 to {} seconds", limits::world_cells,
                                limits::neck_seconds));
    }
}

SettingsChange all_of(const Settings& settings) {
    return {.edges = settings.edges,
            .gravity = settings.gravity,
            .neck = settings.neck,
            .heat = settings.heat,
            .ambient = settings.ambient,
            .air = settings.air,
            .collapse = settings.collapse,
            .flow = settings.flow,
            .debris = settings.debris,
            .sky = settings.sky,
            .attraction = settings.attraction};
}

}  // namespace scree
