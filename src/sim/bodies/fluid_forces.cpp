#include "fluid_forces.hpp"

#include "air/air_access.hpp"
#include "balloon.hpp"
#include "circuits/partners.hpp"
#include "grid/speed.hpp"

namespace scree {
namespace {

constexpr int furthest_look = 16;  // cells
constexpr int tallest_load = 48;   // cells above a body that still weigh on it

// These coefficients give the force on one face of a cell. Drag scales with the density of what it meets.
constexpr float slow_drag = 0.6F;
constexpr float fast_drag = 0.8F;
constexpr float wind_drag = 40;
constexpr float force_of_unit_pressure = 1200;
// A face on powder bears a column of iron this tall.
constexpr float bearing = 40 * 7870 * body_gravity;

// A porous body has a great many faces, so its rim is sampled. Returns how many cells a sample stands for.
int rim_stride(const BodyShape& shape) {
    constexpr int most_felt = 4096;
    return shape.is_porous ? 1 + static_cast<int>(shape.rim.size()) / most_felt : 1;
}

enum PatchFlag : std::uint8_t { Own = 1, Cargo = 2 };

class FluidForces {
public:
    FluidForces(World& world, const Body& body, const Frame& frame, ForceScratch& room)
        : world_(world),
          materials_(world.materials()),
          frame_(frame),
          cells_(world.grid.cells()),
          body_(body),
          shape_(*body.shape),
          patch_(room.patch),
          // This is the centre of the drawn cells, which is up to half a cell from that of the pose.
          centre_(Vec::of(body.drawn.to_world(Vec::of(shape_.pivot)).cell()) +
                  rotated(shape_.centre - Vec::of(shape_.pivot), body.drawn.angle)),
          velocity_(body.velocity_at(centre_of(body))) {
        patch_.reset({});
        list_faces(room.faces);
    }

    // Adds buoyancy, and the weight of the body's cargo.
    void weigh(Vec gravity, Forces& forces) {
        if (is_immersed_) {
            const Twist& push = body_.immersion->push;
            forces.wrench.force = forces.wrench.force + Vec{push[0], push[1]} * shape_.mass;
            forces.wrench.torque += push[2] * shape_.inertia;
            if (shape_.is_convex() && !is_covered_ && liquid_ == empty_id) return;
        }
        const bool is_drowned = shape_.is_convex() && liquid_ != empty_id && !is_mixed_;
        if (is_drowned) {
            const float displaced = density_of(liquid_) * static_cast<float>(body_.members.size());
            forces.wrench.add(gravity * -displaced, rotated(shape_.middle - shape_.centre, body_.pose.angle));
            forces.carried += displaced / 2;
        } else if (liquid_ != empty_id || is_covered_ || !shape_.is_convex()) {
            patch_.reset(body_.bounds.grown(1));
            const Patch::View flags = patch_.view();
            for (const Member& each : body_.members) flags[each.at] = Own;
            weigh_by_lines(gravity, forces);
        }
    }

    // Adds the drag of liquids and falling grains, and the push of the air.
    void feel_faces(bool air_matters, Forces& forces) {
        for (const auto& [at, out] : faces_) {
            const MaterialId id = *cells_.at(at + out);
            if (air_matters && ((out.x != 0 ? at.y : at.x) & (air_stride_ - 1)) == 0)
                feel_air(at, out, id < materials_.first_heavy());
            if (id >= materials_.first_heavy() && patch_.flags_at(at + out) != Cargo && !is_flowing(at + out))
                feel_loose(at, out, id);
        }
        // Drag is integrated implicitly (backward Euler), so that no drag is too strong to be stable.
        const float ease = 1 / (1 + damping_ / (shape_.mass + forces.carried) +
                                turn_damping_ / (shape_.inertia * (1 + forces.carried / shape_.mass)));
        forces.wrench.force = forces.wrench.force + drag_.force * ease;
        forces.wrench.torque += drag_.torque * ease;
        if (air_faces_ == 0) return;
        // Only pressure differences count: a covered face is taken to feel the mean of the others.
        const float mean = pressure_sum_ / static_cast<float>(air_faces_);
        forces.wrench.force = forces.wrench.force + pressure_.force - unit_pressure_.force * mean;
        forces.wrench.torque += pressure_.torque - unit_pressure_.torque * mean;
    }

