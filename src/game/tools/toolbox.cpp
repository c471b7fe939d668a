#include "toolbox.hpp"

#include <algorithm>
#include <cstdlib>

namespace scree {

void Toolbox::pick(std::string_view name) {
    material = name;
    sample = {};
    choose(InkKind::Material);
}

void Toolbox::pick_species(std::string_view name) {
    species = name;
    choose(tool::spawn);
}

void Toolbox::choose(InkKind kind) {
    ink = kind;
    if (!draws()) tool = last_shape;
}

void Toolbox::choose(const Tool& which) {
    tool = &which;
    if (draws()) last_shape = tool;
}

void Toolbox::resize(int notches) {
    for (int i = 0; i < std::abs(notches); ++i) {
        if (tool->sizing == Tool::Sizing::Outline) {
            thickness = std::clamp(thickness + (notches > 0 ? 1 : -1), 1, most_radius);
        } else {
            radius += notches > 0 ? std::max(1, radius / 5) : -std::max(1, radius / 6);
            radius = std::clamp(radius, 0, most_radius);
        }
    }
}

Facing Toolbox::painted_facing(const MaterialIndex& materials) const {
    return part_kind_of(materials.named(material)).facing_of(facing ? with_facing(0, *facing) : 0);
}

void Toolbox::turn_facing(int direction, const MaterialIndex& materials) {
    const PartKind kind = part_kind_of(materials.named(material));
    const Facing now = painted_facing(materials);
    facing = static_cast<Facing>((static_cast<int>(now) + 8 + direction * 8 / std::max(kind.facings, 1)) % 8);
}

void Toolbox::remember_if_poured(const MaterialIndex& materials) {
    if (const State state = materials.named(material).state; state != State::Empty && state != State::Solid)
        last_poured = material;
}

void Toolbox::keep_to(const MaterialIndex& materials) {
    for (std::string* name : {&material, &last_poured}) {
        if (!materials.has(*name)) *name = materials.catalogue().front().name;
    }
    if (sample.of && !materials.has(*sample.of) &&
        !materials.has(sample.of->substr(sample.of->find(' ') + 1)))
        sample = {};
    if (!replaced.empty() && !materials.has(replaced)) replaced.clear();
}

bool Toolbox::tints(const MaterialIndex& materials) const {
    return ink == InkKind::Material && has_tag(materials.named(material), "tinted");
}

bool Toolbox::can_be_a_body(const MaterialIndex& materials) const {
    // A spray would make a body of each speck.
    return ink == InkKind::Material && tool->coverage == 1 && is_rigid(materials.named(material));
}

Ink Toolbox::mix_ink(bool erasing, const MaterialIndex& materials, Entry under) const {
    const bool freehand = tool->is_freehand || !draws();
    const double degrees = freehand ? 12 : 150;  // A brush acts again on every tick.
    const InkKind eraser = decorates() ? InkKind::Undecorate : InkKind::Erase;
    Ink mixed;
    switch (erasing ? eraser : ink) {
        case InkKind::Erase: mixed.material = "empty"; break;
        case InkKind::Heat: mixed.heat = degrees; break;
        case InkKind::Cool: mixed.heat = -degrees / 3; break;
        case InkKind::Hold: mixed.temperature = held_temperature; break;
        // A brush crushes a little at a time, so that stone is gravel for a while before it is sand.
        case InkKind::Crush: mixed = {.coverage = freehand ? 0.1 : 1, .crush = true}; break;
        case InkKind::Decorate: mixed.colour = colour; break;
        case InkKind::Undecorate: mixed.colour = 0; break;
        case InkKind::Pressure: mixed.pressure = freehand ? 1.5 : 25; break;
        case InkKind::Vacuum: mixed.pressure = freehand ? -1.5 : -25; break;
        case InkKind::Spark: mixed.spark = true; break;
        case InkKind::Material: {
            const Material& painted = materials.named(material);
            const bool flows = painted.state != State::Empty && painted.state != State::Solid;
            if (sample.material == material) mixed = sample;
            mixed.material = material;
            if (over == Over::Empty || (over == Over::Usual && flows && !tool->fills_regions))
                mixed.over = open_cells;
            if (paints_bodies && can_be_a_body(materials)) mixed.body = true;
            if ((painted.behaviour == Behaviour::Spout ||
                 !describe(painted.behaviour).part.of_means.empty()) &&
                !mixed.of)
                mixed.of = last_poured;
            if (describe(painted.behaviour).part.facings > 0) mixed.facing = facing;
            if (painted.behaviour == Behaviour::Pipe)
                mixed.facing.reset();  // It runs the way that it is drawn.
            if (tints(materials) && !mixed.colour) mixed.colour = colour;
            if (describe(painted.behaviour).comes_singly && radius > 0)
                mixed.coverage = freehand ? 0.3 / (radius * radius) : 0.01;
        }
    }
    if (over == Over::One) mixed.over = replaced.empty() ? materials[under].name : replaced;
    mixed.coverage = std::min(mixed.coverage, tool->coverage);
    return mixed;
}

}  // namespace scree
