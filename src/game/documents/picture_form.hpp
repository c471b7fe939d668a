#pragma once

#include <memory>
#include <string>
#include <vector>

#include "scree/files.hpp"

namespace scree {

// Holds the state of the dialog that makes a picture into a world or a stamp, apart from its looks.
class PictureForm {
public:
    enum class Use : std::uint8_t { AsWorld, AsStamp };
    enum class Matter : std::uint8_t { Nearest, One };

    struct Recipe {
        Matter matter = Matter::Nearest;
        std::string material = "sand";  // Only Matter::One uses this.
        int side = 1;                   // The longer side has this many cells.

        friend bool operator==(const Recipe&, const Recipe&) = default;
    };
    struct Share {
        std::string material;
        double part = 0;  // The material has this share of the filled cells, from 0 to 1.
    };
    struct Preview {
        std::shared_ptr<const Picture> picture;
        std::vector<Share> shares;  // The largest share comes first.
    };

    // `world` is the size of the world that a stamp would go into.
    PictureForm(std::string name, Picture picture, Catalogue materials, Size world);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Catalogue& materials() const { return materials_; }
    [[nodiscard]] Size picture_size() const { return picture_->size; }
    // Returns the size of the world or stamp that the recipe makes.
    [[nodiscard]] Size size() const;
    [[nodiscard]] int longest_side() const;

    [[nodiscard]] Use use() const { return use_; }
    // Sets the use, and picks a size that suits it.
    void use_as(Use use);

    // The preview is made again only when the recipe has changed.
    const Preview& preview();
    [[nodiscard]] Sandbox make() const;

    Recipe recipe;
    std::string search;
    bool may_lose_edits = false;  // The player has already been asked about unsaved edits.

private:
    [[nodiscard]] Sandbox make_from(const Picture& picture) const;
    // Returns the longest side at which the picture fits in `room`.
    [[nodiscard]] int side_within(Size room) const;

    std::string name_;
    std::shared_ptr<const Picture> picture_;
    Picture small_;  // A small copy keeps the preview of a large photograph quick.
    Catalogue materials_;
    Size world_;
    Use use_ = Use::AsWorld;
    Recipe previewed_;
    Preview preview_;
};

}  // namespace scree
