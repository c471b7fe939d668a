#pragma once

#include <memory>
#include <optional>

#include "mode.hpp"
#include "tools/toolbox.hpp"

namespace scree {

// Keeps the mode that suits the open world.
class Modes {
public:
    explicit Modes(Game& game) : game_(game), current_(std::make_unique<Mode>(game)) {}

    [[nodiscard]] Mode& current() const { return *current_; }
    // Gives a mode's own panels their mode. Returns null in any other mode.
    template <class Kind>
    [[nodiscard]] Kind* as() const {
        return dynamic_cast<Kind*>(current_.get());
    }

    // Call after each jump in time.
    void follow();
    // A mode may bring about its own end, so it is kept until the end of that frame.
    void drop_retired() { retired_.clear(); }

private:
    Game& game_;
    std::unique_ptr<Mode> current_;
    std::pair<const void*, std::uint64_t> made_for_{};  // The mode was made for this kind and document.
    std::vector<std::unique_ptr<Mode>> retired_;
    std::optional<Toolbox> own_tools_;  // The player had these in hand before a mode chose for them.
};

}  // namespace scree