    // Powder resists where the body is about to go into it.
    void find_footholds(Vec pull, Forces& forces) const {
        constexpr float side_grip = 0.03F;
        const Vec intent = velocity_ + pull + forces.wrench.force * (1 / (shape_.mass + forces.carried));
        const Vec sideways = intent.turned();
        std::array<Vec, 2> ends;
        float strength = 0;
        bool any = false;
        for (const Bed& bed : beds_) {
            const Vec going = intent + bed.arm.turned() * body_.spin;
            const float into = dot(going, bed.out);
            const float squarely = into / std::max(going.length(), 1e-6F);
            if (squarely < -0.5F) continue;
            strength += bed.firmness * bearing * (side_grip + (into > 0 ? squarely * squarely : 0));
            if (into > 0) strength += bed.firmness * 2 * bed.density * into * into;
            if (!any || dot(bed.arm - ends[0], sideways) < 0) ends[0] = bed.arm;
            if (!any || dot(bed.arm - ends[1], sideways) > 0) ends[1] = bed.arm;
            any = true;
        }
        // If both footholds are to one side, the body tips over the nearer.
        if (dot(ends[0], sideways) > 0) ends[1] = ends[0];
        if (dot(ends[1], sideways) < 0) ends[0] = ends[1];
        const Vec centre = centre_of(body_);
        forces.footholds = {{{centre + ends[0], strength / 2}, {centre + ends[1], strength / 2}}};
    }

private:
    // Says what an upward scan of a column has met so far: nothing of the body (Clear); the body, and since
    // then only loose cells (Borne); or the body, and then a gap (Sheltered).
    enum class Column : std::uint8_t { Clear, Borne, Sheltered };

    // Holds the sums for one line, in units of mass. The moment is about the centre, along the line.
    struct Line {
        float lift = 0;
        float moment = 0;
        float displaced = 0;
        float load = 0;
        float beam = 0;  // in cells
    };

    struct KnownRegion {
        Point block{-1, -1};
        std::uint16_t region = 0;
    };

    struct Bed {
        Vec arm;
        Vec out;
        float firmness;
        float density;
    };

    void list_faces(std::vector<std::pair<Point, Point>>& room) {
        const MaterialId first_solid = materials_.first_solid();
        const Cells cells = cells_;
        room.resize(std::max(room.size(), 4 * shape_.rim.size() + 1));
        std::pair<Point, Point>* const faces = room.data();
        std::size_t count = 0;
        // The loop has no branches, because they would often be mispredicted.
        const auto stride = static_cast<std::size_t>(rim_stride(shape_));
        for (std::size_t index = 0; index < shape_.rim.size(); index += stride) {
            const Point at = body_.members[shape_.rim[index]].at;
            const std::uint8_t* const cell = cells.at(at);
#pragma GCC unroll 4
            for (const Point out : straight_steps) {
                faces[count] = {at, out};
                count += cell[cells.offset(out)] < first_solid ? 1U : 0U;
            }
        }
        faces_ = {faces, count};
        std::size_t dry = 0;
        for (const auto& [at, out] : faces_) {
            const MaterialId id = *cells.at(at + out);
            if (is_flowing(at + out)) {
                is_immersed_ = true;
                ++dry;
                continue;
            }
            if (id == liquid_ && id != empty_id) continue;
            if (materials_.liquids().contains(id) && liquid_ == empty_id) {
                liquid_ = id;
                continue;
            }
            ++dry;
            is_covered_ = is_covered_ || (id >= materials_.first_heavy() && out + frame_.down == Point{});
        }
        // A few bubbles, or grains below, make no difference.
        constexpr std::size_t few = 24;
        is_mixed_ = is_covered_ || dry * few > count || count * stride < shape_.rim.size() / 2;
    }

