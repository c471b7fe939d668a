#include "worlds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <numbers>

#include "stamps.hpp"

namespace scree::test {
namespace {

constexpr std::string_view symbols = ".#Wswo^*";
constexpr std::array<std::string_view, 8> names{"empty", "stone", "wall",   "sand",
                                                "water", "oil",   "helium", "smoke"};

}  // namespace

Sandbox world_from(const Rows& rows, std::uint64_t seed) {
    return scene(fmt::format(R"({{"seed": {}, "rows": ["{}"], "legend":
        {{"#": "stone", "W": "wall", "s": "sand", "w": "water", "o": "oil", "^": "helium"}}}})",
                             seed, fmt::join(rows, "\",\"")));
}

Rows rows_of(const Sandbox& sandbox) {
    Rows rows;
    for (int y = 0; y < sandbox.size().height; ++y) {
        std::string& row = rows.emplace_back();
        for (int x = 0; x < sandbox.size().width; ++x) {
            const auto index = std::ranges::find(names, sandbox.material_at({x, y}).name) - names.begin();
            row += symbols.at(static_cast<std::size_t>(index));
        }
    }
    return rows;
}

Sandbox blank(Size size, std::uint64_t seed) {
    return Sandbox(size, builtin_materials(), seed);
}

Sandbox levelling(Size size, std::uint64_t seed) {
    Sandbox sandbox = blank(size, seed);
    sandbox.apply(SettingsChange{.flow = false});
    return sandbox;
}

Sandbox scene(std::string_view json) {
    return load_bytes(json, "scene.json").sandbox;
}

Counts dry_counts(const Sandbox& sandbox) {
    Counts counts = sandbox.counts();
    if (const auto wet = counts.extract("wet sand")) {
        for (const char* const part : {"sand", "water"}) counts[part] += wet.mapped();
    }
    return counts;
}

void run_ticks(Sandbox& sandbox, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) sandbox.step();
}

bool settle(Sandbox& sandbox, int most_ticks) {
    for (int tick = 0; tick < most_ticks; ++tick) {
        sandbox.step();
        if (sandbox.awake() == 0) return true;
    }
    return false;
}

void box(Sandbox& sandbox, Point from, Point to, const std::string& material, double coverage) {
    sandbox.apply(Paint{Box{from, to}, {.material = material, .coverage = coverage}});
}

std::vector<Point> cells_of(const Sandbox& sandbox, std::string_view material) {
    std::vector<Point> cells;
    const Size size = sandbox.size();
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            if (sandbox.material_at({x, y}).name == material) cells.push_back({x, y});
        }
    }
    return cells;
}

double mean_x(const std::vector<Point>& cells) {
    double sum = 0;
    for (const Point cell : cells) sum += cell.x;
    return sum / static_cast<double>(cells.size());
}

std::vector<int> tops_of(const Sandbox& sandbox, std::string_view material) {
    std::vector<int> tops(static_cast<std::size_t>(sandbox.size().width), sandbox.size().height);
    for (const Point cell : cells_of(sandbox, material)) {
        int& top = tops[static_cast<std::size_t>(cell.x)];
        top = std::min(top, cell.y);
    }
    return tops;
}

double slope_of(const std::vector<int>& tops, int first, int last) {
    const double middle = (first + last) / 2.0;
    double moment = 0;
    double spread = 0;
    for (int x = first; x <= last; ++x) {
        moment += (x - middle) * tops.at(static_cast<std::size_t>(x));
        spread += (x - middle) * (x - middle);
    }
    return std::atan2(-moment, spread) * 180 / std::numbers::pi;
}

int Random::between(int least, int most) {
    return least + static_cast<int>(engine_() % static_cast<std::uint64_t>(most - least + 1));
}

Command Random::command(Size size) {
    const auto point = [&] { return Point{between(-3, size.width + 2), between(-3, size.height + 2)}; };
    Ink ink{.material = std::string(names.at(static_cast<std::size_t>(between(0, 6))))};
    if (between(0, 9) == 0) ink.material = "honey";
    if (between(0, 1) == 0) ink.coverage = between(1, 9) / 10.0;
    if (between(0, 3) == 0) ink.over = "open";
    switch (between(0, 5)) {
        case 0: return Paint{Line{point(), point(), between(0, 3), static_cast<Tip>(between(0, 1))}, ink};
        case 1: return Paint{Disc{point(), between(0, 30)}, ink};
        case 2: return Paint{Line{point(), point()}, {.material = "stone"}};
        default: return Paint{Box{point(), point()}, ink};
    }
}

