#pragma once

#include <optional>
#include <string>
#include <vector>

#include "material_folder.hpp"
#include "material_names.hpp"

namespace scree {

// Where a draft came from, which decides what saving it does.
enum class Origin : std::uint8_t {
    Copy,   // any material, which stays as it is
    Own,    // one of the player's, which it replaces
    Scene,  // one that only the open world has, which joins the player's
};

struct DraftProblem {
    Aspect aspect;
    std::string text;
};

// A draft made whole.
struct Invention {
    Material material;
    Catalogue companions;  // those of the open world's that it cannot do without
    Catalogue all;         // those, with the fixed ones and the player's own
};

// A material that is being edited, with its undo steps and what is wrong with it.
class Draft {
public:
    // Stands for the draft wherever it names itself, so that such places follow its name. No material can be
    // called this.
    static constexpr std::string_view self = "\x01";

    // `world` is the open world's catalogue.
    Draft(const Material& source, Origin origin, const MaterialFolder& folder, Catalogue world);

    // After the folder has changed.
    void follow(const MaterialFolder& folder);
    // Brings the problems and the invention up to date. Returns whether they were behind.
    bool review();

    [[nodiscard]] Origin origin() const { return origin_; }
    [[nodiscard]] const std::string& source_name() const { return source_name_; }
    [[nodiscard]] bool has_changes() const { return material != steps_.front(); }
    // All the others that it can name.
    [[nodiscard]] const Catalogue& others() const { return others_; }
    [[nodiscard]] const std::vector<DraftProblem>& problems() const { return problems_; }
    // What saving would keep. None while there are problems.
    [[nodiscard]] const std::optional<Invention>& invention() const { return invention_; }
    // The same under the name that it had at first, so that it can be tried out while its name is typed.
    [[nodiscard]] const std::optional<Invention>& specimen() const { return specimen_; }

    // The changes since the last call become one undo step.
    void end_step();
    [[nodiscard]] bool can_undo() const { return step_ > 0 || material != steps_[step_]; }
    [[nodiscard]] bool can_redo() const { return step_ + 1 < steps_.size() && material == steps_[step_]; }
    void undo();
    void redo();

    Material material;  // with its name as typed

private:
    [[nodiscard]] std::string unused_name(const std::string& wanted) const;
    // Empty if it is free.
    [[nodiscard]] std::string objection_to(const std::string& name) const;
    void check_aspects();
    [[nodiscard]] std::optional<Invention> assemble(const std::string& name);

    Origin origin_;
    std::string source_name_;
    std::string first_name_;
    Catalogue world_;
    Catalogue kept_;     // the fixed ones and the player's own, without the one that it replaces
    Catalogue foreign_;  // those that only the world has
    Catalogue others_;
    std::vector<Material> steps_;
    std::size_t step_ = 0;
    std::optional<Material> reviewed_;
    std::vector<DraftProblem> problems_;
    std::optional<Invention> invention_;
    std::optional<Invention> specimen_;
};

// A cause from an Error, with a capital and a full stop.
std::string as_sentence(std::string_view cause);

}  // namespace scree
