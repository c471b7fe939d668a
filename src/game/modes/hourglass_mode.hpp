#pragma once

#include "glass.hpp"
#include "hourglass_painter.hpp"
#include "mode.hpp"

namespace scree {

// In this mode the world is a sand timer, which the player can only turn.
class HourglassMode : public Mode {
public:
    explicit HourglassMode(Game& game);

    // Asks about unsaved edits first.
    static void start(Game& game, int seconds);
    static bool suits(const Game& game);

    [[nodiscard]] const Glass& glass() const { return glass_; }

    [[nodiscard]] Rules rules() const override {
        return {.is_free = false, .shows_cells = false, .keeps_time = true};
    }
    [[nodiscard]] bool allows(std::string_view action) const override;
    [[nodiscard]] std::string title() const override;
    [[nodiscard]] bool is_moving() const override;
    void before_tick() override;
    void after_tick() override;
    void before_drawing() override;
    void clear() override { start(game_, glass_.seconds()); }
    void set_gravity(Gravity gravity) override;
    void flip_gravity() override { glass_.flip(); }
    void leave_scratch() override;
    void point(Pointer pointer) override;
    [[nodiscard]] Size picture_size() const override { return HourglassPainter::size; }
    [[nodiscard]] const Picture* picture() const override { return picture_; }
    bool take_alarm() override { return glass_.take_alarm(); }

private:
    Glass glass_;
    HourglassPainter painter_;
    const Picture* picture_ = nullptr;
};

}  // namespace scree
