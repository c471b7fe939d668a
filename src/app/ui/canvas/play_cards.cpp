// Draws what floats over a world that is played: the character's state, a script's widgets and badge, and the
// cards that offer a game or another try.
#include <fmt/core.h>

#include "ui/panels/panels.hpp"

namespace scree {
namespace {

// Text over the world has a dark edge, so that it shows against anything.
void draw_edged(ImVec2 at, std::string_view text, Colour colour) {
    for (const Point step : facing_steps)
        draw_text(shifted(at, static_cast<float>(step.x), static_cast<float>(step.y)), text,
                  (colour >> 1U & 0x7f000000U) | 0x080810U);
    draw_text(at, text, colour);
}

void draw_gauge(Rect area, float share, std::string_view text, Colour colour) {
    fill(area.grown(1), 0xb0080810, px(4));
    Rect filled = area;
    filled.right =
        area.left + static_cast<int>(static_cast<float>(area.width()) * std::clamp(share, 0.F, 1.F));
    if (!filled.empty()) fill(filled, colour, px(3));
    draw_edged({static_cast<float>(area.left) + px(6),
                static_cast<float>(area.middle().y) - ImGui::GetFontSize() / 2},
               text, 0xffffffff);
}

// A widget at 0% has its left or top edge there, one at 100% its right or bottom edge, and one at 50% its
// middle.
Rect place_widget(Vec percent, ImVec2 extent, Rect canvas) {
    const Rect inner = canvas.grown(-whole_px(12));
    const auto along = [](float share, int room, float size) {
        return static_cast<int>((static_cast<float>(room) - size) * std::clamp(share / 100, 0.F, 1.F));
    };
    return Rect::at(inner.first() + Point{along(percent.x, inner.width(), extent.x),
                                          along(percent.y, inner.height(), extent.y)},
                    {static_cast<int>(extent.x), static_cast<int>(extent.y)});
}

// In a small window, a widget moves down past those that it would cover.
void draw_widget(const Widget& widget, const Game& game, Rect canvas, std::vector<Rect>& taken) {
    const auto claim = [&](Rect area) {
        return theme().is_compact ? taken.emplace_back(lowered_past(area, taken)) : area;
    };
    if (widget.kind == Widget::Kind::Bar)
        return draw_gauge(claim(place_widget(widget.at, px(180, 20), canvas)), widget.share, widget.text,
                          widget.colour == 0xffffffff ? 0xff4c90d8 : widget.colour);
    push_font(widget.kind == Widget::Kind::Title ? Font::Title : Font::Body);
    const float room = static_cast<float>(canvas.width()) - px(40);
    const ImVec2 extent = ImGui::CalcTextSize(widget.text.c_str(), nullptr, false, room);
    Rect area = place_widget(widget.at, extent, canvas);
    if (widget.kind == Widget::Kind::Label) {
        const Point cell = game.camera.viewport().corner_of(widget.at.cell());
        // A label that is mostly in view is kept whole.
        const int left = cell.x - area.width() / 2;
        const int kept =
            std::max(std::min(left, canvas.right - area.width() - whole_px(12)), canvas.left + whole_px(12));
        area = Rect::at(
            {canvas.grown({area.width() / 3, 0}).contains(cell) ? kept : left, cell.y - area.height()},
            area.size());
    } else if (is_narrow() && widget.at.x > 20 && widget.at.y < 30) {
        // The gauges and the badge fill the top.
        area = Rect::at(area.first() + Point{0, whole_px(92)}, area.size());
    }
    area = claim(area);
    if (!widget.text.empty()) fill(area.grown({whole_px(7), whole_px(3)}), 0xa0080810, px(6));
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, to_imgui(area.first()), to_imgui(widget.colour),
                                        widget.text.c_str(), nullptr, room);
    ImGui::PopFont();
}

void draw_vitals(const Game& game, const Actor& character, Rect canvas) {
    const Player& player = game.pilot.seen().player;
    Rect row = Rect::at(canvas.first() + Point{whole_px(12), whole_px(12)}, {whole_px(190), whole_px(20)});
    const auto gauge = [&](float share, const std::string& text, Colour colour) {
        draw_gauge(row, share, text, colour);
        row = Rect::at({row.left, row.bottom + whole_px(5)}, row.size());
    };
    gauge(static_cast<float>(character.health) / Actor::full_health,
          fmt::format("{}  {}", icon::heart, (character.health + 9) / 10), 0xffd84848);
    const Player::Layer top = player.flask.empty() ? Player::Layer{"empty", ""} : player.flask.back();
    const Material& held = game.world.materials()[game.world.materials().find(top.material).value_or(0)];
    gauge(static_cast<float>(player.cells_in_flask()) / limits::flask,
          fmt::format("{}  {}", icon::flask, shortened(material_title(top.material), 20)),
          held.colours.empty() ? 0 : held.colours[held.colours.size() / 2] | 0xff000000);
    if (character.choking > 0)
        gauge(1 - static_cast<float>(character.choking) / Actor::last_gasp, "Breath", 0xff58b8e8);
    if (player.bombs != Player::endless)
        draw_edged(shifted(to_imgui(row.first()), px(6), 0), fmt::format("{}  {}", icon::bomb, player.bombs),
                   0xffffffff);
    if (player.hover == Player::full_hover) return;
    const Point head = game.camera.viewport().corner_of(character.feet() -
                                                        Point{0, character.kind().sprite.size.height + 2});
    draw_gauge(Rect::at(head - Point{whole_px(12), 0}, {whole_px(28), whole_px(3)}),
               static_cast<float>(player.hover) / Player::full_hover, "", 0xff90d8ff);
}

std::string controls_in_words(const Game& game) {
    if (game.options.is_handheld()) return "Drag on the left to move. Touch elsewhere to aim.";
    const auto key = [&](Control control) {
        return describe({std::ranges::max(game.preferences.bindings[static_cast<std::size_t>(control)], {},
                                          [](Key each) { return each != key::none; })});
    };
    return fmt::format(
        "{} {} run    {} jump, hold to hover    {} dive    {} dig    {} scoop    {} pour    {} bomb",
        key(Control::Left), key(Control::Right), key(Control::Jump), key(Control::Down), key(Control::Dig),
        key(Control::Scoop), key(Control::Pour), key(Control::Bomb));
}

bool floating_button(int id, Rect area, const std::string& text, bool highlighted, Layout& layout) {
    begin_floating(fmt::format("floating button {}", id).c_str(), layout.play.emplace_back(area), {0, 0});
    // The text is drawn apart, so that ImGui reads nothing into it.
    const bool is_pressed = button("##press", highlighted, static_cast<float>(area.width()));
    draw_text(shifted(to_imgui(area.middle()), -std::floor(width_of(text) / 2), -ImGui::GetFontSize() / 2),
              text, highlighted ? theme().on_accent : theme().text);
    ImGui::End();
    return is_pressed;
}

ImVec2 extent_of_button(const std::string& text) {
    return {width_of(text) + px(24), ImGui::GetFrameHeight()};
}

void script_buttons_and_tools(Game& game, Layout& layout) {
    constexpr int most_buttons = 32;
    const Overlay& overlay = game.pilot.seen().script.shown();
    int id = 0;
    for (const Widget& widget : overlay.widgets) {
        if (widget.kind != Widget::Kind::Button || id == most_buttons) continue;
        if (floating_button(id++, place_widget(widget.at, extent_of_button(widget.text), layout.canvas),
                            widget.text, false, layout))
            game.request([&game, name = widget.text] { game.world.edit("Press a button", Press{name}); });
    }
    int left = layout.canvas.left + whole_px(12);
    for (const std::string& name : overlay.tools) {
        const Rect place = place_widget({0, 100}, extent_of_button(name), layout.canvas);
        const bool is_chosen = game.tools.tool == &tool::play && game.pilot.script_tool == name;
        if (floating_button(id++, Rect::at({left, place.top}, place.size()), name, is_chosen, layout)) {
            game.pilot.script_tool = is_chosen && game.pilot.seen().character ? "" : name;
            game.tools.choose(tool::play);
        }
        left += place.width() + whole_px(6);
    }
}

void script_badge(Game& game, Layout& layout) {
    const ScriptState& script = game.pilot.seen().script;
    const Rect area = lowered_past(place_widget({100, 0}, {px(170), ImGui::GetFrameHeight()}, layout.canvas),
                                   std::array{layout.tour, layout.recording});
    begin_floating("script badge", layout.play.emplace_back(area), {0, 0});
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(script.error.empty() ? theme().text : theme().danger));
    if (ImGui::Button(
            fmt::format("{}  {}###open", icon::code, script.error.empty() ? "Script" : "Stopped").c_str(),
            {px(90), 0}))
        action("play.script").run(game);
    ImGui::PopStyleColor();
    tooltip("This scene has a script", script.error.empty()
                                           ? "It reaches nothing outside the world. Click to read it."
                                           : capitalised(script.error));
    ImGui::SameLine(0, px(2));
    if (button(script.is_on ? "Turn off###switch" : "Turn on###switch", false, px(78)))
        action("play.script_on").run(game);
    ImGui::End();
}

