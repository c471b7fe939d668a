#include "body_set.hpp"

#include <algorithm>
#include <numeric>

namespace scree {

const Member* Body::member(Point own) const {
    const auto found = std::ranges::lower_bound(members, own, comes_before, &Member::own);
    return found != members.end() && found->own == own ? &*found : nullptr;
}

void Body::remeasure() {
    shape.reset();
    Rect found = members.empty() ? Rect{} : Rect::of(members.front().at);
    for (const Member& each : members) found = found.joined(Rect::of(each.at));
    bounds = found;
}

std::size_t BodySet::cells() const {
    return std::accumulate(bodies.begin(), bodies.end(), std::size_t{0},
                           [](std::size_t sum, const Body& body) { return sum + body.members.size(); });
}

std::optional<Point> BodySet::cell_of(const BodyPoint& body_point) const {
    if (body_point.body == no_body) return body_point.cell;
    const Member* const found = (*this)[body_point.body].member(body_point.cell);
    return found != nullptr ? std::optional(found->at) : std::nullopt;
}

BodyPoint BodySet::point_at(Point cell, int within, int except) const {
    // A member is nearly always within a cell or two of where its body's pose puts it, which spares a search.
    for (int index = 0; index < count(); ++index) {
        const Body& body = (*this)[index];
        if (index == except || !body.bounds.contains(cell)) continue;
        const Rect guess = Rect::of(body.drawn.to_own(Vec::of(cell)).cell()).grown(3);
        for (int y = guess.top; y < guess.bottom; ++y) {
            auto each =
                std::ranges::lower_bound(body.members, Point{guess.left, y}, comes_before, &Member::own);
            for (; each != body.members.end() && comes_before(each->own, {guess.right, y}); ++each) {
                if (each->at == cell) return {.body = index, .cell = each->own, .anchor = Vec::of(each->own)};
            }
        }
    }
    BodyPoint body_point{.cell = cell, .anchor = Vec::of(cell)};
    const Rect near = Rect::of(cell).grown(within);
    int nearest = within * within + 1;
    for (int index = 0; index < count(); ++index) {
        const Body& body = (*this)[index];
        if (index == except || body.bounds.clipped(near).empty()) continue;
        for (const Member& each : body.members) {
            const Point apart = each.at - cell;
            const int squared = apart.x * apart.x + apart.y * apart.y;
            if (squared >= nearest) continue;
            nearest = squared;
            body_point = {.body = index,
                          .cell = each.own,
                          .anchor = Vec::of(each.own) - rotated(Vec::of(apart), -body.pose.angle)};
        }
    }
    return body_point;
}

void BodySet::tidy() {
    std::erase_if(joints, [&](const Joint& joint) {
        const bool holds = cell_of(joint.first) && cell_of(joint.second) && joint.first.body != no_body &&
                           joint.first.body != joint.second.body;
        for (const BodyPoint& body_point : {joint.first, joint.second}) {
            if (!holds && body_point.body != no_body) (*this)[body_point.body].wake();
        }
        return !holds;
    });
    if (mouse_joint && (mouse_joint->grip.body == no_body || !cell_of(mouse_joint->grip)))
        mouse_joint.reset();

    std::vector<int> places;
    int kept = 0;
    for (const Body& body : bodies) places.push_back(body.members.empty() ? no_body : kept++);
    if (kept == count()) return;
    const auto renumber = [&](int& index) {
        if (index != no_body) index = places[static_cast<std::size_t>(index)];
    };
    std::erase_if(bodies, [](const Body& body) { return body.members.empty(); });
    for (Body& body : bodies) {
        for (Contact& contact : body.contacts) renumber(contact.other);
    }
    for (Joint& joint : joints) {
        renumber(joint.first.body);
        renumber(joint.second.body);
    }
    if (mouse_joint) renumber(mouse_joint->grip.body);
}

}  // namespace scree
