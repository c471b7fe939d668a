#include "selection.hpp"

namespace scree {

void Selection::select(Rect cells) {
    loose_.reset();
    area_ = in_world(cells);
    if (area_->empty()) drop();
}

bool Selection::is_loose() const {
    return loose_ && loose_->revision == history_.revision() && loose_->tick == history_.sandbox().tick();
}

Stamp Selection::cells() const {
    if (is_loose()) return loose_->stamp;
    Snapshot whole = snapshot_of(history_.sandbox().world(), in_world(*area_));
    if (whole.size == area_->size()) return std::make_shared<Snapshot>(std::move(whole));
    World padded(area_->size(), history_.sandbox().world().shared_materials(), {});
    put_snapshot(whole, padded, in_world(*area_).first() - area_->first());
    return std::make_shared<Snapshot>(snapshot_of(padded));
}

Paste Selection::uncovering() const {
    return is_loose() ? loose_->covered : Paste{area_->first(), blank_stamp(area_->size()), Cover::All};
}

void Selection::erase(std::string gesture) {
    history_.edit(std::move(gesture), uncovering());
}

void Selection::put_down(Transaction& edit, const Stamp& stamp, Point corner, Cover cover) {
    // A cell of it stays in the world, so that it cannot be lost from sight.
    const Size world = history_.sandbox().size();
    corner = {std::clamp(corner.x, 1 - stamp->size.width, world.width - 1),
              std::clamp(corner.y, 1 - stamp->size.height, world.height - 1)};
    area_ = Rect::at(corner, stamp->size);
    const Rect target = in_world(*area_);
    const Paste covered{target.first(), history_.sandbox().copy(target.first(), target.last()), Cover::All};
    edit.apply(Paste{corner, stamp, cover});
    loose_ = Loose{stamp, covered, history_.revision(), history_.sandbox().tick()};
}

void Selection::move_to(Point corner) {
    if (corner == area_->first()) return;
    const Stamp stamp = cells();
    Transaction edit(history_, "Move");
    edit.apply(uncovering());
    put_down(edit, stamp, corner, Cover::Matter);
}

void Selection::turn(Turn turn) {
    const Stamp stamp = turned(*cells(), turn, history_.sandbox().world().materials());
    Transaction edit(history_, turn == Turn::Clockwise || turn == Turn::Anticlockwise ? "Rotate" : "Flip");
    edit.apply(uncovering());
    put_down(edit, stamp, area_->middle() - Rect::of(stamp->size).middle(), Cover::Matter);
}

void Selection::crop() {
    const Rect kept = in_world(*area_);
    history_.edit("Crop", Resize{kept.size(), Point{} - kept.first()});
    drop();
}

void Selection::paste(const Stamp& stamp, Point corner, Cover cover) {
    Transaction edit(history_, "Paste");
    put_down(edit, stamp, corner, cover);
}

}  // namespace scree
