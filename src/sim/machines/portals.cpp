// A portal trades a cell with the room beside a portal of its channel, so nothing is ever in between.
#include <map>

#include "circuits/machines.hpp"

namespace scree {
namespace {

struct PortalChannel {
    std::vector<Point> loads;
    std::vector<Point> exits;
};

void send_actor(const CircuitContext& circuit, Actor& actor, std::span<const Point> exits) {
    const int height = actor.kind().sprite.size.height;
    for (const Point exit : exits) {
        const Point down = circuit.world.stance_at(exit).down;
        for (const Point feet : {exit, exit + down * (height - 1)}) {
            int room = 0;
            while (room < height && circuit.is_open(feet - down * room)) ++room;
            if (room < height) continue;
            actor.place = Actor::middle_of(feet);
            return;
        }
    }
}

// The body's cells trade places with the open cells at their goal.
void shift_body(World& world, Body& body, Point move) {
    for (Member& each : body.members) {
        world.body_cells.erase(each.at);
        world.trade(each.at, each.at + move);
        each.at = each.at + move;
        world.body_cells.insert(each.at);
    }
    for (Pose* const pose : {&body.pose, &body.drawn}) pose->origin = pose->origin + Vec::of(move);
    body.contacts.clear();
    body.immersion.reset();
    body.still = 0;
    body.remeasure();
}

// Returns the channel of an entrance that the body touches, or all but touches.
std::optional<int> entrance_of(const CircuitContext& circuit, const Body& body) {
    for (const Member& each : body.members) {
        for (const Point step : straight_steps) {
            const Point at = each.at + (circuit.is_open(each.at + step) ? step * 2 : step);
            if (circuit.has(at) && circuit.behaviour(at) == Behaviour::PortalIn &&
                !circuit.world.body_cells.contains(at))
                return static_cast<int>(circuit.dial(at));
        }
    }
    return std::nullopt;
}

// The body comes out where all of it has room, which is tried below the exits first.
void send_body(const CircuitContext& circuit, Body& body, std::span<const Point> exits) {
    Rect mouth = Rect::of(exits.front());
    for (const Point exit : exits) mouth = mouth.joined(Rect::of(exit));
    const Frame frame = circuit.world.frame_at(mouth.middle());
    const Point apart{(mouth.width() + body.bounds.width()) / 2 + 1,
                      (mouth.height() + body.bounds.height()) / 2 + 1};
    for (const Point way : {frame.down, frame.across, Point{} - frame.across, Point{} - frame.down}) {
        const Point move = mouth.middle() + Point{way.x * apart.x, way.y * apart.y} - body.bounds.middle();
        if (!std::ranges::all_of(body.members, [&](const Member& each) {
                return circuit.is_open(each.at + move) && !circuit.world.body_cells.contains(each.at + move);
            }))
            continue;
        return shift_body(circuit.world, body, move);
    }
}

// A body that is fastened to something stays.
void send_bodies(const CircuitContext& circuit, std::map<int, PortalChannel>& channels, Rect entrances) {
    BodySet& body_set = circuit.world.body_set;
    for (int index = 0; index < body_set.count(); ++index) {
        if (body_set[index].bounds.clipped(entrances.grown(2)).empty() ||
            std::ranges::any_of(body_set.joints, [&](const Joint& joint) { return joint.holds(index); }))
            continue;
        if (const auto channel = entrance_of(circuit, body_set[index]);
            channel && !channels[*channel].exits.empty())
            send_body(circuit, body_set[index], channels[*channel].exits);
    }
}

}  // namespace

void run_portals(const CircuitContext& circuit, std::span<const Point> places) {
    World& world = circuit.world;
    std::map<int, PortalChannel> channels;
    std::optional<Rect> entrances;
    for (const Point at : places) {
        const bool is_entrance = circuit.behaviour(at) == Behaviour::PortalIn;
        if (is_entrance) entrances = entrances.value_or(Rect::of(at)).joined(Rect::of(at));
        for (const Point step : straight_steps) {
            if (!(is_entrance ? circuit.is_loose(at + step) : circuit.is_open(at + step))) continue;
            PortalChannel& channel = channels[static_cast<int>(circuit.dial(at))];
            (is_entrance ? channel.loads : channel.exits).push_back(at + step);
        }
    }
    const Dice dice = world.dice(Purpose::Machine).turn(6);
    for (auto& [number, channel] : channels) {
        // Exits are taken in a random order, but those on top last, since what leaves there would heap up.
        std::ranges::sort(channel.exits, {}, [&](Point at) {
            return std::pair{!circuit.is_open(at + world.frame_at(at).down), dice.roll(at)};
        });
        auto exit = channel.exits.begin();
        for (const Point load : channel.loads) {
            if (!circuit.is_loose(load)) continue;
            exit = std::find_if(exit, channel.exits.end(), [&](Point at) {
                return circuit.is_open(load) ? circuit.id(at) == empty_id : circuit.is_open(at);
            });
            if (exit == channel.exits.end()) break;
            world.trade(load, *exit++);
        }
    }
    if (entrances) send_bodies(circuit, channels, *entrances);
    for (Actor& actor : world.actors) {
        if (channels.empty()) break;
        const Frame frame = world.stance_at(actor.feet());
        for (const Point at :
             {actor.feet() + frame.down, actor.centre(frame) + frame.across * actor.facing}) {
            if (!circuit.has(at) || circuit.behaviour(at) != Behaviour::PortalIn) continue;
            send_actor(circuit, actor, channels[static_cast<int>(circuit.dial(at))].exits);
            break;
        }
    }
}

}  // namespace scree
