#include "gravity_field.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstring>

#include "world.hpp"

namespace scree {
namespace {

constexpr float density_of_stone = 2600;
// At an attraction of 1, a stone disc of radius 60 has normal gravity at its surface.
constexpr float constant_of_gravity = 1 / (density_of_stone * std::numbers::pi_v<float> * 60);

// Returns the natural logarithm, by a series that gives the same bits everywhere.
float logarithm(float value) {
    const auto bits = std::bit_cast<std::int32_t>(value);
    const auto mantissa = std::bit_cast<float>((bits & 0x7fffff) | 0x3f800000);
    const float ratio = (mantissa - 1) / (mantissa + 1);
    const float square = ratio * ratio;
    return static_cast<float>((bits >> 23) - 127) * std::numbers::ln2_v<float> +
           2 * ratio * (1 + square * (1.F / 3 + square * (0.2F + square * (1.F / 7))));
}

float radius_of_disc(std::size_t cells) {
    return std::sqrt(static_cast<float>(cells) / std::numbers::pi_v<float>);
}

// A source is a block of one level of the pyramid. Its place is weighted by the size of its masses.
struct FieldSource {
    Vec moment;
    float size = 0;
    float strength = 0;
};

}  // namespace

void add_mass(World& world, PointMass mass) {
    constexpr int near = 4;  // cells
    if (!world.size().contains(mass.at)) return;
    std::vector<PointMass>& masses = world.masses;
    const auto found = std::ranges::find_if(
        masses, [&](const PointMass& other) { return Rect::of(other.at).grown(near).contains(mass.at); });
    if (found != masses.end()) {
        found->cells = std::clamp(found->cells + mass.cells, limits::mass.least, limits::mass.most);
        if (std::abs(found->cells) < 1) masses.erase(found);
    } else if (masses.size() < limits::masses) {
        masses.insert(std::ranges::lower_bound(masses, mass.at, comes_before, &PointMass::at), mass);
    } else {
        world.notify(fmt::format("a world holds {} unseen masses at most", limits::masses));
    }
    world.activity.wake_motion(Rect::of(mass.at));
}

// Interpolates between the four nodes round a place.
struct GravityField::Blend {
    Blend(const GravityField& field, Vec place) {
        const auto spacing = static_cast<float>(field.spacing_);
        const Vec node = (place + Vec{0.5F, 0.5F}) * (1 / spacing) - Vec{0.5F, 0.5F};
        const Point first{std::clamp(static_cast<int>(node.x), 0, field.nodes_.width - 2),
                          std::clamp(static_cast<int>(node.y), 0, field.nodes_.height - 2)};
        const Vec beyond = node - Vec::of(first);
        share = {std::clamp(beyond.x, -1.F, 2.F), std::clamp(beyond.y, -1.F, 2.F)};
        upper = field.index_of(first);
        lower = field.index_of(first + Point{0, 1});
    }
    float operator()(const std::vector<float>& values) const {
        const auto along = [&](std::size_t first) {
            return values[first] + (values[first + 1] - values[first]) * share.x;
        };
        return along(upper) + (along(lower) - along(upper)) * share.y;
    }

