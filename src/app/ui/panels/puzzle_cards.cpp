// Draws the cards that give a puzzle's hint, and that say how an attempt has ended.
#include "puzzle_cards.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "panels.hpp"

namespace scree {
namespace {

// Begins a card at the top of the canvas. Close it with ImGui::End.
Rect begin_puzzle_card(Rect canvas, float width, float height) {
    const Size size{static_cast<int>(width), static_cast<int>(height)};
    const Rect area = Rect::at({canvas.middle().x - size.width / 2, canvas.top + whole_px(10)}, size);
    begin_floating("banner", area, px(16, 12));
    return area;
}

float puzzle_card_width(Rect canvas) {
    return std::min(px(380), static_cast<float>(canvas.width()) - px(16));
}

float wrapped_height(const std::string& text, float width) {
    return ImGui::CalcTextSize(text.c_str(), nullptr, false, width).y;
}

// Moves to the card's last row, and returns the width of each of two buttons there.
float begin_button_pair(Rect card) {
    ImGui::SetCursorPosY(static_cast<float>(card.height()) - px(12) - ImGui::GetFrameHeight());
    return (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
}

void centred_line(std::string_view text, Colour colour, Font font) {
    push_font(font);
    ImGui::SetCursorPosX(std::max(std::floor((ImGui::GetWindowWidth() - width_of(text)) / 2), px(8)));
    ImGui::PopFont();
    label(text, colour, font);
}

void draw_big_star(ImVec2 middle, float radius, Colour colour) {
    constexpr int corners = 10;
    const auto corner = [&](int index) {
        const float angle = static_cast<float>(index) * 2 * std::numbers::pi_v<float> / corners;
        const float reach = index % 2 == 0 ? radius : radius / 2;
        return shifted(middle, std::sin(angle) * reach, -std::cos(angle) * reach);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    // Each point reaches past the middle, so that the pieces overlap and show no seams.
    for (int tip = 0; tip < corners; tip += 2)
        list.AddQuadFilled(corner(tip), corner(tip + 1),
                           shifted(middle, (middle.x - corner(tip).x) / 4, (middle.y - corner(tip).y) / 4),
                           corner(tip - 1), to_imgui(colour));
}

// The stars that were earned swell into their places, one after another.
void draw_earned_stars(Rect card, int earned, float seconds) {
    for (int star = 0; star < 3; ++star) {
        const ImVec2 middle = shifted(to_imgui(Point{card.middle().x, card.top}),
                                      px(62) * static_cast<float>(star - 1), px(star == 1 ? 44 : 50));
        const float radius = px(star == 1 ? 31 : 25);
        draw_big_star(middle, radius, theme().pressed);
        const float grown = std::clamp(seconds * 4 - static_cast<float>(star), 0.F, 1.F);
        if (star < earned && grown > 0)
            draw_big_star(middle, radius * (grown + 0.5F * std::sin(grown * std::numbers::pi_v<float>)),
                          theme().accent);
    }
}

// Coloured grains burst from behind the card, and fall through the world.
void draw_confetti(Rect card, Rect canvas, float seconds) {
    constexpr float lasts = 3;  // seconds
    constexpr std::array<Colour, 5> colours{0xfff6d44a, 0xffe0508c, 0xff4cc38a, 0xff58b8e8, 0xfff08a30};
    if (seconds >= lasts) return;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(to_imgui(canvas.first()), to_imgui(canvas.last()));
    const float spread = 1 - std::exp(-2.5F * seconds);
    for (std::size_t grain = 0; grain < 160; ++grain) {
        // Steps of the golden angle spread the grains evenly, with no need for chance.
        const float angle = static_cast<float>(grain) * 2.39996F;
        const float reach = px(120 + static_cast<float>(grain * 37 % 380)) * spread;
        const ImVec2 at = shifted(to_imgui(card.middle()), std::cos(angle) * reach,
                                  std::sin(angle) * reach / 2 + px(70) * seconds * seconds);
        const float side = px(4 + static_cast<float>(grain % 4)) * std::min(lasts - seconds, 1.F);
        list.AddRectFilled(at, shifted(at, side, side), to_imgui(colours[grain % colours.size()]));
    }
    list.PopClipRect();
}

std::string words_of_praise(const Game& game) {
    const PuzzleMode& mode = puzzle_mode(game);
    if (game.documents.current().solution_was_shown) return "Build your own solution to earn the stars.";
    std::string used =
        fmt::format("You used {} cell{}.", mode.cells_used(), mode.cells_used() == 1 ? "" : "s");
    const auto& limits = mode.puzzle().stars;
    if (!limits) return used;
    if (mode.stars() == 3) return used + " That earns every star!";
    return fmt::format("{} Use {} for another star.", used,
                       (*limits)[static_cast<std::size_t>(mode.stars() - 1)]);
}

Rect victory_card(Game& game, Rect canvas) {
    const PuzzleMode& mode = puzzle_mode(game);
    const bool is_earned = !game.documents.current().solution_was_shown;
    const bool has_stars = mode.puzzle().stars.has_value();
    // The show keeps the world's time, so a paused world has the end of it.
    const float seconds = game.world.paused ? 60 : static_cast<float>(mode.ticks_since_solved()) / tick_rate;
    const float head = px(has_stars ? 84 : 14);
    const Rect area =
        begin_puzzle_card(canvas, puzzle_card_width(canvas), head + px(76) + ImGui::GetFrameHeight());
    if (has_stars) draw_earned_stars(area, is_earned ? mode.stars() : 0, seconds);
    if (is_earned && game.preferences.flashes) draw_confetti(area, canvas, seconds);
    ImGui::SetCursorPosY(head);
    centred_line("Solved!", theme().accent_text, Font::Title);
    centred_line(words_of_praise(game), theme().text, Font::Body);
    const float half = begin_button_pair(area);
    if (button("Build again", false, half)) ask_puzzle(game, &PuzzleMode::build_again);
    ImGui::SameLine();
    const std::optional<LibraryItem> next = mode.next_puzzle();
    if (mode.is_the_players_own()) {
        if (button("Keep as its proof", true, half)) ask_puzzle(game, &PuzzleMode::keep_as_solution);
        tooltip("Store this solution in the puzzle, and set the stars by it");
    } else if (button(next ? "Next puzzle" : "More puzzles", true, half)) {
        next ? game.request([&game, next] { game.files.open(*next); }) : action("play.puzzles").run(game);
    }
    ImGui::End();
    return area;
}

std::string words_of_defeat(const PuzzleMode& mode) {
    std::string words = mode.verdict() == AttemptWatch::Verdict::AtRest ? "Everything has come to rest."
                                                                        : "The goal is getting no nearer.";
    for (std::size_t index = 0; index < mode.puzzle().goals.size(); ++index) {
        const Puzzle::Goal& goal = mode.puzzle().goals[index];
        const int cells = mode.tally().goal_cells[index];
        if (cells >= goal.least && cells <= goal.most) continue;
        const std::string text = shortened(goal.text, 80);
        return words + (cells < goal.least ? fmt::format("\n{}: {} of {}.", text, cells, goal.least)
                                           : fmt::format("\n{}: {}, of {} at most.", text, cells, goal.most));
    }
    return words;
}

Rect defeat_card(Game& game, Rect canvas) {
    const PuzzleMode& mode = puzzle_mode(game);
    const std::string words = words_of_defeat(mode);
    const float width = puzzle_card_width(canvas);
    const Rect area = begin_puzzle_card(
        canvas, width, px(66) + wrapped_height(words, width - px(32)) + ImGui::GetFrameHeight());
    heading("Not this time");
    paragraph(words, theme().faint);
    const float half = begin_button_pair(area);
    if (mode.is_the_players_own()) {
        if (button("Edit the puzzle", false, half)) ask_puzzle(game, &PuzzleMode::edit);
    } else if (mode.puzzle().hint.empty()) {
        if (button("Other puzzles", false, half)) action("play.puzzles").run(game);
    } else if (button("Give me a hint", false, half)) {
        ask_puzzle(game, [](PuzzleMode& asked) {
            asked.shows_hint = true;
            asked.build_again();
        });
    }
    ImGui::SameLine();
    if (button(fmt::format("{}  Build again", icon::undo).c_str(), true, half))
        ask_puzzle(game, &PuzzleMode::build_again);
    ImGui::End();
    return area;
}

Rect hint_card(const Game& game, Rect canvas) {
    const std::string hint = shortened(puzzle_mode(game).puzzle().hint, longest_puzzle_text);
    const ImVec2 text = ImGui::CalcTextSize(hint.c_str(), nullptr, false,
                                            std::min(px(530), static_cast<float>(canvas.width()) - px(50)));
    const Rect area = begin_puzzle_card(canvas, text.x + px(34), text.y + px(24));
    paragraph(hint);
    ImGui::End();
    return area;
}

}  // namespace

Rect puzzle_banner(Game& game, const Layout& layout) {
    const PuzzleMode& mode = puzzle_mode(game);
    if (game.dialogs.is_open()) return {};
    if (mode.shows_hint && mode.is_building()) return hint_card(game, layout.canvas);
    if (mode.is_solved()) return victory_card(game, layout.canvas);
    return mode.verdict() == AttemptWatch::Verdict::Open ? Rect{} : defeat_card(game, layout.canvas);
}

}  // namespace scree
