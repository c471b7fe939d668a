#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "bodies/body_set.hpp"
#include "capture/record_form.hpp"
#include "documents/autosave.hpp"
#include "documents/file_chooser.hpp"
#include "documents/picture_form.hpp"
#include "material_editor/material_form.hpp"
#include "services/thumbnail_cache.hpp"

// Each struct holds one dialog's state. src/app/ui draws them.
namespace scree {

struct UnsavedQuestion {};
// Quitting would lose a recording that is still being taken or written.
struct RecordingQuestion {};
// The file has changed since this world was read from it or written to it.
struct OverwriteQuestion {
    std::filesystem::path file;
};
struct RestoreQuestion {
    std::shared_ptr<AutosaveSlot> slot;
    LibraryItem item;
};
struct Message {
    std::string heading;
    std::vector<std::string> lines;
};
struct ImportSummary {
    std::shared_ptr<const ImportReport> report;
};
struct ControlsList {};
// Stands in for the menu bar in a small window. With no name, it lists the menus.
struct MenuList {
    std::string_view menu{};
};
struct CommandSearch {
    std::string text;
    int chosen = 0;
};
struct SceneBrowser {
    Shelf shelf;
    std::vector<LibraryItem> items;
    std::optional<std::size_t> to_delete{};
};
struct NewWorldForm {
    Size size;
};
struct ResizeForm {
    Size size;
    Point anchor{1, 2};  // Each axis is 0 to 2, for the side or the middle that stays put.
};
struct ClimateForm {};
struct AboutForm {
    About about;
};
struct PreferencesForm {};
struct BindingsForm {
    std::optional<std::pair<std::size_t, std::size_t>>
        waiting{};  // The next key goes to this control and place.
};
struct DurationForm {
    std::string text = "3:00";
};
struct SignForm {
    Sign sign;
    bool is_new;
};
struct ShareCodeForm {
    std::string text;
};
// The game's Gallery holds what this shows.
struct GalleryShelf {
    bool is_only_opening = false;  // A link has asked for one scene.
    bool is_confirming = false;    // The player is asked whether to report or withdraw the chosen scene.
};
struct GalleryAddressForm {
    std::string address;
    std::string key;
    std::string problem{};
    std::function<void()> go_back{};  // Cancelling returns to the dialog that led here, if one did.
};
struct PublishForm {
    About about;
    std::shared_ptr<const Picture> picture;
};
struct StampForm {
    std::string name;
};
// Edits the settings of the cells of one material within a shape.
struct PartForm {
    Shape shape;
    Point at;  // One of the cells is here.
    std::string material;
    std::string of;
    double value;  // The part's dial has this value.
    Facing facing;
    bool on;
    bool wired;
    std::string search{};
};

struct JointForm {
    std::size_t index;  // in the world's list
    Point at;
    Joint joint;  // The form shows and changes this copy's settings.
};

using Dialog =
    std::variant<std::monostate, UnsavedQuestion, RecordingQuestion, OverwriteQuestion, RestoreQuestion,
                 Message, ControlsList, CommandSearch, SceneBrowser, NewWorldForm, ResizeForm, ClimateForm,
                 AboutForm, PreferencesForm, DurationForm, SignForm, StampForm, PartForm, JointForm,
                 FileChooser, ImportSummary, ShareCodeForm, PictureForm, RecordForm, MaterialForm,
                 BindingsForm, MenuList, GalleryShelf, GalleryAddressForm, PublishForm>;

}  // namespace scree
