// Runs tries.txt. Each line there has steps, which build up from the floor of a tank, and then what is
// expected.
#include <algorithm>
#include <functional>
#include <sstream>

#include "disk.hpp"
#include "testing.hpp"
#include "world.hpp"

namespace scree::test {
namespace {

constexpr Size tank{48, 80};
constexpr int middle = tank.width / 2;

struct Phrase {
    std::string verb;
    std::string object;
};

std::vector<Phrase> phrases_of(const std::string& text, char separator) {
    std::vector<Phrase> phrases;
    std::istringstream all(text);
    for (std::string part; std::getline(all, part, separator);) {
        std::istringstream words(part);
        Phrase& phrase = phrases.emplace_back();
        std::getline(words >> phrase.verb >> std::ws, phrase.object);
        phrase.object.erase(phrase.object.find_last_not_of(' ') + 1);
    }
    return phrases;
}

class Trial {
public:
    void take_step(const Phrase& step) {
        const std::string& what = step.object;
        const Box all{{0, 0}, {tank.width, tank.height}};
        const auto paint = [&](const Shape& shape, const Ink& ink) { world_.apply(Paint{shape, ink}); };
        const auto layer = [&](int rows) {
            level_ -= rows;
            return Box{{0, level_}, {tank.width, level_ + rows - 1}};
        };
        const auto mix = [&] {
            const Box both = layer(8);
            const std::size_t cut = what.find(" and ");
            paint(both, {.material = what.substr(0, cut)});
            paint(both, {.material = what.substr(cut + 5), .coverage = 0.5});
        };
        const auto spawn = [&] {
            for (const int x : {middle - 12, middle, middle + 12})
                world_.apply(Spawn{what, {x + shift_, level_ - 2}});
            shift_ += 5;
        };
        const std::map<std::string, std::function<void()>> steps{
            {"lay", [&] { paint(layer(5), {.material = what}); }},
            {"pond", [&] { paint(layer(24), {.material = what}); }},
            {"sprinkle", [&] { paint(layer(1), {.material = what, .coverage = 0.25}); }},
            {"mix", mix},
            {"dab",
             [&] {
                 paint(Disc{{middle, level_ - 1}, 1}, {.material = what});
             }},
            {"sink",
             [&] {
                 paint(Box{{8, level_ + 4}, {40, level_ + 5}}, {.material = what, .coverage = 0.3});
             }},
            {"post",
             [&] {
                 paint(Line{{middle, level_ - 2}, {middle, tank.height}}, {.material = what});
             }},
            {"drop",
             [&] {
                 paint(Disc{{middle, level_ - 30}, 4}, {.material = what});
             }},
            {"strike",
             [&] {
                 paint(Disc{{middle, level_ - 20}, 1}, {.material = what});
             }},
            {"sky",
             [&] {
                 paint(Box{{4, level_ - 36}, {43, level_ - 30}}, {.material = what});
             }},
            {"light",
             [&] {
                 paint(Box{{0, level_ - 4}, {tank.width, level_ - 1}}, {.material = "fire", .over = "empty"});
             }},
            {"heat", [&] { paint(all, {.temperature = std::stod(what)}); }},
            {"spark", [&] { paint(all, {.spark = true}); }},
            {"crush",
             [&] {
                 world_.schedule({{world_.tick() + ++crushes_, Paint{all, {.crush = true}}}});
             }},
            {"blast",
             [&] {
                 paint(Disc{{middle, level_ - 3}, 2}, {.material = "primed charge"});
             }},
            {"wait", [&] { run_ticks(world_, std::stoi(what)); }},
            {"spawn", spawn}};
        steps.at(step.verb)();
    }

