#pragma once

#include <optional>
#include <string>
#include <vector>

#include "material_names.hpp"
#include "materials/material_folder.hpp"

namespace scree {

// A draft's origin decides what saving it does.
enum class Origin : std::uint8_t {
    Copy,   // The source is any material, and stays as it is.
    Own,    // The source is one of the player's, and is replaced.
    Scene,  // Only the open world has the source, which joins the player's materials.
};

struct DraftProblem {
    Aspect aspect;
    std::string text;
};

// An invention is a valid draft, with all the materials that it needs.
struct Invention {
    Material material;
    Catalogue companions;  // The draft cannot do without these materials of the open world.
    Catalogue all;         // The catalogue has those, the fixed materials and the player's own.
};

// A draft is a material that is being edited, with its undo steps and its problems.
class Draft {
public:
    // This name stands for the draft wherever it names itself, so that such places follow a renaming. No
    // material can be called this.
    static constexpr std::string_view self = "\x01";

    // `world` is the open world's catalogue.
    Draft(const Material& source, Origin origin, const MaterialFolder& folder, Catalogue world);

    // Call after the folder has changed.
    void follow(const MaterialFolder& folder);
    // Brings the problems and the invention up to date. Returns whether they were behind.
    bool review();

    [[nodiscard]] Origin origin() const { return origin_; }
    [[nodiscard]] const std::string& source_name() const { return source_name_; }
    [[nodiscard]] bool has_changes() const { return material != steps_.front(); }
    // Returns all the other materials that the draft can name.
    [[nodiscard]] const Catalogue& others() const { return others_; }
    [[nodiscard]] const std::vector<DraftProblem>& problems() const { return problems_; }
    // Returns what saving would keep, or nothing while there are problems.
    [[nodiscard]] const std::optional<Invention>& invention() const { return invention_; }
    // Returns the invention under its first name, so that it can be tried out while a new name is typed.
    [[nodiscard]] const std::optional<Invention>& specimen() const { return specimen_; }

    // The changes since the last call become one undo step.
    void end_step();
    [[nodiscard]] bool can_undo() const { return step_ > 0 || material != steps_[step_]; }
    [[nodiscard]] bool can_redo() const { return step_ + 1 < steps_.size() && material == steps_[step_]; }
    void undo();
    void redo();

    Material material;  // The material's name is exactly as typed.

private:
    [[nodiscard]] std::string unused_name(const std::string& wanted) const;
    // Returns why the name cannot be used, or an empty text if it is free.
    [[nodiscard]] std::string objection_to(const std::string& name) const;
    void check_aspects();
    [[nodiscard]] std::optional<Invention> assemble(const std::string& name);

    Origin origin_;
    std::string source_name_;
    std::string first_name_;
    Catalogue world_;
    // Saving keeps the fixed materials and the player's own, except the one that the draft replaces.
    Catalogue kept_;
    Catalogue foreign_;  // Only the open world has these materials.
    Catalogue others_;
    std::vector<Material> steps_;
    std::size_t step_ = 0;
    std::optional<Material> reviewed_;
    std::vector<DraftProblem> problems_;
    std::optional<Invention> invention_;
    std::optional<Invention> specimen_;
};

// Gives an Error's cause a capital and a full stop.
std::string as_sentence(std::string_view cause);

}  // namespace scree
