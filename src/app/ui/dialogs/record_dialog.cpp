#include <fmt/core.h>

#include <cmath>

#include "actions/record_actions.hpp"
#include "crop_preview.hpp"
#include "dialogs.hpp"

namespace scree {
namespace {

// The row's name is narrower than in other forms, to leave the preview its room.
void record_row(std::string_view name) {
    form_row(name, 66);
}

void format_row(RecordFormat& chosen, const RecordForm& form, bool offers_mp4) {
    struct Kind {
        RecordFormat format;
        const char* name;
        const char* meaning;
    };
    record_row("Format");
    const float width = std::floor((ImGui::GetContentRegionAvail().x - px(8)) / 3);
    for (const Kind kind : {Kind{RecordFormat::Gif, "GIF", "Loops, and plays in any chat or browser"},
                            Kind{RecordFormat::Mp4, "MP4", "A video: smoother, and often smaller"},
                            Kind{RecordFormat::Png, "PNG", "A screenshot"}}) {
        if (kind.format == RecordFormat::Mp4 && !offers_mp4) continue;
        if (kind.format != RecordFormat::Gif) ImGui::SameLine(0, px(4));
        const bool missing = kind.format == RecordFormat::Mp4 && form.no_mp4;
        ImGui::BeginDisabled(missing);
        if (button(kind.name, kind.format == chosen, width)) chosen = kind.format;
        ImGui::EndDisabled();
        tooltip(kind.meaning, missing ? capitalised(*form.no_mp4) + '.' : "");
    }
}

void picture_rows(Framing& framing) {
    // Each scale is a number of pixels, and the cells that they stand for.
    constexpr std::array<std::pair<int, int>, 7> scales{
        {{1, 4}, {1, 2}, {1, 1}, {2, 1}, {3, 1}, {4, 1}, {8, 1}}};
    record_row("Scale");
    auto index = std::ranges::find(scales, std::pair(framing.scale, framing.shrink)) - scales.begin();
    ImGui::PushID("scale");
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2{0, ImGui::GetStyle().FramePadding.y});
    if (choose_one(index, {"¼×", "½×", "1×", "2×", "3×", "4×", "8×"}))
        std::tie(framing.scale, framing.shrink) = scales[static_cast<std::size_t>(index)];
    ImGui::PopStyleVar();
    ImGui::PopID();

