#pragma once

#include <cstdint>
#include <string>

#include "material_table.hpp"
#include "scree/command.hpp"

namespace scree {

enum class BrushShape : std::uint8_t { Round, Square, Spray };

enum class Tool : std::uint8_t { Paint, Erase, Heat, Cool, Hold, Crush };

struct Brush {
    static constexpr int most_radius = 200;  // cells

    std::string material = "sand";
    Tool tool = Tool::Paint;
    BrushShape shape = BrushShape::Round;
    int radius = 6;
    bool replace = false;              // loose materials paint over everything, as solids do
    double held_temperature = 500;     // degrees Celsius
    std::string last_loose = "water";  // what a spout will pour

    void pick(std::string_view name) {
        material = name;
        tool = Tool::Paint;
    }
    void remember_if_loose(const MaterialTable& materials);

    [[nodiscard]] Tip tip() const { return shape == BrushShape::Square ? Tip::Square : Tip::Round; }

    // Steps grow with the brush, so that both fine and huge sizes are a few notches away.
    void resize(int notches);

    // The command for moving the brush between two cells.
    [[nodiscard]] Paint stroke(Point from, Point to, bool erasing, const MaterialTable& materials) const;
    // The command for one more tick of holding it still.
    [[nodiscard]] Paint held(Point at, bool erasing, const MaterialTable& materials) const;
};

}  // namespace scree
