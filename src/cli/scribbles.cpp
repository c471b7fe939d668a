#include "scribbles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "dice.hpp"

namespace scree {
namespace {

constexpr Size scribble_size{640, 360};
constexpr Box everywhere{{0, 0}, {scribble_size.width - 1, scribble_size.height - 1}};

class Scribbler {
public:
    explicit Scribbler(std::uint64_t seed) : seed_(seed), dice_(seed, 0, Purpose::Paint) {}

    template <class List>
    const auto& any_of(const List& list) {
        return list[static_cast<std::size_t>(dice_.turn(rolls_++).roll({}) % list.size())];
    }
    double any_coverage() { return any_of(std::array{0.02, 0.1, 0.3, 0.5, 0.7}); }

    void begin() { made_.push_back({{}, {}, seed_}); }
    void add(const std::string& words, const Command& command) {
        Scribble& last = made_.back();
        last.name += (last.name.empty() ? "" : ", ") + words;
        last.commands.push_back(command);
    }
    void paint(const Material& material, double coverage, bool loose) {
        Ink ink{.material = material.name, .coverage = coverage};
        if (loose && material.state == State::Solid) ink.body = true;
        add(fmt::format("{:.0f}% {}{}", 100 * coverage, ink.body ? "loose " : "", material.name),
            Paint{everywhere, ink});
    }
    // Most things are slow only once something has set them off.
    void provoke() {
        switch (any_of(std::array{0, 1, 2})) {
            case 0: return add("lit", Paint{everywhere, {.material = "fire", .coverage = 0.002}});
            case 1: return add("powered", Paint{everywhere, {.material = "battery", .coverage = 0.002}});
            default: return add("hot", Paint{everywhere, {.temperature = 900}});
        }
    }
    void lay_ground() {
        const std::string ground = any_of(std::array{"", "", "water", "sand"});
        if (ground.empty()) return;
        add("half " + ground, Paint{Box{{0, scribble_size.height / 2}, everywhere.to}, {.material = ground}});
    }

    std::vector<Scribble> shuffled() {
        for (std::size_t left = made_.size(); left > 1; --left)
            std::swap(made_[left - 1], made_[static_cast<std::size_t>(dice_.turn(rolls_++).roll({}) % left)]);
        return std::move(made_);
    }

private:
    std::uint64_t seed_;
    Dice dice_;
    std::uint64_t rolls_ = 0;
    std::vector<Scribble> made_;
};

void scribble_alone(Scribbler& hand, const Material& material) {
    for (const bool loose : {false, true}) {
        if (loose && material.state != State::Solid) continue;
        for (const bool provoked : {false, true}) {
            for (const double coverage : {1.0, hand.any_coverage()}) {
                hand.begin();
                if (coverage < 1 && provoked) hand.lay_ground();
                hand.paint(material, coverage, loose);
                if (provoked) hand.provoke();
            }
        }
    }
}

void scribble_pairs(Scribbler& hand, const Catalogue& materials) {
    std::map<Behaviour, std::vector<const Material*>> by_behaviour;
    for (const Material& material : materials) by_behaviour[material.behaviour].push_back(&material);
    for (auto first = by_behaviour.begin(); first != by_behaviour.end(); ++first) {
        for (auto second = std::next(first); second != by_behaviour.end(); ++second) {
            for (const bool loose : {false, true}) {
                hand.begin();
                hand.lay_ground();
                for (const auto& kind : {first, second}) {
                    const Material& material = *hand.any_of(kind->second);
                    hand.paint(material, hand.any_coverage(), loose);
                }
                if (hand.any_of(std::array{false, true})) hand.provoke();
            }
        }
    }
}

// Each coat covers a share of those before it, which leaves every material as common as the rest.
void scribble_soup(Scribbler& hand, const Catalogue& materials, double fullness) {
    hand.begin();
    for (double coats = 0; const Material& material : materials)
        hand.add({}, Paint{everywhere, {.material = material.name, .coverage = 1 / ++coats}});
    hand.add(fmt::format("{:.0f}% soup", 100 * fullness),
             Paint{everywhere, {.material = "empty", .coverage = 1 - fullness}});
}

}  // namespace

Sandbox Scribble::world(const Catalogue& materials) const {
    Sandbox sandbox(scribble_size, materials, seed);
    for (const Command& command : commands) sandbox.apply(command);
    sandbox.about().title = name;
    return sandbox;
}

std::vector<Scribble> scribbles_for(const Catalogue& materials, std::uint64_t seed) {
    Scribbler hand(seed);
    for (const Material& material : materials) {
        scribble_alone(hand, material);
        if (material.state != State::Solid) continue;
        hand.begin();
        hand.paint(material, hand.any_coverage(), false);
        hand.add("collapsing", SettingsChange{.collapse = true});
    }
    scribble_pairs(hand, materials);
    for (const double fullness : {0.3, 0.6, 1.0}) scribble_soup(hand, materials, fullness);
    return hand.shuffled();
}

}  // namespace scree
