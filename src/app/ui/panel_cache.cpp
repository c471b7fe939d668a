#include "panel_cache.hpp"

#include "backend.hpp"
#include "pictures.hpp"
#include "shrinker.hpp"
#include "ui/widgets/widgets.hpp"

namespace scree {
namespace {

// Sizes are in cells. A swatch is a cell wider on either side than is shown, since a renderer may stray by
// one.
constexpr int swatch_side = 10;
constexpr int swatch_pitch = swatch_side + 2;

// Draws a sample of each material, side by side.
Picture swatch_picture(const std::shared_ptr<const MaterialTable>& materials) {
    Sandbox samples(
        World({swatch_pitch * static_cast<int>(materials->catalogue().size()), swatch_side}, materials, {}));
    int left = 0;
    for (const Material& material : materials->catalogue()) {
        samples.apply(
            Paint{Box{{left, 0}, {left + swatch_pitch - 1, swatch_side - 1}}, {.material = material.name}});
        left += swatch_pitch;
    }
    return picture_of(samples.world(), {.light = false});
}

}  // namespace

void PanelCache::follow(const Game& game) {
    if (!game.dialogs.is_open()) thumbnails_.clear();
    if (materials_ == game.world.shared_materials()) return;
    materials_ = game.world.shared_materials();
    swatches_ = window_.make_texture(swatch_picture(materials_));
    facts_.clear();
}

void PanelCache::forget_textures() {
    materials_.reset();
    stamp_ = {};
    picture_ = {};
    editor_pictures.forget();
    thumbnails_.clear();
}

void PanelCache::draw_swatch(ImVec2 at, float side, std::size_t index) const {
    const float share = 1 / static_cast<float>(materials_->catalogue().size());
    const float left = static_cast<float>(index) * share;
    ImGui::GetWindowDrawList()->AddImage(backend::id_of(swatches_.get()), at, shifted(at, side, side),
                                         {left + share / swatch_pitch, 0},
                                         {left + share - share / swatch_pitch, 1});
}

const MaterialFacts& PanelCache::facts(const Material& material) {
    const auto [entry, is_new] = facts_.try_emplace(material.name);
    if (is_new) entry->second = facts_of(material, materials_->catalogue());
    return entry->second;
}

ImTextureID PanelCache::texture_of(const Stamp& stamp, float scale) {
    const auto texels = [&](int cells) {
        return std::clamp(static_cast<int>(static_cast<float>(cells) * scale), 1, cells);
    };
    const Size size{texels(stamp->size.width), texels(stamp->size.height)};
    if (const std::pair shown{stamp, size}; std::exchange(stamp_, shown) != shown) {
        const World alone = world_of(*stamp, materials_);
        Picture picture = picture_of(alone, {.light = false});
        auto pixel = picture.pixels.begin();
        for (Point at; at.y < picture.size.height; ++at.y) {
            for (at.x = 0; at.x < picture.size.width; ++at.x, ++pixel)
                *pixel &= alone.material_at(at) == empty_id ? 0 : 0xe0ffffff;
        }
        Shrinker shrinker(picture.size, size);
        shrinker.shrink_all(picture.pixels.data(), picture.size.width);
        stamp_texture_ = window_.make_texture(shrinker.picture());
    }
    return backend::id_of(stamp_texture_.get());
}

ImTextureID PanelCache::texture_of(const std::shared_ptr<const Picture>& picture, Size room) {
    if (const std::pair shown{picture, room}; std::exchange(picture_, shown) != shown)
        picture_texture_ = window_.make_texture(shrunk_to_fit(*picture, std::max(room.width, room.height)));
    return backend::id_of(picture_texture_.get());
}

void PanelCache::draw_thumbnail(const ThumbnailCache::Card& entry, Rect box) {
    const Picture& picture = entry.preview.thumbnail;
    if (picture.pixels.empty()) return;
    const Rect area = Viewport(box, picture.size).area();
    // The thumbnail is shrunk here, since not every renderer filters a texture that ImGui draws.
    auto& [size, texture] = thumbnails_[&entry];
    if (std::exchange(size, area.size()) != area.size())
        texture = window_.make_texture(shrunk_to_fit(picture, std::max(area.width(), area.height())));
    ImGui::GetWindowDrawList()->AddImage(backend::id_of(texture.get()), to_imgui(area.first()),
                                         to_imgui(Point{area.right, area.bottom}));
}

void PanelCache::draw_picture(const std::shared_ptr<const Picture>& picture, Rect box) {
    const Rect area = Viewport(box, picture->size).area();
    ImGui::GetWindowDrawList()->AddImage(texture_of(picture, area.size()), to_imgui(area.first()),
                                         to_imgui(Point{area.right, area.bottom}));
}

}  // namespace scree