    // The flow has worked out what such a cell does to the body. A sleeper is only watched for change, and so
    // goes by the cells whether its pool moves or not.
    [[nodiscard]] bool is_flowing(Point at) const {
        return feels_flow_ && materials_.flowing().contains(*cells_.at(at)) && world_.flow.carries(at);
    }
    [[nodiscard]] float density_of(MaterialId id) const {
        return materials_.physics(id).density;
    }
    [[nodiscard]] bool is_falling(const std::uint8_t* cell) const {
        constexpr int brisk = 2 * one_cell;
        return std::abs(static_cast<std::int8_t>(cell[frame_.down_plane() * cells_.plane_stride])) > brisk;
    }

    // Returns the density of the liquid that starts at `at`, 0 for air, or nothing if something else is
    // there.
    [[nodiscard]] std::optional<float> liquid_from(Point at, Point step) const {
        int wet = 0;
        int dry = 0;
        float density = 0;
        for (; wet < 2 && dry < 2; at = at + step) {
            const std::uint8_t* const cell = cells_.at(at);
            const bool liquid = materials_.liquids().contains(*cell);
            if (*cell >= materials_.first_heavy() && !liquid) break;
            ++(liquid && !is_falling(cell) && !is_flowing(at) ? wet : dry);
            if (liquid) density = density_of(*cell);
        }
        return wet + dry == 0 ? std::nullopt : std::optional(wet > dry ? density : 0);
    }
    // Works like liquid_from(), but first skips the cells of other bodies.
    [[nodiscard]] std::optional<float> liquid_past(Point at, Point step) const {
        for (int gone = 0;
             gone < furthest_look - 3 && world_.size().contains(at) && world_.body_cells.contains(at); ++gone)
            at = at + step;
        return liquid_from(at, step);
    }

    // Sums buoyancy line by line. Each line displaces liquid of the density that lies beside it.
    void weigh_by_lines(Vec gravity, Forces& forces) {
        const Rect box = frame_.turned(body_.bounds);
        const int sign = frame_.sign();
        columns_.assign(static_cast<std::size_t>(box.width()), Column::Clear);
        float last_displaced = 0;
        float waterline = 0;
        float last_beam = 0;
        float beam = 0;
        for (int height = 0; height < box.height() + tallest_load; ++height) {
            const int line = sign > 0 ? box.bottom - 1 - height : box.top + height;
            if (!world_.size().contains(frame_.cell(box.left, line))) break;
            const Line found = weigh_line(box, line);
            forces.wrench.add(gravity * -found.lift, frame_.has_rows()
                                                         ? Vec{0, static_cast<float>(line) - centre_.y}
                                                         : Vec{static_cast<float>(line) - centre_.x, 0});
            forces.wrench.torque -= cross(Vec::of(frame_.across), gravity) * found.moment;
            forces.carried += found.displaced / 2 + found.load;
            if (height < box.height() && found.displaced == 0 && last_displaced > 0)
                std::tie(waterline, beam) = std::pair{last_displaced, last_beam};
            last_displaced = found.displaced;
            last_beam = found.beam;
            if (height >= box.height() && found.load == 0) break;
        }
        // Without this, buoyancy would come in steps of a line, and nothing afloat could rest.
        const float lower = dot(centre_of(body_) - centre_, Vec::of(frame_.down));
        forces.wrench.force = forces.wrench.force - gravity * (waterline * lower);
        const float stiffness = waterline * gravity.length();
        forces.wrench.torque -= stiffness * beam * beam / 12 * body_.drawn.turn_to(body_.pose);
        // Damping stands in for the waves that would carry off the body's bobbing and rocking.
        const float damping = 0.6F * std::sqrt(stiffness * (shape_.mass + forces.carried));
        for (const float side : {-0.3F, 0.3F}) {
            const Vec arm = Vec::of(frame_.across) * (side * beam);
            add_drag(arm, Vec::of(frame_.down), dot(velocity_of(arm), Vec::of(frame_.down)), damping);
        }
    }