// Someone who has not asked for everything needs the way out of a game, and not its script.
void pause_button(Game& game, Layout& layout) {
    const std::string text = fmt::format("{}  Pause or leave", icon::pause);
    const Rect area = lowered_past(place_widget({100, 0}, extent_of_button(text), layout.canvas),
                                   std::array{layout.tour, layout.recording});
    if (floating_button(-2, area, text, false, layout)) action("time.pause").run(game);
}

void ending_card(Game& game, Layout& layout) {
    const ScriptState& script = game.pilot.seen().script;
    const bool has_won = script.outcome == Outcome::Won;
    std::string words = shortened(script.verdict, limits::sign_length);
    if (script.score) words += fmt::format("{}Score: {}", words.empty() ? "" : "\n", *script.score);
    const float text_height =
        words.empty() ? 0 : ImGui::CalcTextSize(words.c_str(), nullptr, false, px(388)).y + px(8);
    const bool has_way_home = game.outing.is_under_way();
    const float home_height = has_way_home ? ImGui::GetFrameHeightWithSpacing() : 0;
    begin_floating("ending",
                   layout.play.emplace_back(place_widget(
                       {50, 18}, {px(420), px(56) + ImGui::GetFrameHeight() + text_height + home_height},
                       layout.canvas)),
                   px(16, 12));
    heading(has_won ? "You won!" : game.pilot.seen().player.has_died ? "You died" : "You lost");
    if (!words.empty()) paragraph(words);
    if (button(has_won ? "More games" : "Rewind", true, px(190)))
        action(has_won ? "play.games" : "play.rewind").run(game);
    if (!has_won) tooltip("Try again from five seconds before the end");
    ImGui::SameLine();
    if (button("From the start", false, px(190))) action("play.again").run(game);
    if (has_way_home && button(way_home().c_str(), false, ImGui::GetContentRegionAvail().x))
        action("play.leave").run(game);
    ImGui::End();
}

