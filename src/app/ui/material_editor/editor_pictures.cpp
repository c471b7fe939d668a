#include "editor_pictures.hpp"

#include "names.hpp"
#include "pictures.hpp"
#include "ui/backend.hpp"
#include "ui/widgets/widgets.hpp"

namespace scree {
namespace {

constexpr int sample_cells = 24;
constexpr int grain_count = static_cast<int>(grain_names.spellings.size());

Picture grain_samples(const std::vector<Colour>& colours) {
    Catalogue grains;
    for (const std::string_view name : grain_names.spellings)
        grains.push_back({.name = std::string(name), .colours = colours, .grain = grain_names.parse(name)});
    Sandbox samples({sample_cells * grain_count, sample_cells}, grains);
    for (const Material& grain : grains) {
        const Rect cells =
            Rect::at({static_cast<int>(grain.grain) * sample_cells, 0}, {sample_cells, sample_cells});
        samples.apply(Paint{Box{cells.first(), cells.last()}, {.material = grain.name}});
    }
    return picture_of(samples.world(), {.light = false});
}

}  // namespace

void EditorPictures::forget() {
    world_ = {};
    sampled_.clear();
}

void EditorPictures::draw_world(Sandbox& sandbox, Rect area) {
    const auto repaint = [&](Painter& painter) -> const TileSet& {
        return painter.catch_up(sandbox.world(), sandbox.threads());
    };
    world_.update(window_, {sandbox.world(), sandbox.threads(), repaint}, {}, sandbox.size(), {});
    draw_image(backend::id_of(world_.canvas().texture.get()), area);
}

void EditorPictures::draw_sample(const std::vector<Colour>& colours, Grain grain, Rect area, int cells) {
    // The texture is refilled and not replaced: what was drawn earlier in this frame still points to it.
    if (sampled_ != colours) {
        const Picture picture = grain_samples(colours);
        if (sampled_.empty()) samples_ = window_.make_texture(picture);
        SDL_UpdateTexture(samples_.get(), nullptr, picture.pixels.data(),
                          picture.size.width * int{sizeof(Colour)});
        sampled_ = colours;
    }
    const float left = static_cast<float>(grain) / grain_count;
    const float share = static_cast<float>(cells) / sample_cells;
    draw_image(backend::id_of(samples_.get()), area, {left, 0}, {left + share / grain_count, share});
}

}  // namespace scree
