#include "tools/gestures.hpp"
#include "tools/joining.hpp"
#include "wire_route.hpp"

namespace scree {
namespace {

// The wire is of the material in hand if that is a solid wire, and otherwise of copper.
Ink wire_in_hand(const Game& game) {
    const Material& material = game.world.materials().named(game.tools.material);
    const Role role = describe(material.behaviour).role;
    const bool is_wire = (role == Role::Link && material.behaviour != Behaviour::Wireless) ||
                         (role == Role::None && is_rigid(material) && has_tag(material, "conductor"));
    Ink ink = is_wire && game.tools.sample.material == material.name ? game.tools.sample : Ink{};
    ink.material = is_wire ? material.name : "copper";
    return ink;
}

class WireDrag : public InkGesture {
public:
    explicit WireDrag(Game& game)
        : InkGesture(game, wire_in_hand(game), false, "Lay a wire"), start_(pointed()) {
        drag();
    }

    void drag() override {
        if (const Point end = pointed(); std::exchange(end_, end) != end) plan();
    }
    void release() override {
        end_ = pointed();
        plan();
        if (!paints_)
            return game_.notices.reply("There is no clear way for a wire between those two places.");
        for (const Paint& paint : *paints_) draw(paint.shape, paint.ink);
    }
    [[nodiscard]] ToolPreview preview() const override {
        ToolPreview shown{.ink = ink_};
        for (const Paint& paint : paints_.value_or(std::vector<Paint>())) shown.shapes.push_back(paint.shape);
        if (!paints_) {
            shown.joint = Join{JointKind::None, start_, end_};
            shown.joint_is_refused = true;
        }
        return shown;
    }
    [[nodiscard]] bool lands_on_release() const override { return true; }

private:
    [[nodiscard]] Point pointed() const { return terminal_near(game_.editor.aim(true), game_.world.cells()); }
    void plan() {
        const auto route = route_wire(game_.world.cells(), start_, end_.value_or(start_));
        paints_ = route ? std::optional(paints_for(*route, ink_)) : std::nullopt;
    }

    Point start_;
    std::optional<Point> end_;
    std::optional<std::vector<Paint>> paints_;
};

}  // namespace

constinit const Tool tool::wire{
    .name = "wire",
    .label = "Wire",
    .shortcut = shift('y'),
    .icon = "\uf1e6",
    .hint =
        "Drag from one part to another. The wire finds its own way, and crosses others without touching "
        "them.",
    .press = [](Game& game, bool /*right_button*/) -> std::unique_ptr<Gesture> {
        return std::make_unique<WireDrag>(game);
    },
};

}  // namespace scree
