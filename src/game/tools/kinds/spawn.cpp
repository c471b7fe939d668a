#include "tools/gestures.hpp"

namespace scree {
namespace {

Size size_of_sprite(const Game& game) {
    return all_species()[species_id_of(game.tools.species)].sprite.size;
}

// Puts down one actor at the press, and another each time that the pointer has gone a little further.
class Sowing : public Gesture {
public:
    explicit Sowing(Game& game) : game_(game), edit_(game.world.begin("Add people or animals")) { sow(); }

    void drag() override {
        if (!Rect::of(last_).grown(size_of_sprite(game_).width + 3).contains(game_.editor.pointer())) sow();
    }
    void release() override {
        if (all_species()[species_id_of(game_.tools.species)].gait == Gait::Steered)
            game_.tools.choose(tool::play);
    }
    [[nodiscard]] ToolPreview preview() const override { return {.shapes = tool::spawn.hover(game_)}; }

private:
    void sow() {
        last_ = game_.editor.pointer();
        if (game_.world.size().contains(last_)) edit_.apply(Spawn{game_.tools.species, last_});
    }

    Game& game_;
    Transaction edit_;
    Point last_;
};

}  // namespace

constinit const Tool tool::spawn{
    .name = "spawn",
    .label = "People and animals",
    .shortcut = shift('b'),
    .icon = "\uf183",
    .hint = "Click to put one down, or drag for a crowd. The hand grabs and throws them.",
    .press = [](Game& game, bool /*right_button*/) -> std::unique_ptr<Gesture> {
        return std::make_unique<Sowing>(game);
    },
    .hover =
        [](const Game& game) {
            const Actor ghost{.place = Actor::middle_of(game.editor.pointer()),
                              .species = species_id_of(game.tools.species)};
            const Rect bounds = ghost.bounds(Frame(game.world.settings().gravity));
            return std::vector<Shape>{Box{bounds.first(), bounds.last()}};
        },
};

}  // namespace scree
