#include "joint_marks.hpp"

#include <array>

#include "bodies/joints.hpp"
#include "colour.hpp"

namespace scree {
namespace {

constexpr std::array<Colour, 2> hemp{0xffd8b980, 0xffa5834f};
constexpr Colour stud_rim = 0xff23252f;
constexpr Colour stud_steel = 0xffdde5ee;
constexpr Colour stud_brass = 0xfff2c14e;
constexpr Colour motor_blue = 0xff4c9af0;
constexpr Colour generator_green = 0xff3fc39a;
constexpr Colour live_yellow = 0xfffff3b0;

constexpr std::size_t rope_pieces = 24;
using RopeCurve = std::vector<Vec>;

RopeCurve parabola(Vec from, Vec to, Vec sag) {
    RopeCurve curve(rope_pieces + 1);
    for (std::size_t index = 0; index < curve.size(); ++index) {
        const float share = static_cast<float>(index) / rope_pieces;
        curve[index] = from + (to - from) * share + sag * (4 * share * (1 - share));
    }
    return curve;
}

float length_of(const RopeCurve& curve) {
    float length = 0;
    for (std::size_t index = 1; index < curve.size(); ++index)
        length += (curve[index] - curve[index - 1]).length();
    return length;
}

bool hides_rope(const World& world, Point cell) {
    if (!world.size().contains(cell)) return true;
    const State state = world.materials()[world.material_at(cell)].state;
    return state == State::Solid || state == State::Powder;
}

// Returns a parabola as long as the rope, found by bisection, and lifts it onto whatever it would sink into.
RopeCurve hanging(const World& world, Vec from, Vec to, float length) {
    constexpr float least_slack = 1;  // cells: a taut rope's length wavers by less
    if (length < (to - from).length() + least_slack) return {from, to};
    const Vec pull = Vec::from(world.settings().gravity);
    const Vec down = pull.length() > 0 ? pull * (1 / pull.length()) : Vec{0, 1};
    float sag = 0;
    float step = length;
    for (int halvings = 0; halvings < 12; ++halvings) {
        step /= 2;
        if (length_of(parabola(from, to, down * (sag + step))) <= length) sag += step;
    }
    const RopeCurve straight = parabola(from, to, {});
    RopeCurve curve = parabola(from, to, down * sag);
    for (std::size_t index = 1; index < rope_pieces; ++index) {
        bool in_the_open = false;
        const auto drop = static_cast<int>((curve[index] - straight[index]).length()) + 1;
        for (int fallen = 0; fallen <= drop; ++fallen) {
            const Vec place = straight[index] + down * static_cast<float>(fallen);
            const bool hidden = hides_rope(world, place.cell());
            if (hidden && in_the_open) {
                curve[index] = place - down;
                break;
            }
            in_the_open = !hidden;
        }
    }
    return curve;
}

// Walks a DDA line, leaving out the last cell.
template <class Visit>
void for_each_cell_between(Point from, Point to, Visit visit) {
    const Point way = to - from;
    const int steps = std::max(std::abs(way.x), std::abs(way.y));
    for (int step = 0; step < steps; ++step)
        visit(from + (Vec::of(way) * (static_cast<float>(step) / static_cast<float>(steps))).cell());
}

class JointSketch {
public:
    explicit JointSketch(const World& world) : world_(world) {}

    void dot(Point at, Colour colour) {
        if (world_.size().contains(at)) marks.push_back({at, colour});
    }

    void disc(Point middle, int radius_squared, Colour colour) {
        for (Point step{0, -3}; step.y <= 3; ++step.y) {
            for (step.x = -3; step.x <= 3; ++step.x) {
                if (step.x * step.x + step.y * step.y <= radius_squared) dot(middle + step, colour);
            }
        }
    }

    void rope(const RopeCurve& curve) {
        std::size_t along = 0;
        const auto strand = [&](Point at) {
            const Colour colour = hemp[along++ / 2 % 2];
            if (hides_rope(world_, at)) return;
            const Material& around = world_.materials()[world_.material_at(at)];
            dot(at, around.state == State::Liquid ? blend(colour, flat_colour(around), 100) : colour);
        };
        for (std::size_t index = 1; index < curve.size(); ++index)
            for_each_cell_between(curve[index - 1].cell(), curve[index].cell(), strand);
        for (const Vec end : {curve.front(), curve.back()}) {
            disc(end.cell(), 1, hemp[0]);
            dot(end.cell(), stud_rim);
        }
    }

    void hub(Point middle, Point terminal, Colour colour, bool live) {
        for_each_cell_between(middle, terminal, [&](Point at) { dot(at, blend(colour, stud_rim, 90)); });
        dot(terminal, colour);
        disc(middle, 10, stud_rim);
        disc(middle, 5, colour);
        disc(middle, live ? 1 : 0, live ? live_yellow : stud_steel);
    }

