#include "thumbnail_cache.hpp"

#include <fmt/core.h>

#include "disk.hpp"
#include "pictures.hpp"
#include "save/codecs.hpp"
#include "scene/scene.hpp"
#include "threads/thread_pool.hpp"
#include "toml/material_toml.hpp"

namespace scree {
namespace {

bool is_example(const LibraryItem& item) {
    return std::ranges::any_of(assets::scenes(),
                               [&](const assets::File& file) { return &file == item.built_in; });
}

Preview preview_of(const Sandbox& sandbox) {
    return {sandbox.about(), thumbnail(sandbox.world(), thumbnail_side)};
}

Preview preview_of(const LibraryItem& item, const Catalogue& materials) {
    if (item.built_in == nullptr) {
        const std::string bytes = read_file(item.file);
        if (looks_like_save(bytes)) return preview_of_save(bytes);
    }
    return preview_of(item.load(materials).sandbox);
}

template <class Draw>
void fill_card(ThumbnailCache::Card& card, Draw draw) {
    try {
        card.preview = draw();
    } catch (const std::exception& error) {
        card.problem = error.what();
    }
    card.ready = true;
}

// The name depends on all that decides the picture, so that a stale one is never found. Materials that are
// only added do not count, since no example has them.
std::string thumbnail_name(const LibraryItem& example, const Catalogue& materials) {
    static const Catalogue built_in = builtin_materials();
    Catalogue redefined;
    std::ranges::copy_if(materials, std::back_inserter(redefined), [](const Material& material) {
        const auto usual = std::ranges::find(built_in, material.name, &Material::name);
        return usual != built_in.end() && *usual != material;
    });
    std::string causes =
        fmt::format("{} {} {}", engine_version, example.built_in->bytes, write_materials(redefined));
    for (const assets::File& file : assets::materials()) causes += file.bytes;
    return fmt::format("{}.{:016x}", example.name, std::hash<std::string>{}(causes));
}

// Returns nothing if the file is absent or damaged.
std::optional<Picture> read_thumbnail(const std::filesystem::path& file) {
    if (file.empty()) return std::nullopt;
    try {
        return decode_png(read_file(file), std::int64_t{thumbnail_side} * thumbnail_side);
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

// Replaces any older thumbnail of the same example. A failure costs only the time to draw it again.
void keep_thumbnail(const Picture& picture, const std::filesystem::path& file) {
    if (file.empty()) return;
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    for (const std::filesystem::path& other : files_in(file.parent_path(), {".png"}, ignored)) {
        if (other.stem().stem() == file.stem().stem()) std::filesystem::remove(other, ignored);
    }
    try {
        write_file(file, encode_png(picture));
    } catch (const Error&) {
        return;
    }
}

enum class Stage : std::uint8_t { Start, Played };

}  // namespace

struct ThumbnailCache::Example {
    // Returns an empty path if nothing is kept on disk.
    [[nodiscard]] std::filesystem::path file_of(Stage stage) const {
        return stem.empty() ? stem
                            : std::filesystem::path(stem) += stage == Stage::Start ? "-start.png" : ".png";
    }

    LibraryItem item;
    std::shared_ptr<const Catalogue> materials;
    Entry& entry;
    std::filesystem::path stem{};
};

ThumbnailCache::ThumbnailCache(Catalogue materials, const std::filesystem::path& user_folder)
    : folder_(user_folder.empty() ? user_folder : user_folder / "thumbnails") {
    constexpr int niceness = 5;  // The threads yield to the game, but are not starved on a busy machine.
    for (int thread = 0; thread < default_thread_count(); ++thread) players_.emplace_back(niceness);
    use(std::move(materials));
}

void ThumbnailCache::use(Catalogue materials) {
    materials_ = std::make_shared<const Catalogue>(std::move(materials));
}

bool ThumbnailCache::is_busy() const {
    return !reader_.is_idle() || !std::ranges::all_of(players_, &WorkerQueue::is_idle);
}

const ThumbnailCache::Card& ThumbnailCache::card_of(const LibraryItem& item) {
    const auto [found, is_new] = entries_.try_emplace({item.built_in, item.file, item.written});
    Entry& entry = found->second;
    if (is_new) {
        reader_.add([this, materials = materials_, item, &entry] {
            if (is_example(item))
                return find_example(std::make_shared<Example>(Example{item, materials, entry}));
            fill_card(entry.first, [&] { return preview_of(item, *materials); });
        });
    }
    return entry.played.ready ? entry.played : entry.first;
}

// Each stage goes to the back of a queue, so that every card has its quickest picture before any has a better
// one.
void ThumbnailCache::find_example(const std::shared_ptr<Example>& example) {
    const auto show_kept = [&](Card& card, Stage stage) {
        if (auto kept = read_thumbnail(example->file_of(stage)))
            fill_card(card, [&] {
                return Preview{read_about(example->item.built_in->bytes), std::move(*kept)};
            });
        return card.ready.load();
    };
    if (!folder_.empty()) example->stem = folder_ / thumbnail_name(example->item, *example->materials);
    if (show_kept(example->entry.played, Stage::Played)) return;
    if (show_kept(example->entry.first, Stage::Start)) return play_example(example);
    reader_.add([this, example] {
        Card& card = example->entry.first;
        fill_card(card, [&] { return preview_of(example->item, *example->materials); });
        if (!card.problem.empty()) return;
        reader_.add([this, example] {
            keep_thumbnail(example->entry.first.preview.thumbnail, example->file_of(Stage::Start));
            play_example(example);
        });
    });
}

void ThumbnailCache::play_example(const std::shared_ptr<Example>& example) {
    const QueuedJob job(players_[next_player_++ % players_.size()], draw_played(example));
}

// If this fails, the card of the example's start stays.
// NOLINTNEXTLINE(performance-unnecessary-value-param): a job outlives its caller's arguments.
Job ThumbnailCache::draw_played(std::shared_ptr<Example> example) {
    constexpr int lively_tick = 150;  // An example shows best once it is under way.
    Sandbox sandbox = example->item.load(*example->materials).sandbox;
    for (int tick = 0; tick < lively_tick; ++tick) {
        co_yield static_cast<double>(tick) / lively_tick;
        sandbox.step();
    }
    fill_card(example->entry.played, [&] {
        Preview preview = preview_of(sandbox);
        keep_thumbnail(preview.thumbnail, example->file_of(Stage::Played));
        return preview;
    });
}

}  // namespace scree