    Line weigh_line(Rect box, int line) {
        const bool crosses = line >= box.top && line < box.bottom;
        std::uint8_t* const flags = crosses ? &patch_[frame_.cell(box.left, line)] : nullptr;
        const std::ptrdiff_t flag_step = patch_.offset(frame_.across);
        int first = 0;
        int last = box.width() - 1;
        while (crosses && first < last && flags[first * flag_step] != Own) ++first;
        while (crosses && first < last && flags[last * flag_step] != Own) --last;
        const Point before = frame_.cell(box.left + first - 1, line);
        const Point after = frame_.cell(box.left + last + 1, line);
        auto sides =
            std::pair{liquid_from(before, Point{} - frame_.across), liquid_from(after, frame_.across)};
        if (!sides.first && !sides.second)
            sides = {liquid_past(before, Point{} - frame_.across), liquid_past(after, frame_.across)};
        const float start = sides.first.value_or(sides.second.value_or(0));
        const float rise = (sides.second.value_or(start) - start) / static_cast<float>(last - first + 1);

        Line found{.beam = static_cast<float>(last - first + 1)};
        const std::uint8_t* const row = cells_.at(frame_.cell(box.left, line));
        const std::ptrdiff_t cell_step = cells_.offset(frame_.across);
        const float first_arm = static_cast<float>(box.left) - (frame_.has_rows() ? centre_.x : centre_.y);
        Column* const columns = columns_.data();
        const auto outside_at = [&](float place) {
            return start + rise * (place - static_cast<float>(first) + 0.5F);
        };
        for (int place = 0, width = box.width(); place < width; ++place) {
            if (crosses && flags[place * flag_step] == Own) {
                // A run of the body's own cells is summed at once.
                const int run_start = place;
                for (; place < width && flags[place * flag_step] == Own; ++place)
                    columns[place] = Column::Borne;
                const auto cells = static_cast<float>(place - run_start);
                const float middle = static_cast<float>(run_start + --place) / 2;
                const float lift = cells * outside_at(middle);
                found.displaced += lift;
                found.lift += lift;
                found.moment += lift * (first_arm + middle) + rise * cells * (cells * cells - 1) / 12;
                continue;
            }
            Column& column = columns[place];
            if (column == Column::Clear || (column == Column::Sheltered && start == 0 && rise == 0)) continue;
            const std::uint8_t* const cell = row + place * cell_step;
            const float outside = outside_at(static_cast<float>(std::clamp(place, first, last)));
            const bool loose = *cell >= materials_.first_heavy() && *cell < materials_.first_solid() &&
                               !is_flowing(frame_.cell(box.left + place, line));
            const bool within = crosses && place >= first && place <= last;
            float lift = 0;
            if (loose && column == Column::Borne && !is_falling(cell)) {
                lift = outside - density_of(*cell);
                found.load -= std::min(lift, 0.F);
                if (crosses && lift < 0) flags[place * flag_step] = Cargo;
            } else {
                column = Column::Sheltered;
                if (within && !loose) found.displaced += lift = outside;
            }
            found.lift += lift;
            found.moment += lift * (first_arm + static_cast<float>(place));
        }
        return found;
    }

    void add_drag(Vec arm, Vec out, float closing, float coefficient) {
        drag_.add(out * (-closing * coefficient), arm);
        damping_ += coefficient;
        turn_damping_ += coefficient * cross(arm, out) * cross(arm, out);
    }
    [[nodiscard]] Vec arm_to(Point at, Point out) const {
        return Vec::of(at) + Vec::of(out) * 0.5F - centre_;
    }
    [[nodiscard]] Vec velocity_of(Vec arm) const {
        return velocity_ + arm.turned() * body_.spin;
    }

    // Returns how many cells of powder lie in direction `out`, up to `most`.
    [[nodiscard]] int depth_from(Point at, Point out, int most) const {
        for (int depth = 0; depth < most; ++depth) {
            at = at + out;
            const State there = materials_.physics(*cells_.at(at)).state;
            if (there == State::Solid) return patch_.flags_at(at) == Own ? 0 : most;
            if (there != State::Powder) return depth;
        }
        return most;
    }

