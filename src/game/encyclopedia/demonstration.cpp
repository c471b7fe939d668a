#include "demonstration.hpp"

#include <algorithm>

#include "world.hpp"

namespace scree {
namespace {

constexpr Box whole{{0, 0}, {Demonstration::size.width - 1, Demonstration::size.height - 1}};
constexpr int floor_row = Demonstration::size.height - 3;

// A change that takes minutes is sped up, so that it fits in a showing.
Material hurried(Material material, unsigned number) {
    constexpr double least_chance = 0.02;
    constexpr double longest = 90;  // ticks
    if (number < material.reactions.size()) {
        material.reactions = {material.reactions[number]};
        material.reactions.front().chance = std::max(material.reactions.front().chance, least_chance);
        material.lifetime = 0;
    }
    if (number == change::Aged) material.lifetime = std::min(material.lifetime, longest);
    if (number == change::Burnt) {
        material.burns->ticks = std::min(material.burns->ticks, longest);
        material.burns->spread = std::max(material.burns->spread, 0.1);
    }
    if (number == change::Grown) material.pace = 0.5;
    return material;
}

// The first member of a tag stands for it, since the catalogue has its plainest materials first.
std::string partner_for(const Reaction& reaction, Entry owner, const MaterialIndex& index) {
    if (!index.means_a_tag(reaction.with, owner)) return reaction.with;
    const EntrySet members = index.called(reaction.with, owner);
    if (members[0]) return "empty";
    Entry entry = 1;
    while (entry < index.size() && (!members[entry] || entry == owner)) ++entry;
    return entry < index.size() ? index[entry].name : "empty";
}

}  // namespace

bool has_work_to_show(const Material& material) {
    using enum Behaviour;
    constexpr std::array working{Attract, Repel, Magnet, Tornado, Stain, Glue, Drain};
    return material.bounce > 0.5 || std::ranges::count(working, material.behaviour) > 0;
}

const Change& Demonstration::next_of(std::span<const Change> changes) {
    if (std::exchange(first_of_page_, changes.front()) != changes.front()) showings_before_page_ = showings_;
    return changes[(showings_ - showings_before_page_) % changes.size()];
}

void Demonstration::show(const Change& change, const Catalogue& materials) {
    frames_unseen_ = 0;
    if (sandbox_ && species_.empty() && change == change_) return;
    change_ = change;
    species_.clear();
    materials_ = materials;
    const auto material = std::ranges::find(materials_, change.material, &Material::name);
    *material = hurried(*material, change.number);
    restart();
}

void Demonstration::show_species(const std::string& name, const Catalogue& materials) {
    frames_unseen_ = 0;
    if (std::exchange(species_, name) == name) return;
    materials_ = materials;
    restart();
}

void Demonstration::restart() {
    sandbox_.emplace(size, materials_, showings_);
    sandbox_->apply(SettingsChange{.debris = false, .sky = Sky::Dusk});
    upkeep_.clear();
    const MaterialIndex& index = sandbox_->world().index();
    sandbox_->apply(Paint{Box{{0, floor_row}, whole.to}, {.material = index[index.edge()].name}});
    species_.empty() ? stage_change() : stage_species();
}

// Lays a material on the floor. What is loose gets a basin.
void Demonstration::heap(const std::string& material, Ink ink) {
    const MaterialIndex& index = sandbox_->world().index();
    const State state = index[index.substance_of(material).id].state;
    ink.material = material;
    if (state == State::Liquid) {
        for (const int x : {19, 61})
            sandbox_->apply(
                Paint{Box{{x, floor_row - 14}, {x + 1, floor_row}}, {.material = index[index.edge()].name}});
    }
    sandbox_->apply(Paint{Box{{21, state == State::Gas ? 6 : floor_row - 9}, {60, floor_row - 1}}, ink});
}

// Puts a material on what has been heaped: a solid in it, and anything else from above.
void Demonstration::drop(const std::string& material, Ink ink) {
    const MaterialIndex& index = sandbox_->world().index();
    const State state = index[index.substance_of(material).id].state;
    ink.material = material;
    if (state == State::Solid)
        return sandbox_->apply(Paint{Box{{35, floor_row - 17}, {46, floor_row - 5}}, ink});
    if (state != State::Gas) return sandbox_->apply(Paint{Disc{{41, 17}, 7}, ink});
    ink.over = "empty";
    ink.coverage = 0.1;
    upkeep_.push_back({Box{{26, floor_row - 13}, {55, floor_row - 8}}, ink});
}

void Demonstration::stage_reaction(const Material& material, const Reaction& reaction) {
    const MaterialIndex& index = sandbox_->world().index();
    const std::string partner =
        reaction.with.empty() ? "empty" : partner_for(reaction, index.id_of(material.name), index);
    Ink own;
    if (!reaction.of.empty()) own.of = reaction.of;
    const Material& other = index[index.substance_of(partner).id];
    const auto firmness = [](const Material& each) {
        return each.state == State::Gas      ? 0
               : each.state == State::Liquid ? 3
               : each.state == State::Solid  ? 1
                                             : 2;
    };
    const bool lies_below =
        reaction.side == Side::Above || other.state == State::Empty ||
        (reaction.side != Side::Below && (firmness(material) > firmness(other) || other.state == State::Gas));
    heap(lies_below ? material.name : partner, lies_below ? own : Ink{});
    if (other.state != State::Empty) drop(lies_below ? partner : material.name, lies_below ? Ink{} : own);
    if (reaction.above > room_temperature || reaction.below < room_temperature) {
        const double celsius = reaction.above > room_temperature
                                   ? std::min(reaction.above + 15, reaction.below)
                                   : reaction.below - 5;
        upkeep_.push_back({whole,
                           {.over = material.name,
                            .coverage = 0.2,
                            .temperature = std::max(celsius, limits::temperature.least)}});
    }
    if (reaction.charged) upkeep_.push_back({whole, {.spark = true}});
    if (reaction.pressure_above > 0)
        upkeep_.push_back({whole, {.pressure = reaction.pressure_above + 5, .reset = Reset::Air}});
}

// Sets the material among heaps of sand and iron filings, and under a drizzle of both.
void Demonstration::stage_work(const Material& material) {
    for (int x = 16; const char* const grains : {"sand", "iron filings"}) {
        if (!sandbox_->world().index().has(grains)) continue;
        sandbox_->apply(Paint{Box{{x - 7, floor_row - 7}, {x + 7, floor_row - 1}}, {.material = grains}});
        upkeep_.push_back({Box{{28, 0}, {54, 0}}, {.material = grains, .coverage = 0.05}});
        x += 50;
    }
    sandbox_->apply(Paint{Disc{{41, floor_row - 20}, material.state == State::Liquid ? 9 : 4},
                          {.material = material.name}});
}

void Demonstration::stage_change() {
    const Material material = sandbox_->world().index().named(change_.material);
    const auto push_past = [&](double celsius) {
        upkeep_.push_back(
            {whole,
             {.over = material.name,
              .coverage = 0.06,
              .temperature = std::clamp(celsius, limits::temperature.least, limits::temperature.most)}});
    };
    if (change_.number == change::AtWork) return stage_work(material);
    if (change_.number < change::Heated) {
        // The hurried material has only that reaction, unless it involves a namesake.
        return material.reactions.empty() ? heap(material.name)
                                          : stage_reaction(material, material.reactions.front());
    }
    if (change_.number == change::Grown && sandbox_->world().index().has("wet soil")) {
        heap("wet soil");
        return drop(material.name, {.coverage = 0.06});
    }
    const bool is_explosive = change_.number == change::Burnt && material.burns && material.burns->blast > 0;
    if (is_explosive) {
        sandbox_->apply(Paint{Disc{{41, floor_row - 3}, describe(material.behaviour).comes_singly ? 0 : 2},
                              {.material = material.name}});
    } else {
        heap(material.name);
    }
    if (change_.number == change::Heated && material.heated) push_past(material.heated->at + 25);
    if (change_.number == change::Cooled && material.cooled) push_past(material.cooled->at - 25);
    if (change_.number == change::Crushed)
        upkeep_.push_back({whole, {.over = material.name, .coverage = 0.05, .crush = true}});
    if (change_.number == change::Burnt && sandbox_->world().index().has("fire"))
        upkeep_.push_back({Box{{36, floor_row - 12}, {46, floor_row - 1}},
                           {.material = "fire", .over = "open", .coverage = 0.2}});
}

void Demonstration::stage_species() {
    const Species& species = all_species()[species_id_of(species_)];
    const bool swims = species.gait == Gait::Swim;
    const auto lay = [&](int top, int bottom, const char* material) {
        if (sandbox_->world().index().has(material))
            sandbox_->apply(Paint{Box{{0, top}, {size.width - 1, bottom}}, {.material = material}});
    };
    lay(floor_row - 2, size.height - 1, swims ? "sand" : "soil");
    swims ? lay(10, floor_row - 3, "water") : lay(floor_row - 5, floor_row - 3, "clover");
    for (const int x : {20, 42, 62}) sandbox_->apply(Spawn{species_, {x, floor_row - 12}});
}

void Demonstration::step() {
    constexpr std::uint64_t ticks_to_look = 30;
    if (sandbox_->tick() >= ticks_to_look && sandbox_->tick() % 4 == 0) {
        for (const Paint& paint : upkeep_) sandbox_->apply(paint);
    }
    sandbox_->step();
    if (sandbox_->tick() < ticks_a_showing * (species_.empty() ? 1 : 8)) return;
    ++showings_;
    restart();
}

void Demonstration::advance(std::chrono::nanoseconds elapsed) {
    if (!is_running()) return;
    ++frames_unseen_;
    for (int ticks = clock_.advance(elapsed); ticks > 0; --ticks) step();
}

}  // namespace scree
