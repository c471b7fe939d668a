#include "discoveries.hpp"

#include <algorithm>
#include <set>

#include "services/palette.hpp"
#include "text.hpp"

namespace scree {
namespace {

// Dampness that passes from one grain to the next, for one, makes nothing that was not there.
bool is_new_product(const std::string& product, const Change& change) {
    return product != "empty" && product != change.material && product != change.partner;
}

}  // namespace

bool can_be_discovered(const Change& change, const Material& material) {
    // Flames and smoke die away all the time, and that is no news.
    if (change.number == change::Aged && material.state == State::Gas) return false;
    return std::ranges::any_of(change.products,
                               [&](const std::string& each) { return is_new_product(each, change); }) &&
           (change.number != change::Aged || material.lifetime > 0 || material.behaviour == Behaviour::Plant);
}

std::vector<Change> Discoveries::follow(const World& world, std::vector<std::string>& log) {
    std::vector<Change> seen_first;
    const std::vector<std::uint64_t>& sighted = world.sightings.changes();
    if (const auto& index = world.materials().shared_index(); std::exchange(index_, index) != index)
        noted_.assign(sighted.size(), 0);
    for (std::size_t entry = 1; entry < sighted.size(); ++entry) {
        const std::uint64_t fresh = sighted[entry] & ~noted_[entry];
        if (fresh == 0) continue;
        noted_[entry] |= fresh;
        const Material& material = (*index_)[static_cast<Entry>(entry)];
        for (const Change& change : changes_of(material, index_->catalogue())) {
            if (change.number >= 64 || (fresh >> change.number & 1U) == 0 ||
                !can_be_discovered(change, material))
                continue;
            const std::string sentence = sentence_for(change);
            if (std::ranges::count(log, sentence) > 0) continue;
            log.push_back(sentence);
            seen_first.push_back(change);
        }
    }
    return seen_first;
}

void Discoveries::announce(const std::vector<Change>& changes, std::vector<std::string>& made) {
    // After a blast, a longer queue would still be telling of it when the player has moved on.
    constexpr std::size_t most_waiting = 3;
    for (const Change& change : changes) {
        for (const std::string& product : change.products) {
            if (news_.size() == most_waiting) return;
            if (!is_new_product(product, change) || std::ranges::count(made, product) > 0) continue;
            made.push_back(product);
            news_.push_back(product);
        }
    }
}

void Discoveries::advance(std::chrono::nanoseconds elapsed) {
    constexpr std::chrono::seconds time_to_read{4};
    if (news_.empty() || (shown_for_ += elapsed) <= time_to_read) return;
    news_.pop_front();
    shown_for_ = {};
}

DiscoveryProgress::DiscoveryProgress(const Catalogue& materials, const std::vector<std::string>& log) {
    const std::set<std::string_view> logged(log.begin(), log.end());
    constexpr std::size_t most_hints = 6;
    std::set<std::string, std::less<>> known(Palette::basics.begin(), Palette::basics.end());
    std::set<std::string> counted;
    std::vector<Change> unseen;
    for (const Material& material : materials) {
        for (Change& change : changes_of(material, materials)) {
            if (!can_be_discovered(change, material) || !counted.insert(sentence_for(change)).second)
                continue;
            if (!logged.contains(sentence_for(change))) {
                unseen.push_back(std::move(change));
                continue;
            }
            seen.emplace(sentence_for(change), change);
            known.insert(change.material);
            known.insert(change.products.begin(), change.products.end());
        }
    }
    total = counted.size();
    // The first hints make something new from what the player has made, and the next from the basics.
    const auto remoteness = [&](const Change& change) {
        return std::tuple{!known.contains(change.material), known.contains(change.products.back()),
                          Palette::is_basic(change.material)};
    };
    std::ranges::stable_sort(unseen, {}, remoteness);
    for (Change& change : unseen) {
        if (hints.size() < most_hints && std::ranges::count(hints, change.material, &Change::material) == 0)
            hints.push_back(std::move(change));
    }
}

}  // namespace scree
