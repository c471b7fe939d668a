#include "snapshot_json.hpp"

#include <cstring>

#include "base64.hpp"
#include "compression.hpp"
#include "json/json_writer.hpp"

namespace scree {
namespace {

// A damaged or edited file must not make a sum overflow.
void clamp_words(std::vector<std::uint8_t>& plane, std::int32_t most) {
    for (std::size_t at = 0; at < plane.size(); at += sizeof(most)) {
        std::int32_t word = 0;
        std::memcpy(&word, &plane[at], sizeof(word));
        word = std::clamp(word, -most, most);
        std::memcpy(&plane[at], &word, sizeof(word));
    }
}

std::vector<std::uint8_t> read_plane(JsonValue value, std::int64_t bytes,
                                     const std::vector<std::string_view>* attachments) {
    const auto length = static_cast<std::size_t>(bytes);
    if (attachments != nullptr) {
        const auto part = static_cast<std::size_t>(value.whole(0, std::ssize(*attachments) - 1));
        return value.blamed([&] { return decompress((*attachments)[part], length); });
    }
    const std::string& text = value.text();
    return value.blamed([&] { return decompress(from_base64(text), length); });
}

JsonOut write_plane(const std::vector<std::uint8_t>& plane, RawAttachments* attachments) {
    if (attachments == nullptr) return to_base64(compress(plane));
    attachments->push_back(plane);
    return attachments->size() - 1;
}

std::string name_of_air(std::size_t plane) {
    return fmt::format("air {}", air_plane_names[plane]);
}

std::string name_of_cell_air(std::size_t index) {
    return fmt::format("cell {}", air_plane_names[stamp_air_planes[index]]);
}

}  // namespace

std::string too_many_pasted() {
    return fmt::format("the pastes of one file hold {} cells at most", limits::cells_pasted_per_file);
}

Snapshot read_cells(JsonFields& fields, const std::vector<std::string_view>* attachments,
                    std::int64_t most_cells) {
    Snapshot snapshot;
    const JsonValue width = fields.need("width");
    snapshot.size = {width.integer(1, limits::world_side),
                     fields.need("height").integer(1, limits::world_side)};
    width.blamed([&] { limits::checked_world_size(snapshot.size); });
    if (snapshot.size.area() > most_cells) width.fail(too_many_pasted());
    const JsonValue names = fields.need("materials");
    for (const JsonValue name : names.items()) snapshot.materials.push_back(name.text());
    if (snapshot.materials.size() > limits::materials + 1) names.fail("too many materials are listed");

    JsonFields planes(fields.need("planes"));
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        const auto value = planes.take(plane_list[plane].name);
        if (!value) continue;
        const auto& bytes = snapshot.planes[plane] =
            read_plane(*value, snapshot.size.area() * plane_list[plane].bytes, attachments);
        if (plane_list[plane].holds_materials && std::ranges::max(bytes) >= snapshot.materials.size())
            value->fail("a cell holds a material that is not listed");
    }
    clamp_words(snapshot.planes[HeatPlane], most_energy);
    for (std::size_t plane = 0; plane < air_plane_count; ++plane) {
        const auto value = planes.take(name_of_air(plane));
        if (!value) continue;
        snapshot.air[plane] =
            read_plane(*value, blocks_of(Rect::of(snapshot.size)).size().area() * int{sizeof(std::int32_t)},
                       attachments);
        clamp_words(snapshot.air[plane], plane == AirRight || plane == AirDown ? most_flow : most_air);
    }
    for (std::size_t index = 0; index < stamp_air_planes.size(); ++index) {
        const auto value = planes.take(name_of_cell_air(index));
        if (!value) continue;
        snapshot.cell_air[index] =
            read_plane(*value, snapshot.size.area() * int{sizeof(std::int32_t)}, attachments);
        clamp_words(snapshot.cell_air[index], most_air);
    }
    planes.warn_of_the_rest();
    const Unpack unpack = [&](JsonValue value, std::int64_t bytes) {
        return read_plane(value, bytes, attachments);
    };
    snapshot.components.for_each(
        [&]<class Kind>(Kind, auto& value) { value = Kind::read(fields, snapshot.size, unpack); });
    return snapshot;
}

JsonOut write_cells(const Snapshot& snapshot, RawAttachments* attachments) {
    JsonOut planes = JsonOut::object();
    for (std::size_t plane = 0; plane < plane_count; ++plane) {
        if (!snapshot.planes[plane].empty())
            planes[std::string(plane_list[plane].name)] = write_plane(snapshot.planes[plane], attachments);
    }
    for (std::size_t plane = 0; plane < air_plane_count; ++plane) {
        if (!snapshot.air[plane].empty())
            planes[name_of_air(plane)] = write_plane(snapshot.air[plane], attachments);
    }
    for (std::size_t index = 0; index < stamp_air_planes.size(); ++index) {
        if (!snapshot.cell_air[index].empty())
            planes[name_of_cell_air(index)] = write_plane(snapshot.cell_air[index], attachments);
    }
    JsonOut cells = {{"width", snapshot.size.width},
                     {"height", snapshot.size.height},
                     {"materials", snapshot.materials},
                     {"planes", std::move(planes)}};
    const Pack pack = [&](const auto& bytes) { return write_plane(bytes, attachments); };
    snapshot.components.for_each(
        [&]<class Kind>(Kind, const auto& value) { Kind::write(value, cells, pack); });
    return cells;
}

}  // namespace scree
