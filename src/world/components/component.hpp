#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>

#include "json/json_reader.hpp"
#include "world.hpp"

// A state component is a piece of a world's state that is not a plane. It is a struct with a `Value` type and
// the static functions below, and components.hpp lists them all. Snapshots, stamps, keyframes, the hash,
// saves, share codes and resizing go through that list.
//
// - `Value copy(const World&, Rect area)` returns what is in the area, relative to its corner.
// - `void paste(const Value&, World&, const Placement&)` adds the value to a world.
// - `Value turned(const Value&, const CellMap&)` mirrors the value, or turns it by a quarter.
// - `Value halved(const Value&, const CellTest& is_kept)` returns the value at half the size.
// - `void hash(const World&, const AddToHash&)` adds all of the component that decides the future.
// - `std::size_t bytes(const Value&)` returns the memory that the value takes.
// - `Value read(JsonFields&, Size cells, const Unpack&)` takes the component's keys, which older files lack.
// - `void write(const Value&, nlohmann::ordered_json&, const Pack&)` writes those keys.
// - `void abridge(Value&)` drops what a share code can do without.
namespace scree {

// Says where a snapshot's cells have been put.
struct Placement {
    Point corner;
    Rect cleared;                        // All that was in this area has been replaced.
    std::function<bool(Point)> arrived;  // Says whether a cell of the world came from the snapshot.
};

using CellMap = std::function<Point(Point)>;
using CellTest = std::function<bool(Point)>;
using AddToHash = std::function<void(std::string_view)>;
// These store many bytes outside the JSON, or as base64. `Unpack` is told how many to expect.
using Pack = std::function<nlohmann::ordered_json(const std::vector<std::uint8_t>&)>;
using Unpack = std::function<std::vector<std::uint8_t>(JsonValue, std::int64_t)>;

}  // namespace scree
