#include "discoveries.hpp"

#include <algorithm>
#include <set>

#include "services/palette.hpp"
#include "text.hpp"

namespace scree {

bool can_be_discovered(const Change& change, const Material& material) {
    // Flames and smoke die away all the time, and that is no news.
    if (change.number == change::Aged && material.state == State::Gas) return false;
    return !change.products.empty() &&
           (change.number != change::Aged || material.lifetime > 0 || material.behaviour == Behaviour::Plant);
}

void Discoveries::follow(const World& world, std::vector<std::string>& log) {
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
            news_ = "Discovered: " + log.emplace_back(sentence);
            shown_for_ = {};
        }
    }
}

void Discoveries::advance(std::chrono::nanoseconds elapsed) {
    constexpr std::chrono::seconds time_to_read{5};
    if (!news_.empty() && (shown_for_ += elapsed) > time_to_read) news_.clear();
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
