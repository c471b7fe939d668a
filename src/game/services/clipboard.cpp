#include "clipboard.hpp"

#include <fmt/core.h>

#include "disk.hpp"
#include "game.hpp"
#include "messages.hpp"
#include "share/dependencies.hpp"
#include "share/share_code.hpp"
#include "toml/material_toml.hpp"

namespace scree {

void Clipboard::copy() {
    copied_ = game_.editor.selection.cells();
    copied_materials_ = game_.world.shared_materials();
    outdated_ = system.read();
    game_.notices.reply(fmt::format("Copied {} × {} cells.", copied_->size.width, copied_->size.height));
}

void Clipboard::paste() {
    if (const std::string text = system.read(); text != outdated_ && holds_share_code(text))
        return open_share_code(text);
    if (!copied_) return game_.notices.reply("There is nothing to paste. Copy a selection, or a share code.");
    hold(copied_, *copied_materials_, "Cannot paste that");
}

bool Clipboard::hold(const Sandbox& stamp, const std::string& heading) {
    return hold(stamp.copy({0, 0}, Rect::of(stamp.size()).last()), stamp.world().materials(), heading);
}

// The world first learns any materials that came with the cells.
bool Clipboard::hold(const Stamp& stamp, const MaterialTable& materials, const std::string& heading) {
    bool held = false;
    game_.dialogs.attempt(heading, [&] {
        game_.mode().before_stamp();
        const auto [cells, newcomers] = arrive(stamp, materials.index().catalogue(), game_.world.catalogue());
        if (!newcomers.empty()) {
            check_own_material_count(with_definitions(game_.world.catalogue(), newcomers));
            game_.world.edit("Add materials", Define{newcomers});
        }
        game_.tools.choose(tool::select);
        game_.editor.hold(cells);
        game_.notices.dismiss();
        held = true;
    });
    return held;
}

Sandbox Clipboard::selection_as_world() const {
    return Sandbox(world_of(*game_.editor.selection.cells(), game_.world.shared_materials()));
}

void Clipboard::copy_link() {
    std::string site = web_address(game_.preferences.site);
    if (site.empty() && game_.options.browser) site = game_.options.browser->address;
    if (!site.empty()) return copy_code(site + '#');
    game_.dialogs.fail("A link needs an address",
                       "In File › Settings, give the address of a copy of Scree for browsers.");
}

void Clipboard::copy_code(const std::string& site) {
    // The strictest of the usual chats takes this many characters.
    constexpr std::size_t longest_message = 2000;
    constexpr const char* heading = "Cannot make a share code";
    const bool selected = game_.editor.selection.area().has_value();
    std::function<std::string()> encode;
    if (selected) {
        const auto part = std::make_shared<Sandbox>(selection_as_world());
        part->world().change(all_of(game_.world.settings()));
        encode = [part] { return write_share_code(*part, Shared::Selection); };
    } else {
        encode = [moment = game_.documents.signed_moment()] {
            return write_share_code(moment.rebuild(), Shared::Scene);
        };
    }
    const auto hand_over = [this, selected, site](const std::string& code) {
        game_.dialogs.attempt(heading, [&] {
            system.write(site + code);
            outdated_.clear();
            game_.notices.reply(fmt::format(
                "Copied {} the {}: {} characters.{}", site.empty() ? "the share code of" : "a link to",
                selected ? "selection" : "scene", site.size() + code.size(),
                code.size() > longest_message ? " For a chat, an exported picture may suit better." : ""));
        });
    };
    game_.tasks.start(game_.files.queue(), encode, hand_over,
                      {"Making the share code", game_.dialogs.failure(heading)});
}

void Clipboard::open_share_code(const std::string& text) {
    constexpr const char* heading = "Cannot open that share code";
    const auto decode = [text, materials = game_.options.materials] {
        Warnings warnings("The code");
        Sandbox shared = read_share_code(text, {.materials = materials}, warnings);
        return std::make_shared<Loaded>(Loaded{std::move(shared), warnings.lines()});
    };
    const auto use = [this, text](const std::shared_ptr<Loaded>& loaded) {
        if (kind_of_share_code(text) == Shared::Selection && game_.mode().rules().shows_cells) {
            hold(loaded->sandbox, heading);
        } else {
            game_.files.unless_edits_would_be_lost([this, loaded] { game_.files.adopt(std::move(*loaded)); });
        }
    };
    game_.tasks.start(game_.files.queue(), decode, use,
                      {"Opening the share code", game_.dialogs.failure(heading)});
}

void Clipboard::save_stamp(const std::string& name) {
    const auto stamp = std::make_shared<Sandbox>(selection_as_world());
    stamp->about() = {name, game_.preferences.author, ""};
    const auto write = [stamp, name, folder = game_.options.user_folder / "stamps"] {
        naming(folder.string(), [&] { make_folder(folder); });
        std::filesystem::path file = folder / (file_name_for(name) + ".scree");
        std::error_code shown_by_the_save;
        for (int copy = 2; std::filesystem::exists(file, shown_by_the_save); ++copy)
            file = folder / fmt::format("{} {}.scree", file_name_for(name), copy);
        save(*stamp, file);
        return file;
    };
    const auto done = [this](const std::filesystem::path& file) {
        game_.dialogs.close();
        game_.notices.reply(
            fmt::format("The stamp is in the library, as {}.", printable(file.filename().string())));
    };
    game_.tasks.start(game_.files.queue(), write, done,
                      {.label = "Saving the stamp",
                       .failed = game_.dialogs.failure("Cannot save the stamp"),
                       .writes = true});
}

void Clipboard::take_stamp(const LibraryItem& item) {
    constexpr const char* heading = "Cannot open that stamp";
    game_.tasks.start(
        game_.files.queue(),
        [item, materials = game_.options.materials] { return item.load(materials).sandbox; },
        [this](const Sandbox& stamp) {
            if (hold(stamp, heading)) game_.dialogs.close();
        },
        {"Opening the stamp", game_.dialogs.failure(heading)});
}

}  // namespace scree
