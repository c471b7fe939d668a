#include "body_json.hpp"

#include <cstring>

#include "json/json_writer.hpp"
#include "names.hpp"

namespace scree {
namespace {

// Each member is stored as the difference from the one before, which is nearly always the same.
using MemberStep = std::array<std::int16_t, 4>;

auto number_reader(JsonFields& fields) {
    return [&fields]<class Number>(const char* name, Number& number, Number most) {
        const auto value = fields.take(name);
        if (!value) return;
        if constexpr (std::is_same_v<Number, bool>) {
            number = value->truth();
        } else if constexpr (std::is_floating_point_v<Number>) {
            number = static_cast<Number>(value->number(-most, most));
        } else {
            number =
                static_cast<Number>(value->whole(std::is_signed_v<Number> ? -std::int64_t{most} : 0, most));
        }
    };
}

auto number_writer(JsonOut& out) {
    return [&out](const char* name, auto number, auto /*most*/) { out[name] = number; };
}

std::vector<JsonValue> items_of(JsonFields& fields, std::string_view key, std::size_t most) {
    const auto list = fields.take(key);
    std::vector<JsonValue> items = list ? list->items() : std::vector<JsonValue>();
    if (list && items.size() > most) list->fail(fmt::format("there may be {} of these at most", most));
    return items;
}

void check_index(JsonValue place, int index, std::size_t bodies) {
    if (index < no_body || std::cmp_greater_equal(index, bodies)) place.fail("there is no such body");
}

BodyPoint read_body_point(JsonValue object, std::size_t bodies) {
    JsonFields fields(object);
    BodyPoint body_point;
    for_each_number_of_point(body_point, number_reader(fields));
    check_index(object, body_point.body, bodies);
    fields.warn_of_the_rest();
    return body_point;
}

JsonOut write_body_point(const BodyPoint& body_point) {
    JsonOut out;
    for_each_number_of_point(body_point, number_writer(out));
    return out;
}

Body read_body(JsonValue object, std::size_t bodies) {
    constexpr std::size_t most_contacts = 4096;
    JsonFields fields(object);
    Body body;
    body.members.resize(static_cast<std::size_t>(fields.need("cells").whole(1, limits::body_cells)));
    for_each_number_of_body(body, number_reader(fields));
    for (const JsonValue item : items_of(fields, "touches", most_contacts)) {
        JsonFields numbers(item);
        for_each_number_of_contact(body.contacts.emplace_back(), number_reader(numbers));
        check_index(item, body.contacts.back().other, bodies);
        numbers.warn_of_the_rest();
    }
    if (const auto immersion = fields.take("immersion")) {
        JsonFields numbers(*immersion);
        for_each_number_of_immersion(body.immersion.emplace(), number_reader(numbers));
        numbers.warn_of_the_rest();
    }
    fields.warn_of_the_rest();
    return body;
}

void unpack_members(JsonValue place, const std::uint8_t* bytes, Size cells, BodySet& body_set) {
    constexpr float furthest_astray = 128;  // cells
    // In saves of engine 12 or earlier, a hull that is crossing an open edge can lag by 24 ticks' travel.
    constexpr float furthest_ahead = 512;
    Member last;
    for (Body& body : body_set.bodies) {
        for (Member& each : body.members) {
            MemberStep step;
            std::memcpy(step.data(), std::exchange(bytes, bytes + sizeof(step)), sizeof(step));
            each = {last.own + Point{step[0], step[1]}, last.at + Point{step[2], step[3]}};
            if (!cells.contains(each.at) || !Rect{}.grown(2 * limits::body_side).contains(each.own) ||
                (&each != body.members.data() && !comes_before(last.own, each.own)) ||
                (body.pose.to_world(Vec::of(each.own)) - Vec::of(each.at)).length() > furthest_ahead ||
                (body.drawn.to_world(Vec::of(each.own)) - Vec::of(each.at)).length() > furthest_astray)
                place.fail("a body's cells are not where it is");
            last = each;
        }
        body.remeasure();
    }
}

}  // namespace

BodySet read_bodies(JsonValue object, Size cells,
                    const std::function<std::vector<std::uint8_t>(JsonValue, std::int64_t)>& unpack) {
    JsonFields fields(object);
    BodySet body_set;
    const std::vector<JsonValue> bodies = items_of(fields, "list", limits::bodies);
    for (std::size_t count = 0; const JsonValue item : bodies) {
        count += body_set.bodies.emplace_back(read_body(item, bodies.size())).members.size();
        if (count > limits::cells_in_bodies)
            item.fail(fmt::format("a world's bodies have {} cells at most", limits::cells_in_bodies));
    }
    const JsonValue members = fields.need("members");
    unpack_members(members,
                   unpack(members, static_cast<std::int64_t>(body_set.cells() * sizeof(MemberStep))).data(),
                   cells, body_set);
    for (const JsonValue item : items_of(fields, "joints", limits::joints)) {
        JsonFields parts(item);
        Joint& joint = body_set.joints.emplace_back(
            Joint{parts.need("kind").one_of(joint_names), read_body_point(parts.need("first"), bodies.size()),
                  read_body_point(parts.need("second"), bodies.size())});
        for_each_number_of_joint(joint, number_reader(parts));
        if (joint.kind == JointKind::None || joint.length < 0 || std::min(joint.key, joint.reverse_key) < 0 ||
            (joint.kind == JointKind::Slider && joint.axis.length() < 0.5F))
            item.fail("this is no joint");
        parts.warn_of_the_rest();
    }
    if (const auto mouse_joint = fields.take("hand")) {
        JsonFields parts(*mouse_joint);
        body_set.mouse_joint = MouseJoint{read_body_point(parts.need("grip"), bodies.size()), {}};
        for_each_number_of_mouse_joint(*body_set.mouse_joint, number_reader(parts));
        parts.warn_of_the_rest();
    }
    fields.warn_of_the_rest();
    body_set.tidy();
    return body_set;
}

JsonOut write_bodies(const BodySet& body_set,
                     const std::function<JsonOut(const std::vector<std::uint8_t>&)>& pack) {
    JsonOut out;
    std::vector<std::uint8_t> bytes(body_set.cells() * sizeof(MemberStep));
    std::uint8_t* next = bytes.data();
    Member last;
    for (const Body& body : body_set.bodies) {
        JsonOut& item = out["list"].emplace_back(JsonOut{{"cells", body.members.size()}});
        for_each_number_of_body(body, number_writer(item));
        for (const Contact& contact : body.contacts)
            for_each_number_of_contact(contact, number_writer(item["touches"].emplace_back()));
        if (body.immersion) for_each_number_of_immersion(*body.immersion, number_writer(item["immersion"]));
        for (const Member& each : body.members) {
            const auto narrow = [](int part) { return static_cast<std::int16_t>(part); };
            const MemberStep step{narrow(each.own.x - last.own.x), narrow(each.own.y - last.own.y),
                                  narrow(each.at.x - last.at.x), narrow(each.at.y - last.at.y)};
            std::memcpy(std::exchange(next, next + sizeof(step)), step.data(), sizeof(step));
            last = each;
        }
    }
    out["members"] = pack(bytes);
    for (const Joint& joint : body_set.joints) {
        JsonOut& item = out["joints"].emplace_back(JsonOut{{"kind", joint_names.of(joint.kind)},
                                                           {"first", write_body_point(joint.first)},
                                                           {"second", write_body_point(joint.second)}});
        for_each_number_of_joint(joint, number_writer(item));
    }
    if (body_set.mouse_joint) {
        out["hand"]["grip"] = write_body_point(body_set.mouse_joint->grip);
        for_each_number_of_mouse_joint(*body_set.mouse_joint, number_writer(out["hand"]));
    }
    return out;
}

}  // namespace scree
