#include "selection.hpp"

namespace scree {

void Selection::select(Rect cells) {
    floating_.reset();
    area_ = in_world(cells);
    if (area_->empty()) drop();
}

bool Selection::is_floating() const {
    return floating_ && floating_->revision == world_.history().revision() &&
           floating_->tick == world_.tick();
}

Stamp Selection::cells() const {
    if (is_floating()) return floating_->stamp;
    Snapshot inside = snapshot_of(world_.sandbox().world(), in_world(*area_));
    if (inside.size == area_->size()) return std::make_shared<Snapshot>(std::move(inside));
    World padded(area_->size(), world_.sandbox().world().shared_materials(), {});
    put_snapshot(inside, padded, in_world(*area_).first() - area_->first());
    return std::make_shared<Snapshot>(snapshot_of(padded));
}

Paste Selection::uncovering() const {
    return is_floating() ? floating_->covered : Paste{area_->first(), blank_stamp(area_->size()), Cover::All};
}

bool Selection::holds_nothing() const {
    const World& world = world_.cells();
    const Rect area = in_world(*area_);
    for (Point at = area.first(); at.y < area.bottom; ++at.y) {
        for (at.x = area.left; at.x < area.right; ++at.x) {
            if (world.material_at(at) != empty_id) return false;
        }
    }
    return std::ranges::none_of(world_.signs(), [&](const Sign& sign) { return area.contains(sign.at); }) &&
           std::ranges::none_of(world.masses,
                                [&](const PointMass& mass) { return area.contains(mass.at); }) &&
           std::ranges::none_of(world.actors, [&](const Actor& actor) {
               // An actor that only leans into the box counts too.
               const Size size = actor.kind().sprite.size;
               return area.grown(std::max(size.width, size.height)).contains(actor.feet());
           });
}

void Selection::erase(std::string gesture) {
    if (!is_floating() && holds_nothing()) return;
    world_.edit(std::move(gesture), uncovering());
}

void Selection::put_down(Transaction& edit, const Stamp& stamp, Point corner, Cover cover) {
    // One cell of the selection stays in the world, so that it cannot be lost from sight.
    const Size world = world_.size();
    corner = {std::clamp(corner.x, 1 - stamp->size.width, world.width - 1),
              std::clamp(corner.y, 1 - stamp->size.height, world.height - 1)};
    area_ = Rect::at(corner, stamp->size);
    const Rect target = in_world(*area_);
    const Paste covered{target.first(), world_.sandbox().copy(target.first(), target.last()), Cover::All};
    edit.apply(Paste{corner, stamp, cover});
    floating_ = Floating{stamp, covered, world_.history().revision(), world_.tick()};
}

void Selection::move_to(Point corner) {
    if (corner == area_->first()) return;
    const Stamp stamp = cells();
    Transaction edit = world_.begin("Move");
    edit.apply(uncovering());
    put_down(edit, stamp, corner, Cover::Matter);
}

void Selection::turn(Turn turn) {
    const Stamp stamp = turned(*cells(), turn, world_.sandbox().world().materials());
    Transaction edit =
        world_.begin(turn == Turn::Clockwise || turn == Turn::Anticlockwise ? "Rotate" : "Flip");
    edit.apply(uncovering());
    put_down(edit, stamp, area_->middle() - Rect::of(stamp->size).middle(), Cover::Matter);
}

void Selection::crop() {
    const Rect kept = in_world(*area_);
    world_.edit("Crop", Resize{kept.size(), Point{} - kept.first()});
    drop();
}

void Selection::paste(const Stamp& stamp, Point corner, Cover cover) {
    Transaction edit = world_.begin("Paste");
    put_down(edit, stamp, corner, cover);
}

}  // namespace scree
