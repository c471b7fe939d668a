#include "picture_form.hpp"

#include <algorithm>

#include "import/picture_world.hpp"
#include "limits.hpp"

namespace scree {
namespace {

// Sizes are in cells.
constexpr int preview_side = 512;
// A picture up to `largest_kept` starts at its own size. A larger one starts at `usual_photograph`, which
// plays smoothly.
constexpr Size largest_kept{1280, 1280};
constexpr Size usual_photograph{960, 640};

}  // namespace

PictureForm::PictureForm(std::string name, Picture picture, Catalogue materials, Size world)
    : name_(std::move(name)),
      picture_(std::make_shared<Picture>(std::move(picture))),
      small_(scaled_down(*picture_, preview_side)),
      materials_(std::move(materials)),
      world_(world) {
    use_as(Use::AsWorld);
}

Size PictureForm::size() const {
    return size_within(picture_size(), recipe.side);
}

int PictureForm::longest_side() const {
    return side_within(use_ == Use::AsStamp ? world_ : Size{limits::world_side, limits::world_side});
}

void PictureForm::use_as(Use use) {
    use_ = use;
    if (use == Use::AsStamp) {
        // A stamp is smaller than the world, to leave room to place it.
        recipe.side = side_within({world_.width * 3 / 4, world_.height * 3 / 4});
    } else {
        const bool is_small = size_within(picture_size(), largest_kept.width) == picture_size();
        recipe.side = side_within(is_small ? largest_kept : usual_photograph);
    }
}

const PictureForm::Preview& PictureForm::preview() {
    Recipe wanted = recipe;
    wanted.side = std::min(wanted.side, preview_side);
    if (preview_.picture && wanted == previewed_) return preview_;
    previewed_ = wanted;
    const Sandbox sample = make_from(small_);
    preview_ = {std::make_shared<Picture>(draw(sample)), {}};
    double filled = 0;
    for (const auto& [material, cells] : sample.counts())
        filled += preview_.shares.emplace_back(Share{material, static_cast<double>(cells)}).part;
    for (Share& share : preview_.shares) share.part /= filled;
    std::ranges::stable_sort(preview_.shares, std::greater(), &Share::part);
    return preview_;
}

Sandbox PictureForm::make() const {
    Sandbox sandbox = make_from(*picture_);
    sandbox.about().title = name_;
    return sandbox;
}

Sandbox PictureForm::make_from(const Picture& picture) const {
    LoadOptions options{.materials = materials_, .picture_side = recipe.side};
    if (recipe.matter == Matter::One) options.picture_material = recipe.material;
    return world_from_picture(picture, options);
}

int PictureForm::side_within(Size room) const {
    const auto fits = [&](Size size) {
        return size.width <= room.width && size.height <= room.height && size.area() <= limits::world_cells;
    };
    int side = std::min(std::max(picture_size().width, picture_size().height), limits::world_side);
    while (side > 1 && !fits(size_within(picture_size(), side))) --side;
    return side;
}

}  // namespace scree