    void feel_loose(Point at, Point out, MaterialId id) {
        const Vec arm = arm_to(at, out);
        const Vec way = Vec::of(out);
        const Point speed = speed_of(cells_, at + out);
        const Physics& physics = materials_.physics(id);
        if (physics.state == State::Powder && speed == Point{}) {
            // A few grains give way, and what lies on top is only a weight.
            const int firm = out + frame_.down == Point{} ? furthest_look : 4;
            const float share = static_cast<float>(depth_from(at, out, firm)) / static_cast<float>(firm);
            if (share == 1 || (share > 0.5F && firm < furthest_look))
                beds_.push_back({arm, way, share * face_size_, density_of(id)});
            return;
        }
        const float closing = dot(velocity_of(arm) - Vec::of(speed) * (1.F / one_cell), way);
        // A drop or a grain can only strike the body, whereas a pool also holds it back.
        const bool pool =
            physics.state == State::Liquid && *cells_.at(at + out * 2) >= materials_.first_heavy() &&
            patch_.flags_at(at + out * 2) != Own && *cells_.at(at + out * 3) >= materials_.first_heavy();
        if (!pool && closing <= 0) return;
        const float slow =
            pool ? slow_drag * 256 / static_cast<float>(std::max<int>(physics.fluidity, 8)) : 0;
        add_drag(arm, way, closing,
                 face_size_ * density_of(id) * (slow + fast_drag * std::abs(closing) * (pool ? 1 : 0.25F)));
    }

    // Reads the region from the cells, since the air pass updates its rooms only where it has work.
    unsigned region_of(Point block) {
        KnownRegion& known = regions_[static_cast<std::size_t>(block.x + 3 * block.y) % regions_.size()];
        if (known.block != block) known = {block, room_in(world_, block).region};
        return known.region;
    }

    void feel_air(Point at, Point out, bool feels_wind) {
        const Air& air = world_.air;
        Point next = at + out;
        for (int gone = 1;; ++gone, next = next + out) {
            if (gone > block_side || !world_.size().contains(next) ||
                *cells_.at(next) >= materials_.first_solid())
                return;
            if ((region_of(block_of(next)) & Room::bit_of(next)) != 0) break;
        }
        const Vec arm = arm_to(at, out);
        const Vec way = Vec::of(out);
        const float pressure = static_cast<float>(*air.at(AirPressure, block_of(next))) / air_unit;
        ++air_faces_;
        pressure_sum_ += pressure;
        pressure_.add(way * (-pressure * air_face_size_ * force_of_unit_pressure), arm);
        unit_pressure_.add(way * (-air_face_size_ * force_of_unit_pressure), arm);
        // The air next to a face cannot flow into it, so the wind is taken further out.
        const Point upwind = next + out * (2 * block_side);
        if (!feels_wind || !world_.size().contains(upwind) || depth_of_air(next, out) < 2 * block_side)
            return;
        const Vec wind = Vec::of(air.flow_at(block_of(upwind))) * (1.F / flow_of_unit_wind);
        const float closing = dot(velocity_of(arm) - wind, way);
        if (dot(wind, way) < 0 && closing > 0)
            add_drag(arm, way, closing, air_face_size_ * wind_drag * std::min(closing, 12.F));
    }
    [[nodiscard]] int depth_of_air(Point at, Point out) const {
        int depth = 0;
        while (depth < 2 * block_side && *cells_.at(at + out * (depth + 1)) < materials_.first_heavy())
            ++depth;
        return depth;
    }

    const World& world_;
    const MaterialTable& materials_;
    const Frame& frame_;
    const Cells cells_;
    const Body& body_;
    const BodyShape& shape_;
    Patch& patch_;
    const Vec centre_;
    const Vec velocity_;
    const float face_size_ = static_cast<float>(rim_stride(shape_));
    // A large body feels the air along one row and one column of each block. Opposite faces are then felt
    // together, so an even pressure still cancels.
    const int air_stride_ = shape_.rim.size() > 500 ? block_side : 1;
    const float air_face_size_ = face_size_ * static_cast<float>(air_stride_);
    const bool feels_flow_ = body_.immersion && !body_.sleeps();

