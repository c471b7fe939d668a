#pragma once

#include <cstdint>
#include <string>

#include "material_table.hpp"
#include "scree/command.hpp"
#include "tool_list.hpp"

namespace scree {

enum class InkKind : std::uint8_t {
    Material,
    Erase,
    Heat,
    Cool,
    Hold,
    Crush,
    Decorate,
    Undecorate,
    Pressure,
    Vacuum,
    Spark
};

enum class Over : std::uint8_t {
    Usual,  // Solids paint over everything, and loose materials only into open space.
    Everything,
    Empty,
    One,
};

// Holds what the player has chosen to draw with.
struct Toolbox {
    static constexpr int most_radius = 200;  // cells

    std::string material = "sand";
    std::string species = "person";
    const Tool* tool = &tool::brush;
    InkKind ink = InkKind::Material;
    Tip tip = Tip::Round;
    int radius = 6;
    bool outline = false;
    int thickness = 3;  // An outline is this many cells thick.
    Over over = Over::Usual;
    // Over::One paints over this material, or if it is empty, over whatever a stroke starts on.
    std::string replaced{};
    bool mirror_across = false;
    bool mirror_down = false;
    double held_temperature = 500;      // degrees Celsius
    std::string last_poured = "water";  // A spout will pour this material.
    Colour colour = 0xffe0508c;
    const Tool* last_shape = &tool::brush;
    std::optional<Facing> facing{};  // Painted parts face this way, or else their usual way.
    bool paints_bodies = false;      // Solids land as rigid bodies.
    JointKind joint = JointKind::Pin;
    double motor_speed = 0.5;  // turns a second
    bool motor_clockwise = true;
    Ink sample{};  // The eyedropper took these settings from a cell, with its material.

    // Choosing a material or an ink also takes up a drawing tool, if the tool in hand does not draw.
    void pick(std::string_view name);
    void pick_species(std::string_view name);
    void choose(InkKind kind);
    void choose(const Tool& which);
    void turn_facing(int direction, const MaterialIndex& materials);
    void remember_if_poured(const MaterialIndex& materials);
    // Call after another world has been opened, which may lack the chosen materials.
    void keep_to(const MaterialIndex& materials);

    [[nodiscard]] bool draws() const { return tool->draws(); }
    [[nodiscard]] bool decorates() const { return ink == InkKind::Decorate || ink == InkKind::Undecorate; }
    // Returns the way that the part in hand will face.
    [[nodiscard]] Facing painted_facing(const MaterialIndex& materials) const;
    // Returns whether the material in hand is painted in the chosen colour.
    [[nodiscard]] bool tints(const MaterialIndex& materials) const;
    // Returns whether `paints_bodies` applies to what is in hand.
    [[nodiscard]] bool can_be_a_body(const MaterialIndex& materials) const;
    [[nodiscard]] bool has_radius() const { return tool->sizing == Tool::Sizing::Radius; }

    // Steps grow with the brush, so that both fine and huge sizes are a few notches away.
    void resize(int notches);

    // `under` is the material that the gesture starts on.
    [[nodiscard]] Ink mix_ink(bool erasing, const MaterialIndex& materials, Entry under) const;
};

}  // namespace scree
