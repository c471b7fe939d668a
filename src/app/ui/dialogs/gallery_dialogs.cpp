#include <fmt/format.h>

#include "dialogs.hpp"
#include "scene_card.hpp"

namespace scree {
namespace {

template <class Work>
void ask_gallery(Game& game, Work work) {
    game.answer([&game, work] { std::invoke(work, game.gallery); });
}

std::string facts_of(const GalleryEntry& entry) {
    std::vector<std::string> facts{fmt::format("{} {}", icon::heart, entry.votes)};
    if (!entry.author.empty()) facts.push_back(entry.author);
    facts.insert(facts.end(), entry.marks.begin(), entry.marks.end());
    if (entry.status != "shown") facts.push_back(entry.status);
    return fmt::format("{}", fmt::join(facts, " · "));
}

void entry_cards(Game& game, const std::vector<GalleryEntry>& entries, int columns, PanelCache& cache) {
    const float width = scene_card_width(columns);
    for (int place = 0; const GalleryEntry& entry : entries) {
        if (place++ % columns != 0) ImGui::SameLine();
        ImGui::PushID(&entry);
        if (scene_card_button(width)) ask_gallery(game, [entry](Gallery& gallery) { gallery.choose(entry); });
        ImGui::PopID();
        if (ImGui::IsItemVisible())
            draw_scene_card(
                {game.gallery.card_of(entry.id), entry.title, facts_of(entry), entry.is_voted_for}, cache);
    }
}

void gallery_status(const Gallery& gallery) {
    if (!gallery.problem.empty()) return paragraph(gallery.problem, theme().danger);
    paragraph(gallery.is_waiting()   ? "Waiting for the gallery…"
              : gallery.news.empty() ? " "
                                     : gallery.news,
              gallery.is_waiting() ? theme().faint : theme().accent_text);
}

void search_bar(Game& game) {
    Gallery& gallery = game.gallery;
    heading("Gallery");
    if (!is_narrow()) ImGui::SameLine(px(130));
    bool has_changed =
        choose_one(gallery.order, {"Hot", "New", "This week", "This month", "All time", "Mine"});
    ImGui::SetNextItemWidth(is_narrow() ? -FLT_MIN : px(360));
    has_changed = text_field("##search", gallery.search, 0, "Search, and press Enter") || has_changed;
    if (!is_narrow()) ImGui::SameLine();
    has_changed =
        choose_one(gallery.filter, {"Everything", "Scripts", "Puzzles", "Materials"}) || has_changed;
    if (has_changed) ask_gallery(game, &Gallery::refresh);
}

void page_buttons(Game& game) {
    const Gallery& gallery = game.gallery;
    ImGui::BeginDisabled(gallery.page_number() < 2);
    if (button(icon::back, false, px(44))) ask_gallery(game, [](Gallery& own) { own.turn_page(false); });
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::BeginDisabled(gallery.page().next.empty());
    if (button(icon::deeper, false, px(44))) ask_gallery(game, [](Gallery& own) { own.turn_page(true); });
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (button(icon::flip, false, px(44))) ask_gallery(game, &Gallery::refresh);
    tooltip("Ask again");
    ImGui::SameLine();
}

void entry_details(Game& game, GalleryShelf& shelf, const GalleryEntry& entry, PanelCache& cache) {
    const Gallery& gallery = game.gallery;
    const float width = ImGui::GetContentRegionAvail().x * (is_narrow() ? 1 : 0.62F);
    ImGui::Dummy({width, std::floor(width * 9 / 16)});
    draw_card_picture(game.gallery.card_of(entry.id), item_area(), cache);
    if (!is_narrow()) ImGui::SameLine(0, px(16));
    ImGui::BeginGroup();
    paragraph(facts_of(entry), theme().faint);
    const float full = ImGui::GetContentRegionAvail().x;
    if (button("Play or remix", true, full))
        ask_gallery(game, [id = entry.id](Gallery& own) { own.open(id); });
    if (button(fmt::format("{}  {}###vote", icon::heart, entry.is_voted_for ? "Take back your vote" : "Vote")
                   .c_str(),
               false, full))
        ask_gallery(game, &Gallery::vote);
    if (button("Copy link", false, full)) ImGui::SetClipboardText(gallery.link_to(entry).c_str());
    if (button(entry.is_mine ? "Withdraw…" : "Report…", false, full)) shelf.is_confirming = true;
    paragraph(printable_lines(entry.description));
    ImGui::EndGroup();
    for (const auto& [title, entries] :
         {std::pair{"MADE FROM", &gallery.family().sources}, {"REMIXES", &gallery.family().remixes}}) {
        if (entries->empty()) continue;
        section(title);
        entry_cards(game, *entries, is_narrow() ? 2 : 5, cache);
    }
}

void confirm_removal(Game& game, GalleryShelf& shelf, const GalleryEntry& entry) {
    heading(entry.is_mine ? "Withdraw this scene?" : "Report this scene?");
    paragraph(entry.title, theme().accent_text);
    paragraph(entry.is_mine ? "It leaves the gallery for good, and so do its votes."
                            : "This asks for its removal. It is hidden when three or more people ask, and "
                              "they outnumber its votes.",
              theme().faint);
    const int choice = dialog_buttons({entry.is_mine ? "Withdraw" : "Report", "Back"});
    if (choice == 0) ask_gallery(game, entry.is_mine ? &Gallery::withdraw : &Gallery::report);
    shelf.is_confirming = choice < 0;
}

}  // namespace

void show_dialog(Game& game, GalleryShelf& shelf, PanelCache& cache) {
    const Gallery& gallery = game.gallery;
    const std::optional<GalleryEntry>& chosen = gallery.chosen();
    if (shelf.is_only_opening) {
        heading("Opening the scene");
        gallery_status(gallery);
        if (dialog_buttons({"Close"}) == 0) close_dialog(game);
        return;
    }
    if (chosen && shelf.is_confirming) return confirm_removal(game, shelf, *chosen);
    chosen ? heading(shortened(chosen->title, is_narrow() ? 32 : 70)) : search_bar(game);
    const float below = (is_narrow() && !chosen ? 2.F : 1.F) * ImGui::GetFrameHeightWithSpacing() + px(96);
    // Each page has its own scroll position.
    ImGui::BeginChild(
        fmt::format("{} {}", chosen ? chosen->id : "page", gallery.page_number()).c_str(),
        {0, std::clamp(ImGui::GetIO().DisplaySize.y - ImGui::GetCursorPosY() - below, px(120), px(640))});
    chosen ? entry_details(game, shelf, *chosen, cache)
           : entry_cards(game, gallery.page().entries, is_narrow() ? 2 : 4, cache);
    if (!chosen && gallery.page().entries.empty() && !gallery.is_waiting() && gallery.problem.empty())
        paragraph("There are no scenes here.", theme().faint);
    ImGui::EndChild();
    gallery_status(gallery);
    if (chosen) {
        const int choice = dialog_buttons({"Back", "Close"}, false);
        if (choice == 0)
            ask_gallery(game, [](Gallery& own) {
                own.page().entries.empty() || !own.news.empty() ? own.refresh() : own.choose(std::nullopt);
            });
        if (choice == 1) close_dialog(game);
        return;
    }
    page_buttons(game);
    const int choice = dialog_buttons({"Address…", "Publish…", "Close"}, false);
    if (choice == 0) ask_gallery(game, &Gallery::ask_for_address);
    if (choice == 1) ask_gallery(game, &Gallery::offer_to_publish);
    if (choice == 2) close_dialog(game);
}

void show_dialog(Game& game, GalleryAddressForm& form) {
    heading("Which gallery?");
    paragraph(
        "A gallery is a shared board of scenes, which anyone can run. Scree contacts nobody until you give "
        "an address.",
        theme().faint);
    form_row("Address");
    focus_next();
    const std::string before = form.address;
    text_field("##address", form.address, 0, "https://gallery.example.org");
    if (form.address != before) form.key = game.gallery.key_for(form.address);
    form_row("Your key");
    ImGui::SetNextItemWidth(-px(76));
    text_field("##key", form.key, ImGuiInputTextFlags_Password | ImGuiInputTextFlags_AutoSelectAll,
               "Scree makes one up");
    ImGui::SameLine();
    ImGui::BeginDisabled(form.key.empty());
    if (button("Copy", false, px(68))) ImGui::SetClipboardText(form.key.c_str());
    ImGui::EndDisabled();
    paragraph(
        "The key owns your scenes and votes there. Keep it secret, and paste it here on your other machines.",
        theme().faint);
    if (!form.problem.empty()) paragraph(form.problem, theme().danger);
    const int choice = dialog_buttons({"Cancel", "OK"});
    if (choice == 0) close_dialog(game);
    if (choice != 1) return;
    game.answer([&game, &form] {
        try {
            game.gallery.use_address(form.address, form.key);
        } catch (const Error& error) {
            form.problem = capitalised(error.what()) + '.';
        }
    });
}

void show_dialog(Game& game, PublishForm& form, PanelCache& cache) {
    const Gallery& gallery = game.gallery;
    heading("Publish");
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, std::min(px(250), ImGui::GetIO().DisplaySize.y / 4)});
    fill(item_area(), dark_theme.surround, px(6));
    cache.draw_picture(form.picture, item_area());
    about_fields(form.about, 3);
    if (const GalleryEntry* const source = gallery.source())
        paragraph("A remix of " + source->title, theme().accent_text);
    paragraph(fmt::format("Anyone who can reach {} will be able to see and remix it.",
                          shortened(gallery.address(), 60)),
              theme().faint);
    gallery_status(gallery);
    const int choice = dialog_buttons({gallery.is_waiting() ? "Close" : "Cancel", "Publish"}, false);
    if (choice == 0) close_dialog(game);
    if (choice == 1 && !gallery.is_waiting())
        ask_gallery(game, [about = form.about](Gallery& own) { own.publish(about); });
}

}  // namespace scree
