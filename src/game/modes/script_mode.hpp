#pragma once

#include "mode.hpp"

namespace scree {

// In this mode a script has made the world a game, and the player may only play it.
class ScriptMode : public Mode {
public:
    explicit ScriptMode(Game& game) : Mode(game) {}

    static bool suits(const Game& game);

    [[nodiscard]] Rules rules() const override { return {.is_free = false, .has_panels = false}; }
    [[nodiscard]] bool allows(std::string_view action) const override;
    [[nodiscard]] bool has_done_its_job() const override;
    [[nodiscard]] bool holds_only_an_attempt() const override;
    void after_jump() override;
    void before_stamp() override;
    [[nodiscard]] std::vector<Paint> allowed_part(const Paint& /*stroke*/) const override { return {}; }
    void set_gravity(Gravity /*gravity*/) override {}
};

}  // namespace scree
