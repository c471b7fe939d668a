#pragma once

#include <memory>
#include <string>
#include <vector>

#include "scree/files.hpp"

namespace scree {

// The state of the dialog that makes a picture into a world or a stamp, apart from its looks.
class PictureForm {
public:
    enum class Use : std::uint8_t { AsWorld, AsStamp };
    enum class Matter : std::uint8_t { Nearest, One };

    struct Recipe {
        Matter matter = Matter::Nearest;
        std::string material = "sand";  // if it is one
        int side = 1;                   // the longer, in cells

        friend bool operator==(const Recipe&, const Recipe&) = default;
    };
    struct Share {
        std::string material;
        double part = 0;  // of the filled cells, 0 to 1
    };
    struct Preview {
        std::shared_ptr<const Picture> picture;
        std::vector<Share> shares;  // the largest first
    };

    // `world` is the size of the one that a stamp would go into.
    PictureForm(std::string name, Picture picture, Catalogue materials, Size world);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Catalogue& materials() const { return materials_; }
    [[nodiscard]] Size picture_size() const { return picture_->size; }
    // Of what it makes.
    [[nodiscard]] Size size() const;
    [[nodiscard]] int longest_side() const;

    [[nodiscard]] Use use() const { return use_; }
    // Also picks a size that suits it.
    void use_as(Use use);

    // Made again only when the recipe has changed.
    const Preview& preview();
    [[nodiscard]] Sandbox make() const;

    Recipe recipe;
    std::string search;
    bool may_lose_edits = false;  // the player has already been asked

private:
    [[nodiscard]] Sandbox make_from(const Picture& picture) const;
    // The longest side at which it fits.
    [[nodiscard]] int side_within(Size room) const;

    std::string name_;
    std::shared_ptr<const Picture> picture_;
    Picture small_;  // keeps the preview of a large photograph quick
    Catalogue materials_;
    Size world_;
    Use use_ = Use::AsWorld;
    Recipe previewed_;
    Preview preview_;
};

}  // namespace scree