Command Random::edit(const Sandbox& sandbox) {
    const Size size = sandbox.size();
    const auto inside = [&] { return Point{between(0, size.width - 1), between(0, size.height - 1)}; };
    const auto step = [&](int most) { return Point{between(-most, most), between(-most, most)}; };
    const Disc disc{inside(), between(0, 20)};
    switch (between(0, 21)) {
        case 0: return Paint{Ellipse{inside(), inside(), between(0, 2)}, {.material = "wood"}};
        case 1: return Paint{disc, {.colour = 0x80ff2040 * static_cast<Colour>(between(0, 1))}};
        case 2: return Paint{disc, {.stir = true, .velocity = Velocity{between(-8, 8) / 2.0, -3}}};
        case 3: return Paint{disc, {.carry = step(30)}};
        case 4:
            return Paint{disc,
                         {.material = "spout", .coverage = 0.05, .of = "oil", .rate = between(0, 4) / 4.0}};
        case 5: return Sign{inside(), "a \"sign\" %s\n§"};
        case 6:
            return Paste{inside() + step(9),
                         turned(*sandbox.copy(inside(), inside()), static_cast<Turn>(between(0, 3)),
                                sandbox.world().materials()),
                         static_cast<Cover>(between(0, 2))};
        case 7: return Resize{{between(1, 300), between(1, 100)}, step(9), between(0, 3) == 0};
        case 8: return SettingsChange{.gravity = gravity()};
        case 9: return Paint{disc, {.heat = 900}};
        case 10: return Paint{Fill{inside()}, {.material = "lava", .coverage = 0.1}};
        case 11: return Paint{disc, {.pressure = static_cast<double>(between(-60, 300))}};
        case 12: return Paint{disc, {.wind = Velocity{between(-8, 8) / 2.0, 1}, .spark = true}};
        case 13:
            return Paint{disc,
                         {.reset = static_cast<Reset>(between(0, 2)),
                          .facing = static_cast<Facing>(between(0, 7)),
                          .setting = 3,
                          .on = true,
                          .wired = true}};
        case 14:
        case 15:
        case 16:
        case 17:
        case 18: return body_command(size);
        default: return command(size);
    }
}

Command Random::lively_command(const Sandbox& sandbox) {
    const Catalogue& materials = sandbox.materials();
    const Size size = sandbox.size();
    const auto any_material = [&] {
        return materials.at(static_cast<std::size_t>(between(0, static_cast<int>(materials.size()) - 1)))
            .name;
    };
    Paint paint{Disc{{between(0, size.width), between(0, size.height)}, between(0, 12)},
                {.material = any_material(), .coverage = between(3, 10) / 10.0}};
    if (between(0, 5) == 0) paint.ink.temperature = between(-273, between(0, 4000));
    if (between(0, 9) == 0) paint.ink.of = any_material();
    if (between(0, 19) == 0) paint.ink = {.heat = 300, .crush = true};
    if (between(0, 14) == 0) paint.ink = {.pressure = static_cast<double>(between(-30, 120))};
    if (between(0, 9) == 0) paint.ink = {.material = "copper", .coverage = 0.7, .spark = true};
    paint.ink.facing = static_cast<Facing>(between(0, 7));
    return paint;
}

Command Random::body_command(Size size) {
    constexpr std::array solids{"wood", "wood", "iron", "glass", "ice", "copper", "tnt", "wall", "stone"};
    const auto inside = [&] { return Point{between(0, size.width - 1), between(0, size.height - 1)}; };
    const Point at = inside();
    const Point near = at + Point{between(-25, 25), between(-25, 25)};
    const Ink loose{.material = solids.at(static_cast<std::size_t>(between(0, solids.size() - 1))),
                    .coverage = between(0, 7) == 0 ? 0.8 : 1,
                    .velocity = Velocity{between(-16, 16) / 2.0, between(-16, 16) / 2.0},
                    .body = true,
                    .spin = between(-8, 8) / 2.0};
    switch (between(0, 13)) {
        case 0: return Paint{Box{at, near}, {.body = between(0, 2) != 0}};
        case 1: return SettingsChange{.collapse = between(0, 2) != 0};
        case 2: return Tug{near, at};
        case 3:
        case 4:
        case 5: return Join{static_cast<JointKind>(between(0, 5)), at, between(0, 1) == 0 ? near : inside()};
        case 6: return Paint{Line{at, near, between(0, 2)}, loose};
        case 7: return Paint{Ellipse{at, near, between(0, 3)}, loose};
        case 8: return Paint{Disc{at, between(0, 12)}, loose};
        default: return Paint{Box{at, near, between(0, 3)}, loose};
    }
}

