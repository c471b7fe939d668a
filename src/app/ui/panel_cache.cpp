#include "panel_cache.hpp"

#include "backend.hpp"
#include "paint.hpp"
#include "pictures.hpp"
#include "shrinker.hpp"
#include "sprites.hpp"
#include "ui/widgets/widgets.hpp"

namespace scree {
namespace {

// The atlas has a slot for each material, and then one for each species. A slot is a cell larger all round
// than is shown, since a renderer may stray by one.
constexpr Size slot_size{30, 14};
constexpr int slots_a_row = 64;

Rect slot_of(std::size_t number) {
    const auto index = static_cast<int>(number);
    return Rect::at({index % slots_a_row * slot_size.width, index / slots_a_row * slot_size.height},
                    slot_size);
}

// Draws a sample of each material in one row of the atlas.
Picture swatch_row(const std::shared_ptr<const MaterialIndex>& materials, std::size_t first) {
    const std::size_t end = std::min(first + slots_a_row, materials->catalogue().size());
    EntrySet entries;
    for (std::size_t index = first; index < end; ++index) entries.set(index + 1);
    World world({slots_a_row * slot_size.width, slot_size.height},
                std::make_shared<MaterialTable>(materials, entries), {});
    std::vector<MaterialId> row;
    for (std::size_t index = first; index < end; ++index)
        row.insert(row.end(), slot_size.width, world.materials().id_for(static_cast<Entry>(index + 1)));
    for (int y = 0; y < slot_size.height; ++y) set_row(world, y, row);
    return picture_of(world, {.light = false});
}

Picture atlas_of(const std::shared_ptr<const MaterialIndex>& materials) {
    const std::size_t count = materials->catalogue().size();
    Picture atlas{{slots_a_row * slot_size.width, slot_of(count + all_species().size()).bottom}, {}};
    for (std::size_t first = 0; first < count; first += slots_a_row)
        std::ranges::copy(swatch_row(materials, first).pixels, std::back_inserter(atlas.pixels));
    atlas.pixels.resize(static_cast<std::size_t>(atlas.size.area()));
    for (std::size_t number = count; const Species& species : all_species()) {
        const Picture portrait = portrait_of(species, slot_size.height);
        const Point corner = slot_of(number++).first();
        for (int y = 0; y < slot_size.height; ++y)
            std::copy_n(portrait.pixels.begin() + y * slot_size.height, slot_size.height,
                        atlas.pixels.begin() + (corner.y + y) * atlas.size.width + corner.x);
    }
    return atlas;
}

}  // namespace

void PanelCache::follow(const Game& game) {
    // A card may go with its dialog, and another take its address.
    if (std::exchange(dialog_changes_, game.dialogs.changes()) != game.dialogs.changes()) thumbnails_.clear();
    table_ = game.world.shared_materials();
    if (materials_.get() == &game.world.materials()) return;
    materials_ = game.world.shared_index();
    const Picture atlas = atlas_of(materials_);
    atlas_size_ = atlas.size;
    swatches_ = window_.make_texture(atlas);
    facts_.clear();
    recipes_.reset();
    discovery_progress_.reset();
}

void PanelCache::forget_textures() {
    materials_.reset();
    stamp_.first.reset();
    picture_.first.reset();
    editor_pictures.forget();
    encyclopedia_pictures.forget();
    thumbnails_.clear();
}

void PanelCache::draw_from_atlas(Rect area, Rect texels) const {
    const auto share = [&](int x, int y) {
        return ImVec2{static_cast<float>(x) / static_cast<float>(atlas_size_.width),
                      static_cast<float>(y) / static_cast<float>(atlas_size_.height)};
    };
    draw_image(backend::id_of(swatches_.get()), area, share(texels.left, texels.top),
               share(texels.right, texels.bottom));
}

void PanelCache::draw_swatch(Rect area, std::size_t index) const {
    const Rect shown = slot_of(index).grown(-1);
    const int width =
        std::clamp(area.width() * shown.height() / std::max(area.height(), 1), 1, shown.width());
    draw_from_atlas(area, Rect::at(shown.first(), {width, shown.height()}));
}

void PanelCache::draw_swatch(ImVec2 at, float side, std::size_t index) const {
    draw_swatch(Rect::at(to_point(at), {static_cast<int>(side), static_cast<int>(side)}), index);
}

void PanelCache::draw_portrait(Rect area, SpeciesId species) const {
    const Point corner = slot_of(materials_->catalogue().size() + species).first();
    draw_from_atlas(area, Rect::at(corner, {slot_size.height, slot_size.height}));
}

const Recipes& PanelCache::recipes() {
    return recipes_ ? *recipes_ : recipes_.emplace(*materials_);
}

const DiscoveryProgress& PanelCache::discovery_progress(const std::vector<std::string>& log) {
    if (std::exchange(discoveries_, log.size()) != log.size() || !discovery_progress_)
        discovery_progress_.emplace(materials_->catalogue(), log);
    return *discovery_progress_;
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
        const World alone = world_of(*stamp, table_);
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
    draw_image(backend::id_of(texture.get()), area);
}

void PanelCache::draw_picture(const std::shared_ptr<const Picture>& picture, Rect box) {
    const Rect area = Viewport(box, picture->size).area();
    draw_image(texture_of(picture, area.size()), area);
}

}  // namespace scree
