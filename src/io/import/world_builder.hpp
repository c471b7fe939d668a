#pragma once

#include "cell_maker.hpp"
#include "scree/files.hpp"
#include "translator.hpp"

namespace scree {

// Holds what a file says of one cell, besides its element. What the material has no use for is ignored.
struct CellDetails {
    std::optional<double> celsius{};
    Colour decoration = 0;
    std::optional<std::uint8_t> shade{};
    Velocity velocity{};
    const Match* target = nullptr;  // The cell makes or eats this.
    std::optional<double> setting{};
    std::optional<Facing> facing{};
    bool on = false;
    bool wired = false;
    bool burning = false;
    bool charged = false;
    // Other games colour a pipe in bands of 0, 1 and 2, and carry from each band to the next.
    std::optional<int> band{};
};

// Fills a new world cell by cell.
class WorldBuilder {
public:
    // The settings must be in range. Throws Error if the size is not.
    WorldBuilder(Size size, const Settings& settings, const LoadOptions& options);
    WorldBuilder(const WorldBuilder&) = delete;
    WorldBuilder& operator=(const WorldBuilder&) = delete;

    [[nodiscard]] const MaterialIndex& materials() const { return world_.index(); }
    [[nodiscard]] bool is_empty(Point at) const { return world_.material_at(at) == empty_id; }

    // Returns false if the world has no room for another material.
    bool put(Point at, ListedSubstance listed, const CellDetails& details);
    // Places a cell, with what the mapping says of its element. Counts it, and each way in which it will
    // differ.
    void put(Point at, Match& match, CellDetails details = {});
    void put(const Sign& sign) { world_.put_sign(sign); }

    // Gives the world that is being built, for what must be fitted once all its cells are there.
    [[nodiscard]] World& world() { return world_; }

    // Returns whether any cell is clearly warmer or colder than the air.
    [[nodiscard]] bool holds_heat() const { return holds_heat_; }

    // Hands over the world, so it must be the last call.
    Sandbox finish(const About& about = {});

private:
    // Gives the materials their places in the world's table.
    std::optional<Substance> admit(ListedSubstance listed, const CellDetails& details);
    void set_part(Cell& cell, const CellDetails& details) const;
    void note_lost_details(Match& match, const CellDetails& details) const;
    void note_effects_of_heat(Match& match, Substance substance, double celsius, bool burning) const;
    void aim_pipes();
    [[nodiscard]] bool takes_target(Entry part) const;

    World world_;
    Dice dice_;
    bool holds_heat_ = false;
    std::map<std::pair<int, int>, int> bands_;  // by x and y
};

// Makes untrusted text valid UTF-8, of at most `most` code points.
std::string sound_text(std::string_view text, std::size_t most);

}  // namespace scree