    void line(Vec from, Vec to, Colour colour) {
        for_each_cell_between(from.cell(), to.cell(), [&](Point at) { dot(at, colour); });
    }
    void stud(Vec at, Colour colour) {
        disc(at.cell(), 2, stud_rim);
        disc(at.cell(), 1, colour);
    }
    void bar(Vec from, Vec to) {
        const Vec aside = std::abs(to.x - from.x) > std::abs(to.y - from.y) ? Vec{0, 1} : Vec{1, 0};
        line(from + aside, to + aside, blend(stud_steel, stud_rim, 120));
        line(from, to, stud_steel);
    }
    void coil(Vec from, Vec to, float length) {
        const int bends = std::clamp(static_cast<int>(length / 3), 4, 60);
        const Vec aside = ((to - from).turned() * 100).no_longer_than(2.5F);
        Vec last = from;
        for (int bend = 1; bend <= bends; ++bend) {
            const Vec next = from + (to - from) * (static_cast<float>(bend) / static_cast<float>(bends)) +
                             aside * (bend == bends   ? 0.F
                                      : bend % 2 == 0 ? 1.F
                                                      : -1.F);
            line(std::exchange(last, next), next,
                 bend % 2 == 0 ? stud_steel : blend(stud_steel, stud_rim, 90));
        }
    }
    // The cells that had to make way for a partner are shown where they belong, over it.
    void overlap(const Body& body, const Body& partner) {
        constexpr float astray = 1.8F;  // cells
        const Rotation turn(body.drawn.angle);
        for (const Member& each : body.misplaced ? std::span(body.members) : std::span<const Member>()) {
            const Vec place = body.drawn.origin + turn(Vec::of(each.own));
            const Colour colour = flat_colour(world_.materials()[world_.material_at(each.at)]) | opaque;
            if ((place - Vec::of(each.at)).length() < astray || !partner.bounds.contains(place.cell()))
                continue;
            for (const float nudge : {-0.25F, 0.25F}) dot((place + Vec{nudge, nudge}).cell(), colour);
        }
    }

    std::vector<JointMark> marks;

private:
    const World& world_;
};

}  // namespace

std::vector<JointMark> marks_of(const Joint& joint, const World& world) {
    JointSketch sketch(world);
    const Vec anchor = world.body_set.anchor_of(joint.first);
    // The second end carries the joint and is the steadier, so a stud there does not flicker between two
    // cells.
    const Vec other = world.body_set.anchor_of(joint.second);
    const Point pivot = other.cell();
    if (joint.overlaps && joint.second.body != no_body) {
        sketch.overlap(world.body_set[joint.first.body], world.body_set[joint.second.body]);
        sketch.overlap(world.body_set[joint.second.body], world.body_set[joint.first.body]);
    }
    switch (joint.kind) {
        case JointKind::Weld: sketch.stud(other, motor_blue); break;
        case JointKind::Rod:
        case JointKind::Spring:
            joint.kind == JointKind::Rod ? sketch.bar(other, anchor)
                                         : sketch.coil(other, anchor, joint.length);
            for (const Vec end : {other, anchor}) sketch.stud(end, stud_brass);
            break;
        case JointKind::Slider: {
            const Vec travel = rotated(joint.axis, world.body_set.angle_of(joint.second)) * joint.length;
            int along = 0;
            for_each_cell_between((other - travel).cell(), (other + travel).cell(), [&](Point at) {
                if (along++ % 4 < 2 && !hides_rope(world, at))
                    sketch.dot(at, blend(stud_steel, stud_rim, 110));
            });
            sketch.stud(anchor, generator_green);
            break;
        }
        case JointKind::Gear: {
            int along = 0;
            for_each_cell_between(pivot, anchor.cell(), [&](Point at) {
                if (along++ % 3 == 0) sketch.dot(at, stud_brass);
            });
            break;
        }
        case JointKind::Pulley:
            sketch.rope({anchor, joint.wheels[0], joint.wheels[1], other});
            for (const Vec wheel : joint.wheels) {
                sketch.disc(wheel.cell(), 10, stud_brass);
                sketch.stud(wheel, stud_steel);
            }
            break;
        case JointKind::None: break;
        case JointKind::Pin: sketch.stud(other, stud_steel); break;
        case JointKind::Hinge:
            sketch.disc(pivot, 5, stud_rim);
            sketch.disc(pivot, 2, stud_brass);
            sketch.dot(pivot, stud_rim);
            break;
        case JointKind::Rope: sketch.rope(hanging(world, other, anchor, joint.length)); break;
        case JointKind::Motor:
        case JointKind::Generator:
            sketch.hub(pivot, far_cell(world.body_set, joint),
                       joint.kind == JointKind::Motor ? motor_blue : generator_green,
                       is_powered(world, joint) || drive_of(world, joint) != 0);
    }
    return std::move(sketch.marks);
}

}  // namespace scree
