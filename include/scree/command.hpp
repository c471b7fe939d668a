#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "scree/geometry.hpp"
#include "scree/settings.hpp"

// A command is a change to the world that can be written down; docs/scenes.md gives each one's meaning.
// Later versions add alternatives to the variants and fields to the ends of the structs.
namespace scree {

struct Box {
    Point from;
    Point to;

    friend bool operator==(const Box&, const Box&) = default;
};

enum class Tip : std::uint8_t { Round, Square };

struct Line {
    Point from;
    Point to;
    int radius = 0;
    Tip tip = Tip::Round;

    friend bool operator==(const Line&, const Line&) = default;
};

struct Disc {
    Point at;
    int radius = 0;

    friend bool operator==(const Disc&, const Disc&) = default;
};

struct Fill {
    Point at;

    friend bool operator==(const Fill&, const Fill&) = default;
};

using Shape = std::variant<Box, Line, Disc, Fill>;

struct Ink {
    std::optional<std::string> material{};
    std::optional<std::string> over{};    // a material, or "open" for empty cells and gases
    double coverage = 1;                  // the chance that a cell is painted
    std::optional<double> temperature{};  // degrees Celsius
    std::optional<std::string> of{};      // what a spout pours, or a melt is made of
    double heat = 0;                      // degrees to add
    bool crush = false;

    friend bool operator==(const Ink&, const Ink&) = default;
};

struct Paint {
    Shape shape;
    Ink ink;

    friend bool operator==(const Paint&, const Paint&) = default;
};

using Command = std::variant<Paint, SettingsChange>;

struct TimedCommand {
    std::uint64_t tick = 0;  // runs when the world has taken this many steps
    Command command;

    friend bool operator==(const TimedCommand&, const TimedCommand&) = default;
};

}  // namespace scree
