#include "held_keys.hpp"

#include "circuits/partners.hpp"
#include "grid/scans.hpp"

namespace scree {
namespace {

// Returns no bit for a key that a world cannot hear.
std::uint64_t bit_of_key(Key key) {
    constexpr std::array<std::pair<Key, std::string_view>, 6> named{{{key::left, "left"},
                                                                     {key::right, "right"},
                                                                     {key::up, "up"},
                                                                     {key::down, "down"},
                                                                     {' ', "space"},
                                                                     {key::enter, "enter"}}};
    const auto found = std::ranges::find(named, key, &std::pair<Key, std::string_view>::first);
    if (found != named.end()) return std::uint64_t{1} << key_number(found->second);
    const bool is_plain = (key >= 'a' && key <= 'z') || (key >= '0' && key <= '9');
    return is_plain ? std::uint64_t{1} << key_number(std::string(1, static_cast<char>(key))) : 0;
}

std::uint64_t keys_heard(const World& world) {
    std::uint64_t keys = world.script.shown().keys;
    for (const Joint& joint : world.body_set.joints)
        keys |= (std::uint64_t{1} << joint.key | std::uint64_t{1} << joint.reverse_key) >> 1U;
    IdSet parts;
    for (std::size_t id = 0; id < world.materials().size(); ++id) {
        if (world.materials()[static_cast<MaterialId>(id)].behaviour == Behaviour::Key)
            parts.insert(static_cast<MaterialId>(id));
    }
    TileSet tiles(world.size());
    if (world.present.meets(parts)) tiles.fill();
    tiles.for_each([&](Tile tile) {
        cells_among(world, tile, parts).for_each([&](Point at) {
            keys |= std::uint64_t{1} << static_cast<int>(dial_at(world, at));
        });
    });
    // Whoever steers with two arrows will try the others, which must not turn gravity.
    const std::uint64_t steering =
        bit_of_key(key::left) | bit_of_key(key::right) | bit_of_key(key::up) | bit_of_key(key::down);
    return (keys & steering) != 0 ? keys | steering : keys;
}

}  // namespace

void HeldKeys::send(std::uint64_t keys, LiveWorld& world) {
    // Letting go while the past is being looked at must not replace the future.
    if (std::exchange(down_, keys) == keys || (world.paused && world.history().is_rewound())) return;
    HeldInput input = world.cells().input;
    input.keys = keys;
    world.adjust("Press keys", input.command());
}

bool HeldKeys::press(Key key, LiveWorld& world) {
    const std::uint64_t bit = bit_of_key(key);
    if ((down_ & bit) == 0 && (bit == 0 || world.paused || (keys_heard(world.cells()) & bit) == 0))
        return false;
    send(down_ | bit, world);
    return true;
}

bool HeldKeys::release(Key key, LiveWorld& world) {
    const bool was_down = (down_ & bit_of_key(key)) != 0;
    send(down_ & ~bit_of_key(key), world);
    return was_down;
}

void HeldKeys::release_all(LiveWorld& world) {
    send(0, world);
}

}  // namespace scree
