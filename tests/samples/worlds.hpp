#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "scree/files.hpp"

namespace scree::test {

// '#' stone, 'W' wall, 's' sand, 'w' water, 'o' oil, '^' helium, '*' smoke, '.' empty.
using Rows = std::vector<std::string>;
using Counts = std::map<std::string, std::int64_t>;

Sandbox world_from(const Rows& rows, std::uint64_t seed = 0);
Rows rows_of(const Sandbox& sandbox);
Sandbox blank(Size size, std::uint64_t seed = 0);
// Makes a world whose liquids have no flow, and only level.
Sandbox levelling(Size size, std::uint64_t seed = 0);
Sandbox scene(std::string_view json);

// Counts wet sand as the sand and the water that it is made of.
Counts dry_counts(const Sandbox& sandbox);

void run_ticks(Sandbox& sandbox, int ticks);
// Returns whether the whole world fell asleep within that many ticks.
bool settle(Sandbox& sandbox, int most_ticks);
void box(Sandbox& sandbox, Point from, Point to, const std::string& material, double coverage = 1);
std::vector<Point> cells_of(const Sandbox& sandbox, std::string_view material);
double mean_x(const std::vector<Point>& cells);
// The material's highest row in each column, or the world's height.
std::vector<int> tops_of(const Sandbox& sandbox, std::string_view material);
// In degrees, rising to the right: the best line through the tops of those columns.
double slope_of(const std::vector<int>& tops, int first, int last);

// Seeded, and the same with every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed) : engine_(seed) {}
    int between(int least, int most);
    Command command(Size size);
    // Of any kind that a tool makes, for this world.
    Command edit(const Sandbox& sandbox);
    // A dab of anything in the catalogue, hot or cold, or a blast or a spark.
    Command lively_command(const Sandbox& sandbox);
    // One that makes, fixes, fastens or pulls a body.
    Command body_command(Size size);
    Gravity gravity();

private:
    std::mt19937_64 engine_;
};

// An odd size, a mess of inert materials, and with `timed`, commands still to come.
Sandbox random_world(std::uint64_t seed, bool timed, const Catalogue& materials = builtin_materials());

// A small mess of anything in the catalogue, hot and cold, with commands still to come.
Sandbox random_soup(std::uint64_t seed);

// Either of those, with bodies and joints thrown in.
Sandbox random_yard(std::uint64_t seed);

// A tangle of wires, pipes, portals, belts and linkages, with attraction for an odd seed. With `conserves`,
// none of it makes or uses up a cell.
Sandbox random_workshop(std::uint64_t seed, bool conserves);
// A world many tiles wide and tall, and mostly asleep: long bodies at every slant, pools and ledges, and
// puffs of air that touch only one end of a body, or none.
Sandbox random_expanse(std::uint64_t seed);

// Removed with all that it holds. Its name has a space and several alphabets.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;
    [[nodiscard]] std::vector<std::string> names() const;

private:
    std::filesystem::path path_;
};

Picture plain_picture(Size size, Colour colour);
std::filesystem::path source_file(std::string_view relative);
std::string replaced(std::string text, std::string_view from, std::string_view to);

}  // namespace scree::test
