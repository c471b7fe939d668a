#pragma once

#include <tuple>

#include "actor_component.hpp"
#include "awaited_component.hpp"
#include "body_component.hpp"
#include "flow_component.hpp"
#include "input_component.hpp"
#include "mass_component.hpp"
#include "particle_component.hpp"
#include "player_component.hpp"
#include "script_component.hpp"
#include "sign_component.hpp"

namespace scree {

// Holds a value of each of the components.
template <class... Kinds>
class ComponentValues {
public:
    static ComponentValues copy(const World& world, Rect area) {
        ComponentValues copies;
        copies.for_each([&]<class Kind>(Kind, auto& value) { value = Kind::copy(world, area); });
        return copies;
    }
    static void hash(const World& world, const AddToHash& add) { (Kinds::hash(world, add), ...); }

    template <class Kind>
    [[nodiscard]] typename Kind::Value& of() {
        return std::get<Slot<Kind>>(slots_).value;
    }
    template <class Kind>
    [[nodiscard]] const typename Kind::Value& of() const {
        return std::get<Slot<Kind>>(slots_).value;
    }
    // Each of these calls `visit` with each component and its value.
    template <class Visit>
    void for_each(Visit visit) {
        (visit(Kinds{}, of<Kinds>()), ...);
    }
    template <class Visit>
    void for_each(Visit visit) const {
        (visit(Kinds{}, of<Kinds>()), ...);
    }

    void paste(World& world, const Placement& placement) const {
        (Kinds::paste(of<Kinds>(), world, placement), ...);
    }
    [[nodiscard]] std::size_t bytes() const { return (Kinds::bytes(of<Kinds>()) + ...); }

    friend bool operator==(const ComponentValues& a, const ComponentValues& b) {
        return ((a.template of<Kinds>() == b.template of<Kinds>()) && ...);
    }

private:
    template <class Kind>
    struct Slot {
        typename Kind::Value value{};
    };

    std::tuple<Slot<Kinds>...> slots_;
};

// The hash takes the components in this order, so a new one goes at the end.
using Components =
    ComponentValues<SignComponent, BodyComponent, FlowComponent, ParticleComponent, AwaitedComponent,
                    ActorComponent, MassComponent, InputComponent, PlayerComponent, ScriptComponent>;

}  // namespace scree