    record_row("View");
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - px(86));
    if (ImGui::BeginCombo("##view", capitalised(view_names.of(framing.look.view)).c_str())) {
        for (const std::string_view name : view_names.spellings) {
            const View view = view_names.parse(name);
            if (list_row(capitalised(name), view == framing.look.view)) framing.look.view = view;
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    ImGui::Checkbox("Signs", &framing.signs);
}

std::string span_hint(Capture& capture) {
    const RecordChoices& choices = capture.choices;
    const double seconds = Pace{}.seconds_for(capture.recording().footage->ticks());
    if (choices.span == RecordSpan::Next) return "You can play while it records. The preview is a forecast.";
    if (choices.span == RecordSpan::Take) {
        return fmt::format("All that happens between a start and a stop. {} does both.",
                           describe(action("record.take").shortcut));
    }
    return seconds < choices.seconds ? fmt::format("The history goes back only {:.1f} seconds.", seconds)
                                     : "Played again from the history, with your edits.";
}

// Returns whether another take was asked for.
bool time_rows(Capture& capture) {
    RecordChoices& choices = capture.choices;
    bool again = false;
    record_row("Time");
    choose_one(choices.span, {"The last", "The next", "A take"});
    record_row("Length");
    if (choices.span != RecordSpan::Take) {
        number_slider("seconds", choices.seconds, {1, RecordChoices::most_seconds},
                      fmt::format("{} second{}", choices.seconds, choices.seconds == 1 ? "" : "s"));
    } else if (capture.has_take() && !capture.is_taking()) {
        label(fmt::format("{:.1f} seconds", Pace{}.seconds_for(capture.recording().footage->ticks())));
        ImGui::SameLine(ImGui::GetContentRegionMax().x - px(120));
        again = button("Start another", false, px(120));
    } else {
        label("Until you stop it");
    }
    record_row("Speed");
    constexpr int slowest = -2;
    if (int index = choices.speed_doublings - slowest; choose_one(index, {"¼×", "½×", "1×", "2×", "4×"}))
        choices.speed_doublings = index + slowest;
    paragraph(span_hint(capture), theme().faint);
    return again;
}

void crop_row(Framing& framing, const std::optional<Rect>& selection, Rect in_view, float width) {
    const Rect whole = Rect::of(framing.world);
    const Rect selected = selection.value_or(Rect{}).clipped(whole);
    const float button_width = px(82);
    if (button("World", framing.crop == whole, button_width)) framing.crop = whole;
    tooltip("The whole world", "To crop it, drag in the preview.");
    ImGui::SameLine(0, px(4));
    ImGui::BeginDisabled(selected.empty());
    if (button("Selection", framing.crop == selected, button_width)) framing.crop = selected;
    ImGui::EndDisabled();
    tooltip("The selection", selected.empty() ? "Nothing is selected." : "");
    ImGui::SameLine(0, px(4));
    in_view = in_view.clipped(whole);
    ImGui::BeginDisabled(in_view.empty() || in_view == whole);
    if (button("Camera", framing.crop == in_view && in_view != whole, button_width)) framing.crop = in_view;
    ImGui::EndDisabled();
    tooltip("What the camera shows", in_view == whole ? "It shows the whole world now." : "");

    const bool has_two_rows = width < px(500);
    Point corner = framing.crop.first();
    Size size = framing.crop.size();
    const auto field = [&](const char* format, int& value, int least, int most) {
        const bool is_first = &value == &corner.x;
        if (!is_first || !has_two_rows) ImGui::SameLine(0, px(is_first ? 12 : 4));
        ImGui::SetNextItemWidth(
            std::floor((width - (has_two_rows ? px(12) : 3 * button_width + px(32))) / 4));
        ImGui::PushID(format);
        ImGui::DragInt("##cells", &value, 1, least, most, format);
        ImGui::PopID();
        tooltip("The crop, in cells", "Drag, or double-click to type.");
        value = std::clamp(value, least, most);
    };
    field("X  %d", corner.x, 0, whole.last().x);
    field("Y  %d", corner.y, 0, whole.last().y);
    field("W  %d", size.width, 1, whole.right - corner.x);
    field("H  %d", size.height, 1, whole.bottom - corner.y);
    framing.crop = Rect::at(corner, size);
}

void outcome_card(Capture& capture, const RecordPreview::Showing& showing, Rect area) {
    const Recording recording = capture.recording();
    const std::uint64_t ticks = recording.footage->ticks();
    const bool still = recording.format == RecordFormat::Png;
    const Size size = recording.framing.unchecked_size();
    const std::string frames =
        fmt::format("{:.1f} s, at {} frames a second", recording.pace.seconds_for(ticks),
                    recording.pace.ticks_a_second / recording.pace.ticks_a_frame);
    std::string bytes = "Working it out…";
    if (showing.bytes) bytes = (still ? "" : "About ") + file_size_text(*showing.bytes);
    if (!showing.problem.empty() || (ticks == 0 && !still)) bytes = "–";
    std::vector<std::pair<std::string, std::string>> rows{
        {"Picture", fmt::format("{} × {} pixels", size.width, size.height)}};
    if (!still) rows.emplace_back("Plays for", ticks > 0 ? frames : "–");
    rows.emplace_back("File size", bytes);
    table_card({area.left, area.bottom - table_card_height(rows.size())}, area.width(), rows);
}

const char* record_button_text(const Capture& capture) {
    const RecordChoices& choices = capture.choices;
    if (choices.format == RecordFormat::Png) return "Save…";
    if (choices.span == RecordSpan::Next) return "Record…";
    return choices.span == RecordSpan::Take && !capture.has_take() ? "Start" : "Save…";
}

}  // namespace

void show_dialog(Game& game, RecordForm& form, PanelCache& cache) {
    Capture& capture = game.capture;
    const bool still = capture.choices.format == RecordFormat::Png;
    const bool was_typing = ImGui::GetIO().WantTextInput;
    const float gap = px(20);
    const float preview_width = ImGui::GetContentRegionAvail().x - (is_narrow() ? 0 : px(350) + gap);
    heading(still ? "Screenshot" : "Record");

    ImGui::BeginGroup();
    const auto showing = crop_preview(
        capture, form, {static_cast<int>(preview_width), whole_px(is_narrow() ? 200 : 332)}, cache);
    crop_row(capture.choices.framing, game.editor.selection.area(), game.camera.cells_in_view(),
             preview_width);
    ImGui::EndGroup();
    const float height = theme().is_compact ? px(500) : ImGui::GetItemRectSize().y;

    if (!is_narrow()) ImGui::SameLine(0, gap);
    ImGui::BeginChild("choices", {0, height}, false, ImGuiWindowFlags_NoScrollbar);
    const Rect column = Rect::at(to_point(ImGui::GetWindowPos()),
                                 {static_cast<int>(ImGui::GetWindowWidth()), static_cast<int>(height)});
    format_row(capture.choices.format, form, !game.options.browser);
    picture_rows(capture.choices.framing);
    const bool again = !still && time_rows(capture);
    outcome_card(capture, showing, column);
    ImGui::EndChild();

    const std::optional<std::string> obstacle = capture.obstacle();
    const std::string problem = obstacle.value_or(showing.problem);
    if (!problem.empty()) paragraph(capitalised(problem) + '.', theme().danger);
    const int choice = dialog_buttons({"Cancel", record_button_text(capture)}, !was_typing);
    if (again) return game.answer([=, &game] { start_recording(game); });
    if (choice == 1 && !obstacle) return game.answer([=, &game] { accept_record_form(game); });
    if (choice == 0) close_dialog(game);
}

}  // namespace scree
