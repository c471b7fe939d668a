#include "scree/sandbox.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <iterator>

#include "air/air_access.hpp"
#include "commands.hpp"
#include "engine.hpp"
#include "hash.hpp"
#include "limits.hpp"
#include "scree/error.hpp"
#include "scripts/scripts.hpp"
#include "shapes.hpp"
#include "snapshot.hpp"

namespace scree {
namespace {

std::uint64_t checked_counter(std::uint64_t value, std::string_view what) {
    if (value > limits::counter) throw Error(fmt::format("a {} is at most {}", what, limits::counter));
    return value;
}

void check_inside(Point at, Size world) {
    if (!world.contains(at)) {
        throw Error(fmt::format("{},{} is outside the {}x{} world", at.x, at.y, world.width, world.height));
    }
}

void check_sequence(std::span<const TimedCommand> commands, const MaterialIndex& materials, Size size) {
    std::uint64_t when = 0;
    std::int64_t cells = 0;
    std::shared_ptr<const MaterialIndex> redefined;
    for (const TimedCommand& timed : commands) {
        if (std::exchange(when, timed.tick) != timed.tick) cells = 0;
        const MaterialIndex& known = redefined ? *redefined : materials;
        cells += check(timed.command, known, size);
        size = size_after(timed.command, size);
        if (auto after = materials_after(timed.command, known)) redefined = std::move(after);
        if (cells > limits::cells_drawn_per_tick) {
            throw Error(fmt::format("too much drawing at tick {}: the limit is {} cells a tick", when,
                                    limits::cells_drawn_per_tick));
        }
    }
}

}  // namespace

struct Sandbox::Parts {
    explicit Parts(World&& start) : world(std::move(start)) {}

    void run_due_commands() {
        for (; !queue.empty() && queue.front().tick <= world.counters.tick; queue.pop_front()) {
            execute(queue.front().command, world);
        }
    }

    World world;
    Engine engine;
    std::deque<TimedCommand> queue;  // sorted by tick
    About about;
};

Sandbox::Sandbox(Size size, const Catalogue& materials, std::uint64_t seed)
    : Sandbox(
          World(size, std::make_shared<MaterialTable>(materials), {.seed = checked_counter(seed, "seed")})) {}
Sandbox::Sandbox(World&& world) : parts_(std::make_unique<Parts>(std::move(world))) {}
Sandbox::Sandbox(Sandbox&&) noexcept = default;
Sandbox& Sandbox::operator=(Sandbox&&) noexcept = default;
Sandbox::~Sandbox() = default;

void Sandbox::apply(const Command& command) {
    check(command, world().index(), size());
    // The queued commands must still be valid with the new materials, and at the new size.
    const auto materials = materials_after(command, world().index());
    if (const Size resized = size_after(command, size()); materials || resized != size())
        check_sequence(pending(), materials ? *materials : world().index(), resized);
    execute(command, world());
}

void Sandbox::schedule(std::vector<TimedCommand> commands) {
    for (TimedCommand& timed : commands) timed.tick = std::max(checked_counter(timed.tick, "tick"), tick());
    commands.insert(commands.begin(), parts_->queue.begin(), parts_->queue.end());
    std::ranges::stable_sort(commands, {}, &TimedCommand::tick);

    check_sequence(commands, world().index(), size());
    parts_->queue.assign(std::make_move_iterator(commands.begin()), std::make_move_iterator(commands.end()));
    parts_->run_due_commands();
}

void Sandbox::step() {
    engine().begin_tick(world());
    while (engine().run_pass(world())) {
    }
    end_tick();
}

void Sandbox::end_tick() {
    engine().end_tick(world());
    tick_script(world());
    parts_->run_due_commands();
}

void Sandbox::tune(const Tuning& tuning) {
    parts_->engine.tune(tuning);
}

Size Sandbox::size() const {
    return world().size();
}

std::uint64_t Sandbox::tick() const {
    return world().counters.tick;
}

std::uint64_t Sandbox::seed() const {
    return world().counters.seed;
}

const Settings& Sandbox::settings() const {
    return world().settings();
}

const Catalogue& Sandbox::materials() const {
    return world().index().catalogue();
}

const Material& Sandbox::material_at(Point at) const {
    check_inside(at, size());
    const Entry entry = world().materials().entry_of(world().material_at(at));
    return entry == 0 ? world().index()[entry] : materials()[entry - 1U];
}

double Sandbox::temperature_at(Point at) const {
    check_inside(at, size());
    return world().temperature_at(at);
}

double Sandbox::pressure_at(Point at) const {
    check_inside(at, size());
    return scree::pressure_at(world(), at);
}

bool Sandbox::is_charged(Point at) const {
    check_inside(at, size());
    return world().is_live(at);
}

std::map<std::string, std::int64_t> Sandbox::counts() const {
    const auto by_id = cells_by_id(world());
    std::map<std::string, std::int64_t> by_name;
    for (std::size_t id = 1; id < by_id.size(); ++id) {
        if (by_id[id] > 0) by_name[world().materials()[static_cast<MaterialId>(id)].name] = by_id[id];
    }
    return by_name;
}

int Sandbox::bodies() const {
    return static_cast<int>(world().body_set.bodies.size());
}

std::vector<ActorInfo> Sandbox::actors() const {
    std::vector<ActorInfo> living;
    for (const Actor& actor : world().actors) {
        if (!actor.is_alive()) continue;
        const auto cells = [](int place) { return static_cast<double>(place) / Actor::unit - 0.5; };
        living.push_back({actor.kind().name, cells(actor.place.x), cells(actor.place.y),
                          static_cast<double>(actor.health) / Actor::full_health});
    }
    return living;
}

std::vector<std::string> Sandbox::take_notices() {
    return std::exchange(world().notices, {});
}

std::uint64_t Sandbox::hash() const {
    return hash_of(world());
}

double Sandbox::awake() const {
    return world().activity.worked().share();
}

const std::vector<Sign>& Sandbox::signs() const {
    return world().signs();
}

Stamp Sandbox::copy(Point from, Point to) const {
    const Rect area = Rect::between(checked(from), checked(to)).clipped(Rect::of(size()));
    if (area.empty()) throw Error("there is nothing to copy outside the world");
    return std::make_shared<Snapshot>(snapshot_of(world(), area));
}

void Sandbox::restore(World&& world, std::span<const TimedCommand> pending) {
    parts_->queue.assign(pending.begin(), pending.end());
    parts_->world = std::move(world);
}

Engine& Sandbox::engine() {
    return parts_->engine;
}

ThreadPool& Sandbox::threads() {
    return parts_->engine.threads();
}

std::vector<TimedCommand> Sandbox::pending() const {
    return {parts_->queue.begin(), parts_->queue.end()};
}

About& Sandbox::about() {
    return parts_->about;
}

const About& Sandbox::about() const {
    return parts_->about;
}

World& Sandbox::world() {
    return parts_->world;
}

const World& Sandbox::world() const {
    return parts_->world;
}

}  // namespace scree