    // Returns what did not come about. What must last is judged at the end, and the rest at any time.
    std::string unmet(std::vector<Phrase> expected) {
        constexpr int patience = 1500;  // ticks
        const auto must_last = [](const Phrase& each) {
            return each.verb == "spares" || each.verb == "keeps" || each.verb == "leaves";
        };
        counts_ = world_.counts();
        actors_ = world_.actors();
        for (int tick = 0; tick < patience && !expected.empty(); ++tick) {
            world_.step();
            const bool is_the_end = tick == patience - 1;
            if (tick < 120 || tick % 5 == 4)
                std::erase_if(expected, [&](const Phrase& each) {
                    return (is_the_end || !must_last(each)) && holds(each);
                });
        }
        std::string text;
        for (const Phrase& each : expected) text += each.verb + " " + each.object + "; ";
        for (const auto& [name, count] : expected.empty() ? Counts() : world_.counts())
            text += name + " " + std::to_string(count) + ", ";
        return text;
    }

private:
    bool holds(const Phrase& outcome) {
        const std::string& what = outcome.object;
        const auto now = [&] { return world_.counts()[what]; };
        const auto top = [&] { return std::ranges::min(tops_of(world_, what)); };
        const auto number = [&](const std::vector<ActorInfo>& actors) {
            return std::ranges::count(actors, what, &ActorInfo::kind);
        };
        const auto bounces = [&] {
            lowest_ = std::max(lowest_, top());
            return lowest_ > level_ - 12 && lowest_ < tank.height && top() < lowest_ - 3;
        };
        const auto crusts = [&] {
            return std::ranges::count_if(tops_of(world_, what), [&](int y) { return y < level_ + 8; }) >
                   tank.width / 2;
        };
        const auto is_tinted = [&](Point at) {
            const Cells cells = world_.world().grid.cells();
            return cells.get(cells.at(at)).colour != 0;
        };
        const auto is_hurt = [&](const ActorInfo& each) { return each.kind == what && each.health < 0.9; };
        const std::map<std::string, std::function<bool()>> outcomes{
            {"makes", [&] { return now() >= counts_[what] + 3; }},
            {"swells", [&] { return now() > 7 * tank.width; }},
            {"eats", [&] { return now() * 10 < counts_[what] * 9; }},
            {"spares", [&] { return now() * 100 >= counts_[what] * 95; }},
            {"lifts",
             [&] {
                 return now() > 0 && top() < level_ - 3 &&
                        (counts_[what] == 0 || counts_[what] > 100 || bounces());
             }},
            {"heaps",
             [&] {
                 return std::ranges::count_if(cells_of(world_, what),
                                              [&](Point at) { return at.y < level_ + 1; }) > 30;
             }},
            {"leaves", [&] { return top() >= level_; }},
            {"bounces", bounces},
            {"crusts", crusts},
            {"tints", [&] { return std::ranges::count_if(cells_of(world_, what), is_tinted) > 20; }},
            {"hatches", [&] { return number(world_.actors()) > number(actors_); }},
            {"keeps", [&] { return number(world_.actors()) >= number(actors_); }},
            {"kills", [&] { return number(world_.actors()) < number(actors_); }},
            {"hurts", [&] { return std::ranges::any_of(world_.actors(), is_hurt); }}};
        return outcomes.at(outcome.verb)();
    }

    Sandbox world_ = blank(tank, 1);
    int level_ = tank.height;
    int shift_ = 0;
    unsigned crushes_ = 0;
    int lowest_ = 0;
    Counts counts_;
    std::vector<ActorInfo> actors_;
};

}  // namespace

TEST_CASE("over 200 things that a player would try turn out as expected", "[long]") {
    std::istringstream lines(read_file(source_file("tests/sim/catalogue/tries.txt")));
    int tried = 0;
    for (std::string line; std::getline(lines, line);) {
        const std::size_t arrow = line.find("=>");
        if (arrow == std::string::npos) continue;
        CAPTURE(line);
        Trial trial;
        for (const Phrase& step : phrases_of(line.substr(0, arrow), ';')) trial.take_step(step);
        const std::string unmet = trial.unmet(phrases_of(line.substr(arrow + 2), ','));
        CAPTURE(unmet);
        CHECK(unmet.empty());
        ++tried;
    }
    CHECK(tried > 200);
}

}  // namespace scree::test