Gravity Random::gravity() {
    constexpr std::array<Gravity, 8> special{
        {{0, 0}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {0, 4}, {0, 0.02}, {0.01, 1}}};
    if (between(0, 1) == 0) return special.at(static_cast<std::size_t>(between(0, special.size() - 1)));
    return {between(-200, 200) / 100.0, between(-200, 200) / 100.0};
}

Sandbox random_world(std::uint64_t seed, bool timed, const Catalogue& materials) {
    constexpr std::array<Size, 8> awkward{
        {{1, 1}, {1, 70}, {70, 1}, {2, 2}, {64, 16}, {65, 17}, {127, 33}, {577, 99}}};
    Random random(seed);
    const Size size =
        seed < awkward.size() ? awkward.at(seed) : Size{random.between(3, 420), random.between(3, 130)};
    Sandbox sandbox(size, materials, seed);
    for (int count = random.between(4, 16); count > 0; --count) sandbox.apply(random.command(size));
    if (seed % 2 == 1) sandbox.apply(SettingsChange{.gravity = random.gravity()});
    if (!timed) return sandbox;

    const auto tick = [&] { return static_cast<std::uint64_t>(random.between(1, 150)); };
    std::vector<TimedCommand> later(8);
    for (TimedCommand& each : later) each = {tick(), random.command(size)};
    if (seed % 4 != 0) later.push_back({tick(), SettingsChange{.gravity = random.gravity()}});
    if (seed % 5 == 0) later.push_back({tick(), SettingsChange{.neck = Neck{random.between(1, 900), 3}}});
    later.push_back(
        {tick(), Paint{Fill{{size.width / 2, size.height / 2}}, {.material = "water", .coverage = 0.2}}});
    if (seed % 3 == 0) {
        later.push_back({tick(), SettingsChange{.edges = Edges::Open}});
        later.push_back({tick(), SettingsChange{.edges = Edges::Solid}});
    }
    sandbox.schedule(later);
    return sandbox;
}

Sandbox random_soup(std::uint64_t seed) {
    Random random(seed);
    Sandbox sandbox = blank({random.between(20, 200), random.between(10, 90)}, seed);
    std::vector<TimedCommand> commands(60);
    for (TimedCommand& each : commands) {
        const Command paint = random.lively_command(sandbox);
        each = {static_cast<std::uint64_t>(std::max(0, random.between(-300, 150))), paint};
    }
    if (seed % 3 == 0) commands.push_back({30, SettingsChange{.gravity = random.gravity()}});
    if (seed % 4 == 0) commands.push_back({50, SettingsChange{.edges = Edges::Open}});
    if (seed % 5 == 0) commands.push_back({20, SettingsChange{.ambient = random.between(-100, 400)}});
    if (seed % 11 == 10)
        commands.insert(commands.end(),
                        {{40, SettingsChange{.air = false}}, {60, SettingsChange{.air = true}}});
    if (seed % 7 == 0) commands.push_back({70, SettingsChange{.heat = false}});
    sandbox.schedule(commands);
    return sandbox;
}

Sandbox random_yard(std::uint64_t seed) {
    Sandbox sandbox = seed % 2 == 0 ? random_soup(seed / 2) : random_world(seed / 2, true);
    Random random(seed + 1000);
    std::vector<TimedCommand> commands(40);
    for (TimedCommand& each : commands)
        each = {static_cast<std::uint64_t>(std::max(0, random.between(-100, 150))),
                random.body_command(sandbox.size())};
    sandbox.schedule(commands);
    return sandbox;
}

