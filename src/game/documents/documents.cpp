#include "documents.hpp"

#include "file_limits.hpp"
#include "text.hpp"

namespace scree {
namespace {

bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
    std::error_code absent;
    return !one.empty() && (one == other || equivalent(one, other, absent));
}

}  // namespace

std::string Documents::name() const {
    constexpr std::size_t longest = 60;  // characters
    const std::string whole = has_file() ? current().file.filename().string() : world_.about().title;
    return whole.empty() ? "Untitled" : shortened(whole, longest);
}

bool Documents::has_unsaved_edits() const {
    return current().scratch_of.empty() && current().saved_version != world_.history().version() &&
           current().unedited_version != world_.history().version();
}

bool Documents::is_testing_a_puzzle() const {
    return world_.about().puzzle && world_.about().puzzle != current().opened_as.puzzle;
}

bool Documents::is_own_file(const std::filesystem::path& file) const {
    return is_same_file(file, current().file);
}

// Undo can lead back to other documents of the same file, which it then no longer holds.
void Documents::note_in_file(Document& document, std::optional<History::Version> version) {
    for (Document& other : all_) {
        if (other.digest != document.digest && is_same_file(other.file, document.file))
            other.saved_version = other.unedited_version = std::nullopt;
    }
    document.saved_version = version;
    document.unedited_version.reset();
}

void Documents::note_opened() {
    current().opened_version = world_.history().version();
    note_in_file(current(), world_.history().version());
}

void Documents::open(Document document, Sandbox contents, std::string gesture) {
    document.opened_as = contents.about();
    all_.push_back(std::move(document));
    world_.replace(std::move(contents), std::move(gesture), all_.size() - 1);
    note_opened();
}

void Documents::revert(Sandbox contents) {
    current().opened_as.puzzle = contents.about().puzzle;
    world_.replace(std::move(contents), "Revert");
    note_opened();
}

void Documents::note_saved(std::uint64_t id, std::optional<History::Version> version,
                           const std::filesystem::path& file, std::uint64_t digest) {
    Document& document = all_[static_cast<std::size_t>(id)];
    document.file = file;
    document.may_overwrite = true;
    document.digest = digest;
    note_in_file(document, version);
}

About Documents::with_credits(About about) const {
    const About& original = current().opened_as;
    const About& now = world_.about();
    const Credit maker{original.title, original.author};
    // A world that has been cleared names neither the maker nor those before, and owes them nothing.
    const bool is_remix = (!now.remixes.empty() && now.remixes.front() == maker) ||
                          (now.remixes == original.remixes &&
                           (!now.remixes.empty() || folded(now.author) == folded(maker.author)));
    about.remixes = is_remix ? original.remixes : now.remixes;
    if (is_remix && !maker.author.empty() && folded(about.author) != folded(maker.author)) {
        about.remixes.insert(about.remixes.begin(), maker);
        // The first maker keeps the credit.
        if (about.remixes.size() > limits::remixes) about.remixes.erase(about.remixes.end() - 2);
    }
    return about;
}

void Documents::describe(About about) {
    current().stated_author = about.author;
    if (about.author != world_.about().author && about.author != current().opened_as.author)
        preferences_.author = about.author;
    world_.describe(with_credits(std::move(about)));
}

About Documents::signed_about() const {
    About about = world_.about();
    // A solution does not make its puzzle the player's.
    const bool is_own_work = current().scratch_of.empty() && !about.puzzle &&
                             current().opened_version != world_.history().version();
    if (!is_own_work || preferences_.author.empty() || current().stated_author == about.author) return about;
    about.author = preferences_.author;
    return with_credits(std::move(about));
}

Moment Documents::signed_moment() const {
    Moment moment = is_testing_a_puzzle() ? world_.history().opening_moment() : world_.now();
    moment.about = signed_about();
    return moment;
}

}  // namespace scree
