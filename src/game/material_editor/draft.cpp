#include "draft.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "limits.hpp"
#include "material_table.hpp"
#include "materials/wording.hpp"
#include "scree/error.hpp"
#include "text.hpp"
#include "toml/material_toml.hpp"

namespace scree {
namespace {

// A tag stands for no single material, so a rule can only move it, as with "blocked".
void check_tags_in(const MoveRule& rule, const Catalogue& materials) {
    for (const std::string& word : rule.after) {
        const bool is_tag =
            word == "flammable" || std::ranges::any_of(materials, [&](const Material& material) {
                return std::ranges::count(material.tags, word) > 0;
            });
        if (!is_tag || find_material(materials, word) != nullptr) continue;
        MoveRule like = rule;
        for (auto* picture : {&like.before, &like.after}) {
            std::ranges::replace(*picture, std::string(rule_words::blocked), std::string("empty"));
            std::ranges::replace(*picture, word, std::string(rule_words::blocked));
        }
        check_rule(like);
    }
}

}  // namespace

std::string as_sentence(std::string_view cause) {
    return capitalised(cause) + (cause.ends_with('?') || cause.ends_with('.') ? "" : ".");
}

Draft::Draft(const Material& source, Origin origin, const MaterialFolder& folder, Catalogue world)
    : origin_(origin), source_name_(source.name), world_(std::move(world)) {
    follow(folder);
    material = with_name_changed(source, source.name, self, others_);
    first_name_ = origin == Origin::Own ? source.name : unused_name(source.name);
    material.name = material_title(first_name_);
    if (origin == Origin::Copy) material.category = "invented";
    steps_ = {material};
    review();
}

void Draft::follow(const MaterialFolder& folder) {
    const auto is_source = [&](const Material& other) { return other.name == source_name_; };
    kept_ = folder.all();
    if (origin_ == Origin::Own) std::erase_if(kept_, is_source);
    foreign_ = world_;
    std::erase_if(foreign_, [&](const Material& other) {
        return find_material(kept_, other.name) != nullptr || (origin_ == Origin::Own && is_source(other));
    });
    others_ = with_definitions(kept_, foreign_);
    if (origin_ == Origin::Scene && find_material(foreign_, source_name_) != nullptr)
        std::erase_if(others_, is_source);
    reviewed_.reset();
}

std::string Draft::unused_name(const std::string& wanted) const {
    if (objection_to(wanted).empty()) return wanted;
    constexpr std::size_t longest = limits::name_length - 12;  // The margin leaves room for a suffix.
    const std::string stem = (wanted.starts_with("my ") ? "" : "my ") + shortened(wanted, longest);
    std::string name = stem;
    for (int number = 2; is_provided(name, others_); ++number) name = fmt::format("{} {}", stem, number);
    return name;
}

std::string Draft::objection_to(const std::string& name) const {
    if (name.empty()) return "Give it a name.";
    if (code_points(name) > limits::name_length)
        return fmt::format("A name has {} characters at most.", limits::name_length);
    if (printable(name) != name) return "A name cannot hold invisible characters.";
    if (origin_ == Origin::Own && name == source_name_) return "";
    if (find_material(others_, name) != nullptr)
        return fmt::format("There is already a material called {}.", in_quotes(name));
    if (is_provided(name, others_))
        return fmt::format("Reactions and rules already use {} for something else.", in_quotes(name));
    return "";
}

void Draft::check_aspects() {
    const auto object = [&](Aspect aspect, std::string text) {
        if (std::ranges::count(problems_, aspect, &DraftProblem::aspect) == 0)
            problems_.push_back({aspect, std::move(text)});
    };
    if (material.heated && material.heated->into.empty())
        object({Aspect::Heated}, "Choose what heat turns it into.");
    if (material.cooled && material.cooled->into.empty())
        object({Aspect::Cooled}, "Choose what cold turns it into.");
    if (material.heated && material.cooled && material.heated->at <= material.cooled->at)
        object({Aspect::Cooled},
               "It must freeze at a lower temperature than the one at which it melts or boils.");
    for (std::size_t index = 0; index < material.reactions.size(); ++index) {
        const Reaction& reaction = material.reactions[index];
        if (reaction.above > reaction.below)
            object({Aspect::Reaction, index},
                   "The lower temperature must come first, or this can never happen.");
        if (reaction.pressure_above > reaction.pressure_below)
            object({Aspect::Reaction, index},
                   "The lower pressure must come first, or this can never happen.");
    }
    for (std::size_t index = 0; index < material.rules.size(); ++index) {
        try {
            check_rule(material.rules[index]);
            check_tags_in(material.rules[index], others_);
        } catch (const Error& error) {
            object({Aspect::Rule, index}, as_sentence(error.what()));
        }
    }
    Catalogue alone{material};
    alone.front().name = self;
    for_each_name(material, [&](const std::string& name, Aspect aspect) {
        if (!is_provided(name, alone) && !is_provided(name, others_))
            object(aspect, fmt::format("No material has the name or the tag {} any more.", in_quotes(name)));
    });
}

std::optional<Invention> Draft::assemble(const std::string& name) {
    Invention made{with_name_changed(material, self, name), {}, kept_};
    made.material.name = name;
    made.material.category = folded(material.category).empty() ? "other" : material.category;
    made.companions = needs_of(made.material, kept_, foreign_);
    made.all = with_definitions(with_definitions(kept_, made.companions), {made.material});
    try {
        if (const Material* needy = first_in_need(made.all))
            throw Error(
                fmt::format("{} relies on the name or a tag that this had. Change that material first",
                            in_quotes(needy->name)));
        if (own_materials(made.all).size() > limits::own_materials)
            throw Error(fmt::format("you can have {} materials of your own. Delete one to make room",
                                    limits::own_materials));
        // The draft is read back as the folder will read it, so that nothing is saved that would not load.
        read_definitions(write_materials({made.material}), made.all);
        MaterialIndex::of(made.all);
    } catch (const Error& error) {
        problems_.push_back({{Aspect::Whole}, as_sentence(error.what())});
        return std::nullopt;
    }
    return made;
}

bool Draft::review() {
    if (reviewed_ == material) return false;
    reviewed_ = material;
    problems_.clear();
    check_aspects();
    specimen_ = problems_.empty() ? assemble(first_name_) : std::nullopt;
    const std::string name = folded(material.name);
    if (std::string objection = objection_to(name); !objection.empty())
        problems_.insert(problems_.begin(), {{Aspect::Name}, std::move(objection)});
    invention_ = !problems_.empty() ? std::nullopt : name == first_name_ ? specimen_ : assemble(name);
    return true;
}

void Draft::end_step() {
    if (material == steps_[step_]) return;
    steps_.resize(++step_);
    steps_.push_back(material);
}

void Draft::undo() {
    end_step();
    if (step_ > 0) material = steps_[--step_];
}

void Draft::redo() {
    if (can_redo()) material = steps_[++step_];
}

}  // namespace scree
