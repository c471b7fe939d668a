#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scree/geometry.hpp"
#include "scree/material.hpp"
#include "scree/settings.hpp"
#include "scree/sign.hpp"

// A command is a change to the world that can be written down; docs/scenes.md gives each one's meaning.
// Later versions add alternatives to the variants and fields to the ends of the structs.
namespace scree {

struct Box {
    Point from;
    Point to;
    int outline = 0;  // thickness in cells; 0 fills the shape

    friend bool operator==(const Box&, const Box&) = default;
};

// An ellipse fills the box that has these corners.
struct Ellipse {
    Point from;
    Point to;
    int outline = 0;

    friend bool operator==(const Ellipse&, const Ellipse&) = default;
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
    bool by_colour = false;  // The region also ends where the decoration changes.

    friend bool operator==(const Fill&, const Fill&) = default;
};

using Shape = std::variant<Box, Line, Disc, Fill, Ellipse>;

// A velocity is in cells a tick.
struct Velocity {
    double x = 0;
    double y = 0;

    friend bool operator==(const Velocity&, const Velocity&) = default;
};

enum class Facing : std::uint8_t { Right, DownRight, Down, DownLeft, Left, UpLeft, Up, UpRight };

enum class Reset : std::uint8_t { Air, Sparks, Heat };

struct Ink {
    std::optional<std::string> material{};
    std::optional<std::string> over{};    // a material, or "open" for empty cells and gases
    double coverage = 1;                  // the chance that a cell is painted
    std::optional<double> temperature{};  // degrees Celsius
    std::optional<std::string> of{};      // what a spout pours, or a melt is made of
    double heat = 0;                      // degrees to add
    bool crush = false;
    std::optional<Colour> colour{};  // a decoration; a wholly transparent one removes it
    std::optional<double> rate{};    // how fast a spout, a fan or the like works, from 0 to 1
    bool stir = false;
    std::optional<Point> carry{};
    std::optional<Velocity> velocity{};
    double pressure = 0;  // pressure to add to the air
    std::optional<Velocity> wind{};
    bool spark = false;
    std::optional<Reset> reset{};
    // These four apply only to parts that have such settings.
    std::optional<Facing> facing{};
    std::optional<double> setting{};
    std::optional<bool> on{};
    std::optional<bool> wired{};
    // True makes the solids it paints a rigid body, with any body that the shape covers. False fixes them.
    std::optional<bool> body{};
    std::optional<double> spin{};  // clockwise turns a second, for the bodies that the shape touches
    double mass = 0;               // unseen mass to add at the shape's middle, in cells of stone

    friend bool operator==(const Ink&, const Ink&) = default;
};

struct Paint {
    Shape shape;
    Ink ink;

    friend bool operator==(const Paint&, const Paint&) = default;
};

// A stamp is a block of cells, which Sandbox::copy makes.
struct Snapshot;
using Stamp = std::shared_ptr<const Snapshot>;

enum class Cover : std::uint8_t {
    Matter,  // The stamp's empty cells are left out.
    All,
    Gaps,  // The stamp's matter is pasted only where the world is open.
};

struct Paste {
    Point at;  // where the stamp's top left goes
    Stamp stamp;
    Cover cover = Cover::Matter;

    friend bool operator==(const Paste& a, const Paste& b);
};

struct Resize {
    Size size;
    Point at{};          // where the old top left goes
    bool halve = false;  // Every four cells are first merged into one.

    friend bool operator==(const Resize&, const Resize&) = default;
};

enum class JointKind : std::uint8_t {
    None,
    Pin,
    Hinge,
    Rope,
    Motor,
    Generator,
    Slider,
    Spring,
    Weld,
    Gear,
    Pulley,
    Rod
};

// Fastens the body at a cell, or with JointKind::None, removes the joints near it.
struct Join {
    JointKind kind = JointKind::Pin;
    Point at;
    // `to` is a rope's other end, or the cell that carries a hinge, motor or generator. For a motor or
    // generator it is also the terminal.
    std::optional<Point> to{};
    std::optional<double> length{};     // a rope's length, in cells
    std::optional<double> spin{};       // a motor's speed, in clockwise turns a second
    std::optional<bool> overlap{};      // whether the two bodies pass through each other
    std::optional<double> stiffness{};  // a spring's swings a second
    std::optional<double> ratio{};  // a gear's turns of the first body for each of the second, the other way
    // These keys drive a motor forward and back. An empty name is no key.
    std::optional<std::string> key{};
    std::optional<std::string> reverse_key{};
    std::vector<Point> over{};  // a pulley's two wheels
    bool edit = false;          // The settings go to the nearest joint of this kind, and none is added.

    friend bool operator==(const Join&, const Join&) = default;
};

// Pulls the held body or actor toward a cell. It is let go unless another Tug follows within two ticks.
struct Tug {
    Point to;
    std::optional<Point> from{};  // If set, the actor or body at this cell is grabbed first.

    friend bool operator==(const Tug&, const Tug&) = default;
};

// Gives the world these materials, in place of any of the same names.
struct Define {
    Catalogue materials;

    friend bool operator==(const Define&, const Define&) = default;
};

// Puts a person or an animal into the world.
struct Spawn {
    std::string kind;
    Point at;  // the cell that its feet are in

    friend bool operator==(const Spawn&, const Spawn&) = default;
};

// The player's character uses one of these on the cell that is aimed at.
enum class Gear : std::uint8_t { Pick, Scoop, Pour, Bomb };

// Sets the player's controls, which are held until the next Input.
struct Input {
    double move = 0;  // from -1 to 1
    bool jump = false;
    std::optional<Point> aim{};
    bool use = false;
    std::vector<std::string> keys{};
    bool down = false;
    Gear gear = Gear::Pick;

    friend bool operator==(const Input&, const Input&) = default;
};

// Changes what the player's character has.
struct Equip {
    std::optional<int> bombs{};          // -1 is an endless supply
    std::optional<double> health{};      // from 0 to 1
    std::optional<std::string> flask{};  // The flask is filled with this material, or emptied by "empty".

    friend bool operator==(const Equip&, const Equip&) = default;
};

// Changes the world's script. One that has stopped on an error gets another try.
struct Script {
    std::optional<std::string> source{};  // Lua; an empty text removes the script
    std::optional<bool> on{};
    bool restart = false;  // The script forgets its state, and starts again.

    friend bool operator==(const Script&, const Script&) = default;
};

// Runs some Lua once, beside the world's script.
struct Evaluate {
    std::string source;

    friend bool operator==(const Evaluate&, const Evaluate&) = default;
};

// Presses one of the script's buttons, or with a cell, uses one of its tools there.
struct Press {
    std::string name;
    std::optional<Point> at{};

    friend bool operator==(const Press&, const Press&) = default;
};

using Command = std::variant<Paint, SettingsChange, Sign, Paste, Resize, Join, Tug, Define, Spawn, Input,
                             Equip, Script, Evaluate, Press>;

struct TimedCommand {
    std::uint64_t tick = 0;  // The command runs when the world has taken this many steps.
    Command command;

    friend bool operator==(const TimedCommand&, const TimedCommand&) = default;
};

}  // namespace scree