    Vec share;
    std::size_t upper;
    std::size_t lower;
};

Vec GravityField::pull_at(Vec place) const {
    const Blend blend(*this, place);
    const Vec pull{blend(whole_.across), blend(whole_.down)};
    return dot(pull, pull) > limits::gravity * limits::gravity ? pull.no_longer_than(limits::gravity) : pull;
}

Vec GravityField::pull_on(const Body& body, Vec centre) const {
    const Blend blend(*this, centre);
    Vec pull{blend(terrain_.across), blend(terrain_.down)};
    for (const Disc& disc : discs_) {
        if (body.bounds.contains(disc.at) && 2 * body.members.size() > disc.cells) continue;
        const Vec apart = Vec::of(disc.at) - centre;
        const float radius = radius_of_disc(disc.cells);
        pull = pull + apart * (disc.strength / std::max(dot(apart, apart), radius * radius));
    }
    return pull.no_longer_than(limits::gravity);
}

float GravityField::potential_at(Point cell) const {
    return Blend(*this, Vec::of(cell))(whole_.potential);
}

const Frame& GravityField::frame_at(Point cell) const {
    return frames_[index_of({std::clamp(cell.x / spacing_, 0, nodes_.width - 1),
                             std::clamp(cell.y / spacing_, 0, nodes_.height - 1)})];
}

// Gases, bodies and what cannot be broken weigh nothing here, so that a frame of wall pulls on nothing.
std::vector<float> GravityField::weigh(const World& world) const {
    const MaterialTable& materials = world.materials();
    std::array<int, 256> densities{};
    for (std::size_t id = materials.first_heavy(); id < materials.size(); ++id) {
        const Material& material = materials[static_cast<MaterialId>(id)];
        const bool is_wall = materials.unbreakable().contains(static_cast<MaterialId>(id)) &&
                             material.behaviour != Behaviour::Attract;
        densities[id] = is_wall ? 0 : static_cast<int>(material.density);
    }
    std::vector<std::int64_t> sums(static_cast<std::size_t>(nodes_.area()));
    constexpr int word = sizeof(std::uint64_t);
    for (Point at; at.y < world.size().height; ++at.y) {
        const MaterialId* const ids = world.grid.row(MaterialPlane, at.y);
        std::int64_t* const row = &sums[index_of({0, at.y / spacing_})];
        for (at.x = 0; at.x < world.size().width; at.x += word) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, ids + at.x, word);
            if (eight == 0) continue;
            const Lanes in_bodies = world.body_cells.lanes(at) >> (at.x % tile_width);
            int sum = 0;
            for (int x = 0; x < std::min(word, world.size().width - at.x); ++x)
                sum += (in_bodies >> x & 1U) != 0 ? 0 : densities[ids[at.x + x]];
            row[at.x / spacing_] += sum;
        }
    }
    for (const PointMass& mass : world.masses)
        sums[index_of({mass.at.x / spacing_, mass.at.y / spacing_})] +=
            static_cast<std::int64_t>(mass.cells * density_of_stone);
    const float constant = static_cast<float>(world.settings().attraction) * constant_of_gravity;
    std::vector<float> strengths(sums.size());
    std::ranges::transform(sums, strengths.begin(),
                           [&](std::int64_t sum) { return static_cast<float>(sum) * constant; });
    return strengths;
}

std::vector<GravityField::Disc> GravityField::discs_of(const World& world) {
    constexpr std::size_t most_discs = 8;
    constexpr std::size_t least_cells = 200;
    constexpr std::size_t samples = 16;
    std::vector<Disc> discs;
    for (const Body& body : world.body_set.bodies) {
        const std::size_t cells = body.members.size();
        if (cells < least_cells) continue;
        float density = 0;
        for (std::size_t sample = 0; sample < samples; ++sample)
            density += world.materials()
                           .physics(world.material_at(body.members[cells * sample / samples].at))
                           .density /
                       samples;
        discs.push_back({body.bounds.middle(),
                         density * static_cast<float>(cells) *
                             static_cast<float>(world.settings().attraction) * constant_of_gravity,
                         cells});
    }
    std::ranges::stable_sort(discs, std::greater{}, &Disc::strength);
    discs.resize(std::min(discs.size(), most_discs));
    return discs;
}

// Within its radius a source pulls as a disc does. The inner loop is plain, so that the compiler vectorises
// it.
void GravityField::add_source(Samples& samples, Rect nodes, Vec source, float strength, float radius) const {
    nodes = nodes.clipped(Rect::of(nodes_));
    const auto spacing = static_cast<float>(spacing_);
    const float middle = (spacing - 1) / 2;
    const float core = radius * radius;
    for (int y = nodes.top; y < nodes.bottom && !nodes.empty(); ++y) {
        float* __restrict const across = &samples.across[index_of({0, y})];
        float* __restrict const down = &samples.down[index_of({0, y})];
        float* __restrict const potential = &samples.potential[index_of({0, y})];
        const float dy = source.y - middle - static_cast<float>(y) * spacing;
        for (int x = nodes.left; x < nodes.right; ++x) {
            const float dx = source.x - middle - static_cast<float>(x) * spacing;
            const float square = dx * dx + dy * dy;
            // This is the greater of the two, without a branch.
            const float outer = (square + core + std::abs(square - core)) / 2;
            const float share = strength / outer;
            across[x] += dx * share;
            down[x] += dy * share;
            potential[x] += (strength * (logarithm(outer) - 1) + square * share) / 2;
        }
    }
}

