#pragma once

#include <array>

#include "cell_maker.hpp"
#include "grid/marks.hpp"
#include "world.hpp"

namespace scree {

// No reaction or behaviour reads or writes further than this many cells, so rows of tiles that are two apart
// can run in parallel.
inline constexpr int reaction_reach = 7;
static_assert(2 * reaction_reach < tile_height);

// Holds all that reactions see during one tick.
struct ReactionContext {
    World& world;
    Cells cells;
    Marks::View marks;
    const MaterialTable& materials;
    CellMaker maker;
    Dice dice;
};

// Gives reactions and behaviours the world from one cell's viewpoint. Steps are in gravity's frame: x is
// across and y is down. A cell made or moved in this tick is "fresh": it neither acts nor is acted on.
class Neighbourhood {
public:
    static constexpr Point here{0, 0};
    static constexpr Point up{0, -1};
    static constexpr Point down{0, 1};
    static constexpr std::array<Point, 4> sides{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    static constexpr std::array<Point, 8> around{
        {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

    // Each stage of a turn has its own dice, so that skipping one that could do nothing changes no other.
    enum class Stage : std::uint8_t { Reacting, Burning, Acting };

    // One Neighbourhood serves all the cells of a tile in turn.
    Neighbourhood(const ReactionContext& context, Tile tile)
        : context_(context),
          frame_(&context.world.frame()),
          across_(context.cells.offset(frame_->across)),
          down_(context.cells.offset(frame_->down)),
          inland_(Rect::of(context.world.size()).grown(-reaction_reach)),
          kept_awake_(context.world.activity.woken().contains(tile)) {}

    void visit(Point at) {
        if (context_.world.has_field()) {
            frame_ = &context_.world.frame_at(at);
            across_ = context_.cells.offset(frame_->across);
            down_ = context_.cells.offset(frame_->down);
        }
        at_ = at;
        cell_ = context_.cells.at(at);
        near_edge_ = !inland_.contains(at);
        written_ = false;
        begin(Stage::Reacting);
    }
    void begin(Stage stage) { rolls_ = static_cast<int>(stage) * rolls_a_stage; }

    [[nodiscard]] const MaterialTable& materials() const { return context_.materials; }
    [[nodiscard]] const KnownTags& tags() const { return context_.materials.chemistry().tags(); }
    [[nodiscard]] const Material& material() const { return context_.materials[*cell_]; }
    [[nodiscard]] const MaterialChemistry& nature() const { return context_.materials.chemistry()[*cell_]; }
    [[nodiscard]] bool has_gravity() const { return frame_->strength != 0; }

    // The tests of a neighbour are all false beyond the world.
    [[nodiscard]] bool exists(Point step) const {
        return !near_edge_ || context_.world.size().contains(place(step));
    }
    [[nodiscard]] MaterialId id(Point step = here) const { return *cell(step); }
    [[nodiscard]] bool is(Point step, const IdSet& set) const {
        return set.contains(id(step)) && exists(step);
    }
    [[nodiscard]] bool is_empty(Point step) const { return id(step) == empty_id && exists(step); }
    [[nodiscard]] bool is_open(Point step) const {
        return id(step) < context_.materials.first_heavy() && exists(step);
    }
    [[nodiscard]] bool is_loose(Point step) const {
        return id(step) != empty_id && id(step) < context_.materials.first_solid();
    }
    [[nodiscard]] bool is_in_a_body(Point step) const {
        return exists(step) && context_.world.body_cells.contains(place(step));
    }
    [[nodiscard]] bool is_fresh(Point step) const { return context_.marks.has(place(step)); }
    [[nodiscard]] Substance substance(Point step = here) const { return {id(step), byte(OfPlane, step)}; }
    [[nodiscard]] std::uint8_t byte(Plane plane, Point step = here) const {
        return *context_.cells.in(plane, cell(step));
    }
    [[nodiscard]] Energy energy(Point step = here) const { return context_.cells.energy(cell(step)); }
    [[nodiscard]] std::uint8_t part(Point step = here) const { return context_.cells.part(cell(step)); }
    [[nodiscard]] Colour colour(Point step = here) const { return context_.cells.colour(cell(step)); }
    [[nodiscard]] double temperature(Point step = here) const {
        return context_.materials.thermals().temperature(substance(step), energy(step),
                                                         context_.world.settings().ambient);
    }
    // Returns the air pressure in whole units.
    [[nodiscard]] int pressure() const { return context_.world.air.felt_at(at_); }
    [[nodiscard]] Point speed() const;
    // Returns whether the cell at `step` is empty, and the way to it is open.
    [[nodiscard]] bool can_see(Point step) const;

    [[nodiscard]] bool is_live(Point step = here) const {
        return context_.cells.has(ChargePlane) && exists(step) && context_.world.is_live(place(step));
    }
    [[nodiscard]] const Wiring& wiring() const { return context_.materials.wiring(); }
    // These three apply to a circuit part. Its facing is along the grid's own axes.
    [[nodiscard]] bool has_power() const { return (part() & part_bits::wired) == 0 || is_live(); }
    [[nodiscard]] double dial() const { return wiring().kinds[*cell_].dial->read(byte(LifePlane), part()); }
    [[nodiscard]] Point facing() const { return wiring().kinds[*cell_].step_of(part()); }

    // Turns a vector along the grid's axes into a step.
    [[nodiscard]] Point as_step(Point vector) const {
        return {frame_->place_of(vector), frame_->line_of(vector) * frame_->sign()};
    }

    // Each call returns new random bits.
    std::uint64_t roll() { return context_.dice.roll({at_.x + limits::world_side * rolls_++, at_.y}); }
    int roll_below(int bound) {
        return static_cast<int>((roll() >> 32U) * static_cast<std::uint64_t>(bound) >> 32U);
    }
    int either_side() { return 2 * roll_below(2) - 1; }
    // Returns a random step across that makes one step down follow a tilted gravity.
    int drift() { return frame_->tilt == 0 ? 0 : frame_->drift(roll()); }
    // Turns a vector that is reckoned across and along gravity into steps.
    [[nodiscard]] Point tilted(Point vector) const { return frame_->tilted(vector); }
    // Rolls for an event that is possible, and so keeps the cell awake whatever the dice say.
    bool happens(Odds odds) {
        keep_awake();
        return (roll() & 0xffffffffU) < odds;
    }
    bool happens_by(double chance) { return happens(odds_of(chance)); }
    // Works like happens(), but only if `possible()` is true. It skips that call if the roll fails and the
    // tile is awake anyway.
    template <class Possible>
    bool happens_if(Odds odds, Possible possible) {
        const bool lucky = (roll() & 0xffffffffU) < odds;
        if ((!lucky && kept_awake_) || !possible()) return false;
        keep_awake();
        return lucky;
    }
    // Keeping awake applies to the whole tile.
    void keep_awake() { kept_awake_ = true; }
    [[nodiscard]] bool is_kept_awake() const { return kept_awake_; }
    // Returns whether any turn in the tile has written an extra without reporting that.
    [[nodiscard]] bool has_quiet_writes() const { return has_quiet_writes_; }
    // Adds to a byte so that it passes 255 after about that many ticks, and returns whether it has.
    bool age(Plane plane, double ticks);

    // Makes a new cell at its material's own temperature.
    void create(Point step, Substance substance, Colour decoration = 0);
    // Changes a cell's substance, keeping the temperature that it had, plus `heat` degrees.
    void transform(Point step, Substance substance, double heat = 0);
    void set_byte(Plane plane, Point step, int value);
    // The part plane must be in use.
    void set_part(int value) {
        context_.cells.part(cell_) = static_cast<std::uint8_t>(value);
        has_quiet_writes_ = true;
    }
    // A colour can only have come from another cell, so its plane is in use.
    void set_colour(Colour decoration) {
        if (decoration != 0) context_.cells.colour(cell_) = decoration;
        has_quiet_writes_ = true;
    }
    void set_temperature(Point step, double celsius);
    // Unlike set_temperature(), this can take the cell through a change of phase.
    void add_heat(double degrees) {
        written_ = true;
        context_.world.add_heat(at_, degrees);
    }
    void throw_cell(Point step, Point speed);
    // Trades places, and takes the new one as the viewpoint.
    void move(Point step);
    void trade(Point a, Point b);
    // Adds that much pressure to the cell's block. Most of it fades again, as the fumes cool.
    void blast(double pressure);
    // Calls Air::blow on the cell's block.
    void blow(Point flow, int share);
    // `lift` is the flow that the cell adds to its block, in `air_unit`s.
    void draw_air_up(int lift);
    // Leaves the cell to the blast pass, which sets it off with all the explosive that it touches.
    void detonate() {
        keep_awake();
        context_.world.detonations.add(at_);
    }
    // Leaves the eruption to its own pass. It happens at `step`.
    void erupt(Point step, Eruption eruption) {
        eruption.at = place(step);
        eruption.colour = context_.cells.has(ColourPlane) ? colour(step) : 0;
        context_.world.eruptions.add(eruption);
    }
    // Returns whether the change must wait, which it must unless `lacking` is 0.
    bool waits_for(Entry lacking) {
        if (lacking != 0) context_.world.wait_for(lacking, at_);
        return lacking != 0;
    }
    void note_sighting(unsigned change) { context_.world.note_sighting(*cell_, change); }
    // Gives a cell a decoration, or with 0 takes it off. The colour plane must be in use.
    void decorate(Point step, Colour decoration) {
        context_.cells.colour(cell(step)) = decoration;
        context_.marks.set(place(step));
        context_.world.activity.wake_reactions(Rect::of(place(step)));
    }
    // Gives the cell at least that much soot.
    void blacken(Point step, int soot);
    // Returns whether this turn has changed any cell's material, heat or burning, other than by ageing.
    [[nodiscard]] bool has_written() const { return written_; }

private:
    [[nodiscard]] std::uint8_t* cell(Point step) const { return cell_ + step.x * across_ + step.y * down_; }
    [[nodiscard]] Point place(Point step) const {
        return at_ + frame_->across * step.x + frame_->down * step.y;
    }
    // `is_change` tells a cell that turns into another from one that is made afresh.
    void put(Point step, Cell value, bool is_change);

    static constexpr int rolls_a_stage = 4096;

    const ReactionContext& context_;
    const Frame* frame_;
    std::ptrdiff_t across_;
    std::ptrdiff_t down_;
    Rect inland_;
    bool kept_awake_;
    bool has_quiet_writes_ = false;
    Point at_;
    std::uint8_t* cell_ = nullptr;
    bool near_edge_ = false;
    bool written_ = false;
    int rolls_ = 0;
};

// Each of these returns whether the cell has changed into something else, which ends its turn.
bool react(Neighbourhood& site);
bool burn(Neighbourhood& site);

}  // namespace scree
