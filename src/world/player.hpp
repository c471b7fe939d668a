#pragma once

#include <numeric>
#include <string>
#include <vector>

#include "enum_names.hpp"
#include "scree/command.hpp"

namespace scree {

inline constexpr Names<Gear, 4> gear_names{{"pick", "scoop", "pour", "bomb"}};
inline constexpr std::string_view thrown_bomb = "lit bomb";

// Holds what the player's character has beyond what every actor has. Times are in ticks.
struct Player {
    static constexpr int endless = -1;
    static constexpr int full_hover = 48;
    static constexpr int grace = 7;  // A jump may be this early or this late.
    static constexpr std::size_t most_layers = 16;

    // A layer of the flask goes by names, since a world's ids change.
    struct Layer {
        std::string material;
        std::string of;
        double celsius = 0;
        Colour colour = 0;
        int cells = 0;

        friend bool operator==(const Layer&, const Layer&) = default;
    };

    [[nodiscard]] int cells_in_flask() const {
        return std::transform_reduce(flask.begin(), flask.end(), 0, std::plus{},
                                     [](const Layer& layer) { return layer.cells; });
    }
    friend bool operator==(const Player&, const Player&) = default;

    std::vector<Layer> flask{};  // The last layer pours first.
    int bombs = endless;
    int hover = full_hover;
    int footing = 0;    // It may still jump for so long, though it has left the ground.
    int jump_wish = 0;  // It will jump if it lands within so long.
    bool was_jumping = false;
    bool was_using = false;
    bool is_leaping = false;  // Letting go of the jump cuts this short.
    bool is_hovering = false;
    bool has_died = false;
};

}  // namespace scree