// At each level, a block pulls on the nodes that are near its parent but not near itself.
void GravityField::sum_terrain(Vec uniform) {
    const std::size_t count = strengths_.size();
    terrain_ = {std::vector(count, uniform.x), std::vector(count, uniform.y), std::vector<float>(count)};
    const auto spacing = static_cast<float>(spacing_);
    std::vector<FieldSource> sources(count);
    for (Point node; node.y < nodes_.height; ++node.y) {
        for (node.x = 0; node.x < nodes_.width; ++node.x) {
            const Vec place = (Vec::of(node) + Vec{0.5F, 0.5F}) * spacing - Vec{0.5F, 0.5F};
            const float strength = strengths_[index_of(node)];
            terrain_.potential[index_of(node)] = -dot(uniform, place);
            sources[index_of(node)] = {place * std::abs(strength), std::abs(strength), strength};
        }
    }
    for (int side = 1; side < std::max(nodes_.width, nodes_.height); side *= 2) {
        std::vector<FieldSource> parents(count);
        for (Point block; block.y * side < nodes_.height; ++block.y) {
            for (block.x = 0; block.x * side < nodes_.width; ++block.x) {
                const FieldSource& source = sources[index_of(block)];
                if (source.size == 0) continue;
                const Point above{block.x / 2, block.y / 2};
                FieldSource& parent = parents[index_of(above)];
                parent = {parent.moment + source.moment, parent.size + source.size,
                          parent.strength + source.strength};
                const Rect far = Rect::at(above * (2 * side), {2 * side, 2 * side}).grown(2 * side);
                const Rect near = side == 1 ? Rect{far.left, far.top, far.left, far.top}
                                            : Rect::at(block * side, {side, side}).grown(side);
                for (const Rect part : {Rect{far.left, far.top, far.right, near.top},
                                        Rect{far.left, near.top, near.left, near.bottom},
                                        Rect{near.right, near.top, far.right, near.bottom},
                                        Rect{far.left, near.bottom, far.right, far.bottom}})
                    add_source(terrain_, part, source.moment * (1 / source.size), source.strength,
                               0.57F * spacing);
            }
        }
        sources = std::move(parents);
    }
}

bool GravityField::update(const World& world, TileSet& turned) {
    constexpr int most_nodes = 10'000;
    const Size size = world.size();
    for (spacing_ = 8; size.area() > std::int64_t{most_nodes} * spacing_ * spacing_;) spacing_ *= 2;
    nodes_ = {std::max((size.width - 1) / spacing_ + 1, 2), std::max((size.height - 1) / spacing_ + 1, 2)};
    std::vector<float> strengths = weigh(world);
    std::vector<Disc> discs = discs_of(world);
    if (strengths == strengths_ && discs == discs_) return false;
    discs_ = std::move(discs);
    if (strengths != strengths_) {
        strengths_ = std::move(strengths);
        sum_terrain(Vec::from(world.settings().gravity));
    }
    whole_ = terrain_;
    for (const Disc& disc : discs_)
        add_source(whole_, Rect::of(nodes_), Vec::of(disc.at), disc.strength, radius_of_disc(disc.cells));
    frames_.resize(strengths_.size());
    constexpr float height_of_the_air = 24;  // cells
    const bool has_a_down = Vec::from(world.settings().gravity) != Vec{};
    float strongest = 0;
    top_of_the_air_ = std::numeric_limits<float>::infinity();
    for (Point node; node.y < nodes_.height; ++node.y) {
        for (node.x = 0; node.x < nodes_.width; ++node.x) {
            const Vec pull = Vec{whole_.across[index_of(node)], whole_.down[index_of(node)]}.no_longer_than(
                limits::gravity);
            if (!has_a_down && pull.length() > strongest) {
                strongest = pull.length();
                top_of_the_air_ = whole_.potential[index_of(node)] + strongest * height_of_the_air;
            }
            const Frame now(Gravity{pull.x, pull.y});
            const Frame before = std::exchange(frames_[index_of(node)], now);
            if (now.down != before.down || (now.strength == 0) != (before.strength == 0))
                turned.insert(Rect::at(node * spacing_, {spacing_, spacing_}));
        }
    }
    return true;
}

}  // namespace scree