Sandbox random_workshop(std::uint64_t seed, bool conserves) {
    const std::vector<std::string> movers{"pipe",        "portal in",   "portal out", "belt",
                                          "liquid wall", "powder wall", "gas wall",   "accelerator",
                                          "sand",        "oil",         "helium",     "stone"};
    const std::vector<std::string> others{
        "wireless",  "instant wire",   "insulated wire", "p silicon",     "n silicon",
        "relay",     "ntc thermistor", "battery",        "battery",       "copper",
        "counter",   "digit",          "memory cell",    "light sensor",  "material sensor",
        "laser",     "colour filter",  "photon",         "emitter",       "copier",
        "converter", "air pump",       "thruster",       "pressure wall", "holding lamp",
        "fire",      "water"};
    Random random(seed + 3000);
    const Size size{random.between(70, 200), random.between(40, 90)};
    const auto inside = [&] {
        return Point{random.between(0, size.width - 1), random.between(0, size.height - 1)};
    };
    const auto near = [&](Point at) { return at + Point{random.between(-20, 20), random.between(-20, 20)}; };
    Sandbox sandbox = blank(size, seed);
    sandbox.apply(SettingsChange{.debris = !conserves});
    if (seed % 2 == 1)
        sandbox.apply(SettingsChange{.gravity = Gravity{0, seed % 4 == 1 ? 0 : 0.3}, .attraction = 3});
    for (int stroke = 0; stroke < 70; ++stroke) {
        const std::vector<std::string>& choices = conserves || stroke % 2 == 0 ? movers : others;
        const Point from = inside();
        const Line line{from, near(from), random.between(0, 2)};
        const std::string& name =
            choices[static_cast<std::size_t>(random.between(0, static_cast<int>(choices.size()) - 1))];
        sandbox.apply(Paint{line, {.material = name, .setting = random.between(1, 2)}});
    }
    Point last = inside();
    for (int body = 0; body < 8; ++body) {
        const Point at = body % 4 == 0 ? inside() : last + Point{9, 0};
        sandbox.apply(Paint{Box{at - Point{3, random.between(1, 8)}, at + Point{3, 2}},
                            {.material = "iron", .body = true}});
        sandbox.apply(Join{JointKind::Hinge, at - Point{3, 0}, last});
        const auto kind = static_cast<JointKind>(random.between(1, static_cast<int>(JointKind::Rod)));
        sandbox.apply(Join{kind, at, random.between(0, 1) == 0 ? last : near(at)});
        last = at;
    }
    if (!conserves) sandbox.apply(Spawn{"person", inside()});
    sandbox.apply(Paint{Disc{inside()}, {.mass = 3000}});
    return sandbox;
}

Sandbox random_expanse(std::uint64_t seed) {
    constexpr std::array solids{"wood", "wood", "aluminium", "glass", "iron"};
    Random random(seed + 2000);
    const Size size{random.between(400, 900), random.between(140, 300)};
    const auto inside = [&] {
        return Point{random.between(0, size.width - 1), random.between(0, size.height - 1)};
    };
    const auto near = [&](Point at, int most) {
        return at + Point{random.between(-most, most), random.between(-most, most)};
    };
    Sandbox sandbox = blank(size, seed);
    box(sandbox, {0, size.height - random.between(1, 30)}, {size.width, size.height},
        seed % 2 == 0 ? "water" : "sand");
    std::vector<TimedCommand> commands;
    const auto add = [&](int earliest, int latest, const Command& command) {
        commands.push_back({static_cast<std::uint64_t>(random.between(earliest, latest)), command});
    };
    for (int count = random.between(1, 4); count > 0; --count) {
        const Point from = inside();
        const Point to = inside();
        const Ink ink{.material = solids.at(static_cast<std::size_t>(random.between(0, solids.size() - 1))),
                      .body = true};
        const int thickness = random.between(1, 3);
        add(0, 0,
            Paint{count == 3 ? Shape{Box{from, to, thickness}} : Shape{Line{from, to, thickness}}, ink});
        if (random.between(0, 2) == 0) add(0, 0, Join{JointKind::Pin, from});
        for (const Point at : {near(from, 40), near(to, 40), inside()}) {
            add(1, 150,
                Paint{Disc{at, random.between(2, 12)},
                      {.pressure = static_cast<double>(random.between(-20, 60))}});
        }
        const Point ledge = inside();
        add(0, 60, Paint{Line{ledge, near(ledge, 60), 1}, {.material = "stone"}});
    }
    for (int count = 0; count < 6; ++count) add(0, 150, random.body_command(size));
    if (seed % 3 == 2) add(0, 100, SettingsChange{.gravity = random.gravity()});
    sandbox.schedule(commands);
    return sandbox;
}

TempFolder::TempFolder()
    : path_(std::filesystem::canonical(std::filesystem::temp_directory_path()) /
            fmt::format("scree песок 砂 {:08x}", std::random_device{}())) {
    std::filesystem::create_directory(path_);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(std::string_view name, std::string_view bytes) const {
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

std::vector<std::string> TempFolder::names() const {
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(path_))
        found.push_back(entry.path().filename());
    std::ranges::sort(found);
    return found;
}

std::filesystem::path source_file(std::string_view relative) {
    return std::filesystem::path(SCREE_SOURCE) / relative;
}

Picture plain_picture(Size size, Colour colour) {
    return {size, std::vector(static_cast<std::size_t>(size.area()), colour)};
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    if (text.find(from) == std::string::npos) throw std::logic_error(fmt::format("no {} to replace", from));
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

}  // namespace scree::test
