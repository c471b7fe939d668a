#pragma once

#include "multigrid.hpp"
#include "pockets.hpp"

namespace scree {

// Couples bodies to the pools that they touch. A body is a moving wall whose twist is solved for along with
// the pressure: applying the pressure afterwards is unstable for any body lighter than the liquid it shifts.
class Hulls {
public:
    // Finds the bodies' wet faces, and enters them in the pressure equation.
    void enter(const FlowContext& context, const Pockets& pockets, MultigridLevel& level);
    // This is the equation's Multigrid::Coupling.
    void couple(const float* pressure, float* image) const;
    // Leaves with each body the push that the body pass is to give it.
    void push(const FlowContext& context);
    // Gives the faces that a body shuts its own speed, so that liquid beside it moves with it.
    void line_faces(const FlowContext& context);
    void clear_faces();

private:
    // A wet face is a side of a body's cell that touches a pool. This sums those of one body in one block.
    struct WetBlock {
        int block;
        int faces = 0;
        unsigned sides = 0;  // It has a bit for each of `straight_steps` that leads out through a face.
        Twist push{};        // The body takes this share of the block's pressure along each of its axes.
        Twist squares{};     // These are the squares of each face's push.
        float lead = 0;      // The pose is so many cells further into the block than the body's cells are.
    };
    struct Hull {
        Body* body;
        Vec centre{};
        float radius = 0;
        Twist give{};   // inverse mass and inertia
        Twist own{};    // the twist after gravity
        Twist guess{};  // the twist after all but the pools' pressure
        Twist known{};  // the push of the pressures that are not solved for
        Vec current{};  // the mean flow along its wet faces
        float wet_share = 0;
        bool is_fixed = false;
        bool is_near_a_pool = false;
        Vec middle{};  // the mean of its members, from the centre
        Vec offset{};  // The pose has its cells this far from where they are drawn.
        std::vector<WetBlock> blocks{};
    };

    static bool weigh(const FlowContext& context, Hull& hull);
    static void find_faces(const FlowContext& context, const Pockets& pockets, Hull& hull);
    void relieve(const FlowContext& context, MultigridLevel& level) const;
    static Twist thrust_on(const Hull& hull, const float* pressure);

    std::vector<Hull> hulls_;
    std::vector<float*> lined_;
};

}  // namespace scree
