// Draws the cards that float over the world while a recording is played, encoded and saved.
#include <fmt/core.h>

#include "ui/panels/panels.hpp"

namespace scree {
namespace {

constexpr float record_card_height = 52;  // points

struct RecordCard {
    const char* icon;
    Colour icon_colour;
    std::string title;
    std::string detail;
    std::optional<double> progress;  // If set, a bar takes the detail's place.
    const char* button;
};

// Returns whether the card's button was pressed.
bool record_card(const RecordCard& content, Rect area) {
    const ImVec2 corner = to_imgui(area.first());
    const float button_width = px(76);
    const Rect words{area.left + whole_px(40), area.top + whole_px(8),
                     area.right - static_cast<int>(button_width) - whole_px(24), area.bottom - whole_px(8)};
    const auto width = static_cast<float>(words.width());
    draw_text(shifted(corner, px(15), px(18)), content.icon, content.icon_colour);
    draw_text_within(to_imgui(words.first()), width, content.title);
    if (content.progress) {
        const Rect track{words.left, words.top + whole_px(25), words.right, words.top + whole_px(31)};
        const int length =
            track.height() + static_cast<int>((track.width() - track.height()) * *content.progress);
        fill(track, theme().hovered, px(3));
        fill(Rect::at(track.first(), {length, track.height()}), theme().accent, px(3));
    } else {
        draw_text_within(shifted(to_imgui(words.first()), 0, px(19)), width, content.detail, theme().faint);
    }
    ImGui::SetCursorScreenPos(to_imgui(words.first()));
    ImGui::Dummy(to_imgui(Point{words.width(), words.height()}));
    if (std::max(width_of(content.title), width_of(content.detail)) > width)
        tooltip(content.title, content.detail);
    ImGui::SetCursorScreenPos({static_cast<float>(area.right) - px(12) - button_width, corner.y + px(12)});
    return button(content.button, false, button_width);
}

RecordCard take_card(const Game& game, std::uint64_t ticks) {
    RecordCard content{icon::round,
                       theme().danger,
                       fmt::format("Recording{}  ·  {:.1f} s", game.world.paused ? " is paused" : "",
                                   Pace{}.seconds_for(ticks)),
                       describe(action("record.take").shortcut) + " stops it",
                       std::nullopt,
                       "Stop"};
    if (const auto& booking = game.capture.booking()) {
        const std::uint64_t all = booking->recording.footage->ticks();
        content.title += fmt::format(" of {:.0f}", Pace{}.seconds_for(all));
        content.progress = static_cast<double>(ticks) / static_cast<double>(all);
    }
    return content;
}

RecordCard job_card(const RecordJob& job) {
    constexpr const char* film = "\uf008";
    const std::string name = printable(job.file.filename().string());
    const RecordJob::Stage stage = job.stage;
    if (stage == RecordJob::Stage::Saved)
        return {icon::tick, theme().accent_text, "Saved " + name, job.outcome, std::nullopt, "OK"};
    if (stage == RecordJob::Stage::Failed)
        return {icon::warning,         theme().danger,
                "Cannot save " + name, capitalised(printable(job.outcome)),
                std::nullopt,          "OK"};
    const char* const doing = job.stop.stop_requested() ? "Cancelling " : "Saving ";
    return {film, theme().accent_text, doing + name, "", job.progress.load(), "Cancel"};
}

}  // namespace

void record_marks(const Game& game) {
    const auto& booking = game.capture.booking();
    if (!booking || booking->recording.framing.world != game.world.size()) return;
    draw_frame(game.camera.viewport().pixels_of(booking->recording.framing.crop), dark_theme.danger,
               whole_px(1));
}

Rect record_cards(Game& game, const Layout& layout) {
    constexpr std::size_t most_jobs = 3;  // Further jobs wait their turn for a card.
    const std::optional<std::uint64_t> taken = game.world.history().take().ticks();
    const auto& all = game.capture.jobs();
    const std::vector jobs(all.begin(),
                           all.begin() + static_cast<std::ptrdiff_t>(std::min(all.size(), most_jobs)));
    const int count = static_cast<int>(jobs.size()) + (taken ? 1 : 0);
    if (count == 0 || game.dialogs.is_open()) return {};

    const Size size{whole_px(380), whole_px(record_card_height)};
    const Point highest{layout.canvas.middle().x - size.width / 2, layout.canvas.top + whole_px(12)};
    const Rect area = lowered_past(Rect::at(highest, {size.width, size.height * count}),
                                   std::array{layout.tour, layout.banner});
    begin_floating("recording", area, {0, 0});
    Point corner = area.first();
    const auto show = [&](const void* id, const RecordCard& content) {
        ImGui::PushID(id);
        const bool pressed = record_card(content, Rect::at(corner, size));
        ImGui::PopID();
        corner.y += size.height;
        return pressed;
    };
    if (taken && show(&game, take_card(game, *taken))) action("record.take").run(game);
    for (const auto& job : jobs) {
        if (show(job.get(), job_card(*job))) game.capture.dismiss(*job);
    }
    ImGui::End();
    return area;
}

}  // namespace scree
