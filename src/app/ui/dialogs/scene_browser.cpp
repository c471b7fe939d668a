// Draws the dialogs that show thumbnails: the browser of scenes and stamps, and the offer to restore.
#include <fmt/chrono.h>

#include "dialogs.hpp"
#include "puzzle.hpp"
#include "scene_card.hpp"

namespace scree {
namespace {

std::string date_of(const LibraryItem& item) {
    const auto time = std::chrono::time_point_cast<std::chrono::system_clock::duration>(
        std::chrono::file_clock::to_sys(item.written));
    return fmt::format("{:%Y-%m-%d %H:%M}", fmt::localtime(std::chrono::system_clock::to_time_t(time)));
}

enum class Click : std::uint8_t { None, Open, Delete };

// `room` has the width of the card, and the height of its description.
Click item_card(Game& game, const LibraryItem& item, ImVec2 room, bool deletable, PanelCache& cache) {
    const bool clicked = scene_card_button(room.x, room.y);
    if (!ImGui::IsItemVisible()) return Click::None;
    const bool hovered = ImGui::IsItemHovered();
    const ThumbnailCache::Card& entry = game.thumbnails.card_of(item);
    const About about = entry.ready ? entry.preview.about : About{};
    // A file's own name tells it from others that were saved from the same scene.
    const bool titled = !about.title.empty() && (item.built_in != nullptr || deletable);
    const std::string title = titled ? printable(about.title) : capitalised(item.name);
    std::string detail = item.built_in != nullptr ? printable(about.description) : date_of(item);
    if (!about.author.empty()) detail = fmt::format("{} · {}", shortened(about.author, 40), detail);
    const bool solved =
        item.built_in != nullptr && std::ranges::count(game.preferences.solved, item.name) > 0;
    const auto earned = std::ranges::count(game.preferences.two_stars, item.name) +
                        std::ranges::count(game.preferences.three_stars, item.name);
    if (solved) detail = row_of_stars(1 + static_cast<int>(earned)) + "  Solved";
    const ImVec2 corner = draw_scene_card({entry, title, detail, solved, deletable}, cache);

    const ImVec2 bin = shifted(corner, px(6), px(10));
    const bool on_bin =
        deletable && hovered && ImGui::GetMousePos().x > bin.x - px(6) && ImGui::GetMousePos().y > corner.y;
    if (deletable && hovered) draw_text(bin, icon::bin, on_bin ? theme().danger : theme().faint);
    if (on_bin) {
        tooltip("Delete this stamp");
    } else if (entry.ready && (item.built_in == nullptr || solved || !entry.problem.empty())) {
        std::string more =
            entry.problem.empty() ? printable_lines(about.description.substr(0, 1000)) : entry.problem;
        if (!item.file.empty()) more += (more.empty() ? "" : "\n") + printable(item.file.string());
        tooltip(about.title.empty() ? title : shortened(about.title, 100), more);
    }
    return !clicked ? Click::None : on_bin ? Click::Delete : Click::Open;
}

// The cards of a row are as tall as the one with the longest description.
float tallest_detail(std::span<const LibraryItem> row, float width) {
    float tallest = 0;
    for (const LibraryItem& item : row) {
        if (item.built_in != nullptr)
            tallest = std::max(tallest, scene_detail_height(description_of(*item.built_in), width));
    }
    return tallest;
}

constexpr std::size_t puzzles_a_chapter = 5;

void chapter_heading(const ThumbnailCache::Card& first) {
    const Puzzle* const puzzle = first.ready ? first.preview.about.puzzle.get() : nullptr;
    section(puzzle != nullptr ? in_capitals(puzzle->chapter) : " ");
}

void confirm_deletion(Game& game, SceneBrowser& browser) {
    const std::filesystem::path file = browser.items[*browser.to_delete].file;
    heading("Delete this stamp?");
    paragraph(printable(file.string()) + " will be gone for good.", theme().faint);
    const int choice = dialog_buttons({"Delete", "Keep"});
    std::error_code error;
    if (choice == 0) std::filesystem::remove(file, error);
    if (error)
        return game.answer([=, &game] {
            game.dialogs.show(Message{"Cannot delete that stamp", {error.message()}});
        });
    if (choice >= 0) game.answer([=, &game] { game.files.browse(Shelf::Stamps); });
}

}  // namespace

void show_dialog(Game& game, SceneBrowser& browser, PanelCache& cache) {
    if (browser.to_delete) return confirm_deletion(game, browser);
    const std::size_t columns = is_narrow()                       ? 2
                                : browser.shelf == Shelf::Puzzles ? puzzles_a_chapter
                                : browser.shelf == Shelf::Games   ? 3
                                                                  : 4;
    constexpr std::array when_empty{"",
                                    "",
                                    "",
                                    "What you save shows here.",
                                    "What you open and save shows here.",
                                    "Select some cells, and choose Edit › Save as a stamp."};
    const bool stamps = browser.shelf == Shelf::Stamps;
    heading(stamps ? "Stamps" : "Scenes");
    if (!is_narrow()) ImGui::SameLine(px(130));
    Shelf shelf = browser.shelf;
    if (choose_one(shelf, {"Examples", "Games", "Puzzles", "My saves", "Recent", "Stamps", "Gallery"}))
        return shelf > Shelf::Stamps ? action("file.gallery").run(game)
                                     : game.answer([=, &game] { game.files.browse(shelf); });

    std::optional<LibraryItem> chosen;
    ImGui::PushID(static_cast<int>(shelf));  // Each shelf has its own scroll position.
    ImGui::BeginChild("cards",
                      {0, std::min(ImGui::GetIO().DisplaySize.y - px(is_narrow() ? 290 : 206), px(700))});
    if (browser.items.empty()) paragraph(when_empty[static_cast<std::size_t>(shelf)], theme().faint);
    const float width = scene_card_width(static_cast<int>(columns));
    float detail_height = 0;
    for (std::size_t index = 0; index < browser.items.size(); ++index) {
        const LibraryItem& item = browser.items[index];
        const std::size_t place = shelf == Shelf::Puzzles ? index % puzzles_a_chapter : index;
        if (place % columns != 0) ImGui::SameLine();
        if (place % columns == 0)
            detail_height = tallest_detail(
                std::span(browser.items).subspan(index, std::min(columns, browser.items.size() - index)),
                width);
        if (place == 0 && shelf == Shelf::Puzzles) chapter_heading(game.thumbnails.card_of(item));
        ImGui::PushID(static_cast<int>(index));
        const Click click =
            item_card(game, item, {width, detail_height}, stamps && item.built_in == nullptr, cache);
        ImGui::PopID();
        if (click == Click::Open) chosen = item;
        if (click == Click::Delete) browser.to_delete = index;
    }
    ImGui::EndChild();
    ImGui::PopID();
    const int choice = stamps ? dialog_buttons({"Close"}) : dialog_buttons({"Other file…", "Close"});
    if (chosen && chosen->built_in == &assets::games().front()) return action("play.descent").run(game);
    if (chosen)
        return game.answer(
            [=, &game] { stamps ? game.clipboard.take_stamp(*chosen) : game.files.open(*chosen); });
    if (choice == 0 && !stamps) return game.answer([=, &game] { game.files.choose_file_to_open(); });
    if (choice >= 0) close_dialog(game);
}

void show_dialog(Game& game, RestoreQuestion& question, PanelCache& cache) {
    heading("Restore your work?");
    paragraph(
        fmt::format("Scree was stopped with unsaved edits. It kept them at {}.", date_of(question.item)),
        theme().faint);
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::Dummy({width, std::floor(width * 9 / 16)});
    draw_card_picture(game.thumbnails.card_of(question.item), item_area(), cache);
    const int choice = dialog_buttons({"Discard", "Later", "Restore"});
    if (choice == 2) return game.answer([=, &game] { game.files.restore(question.slot); });
    if (choice == 0) question.slot->empty();
    if (choice >= 0) close_dialog(game);
    if (choice == 0) game.request([&game] { game.files.offer_to_restore(); });
}

}  // namespace scree