void pause_card(Game& game, Layout& layout) {
    const bool has_way_home = game.outing.is_under_way();
    const float height = px(48) + (has_way_home ? 3.F : 2.F) * ImGui::GetFrameHeightWithSpacing();
    begin_floating("pause",
                   layout.play.emplace_back(place_widget({50, 86}, {px(280), height}, layout.canvas)),
                   px(16, 12));
    const float width = ImGui::GetContentRegionAvail().x;
    heading("Paused");
    if (button(fmt::format("{}  Go on", icon::play).c_str(), true, width)) action("time.pause").run(game);
    tooltip("Press Escape, or just move");
    ImGui::BeginDisabled(!action("play.again").is_possible(game));
    if (button(fmt::format("{}  From the start", icon::undo).c_str(), false, width))
        action("play.again").run(game);
    ImGui::EndDisabled();
    if (has_way_home && button(way_home().c_str(), false, width)) action("play.leave").run(game);
    ImGui::End();
}

// A level whose rules are off still shows the way out.
void home_button(Game& game, Layout& layout) {
    const Rect place = place_widget({0, 0}, extent_of_button(way_home()), layout.canvas);
    if (floating_button(-1, lowered_past(place, layout.play), way_home(), false, layout))
        action("play.leave").run(game);
}

void offer_card(Game& game, Layout& layout) {
    begin_floating("offer",
                   layout.play.emplace_back(
                       place_widget({0, 100}, {px(350), ImGui::GetFrameHeight() + px(16)}, layout.canvas)),
                   px(12, 8));
    ImGui::AlignTextToFramePadding();
    label("Or play:", theme().faint);
    ImGui::SameLine();
    if (button("The Descent", false, px(120))) action("play.descent").run(game);
    tooltip("Go down through five strata of caves");
    ImGui::SameLine();
    if (button("Puzzles", false, px(96))) action("play.puzzles").run(game);
    ImGui::SameLine();
    if (icon_button(icon::close, false, ImGui::GetFrameHeight())) game.decline_games();
    ImGui::End();
}

}  // namespace

std::string way_home() {
    return fmt::format("{}  {}", icon::home, action("play.leave").label);
}

void play_cards(Game& game, Layout& layout) {
    if (game.dialogs.is_open() || Interface::has_open_menu() || !game.mode().rules().shows_cells) return;
    const Pilot::Seen& seen = game.pilot.seen();
    // The simple bar has buttons for these.
    if (game.offers_games() && game.display.drawer == Drawer::None && !layout.folded.tools &&
        !layout.folded.everything)
        offer_card(game, layout);
    script_buttons_and_tools(game, layout);
    if (seen.script.exists() && !layout.folded.everything) {
        if (!game.preferences.simple || game.mode().rules().has_panels || !seen.script.error.empty()) {
            script_badge(game, layout);
        } else if (!game.world.paused) {
            pause_button(game, layout);
        }
    }
    if ((seen.script.runs() && seen.script.outcome != Outcome::None) ||
        (seen.player.has_died && game.tools.tool == &tool::play)) {
        ending_card(game, layout);
    } else if (game.world.paused && !game.mode().rules().has_panels) {
        pause_card(game, layout);
    } else if (game.outing.is_under_way() && game.mode().rules().is_free && !layout.folded.everything &&
               !game.pilot.is_steering()) {
        home_button(game, layout);
    }
}

void play_marks(const Game& game, Rect canvas) {
    const Pilot::Seen& seen = game.pilot.seen();
    std::vector<Rect> taken;
    for (const Widget& widget : seen.script.shown().widgets) {
        if (widget.kind != Widget::Kind::Button) draw_widget(widget, game, canvas, taken);
    }
    if (!game.pilot.is_steering()) return;
    if (game.world.paused && game.mode().rules().has_panels)
        draw_widget({Widget::Kind::Title, {50, 30}, "Paused. Move to go on."}, game, canvas, taken);
    if (!seen.character) return;
    draw_vitals(game, *seen.character, canvas);
    draw_widget({Widget::Kind::Text,
                 {50, seen.script.shown().tools.empty() ? 100.F : 94.F},
                 controls_in_words(game),
                 0xffd8dce8},
                game, canvas, taken);
}

}  // namespace scree