    std::span<const std::pair<Point, Point>> faces_;
    MaterialId liquid_ = empty_id;  // the first liquid that a face touches
    bool is_mixed_ = false;         // many faces touch something else
    bool is_immersed_ = false;      // a face touches a moving pool
    bool is_covered_ = false;       // a powder or another liquid lies on top
    std::vector<Column> columns_;
    std::vector<Bed> beds_;
    std::array<KnownRegion, 32> regions_;  // a cache for region_of()
    Wrench drag_;
    float damping_ = 0;
    float turn_damping_ = 0;
    Wrench pressure_;
    Wrench unit_pressure_;
    float pressure_sum_ = 0;
    int air_faces_ = 0;
};

// A thruster's facing is in its body's frame, so it pushes the same way however the body has turned.
void add_thrust(const World& world, const Body& body, Forces& forces) {
    constexpr double full_thrust = 60 * 7870 * body_gravity;  // One cell holds up 60 of iron.
    const Wiring& wiring = world.materials().wiring();
    const Rotation turn(body.pose.angle);
    for (const Member& each : body.members) {
        const MaterialId id = world.material_at(each.at);
        if (!wiring.thrusters.contains(id)) continue;
        const std::uint8_t part = world.grid.row(PartPlane, each.at.y)[each.at.x];
        if ((part & part_bits::wired) != 0 && !world.is_live(each.at)) continue;
        const auto thrust = static_cast<float>(full_thrust * dial_at(world, each.at));
        forces.wrench.add(turn(Vec::of(wiring.kinds[id].step_of(part))) * thrust,
                          turn(Vec::of(each.own) - body.shape->centre));
    }
}

}  // namespace

bool any_heavy_loose_in(const World& world, Rect cells) {
    const MaterialId first = world.materials().first_heavy();
    std::array<MaterialId, lane_count> least;
    least.fill(255);
    for (int y = cells.top; y < cells.bottom; ++y) {
        const MaterialId* const ids = world.grid.row(MaterialPlane, y);
        for (int x = cells.left; x < cells.right; x += lane_count) {
            for (std::size_t lane = 0; lane < lane_count; ++lane)
                least[lane] = std::min(least[lane], static_cast<MaterialId>((ids + x)[lane] - first));
        }
    }
    return std::ranges::min(least) < world.materials().first_solid() - first;
}

Forces forces_on(World& world, const Body& body, Vec pull, ForceScratch& scratch) {
    const Vec gravity = (world.has_field() ? world.field.pull_on(body, centre_of(body))
                                           : Vec::from(world.settings().gravity)) *
                        body_gravity;
    Forces forces{.wrench = {gravity * body.shape->mass}};
    if (world.present.meets(world.materials().wiring().thrusters)) add_thrust(world, body, forces);
    if (world.has_flow() && !body.shape->is_porous && (body.shape->is_hollow || !body.shape->is_convex()))
        add_lift(world, body, gravity, scratch.patch, forces);
    const Rect whole = Rect::of(world.size());
    // This only saves work: in any other tile the air is blank, and would add nothing.
    const bool air_matters = any_tile_in(body.bounds.grown(furthest_look).clipped(whole), [&](Tile tile) {
        return world.air.moving.contains(tile) || world.air.held.contains(tile);
    });
    const bool any_loose = any_heavy_loose_in(world, body.bounds.grown(2));
    if (!air_matters && !any_loose) return forces;
    FluidForces feeler(world, body, world.frame_at(body.bounds.middle()), scratch);
    if (any_loose) feeler.weigh(gravity, forces);
    feeler.feel_faces(air_matters, forces);
    feeler.find_footholds(pull, forces);
    return forces;
}

Work work_of_forces(const Body& body) {
    return 800 + 4 * body.bounds.size().area() + 6 * std::ssize(body.members) +
           70 * std::ssize(body.shape->rim) / rim_stride(*body.shape);
}

std::uint32_t digest_of_neighbours(const World& world, const Body& body) {
    const Rect near = body.bounds.grown(2);
    std::uint32_t digest = 0;
    for (int y = near.top; y < near.bottom; ++y) {
        const MaterialId* const ids = world.grid.row(MaterialPlane, y);
        for (int x = near.left; x < near.right; ++x) {
            const State state = world.materials().physics(ids[x]).state;
            digest = digest * 31 + (state >= State::Powder ? static_cast<std::uint32_t>(state) : 0);
        }
    }
    return digest;
}

Rect surroundings_of(const World& world, const Body& body) {
    const Rect near = body.bounds.grown(furthest_look + 1);
    return near.joined(
        Rect::at(near.first() - world.frame_at(near.middle()).down * tallest_load, near.size()));
}

}  // namespace scree
