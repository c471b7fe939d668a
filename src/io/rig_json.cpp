#include "rig_json.hpp"

#include <cstring>

#include "json_writer.hpp"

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

Tie read_tie(JsonValue object, std::size_t bodies) {
    JsonFields fields(object);
    Tie tie;
    for_each_number_of_tie(tie, number_reader(fields));
    check_index(object, tie.body, bodies);
    fields.warn_of_the_rest();
    return tie;
}

JsonOut write_tie(const Tie& tie) {
    JsonOut out;
    for_each_number_of_tie(tie, number_writer(out));
    return out;
}

Body read_body(JsonValue object, std::size_t bodies) {
    constexpr std::size_t most_touches = 4096;
    JsonFields fields(object);
    Body body;
    body.members.resize(static_cast<std::size_t>(fields.need("cells").whole(1, limits::body_cells)));
    for_each_number_of_body(body, number_reader(fields));
    for (const JsonValue item : items_of(fields, "touches", most_touches)) {
        JsonFields numbers(item);
        for_each_number_of_touch(body.touches.emplace_back(), number_reader(numbers));
        check_index(item, body.touches.back().other, bodies);
        numbers.warn_of_the_rest();
    }
    fields.warn_of_the_rest();
    return body;
}

void unpack_members(JsonValue place, const std::uint8_t* bytes, Size cells, Rig& rig) {
    constexpr float furthest_astray = 128;  // cells
    Member last;
    for (Body& body : rig.bodies) {
        for (Member& each : body.members) {
            MemberStep step;
            std::memcpy(step.data(), std::exchange(bytes, bytes + sizeof(step)), sizeof(step));
            each = {last.own + Point{step[0], step[1]}, last.at + Point{step[2], step[3]}};
            if (!cells.contains(each.at) || !Rect{}.grown(2 * limits::body_side).contains(each.own) ||
                (&each != body.members.data() && !comes_before(last.own, each.own)) ||
                (body.pose.to_world(Vec::of(each.own)) - Vec::of(each.at)).length() > furthest_astray ||
                (body.drawn.to_world(Vec::of(each.own)) - Vec::of(each.at)).length() > furthest_astray)
                place.fail("a body's cells are not where it is");
            last = each;
        }
        body.remeasure();
    }
}

}  // namespace

Rig read_rig(JsonValue object, Size cells,
             const std::function<std::vector<std::uint8_t>(JsonValue, std::int64_t)>& unpack) {
    JsonFields fields(object);
    Rig rig;
    const std::vector<JsonValue> bodies = items_of(fields, "list", limits::bodies);
    for (std::size_t count = 0; const JsonValue item : bodies) {
        count += rig.bodies.emplace_back(read_body(item, bodies.size())).members.size();
        if (count > limits::cells_in_bodies)
            item.fail(fmt::format("a world's bodies have {} cells at most", limits::cells_in_bodies));
    }
    const JsonValue members = fields.need("members");
    unpack_members(members,
                   unpack(members, static_cast<std::int64_t>(rig.cells() * sizeof(MemberStep))).data(), cells,
                   rig);
    for (const JsonValue item : items_of(fields, "joints", limits::joints)) {
        JsonFields parts(item);
        Joint& joint = rig.joints.emplace_back(Joint{parts.need("kind").one_of(joint_names),
                                                     read_tie(parts.need("first"), bodies.size()),
                                                     read_tie(parts.need("second"), bodies.size())});
        for_each_number_of_joint(joint, number_reader(parts));
        if (joint.kind == JointKind::None || joint.length < 0) item.fail("this is no joint");
        parts.warn_of_the_rest();
    }
    if (const auto hand = fields.take("hand")) {
        JsonFields parts(*hand);
        rig.hand = Hand{read_tie(parts.need("grip"), bodies.size()), {}};
        for_each_number_of_hand(*rig.hand, number_reader(parts));
        parts.warn_of_the_rest();
    }
    fields.warn_of_the_rest();
    rig.tidy();
    return rig;
}

JsonOut write_rig(const Rig& rig, const std::function<JsonOut(const std::vector<std::uint8_t>&)>& pack) {
    JsonOut out;
    std::vector<std::uint8_t> bytes(rig.cells() * sizeof(MemberStep));
    std::uint8_t* next = bytes.data();
    Member last;
    for (const Body& body : rig.bodies) {
        JsonOut& item = out["list"].emplace_back(JsonOut{{"cells", body.members.size()}});
        for_each_number_of_body(body, number_writer(item));
        for (const Touch& touch : body.touches)
            for_each_number_of_touch(touch, number_writer(item["touches"].emplace_back()));
        for (const Member& each : body.members) {
            const auto narrow = [](int part) { return static_cast<std::int16_t>(part); };
            const MemberStep step{narrow(each.own.x - last.own.x), narrow(each.own.y - last.own.y),
                                  narrow(each.at.x - last.at.x), narrow(each.at.y - last.at.y)};
            std::memcpy(std::exchange(next, next + sizeof(step)), step.data(), sizeof(step));
            last = each;
        }
    }
    out["members"] = pack(bytes);
    for (const Joint& joint : rig.joints) {
        JsonOut& item = out["joints"].emplace_back(JsonOut{{"kind", joint_names.of(joint.kind)},
                                                           {"first", write_tie(joint.first)},
                                                           {"second", write_tie(joint.second)}});
        for_each_number_of_joint(joint, number_writer(item));
    }
    if (rig.hand) {
        out["hand"]["grip"] = write_tie(rig.hand->grip);
        for_each_number_of_hand(*rig.hand, number_writer(out["hand"]));
    }
    return out;
}

}  // namespace scree
