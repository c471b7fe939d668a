#include "services/thumbnail_cache.hpp"

#include <thread>

#include "disk.hpp"
#include "save/codecs.hpp"
#include "testing.hpp"

namespace scree::test {

TEST_CASE("an example's thumbnail is kept for later starts, and drawn again if it is damaged or stale") {
    const TempFolder home;
    const std::vector<LibraryItem> examples = items_of(assets::scenes());
    const LibraryItem& example = *std::ranges::find(examples, "turning glass", &LibraryItem::name);
    Catalogue materials = builtin_materials();
    const auto preview_after_a_start = [&] {
        ThumbnailCache library(materials, home.path());
        library.card_of(example);
        while (library.is_busy()) std::this_thread::yield();
        REQUIRE(library.card_of(example).ready);
        return library.card_of(example).preview;
    };
    const auto kept_files = [&] { return newest_files_in(home / "thumbnails", {".png"}); };
    const Preview drawn = preview_after_a_start();
    REQUIRE(kept_files().size() == 1);
    // A picture that no scene would give shows whether the file is used.
    const Picture planted = plain_picture({3, 2}, 0xff123456);
    write_file(kept_files()[0], encode_png(planted));

    SECTION("kept, even when a material has been added") {
        materials.push_back({"aspic", "food", "Wobbles.", State::Solid, 1100, {0xffff00ff}});
        const Preview kept = preview_after_a_start();
        CHECK(kept.thumbnail.pixels == planted.pixels);
        CHECK(kept.about == drawn.about);
    }
    SECTION("damaged") {
        write_file(kept_files()[0], "not a picture");
        CHECK((preview_after_a_start().thumbnail.pixels == drawn.thumbnail.pixels));
    }
    SECTION("stale") {
        materials.front().colours = {0xffff00ff};
        CHECK(preview_after_a_start().thumbnail.size == drawn.thumbnail.size);
    }
    CHECK(kept_files().size() == 1);
}

}  // namespace scree::test
