#include "material_editor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "game.hpp"
#include "materials/wording.hpp"
#include "toml/material_toml.hpp"

namespace scree {

const Catalogue& rule_examples() {
    static const Catalogue examples = [] {
        Catalogue all;
        for (const assets::File& file : assets::example_materials())
            all = with_definitions(std::move(all), read_materials(file.bytes));
        return all;
    }();
    return examples;
}

MaterialEditor::MaterialEditor(Game& game)
    : game_(game), folder_(material_folder_of(game.options), game.options.materials) {
    take_up_folder();
    changed_.clear();  // The first world is yet to be made.
}

bool MaterialEditor::came_from_folder(const Material& material) const {
    return std::ranges::count(own_, material) > 0 ||
           std::ranges::any_of(superseded_, [&](const Superseded& old) {
               return old.material == material && game_.world.history().document() <= old.document;
           });
}

Origin MaterialEditor::origin_of(const Material& material) const {
    if (find_material(own_, material.name) != nullptr && came_from_folder(material)) return Origin::Own;
    return std::ranges::count(folder_.fixed(), material) > 0 ? Origin::Copy : Origin::Scene;
}

void MaterialEditor::take_up_folder() {
    for (const Material& material : folder_.own()) {
        if (std::ranges::count(own_, material) == 0) changed_.insert(material.name);
    }
    for (Material& old : std::exchange(own_, folder_.own())) {
        if (std::ranges::count(own_, old) == 0)
            superseded_.push_back({std::move(old), game_.world.history().document()});
    }
    game_.options.materials = folder_.all();
    game_.thumbnails.use(game_.options.materials);
    if (draft_) draft_->follow(folder_);
}

void MaterialEditor::report_faults() {
    const std::vector<std::string>& problems = folder_.problems();
    const auto fresh = std::ranges::find_if(
        problems, [&](const std::string& problem) { return std::ranges::count(reported_, problem) == 0; });
    if (fresh != problems.end()) {
        game_.notices.reply("A material file is faulty. " + *fresh);
    } else if (problems.empty() && !reported_.empty()) {
        game_.notices.reply("Your material files are all sound again.");
    }
    reported_ = problems;
}

bool MaterialEditor::look_at_folder() {
    since_patrol_ = {};
    if (!folder_.follow()) return false;
    take_up_folder();
    update_world();
    report_faults();
    return true;
}

void MaterialEditor::define(std::string gesture, const Catalogue& materials) {
    // The definitions are checked first, since a refused edit would still be an undo step.
    const Catalogue after = with_definitions(game_.world.catalogue(), materials);
    if (after == game_.world.catalogue()) return;
    check_own_material_count(after);
    MaterialIndex::of(after);
    game_.world.edit(std::move(gesture), Define{materials});
}

void MaterialEditor::update_world() {
    // An edit now would cut a stroke short, or drop the future that the player has rewound from.
    if (changed_.empty() || !game_.mode().rules().shows_cells || game_.editor.is_dragging() ||
        game_.world.history().is_rewound())
        return;
    const Catalogue& world = game_.world.catalogue();
    Catalogue news;
    for (const std::string& name : std::exchange(changed_, {})) {
        const Material* material = find_material(own_, name);
        const Material* present = find_material(world, name);
        if (material == nullptr ||
            (present != nullptr && (*present == *material || !came_from_folder(*present))))
            continue;
        news = with_definitions(with_definitions(std::move(news), needs_of(*material, world, own_)),
                                {*material});
    }
    if (news.empty()) return;
    try {
        define("Reload materials", news);
        game_.notices.reply(
            news.size() == 1 ? fmt::format("Loaded {} from your materials folder.", in_quotes(news[0].name))
                             : fmt::format("Loaded {} materials from your folder.", news.size()));
    } catch (const Error& error) {
        game_.notices.reply("This world cannot take your changed materials. " + as_sentence(error.what()));
    }
}

bool MaterialEditor::is_shown() const {
    return game_.dialogs.shows<MaterialForm>();
}

bool MaterialEditor::is_busy() const {
    return draft_ && is_shown() && ground_.is_running();
}

void MaterialEditor::tend(std::chrono::nanoseconds elapsed) {
    if ((since_patrol_ += elapsed) >= patrol) look_at_folder();
    update_world();
    report_faults();
    if (!draft_ || !is_shown()) return;
    if (draft_->review()) {
        failure_.clear();
        if (const auto& specimen = draft_->specimen()) ground_.try_out(*specimen);
    }
    ground_.advance(elapsed);
}

void MaterialEditor::browse() {
    if (!has_unsaved_draft()) draft_.reset();
    ask(Question::None);
    game_.dialogs.show(MaterialForm{});
}

void MaterialEditor::open(const Material& source, Origin origin) {
    if (!has_unsaved_draft()) {
        // The world may have an older version than the folder.
        const Material* own = origin == Origin::Own ? find_material(own_, source.name) : nullptr;
        draft_ = Draft(own != nullptr ? *own : source, origin, folder_, game_.world.catalogue());
        failure_.clear();
        ground_ = {};
        if (const auto& specimen = draft_->specimen()) ground_.try_out(*specimen);
    }
    ask(Question::None);
    game_.dialogs.show(MaterialForm{.tab = draft_->material.rules.empty() ? MaterialForm::Tab::Look
                                                                          : MaterialForm::Tab::Movement});
}

void MaterialEditor::write(const Invention& invention) {
    if (folder_.path().empty()) return;
    try {
        for (const Material& companion : invention.companions) folder_.save(companion);
        folder_.save(invention.material, draft_->origin() == Origin::Own ? draft_->source_name() : "");
    } catch (const Error&) {
        take_up_folder();
        throw;
    }
    take_up_folder();
}

void MaterialEditor::hand_over(const Material& material) {
    changed_.erase(material.name);
    const std::string file = printable(folder_.file_of(material.name).string());
    try {
        const Catalogue needs = needs_of(material, game_.world.catalogue(), own_);
        define("Define a material", with_definitions(needs, {material}));
    } catch (const Error& error) {
        if (file.empty()) throw;
        game_.notices.reply("It is saved for new worlds, but this one cannot take it. " +
                            as_sentence(error.what()));
        return;
    }
    game_.tools.pick(material.name);
    wishes_to_be_seen_ = true;
    game_.palette.search.clear();
    game_.palette.shelf =
        std::ranges::count(Palette::own_shelves, material.category) > 0 ? "everything" : material.category;
    const bool is_renamed = draft_->origin() == Origin::Own && draft_->source_name() != material.name;
    game_.notices.reply(
        fmt::format("{} is ready to paint. {}{}", material_title(material.name),
                    is_renamed ? "What is already painted keeps its old name and nature. " : "",
                    file.empty() ? "With no user folder, only this world has it." : "Saved as " + file));
}

void MaterialEditor::save() {
    look_at_folder();
    if (draft_->review() && draft_->specimen()) ground_.try_out(*draft_->specimen());
    if (!draft_->invention()) return ask(Question::None);
    const Invention invention = *draft_->invention();
    try {
        write(invention);
        hand_over(invention.material);
    } catch (const Error& error) {
        draft_->review();
        failure_ = fmt::format("Cannot save. {}", error.what());
        return ask(Question::None);
    }
    discard();
}

void MaterialEditor::remove() {
    ask(Question::None);
    const std::string name = draft_->source_name();
    Catalogue rest = folder_.all();
    std::erase_if(rest, [&](const Material& material) { return material.name == name; });
    try {
        if (const Material* needy = first_in_need(rest))
            throw Error(fmt::format("{} relies on it. Change that material first.", in_quotes(needy->name)));
        folder_.remove(name);
    } catch (const Error& error) {
        failure_ = fmt::format("Cannot delete. {}", error.what());
        return;
    }
    take_up_folder();
    game_.notices.reply(
        fmt::format("{} is deleted. Worlds that already have it keep it.", material_title(name)));
    discard();
}

void MaterialEditor::leave(std::function<void()> proceed) {
    held_up_ = std::move(proceed);
    if (!has_unsaved_draft()) return discard();
    question_ = Question::Unsaved;
    if (!is_shown()) game_.dialogs.show(MaterialForm{});
}

void MaterialEditor::ask(Question question) {
    question_ = question;
    if (question != Question::Unsaved) held_up_ = nullptr;
}

void MaterialEditor::discard() {
    const auto proceed = std::move(held_up_);
    ask(Question::None);
    draft_.reset();
    ground_ = {};
    game_.dialogs.close();
    if (proceed) proceed();
}

}  // namespace scree
